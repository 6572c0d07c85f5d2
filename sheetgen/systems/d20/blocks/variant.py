"""The short line that says what `template` and `adjust` have done to a monster."""

import re

from sheetgen.systems.d20.combatant import Monster

# The space of "hit -1" or "hp 50%", at which no line should end
_BEFORE_A_NUMBER = re.compile(r" (?=[+-]?[0-9])")


def variant_facts(monster: Monster) -> list[tuple[str, str]]:
    """What was applied, and what was left unchanged, each with its label. Most monsters have neither."""
    variation = monster.variation
    applied = _BEFORE_A_NUMBER.sub("\u00a0", "; ".join(variation.applied)).replace("\u00a0-", "\u00a0−")
    facts = [("Already counted:", applied), ("Not adjusted", ", ".join(variation.unchanged))]
    return [(label, text) for label, text in facts if text]
