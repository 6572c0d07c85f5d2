"""Finding, adding and removing entries in the course of an edit."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from sheetgen.api.editing import EditableFile, FileSection
from sheetgen.app.folder import ConflictError, Edit, ProjectFolder
from sheetgen.problems import InputError, quoted
from sheetgen.source.folding import fold_name
from sheetgen.systems.kinds import KINDS
from sheetgen.systems.registry import SYSTEMS

# An encounter's party is the characters of its own file, so these two kinds are kept together.
_WITH_THE_PARTY = ("pc", "encounter")


class Address(BaseModel):
    """Which entry or table of settings is meant, as the page last saw it."""

    file: str
    kind: str
    index: int = 0
    name: str = ""
    version: str | None = None
    """With none, it is found by its name, whatever it holds now."""

    def by_name(self) -> "Address":
        """The same section, whatever has been changed in it elsewhere."""
        return self.model_copy(update={"version": None})

    def forced(self, force: bool) -> "Address":
        """With `force`, the user has chosen their change over one that was made elsewhere."""
        return self.by_name() if force else self


def address_of(file: str, entry: FileSection) -> Address:
    """Where an entry of that file is."""
    return Address(file=file, kind=entry.kind, index=entry.index, name=entry.name)


def as_list(typed: object) -> list[Any]:
    """The items of a key that may be typed as a list, or as its one item."""
    return typed if isinstance(typed, list) else [typed]


def section_at(file: EditableFile, address: Address) -> FileSection:
    """The section that is meant, though others may have moved it.

    Raises ConflictError if it has changed since the address was given, and InputError if it is gone.
    """
    candidates = [entry for entry in file.entries if entry.kind == address.kind]
    candidates.sort(key=lambda entry: entry.index != address.index)
    if settings := file.settings(address.kind):
        candidates = [settings]
    for section in candidates:
        if section.version == address.version:
            return section
    called = quoted(address.name) if address.name else address.file
    for section in candidates:
        if section.name == address.name:
            if address.version is not None:
                raise ConflictError(f"{called} has been changed in another tab or program.")
            return section
    raise InputError(f"{called} has been renamed or removed in another tab or program.")


def add_entry(
    folder: ProjectFolder, edit: Edit, kind: str, system: str, values: Mapping[str, Any]
) -> Address:
    """Adds an entry: a character or an encounter beside the party, and any other in a file of its own."""
    if kind not in KINDS or system not in SYSTEMS:
        raise InputError(f"{quoted(system)} has no kind of entry {quoted(kind)}.")
    if kind in _WITH_THE_PARTY:
        name = _file_of_party(folder, system)
        if name and (address := add_to_file(edit, name, kind, system, values)):
            return address
        name = edit.free_name("game")
    else:
        name = edit.free_name(str(values.get("name") or kind), f"{kind}s")
    edit.write(name, f'system = "{system}"\n')
    edit.write(name, edit.open(name).with_entry(kind, values) or "")
    return _last_of(edit, name, kind)


def add_to_file(edit: Edit, name: str, kind: str, system: str, values: Mapping[str, Any]) -> Address | None:
    """Adds an entry at the end of a file. None if the file is written in a way that cannot take one."""
    file = edit.open(name)
    own = dict(values) if file.system == system else {**values, "system": system}
    text = file.with_entry(kind, own)
    if not text:
        return None
    edit.write(name, text)
    return _last_of(edit, name, kind)


def remove_entry(edit: Edit, address: Address) -> None:
    """Removes an entry, and its file too if nothing but the name of the game would be left."""
    file = edit.open(address.file)
    section = section_at(file, address)
    if section not in file.entries:
        raise InputError("settings cannot be removed. Empty their fields.")
    text = file.without(section)
    if text.strip() in ("", f'system = "{file.system}"'):
        edit.delete(address.file)
    else:
        edit.write(address.file, text)


def counts_of(encounter: FileSection) -> dict[str, Any]:
    """How many of each creature an encounter has, as typed."""
    typed = encounter.values.get("creatures", {})
    if isinstance(typed, dict):
        return typed
    return Counter(map(str, as_list(typed)))


def all_entries(project: ProjectFolder, *kinds: str) -> list[tuple[str, FileSection]]:
    """The project's entries of some kinds, each with the name of its file."""
    files, _ = project.listing()
    found = []
    for file in files:
        if file.content:
            found += [(file.name, entry) for entry in file.content.entries if entry.kind in kinds]
    return found


def mentions(entry: FileSection, name: str) -> bool:
    """Whether a name is anywhere in an entry, so that it may not be safe to remove what has that name."""
    return fold_name(name) in fold_name(str(entry.values))


def _file_of_party(folder: ProjectFolder, system: str) -> str | None:
    entries = all_entries(folder, *_WITH_THE_PARTY)
    for kind in _WITH_THE_PARTY:
        for file, entry in entries:
            if entry.kind == kind and entry.system == system:
                return file
    return None


def _last_of(edit: Edit, name: str, kind: str) -> Address:
    entry = [entry for entry in edit.open(name).entries if entry.kind == kind][-1]
    return address_of(name, entry)
