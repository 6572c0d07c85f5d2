"""Edits to a stat block's text, and the names of what could not be edited."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.source.fields import Model
from sheetgen.systems.entries import Creature
from sheetgen.systems.rewriting.arithmetic import shifted_number
from sheetgen.systems.spans import Span

CreatureT = TypeVar("CreatureT", bound=Creature)

# The "+ " of "+ 4", at the end of the text before the digits
_SIGN_BEFORE = regex(r"(?<![\w)])[+−–-] ?$")


class Edits(Generic[CreatureT]):
    """Collects one change to one creature. Every span refers to the text before any edit.

    Nothing at or below a key in `kept` is edited, as the user typed it after asking for the change.
    """

    def __init__(self, entry: CreatureT, kept: Iterable[KeyPath] = ()) -> None:
        self.entry = entry
        self.unchanged: list[str] = []
        self._kept = frozenset(kept)
        self._edits: dict[KeyPath, dict[Span, str]] = {}
        self._values: dict[KeyPath, object] = {}

    def text_at(self, key: KeyPath) -> str:
        """The whole text at a key, before any edit."""
        value: Any = self.entry
        for step in key:
            value = getattr(value, _field_name(value, step)) if isinstance(value, Model) else value[step]
        return str(value)

    def text_of(self, span: Span) -> str:
        """The characters of a span, before any edit."""
        return self.text_at(span.key)[span.start : span.end]

    def is_kept(self, key: KeyPath) -> bool:
        """Whether the value at a key stays as typed, whatever is asked."""
        return any(key[:length] in self._kept for length in range(1, len(key) + 1))

    def is_edited(self, span: Span) -> bool:
        """Whether an edit already covers any of the span."""
        edits = self._edits.get(span.key, {})
        return span in edits or any(span.start < other.end and other.start < span.end for other in edits)

    def replace(self, span: Span, text: str) -> None:
        """Puts text in place of a span. Of edits that overlap, the first holds: no number changes twice."""
        if not self.is_kept(span.key) and not self.is_edited(span):
            self._edits.setdefault(span.key, {})[span] = text

    def add(self, span: Span, amount: int, *, least: int | None = None) -> None:
        """Adds to the whole number in a span. It keeps its sign, even one just before the span."""
        sign = _SIGN_BEFORE.search(self.text_at(span.key)[: span.start])
        if sign and self.text_of(span)[:1].isdigit():
            span = Span(span.key, sign.start(), span.end)
        if amount:
            self.replace(span, shifted_number(self.text_of(span), amount, least))

    def set(self, key: KeyPath, value: object) -> None:
        """Gives a key a whole new value, of the model's own type. It may be a new row of `stats`."""
        if not self.is_kept(key):
            self._values[key] = value

    def leave(self, name: str, key: KeyPath = ()) -> None:
        """Names something that should have changed and could not, unless its `key` is kept anyway."""
        if name not in self.unchanged and not self.is_kept(key):
            self.unchanged.append(name)

    def result(self) -> CreatureT:
        """The creature with every edit made."""
        values: dict[KeyPath, object] = {}
        for key, edits in self._edits.items():
            text = self.text_at(key)
            for span in sorted(edits, key=lambda span: (span.start, span.end), reverse=True):
                text = text[: span.start] + edits[span] + text[span.end :]
            values[key] = text
        entry: CreatureT = self.entry
        for key, value in (values | self._values).items():
            entry = _with_value(entry, key, value)
        return entry


def _field_name(model: Model, step: str | int) -> str:
    """Such as "fortitude", for the key "fort"."""
    for name, field in type(model).model_fields.items():
        if field.alias == step:
            return name
    return str(step)


def _with_value(holder: Any, key: KeyPath, value: object) -> Any:
    """A copy of a model, a tuple or a dict, with a new value somewhere inside it."""
    if not key:
        return value
    step, rest = key[0], key[1:]
    if isinstance(holder, Model):
        name = _field_name(holder, step)
        return holder.model_copy(update={name: _with_value(getattr(holder, name), rest, value)})
    if isinstance(holder, dict):
        return holder | {step: _with_value(holder.get(step), rest, value)}
    items = list(holder)
    items[int(step)] = _with_value(items[int(step)], rest, value)
    return tuple(items)
