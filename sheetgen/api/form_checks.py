"""For the app: what is wrong with a file or one of its sections, and what an entry inherits."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetgen import api
from sheetgen.api.editing import Section
from sheetgen.api.forms import FormField, fields_of
from sheetgen.problems import InputError, KeyPath, Problem
from sheetgen.project.reader import ProjectReader
from sheetgen.project.workspace import Workspace
from sheetgen.source.tree import Node

# The "ac" of '"ac" must be text'
_QUOTED_KEY = re.compile(r'"([a-z_]+)"')
_TABLE_EXAMPLE = re.compile(r",? such as \[?\{.*\}\]?")  # ', such as { "Reed Goblin" = 6 }'


def problems_of(request: api.Request) -> list[Problem]:
    """Every problem that a check finds. It runs in a worker."""
    try:
        return list(api.check(request).problems)
    except InputError as error:
        return list(error.problems)


def inherited_values(file: Path, bare_text: str, kind: str, name: str) -> dict[str, Any]:
    """An entry's values, in a text of its file where it has only its name and parent. It runs in a worker."""
    for loaded in ProjectReader(Workspace([file], {file: bare_text}), {}).entries:
        if (loaded.kind, loaded.entry.name) == (kind, name):
            own = {"name", "extends", "system"}
            entry = loaded.entry
            return entry.model_dump(
                mode="json", by_alias=True, exclude=own, exclude_defaults=True, warnings=False
            )
    return {}


def line_of(section: Section) -> int | None:
    """Where it starts in its file."""
    return section.node.place.problem("").line


def at_field(problem: Problem, section: Section) -> tuple[Problem, KeyPath] | None:
    """A problem of its file in a form's words, and the path to its field. None if it is elsewhere."""
    place = section.node.place
    if not problem.key or problem.key[: len(place.key)] != place.key:
        return None
    path = _usual_path(section.node, problem.key)
    message = _TABLE_EXAMPLE.sub("", problem.message.removeprefix(f"{place.owner}: "))
    field, inner = _field_at(fields_of(section.kind, section.system), path)
    if problem.severity == "error":
        # A key that is missing is blamed on the table that lacks it.
        by_key = {each.key: each for each in inner}
        named = [by_key[key] for key in _QUOTED_KEY.findall(message) if key in by_key]
        if named:
            field, path = named[0], (*path, named[0].key)
    if field:
        for spelling in (field.key, problem.key[-1]):
            message = message.replace(f'"{spelling}"', f'"{field.label}"', 1)
    return replace(problem, message=message), path


def _usual_path(node: Node, typed: KeyPath) -> KeyPath:
    """A path from the top of the file as typed, as a path in the node's usual spellings."""
    children: list[tuple[str | int, Node]] = [*(node.table or {}).items(), *enumerate(node.items or ())]
    for step, child in children:
        if typed[: len(child.place.key)] == child.place.key:
            return (step, *_usual_path(child, typed))
    return typed[len(node.place.key) :]


def _field_at(fields: Sequence[FormField], path: KeyPath) -> tuple[FormField | None, Sequence[FormField]]:
    """The field that a path ends in, and the fields inside that."""
    found = None
    for step in path:
        if isinstance(step, str):
            found = next((field for field in fields if field.key == step), None)
            fields = found.fields if found else ()
    return found, fields
