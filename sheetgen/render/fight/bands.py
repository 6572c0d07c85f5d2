"""The bands of rolls in the monsters' panels. Their columns are measured once, so that all line up."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from sheetgen.blocks import RollRow, Rolls
from sheetgen.render import text
from sheetgen.render.fight import ruled
from sheetgen.render.fight.band_columns import NEEDS_SCALE, REACH, USES, band_columns
from sheetgen.render.fight.names import NAME_WIDTH, short_names
from sheetgen.render.fight.ruled import PADDING, SMALL, RuledCell, RuledRow, RuledTable

_CAPITALS_WIDTH = 1.3
_INDENT = 1
_BREAK = Markup("<br/>")


class Bands:
    """Sets the bands of one sheet. `party` has the characters' names as they are in the tracker."""

    def __init__(self, bands: Sequence[Rolls], party: Sequence[str], line_width: float) -> None:
        self._line_width = line_width
        rows = [row for band in bands for row in band.rows]
        count = max((len(band.characters) for band in bands), default=0)
        names = short_names(party, NAME_WIDTH)
        name_width = SMALL * ruled.widest(names.get(name, name) for band in bands for name in band.characters)
        self._columns = band_columns(rows, count, name_width, line_width)
        self._names = short_names(party, (self._columns.need - PADDING / 2) / SMALL)

    def tables(self, band: Rolls) -> list[RuledTable]:
        """The band. Characters that do not fit on the line are in further tables, with the names alone."""
        in_a_table = self._columns.characters
        starts = range(0, len(band.characters), in_a_table or 1) or range(1)
        return [self._table(band, slice(start, start + in_a_table)) for start in starts]

    def _table(self, band: Rolls, shown: slice) -> RuledTable:
        columns = self._columns
        widths = [width for width in (*columns.words, columns.roll) if width]
        heading = text.plain(band.heading.title, sum(widths) / _CAPITALS_WIDTH)
        aside = text.plain(band.heading.aside, sum(widths))
        header = [RuledCell(Markup("<b>{}</b> {}").format(heading, aside), "title", len(widths), "col")]
        names = [self._names.get(name, name) for name in band.characters[shown]]
        header += [ruled.column_head(name, columns.need) for name in names]
        if len(names) < columns.characters:
            header.append(RuledCell(span=columns.characters - len(names), scope="col"))
        widths += [columns.need] * columns.characters
        bodies: list[list[RuledRow]] = []
        for row in band.rows:
            # A row with no name goes on with the one above it.
            if row.name or not bodies:
                bodies.append([])
            bodies[-1] += self._rows(row, shown, len(widths))
        return RuledTable("band by-players" if band.by_players else "band", widths, header, bodies)

    def _rows(self, row: RollRow, shown: slice, column_count: int) -> Iterator[RuledRow]:
        columns = self._columns
        if shown.start and row.name:
            row = RollRow(row.name, roll=row.roll, needs=row.needs, further=row.further)
        needs = row.needs[shown]
        cells = self._word_cells(row)
        if row.roll or (needs and columns.roll):
            rolls = (text.plain(line.roll, columns.roll - PADDING) for line in row.lines)
            cells.append(RuledCell(_BREAK.join(rolls), "roll"))
        for need, *further in zip(*(line.needs[shown] for line in row.lines), strict=True):
            classes = "need" if row.name or need.strong else "need light"
            stacked = (ruled.with_detail(each, columns.need / NEEDS_SCALE) for each in (need, *further))
            cells.append(RuledCell(_BREAK.join(stacked), classes))
        unused = column_count - sum(cell.span for cell in cells)
        if unused and (row.roll or needs):
            cells.append(RuledCell(span=unused))
        elif unused:
            cells[-1] = cells[-1]._replace(span=cells[-1].span + unused)
        yield RuledRow(cells, "" if row.name else "under")
        if row.more:
            more = text.lines(row.more, self._line_width - _INDENT)
            yield RuledRow([RuledCell(more, span=column_count)], "more")

    def _word_cells(self, row: RollRow) -> list[RuledCell]:
        """A cell takes the empty ones after it. Uses or a reach that is too long may join the effect."""
        _, effect_starts, rooms = self._columns.shape_of(row)
        name = text.plain(row.name or row.case, rooms.name - PADDING)
        cells = [RuledCell(name, "case" if row.case else "", scope="row")]
        effect = []
        effect_span = 1
        for column, words, classes in ((USES, row.uses, ""), (REACH, row.reach, "reach")):
            has_column = bool(self._columns.words[column])
            if column >= effect_starts:
                effect_span += has_column
                if words:
                    html = text.plain(words, rooms.effect - PADDING)
                    effect.append(Markup('<span class="reach">{}</span>').format(html) if classes else html)
            elif words:
                cells.append(RuledCell(text.plain(words, rooms[column] - PADDING), classes))
            elif has_column:
                cells[-1] = cells[-1]._replace(span=cells[-1].span + 1)
        effect.append(text.lines(row.effect, rooms.effect - PADDING))
        return [*cells, RuledCell(Markup("&#160;· ").join(filter(None, effect)), span=effect_span)]
