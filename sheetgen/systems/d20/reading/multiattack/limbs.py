"""The rules for limbs that act for the creature: "Each of the beast's three heads bites"."""

from dataclasses import replace

from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.statements import CountedAction
from sheetgen.systems.d20.reading.multiattack.words import MismatchError, WordCursor

_LONGEST_OWNER = 4


def read_limbs(words: WordCursor) -> int:
    """The number in "Each of its three heads", "Both heads" or "Its two arms each". It is 0 if unsaid."""
    opening = words.take("each", "each of", "each one of", "both", "both of", "all", "all of")
    number = words.take_count()
    words.take("of")
    if not (words.take(*phrases.POSSESSIVES) or opening):
        raise MismatchError
    for length in range(_LONGEST_OWNER):
        if words.peek(length).text.endswith("'s"):
            words.position += length + 1
            break
        if not words.is_open(length):
            break
    number = words.take_count() or number
    words.need(*phrases.BODY_PARTS)
    has_each = words.take("each") or opening.startswith("each")
    if not (has_each or (opening and words.sees_name())):
        raise MismatchError  # "Both heads make two attacks" may be two in all.
    if opening.startswith("both"):
        return 2
    return number or 0


def for_each_limb(part: CountedAction, limbs: int) -> CountedAction:
    """The part, done by that many limbs."""
    if not limbs:
        return replace(part, is_variable=True)
    return replace(part, count=part.count * limbs)
