"""The words that head the parts of a stat block, on cards, on sheets and in the terminal."""

from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.vocabulary import ActionKind

ACTION_TITLES = {
    ActionKind.ACTION: "Actions",
    ActionKind.BONUS_ACTION: "Bonus actions",
    ActionKind.REACTION: "Reactions",
    ActionKind.LEGENDARY: "Legendary actions",
    ActionKind.MYTHIC: "Mythic actions",
    ActionKind.LAIR: "Lair actions",
}


def badge(monster: Monster) -> str:
    """Such as "CR 5"."""
    if monster.entry.cr:
        return f"CR {monster.entry.cr}"
    return ""
