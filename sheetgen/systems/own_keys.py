"""A character's card and a tent for a system that gives neither: the entry's own keys, as they are."""

from dataclasses import dataclass
from typing import Any

from sheetgen.blocks import Card, Facts
from sheetgen.numbers import plain
from sheetgen.problems import Finding
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.contract import CardViews, TentSide
from sheetgen.systems.entries import Creature, Entry

_FIGURES_IN_A_ROW = 4


@dataclass(frozen=True)
class OwnKeys:
    """An entry, and the values of the keys that its system adds."""

    entry: Entry
    values: dict[str, Any]
    findings: tuple[Finding, ...] = ()


def own_keys(resolved: ResolvedEntry[Entry]) -> OwnKeys:
    """Its keys as JSON values, without those that every entry or creature has."""
    entry = resolved.entry
    shared = Creature if isinstance(entry, Creature) else Entry
    values = entry.model_dump(mode="json", by_alias=True, exclude=set(shared.model_fields), exclude_none=True)
    return OwnKeys(entry, values)


def plain_tent(resolved: ResolvedEntry[Entry]) -> TentSide:
    """The first two rows' worth of its keys that are whole numbers."""
    values = own_keys(resolved).values
    numbers = tuple((_label(key), plain(value)) for key, value in values.items() if type(value) is int)
    return TentSide(numbers[:_FIGURES_IN_A_ROW], numbers[_FIGURES_IN_A_ROW : 2 * _FIGURES_IN_A_ROW])


def _card(keys: OwnKeys) -> Card:
    facts = tuple((_label(key), _text(value)) for key, value in keys.values.items() if _text(value))
    blocks = (Facts(facts),) if facts else ()
    return Card(keys.entry.name, blocks, badge="PC", family=keys.entry.system or "general")


def _label(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _text(value: object) -> str:
    """Nothing for a value that is empty or false."""
    if value is False:
        return ""
    if value is True:
        return "yes"
    if isinstance(value, dict):
        return ", ".join(f"{key} {_text(item)}" for key, item in value.items() if _text(item))
    if isinstance(value, list):
        return "; ".join(filter(None, map(_text, value)))
    return str(value)


PLAIN_CHARACTER: CardViews[Entry, OwnKeys] = CardViews(own_keys, _card, lambda keys: {"keys": keys.values})
