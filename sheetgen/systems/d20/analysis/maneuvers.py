"""Grabs, trips and escapes: the d20 that each needs against each character."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sheetgen.systems.d20.analysis.single_rolls import Needs, StateNeeds, state_needs
from sheetgen.systems.d20.combatant import Character, Maneuver, Monster
from sheetgen.systems.d20.ruleset import NEVER_SAVES, roll_needed

NEVER_WORKS = NEVER_SAVES
"""The d20 that a maneuver needs against one who is immune to it."""
GRAPPLED_PENALTY = 2
"""What the −4 Dex of a grapple takes off the AC and the CMD of both who are in it."""
_CONCENTRATION_BASE = 10
_HIGHEST_SPELL_LEVEL = 9


@dataclass(frozen=True)
class ManeuverRolls:
    """One maneuver against the party. The monster rolls it, unless it is an escape."""

    maneuver: Maneuver
    needs: tuple[int | None, ...]
    """For each character, the least d20 that succeeds. None if it lacks the CMD, or the skills to escape."""
    in_states: StateNeeds

    @property
    def by_players(self) -> bool:
        """Whether the characters roll it, against its DC."""
        return self.maneuver.dc is not None


@dataclass(frozen=True)
class GrapplingNumbers:
    """A Pathfinder monster's numbers while it grapples. Each is None if what it comes from is not known."""

    ac: int | None
    touch: int | None
    cmd: int | None
    reflex: int | None
    escape: int | None
    concentration: int | None
    """The DC to cast in its grip, before the spell's level."""
    by_spell_level: tuple[int, ...]
    """The same for a spell of level 0, 1 and so on, as high as the party's levels allow. It may be empty."""
    pinning_ac: int | None
    """One who pins loses its Dex bonus."""


def can_hold(monster: Monster) -> bool:
    """Whether it has a grab or a grapple among its maneuvers."""
    return any(each.name == "maintain" for each in monster.maneuvers)


def holding_penalty(monster: Monster, *, ranged: bool = False) -> int:
    """What grappling takes off its attacks: 2, and more for those that go by its lowered Dex."""
    dex, strength = monster.modifier("dex"), monster.modifier("str")
    if not (ranged or monster.has_weapon_finesse):
        return GRAPPLED_PENALTY
    if ranged or dex is None or strength is None:
        return 2 * GRAPPLED_PENALTY
    # Weapon Finesse is a choice, so it falls back on Strength.
    return GRAPPLED_PENALTY + max(0, min(GRAPPLED_PENALTY, dex - strength))


def analyse_hold(monster: Monster, party: Sequence[Character]) -> GrapplingNumbers:
    """The numbers of a monster that has a grab or a grapple among its maneuvers."""
    grapple = next(each for each in monster.maneuvers if each.name in ("grab", "grapple"))
    cmd = monster.cmd.number.value or monster.cmd.estimate
    escape = monster.cmd.against(grapple) or cmd
    usual = (monster.armor.ac, monster.armor.touch, cmd, monster.save_bonus("ref"), escape)
    ac, touch, cmd, reflex, escape = (None if each is None else each - GRAPPLED_PENALTY for each in usual)
    concentration = None if grapple.bonus is None else _CONCENTRATION_BASE + grapple.bonus
    levels = [character.entry.level for character in party if character.entry.level]
    by_level: tuple[int, ...] = ()
    if concentration is not None and levels:
        highest = min(_HIGHEST_SPELL_LEVEL, (max(levels) + 1) // 2)
        by_level = tuple(range(concentration, concentration + highest + 1))
    return GrapplingNumbers(ac, touch, cmd, reflex, escape, concentration, by_level, _pinning_ac(monster))


def _pinning_ac(monster: Monster) -> int | None:
    dex, flat_footed = monster.modifier("dex"), monster.armor.flat_footed
    if dex is None or flat_footed is None:
        return None
    return flat_footed - min(0, dex) + min(0, dex - GRAPPLED_PENALTY)


def analyse_maneuvers(monster: Monster, party: Sequence[Character]) -> tuple[ManeuverRolls, ...]:
    """The rolls of each of the monster's maneuvers."""
    return tuple(maneuver_rolls(maneuver, party) for maneuver in monster.maneuvers)


def maneuver_rolls(maneuver: Maneuver, party: Sequence[Character]) -> ManeuverRolls:
    """One maneuver against the party."""
    needs_of = partial(_needs, maneuver)
    needs = tuple(needed[0] if needed else None for needed in map(needs_of, party))
    return ManeuverRolls(maneuver, needs, state_needs(party, needs_of))


def _needs(maneuver: Maneuver, character: Character) -> Needs:
    if maneuver.dc is not None and character.escape_bonus is not None:
        # Like a 5e save, a check has no automatic result.
        return (character.ruleset.save_needed(character.escape_bonus, maneuver.dc),)
    if maneuver.against in character.cmd.immunities:
        return (NEVER_WORKS,)
    cmd = character.cmd.against(maneuver)
    if maneuver.bonus is None or cmd is None:
        return None
    return (roll_needed(maneuver.bonus, cmd),)
