"""A list's text without its emphasis. Line breaks and footnote marks stay, as both have a meaning in it."""

import unicodedata

from sheetgen.regexes import regex

DASHES = "‐‑‒–—−-"
"""For a class of characters, in which they must come last."""

# The ligature of "ﬁre", or the raised letter of "blessᴰ"
_ODD_LETTER = regex("[ﬀ-ﬆᴬ-ᵂ]")
# A soft hyphen, or a space of no width
_INVISIBLE = regex("[\u00ad\u200b-\u200d\u2060\ufeff]")
# "<em>", or a wiki's "''"
_MARKUP = regex(r"</?(?:i|b|em|strong|sup)>|''+")
# "*fog cloud*" or "__At will:__", but not the stars of "blur*, shield*"
_EMPHASIS = regex(r"(?<![^\W_])(?<!\\)([*_]{1,3})(?=[^\s*_,])((?:\\\*|[^*_\n])++)\1")
# The break in "invisi-\nbility", from a PDF, but not that in "At will-\nblur"
_BROKEN_WORD = regex(r"(?<=[a-z]{3})(?<![Ww]ill|.[Dd]ay|[Ee]ach|tant)-\n(?=[a-z])")
# Two blank lines or more
_BLANK_LINES = regex(r"\n{3,}")


def cleaned(typed: str) -> str:
    """The text with single spaces, and at most one blank line in a row."""
    text = _INVISIBLE.sub("", _MARKUP.sub("", typed))
    text = _ODD_LETTER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))  # One may be inside another.
    text = "\n".join(map(one_line, text.replace("\\*", "*").splitlines()))
    return _BLANK_LINES.sub("\n\n", _BROKEN_WORD.sub("", text)).strip()


def emphasized(typed: str) -> set[str]:
    """The phrases that are in italics or in bold, in lower case."""
    return {found[2].lower().strip(" ,.") for found in _EMPHASIS.finditer(typed)}


def one_line(text: str) -> str:
    """The text with one space for each run of spaces and line breaks."""
    return " ".join(text.split())
