"""Setting a chart as lines of text, which lays out many times faster than a table.

Every face is padded to one width with figure spaces, and each line is justified, so the columns are
equal and line up. A chart too wide for the line is cut into parts, each with the lead columns. One too
tall for the page is cut into sections of rows, so that all of a row's parts are on one page.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, floor

from markupsafe import Markup

from sheetgen.blocks import Chart
from sheetgen.regexes import regex
from sheetgen.render import text
from sheetgen.render.fonts import REGULAR, text_width
from sheetgen.render.space import Space

# As wide as a digit.
_FIGURE_SPACE = "\u2007"
# With a slash, it is as wide as a digit.
_NARROW_SPACE = "\u202f"
# "12", "17+", "−3", or nothing
_DIGITS = regex(r"[0-9+−]*")
_LONGEST_LEAD = 6
# A chart of so few rows is short, and is set in large, bold type.
_MOST_SHORT_ROWS = 3
_FEW_FACES = 7
_LEAST_HEADER_SCALE = 0.6
# A label may overhang its column by a third of a digit.
_OVERHANG = 0.35
# A column that is out by less than so much of a digit still looks straight.
_MOST_OUT_OF_LINE = 0.1

# In ems.
_BOLD_DIGIT = text_width("0")
_REGULAR_DIGIT = text_width("0", REGULAR)
_LEAST_GAP = 0.28
_AIRY_GAP = 0.48
_PADDING = 0.8
# What may be taken from every character, where that saves cutting a chart into more parts.
_TIGHTENING = 0.04
_LINE_HEIGHT = 1.1
_HEADING_AND_NOTES_HEIGHT = 6


@dataclass(frozen=True)
class LeadCell:
    """A cell before the faces. `figures` is its width in digits, or 0 if its text is padded to that width."""

    text: str
    figures: int


@dataclass(frozen=True)
class ChartLine:
    """One row of one part: its lead cells, then its ordinary and its critical faces as padded text."""

    leads: tuple[LeadCell, ...]
    faces: str
    criticals: str
    caption: tuple[Markup, Markup] | None = None
    """The name on a line over it, and the words beside that name."""


@dataclass(frozen=True)
class ChartPart:
    """As many of a chart's columns as fit on the line."""

    header: ChartLine
    rows: tuple[ChartLine, ...]
    is_short: bool
    scale: float
    """How much the type is enlarged, where there is room."""
    tightening: float
    """How much closer than usual its characters are, in ems."""
    header_scale: float
    """Over large numbers, the die's faces stay small."""
    header_indent: float
    """In ems, so that each small face still ends over its number."""
    share: float
    """How much of the line it takes: less than 1 for a last part with fewer columns."""


def can_be_lines(chart: Chart) -> bool:
    """Whether the chart can be set as lines: its faces are digits, its leads short, and it has no remarks."""
    faces = list(chart.face_labels)
    leads = list(chart.lead_labels)
    for row in chart.rows:
        if row.remark:
            return False
        faces += map(str, row.faces)
        leads += row.lead
    are_digits = chart.has_pairs or all(map(_DIGITS.fullmatch, faces))
    return are_digits and all(len(lead) <= _LONGEST_LEAD for lead in leads)


def chart_sections(chart: Chart, space: Space) -> list[list[ChartPart]]:
    """The parts of each section of the chart. A section is kept on one page."""
    columns = _ChartColumns(chart, space.width)
    row_height = len(columns.groups) * columns.scale * _LINE_HEIGHT
    if captions := sum(row.caption is not None for row in chart.rows):
        row_height *= 1 + captions / len(chart.rows)
    # Less one for the header.
    rows_that_fit = (space.height - _HEADING_AND_NOTES_HEIGHT) / row_height - 1
    sections = []
    for rows in _split_rows(chart, rows_that_fit):
        sections.append([columns.part(rows, group) for group in columns.groups])
    return sections


def _split_rows(chart: Chart, rows_that_fit: float) -> list[slice]:
    """Sections of about equal length. A row that lacks a first lead or its caption never starts one."""
    row_count = len(chart.rows)
    if row_count <= max(rows_that_fit, _MOST_SHORT_ROWS):
        return [slice(0, row_count)]
    section_count = ceil(row_count / max(2, floor(rows_that_fit)))
    length = ceil(row_count / section_count)
    starts = [0]
    while starts[-1] + length < row_count:
        start = starts[-1] + length
        lacks_caption = chart.rows[0].caption and not chart.rows[start].caption
        if length > 1 and (lacks_caption or chart.rows[start].lead[:1] == ("",)):
            start -= 1
        starts.append(start)
    return [slice(start, end) for start, end in pairwise([*starts, row_count])]


class _ChartColumns:
    """A chart's columns, measured in digits. Each of `groups` is the face columns of one part."""

    def __init__(self, chart: Chart, line_width: float) -> None:
        self._chart = chart
        self._is_short = len(chart.rows) <= _MOST_SHORT_ROWS and not any(row.caption for row in chart.rows)
        self._is_short &= not chart.has_pairs
        self._line_width = line_width
        self._leads = [row.lead for row in chart.rows]
        self._faces = [tuple(map(str, row.faces)) for row in chart.rows]
        self._lead_digits = _column_digits([chart.lead_labels, *self._leads])
        least_digits = 2 if self._is_short else 1
        self._face_digits = max(least_digits, *_column_digits([chart.face_labels, *self._faces]))
        if chart.has_pairs:
            self._face_digits = max(self._face_digits, *(len(face) for row in self._faces for face in row))

        self.groups = self._group_faces(line_width)
        is_crowded = self._width(self.groups[0], _LEAST_GAP) > line_width
        self._tightening = _TIGHTENING if is_crowded else 0
        airy_width = max(self._width(group, _AIRY_GAP) for group in self.groups)
        # In tenths, so that many charts share a computed style.
        scale_that_fits = floor(10 * line_width / airy_width) / 10
        self.scale = min(self._largest_scale(), max(1, scale_that_fits))

    def part(self, rows: slice, group: range) -> ChartPart:
        header_scale: float = 1
        if self._is_short:
            header_scale = round(max(_LEAST_HEADER_SCALE, 1 / self.scale), 3)
        share: float = 1
        if len(group) != len(self.groups[0]):
            share = self._width(group, gap=1) / self._width(self.groups[0], gap=1)
        lines = []
        for row, faces in zip(self._chart.rows[rows], self._faces[rows], strict=True):
            line = self._line(row.lead, faces, group)
            if row.caption:
                title = text.plain(row.caption.title, self._line_width)
                aside = text.plain(row.caption.aside, self._line_width)
                line = replace(line, caption=(title, aside))
            lines.append(line)
        return ChartPart(
            header=self._line(self._chart.lead_labels, self._chart.face_labels, group),
            rows=tuple(lines),
            is_short=self._is_short,
            scale=self.scale,
            tightening=self._tightening,
            header_scale=header_scale,
            header_indent=round(self._face_digits * _BOLD_DIGIT * (1 / header_scale - 1), 2),
            share=share,
        )

    def _group_faces(self, line_width: float) -> list[range]:
        """The fewest groups of face columns that each fit on the line."""
        faces = range(len(self._chart.face_labels))
        groups = []
        for group_count in range(1, len(faces) + 1):
            length = ceil(len(faces) / group_count)
            groups = [faces[start : start + length] for start in range(0, len(faces), length)]
            if self._width(groups[0], _LEAST_GAP, _TIGHTENING) <= line_width:
                break
        return groups

    def _largest_scale(self) -> float:
        if not self._is_short or any(row.caption for row in self._chart.rows):
            return 1
        if len(self._chart.face_labels) <= _FEW_FACES:
            return 1.9
        return 1.5 if len(self.groups) == 1 else 1.2

    def _width(self, group: range, gap: float, tightening: float = 0) -> float:
        """Of a line with the lead columns and this group of faces, in ems."""
        face_digit = _BOLD_DIGIT if self._is_short else _REGULAR_DIGIT
        leads = sum(self._lead_digits) * _BOLD_DIGIT
        faces = len(group) * self._face_digits * (face_digit - tightening)
        gaps = (len(self._lead_digits) + len(group) - 1) * (gap - tightening)
        return leads + faces + gaps + _PADDING

    def _line(self, leads: tuple[str, ...], faces: tuple[str, ...], group: range) -> ChartLine:
        cells = [faces[column].rjust(self._face_digits, _FIGURE_SPACE) for column in group]
        cells = [_NARROW_SPACE + cell if "/" in cell else cell for cell in cells]
        first_critical = max(0, len(faces) - self._chart.critical_faces - group.start)
        lead_cells = tuple(map(_lead_cell, leads, self._lead_digits))
        return ChartLine(lead_cells, " ".join(cells[:first_critical]), " ".join(cells[first_critical:]))


def _column_digits(rows: Sequence[tuple[str, ...]]) -> list[int]:
    """The width of each column, in digits."""
    return [max(map(_cell_digits, column)) for column in zip(*rows, strict=True)]


def _cell_digits(cell: str) -> int:
    if _DIGITS.fullmatch(cell):
        return len(cell)
    return ceil(text_width(cell) / _BOLD_DIGIT - _OVERHANG)


def _lead_cell(lead: str, digits: int) -> LeadCell:
    """Padded with spaces where that lines it up, as a cell of its own is slow to lay out."""
    own_digits = _cell_digits(lead)
    is_whole = _DIGITS.fullmatch(lead) or abs(text_width(lead) / _BOLD_DIGIT - own_digits) < _MOST_OUT_OF_LINE
    if lead and is_whole:
        return LeadCell(_FIGURE_SPACE * (digits - own_digits) + lead, 0)
    return LeadCell(lead or _FIGURE_SPACE, digits)
