"""The pieces of an encounter sheet, each as HTML of its own, so that each can be measured and placed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf

from markupsafe import Markup

from sheetgen.blocks import (
    CHECK_BOX,
    Block,
    Card,
    Fight,
    GroupedChart,
    Note,
    Prose,
    Rolls,
    RunOn,
    Section,
    Sheet,
    Verdict,
)
from sheetgen.regexes import regex
from sheetgen.render import text
from sheetgen.render.block_views import BlockView, block_views
from sheetgen.render.colors import accent_style
from sheetgen.render.fight import foot
from sheetgen.render.fight.bands import Bands
from sheetgen.render.fight.grouped import easy_width
from sheetgen.render.fight.names import NAME_WIDTH, short_names
from sheetgen.render.fight.tracker import TrackerLayout
from sheetgen.render.fonts import BOLD, REGULAR, TITLE, cut_to, text_width
from sheetgen.render.icons import icon_svg
from sheetgen.render.space import Space
from sheetgen.render.templates import Templates

WRITING_HEIGHT = 2.45
"""The least height of a tracker's line, which is about 7 mm in the usual type."""
TIGHT_WRITING_HEIGHT = 2.2

_ROUNDS = f"{CHECK_BOX * 5}\N{NO-BREAK SPACE}{CHECK_BOX * 5}"
# Each is a title's size, times how much wider its font is than the body's bold.
_SHEET_TITLE_WIDTH = 2.4
_TITLE_WIDTH = 1.6
_TITLE_SCALE = 1.4
_CONTINUED_WIDTH = 7
_HEADLINE_GAP = 1.1
_RATING_SCALE = 1.35
_VERDICT_PADDING = 1.8
_MOST_VERDICT_SHARE = 0.52

# The "12" of "12 (15 with bark skin)", all of "+3", "7+" and "18–20", or the "10/5" of "10/5 resistant"
_LEADING_NUMBER = regex(r"[-+−]?[0-9][0-9,/½]*(?<![,/])(?:–[0-9]+|\+)?(?![^\W_])")


@dataclass(frozen=True)
class ChartPiece:
    """Blocks of the back that stay together. The first of a monster's has its title."""

    card: Card
    is_first: bool


class FightPieces:
    """Renders the pieces of one sheet. Each method is given the width of the line."""

    def __init__(self, sheet: Sheet, fight: Fight, templates: Templates) -> None:
        self._sheet = sheet
        self._fight = fight
        self._templates = templates
        self._bands: dict[float, Bands] = {}
        self._party = [row.name for row in fight.tracker.rows if row.is_character]
        names = short_names(self._party, NAME_WIDTH)
        self.charts = [piece for card in fight.overleaf for piece in _chart_pieces(card, names)]

    @property
    def easy_chart_width(self) -> float:
        """The shortest line that suits all the grouped charts."""
        blocks = [block for piece in self.charts for block in piece.card.blocks]
        return max((easy_width(block) for block in blocks if isinstance(block, GroupedChart)), default=0)

    def writing_lines(self, width: float) -> int:
        """How many lines the tracker has."""
        return TrackerLayout(self._fight.tracker, width).line_count

    def head(self, width: float, writing_height: float = WRITING_HEIGHT) -> Markup:
        """The title, the verdict, the notes and the tracker."""
        sheet, fight = self._sheet, self._fight
        tracker = TrackerLayout(fight.tracker, width)
        counter = RunOn((Prose(_ROUNDS, fight.tracker.round_label), *fight.tracker.notes))
        verdict_width = _verdict_width(fight.verdict, width)
        body = self._part(
            "head",
            verdict=_verdict_lines(fight.verdict, verdict_width - _VERDICT_PADDING),
            verdict_percent=round(100 * verdict_width / width, 2),
            notes=self._blocks(fight.notes, width - verdict_width),
            tracker=self._views([tracker.table()]),
            writing_height=round(writing_height, 2),
            under=self._blocks((counter, *tracker.further_figures(), *fight.under_tracker), width),
        )
        title_width = width * (1 - _MOST_VERDICT_SHARE) - 1 if fight.verdict else width
        html = self._templates.render(
            "sheet.html",
            ("title", "body"),
            title=text.plain(sheet.title, title_width / _SHEET_TITLE_WIDTH),
            subtitle=Markup(),
            icon=icon_svg(sheet.icon),
            body=body,
            classes=f"encounter family-{sheet.family}",
            style=_style(sheet),
        )
        return self._piece("opening judged" if fight.verdict else "opening", html, tag="div")

    def panel(self, card: Card, width: float) -> Markup:
        """One monster's panel."""
        figures = [
            (text.plain(label, width), *_number_and_rest(value, width)) for label, value in card.headline
        ]
        body = self._part(
            "headline", figures=figures, is_below=_headline_is_below(card, width)
        ) + self._blocks(card.blocks, width)
        return self._piece("foe", self._entry(card, body, width))

    def rules(self, width: float, first_share: float = 1, part: int = 0) -> Markup:
        """The rules at the foot: one of two parts, of which the first has at most that share of the text."""
        shown = foot.parted(self._fight.rules, first_share)[part]
        columns = []
        for rules, column_width in foot.foot_columns(shown, width):
            html = self._blocks([replace(rule, is_term=False) for rule in rules], column_width)
            columns.append((html, round(100 * column_width / width - 0.01, 2)))
        return self._piece("footing", self._part("rules", columns=columns))

    def rules_label(self) -> Markup:
        """The words over rules that open a later side."""
        return self._piece("runs-on", self._part("runs-on"))

    def overleaf_head(self, width: float) -> Markup:
        """The title and the guide of the back."""
        title = ": ".join(part for part in (self._sheet.title, self._fight.overleaf_title) if part)
        html = self._part(
            "overleaf",
            title=text.plain(title, width / _SHEET_TITLE_WIDTH),
            guide=self._blocks(self._fight.guide, width),
        )
        return self._piece("overleaf", html)

    def chart(self, piece: ChartPiece, width: float) -> Markup:
        """One of `charts`."""
        body = self._blocks(piece.card.blocks, width)
        if piece.is_first and piece.card.title:
            return self._piece("charts", self._entry(piece.card, body, width))
        return self._piece("charts untitled" if piece.is_first else "charts", body, piece.card)

    def continued(self, card: Card, width: float) -> Markup:
        """The line over what runs on from another column."""
        title = text.plain(cut_to(card.title, (width - _CONTINUED_WIDTH) / _TITLE_WIDTH, BOLD), inf)
        return self._piece("again", self._part("continued", title=title), card)

    def whole(self, width: float, column_width: float) -> Markup:
        """All the pieces in order, for a browser."""
        front = [self.head(width), *(self.panel(card, width) for card in self._sheet.cards)]
        if self._fight.rules:
            front.append(self.rules(width))
        if not self.charts:
            return Markup().join(front)
        charts = Markup().join(self.chart(piece, column_width) for piece in self.charts)
        return Markup().join(front) + self._part("back", head=self.overleaf_head(width), charts=charts)

    def _piece(self, classes: str, html: Markup, card: Card | None = None, tag: str = "main") -> Markup:
        classes = f"fight {classes} family-{self._sheet.family}"
        return self._part("piece", tag=tag, classes=classes, style=_style(card or self._sheet), html=html)

    def _entry(self, card: Card, body: Markup, width: float) -> Markup:
        subtitle = " · ".join(part for part in (card.subtitle, card.badge) if part)
        return self._templates.render(
            "card.html",
            ("title", "body"),
            title=text.plain(card.title, width / _TITLE_WIDTH - 2),
            title_scale=_TITLE_SCALE,
            subtitle=text.plain(subtitle, width),
            badge=Markup(),
            badge_room=0,
            icon=icon_svg(card.icon),
            image="",
            body=body,
            classes=f"family-{card.family}",
            style=_style(card),
        )

    def _part(self, part: str, **variables: object) -> Markup:
        return self._templates.render("_fight.html", part=part, **variables)

    def _blocks(self, blocks: Sequence[Block], width: float) -> Markup:
        views: list[BlockView] = []
        waiting: list[Block] = []
        for block in blocks:
            if isinstance(block, Rolls):
                views += block_views(waiting, Space(width), true_tables=True)
                views += self._bands_at(width).tables(block)
                waiting = []
            else:
                waiting.append(block)
        return self._views(views + block_views(waiting, Space(width), true_tables=True))

    def _views(self, views: Sequence[BlockView]) -> Markup:
        return self._templates.render("_blocks.html", views=views)

    def _bands_at(self, width: float) -> Bands:
        if width not in self._bands:
            cards = (*self._sheet.cards, *self._fight.overleaf)
            blocks = [*self._fight.under_tracker, *(block for card in cards for block in card.blocks)]
            self._bands[width] = Bands(
                [block for block in blocks if isinstance(block, Rolls)], self._party, width
            )
        return self._bands[width]


def _chart_pieces(card: Card, names: Mapping[str, str]) -> Iterator[ChartPiece]:
    """A heading stays with the block after it, and a note with the block before it."""
    runs: list[list[Block]] = []
    for block in card.blocks:
        if isinstance(block, GroupedChart):
            groups = tuple(replace(each, label=names.get(each.label, each.label)) for each in block.groups)
            block = replace(block, groups=groups)
        if runs and (isinstance(block, Note) or isinstance(runs[-1][-1], Section)):
            runs[-1].append(block)
        else:
            runs.append([block])
    for number, run in enumerate(runs):
        yield ChartPiece(replace(card, blocks=tuple(run)), is_first=number == 0)


def _headline_is_below(card: Card, line_width: float) -> bool:
    """Whether the figures take a line of their own, as they would wrap beside the title and do not there."""
    title = _TITLE_SCALE * text_width(card.title, TITLE) + text_width(
        f" {card.subtitle} · {card.badge} ", REGULAR
    )
    figures = sum(text_width(f"{label} {value}", REGULAR) + _HEADLINE_GAP for label, value in card.headline)
    return figures <= line_width < title + figures


def _number_and_rest(value: str, width: float) -> tuple[Markup, Markup]:
    number = _LEADING_NUMBER.match(value)
    end = number.end() if number else 0
    return text.plain(value[:end], width / _TITLE_WIDTH), text.plain(value[end:], width)


def _verdict_width(verdict: Verdict | None, line_width: float) -> float:
    if verdict is None:
        return 0
    widths = [text_width(line.replace("*", "")) for line in verdict.lines] or [0]
    widths[0] += _RATING_SCALE * text_width(verdict.rating) + text_width(" ", REGULAR)
    widths.append(text_width(verdict.small_print, REGULAR))
    return min(max(widths) + _VERDICT_PADDING, _MOST_VERDICT_SHARE * line_width)


def _verdict_lines(verdict: Verdict | None, width: float) -> list[Markup]:
    """The first line runs on from the rating."""
    if verdict is None:
        return []
    first, *rest = [text.lines(line, width) for line in verdict.lines] or [Markup()]
    rating = text.plain(verdict.rating, width / _TITLE_WIDTH)
    if verdict.small_print:
        rest.append(Markup('<span class="note">{}</span>').format(text.plain(verdict.small_print, width)))
    return [Markup('<b class="rating">{}</b> {}').format(rating, first), *rest]


def _style(content: Card | Sheet) -> str:
    return accent_style(content.accent) if content.accent else ""
