"""Faces into RGB images."""

import contextlib
import io
from collections.abc import Iterator

import pypdfium2
from PIL import Image

from sheetgen.press.arrangement import Face
from sheetgen.press.lock import PDFIUM_LOCK
from sheetgen.problems import InputError
from sheetgen.units import INCH

_MOST_PIXELS = 150_000_000
_COMPRESSION_LEVEL = 3


def png_of(face: Face, dpi: int) -> bytes:
    """The face as a PNG file of that resolution."""
    with _open_pdf(face.pdf) as document:
        width_in_points, height_in_points = document.get_page_size(face.page)
    width = round(width_in_points * dpi / INCH)
    height = round(height_in_points * dpi / INCH)
    if width * height > _MOST_PIXELS:
        raise InputError(
            f"an image of {width:,} × {height:,} is over the limit of {_MOST_PIXELS:,} pixels. Lower --dpi."
        )
    return encode_png(image_of(face, (width, height)), dpi)


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """The width and height of each page, in points."""
    with _open_pdf(pdf) as document:
        return [document.get_page_size(page) for page in range(len(document))]


def image_of(face: Face, size: tuple[int, int]) -> Image.Image:
    """The face as an image of exactly that width and height, in pixels."""
    with _open_pdf(face.pdf) as document:
        page = document[face.page]
        # PDFium rounds its size up, so ask for just under the size wanted, and stretch only if that misses.
        scale = (size[1] - 0.01) / page.get_height()
        with contextlib.closing(page.render(scale=scale)) as bitmap:
            image: Image.Image = bitmap.to_pil().convert("RGB")
    if image.size == size:
        return image
    return image.resize(size, Image.Resampling.LANCZOS)


def encode_png(image: Image.Image, dpi: int | None = None) -> bytes:
    """The image as a PNG file, which records its resolution if one is given."""
    written = io.BytesIO()
    if dpi:
        image.save(written, "PNG", compress_level=_COMPRESSION_LEVEL, dpi=(dpi, dpi))
    else:
        image.save(written, "PNG", compress_level=_COMPRESSION_LEVEL)
    return written.getvalue()


@contextlib.contextmanager
def _open_pdf(pdf: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """Closes the document and its pages under the lock, where the garbage collector would not hold it."""
    with PDFIUM_LOCK, contextlib.closing(pypdfium2.PdfDocument(pdf)) as document:
        yield document
