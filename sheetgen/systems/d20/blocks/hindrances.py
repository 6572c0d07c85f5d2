"""A table for each monster of the d20s against characters who are grappled, prone, shaken or the like."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.blocks import Cell, Grid, Note, RollRow, Section
from sheetgen.systems.conventions import Cells, capitalized
from sheetgen.systems.d20.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.d20.analysis.hindrances import AnyRolls, HinderedRolls, is_maintain
from sheetgen.systems.d20.analysis.single_rolls import AttackRolls, SaveRolls
from sheetgen.systems.d20.blocks.needs import need_cells, state_rows
from sheetgen.systems.d20.blocks.rows import save_text
from sheetgen.systems.d20.blocks.wording import CHARACTERS_ACROSS
from sheetgen.systems.d20.combatant import Character

_WHILE_HOLDING = {"grappled": "held by it", "pinned": "pinned by it", "": "free while it holds another"}
_UNKNOWN = "?: that character lacks a number, such as flat-footed AC."

# For each condition, what it is called and its cells, and then the same for any further rows of states
_Lines = tuple[tuple[str, tuple[Cell, ...]], ...]


def hindrance_grids(analysis: FightAnalysis) -> tuple[Grid, ...]:
    """A table for each monster that has a roll which a condition changes."""
    grids = []
    for foe in analysis.foes:
        if foe.group.house_rules.charts == "none":
            continue
        rows = list(_rows(foe, analysis.party))
        heading = Section(foe.group.monster.name, "bare d20, if the character is any one of these")
        for start in range(0, len(analysis.party) if rows else 0, CHARACTERS_ACROSS):
            end = start + CHARACTERS_ACROSS
            header = ("", "", *(character.name for character in analysis.party[start:end]))
            shown = tuple((*row[:2], *row[2:][start:end]) for row in rows)
            notes = (Note(_UNKNOWN),) if any(Cell("?", strong=True) in row for row in shown) else ()
            grids.append(Grid(heading, (header,), shown, text_columns=(0, 1), notes=notes))
    return tuple(grids)


def with_holds(
    rows: list[RollRow], rolls: AnyRolls, foe: FoeAnalysis, party: Sequence[Character]
) -> list[RollRow]:
    """A roll's rows on a panel. Maintain gains those against one who is grappled or pinned."""
    if not is_maintain(rolls):
        return rows
    cases = next(cases for plain, cases in foe.hindered if plain is rolls)
    lines = _lines(cases, party, "With the lower CMD of one who is ")
    first, *rest = rows
    rows = [replace(first, more=""), *rest]
    rows += [RollRow("", effect=f"*{label}*", needs=cells) for label, cells in lines]
    return [*rows[:-1], replace(rows[-1], more=first.more)]


def _rows(foe: FoeAnalysis, party: Sequence[Character]) -> Iterator[Cells]:
    """Rolls that have all the same numbers share their rows."""
    names: dict[_Lines, list[str]] = {}
    for plain, cases in sorted(foe.hindered, key=lambda each: isinstance(each[0], SaveRolls)):
        if cases and not is_maintain(plain):
            names.setdefault(_lines(cases, party), []).append(_name(plain))
    for lines, each in names.items():
        name = f"**{capitalized(', '.join(dict.fromkeys(each)))}**"
        for number, (label, cells) in enumerate(lines):
            yield ("" if number else name, label, *cells)


def _name(rolls: AnyRolls) -> str:
    """A save goes by its DC, which many spells may share."""
    if isinstance(rolls, AttackRolls):
        return rolls.attack.name.lower()
    if isinstance(rolls, SaveRolls):
        return save_text(rolls.effect).replace(" ", "\u00a0")
    return rolls.maneuver.name


def _lines(cases: Sequence[HinderedRolls], party: Sequence[Character], lead: str = "") -> _Lines:
    """Conditions that give the same numbers share a line."""
    labels: dict[tuple[tuple[Cell, ...], tuple[RollRow, ...]], list[str]] = {}
    for case in cases:
        numbers = need_cells(case.rolls, party, with_marks=False), tuple(state_rows(case.rolls, party))
        label = _WHILE_HOLDING[case.condition] if case.is_holding else case.condition
        labels.setdefault(numbers, []).append(label)
    lines = []
    for (cells, states), each in labels.items():
        lines.append((lead + ", ".join(each), cells))
        lines += [(f"… and {row.effect.strip('*').partition(': ')[2]}", row.needs) for row in states]
    return tuple(lines)
