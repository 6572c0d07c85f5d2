"""Drawing the faces of cards, and the lines to cut on, in a PDF.

PDF measures up from the bottom of the page, where the rest of sheetgen measures down from the top.
"""

import io
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import pydyf

from sheetgen.press.arrangement import Face, OutputPage, PlacedFace
from sheetgen.press.forms import FormCopier
from sheetgen.press.geometry import Segment
from sheetgen.press.margin_notice import notice_fonts, notice_operations
from sheetgen.units import Size
from sheetgen.version import __version__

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
    pdf = pydyf.PDF()
    forms = _Forms(pdf, card.with_margin(bleed))
    bookmarks = []
    for page in pages:
        pdf_page = _add_page(pdf, page, forms, card, bleed, notices)
        bookmarks += [(bookmark, pdf_page) for bookmark in page.bookmarks]
    if bookmarks:
        _add_outline(pdf, bookmarks)
    # There is no date, so one input gives one set of bytes.
    pdf.info.update(Title=pydyf.String(title), Producer=pydyf.String(f"sheetgen {__version__}"))
    preferences = pydyf.Dictionary({"PrintScaling": "/None", "DisplayDocTitle": "true"})
    if duplex:
        preferences["Duplex"] = f"/DuplexFlip{duplex.title()}Edge"
    pdf.catalog["ViewerPreferences"] = preferences
    written = io.BytesIO()
    pdf.write(written, version=b"1.7")
    return written.getvalue()


class _Forms:
    """Copies each face into the PDF once, however often it is placed."""

    def __init__(self, pdf: pydyf.PDF, size: Size) -> None:
        self._pdf = pdf
        self._box = _rectangle(0, 0, size.width, size.height)
        self._copiers: dict[bytes, FormCopier] = {}
        self._references: dict[Face, bytes] = {}

    def reference(self, face: Face) -> bytes:
        if face.pdf not in self._copiers:
            self._copiers[face.pdf] = FormCopier(face.pdf, self._pdf)
        if face not in self._references:
            self._references[face] = self._copiers[face.pdf].form_of(face.page, self._box)
        return self._references[face]


def _add_page(
    pdf: pydyf.PDF, page: OutputPage, forms: _Forms, card: Size, bleed: Fraction, notices: Sequence[str]
) -> pydyf.Dictionary:
    page_height = float(page.size.height)
    forms_by_name = pydyf.Dictionary()
    operations = []
    for number, placed in enumerate(page.faces):
        name = f"Face{number}"
        forms_by_name[name] = forms.reference(placed.face)
        operations.append(_face_operations(f"/{name}", placed, page_height, card, float(bleed)))
    if page.cuts:
        operations.append(_line_operations(page.cuts, page_height, _CUT_STYLE))
    if page.folds:
        operations.append(_line_operations(page.folds, page_height, _FOLD_STYLE))

    resources = pydyf.Dictionary({"XObject": forms_by_name})
    if notice := notice_operations(page, notices, float(bleed)):
        operations.append(notice)
        resources["Font"] = notice_fonts()
    content = pydyf.Stream(operations, compress=True)
    pdf.add_object(content)
    paper = _rectangle(0, 0, page.size.width, page.size.height)
    pdf_page = pydyf.Dictionary({"Type": "/Page", "Parent": pdf.pages.reference, "MediaBox": paper})
    pdf_page.update(Resources=resources, Contents=content.reference)
    if page.is_one_card:
        trimmed = _rectangle(bleed, bleed, bleed + card.width, bleed + card.height)
        pdf_page.update(BleedBox=paper, TrimBox=trimmed)
    pdf.add_page(pdf_page)
    return pdf_page


def _rectangle(*sides: Fraction | int) -> pydyf.Array:
    return pydyf.Array([float(side) for side in sides])


def _add_outline(pdf: pydyf.PDF, bookmarks: Sequence[tuple[str, pydyf.Dictionary]]) -> None:
    """The list of bookmarks, in which each refers to those beside it."""
    outline = pydyf.Dictionary({"Type": "/Outlines", "Count": len(bookmarks)})
    pdf.add_object(outline)
    items = []
    for title, pdf_page in bookmarks:
        item = pydyf.Dictionary({"Title": pydyf.String(title), "Parent": outline.reference})
        item["Dest"] = pydyf.Array([pdf_page.reference, "/Fit"])
        pdf.add_object(item)
        items.append(item)
    for earlier, later in pairwise(items):
        earlier["Next"] = later.reference
        later["Prev"] = earlier.reference
    outline.update(First=items[0].reference, Last=items[-1].reference)
    pdf.catalog["Outlines"] = outline.reference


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
