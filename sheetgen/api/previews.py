"""For the app: the real output of a request, in memory. These run in its worker processes."""

import contextlib
import tempfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from sheetgen import api
from sheetgen.press.pango import require_weasyprint
from sheetgen.problems import InputError, Problem

# It has a part of each kind, so that all the code, templates and spells that a sheet needs are loaded.
_PRACTICE_FIGHT = """
system = "5e"
pc = [{ name = "Ayla", level = 3, ac = 16, hp = 28, damage_per_round = 30 }]
encounter = { name = "Practice", creatures = { Witch = 1 }, notes = "She *waits*." }

[[creature]]
name = "Witch"
cr = 1
ac = 12
hp = 9
trait = [{ name = "Spellcasting", text = "Her spell save DC is 12.\\n\\n1st level (2 slots): sleep" }]
action = [{ name = "Staff", text = "Melee Weapon Attack: +3 to hit. Hit: 4 (1d6 + 1) bludgeoning damage." }]
"""
_PRACTICE = api.Request("sheet", text=_PRACTICE_FIGHT, only=("Practice",), use_cache=False)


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
    """Weighs a small fight, so that the first verdict waits for nothing to be loaded."""
    api.balance(_PRACTICE)


def warm_up_layout() -> None:
    """Lays out a small fight, so that the first preview waits for nothing to be loaded."""
    # Whatever is wrong, the first real preview will tell of it.
    with contextlib.suppress(InputError):
        preview(_PRACTICE)


def preview(request: api.Request) -> Preview:
    """Carries out the request, and leaves no file. Raises InputError on any error."""
    from sheetgen.pipeline.typesetter import kept_warm

    file_format = "pdf" if has_pango() else "html"
    # A preview is for reading, whatever order a print shop wants.
    options = {**request.options, "format": file_format, "backs_first": False}
    with kept_warm(), tempfile.TemporaryDirectory(prefix="sheetgen-") as scratch:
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
