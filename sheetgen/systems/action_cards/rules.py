"""`[rules.action-cards]`, and the wound levels that a campaign or one schedule may set."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from sheetgen.problems import described, quoted
from sheetgen.regexes import regex
from sheetgen.source.fields import Model, Name, OneOrMany, Text, Whole, loose_form
from sheetgen.systems.action_cards.durations import read_hours
from sheetgen.systems.action_cards.pool import MOST_WOUNDS, SIDES, UNARMORED_TARGET

_MOST_LEVELS = 30
# "2", "0.5" or "1/3"
_FACTOR = regex(r"[0-9]{1,3}(?:\.[0-9]{1,20}|/[1-9][0-9]{0,2})?")


def _check_time(text: str) -> str:
    read_hours(text)
    return text


def _read_factor(value: object) -> str:
    text = str(value).strip()
    if not _FACTOR.fullmatch(text) or not Fraction(1, 100) <= Fraction(text) <= 100:
        raise ValueError(f'must be a number from 0.01 to 100, such as 2 or "1/3", not {described(value)}.')
    return text


Target = Annotated[int, Whole(1, SIDES)]
Wounds = Annotated[int, Whole(0, MOST_WOUNDS)]
Time = Annotated[Text, AfterValidator(_check_time)]
"""Text that `read_hours` accepts."""
Factor = Annotated[str, PlainValidator(_read_factor), WithJsonSchema({"type": ["number", "string"]})]
"""Text that `Fraction` accepts."""


class Level(Model):
    """A wound level of the user's own."""

    name: Name = Field(description="What the wound level is called.")
    time: Time = Field(description='The rest that heals it to the level below, such as "3 days".')


def _check_levels(levels: tuple[Level, ...]) -> tuple[Level, ...]:
    if not 1 <= len(levels) <= _MOST_LEVELS:
        raise ValueError(f"must list from 1 to {_MOST_LEVELS} levels, not {len(levels):,}.")
    seen = set()
    for level in levels:
        key = level_key(level.name)
        if key in seen:
            raise ValueError(f"must not list {quoted(level.name)} twice. Rename one.")
        seen.add(key)
    return levels


def level_key(name: str) -> str:
    """What two spellings of one level have in common. A name of only symbols stays as it is."""
    return loose_form(name) or name


Levels = Annotated[tuple[Level, ...], OneOrMany, AfterValidator(_check_levels)]
MinorLevels = Annotated[int, Whole(0, _MOST_LEVELS)]


class ActionCardsRules(Model):
    """The house rules: what no armor is worth, and how fast wounds heal."""

    unarmored_target: Target = Field(UNARMORED_TARGET, description="What a d10 needs against no armor.")
    unarmored_dr: Wounds = Field(0, description="The DR of no armor.")
    level: Levels = Field((), description="The campaign's own wound levels, the lightest first.")
    minor_levels: MinorLevels = Field(3, description="How many of the lightest levels first aid can help.")
    healing_scale: Factor = Field("1", description="Multiplies the healing time of every level.")
    active_scale: Factor = Field("2", description="Multiplies healing times under heavy activity.")
    ability_time: Time = Field("1 hour", description="The rest that brings back one disabled ability.")
