"""One self-contained HTML page, with cards of true width and natural height."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from sheetgen.assets import Assets
from sheetgen.blocks import Card, Sheet
from sheetgen.render import fonts
from sheetgen.render.embedding import embed_in_css, embed_in_html
from sheetgen.render.fight.pieces import FightPieces
from sheetgen.render.renderer import USUAL_SIZE, Renderer, document
from sheetgen.render.space import Space
from sheetgen.render.tents import tent_html
from sheetgen.render.theme import Appearance, Stylesheet
from sheetgen.units import Size

# Whatever a template or a theme holds, the browser runs nothing and fetches nothing.
_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
_HEAD = Markup('<meta http-equiv="Content-Security-Policy" content="{policy}"><style>{css}</style>')
# Between a sheet's columns, in points, as in browser.css.
_GUTTER = 16


@dataclass(frozen=True)
class BrowserItem:
    """A card or a sheet to show. `size` is that of its type, and `measure` a column's width, in points."""

    content: Card | Sheet
    size: float
    measure: float
    columns: int
    height: float
    """Of a face's text, in points. Only a tent is held to it."""


def browser_page(
    title: str,
    items: Sequence[BrowserItem],
    appearance: Appearance,
    folders: Sequence[Path],
    card: Size,
    paper: Size,
    notice: str = "",
) -> str:
    """A page of cards, or of sheets, that holds its fonts and images. `folders` are the project's."""
    renderer = Renderer(appearance)
    assets = Assets([*folders, *appearance.folders, *fonts.FOLDERS])
    base_url = (appearance.overrides or folders[0]).resolve().as_uri() + "/"
    shown = []
    for item in items:
        html = embed_in_html(_item_html(item, renderer), base_url, assets)
        shown.append({"item": item, "html": Markup(html), "is_sheet": isinstance(item.content, Sheet)})

    own_stylesheet = "sheet.css" if isinstance(items[0].content, Sheet) else "card.css"
    stylesheets = [Stylesheet(fonts.REGULAR.path, fonts.font_faces(for_browser=True))]
    stylesheets += appearance.stylesheets(own_stylesheet, "_fight.css", "tent.css", "browser.css")
    css = "\n".join(embed_in_css(stylesheet, assets) for stylesheet in stylesheets)
    css += _sizes_css(card, paper)
    # "</style>" in the CSS would end the element.
    head = _HEAD.format(policy=_POLICY, css=Markup(css.replace("</", "<\\/")))
    return document(
        renderer.templates.render("_browser.html", shown=shown, notice=notice), USUAL_SIZE, title, head
    )


def _item_html(item: BrowserItem, renderer: Renderer) -> Markup:
    space = Space(item.measure / item.size)
    if isinstance(item.content, Sheet) and item.content.fight:
        width = (item.columns * (item.measure + _GUTTER) - _GUTTER) / item.size
        return FightPieces(item.content, item.content.fight, renderer.templates).whole(width, space.width)
    if isinstance(item.content, Sheet):
        return renderer.sheet(item.content, space)
    if item.content.is_tent:
        return tent_html(renderer.templates, item.content, Space(space.width, item.height / item.size))
    return renderer.card(item.content, space)


def _sizes_css(card: Size, paper: Size) -> str:
    width = float(paper.width)
    height = float(paper.height)
    return (
        f"@page {{ size: {width}pt {height}pt }} @page landscape {{ size: {height}pt {width}pt }}"
        f":root {{ --card-width: {float(card.width)}pt; --card-height: {float(card.height)}pt }}"
    )
