"""Looks up the conditions and rules of a fight: the user's own, or else those that are built in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sheetgen.source.merging import fold_name
from sheetgen.systems.built_in import BuiltInFiles, built_in_entries
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.entries import Entry
from sheetgen.systems.text_entries import Condition, NoteEntry

Rule = Condition | NoteEntry


@dataclass(frozen=True)
class RuleBook:
    """The conditions and notes that one monster's fight may need."""

    own: Sequence[Rule]
    """The user's, the nearest first."""
    conditions: Mapping[str, Condition]
    notes: Mapping[str, NoteEntry]
    worked_out: frozenset[str] = frozenset()
    """The feats whose finished numbers the monster's panel has. Only the user's own notes on them print."""

    def own_named(self, name: str) -> Rule | None:
        """The user's entry of that name, of either kind."""
        return next((rule for rule in self.own if fold_name(rule.name) == fold_name(name)), None)

    def condition(self, name: str) -> Rule | None:
        """The text for a condition."""
        return self.own_named(name) or self.conditions.get(name)

    def note(self, name: str) -> Rule | None:
        """The text for a rule."""
        return self.own_named(name) or self.notes.get(name)


def rule_book_of(files: BuiltInFiles, resolved: ResolvedEntry[Entry]) -> RuleBook:
    """The rules that one creature may need."""
    return RuleBook(
        [entry for entry in resolved.peers if isinstance(entry, Rule)],
        built_in_entries(files, "condition", Condition, resolved.house_rules),
        built_in_entries(files, "note", NoteEntry, resolved.house_rules),
    )


def once_each(rules: Iterable[Rule | None]) -> dict[str, Rule]:
    """The first of each name, by its folded name."""
    by_name: dict[str, Rule] = {}
    for rule in filter(None, rules):
        by_name.setdefault(fold_name(rule.name), rule)
    return by_name


def is_named_in(text: str, name: str) -> bool:
    """Whether the text has the name as whole words, in any case."""
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.I))
