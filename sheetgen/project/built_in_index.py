"""The systems' built-in entries, as the last place where a name is looked for."""

from collections.abc import Callable, Sequence
from pathlib import Path

from sheetgen.project.document import Document, RawEntry, read_document
from sheetgen.source.merging import fold_name
from sheetgen.systems.built_in import read_built_in
from sheetgen.systems.context import HouseRules
from sheetgen.systems.registry import SYSTEMS

# Of two built-in entries with one name, the rule comes before the spell. Its file is also far shorter.
_FIRST_KINDS = ("condition", "note", "table")


class BuiltInIndex:
    """Reads a file only when it is asked for entries of a kind that the file holds.

    `house_rules` gives the rules in force in a file, which may choose an edition.
    """

    def __init__(self, house_rules: Callable[[Document], HouseRules]) -> None:
        self._house_rules = house_rules
        self._documents: dict[Path, Document] = {}
        self._by_name: dict[tuple[str, tuple[Path, ...]], dict[str, RawEntry]] = {}

    def entries(self, kind: str, system: str | None, asker: Document) -> dict[str, RawEntry]:
        """The system's entries of a kind, by folded name, under the house rules of the file that asks."""
        if system is None:
            return {}
        paths = tuple(SYSTEMS[system].built_in(kind, self._house_rules(asker)))
        if (kind, paths) not in self._by_name:
            by_name = {}
            for path in paths:
                for raw in self._document(path, system).entries:
                    if raw.kind == kind:
                        by_name[fold_name(raw.name)] = raw
            self._by_name[kind, paths] = by_name
        return self._by_name[kind, paths]

    def find(self, name: str, kinds: Sequence[str], system: str | None, asker: Document) -> RawEntry | None:
        """The entry of that name, if there is one."""
        for kind in sorted(kinds, key=lambda kind: kind not in _FIRST_KINDS):
            found = self.entries(kind, system, asker).get(fold_name(name))
            if found:
                return found
        return None

    def has(self, raw: RawEntry) -> bool:
        """Whether the entry is a built-in one."""
        return raw.document in self._documents.values()

    def with_tag(self, tag: str, kinds: Sequence[str], system: str, asker: Document) -> list[RawEntry]:
        """The entries of those kinds that have the tag, in the order of their files."""
        found: list[RawEntry] = []
        for kind in kinds:
            found += [
                raw for raw in self.entries(kind, system, asker).values() if tag in raw.data.get("tags", ())
            ]
        documents = list(dict.fromkeys(raw.document for raw in found))
        return [raw for document in documents for raw in document.entries if raw in found]

    def _document(self, path: Path, system: str) -> Document:
        if path not in self._documents:
            self._documents[path] = read_document(read_built_in(path))
            self._documents[path].system = system
        return self._documents[path]
