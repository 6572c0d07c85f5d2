import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from sheetgen.cli.balance_report import _plan_in_words
from sheetgen.systems.balance import Balance, Difficulty, Forecast, Forecasts, Threat
from sheetgen.systems.outlook import gap_from_rating, outlook_of
from sheetgen.systems.verdict import forecast_small_print, rough_share, verdict_of

BITE = Threat("Newt", "Ash", ("Bite",) * 3, (Fraction(1, 10), Fraction(2, 3), Fraction(9, 10)))
SLOW = Threat("Eft", "Bo", ("Claw",) * 3, (Fraction(0), Fraction(1, 5), Fraction(19, 20)))
FORECASTS = Forecasts(
    (Forecast("spread", 2000, 0.99, 0.61, 3.2), Forecast("focus", 2000, 0.9, 0.84, 3.6)),
    assumed=("nobody heals",),
    left_out=("Slime",),
)
WHOLE = Balance(
    ("Ash", "Bo"),
    Difficulty("hard", 450, "two of level 3", (), 900),
    threats=(SLOW, BITE),
    forecasts=FORECASTS,
)
GAME = """
system = "5e"
pc = [{ name = "Ash", level = 1, ac = 12, hp = 5, damage_per_round = 9 }]
encounter = [{ name = "Pond", creatures = "Newt" }]

[[creature]]
name = "Newt"
cr = "1/4"
xp = 60
ac = 10
hp = 9
action = [{ name = "Bite", text = "Melee Weapon Attack: +3 to hit. Hit: 3 (1d6) piercing damage." }]
"""


@pytest.mark.parametrize(
    ("share", "words"), [(0, "under 5%"), (0.024, "under 5%"), (0.025, "5%"), (0.84, "85%"), (1, "over 95%")]
)
def test_an_estimate_is_never_certain(share, words):
    assert rough_share(share) == words


def test_the_whole_verdict():
    verdict = verdict_of(WHOLE)
    assert (verdict.rating, *verdict.lines) == (
        "Hard",
        "for two of level 3: 450 XP, counted as 900",
        "**About 3–4 rounds** (estimate): someone drops 60%, or 85% if foes gang up",
        "**The party loses** under 5% of the time, or 10% if foes gang up",
        "**Ash** is most at risk: Newt drops them in 2 rounds (67%, by Bite)",
    )
    assert "Assumed: nobody heals. Left out: Slime." in forecast_small_print(WHOLE)


def test_a_threat_that_leaves_something_out_is_the_least():
    verdict = verdict_of(Balance(("Ash",), threats=(replace(BITE, left_out=("Slime",)),)))
    assert verdict.rating == "Ash"
    assert "at least 67%" in verdict.lines[0]


def test_with_missing_parts_it_says_what_it_can():
    assert verdict_of(replace(WHOLE, difficulty=None)).rating == "About 3–4 rounds"
    assert verdict_of(Balance(("Ash",), why_no_difficulty='Add "level".')).small_print == 'Add "level".'
    assert verdict_of(Balance(())) is None


def test_the_sheet_the_card_and_the_json_agree_with_balance(run, write, tmp_path):
    write(GAME)
    [told] = json.loads(run("balance", "--json").stdout)
    assert run("sheet", "--format", "json", "-o", "sheet.json").exit_code == 0
    assert json.dumps(told["forecast"]) in json.dumps(
        json.loads((tmp_path / "sheet.json").read_text("utf-8"))
    )
    assert run("build", "--format", "html").exit_code == 0
    pages = "".join(path.read_text("utf-8") for path in (tmp_path / "output").glob("*.html"))
    assert "Hard</b> for one of level 1: 60 XP, counted as 90" in pages
    assert "simulated fights" in pages
    assert re.search(r"XP(<[^>]*>|\s)+60\b", pages)


def test_balance_works_in_ascii_and_without_weasyprint(write):
    program = "import sys; sys.modules['weasyprint'] = None; from sheetgen.cli.main import main; main()"
    printed = subprocess.run(
        [sys.executable, "-c", program, "balance", write(GAME)],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    ).stdout.decode("ascii")
    assert "?" not in printed
    for words in ("this fight", "To make it harder:", "It uses Bite each time.", "The party wins", "###"):
        assert words in printed


def test_the_summary_in_the_terminal_has_the_figures_of_its_table(run, write):
    write(GAME.replace("damage_per_round = 9", "damage_per_round = 3"))
    printed = run("balance").stdout
    [told] = json.loads(run("balance", "--json").stdout)
    assert f"Our estimate: {told['outlook']}." in printed
    for summary, row in (("The party loses ", "The party loses  "), ("someone drops ", "Someone drops  ")):
        [said] = re.findall(rf"{summary}(\d+)%", printed)
        assert re.search(rf"{row} *{said}% ", printed)


def rated(rating, wins=1.0, drops=0.0, unfinished=0.0, threats=(), **keys):
    each = (Forecast("spread", 2000, wins, drops, 3, unfinished=unfinished),)
    difficulty = Difficulty(rating, 100, "four of level 4", (), **keys)
    return Balance(("Ash",), difficulty, threats=threats, forecasts=Forecasts(each))


@pytest.mark.parametrize(
    ("balance", "gap"),
    [
        (rated("trivial", drops=0.3), None),
        (rated("trivial", drops=0.54), "harder"),
        (rated("easy", threats=(BITE,)), None),
        (rated("low", wins=0.85, drops=0.3), "harder"),
        (rated("medium", wins=0.8, drops=0.9), None),
        (rated("medium", wins=0.6, drops=0.9), "harder"),
        (rated("hard", wins=0.6, drops=0.9), None),
        (rated("severe", wins=0.3, drops=0.9), "harder"),
        (rated("deadly", wins=0, drops=1), None),
        (rated("deadly", drops=0.05), "easier"),
        (rated("deadly", wins=0, unfinished=1), None),
        (rated("off the table"), None),
    ],
)
def test_a_rating_is_doubted_only_when_it_is_far_from_the_figures(balance, gap):
    assert gap_from_rating(balance) == gap
    assert any(f"Much {gap} than that" in line for line in verdict_of(balance).lines) == bool(gap)


def test_a_sudden_threat_belies_a_light_rating_with_no_forecast():
    sudden = replace(BITE, drops=(Fraction(7, 10), Fraction(1), Fraction(1)))
    balance = replace(rated("trivial", threats=(sudden,), rated_by="level"), forecasts=Forecasts())
    assert (
        verdict_of(balance).lines[1] == "**Much harder than that** by our figures: its level may be too low"
    )


def test_a_fight_that_never_ends_is_no_victory():
    assert outlook_of(rated("hard", wins=0, unfinished=1)) == "a stalemate"


def test_a_sheet_cuts_short_only_the_rules_that_do_not_hurt():
    harm, rules = tuple("ABCDEFGHIJ"), tuple("aVWXYZ")
    forecasts = replace(FORECASTS, left_out=(*harm, "Gas"), never_chosen=("Gas",), other_rules=rules)
    balance = replace(WHOLE, forecasts=forecasts)
    assert forecast_small_print(balance).endswith("I, J, and 5 more. Never the best choice: Gas.")
    assert "J, V, W, X, Y, Z. Never" in forecast_small_print(balance, is_whole=True)


def test_a_plan_names_its_rounds():
    plan = ("Breath", *["Bite, or Breath if it recharges"] * 2)
    assert (
        _plan_in_words(plan, "round") == "Breath (round 1), then Bite, or Breath if it recharges (rounds 2–3)"
    )


def test_balance_needs_an_encounter(run, write):
    write(GAME)
    result = run("balance", "--only", "Newt")
    assert (result.exit_code, "names no encounter" in result.stderr) == (1, True)


def test_a_threat_among_several_foes_is_said_to_be_of_one():
    verdict = verdict_of(replace(WHOLE, has_several_foes=True))
    assert verdict.lines[-1].endswith("one Newt drops them in 2 rounds (67%, by Bite)")
