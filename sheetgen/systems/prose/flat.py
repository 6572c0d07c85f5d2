"""Text as the ledgers search it. They share no pattern with the grammars, even to tidy it."""

import re
import unicodedata

from sheetgen.regexes import regex

# The "s2d6" of "takes2d6", which has lost its space
_GLUED_DICE = regex(r"[a-z](?=[0-9]{1,9}d[0-9])")
# "<em>", "*", a line break, or any character that is not ASCII
_ODD = regex(r"</?[A-Za-z]{1,6}>|[^ -)+-^`-~]")
_DASHES = "‐‑‒–—―−"


def flatten(typed: str) -> str:
    """The text in lower case, with plain spaces, digits and dashes. Every character keeps its place."""
    text = _ODD.sub(_plain_form, typed).lower()
    return _GLUED_DICE.sub(" ", text)


def _plain_form(found: re.Match[str]) -> str:
    character = found[0]
    if character in _DASHES:
        return "-"
    if character == "’":
        return "'"
    if len(character) > 1 or character in "*_¹²³⁴İ" or character.isspace():
        return " " * len(character)
    standard = unicodedata.normalize("NFKC", character)
    if len(standard) == 1 and len(standard.lower()) == 1:
        return standard
    return character
