"""Prose that is too long for any stat block is not read line by line."""

import pytest

from sheetgen.importers.formats.text import long_prose
from sheetgen.importers.formats.text.lines import read_lines

PROSE = "It counts 12 boats by the weir.\n"


@pytest.fixture(autouse=True)
def short_ends(monkeypatch):
    monkeypatch.setattr(long_prose, "_CHARACTERS_READ", 10 * len(PROSE))


def test_prose_that_is_no_longer_than_both_ends_is_read_whole():
    assert len(read_lines(PROSE * 20)) == 20


@pytest.mark.parametrize(
    "statistic", ["Armor Class 12", "**AC** 12", "hp 7", "Speed 30 ft.", "Eel Creature 1"]
)
def test_only_the_lines_far_from_a_statistic_are_passed_over(statistic):
    numbers = [line.number for line in read_lines(f"{PROSE * 1000}{statistic}\n{PROSE * 1000}")]
    assert set(range(991, 1012)) <= set(numbers)
    assert len(numbers) < 50
