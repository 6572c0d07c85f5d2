"""The foot of an encounter sheet: what each condition does, and the rules that can come up."""

from dataclasses import replace

from sheetgen.blocks import Prose
from sheetgen.systems.conventions import named_prose
from sheetgen.systems.d20.blocks.wording import one_paragraph
from sheetgen.systems.d20.rules_in_play import Rule, RulesInPlay


def foot_rules(rules: RulesInPlay) -> tuple[Prose, ...]:
    """A short paragraph for each."""
    senses = (replace(_paragraph(rule), is_spare=True) for rule in rules.senses)
    return (*map(_paragraph, (*rules.conditions, *rules.notes)), *senses)


def _paragraph(rule: Rule) -> Prose:
    return named_prose(rule.name, one_paragraph(rule.text))
