"""The short line that says what `template` and `adjust` have done to a monster."""

from sheetgen.systems.d20.blocks.typography import with_unbroken_numbers
from sheetgen.systems.d20.combatant import Monster


def variant_facts(monster: Monster) -> list[tuple[str, str]]:
    """What was applied, and what was left unchanged, each with its label. Most monsters have neither."""
    variation = monster.variation
    applied = with_unbroken_numbers("; ".join(variation.applied))
    facts = [("Already counted:", applied), ("Not adjusted", ", ".join(variation.unchanged))]
    return [(label, text) for label, text in facts if text]
