"""An encounter sheet as pieces of HTML, in whatever setting the fitter asks for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import floor

from markupsafe import Markup

from sheetgen.blocks import Block, Card, Fight, GroupedChart, Note, RunOn, Sheet
from sheetgen.pipeline.page_setup import PageSetup
from sheetgen.pipeline.printables import frames_html
from sheetgen.press.fights import Piece, PrintableFight, SheetSizes
from sheetgen.press.page import TypeSizes
from sheetgen.render.fight.pieces import TIGHT_WRITING_HEIGHT, WRITING_HEIGHT, FightPieces
from sheetgen.render.renderer import Renderer, document

# In points.
_SIZE_STEP = 0.5
_SMALL_STEP = 0.25
# The space above a piece, in ems.
_ABOVE_PANEL = 0.85
_ABOVE_CHART_HEAD = 1.3
_ABOVE_FURTHER_CHART = 0.6

_ONLY_PLAIN_ROWS = "Results are averages. To save paper, only plain rows print: in other cases, roll singly."

_HtmlAtWidth = Callable[[float], Markup]
"""Gives the HTML for a line of so many ems."""


def printable_fight(sheet: Sheet, fight: Fight, setup: PageSetup, renderer: Renderer) -> PrintableFight:
    """All that the fitter needs to lay out an encounter sheet."""
    shape, sizes = setup.page_for(sheet)
    pieces = FightPieces(sheet, fight, renderer.templates)

    def html(body: _HtmlAtWidth, width: float, setting: SheetSizes) -> str:
        classes = "close" if setting.is_close else ""
        return document(body(width / setting.size), setting.size, sheet.title, classes=classes)

    def across(body: _HtmlAtWidth) -> Callable[[SheetSizes], str]:
        return partial(html, body, shape.text_width)

    def continued(card: Card, width: float) -> Callable[[SheetSizes], str] | None:
        return partial(html, partial(pieces.continued, card), width) if card.title else None

    def head(setting: SheetSizes) -> str:
        return across(partial(pieces.head, writing_height=_writing_height(setting) / setting.size))(setting)

    def foot(part: int, setting: SheetSizes) -> str:
        return across(partial(pieces.rules, first_share=setting.first_foot, part=part))(setting)

    def writing_lines(setting: SheetSizes) -> tuple[int, float]:
        return pieces.writing_lines(shape.text_width / setting.size), _writing_height(setting)

    panels = [
        Piece(
            across(partial(pieces.panel, card)),
            _ABOVE_PANEL,
            continued(card, shape.text_width),
        )
        for card in sheet.cards
    ]
    charts = [
        Piece(
            partial(html, partial(pieces.chart, chart), shape.column_width),
            _ABOVE_PANEL if chart.is_first else _ABOVE_FURTHER_CHART,
            continued=continued(chart.card, shape.column_width),
            follows_on=not chart.is_first,
        )
        for chart in pieces.charts
    ]
    chart_size = _chart_size(sizes, shape.column_width, pieces.easy_chart_width)
    return PrintableFight(
        shape,
        _settings(sizes, chart_size),
        SheetSizes(sizes.usual, chart_size),
        Piece(head),
        panels,
        [Piece(partial(foot, part), _ABOVE_PANEL) for part in range(min(2, len(fight.rules)))],
        across(lambda _: pieces.rules_label()),
        Piece(across(pieces.overleaf_head), _ABOVE_CHART_HEAD) if charts else None,
        charts,
        writing_lines,
        partial(frames_html, sheet, shape, sizes.usual, renderer),
    )


def without_spare_charts(fight: Fight) -> Fight:
    """The fight without the tables that only save sums."""
    return replace(fight, overleaf=tuple(card for card in fight.overleaf if not card.is_spare))


def with_short_charts(fight: Fight) -> Fight:
    """The fight with one chart for each monster, and one row of it for each character."""
    cards = []
    for card in fight.overleaf:
        chart = next(iter(card.blocks), None)
        if isinstance(chart, GroupedChart):
            groups = tuple(replace(group, rows=group.rows[:1]) for group in chart.groups)
            card = replace(card, blocks=(replace(chart, groups=groups),))
        cards.append(card)
    return replace(fight, overleaf=tuple(cards), guide=(*fight.guide[:1], Note(_ONLY_PLAIN_ROWS)))


def without_spare_prose(sheet: Sheet, fight: Fight) -> tuple[Sheet, Fight]:
    """The sheet without the rules, and the lines of its panels, that it can do without."""
    panels = []
    for card in sheet.cards:
        blocks: list[Block] = []
        for block in card.blocks:
            if not isinstance(block, RunOn):
                blocks.append(block)
            elif items := tuple(item for item in block.items if not item.is_spare):
                blocks.append(RunOn(items))
        panels.append(replace(card, blocks=tuple(blocks)))
    fight = replace(fight, rules=tuple(rule for rule in fight.rules if not rule.is_spare))
    return replace(sheet, cards=tuple(panels), fight=fight), fight


def _settings(sizes: TypeSizes, chart_size: float) -> list[SheetSizes]:
    larger = round((sizes.largest - sizes.usual) / _SIZE_STEP)
    smaller = round((sizes.usual - sizes.smallest) / _SMALL_STEP)
    small_sizes = [sizes.usual - steps * _SMALL_STEP for steps in range(smaller + 1)]
    return [
        *(SheetSizes(sizes.usual + steps * _SIZE_STEP, chart_size) for steps in range(larger, -1, -1)),
        SheetSizes(sizes.usual, sizes.usual),
        *(SheetSizes(size, size, is_close=True) for size in small_sizes),
    ]


def _chart_size(sizes: TypeSizes, column_width: float, easy_width: float) -> float:
    """The size at which the widest chart just suits its column."""
    that_suits = floor(column_width / max(1, easy_width) / _SMALL_STEP) * _SMALL_STEP
    return max(sizes.usual, min(sizes.usual + 2 * _SIZE_STEP, that_suits))


def _writing_height(setting: SheetSizes) -> float:
    """In points."""
    return (
        TIGHT_WRITING_HEIGHT if setting.is_close else WRITING_HEIGHT
    ) * setting.size + setting.more_writing
