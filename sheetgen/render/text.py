"""Users' text into HTML: emphasis, paragraphs and lists, and otherwise exactly what was typed.

Each function is given the width of the line, in ems, so that it can let a wider word break.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from sheetgen.regexes import regex
from sheetgen.render.direction import keep_numbers_in_order
from sheetgen.render.fonts import text_width

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

ROOM_FOR_INDENT = 1
"""The ems of a paragraph's line that are kept for the indent of a list."""

_MAY_BREAK = "\N{ZERO WIDTH SPACE}"
_CUT = 3 * _MAY_BREAK
_MAY_NOT_BREAK = "\N{WORD JOINER}"
# Asterisks that multiply, and all underscores, hide from Markdown as these two noncharacters.
_HIDDEN_ASTERISK = "\ufdd0"
_HIDDEN_UNDERSCORE = "\ufdd1"
_UNHIDE = str.maketrans(_HIDDEN_ASTERISK + _HIDDEN_UNDERSCORE, "*_")

# "\x07", or any other character that cannot be printed
_UNPRINTABLE = regex(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0\ufdd1\ufffe\uffff]")
# "2d6 + 6", "1d8+1d6-1"
_DICE_SUM = regex(r"\b[0-9]{0,3}[dD][0-9]{1,4}(?: ?[-+−–] ?[0-9]{1,4}(?:[dD][0-9]{1,4})?\b){1,3}")
# The space in "120 ft." or "DC 15"
_SPACE_IN_A_MEASURE = regex(r"(?<=[0-9]) (?=ft\b)|(?<=\bDC) (?=[0-9])")
# "Half-dragon"
_LONG_RUN = regex(r"[^ \t\n]{7,}")
# "Tarrasque's"; or "Half-" and then "dragon", as a line may end at a hyphen between letters
_WORD = regex(r"[^ \t\n]+?(?:(?<=[^\W\d_])-(?=[^\W\d_])|(?![^ \t\n]))")
# The asterisk in "2d6*2" or "(1d4+1)*3"
_TIMES = regex(r"(?<=[^\W_])\*(?=[^\W_]|\()|(?<=\))\*(?=[0-9(])")
# The start of "- bite" or "3. claw"
_LIST_MARKER = regex(r"(?:(?P<bullet>[-*•])|[0-9]{1,3}[.)]) +")
# The start of "At will: light" or "***Bite.*** Melee"
_LABEL = regex(r"[^.,:;]{1,32}:\** |\*[^.]{1,60}\.\*")

# A line of this many characters was probably wrapped, and not ended on purpose.
_WRAPPED_LINE_LENGTH = 55
# In ems. No word is measured that would fit even if all its letters were this wide.
_WIDEST_LETTER = 1.1
# For each line, layout keeps a copy of the text up to the next tag. A longer word is cut by tags.
_LONGEST_WORD = 1_000
# Only bold within italic means anything; deeper tags would only exhaust the layout's stack.
_DEEPEST_EMPHASIS = 3
_TAGS = {"strong_open": "<b>", "strong_close": "</b>", "em_open": "<i>", "em_close": "</i>"}


@dataclass(frozen=True)
class Paragraph:
    """A paragraph, or an item of a list."""

    html: Markup
    is_item: bool = False
    is_long: bool = False
    """Whether it is too long to be kept on one face of a card."""


def plain(text: str, line_width: float) -> Markup:
    """Text with no emphasis."""
    [piece] = keep_numbers_in_order(_mark_breaks([_UNPRINTABLE.sub(" ", text)], line_width))
    return _escaped(piece)


def _escaped(piece: str) -> Markup:
    html = escape(piece)
    return html.replace(_CUT, Markup(f"<span>{_MAY_BREAK}</span>")) if _CUT in piece else html


def words(text: str) -> list[str]:
    """The pieces between the places where a line may end."""
    return _WORD.findall(text)


def paragraphs(text: str, line_width: float) -> list[Paragraph]:
    """Text with emphasis, paragraphs and lists.

    A new line starts a paragraph unless it only continues a wrapped sentence. Lists keep their numbers.
    """
    joined: list[str] = []
    previous = ""
    for typed_line in text.split("\n"):
        line = typed_line.strip()
        if line and _continues(previous, line):
            joined[-1] += " " + line
        elif line:
            joined.append(line)
        previous = line
    return [_paragraph(line, line_width) for line in joined]


def lines(text: str, line_width: float) -> Markup:
    """Text with emphasis for a cell, in which each paragraph or item only starts a new line."""
    return Markup("<br/>").join(each.html for each in paragraphs(text, line_width + ROOM_FOR_INDENT))


def _continues(previous: str, line: str) -> bool:
    """Whether the line goes on with the paragraph of the previous one."""
    if not previous or _LIST_MARKER.match(line):
        return False
    if line[0].islower():
        return True
    return len(previous) >= _WRAPPED_LINE_LENGTH and not previous.endswith(":") and not _LABEL.match(line)


def _paragraph(line: str, line_width: float) -> Paragraph:
    marker = _LIST_MARKER.match(line)
    if marker and marker["bullet"]:
        # A dash stays a dash, in case it was a minus.
        bullet = "–" if marker["bullet"] == "-" else "•"
        line = f"{bullet} {line[marker.end() :]}"
    return Paragraph(_with_emphasis(line, line_width - ROOM_FOR_INDENT), is_item=marker is not None)


def _with_emphasis(text: str, line_width: float) -> Markup:
    """One paragraph with **bold** and *italic*."""
    if "*" not in text:
        return plain(text, line_width)
    source = _UNPRINTABLE.sub(" ", text)
    source = _TIMES.sub(_HIDDEN_ASTERISK, source).replace("_", _HIDDEN_UNDERSCORE)
    tokens = _markdown().parseInline(source)[0].children or []
    pieces = _mark_breaks([token.content.translate(_UNHIDE) for token in tokens], line_width)
    pieces = keep_numbers_in_order(pieces)

    parts = []
    depth = 0
    for token, piece in zip(tokens, pieces, strict=True):
        if token.nesting > 0:
            depth += 1
        if token.type in _TAGS and depth <= _DEEPEST_EMPHASIS:
            parts.append(Markup(_TAGS[token.type]))
        else:
            parts.append(_escaped(piece))
        if token.nesting < 0:
            depth -= 1
    return Markup().join(parts)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Slow to import, and most text has no emphasis.

    parser = MarkdownIt("zero").enable("emphasis")
    # It builds its tables of rules on first use, and another thread must not see them half built.
    parser.parseInline("*first use*")
    return parser


def _mark_breaks(pieces: list[str], line_width: float) -> list[str]:
    """Holds dice and measures together, and lets a word that is wider than the line break anywhere.

    The pieces are the text between tags, so one word may span several.
    """
    pieces = [_DICE_SUM.sub(_hold_together, piece) for piece in pieces]
    pieces = [_SPACE_IN_A_MEASURE.sub("\N{NO-BREAK SPACE}", piece) for piece in pieces]
    breaks: set[int] = set()
    cuts: set[int] = set()
    for run in _LONG_RUN.finditer("".join(pieces)):
        if _WIDEST_LETTER * len(run[0]) <= line_width:
            continue
        for word in _WORD.finditer(run.string, run.start(), run.end()):
            if text_width(word[0]) > line_width:
                breaks.update(range(word.start() + 1, word.end()))
                cuts.update(range(word.start() + _LONGEST_WORD, word.end(), _LONGEST_WORD))
    if not breaks:
        return pieces

    marked = []
    position = 0
    for piece in pieces:
        characters = []
        for char in piece:
            if position in breaks and not unicodedata.combining(char):
                characters.append(_CUT if position in cuts else _MAY_BREAK)
            characters.append(char)
            position += 1
        marked.append("".join(characters))
    return marked


def _hold_together(dice: re.Match[str]) -> str:
    text = dice[0].replace(" ", "\N{NO-BREAK SPACE}")
    for dash in "-–":
        text = text.replace(dash, dash + _MAY_NOT_BREAK)
    return text
