"""Finds the names of traits and actions in the middle of lines, and gives each a line of its own."""

import re

from sheetgen.importers.formats.text.page import LineMender
from sheetgen.importers.formats.text.patterns import ATTACK_OPENING, flexible
from sheetgen.regexes import regex

_TITLE_WORD = r"[A-Z][\w'’/-]*+"
# "Wrath of the Storm"
TITLE_WORDS = rf"{_TITLE_WORD}(?: (?:(?:of|the|and|or|in|from|to|with) ){{0,2}}{_TITLE_WORD}){{0,4}}"
# The end of a sentence, up to the next word. "5 ft. Hit" has none.
_STOP = regex(r"(?<!\bvs)[.!?][)\"”]?(?:\*{0,3}\s++)?\*{0,3}(?=[A-Z])")
# "Marsh Gas (Recharge 5-6). "
_FIFTH_NAME = flexible(
    rf"(?P<name>{TITLE_WORDS}(?P<note>\s?\([^()]{{1,80}}\))?)\*{{0,3}}[.:][\s*]*+(?=[A-Z])"
)
# " Tail Slap. The" or " Legendary Action Uses:", after a title
FIFTH_SECTION_START = flexible(rf"[\s*]*+(?:{_FIFTH_NAME.pattern}|The \w+ can take [0-9])")
# "(Recharge 5-6)", "(3/Day)" or "(Costs 2 Actions)"
_USAGE = regex(r"\s?\((?:Recharge|[0-9]/|Costs)")
# "Hit", "Failure or Success" or "Melee Weapon Attack", which are inside a feature
_NO_NAME = flexible(r"(?:Hit|Miss|Success|Trigger|Response|Cantrips|At Will|DC)\b|.*(?:Failure|Throw|Uses)")
# "Drag Under (Ex) A"
_PATHFINDER_NAME = flexible(
    rf"(?P<name>{TITLE_WORDS} \((?:Ex|Su|Sp)(?:,? (?:or |and )?(?:Su|Sp))?\))[\s:*]*+(?=[A-Z])"
)
# A line break inside a sentence
_BREAK_IN_SENTENCE = regex(r"(?<![.!?*])\n(?!\*)")


def cut_features(page: LineMender, system: str, places: range, has_lost_breaks: bool) -> None:
    """Starts a line at each name that follows a sentence.

    A 5e name with no attack or limit after it is believed only in a block that `has_lost_breaks`.
    """
    opening = page.text[places.start : places.start + 8]
    first = places.start + len(opening) - len(opening.lstrip("*: \n"))
    after_stops = [stop.end() for stop in _STOP.finditer(page.text, places.start, places.stop)]
    done = 0
    is_rewrapped = False
    for place in [first, *after_stops]:
        if system == "5e":
            name = _fifth_name(page.text, place, places.stop, has_lost_breaks)
        else:
            name = _PATHFINDER_NAME.match(page.text, place, places.stop)
        if name is None or place < done:
            continue
        is_inside_line = not page.starts_line(place)
        if place != first:
            page.cut_before(place)
        if has_lost_breaks or (is_inside_line and place != first):
            page.join(place, name.end())
        if has_lost_breaks and is_inside_line:
            is_rewrapped = True
        done = name.end() + 1

    if is_rewrapped:
        for line_break in _BREAK_IN_SENTENCE.finditer(page.text, places.start + 1, places.stop - 1):
            page.join(line_break.start(), line_break.end())


def _fifth_name(text: str, place: int, end: int, has_lost_breaks: bool) -> re.Match[str] | None:
    name = _FIFTH_NAME.match(text, place, end)
    if name is None or _NO_NAME.match(name["name"]) or ATTACK_OPENING.match(text, place):
        return None
    is_attack = ATTACK_OPENING.match(text, name.end())
    if is_attack or _USAGE.match(name["note"] or "") or name["name"] == "Multiattack" or has_lost_breaks:
        return name
    return None
