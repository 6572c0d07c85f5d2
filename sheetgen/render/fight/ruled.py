"""The lightly ruled table that a tracker, a band of rolls and a grouped chart are all set as."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from markupsafe import Markup

from sheetgen.blocks import Cell
from sheetgen.render import text
from sheetgen.render.fonts import BOLD, REGULAR, Font, text_width

SMALL = 0.88
"""The size of column heads and of details."""
PADDING = 0.5
"""Of a cell, on both sides together."""

# A word that is wider than this may be broken.
_LONGEST_UNBROKEN_WORD = 8


class RuledCell(NamedTuple):
    """A cell. One with a `scope`, which is "col" or "row", is a <th>."""

    html: Markup = Markup()
    classes: str = ""
    span: int = 1
    scope: str = ""


class RuledRow(NamedTuple):
    """A row, and its CSS classes."""

    cells: Sequence[RuledCell]
    classes: str = ""


@dataclass(frozen=True)
class RuledTable:
    """A table as `_ruled.html` sets it. A column may end between two of its `bodies`."""

    kind: ClassVar[str] = "ruled"
    classes: str
    widths: Sequence[float]
    header: Sequence[RuledCell]
    bodies: Sequence[Sequence[RuledRow]]

    @property
    def percents(self) -> list[float]:
        """Each column's share of the table."""
        total = sum(self.widths)
        return [round(100 * width / total, 2) for width in self.widths]


def column_head(label: str, width: float, classes: str = "", span: int = 1) -> RuledCell:
    """The head of a column of that width."""
    return RuledCell(text.plain(label, (width - PADDING / 2) / SMALL), classes, span, "col")


def with_detail(cell: Cell, width: float) -> Markup:
    """A cell's text, and then its detail in small type."""
    html = text.plain(cell.text, width - PADDING / 2)
    if not cell.detail:
        return html
    detail = text.plain(cell.detail, (width - PADDING / 2) / SMALL)
    if _hugs(cell) and width_with_detail(cell) + PADDING / 2 <= width:
        return Markup("{}<small>{}</small>").format(html, detail)
    return Markup("{} <small>{}</small>").format(html, detail)


def width_with_detail(cell: Cell) -> float:
    """Of a cell in bold and its detail, on one line."""
    detail = cell.detail if _hugs(cell) else f" {cell.detail}".rstrip()
    return text_width(cell.text) + SMALL * text_width(detail, REGULAR)


def widest(texts: Iterable[str], font: Font = BOLD) -> float:
    """The width of the widest of the texts, each on one line."""
    return max((text_width(each, font) for each in texts), default=0)


def widest_word(texts: Iterable[str], font: Font = BOLD) -> float:
    """The least width at which no ordinary word of the texts is broken."""
    return min(_LONGEST_UNBROKEN_WORD, widest((word for each in texts for word in each.split(" ")), font))


def _hugs(cell: Cell) -> bool:
    """Whether the detail follows with no space, as in "10/15"."""
    return cell.detail.startswith("/")
