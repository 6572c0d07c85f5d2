"""Action Cards' parts of an encounter sheet."""

from collections.abc import Sequence

from sheetgen.blocks import Cell, Note, RollRow, Rolls, Section
from sheetgen.systems.action_cards.analysis.fight import FightAnalysis, FoeAnalysis, Matchup, StrikeOnParty
from sheetgen.systems.action_cards.blocks.foot import foot_rules
from sheetgen.systems.action_cards.blocks.odds_grids import matchup_grids
from sheetgen.systems.action_cards.blocks.phrases import damage_text, throw_cell, weapon_words
from sheetgen.systems.action_cards.blocks.stat_block import defenses, details
from sheetgen.systems.action_cards.blocks.tracker import tracker
from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.conventions import DASH, group_title, panel_subtitle, party_attacks_text, rank_name

# In characters. Longer text goes under its row, across the panel.
_LONGEST_TEXT_IN_A_ROW = 50
_ODDS_GUIDE = Note(
    "is the chance of 0 wound points within 1, 2 or 3 landed blows from full health, and, under “low”, "
    "in one blow from the first shaded box. Critical cards and extra dice come on top.",
    "Drop %",
)


def fight_parts(analysis: FightAnalysis) -> FightParts:
    """The pieces of the sheet. A lean one has no back, as only the d10s themselves can show a critical."""
    characters = tuple(pc.entry.name for pc in analysis.party)
    foes = tuple(_foe_parts(foe, characters) for foe in analysis.foes)
    return FightParts(
        foes=foes,
        tracker=tracker(analysis),
        rules=foot_rules(has_mooks=any(foe.creature.mook for foe in analysis.foes)),
        overleaf_title="the odds",
        guide=(_ODDS_GUIDE,) if any(foe.overleaf for foe in foes) else (),
    )


def _foe_parts(foe: FoeAnalysis, characters: tuple[str, ...]) -> FoeParts:
    own_rows = tuple(map(_weapon_row, foe.strikes))
    party_rows = tuple(_party_row(*ranked) for ranked in enumerate(foe.party_strikes_by_rank, start=1))
    bands = (
        Rolls(Section("You roll", "the d10s that wound"), characters, own_rows),
        Rolls(Section("They roll", "the d10s that wound it"), characters, party_rows, by_players=True),
    )
    return FoeParts(
        title=group_title(foe.creature.name, foe.count),
        subtitle=panel_subtitle(foe.creature, "Mook: no defense pull" if foe.creature.mook else ""),
        headline=defenses(foe.combatant),
        panel=(*(band for band in bands if band.rows), *details(foe.creature, foe.combatant)),
        overleaf=matchup_grids(foe) if characters and foe.wants_odds else (),
    )


def _weapon_row(on_party: StrikeOnParty) -> RollRow:
    strike = on_party.strike
    effect = damage_text(strike)
    words = weapon_words(strike.weapon)
    if 0 < len(words) <= _LONGEST_TEXT_IN_A_ROW and "\n" not in words:
        effect, words = f"{effect}. {words}", ""
    return RollRow(
        strike.weapon.name,
        uses=strike.weapon.weight or "",
        effect=effect,
        roll=f"{strike.dice}d10",
        needs=tuple(throw_cell(matchup.blow.pool) for matchup in on_party.matchups),
        more=words,
    )


def _party_row(rank: int, matchups: Sequence[Matchup | None]) -> RollRow:
    """Each character's main weapon, or each one's second, against one creature."""
    weapons = []
    needs = []
    for matchup in matchups:
        if matchup:
            weapons.append(f"{matchup.blow.weapon.name} **{matchup.blow.pool.dice}d10**")
            needs.append(throw_cell(matchup.blow.pool))
        else:
            needs.append(Cell(DASH))
    return RollRow(rank_name(rank, "weapon"), effect=party_attacks_text(weapons), needs=tuple(needs))
