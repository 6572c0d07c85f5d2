"""Characters' keys, maneuvers and the tracker."""

import pytest
from pydantic import ValidationError

from sheetgen.systems.d20.analysis.single_rolls import StateNeed, analyse_attacks, analyse_saves
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.d20.reading.combatant import read_character, read_creature
from sheetgen.systems.d20.ruleset import FIFTH, PATHFINDER
from tests.d20.referee import lands

AYLA = {"name": "Ayla", "ac": "20, touch 14, flat-footed 16", "hp": 42, "cmd": 21}
JAB = {"name": "Jab", "text": "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage."}
GAS = {
    "name": "Gas",
    "text": "Each creature must make a DC 14 Dexterity saving throw, taking 14 (4d6) poison damage on a "
    "failed save, or half as much damage on a successful one.",
}


def character(ruleset=FIFTH, **keys):
    return read_character(D20Character.model_validate({"name": "Ayla", **keys}), ruleset)


def monster(ruleset=FIFTH, **keys):
    return read_creature(D20Creature.model_validate({"name": "Imp", **keys}), ruleset)


def figures(fight):
    tracker = fight.parts.tracker
    return [
        {label: cell.text + cell.detail for label, cell in zip(tracker.labels, row.figures, strict=True)}
        for row in tracker.rows
    ]


def test_a_characters_attacks_are_read_as_a_creatures_are():
    line = "rapier +9/+4 (1d6+4/18-20)"
    assert character(PATHFINDER, melee=line).routines == monster(PATHFINDER, melee=line).routines != ()
    assert character(action=[JAB]).main_routine.attacks[0].bonuses == (4,)
    assert character(PATHFINDER, melee="rapier (1d6").warnings


def test_a_state_replaces_only_the_keys_that_it_gives():
    state = {"name": "raging", "saves": {"wis": 5}, "resistances": ["fire"]}
    ayla = character(ac=15, saves={"wis": 1, "dex": 2}, resistances=["cold"], state=[state])
    raging = ayla.states[0].character
    assert (raging.armor.ac, raging.save_bonus("wis"), raging.save_bonus("dex")) == (15, 5, 2)
    assert [ward.type for ward in raging.protection.wards] == ["fire"]


def test_a_slip_in_a_state_is_placed_in_it():
    ayla = character(ac=15, resistances=["posion"], state=[{"name": "shield", "ac": "+5"}])
    assert [finding.key for finding in ayla.warnings] == [("resistances",), ("state", 0, "ac")]


@pytest.mark.parametrize(
    "keys",
    [
        {"evasion": "greater"},
        {"level": 0},
        {"state": [{"name": "Helpless"}]},
        {"state": [{"name": "shield"}, {"name": "Shield"}]},
        {"state": [{"name": f"state {number}"} for number in range(21)]},
    ],
)
def test_wrong_keys_are_refused(keys):
    with pytest.raises(ValidationError):
        character(**keys)


def test_single_rolls_have_each_state_that_differs_and_evasion():
    states = [{"name": "shield", "ac": 20}, {"name": "hasted", "saves": {"dex": 6}}]
    party = [character(ac=15, saves={"dex": 2}, evasion="improved", state=states), character(ac=12)]
    imp = monster(action=[JAB, GAS])
    assert analyse_attacks(imp, party)[0].in_states == ((StateNeed("shield", (16,)),), ())
    (gas,) = analyse_saves(imp, party)
    assert (gas.in_states, gas.evasions) == (((StateNeed("hasted", (8,)),), ()), ("improved", False))
    (other_save,) = analyse_saves(
        monster(action=[{**GAS, "text": GAS["text"].replace("Dexterity", "Wisdom")}]), party
    )
    assert other_save.evasions == (False, False)


@pytest.mark.parametrize(
    ("rider", "cmb", "bonuses"),
    [
        (" plus grab", "+10 (+15 grapple)", {"grab": 15, "maintain": 20}),
        (" plus grab", "+10", {"grab": 14, "maintain": 19}),
        (" plus trip", "−1", {"trip": -1}),
        (" plus trip", "+30 (+32 bull rush or overrun)", {"trip": 30, "bull rush": 32, "overrun": 32}),
        ("", "+3 (+5 disarm, +7 grapple)", {"disarm": 5, "grapple": 7, "maintain": 12}),
        ("", "+3", {}),
        (" plus grab", "—", {}),
    ],
)
def test_maneuvers_against_cmd(fought, rider, cmb, bonuses):
    fight = fought("pathfinder", {"melee": f"bite +8 (1d6{rider})", "stats": {"CMB": cmb}}, [AYLA])
    needs = {each["name"]: each["needs"]["Ayla"] for each in fight.tables["foes"][0]["maneuvers"]}
    # One who is held has 2 less CMD.
    assert needs == {
        name: min(face for face in range(1, 21) if lands(face, bonus, 21)) for name, bonus in bonuses.items()
    }


@pytest.mark.parametrize(
    ("cmd", "grab", "trip"),
    [("21 (25 vs. trip)", 12, 20), ("21 (+2 vs. grapple, can't be tripped)", 14, 21), (None, None, None)],
)
def test_notes_on_a_cmd_count_and_a_missing_one_is_named(fought, cmd, grab, trip):
    creature = {"melee": "bite +8 (1d6 plus grab and trip)", "stats": {"CMB": 5}}
    fight = fought("pathfinder", creature, [{**AYLA, "cmd": cmd}])
    needs = {each["name"]: each["needs"]["Ayla"] for each in fight.tables["foes"][0]["maneuvers"]}
    assert (needs["grab"], needs["trip"]) == (grab, trip)
    assert [finding.key for finding in fight.findings] == ([] if cmd else [("cmd",)])


def test_an_escape_dc_is_rolled_with_the_better_skill(fought):
    grip = {**JAB, "text": JAB["text"] + " The target is grappled (escape DC 14)."}
    skilled = {**AYLA, "abilities": {"str": 18, "dex": 12}, "stats": {"Skills": "Acrobatics +6"}}
    fight = fought("5e", {"action": [grip]}, [skilled, {**AYLA, "name": "Borin"}])
    assert fight.tables["foes"][0]["maneuvers"] == [
        {
            "name": "escape",
            "bonus": None,
            "bonus_is_estimate": False,
            "dc": 14,
            "needs": {"Ayla": 8, "Borin": None},
        }
    ]


@pytest.mark.parametrize(
    ("ruleset", "keys", "value"),
    [
        (
            FIFTH,
            {"stats": {"Senses": "darkvision 60 ft., passive Perception 16", "Skills": "Perception +1"}},
            16,
        ),
        (FIFTH, {"stats": {"Skills": "Perception +4, Stealth +6"}}, 14),
        (FIFTH, {"abilities": {"wis": 7}}, 8),
        (FIFTH, {}, None),
        (PATHFINDER, {"stats": {"Senses": "scent; Perception –1"}, "abilities": {"wis": 18}}, -1),
        (PATHFINDER, {"stats": {"Skills": "Listen +5, Spot +5"}, "abilities": {"wis": 12}}, None),
    ],
)
def test_a_monsters_perception(ruleset, keys, value):
    assert monster(ruleset, **keys).perception.value == value


def test_the_pathfinder_tracker(fought):
    creature = {"ac": "17, touch 10, flat-footed 16", "hp": 9, "dr": "10/cold iron and good"}
    creature["stats"] = {"CMD": "19 (23 vs. trip)", "SR": 15, "Senses": "Perception +7"}
    ayla = {
        **AYLA,
        "dr": "2/-",
        "perception": 9,
        "saves": {"will": "+3 (+5 vs. fear)"},
        "abilities": {"con": 14},
    }
    fight = fought("pathfinder", creature, [ayla], count=2)
    assert figures(fight) == [
        {
            "AC": "20",
            "Touch": "14",
            "Flat": "16",
            "Will": "+3",
            "CMD": "21",
            "Perc.": "+9",
            "DR": "2/-",
            "SR": "–",
        },
        {
            "AC": "17",
            "Touch": "10",
            "Flat": "16",
            "Will": "–",
            "CMD": "19",
            "Perc.": "+7",
            "DR": "10/…",
            "SR": "15",
        },
    ]
    tracker = fight.parts.tracker
    assert [[pool.label for pool in row.pools] for row in tracker.rows] == [["42"], ["#1 · 9", "#2 · 9"]]
    assert [(row.reaction, row.status) for row in tracker.rows] == [("", "dead at −14"), ("", "")]
    assert [note.text for note in tracker.notes] == ["Will +3 (+5 vs. fear).", "DR 10/cold iron and good."]


def test_the_fifth_edition_tracker(fought):
    spells = "It is a 5th-level spellcaster (spell save DC 13).\n\n2nd level (2 slots): hold person"
    creature = {"ac": "12 (15 with mage armor)", "trait": [{"name": "Spellcasting", "text": spells}]}
    raging = {"name": "raging", "resistances": ["bludgeoning", "piercing", "slashing"], "saves": {"str": 7}}
    ayla = {"name": "Ayla", "ac": 16, "perception": "+3", "evasion": True, "stats": {"Speed": "40 ft."}}
    fight = fought("5e", creature, [{**ayla, "state": [raging]}])
    assert figures(fight) == [{"AC": "16", "Passive": "13"}, {"AC": "12\u00a0(15)", "Passive": "–"}]
    tracker = fight.parts.tracker
    assert [(row.reaction, row.status) for row in tracker.rows] == [
        ("○", "○○○ □□□"),
        ("○", "concentrating on"),
    ]
    assert tracker.notes[0].text == (
        "Evasion (Dex for half): none on a save, half on a failure; Speed 40 ft. "
        "Raging: Str +7, half bludgeoning, piercing, slashing."
    )


def test_numbers_are_read_as_a_gm_types_them():
    assert D20Character.model_validate({"name": "Ayla", "damage_per_round": 7.5}).damage_per_round == 8
    assert D20Creature.model_validate({"name": "Newt", "xp": "1,100"}).xp == 1100
