"""What a run prints on, and the page and type size that suit each card or sheet."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from pathlib import Path

from sheetgen import units
from sheetgen.blocks import Card, Picture, Sheet
from sheetgen.press.arrangement import Arrangement
from sheetgen.press.geometry import MARGIN
from sheetgen.press.page import PageShape, TypeSizes
from sheetgen.problems import Problem
from sheetgen.project.reader import ProjectReader
from sheetgen.project.settings import PrintSettings
from sheetgen.render.theme import Appearance
from sheetgen.systems.registry import SYSTEMS
from sheetgen.units import Size

# Lengths and type sizes are in points. Print shops want text 1/8 in inside the cut.
_CARD_MARGIN = 9
_SHEET_MARGIN = 27
_FIGHT_MARGIN = 22
_POKER_WIDTH = 180
_POKER_HEIGHT = 252
_CARD_TYPE = 7
_LARGEST_CARD_TYPE = 8.5
_SMALLEST_TENT_TYPE = 6
_DECK_TYPE = 10.5
_SHEET_TYPE = 8
_NARROWEST_CARD_COLUMN = 150
_NARROWEST_SHEET_COLUMN = 225
_WIDEST_SINGLE_COLUMN = 400


# The type of these kinds of sheet may grow to so many points.
_LARGEST_SHEET_TYPES = {"rules": 14, "entries": 9}
_PANEL_TYPE = TypeSizes(usual=9, smallest=8, largest=18)
_FIGHT_TYPE = TypeSizes(usual=8.5, smallest=8, largest=11)
_SHEET_GUTTER = 16
# In ems.
_USUAL_CHART_COLUMN = 30
_NARROWEST_CHART_COLUMN = 24
# In ems. A wider table is set in parts.
_NARROWEST_PANEL_COLUMN = 18
_WIDEST_FOR_A_TABLE = 29


@dataclass(frozen=True)
class PageSetup:
    """All that layout depends on, besides the entry."""

    card: Size
    bleed: Fraction
    paper: Size
    appearance: Appearance
    text_scale: float
    folders: tuple[Path, ...]
    """Where the project's images may be."""
    every_back: bool = False
    """Whether a card whose text ends on its front is given a plain back."""

    def page_for(self, content: Card | Sheet) -> tuple[PageShape, TypeSizes]:
        """The page that the content is laid out on, and the sizes that its type may have."""
        if isinstance(content, Sheet) and content.style == "panel":
            usual = _to_half_points(_PANEL_TYPE.usual * self.text_scale)
            smallest = _to_half_points(_PANEL_TYPE.smallest * self.text_scale**0.5)
            return self.panel_page(content, usual), TypeSizes(usual, smallest, _PANEL_TYPE.largest)
        if isinstance(content, Sheet) and content.fight:
            return self._fight_page()
        if isinstance(content, Sheet):
            return self._sheet_page(content)
        if content.style == "entry":
            return self._entry_face()
        if content.is_tent:
            return self._tent_face()
        return self._deck_face(content)

    def panel_page(self, panel: Sheet, size: float, widest_table: float = 0) -> PageShape:
        """A panel's page, with as many columns as suit type of that size, and a table of so many ems."""
        page = self.paper.turned() if panel.landscape else self.paper
        width = float(page.width)
        margin = min(_SHEET_MARGIN, width / 10)
        narrowest = min(_WIDEST_FOR_A_TABLE, max(_NARROWEST_PANEL_COLUMN, widest_table))
        pitch = narrowest * size + _SHEET_GUTTER
        columns = max(1, int((width - 2 * margin + _SHEET_GUTTER) / pitch))
        return _sheet_shape(page, margin, columns, head=13)

    @property
    def _scale(self) -> float:
        """The card's size against a poker card's."""
        short, long = sorted((float(self.card.width), float(self.card.height)))
        return min(short / _POKER_WIDTH, long / _POKER_HEIGHT)

    @property
    def _card_margin(self) -> float:
        return _CARD_MARGIN + float(self.bleed)

    def _face(self, margin: float, columns: int = 1, **room: float) -> PageShape:
        face = self.card.with_margin(self.bleed)
        return PageShape(float(face.width), float(face.height), margin, columns=columns, gutter=12, **room)

    def _entry_face(self) -> tuple[PageShape, TypeSizes]:
        """A larger card takes larger type as well as more of it, and a wide one takes columns."""
        for_this_card = min(_LARGEST_CARD_TYPE, max(_CARD_TYPE, _CARD_TYPE + 2.5 * (self._scale - 1)))
        usual = _to_half_points(self.text_scale * for_this_card)
        columns = 1
        if self.card.width > self.card.height or self.card.width > _WIDEST_SINGLE_COLUMN:
            narrowest = _NARROWEST_CARD_COLUMN * usual / _CARD_TYPE
            columns = max(1, int((self.card.width - 2 * _CARD_MARGIN) / narrowest))
        shape = self._face(self._card_margin, columns, head=1.65 * usual, first_foot=6)
        return shape, TypeSizes(usual, usual - 0.5, usual)

    def _tent_face(self) -> tuple[PageShape, TypeSizes]:
        """Its type is sized to fill it, and shrinks only if a theme's fonts need more room."""
        usual = _to_half_points(_CARD_TYPE * max(1, self._scale) * self.text_scale)
        return self._face(self._card_margin), TypeSizes(usual, _SMALLEST_TENT_TYPE, usual)

    def _deck_face(self, card: Card) -> tuple[PageShape, TypeSizes]:
        usual = _to_half_points(max(_CARD_TYPE, _DECK_TYPE * self._scale) * self.text_scale**0.5)
        if is_all_picture(card):
            return self._face(0), TypeSizes(usual, usual, usual)
        if card.style == "back":
            return self._face(self._card_margin, side=9), TypeSizes(usual, usual, usual)
        smallest = min(usual, _to_half_points(_CARD_TYPE * self.text_scale))
        first_foot = 19 if card.credit else 15
        head = 8 + 1.5 * smallest
        shape = self._face(self._card_margin, head=head, foot=15, first_head=9, first_foot=first_foot, side=7)
        return shape, TypeSizes(usual, smallest, usual)

    def _fight_page(self) -> tuple[PageShape, TypeSizes]:
        """The front is one column. The page's columns are for the charts."""
        usual, smallest, largest = (
            _to_half_points(size * self.text_scale)
            for size in (_FIGHT_TYPE.usual, _FIGHT_TYPE.smallest, _FIGHT_TYPE.largest)
        )
        width = float(self.paper.width)
        margin = min(_FIGHT_MARGIN, width / 10)
        line = (width - 2 * margin) / usual
        columns = max(2, int(line / _USUAL_CHART_COLUMN)) if line >= 2 * _NARROWEST_CHART_COLUMN else 1
        shape = PageShape(
            width, float(self.paper.height), margin, foot=12, columns=columns, gutter=_SHEET_GUTTER
        )
        return shape, TypeSizes(usual, smallest, largest)

    def _sheet_page(self, sheet: Sheet) -> tuple[PageShape, TypeSizes]:
        usual = _to_half_points(_SHEET_TYPE * self.text_scale)
        page = self.paper.turned() if sheet.landscape else self.paper
        width = float(page.width)
        margin = min(_SHEET_MARGIN, width / 10)
        narrowest = _NARROWEST_SHEET_COLUMN * self.text_scale**0.5
        columns = max(1, int((width - 2 * margin) / narrowest))
        shape = _sheet_shape(page, margin, columns, head=11)
        return shape, TypeSizes(usual, usual, max(usual, _LARGEST_SHEET_TYPES[sheet.style]))


def _sheet_shape(page: Size, margin: float, columns: int, head: float) -> PageShape:
    """A sheet's or a panel's page, whose first has the same head and foot as the rest."""
    return PageShape(
        float(page.width),
        float(page.height),
        margin,
        head=head,
        foot=11,
        first_head=head,
        first_foot=11,
        columns=columns,
        gutter=_SHEET_GUTTER,
    )


def page_setup_of(project: ProjectReader) -> PageSetup:
    """The setup that a project's print settings ask for. Raises InputError if the theme cannot be read."""
    settings = project.print
    bleed = _bleed(settings)
    overrides = Path(settings.templates).resolve() if settings.templates else None
    family_colors = tuple((system.name, system.accent, system.tint) for system in SYSTEMS.values())
    appearance = Appearance(settings.theme, overrides, family_colors)
    is_for_a_shop = bleed > 0 and (settings.layout == "single" or settings.format == "png")
    # A card with no back would put every later pair out of step.
    is_in_pairs = settings.backs_first and settings.layout == "single" and settings.format == "pdf"
    return PageSetup(
        card=units.read_card_size(settings.size),
        bleed=bleed,
        paper=units.read_paper(settings.paper),
        appearance=appearance,
        text_scale=appearance.text_scale(),
        folders=project.workspace.folders,
        every_back=is_for_a_shop or is_in_pairs or settings.format == "tts",
    )


def arrangement_of(settings: PrintSettings) -> Arrangement:
    """How the print settings arrange cards on paper."""
    return Arrangement(
        settings.layout,
        units.read_paper(settings.paper),
        units.read_card_size(settings.size),
        _bleed(settings),
        settings.flip,
        units.read_offset(settings.offset),
        settings.reverse_backs,
        settings.backs_first,
    )


def backs_first_warnings(project: ProjectReader) -> list[Problem]:
    """A warning if the backs are to come first where they cannot, or where the offset would then be wrong."""
    settings = project.print
    if not settings.backs_first:
        return []
    if settings.format != "pdf":
        message = f"--backs-first changes nothing in the {settings.format} format. It orders a PDF's pages."
    elif settings.layout not in ("single", "duplex"):
        message = (
            f"--backs-first changes nothing in the {settings.layout} layout, where fronts and backs "
            "do not alternate. Leave it out, or use --layout single."
        )
    elif settings.layout == "duplex" and any(units.read_offset(settings.offset)):
        message = (
            "the test page measures the offset with the fronts first, so with --backs-first "
            "the backs may miss them. Leave out one of the two."
        )
    else:
        return []
    return [project.print_warning("backs_first", message)]


def offset_warnings(project: ProjectReader) -> list[Problem]:
    """A warning for each way in which the offset moves the text of a back to where it will not print."""
    arrangement = arrangement_of(project.print)
    if arrangement.layout not in ("duplex", "manual") or project.print.format != "pdf":
        return []
    warnings = []
    edges = (("left", "right"), ("top", "bottom"))
    for moved, border, (near, far) in zip(arrangement.offset, arrangement.slots().border, edges, strict=True):
        to_paper_edge = border + _CARD_MARGIN
        room = to_paper_edge - MARGIN
        if abs(moved) <= room:
            continue
        edge = near if moved < 0 else far
        if abs(moved) > to_paper_edge:
            place = f"off the {edge} edge of the paper"
        else:
            place = f"into the {edge} margin, where most printers cannot print"
        message = (
            f"the offset moves text on the backs of a full sheet {place}. "
            f"There is room for {floor(10 * room / units.MM) / 10:g} mm that way. "
            'Measure it again with "sheetgen calibrate", or use --layout fold.'
        )
        warnings.append(project.print_warning("offset", message))
    return warnings


def is_all_picture(content: Card | Sheet) -> bool:
    """Whether this is a deck's back with an image, which runs to the edges."""
    if not isinstance(content, Card) or content.style != "back":
        return False
    return any(isinstance(block, Picture) for block in content.blocks)


def _bleed(settings: PrintSettings) -> Fraction:
    """A screen needs none."""
    if settings.format in ("tts", "html"):
        return Fraction(0)
    return units.read_bleed(settings.bleed)


def _to_half_points(size: float) -> float:
    return round(2 * size) / 2
