"""Where in an entry's text a number stands."""

from dataclasses import dataclass
from typing import Any

from sheetgen.problems import KeyPath
from sheetgen.source.fields import Model
from sheetgen.systems.explanation import Status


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
