"""Where a creature's text speaks of the creature itself: "the dragon", in that of an Adult Red Dragon."""

import re
from collections.abc import Collection

from sheetgen.regexes import regex
from sheetgen.systems.d20.model import D20Creature

MASK = "\ue000"
SELF = f"{MASK}++"
"""A pattern for the creature, in a text that `mask_self` gave."""

# "will-o'-wisp", or the "hag" of "hag's"
_WORD = regex(r"[^\W\d_]++(?:(?:'?-|'(?!s\b))[^\W\d_]++)*+")
# "the ", before a name
_ARTICLE = regex(r"\b(?:the|an?) ", re.I)
# A name may have these, and they still do not mean the creature.
_OTHERS = {"target", "creature", "victim", "humanoid", "any", "the", "a", "an", "of", "or", "and", "form"}


def own_words(creature: D20Creature) -> frozenset[str]:
    """The words, in lower case, by which its text may call it."""
    return frozenset(_WORD.findall(creature.name.replace("’", "'").lower())) - _OTHERS


def mask_self(text: str, words: Collection[str]) -> str:
    """The text, at the same length, with a run of `MASK` for each "the dragon" or "a red dragon"."""
    masked = text.replace(MASK, "?")
    for article in _ARTICLE.finditer(text):
        end = None
        position = article.end()
        while (word := _WORD.match(text, position)) and word[0].lower() in words:
            end = word.end()
            if not text.startswith(" ", end):
                break
            position = end + 1
        if end:
            masked = masked[: article.start()] + MASK * (end - article.start()) + masked[end:]
    return masked
