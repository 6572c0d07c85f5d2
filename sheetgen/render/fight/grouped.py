"""A one-throw chart with its rows grouped by character."""

from collections.abc import Sequence
from math import ceil

from sheetgen.blocks import GroupedChart, RowGroup
from sheetgen.render import text
from sheetgen.render.fight import ruled
from sheetgen.render.fight.ruled import PADDING, SMALL, RuledCell, RuledRow, RuledTable
from sheetgen.render.fonts import REGULAR, text_width

_FACES_A_BAND = 3
_LEAST_FACE_GAP = 0.33
_AIRY_FACE_GAP = 0.5
_MOST_AIR = 1.5
_WIDEST_CASE = 9
_WIDEST_LEAD = 6
# Of the line, the most that the cases take if the faces are short of room.
_MOST_CASE_SHARE = 0.3


def grouped_tables(chart: GroupedChart, line_width: float) -> list[RuledTable]:
    """The chart as one table, or as several that each have some of its faces."""
    columns = _Columns(chart, line_width)
    return [columns.table(faces) for faces in columns.parts]


def easy_width(chart: GroupedChart) -> float:
    """The shortest line on which the chart is one table, with each group's label beside its first row."""
    return _Columns(chart, 1000).easy_width


class _Columns:
    """A chart's columns. Short of room, the labels go above their groups, then the cases wrap, and then
    the faces are set in parts."""

    def __init__(self, chart: GroupedChart, line_width: float) -> None:
        self._chart = chart
        self._line_width = line_width
        rows = [row for group in chart.groups for row in group.rows]
        leads = list(zip(*(row.lead for row in rows), strict=True)) or [()] * len(chart.lead_labels)
        self._leads: list[float] = []
        for label, cells in zip(chart.lead_labels, leads, strict=True):
            width = ruled.widest(cells) if self._leads else SMALL * ruled.widest(cells, REGULAR)
            limit = _WIDEST_LEAD if self._leads else _WIDEST_CASE
            self._leads.append(min(limit, max(width, SMALL * ruled.widest_word([label]))) + PADDING)
        self._faces = []
        for number, label in enumerate(chart.face_labels):
            numbers = ruled.widest((str(row.faces[number]) for row in rows), REGULAR)
            self._faces.append(max(text_width("00", REGULAR), numbers, SMALL * text_width(label)))

        labels = ruled.widest(group.label for group in chart.groups)
        self._label = labels + PADDING if labels else 0
        everything = range(len(self._faces))
        self.easy_width = self._width(everything, _AIRY_FACE_GAP)
        if self._width(everything) > line_width:
            self._label = 0
        if self._width(everything) > line_width and self._leads:
            least = SMALL * ruled.widest_word(leads[0], REGULAR) + PADDING
            shortfall = self._width(everything) - line_width
            fitted = self._leads[0] - shortfall
            most = _MOST_CASE_SHARE * line_width
            self._leads[0] = fitted if fitted >= least else min(self._leads[0], max(least, most))
        self.parts = self._parts()

    def table(self, faces: range) -> RuledTable:
        label, *leads = self._lead_widths(faces)
        face_widths = self._face_widths(faces, self._line_width - label - sum(leads))
        header = [RuledCell(scope="col")] if label else []
        for number, (name, width) in enumerate(zip(self._chart.lead_labels, leads, strict=True)):
            header.append(ruled.column_head(name, width, "" if number else "title"))
        for number, width in zip(faces, face_widths, strict=True):
            header.append(ruled.column_head(self._chart.face_labels[number], width))
        widths = [width for width in (label, *leads, *face_widths) if width]
        bodies = [self._rows(group, leads, faces, len(widths)) for group in self._chart.groups]
        return RuledTable("grouped", widths, header, bodies)

    def _rows(self, group: RowGroup, leads: Sequence[float], faces: range, count: int) -> list[RuledRow]:
        rows = []
        label = text.plain(group.label, self._line_width)
        if label and not self._label:
            rows.append(RuledRow([RuledCell(label, span=count, scope="row")]))
        for position, row in enumerate(group.rows):
            cells = []
            if self._label:
                cells.append(RuledCell() if position else RuledCell(label, scope="row"))
            for number, (lead, width) in enumerate(zip(row.lead, leads, strict=True)):
                if number:
                    classes = "die last" if number == len(leads) - 1 else "die"
                    cells.append(RuledCell(text.plain(lead, width), classes))
                else:
                    cells.append(RuledCell(text.plain(lead, width / SMALL), "case", scope="row"))
            for number in faces:
                classes = "banded" if number // _FACES_A_BAND % 2 == 1 else ""
                if number in row.strong_faces:
                    classes = f"{classes} strong".strip()
                face = text.plain(str(row.faces[number]), self._line_width)
                cells.append(RuledCell(face, classes))
            rows.append(RuledRow(cells))
        return rows

    def _width(self, faces: range, gap: float = _LEAST_FACE_GAP) -> float:
        # The allowance keeps a rounding error from cutting a chart that was fitted exactly.
        return self._label + sum(self._leads) + sum(self._faces[number] + gap for number in faces) - 0.001

    def _parts(self) -> list[range]:
        faces = range(len(self._faces))
        parts = [faces]
        for count in range(1, len(faces) + 1):
            length = ceil(len(faces) / count)
            parts = [faces[start : start + length] for start in range(0, len(faces), length)]
            if all(self._width(part) <= self._line_width for part in parts):
                break
        return parts

    def _lead_widths(self, faces: range) -> list[float]:
        """Of the labels and the leads, which share in any room that the faces do not need."""
        spare = max(0, self._line_width - self._width(faces, _AIRY_FACE_GAP))
        air = min(_MOST_AIR, spare / (1 + len(self._leads) + len(faces)))
        return [width + air if width else 0 for width in (self._label, *self._leads)]

    def _face_widths(self, faces: range, room: float) -> list[float]:
        """Equal, if there is room for that."""
        widths = [self._faces[number] for number in faces]
        if not widths or (max(widths) + _LEAST_FACE_GAP) * len(widths) <= room:
            return [room / len(widths) for _ in widths]
        return [width + (room - sum(widths)) / len(widths) for width in widths]
