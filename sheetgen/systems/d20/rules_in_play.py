"""The conditions and rules that can come up in one fight. `reading.rule_book` picks them."""

from dataclasses import dataclass

from sheetgen.systems.rule_book import Rule


@dataclass(frozen=True)
class RulesInPlay:
    """What a sheet explains at its foot, each in the order of printing."""

    conditions: tuple[Rule, ...] = ()
    notes: tuple[Rule, ...] = ()
    senses: tuple[Rule, ...] = ()
    """The user's own notes on a sense are among the `notes`, as those are never left out."""
