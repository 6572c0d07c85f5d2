"""Characters' names where they repeat, over columns and beside charts. The tracker has each in full."""

from collections.abc import Sequence

from sheetgen.regexes import regex
from sheetgen.render.fonts import BOLD, cut_to, text_width

NAME_WIDTH = 4.6
"""The most that a repeated name takes."""

# A shorter first word is likely a title, as in "Sir Aldric".
_LEAST_LETTERS = 4
_TITLES = {
    *("brother", "sister", "father", "mother", "friar", "elder", "saint", "uncle", "aunt", "granny"),
    *("sir", "dame", "lady", "lord", "king", "queen", "prince", "princess", "duke", "duchess"),
    *("baron", "baroness", "count", "countess", "master", "mistress", "mister", "miss", "madam"),
    *("captain", "sergeant", "lieutenant", "commander", "doctor", "dr", "professor", "the", "of"),
}
# The 2 of "Guardsman 2", "Guardsman #2" or "Maximiliana (2)"
_OWN_NUMBER = regex(r"[ #(]*([0-9]{1,3})\)?$")


def short_names(names: Sequence[str], room: float) -> dict[str, str]:
    """For each name, a form that fits in so many ems of bold, and that is like no other's."""
    short = {name: _shortened(name, names, room) for name in names}
    forms = list(short.values())
    alike = [name for name in names if short[name] != name and forms.count(short[name]) > 1]
    by_place = {name: _marked(name, str(names.index(name) + 1), room) for name in alike}
    if not any(_OWN_NUMBER.search(name) for name in alike):
        return short | by_place
    # A place in the party would be taken for the number in another character's name.
    by_number = {name: _marked(name, "".join(_OWN_NUMBER.findall(name)), room) for name in alike}
    if len(set((short | by_number).values())) == len(short):
        return short | by_number
    return short | {name: _marked(name, f"[{names.index(name) + 1}]", room) for name in alike}


def _marked(name: str, mark: str, room: float) -> str:
    """The start of the name, without any number of its own, and then the mark."""
    return cut_to(_OWN_NUMBER.sub("", name), room - text_width(mark), BOLD) + mark


def _shortened(name: str, names: Sequence[str], room: float) -> str:
    """The name, or the first of its words that tells it from the others."""
    if text_width(name) <= room:
        return name
    shared = {word for other in names if other != name for word in other.split()}
    words = name.split()
    untitled = [word for word in words if word.lower().rstrip(".") not in _TITLES]
    own = [word for word in untitled if word not in shared and len(word) >= _LEAST_LETTERS]
    if untitled and untitled[0] != words[0] and untitled[0].isalpha() and untitled[0] not in shared:
        own = untitled  # What follows a title is the name, however short.
    return cut_to(own[0] if own else name, room, BOLD)
