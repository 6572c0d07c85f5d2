"""Cutting a run of tokens into smaller runs, and asking what a run holds."""

from collections.abc import Collection

from sheetgen.systems.d20.marks import Mark, Status
from sheetgen.systems.prose.tokens import Cursor, run_between

OPENING = ("(", "[")
CLOSING = (")", "]")


def take_one(cursor: Cursor) -> None:
    """Moves past one token, or past a whole bracket. One that is never closed runs to the end."""
    if cursor.peek().text not in OPENING:
        cursor.take_any()
    elif cursor.take_brackets() is None:
        cursor.position = len(cursor.tokens)


def whole_text(cursor: Cursor) -> str:
    """The text of all its tokens."""
    return cursor.text_from(0, len(cursor.tokens))


def whole_marks(cursor: Cursor, status: Status, note: str = "") -> list[Mark]:
    """Marks over all its tokens."""
    return cursor.marks_from(0, status, note, len(cursor.tokens))


def has_dice(cursor: Cursor) -> bool:
    """Whether any of its tokens is dice."""
    return any(token.kind == "dice" for token in cursor.tokens)


def has_word(cursor: Cursor, words: Collection[str]) -> bool:
    """Whether any of its tokens is one of the words."""
    return any(token.text in words for token in cursor.tokens)


def has_phrase(cursor: Cursor, phrases: tuple[str, ...]) -> bool:
    """Whether one of the phrases stands anywhere among its tokens."""
    scan = run_between(cursor, 0)
    while not scan.at_end:
        if scan.take(*phrases):
            return True
        scan.take_any()
    return False


def touches_last(cursor: Cursor) -> bool:
    """Whether no space stands between the last token and the next."""
    return cursor.peek(-1).end == cursor.peek().start
