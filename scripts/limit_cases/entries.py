"""The limits on a project's files, and on one entry, encounter or image."""

import io
from typing import Any

from PIL import Image

from limit_cases.case import (
    CARDS,
    CHECK,
    GAME,
    NOTE,
    SHEET,
    Case,
    Files,
    fight,
    game,
    imp,
    padded,
    party,
)
from sheetgen import limits

_TYPES = "slashing piercing bludgeoning fire cold acid electricity sonic force void poison mental".split()  # noqa: SIM905


def _routines(size: int) -> Files:
    routines = [{"name": f"Way {n}", "attacks": {"Claw": 100 - n % 50}, "to_hit": n % 7} for n in range(size)]
    return game(creature=[imp(routine=routines)])


def _attacks(size: int, damage: str = "1d6") -> Files:
    attacks = [{"name": f"Claw {n}", "bonus": 5, "damage": f"{damage}+{n}"} for n in range(size)]
    return game(creature=[imp(attack=attacks)])


def _printed_attacks(size: int) -> Files:
    text = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
    return game(creature=[imp(attack=[], action=[{"name": f"Jab {n}", "text": text} for n in range(size)])])


def _kinds(size: int) -> Files:
    routine = [{"name": "Flurry", "attacks": {"Claw": 4}}]
    creatures = [imp(number, f"4d10+{number}", routine=routine) for number in range(size)]
    return fight("5e", creatures, 100, party(8))


def _long_fight(size: int) -> Files:
    return fight("5e", [imp(hp=900)], size - 8, party(8, hp=5000))


def _long_text(size: int, words: str = "The imp waits by the weir and counts the boats. ") -> Files:
    text = (words * size)[: size - 500 if size <= limits.ENTRY_CHARACTERS else size]
    return game(creature=[imp(trait=[{"name": "Tale", "text": text}])])


def _names(size: int) -> Files:
    names = "".join(f"Gnome {number}\n" for number in range(size // 10))
    return {**game(creature=[imp()]), "list.txt": names[:size]}


def _variants(size: int) -> Files:
    steps = [{"name": f"Imp {n + 1}", "extends": f"Imp {n}", "adjust": {"hit": 1}} for n in range(size)]
    return game(creature=[imp(), *steps])


def _heirs(size: int) -> Files:
    parent = {"name": "Note", "text": "A", "tags": [f"t{number}" for number in range(10_000)]}
    heirs = [{"name": f"Note {number}", "extends": "Note"} for number in range(size)]
    return game(note=[parent, *heirs])


def _states(size: int) -> Files:
    states = [{"name": f"stance {number}", "ac": 10 + number} for number in range(size)]
    return fight("5e", [imp(number) for number in range(4)], 4, party(8, state=states))


def _spells(size: int) -> Files:
    spells = [{"name": f"hex {n}", "level": 1, "save": "dex", "damage": "50d20 fire"} for n in range(size)]
    text = "It is a 9th-level spellcaster (spell save DC 15).\n- 1st level (4 slots): "
    trait = [{"name": "Spellcasting", "text": text + ", ".join(spell["name"] for spell in spells)}]
    return fight("5e", [imp(trait=trait)], 2, party(4, saves={"dex": 2}), spell=spells)


def _second(strikes: list[str], errata: str = "none", **wards: Any) -> Files:
    beast = {"name": "Beast", "level": 5, "ac": 20, "hp": 80, "melee": strikes}
    files = fight("pathfinder-2e", [beast], 2, party(4, **wards))
    return {GAME: f'{files[GAME]!s}\n[rules.pathfinder-2e]\nerrata = "{errata}"\n'}


def _strikes(size: int, dice: str = "2d8") -> Files:
    return _second([f"claw +{10 + n % 9} (forceful), Damage {dice}+{n} slashing" for n in range(size)])


def _warded_types(size: int) -> Files:
    damage = " plus ".join(f"1d2 {name}" for name in _TYPES[:size])
    resistances = [f"{name} 1" for name in (*_TYPES, "physical", "energy", "all")]
    return _second([f"claw +12, Damage {damage}"], "2026", resistances=resistances)


def _hero(dice: int, villains: int = 1) -> Files:
    attack = [{"name": "Blast", "damage": f"{dice}d6"}]
    keys = {"dex": 10, "con": 20, "ocv": 7, "dcv": 7, "spd": 4, "rec": 5, "stun": 200, "body": 20}
    heroes = [{"name": f"Hero {n}", **keys, "defense": {"physical": n}, "attack": attack} for n in range(4)]
    return fight(
        "hero", [{"name": "Villain", **keys, "defense": {"physical": 5}, "attack": attack}], villains, heroes
    )


def _with_image(data: bytes) -> Files:
    return {**game(creature=[imp(image="art.png")]), "input/art.png": data}


def _png(width: int, height: int, mode: str = "RGBA") -> bytes:
    written = io.BytesIO()
    Image.new(mode, (width, height), "white").save(written, "PNG", compress_level=1)
    return written.getvalue()


def _roll(dice: str) -> Files:
    return game(table=[{"name": "Luck", "roll": dice, "rows": {"1+": "Luck"}}])


def _none(_: int) -> Files:
    return {}


def _choices(size: int) -> Files:
    line = " or ".join(f"claw +{number} (1d6+{number})" for number in range(size))
    return game("pathfinder", creature=[imp(attack=[], melee=line)])


def _multiattacks(size: int) -> Files:
    actions = [{"name": f"Multiattack (Form {n})", "text": "It makes two claw attacks."} for n in range(size)]
    return game(creature=[imp(action=actions)])


CASES = (
    Case("Bytes of TOML", limits.TOML_BYTES, lambda n: {GAME: padded(NOTE, n, "# Aside\n")}, refusal="5 MB"),
    Case(
        "Bytes of a list of unknown names",
        limits.TOML_BYTES,
        _names,
        (*CARDS, "--only", "@list.txt"),
        "5 MB",
    ),
    Case("Entries", limits.ENTRIES, lambda n: game(creature=map(imp, range(n))), CHECK, "20,000", False),
    Case("Copies", limits.ENTRIES, lambda n: game(creature=[imp(count=n)]), CARDS, "20,000"),
    Case("Characters of an entry, as cards", limits.ENTRY_CHARACTERS, _long_text, CARDS, "100,000"),
    Case("Characters of an entry, as a sheet", limits.ENTRY_CHARACTERS, _long_text, SHEET, "100,000"),
    Case("Characters of one word", limits.ENTRY_CHARACTERS, lambda n: _long_text(n, "m"), CARDS),
    Case(
        "Characters of short paragraphs",
        limits.ENTRY_CHARACTERS,
        lambda n: _long_text(n, "It *waits*.\n\n"),
        CARDS,
    ),
    Case(
        "Characters of dice and DCs",
        limits.ENTRY_CHARACTERS,
        lambda n: _long_text(n, "DC 12 or 2d6 fire damage, "),
        CARDS,
    ),
    Case("Heirs of 10,000 values", 199, _heirs, CHECK, "2,000,000", False),
    Case(
        "Nesting of TOML",
        limits.NESTING - 2,
        lambda n: {GAME: f"{NOTE}x-a = {'[' * n}{']' * n}"},
        refusal="20",
    ),
    Case("Nesting of dice", limits.NESTING, lambda n: _roll("(" * n + "1d6" + ")" * n), refusal="20"),
    Case(
        "Problems",
        limits.PROBLEMS,
        lambda n: {
            GAME: "".join(
                f"[[note]]\nname='{i}'\ntext='a'\n" + "".join(f"k{k}=1\n" for k in range(min(10, n - i)))
                for i in range(0, n, 10)
            )
        },
        CHECK,
        "limit of 100,000",
        False,
    ),
    Case("Dice", limits.DICE, _none, ("odds", "roll", "{}d6"), "500"),
    Case(
        "Dice of a pool",
        limits.DICE,
        _none,
        ("odds", "pool", "--wounds", "4", "--dice", "{}", "--target", "6"),
        "500",
    ),
    Case("Sides", limits.SIDES, _none, ("odds", "roll", "10d{}"), "1,000"),
    Case("Characters of dice", 10_000, lambda n: _roll("1d6+" + "1".rjust(n - 4)), refusal="10,000"),
    Case("A number in dice", 10**9, _none, ("odds", "roll", "1d6+{}"), "1,000,000,000"),
    Case("Steps of one computation, as d100s", 319, _none, ("odds", "roll", "{}d100"), "budget"),
    Case(
        "Attacks in a routine",
        limits.ATTACKS,
        lambda n: game(creature=[imp(routine=[{"name": "All", "attacks": {"Claw": n}}])]),
        CARDS,
        "100",
    ),
    Case("Routines", limits.ATTACKS, _routines, CARDS, "limit of 100"),
    Case("Attack tables", limits.ATTACKS, _attacks, CARDS, "limit of 100"),
    Case(
        "Attack tables of 100d100",
        limits.ATTACKS,
        lambda n: _attacks(n, "100d100"),
        (*CARDS, "--charts", "exact"),
    ),
    Case('Charted "or" choices', 20, _choices, CARDS, "only the first 20"),
    Case("Charted Multiattacks", 5, _multiattacks, CARDS, "only the first 5"),
    Case("Printed attacks", 200, _printed_attacks, CARDS, "200"),
    Case(
        "Creatures of 100 attacks",
        100,
        lambda n: game(
            creature=[
                imp(i, f"4d12+{i}", routine=[{"name": "All", "attacks": {"Claw": 100}}]) for i in range(n)
            ]
        ),
    ),
    Case(
        "Tables of 300d100",
        100,
        lambda n: game(
            table=[{"name": f"Luck {i}", "roll": f"300d100+{i}", "rows": {"1+": "Luck"}} for i in range(n)]
        ),
    ),
    Case(
        "Templates",
        limits.VARIANTS,
        lambda n: game("pathfinder", creature=[imp(template=["advanced"] * n)]),
        CARDS,
        "at most 10",
    ),
    Case("Variants in a line", limits.VARIANTS, _variants, CARDS, "limit of 10"),
    Case("States, of 8 characters", limits.STATES, _states, SHEET, "at most 20"),
    Case("Spells of 50d20, of one caster", 300, _spells, SHEET),
    Case("Creatures of one kind", limits.GROUP, lambda n: fight("5e", [imp()], n, party(4)), SHEET, "100"),
    Case("Kinds of 100, against 8", 10, _kinds, SHEET),
    Case("XP", limits.XP, lambda n: game(creature=[imp(xp=n)]), refusal="999,999,999"),
    Case("Turns of a forecast", 60, _long_fight, ("balance",), "too large to forecast"),
    Case(
        "Hero: villains in a forecast",
        26,
        lambda n: _hero(8, n),
        ("balance",),
        "too large to forecast",
        False,
    ),
    Case("Hero: dice", limits.DICE, _hero, SHEET, "500"),
    Case("Hero: dice that can be charted", 60, _hero, SHEET),
    Case("2e: Strikes", limits.ATTACKS, _strikes, ("build", "--jobs", "1")),
    Case(
        "2e: Strikes of 100d100", limits.ATTACKS, lambda n: _strikes(n, "100d100"), ("build", "--jobs", "1")
    ),
    Case("2e: damage types against 15 resistances", 12, _warded_types, SHEET),
    Case("2e: dice", limits.DICE, lambda n: _strikes(1, f"{n}d12"), SHEET),
    Case(
        "Rows of a PNG 10,000 wide",
        10_000,
        lambda n: _with_image(_png(10_000, n)),
        CARDS,
        "100,000,000",
        False,
    ),
    Case(
        "Bytes of an image",
        limits.IMAGE_BYTES,
        lambda n: _with_image(_png(9, 9).ljust(n)),
        CARDS,
        "50 MB",
        False,
    ),
)
