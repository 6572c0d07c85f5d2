"""Where in an entry's text a number stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sheetgen.problems import KeyPath
from sheetgen.source.fields import Model
from sheetgen.systems.explanation import Status, Stretch


@dataclass(frozen=True)
class Span:
    """The characters from `start` up to `end` of the text at `key`, as typed and before any tidying.

    The key leads to a string of the validated entry, such as ("ac",), ("saves", "fort"), ("melee", 0) or
    ("action", 2, "text"). A span never takes part in the equality of the value that holds it.
    """

    key: KeyPath
    start: int
    end: int

    def text_in(self, entry: Model) -> str:
        """The characters that it marks in the entry that it was read from."""
        value: Any = entry.model_dump(by_alias=True)
        for step in self.key:
            value = value[step]
        return str(value)[self.start : self.end]


@dataclass(frozen=True)
class Mark:
    """Some words of a creature's text, and what became of them."""

    span: Span
    status: Status
    note: str = ""
    """The name that they are left out under, why they are harmless, or why they were not read."""


def stretches(text: str, marks: Sequence[Mark]) -> tuple[Stretch, ...]:
    """The text cut wherever its status changes. Where marks overlap, the later one holds."""
    by_character = [Stretch("")] * len(text)
    for mark in marks:
        start = mark.span.start
        end = min(mark.span.end, len(text))
        by_character[start:end] = [Stretch("", mark.status, mark.note)] * (end - start)
    cut = []
    start = 0
    for kind, run in groupby(by_character):
        end = start + len(list(run))
        cut.append(Stretch(text[start:end], kind.status, kind.note))
        start = end
    return tuple(cut)
