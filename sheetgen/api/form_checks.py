"""For the app: what is wrong with a file or one of its sections, and what an entry inherits."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetgen import api
from sheetgen.api.editing import FileSection
from sheetgen.api.forms import FormField, fields_of
from sheetgen.problems import InputError, KeyPath, Problem
from sheetgen.project.reader import ProjectReader
from sheetgen.project.workspace import Workspace
from sheetgen.regexes import regex
from sheetgen.source.tree import Node

# "ac" or "defense.physical", in quotes
_QUOTED_KEYS = regex(r'"([a-z_]+(?:\.[a-z_]+)*)"')
# '"attack.name" is missing.'
_MISSING = regex(r'"(?:[a-z_]+\.)*([a-z_]+)" is missing\.')
# 'unknown key "hpp" in "action". Did you mean "hp"?'
_UNKNOWN = regex(r'unknown key (".*?")(?: in ".*?")?\.( Did you mean "[a-z_]+"\?)?')
_TABLE_EXAMPLE = regex(r",? such as \[?\{.*\}\]?")  # ', such as { "Reed Goblin" = 6 }'
_PLAINER = {"text in quotes": "text", "true or false": "yes or no", "power = true": '"power"'}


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


def line_of(section: FileSection) -> int | None:
    """Where it starts in its file."""
    return section.node.place.problem("").line


def at_field(problem: Problem, section: FileSection) -> tuple[Problem, KeyPath] | None:
    """A problem of its file in a form's words, and the path to its field. None if it is elsewhere."""
    place = section.node.place
    if not problem.key or problem.key[: len(place.key)] != place.key:
        return None
    path = _usual_path(section.node, problem.key)
    message = problem.message.removeprefix(f"{place.owner}: ")
    if missing := _MISSING.match(message):
        # It is blamed on the table that lacks it.
        path = (*path, missing[1])
        message = f'"{missing[1]}" is needed. Fill it in.'
    elif unknown := _UNKNOWN.match(message):
        message = f"there is no field for {unknown[1]}.{unknown[2] or ''} Empty it, or change it as text."
    if problem.severity == "error":
        labels = _labels_along(fields_of(section.kind, section.system), path)
        message = _in_plain_words(message, labels)
    return replace(problem, message=message), path


def _in_plain_words(message: str, labels: dict[str, str]) -> str:
    message = _TABLE_EXAMPLE.sub("", message)
    # What follows is the user's own value, which may look like a key.
    ours, joint, theirs = message.partition(", not ")
    for wording, plainer in _PLAINER.items():
        ours = ours.replace(wording, plainer)

    def label(keys: re.Match[str]) -> str:
        last = keys[1].rpartition(".")[2]
        return f'"{labels[last]}"' if last in labels else keys[0]

    return _QUOTED_KEYS.sub(label, ours) + joint + theirs


def _usual_path(node: Node, typed: KeyPath) -> KeyPath:
    """A path from the top of the file as typed, as a path in the node's usual spellings."""
    children: list[tuple[str | int, Node]] = [*(node.table or {}).items(), *enumerate(node.items or ())]
    for step, child in children:
        if typed[: len(child.place.key)] == child.place.key:
            return (step, *_usual_path(child, typed))
    return typed[len(node.place.key) :]


def _labels_along(fields: Sequence[FormField], path: KeyPath) -> dict[str, str]:
    """By key, the labels of these fields, and of those in each table that the path enters."""
    labels = {field.key: field.label for field in fields}
    for step in path:
        if isinstance(step, str):
            fields = next((field.fields for field in fields if field.key == step), ())
            labels |= {field.key: field.label for field in fields}
    return labels
