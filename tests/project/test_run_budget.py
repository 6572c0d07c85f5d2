"""One budget for a run, and the refusal of what is over each limit."""

import importlib
import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from sheetgen import limits
from sheetgen.pipeline.budgeting import _RAN_SHORT
from sheetgen.systems.forecast import FightState, play_fights

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    CASES = importlib.import_module("limit_cases").CASES

# Imported before any test shrinks the budget, which it names. A worker's must say the same.
OVER_BUDGET = _RAN_SHORT.message


def creatures(*counts):
    text = 'system = "5e"\n'
    for number, count in enumerate(counts):
        text += f"""
[[creature]]
name = "Imp {number}"
attack = [{{ name = "Claw", bonus = 5, damage = "2d6+{number}" }}]
routine = [{{ name = "Flurry", attacks = {{ Claw = {count} }} }}]
"""
    return text


@pytest.fixture
def small_budget(monkeypatch):
    """Two claws fit the allowance. Twelve need most of the reserve."""
    monkeypatch.setattr(limits, "ENTRY_STEPS", 1_000_000)
    monkeypatch.setattr(limits, "RESERVE_STEPS", 15_000_000)


def test_a_costly_entry_has_the_reserve(run, write, small_budget):
    write(creatures(12, *[2] * 12))
    assert run("check", "--strict").exit_code == 0


def test_costly_entries_share_it_and_ordinary_ones_lose_nothing(run, write, small_budget):
    write(creatures(*[12] * 8, 2))
    result = run("check")
    assert result.exit_code == 0
    for number in range(8):
        assert f'"Imp {number}": "Flurry" has no exact chart' in result.stderr
    assert "Imp 8" not in result.stderr
    assert run("cards", "--strict", "--only", "Imp 0").exit_code == 0


def test_the_cache_and_the_format_change_nothing(run, write, small_budget, tmp_path):
    write(creatures(12))
    assert run("cards", "--strict").exit_code == 0
    write(creatures(12, 12, 12, 12))
    warnings = run("check").stderr
    assert warnings.count(OVER_BUDGET) == 4
    for options in ((), (), ("--no-cache",), ("--format", "json", "-o", "cards.json")):
        assert warnings in run("cards", *options).stderr
    assert len(json.loads((tmp_path / "cards.json").read_text())["entries"]) == 4


def test_workers_change_nothing(run, write, small_budget, monkeypatch, tmp_path):
    monkeypatch.setattr("sheetgen.pipeline.sharing._MOST_CARDS_A_BATCH", 2)
    write(creatures(12, 2, 12, 12))
    alone, shared = (run("cards", "--no-cache", "--jobs", jobs, "-o", f"{jobs}.pdf") for jobs in "12")
    assert alone.stderr.count(OVER_BUDGET) == 3
    assert shared.stderr == alone.stderr
    assert (tmp_path / "1.pdf").read_bytes() == (tmp_path / "2.pdf").read_bytes()


@pytest.mark.parametrize(
    "system", ["5e", "pathfinder", "pathfinder-2e", "hero", "heartbreaker", "action-cards"]
)
def test_with_no_budget_at_all_a_game_still_builds(run, monkeypatch, system):
    for name in ("ENTRY_STEPS", "ENCOUNTER_STEPS", "RESERVE_STEPS"):
        monkeypatch.setattr(limits, name, 0)
    run("init", ".", "--system", system)
    for arguments in (("build", "--format", "html"), ("balance",)):
        result = run(*arguments)
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize("case", [c for c in CASES if c.refusal and c.is_quick], ids=lambda case: case.name)
def test_one_over_the_limit_is_refused(run, write, case):
    for name, content in case.files(case.size + 1).items():
        write(content, name)
    assert case.refusal in run(*case.arguments(case.size + 1)).output


def test_a_long_list_of_unknown_names_stops_early(run, write):
    write(creatures(1))
    write("\n".join(f"Gnome {number}" for number in range(5000)), "list.txt")
    result = run("cards", "--only", "@list.txt")
    assert "stopped after 500 names" in result.stderr
    assert '"Gnome 499"' in result.stderr
    assert '"Gnome 500"' not in result.stderr


def test_a_word_of_thousands_of_letters_prints_whole(run, write, tmp_path):
    write(f'[[note]]\nname = "A"\ntext = "{"ж" * 2500}"')
    assert run("cards", "--strict", "-o", "a.pdf").exit_code == 0
    assert sum(page.extract_text().count("ж") for page in PdfReader(tmp_path / "a.pdf").pages) == 2500


class Stalemate:
    def __init__(self, rounds):
        self.rounds = rounds

    def start(self, tactics, random):
        return FightState([1, 1], 1, [0], tactics, random)

    def take_turn(self, state, seat):
        if state.round == self.rounds:
            state.hurt(1, 1)


@pytest.mark.parametrize(("rounds", "fights"), [(5, 2000), (10, 1000), (99, 500)])
def test_only_a_long_large_fight_is_played_less_often(rounds, fights):
    assert [each.fights for each in play_fights(Stalemate(rounds), 60).each] == [fights, fights]
