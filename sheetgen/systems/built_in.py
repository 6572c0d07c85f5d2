"""The entries that come with a system, such as its conditions and spells.

They are ordinary TOML files. Each is parsed once, when it is first needed, and an entry is validated only
when it is asked for.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from sheetgen.problems import InputError, Problem
from sheetgen.source.merging import fold_name
from sheetgen.source.toml_file import TomlFile, parse_toml
from sheetgen.source.tree import Place, normalize_keys
from sheetgen.source.validation import validate
from sheetgen.systems.context import HouseRules
from sheetgen.systems.entries import Entry

EntryT = TypeVar("EntryT", bound=Entry)

BuiltInFiles = Callable[[str, HouseRules], Sequence[Path]]
"""Gives a system's files of one kind of entry. An entry replaces any of its name in an earlier file."""


def no_files(kind: str, house_rules: HouseRules) -> Sequence[Path]:
    """The `BuiltInFiles` of a system that comes with no entries."""
    return ()


@cache
def read_built_in(path: Path) -> TomlFile:
    """One of the files, parsed. Every run shares its data, so nothing may change it."""
    return parse_toml(path.read_text(encoding="utf-8"), path, f"built-in {path.parent.name}/{path.name}")


class BuiltInEntries(Mapping[str, EntryT]):
    """Entries of one kind by name, in any case. Its keys are the names as printed, in the files' order."""

    def __init__(self, paths: Sequence[Path], kind: str, model: type[EntryT]) -> None:
        self._model = model
        self._typed: dict[str, tuple[dict[str, Any], Place]] = {}
        self._valid: dict[str, EntryT] = {}
        for file in map(read_built_in, paths):
            for index, data in enumerate(file.data.get(kind, ())):
                self._typed[fold_name(data["name"])] = (data, Place(file, (kind, index)))

    def __getitem__(self, name: str) -> EntryT:
        key = fold_name(name)
        if key not in self._valid:
            self._valid[key] = self._validate(*self._typed[key])
        return self._valid[key]

    def __contains__(self, name: object) -> bool:
        return fold_name(name) in self._typed

    def __iter__(self) -> Iterator[str]:
        return (data["name"] for data, _ in self._typed.values())

    def __len__(self) -> int:
        return len(self._typed)

    def _validate(self, data: dict[str, Any], place: Place) -> EntryT:
        problems: list[Problem] = []
        with_system = {"system": place.file.data.get("system"), **data}
        entry = validate(normalize_keys(with_system, self._model, place, problems), self._model, problems)
        if entry is None:
            raise InputError(*problems)
        return entry


def built_in_entries(
    files: BuiltInFiles, kind: str, model: type[EntryT], house_rules: HouseRules
) -> Mapping[str, EntryT]:
    """A system's own entries of a kind, by name. A project's replacements for them are not among these."""
    return _entries_in(tuple(files(kind, house_rules)), kind, model)


@cache
def _entries_in(paths: tuple[Path, ...], kind: str, model: type[Entry]) -> BuiltInEntries[Any]:
    return BuiltInEntries(paths, kind, model)
