"""Turning a tree into a model, or into every problem with it, each at its line."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sheetgen.problems import Problem, described, quoted, suggestion
from sheetgen.source.keys import model_keys
from sheetgen.source.tree import Node, inner_model

ModelT = TypeVar("ModelT", bound=BaseModel)

Advice = Callable[[str], str]
"""Given an unknown key, a sentence that says where it belongs (after a space), or else ""."""

# What was wanted, by pydantic's name for the error.
_WANTED = {
    "model_type": "a table of keys, such as { key = value }",
    "dict_type": "a table of keys, such as { key = value }",
    "tuple_type": "a list in [brackets]",
    "list_type": "a list in [brackets]",
}
# How alike an unknown key and a known one are, from 0 to 1.
_ALIKE = 0.6
_VERY_ALIKE = 0.7


def _no_advice(key: str) -> str:
    return ""


def validate(
    node: Node, model: type[ModelT], problems: list[Problem], advice: Advice = _no_advice
) -> ModelT | None:
    """The tree as a model. If it does not fit, None, and all that is wrong is added to `problems`."""
    try:
        return model.model_validate(node.plain())
    except ValidationError as error:
        for details in error.errors(include_url=False):
            if not _is_echo(details):
                place = node.place_of(details["loc"])
                problems.append(place.problem(_message(details, model, advice)))
        return None


def _is_echo(details: ErrorDetails) -> bool:
    """Whether this is a list that is too short only because its items were wrong."""
    return details["type"] == "too_short" and bool(details["input"])


def _message(details: ErrorDetails, model: type[BaseModel], advice: Advice) -> str:
    """One of pydantic's errors, in the user's terms."""
    error_type = details["type"]
    keys = [step for step in details["loc"] if isinstance(step, str)]
    subject = quoted(".".join(keys)) if keys else "this"
    if error_type == "extra_forbidden":
        return _unknown_key_message(keys, model, advice)
    if error_type == "missing":
        return f"{subject} is missing. Add a line like {keys[-1]} = ... to give it."
    if error_type == "value_error":
        reason = str(details["ctx"]["error"])
        if reason.startswith("cannot use"):
            # An error in dice notation is a whole clause, and cannot follow the key's name.
            return f"in {subject}, {reason}"
        if not keys:
            return reason
        return f"{subject} {reason}"
    if error_type in _WANTED:
        return f"{subject} must be {_WANTED[error_type]}, not {described(details['input'])}."
    return f"{subject} cannot be {described(details['input'])}: {details['msg'].lower()}."


def _unknown_key_message(keys: list[str], model: type[BaseModel], advice: Advice) -> str:
    *parents, typed = keys
    table_model = model
    for parent in parents:
        table_model = inner_model(table_model, parent) or table_model

    if not parents:
        # A likely slip of the finger is a better guess than advice, and advice better than a loose likeness.
        remedy = (
            _suggest_key(typed, model, _VERY_ALIKE) or advice(typed) or _suggest_key(typed, model, _ALIKE)
        )
    elif typed in model_keys(model):
        remedy = (
            f' If it belongs to the entry itself, move it above the "{parents[0]}" table.'
            f" The keys here are {', '.join(model_keys(table_model))}."
        )
    else:
        remedy = _suggest_key(typed, table_model, _ALIKE)
    if not remedy:
        remedy = f" The keys are {', '.join(model_keys(table_model))}."

    if parents:
        return f'unknown key {quoted(typed)} in "{".".join(parents)}".{remedy}'
    return f"unknown key {quoted(typed)}.{remedy}"


@lru_cache(maxsize=16_384)
def _suggest_key(typed: str, model: type[BaseModel], cutoff: float) -> str:
    return suggestion(typed, model_keys(model), cutoff)
