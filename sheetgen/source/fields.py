"""The base of every model of user input, and field types that read values as people type them.

A validator raises ValueError with words that follow the key's name: 'must be from 1 to 20, not 25.'
"""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    WithJsonSchema,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import core_schema

from sheetgen.dice.notation import parse_damage, tidy
from sheetgen.problems import described, suggestion
from sheetgen.regexes import regex
from sheetgen.source.ratings import split_rating as split_rating

_LONGEST_COPIED = 1_000
_NOT_LETTER_OR_DIGIT = regex(r"[\W_]+")  # The " (" and ")" of "Armor (natural)"
_WHOLE_NUMBER = regex(r"[+-]? ?[0-9]{1,18}\+?")  # "12", "+4", "- 1" or "15+"
# "1,100"
_GROUPED_THOUSANDS = regex(r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class Model(BaseModel):
    """A TOML table. A field's description is its help in the editor schema.

    Keys are matched loosely before validation (see keys.py), except inside `dict` fields.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, validate_by_name=True)


@lru_cache(maxsize=4096)
def loose_form(text: str) -> str:
    """A name without its case, spaces and punctuation, for loose matching."""
    return _NOT_LETTER_OR_DIGIT.sub("", text.casefold())


def _whole_number(value: object) -> int | None:
    if type(value) is int:  # isinstance() would also let true and false through.
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        text = tidy(value)
        if _GROUPED_THOUSANDS.fullmatch(text):
            text = text.replace(",", "")
        if _WHOLE_NUMBER.fullmatch(text):
            return int(text.replace(" ", "").rstrip("+"))
    return None


@dataclass(frozen=True)
class Whole:
    """`Annotated[int, Whole(1, 20)]`: a whole number in a range, also typed as "+4" or "−1".

    `is_limit` marks a top that is sheetgen's own, and not a rule of the game.
    """

    low: int = -9999
    high: int = 9999
    is_limit: bool = False

    def read(self, value: object) -> int:
        """The number. Raises ValueError if it is not whole, or is out of range."""
        number = _whole_number(value)
        if number is not None and self.low <= number <= self.high:
            return number
        top = f"up to the limit of {self.high:,}" if self.is_limit else f"to {self.high:,}"
        raise ValueError(f"must be a whole number from {self.low:,} {top}, not {described(value)}.")

    def __get_pydantic_core_schema__(self, _: object, __: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, _: object, __: GetJsonSchemaHandler) -> JsonSchemaValue:
        return {"type": ["integer", "string"], "minimum": self.low, "maximum": self.high}


@dataclass(frozen=True)
class Choice:
    """`Annotated[Literal["a", "b"], Choice()]`: one of the names, in any case or by another spelling."""

    spellings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The name that each other spelling means."""

    def read(self, value: object, names: tuple[str, ...]) -> str:
        """The one of `names` that the value means. Raises ValueError if there is none."""
        if isinstance(value, str) and value in names:
            return value
        known = {loose_form(typed): name for typed, name in self.spellings.items()}
        known |= {loose_form(name): name for name in names}
        if isinstance(value, str | int | float) and loose_form(str(value)) in known:
            return known[loose_form(str(value))]
        allowed = ", ".join(f'"{name}"' for name in names)
        raise ValueError(f"must be one of {allowed}, not {described(value)}.{suggestion(str(value), names)}")

    def __get_pydantic_core_schema__(
        self, source: object, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        names = get_args(source)
        return core_schema.no_info_before_validator_function(
            lambda value: self.read(value, names), handler(source)
        )


def read_text(value: object) -> str:
    """Text without spaces around it. A number or a date that was typed with no quotes is text too."""
    if isinstance(value, bool) or not isinstance(value, str | int | float | datetime.date | datetime.time):
        raise ValueError(f"must be text in quotes, not {described(value)}.")
    text = str(value)
    return _stripped(text) if len(text) > _LONGEST_COPIED else text.strip()


@lru_cache(maxsize=256)
def _stripped(text: str) -> str:
    """The heirs of one entry share its long texts, where each would have a copy."""
    return text.strip()


def checked_by(read: Callable[[str], object]) -> AfterValidator:
    """`Annotated[Text, checked_by(parse)]`: text that `read` takes with no ValueError, kept as text."""

    def check(text: str) -> str:
        read(text)
        return text

    return AfterValidator(check)


def _read_name(value: object) -> str:
    name = " ".join(read_text(value).split())
    if not name:
        raise ValueError("must not be empty.")
    return name


def _read_flag(value: object) -> bool:
    flag = _FLAGS.get(str(value).strip().lower())
    if flag is None:
        raise ValueError(f"must be true or false, not {described(value)}.")
    return flag


def _read_list(value: object) -> object:
    if isinstance(value, list | tuple):
        return value
    return [value]


def _read_words(value: object) -> object:
    if isinstance(value, str):
        return [word for word in value.split(",") if word.strip()]
    return _read_list(value)


def _read_rating(value: object) -> str:
    """A rating as the books print it, if it is whole or is one over a number. Any other stays as typed."""
    text = read_text(value)
    rating, note = split_rating(text)
    if rating is not None and (rating.denominator == 1 or rating.numerator == 1):
        return f"{rating}{note}"
    return text


_TEXT_OR_NUMBER = WithJsonSchema({"type": ["string", "number"]})
_ONE_OR_MANY = WithJsonSchema({"type": ["array", "string"], "items": {"type": "string"}})

Text = Annotated[str, BeforeValidator(read_text), _TEXT_OR_NUMBER]
"""Any text, which may be empty."""
Name = Annotated[str, BeforeValidator(_read_name), _TEXT_OR_NUMBER]
"""Text on one line, with single spaces, that is not empty."""
Flag = Annotated[bool, BeforeValidator(_read_flag)]
"""True or false, also typed as "yes" or "no"."""
Texts = Annotated[tuple[Text, ...], BeforeValidator(_read_list), _ONE_OR_MANY]
"""A list of text; one text alone is a list of one."""
Words = Annotated[tuple[Name, ...], BeforeValidator(_read_words), _ONE_OR_MANY]
"""A list of short words; one text alone is split at its commas."""
DamageText = Annotated[Text, checked_by(parse_damage)]
"""Text that `notation.parse_damage` accepts."""
Rating = Annotated[str, BeforeValidator(_read_rating), _TEXT_OR_NUMBER]
"""A challenge rating with its number written as a fraction, for `split_rating`."""
OneOrMany = BeforeValidator(_read_list)
"""`Annotated[tuple[X, ...], OneOrMany]` also takes one X alone."""
