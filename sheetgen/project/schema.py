"""The JSON Schema of the format, made from the models."""

from typing import Any

from pydantic.json_schema import models_json_schema

from sheetgen.project.document import FORMAT
from sheetgen.project.settings import PrintSettings
from sheetgen.source.fields import Model
from sheetgen.systems.kinds import KINDS, RULES, model_of
from sheetgen.systems.registry import SYSTEM_NAMES

Schema = dict[str, Any]

_USERS_OWN_KEYS: Schema = {"^x-": {}}


def json_schema() -> Schema:
    """The schema, for completion in editors. It has the usual spellings only, though sheetgen reads more."""
    models: list[type[Model]] = [PrintSettings, *RULES.values()]
    for kind in KINDS:
        models += _models_of(kind)
    found, definitions = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/definitions/{model}"
    )
    references = {model: reference for (model, _), reference in found.items()}
    for definition in definitions["$defs"].values():
        _adjust(definition)

    rules = {name: references[model] for name, model in RULES.items()}
    properties: Schema = {
        "format": {"const": FORMAT},
        "system": {"enum": list(SYSTEM_NAMES), "description": "The game of this file's entries."},
        "rules": {"type": "object", "properties": rules, "description": "House rules."},
        "books": {
            "type": "array",
            "items": {"type": "string"},
            "description": "In sheetgen.toml, the books to use, in order. By default, all.",
        },
        "print": references[PrintSettings],
    }
    for kind in KINDS:
        one = {"anyOf": [references[model] for model in _models_of(kind)]}
        properties[kind] = {"anyOf": [{"type": "array", "items": one}, one]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "sheetgen",
        "type": "object",
        "properties": properties,
        "patternProperties": _USERS_OWN_KEYS,
        "additionalProperties": False,
        "definitions": definitions["$defs"],
    }


def _models_of(kind: str) -> list[type[Model]]:
    """Each model that the kind has in some system, once."""
    return list(dict.fromkeys(model_of(kind, system) for system in SYSTEM_NAMES))


def _adjust(definition: Schema) -> None:
    """Makes pydantic's schema of one model say what a file may hold."""
    definition.pop("description", None)  # The class's docstring, which is for programmers.
    definition["patternProperties"] = _USERS_OWN_KEYS
    is_entry = "extends" in definition.get("properties", {})
    if is_entry:
        # Any key but the name may be inherited.
        definition["required"] = ["name"]
        definition["properties"]["system"]["anyOf"][0] = {"enum": list(SYSTEM_NAMES), "type": "string"}
