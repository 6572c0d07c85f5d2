"""For the app: the fields of a form, made from a model, and the values of a new entry."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from sheetgen.api import form_words as words
from sheetgen.api.editing import model_of_section
from sheetgen.source.tree import holds_list, inner_model
from sheetgen.systems.entries import Entry
from sheetgen.systems.registry import SYSTEMS

Schema = dict[str, Any]

_PROBE = "probe"
# What a kind needs, beyond a name, to be valid and to print something.
_FIRST_VALUES: dict[str, dict[str, Any]] = {
    "effect": {"damage": "2d6"},
    "weapon": {"wounds": 2, "dice": 3},
    "armor": {"target": 7},
    "condition": {"text": ""},
    "note": {"text": ""},
    "deck": {"card": [{"name": "First card", "text": "What happens."}]},
    "table": {"rows": ["First result", "Second result"]},
}


@dataclass(frozen=True)
class FormField:
    """One key of a model, as a form shows it."""

    key: str
    label: str
    help: str
    type: str
    """text, long, number, choice, flag, picture, words (with commas between), lines, table (of fixed keys),
    pairs (of the user's keys), rows (of a roll table), list (of tables), or other."""
    group: str
    """"main", or "more" for a field that is folded away."""
    is_main: bool
    is_short: bool = False
    takes_numbers: bool = False
    """Whether a number that is typed in it, or in one of its items, is saved as a number."""
    takes_list: bool = False
    choices: tuple[dict[str, Any], ...] = ()
    """Each has a `value` and a `label`."""
    default: Any = None
    names: tuple[str, ...] = ()
    """The kinds of entry that it names."""
    fields: tuple["FormField", ...] = ()


@cache
def fields_of(kind: str, system: str | None) -> tuple[FormField, ...]:
    """The fields of a kind of entry, of "print", or of house rules such as "rules.5e", in order."""
    rare = words.RARE | words.RARE_IN_KIND.get(kind, set()) | words.RARE_IN_GAME.get(system or "", set())
    model = model_of_section(kind, system)
    fields = _fields(model, kind, rare)
    if not issubclass(model, Entry):
        return tuple(fields)
    named = {"extends": (kind,), **_kinds_named(model)}
    fields = [replace(field, names=named.get(field.key, ())) for field in fields]
    return tuple(sorted(fields, key=_rank))


def first_values(kind: str) -> dict[str, Any]:
    """What a new entry starts with, apart from its name."""
    return _FIRST_VALUES.get(kind, {})


def _fields(model: type[BaseModel], owner: str, rare: set[str]) -> list[FormField]:
    schema = model.model_json_schema()
    fields = []
    for name, info in model.model_fields.items():
        key = info.alias or name
        if key in schema["properties"]:
            fields.append(_field(model, key, info, schema["properties"][key], owner, rare))
    return fields


def _field(
    model: type[BaseModel], key: str, info: FieldInfo, schema: Schema, owner: str, rare: set[str]
) -> FormField:
    shapes = _alternatives(schema)
    inner = inner_model(model, key)
    choices = _choices(key, shapes)
    if inner:
        control = "list" if holds_list(model, key) else "table"
    else:
        control = "choice" if choices else _control(key, shapes, info)
    label, help_text = _label_and_help(key, info, control)
    is_main = info.is_required() or (key not in rare and f"{owner}.{key}" not in rare)
    is_text = control in ("long", "picture") or key in ("name", "extends")
    default = info.get_default(call_default_factory=True)
    return FormField(
        key,
        label,
        help_text,
        control,
        group="main" if is_main else "more",
        is_main=is_main,
        is_short=control in ("number", "choice", "flag") or (control == "text" and key in words.SHORT),
        takes_numbers=not is_text and bool(_types(_with_items(shapes)) & {"integer", "number"}),
        takes_list="array" in _types(_with_items(shapes) if control == "pairs" else shapes),
        choices=choices,
        default=None if info.is_required() or inner else to_jsonable_python(default),
        fields=tuple(_fields(inner, key, rare)) if inner else (),
    )


def _label_and_help(key: str, info: FieldInfo, control: str) -> tuple[str, str]:
    """A field with a title has its own words. Any other has a GM's words for its key, if there are some."""
    if info.title:
        return info.title, words.plain_help(info.description or "", info.title)
    label = words.label_of(key)
    if control == "list":
        label = words.LIST_LABELS.get(key, label)
    return label, words.HELP.get(key, words.plain_help(info.description or "", label))


def _alternatives(schema: Schema) -> list[Schema]:
    return [shape for shape in schema.get("anyOf", [schema]) if shape.get("type") != "null"]


def _with_items(shapes: list[Schema]) -> list[Schema]:
    inner = [shape.get("items") or shape.get("additionalProperties") for shape in shapes]
    return shapes + [shape for shape in inner if isinstance(shape, dict)]


def _types(shapes: list[Schema]) -> set[str]:
    types: set[str] = set()
    for shape in shapes:
        named = shape.get("type", [])
        types.update([named] if isinstance(named, str) else named)
    return types


def _choices(key: str, shapes: list[Schema]) -> tuple[dict[str, Any], ...]:
    if key == "system":
        return tuple({"value": name, "label": system.title} for name, system in SYSTEMS.items())
    values: list[object] = []
    for shape in shapes:
        values += [shape["const"]] if "const" in shape else shape.get("enum", [])
    return tuple({"value": value, "label": _choice_label(value)} for value in values)


def _choice_label(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    text = str(value)
    # "d20" and "2024" stay as they are.
    return text.capitalize() if text.replace(" ", "").isalpha() else text


def _control(key: str, shapes: list[Schema], info: FieldInfo) -> str:
    types = _types(shapes)
    if types == {"boolean"}:
        return "flag"
    if "object" in types:
        return "rows" if "array" in types else "pairs"
    if any("items" in shape for shape in shapes):
        has_numbers = "integer" in _types(_with_items(shapes))
        return "words" if has_numbers or _read(info, "a, b") == ("a", "b") else "lines"
    if types == {"array"}:
        return "other"
    if key in words.PICTURES:
        return "picture"
    if key in words.LONG:
        return "long"
    # Text is ["string", "number"], and a number that may be typed as text has them the other way round.
    first = shapes[0].get("type")
    return "number" if (first[0] if isinstance(first, list) else first) in ("integer", "number") else "text"


def _read(info: FieldInfo, value: object) -> object:
    """What a field makes of a value, or None if it refuses it."""
    try:
        return TypeAdapter(info.rebuild_annotation()).validate_python(value)
    except ValidationError:
        return None


def _kinds_named(model: type[Entry]) -> dict[str, tuple[str, ...]]:
    """By key, the kinds of entry that it names. The model tells, when each key is given a name."""
    if model.references is Entry.references:
        return {}
    values: dict[str, Any] = {}
    for name, info in model.model_fields.items():
        readings = (_read(info, probe) for probe in (_PROBE, [_PROBE], {_PROBE: 1}))
        if reading := next(filter(None, readings), None):
            values[name] = reading
    references = model.model_construct(None, **values).references()
    return {str(reference.key[0]): reference.kinds for reference in references}


def _rank(field: FormField) -> tuple[int, int]:
    if field.key in words.FIRST and field.type != "list":
        return 0, words.FIRST.index(field.key)
    if field.key in ("extends", "remove"):
        return 0, len(words.FIRST)
    if field.key in words.AFTER_THE_NUMBERS:
        return 2, words.AFTER_THE_NUMBERS.index(field.key)
    if field.key == "notes":
        return 4, 0
    if field.key in Entry.model_fields:
        return 5, field.key == "system"
    return (3 if field.type == "list" else 1), 0
