"""Characters' names where they repeat, over columns and beside charts. The tracker has each in full."""

from collections.abc import Sequence

from sheetgen.render.fonts import BOLD, cut_to, text_width

NAME_WIDTH = 4.6
"""The most that a repeated name takes."""

# A shorter first word is likely a title, as in "Sir Aldric".
_LEAST_LETTERS = 4


def short_names(names: Sequence[str], room: float) -> dict[str, str]:
    """For each name, a form that fits in so many ems of bold, and that is like no other's."""
    short = {name: _shortened(name, names, room) for name in names}
    forms = list(short.values())
    for place, name in enumerate(names, 1):
        if short[name] != name and forms.count(short[name]) > 1:
            short[name] = f"{cut_to(name, room - text_width(str(place)), BOLD)}{place}"
    return short


def _shortened(name: str, names: Sequence[str], room: float) -> str:
    """The name, or the first of its words that tells it from the others."""
    if text_width(name) <= room:
        return name
    shared = {word for other in names if other != name for word in other.split()}
    own = [word for word in name.split() if word not in shared and len(word) >= _LEAST_LETTERS]
    return cut_to(own[0] if own else name, room, BOLD)
