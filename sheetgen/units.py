"""Lengths, papers and card sizes, in exact points.

Each `read_` function raises a ValueError whose message follows the name of an option: "must be ...".
"""

from dataclasses import dataclass
from fractions import Fraction

from sheetgen.problems import quoted, suggestion
from sheetgen.regexes import regex

INCH = Fraction(72)
MM = INCH * 10 / 254

PAPERS = {"letter": "8.5x11in", "a4": "210x297mm", "legal": "8.5x14in", "a3": "297x420mm", "a5": "148x210mm"}
CARD_SIZES = {
    "poker": "2.5x3.5in",
    "poker-mm": "63x88mm",
    "bridge": "2.25x3.5in",
    "tarot": "2.75x4.75in",
    "mini": "1.75x2.5in",
    "3x5": "3x5in",
    "4x6": "4x6in",
    "a7": "74x105mm",
    "a6": "105x148mm",
}

_UNITS = {"in": INCH, '"': INCH, "mm": MM, "cm": 10 * MM, "pt": Fraction(1)}
# "1/8in", "-0.5mm", "63"
_LENGTH = regex(
    r"(?P<number>[+-]?(?:[0-9]{1,5}/[1-9][0-9]{0,2}|[0-9]{0,5}\.[0-9]{1,9}|[0-9]{1,5}))"
    r'(?P<unit>in|"|mm|cm|pt)?'
)
_SMALLEST_SIDE = 40 * MM
_LARGEST_SIDE = 50 * INCH
_LARGEST_OFFSET = 20 * MM


@dataclass(frozen=True)
class Size:
    """A width and a height, in points."""

    width: Fraction
    height: Fraction

    def turned(self) -> "Size":
        """The same size, on its side."""
        return Size(self.height, self.width)

    def with_margin(self, margin: Fraction) -> "Size":
        """The size with a margin added on all four sides. A negative one is taken off."""
        return Size(self.width + 2 * margin, self.height + 2 * margin)

    def __str__(self) -> str:
        millimeters = f"{float(self.width / MM):.0f} × {float(self.height / MM):.0f} mm"
        return f"{_in_inches(self.width)} × {_in_inches(self.height)} in ({millimeters})"


def read_paper(text: str) -> Size:
    """A paper's name, or its size. The result is always upright: each job turns the paper as it needs."""
    size = _read_size(text, PAPERS)
    if size.width > size.height:
        return size.turned()
    return size


def read_card_size(text: str) -> Size:
    """A card size's name, or a size such as "70x120mm"."""
    return _read_size(text, CARD_SIZES)


def read_offset(text: str) -> tuple[Fraction, Fraction]:
    """How far right and down, from text such as "0.5,-1mm"."""
    lengths = _read_lengths(text.split(","))
    if len(lengths) != 2 or max(abs(lengths[0]), abs(lengths[1])) > _LARGEST_OFFSET:
        raise ValueError(f"must be X,Y with a unit, each up to 20 mm, such as 0.5,-1mm, not {quoted(text)}.")
    return lengths[0], lengths[1]


def read_bleed(text: str) -> Fraction:
    """One length, such as "3mm"."""
    lengths = _read_lengths([text])
    if not lengths or not 0 <= lengths[0] <= INCH:
        raise ValueError(f"must be a length from 0 to 1 in, such as 0.125in or 3mm, not {quoted(text)}.")
    return lengths[0]


def _read_size(text: str, presets: dict[str, str]) -> Size:
    name = text.strip().lower()
    sides = _read_lengths(presets.get(name, name).replace("×", "x").split("x"))
    if len(sides) != 2:
        raise ValueError(
            f"must be {', '.join(presets)}, or WxH with a unit such as 70x120mm, "
            f"not {quoted(text)}.{suggestion(text, presets)}"
        )
    size = Size(*sides)
    if min(sides) < _SMALLEST_SIDE or max(sides) > _LARGEST_SIDE:
        raise ValueError(f"must have sides from 40 mm to 50 in, not {size}.")
    return size


def _read_lengths(texts: list[str]) -> list[Fraction]:
    """Each text as a length, or an empty list if any is not one.

    The last unit serves for any number that has none. Only zero needs no unit at all.
    """
    matches = []
    last_unit = None
    for text in texts:
        match = _LENGTH.fullmatch("".join(text.lower().split()).replace("−", "-"))
        if not match:
            return []
        matches.append(match)
        last_unit = match["unit"] or last_unit

    lengths = []
    for match in matches:
        number = Fraction(match["number"])
        unit = match["unit"] or last_unit
        if unit:
            lengths.append(number * _UNITS[unit])
        elif number == 0:
            lengths.append(number)
        else:
            return []
    return lengths


def _in_inches(length: Fraction) -> str:
    return f"{float(length / INCH):.2f}".rstrip("0").rstrip(".")
