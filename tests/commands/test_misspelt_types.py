"""A word that is nearly a damage type gets a warning, and a homebrew type or an ordinary word gets none."""

import pytest

from sheetgen.systems.d20.vocabulary import DAMAGE_TYPE_WORDS
from sheetgen.systems.misspelt_types import type_meant

BITE = "Melee Weapon Attack: +5 to hit. Hit: 8 (1d8 + 4) piercing damage plus 3 (1d6) TYPE damage."
GAS = (
    "Each creature must make a DC 13 Constitution saving throw, taking 7 (2d6) TYPE damage on a failed save."
)
PLACES = [
    ("5e", "creature", f'action = [{{ name = "Bite", text = "{BITE}" }}]'),
    ("5e", "creature", f'action = [{{ name = "Gas", text = "{GAS}" }}]'),
    ("5e", "creature", 'resistances = "cold, TYPE"'),
    ("5e", "creature", 'attack = [{ name = "bite", bonus = 4, damage = "1d6", type = "TYPE" }]'),
    ("5e", "creature", 'attack = [{ name = "bite", bonus = 4, damage = "1d6", plus = ["1d6 TYPE"] }]'),
    ("5e", "pc", f'action = [{{ name = "Bite", text = "{BITE}" }}]'),
    ("pathfinder", "creature", 'melee = "bite +4 (1d6 plus 1d6 TYPE)"'),
    (
        "pathfinder",
        "creature",
        'special_attacks = "breath weapon (30-ft. cone, 4d6 TYPE, Reflex DC 14 half)"',
    ),
    ("pathfinder", "creature", 'immunities = "TYPE"'),
    ("pathfinder-2e", "creature", 'melee = "jaws +9, Damage 1d8 piercing plus 1d6 persistent TYPE"'),
    (
        "pathfinder-2e",
        "creature",
        'action = [{ name = "Gas", text = "4d6 TYPE damage (DC 20 basic Reflex)" }]',
    ),
    ("pathfinder-2e", "creature", 'weaknesses = "TYPE 5"'),
    ("pathfinder-2e", "pc", 'state = [{ name = "warded", resistances = "TYPE 5" }]'),
    ("pathfinder-2e", "spell", 'damage = "2d6 TYPE"'),
]


@pytest.mark.parametrize(("system", "kind", "line"), PLACES)
def test_a_near_miss_is_warned_of_at_its_line(run, write, system, kind, line):
    for word in ("fier", "blood"):
        write(f'system = "{system}"\n[{kind}]\nname = "Newt"\n{line.replace("TYPE", word)}')
        result = run("cards", "--only", "Newt", "--format", "json")
        slips = [said for said in result.stderr.splitlines() if "is not a damage type" in said]
        assert (result.exit_code, len(slips)) == (0, word == "fier"), result.stderr
        assert all("game.toml:4: warning" in said and said.endswith('mean "fire"?') for said in slips)


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        *[("posion", "poison"), ("peircing", "piercing"), ("lighting", "lightning"), ("fure", "fire")],
        *[("bludgening", "bludgeoning"), ("coldd", "cold"), ("ecrotic", "necrotic"), ("psycic", "psychic")],
        *[(word, "") for word in ("void", "blood", "gold", "smashing", "poisoned", "frost", "more", "five")],
    ],
)
def test_what_a_word_is_a_slip_for(word, meant):
    assert type_meant(word, DAMAGE_TYPE_WORDS) == meant
