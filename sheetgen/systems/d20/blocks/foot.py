"""The foot of an encounter sheet: what each condition does, and the rules that can come up."""

from sheetgen.blocks import Prose
from sheetgen.systems.conventions import named_prose
from sheetgen.systems.d20.blocks.wording import one_paragraph
from sheetgen.systems.d20.rules_in_play import RulesInPlay


def foot_rules(rules: RulesInPlay) -> tuple[Prose, ...]:
    """A short paragraph for each."""
    return tuple(
        named_prose(rule.name, one_paragraph(rule.text)) for rule in (*rules.conditions, *rules.notes)
    )
