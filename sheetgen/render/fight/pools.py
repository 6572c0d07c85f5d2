"""A tracker's pools: room to write hit points in, and tracks of boxes, which do not wrap."""

from math import ceil, floor

from markupsafe import Markup

from sheetgen.blocks import Track, TrackerRow
from sheetgen.render import text
from sheetgen.render.fight.ruled import PADDING, SMALL
from sheetgen.render.fonts import REGULAR, text_width

MOST_PITCH = 1.7
"""From the start of one box to the start of the next."""

_LEAST_PITCH = 1.2
_LEAST_WRITING_WIDTH = 2.4
_WIDEST_LABEL = 9
_AFTER_LABEL = 0.3
# These follow the stylesheet.
_BOX_TYPE = 0.8
_BOX_GAP = 0.14

_POOL = Markup('<span class="{classes}" style="width: {percent:.2f}%">{label}{boxes}</span>')
_LABEL = Markup('<span style="width: {width:.1f}em">{label}</span>')
_BOX = Markup('<u class="{style}" style="width: {side:.2f}em; line-height: {side:.2f}em">{text}</u>')


class Pools:
    """The pools of one row of a tracker. Each individual's stay on one line, if they can."""

    def __init__(self, row: TrackerRow) -> None:
        self._pools = row.pools
        self._each = max(1, min(row.pools_each, len(row.pools)))
        self._labels: list[float] = []
        self._least: list[float] = []
        for position in range(min(self._each, len(row.pools))):
            alike = row.pools[position :: self._each]
            self._labels.append(max(map(_label_width, alike)))
            self._least.append(self._labels[-1] + max(map(_room_needed, alike)) + PADDING)

    @property
    def least_width(self) -> float:
        """Of one individual's."""
        return sum(self._least)

    def line_count(self, width: float) -> int:
        """How many lines of that width they take."""
        return len(self._lines(width))

    def pitch(self, width: float) -> float:
        """The widest that their boxes can be set on such lines."""
        pitches = [MOST_PITCH]
        for line in self._lines(width):
            for number, own_width in line.items():
                if boxes := self._pools[number].boxes:
                    pitches.append((own_width - self._labels[number % self._each] - PADDING) / len(boxes))
        return min(pitches)

    def lines(self, width: float, pitch: float) -> list[Markup]:
        """The HTML of each line."""
        html = []
        for line in self._lines(width):
            html.append(Markup().join(self._pool(*place, width, pitch) for place in line.items()))
        return html

    def _lines(self, width: float) -> list[dict[int, float]]:
        """On each line, the width of each pool by its number."""
        numbers = range(len(self._pools))
        if not numbers:
            return []
        most = floor(width / self.least_width + 0.001)
        if not most:
            return [{number: width} for number in numbers]
        individuals = ceil(len(numbers) / self._each)
        on_a_line = ceil(individuals / ceil(individuals / most))
        widths = self._shares(width / on_a_line)
        length = on_a_line * self._each
        lines = [numbers[start : start + length] for start in range(0, len(numbers), length)]
        return [{number: widths[number % self._each] for number in line} for line in lines]

    def _shares(self, width: float) -> list[float]:
        """Of one individual's width. Equal shares line up with those of other rows."""
        if max(self._least) * self._each <= width:
            return [width / self._each] * self._each
        return [least + (width - self.least_width) / self._each for least in self._least]

    def _pool(self, number: int, width: float, line_width: float, pitch: float) -> Markup:
        pool = self._pools[number]
        label = text.plain(pool.label, width - PADDING)
        if label and pool.boxes:
            label = _LABEL.format(
                width=floor(10 * self._labels[number % self._each] / SMALL) / 10, label=label
            )
        classes = "pool first" if self._each > 1 and number % self._each == 0 else "pool"
        percent = 100 * width / line_width - 0.01
        return _POOL.format(classes=classes, percent=percent, label=label, boxes=_boxes(pool, pitch))


def _label_width(pool: Track) -> float:
    if not pool.label:
        return 0
    return min(_WIDEST_LABEL, SMALL * text_width(pool.label, REGULAR) + _AFTER_LABEL)


def _room_needed(pool: Track) -> float:
    return _least_pitch(pool) * len(pool.boxes) or _LEAST_WRITING_WIDTH


def _least_pitch(pool: Track) -> float:
    """A box is wider than usual where its text needs that, as "19+" does."""
    widest = max((text_width(box.text, REGULAR) for box in pool.boxes), default=0)
    return max(_LEAST_PITCH, _BOX_TYPE * widest + 2 * _BOX_GAP)


def _boxes(pool: Track, pitch: float) -> Markup:
    side = floor(20 * (max(pitch, _least_pitch(pool)) - _BOX_GAP) / _BOX_TYPE) / 20
    return Markup().join(
        _BOX.format(style=box.style, side=side, text=box.text or "\N{NO-BREAK SPACE}") for box in pool.boxes
    )
