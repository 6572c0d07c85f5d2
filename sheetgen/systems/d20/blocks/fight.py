"""The pieces of a Pathfinder or 5e encounter sheet."""

from collections.abc import Sequence

from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.d20.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.d20.blocks import overleaf, stat_block
from sheetgen.systems.d20.blocks.foot import critical_rule, foot_rules
from sheetgen.systems.d20.blocks.hindrances import hindrance_grids
from sheetgen.systems.d20.blocks.panel import foe_headline, foe_panel
from sheetgen.systems.d20.blocks.panel_checks import hurt_grids
from sheetgen.systems.d20.blocks.shorthand import shorthand_key
from sheetgen.systems.d20.blocks.tracker import tracker
from sheetgen.systems.d20.combatant import Character


def fight_parts(analysis: FightAnalysis) -> FightParts:
    """The tracker, a panel for each kind of monster, the rules at the foot, and the charts on the back."""
    party = analysis.party
    foes = tuple(_foe_parts(foe, party) for foe in analysis.foes)
    is_pathfinder = any(foe.group.monster.ruleset.has_touch_ac for foe in analysis.foes)
    key = shorthand_key(foes) if is_pathfinder else ()
    has_charts = any(foe.overleaf for foe in foes)
    spare = (*hindrance_grids(analysis), *hurt_grids(analysis.foes))
    return FightParts(
        may_shorten_charts=not any(foe.group.house_rules.has_all_rows for foe in analysis.foes),
        foes=foes,
        guide=overleaf.how_to_throw(analysis.foes),
        tracker=tracker([foe.group for foe in analysis.foes], party),
        rules=(*foot_rules(analysis.rules), *critical_rule(analysis.foes), *key),
        overleaf_title=overleaf.OVERLEAF_TITLE if has_charts or not spare else "",
        overleaf=overleaf.fight_charts(analysis),
        spare=spare,
        spare_title="Single rolls under conditions",
    )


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
