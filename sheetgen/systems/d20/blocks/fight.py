"""The pieces of a Pathfinder or 5e encounter sheet."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Note, Section
from sheetgen.numbers import signed
from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.d20.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.d20.blocks import stat_block
from sheetgen.systems.d20.blocks.cinematic import cinematic_blocks, effect_table
from sheetgen.systems.d20.blocks.danger import danger_grids
from sheetgen.systems.d20.blocks.games import GameWording
from sheetgen.systems.d20.blocks.ladder import ladder_chart
from sheetgen.systems.d20.blocks.matchup import matchup_grids
from sheetgen.systems.d20.blocks.party import party_grid
from sheetgen.systems.d20.blocks.single_rolls import single_roll_grids
from sheetgen.systems.d20.blocks.spells import spell_lines
from sheetgen.systems.d20.blocks.tracker import tracker
from sheetgen.systems.d20.blocks.trackers import tracker_blocks
from sheetgen.systems.d20.combatant import Character, Monster, NotedNumber

_HOW_TO_THROW_EXACT = (
    "throw a d20 and a d12, adding nothing. If the d20 is under the number in the target's row, "
    "it deals no damage. If not, the d12's column is the round's damage, criticals included."
)
_HOW_TO_THROW_CINEMATIC = (
    "roll one d20 against AC, at the chart's bonus. On a hit, a d12 gives the whole round's damage."
)


def fight_parts(wording: GameWording, analysis: FightAnalysis) -> FightParts:
    """The overview of the party and its danger, and a panel for each kind of monster."""
    party = analysis.party
    initiative = [(character.name, _initiative_text(character.initiative)) for character in party]
    for foe in analysis.foes:
        initiative.append((foe.group.title, _initiative_text(foe.group.monster.initiative)))
    return FightParts(
        foes=tuple(_foe_parts(foe, party) for foe in analysis.foes),
        initiative=tuple(initiative),
        party=(party_grid(party),) if party else (),
        danger=tuple(danger_grids(analysis.danger, party)),
        guide=tuple(_guide(analysis.foes, wording)),
        trackers_first=True,
        tracker=tracker([foe.group for foe in analysis.foes], party),
        overleaf_title="a round in one throw",
    )


def _initiative_text(initiative: NotedNumber) -> str:
    if initiative.value is None:
        return ""
    return signed(initiative.value)


def _guide(foes: Sequence[FoeAnalysis], wording: GameWording) -> list[Note]:
    """How to throw for each kind of chart that is on the sheet, and when not to use one."""
    texts = []
    for foe in foes:
        if foe.cinematic:
            texts.append(_HOW_TO_THROW_CINEMATIC)
        elif foe.charted_routine:
            texts.append(_HOW_TO_THROW_EXACT)
    notes = [Note(text, "A monster's turn:") for text in dict.fromkeys(texts)]
    if notes:
        notes.append(Note(wording.when_to_roll_singly, "Roll one attack at a time"))
    return notes


def _foe_parts(foe: FoeAnalysis, party: Sequence[Character]) -> FoeParts:
    monster = foe.group.monster
    return FoeParts(
        title=foe.group.title,
        subtitle=monster.entry.kind,
        badge=stat_block.badge(monster),
        vitals=(*stat_block.figures(monster), *stat_block.defenses(monster)),
        abilities=tuple(_abilities(monster)),
        charts=(
            *single_roll_grids(foe, party),
            *spell_lines(monster.castings),
            *_effect_charts(foe),
            *_routine_charts(foe),
        ),
        trackers=tuple(tracker_blocks(monster, foe.group.count)),
        background=tuple(stat_block.background(monster)),
        panel=(
            *stat_block.defenses(monster),
            *single_roll_grids(foe, party),
            *spell_lines(monster.castings),
            *_abilities(monster),
            *stat_block.background(monster),
        ),
        overleaf=(*_effect_charts(foe), *_routine_charts(foe)),
    )


def _abilities(monster: Monster) -> list[Block]:
    """The stat block's text in one piece, with no chart inside it, so that no trait is missed."""
    blocks: list[Block] = list(stat_block.attack_lines(monster).values())
    blocks += stat_block.special_attacks(monster)
    for routine in monster.routines:
        if routine.is_typed:
            blocks += stat_block.routine_summary(routine, monster.ruleset)
    blocks += stat_block.features(monster, inserts={})
    return blocks


def _effect_charts(foe: FoeAnalysis) -> list[Block]:
    """A chart for each effect with dice. Flat damage is already in the table of single rolls."""
    charts: list[Block] = []
    for charted in foe.effects:
        if any(part.dice.dice_count for part in charted.effect.damage):
            charts.append(effect_table(charted, Section(charted.effect.name, "damage on a d10")))
    return charts


def _routine_charts(foe: FoeAnalysis) -> list[Block]:
    blocks: list[Block] = []
    if foe.cinematic:
        blocks += cinematic_blocks(foe.cinematic, foe.cinematic.routine.name)
        if foe.protected_names:
            lead = f"Not for {', '.join(foe.protected_names)}:"
            blocks.append(Note("it counts no DR or resistance. Roll one attack at a time.", lead))
    elif foe.ladder:
        blocks.append(ladder_chart(foe.ladder))
    elif foe.matchup and foe.matchup.rows:
        blocks += matchup_grids(foe.matchup, foe.group.count)
    return blocks
