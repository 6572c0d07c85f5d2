"""Each block as a view: the finished values that `_blocks.html` lays out, picking a macro by `kind`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from math import ceil
from pathlib import Path
from typing import ClassVar, Literal

from markupsafe import Markup, escape

from sheetgen.blocks import (
    Block,
    Box,
    Cell,
    Chart,
    Facts,
    Figures,
    Grid,
    GroupedChart,
    Note,
    Picture,
    Prose,
    Rolls,
    RunOn,
    Section,
    Track,
    texts_in,
)
from sheetgen.render import text
from sheetgen.render.charts import ChartPart, can_be_lines, chart_sections
from sheetgen.render.fight.grouped import grouped_tables
from sheetgen.render.fight.ruled import RuledTable
from sheetgen.render.figures import FigureView, figure_rows, natural_width
from sheetgen.render.fonts import REGULAR, text_width
from sheetgen.render.grids import TablePart, chart_as_grid, folded_parts, table_parts
from sheetgen.render.short_rolls import rows_as_prose
from sheetgen.render.space import Space

# Two rows of figures share a line only with this much room to spare.
_PAIR_ALLOWANCE = 1.05
# In ems. It keeps a rounding error from pushing a figure on to a second row.
_ROUNDING_ALLOWANCE = 0.01
# Headings are in capitals, which are this much wider.
_CAPITALS_WIDTH = 1.3
# In characters.
_LONG_FACT = 100
_LONGEST_UNBROKEN_FACT = 14
_MOST_ROWS_KEPT_WHOLE = 10
# In ems, with an allowance for the empty ends of lines.
_LINE_HEIGHT = 1.22
# The share of a face that a front has left, under its title and its strip.
_ROOM_UNDER_STRIP = 0.5
# The share of a face that a heading's paragraphs may take, to be moved to the next face together.
_MOST_HELD = 0.6
# With no-break spaces before a plain one, WeasyPrint may leave most of a line empty.
_WIDE_SPACE = Markup('<span style="word-spacing: 0.45em"> </span>')


@dataclass(frozen=True)
class HeadingView:
    """A small heading, on its own or over a table."""

    kind: ClassVar[str] = "section"
    title: Markup
    aside: Markup


@dataclass(frozen=True)
class NoteView:
    """A quiet line, on its own or under a table."""

    kind: ClassVar[str] = "note"
    lead: Markup
    text: Markup


@dataclass(frozen=True)
class FiguresView:
    """Rows of key figures, which take `percent` of the line."""

    kind: ClassVar[str] = "figures"
    big: bool
    rows: list[list[FigureView]]
    percent: float = 100


@dataclass(frozen=True)
class FigurePairView:
    """Two blocks of figures, side by side."""

    kind: ClassVar[str] = "figure_pair"
    halves: list[FiguresView]


@dataclass(frozen=True)
class ProseView:
    """A bold lead, the paragraph that it runs into, and the rest. In a fact, `gap` follows the lead."""

    kind: ClassVar[str] = "prose"
    lead: Markup
    first: Markup
    rest: list[text.Paragraph]
    gap: str = " "
    is_term: bool = False
    is_long: bool = False
    """Whether its first paragraph is too long to be kept on one face of a card."""
    is_whole: bool = False
    """Whether all its paragraphs are kept on one face."""
    is_held: bool = False
    """Whether it is kept on the face of the block before it."""


@dataclass(frozen=True)
class FactsView:
    """The facts on each line."""

    kind: ClassVar[str] = "facts"
    lines: list[list[ProseView]]


@dataclass(frozen=True)
class TableView:
    """A chart set as lines of text, or a grid or a grouped chart set as tables.

    `style` has a grid's CSS classes.
    """

    kind: Literal["chart", "grid", "groups"]
    heading: HeadingView | None
    sections: list[list[ChartPart]] | list[TablePart] | list[RuledTable]
    notes: list[NoteView]
    style: str = ""


@dataclass(frozen=True)
class TrackView:
    """A labelled row of boxes."""

    kind: ClassVar[str] = "track"
    label: Markup
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class PictureView:
    """An image, by its file's address."""

    kind: ClassVar[str] = "picture"
    url: str


BlockView = (
    HeadingView
    | NoteView
    | FiguresView
    | FigurePairView
    | ProseView
    | FactsView
    | TableView
    | TrackView
    | PictureView
    | RuledTable
)


def block_views(blocks: Sequence[Block], space: Space, true_tables: bool) -> list[BlockView]:
    """The views of the blocks, fitted to the space.

    `true_tables` sets every chart as a table, which is slower, and which a tagged PDF can describe.
    """
    if space.is_narrow and not true_tables:
        blocks = _with_rolls_first(blocks)
    blocks = _with_short_rolls(blocks)
    held = _held_positions(blocks, space)
    views: list[BlockView] = []
    position = 0
    while position < len(blocks):
        pair = _figure_pair(blocks[position : position + 2], space)
        if pair:
            views.append(pair)
            position += 2
        else:
            view = _view_of(blocks[position], space, true_tables)
            if position in held and isinstance(view, ProseView):
                view = replace(view, is_held=True)
            views.append(view)
            position += 1
    return views


def _held_positions(blocks: Sequence[Block], space: Space) -> set[int]:
    """Of the paragraphs under each heading that is to be kept whole, if they take little of a face."""
    held: set[int] = set()
    for start, block in enumerate(blocks, 1):
        if isinstance(block, Section) and block.is_whole:
            under = list(takewhile(lambda each: isinstance(each, Prose), blocks[start:]))
            height = sum(_height_of(escape(" ".join(texts_in(each))), space.width) for each in under)
            if height <= _MOST_HELD * space.height:
                held.update(range(start, start + len(under)))
    return held


def _with_rolls_first(blocks: Sequence[Block]) -> Sequence[Block]:
    """A small face has room for little, so lesser figures and facts wait for the first heading's rolls."""
    headings = [position for position, block in enumerate(blocks) if isinstance(block, Section)]
    if not headings:
        return blocks
    start = headings[0]
    end = start + 1 + len(list(takewhile(lambda each: isinstance(each, Prose | Rolls), blocks[start + 1 :])))
    if not any(isinstance(block, Rolls) for block in blocks[start:end]):
        return blocks
    large = [block for block in blocks[:start] if isinstance(block, Figures) and block.big]
    lesser = [block for block in blocks[:start] if block not in large]
    return [*large, *blocks[start:end], *lesser, *blocks[end:]]


def _with_short_rolls(blocks: Sequence[Block]) -> list[Block]:
    """A band that has no characters needs no columns, and becomes a heading and paragraphs."""
    shown: list[Block] = []
    for block in blocks:
        if isinstance(block, Rolls) and not block.characters:
            if block.heading.title:
                shown.append(block.heading)
            shown += rows_as_prose(block.rows)
        else:
            shown.append(block)
    return shown


def _figure_pair(blocks: Sequence[Block], space: Space) -> FigurePairView | None:
    """The two blocks side by side, if both are figures and there is room."""
    pair = [block for block in blocks if isinstance(block, Figures) and block.items]
    if len(pair) != 2 or not space.is_wide:
        return None
    total_width = natural_width(pair[0]) + natural_width(pair[1])
    if total_width * _PAIR_ALLOWANCE > space.width:
        return None
    halves = []
    for figures in pair:
        share = natural_width(figures) / total_width
        rows = figure_rows(figures, share * space.width + _ROUNDING_ALLOWANCE)
        halves.append(FiguresView(figures.big, rows, 100 * share))
    return FigurePairView(halves)


def _view_of(block: Block, space: Space, true_tables: bool) -> BlockView:
    match block:
        case Section():
            return _heading_view(block, space.width)
        case Figures():
            return FiguresView(block.big, figure_rows(block, space.width))
        case Facts():
            return _facts_view(block, space)
        case Prose():
            return replace(_prose_view(block.lead, block.text, space), is_term=block.is_term)
        case Note():
            return _note_view(block, space.width)
        case Chart() | Grid() | GroupedChart():
            return _table_view(block, space, true_tables)
        case Track():
            return TrackView(text.plain(block.label, space.width), block.boxes)
        case Picture():
            return PictureView(Path(block.path).as_uri())
        case RunOn():
            return _run_on_view(block, space)
        case Rolls():
            return _table_view(_rolls_as_grid(block), space, True)


def _rolls_as_grid(block: Rolls) -> Grid:
    """For a band with characters, where the sheet's own columns are not used."""
    rows: list[tuple[str | Cell, ...]] = []
    for row in block.rows:
        words = "; ".join(filter(None, [row.uses, row.reach, row.effect, row.more]))
        rows.append((row.name or row.case, words, row.roll, *row.needs))
        rows += [("", "", line.roll, *line.needs) for line in row.further]
    header = (("", "", "", *block.characters),)
    return Grid(block.heading, header, tuple(rows), text_columns=(1,))


def _heading_view(section: Section, line_width: float) -> HeadingView:
    title = text.plain(section.title, line_width / _CAPITALS_WIDTH)
    return HeadingView(title, text.plain(section.aside, line_width))


def _note_view(note: Note, line_width: float) -> NoteView:
    return NoteView(text.plain(note.lead, line_width), text.plain(note.text, line_width))


def _table_view(block: Chart | Grid | GroupedChart, space: Space, true_tables: bool) -> TableView:
    heading = _heading_view(block.heading, space.width) if block.heading else None
    notes = [_note_view(note, space.width) for note in block.notes]
    if isinstance(block, GroupedChart):
        return TableView("groups", heading, grouped_tables(block, space.width), notes)
    if isinstance(block, Chart):
        if not true_tables and can_be_lines(block):
            return TableView("chart", heading, chart_sections(block, space), notes)
        block = chart_as_grid(block)
    if block.folds and (folded := folded_parts(block, space.width)):
        return TableView("grid", heading, folded, notes, "folded")
    classes = []
    if block.write_in:
        classes.append("write-in")
    if (block.text_columns or block.write_in) and len(block.rows) > _MOST_ROWS_KEPT_WHOLE:
        classes.append("long")
    return TableView("grid", heading, table_parts(block, space.width), notes, " ".join(classes))


def _prose_view(lead: str, prose: str, space: Space) -> ProseView:
    """The lead runs into the first paragraph, unless that is an item of a list."""
    lead_html = text.plain(lead, space.width)
    paragraphs = text.paragraphs(prose, space.width)
    # Text with no lead is the card's own, as a spell's is, and must start on the front.
    room = space.height if lead else _ROOM_UNDER_STRIP * space.height
    is_whole = _surely_fits(lead + prose, len(paragraphs), space.width, room)
    if not is_whole:
        heights = [_height_of(paragraph.html, space.width) for paragraph in paragraphs]
        is_whole = sum(heights) <= room
        paragraphs = [
            replace(paragraph, is_long=height > room)
            for paragraph, height in zip(paragraphs, heights, strict=True)
        ]
    is_whole = is_whole and bool(lead)
    if paragraphs and not paragraphs[0].is_item:
        first, *rest = paragraphs
        return ProseView(lead_html, first.html, rest, is_long=first.is_long, is_whole=is_whole)
    return ProseView(lead_html, Markup(), paragraphs, is_whole=is_whole)


def _run_on_view(run_on: RunOn, space: Space) -> ProseView:
    """One paragraph, with a wide space between its entries."""
    entries = []
    for item in run_on.items:
        entry = Markup(" ").join(paragraph.html for paragraph in text.paragraphs(item.text, space.width))
        if item.lead:
            lead = text.plain(item.lead, space.width)
            entry = Markup('<b class="name">{}</b>{}{}').format(
                lead, _gap(item.lead, item.text, space), entry
            )
        entries.append(entry)
    html = _WIDE_SPACE.join(entries)
    return ProseView(
        Markup(), html, [], is_long=_height_of(html, space.width) > _ROOM_UNDER_STRIP * space.height
    )


def _surely_fits(prose: str, paragraph_count: int, line_width: float, room: float) -> bool:
    """Whether it would fit with letters an em wide, which saves measuring most text."""
    return (len(prose) / line_width + paragraph_count) * _LINE_HEIGHT <= room


def _height_of(paragraph: Markup, line_width: float) -> float:
    """An estimate, in ems."""
    return ceil(text_width(paragraph.striptags(), REGULAR) / line_width) * _LINE_HEIGHT


def _gap(label: str, value: str, space: Space) -> str:
    """A label stays on one line with a short first word, as in "CMD 22"."""
    first_word = value.partition(" ")[0]
    is_short = len(label) + len(first_word) <= min(_LONGEST_UNBROKEN_FACT, space.width)
    return "\N{NO-BREAK SPACE}" if is_short else " "


def _facts_view(facts: Facts, space: Space) -> FactsView:
    """Short facts share a line. A long one, or one of several paragraphs, has a line to itself."""
    lines: list[list[ProseView]] = []
    can_join_last_line = False
    for label, value in facts.items:
        fact = replace(_prose_view(label, value, space), gap=_gap(label, value, space))
        is_short = not fact.rest and len(value) <= _LONG_FACT
        if is_short and can_join_last_line:
            lines[-1].append(fact)
        else:
            lines.append([fact])
        can_join_last_line = is_short
    return FactsView(lines)
