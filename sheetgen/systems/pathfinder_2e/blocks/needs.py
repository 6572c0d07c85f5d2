"""The d20 that a roll needs, as a cell of an encounter sheet."""

from collections.abc import Sequence

from sheetgen.blocks import Cell
from sheetgen.systems.conventions import DASH
from sheetgen.systems.pathfinder_2e.checks import D20, Check, Degree

ATTACK_NAMES = ("1st", "2nd", "3rd")
UNKNOWN = Cell(DASH)
"""For a character who lacks a number that the roll needs."""


def pair(roll: Check) -> str:
    """The least d20 for a success and for a critical success: "6/16". A dash is never."""
    return "/".join(str(roll.least(degree) or DASH) for degree in (Degree.SUCCESS, Degree.CRITICAL_SUCCESS))


def strike_cells(plain: Sequence[Check] | None, off_guard: Sequence[Check] | None) -> list[Cell]:
    """For each attack of a turn, such as "6/16 (4/14)"."""
    if plain is None or off_guard is None:
        return [UNKNOWN] * len(ATTACK_NAMES)
    return [Cell(pair(one), f"({pair(other)})") for one, other in zip(plain, off_guard, strict=True)]


def check_cell(roll: Check | None) -> Cell:
    """Such as "12/20 ≤2", which ends with the highest d20 that fails critically."""
    if roll is None:
        return UNKNOWN
    worst = roll.rolls(Degree.CRITICAL_FAILURE)
    return Cell(pair(roll), f"≤{worst[-1]}" if worst else "")


def faces_text(roll: Check, degrees: Sequence[Degree]) -> str:
    """The faces that give any of some neighboring degrees: "2–9", "20", or "never"."""
    faces = [face for face, degree in zip(D20, roll.degrees, strict=True) if degree in degrees]
    if not faces:
        return "never"
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"


def in_words(cell: Cell) -> str:
    """A cell for a line of prose, on one line."""
    return f"**{cell.text}**\N{NO-BREAK SPACE}{cell.detail}".strip()
