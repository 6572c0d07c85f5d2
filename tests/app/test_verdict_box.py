import pytest

from sheetgen.app.verdict_box import verdict_box
from sheetgen.systems.outlook import plain_reading
from tests.balance.test_verdict import WHOLE


@pytest.mark.parametrize(
    ("loss", "drops", "words"),
    [
        (0, 0.1, "a likely victory"),
        (0.05, 0.8, "a hard-won victory"),
        (0.1, 0.9, "dangerous"),
        (0.5, 1, "a toss-up"),
        (0.9, 1, "a likely defeat"),
    ],
)
def test_an_estimate_is_read_in_plain_words(loss, drops, words):
    assert plain_reading(loss, drops) == words


def test_the_box_has_the_plain_answer_and_what_each_figure_is_for():
    assert verdict_box(WHOLE)["lines"][1:3] == [
        "**Our estimate: a hard-won victory.**",
        "**The party loses** under 5% of the time, or 10% if foes gang up",
    ]
