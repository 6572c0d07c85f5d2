"""`extends` and `remove`, through any depth."""

from dataclasses import dataclass

from sheetgen import limits
from sheetgen.problems import InputError, Problem, Suggestions, listed, quoted
from sheetgen.project.document import Document, RawEntry
from sheetgen.project.name_index import NameIndex
from sheetgen.project.outdated_xp import without_outdated_xp
from sheetgen.project.shelf.book import Book
from sheetgen.project.signed_values import signed_replacements
from sheetgen.project.variants import VARIANT_KEYS, has_variant_keys
from sheetgen.source.merging import fold_name, merge, removable_names, remove_named
from sheetgen.source.tree import Node, normalize_keys
from sheetgen.systems.entries import Entry
from sheetgen.systems.kinds import model_of

_NOT_INHERITED = ("name", "count", "extends", "remove", *VARIANT_KEYS)


@dataclass(frozen=True)
class _Lineage:
    """An entry's parent, and the nearest system set on an entry, and on a file, up the line."""

    parent: RawEntry | None = None
    entry_system: str | None = None
    file_system: str | None = None
    books: tuple[Book, ...] = ()
    """Those that it and its ancestors are in."""


class Inheritance:
    """Lays each entry's keys over those of its ancestors.

    Lines are walked in loops and remembered, so that a line of thousands is neither deep nor slow.
    """

    def __init__(self, names: NameIndex, problems: list[Problem]) -> None:
        self._names = names
        self._problems = problems
        self._lineages: dict[RawEntry, _Lineage | None] = {}
        self._nodes: dict[tuple[RawEntry, type[Entry]], Node | None] = {}
        self._askers: dict[tuple[RawEntry, type[Entry]], tuple[Node, ...]] = {}
        self._reported = set[Document](names.selected)
        self._suggestions = Suggestions()
        self._inherited_values = 0
        self.sizes: dict[RawEntry, tuple[int, int]] = {}
        """The values and the characters of each entry that has been read, with what it inherits."""

    def with_inherited_keys(self, raw: RawEntry) -> tuple[Node, type[Entry]] | None:
        """The entry with all that it inherits, and its model; or None, with the problem reported."""
        lineage = self._lineage(raw)
        if lineage is None:
            return None
        system = lineage.entry_system or lineage.file_system or self._names.default_system
        model = model_of(raw.kind, system)
        node = self._node(raw, model)
        if node is None:
            return None
        if system and node.table is not None:
            node = node._replace(table=node.table | {"system": Node(raw.place_of("system"), system)})
        return node, model

    def variant_askers(self, raw: RawEntry, model: type[Entry]) -> tuple[Node, ...]:
        """The entries of its line that have `template` or `adjust`, eldest first, itself included."""
        return self._askers.get((raw, model), ())

    def books_behind(self, raw: RawEntry) -> tuple[Book, ...]:
        """The books that an entry and its ancestors are in, the nearest first."""
        lineage = self._lineage(raw)
        return lineage.books if lineage else ()

    def _lineage(self, raw: RawEntry) -> _Lineage | None:
        """None if the entry, or one above it, has no sound parent."""
        parents: dict[RawEntry, RawEntry | None] = {}
        current: RawEntry | None = raw
        while current and current not in self._lineages:
            parents[current] = None
            parent = None
            if current.extends and not current.is_broken:
                parent = self._find_parent(current, parents)
            if current.is_broken or (current.extends and not parent):
                self._report_file_of(current)
                self._lineages |= dict.fromkeys(parents)
                return None
            parents[current] = parent
            current = parent
        for child, parent in reversed(parents.items()):
            self._lineages[child] = self._lineage_below(parent, child)
        return self._lineages[raw]

    def _lineage_below(self, parent: RawEntry | None, child: RawEntry) -> _Lineage | None:
        above = self._lineages[parent] if parent else _Lineage()
        if above is None:
            return None
        books = tuple(dict.fromkeys(filter(None, [child.document.book, *above.books])))
        return _Lineage(
            parent, child.own_system or above.entry_system, child.document.system or above.file_system, books
        )

    def _report_file_of(self, raw: RawEntry) -> None:
        """The problems of a file outside PATH matter only once they spoil an entry that is needed."""
        if raw.is_broken and raw.document not in self._reported:
            self._reported.add(raw.document)
            self._problems += raw.document.problems

    def _find_parent(self, raw: RawEntry, descendants: dict[RawEntry, RawEntry | None]) -> RawEntry | None:
        """None, with the problem reported, if the name is unknown or leads round in a cycle."""
        place = raw.place_of("extends")
        parent = self._names.resolve(raw.extends, (raw.kind,), raw, place, self._names.system_of(raw))
        if parent is None or parent not in descendants:
            return parent
        line = list(descendants)
        cycle = [*line[line.index(parent) :], parent]
        names = listed([quoted(member.name) for member in cycle], " -> ")
        message = f'"extends" goes round in a cycle: {names}. Remove one of these links.'
        self._problems.append(place.problem(message))
        return None

    def _node(self, raw: RawEntry, model: type[Entry]) -> Node | None:
        """None if the entry, or one above it, is too large."""
        unmerged: list[RawEntry] = []
        parent: RawEntry | None = raw
        while parent and (parent, model) not in self._nodes:
            unmerged.append(parent)
            lineage = self._lineages[parent]
            parent = lineage.parent if lineage else None
        for child in reversed(unmerged):
            above = self._nodes[parent, model] if parent else Node(child.place, table={})
            self._nodes[child, model] = None
            if above is not None:
                self._nodes[child, model] = self._lay_over(above, child, model)
            askers = self.variant_askers(parent, model) if parent else ()
            node = self._nodes[child, model]
            if node and has_variant_keys(node) and len(askers) <= limits.VARIANTS:
                askers = (*askers, node)
            self._askers[child, model] = askers
            parent = child
        return self._nodes[raw, model]

    def _lay_over(self, above: Node, raw: RawEntry, model: type[Entry]) -> Node | None:
        own = normalize_keys(raw.data, model, raw.place, self._problems)
        inherited = {key: node for key, node in (above.table or {}).items() if key not in _NOT_INHERITED}
        base = self._apply_remove(Node(own.place, table=inherited), own)
        if raw.extends:
            self._problems += signed_replacements(base, own)
            if "xp" in model.model_fields:
                base = without_outdated_xp(base, own)
        node = merge(base, own) if inherited else own
        values, characters = self.sizes[raw] = _measure(node.plain())
        if characters > limits.ENTRY_CHARACTERS:
            message = f"its text is over the limit of {limits.ENTRY_CHARACTERS:,} characters. Split it up."
            self._problems.append(raw.place.problem(message))
            return None
        if inherited:
            self._inherited_values += values
        if self._inherited_values > limits.INHERITED_VALUES:
            raise InputError(
                f'the entries that use "extends" hold more than the limit of {limits.INHERITED_VALUES:,} '
                "values in all. Print fewer files at a time."
            )
        return node

    def _apply_remove(self, base: Node, own: Node) -> Node:
        """What is inherited, less the items that the entry's `remove` names."""
        remove = (own.table or {}).get("remove")
        if remove is None:
            return base
        typed = remove.value if isinstance(remove.value, list) else [remove.value]
        names = [str(name) for name in typed if not isinstance(name, list | dict | bool)]
        inherited = list(removable_names(base))
        known = set(map(fold_name, inherited))
        for name in names:
            if fold_name(name) not in known:
                remedy = self._suggestions.near(name, inherited) or ' Take it out of "remove".'
                message = f"it inherits nothing named {quoted(name)}.{remedy}"
                self._problems.append(remove.place.problem(message))
        return remove_named(base, set(map(fold_name, names)))


def _measure(entry: dict[str, object]) -> tuple[int, int]:
    """How many values an entry holds, and its characters, in which any other value counts as one."""
    values = 0
    characters = 0
    waiting = list(entry.values())
    while waiting and characters <= limits.ENTRY_CHARACTERS:
        value = waiting.pop()
        values += 1
        characters += max(1, len(value)) if isinstance(value, str) else 1
        if isinstance(value, dict):
            characters += sum(map(len, value))
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value
    return values, characters
