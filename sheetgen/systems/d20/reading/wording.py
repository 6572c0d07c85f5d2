"""The words that both games use, as pieces of patterns, and the values that they stand for."""

import re
from collections.abc import Hashable, Iterable
from typing import TypeVar

from sheetgen import limits
from sheetgen.regexes import regex
from sheetgen.systems.prose.amounts import NUMBER_WORDS

ABILITY = "strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha"
SAVE = f"{ABILITY}|fortitude|fort|reflex|ref|will"

# "d6", of "2d6"
DIE = regex(r"(?<![a-z])d[0-9]", re.I)
# The full stop of "one target. Hit", but not that of "5 ft. of it"
_SENTENCE_END = regex(r"(?<!\bft)\.(?: |$)|(?<=\bft)\. (?=[A-Z])")

# "2" or "two". The order has "sixteen" tried before "six".
COUNT = "|".join(["[0-9]{1,9}", *reversed(NUMBER_WORDS)])

TOO_MANY_ATTACKS = f"it has more attacks than the limit of {limits.ATTACKS}"
_LONGEST_LABEL = 40
_Item = TypeVar("_Item", bound=Hashable)

HEALING = ("heal", "heals", "healing", "cure", "curing", "curative")
"""Words that mark an ability, by its name, as one that gives hit points."""


def sentences(text: str) -> list[str]:
    """The text cut at its full stops. The last piece is whatever follows the last stop, even if empty."""
    return _SENTENCE_END.split(text)


def _fold_case(word: str) -> str:
    """Lower case as a regular expression sees it, to which the Turkish letters are "i"."""
    return word.replace("İ", "i").replace("ı", "i").lower()


def read_count(word: str) -> int:
    """The number for a word that matches COUNT."""
    return NUMBER_WORDS.get(_fold_case(word)) or int(word)


def save_key(word: str) -> str:
    """The key in `saves` for a word that matches SAVE."""
    word = _fold_case(word)
    if word.startswith(("fort", "will")):
        return word[:4]
    return word[:3]


def label(text: str) -> str:
    """The text cut to fit under a chart."""
    text = text.strip(" .,;:")
    if len(text) <= _LONGEST_LABEL:
        return text
    return text[: _LONGEST_LABEL - 1].rsplit(" ", 1)[0] + "…"


def once_each(items: Iterable[_Item]) -> tuple[_Item, ...]:
    """The items in order, without repeats."""
    return tuple(dict.fromkeys(items))
