"""Adding to a number or to dice as they are typed, in the style in which they are typed."""

from sheetgen.dice.notation import tidy
from sheetgen.regexes import regex

# The " + 3" of "2d6 + 3", the "−1" of "1d4−1", or the " + -2" of "2d6 + -2"
_MODIFIER = regex(r"(?P<gap>\s*)(?P<signs>(?:[+−–—-]\s*){1,2})(?P<number>[0-9]+)$")
# The "," of "1,200"
_NOT_A_DIGIT = regex(r"[^0-9]")
# "5", but not "1d4"
_FLAT = regex(r"[+-]? ?[0-9]+")


def shifted_number(typed: str, amount: int, least: int | None = None) -> str:
    """Such as "+6", for "+4" and 2. It has a plus only if it had a sign."""
    text = tidy(typed)
    number = int(_NOT_A_DIGIT.sub("", text))
    if text.startswith("-"):
        number = -number
    number += amount
    if least is not None:
        number = max(least, number)
    return f"{number:+}" if text.startswith(("+", "-")) else str(number)


def shifted_dice(typed: str, amount: int, *, least: int = 0, is_spaced: bool = False) -> str:
    """Such as "2d6+5", for "2d6+3" and 2. A plain number stops at `least`.

    `is_spaced` is for dice that have no modifier to take the style from: "2d6 + 2".
    """
    if _FLAT.fullmatch(tidy(typed)):
        return shifted_number(typed, amount, least)
    dice = typed
    modifier = amount
    if found := _MODIFIER.search(typed):
        dice = typed[: found.start()]
        is_spaced = bool(found["gap"])
        is_negative = found["signs"].replace("+", "").strip() != ""
        modifier += -int(found["number"]) if is_negative else int(found["number"])
    if not modifier:
        return dice
    gap = " " if is_spaced else ""
    return f"{dice}{gap}{'+' if modifier > 0 else '-'}{gap}{abs(modifier)}"
