"""The names in a list of what is counted, or left out."""

from collections.abc import Iterable


def distinct_names(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once. A line's "poison" and the trait "Poison" are one thing."""
    by_spelling: dict[str, str] = {}
    for name in names:
        by_spelling.setdefault(name.casefold(), name)
    return tuple(by_spelling.values())
