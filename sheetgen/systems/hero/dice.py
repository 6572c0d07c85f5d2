"""Hero System damage dice as they are printed: 12d6, 3½d6, 2d6+1, 1d6-1K."""

import re
from dataclasses import dataclass
from typing import Literal

from sheetgen import limits
from sheetgen.dice.notation import tidy
from sheetgen.numbers import signed
from sheetgen.problems import quoted
from sheetgen.regexes import regex

AttackType = Literal["normal", "killing", "mental"]

# The half in "3 1/2d6", "0.5d6" or "3.5d6"
_HALF = regex(r"1[/⁄]2|(?<![0-9])0?\.5|\.5")
# The half die in "3d6+1d3" or "d3"
_D3 = regex(r"(?<![0-9½])1?d3")
# "12d6", "3½d6", "3d6+½d6", "2d6+1rka" or "1pip"
_DICE = regex(
    r"(?:(?P<whole>[0-9]{1,18})?(?P<half>½)?d6(?P<added_half>\+½d6)?(?P<pips>[+-][0-9]{1,2})?"
    r"|(?P<only_pips>[1-9][0-9]?)(?:pips?|points?)?)"
    r"(?:(?P<normal>n|normal)|(?P<killing>k|ka|hka|rka|killing))?"
)


@dataclass(frozen=True)
class HeroDice:
    """Some whole d6, perhaps a half die, and a few points ("pips") added or taken off."""

    whole: int
    half: bool = False
    pips: int = 0
    type: AttackType | None = None
    """What a suffix such as K or N says, if there is one."""

    @property
    def half_dice(self) -> int:
        """The number of half dice: 0 or 1."""
        return int(self.half)

    @property
    def count(self) -> int:
        """The number of dice that are thrown, whole or half."""
        return self.whole + self.half_dice

    @property
    def lowest(self) -> int:
        """The lowest total. A total is never less than 1."""
        return max(1, self.count + self.pips)

    @property
    def highest(self) -> int:
        """The highest total."""
        return max(1, 6 * self.whole + 3 * self.half_dice + self.pips)

    def __str__(self) -> str:
        if not self.count:
            return str(self.pips)
        text = ""
        if self.whole:
            text += str(self.whole)
        if self.half:
            text += "½"
        text += "d6"
        if self.pips:
            text += signed(self.pips)
        return text


def read_dice(text: str) -> HeroDice:
    """The dice that the text stands for. Raises a ValueError, worded for the user, if it is not dice."""
    found = _DICE.fullmatch(_normalize(text))
    if not found or (found["half"] and found["added_half"]):
        raise ValueError(f'must be six-sided dice such as "12d6", "3½d6" or "2d6+1", not {quoted(text)}.')
    dice = HeroDice(
        whole=_whole_dice(found),
        half=bool(found["half"] or found["added_half"]),
        pips=int(found["pips"] or found["only_pips"] or 0),
        type=_suffix_type(found),
    )
    is_nothing = dice.count == 0 and dice.pips <= 0
    if is_nothing or dice.count > limits.DICE:
        raise ValueError(
            f"must have from half a die up to the limit of {limits.DICE} dice, not {quoted(text)}."
        )
    return dice


def _normalize(text: str) -> str:
    """The text in lower case, without spaces, and with every half die spelled "½d6"."""
    # Halves come first, as only the space tells "1 1/2" from "11/2".
    text = _HALF.sub("½", tidy(text).lower())
    return _D3.sub("½d6", text.replace(" ", ""))


def _whole_dice(found: re.Match[str]) -> int:
    if found["whole"]:
        return int(found["whole"])
    if found["half"] or found["only_pips"]:
        return 0
    return 1  # A bare "d6".


def _suffix_type(found: re.Match[str]) -> AttackType | None:
    if found["normal"]:
        return "normal"
    if found["killing"]:
        return "killing"
    return None
