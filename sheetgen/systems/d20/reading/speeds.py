"""Reading the "Speed" among an entry's stats."""

import re
from collections.abc import Mapping

from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.combatant import Speed, Speeds

# "30 ft., " or "fly 60 ft. (poor); ", up to the next speed
_SPEED = regex(
    r"(?:(?P<mode>[a-z]{3,8}):? )?(?P<feet>[0-9]{1,4}) ?(?:ft\.?|feet|['′])"
    r"(?: ?\((?P<note>[^()]*)\))? ?(?:[,;] ?|$)",
    re.I,
)
_ON_FOOT = ("", "walk", "speed")


def read_speeds(stats: Mapping[str, str]) -> Speeds:
    """Each speed, up to the first words that are not one: those may limit all that follows them."""
    label = next((label for label in stats if loose_form(label) == "speed"), "")
    text = stats.get(label, "")
    modes = []
    position = 0
    while found := _SPEED.match(text, position):
        mode = (found["mode"] or "").lower()
        modes.append(Speed("" if mode in _ON_FOOT else mode, int(found["feet"]), found["note"] or ""))
        position = found.end()
    return Speeds(tuple(modes), text[position:], label)
