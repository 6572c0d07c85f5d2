"""Cards and sheets into HTML."""

from collections.abc import Sequence
from math import ceil, floor, inf
from pathlib import Path

from markupsafe import Markup

from sheetgen.blocks import Block, Card, Picture, Sheet
from sheetgen.render import text
from sheetgen.render.block_views import block_views
from sheetgen.render.colors import accent_style
from sheetgen.render.fonts import BOLD, TITLE, cut_to, text_width
from sheetgen.render.icons import icon_svg
from sheetgen.render.space import Space
from sheetgen.render.templates import Templates
from sheetgen.render.theme import Appearance

USUAL_SIZE = 7
"""The size of a card's body text, in points. In smaller text, small print is made no smaller still."""

_CARD_TEMPLATES = {"entry": "card.html", "deck": "deck-card.html", "back": "deck-back.html"}
_DOCUMENT = Markup(
    '<!DOCTYPE html><html lang="en" class="{classes}" style="font-size: {size}pt">'
    '<head><meta charset="utf-8"/>{head}<title>{title}</title></head><body>{body}</body></html>'
)

# In ems of the body text. A range of scales is the least and the most.
_TITLE_SCALES = (1.2, 1.8)
_ENTRY_TITLE_SCALES = (1.2, 1.6)
_PANEL_TITLE_SCALES = (1.2, 1.3)
_RUNNING_TITLE_SCALES = (1.0, 1.2)
_SHEET_TITLE_SCALE = 2.4
_WIDEST_BADGE = 6
_BADGE_PADDING = 1.6
_BAND_PADDING = 1
_ICON_WIDTH = 2
_CREDIT_SCALE = 0.62
_PAGE_NUMBER_WIDTH = 3
_CONTINUED_WIDTH = 8
# Words are broken by their width in the body's bold, and the font of titles is this much wider.
_TITLE_FONT_WIDTH = 1.1


class Renderer:
    """Fills the templates of one appearance. Each method gives the HTML that goes inside <body>."""

    def __init__(self, appearance: Appearance) -> None:
        self.templates = Templates(appearance)

    def card(self, card: Card, space: Space, *, true_tables: bool = False, on_panel: bool = False) -> Markup:
        """A card, with any pinned blocks last. `true_tables` sets its charts as tables."""
        blocks = [*card.blocks, *card.pinned]
        image = ""
        if card.style != "entry":
            image = _take_first_picture(blocks)

        badge, subtitle = _badge_and_subtitle(card, space)
        badge_room = text_width(badge) + _BADGE_PADDING if badge else 0
        title_room = space.width - badge_room
        scales = _PANEL_TITLE_SCALES if on_panel else _TITLE_SCALES
        if card.style == "entry" and not true_tables:
            title_room -= _BAND_PADDING
            scales = _ENTRY_TITLE_SCALES
        if card.icon and card.style == "entry":
            title_room -= _ICON_WIDTH

        title = card.title
        required: tuple[str, ...] = ("title", "body")
        if card.style == "back":
            # A back only repeats a title, and has no further face to run on to.
            title = cut_to(title, 2 * title_room, TITLE)
            required = ()
        title_scale = min(_scale_for_one_line(title, title_room, scales), _scale_for_words(title, title_room))
        return self.templates.render(
            _CARD_TEMPLATES[card.style],
            required,
            title=text.plain(title, _title_line_width(title_room) / title_scale),
            title_scale=title_scale,
            subtitle=text.plain(subtitle, space.width),
            badge=text.plain(badge, inf),
            # In the title's own ems, rounded up to a half so that many titles share a computed style.
            badge_room=ceil(2 * badge_room / title_scale) / 2,
            icon=icon_svg(card.icon),
            image=image,
            body=self._blocks(blocks, space, true_tables),
            classes=_classes(card, space),
            style=_inline_style(card),
        )

    def pinned(self, card: Card, space: Space, *, airy: bool) -> Markup:
        """A card's pinned blocks alone. `airy` puts more space between their lines."""
        return self.templates.render(
            "_pinned.html",
            body=self._blocks(card.pinned, space, true_tables=False),
            airy=airy,
            classes=_classes(card, space),
            style=_inline_style(card),
        )

    def sheet(self, sheet: Sheet, space: Space) -> Markup:
        """A sheet whose cards flow down its columns. An encounter's is set by `FightPieces`."""
        true_tables = sheet.style != "entries"
        on_panel = sheet.style == "panel"
        shown = [card for card in sheet.cards if card.title or card.blocks]
        cards = [self.card(card, space, true_tables=true_tables, on_panel=on_panel) for card in shown]
        return self.templates.render(
            "sheet.html",
            ("title", "body"),
            title=text.plain(sheet.title, space.width / _SHEET_TITLE_SCALE),
            subtitle=text.plain(sheet.subtitle, space.width),
            icon=icon_svg(sheet.icon),
            body=Markup().join(cards),
            classes=_classes(sheet, space),
            style=_inline_style(sheet),
        )

    def frames(self, content: Card | Sheet, continued: Sequence[Sequence[str]], space: Space) -> Markup:
        """What surrounds the text on each page. `continued` has the title that runs on in each column."""
        title_room = space.width - _PAGE_NUMBER_WIDTH
        title_scale = _scale_for_one_line(content.title, title_room, _RUNNING_TITLE_SCALES)
        column_room = space.width / len(continued[0]) - _CONTINUED_WIDTH
        pages = []
        for titles in continued:
            pages.append([text.plain(cut_to(title, column_room, BOLD), inf) for title in titles])
        footer = content.footer if isinstance(content, Card) else ""
        return self.templates.render(
            "_frames.html",
            is_card=isinstance(content, Card),
            title=text.plain(cut_to(content.title, title_room / title_scale, TITLE), inf),
            title_scale=title_scale,
            footer=text.plain(footer, inf),
            credit=text.plain(_credit_of(content, space), inf),
            foot_width=ceil(text_width(content.title)) + _PAGE_NUMBER_WIDTH if len(pages) > 1 else 0,
            pages=pages,
            classes=_classes(content, space),
            style=_inline_style(content),
        )

    def _blocks(self, blocks: Sequence[Block], space: Space, true_tables: bool) -> Markup:
        return self.templates.render("_blocks.html", views=block_views(blocks, space, true_tables))


def document(body: Markup, size: float, title: str = "", head: Markup | str = "", classes: str = "") -> str:
    """A whole HTML document, with body text of `size` points."""
    if size < USUAL_SIZE:
        classes = f"{classes} shrunk".strip()
    html = _DOCUMENT.format(classes=classes, size=size, head=head, title=text.plain(title, inf), body=body)
    return str(html)


def _credit_of(content: Card | Sheet, space: Space) -> str:
    """A card has one line for it, beside the number of the face. A plain back leaves it to the front."""
    if isinstance(content, Sheet):
        return content.credit
    if content.style == "back":
        return ""
    return cut_to(content.credit, (space.width - _PAGE_NUMBER_WIDTH) / _CREDIT_SCALE, BOLD)


def _take_first_picture(blocks: list[Block]) -> str:
    """Removes the first picture from the blocks, and returns its address, or nothing if there is none."""
    for block in blocks:
        if isinstance(block, Picture):
            blocks.remove(block)
            return Path(block.path).as_uri()
    return ""


def _badge_and_subtitle(card: Card, space: Space) -> tuple[str, str]:
    """A badge joins the subtitle if it is too long for its corner, or would break a word of the title."""
    width = text_width(card.badge)
    room = space.width - width - _BADGE_PADDING - _BAND_PADDING - (_ICON_WIDTH if card.icon else 0)
    crowds_title = _widest_word(card.title) > _title_line_width(room)
    if not card.badge or (width <= min(_WIDEST_BADGE, space.width / 3) and not crowds_title):
        return card.badge, card.subtitle
    if card.subtitle:
        return "", f"{card.badge} · {card.subtitle}"
    return "", card.badge


def _scale_for_one_line(title: str, room: float, scales: tuple[float, float]) -> float:
    """The largest scale, in tenths, at which the title takes one line with 3% to spare."""
    least, most = scales
    tenths = floor(9.7 * room / max(1, text_width(title, TITLE)))
    return max(least, min(most, tenths / 10))


def _scale_for_words(title: str, room: float) -> float:
    """The largest scale, in tenths, at which no word of the title is broken. It is at least 1."""
    return max(1, floor(10 * _title_line_width(room) / _widest_word(title)) / 10)


def _widest_word(title: str) -> float:
    return max([1, *map(text_width, text.words(title))])


def _title_line_width(room: float) -> float:
    """The room that is surely there for a title, in the ems that words are broken by."""
    return (room - 1) / _TITLE_FONT_WIDTH


def _classes(content: Card | Sheet, space: Space) -> str:
    """The CSS classes of a template's outer element."""
    classes = f"{content.style} family-{content.family}"
    if space.is_wide:
        return f"{classes} wide"
    if space.is_narrow:
        return f"{classes} narrow"
    return classes


def _inline_style(content: Card | Sheet) -> str:
    """The style attribute of a template's outer element."""
    if content.accent:
        return accent_style(content.accent)
    return ""
