"""The one-throw charts on the back of an encounter sheet."""

import pytest

from sheetgen.blocks import Chart, GroupedChart
from sheetgen.systems.d20.analysis import rounds
from tests.cards import text_of

BRUTE = {"hp": 40, "melee": "bite +8 (1d8+5), 2 claws +6 (1d6+3 plus grab)"}
AYLA = {"name": "Ayla", "ac": "20, touch 14, flat-footed 13", "hp": 30}
BORIN = {"name": "Borin", "ac": 18, "hp": 50, "dr": "3/-"}
JAB = {"name": "Jab", "text": "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage."}
TWO_JABS = [{"name": "Multiattack", "text": "It makes two jab attacks."}, JAB]
STARE = {"name": "Stare", "text": "One creature must succeed on a DC 12 Wisdom saving throw or be paralyzed."}
BRAKKA = {
    "name": "Brakka",
    "ac": 16,
    "hp": 60,
    "state": [
        {"name": "raging", "resistances": ["piercing"]},
        {"name": "shield", "ac": 21},
        {"name": "warded", "resistances": ["fire"]},
    ],
}


def labels(chart):
    return {group.label: [row.lead[0] for row in group.rows] for group in chart.groups}


def test_a_routine_has_a_row_for_each_case_in_the_partys_order(fought):
    fight = fought("5e", {"action": TWO_JABS}, [{**BORIN, "dr": ""}, BRAKKA])
    (chart,) = fight.foe.overleaf
    assert list(labels(chart).items()) == [
        ("Borin", ["AC 18", "advantage", "disadvantage"]),
        ("Brakka", ["AC 16", "advantage", "disadvantage", "raging", "raging, adv.", "shield"]),
    ]
    assert fight.foe.overleaf_aside == "jab, jab"
    assert not fight.parts.overleaf


def test_pathfinder_has_flanking_and_flat_footed_rows_that_count_dr(fought):
    fight = fought("pathfinder", BRUTE, [AYLA, BORIN])
    (chart,) = fight.foe.overleaf
    assert labels(chart) == {"Ayla": ["AC 20", "flanking", "flat-footed"], "Borin": ["AC 18", "flanking"]}
    rows = {(row["ac"], row["counted"]): row["faces"] for row in fight.tables["foes"][0]["rows"]}
    expected = [rows[ac, ()] for ac in (20, 18, 13)] + [rows[ac, ("DR 3/-",)] for ac in (18, 16)]
    printed = [row.faces for group in chart.groups for row in group.rows]
    assert printed == [tuple(face or "–" for face in faces) for faces in expected]
    assert "DR 3/- for Borin." in text_of(chart)
    assert fight.foe.overleaf_aside == "bite, 2 claws"


@pytest.mark.parametrize(
    ("actions", "count", "rows"),
    [
        ([JAB], 2, ["two", "two, adv."]),
        ([JAB], 9, ["two", "three", "two, adv.", "three, adv."]),
        (TWO_JABS, 9, ["AC 20", "advantage", "disadvantage", "two"]),
    ],
)
def test_a_group_gets_sizes_that_add_up_to_any_other(fought, actions, count, rows):
    (chart,) = fought("5e", {"action": actions}, [AYLA], count).foe.overleaf
    assert labels(chart) == {"Ayla": rows}


@pytest.mark.parametrize("party", [[AYLA], []])
def test_one_attack_has_no_chart(fought, party):
    fight = fought("5e", {"action": [JAB]}, party)
    assert (fight.foe.overleaf, fight.foe.overleaf_aside, fight.parts.guide) == ((), "", ())
    assert fight.tables["foes"][0]["rows"]


def test_with_no_party_a_routine_has_its_ladder(fought):
    (chart,) = fought("5e", {"action": TWO_JABS}, []).foe.overleaf
    assert isinstance(chart, Chart)


def test_a_rider_has_a_column_only_if_that_differs_from_the_d20s(fought):
    (some,) = fought("pathfinder", BRUTE, [AYLA]).foe.overleaf
    # One of two claws hits on 14: 1 - 0.65² is 12 twentieths, rounded up.
    assert (some.lead_labels, some.groups[0].rows[0].lead) == (("", "d20", "grab"), ("AC 20", "5", "9"))
    (every,) = fought("pathfinder", {"melee": "2 claws +6 (1d6+3 plus poison)"}, [AYLA]).foe.overleaf
    assert every.lead_labels == ("", "d20")
    assert text_of(every).count("poison") == 1


def test_a_sure_hit_is_any_and_no_damage_is_a_dash(fought):
    party = [{"name": "Soft", "ac": 5}, {"name": "Stone", "ac": 5, "dr": "50/-"}]
    (chart,) = fought("pathfinder", {"melee": "2 claws +6 (1d6)"}, party).foe.overleaf
    soft, stone = (group.rows[0] for group in chart.groups)
    assert soft.lead[1] == "any"
    assert (stone.lead[1], set(stone.faces)) == ("–", {"–"})


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize(
    ("system", "creature"),
    [
        ("5e", {"action": [*TWO_JABS, STARE]}),
        ("5e", {"action": [JAB, STARE]}),
        ("pathfinder", BRUTE),
        ("pathfinder", {"melee": "touch +5 touch (1d6 plus paralysis)"}),
        ("pathfinder", {"melee": "bite +5 (1d6), tongue +5 touch (1d4 acid)"}),
    ],
)
def test_full_tables_print_exactly_the_rows_of_the_json(fought, system, creature, count):
    party = [AYLA, {**BORIN, "ac": "18, touch 11, flat-footed 17"}, {**BRAKKA, "ac": "16, touch 12"}]
    fight = fought(system, creature, party, count, has_all_rows=True)
    charts = [block for block in fight.foe.overleaf if isinstance(block, GroupedChart)]
    printed = {(row.lead[1], row.faces) for chart in charts for group in chart.groups for row in group.rows}
    exported = {
        ("any" if row["hit_on"] == 1 else str(row["hit_on"]), tuple(face or "–" for face in row["faces"]))
        for row in fight.tables["foes"][0]["rows"]
    }
    assert printed == exported
    assert "Danger" in text_of(fight.parts.overleaf)


def test_the_rows_of_states_come_after_all_the_others(fought):
    plain = fought("5e", {"action": TWO_JABS}, [{**BRAKKA, "state": []}], 3).tables["foes"][0]["rows"]
    rows = fought("5e", {"action": TWO_JABS}, [BRAKKA], 3).tables["foes"][0]["rows"]
    assert rows[: len(plain)] == plain
    assert {row["state"] for row in plain} == {None}
    assert {row["state"] for row in rows[len(plain) :]} == {"raging", "shield", "warded"}


def test_only_printed_rows_are_worked_out(monkeypatch):
    from sheetgen.systems.context import Foe, ResolvedEntry
    from sheetgen.systems.d20.model import D20Character, D20Creature
    from sheetgen.systems.d20.views import FIFTH_VIEWS

    calls = []
    work_out = rounds.round_odds
    monkeypatch.setattr(
        rounds, "round_odds", lambda *args, **keys: calls.append(1) or work_out(*args, **keys)
    )
    foe = Foe(ResolvedEntry(D20Creature(name="Imp", system="5e", action=TWO_JABS)), 1)
    analysis = FIFTH_VIEWS.fight.analyse([foe], [ResolvedEntry(D20Character(**AYLA))])
    assert not calls
    FIFTH_VIEWS.fight.parts(analysis)
    assert len(calls) == 3


def test_dice_over_the_budget_are_a_warning_before_any_row_is_read(fought):
    fight = fought("5e", {"attack": [{"name": "Doom", "bonus": 5, "damage": "500d1000"}]}, [AYLA], count=4)
    assert any("its chart is left off the sheet" in finding.message for finding in fight.findings)
    assert (fight.foe.overleaf, fight.tables["foes"][0]["attacks"][0]["damage"]) == ((), None)


CLAWS = {
    "name": "Claws",
    "text": "Melee Weapon Attack: +4 to hit. Hit: 4 (1d4 + 2) slashing damage. "
    "The target must succeed on a DC 10 Constitution saving throw or be paralyzed for 1 minute.",
}
MAUL = {"name": "Maul", "text": "Melee Weapon Attack: +4 to hit. Hit: 9 (2d6 + 2) bludgeoning damage."}


@pytest.mark.parametrize(
    ("actions", "count", "headings"),
    [
        ([JAB, CLAWS], 4, ["Claws"]),
        ([JAB, MAUL], 4, ["Maul"]),
        ([MAUL, JAB], 4, []),
        ([JAB, CLAWS], 1, []),
        ([*TWO_JABS, CLAWS], 4, []),
    ],
)
def test_a_group_has_a_chart_of_another_attack_that_matters(fought, actions, count, headings):
    fight = fought("5e", {"action": actions}, [AYLA], count)
    assert [chart.heading.title for chart in fight.foe.overleaf[1:]] == headings
    if headings:
        alone = fought("5e", {"action": actions[1:]}, [AYLA], count)
        assert fight.foe.overleaf[1].groups[0].rows == alone.foe.overleaf[0].groups[0].rows[:2]
        assert fight.tables["foes"][0]["second_chart"]["rows"] == alone.tables["foes"][0]["rows"]


def test_what_changes_the_damage_taken_has_every_size_of_group(fought):
    (chart,) = fought("5e", {"action": [JAB, STARE]}, [BRAKKA], 6).foe.overleaf
    threes = [label for label in labels(chart)["Brakka"] if label.startswith("three")]
    assert threes == ["three", "three, adv.", "three, paralyzed", "three, raging"]


def test_a_second_chart_keeps_only_the_states_that_change_the_damage_taken(fought):
    brakka = {**BRAKKA, "state": [{"name": "raging", "resistances": ["slashing"]}, BRAKKA["state"][1]]}
    _, second = fought("5e", {"action": [JAB, CLAWS]}, [brakka], 6).foe.overleaf
    assert labels(second) == {"Brakka": ["two", "three", "two, raging", "three, raging"]}


def test_the_back_says_how_to_read_a_rider_and_a_low_face(fought):
    fight = fought("pathfinder", BRUTE, [AYLA])
    assert "On the “grab” number or more, a claw hits: roll the grab." in text_of(fight.foe.overleaf)
    assert "Results are averages" in text_of(fight.parts.guide)


@pytest.mark.parametrize("typed", ["sneak attack +2d6", "poison, sneak attack (+2d6)"])
def test_a_sneak_attack_is_added_to_each_hit_and_is_not_multiplied(fought, typed):
    rogue = {"melee": "2 claws +6 (1d6+3)", "special_attacks": typed}
    stone = {**AYLA, "name": "Stone", "immunities": ["precision damage"]}
    fight = fought("pathfinder", rogue, [AYLA, stone])
    rows = fight.tables["foes"][0]["rows"]
    sneaking = [row for row in rows if "sneak attack" in row["counted"]]
    assert [(row["characters"], row["ac"]) for row in sneaking] == [(["Ayla"], 18), (["Ayla"], 13)]
    for row in sneaking:
        hit = (21 - (row["ac"] - 6)) / 20
        assert float(row["mean"]) == pytest.approx(2 * hit * (6.5 + 7 + 6.5 / 20))
    plain = fought("pathfinder", {"melee": rogue["melee"]}, [AYLA, stone]).tables["foes"][0]["rows"]
    assert rows[: len(plain)] == plain
    text = text_of(fight.foe.overleaf)
    assert "only in these rows: flanking, flat-footed. Not for Stone." in text
    assert text.lower().count("sneak attack") == 1
