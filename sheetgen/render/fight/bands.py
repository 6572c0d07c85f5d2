"""The bands of rolls in the monsters' panels. Their columns are measured once, so that all line up."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, inf
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.blocks import RollRow, Rolls
from sheetgen.render import text
from sheetgen.render.fight import ruled
from sheetgen.render.fight.names import NAME_WIDTH, short_names
from sheetgen.render.fight.ruled import PADDING, SMALL, RuledCell, RuledRow, RuledTable
from sheetgen.render.fonts import REGULAR, text_width

_NEEDS_SCALE = 1.08
_NARROWEST_NEED = 2.4
_WIDEST_NEED = 6
_WIDEST_ROLL = 7
_WIDEST_LABEL = 15
_NARROWEST_EFFECT = 12
_MOST_AIR = 2
_NEED_AIR = 0.5
# Shares of the line: what the characters' columns take for their names' sake, and the most that they take.
_USUAL_NEEDS_SHARE = 0.42
_MOST_NEEDS_SHARE = 0.55
_FOLDED_NAME_SHARE = 0.4
# Bold words, and the room that is lost where a line breaks.
_EMPHASIS_ALLOWANCE = 1.03
_WRAP_ALLOWANCE = 1.1
_CAPITALS_WIDTH = 1.3


class _Words(NamedTuple):
    """A width for each of the columns of words."""

    name: float
    uses: float
    reach: float
    effect: float


class Bands:
    """The columns of all the bands of one sheet. One that is empty in every band has no width."""

    def __init__(self, bands: Sequence[Rolls], party: Sequence[str], line_width: float) -> None:
        self._line_width = line_width
        rows = [row for band in bands for row in band.rows]
        count = max((len(band.characters) for band in bands), default=0)
        self._need = _need_width(bands, short_names(party, NAME_WIDTH), count, line_width)
        self._names = short_names(party, (self._need - PADDING / 2) / SMALL)
        tables = ceil(count / max(1, int(_MOST_NEEDS_SHARE * line_width / self._need)))
        self._characters = ceil(count / tables) if count else 0
        self._roll = min(_WIDEST_ROLL, line_width / 5, ruled.widest((row.roll for row in rows), REGULAR))
        if self._roll:
            self._roll += 2 * PADDING
        room = line_width - self._roll - self._characters * self._need
        self._words = _word_columns(rows, room)

    def tables(self, band: Rolls) -> list[RuledTable]:
        """The band. Characters that do not fit on the line are in further tables, with the names alone."""
        starts = range(0, len(band.characters), self._characters or 1) or range(1)
        return [self._table(band, slice(start, start + self._characters)) for start in starts]

    def _table(self, band: Rolls, shown: slice) -> RuledTable:
        widths = [width for width in (*self._words, self._roll) if width]
        heading = text.plain(band.heading.title, sum(widths) / _CAPITALS_WIDTH)
        aside = text.plain(band.heading.aside, sum(widths))
        header = [RuledCell(Markup("<b>{}</b> {}").format(heading, aside), "title", len(widths), "col")]
        names = [self._names.get(name, name) for name in band.characters[shown]]
        header += [ruled.column_head(name, self._need) for name in names]
        if len(names) < self._characters:
            header.append(RuledCell(span=self._characters - len(names), scope="col"))
        widths += [self._need] * self._characters
        bodies: list[list[RuledRow]] = []
        for row in band.rows:
            # A row with no name goes on with the one above it.
            if row.name or not bodies:
                bodies.append([])
            bodies[-1] += self._rows(row, shown, len(widths))
        return RuledTable("band by-players" if band.by_players else "band", widths, header, bodies)

    def _rows(self, row: RollRow, shown: slice, column_count: int) -> Iterator[RuledRow]:
        if shown.start and row.name:
            row = RollRow(row.name, roll=row.roll, needs=row.needs)
        needs = row.needs[shown]
        cells = self._word_cells(row)
        if row.roll or (needs and self._roll):
            cells.append(RuledCell(text.plain(row.roll, self._roll - PADDING), "roll"))
        for need in needs:
            classes = "need" if row.name or need.strong else "need light"
            cells.append(RuledCell(ruled.with_detail(need, self._need / _NEEDS_SCALE), classes))
        unused = column_count - sum(cell.span for cell in cells)
        if unused and (row.roll or needs):
            cells.append(RuledCell(span=unused))
        elif unused:
            cells[-1] = cells[-1]._replace(span=cells[-1].span + unused)
        yield RuledRow(cells, "" if row.name else "under")
        if row.more:
            more = text.lines(row.more, self._line_width - 2)
            yield RuledRow([RuledCell(more, span=column_count)], "more")

    def _word_cells(self, row: RollRow) -> list[RuledCell]:
        """Each cell takes the empty ones after it. Uses and reach with no column join their neighbors."""
        words = self._words
        rooms = _rooms(words, _Words(1, bool(row.uses), bool(row.reach), 1))
        name = text.plain(row.name, rooms.name - PADDING)
        effect = text.lines(row.effect, words.effect - PADDING)
        if row.uses and not words.uses:
            name += Markup(" <small>{}</small>").format(text.plain(row.uses, rooms.name - PADDING))
        if row.reach and not words.reach:
            reach = text.plain(row.reach, words.effect - PADDING)
            effect = Markup('<span class="reach">{}</span>&#160; {}').format(reach, effect)
        cells = [RuledCell(name, scope="row")]
        for content, width, room, classes in (
            (row.uses, words.uses, rooms.uses, ""),
            (row.reach, words.reach, rooms.reach, "reach"),
        ):
            if width and content:
                cells.append(RuledCell(text.plain(content, room - PADDING), classes))
            elif width:
                cells[-1] = cells[-1]._replace(span=cells[-1].span + 1)
        return [*cells, RuledCell(effect)]


def _need_width(bands: Sequence[Rolls], short: Mapping[str, str], count: int, line_width: float) -> float:
    """Of each character's column: enough for its numbers, and for the names and some air if there is room."""
    numbers = [ruled.width_with_detail(need) for band in bands for row in band.rows for need in row.needs]
    for_numbers = min(_WIDEST_NEED, _NEEDS_SCALE * max(numbers, default=0) + PADDING)
    names = (
        SMALL * ruled.widest(short.get(name, name) for band in bands for name in band.characters) + PADDING
    )
    ideal = min(_WIDEST_NEED + _NEED_AIR, max(names, for_numbers + _NEED_AIR))
    return max(_NARROWEST_NEED, for_numbers, min(ideal, _USUAL_NEEDS_SHARE * line_width / max(1, count)))


def _word_columns(rows: Sequence[RollRow], room: float) -> _Words:
    """The widths at which the rows take the fewest lines."""
    measured = [_measure(row) for row in rows]
    least = [
        ruled.widest_word(row.name for row in rows) or 1,
        ruled.widest_word((row.uses for row in rows), REGULAR),
        ruled.widest_word((row.reach for row in rows), REGULAR),
    ]
    widths = [width + PADDING if width else 0 for width in least]
    if room - sum(widths) < _NARROWEST_EFFECT:
        return _Words(_FOLDED_NAME_SHARE * room, 0, 0, (1 - _FOLDED_NAME_SHARE) * room)

    choices = []
    for column, narrowest in enumerate(widths):
        fitting = {ceil(4 * (row[column] + PADDING)) / 4 for row in measured if row[column]}
        choices.append([narrowest, *sorted(width for width in fitting if narrowest < width <= _WIDEST_LABEL)])
    for column in (0, 1, 2, 0, 1, 2):
        trials = [[*widths[:column], width, *widths[column + 1 :]] for width in choices[column]]
        widths = min(trials, key=lambda trial: _cost(measured, trial, room))

    spare = room - sum(widths) - max((row.effect + PADDING for row in measured), default=0)
    air = min(_MOST_AIR, max(0, spare / 4))
    name, uses, reach = (width + air if width else 0 for width in widths)
    return _Words(name, uses, reach, room - name - uses - reach)


def _measure(row: RollRow) -> _Words:
    effect = _EMPHASIS_ALLOWANCE * text_width(row.effect.replace("*", ""), REGULAR)
    return _Words(text_width(row.name), text_width(row.uses, REGULAR), text_width(row.reach, REGULAR), effect)


def _cost(measured: Sequence[_Words], widths: Sequence[float], room: float) -> tuple[float, int]:
    """How many lines the rows take in all, and then how many of their cells wrap."""
    name, uses, reach = widths
    columns = _Words(name, uses, reach, room - sum(widths))
    if columns.effect < _NARROWEST_EFFECT:
        return inf, 0
    total = wrapped = 0
    for row in measured:
        lines = [1]
        for width, cell_room in zip(row, _rooms(columns, row), strict=True):
            if width > cell_room - PADDING > 0:
                lines.append(ceil(_WRAP_ALLOWANCE * width / (cell_room - PADDING)))
        total += max(lines)
        wrapped += len(lines) - 1
    return total, wrapped


def _rooms(columns: _Words, row: _Words) -> _Words:
    """The room that each cell has, in a row whose empty cells are those of no width."""
    name, uses, reach, effect = columns
    if not row.reach:
        uses, reach = uses + reach, 0
    if not row.uses or not columns.uses:
        name, uses = name + uses, 0
    return _Words(name, uses, reach, effect)
