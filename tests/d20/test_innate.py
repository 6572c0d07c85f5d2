"""What a creature's nature and traits add to its printed attacks."""

import pytest

from tests.cards import text_of

GORE = {"name": "Gore", "text": "Melee Weapon Attack: +6 to hit. Hit: 13 (2d8 + 4) piercing damage."}
AXE = {"name": "Axe", "text": "Melee Weapon Attack: +6 to hit. Hit: 17 (2d12 + 4) slashing damage."}


@pytest.mark.parametrize(
    ("creature", "dr", "gets_through"),
    [
        ({"melee": "bite +9 (2d6)"}, "5/magic", False),
        ({"melee": "bite +9 (2d6)", "dr": "5/magic"}, "5/magic", True),
        ({"melee": "2 claws +9 (2d6)", "dr": "15/bludgeoning and magic"}, "5/magic", True),
        ({"melee": "club +9 (2d6)", "dr": "5/magic"}, "5/magic", False),
        ({"melee": "bite +9 (2d6)", "dr": "5/silver"}, "5/silver", False),
        ({"melee": "slam +9 (2d6)", "dr": "5/epic"}, "5/epic and magic", True),
        ({"melee": "whip +9 (2d6)", "kind": "CE Large outsider (chaotic, demon, evil)"}, "5/evil", True),
        ({"melee": "whip +9 (2d6)", "kind": "Large giant, chaotic evil"}, "5/evil", False),
        ({"melee": "incorporeal touch +6 (4d6)"}, "5/-", True),
        ({"melee": "pistol +6 touch (1d8/x4)"}, "5/-", False),
        (
            {"melee": "bite +9 (2d6)", "dr": "5/magic", "attack": [{"name": "bite", "magical": False}]},
            "5/magic",
            False,
        ),
    ],
)
def test_what_overcomes_pathfinder_dr(fought, creature, dr, gets_through):
    party = [{"name": "Bare", "ac": "15, touch 12"}, {"name": "Hard", "ac": "15, touch 12", "dr": dr}]
    bare, hard = (each["mean"] for each in fought("pathfinder", creature, party).tables["danger"])
    assert (hard == bare) == gets_through


def test_a_trait_is_named_under_the_attack_that_it_names(card):
    charge = "If it moves 10 feet and then hits with a gore attack, the target takes an extra 9 (2d8) damage."
    printed = card("5e", action=[AXE, GORE], trait=[{"name": "Charge", "text": charge}])
    left_out = {each["name"]: each["not_included"] for each in printed.tables["routines"]}
    assert left_out == {"Axe": [], "Gore": ["Charge"]}


def test_a_save_that_follows_a_hit_has_a_row_on_the_sheet(fought):
    poison = (
        " The target must make a DC 15 Constitution saving throw, taking 24 (7d6) poison damage on a failed"
        " save, or half as much damage on a successful one."
    )
    creature = {"action": [GORE | {"text": GORE["text"] + poison}]}
    fight = fought("5e", creature, [{"name": "Ayla", "ac": 15, "hp": 30, "saves": "Con +4, Dex +1"}])
    assert fight.tables["foes"][0]["saves"] == [
        {"name": "Gore, on a hit", "dc": 15, "needs": {"Ayla": 11}, "spell": False, "damage": 24.5}
    ]
    assert "**24** (7d6) poison; half on a save (12)" in text_of(fight.foe)


@pytest.mark.parametrize(
    ("more", "at_least"),
    [
        ({"special_attacks": "crush (Small creatures, DC 24, 2d8+15)"}, True),
        ({"special_attacks": "paralysis (1d4+1 rounds, DC 13)"}, False),
        ({"special_attacks": "howl (1d4+1 rounds, DC 13)"}, True),
        (
            {"trait": [{"name": "Heat", "text": "All creatures near it take 1d6 points of fire damage."}]},
            True,
        ),
        ({"trait": [{"name": "Pale", "text": "It takes 1d6 points of damage in sunlight."}]}, False),
    ],
)
def test_danger_is_at_least_where_uncharted_damage_could_add(fought, more, at_least):
    fight = fought("pathfinder", {"melee": "bite +9 (2d6)", **more}, [{"ac": 15, "hp": 30}])
    assert fight.tables["danger"][0]["at_least"] == at_least


def test_bonuses_parted_by_commas_are_iteratives(card):
    commas, slashes = (card("pathfinder", melee=f"maul +11{mark}+6 (2d6+7)") for mark in (", ", "/"))
    assert (commas.findings, commas.tables) == ((), slashes.tables)


def test_an_action_in_shorthand_is_an_attack(card):
    short = card("5e", action=[{"name": "Gore", "text": "+6, 2d8+4 piercing"}])
    assert short.tables == card("5e", action=[GORE]).tables


@pytest.mark.parametrize(
    ("more", "not_charted"),
    [
        ({"bonus_action": [{"name": "Sap", "text": "A held foe is sapped for 1d6+3."}]}, ["Sap, 1d6+3"]),
        ({"trait": [{"name": "Spellcasting", "text": "At will: mud lance."}]}, ["mud lance"]),
        ({"reaction": [{"name": "Multiattack", "text": "It ducks."}]}, []),
    ],
)
def test_what_is_not_charted_is_in_the_json_and_makes_danger_a_least(card, fought, more, not_charted):
    fight = fought("5e", {"action": [GORE], **more}, [{"ac": 15, "hp": 30}])
    assert card("5e", action=[GORE], **more).tables["not_charted"] == not_charted
    assert fight.tables["foes"][0]["not_charted"] == not_charted
    assert fight.tables["danger"][0]["at_least"] == bool(not_charted)


def test_danger_is_a_least_where_text_was_not_read(fought):
    creature = {"action": [{"name": "Multiattack", "text": "It is complicated."}, GORE]}
    assert fought("5e", creature, [{"ac": 15, "hp": 30}]).tables["danger"][0]["at_least"]
