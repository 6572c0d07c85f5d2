"""The XP that a stat block gives for itself."""

import re

from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form, split_rating
from sheetgen.systems.d20.model import D20Creature

_NUMBER = r"(?:[0-9]{1,3}(?:[,. \u00a0\u202f][0-9]{3}){1,3}|[0-9]{1,9})(?![0-9]|[.,][0-9]|[kK]\b)"
# The "5,900" of "5,900, or 7,200 in lair" or of "(5,900 XP)"
_LINE = regex(rf"\(?(?:XP:? ?)?({_NUMBER})", re.I)
# "700 XP" or "XP 5,900"
_IN_A_NOTE = regex(rf"(?<![0-9.,])({_NUMBER}) ?XP\b|\bXP:? ?({_NUMBER})", re.I)
_BY_ITS_ATTACKS = "0 or 10"


def read_xp(entry: D20Creature) -> int | None:
    """From `xp`, an XP line among its stats, or the note after its CR. None leaves it to the CR."""
    if entry.xp is not None:
        return entry.xp
    lines = [text for label, text in entry.stats.items() if loose_form(label) == "xp"]
    _, note = split_rating(entry.cr)
    for text, find in (*((line, _LINE.match) for line in lines), (note, _IN_A_NOTE.search)):
        if _BY_ITS_ATTACKS in text:
            return None
        if found := find(text):
            return int("".join(filter(str.isdigit, found[found.lastindex or 1])))
    return None
