"""TOML values that remember where they were typed, so that they can be merged and still be blamed."""

from functools import cache, lru_cache
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from sheetgen.problems import KeyPath, Problem, Severity, quoted
from sheetgen.source.keys import canonical_key, is_users_own
from sheetgen.source.toml_file import TomlFile


class Place(NamedTuple):
    """Where a value was typed. `place / "hp"` is the place of a key inside it."""

    file: TomlFile
    key: KeyPath
    """The path from the top of the file, spelled as typed."""
    owner: str = ""
    """Names the entry in messages, such as 'creature "Troll"'."""

    def __truediv__(self, step: str | int) -> "Place":
        return Place(self.file, _longer_key(self.key, step), self.owner)

    def problem(self, message: str, severity: Severity = "error") -> Problem:
        """A problem at this place, which begins with the owner's name."""
        if self.owner:
            message = f"{self.owner}: {message}"
        return self.file.problem(self.key, message, severity)


@lru_cache(maxsize=4096)
def _longer_key(key: KeyPath, step: str | int) -> KeyPath:
    """Remembered so that files share it, as a bestiary has the same few paths thousands of times."""
    return (*key, step)


class Node(NamedTuple):
    """A value with its place: a table (`table`), a list of tables (`items`), or else a plain `value`."""

    place: Place
    value: Any = None
    table: dict[str, "Node"] | None = None
    items: list["Node"] | None = None

    def plain(self) -> Any:
        """The data alone, as dicts, lists and values."""
        if self.table is not None:
            return {key: node.plain() for key, node in self.table.items()}
        if self.items is not None:
            return [node.plain() for node in self.items]
        return self.value

    def place_of(self, key: KeyPath) -> Place:
        """Where a key below this node was typed, or the nearest place above it."""
        node = self
        for depth, step in enumerate(key):
            if node.table is not None and step in node.table:
                node = node.table[str(step)]
            elif node.items is not None and isinstance(step, int) and step < len(node.items):
                node = node.items[step]
            elif node.table is None and node.items is None:
                # Nothing inside a plain value was respelled or merged, so the rest of the path holds.
                return node.place._replace(key=node.place.key + key[depth:])
            else:
                break
        return node.place


class _Shape(NamedTuple):
    """What one key of a model holds."""

    container: type | None = None
    """`tuple` for a list, `dict` for a table whose keys the user chooses, and otherwise None."""
    model: type[BaseModel] | None = None
    """The model of its table, or of each table in its list."""


_PLAIN_VALUE = _Shape()


def normalize_keys(data: object, model: type[BaseModel], place: Place, problems: list[Problem]) -> Node:
    """The data as a tree, with its keys respelled as the model's, and the user's own keys left out.

    An unknown key stays as it was typed, for validation to report.
    """
    if not isinstance(data, dict):
        return Node(place, data)
    shapes = _shapes(model)
    table: dict[str, Node] = {}
    for typed, value in data.items():
        key = typed if typed in shapes else canonical_key(typed, model) or typed
        if key in table:
            problems.append(_spelt_twice(table[key].place, place / typed, key, shapes[key]))
        elif not is_users_own(typed):
            table[key] = _value_node(value, shapes.get(key, _PLAIN_VALUE), place / typed, problems)
    return Node(place, table=table)


def _value_node(value: object, shape: _Shape, place: Place, problems: list[Problem]) -> Node:
    if shape.container is dict and isinstance(value, dict):
        return Node(place, table={key: Node(place / key, row) for key, row in value.items()})
    if shape.model is None:
        return Node(place, value)
    if shape.container is not tuple:
        return normalize_keys(value, shape.model, place, problems)
    if not isinstance(value, list):
        # One table alone is a list of one.
        return Node(place, items=[normalize_keys(value, shape.model, place, problems)])
    items = [normalize_keys(item, shape.model, place / index, problems) for index, item in enumerate(value)]
    return Node(place, items=items)


def _spelt_twice(first: Place, second: Place, key: str, shape: _Shape) -> Problem:
    """To remove a list or a table would lose what it holds, so the remedy for those is to join them."""
    if shape == _PLAIN_VALUE:
        return second.problem(given_twice(str(second.key[-1]), key))
    odd, other = (first, second) if second.key[-1] == key else (second, first)
    remedy = "Put all that they hold under one of them."
    if shape.container is tuple and shape.model:
        remedy = f"Change the spelling to {quoted(other.key[-1])}."
    return odd.problem(f"{quoted(odd.key[-1])} is already given as {quoted(other.key[-1])}. {remedy}")


def given_twice(typed: str, key: str) -> str:
    """The message for a key that a table has in two spellings."""
    subject = quoted(key)
    if typed != key:
        subject = f"{quoted(typed)} means {quoted(key)}, which"
    return f"{subject} is already given in another spelling. Remove one of them."


def inner_model(model: type[BaseModel], key: str) -> type[BaseModel] | None:
    """The model of the table, or of each table in the list, that a key holds."""
    return _shapes(model).get(key, _PLAIN_VALUE).model


def holds_list(model: type[BaseModel], key: str) -> bool:
    """Whether this key of the model takes a list."""
    return _shapes(model)[key].container is tuple


def holds_table(model: type[BaseModel], key: str) -> bool:
    """Whether this key of the model takes a table, or a list of tables."""
    shape = _shapes(model)[key]
    return shape.model is not None or shape.container is dict


def table_with(typed: str, model: type[BaseModel]) -> tuple[str, str] | None:
    """Finds a key in the model's inner tables: the name of the first that has it, and its spelling there."""
    for name, shape in _shapes(model).items():
        if shape.model is not None and shape.container is None:
            key = canonical_key(typed, shape.model)
            if key:
                return name, key
    return None


@cache
def _shapes(model: type[BaseModel]) -> dict[str, _Shape]:
    return {field.alias or name: _shape_of(field.annotation) for name, field in model.model_fields.items()}


def _shape_of(annotation: object) -> _Shape:
    """Reads a type such as `Saves`, `Saves | None`, `tuple[Attack, ...] | None` or `dict[str, int]`."""
    arguments = get_args(annotation)
    container = _first_container([annotation, *arguments])
    if container is dict:
        return _Shape(dict)
    candidates = [annotation, *arguments]
    for argument in arguments:
        # The Attack of `tuple[Attack, ...] | None` lies one level deeper.
        candidates += get_args(argument)[:1]
    return _Shape(container, _first_model(candidates))


def _first_container(annotations: list[object]) -> type | None:
    for annotation in annotations:
        origin: type | None = get_origin(annotation)
        if origin in (dict, tuple):
            return origin
    return None


def _first_model(annotations: list[object]) -> type[BaseModel] | None:
    for annotation in annotations:
        if isinstance(annotation, type) and issubclass(annotation, BaseModel):
            return annotation
    return None
