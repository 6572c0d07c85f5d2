"""What publishers print around a 5e creature's name and kind: its rating, role and experience."""

import re
from collections.abc import Sequence

from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.patterns import KIND, ROLES
from sheetgen.regexes import regex

Note = tuple[str, str]
"""A label of `stats`, or "cr", and its value."""

# "1,100 XP", "(1,100 XP)" or "XP 1,100"
_XP = r"\(?(?:(?P<xp>[0-9][0-9,]{0,8}) ?XP|XP:? (?P<xp_last>[0-9][0-9,]{0,8}))\)?"
# "CR 6 Leader", "Challenge 4" or "CR 1/2 (100 XP)"
_RATING = r"(?:CR|Challenge(?: Rating)?):? ?(?P<cr>[0-9½⅓¼⅙⅛—–-][^.]{0,40})"
_RATING_LINE = regex(_RATING, re.I)
_XP_LINE = regex(_XP, re.I)
_ROLE_LINE = regex(ROLES, re.I)
# The " 1,100 XP" of "Large monstrosity 1,100 XP"
_XP_AT_END = regex(rf"[ ,;|•·—–-]{{1,4}}{_XP}$", re.I)
# The " Challenge 4" of "Large monstrosity Challenge 4"
_RATING_AT_END = regex(rf"[ ,;|•·—–-]{{1,4}}{_RATING}$", re.I)
# "Habitat: Forest" or "Source: Field Notes"
_LABELLED = regex(r"(?P<label>Habitat|Environment|Treasure|Source|Role): (?P<value>.+)")
# "Legacy" or "Learn More", which D&D Beyond shows beside a name
_BADGE = r"Legacy|This doesn['’]t reflect the latest rules and lore\.|Learn More"
_BADGE_LINE = regex(rf"(?:(?:{_BADGE}) ?){{1,3}}")
# The same after a name. "Legacy" alone could be a part of the name.
_BADGE_AT_END = regex(rf" Legacy(?: (?:{_BADGE})){{1,2}}$")
_MOST_NOTES = 6


def notes_above(lines: Sequence[Line], floor: int, below: int) -> tuple[int, list[Note]]:
    """The index of the first of the notes that stand just above a line, and those notes in order."""
    notes: list[Note] = []
    top = below
    while top > max(floor, below - _MOST_NOTES):
        line = lines[top - 1]
        is_under_something = top - 1 > floor and not line.heading
        if note := _note_of(line):
            notes.insert(0, note)
        elif is_under_something and _is_role(lines[top - 2], line):
            notes.insert(0, ("Role", line.plain))
        elif not (is_under_something and _is_badge(lines[top - 2], line)):
            break
        top -= 1
    return top, notes


def notes_over_name(lines: Sequence[Line], floor: int, name: int) -> tuple[int, list[Note]]:
    """As `notes_above`, where the notes cannot be the end of the block before."""
    top, notes = notes_above(lines, floor, name)
    has_role = any(label == "cr" and _ROLE_LINE.search(value) for label, value in notes)
    if top == 0 or has_role:
        return top, notes
    return name, []


def split_off_notes(text: str) -> tuple[str, list[Note]]:
    """A name or a kind without the rating and the experience that end its line, and those."""
    notes: list[Note] = []
    text = _BADGE_AT_END.sub("", text)
    if found := _XP_AT_END.search(text):
        notes.append(("XP", found["xp"] or found["xp_last"]))
        text = text[: found.start()]
    if found := _RATING_AT_END.search(text):
        notes.append(("cr", found["cr"]))
        text = text[: found.start()]
    return text, notes


def _note_of(line: Line) -> Note | None:
    if found := _RATING_LINE.fullmatch(line.plain):
        return "cr", found["cr"]
    if found := _XP_LINE.fullmatch(line.plain):
        return "XP", found["xp"] or found["xp_last"]
    if found := _LABELLED.fullmatch(line.plain):
        return found["label"], found["value"]
    return None


def _is_badge(above: Line, line: Line) -> bool:
    """Tells the badge "Legacy" from a name, which may stand below a sentence."""
    if line.plain == "Legacy":
        return not above.plain.endswith(".")
    return bool(_BADGE_LINE.fullmatch(line.plain))


def _is_role(above: Line, line: Line) -> bool:
    """Tells the role "Soldier" from the name "Soldier", by the line above it."""
    if not _ROLE_LINE.fullmatch(line.plain):
        return False
    if KIND.fullmatch(above.plain):
        return True
    rating = _RATING_LINE.fullmatch(above.plain)
    if rating:
        return "XP" not in rating["cr"]
    # These two have no rating, and are no creature's name.
    is_helper = line.plain.lower() in ("retainer", "companion") or line.plain.lower().endswith(" retainer")
    return is_helper and above.plain[:1].isupper() and not above.plain.endswith(".")
