"""A licence's notice, in the margin of a page of cards, where it takes no card's room."""

import textwrap
from collections.abc import Sequence

import pydyf

from sheetgen.press.arrangement import OutputPage
from sheetgen.press.geometry import MARGIN

_FONT_NAME = "Notice"
# In points.
_SIZE = 5
_LINE = 5.5
_CLEAR_OF_CUT_MARKS = 7
# A little over the mean of Helvetica's letters in prose.
_LETTER_WIDTH = 0.5 * _SIZE


def notice_fonts() -> pydyf.Dictionary:
    """The page's resource for Helvetica, which every PDF reader has."""
    font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica", "Encoding": "/WinAnsiEncoding"}
    return pydyf.Dictionary({_FONT_NAME: pydyf.Dictionary(font)})


def notice_operations(page: OutputPage, notices: Sequence[str], bleed: float) -> str:
    """The PDF operators that print the first notice that fits above the cards or beside them; or nothing."""
    if not page.faces or not page.cuts:
        return ""
    edge = float(MARGIN)
    width, height = float(page.size.width), float(page.size.height)
    corner = page.faces[0].position
    left, top = float(corner.x) - bleed, float(corner.y) - bleed
    first_line = edge + _SIZE - 1
    margins = [
        (top, width, f"1 0 0 1 {edge + _CLEAR_OF_CUT_MARKS} {height - first_line:.2f}"),
        (left, height, f"0 1 -1 0 {first_line} {edge + _CLEAR_OF_CUT_MARKS}"),
    ]
    for notice in notices:
        for depth, length, matrix in margins:
            letters = int((length - 2 * (edge + _CLEAR_OF_CUT_MARKS)) / _LETTER_WIDTH)
            lines = textwrap.wrap(notice, max(1, letters), break_on_hyphens=False)
            if len(lines) * _LINE <= depth - edge:
                shown = " T* ".join(f"<{line.encode('cp1252', 'replace').hex()}> Tj" for line in lines)
                return f"q 0.3 g BT /{_FONT_NAME} {_SIZE} Tf {_LINE} TL {matrix} Tm {shown} ET Q"
    return ""
