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
from sheetgen.systems.verdict import estimate, forecast_small_print, verdict_of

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
    ("shares", "words"),
    [
        ([0, 0.024], "under 5%"),
        ([0.025], "5%"),
        ([0.84, 0.61], "60–85%"),
        ([0.0, 0.3], "under 5% to 30%"),
        ([0.9, 1.0], "90% to over 95%"),
        ([0.01, 0.06], "5% or less"),
        ([0.96, 0.99], "95% or more"),
        ([1.0], "over 95%"),
    ],
)
def test_an_estimate_is_never_certain(shares, words):
    assert estimate(shares) == words


def test_the_whole_verdict():
    verdict = verdict_of(WHOLE)
    assert (verdict.rating, *verdict.lines) == (
        "Hard",
        "for two of level 3: 450 XP, counted as 900",
        "**About 3–4 rounds** (estimate): someone drops 60–85%",
        "**The party loses** under 5% to 10% of the time",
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
