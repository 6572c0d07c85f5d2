"""The rows of a monster's maneuvers on its panel: grabbing, tripping and escaping."""

from collections.abc import Iterator

from sheetgen.blocks import RollRow
from sheetgen.numbers import signed
from sheetgen.systems.d20.analysis.fight import FoeAnalysis
from sheetgen.systems.d20.blocks.needs import AnyRolls
from sheetgen.systems.d20.blocks.wording import comma_list
from sheetgen.systems.d20.combatant import Maneuver

_MANEUVER_RESULTS = {
    "grab": "**Grappled**",
    "grapple": "**Grappled**",
    "maintain": "Holds, and hurts, moves or pins",
    "trip": "**Prone**",
    "escape": "Breaks free, by Athletics or Acrobatics",
}


def maneuver_rows(foe: FoeAnalysis) -> Iterator[tuple[RollRow, AnyRolls]]:
    """A row for each maneuver, with the rolls that fill its cells."""
    for rolls in foe.maneuvers:
        maneuver = rolls.maneuver
        roll = f"DC {maneuver.dc}" if maneuver.bonus is None else signed(maneuver.bonus)
        effect = "; ".join(filter(None, [_MANEUVER_RESULTS.get(maneuver.name, ""), maneuver.note]))
        yield RollRow(maneuver.name.capitalize(), _when(maneuver), _sources(maneuver), effect, roll), rolls


def _when(maneuver: Maneuver) -> str:
    if maneuver.dc is not None:
        return "an action"
    return "on a hit" if maneuver.sources and maneuver.name != "maintain" else "standard"


def _sources(maneuver: Maneuver) -> str:
    if maneuver.name == "maintain" or not maneuver.sources:
        return ""
    return f"{'from' if maneuver.dc else 'with'} {comma_list(maneuver.sources)}"
