import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.systems.d20.marks import Status
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import NormalizedText
from sheetgen.systems.prose.tokens import Cursor, tokenize


@given(st.text())
def test_every_character_but_a_space_is_in_one_token(text):
    assert "".join(text[token.start : token.end] for token in tokenize(text)) == "".join(text.split())


def test_the_longest_phrase_is_taken_and_a_miss_does_not_move():
    cursor = Cursor(Passage.of("To hit, two"))
    assert (cursor.take("to wound"), cursor.position) == ("", 0)
    assert cursor.take("to", "to hit") == "to hit"
    assert (cursor.take_count(), cursor.take(","), cursor.take_count()) == (None, ",", 2)
    assert cursor.at_end


def test_numbers_keep_their_place_in_the_text_as_typed():
    typed = "*Hit:*  −1 (2D6 + –3) + fire"
    cursor = Cursor(Passage.of(typed))
    cursor.take("hit:")
    bonus = cursor.take_bonus()
    amount = cursor.take_brackets().take_amount()
    assert (bonus.value, typed[bonus.span.start : bonus.span.end]) == (-1, "−1")
    assert (amount.dice.mean, typed[amount.span.start : amount.span.end]) == (4, "2D6 + –3")
    assert cursor.take_bonus() is None


@pytest.mark.parametrize(
    ("text", "count"), [("Within 5 ft. of it. Then 1.5 times.", 2), ("Reach 5 ft. Hit: 3", 2), ("...", 0)]
)
def test_sentences(text, count):
    assert len(Cursor(Passage.of(text)).take_sentences()) == count


def test_a_mark_over_two_pieces_of_a_line_is_one_in_each():
    pieces = [NormalizedText.of_prose(("melee", n), text) for n, text in enumerate(["a bite,", "2 claws"])]
    cursor = Cursor(Passage.of_pieces(*pieces).part(2))
    spans = [mark.span for mark in cursor.marks_from(0, Status.COUNTED, stop=3)]
    assert [(span.key, span.start, span.end) for span in spans] == [
        (("melee", 0), 2, 7),
        (("melee", 1), 0, 1),
    ]
