"""What a grammar has made of the words that its numbers do not stand for."""

from dataclasses import dataclass, field

from sheetgen.systems.d20.marks import Mark, Status
from sheetgen.systems.d20.reading.wording import label
from sheetgen.systems.prose.tokens import Cursor

_MOST_NAMES = 8


@dataclass
class Account:
    """The names of what one attack or effect leaves out, and the marks on its words."""

    left_out: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    def name(self, cursor: Cursor, start: int, stop: int, name: str) -> None:
        """Leaves out those tokens under a name."""
        name = label(name)
        if name not in self.left_out and len(self.left_out) >= _MOST_NAMES:
            name = "more damage"
        if name not in self.left_out:
            self.left_out.append(name)
        self.marks += cursor.marks_from(start, Status.NAMED, name, stop)

    def excuse(self, cursor: Cursor, start: int, stop: int, reason: str) -> None:
        """Marks a figure that cannot raise the damage."""
        self.marks += cursor.marks_from(start, Status.HARMLESS, reason, stop)

    def count(self, cursor: Cursor, start: int, stop: int) -> None:
        """Marks those tokens as counted, but for any that have a mark already."""
        taken = [mark.span for mark in self.marks]
        run_start = start
        for position in range(start, stop if taken else start):
            span = cursor.span_from(position, position + 1)
            if any(other.key == span.key and other.start <= span.start < other.end for other in taken):
                self.marks += cursor.marks_from(run_start, Status.COUNTED, stop=position)
                run_start = position + 1
        self.marks += cursor.marks_from(run_start, Status.COUNTED, stop=stop)
