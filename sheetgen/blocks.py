"""The few shapes that every system's output takes. Cards, sheets, screens and the terminal show them.

Blocks hold finished text: nothing after them calculates. Only `Prose.text`, the values of `Facts` and a
grid's text columns may use **bold** and *italic*; every other string prints exactly as it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from typing import Literal


@dataclass(frozen=True)
class Section:
    """A small heading, kept with the block after it. The aside is a few words on its right."""

    title: str
    aside: str = ""


@dataclass(frozen=True)
class Figures:
    """A row of short values over their labels, as (label, value). Big for what is looked up most."""

    items: tuple[tuple[str, str], ...]
    big: bool = True


@dataclass(frozen=True)
class Facts:
    """Short facts that run on in one paragraph, as (label, value)."""

    items: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Prose:
    """Paragraphs and lists, after a bold lead such as 'Bite.'"""

    text: str
    lead: str = ""
    is_term: bool = False
    """Whether the lead is a word to look up, as in a glossary, and so must stand out."""


@dataclass(frozen=True)
class Note:
    """A quiet line: how to roll a chart, or what it leaves out."""

    text: str
    lead: str = ""


@dataclass(frozen=True)
class ChartRow:
    """One row of a chart: its lead cells, then a result for each face of the die."""

    lead: tuple[str, ...]
    faces: tuple[int | str, ...]
    remark: str = ""
    """Stands beside the row on a sheet (a character's name), and marks the row out."""


@dataclass(frozen=True)
class Chart:
    """Whole numbers to read off a die: a column a face, after any lead columns such as AC and d20.

    A narrow card sets it in parts. The last `critical_faces` columns are marked as criticals.
    Heading, chart and notes stay together.
    """

    heading: Section | None
    lead_labels: tuple[str, ...]
    face_labels: tuple[str, ...]
    rows: tuple[ChartRow, ...]
    critical_faces: int = 0
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Cell:
    """A grid cell that is more than plain text."""

    text: str
    detail: str = ""
    """Follows the text, in light type."""
    strong: bool = False
    shade: int = 0
    """How dark its background is, from 0 to 4."""
    span: int = 1
    """How many columns it takes."""


@dataclass(frozen=True)
class Grid:
    """A table of text: any table that is not a `Chart`."""

    heading: Section | None
    header: tuple[tuple[str | Cell, ...], ...]
    rows: tuple[tuple[str | Cell, ...], ...]
    label_columns: int = 1
    """How many columns at the left name the rows. They repeat if the grid is set in parts."""
    text_columns: tuple[int, ...] = ()
    """The indexes of columns that hold sentences: they wrap, sit on the left, and may use emphasis."""
    write_in: bool = False
    """Whether an empty cell is room for a pencil."""
    notes: tuple[Note, ...] = ()
    folds: bool = False
    """Whether it is a list that may be set in several runs side by side, if its rows are short."""


@dataclass(frozen=True)
class Box:
    """One box of a track. `text` is up to three characters inside it."""

    text: str = ""
    style: Literal["plain", "shaded", "heavy"] = "plain"


@dataclass(frozen=True)
class Track:
    """A labelled row of boxes, to tick or to lay chips on. It wraps."""

    label: str
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Picture:
    """An image file, by its checked absolute path."""

    path: str


Block = Section | Figures | Facts | Prose | Note | Chart | Grid | Track | Picture


@dataclass(frozen=True)
class Card:
    """A titled run of blocks: a card, or one entry's part of a sheet."""

    title: str
    blocks: tuple[Block, ...] = ()
    subtitle: str = ""
    badge: str = ""
    family: str = "general"
    """A system's name, or "general". It picks the accent color, unless `accent` gives one."""
    style: Literal["entry", "deck", "back"] = "entry"
    """A "deck" card centers an icon, its title and its text. A "back" shows only a title and art."""
    footer: str = ""
    accent: str = ""
    icon: str = ""
    pinned: tuple[Block, ...] = ()
    """Go at the top of the card's back, with the rest flowing past them, unless all fits on the front."""


@dataclass(frozen=True)
class Sheet:
    """Cards that flow down the columns of full pages. A "panel" is a screen insert, of one full page."""

    title: str
    cards: tuple[Card, ...]
    subtitle: str = ""
    family: str = "general"
    style: Literal["encounter", "rules", "entries", "panel"] = "entries"
    landscape: bool = False
    accent: str = ""
    icon: str = ""


def texts_in(content: object) -> Iterator[str]:
    """Every piece of text in a sheet, a card, a block, or a sequence of them, in order."""
    if isinstance(content, str):
        yield content
    elif isinstance(content, tuple | list):
        for item in content:
            yield from texts_in(item)
    elif is_dataclass(content):
        for field in fields(content):
            yield from texts_in(getattr(content, field.name))
