"""What became of each stretch of a creature's text."""

from dataclasses import dataclass

from sheetgen.systems.explanation import Status as Status
from sheetgen.systems.spans import Span

REPLACED = "an attack table replaces it"
"""The note on printed words whose numbers a table gives in their place."""

REPEATS = "how many times the attack is made"
"""The note on a count in an attack's own text, such as the "twice" of "makes this attack twice"."""


@dataclass(frozen=True)
class Mark:
    """Some words of a creature's text, and what became of them."""

    span: Span
    status: Status
    note: str = ""
    """The name that they are left out under, why they are harmless, or why they were not read."""
