"""For the app: the real output of a request, in memory. These run in its worker processes."""

import tempfile
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path

from sheetgen import api
from sheetgen.press.pango import require_weasyprint
from sheetgen.problems import InputError, Problem


@dataclass(frozen=True)
class Preview:
    """The first file that a request makes."""

    format: str
    """"pdf"; or "html", where there is no Pango."""
    data: bytes
    summary: str
    warnings: list[Problem]


@cache
def has_pango() -> bool:
    """Whether PDFs can be made here."""
    try:
        require_weasyprint()
    except InputError:
        return False
    return True


def warm_up_reading() -> None:
    """Imports what reading a project needs."""
    import_module("sheetgen.pipeline.balancing")


def warm_up_layout() -> None:
    """Imports what layout needs."""
    import_module("sheetgen.pipeline.run")
    if has_pango():
        import_module("sheetgen.pipeline.typesetter")


def preview(request: api.Request) -> Preview:
    """Carries out the request, and leaves no file. Raises InputError on any error."""
    file_format = "pdf" if has_pango() else "html"
    options = {**request.options, "format": file_format}
    with tempfile.TemporaryDirectory(prefix="sheetgen-") as scratch:
        outcome = api.run(replace(request, output=Path(scratch), options=options))
        first = outcome.written[0]
        return Preview(file_format, first.path.read_bytes(), first.summary, outcome.warnings)


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """The width and height of each page, in points."""
    from sheetgen.press import raster

    return raster.page_sizes(pdf)


def page_image(pdf: bytes, page: int, dpi: int) -> bytes:
    """One page as a PNG file."""
    from sheetgen.press import raster
    from sheetgen.press.arrangement import Face

    return raster.png_of(Face(pdf, page), dpi)
