"""For the app: a file's entries and settings as values to edit, and the text that an edit gives.

Nothing here is public, and nothing here writes a file.
"""

import hashlib
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sheetgen.problems import KeyPath, Problem
from sheetgen.project import toml_edits
from sheetgen.project.document import RawEntry, read_document
from sheetgen.project.settings import PrintSettings
from sheetgen.project.workspace import DEFAULT_PATH as DEFAULT_PATH
from sheetgen.project.workspace import SETTINGS_FILE as SETTINGS_FILE
from sheetgen.project.workspace import Workspace
from sheetgen.project.workspace import project_root as project_root
from sheetgen.source.fields import Model
from sheetgen.source.toml_file import parse_toml
from sheetgen.source.tree import Node, Place, normalize_keys
from sheetgen.systems.kinds import RULES, model_of

TOP = "top"
"""The kind of the section that has a file's own `system` and `books`."""
PRINT = "print"
RULES_PREFIX = "rules."


@dataclass(frozen=True)
class FileSection:
    """One entry of a file, or one table of its settings."""

    kind: str
    """A kind of entry; or "top", "print", or a game's house rules such as "rules.5e"."""
    index: int
    """How many of its kind come before it in the file."""
    name: str
    system: str | None
    values: dict[str, Any]
    """As typed, but with the usual spelling of each key, and with nothing inherited."""
    node: Node = field(repr=False, compare=False)

    @property
    def version(self) -> str:
        """Changes whenever its values do, and not when the rest of its file does."""
        return hashlib.sha256(json.dumps(self.values).encode()).hexdigest()[:16]


class EditableFile:
    """The text of a TOML file, in sections. Raises InputError if it is not TOML."""

    def __init__(self, text: str, path: Path, shown: str, default_system: str | None = None) -> None:
        self._file = parse_toml(text, path, shown)
        self._document = read_document(self._file)
        self.system = self._document.system or default_system
        """The game of its entries, unless they name their own."""
        self.problems: list[Problem] = self._document.problems
        """What is wrong above the level of an entry's keys."""
        self.entries: list[FileSection] = []
        counts: dict[str, int] = {}
        for raw in self._document.entries:
            index = counts.get(raw.kind, 0)
            counts[raw.kind] = index + 1
            self.entries.append(self._entry(raw, index))

    def settings(self, kind: str) -> FileSection | None:
        """A table of settings, which is empty if the file lacks it. None if `kind` names no settings."""
        game = kind.removeprefix(RULES_PREFIX)
        if kind == TOP:
            own = {key: value for key, value in self._file.data.items() if key in ("system", "books")}
            table = {key: Node(Place(self._file, (key,)), value) for key, value in own.items()}
            node = Node(Place(self._file, ()), table=table)
        elif kind == PRINT:
            node = self._document.print or self._empty((PRINT,))
        elif kind.startswith(RULES_PREFIX) and game in RULES:
            node = self._document.rules.get(game) or self._empty(("rules", game))
        else:
            return None
        return FileSection(kind, 0, "", self.system, _for_json(node.plain()) if node.table else {}, node)

    def with_values(self, section: FileSection, values: Mapping[str, Any]) -> str:
        """The text with some of a section's keys set, or removed where the value is None."""
        return toml_edits.with_values(self._file, section.node, values)

    def without(self, entry: FileSection) -> str:
        """The text without one entry."""
        return toml_edits.without_table(self._file, entry.node.place.key)

    def with_entry(self, kind: str, values: Mapping[str, Any]) -> str | None:
        """The text with one more entry. None if the way that the file is typed allows none."""
        return toml_edits.with_entry(self._file, kind, values)

    def _entry(self, raw: RawEntry, index: int) -> FileSection:
        system = raw.own_system or self.system
        node = normalize_keys(raw.data, model_of(raw.kind, system), raw.place, [])
        return FileSection(raw.kind, index, raw.name, system, _for_json(node.plain()), node)

    def _empty(self, path: KeyPath) -> Node:
        return Node(Place(self._file, path), table={})


def model_of_section(kind: str, system: str | None) -> type[Model]:
    """The keys that an entry, the print settings or a game's house rules may have."""
    if kind == PRINT:
        return PrintSettings
    if kind.startswith(RULES_PREFIX):
        return RULES[kind.removeprefix(RULES_PREFIX)]
    return model_of(kind, system)


def files_of_entries(folder: Path, root: Path) -> tuple[list[Path], list[Problem]]:
    """The files that a build of the folder would read, and warnings of those that it would pass over."""
    warnings: list[Problem] = []
    if not folder.is_dir():
        return [], warnings
    return list(Workspace([folder], root=root).toml_files(folder, warnings)), warnings


def _for_json(value: Any) -> Any:
    """The value with text for what JSON cannot hold: dates, and numbers such as inf."""
    if isinstance(value, dict):
        return {key: _for_json(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_for_json(inner) for inner in value]
    if isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return str(value)
