"""The words on the page that differ between the d20 games."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class GameWording:
    """What one game's rules page and encounter sheets say."""

    title: str
    rules: Mapping[str, str]
    """The rules behind the numbers, each by its lead."""
    rules_for_screen: tuple[str, ...]
    """The leads of those that the built-in reference does not have."""
    situations: Mapping[str, str]
    """Which row of an exact chart to read, by what has changed in the fight."""
    when_to_roll_singly: str
    """The end of the sentence "Roll one attack at a time"."""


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
        "Saves.": "Meet the DC. A natural 1 fails and a natural 20 succeeds. Half damage rounds down.",
        "Dropping.": "At 0 hit points a character is disabled; below 0, dying, and loses 1 a round until a "
        "DC 10 Constitution check (less the negative total) succeeds. "
        "Death comes at minus the Constitution score.",
    },
    rules_for_screen=("To hit.", "Damage.", "Full attack.", "Saves."),
    situations={
        "Attacker flanks": "AC 2 lower",
        "Attacker charges": "one attack, needing 2 less; its own AC is −2",
        "Attacker is shaken or sickened": "AC 2 higher (sickened: also −2 damage a hit)",
        "Attacker is prone": "AC 4 higher, in melee",
        "Target is prone": "AC 4 lower in melee, 4 higher at range",
        "Target is flat-footed": "the row of its flat-footed AC",
        "Target has cover": "AC 4 higher",
        "Target fights defensively": "AC 2 higher",
    },
    when_to_roll_singly="after a move or a charge (+2 to hit, and −2 AC for a round), for an attack of "
    "opportunity, against two targets, or where no row fits. Flanking is +2 to hit.",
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
        "Saves.": "Meet the DC; a natural 1 or 20 means nothing more. Half damage rounds down.",
        "Recharge.": "At the start of the monster's turn, roll a d6 for each spent action.",
        "Dropping.": "At 0 hit points a character falls, and rolls a d20 each turn: 10 or more succeeds. "
        "Three successes stabilize and three failures kill. A 20 restores 1 hit point; a 1 is two failures. "
        "Damage at 0 is a failure, and a critical is two.",
    },
    rules_for_screen=("To hit.", "Saves.", "Recharge."),
    situations={
        "Target has half cover": "AC 2 higher",
        "Target has three-quarters cover, or casts *shield*": "AC 5 higher; if no row fits, roll each attack",
        "Target is prone": "advantage within 5 feet; otherwise disadvantage",
        "Target is restrained, stunned or blinded": "advantage",
        "Target dodges, or is unseen": "disadvantage",
        "Attacker is poisoned, frightened, prone or restrained": "disadvantage",
    },
    when_to_roll_singly="to split attacks, or if no row fits.",
)
