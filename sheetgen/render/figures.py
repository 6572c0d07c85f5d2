"""Fitting a row of key figures to the line. Widths are in ems of the body text."""

from dataclasses import dataclass
from itertools import zip_longest
from math import ceil, floor, inf
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.blocks import Figures
from sheetgen.render import text
from sheetgen.render.fonts import BOLD, ITALIC, REGULAR, text_width

# These follow the sizes in base.css and card.css.
_BIG_VALUE_SCALE = 1.85
_SMALL_VALUE_SCALE = 1.25
_DETAIL_SCALE = 0.93
_PADDING = 0.45
# Words are broken by their width in bold, and a label is smaller than that.
_LABEL_ALLOWANCE = 1.05
_DETAIL_ALLOWANCE = 1.2


@dataclass(frozen=True)
class FigureView:
    """A value over its label, and the percentage of the line that it takes. A caption is only a label."""

    label: Markup
    value: Markup
    detail: Markup
    aside: Markup
    is_caption: bool
    percent: float


class _Measured(NamedTuple):
    label: str
    value: str
    detail: str
    aside: str
    width: float
    """With its label and its detail on one line."""
    least_width: float
    """With those on two."""
    is_caption: bool = False


def natural_width(figures: Figures) -> float:
    """The width that the figures need to stand in one row."""
    return sum(figure.width for figure in _measure_caption(figures) + _measure(figures))


def figure_rows(figures: Figures, line_width: float) -> list[list[FigureView]]:
    """The figures in as few rows as fit, in equal cells where they can be."""
    caption = _measure_caption(figures)
    measured = _measure(figures)
    rows = []
    for row_count in range(1, len(measured) + 1):
        in_a_row = ceil(len(measured) / row_count)
        rows = [caption + measured[start : start + in_a_row] for start in range(0, len(measured), in_a_row)]
        if all(sum(figure.least_width for figure in row) <= line_width for row in rows):
            break
    return [_fill_line(row, line_width, _value_scale(figures)) for row in rows]


def _value_scale(figures: Figures) -> float:
    return _BIG_VALUE_SCALE if figures.big else _SMALL_VALUE_SCALE


def _measure_caption(figures: Figures) -> list[_Measured]:
    if not figures.caption:
        return []
    aside = figures.aside_caption
    width = max(text_width(figures.caption) + _PADDING, text_width(aside, REGULAR))
    return [_Measured(figures.caption, "", "", aside, width, width, is_caption=True)]


def _measure(figures: Figures) -> list[_Measured]:
    measured = []
    extras = list(zip_longest(figures.details, figures.asides, fillvalue=""))
    for position, (label, value) in enumerate(figures.items):
        detail, aside = extras[position] if extras else ("", "")
        value_width = _value_scale(figures) * text_width(value)
        if aside:
            value_width += text_width(f" {aside}", REGULAR)
        words = [text_width(label, BOLD if figures.big else REGULAR)]
        words += [_DETAIL_SCALE * text_width(f" {word}", ITALIC) for word in detail.split()]
        two_lines = min(max(sum(words[:cut]), sum(words[cut:])) for cut in range(len(words)))
        width = max(value_width, sum(words)) + _PADDING
        least_width = max(value_width, two_lines) + _PADDING
        measured.append(_Measured(label, value, detail, aside, width, least_width))
    return measured


def _fill_line(row: list[_Measured], line_width: float, value_scale: float) -> list[FigureView]:
    views = []
    for figure, width in zip(row, _cell_widths(row, line_width), strict=True):
        views.append(
            FigureView(
                label=text.plain(figure.label, width * _LABEL_ALLOWANCE),
                value=text.plain(figure.value, width / value_scale),
                detail=text.plain(figure.detail, width * _DETAIL_ALLOWANCE),
                aside=text.plain(figure.aside, inf if figure.is_caption else width),
                is_caption=figure.is_caption,
                # In halves, so that many figures share a computed style.
                percent=floor(200 * width / line_width) / 2,
            )
        )
    return views


def _cell_widths(row: list[_Measured], line_width: float) -> list[float]:
    """Widths that fill the line. Spare room goes to the narrowest cells, so that they are equal."""
    widths = [figure.width for figure in row]
    if sum(widths) > line_width:
        widths = [figure.least_width for figure in row]
    if sum(widths) > line_width:
        return [line_width / len(row)] * len(row)
    growing = [position for position, figure in enumerate(row) if not figure.is_caption]
    growing.sort(key=lambda position: widths[position])
    while True:
        fixed = sum(width for position, width in enumerate(widths) if position not in growing)
        share = (line_width - fixed) / len(growing)
        if widths[growing[-1]] <= share or len(growing) == 1:
            return [share if position in growing else width for position, width in enumerate(widths)]
        growing.pop()
