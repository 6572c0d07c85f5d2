"""Putting imported files into the project, so that no two entries of a kind share a name."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sheetgen.api.editing import EditableFile, FileSection
from sheetgen.api.importing import NewFile
from sheetgen.app.entries import Address, add_entry, address_of, all_entries, remove_entry
from sheetgen.app.folder import Edit, ProjectFolder
from sheetgen.source.folding import fold_name
from sheetgen.systems.kinds import KINDS

Namesakes = Literal["skip", "rename", "replace"]
"""What becomes of a new entry whose name the project has already."""

_Key = tuple[str, str]


def own_names(project: ProjectFolder) -> dict[_Key, Address]:
    """The project's entries, by kind and folded name."""
    return {_key(entry): address_of(file, entry) for file, entry in all_entries(project, *KINDS)}


def unused_name(project: ProjectFolder, kind: str, name: str) -> str:
    """The name, with a number after it if the project has an entry of that kind and name."""
    return _free_name(kind, name, set(own_names(project)))


def _free_name(kind: str, name: str, taken: set[_Key]) -> str:
    """Such as "Goblin 2", if "Goblin" is taken."""
    free = name
    number = 1
    while (kind, fold_name(free)) in taken:
        number += 1
        free = f"{name} {number}"
    return free


@dataclass
class Arrivals:
    """One import, in the course of an edit."""

    project: ProjectFolder
    edit: Edit
    namesakes: Namesakes
    added: list[tuple[Address, str | None]] = field(default_factory=list)
    """Each new entry, with its game."""
    skipped: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    _new_names: dict[_Key, str] = field(default_factory=dict)
    """For the new entries that give way to the project's own."""
    _party_files: dict[str, str] = field(default_factory=dict)

    def add(self, files: list[NewFile]) -> None:
        """Writes each file, less what is skipped. Files of characters alone join the party's."""
        own = own_names(self.project)
        arriving = {(kind, fold_name(name)): name for file in files for kind, name in file.names}
        taken = own.keys() | arriving.keys()
        shared = [key for key in arriving if key in own]
        for key in shared:
            if self.namesakes == "replace":
                remove_entry(self.edit, own[key])
                self.replaced.append(own[key].name)
            elif self.namesakes == "rename":
                self._new_names[key] = _free_name(key[0], arriving[key], taken)
                taken.add((key[0], fold_name(self._new_names[key])))
        unwanted = set(shared) if self.namesakes == "skip" else set()
        seen: set[_Key] = set()
        for file in files:
            self._write(file.title, self._without_namesakes(file.text, unwanted, seen, taken))

    def _without_namesakes(self, text: str, unwanted: set[_Key], seen: set[_Key], taken: set[_Key]) -> str:
        file = _parsed(text)
        position = 0
        while position < len(file.entries):
            entry = file.entries[position]
            if _key(entry) in unwanted:
                self.skipped.append(entry.name)
                text = file.without(entry)
                file = _parsed(text)
                continue
            changes = self._references_to_renamed(entry)
            name = self._new_names.get(_key(entry), entry.name)
            if _key(entry) in seen:
                name = _free_name(entry.kind, entry.name, taken)
                taken.add((entry.kind, fold_name(name)))
            seen.add(_key(entry))
            if name != entry.name:
                changes["name"] = name
                self.renamed.append(name)
            if changes:
                text = file.with_values(entry, changes)
                file = _parsed(text)
            position += 1
        return text

    def _references_to_renamed(self, entry: FileSection) -> dict[str, object]:
        """A new variant or encounter still means the creature that came with it."""

        def renamed(kind: str, name: object) -> str:
            return self._new_names.get((kind, fold_name(str(name))), str(name))

        values = entry.values
        changed: dict[str, object] = {}
        if "extends" in values and fold_name(str(values["extends"])) != fold_name(entry.name):
            changed["extends"] = renamed(entry.kind, values["extends"])
        for key, kind in (("creatures", "creature"), ("party", "pc"), ("weapons", "weapon")):
            named = values.get(key)
            if isinstance(named, dict):
                changed[key] = {renamed(kind, name): count for name, count in named.items()}
            elif isinstance(named, list):
                changed[key] = [renamed(kind, name) if isinstance(name, str) else name for name in named]
        return {key: value for key, value in changed.items() if value != values[key]}

    def _write(self, title: str, text: str) -> None:
        entries = _parsed(text).entries
        if all(entry.kind == "pc" and entry.system for entry in entries):
            for entry in entries:
                self._join_party(entry)
            return
        name = self.edit.free_name(entries[0].name if len(entries) == 1 else title, "imported")
        self.edit.write(name, text)
        for entry in entries:
            address = address_of(name, entry)
            self.added.append((address, entry.system))

    def _join_party(self, entry: FileSection) -> None:
        system = str(entry.system)
        # The project's listing does not have a party's file that this edit has begun.
        file = self._party_files.get(system)
        text = file and self.edit.open(file).with_entry("pc", {**entry.values, "system": system})
        if file and text:
            self.edit.write(file, text)
            index = sum(each.kind == "pc" for each in self.edit.open(file).entries) - 1
            address = Address(file=file, kind="pc", index=index, name=entry.name)
        else:
            address = add_entry(self.project, self.edit, "pc", system, entry.values)
            if address.file not in {listed.name for listed in self.project.listing()[0]}:
                self._party_files[system] = address.file
        self.added.append((address, system))


def _parsed(text: str) -> EditableFile:
    return EditableFile(text, Path("import.toml"), "the import")


def _key(entry: FileSection) -> _Key:
    return entry.kind, fold_name(entry.name)
