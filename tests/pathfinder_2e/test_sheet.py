"""The encounter sheet and its JSON, against plain enumeration."""

import tomllib
from fractions import Fraction
from itertools import product

import pytest

from sheetgen.blocks import Cell, Rolls, texts_in
from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature
from sheetgen.systems.pathfinder_2e.views import VIEWS
from tests import pdfs

TYPED = """
[[pc]]
name = "Ayla"
level = 4
ac = 21
hp = 52
saves = { fort = 8, ref = 12, will = 9 }
better_saves = "ref"
spell_dc = 20
state = { name = "shield raised", ac = 23 }

[[pc]]
name = "Borin"
level = 6
ac = 26
hp = 70
saves = { fort = 14, ref = 6, will = 9 }
resistances = ["piercing 3", "acid 5"]

[creature]
name = "Marsh Eel"
level = 5
ac = 22
hp = 80
perception = "+12; darkvision"
saves = { fort = 14, ref = 11, will = 9, note = "+1 status vs. magic" }
stats = { Skills = "Athletics +13", Speed = "swim 40 feet" }
melee = [
    "jaws +15 (deadly d4), Damage 1d4+6 piercing plus Grab",
    "tail +15 (agile), Damage 1d4+5 bludgeoning",
]
trait = [{ name = "Slippery", text = "It ignores mud." }]

[[creature.action]]
name = "Spit [two-actions]"
text = "A 30-foot cone deals 2d6 acid damage (DC 22 basic Reflex save). It can't use it again for 1d4 rounds."

[[creature.action]]
name = "Stare [one-action]"
text = '''(incapacitation, visual) One creature must attempt a DC 22 Will save.
Critical Success The creature is unaffected.
Success The creature is frightened 1.
Failure The creature is frightened 2.
Critical Failure The creature is paralyzed for 1 round.'''
"""
FIGHT = tomllib.loads(TYPED)
DEGREES = ("critical_failure", "failure", "success", "critical_success")


def analyse(party=FIGHT["pc"], house_rules=None, **changes):
    creature = SecondCreature.model_validate(FIGHT["creature"] | changes)
    characters = [ResolvedEntry(SecondCharacter.model_validate(each)) for each in party]
    return VIEWS.fight.analyse([Foe(ResolvedEntry(creature, house_rules or HouseRules()), 1)], characters)


def degree(face, modifier, dc):
    total = face + modifier
    plain = (total > dc - 10) + (total >= dc) + (total >= dc + 10)
    return min(3, max(0, plain + (face == 20) - (face == 1)))


def pair(modifier, dc):
    least = [next((face for face in range(1, 21) if degree(face, modifier, dc) >= n), "–") for n in (2, 3)]
    return f"{least[0]}/{least[1]}"


def rows_from(analysis, name):
    panel = VIEWS.fight.parts(analysis).foes[0].panel
    rows = [row for block in panel if isinstance(block, Rolls) for row in block.rows]
    return rows[next(number for number, row in enumerate(rows) if row.name.startswith(name)) :]


@pytest.fixture(scope="module")
def fight():
    return analyse()


@pytest.mark.parametrize(("name", "step"), [("Jaws", 5), ("Tail", 4)])
def test_a_strike_has_each_penalty_plain_and_off_guard(fight, name, step):
    row = rows_from(fight, name)[0]
    assert len(row.lines) == 3
    for before, line in enumerate(row.lines):
        bonus = 15 - step * before
        assert line.roll.endswith(f"+{bonus}")
        assert line.needs == tuple(Cell(pair(bonus, ac), f"({pair(bonus, ac - 2)})") for ac in (21, 26))
        assert f"**{pair(bonus, 23)}**\u00a0({pair(bonus, 21)})" in row.effect


def test_a_strike_says_what_a_resistance_leaves(fight):
    jaws, tail = rows_from(fight, "Jaws")[:2]
    assert "**8** (1d4+6) piercing plus Grab; crit\u00a019" in jaws.effect
    assert "Borin takes **5**, crit\u00a016" in jaws.effect
    assert "takes" not in tail.effect


def test_a_grab_is_athletics_against_the_fortitude_dc(fight):
    row = rows_from(fight, "Grab")[0]
    assert row.needs == (Cell(pair(13, 18), "≤1"), Cell(pair(13, 24), "≤1"))
    assert "Escape DC 23" in row.effect


def test_a_basic_save_counts_evasion_and_resistance(fight):
    rows = rows_from(fight, "Spit")[1:5]
    assert [row.needs[0].text for row in rows] == ["10–20", "", "2–9", "1"]
    assert [row.needs[1].text for row in rows] == ["20", "16–19", "7–15", "1–6"]
    rolls = [a + b for a, b in product(range(1, 7), repeat=2)]
    assert rows[3].needs[1].detail == f"takes\u00a0{sum(max(0, 2 * roll - 5) for roll in rolls) // 36}"
    assert "**14**" in rows[3].effect


def test_incapacitation_spares_a_higher_level_and_each_outcome_prints_once(fight):
    opening, *rows = rows_from(fight, "Stare")[:5]
    assert [row.needs[0].text for row in rows] == ["20", "13–19", "4–12", "1–3"]
    assert [row.needs[1].text for row in rows] == ["13–20", "4–12", "1–3", ""]
    assert "paralyzed for 1 round" in rows[3].effect
    assert "One creature must attempt" in opening.effect
    assert "paralyzed" not in opening.effect


def test_its_own_saves_are_against_each_spell_dc(fight):
    line = VIEWS.fight.parts(fight).foes[0].panel[0].items[0]
    assert line.lead == "Its saves v. Ayla"
    assert line.text.startswith("(d20 to pass/crit, ≤\u00a0crit fail) Fort")
    for save, bonus in (("Fort", 14), ("Ref", 11), ("Will", 9)):
        assert f"{save}\u00a0**{pair(bonus, 20)}**\u00a0≤1" in line.text


def test_no_word_of_the_stat_block_is_lost(fight):
    text = " ".join(texts_in(VIEWS.fight.parts(fight).foes))
    for words in ("darkvision", "+1 status vs. magic", "Swim 40 ft.", "ignores mud", "deadly d4", "visual"):
        assert words in text


def test_every_row_of_the_json_has_the_best_order_and_its_mean(fight):
    def mean(name, before, ac, resisted):
        is_jaws = name == "jaws"
        total = 0
        for face, die, deadly in product(range(1, 21), range(1, 5), range(1, 5)):
            hit = die + 5 + is_jaws
            result = degree(face, 15 - before * (4 + is_jaws), ac)
            total += max(0, (0, 0, hit, 2 * hit + deadly * is_jaws)[result] - resisted * is_jaws)
        return Fraction(total, 320)

    rows = VIEWS.fight.export(fight)["foes"][0]["rows"]
    assert len(rows) == 3 * (6 + 2 + 6)
    for row in rows:
        is_borin = row["characters"] == ["Borin"]
        ac = (26 if is_borin else 23 if row["state"] else 21) - 2 * row["off_guard"] - row["frightened"]
        places = range(int(row["routine"][0]))
        best = sum(
            max(mean(name, before, ac, 3 * is_borin) for name in ("jaws", "tail")) for before in places
        )
        assert (row["ac"], row["mean"]) == (ac, best)
        assert abs(Fraction((21 - row["hit_on"]) * sum(row["faces"]), 240) - best) <= Fraction(1, 24)


def test_the_json_has_the_single_rolls(fight):
    foe = VIEWS.fight.export(fight)["foes"][0]
    assert foe["attacks"][0]["needs"] == {"Ayla": [6, 11, 16], "Borin": [11, 16, 20]}
    assert foe["attacks"][0]["critical_needs"]["Borin"] == [20, 20, 21]
    assert foe["saves"][0]["against"][2]["degrees"] == dict(zip(DEGREES, (6, 9, 4, 1), strict=True))
    assert foe["maneuvers"][0]["needs"] == {"Ayla": 5, "Borin": 11}


def test_lean_charts_have_four_rows_and_full_ones_have_all(fight):
    def row_counts(analysis):
        return [len(group.rows) for group in VIEWS.fight.parts(analysis).foes[0].overleaf[0].groups]

    assert row_counts(fight) == [4, 4]
    full = analyse(house_rules=HouseRules(has_all_rows=True))
    assert row_counts(full) == [24, 18]
    cases = [row.lead[0].strip() for row in VIEWS.fight.parts(full).foes[0].overleaf[0].groups[0].rows]
    assert cases[6:9] == ["shield raised", "shield raised, off-guard", "2 Strikes"]


def test_frightened_targets_get_a_table_only_if_the_fight_can_frighten(fight):
    first, second = VIEWS.fight.parts(fight).spare
    assert first.rows[1][1] == Cell(pair(15, 20), f"({pair(15, 18)})")
    assert second.rows[1][1] == Cell(pair(15, 19), f"({pair(15, 17)})")
    assert not VIEWS.fight.parts(analyse(action=[])).spare


def test_a_missing_number_gives_a_dash_and_a_finding():
    analysis = analyse([{"name": "Cade", "saves": {"will": 5}}])
    for name, first in (("Jaws", 0), ("Grab", 0), ("Spit", 1), ("Stare", 1)):
        assert rows_from(analysis, name)[first].needs == (Cell("–"),)
    assert {finding.key for finding in analysis.findings} == {("ac",), ("hp",), ("saves",), ("level",)}


def test_with_no_party_the_charts_are_by_ac():
    chart = VIEWS.fight.parts(analyse([])).foes[0].overleaf[0]
    assert [group.label for group in chart.groups] == ["2 Strikes", "3 Strikes"]
    assert [row.lead[0] for row in chart.groups[0].rows] == [f"AC {ac}" for ac in range(18, 28)]


def test_stacked_rolls_and_outcomes_are_read_back_from_the_pdf(run, tmp_path):
    encounter = '[[encounter]]\nname = "Eel"\ncreatures = { "Marsh Eel" = 1 }'
    (tmp_path / "eel.toml").write_text(f'system = "pathfinder-2e"\n{TYPED}\n{encounter}')
    assert run("sheet", "eel.toml", "-o", "eel.pdf", "--strict", "--charts", "none").exit_code == 0
    front = " ".join(pdfs.page_texts(tmp_path / "eel.pdf")[0].split())
    assert "6/16 (4/14) 11/20 (9/19) 16/20 (14/20)" in front
    assert "Failure The creature is frightened 2. 4–12 1–3" in front
