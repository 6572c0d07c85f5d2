"""An entry that is chosen in the app, where its kind is known as well as its name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pick:
    """One entry of the project or of a book. The spell Shield and the item Shield are two picks."""

    kind: str
    name: str
    """Never a glob."""
    system: str | None = None
    copies: int = 1
    """In place of the entry's own `count`."""
