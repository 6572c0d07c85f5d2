"""The bundled fonts, and how wide text is in them."""

import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import font_source_serif_pro
from PIL import ImageFont

from sheetgen import bundled
from sheetgen.blocks import ACTION, CHECK_BOX, FREE_ACTION, REACTION, TICK

_SANS = Path(font_source_sans_pro.font_directory)
_SERIF = Path(font_source_serif_pro.font_directory)
_UNITS_AN_EM = 1000
# From here on are the wide scripts and emoji, which some other font will draw, about this many ems wide.
_FIRST_WIDE_CHARACTER = "\u2e80"
_WIDE_CHARACTER_WIDTH = 1.1
# FreeType allows one thread at a time to use a font.
_FREETYPE_LOCK = threading.Lock()


class Font(NamedTuple):
    """One font file, and the names that CSS knows it by."""

    family: str
    weight: int
    style: str
    path: Path


REGULAR = Font("Sheetgen Sans", 400, "normal", _SANS / "SourceSansPro-Regular.ttf")
BOLD = Font("Sheetgen Sans", 700, "normal", _SANS / "SourceSansPro-Bold.ttf")
TITLE = Font("Sheetgen Serif", 700, "normal", _SERIF / "SourceSerifPro-Bold.ttf")
# The italics lack Greek and Cyrillic, so they are a family of their own that falls back to upright.
ITALIC = Font("Sheetgen Italic", 400, "italic", _SANS / "SourceSansPro-It.ttf")
FONTS = (
    REGULAR,
    BOLD,
    TITLE,
    ITALIC,
    Font("Sheetgen Italic", 700, "italic", _SANS / "SourceSansPro-BoldIt.ttf"),
)
FOLDERS = (_SANS, _SERIF)
MARKS = bundled.TEMPLATES / "_marks.ttf"
"""The marks to tick and the action symbols, which the other fonts lack. `scripts/draw_marks.py` draws it."""
MARK_WIDTHS = {CHECK_BOX: 1.04, TICK: 1.04, ACTION: 0.72, FREE_ACTION: 0.9, REACTION: 0.98}
"""In ems."""


def font_faces(for_browser: bool = False) -> str:
    """The @font-face rules of all the bundled fonts. The marks join the family of the body text."""
    only_marks = "; unicode-range: " + ", ".join(f"U+{ord(mark):X}" for mark in MARK_WIDTHS)
    if for_browser:
        marks = [_font_face(font._replace(path=MARKS), only_marks) for font in (REGULAR, BOLD)]
    else:
        # WeasyPrint takes two fonts that are described alike for one, and would print the wrong letters.
        marks = [_font_face(REGULAR._replace(path=MARKS), f"{only_marks}; font-stretch: semi-expanded")]
    return "".join([*map(_font_face, FONTS), *marks])


def _font_face(font: Font, more: str = "") -> str:
    return (
        f'@font-face {{ font-family: "{font.family}"; font-weight: {font.weight}; font-style: {font.style}; '
        f'src: url("{font.path.as_uri()}"){more} }}\n'
    )


def text_width(text: str, font: Font = BOLD) -> float:
    """The width of the text in ems, without kerning."""
    return sum(_character_width(char, font) for char in text)


def cut_to(text: str, room: float, font: Font) -> str:
    """The text, cut short with an ellipsis if it is wider than `room` ems.

    This is only for a repeat of a title: text that prints once is never cut.
    """
    if text_width(text, font) <= room:
        return text
    kept = ""
    used = text_width("…", font)
    for char in text:
        used += _character_width(char, font)
        if used > room:
            break
        kept += char
    return kept.rstrip() + "…"


@lru_cache(maxsize=4096)
def _character_width(char: str, font: Font) -> float:
    if char in MARK_WIDTHS:
        return MARK_WIDTHS[char]
    if char >= _FIRST_WIDE_CHARACTER:
        return _WIDE_CHARACTER_WIDTH
    with _FREETYPE_LOCK:
        return _load_font(font).getlength(char) / _UNITS_AN_EM


@cache
def _load_font(font: Font) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.path, _UNITS_AN_EM, layout_engine=ImageFont.Layout.BASIC)
