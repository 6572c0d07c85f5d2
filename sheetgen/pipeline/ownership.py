"""Whether a file is one of sheetgen's outputs, and so may be replaced.

A file is known by what it holds, so it may be moved or renamed. Each test must go on accepting what every
earlier release wrote.
"""

import re
from pathlib import Path

from sheetgen.regexes import regex

_OPENING_BYTES = 65_536
_OPENINGS = (
    # The exact tables: {"format": 1, "entries": [{"kind":
    regex(rb'\{\s*"format":\s*\d+,\s*"entries":\s*\[\s*(?:\]|\{\s*"kind":)'),
    # A saved object: {"SaveName": "Cards", "ObjectStates": [. The game's own have a date between those.
    regex(rb'\{\s*"SaveName":\s*"(?:[^"\\]|\\.)*+",\s*"ObjectStates":\s*\['),
    # A web page that starts with the bundled fonts: <!DOCTYPE html> ... font-family: "Sheetgen Sans"
    regex(rb'<!DOCTYPE html><html lang="en".{0,500}Content-Security-Policy.{0,500}Sheetgen Sans', re.S),
    # An RGB image with no chunk but its resolution, and quickly compressed: as press/raster.py writes it
    regex(rb"\x89PNG.{8}IHDR.{8}\x08\x02\0\0\0.{8}(?:pHYs.{17})?IDAT\x78\x5e", re.S),
)
_PDF_PRODUCER = b"/Producer (sheetgen"


def may_replace(path: Path) -> bool:
    """Whether an existing file is empty or was written by sheetgen. OSError if it cannot be read."""
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES)
        if opening.startswith(b"%PDF-"):
            return _PDF_PRODUCER in opening or _PDF_PRODUCER in opening + file.read()
    return not opening or any(pattern.match(opening) for pattern in _OPENINGS)
