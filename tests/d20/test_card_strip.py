"""The strip of a monster's card: what it has, and that no typed word is lost or said twice."""

import re

import pytest

from sheetgen.blocks import Facts, Figures
from tests.cards import text_of


def figures(printed):
    """Each figure as "label value", then any detail and any aside."""
    texts = []
    for row in printed.card.blocks:
        if isinstance(row, Figures):
            for item, detail, aside in zip(row.items, row.details, row.asides, strict=True):
                texts.append(" ".join(filter(None, [*item, detail, aside])))
    return texts


def facts(printed):
    return [item for block in printed.card.blocks if isinstance(block, Facts) for item in block.items]


def test_a_fifth_edition_strip_has_each_save_and_every_speed(card):
    printed = card(
        "5e",
        ac="19 (natural armor)",
        hp="45 (6d10+12)",
        abilities={"str": 18, "dex": 10, "con": "+2"},
        saves={"dex": 3, "wis": 1},
        stats={"Speed": "40 ft., fly 80 ft. (hover)", "XP": "700", "Senses": "darkvision 60 ft."},
    )
    assert figures(printed) == [
        *("AC 19 natural armor", "HP 45 6d10+12", "Speed 40′", "Fly 80′ hover"),
        *("Str 18 +4", "Dex 10 +3 +0", "Con +2", "Wis +1"),
    ]
    assert facts(printed) == [("Senses", "darkvision 60 ft."), ("XP", "700")]


def test_a_pathfinder_strip_has_the_other_acs_cmd_and_dr(card):
    printed = card(
        "pathfinder",
        ac="17, touch 11, flat-footed 15 (+2 Dex, +6 natural, -1 size)",
        hp="57 (6d10+24); fast healing 2",
        dr="5/cold iron",
        initiative=2,
        abilities={"str": 18, "int": "-"},
        saves={"fort": 6, "will": "+5 (+9 vs. fear)"},
        stats={"Speed": "swim 40 ft.", "CMD": "23 (27 vs. trip)", "SR": "16"},
    )
    assert figures(printed) == [
        *("AC 17", "Touch 11", "Flat 15", "CMD 23", "HP 57", "DR 5 cold iron"),
        *("Fort +6", "Will +5", "Init +2", "SR 16", "Swim 40′"),
    ]
    assert facts(printed) == [
        *(("CMD", "27 vs. trip"), ("HP", "fast healing 2"), ("Will", "+9 vs. fear")),
        *(("Str", "18"), ("Int", "—"), ("Armor", "+2 Dex, +6 natural, -1 size"), ("Hit dice", "6d10+24")),
    ]


@pytest.mark.parametrize(
    ("typed", "in_strip", "below"),
    [
        ("30 feet, Climb 20 ft", ["Speed 30′", "Climb 20′"], []),
        ("30 ft.; bat form: 5 ft., fly 30 ft.", ["Speed 30′"], ["bat form: 5 ft., fly 30 ft."]),
        ("30 ft., fly 60 ft. in the dark", ["Speed 30′"], ["fly 60 ft. in the dark"]),
        ("9 m", [], ["9 m"]),
    ],
)
def test_a_speed_with_a_limit_stays_as_typed(card, typed, in_strip, below):
    printed = card("5e", stats={"Speed": typed})
    assert (figures(printed), [text for _, text in facts(printed)]) == (in_strip, below)


@pytest.mark.parametrize("system", ["5e", "pathfinder"])
@pytest.mark.parametrize(
    "keys",
    [
        {"ac": "varies with mood", "hp": "half its master's"},
        {"ac": "14 (touch 12, FF 11), or 18 behind its great shield of office"},
        {"ac": "16 (hide), touch 12 against rays"},
        {"ac": "16, touch 12, touch 13"},
        {"hp": "30 (4 HD; 2d8+2d10+10 plus 7 false life)"},
        {"hp": "4d8+3"},
        {"dr": "10/magic (ranged only); 2/-"},
        {"initiative": "+1 (always last)"},
        {"stats": {"Speed": "20 ft. (30 ft. without its heavy armor on), burrow (lava only) 15 ft."}},
        {"stats": {"CMD": "see below", "SR": "15 against fire"}},
        {"abilities": {"str": "18 (22 enraged)", "dex": "10 (as rider)"}, "saves": {"str": "+7 (+9 braced)"}},
    ],
)
def test_no_typed_word_is_lost(card, system, keys):
    def words(text):
        return set(re.findall(r"[a-z]{3,}|[0-9]+", text.lower()))

    typed = [
        text for value in keys.values() for text in (value.values() if isinstance(value, dict) else [value])
    ]
    assert words(" ".join(typed)) - words(text_of(card(system, **keys).card)) == set()
