"""Giving an entry a new name, there and wherever the project names it."""

from typing import Any

from sheetgen.api.forms import fields_of
from sheetgen.app.entries import Address, section_at
from sheetgen.app.folder import Edit, ProjectFolder
from sheetgen.app.naming import Located, as_edited, called, nearest, set_values, share_a_game
from sheetgen.problems import InputError, quoted
from sheetgen.source.folding import fold_name
from sheetgen.systems.registry import system_of


def rename(folder: ProjectFolder, edit: Edit, address: Address, name: str) -> None:
    """Renames an entry, and its variants such as "Guard (tougher)". Raises InputError for a taken name."""
    if not name:
        raise InputError("it needs a name.")
    files, _ = folder.listing()
    entries = [(file.name, entry) for file in files if file.content for entry in file.content.entries]
    entry = section_at(edit.open(address.file), address)
    new_names = [((address.file, entry), name)]
    for preset in system_of(entry.system).presets:
        for file, other in called(entries, f"{entry.name} ({preset.name})", (entry.kind,)):
            if other.values.get("extends") == entry.name and other.system == entry.system:
                new_names.append(((file, other), f"{name} ({preset.name})"))
    for target, new_name in new_names:
        for namesake in called(entries, new_name, (entry.kind,)):
            if namesake != target and share_a_game(namesake[1], entry):
                raise InputError(f"you already have one called {quoted(new_name)}. Choose another name.")
        set_values(edit, target, {"name": new_name})
        for asker in entries:
            _follow(edit, entries, asker, target, new_name)


def _follow(edit: Edit, entries: list[Located], asker: Located, target: Located, name: str) -> None:
    """Changes the old name in those keys of one entry where it means the target."""
    old, kind = target[1].name, target[1].kind
    for field in fields_of(asker[1].kind, asker[1].system):
        value = asker[1].values.get(field.key)
        if kind not in field.names or _renamed(value, old, name) == value:
            continue
        candidates = [each for each in called(entries, old, field.names) if each != asker]
        if target in nearest(candidates, asker):
            set_values(
                edit, asker, {field.key: _renamed(as_edited(edit, asker).values[field.key], old, name)}
            )


def _renamed(value: Any, old: str, new: str) -> Any:
    """Names are text, the items of lists, or the keys of a table of numbers."""
    if isinstance(value, list):
        return [item if isinstance(item, dict) else _renamed(item, old, new) for item in value]
    if isinstance(value, dict):
        counts: dict[str, Any] = {}
        for key, count in value.items():
            # The table may already have the new name, as that of a book's monster.
            name = _renamed(key, old, new)
            if name in counts and not (isinstance(count, int) and isinstance(counts[name], int)):
                raise InputError(f"{quoted(new)} is already used beside it. Choose another name.")
            counts[name] = counts[name] + count if name in counts else count
        return counts
    return new if value is not None and fold_name(str(value)) == fold_name(old) else value
