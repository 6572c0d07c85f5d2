"""`template` and `adjust` through `extends`. A creature's system does the rewriting."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sheetgen import limits
from sheetgen.problems import KeyPath, Problem, quoted
from sheetgen.source.keys import match_key, model_keys, spellings
from sheetgen.source.tree import Node
from sheetgen.source.validation import validate
from sheetgen.systems.context import VariantLayer
from sheetgen.systems.entries import Creature, Entry
from sheetgen.systems.registry import SYSTEMS

VARIANT_KEYS = ("template", "adjust")
_SPELLINGS = spellings(VARIANT_KEYS)
# Typed beside `extends`, these say what the variant is worth once it has been changed.
_RATING_KEYS = ("cr", "xp", "level")


def has_variant_keys(node: Node) -> bool:
    """Whether an entry itself asks for a change."""
    return any(key in (node.table or {}) for key in VARIANT_KEYS)


def without_foreign_keys(node: Node, model: type[Entry], problems: list[Problem]) -> Node:
    """A creature less those of these keys that its game does not have, with a warning for each."""
    if not issubclass(model, Creature) or node.table is None:
        return node
    table = {}
    for key, value in node.table.items():
        if _is_foreign(key, model):
            message = (
                f"{quoted(key)} is left out, as this game does not have it. "
                'Use "extends", and type the numbers that differ.'
            )
            problems.append(value.place.problem(message, "warning"))
        else:
            table[key] = value
    return node._replace(table=table)


@lru_cache(maxsize=1024)
def _is_foreign(key: str, model: type[Entry]) -> bool:
    return key not in model_keys(model) and match_key(key, _SPELLINGS) is not None


def varied(entry: Entry, node: Node, askers: Sequence[Node], problems: list[Problem]) -> Entry | None:
    """The entry with the changes that `askers` ask for: its ancestors, eldest first, and perhaps itself.

    None, with the problem reported, if one of them asks wrongly.
    """
    if not askers or not isinstance(entry, Creature):
        return entry
    known = [key for key in VARIANT_KEYS if key in model_keys(type(entry))]
    if not known:
        return entry
    if len(askers) > limits.VARIANTS:
        message = (
            f'it inherits "template" or "adjust" more than the limit of {limits.VARIANTS} times. '
            "Join some of them."
        )
        problems.append(node.place.problem(message))
        return None
    vary = SYSTEMS[entry.system].vary if entry.system else None
    if vary is None:
        message = '"template" and "adjust" are left out, as it has no system. Add a line like system = "5e".'
        problems.append(node.place.problem(message, "warning"))
        return entry

    layers = []
    for asker in askers:
        wanted = ["name", *known]
        if (entry.rating_key,) not in _kept_keys(asker, asker):
            wanted.append(entry.rating_key)
        own = {key: value for key, value in (asker.table or {}).items() if key in wanted}
        keys = validate(asker._replace(table=own), type(entry), problems)
        if keys is None:
            return None
        layers.append(VariantLayer(keys, _kept_keys(node, asker)))
    rewritten, findings = vary(entry, layers)
    for number, finding in findings:
        problems.append(askers[number].place_of(finding.key).problem(finding.message, finding.severity))
    assert isinstance(rewritten, Entry)
    return rewritten


def _kept_keys(node: Node, asker: Node) -> frozenset[KeyPath]:
    """The keys of an entry that were typed after `asker` asked for its change."""
    seen = {_origin(value) for _, value in _plain_values(asker)}
    kept = {key for key, value in _plain_values(node) if _origin(value) not in seen}
    if "extends" in (asker.table or {}):
        for key, value in _plain_values(asker):
            is_its_own = _origin(value)[: -len(key)] == _origin(asker)
            if is_its_own and str(key[-1]).casefold() in _RATING_KEYS:
                kept.add(key)
    return frozenset(kept)


def _origin(node: Node) -> tuple[object, ...]:
    return (node.place.file.path, *node.place.key)


def _plain_values(node: Node, key: KeyPath = ()) -> Iterator[tuple[KeyPath, Node]]:
    if node.table is not None:
        for name, value in node.table.items():
            yield from _plain_values(value, (*key, name))
    elif node.items is not None:
        for number, item in enumerate(node.items):
            yield from _plain_values(item, (*key, number))
    else:
        yield key, node
