"""Fitting what has one page and can never run on to another, such as a tent."""

from typing import TYPE_CHECKING

from sheetgen.press.audit import passes_audit
from sheetgen.press.fitting import FittedEntry, Printable

if TYPE_CHECKING:
    from sheetgen.press.engine.layout import Engine

# In points.
_SIZE_STEP = 0.5
_DOES_NOT_FIT = (
    "its text does not fit, and cannot run on. Use a larger --size, a shorter name or smaller styles."
)


def fit_on_one_page(engine: "Engine", printable: Printable, images: dict[str, object]) -> FittedEntry:
    """The page in the largest type that passes the audit; or else in the smallest, with a fault."""
    size = printable.sizes.usual
    with engine.in_use():
        while True:
            layout = engine.lay_out(printable.whole(size), printable.shape.text_css(), images)
            fits = len(layout.pages) == 1 and passes_audit(layout)
            if fits or size <= printable.sizes.smallest:
                break
            size -= _SIZE_STEP
        if frame := printable.frames([[""]]):
            layout.pages[0].overlay(engine.lay_out(frame, printable.shape.frame_css(), images).pages[0])
    return FittedEntry(layout, layout.pages, [] if fits else [_DOES_NOT_FIT], overleaf=[])
