"""The bands of a creature's panel: what the dice alone must show, with a column for each character."""

from collections.abc import Sequence

from sheetgen.blocks import Cell, RollRow, Rolls, Section
from sheetgen.numbers import signed
from sheetgen.systems.conventions import DASH, party_attacks_text, rank_name
from sheetgen.systems.heartbreaker.analysis.fight import AttackOnParty, FoeAnalysis, Matchup
from sheetgen.systems.heartbreaker.blocks.stat_block import dodge_ranges
from sheetgen.systems.heartbreaker.model import Attack
from sheetgen.systems.heartbreaker.rolls import damage_dc
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import (
    DAMAGE_CHECK_RESULTS,
    DAMAGE_SAVE_RESULTS,
    dice_limits,
    dice_needed,
    error_range,
    limit_names,
    threat_range,
    unusual_ranges,
)

_IF_IT_LANDS = "if it lands"
_SAVE_LIMITS = f"**Damage Save**: {limit_names(DAMAGE_SAVE_RESULTS)}"


def roll_bands(foe: FoeAnalysis, characters: Sequence[str]) -> list[Rolls]:
    """Its attacks on the party, the party's on it, and its own Damage Saves, in the order of play."""
    theirs = []
    yours = []
    for on_party in foe.attacks:
        theirs += _defending_rows(on_party, foe.rules)
    for rank, matchups in enumerate(foe.party_attacks_by_rank, start=1):
        theirs.append(_landing_row(rank, matchups, foe))
        if not any(matchup and matchup.blow for matchup in matchups):
            continue
        if foe.rules.damage_check:
            theirs.append(_damage_check_row(matchups, foe))
        else:
            yours.append(_damage_save_row(rank, matchups, foe))

    names = tuple(characters)
    threats = threat_range(foe.creature.armor)
    bands = (
        Rolls(Section("They roll", "the players, on a bare d20"), names, tuple(theirs), by_players=True),
        Rolls(
            Section("You roll", f"when it is struck; on {threats} add a d20"),
            names,
            tuple(yours),
        ),
    )
    return [band for band in bands if band.rows]


def _defending_rows(on_party: AttackOnParty, rules: HeartbreakerRules) -> list[RollRow]:
    """The roll to dodge an attack, and the Damage Save that follows. The last row has the attack's text."""
    attack = on_party.attack
    rows = []
    if attack.bonus is not None:
        rows.append(
            RollRow(
                attack.name,
                effect=", ".join([f"**Dodge** its {signed(attack.bonus)}", *dodge_ranges(attack)]),
                roll=f"Ref DC {rules.dc_for(attack.bonus)}",
                needs=tuple(map(_landing_cell, on_party.matchups)),
                more="" if attack.does_damage else attack.text,
            )
        )
    if attack.does_damage:
        rows.append(
            RollRow(
                "" if rows else attack.name,
                uses=_IF_IT_LANDS if rows else "no dodge",
                effect=_SAVE_LIMITS if on_party.matchups else "**Damage Save**",
                roll=f"Fort DC {damage_dc(attack, rules)}",
                needs=tuple(map(_damage_cell, on_party.matchups)),
                more=attack.text,
            )
        )
    if not rows:
        blanks = (Cell(DASH),) * len(on_party.matchups)
        rows.append(RollRow(attack.name, uses="no dodge", effect=attack.text, needs=blanks))
    return rows


def _landing_row(rank: int, matchups: Sequence[Matchup | None], foe: FoeAnalysis) -> RollRow:
    reflex = foe.creature.reflex
    attacks = [_name_with_ranges(matchup.attack) for matchup in matchups if matchup]
    are_named = any(name != "Attack" for name in attacks)
    return RollRow(
        rank_name(rank, "attack"),
        effect=f"**Attack it**: {party_attacks_text(attacks)}" if are_named else "**Attack it**",
        roll="" if reflex is None else f"DC {foe.rules.dc_for(reflex)}",
        needs=tuple(map(_landing_cell, matchups)),
    )


def _name_with_ranges(attack: Attack) -> str:
    ranges = unusual_ranges(attack.threat, attack.error)
    if attack.bonus is None or not ranges:
        return attack.name
    return f"{attack.name} ({', '.join(ranges)})"


def _damage_save_row(rank: int, matchups: Sequence[Matchup | None], foe: FoeAnalysis) -> RollRow:
    return RollRow(
        "Its save",
        uses=f"against {rank_name(rank, 'attack').lower()}" if rank > 1 else "",
        effect=_SAVE_LIMITS,
        roll=f"Fort {signed(foe.creature.fortitude or 0)}",
        needs=tuple(map(_damage_cell, matchups)),
    )


def _damage_check_row(matchups: Sequence[Matchup | None], foe: FoeAnalysis) -> RollRow:
    errors = error_range(foe.creature.armor)
    return RollRow(
        "",
        uses=_IF_IT_LANDS,
        effect=f"**Damage Check** (error {errors}): {limit_names(DAMAGE_CHECK_RESULTS)}",
        roll=f"DC {foe.rules.dc_for(foe.creature.fortitude or 0)}",
        needs=tuple(map(_damage_cell, matchups)),
    )


def _landing_cell(matchup: Matchup | None) -> Cell:
    """What the player needs, to dodge an attack or to land one."""
    if matchup and matchup.player_roll:
        return Cell(dice_needed(matchup.player_roll.check))
    if matchup and matchup.attack.bonus is None:
        return Cell("always")
    return Cell(DASH)


def _damage_cell(matchup: Matchup | None) -> Cell:
    if matchup and matchup.blow:
        return Cell(dice_limits(matchup.blow.check))
    return Cell(DASH)
