"""CMB and CMD where a stat block prints none, and what else the tracker works out."""

import pytest

from tests.cards import text_of

CRAB = {
    "kind": "N Large vermin (aquatic)",
    "ac": "17, touch 10, flat-footed 16",
    "hp": "45 (6d8+18)",
    "abilities": {"str": 20, "dex": 12, "con": 16},
    "melee": "2 claws +8 (1d6+5 plus grab)",
}
AYLA = {"name": "Ayla", "ac": 18, "hp": 30, "cmd": 20}


@pytest.mark.parametrize(
    ("keys", "grab"),
    [
        ({}, 4 + 5 + 1 + 4),
        ({"stats": {"Feats": "Improved Grapple"}}, 4 + 5 + 1 + 4 + 2),
        ({"stats": {"Feats": "Agile Maneuvers"}}, 4 + 1 + 1 + 4),
        ({"kind": "N Tiny vermin"}, 4 + 1 - 2 + 4),
        ({"kind": "N Large monstrous humanoid", "hp": "6d10"}, 6 + 5 + 1 + 4),
        ({"kind": "N Large vermin, fighter 2", "stats": {"Base Atk": "+7"}}, 7 + 5 + 1 + 4),
        ({"kind": "N Large vermin, fighter 2"}, None),
        ({"hp": "45 (4d8+2d10+18)"}, None),
        ({"hp": "45 (6d10+12)"}, None),
        ({"stats": {"CMB": "—"}}, None),
    ],
)
def test_a_grab_is_estimated_only_where_base_attack_is_sure(fought, keys, grab):
    maneuvers = fought("pathfinder", CRAB | keys, [AYLA]).tables["foes"][0]["maneuvers"]
    expected = [] if grab is None else [(grab, True), (grab + 5, True)]
    assert [(each["bonus"], each["bonus_is_estimate"]) for each in maneuvers] == expected


def test_estimates_are_marked_and_a_monster_has_its_dying_point(fought):
    fight = fought("pathfinder", CRAB, [AYLA])
    tracker = fight.parts.tracker
    assert tracker.rows[1].figures[tracker.labels.index("CMD")].text == f"~{10 + 4 + 5 + 1 + 1}"
    assert tracker.rows[1].status == "dead at −16"
    assert "estimated" in text_of(fight.foe.panel)
