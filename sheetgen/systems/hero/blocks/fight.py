"""A Hero System encounter sheet: the party, the phase chart, the danger, and a panel for each foe."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Grid, Note, Section
from sheetgen.systems.contract import FightParts
from sheetgen.systems.conventions import Cells
from sheetgen.systems.hero.analysis.fight import Combatant, FightAnalysis
from sheetgen.systems.hero.analysis.foe import FoeAnalysis
from sheetgen.systems.hero.blocks.danger import danger_blocks
from sheetgen.systems.hero.blocks.foe import foe_parts
from sheetgen.systems.hero.blocks.party import figure_text, party_blocks
from sheetgen.systems.hero.blocks.wording import phase_cells
from sheetgen.systems.hero.combat import SEGMENTS

# The ladders' rows that fit on two pages, to be shared among the kinds of creature.
_LADDER_ROWS = 96
_HOW_TO_READ = (
    "Throw a bare d20 and a d12. If the d20 reaches the row’s number, the d12 gives the STUN, and row B "
    "the BODY. Other DCVs follow each character’s own; for +1 OCV, read 1 DCV lower. "
    "One hit of more STUN than CON stuns: half DCV, and a phase lost."
)
_HOW_TO_READ_GROUPS = " ×2 to ×4 are that many attackers on one target; for more, add rows. Sums do not stun."


def fight_parts(analysis: FightAnalysis) -> FightParts:
    """The pieces of the encounter's sheet."""
    foes = analysis.foes
    return FightParts(
        foes=tuple(foe_parts(foe, _LADDER_ROWS // len(foes)) for foe in foes),
        initiative=tuple(map(_initiative_entry, analysis.order)),
        party=party_blocks(analysis.party),
        turn_chart=_phase_chart(analysis.order),
        danger=danger_blocks(foes),
        guide=_guide(foes),
    )


def _initiative_entry(combatant: Combatant) -> tuple[str, str]:
    if combatant.dexterity is None:
        return combatant.name, ""
    return combatant.name, f"DEX {combatant.dexterity}"


def _phase_chart(order: Sequence[Combatant]) -> tuple[Block, ...]:
    """Who acts in which segment, for everyone whose SPD is known."""
    rows: list[Cells] = []
    for combatant in order:
        if combatant.speed:
            rows.append((combatant.name, figure_text(combatant.dexterity), *phase_cells(combatant.speed)))
    if not rows:
        return ()
    header = ("", "DEX", *map(str, SEGMENTS))
    return (Grid(Section("Phases", "top to bottom; all recover after 12"), (header,), tuple(rows)),)


def _guide(foes: Sequence[FoeAnalysis]) -> tuple[Block, ...]:
    """How to read the exact charts, if the sheet has any."""
    if not any(foe.ladders for foe in foes):
        return ()
    text = _HOW_TO_READ
    if any(foe.count > 1 for foe in foes):
        text += _HOW_TO_READ_GROUPS
    return (Note(text, "Charts."),)
