"""A tracker's pools: room to write hit points in, and tracks of boxes, which do not wrap."""

from collections.abc import Sequence
from math import ceil, floor

from markupsafe import Markup

from sheetgen.blocks import Track, TrackerRow
from sheetgen.render import text
from sheetgen.render.fight.ruled import PADDING, SMALL
from sheetgen.render.fonts import REGULAR, text_width

_LEAST_WRITING_WIDTH = 2.9
_WIDEST_LABEL = 9
# From the start of one box to the start of the next.
_LEAST_PITCH = 1.2
_MOST_PITCH = 1.7
# Follow the stylesheet.
_BOX_TYPE = 0.8
_BOX_GAP = 0.14

_POOL = Markup('<span class="pool" style="width: {percent:.2f}%">{label}{boxes}</span>')
_LABEL = Markup('<span style="width: {width:.1f}em">{label}</span>')
_BOX = Markup('<u class="{style}" style="width: {side:.2f}em; line-height: {side:.2f}em">{text}</u>')


class Pools:
    """The pools of one row of a tracker. Each individual's stay on one line, if they can."""

    def __init__(self, row: TrackerRow) -> None:
        self._pools = row.pools
        self._each = max(1, min(row.pools_each, len(row.pools)))
        self._labels = []
        self._least = []
        for position in range(min(self._each, len(row.pools))):
            alike = row.pools[position :: self._each]
            self._labels.append(max(_label_width(pool) for pool in alike))
            self._least.append(self._labels[-1] + max(_room_needed(pool) for pool in alike) + PADDING)

    @property
    def least_width(self) -> float:
        """Of one individual's."""
        return sum(self._least)

    def line_count(self, width: float) -> int:
        """How many lines of that width they take."""
        return len(self._lines(width))

    def lines(self, width: float) -> list[Markup]:
        """The HTML of each line."""
        lines = self._lines(width)
        longest = max(lines, key=len, default=range(0))
        html = []
        for line in lines:
            # A last line that is not full keeps the widths of those above it.
            like = longest if len(longest) >= self._each else line
            spare = (width - sum(self._least[number % self._each] for number in like)) / len(like)
            html.append(Markup().join(self._pool(number, spare, width) for number in line))
        return html

    def _lines(self, width: float) -> list[range]:
        """The numbers of the pools on each line."""
        numbers = range(len(self._pools))
        if not numbers:
            return []
        individuals = ceil(len(numbers) / self._each)
        most = floor(width / self.least_width + 0.001)
        length = self._each * ceil(individuals / ceil(individuals / most)) if most else 1
        return [numbers[start : start + length] for start in range(0, len(numbers), length)]

    def _pool(self, number: int, spare: float, line_width: float) -> Markup:
        pool = self._pools[number]
        width = self._least[number % self._each] + spare
        label_width = self._labels[number % self._each]
        label = text.plain(pool.label, width - PADDING)
        boxes = Markup()
        if pool.boxes:
            pitch = min(_MOST_PITCH, (width - label_width - PADDING) / len(pool.boxes))
            boxes = _boxes(pool, max(_least_pitch(pool), pitch))
            label = _LABEL.format(width=floor(10 * label_width / SMALL) / 10, label=label) if label else label
        return _POOL.format(percent=100 * width / line_width - 0.01, label=label, boxes=boxes)


def least_width(pools: Sequence[Pools]) -> float:
    """The width in which one individual of every row fits."""
    return max((each.least_width for each in pools), default=0)


def _label_width(pool: Track) -> float:
    if not pool.label:
        return 0
    return min(_WIDEST_LABEL, SMALL * text_width(pool.label, REGULAR) + PADDING)


def _room_needed(pool: Track) -> float:
    return _least_pitch(pool) * len(pool.boxes) or _LEAST_WRITING_WIDTH


def _least_pitch(pool: Track) -> float:
    """A box is wider than usual where its text needs that, as "19+" does."""
    widest = max((text_width(box.text, REGULAR) for box in pool.boxes), default=0)
    return max(_LEAST_PITCH, _BOX_TYPE * widest + 2 * _BOX_GAP)


def _boxes(pool: Track, pitch: float) -> Markup:
    side = floor(20 * (pitch - _BOX_GAP) / _BOX_TYPE) / 20
    return Markup().join(
        _BOX.format(style=box.style, side=side, text=box.text or "\N{NO-BREAK SPACE}") for box in pool.boxes
    )
