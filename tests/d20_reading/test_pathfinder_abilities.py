"""The Special Attacks line, and special abilities in prose."""

import pytest

from sheetgen.systems.d20.reading.pathfinder import read_ability, read_special_attacks
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.prose.passage import Passage

GUST = "Its wings raise a gust that deals 4d6 points of cold damage (Reflex DC 15 half)."


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("trample (1d8+6, DC 16, at will)", ("1d8+6", 16, "ref", True, ())),
        ("trample 1d8+6, DC 16", ("1d8+6", 16, "ref", True, ())),
        (
            "trample (1d8+6, DC 16) Spells Known (CL 2nd) 1st-jolt (1d4, Will DC 11 half)",
            ("1d8+6", 16, "ref", True, ()),
        ),
        (
            "breath (20-ft. cone 4d6 elec., Reflex half (DC 14), 2/day)",
            ("4d6 electricity", 14, "ref", True, ()),
        ),
        ("breath (DC 14, 4d6 acid, lingers)", ("4d6 acid", 14, "ref", True, ("lingers",))),
        (
            "hoot (2d6 sonic, Fort DC 13 half, Will DC 12 negates fear)",
            ("2d6 sonic", 13, "fort", True, ("fear",)),
        ),
        ("channel negative energy 4/day (DC 13, 2d6)", ("2d6 negative energy", 13, "will", True, ())),
    ],
)
def test_an_item_with_a_save(line, expected, damage):
    (effect,) = read_special_attacks(Passage.of(line)).effects
    assert (damage(effect.damage), effect.dc, effect.save, effect.half_on_save, effect.left_out) == expected
    assert line[effect.dc_span.start : effect.dc_span.end] == str(effect.dc)


@pytest.mark.parametrize(
    "details",
    [
        "at will, 2d6 fire, DC 13 half",
        "2d6 sonic plus stun, Fort DC 13 negates",
        "2d6 sonic, Fort DC 13 negates stun",
        "2d6 sonic, Fort DC 13 partial",
        "2d6 sonic per round, Fort DC 13 half",
    ],
)
def test_an_item_in_doubt_is_named(details):
    special = read_special_attacks(Passage.of(f"hoot ({details})"))
    assert (special.effects, special.unread, [mark.note for mark in special.marks]) == ((), (), ["hoot"])


def test_items_with_no_comma_between():
    special = read_special_attacks(Passage.of("breath (4d6 fire, DC 14) trample (1d8, DC 15)"))
    assert [(effect.name, effect.dc) for effect in special.effects] == [("breath", 14), ("trample", 15)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GUST, ("4d6 cold", 15, "ref", True)),
        (
            "Foes nearby take 2d8 points of sonic damage. A DC 19 Will save halves this damage.",
            ("2d8 sonic", 19, "will", True),
        ),
        (
            "Its stare deals 3d4 points of damage (Fortitude DC 12 negates).",
            ("3d4 untyped", 12, "fort", False),
        ),
        (
            "Each foe must make a DC 13 Reflex save or take 2d6+3 fire damage.",
            ("2d6+3 fire", 13, "ref", False),
        ),
        (
            "Each foe must make a DC 13 Reflex save or take 2d6 fire damage. "
            "A successful save halves the damage.",
            ("2d6 fire", 13, "ref", True),
        ),
        (
            "Every 1d4 rounds it bursts, dealing 1d6 acid damage and 2d6 fire damage; "
            "a Reflex save (DC 11) halves.",
            ("1d6 acid | 2d6 fire", 11, "ref", True),
        ),
    ],
)
def test_prose_with_a_clear_save(text, expected, damage):
    (effect,) = read_ability("Gust (Su)", Passage.of(text)).effects
    assert (damage(effect.damage), effect.dc, effect.save, effect.half_on_save) == expected
    assert effect.name == "Gust"


@pytest.mark.parametrize(
    "text",
    [
        "Sting-injury; save Fort DC 13 negates; frequency 1/round; effect deals 1d6 acid damage.",
        "Its stare deals 1d4 points of Wisdom damage (Will DC 13 half).",
        "The fumes deal 2d6 acid damage each round (Fortitude DC 13 half).",
        "The fumes deal 2d6 acid damage for 3 rounds (Fortitude DC 13 half).",
        "The drop deals 1d6 points of damage per 10 feet (Reflex DC 13 half).",
        "It may confirm a critical. The foe takes 2d6 fire damage (Reflex DC 13 half).",
        "Its bite deals 2d6 acid damage (Fortitude DC 13 half).",
        "The statue takes 2d6 points of damage from a bell (Fortitude DC 13 half).",
        "Foes take 2d6 sonic damage and are dazed (Fortitude DC 13 negates).",
        "Foes take 2d6 sonic damage. A DC 13 Fortitude save halves the duration.",
        "Foes must make a DC 13 Reflex save or take 2d6 fire damage. Those who save take half.",
        "It deals 2d6 fire damage (DC 13 half).",
        "It deals 2d6 fire damage (Reflex half, DC 10 + 1/2 its HD).",
    ],
)
def test_prose_in_doubt_has_no_chart(text):
    assert read_ability("Gust", Passage.of(text)).effects == ()


@pytest.mark.parametrize(
    ("system", "line", "places"),
    [
        ("pathfinder", "gust", [ActionKind.TRAIT]),
        ("pathfinder", "gust (4d6 cold, Reflex DC 15 half)", [ActionKind.SPECIAL_ATTACK]),
        ("pathfinder", "icy gust (4d6, Reflex DC 15 half)", [ActionKind.SPECIAL_ATTACK]),
        ("pathfinder", "gust (5d6 cold, Reflex DC 16 half)", [ActionKind.SPECIAL_ATTACK]),
        ("5e", "", []),
    ],
)
def test_a_trait_is_charted_once(armed, system, line, places):
    arsenal = armed(system, special_attacks=line, trait=[{"name": "Gust (Su)", "text": GUST}])
    assert [place.kind for _, place in arsenal.effects] == places


def test_spells_that_ran_on_are_named():
    special = read_special_attacks(Passage.of("pounce Spell-Like Abilities (CL 3rd) At will-daze"))
    assert special.left_out == ("spells",)
