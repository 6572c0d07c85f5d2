"""Changing some keys of a TOML file, and leaving its comments, its order and its spellings as they are."""

import copy
import json
from collections.abc import Mapping, MutableMapping
from difflib import SequenceMatcher
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item, Table

from sheetgen.problems import InputError, KeyPath
from sheetgen.source.positions import key_lines
from sheetgen.source.toml_file import TomlFile
from sheetgen.source.tree import Node

_CANNOT = "this is typed in a way that a form cannot change safely. Edit it as text."
# A list that would be longer on one line gets a line for each item.
_WIDEST_LIST = 90


def with_values(file: TomlFile, table: Node, values: Mapping[str, Any]) -> str:
    """The file's text with these keys of one table set, or removed where the value is None.

    `table` says how its keys are spelled, and where it is. A table that the file lacks is added.
    """
    path = table.place.key
    if parts := _set_apart(file, path):
        # tomlkit would gather all the [[creature]] tables in one place, so it is given this one alone.
        before, own, after = parts
        path_alone = tuple(0 if isinstance(step, int) else step for step in path)
        if changed := _changed(own, path_alone, table, values):
            text = before + changed.strip("\n") + "\n" + after
            if _differs_only_at(file, path, text, _at(tomli.loads(changed), path_alone)):
                return text
    whole = _changed(file.text, path, table, values)
    if whole is None:
        raise InputError(file.problem(path, _CANNOT))
    return whole


def without_table(file: TomlFile, path: KeyPath) -> str:
    """The file's text without one entry. Comments above its heading stay, as they may be about others."""
    expected = copy.deepcopy(file.data)
    del _at(expected, path[:-1])[path[-1]]
    if expected.get(str(path[0])) == []:
        del expected[str(path[0])]
    if parts := _set_apart(file, path):
        before, _, after = parts
        text = (before + after.lstrip("\n")).rstrip("\n") + "\n"
        if _parses_as(text, expected):
            return text
    try:
        document = tomlkit.parse(file.text)
        del _at(document, path[:-1])[path[-1]]
        if document.get(str(path[0])) == []:
            del document[str(path[0])]
        if _parses_as(document.as_string(), expected):
            return document.as_string()
    except TOMLKitError:
        pass
    raise InputError(file.problem(path, _CANNOT))


def with_entry(file: TomlFile, kind: str, values: Mapping[str, Any]) -> str | None:
    """The file's text with a new `[[kind]]` at its end. None if the way that it is typed allows none."""
    entry = tomlkit.table()
    for key, value in values.items():
        if value is not None:
            entry[key] = _as_item(value, may_be_tables=True)
    tables = tomlkit.aot()
    tables.append(entry)
    text = f"{file.text.rstrip()}\n\n{tomlkit.dumps({kind: tables})}".lstrip("\n")
    try:
        tomli.loads(text)
    except tomli.TOMLDecodeError:
        return None
    return text


def _set_apart(file: TomlFile, path: KeyPath) -> tuple[str, str, str] | None:
    """The text before a table, the table's own text, and the rest. None if it has no heading."""
    starts = key_lines(file.text)
    lines = [f"{line}\n" for line in file.text.removesuffix("\n").split("\n")]
    if path not in starts or not lines[starts[path] - 1].lstrip().startswith("["):
        return None
    is_own_line = {line: key[: len(path)] == path for key, line in starts.items()}
    own: list[str] = []
    after: list[str] = []
    waiting: list[str] = []
    is_own = True
    for number, line in enumerate(lines[starts[path] - 1 :], starts[path]):
        waiting.append(line)
        # Comments and empty lines go with what follows them, unless this one ends a long text.
        if line.strip()[:1] not in ("", "#") or line.rstrip().endswith(('"""', "'''")):
            is_own = is_own_line.get(number, is_own)
            (own if is_own else after).extend(waiting)
            waiting.clear()
    return "".join(lines[: starts[path] - 1]), "".join(own), "".join(after + waiting)


def _changed(text: str, path: KeyPath, old: Node, values: Mapping[str, Any]) -> str | None:
    """None if tomlkit cannot read the text, or would write something other than what is meant."""
    try:
        document = tomlkit.parse(text)
        table: Any = document
        for depth, step in enumerate(path, 1):
            if isinstance(step, str) and step not in table:
                table[step] = tomlkit.table(is_super_table=depth < len(path))
            table = table[step]
        _set_keys(table, old, values)
    except (TOMLKitError, LookupError, ValueError):
        return None
    changed = document.as_string()
    return changed if _parses_as(changed, document.unwrap()) else None


def _set_keys(table: MutableMapping[str, Any], old: Node, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        node = (old.table or {}).get(key)
        if node is None:
            if value is not None:
                table[key] = _as_item(value, may_be_tables=not isinstance(table, InlineTable))
            continue
        typed = str(node.place.key[-1])
        if value is None:
            del table[typed]
        elif not _update(table[typed], node, value):
            table[typed] = _as_item(value)


def _update(item: Any, old: Node, value: Any) -> bool:
    """Makes the item hold the value, by the least change. False if it must be replaced."""
    if _as_text(old.plain()) == _as_text(value):
        return True
    if old.table is not None and isinstance(value, dict) and value and isinstance(item, MutableMapping):
        # An inline table holds no comments, so it is written again to keep a renamed key in its place.
        is_as_shown = list(item) == list(old.table)
        if isinstance(item, InlineTable) and is_as_shown and _in_order(value) != _in_order(old.table):
            return False
        _set_keys(item, old, dict.fromkeys(old.table) | value)
        if isinstance(item, Table) and is_as_shown and _in_order(item) != _in_order(value):
            for key in _in_order(value):
                # An item carries the comment on its line.
                moved = item.item(key)
                del item[key]
                item[key] = moved
        return True
    if isinstance(value, list) and value and isinstance(item, AoT | Array):
        if isinstance(item, AoT) and not all(isinstance(each, dict) for each in value):
            return False
        _update_list(item, old.items or [Node(old.place, each) for each in old.value], value)
        return True
    return False


def _in_order(table: Mapping[str, Any]) -> list[str]:
    """The keys whose order can be told. A browser puts those that are whole numbers before all others."""
    return [key for key in table if not key.isdecimal()]


def _update_list(items: AoT | Array, old: list[Node], new: list[Any]) -> None:
    """Touches only the items that differ, so that the others keep their comments."""
    matcher = SequenceMatcher(
        a=[_as_text(node.plain()) for node in old], b=list(map(_as_text, new)), autojunk=False
    )
    if _reorder(items, old, new):
        return
    for _, old_start, old_stop, new_start, new_stop in reversed(matcher.get_opcodes()):
        paired = min(old_stop - old_start, new_stop - new_start)
        for index in reversed(range(old_start + paired, old_stop)):
            del items[index]
        for value in reversed(new[new_start + paired : new_stop]):
            items.insert(old_start + paired, _as_list_item(value, items))
        for offset in range(paired):
            index, value = old_start + offset, new[new_start + offset]
            if not _update(items[index], old[index], value):
                items[index] = _as_list_item(value, items)


def _reorder(items: AoT | Array, old: list[Node], new: list[Any]) -> bool:
    """Moves tables that have only changed places whole, with their comments and the user's own keys."""
    before = [_as_text(node.plain(), sort_keys=True) for node in old]
    after = [_as_text(value, sort_keys=True) for value in new]
    if sorted(before) != sorted(after) or not all(isinstance(value, dict) for value in new):
        return False
    for index, text in enumerate(after):
        source = before.index(text, index)
        if source != index:
            moved = items[source]
            del items[source]
            items.insert(index, moved)
            before.insert(index, before.pop(source))
    return True


def _as_list_item(value: Any, items: AoT | Array) -> Any:
    if isinstance(items, Array):
        return _as_item(value)
    table = tomlkit.table()
    for key, inner in value.items():
        table[key] = _as_item(inner)
    return table


def _as_item(value: Any, may_be_tables: bool = False) -> Item:
    """A value as a person would type it. `may_be_tables` allows a heading for each item of a list."""
    if isinstance(value, str):
        return tomlkit.string(value, multiline="\n" in value and "\r" not in value)
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        for key, inner in value.items():
            table[key] = _as_item(inner)
        return table
    if not isinstance(value, list):
        item: Item = tomlkit.item(value)
        return item
    has_prose = bool(value) and all(isinstance(each, dict) and "text" in each for each in value)
    items = tomlkit.aot() if may_be_tables and has_prose else tomlkit.array()
    for each in value:
        items.append(_as_list_item(each, items))
    if isinstance(items, Array) and len(items.as_string()) > _WIDEST_LIST:
        items.multiline(True)
    return items


def _differs_only_at(file: TomlFile, path: KeyPath, text: str, table: Any) -> bool:
    expected = copy.deepcopy(file.data)
    _at(expected, path[:-1])[path[-1]] = table
    return _parses_as(text, expected)


def _parses_as(text: str, expected: Any) -> bool:
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError:
        return False
    return _as_text(data, sort_keys=True) == _as_text(expected, sort_keys=True)


def _at(data: Any, path: KeyPath) -> Any:
    for step in path:
        data = data[step]
    return data


def _as_text(value: Any, sort_keys: bool = False) -> str:
    """For comparing values, where == would take true for 1."""
    return json.dumps(value, default=str, sort_keys=sort_keys)
