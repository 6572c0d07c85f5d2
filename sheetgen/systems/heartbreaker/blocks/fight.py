"""Heartbreaker's parts of an encounter sheet. Every number to roll is for the dice alone."""

from sheetgen.blocks import Block, Note, Prose, RunOn
from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.conventions import group_title, panel_subtitle, stat_blocks
from sheetgen.systems.heartbreaker.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.heartbreaker.blocks.bands import roll_bands
from sheetgen.systems.heartbreaker.blocks.foot import foot_rules, own_rules
from sheetgen.systems.heartbreaker.blocks.odds_grids import danger_grid, matchup_grids
from sheetgen.systems.heartbreaker.blocks.tracker import tracker
from sheetgen.systems.heartbreaker.wording import armor_text

_ODDS_GUIDE = Note(
    "is within 1, 2 or 3 landed blows, from no chips, with those that the blows add.", "Dying %"
)


def fight_parts(analysis: FightAnalysis) -> FightParts:
    """The pieces of the sheet. No chart saves a roll in this game, so a lean sheet has no back."""
    foes = tuple(_foe_parts(foe, analysis) for foe in analysis.foes)
    overleaf: tuple[Block, ...] = ()
    if analysis.wants_odds and analysis.danger:
        overleaf = (danger_grid(analysis.danger),)
    return FightParts(
        foes=foes,
        tracker=tracker(analysis),
        rules=foot_rules(analysis.rules),
        overleaf_title="the odds",
        guide=(_ODDS_GUIDE,) if any(foe.overleaf for foe in foes) else (),
        overleaf=overleaf,
    )


def _foe_parts(foe: FoeAnalysis, analysis: FightAnalysis) -> FoeParts:
    creature = foe.creature
    panel = [*roll_bands(foe, [pc.name for pc in analysis.party]), *stat_blocks(creature)]
    differences = own_rules(foe.rules, analysis.rules)
    if differences:
        panel.append(RunOn((Prose("", "For every roll in this panel:"), *differences)))
    return FoeParts(
        title=group_title(creature.name, foe.count),
        subtitle=panel_subtitle(creature),
        headline=_headline(foe),
        panel=tuple(panel),
        overleaf=matchup_grids(foe) if analysis.wants_odds else (),
    )


def _headline(foe: FoeAnalysis) -> tuple[tuple[str, str], ...]:
    creature = foe.creature
    figures = []
    if creature.reflex is not None:
        figures.append(("Def DC", str(foe.rules.dc_for(creature.reflex))))
    if creature.fortitude is not None:
        figures.append(("Armor", armor_text(creature.armor)))
    return tuple(figures)
