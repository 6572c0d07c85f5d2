"""The keys of Pathfinder and 5e creatures and characters."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from sheetgen import limits
from sheetgen.dice.notation import parse_damage, tidy
from sheetgen.numbers import nearest
from sheetgen.problems import described, quoted
from sheetgen.regexes import regex
from sheetgen.source.fields import (
    Choice,
    DamageText,
    Flag,
    Model,
    Name,
    OneOrMany,
    Text,
    Texts,
    Whole,
    Words,
    read_text,
)
from sheetgen.source.printed_scores import as_printed
from sheetgen.systems.d20.vocabulary import (
    CONDITIONS,
    HELPLESS,
    PATHFINDER_CONDITIONS,
    PROSE_KINDS,
    ActionKind,
)
from sheetgen.systems.entries import Creature, Entry, Feature, Stat, Templates, distinct_states

_BONUS = Whole(-99, 199)
_HIGHEST_MULTIPLIER = 10
_MOST_SPELL_DCS = 20
_EDITIONS = (2014, 2024)
_SIGNS_OF_CASTING = ("cast", "spell-like", "cantrip", "extracts", "at will", "/day")
# "spells known", but not "it has advantage on saving throws against spells"
_OPENS_WITH_SPELLS = regex(r"^[^\n]{0,30}\bspells?\b", re.M)
# A fight can bring these up though no text names them, as a spell that paralyzes does.
_UNNAMED_RULES = " ".join(
    [*CONDITIONS, *PATHFINDER_CONDITIONS, "concentration grappling death and dying traits"]
)
# "+4", of "+4 (+6 vs. fear)"; or a dash alone
_NUMBER_OR_DASH = regex(r"[+-]? ?[0-9]{1,3}(?![0-9])|-+$")
# "50%", "150 %" or "+25%"
_PERCENTAGE = regex(r"([+-]?) ?([0-9]{1,4}) ?%")
_HIGHEST_PERCENTAGE = 1000


def _read_hp_change(value: object) -> int | str:
    """A number to add, or the percentage to keep: "+25%" is "125%"."""
    found = _PERCENTAGE.fullmatch(tidy(str(value)))
    if not found:
        try:
            return Whole().read(value)
        except ValueError:
            raise ValueError(
                f'must be a whole number to add, or a percentage such as "50%", not {described(value)}.'
            ) from None
    percent = 100 + int(found[1] + found[2]) if found[1] else int(found[2])
    if not 1 <= percent <= _HIGHEST_PERCENTAGE:
        raise ValueError(f"must come to between 1% and {_HIGHEST_PERCENTAGE:,}%, not {described(value)}.")
    return f"{percent}%"


def _read_bonuses(value: object) -> tuple[int, ...]:
    typed: Sequence[object]
    if isinstance(value, str):
        typed = value.split("/")
    elif isinstance(value, list):
        typed = value
    else:
        typed = [value]
    if not 1 <= len(typed) <= limits.ATTACKS:
        raise ValueError(f"must have from 1 bonus up to the limit of {limits.ATTACKS}.")
    return tuple(map(_BONUS.read, typed))


def _read_critical(value: object) -> str:
    text = tidy(read_text(value)).lower().replace(" ", "").lstrip("/")
    if text.isdigit() and int(text) <= _HIGHEST_MULTIPLIER:
        text = f"x{text}"
    elif text.isdigit():
        text = f"{text}-20"
    try:
        parse_damage(f"1/{text}")
    except ValueError:
        raise ValueError(f'must be like "19-20", "x3" or "19-20/x3", not {quoted(value)}.') from None
    return text


def _to_nearest(value: object) -> object:
    """A mean often has a half."""
    if isinstance(value, float) and math.isfinite(value):
        return nearest(Fraction(value))
    return value


def _read_edition(value: object) -> int:
    return int(Choice({"5.1": "2014", "5.2": "2024", "5.5": "2024"}).read(value, tuple(map(str, _EDITIONS))))


def _read_evasion(value: object) -> bool | str:
    spellings = {"yes": "true", "no": "false", "improved evasion": "improved"}
    choice = Choice(spellings).read(value, ("true", "false", "improved"))
    if choice == "improved":
        return choice
    return choice == "true"


def _none_named_helpless(states: tuple["State", ...]) -> tuple["State", ...]:
    if any(state.name.casefold() == HELPLESS for state in states):
        raise ValueError(f'must not have a state named "{HELPLESS}", as sheets have their own rows for that.')
    return states


def _starts_with_number(text: str) -> str:
    if not _NUMBER_OR_DASH.match(tidy(text)):
        raise ValueError(f'must start with a number, such as 14 or "+4 (+6 vs. fear)", not {quoted(text)}.')
    return text


Bonus = Annotated[int, _BONUS]
Bonuses = Annotated[
    tuple[int, ...], BeforeValidator(_read_bonuses), WithJsonSchema({"type": ["integer", "string", "array"]})
]
Critical = Annotated[str, BeforeValidator(_read_critical), WithJsonSchema({"type": ["string", "integer"]})]
Score = Annotated[Text, AfterValidator(_starts_with_number)]
"""A number with an optional note after it, or a dash for none."""
Evasion = Annotated[
    bool | Literal["improved"],
    BeforeValidator(_read_evasion),
    WithJsonSchema({"enum": [True, False, "improved"]}),
]


class Abilities(Model):
    """The six ability scores."""

    strength: Score | None = Field(None, alias="str")
    dexterity: Score | None = Field(None, alias="dex")
    constitution: Score | None = Field(None, alias="con")
    intelligence: Score | None = Field(None, alias="int")
    wisdom: Score | None = Field(None, alias="wis")
    charisma: Score | None = Field(None, alias="cha")


class Saves(Abilities):
    """Saving throws: the six of 5e, and the three of Pathfinder."""

    fortitude: Score | None = Field(None, alias="fort")
    reflex: Score | None = Field(None, alias="ref")
    will: Score | None = None


class Defenses(Model):
    """What a creature or a character brings to a fight."""

    ac: Text = Field("", description='Such as 15, "15 (natural armor)" or "22, touch 13, flat-footed 19".')
    hp: Text = Field("", description='Such as 57, "6d10+24" or "57 (6d10+24)".')
    initiative: Score | None = Field(None, description="The initiative bonus.")
    # Before saves, so that a bare "str" is taken for the ability.
    abilities: Annotated[Abilities, as_printed(Abilities, "Str 16, Dex 12")] = Field(
        default_factory=Abilities, description="str, dex, con, int, wis and cha."
    )
    saves: Annotated[Saves, as_printed(Saves, "Fort +4, Ref +1")] = Field(
        default_factory=Saves, description="fort, ref and will; or in 5e, str to cha."
    )
    dr: Text = Field("", description='Damage reduction, such as "5/magic" or "2/-".')
    resistances: Texts = Field((), description='Such as ["poison"], or in Pathfinder ["fire 10"].')
    immunities: Texts = Field((), description="Damage types, and anything else that it ignores.")
    vulnerabilities: Texts = Field((), description="Damage types.")


class Action(Feature):
    """An action of any cost, as the book prints it."""

    magical: Flag | None = Field(None, description="Whether its attack overcomes nonmagical resistance.")
    bypasses: Words = Field((), description='What its attack counts as, such as ["silver"].')


TypedAction = Action
"""Its name outside this file, apart from `combatant.Action`. The class's own name is in the public schema."""


class TypedAttack(Model):
    """Numbers in place of a printed line. With only a name and flags, it amends the printed attack."""

    name: Name
    bonus: Bonuses | None = Field(None, description="To hit. A list gives iterative attacks.")
    damage: DamageText | None = Field(None, description='Such as "2d6+6".')
    type: Text = Field("", description='The damage type, such as "slashing".')
    plus: Texts | None = Field(None, description='Extra damage and riders, such as ["1d6 fire", "grab"].')
    critical: Critical | None = Field(None, description='Such as "19-20", "x3" or "19-20/x3".')
    ranged: Flag | None = Field(None, description="Made at range.")
    touch: Flag | None = Field(None, description="Rolled against touch AC.")
    magical: Flag | None = Field(None, description="Overcomes DR/magic and nonmagical resistance.")
    bypasses: Words = Field((), description='What it counts as against DR, such as ["silver", "good"].')


class TypedRoutine(Model):
    """A set of attacks made in one round."""

    name: Name
    attacks: dict[str, Annotated[int, Whole(1, limits.ATTACKS)]] = Field(
        description="How many of each attack, such as { bite = 1, claws = 2 }."
    )
    main: Flag = Field(False, description="Chart this routine first, and use it on encounter sheets.")
    to_hit: Bonus = Field(0, description="Added to every attack roll.")
    damage_bonus: Bonus = Field(0, description="Added to every attack's damage.")
    advantage: Flag = Field(False, description="Every attack roll has advantage.")
    disadvantage: Flag = Field(False, description="Every attack roll has disadvantage.")

    @model_validator(mode="after")
    def _has_attacks(self) -> Self:
        if not 1 <= sum(self.attacks.values()) <= limits.ATTACKS:
            raise ValueError(f"must have from 1 attack up to the limit of {limits.ATTACKS}.")
        return self


class Offense(Model):
    """The attacks of a creature or a character."""

    melee: Texts = Field((), description='As printed: "bite +9 (1d8+4), 2 claws +9 (1d6+4 plus grab)".')
    ranged: Texts = Field((), description='As printed: "longbow +13/+8 (1d8/x3)".')
    special_attacks: Text = Field("", description='As printed: "rend (2 claws, 1d6+7)".')
    attack: tuple[TypedAttack, ...] = Field((), description="Attacks as numbers, or changes to printed ones.")
    routine: tuple[TypedRoutine, ...] = Field((), description="Sets of attacks made in one round.")
    action: tuple[Action, ...] = Field((), description="Actions, as the book prints them.")
    bonus_action: tuple[Action, ...] = Field((), description="Bonus actions.")
    reaction: tuple[Action, ...] = Field((), description="Reactions.")
    legendary_action: tuple[Action, ...] = Field((), description="Legendary actions.")
    mythic_action: tuple[Action, ...] = Field((), description="Mythic actions.")
    lair_action: tuple[Action, ...] = Field((), description="Lair actions.")

    def actions_of(self, kind: ActionKind) -> tuple[Action, ...]:
        """Its actions of one of `PROSE_KINDS`."""
        actions: tuple[Action, ...] = getattr(self, kind.value)
        return actions

    def lines_of(self, kind: ActionKind) -> tuple[str, ...]:
        """Its lines of one of `LINE_KINDS`."""
        lines: tuple[str, ...] = getattr(self, kind.value)
        return lines


class Adjust(Model):
    """Numbers to add to a stat block. Its text is rewritten with them."""

    hit: Annotated[int, Whole(-20, 20)] = Field(0, description="Added to every attack roll.")
    damage: Annotated[int, Whole(-99, 99)] = Field(0, description="Added once to each hit or effect.")
    ac: Annotated[int, Whole(-20, 20)] = Field(0, description="Added to every AC.")
    dc: Annotated[int, Whole(-20, 20)] = Field(0, description="Added to every DC.")
    saves: Annotated[int, Whole(-20, 20)] = Field(0, description="Added to every saving throw.")
    hp: Annotated[
        int | str, BeforeValidator(_read_hp_change), WithJsonSchema({"type": ["integer", "string"]})
    ] = Field(0, description='A number to add, or a percentage such as "50%".')

    @property
    def summary(self) -> str:
        """Such as "hit -1, AC +2, hp 50%". It is empty if nothing changes."""
        parts = []
        for key, value in self:
            label = key.upper() if key in ("ac", "dc") else key
            if value:
                parts.append(f"{label} {value:+}" if isinstance(value, int) else f"{label} {value}")
        return ", ".join(parts)

    def added_to(self, hit_points: int) -> int:
        """What `hp` adds to so many hit points. A percentage is rounded down."""
        if isinstance(self.hp, int):
            return self.hp
        return hit_points * int(self.hp.removesuffix("%")) // 100 - hit_points


class D20Creature(Offense, Creature, Defenses):
    """A Pathfinder or 5e stat block."""

    xp: Annotated[int, Whole(0, limits.XP, is_limit=True)] | None = Field(
        None, description="What it is worth in a fight's rating. By default, its XP line or its CR says."
    )

    template: Templates = Field(
        (), description='Pathfinder\'s "advanced", "giant" or "young", or a list of them.'
    )
    adjust: Adjust = Field(
        default_factory=Adjust, description='Numbers to add, such as { hit = 1, damage = 2, hp = "150%" }.'
    )

    def rules_text(self) -> str:
        """The names and texts of all its stats, lines, traits and actions."""
        texts = [self.special_attacks, *self.stats, *self.stats.values(), *self.melee, *self.ranged]
        for feature in chain(self.trait, *map(self.actions_of, PROSE_KINDS)):
            texts += [feature.name, feature.text]
        for table in self.attack:
            texts += table.plus or ()
        return "\n".join(texts)

    def mentions(self) -> Mapping[str, str]:
        """Its text, in which conditions and rules may be named; and if it is a caster, spells."""
        text = self.rules_text().casefold()
        rules = "\n".join([text, self.kind, _UNNAMED_RULES])
        mentions = {"condition": rules, "note": rules}
        if any(sign in text for sign in _SIGNS_OF_CASTING) or _OPENS_WITH_SPELLS.search(text):
            mentions["spell"] = text
        return mentions


class SpellChange(NamedTuple):
    """What a variant adds to the numbers of a spell list, where the list prints none."""

    title: str
    hit: int
    dc: int
    hit_by_strength: int


class Variation(Model):
    """What `template` and `adjust` have done to a creature."""

    applied: tuple[str, ...] = ()
    """A label for each change, in order."""
    unchanged: tuple[str, ...] = ()
    """The names of what should have changed, and could not be rewritten."""
    changes_damage: bool = False
    """Whether the damage of its spells should have changed too."""
    has_old_cr: bool = False
    """Whether `adjust` has changed it, and no CR or XP has been typed since."""
    spell_changes: tuple[SpellChange, ...] = ()


class VariedCreature(D20Creature):
    """A stat block whose text has been rewritten. No user types one."""

    variation: Variation


class State(Model):
    """A character's defenses for a time, as in a rage. Each key that it gives replaces the character's."""

    name: Name = Field(description='Such as "raging" or "shield".')
    ac: Text | None = Field(None, description='The whole AC, such as 20 or "20, touch 11, flat-footed 18".')
    hp: Text | None = Field(None, description="Its hit points in this state.")
    saves: Annotated[Saves, as_printed(Saves, "Fort +4, Ref +1")] = Field(
        default_factory=Saves, description="Only those that differ."
    )
    cmd: Score | None = Field(None, description="Combat maneuver defense.")
    evasion: Evasion | None = Field(None, description='true, false or "improved".')
    dr: Text | None = Field(None, description='Damage reduction, such as "10/adamantine".')
    resistances: Texts | None = Field(None, description="All that it resists in this state.")
    immunities: Texts | None = Field(None, description="All that it is immune to in this state.")
    vulnerabilities: Texts | None = Field(None, description="All that it is vulnerable to in this state.")

    def changes(self) -> dict[str, object]:
        """The keys that it gives, with their values, other than its name and its saves."""
        return self.model_dump(exclude={"name", "saves"}, exclude_none=True)


def _within_dc_limit(dcs: tuple[int, ...]) -> tuple[int, ...]:
    if len(dcs) > _MOST_SPELL_DCS:
        raise ValueError(f"is over the limit of {_MOST_SPELL_DCS} DCs. Remove some.")
    return dcs


SpellDcs = Annotated[
    tuple[Annotated[int, Whole(1, 99)], ...],
    OneOrMany,
    AfterValidator(_within_dc_limit),
    WithJsonSchema({"type": ["array", "integer", "string"], "items": {"type": ["integer", "string"]}}),
]


class D20Character(Offense, Entry, Defenses):
    """A Pathfinder or 5e player character."""

    kind: Text = Field("", description='Such as "Elf ranger 5".')
    stats: dict[str, Stat] = Field({}, description="Anything else, printed as typed.")
    level: Annotated[int, Whole(1, 40)] | None = Field(None, description="The character's level.")
    perception: Score | None = Field(None, description="Passive Perception in 5e; the bonus in Pathfinder.")
    cmd: Score | None = Field(None, description='Combat maneuver defense, such as 21 or "21 (25 vs. trip)".')
    evasion: Evasion = Field(False, description='true, or "improved".')
    spell_dc: SpellDcs = Field((), description="The DC of a save against its spells, or a list of them.")
    state: Annotated[
        tuple[State, ...], OneOrMany, distinct_states(), AfterValidator(_none_named_helpless)
    ] = Field((), description="Its defenses for a time, as in a rage: a name, and the keys that differ.")
    damage_per_round: Annotated[int, Whole(0, 9999), BeforeValidator(_to_nearest)] | None = Field(
        None, description="The mean damage that it deals in a round, misses counted."
    )

    def in_state(self, state: State) -> Self:
        """The character with the state's keys in place of its own, and with no states."""
        saves = self.saves.model_copy(update=state.saves.model_dump(exclude_none=True))
        return self.model_copy(update={**state.changes(), "saves": saves, "state": (), "extends": None})

    def as_creature(self) -> D20Creature:
        """Its keys as a stat block, so that its attacks are read as a creature's are."""
        shared = {key: value for key, value in self if key in D20Creature.model_fields}
        return D20Creature.model_construct(**shared)


class D20Rules(Model):
    """The house rules that both games have."""

    ladder_rows: Annotated[int, Whole(3, 30)] = Field(12, description="Rows in a card's exact chart.")
    ladder_from: Annotated[int, Whole(0, 99)] | None = Field(
        None, description="The lowest AC in a card's exact chart. By default it goes by CR."
    )
    touch_ac: Annotated[int, Whole(0, 99)] = Field(
        12, description="What a card assumes for touch attacks made alongside other attacks."
    )


class PathfinderRules(D20Rules):
    """`[rules.pathfinder]`."""


class FifthRules(D20Rules):
    """`[rules.5e]`."""

    edition: Annotated[int, BeforeValidator(_read_edition), WithJsonSchema({"enum": list(_EDITIONS)})] = (
        Field(2014, description="Whose spells, conditions and rules are printed: 2014 or 2024.")
    )
    criticals: Annotated[Literal["double", "max"], Choice()] = Field(
        "double", description='"double" rolls the dice twice; "max" adds their highest roll to one roll.'
    )
