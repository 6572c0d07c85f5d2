"""Action Cards' parts of an encounter sheet."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Note, Prose, Section
from sheetgen.systems.action_cards.analysis.fight import FightAnalysis, FoeAnalysis, Turn
from sheetgen.systems.action_cards.blocks.card import (
    details,
    mook_mark,
    strike_prose,
    vitals,
    wound_track,
)
from sheetgen.systems.action_cards.blocks.matchups import matchup_grids
from sheetgen.systems.action_cards.blocks.party import party_blocks
from sheetgen.systems.action_cards.blocks.phrases import (
    EXTRA_DICE,
    STUNNED,
    TRACK_KEY,
)
from sheetgen.systems.action_cards.equipment import Combatant
from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.conventions import creature_badge, group_mark, tracker_labels

_TRACKS_HEADING = Section("Wound points left")
_HOW_TO_READ = (
    Section("Reading the tables", "armor and DR are already counted"),
    Prose(
        "When a blow lands, throw the **d10s**, count those **on** the number or above, and **add** the "
        "last figure, for 0 or more. Three tens is a critical: draw a card.",
        "Wounds.",
    ),
    Prose(f"{EXTRA_DICE} Strong is already counted.", "Extra dice."),
    Prose(f"A blow of “Stun at” or more calls for a Physical pull. On a failure: {STUNNED}", "Stun."),
    Note(
        "is the chance of 0 wound points within 1, 2 or 3 landed blows from full health, and, under “low”, "
        "in one blow from the first shaded box. Critical cards and extra dice come on top.",
        "Drop %",
    ),
)


def fight_parts(analysis: FightAnalysis) -> FightParts:
    """The pieces of the sheet, for the composer to put in order."""
    return FightParts(
        foes=tuple(_foe_parts(foe, has_party=bool(analysis.party)) for foe in analysis.foes),
        initiative=tuple(_initiative_entry(turn) for turn in analysis.turn_order),
        party=_party(analysis.party),
        guide=_HOW_TO_READ,
    )


def _initiative_entry(turn: Turn) -> tuple[str, str]:
    if turn.is_mook:
        return turn.name, f"{turn.weight}, mook"
    return turn.name, turn.weight


def _foe_parts(foe: FoeAnalysis, *, has_party: bool) -> FoeParts:
    weapons = [strike_prose(on_party.strike, on_party.critical) for on_party in foe.strikes]
    tracks = [wound_track(label, foe.combatant.wound_points) for label in tracker_labels(foe.count)]
    return FoeParts(
        title=foe.creature.name,
        subtitle=foe.creature.kind,
        badge=creature_badge(foe.creature, mook_mark(foe.creature), group_mark(foe.count)),
        vitals=(vitals(foe.combatant),),
        abilities=(*weapons, *details(foe.creature, foe.combatant)),
        charts=matchup_grids(foe) if has_party and foe.wants_charts else (),
        trackers=(_TRACKS_HEADING, *tracks),
    )


def _party(party: Sequence[Combatant]) -> tuple[Block, ...]:
    """The characters' defenses, weapons and wound tracks."""
    if not party:
        return ()
    tracks = [wound_track(pc.entry.name, pc.wound_points) for pc in party]
    return (*party_blocks(party), _TRACKS_HEADING, *tracks, Note(TRACK_KEY))
