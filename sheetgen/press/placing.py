"""Drawing the faces of cards, and the lines to cut on, in a PDF.

PDF measures up from the bottom of the page, where the rest of sheetgen measures down from the top.
"""

import io
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, cast

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    ContentStream,
    DictionaryObject,
    NameObject,
    PdfObject,
    RectangleObject,
    StreamObject,
)

from sheetgen.press.arrangement import Face, OutputPage, PlacedFace
from sheetgen.press.geometry import Segment
from sheetgen.press.margin_notice import notice_fonts, notice_operations
from sheetgen.press.saving import save_pdf
from sheetgen.units import Size

# PDF operators: G sets the gray, w the width of the line, and d its dashes.
_CUT_STYLE = "0.35 G 0.3 w"
_FOLD_STYLE = "0.6 G 0.3 w [2 3] 0 d"


def place_faces(
    pages: Sequence[OutputPage],
    title: str,
    card: Size,
    bleed: Fraction,
    duplex: str = "",
    notices: Sequence[str] = (),
) -> bytes:
    """A PDF of the pages. `duplex` is "long" or "short" to preset the viewer's print dialog.

    The first of the `notices` that fits is printed in the margin of each page of fronts.
    """
    writer = PdfWriter()
    forms = _Forms(writer, card.with_margin(bleed))
    for page in pages:
        pdf_page = writer.add_blank_page(float(page.size.width), float(page.size.height))
        _draw_page(pdf_page, page, forms, card, bleed, notices)
        for bookmark in page.bookmarks:
            writer.add_outline_item(title=bookmark, page_number=pdf_page)
    return save_pdf(writer, title, duplex)


class _Forms:
    """Copies each face into the PDF once, as a form, which is a drawing that any page can place."""

    def __init__(self, writer: PdfWriter, size: Size) -> None:
        self._writer = writer
        self._box = RectangleObject((0, 0, float(size.width), float(size.height)))
        self._pages_by_pdf: dict[bytes, ArrayObject] = {}
        self._references: dict[Face, PdfObject] = {}

    def reference(self, face: Face) -> PdfObject:
        if face not in self._references:
            self._references[face] = self._copy(face)
        return self._references[face]

    def _copy(self, face: Face) -> PdfObject:
        if face.pdf not in self._pages_by_pdf:
            # WeasyPrint's page tree is flat, and `PdfReader.pages` would parse all of it.
            catalog: Any = PdfReader(io.BytesIO(face.pdf)).root_object
            self._pages_by_pdf[face.pdf] = catalog["/Pages"]["/Kids"]
        page = self._pages_by_pdf[face.pdf][face.page].get_object()
        # The page's stream is copied still compressed, which is what makes this fast.
        form = cast("StreamObject", page["/Contents"].clone(self._writer))
        form[NameObject("/Type")] = NameObject("/XObject")
        form[NameObject("/Subtype")] = NameObject("/Form")
        form[NameObject("/BBox")] = self._box
        form[NameObject("/Resources")] = page.raw_get("/Resources").clone(self._writer)
        return cast("PdfObject", form.indirect_reference)


def _draw_page(
    pdf_page: PageObject, page: OutputPage, forms: _Forms, card: Size, bleed: Fraction, notices: Sequence[str]
) -> None:
    page_height = float(page.size.height)
    forms_by_name = DictionaryObject()
    operations = []
    for number, placed in enumerate(page.faces):
        name = NameObject(f"/Face{number}")
        forms_by_name[name] = forms.reference(placed.face)
        operations.append(_face_operations(name, placed, page_height, card, float(bleed)))
    if page.cuts:
        operations.append(_line_operations(page.cuts, page_height, _CUT_STYLE))
    if page.folds:
        operations.append(_line_operations(page.folds, page_height, _FOLD_STYLE))

    resources = DictionaryObject({NameObject("/XObject"): forms_by_name})
    if notice := notice_operations(page, notices, float(bleed)):
        operations.append(notice)
        resources[NameObject("/Font")] = notice_fonts()
    pdf_page[NameObject("/Resources")] = resources
    content = ContentStream(None, None)
    content.set_data("\n".join(operations).encode())
    pdf_page.replace_contents(content.flate_encode())
    if page.is_one_card:
        pdf_page.bleedbox = pdf_page.mediabox
        pdf_page.trimbox = RectangleObject(
            (float(bleed), float(bleed), float(bleed + card.width), float(bleed + card.height))
        )


def _face_operations(name: str, placed: PlacedFace, page_height: float, card: Size, bleed: float) -> str:
    """The PDF operators that move to a face's place (cm), clip it (re W n) and draw its form (Do)."""
    width = float(card.width) + 2 * bleed
    height = float(card.height) + 2 * bleed
    left = float(placed.position.x) - bleed
    bottom = page_height - float(placed.position.y) + bleed - height
    if placed.is_upside_down:
        matrix = f"-1 0 0 -1 {left + width:.4f} {bottom + height:.4f}"
    else:
        matrix = f"1 0 0 1 {left:.4f} {bottom:.4f}"
    clip = ""
    if placed.fold_side and bleed:
        clip_left = bleed if placed.fold_side == "left" else 0
        clip = f"{clip_left:.4f} 0 {width - bleed:.4f} {height:.4f} re W n "
    return f"q {matrix} cm {clip}{name} Do Q"


def _line_operations(segments: Sequence[Segment], page_height: float, style: str) -> str:
    """The PDF operators that move to each start (m), draw to each end (l), and ink the lines (S)."""
    paths = []
    for start, end in segments:
        paths.append(f"{float(start.x):.3f} {page_height - float(start.y):.3f} m")
        paths.append(f"{float(end.x):.3f} {page_height - float(end.y):.3f} l")
    return f"q {style} {' '.join(paths)} S Q"
