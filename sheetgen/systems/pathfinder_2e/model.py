"""The keys of second edition creatures, characters and house rules."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema

from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.source.fields import Choice, Model, Name, OneOrMany, Text, Texts, Whole
from sheetgen.source.printed_scores import as_printed
from sheetgen.source.ratings import bare_level
from sheetgen.systems.entries import (
    Creature,
    Entry,
    Feature,
    Stat,
    Templates,
    distinct_states,
    within_attack_limit,
)
from sheetgen.systems.pathfinder_2e.spell_model import SaveName

Lines = Annotated[Texts, within_attack_limit("Strikes")]

# "arcane innate spells", "cantrips" or "rituals"
_TELLS_OF_CASTING = regex(r"spell|cantrip|ritual|hexes")
# What a fight can bring up though no stat block names it, as by a spell or by another condition.
_UNNAMED_RULES = (
    "blinded, clumsy, concealed, confused, controlled, dazzled, deafened, doomed, drained, dying, "
    "encumbered, enfeebled, fascinated, fatigued, fleeing, frightened, grabbed, hidden, immobilized, "
    "invisible, off-guard, paralyzed, persistent damage, petrified, prone, quickened, restrained, sickened, "
    "slowed, stunned, stupefied, unconscious, undetected, wounded, afflictions, grapple, shove, trip, "
    "reactive strike, void healing"
)


def _read_level(value: object) -> object:
    return bare_level(value) if isinstance(value, str) else value


def _refuse_rating(rating: str) -> str:
    if rating:
        raise ValueError('is not used in this game. Type "level" in its place.')
    return rating


class SecondAbilities(Model):
    """The six attribute modifiers."""

    strength: Text | None = Field(None, alias="str")
    dexterity: Text | None = Field(None, alias="dex")
    constitution: Text | None = Field(None, alias="con")
    intelligence: Text | None = Field(None, alias="int")
    wisdom: Text | None = Field(None, alias="wis")
    charisma: Text | None = Field(None, alias="cha")


class SecondSaves(Model):
    """The three saves. Each may have a note after its number."""

    fortitude: Text | None = Field(None, alias="fort")
    reflex: Text | None = Field(None, alias="ref")
    will: Text | None = None
    note: Text = Field("", description='Such as "+1 status to all saves vs. magic".')


PrintedSaves = Annotated[SecondSaves, as_printed(SecondSaves, "Fort +14, Ref +11, Will +9")]


class SecondStatBlock(Model):
    """What creatures and characters both have."""

    perception: Text = Field("", description='The modifier, such as 12 or "+12; darkvision".')
    abilities: Annotated[SecondAbilities, as_printed(SecondAbilities, "Str +4, Dex +1")] = Field(
        default_factory=SecondAbilities, title="Attribute modifiers", description="Each such as +4."
    )
    ac: Text = Field("", title="AC", description='Such as 22 or "18 (20 with shield raised)".')
    saves: PrintedSaves = Field(default_factory=SecondSaves, description="Fortitude, Reflex and Will.")
    hp: Text = Field("", title="Hit points", description='Such as 80 or "80, regeneration 10".')
    hardness: Annotated[int, Whole(0, 999)] = Field(0, description="Taken off any damage.")
    immunities: Texts = Field((), description='Such as "fire" or "paralyzed".')
    weaknesses: Texts = Field((), description='Such as "cold 5".')
    resistances: Texts = Field((), title="Resistances", description='Such as "physical 5 (except silver)".')
    melee: Lines = Field((), description='As printed: "jaws +15 (agile), Damage 2d8+6 piercing plus Grab".')
    ranged: Lines = Field((), description='As printed: "sling +9 (range increment 50 feet), Damage 1d6".')


class SecondCreature(SecondStatBlock, Creature):
    """A stat block. Its lists of spells are traits, with names such as "Arcane Innate Spells"."""

    level: Annotated[int, Whole(-1, 30), BeforeValidator(_read_level)] | None = Field(
        None, description="From -1 up."
    )
    kind: Text = Field("", title="Size and traits", description='Such as "Huge dragon, fire; uncommon".')
    trait: tuple[Feature, ...] = Field(
        (),
        title="Abilities and spells",
        description='What takes no action, and lists such as "Arcane Innate Spells".',
    )
    cr: SkipJsonSchema[Annotated[Text, AfterValidator(_refuse_rating)]] = ""
    action: tuple[Feature, ...] = Field(
        (), description="End its name with its cost in square brackets, such as one-action or two-actions."
    )
    reaction: tuple[Feature, ...] = Field((), description="Reactions.")
    template: Templates = Field((), description='"elite" or "weak".')

    rating_key: ClassVar[str] = "level"
    rating_name: ClassVar[str] = "Level"

    def features(self) -> Iterator[tuple[KeyPath, Feature]]:
        """Its traits, reactions and actions, each with its key."""
        for key in ("trait", "reaction", "action"):
            for number, feature in enumerate(getattr(self, key)):
                yield (key, number), feature

    def rules_text(self) -> str:
        """The names and texts of its Strikes and abilities, and its hit points."""
        texts = [self.hp, *self.melee, *self.ranged]
        for _, feature in self.features():
            texts += [feature.name, feature.text]
        return "\n".join(texts)

    def mentions(self) -> Mapping[str, str]:
        """Its text, in which conditions and rules may be named; and if it is a caster, spells."""
        text = self.rules_text().casefold()
        rules = f"{text}\n{_UNNAMED_RULES}"
        mentions = {"condition": rules, "note": rules}
        if _TELLS_OF_CASTING.search(text):
            mentions["spell"] = text
        return mentions


class Variation(Model):
    """What `template` has done to a creature."""

    applied: tuple[str, ...] = ()
    unchanged: tuple[str, ...] = ()
    """The names of what should have changed, and could not be rewritten."""
    spell_changes: tuple[tuple[KeyPath, int], ...] = ()
    """A spell list's key, and what to add to the damage of a cantrip. A limited spell gets twice that."""


class VariedCreature(SecondCreature):
    """A stat block whose text has been rewritten. No user types one."""

    variation: Variation


def variation_of(entry: Entry) -> Variation:
    """What has been done to an entry: for most, nothing."""
    return entry.variation if isinstance(entry, VariedCreature) else Variation()


class SecondState(Model):
    """A character's defenses for a time. Each key that it gives replaces the character's."""

    name: Name = Field(description='Such as "shield raised".')
    ac: Text | None = Field(None, title="AC", description="The whole AC.")
    saves: PrintedSaves = Field(default_factory=SecondSaves, description="Only those that differ.")
    immunities: Texts | None = Field(None, description="All that it is immune to in this state.")
    weaknesses: Texts | None = Field(None, description="All its weaknesses in this state.")
    resistances: Texts | None = Field(
        None, title="Resistances", description="All that it resists in this state."
    )


class SecondCharacter(SecondStatBlock, Entry):
    """A player character."""

    kind: Text = Field("", description='Such as "Elf ranger".')
    level: Annotated[int, Whole(1, 30), BeforeValidator(_read_level)] | None = Field(
        None, description="The character's level."
    )
    stats: dict[str, Stat] = Field({}, description="Anything else, printed as typed.")
    better_saves: Annotated[tuple[SaveName, ...], OneOrMany] = Field(
        (), description='The saves on which a success is a critical success, such as "ref" for evasion.'
    )
    spell_dc: Annotated[int, Whole(1, 99)] | None = Field(None, description="Its spell DC or class DC.")
    state: Annotated[tuple[SecondState, ...], OneOrMany, distinct_states()] = Field(
        (), description="Its defenses for a time, as with a shield raised: a name, and the keys that differ."
    )
    damage_per_round: Annotated[int, Whole(0, 9999)] | None = Field(
        None, description="The mean damage that it deals in a round, misses counted."
    )


class SecondRules(Model):
    """`[rules.pathfinder-2e]`."""

    errata: Annotated[Literal["none", "2026"], Choice()] = Field(
        "none",
        description="With 2026, each weakness and resistance applies once to a whole Strike or effect.",
    )
    ladder_rows: Annotated[int, Whole(3, 30)] = Field(8, description="Rows in a card's exact chart.")
    ladder_from: Annotated[int, Whole(0, 99)] | None = Field(
        None, description="The lowest AC in a card's exact chart. By default it goes by level."
    )

    @property
    def has_errata(self) -> bool:
        """Whether the newer rule for weaknesses and resistances is in force."""
        return self.errata == "2026"
