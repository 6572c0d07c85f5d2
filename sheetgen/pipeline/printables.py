"""Where rendering meets the press: a card or sheet as HTML at whatever type size the fitter asks for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sheetgen.blocks import Card, Sheet
from sheetgen.pipeline.page_setup import PageSetup, is_all_picture
from sheetgen.press.fitting import Printable
from sheetgen.press.page import PageShape, TypeSizes
from sheetgen.render.grids import width_for_whole_tables
from sheetgen.render.renderer import Renderer, document
from sheetgen.render.space import Space
from sheetgen.render.tents import tent_html

# Each trial of an entry with more faces takes seconds.
_MOST_FACES_SHRUNK = 100


def printable_of(content: Card | Sheet, setup: PageSetup, renderer: Renderer) -> Printable:
    """All that the fitter needs to lay out a card or a sheet."""
    shape, sizes = setup.page_for(content)
    if isinstance(content, Sheet):
        return _printable_sheet(content, shape, sizes, renderer)
    if content.is_tent:
        tent = tent_html(renderer.templates, content, _column_space(shape, sizes.usual))
        frames = partial(frames_html, content, shape, sizes.usual, renderer)
        return Printable(shape, sizes, partial(document, tent), frames, sides=1)
    return _printable_card(content, shape, sizes, renderer)


def printable_panel(panel: Sheet, setup: PageSetup, renderer: Renderer) -> Callable[[float], Printable]:
    """Gives a screen's panel in the columns that suit a type size."""
    widest_table = width_for_whole_tables(
        block for card in panel.cards for block in card.blocks + card.pinned
    )

    def at_size(size: float) -> Printable:
        shape = setup.panel_page(panel, size, widest_table)
        return _printable_sheet(panel, shape, TypeSizes(size, size, size), renderer)

    return at_size


def _printable_sheet(sheet: Sheet, shape: PageShape, sizes: TypeSizes, renderer: Renderer) -> Printable:
    def html(size: float) -> str:
        return document(renderer.sheet(sheet, _column_space(shape, size)), size, sheet.title)

    frames = partial(frames_html, sheet, shape, sizes.usual, renderer)
    return Printable(shape, sizes, html, frames, balances_columns=sheet.style == "rules")


def _printable_card(card: Card, shape: PageShape, sizes: TypeSizes, renderer: Renderer) -> Printable:
    def html(shown: Card, size: float) -> str:
        return document(renderer.card(shown, _column_space(shape, size)), size)

    def pinned_html(size: float, airy: bool = False) -> str:
        return document(renderer.pinned(card, _column_space(shape, size), airy=airy), size)

    frames = partial(frames_html, card, shape, sizes.usual, renderer)
    if not card.pinned:
        # A deck's cards share a back, so each further face is a further card.
        sides = 1 if card.style == "deck" else 2
        return Printable(
            shape, sizes, partial(html, card), frames, sides=sides, most_pages_shrunk=_MOST_FACES_SHRUNK
        )
    return Printable(
        shape,
        sizes,
        partial(html, card),
        frames,
        pinned=pinned_html,
        pinned_airy=partial(pinned_html, airy=True),
        without_pinned=partial(html, replace(card, pinned=())),
        has_credit=bool(card.credit),
        most_pages_shrunk=_MOST_FACES_SHRUNK,
    )


def _column_space(shape: PageShape, size: float) -> Space:
    return Space(shape.column_width / size, shape.column_height(first_page=False) / size)


def frames_html(
    content: Card | Sheet,
    shape: PageShape,
    size: float,
    renderer: Renderer,
    continued: Sequence[Sequence[str]],
) -> str:
    """A document with a frame for each page, or nothing for a picture or for an entry of one face."""
    has_no_border = content.style == "entry" or (isinstance(content, Card) and content.is_tent)
    if is_all_picture(content) or (has_no_border and len(continued) == 1 and not content.credit):
        return ""
    return document(renderer.frames(content, continued, Space(shape.text_width / size)), size)
