"""The foot of an encounter sheet: what each condition does, and the rules that can come up."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.blocks import Prose
from sheetgen.systems.conventions import named_prose, one_paragraph
from sheetgen.systems.d20.analysis.fight import FoeAnalysis
from sheetgen.systems.d20.rules_in_play import RulesInPlay
from sheetgen.systems.rule_book import Rule

_CRITICALS = (
    "On a hit in the crit range, roll again: if that hits, deal the crit figure, or roll damage twice "
    "(×3: thrice), extra dice once."
)


def critical_rule(foes: Sequence[FoeAnalysis]) -> tuple[Prose, ...]:
    """How to confirm a critical, in a game that does so and a fight that can have one."""
    for foe in foes:
        if foe.group.monster.ruleset.confirms_criticals and any(each.attack.damage for each in foe.attacks):
            return (named_prose("Criticals", _CRITICALS),)
    return ()


def foot_rules(rules: RulesInPlay) -> tuple[Prose, ...]:
    """A short paragraph for each."""
    senses = (replace(_paragraph(rule), is_spare=True) for rule in rules.senses)
    return (*map(_paragraph, (*rules.conditions, *rules.notes)), *senses)


def _paragraph(rule: Rule) -> Prose:
    return named_prose(rule.name, one_paragraph(rule.text))
