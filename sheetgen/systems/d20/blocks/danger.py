"""The danger to each character from each kind of monster, as one table."""

from collections.abc import Sequence
from math import floor

from sheetgen.blocks import Cell, Grid, Note, Section
from sheetgen.numbers import decimal, percent
from sheetgen.systems.conventions import Cells, not_included
from sheetgen.systems.d20.analysis.danger import Danger, DangerCase
from sheetgen.systems.d20.blocks.wording import CHARACTERS_ACROSS
from sheetgen.systems.d20.combatant import Character
from sheetgen.systems.threats import ROUNDS

_SHADES = 4


def danger_grids(cases: Sequence[DangerCase], party: Sequence[Character]) -> list[Grid]:
    """The table, in as many parts as the party's columns need. The last names what is left out."""
    if not cases:
        return []
    left_out: list[str] = []
    for case in cases:
        left_out += case.left_out
    heading = Section("Danger", "mean damage a round, and chance to drop from full")
    grids = []
    for start in range(0, len(party), CHARACTERS_ACROSS):
        end = start + CHARACTERS_ACROSS
        names = [character.name for character in party[start:end]]
        rows = []
        for case in cases:
            rows += _rows(case, case.dangers[start:end])
        notes: tuple[Note, ...] = ()
        if end >= len(party):
            notes = not_included(left_out)
        grids.append(Grid(heading, (("", *names),), tuple(rows), notes=notes))
    return grids


def _rows(case: DangerCase, dangers: Sequence[Danger | None]) -> list[Cells]:
    label = Cell(case.label, "at least" if case.left_out else "")
    rounds = Cell("", f"% in {'/'.join(map(str, ROUNDS))} rounds")
    return [(label, *map(_mean_cell, dangers)), (rounds, *map(_drop_cell, dangers))]


def _mean_cell(danger: Danger | None) -> Cell:
    if danger is None:
        return Cell("?", strong=True)
    return Cell(decimal(danger.mean), strong=True)


def _drop_cell(danger: Danger | None) -> Cell:
    """The chances of a drop. The likelier it is, the darker the cell."""
    if danger is None or danger.drops is None:
        return Cell("?")
    shade = min(_SHADES - 1, floor(_SHADES * sum(danger.drops) / len(ROUNDS)))
    return Cell("/".join(percent(chance, sign="") for chance in danger.drops), shade=shade)
