"""Pieces of printed lines that both editions use."""

from collections.abc import Iterable

from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets

_ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
NAME_OF_ABILITY = dict(zip(ABILITIES, _ABILITY_NAMES, strict=True))
ABILITY_BY_NAME = dict(zip(_ABILITY_NAMES, ABILITIES, strict=True))
SIZES = "Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal|Titanic"
"""For use inside a regular expression."""
SIZE_BY_LETTER = {"T": "Tiny", "S": "Small", "M": "Medium", "L": "Large", "H": "Huge", "G": "Gargantuan"}
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")

_SPACED_SIGN = regex(r" ?([+−–-]) ?(?=[0-9])")  # The " + " of "8d8 + 16"
_PLUS_MINUS = regex(r"\+ ?(?=[−–-] ?[0-9])")  # The "+ " of "3d6 + -3"
# "while solid 26 (4d10+4)"
_WORDS_BEFORE_NUMBER = regex(r"(?P<words>(?:[a-z]++ ){1,4})(?P<value>[0-9]++ \([0-9]++d[^()]*+\))")
_PLAIN_NUMBER = regex("[0-9]{1,9}")  # "1800"


def join_filled(separator: str, parts: Iterable[str]) -> str:
    """Joins the parts that are not empty."""
    return separator.join(part for part in parts if part)


def with_note(text: str, note: str) -> str:
    """Text with a note in brackets, such as "15 (natural armor)", or whichever of the two there is."""
    if note.startswith("(") and note.endswith(")"):
        return f"{text} {note}".strip()
    if text and note and note != text:
        return f"{text} ({note})"
    return text or note


def citation(book: str, page: str) -> str:
    """A book and a page, such as "Tome of Beasts, p. 12". Some tools give an unknown page as 0."""
    if not page.strip("0"):
        return book
    return join_filled(", ", [book, f"p. {page}"])


def hit_points(total: str, dice: str) -> str:
    """Hit points with their dice, such as "52 (8d8+16)", unless the total already has them."""
    if "(" in total:
        return total
    return with_note(total, _SPACED_SIGN.sub(r"\1", _PLUS_MINUS.sub("", dice)))


def number_first(text: str) -> str:
    """Makes "26 (4d10+4) while solid" of hit points given as "while solid 26 (4d10+4)"."""
    if found := _WORDS_BEFORE_NUMBER.fullmatch(text):
        return f"{found['value']} {found['words'].strip()}"
    return text


def split_values(names: Iterable[str], text: str) -> list[str]:
    """The parts of "Str +6, Con +5", which are told by their names if the commas are missing."""
    before_name = rf"(?<=[0-9)—–-])[ |/]*+(?=(?:{'|'.join(names)})[a-z]*+[.:]? ?\(?[0-9+−—–-])"
    return split_outside_brackets(f",|{before_name}", text)


def with_commas(number: str) -> str:
    """A plain number with its thousands marked, such as "1,800". Other text stays as it is."""
    if _PLAIN_NUMBER.fullmatch(number):
        return f"{int(number):,}"
    return number
