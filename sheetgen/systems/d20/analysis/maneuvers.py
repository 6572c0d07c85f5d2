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
class Hold:
    """A Pathfinder monster's numbers while it grapples. Each is None if what it comes from is not known."""

    ac: int | None
    touch: int | None
    cmd: int | None
    escape: int | None
    concentration: int | None
    """The DC to cast in its grip, before the spell's level."""


def analyse_hold(monster: Monster) -> Hold:
    """The numbers of a monster that has a grab or a grapple among its maneuvers."""
    grapple = next(each for each in monster.maneuvers if each.name in ("grab", "grapple"))
    cmd = monster.cmd.number.value or monster.cmd.estimate
    usual = (monster.armor.ac, monster.armor.touch, cmd, monster.cmd.against(grapple) or cmd)
    ac, touch, cmd, escape = (None if number is None else number - GRAPPLED_PENALTY for number in usual)
    concentration = None if grapple.bonus is None else _CONCENTRATION_BASE + grapple.bonus
    return Hold(ac, touch, cmd, escape, concentration)


def analyse_maneuvers(monster: Monster, party: Sequence[Character]) -> tuple[ManeuverRolls, ...]:
    """The rolls of each of the monster's maneuvers."""
    rolls = []
    for maneuver in monster.maneuvers:
        needs_of = partial(_needs, maneuver)
        needs = tuple(needed[0] if needed else None for needed in map(needs_of, party))
        rolls.append(ManeuverRolls(maneuver, needs, state_needs(party, needs_of)))
    return tuple(rolls)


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
