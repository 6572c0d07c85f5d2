import pytest

from sheetgen.blocks import Cell, Grid
from tests.cards import text_of

BRUTE = {"hp": 40, "melee": "bite +8 (1d8+5), 2 claws +6 (1d6+3 plus grab)"}
AYLA = {"name": "Ayla", "ac": "20, touch 14, flat-footed 13", "hp": 30, "saves": {"ref": 6, "dex": 6}}
BORIN = {"name": "Borin", "ac": 18, "hp": 50, "dr": "3/-", "saves": {"ref": 1, "dex": -1}}
BITE = {"name": "Bite", "text": "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage."}
GAS = {
    "name": "Gas (Recharge 5-6)",
    "text": "Each creature must make a DC 20 Dexterity saving throw, taking 14 (4d6) poison damage on a "
    "failed save, or half as much damage on a successful one.",
}


def grid(blocks, title):
    """The rows of the table with that title, as text."""
    (found,) = (b for b in blocks if isinstance(b, Grid) and b.heading and b.heading.title == title)
    return [[f"{c.text} {c.detail}".strip() if isinstance(c, Cell) else c for c in row] for row in found.rows]


def test_dr_that_is_overcome_needs_no_rows_of_its_own(fought):
    fight = fought("pathfinder", {"melee": "+1 axe +8/+3 (1d8)"}, [{**BORIN, "dr": "5/magic"}])
    assert not any(row["counted"] for row in fight.tables["foes"][0]["rows"])


def test_touch_attacks_beside_others_shift_with_the_row(fought):
    fight = fought("pathfinder", {"melee": "bite +5 (1d6), tongue +5 touch (1d4 acid)"}, [AYLA])
    assert {row["counted"] for row in fight.tables["foes"][0]["rows"]} == {("touch AC 14",)}


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ({"action": [BITE, GAS]}, "Gas"),
        ({"trait": [{"name": "Spellcasting", "text": "1st level (3 slots): magic missile"}]}, "spells"),
        ({"bonus_action": [{**BITE, "name": "Snap"}]}, "Snap"),
        ({"action": [BITE, {"name": "Gulp", "text": "It takes 7 (2d6) acid damage each turn."}]}, "Gulp"),
    ],
)
def test_danger_is_at_least_where_damage_is_left_out(fought, more, named):
    fight = fought("5e", {"action": [BITE], **more}, [AYLA], has_all_rows=True)
    assert grid(fight.parts.overleaf, "Danger")[0][0] == "Mire Thing at least"
    assert fight.parts.overleaf[0].notes[0].text == f"{named}."


def test_a_save_that_does_no_damage_leaves_the_danger_exact(fought):
    text = BITE["text"] + " The target must succeed on a DC 11 Strength saving throw or be knocked prone."
    fight = fought("5e", {"action": [{"name": "Bite", "text": text}]}, [AYLA])
    assert not fight.tables["danger"][0]["at_least"]


def test_a_swarm_always_hits(fought):
    fight = fought(
        "pathfinder", {"melee": "swarm (2d6 plus distraction)"}, [{**AYLA, "hp": 12}], has_all_rows=True
    )
    assert grid(fight.parts.overleaf, "Danger") == [["Mire Thing", "7.0"], ["% in 1/2/3 rounds", "3/76/99"]]


@pytest.mark.parametrize(
    ("charts", "present", "absent"),
    [
        ("cinematic", ["Cinematic", "Not for Borin:", "You roll"], "Throw a d20 and a d12"),
        ("none", ["You roll"], "d12"),
    ],
)
def test_other_choices_of_chart(fought, charts, present, absent):
    text = text_of(fought("pathfinder", BRUTE, [AYLA, BORIN], charts=charts).parts)
    assert all(each in text for each in present)
    assert absent not in text


def test_with_no_party_the_cards_ladder_serves(fought):
    assert len(fought("pathfinder", BRUTE, []).tables["foes"][0]["rows"]) == 12


def test_a_hundred_creatures_against_eight_characters(fought):
    party = [{**AYLA, "name": f"Hero {n}", "ac": 12 + n} for n in range(8)]
    fight = fought("5e", {"hp": 7, "action": [BITE]}, party, count=100, has_all_rows=True)
    assert not fight.findings
    assert fight.parts.tracker.rows[-1].pools[-1].label == "#100 · 7"
    tables = [
        block for block in fight.parts.overleaf if isinstance(block, Grid) and block.heading.title == "Danger"
    ]
    assert [name for each in tables for name in each.header[0][1:]] == [each["name"] for each in party]


@pytest.mark.parametrize(
    ("count", "has_own", "circles"), [(1, False, 1), (4, False, 0), (4, True, 4), (7, True, 0)]
)
def test_a_group_has_circles_only_for_a_reaction_of_its_own(fought, count, has_own, circles):
    reactions = [{"name": "Flinch", "text": "It ducks."}] if has_own else []
    fight = fought("5e", {"hp": 7, "action": [BITE], "reaction": reactions}, [AYLA], count=count)
    assert len(fight.parts.tracker.rows[-1].reaction) == circles


@pytest.mark.parametrize(
    ("melee", "at_least"),
    [("kick +6 (1d8+2) or flurry +5/+5 (1d8+2)", True), ("flurry +5/+5 (1d8+2) or kick +6 (1d8+2)", False)],
)
def test_danger_is_at_least_where_another_routine_is_stronger(fought, melee, at_least):
    fight = fought("pathfinder", {"melee": melee}, [AYLA], has_all_rows=True)
    assert fight.tables["danger"][0]["at_least"] == at_least
    assert ("flurry" in text_of(fight.parts.overleaf)) == at_least
