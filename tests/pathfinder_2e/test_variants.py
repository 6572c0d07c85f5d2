"""Elite and weak."""

import pytest

from sheetgen.project.reader import ProjectReader
from sheetgen.project.workspace import Workspace
from sheetgen.systems.context import ResolvedEntry, VariantLayer
from sheetgen.systems.pathfinder_2e.model import SecondCreature, variation_of
from sheetgen.systems.pathfinder_2e.variants.steps import vary
from sheetgen.systems.pathfinder_2e.views import VIEWS


def varied(template, **keys):
    entry = SecondCreature(name="Eel", system="pathfinder-2e", template=template, **{"level": 5, **keys})
    creature, findings = vary(entry, [VariantLayer(entry)])
    return creature, [finding.message for _, finding in findings]


@pytest.mark.parametrize(
    ("template", "steps"),
    [
        (
            "elite",
            [
                (-1, 1, 10),
                (0, 2, 10),
                (1, 2, 10),
                (2, 3, 15),
                (4, 5, 15),
                (5, 6, 20),
                (19, 20, 20),
                (20, 21, 30),
            ],
        ),
        (
            "weak",
            [(1, -1, -10), (2, 1, -10), (3, 2, -15), (5, 4, -15), (6, 5, -20), (20, 19, -20), (21, 20, -30)],
        ),
    ],
)
def test_level_and_hit_points(template, steps):
    for level, new_level, change in steps:
        creature, _ = varied(template, level=level, hp="100, regeneration 10")
        assert (creature.level, creature.hp) == (new_level, f"{100 + change}, regeneration 10")


def test_totals_change_and_bonuses_stay():
    creature, warnings = varied(
        "weak",
        ac="18 (20 with shield raised; +1 vs. traps)",
        perception="+1; scent 5 feet",
        saves="Fort +14 (+2 vs. poison), Ref +11 (+13 vs. Trip), Will +9; +1 status to all saves vs. magic",
        stats={"Skills": "Athletics +12, Stealth +2 (+6 in bogs)", "Speed": "25 feet"},
        melee="jaws +15 [+10/+5] (deadly d8), Damage 2d8+2 piercing plus 1d6 fire",
    )
    assert not warnings
    assert creature.ac == "16 (18 with shield raised; +1 vs. traps)"
    assert creature.perception == "-1; scent 5 feet"
    assert list(creature.saves.model_dump().values()) == [
        "+12 (+2 vs. poison)",
        "+9 (+11 vs. Trip)",
        "+7",
        "+1 status to all saves vs. magic",
    ]
    assert creature.stats == {"Skills": "Athletics +10, Stealth +0 (+4 in bogs)", "Speed": "25 feet"}
    assert creature.melee == ("jaws +13 [+8/+3] (deadly d8), Damage 2d8 piercing plus 1d6 fire",)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (
            "It deals 6d6 acid damage (DC 22 basic Reflex save).",
            "It deals 6d6+2 acid damage (DC 24 basic Reflex save).",
        ),
        (
            "It deals 6d6 acid damage (DC 22 basic Reflex save). It can't use Spit again for 1d4 rounds.",
            "It deals 6d6+4 acid damage (DC 24 basic Reflex save). It can't use Spit again for 1d4 rounds.",
        ),
        (
            "Large, 2d8+5 bludgeoning plus 2d6 fire, Rupture 12",
            "Large, 2d8+7 bludgeoning plus 2d6 fire, Rupture 12",
        ),
        ("Attempt a DC 5 flat check, or Escape (DC 20).", "Attempt a DC 5 flat check, or Escape (DC 22)."),
        ("Its Strikes deal 1d6 extra damage.", "Its Strikes deal 1d6 extra damage."),
    ],
)
def test_actions(typed, printed):
    creature, _ = varied("elite", action=[{"name": "Spit [two-actions]", "text": typed}])
    assert (creature.action[0].text, variation_of(creature).unchanged) == (printed, ())


def test_the_card_names_what_is_left():
    trait = {"name": "Tongue", "text": "The tongue has AC 13. If it is cut, the eel takes 1d6 damage."}
    creature, _ = varied("elite", trait=[trait])
    assert creature.trait[0].text == trait["text"]
    card = VIEWS.creature.card(VIEWS.creature.analyse(ResolvedEntry(creature)))
    assert "('Not adjusted', 'the AC in Tongue, dice in Tongue')" in repr(card)


def test_spells():
    text = "DC 22, attack +14; 3rd fireball, lightning bolt (at will)"
    creature, _ = varied("elite", trait=[{"name": "Arcane Innate Spells", "text": text}])
    assert creature.trait[0].text.startswith("DC 24, attack +16; 3rd")
    spells = VIEWS.creature.export(VIEWS.creature.analyse(ResolvedEntry(creature)))["spells"]
    assert [(spell["dc"], spell["dice"][0]["dice"]) for spell in spells] == [(24, "6d6+4"), (24, "4d12+2")]


@pytest.mark.parametrize(
    ("template", "level", "ac", "warning"),
    [
        ("elite, elite", 5, "24", "advise against"),
        ("weak", 0, "20", "below level 1"),
        ("elit", 5, "20", '"elite"?'),
    ],
)
def test_warnings(template, level, ac, warning):
    creature, (message,) = varied(template, level=level, ac=20)
    assert creature.ac == ac
    assert warning in message


def test_a_variant_of_a_variant_keeps_what_it_types(tmp_path):
    file = tmp_path / "eels.toml"
    file.write_text("""
        system = "pf2e"
        creature = [
            { name = "Eel", level = 4, ac = 20, hp = 60 },
            { name = "Big Eel", extends = "Eel", template = "elite" },
            { name = "Old Eel", extends = "Big Eel", level = 9, ac = 30 },
            { name = "Rated Eel", extends = "Eel", template = "elite", level = 5 },
        ]""")
    entries = [loaded.entry for loaded in ProjectReader(Workspace([file]), {}).every("creature")]
    numbers = [(entry.level, entry.ac, entry.hp) for entry in entries]
    assert numbers == [(4, "20", "60"), (5, "22", "75"), (9, "30", "75"), (5, "22", "75")]
