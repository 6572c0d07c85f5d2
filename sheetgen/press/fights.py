"""Fitting an encounter sheet: the fewest sheets of paper, the panels in front, and then the largest type.

Each piece is laid out alone, on an endless page. `sides.py` gives it a place, and it is drawn there just as
it was measured; only a piece that is cut is laid out again. Its height in other type is foretold from that,
so that few sizes are tried.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from sheetgen.press.audit import audit
from sheetgen.press.fitting import FittedEntry
from sheetgen.press.page import PageShape
from sheetgen.press.sides import Extent, Extents, Slot, bottom_of, plan_sides, sheet_count, side_count

if TYPE_CHECKING:
    from sheetgen.press.engine.layout import Engine
    from sheetgen.press.engine.pages import Layout, Page

# In points.
_ENDLESS = 1_000_000
# A part of a cut piece has this much more room than its text, which is enough for a rule and not for a line.
_SLACK = 2
_MOST_WRITING_HEIGHT = 30
_LEAST_WRITING_GAIN = 3
_FOOT_LABEL_RISE = 3.5
# In ems.
_LABEL_HEIGHT = 2.1
_MOST_SPREAD = 0.9
# The first part of a foot is higher than its share, as its columns are uneven. Each of these is tried.
_LINES_LOST_TO_PARTING = (0, 2)
# Of the room that is spare on the front.
_WRITING_SHARE = 0.75
# What closer lines leave of a piece's height, as a rule and at best, and of the space above it.
_CLOSE_HEIGHT = 0.9
_CLOSEST_HEIGHT = 0.82
_CLOSE_SPACE = 0.7
# In characters. The boxes of a piece take some hundreds of times the memory of its HTML.
_MOST_HTML_KEPT = 120_000
# Each trial of a sheet that is longer than this, even in the smallest type, takes seconds.
_MOST_SIDES_FITTED = 6
# The plan decides what stays whole.
_ALL_MAY_BREAK = "article, section { break-inside: auto !important }"


class SheetSizes(NamedTuple):
    """A way to set the sheet: its type sizes in points, and whether its lines are closer than usual."""

    size: float
    chart_size: float
    is_close: bool = False
    more_writing: float = 0
    """How much higher each line to write on is made, in points."""
    first_foot: float = 1
    """The share of the foot's text that is in its first part. With 1, it has no second."""


@dataclass(frozen=True)
class Piece:
    """A piece of the sheet, as a document of its own."""

    html: Callable[[SheetSizes], str]
    space_before: float = 0
    """In ems."""
    continued: Callable[[SheetSizes], str] | None = None
    """The line that goes over it where it runs on from another column."""
    follows_on: bool = False
    """Whether it goes on from the piece before it."""


@dataclass(frozen=True)
class PrintableFight:
    """The pieces of an encounter sheet, and the settings that the fitter may choose from."""

    shape: PageShape
    """Its columns are those of the charts."""
    settings: Sequence[SheetSizes]
    """From the largest to the smallest. Close lines save a sheet or a turn; smaller type only a sheet."""
    first_setting: SheetSizes
    head: Piece
    panels: Sequence[Piece]
    feet: Sequence[Piece]
    """The parts of the foot, if there is one. It has two if it can be parted."""
    foot_label: Callable[[SheetSizes], str]
    """It is set into the rule over a foot that opens a later side, and so takes no room."""
    chart_head: Piece | None
    charts: Sequence[Piece]
    writing_lines: Callable[[SheetSizes], tuple[int, float]]
    """How many lines the head has to write on, and how high each is."""
    frames: Callable[[Sequence[Sequence[str]]], str]


class _Measured(NamedTuple):
    layout: "Layout"
    extent: Extent
    faults: list[str]
    growth: float
    """Its height goes with this power of its type size: 1 for rows, and 2 for text that wraps."""


class _Trial(NamedTuple):
    """A setting, and where the pieces go in it. Of two, the one with the lower `cost` is the better."""

    cost: tuple[float, ...]
    setting: SheetSizes
    slots: list[Slot]


class KeptPieces:
    """The pieces that one engine measured last. The next version of a sheet has most of them unchanged."""

    def __init__(self) -> None:
        self._pieces: dict[tuple[str, str], _Measured] = {}

    def measured(self, html: str, page_css: str, measure: Callable[[], _Measured]) -> _Measured:
        """What `measure` gives, or what it gave before for the same document."""
        if "<img" in html:
            # The picture's file may change, and each PDF must note that it read it.
            return measure()
        piece = self._pieces.pop((html, page_css), None) or measure()
        self._pieces[html, page_css] = piece
        while sum(len(kept_html) for kept_html, _ in self._pieces) > _MOST_HTML_KEPT:
            del self._pieces[next(iter(self._pieces))]
        return piece


class FightFitter:
    """Fits one encounter sheet. A piece's key is its place among them all."""

    def __init__(
        self, engine: "Engine", printable: PrintableFight, images: dict[str, object], kept: KeptPieces
    ) -> None:
        self._engine = engine
        self._kept = kept
        self._printable = printable
        self._images = images
        self._shape = printable.shape
        self._room = printable.shape.column_height(first_page=False) - _SLACK
        front = [printable.head, *printable.panels, *printable.feet]
        self._pieces = {
            key: piece for key, piece in enumerate([*front, printable.chart_head, *printable.charts]) if piece
        }
        self._chart_head_key = len(front)
        self._foot_keys = range(len(front) - len(printable.feet), len(front))
        self._measured: dict[tuple[int, SheetSizes], _Measured] = {}

    def fit(self) -> FittedEntry:
        """The sheet's pages."""
        with self._engine.in_use():
            trial = self._try(self._printable.first_setting)
            if not self._is_long_in_any_type(trial):
                trial = self._with_parted_foot(self._best_trial(trial))
            return self._assemble(self._with_more_writing(trial))

    def _is_long_in_any_type(self, first: _Trial) -> bool:
        """Such a sheet keeps its usual type, unless other type may mend a fault."""
        if side_count(first.slots) <= _MOST_SIDES_FITTED:
            return False
        if any(self._measure(key, first.setting).faults for key in self._keys(first.setting)):
            return False
        smallest = self._foretell(self._printable.settings[-1], [first.setting])
        return side_count(smallest.slots) > _MOST_SIDES_FITTED

    def _best_trial(self, first: _Trial) -> _Trial:
        """Measures the setting that promises most, until none promises more than one that is measured."""
        settings = self._printable.settings
        if any(slot.side and slot.key < self._chart_head_key for slot in first.slots):
            # A front that runs over has no room to spare for larger type.
            settings = [each for each in settings if each.size <= first.setting.size]
        tried = {first.setting: first}
        while True:
            best = min(tried.get(each) or self._foretell(each, list(tried)) for each in settings)
            if best.setting in tried:
                return best
            tried[best.setting] = self._try(best.setting)

    def _try(self, setting: SheetSizes) -> _Trial:
        measured = {key: self._measure(key, setting) for key in self._keys(setting)}
        has_faults = any(each.faults for each in measured.values())
        return self._plan(setting, {key: each.extent for key, each in measured.items()}, has_faults)

    def _foretell(self, setting: SheetSizes, tried: Sequence[SheetSizes]) -> _Trial:
        known = min(
            tried, key=lambda each: (each.is_close != setting.is_close, abs(each.size - setting.size))
        )
        # The smallest setting is given every chance, as nothing else could save the sheet.
        closing = _CLOSEST_HEIGHT if setting == self._printable.settings[-1] else _CLOSE_HEIGHT
        closing **= setting.is_close - known.is_close
        extents = {}
        has_faults = False
        for key in self._keys(setting):
            measured = self._measure(key, known)
            growth = self._own_setting(key, setting).size / self._own_setting(key, known).size
            extents[key] = measured.extent.scaled(growth**measured.growth * closing)
            has_faults |= bool(measured.faults) and setting.size >= known.size
        return self._plan(setting, extents, has_faults)

    def _plan(self, setting: SheetSizes, extents: dict[int, Extent], has_faults: bool) -> _Trial:
        pieces = Extents(
            head=extents[0],
            panels=[extents[key] for key in range(1, self._foot_keys.start)],
            feet=[extents[key] for key in self._foot_keys if key in extents],
            chart_head=extents.get(self._chart_head_key),
            charts=[extent for key, extent in extents.items() if key > self._chart_head_key],
        )
        slots = plan_sides(pieces, self._room, self._shape.columns)
        return _Trial(self._cost(setting, slots, has_faults), setting, slots)

    def _cost(self, setting: SheetSizes, slots: Sequence[Slot], has_faults: bool) -> tuple[float, ...]:
        """What is wrong with a plan, from what matters most to what matters least."""
        front = [slot for slot in slots if slot.key < self._chart_head_key]
        head_overleaf = sum(slot.height for slot in front if slot.side and not slot.key)
        cuts = len(front) - len({slot.key for slot in front})
        turns_to_panels = sum(slot.side for slot in front if slot.key not in self._foot_keys)
        turns_to_foot = sum(slot.side for slot in front if slot.key in self._foot_keys)
        return (
            has_faults,
            sheet_count(slots),
            max(0, self._printable.first_setting.size - setting.size),
            head_overleaf,
            cuts,
            turns_to_panels,
            turns_to_foot,
            setting.is_close,
            side_count(slots),
            -setting.size,
            -setting.chart_size,
        )

    def _with_parted_foot(self, trial: _Trial) -> _Trial:
        """The last way to save a sheet: some of the foot fills the front, and the rest follows the panels."""
        smallest = self._printable.settings[-1]
        if sheet_count(trial.slots) > 1:
            # What was foretold of it may have been wrong by a line.
            trial = min(trial, self._try(smallest))
        sheets = sheet_count(trial.slots)
        if len(self._foot_keys) < 2 or sheets == 1:
            return trial
        extents = {key: self._measure(key, smallest).extent for key in self._keys(smallest)}
        foot = extents.pop(self._foot_keys[0])
        without_foot = self._plan(smallest, extents, has_faults=False).slots
        spare = self._room - bottom_of(without_foot, 0) - foot.space_before
        for lines_lost in _LINES_LOST_TO_PARTING:
            share = (spare - lines_lost * smallest.size) / foot.height
            if 0 < share < 1 and sheet_count(without_foot) < sheets:
                trial = min(trial, self._try(smallest._replace(first_foot=share)))
        return trial

    def _with_more_writing(self, trial: _Trial) -> _Trial:
        """Gives most of the room that is spare on the front to the lines of the tracker."""
        count, height = self._printable.writing_lines(trial.setting)
        spare = self._room - bottom_of(trial.slots, 0)
        gain = min(_MOST_WRITING_HEIGHT - height, _WRITING_SHARE * spare / max(1, count))
        if gain < _LEAST_WRITING_GAIN:
            return trial
        roomier = self._try(trial.setting._replace(more_writing=gain))
        return roomier if roomier.cost <= trial.cost else trial

    def _keys(self, setting: SheetSizes) -> list[int]:
        """Of the pieces that there are in that setting."""
        unused = self._foot_keys[1:] if setting.first_foot == 1 else ()
        return [key for key in self._pieces if key not in unused]

    def _own_setting(self, key: int, setting: SheetSizes) -> SheetSizes:
        """As much of the setting as bears on the piece. Only the head has lines to write on."""
        size = setting.chart_size if key >= self._chart_head_key else setting.size
        more_writing = 0 if key else setting.more_writing
        first_foot = setting.first_foot if key in self._foot_keys else 1
        return SheetSizes(size, size, setting.is_close, more_writing, first_foot)

    def _measure(self, key: int, setting: SheetSizes) -> _Measured:
        setting = self._own_setting(key, setting)
        if (key, setting) not in self._measured:
            piece = self._pieces[key]
            html = piece.html(setting)
            measured = self._kept.measured(html, self._page_css(key), lambda: self._measure_anew(key, html))
            others = [each.layout for (owner, _), each in self._measured.items() if owner != key]
            if any(measured.layout is layout for layout in others):
                # Two pieces may be alike, and a PDF's tags need each to have boxes of its own.
                measured = self._measure_anew(key, html)
            space = piece.space_before * setting.size * (_CLOSE_SPACE if setting.is_close else 1)
            label_height = _LABEL_HEIGHT * setting.size if piece.continued else 0
            bare = measured.extent
            extent = Extent(key, bare.height, bare.gaps, space, label_height, piece.follows_on)
            self._measured[key, setting] = measured._replace(extent=extent)
        return self._measured[key, setting]

    def _measure_anew(self, key: int, html: str) -> _Measured:
        """Its extent has only what the document itself decides."""
        from sheetgen.press.engine.gaps import gaps_in, wrapped_height

        layout = self._lay_out(key, html)
        height = sum(page.text_height for page in layout.pages)
        growth = 1 + min(1, wrapped_height(layout) / max(1, height))
        return _Measured(layout, Extent(key, height, gaps_in(layout)[:-1], 0), list(audit(layout)), growth)

    def _lay_out(self, key: int, html: str, heights: Sequence[float] = ()) -> "Layout":
        """Lays out a document as wide as the piece: on an endless page, or on pages of those heights."""
        return self._engine.lay_out(html, self._page_css(key, heights), self._images)

    def _page_css(self, key: int, heights: Sequence[float] = ()) -> str:
        shape = self._shape
        width = shape.column_width if key > self._chart_head_key else shape.text_width
        rules = [
            f"@page {{ size: {shape.width}pt {_ENDLESS}pt }}",
            f"@page {{ margin: 0 {shape.width - width}pt {_ENDLESS - self._room if heights else 0}pt 0 }}",
            _ALL_MAY_BREAK,
        ]
        for number, height in enumerate(heights, 1):
            rules.append(f"@page :nth({number}) {{ margin-bottom: {_ENDLESS - height - _SLACK}pt }}")
        return "\n".join(rules)

    def _assemble(self, trial: _Trial) -> FittedEntry:
        slots_of = defaultdict(list)
        for slot in _spread(trial.slots, self._room, _MOST_SPREAD * trial.setting.size, self._chart_head_key):
            slots_of[slot.key].append(slot)
        faults: list[str] = []
        # By side, and by how many sides further on a part goes that the plan did not foresee.
        placed: dict[tuple[int, int], list[tuple[Slot, Page]]] = defaultdict(list)
        for key, slots in slots_of.items():
            layout, _, own_faults, _ = self._measure(key, trial.setting)
            setting = self._own_setting(key, trial.setting)
            piece = self._pieces[key]
            if len(slots) > 1 or slots[0].height > self._room:
                layout = self._lay_out(
                    key, piece.html(setting), [min(self._room, each.height) for each in slots]
                )
                own_faults = list(audit(layout))
            faults += own_faults
            for slot, part in zip(slots, layout.pages, strict=False):
                if slot.label_height and piece.continued:
                    label = self._lay_out(key, piece.continued(setting)).pages[0]
                    placed[slot.side, 0].append((replace(slot, top=slot.top - slot.label_height), label))
                placed[slot.side, 0].append((slot, part))
                if key in self._foot_keys and slot.top == 0 and slot is slots[0]:
                    label = self._lay_out(key, self._printable.foot_label(setting)).pages[0]
                    placed[slot.side, 0].append((replace(slot, top=-_FOOT_LABEL_RISE), label))
            for part in layout.pages[len(slots) :]:
                placed[slots[-1].side, len(placed)].append((Slot(key, slots[-1].side, 0, 0), part))
        pages = self._pages([placed[side] for side in sorted(placed)])
        return FittedEntry(self._measure(0, trial.setting).layout, pages, list(dict.fromkeys(faults)), [])

    def _pages(self, sides: Sequence[Sequence[tuple[Slot, "Page"]]]) -> list["Page"]:
        """A frame for each side, with the side's pieces drawn on it."""
        shape = self._shape
        frames = self._printable.frames([[""]] * len(sides))
        pages = self._engine.lay_out(frames, shape.frame_css(), self._images).pages[: len(sides)]
        for page, parts in zip(pages, sides, strict=True):
            for slot, part in parts:
                left = shape.margin + slot.column * (shape.column_width + shape.gutter)
                page.place(part, left, shape.margin + shape.head + slot.top)
        return pages


def _spread(slots: Sequence[Slot], room: float, most: float, chart_head_key: int) -> list[Slot]:
    """Shares a side's spare room among the spaces between the pieces that are as wide as the page."""
    spread = []
    for side in range(side_count(slots)):
        own = [slot for slot in slots if slot.side == side]
        spaces = sum(slot.key <= chart_head_key for slot in own[1:])
        extra = min(most, max(0, room - bottom_of(own, side)) / max(1, spaces))
        spread += [
            replace(slot, top=slot.top + extra * min(number, spaces)) for number, slot in enumerate(own)
        ]
    return spread
