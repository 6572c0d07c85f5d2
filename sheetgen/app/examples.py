"""The starter's monsters and encounters, which can go once a project has a fight of its own."""

from functools import cache
from pathlib import Path
from typing import Any

from sheetgen.api.editing import EditableFile, FileSection
from sheetgen.app.entries import Address, address_of, all_entries, counts_of, mentions
from sheetgen.app.folder import ProjectFolder
from sheetgen.systems.contract import System
from sheetgen.systems.kinds import KINDS


def starter_entries(system: System[Any, Any]) -> list[FileSection]:
    """What a new project of this game begins with."""
    return list(_read(system.starter).entries)


@cache
def _read(starter: Path) -> EditableFile:
    return EditableFile(starter.read_text(encoding="utf-8"), starter, starter.name)


def spare_examples(project: ProjectFolder, system: System[Any, Any]) -> list[Address]:
    """Those that are unchanged and that nothing else names. None until the user has a fight with monsters."""
    examples = [_as_given(each) for each in starter_entries(system) if each.kind in ("creature", "encounter")]
    entries = all_entries(project, *KINDS)
    spare = [(file, entry) for file, entry in entries if _as_given(entry) in examples]
    staying = [entry for file, entry in entries if (file, entry) not in spare]
    if not any(entry.kind == "encounter" and counts_of(entry) for entry in staying):
        return []
    # An example that has to stay may itself name another.
    while named := [pair for pair in spare if any(mentions(entry, pair[1].name) for entry in staying)]:
        staying += [entry for _, entry in named]
        spare = [pair for pair in spare if pair not in named]
    return [address_of(file, entry) for file, entry in spare]


def _as_given(entry: FileSection) -> tuple[str, dict[str, Any]]:
    """Clearing the example characters takes them out of an encounter, which is an example still."""
    return entry.kind, {key: value for key, value in entry.values.items() if key != "party"}
