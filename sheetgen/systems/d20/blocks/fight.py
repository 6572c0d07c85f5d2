"""The pieces of a Pathfinder or 5e encounter sheet."""

from collections.abc import Sequence

from sheetgen.blocks import Block
from sheetgen.numbers import signed
from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.d20.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.d20.blocks import overleaf, stat_block
from sheetgen.systems.d20.blocks.games import GameWording
from sheetgen.systems.d20.blocks.party import party_grid
from sheetgen.systems.d20.blocks.single_rolls import single_roll_grids
from sheetgen.systems.d20.blocks.spells import spell_lines
from sheetgen.systems.d20.blocks.tracker import tracker
from sheetgen.systems.d20.blocks.trackers import tracker_blocks
from sheetgen.systems.d20.combatant import Character, Monster, NotedNumber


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
        danger=overleaf.fight_charts(analysis),
        guide=overleaf.how_to_throw(analysis.foes),
        trackers_first=True,
        tracker=tracker([foe.group for foe in analysis.foes], party),
        overleaf_title=overleaf.OVERLEAF_TITLE,
        overleaf=overleaf.fight_charts(analysis),
    )


def _initiative_text(initiative: NotedNumber) -> str:
    if initiative.value is None:
        return ""
    return signed(initiative.value)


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
            *overleaf.foe_charts(foe),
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
        overleaf=overleaf.foe_charts(foe),
        overleaf_aside=overleaf.charts_aside(foe),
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
