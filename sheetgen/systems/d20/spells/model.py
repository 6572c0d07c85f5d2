"""The keys of a `[[spell]]`."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, WithJsonSchema, model_validator
from pydantic_core import InitErrorDetails

from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.source.fields import Choice, Flag, Text, Whole, Words, checked_by, loose_form
from sheetgen.systems.d20.spells.amounts import MISSILE, read_amount, read_missiles
from sheetgen.systems.entries import Entry, Stat

_LEVELS = Whole(0, 10)
_AC_BONUSES = Whole(1, 99)
# "3rd" or "3rd-level"
_ORDINAL = regex(r"([0-9]{1,2})(?:st|nd|rd|th)(?:[- ]level)?", re.I)
# "Con save", "Will negates" or "spell's DC", but not "+1 on Will saves"
_SAVE_IN_WORDS = regex(
    r"\b(?:Str|Dex|Con|Int|Wis|Cha|Fort|Ref|Will)\w* (?:save\b|saving throw\b|negates|half|partial)"
    r"|spell('s)? DC"
)
_SAVES_OF_GAME = {"5e": ("str", "dex", "con", "int", "wis", "cha"), "pathfinder": ("fort", "ref", "will")}
_SAVE_NAMES = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
    "fortitude": "fort",
    "reflex": "ref",
}
_ATTACK_NAMES = {"melee touch": "melee", "touch": "melee", "ranged touch": "ranged", "ray": "ranged"}
_AC_TYPE_NAMES = {"natural armor": "natural"}
_RESULT_NAMES = {"none": "negates", "no damage": "negates", "negate": "negates", "half damage": "half"}


def _read_level(value: object) -> int:
    if isinstance(value, str) and loose_form(value) in ("cantrip", "orison"):
        return 0
    if isinstance(value, str) and (found := _ORDINAL.fullmatch(value.strip())):
        value = found[1]
    return _LEVELS.read(value)


def _read_ac_bonus(value: object) -> int | str:
    if not isinstance(value, str) or "level" not in value:
        return _AC_BONUSES.read(value)
    if any(term.sides or term.is_modifier for term in read_amount(value).terms):
        raise ValueError('has dice or a modifier. Write a number, or the like of "2 + 1/6 levels (max 3)".')
    return value


ArmorBonusType = Literal[
    "armor", "shield", "natural", "deflection", "dodge", "insight", "luck", "sacred", "profane"
]
AmountText = Annotated[Text, checked_by(read_amount)]
SaveResult = Literal["negates", "half", "partial", "disbelief"]


class Spell(Entry):
    """A `[[spell]]`: its facts, and one line that is enough to run it."""

    level: (
        Annotated[int, BeforeValidator(_read_level), WithJsonSchema({"type": ["integer", "string"]})] | None
    ) = Field(None, description="0 for a cantrip.")
    school: Text = Field("", description='Such as "evocation".')
    casting_time: Text = Field("", description='Such as "action" or "bonus action".')
    ritual: Flag = Field(False, description="Whether it can be cast as a ritual.")
    range: Text = Field("", description='Such as "150 ft.". In Pathfinder also "close", "medium" or "long".')
    area: Text = Field("", description='Such as "20-ft. radius".')
    target: Text = Field("", description='Such as "up to 3 creatures".')
    affects: Text = Field("", description='Whom its damage hurts, if not everyone, such as "undead".')
    components: Stat = Field("", description='Such as "V, S, M".')
    duration: Text = Field("", description='Such as "1 minute" or "1 round/level".')
    concentration: Flag = Field(False, description="Whether its caster must concentrate.")
    attack: Annotated[Literal["melee", "ranged"], Choice(_ATTACK_NAMES)] | None = Field(
        None, description="The caster rolls to hit. In Pathfinder it is a touch attack."
    )
    missiles: Annotated[Text, checked_by(read_missiles)] | None = Field(
        None, description="How many rays or darts there are, each with the whole damage."
    )
    save: (
        Annotated[
            Literal["str", "dex", "con", "int", "wis", "cha", "fort", "ref", "will"], Choice(_SAVE_NAMES)
        ]
        | None
    ) = Field(None, description="The target's saving throw.")
    on_save: Annotated[SaveResult, Choice(_RESULT_NAMES)] | None = Field(
        None, description='What a save does. With "partial" it avoids the condition, and not the damage.'
    )
    spell_resistance: Flag = Field(False, description="In Pathfinder, whether spell resistance applies.")
    damage: AmountText | None = Field(None, description='Such as "8d6 fire" or "1d6/level (max 10d6) fire".')
    save_damage: AmountText | None = Field(
        None, description='With on_save = "partial", the damage on a save.'
    )
    healing: AmountText | None = Field(None, description='Such as "1d8 + mod".')
    ac_bonus: (
        Annotated[int | str, BeforeValidator(_read_ac_bonus), WithJsonSchema({"type": ["integer", "string"]})]
        | None
    ) = Field(None, description='What it adds to its caster\'s AC, such as 5 or "2 + 1/6 levels (max 3)".')
    ac_type: Annotated[ArmorBonusType, Choice(_AC_TYPE_NAMES)] | None = Field(
        None, description='In Pathfinder, the type of its ac_bonus. "natural" enhances natural armor.'
    )
    upcast: AmountText | None = Field(
        None, description='What each higher slot level adds, such as "1d6" or "1 missile".'
    )
    scaling: Text = Field("", description='Any other growth, such as "+1 target a slot level".')
    condition: Words = Field((), description='What a hit or a failed save causes, such as "paralyzed".')
    summary: Text = Field("", description="One line for sheets: what the other keys do not say.")
    text: Text = Field("", description="The whole text, for its card.")

    @classmethod
    def own_keys(cls) -> set[str]:
        """The keys that other entries do not have."""
        return cls.model_fields.keys() - Entry.model_fields.keys()

    def mentions(self) -> Mapping[str, str]:
        """Its conditions and its line, which may name conditions of the user's own."""
        return {"condition": "\n".join([*self.condition, self.line])}

    @property
    def is_utility(self) -> bool:
        """Whether it is of no use in a fight, so that a sheet gives only its name."""
        return "utility" in (tag.lower() for tag in self.tags)

    @property
    def line(self) -> str:
        """What a sheet says of it: its summary. With none, a spell that has no other effect has its text."""
        if self.summary or self.damage or self.healing or self.condition:
            return self.summary
        return self.text

    @property
    def calls_for_a_save(self) -> bool:
        """Whether it has a `save`, or its line tells of a later one."""
        return bool(self.save or _SAVE_IN_WORDS.search(self.line))

    @property
    def save_result(self) -> SaveResult:
        """What a save does. One that follows a hit spares only the condition, unless `on_save` says more."""
        if self.on_save:
            return self.on_save
        if self.attack or self.save_damage:
            return "partial"
        return "negates"

    @property
    def adds_missiles(self) -> bool:
        """Whether its `upcast` is of missiles, and not of dice."""
        return bool(self.upcast and read_amount(self.upcast).parts[0].type == MISSILE)

    @model_validator(mode="after")
    def _has_no_contradiction(self) -> Self:
        """Raises an error for each, at its own key, so that each gets its own line."""
        errors: list[InitErrorDetails] = []
        for key, reason in (*self._contradictions_of_rolls(), *self._contradictions_of_growth()):
            errors.append(
                {"type": "value_error", "loc": (key,), "input": None, "ctx": {"error": ValueError(reason)}}
            )
        if errors:
            raise ValidationError.from_exception_data("Spell", errors)
        return self

    def _contradictions_of_rolls(self) -> Iterator[tuple[str, str]]:
        saves = _SAVES_OF_GAME.get(self.system or "", ())
        if self.save and saves and self.save not in saves:
            yield (
                "save",
                f"is {quoted(self.save)}, which {self.system} does not have. Use one of {', '.join(saves)}.",
            )
        if self.on_save and not self.save:
            yield "on_save", 'is given, but there is no "save". Add one, or remove "on_save".'
        if self.on_save == "half" and not self.damage:
            yield "on_save", 'is "half", but there is no "damage" to halve. Add it, or use "partial".'
        if self.attack and self.save and not (self.on_save or self.condition):
            remedy = (
                'Remove one; or if the save follows a hit, add the "condition" that it avoids, or "on_save".'
            )
            yield "save", f'and "attack" are both given, and nothing says what the save does. {remedy}'
        if self.save_damage and not (self.save and self.save_result == "partial"):
            yield "save_damage", 'needs a "save" with on_save = "partial". Add those, or remove it.'
        if self.missiles and not (self.damage or self.attack):
            yield "missiles", 'is given, but there is no "damage" or "attack". Add one, or remove "missiles".'
        if self.concentration and loose_form(self.duration) in ("instantaneous", "instant"):
            yield "concentration", "is true, but the duration is instantaneous. Change one of them."

    def _contradictions_of_growth(self) -> Iterator[tuple[str, str]]:
        if isinstance(self.ac_bonus, str) and (self.system == "5e" or not self.ac_type):
            yield (
                "ac_bonus",
                'grows by level, which needs Pathfinder and an "ac_type". Add one, or use a number.',
            )
        if not self.upcast:
            return
        if self.system == "pathfinder":
            yield "upcast", 'is for 5e. In Pathfinder, write damage = "1d6/level (max 10d6) fire".'
        elif self.level == 0:
            yield (
                "upcast",
                "is given, but a cantrip uses no slot. Remove it: a cantrip grows with its caster.",
            )
        elif self.adds_missiles and not self.missiles:
            yield "upcast", 'adds missiles, but there is no "missiles". Add how many it starts with.'
        elif not (self.adds_missiles or self.damage or self.healing):
            yield "upcast", 'adds to nothing. Add "damage" or "healing", or say it in words in "scaling".'
