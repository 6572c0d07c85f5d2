"""An initiative tent into HTML. Its two sides cannot grow, so its type is sized to fill them.

Lengths are in ems of the document's text. The heights here follow those in tent.css.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, inf

from markupsafe import Markup

from sheetgen.blocks import Card, Facts, Figures
from sheetgen.regexes import regex
from sheetgen.render import text
from sheetgen.render.colors import accent_style
from sheetgen.render.fonts import BOLD, REGULAR, TITLE, Font, cut_to, text_width
from sheetgen.render.icons import icon_svg
from sheetgen.render.space import Space
from sheetgen.render.templates import Templates

# "Half-" and "dragon " of "Half-dragon Veteran": a line may end after either
_WORD = regex(r"[^ -]*-+ *|[^ -]+ *")

_FOLD_GAP = 1.0
"""Between the fold and each side."""
_FRAME = 0.75
"""The border around the players' side, with the room inside it."""
_CREDIT = 0.9
"""Kept free for a credit, at the foot of the GM's side."""
_SPARE = 0.96
"""Widths are measured without kerning, so only this share of a line is counted on."""
_STEP = 0.97

_NAME_LINE = 1.08
_DESCENDER = 0.24
"""Kept free around the name, in its own ems, since a "g" hangs below its line."""
_TALLEST_NAME = 0.56
"""The largest name, as a share of the height of its side."""
_ICON_SHARE = 0.27
# A word that is wider than this, in its own ems, is broken rather than make the name small.
_WIDEST_WHOLE_WORD = 11

# These are in ems of the small print on the GM's side, whose own size is chosen from a range.
_SMALL_PRINT = (0.93, 1.35)
_TITLE_SCALES = (1.15, 1.8)
_TITLE_LINE = 1.1
_TITLE_RULE = 0.35
_BIG_VALUE = 2.9
_SMALL_VALUE = 2.0
_LEAST_VALUE = 1.3
# Where room is short, the title and the values give up this much more than the small print does.
_MOST_YIELDED = 0.22
_LABEL_AND_PADDING = 1.5
_CELL_PADDING = 0.85
_NOTE_LINE = 1.12
_NOTE_GAP = 0.25


@dataclass(frozen=True)
class _Figure:
    label: Markup
    value: Markup
    percent: float


@dataclass(frozen=True)
class _Row:
    """A row of figures. `scale` is the size of its values."""

    figures: list[_Figure]
    big: bool
    scale: float


@dataclass(frozen=True)
class _GmSide:
    """What the GM reads, with small print of size `scale`."""

    scale: float
    title: Markup
    title_scale: float
    rows: list[_Row]
    notes: list[tuple[Markup, Markup]]
    fits: bool


def tent_html(templates: Templates, card: Card, space: Space) -> Markup:
    """A tent that fills the space, with the fold across its middle."""
    side = Space(space.width, space.height / 2 - _FOLD_GAP)
    icon_size = _ICON_SHARE * side.height if card.icon else 0
    name_room = Space(side.width - 2 * _FRAME, side.height - 2 * _FRAME - icon_size)
    name_scale = _name_scale(card.title, name_room, _TALLEST_NAME * side.height)
    gm = _gm_side(card, Space(side.width, side.height - (_CREDIT if card.credit else 0)))
    return templates.render(
        "tent.html",
        ("title", "body"),
        title=_breakable(card.title, _SPARE * name_room.width / name_scale),
        title_scale=round(name_scale, 2),
        title_room=round(name_room.height + icon_size, 2),
        icon=icon_svg(card.icon),
        icon_scale=round(icon_size, 2),
        body=templates.render("_tent.html", gm=gm),
        classes=f"tent {'foe' if card.style == 'foe-tent' else 'character'} family-{card.family}",
        style=accent_style(card.accent) if card.accent else "",
    )


def _descending(most: float, least: float) -> Iterator[float]:
    scale = most
    while scale > least:
        yield scale
        scale *= _STEP
    yield least


def _name_scale(name: str, room: Space, most: float) -> float:
    """The largest size at which the name fits."""
    widest_word = max((text_width(word.strip(), TITLE) for word in _WORD.findall(name)), default=0)
    for scale in _descending(most, _SMALL_PRINT[0]):
        line = _SPARE * room.width / scale
        may_wrap_so = line >= min(widest_word, _WIDEST_WHOLE_WORD)
        if may_wrap_so and (_line_count(name, line, TITLE) * _NAME_LINE + _DESCENDER) * scale <= room.height:
            return scale
    return _SMALL_PRINT[0]


def _line_count(words: str, line: float, font: Font) -> int:
    """How many lines the words take. One that is wider than a line is broken."""
    lines = 1
    used = 0.0
    for word in _WORD.findall(words):
        width = text_width(word.strip(), font)
        if used and used + width > line:
            lines += 1
            used = 0
        further_lines = max(0, ceil(width / line) - 1)
        lines += further_lines
        used += text_width(word, font) - further_lines * line
    return lines


def _breakable(title: str, line: float) -> Markup:
    """`text.plain` measures words in the body's bold, and would break some that fit in this font."""
    words = []
    for word in title.split(" "):
        is_too_wide = any(text_width(part, TITLE) > line for part in _WORD.findall(word))
        words.append(text.plain(word, 0 if is_too_wide else inf))
    return Markup(" ").join(words)


def _gm_side(card: Card, side: Space) -> _GmSide:
    """The largest that fits. Notes that fit at no size give way to a list of what they are about."""
    rows = [block for block in card.blocks if isinstance(block, Figures)]
    notes = [item for block in card.blocks if isinstance(block, Facts) for item in block.items]
    versions = [notes]
    if notes:
        subjects = ", ".join(dict.fromkeys(label.rstrip(":") for label, _ in notes))
        versions += [[("See its card", f"for {subjects}")], [("See its card", "for more")]]
    least, most = _SMALL_PRINT
    for version in versions:
        for scale in _descending(most, least):
            gm = _set_at(scale, card.title, rows, version, side)
            if gm.fits:
                return gm
    return gm


def _set_at(
    scale: float, title: str, figures: Sequence[Figures], notes: Sequence[tuple[str, str]], side: Space
) -> _GmSide:
    width = side.width / scale
    line = _SPARE * width
    least, most = _SMALL_PRINT
    emphasis = 1 - _MOST_YIELDED * (most - scale) / (most - least)
    on_one_line = line / max(1, text_width(title, TITLE))
    title_scale = max(_TITLE_SCALES[0], min(emphasis * _TITLE_SCALES[1], on_one_line))
    # The whole name is on the other side.
    title = cut_to(title, 1.7 * line / title_scale, TITLE)
    height = _line_count(title, line / title_scale + 0.01, TITLE) * _TITLE_LINE * title_scale + _TITLE_RULE
    rows = [_row(each, width, emphasis) for each in figures]
    height += sum(row.scale + _LABEL_AND_PADDING for row in rows)
    if notes:
        run_on = " · ".join(f"{label} {note}" for label, note in notes)
        height += _NOTE_GAP + _line_count(run_on, width, BOLD) * _NOTE_LINE
    return _GmSide(
        round(scale, 2),
        _breakable(title, line / title_scale + 0.01),
        round(title_scale, 2),
        rows,
        [(text.plain(label, width), text.plain(note, width)) for label, note in notes],
        fits=height * scale <= side.height and all(row.scale >= _LEAST_VALUE for row in rows),
    )


def _cells(figures: Figures) -> tuple[tuple[str, str], ...]:
    """A caption is a label with no value."""
    return ((figures.caption, ""), *figures.items) if figures.caption else figures.items


def _cell_widths(figures: Figures, scale: float) -> list[float]:
    return [
        max(scale * text_width(value), text_width(label, REGULAR)) + _CELL_PADDING
        for label, value in _cells(figures)
    ]


def _row(figures: Figures, width: float, emphasis: float) -> _Row:
    """Its values are as large as the width allows, in equal cells where they can be."""
    for scale in _descending(emphasis * (_BIG_VALUE if figures.big else _SMALL_VALUE), 1):
        widths = _cell_widths(figures, scale)
        if sum(widths) <= width:
            break
    spare = (width - sum(widths)) / len(widths)
    can_be_equal = max(widths) <= width / len(widths)
    cells = []
    for (label, value), own_width in zip(_cells(figures), widths, strict=True):
        share = 1 / len(widths) if can_be_equal else (own_width + spare) / width
        cells.append(_Figure(text.plain(label, inf), text.plain(value, inf), round(100 * share, 2)))
    return _Row(cells, figures.big, round(scale, 2))
