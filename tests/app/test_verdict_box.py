import pytest

from sheetgen.app.verdict_box import plain_reading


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
