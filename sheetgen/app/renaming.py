"""Giving an entry a new name, there and wherever the project names it."""

from typing import Any

from sheetgen.api.editing import FileSection
from sheetgen.api.forms import fields_of
from sheetgen.app.entries import Address, section_at
from sheetgen.app.folder import Edit, ProjectFolder
from sheetgen.problems import InputError, quoted
from sheetgen.source.folding import fold_name
from sheetgen.systems.registry import system_of

_Located = tuple[str, FileSection]
"""An entry, after the name of its file."""

# The other kinds are found from any game.
_KINDS_OF_ONE_GAME = ("creature", "pc", "spell")


def rename(folder: ProjectFolder, edit: Edit, address: Address, name: str) -> None:
    """Renames an entry, and its variants such as "Guard (tougher)". Raises InputError for a taken name."""
    if not name:
        raise InputError("it needs a name.")
    files, _ = folder.listing()
    entries = [(file.name, entry) for file in files if file.content for entry in file.content.entries]
    entry = section_at(edit.open(address.file), address)
    new_names = [((address.file, entry), name)]
    for preset in system_of(entry.system).presets:
        for file, other in _called(entries, f"{entry.name} ({preset.name})", (entry.kind,)):
            if other.values.get("extends") == entry.name and other.system == entry.system:
                new_names.append(((file, other), f"{name} ({preset.name})"))
    for target, new_name in new_names:
        for namesake in _called(entries, new_name, (entry.kind,)):
            if namesake != target and _share_a_game(namesake[1], entry):
                raise InputError(f"you already have one called {quoted(new_name)}. Choose another name.")
        _set(edit, target, {"name": new_name})
        for asker in entries:
            _follow(edit, entries, asker, target, new_name)


def _follow(edit: Edit, entries: list[_Located], asker: _Located, target: _Located, name: str) -> None:
    """Changes the old name in those keys of one entry where it means the target."""
    old, kind = target[1].name, target[1].kind
    for field in fields_of(asker[1].kind, asker[1].system):
        value = asker[1].values.get(field.key)
        if kind not in field.names or _renamed(value, old, name) == value:
            continue
        candidates = [each for each in _called(entries, old, field.names) if each != asker]
        if target in _nearest(candidates, asker):
            _set(edit, asker, {field.key: _renamed(_now(edit, asker).values[field.key], old, name)})


def _nearest(candidates: list[_Located], asker: _Located) -> list[_Located]:
    """A name means an entry of the asker's file, or else of its game, or else of a kind that any may use."""
    return (
        [each for each in candidates if each[0] == asker[0]]
        or [each for each in candidates if each[1].system == asker[1].system]
        or [
            each
            for each in candidates
            if _share_a_game(each[1], asker[1]) or each[1].kind not in _KINDS_OF_ONE_GAME
        ]
    )


def _called(entries: list[_Located], name: str, kinds: tuple[str, ...]) -> list[_Located]:
    return [each for each in entries if each[1].kind in kinds and fold_name(each[1].name) == fold_name(name)]


def _share_a_game(one: FileSection, other: FileSection) -> bool:
    return one.system is None or other.system in (None, one.system)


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


def _now(edit: Edit, located: _Located) -> FileSection:
    file, entry = located
    return [each for each in edit.open(file).entries if each.kind == entry.kind][entry.index]


def _set(edit: Edit, located: _Located, values: dict[str, Any]) -> None:
    edit.write(located[0], edit.open(located[0]).with_values(_now(edit, located), values))
