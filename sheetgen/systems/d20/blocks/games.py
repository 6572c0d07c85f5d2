"""The words on the page that differ between the d20 games."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class GameWording:
    """What one game's rules page says."""

    title: str
    rules: Mapping[str, str]
    """The rules behind the numbers, each by its lead."""
    rules_for_screen: tuple[str, ...]
    """The leads of those that the built-in reference does not have."""
    situations: Mapping[str, str]
    """What changes in a roll, and which row of a sheet's chart has that, by what happens in the fight."""


PATHFINDER_WORDING = GameWording(
    title="Pathfinder",
    rules={
        "To hit.": "A d20 plus the bonus must **meet the AC**. A natural 1 misses and a natural 20 hits. "
        "A touch attack goes against touch AC.",
        "Criticals.": "A hit in the threat range is confirmed by a second roll at the same bonus. "
        "Then roll the damage again, bonuses included, for each step of the multiplier. "
        "Extra dice count once.",
        "Damage.": "A hit deals at least 1. **DR** then comes off each hit's weapon damage, unless the "
        "attack bypasses it, and may leave 0. Energy resistance comes off each hit's energy damage.",
        "Full attack.": "More than one attack takes the whole round, with only a 5-foot step. "
        "After a move or a charge there is one attack. "
        "Rend adds its damage once, when enough of its attacks hit.",
        "Saves.": "Meet the DC. A natural 1 fails and a natural 20 succeeds. Half damage rounds down. "
        "On a Reflex save for half, **evasion** takes none on a success; improved, also half on a failure.",
        "Maneuvers.": "A d20 plus CMB must **meet the CMD**; a natural 1 fails and a natural 20 succeeds. "
        "A grab is a free grapple on a hit. Maintaining it each round is a standard action, at +5.",
        "Dropping.": "At 0 hit points a character is disabled; below 0, dying, and loses 1 a round until a "
        "DC 10 Constitution check (less the negative total) succeeds. "
        "Death comes at minus the Constitution score.",
    },
    rules_for_screen=("To hit.", "Damage.", "Full attack.", "Saves."),
    situations={
        "Attacker flanks": "+2 to hit: the **flanking** row",
        "Target is flat-footed": "the **flat-footed** row",
        "Target is helpless": "flat-footed AC −5, and +4 to hit in melee: its own row",
        "Attacker charges": "one attack at +2 to hit; its own AC is −2",
        "Attacker is shaken or sickened": "−2 to hit (sickened: also −2 damage a hit)",
        "Attacker is prone": "−4 to hit in melee",
        "Target is prone": "AC −4 in melee, +4 at range",
        "Target has cover": "AC +4",
        "Target fights defensively": "AC +2",
    },
)
FIFTH_WORDING = GameWording(
    title="Fifth edition",
    rules={
        "To hit.": "A d20 plus the bonus must **meet the AC**. A natural 1 misses and a natural 20 hits.",
        "Criticals.": "On a natural 20, roll **all the damage dice twice** and add the modifier once.",
        "Advantage.": "Roll two d20s and keep the higher; with disadvantage, the lower. "
        "Any of each cancel out, and neither stacks.",
        "Damage.": "It is never less than 0. **Resistance** halves each hit's damage of that type, "
        "rounding down; vulnerability doubles it.",
        "Saves.": "Meet the DC; a natural 1 or 20 means nothing more. Half damage rounds down. "
        "On a Dexterity save for half, **evasion** takes none on a success and half on a failure.",
        "Recharge.": "At the start of the monster's turn, roll a d6 for each spent action.",
        "Dropping.": "At 0 hit points a character falls, and rolls a d20 each turn: 10 or more succeeds. "
        "Three successes stabilize and three failures kill. A 20 restores 1 hit point; a 1 is two failures. "
        "Damage at 0 is a failure, and a critical is two.",
    },
    rules_for_screen=("To hit.", "Criticals.", "Saves.", "Recharge."),
    situations={
        "Target is restrained, stunned or blinded": "the **advantage** row",
        "Target is prone": "**advantage** within 5\u00a0ft.; otherwise **disadvantage**",
        "Target dodges, or is unseen": "**disadvantage**",
        "Attacker is poisoned, frightened, prone or restrained": "**disadvantage**",
        "Target is paralyzed or unconscious": "advantage, and criticals within 5\u00a0ft.: its own row",
        "Target has half cover": "AC +2",
        "Target has three-quarters cover, or casts *shield*": "AC +5",
    },
)
MAX_CRITICALS = (
    "On a natural 20, take **the highest roll of the damage dice**, then add a roll and the modifier."
)
"""The 5e rule on criticals, under the house rule `criticals = "max"`."""
