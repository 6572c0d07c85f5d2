"""The pieces of a Pathfinder or 5e encounter sheet."""

from collections.abc import Sequence

from sheetgen.numbers import signed
from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.d20.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.d20.blocks import overleaf, stat_block
from sheetgen.systems.d20.blocks.foot import foot_rules
from sheetgen.systems.d20.blocks.games import GameWording
from sheetgen.systems.d20.blocks.panel import foe_headline, foe_panel
from sheetgen.systems.d20.blocks.party import party_grid
from sheetgen.systems.d20.blocks.tracker import tracker
from sheetgen.systems.d20.combatant import Character, NotedNumber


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
        rules=foot_rules(analysis.rules),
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
        headline=foe_headline(foe),
        panel=foe_panel(foe, party),
        overleaf=overleaf.foe_charts(foe),
        overleaf_aside=overleaf.charts_aside(foe),
    )
