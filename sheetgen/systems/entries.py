"""The keys that every entry, and every creature, has."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, Protocol

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from sheetgen import limits
from sheetgen.problems import KeyPath, quoted
from sheetgen.regexes import regex
from sheetgen.source.fields import Model, Name, Rating, Text, Texts, Whole, Words, read_text

# "#7a1f1a", "7a1f1a" or "#f00"
_HEX_COLOR = regex(r"#?[0-9a-fA-F]{6}|#[0-9a-fA-F]{3}")


def _read_color(text: str) -> str:
    """A color as CSS spells it."""
    from PIL.ImageColor import colormap  # Slow to import, and few entries set a color.

    if _HEX_COLOR.fullmatch(text):
        return "#" + text.lstrip("#").lower()
    name = text.lower().replace(" ", "")
    if name not in colormap:
        raise ValueError(f'must be a color such as "#7a1f1a" or "darkgreen", not {quoted(text)}.')
    return name


def _read_stat(value: object) -> str:
    """A free-form stat as it is printed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(read_text, value))
    return read_text(value)


def within_attack_limit(items: str) -> AfterValidator:
    """A validator that holds a list of attacks or weapons, called `items` in the message, to the limit."""

    def check(listed: tuple[object, ...]) -> tuple[object, ...]:
        if len(listed) > limits.ATTACKS:
            raise ValueError(f"must list at most {limits.ATTACKS} {items}, not {len(listed):,}.")
        return listed

    return AfterValidator(check)


class _Named(Protocol):
    @property
    def name(self) -> str: ...


def distinct_states() -> AfterValidator:
    """A validator that holds a character's states to the limit, each with a name of its own."""

    def check(states: tuple[_Named, ...]) -> tuple[_Named, ...]:
        if len(states) > limits.STATES:
            raise ValueError(f"must list at most {limits.STATES} states, not {len(states):,}.")
        names = [state.name.casefold() for state in states]
        for state in states:
            if names.count(state.name.casefold()) > 1:
                raise ValueError(f"has two states named {quoted(state.name)}. Rename one of them.")
        return states

    return AfterValidator(check)


def _within_template_limit(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(names) > limits.VARIANTS:
        raise ValueError(f"must list at most {limits.VARIANTS} templates, not {len(names):,}.")
    return names


Templates = Annotated[Words, AfterValidator(_within_template_limit)]
"""The names of the templates to apply to a creature, in order."""
Copies = Annotated[int, Whole(0, limits.ENTRIES, is_limit=True)]
"""How many to print. 0 leaves it out."""
Color = Annotated[Text, AfterValidator(_read_color)]
"""A color, by its hex digits or its CSS name."""
Stat = Annotated[
    str, BeforeValidator(_read_stat), WithJsonSchema({"type": ["string", "number", "boolean", "array"]})
]
"""Text, a number, true or false, or a list of texts, turned into the text to print."""


@dataclass(frozen=True)
class Reference:
    """A name in one entry that the project must resolve to another."""

    kinds: tuple[str, ...]
    """The kinds of entry that it may name."""
    name: str
    key: KeyPath
    """Where in the entry it was typed."""


class Entry(Model):
    """One named thing in a file, such as a `[[creature]]` or a `[[deck]]`.

    Notes, description, source, accent, icon and image are added to a card after its system makes it.
    """

    name: Name = Field(description="The title, and what other entries call this one.")
    # The project reads the name first, in any of its spellings, as it decides which model is used.
    system: str | None = Field(None, description="The game. By default, the file's.")
    extends: Name | None = Field(None, description="The name of an entry to inherit from.")
    remove: Texts = Field((), description="Names of inherited items to drop.")
    tags: Words = Field((), description="Labels for --tag.")
    count: Copies = Field(1, description="Copies to print. Not inherited.")
    notes: Text = Field("", description="Printed last.")
    description: Text = Field("", description="Printed only with --lore.")
    source: Text = Field("", description="The book that it comes from.")
    license: Text = Field("", description="The source's licence notice. Kept, and not printed.")
    accent: Color | None = Field(None, description='A color such as "#7a1f1a" or "darkgreen".')
    icon: Text = Field("", description='The name of a Lucide icon, such as "skull".')
    image: Text = Field("", description="A PNG, JPEG or SVG file in the project, relative to this file.")

    needs_every: ClassVar[tuple[str, ...]] = ()
    """Kinds of which its card needs all that the project has, as a weapon needs every armor."""

    def references(self) -> tuple[Reference, ...]:
        """The other entries that this one names, apart from the one that it extends."""
        return ()

    def mentions(self) -> Mapping[str, str]:
        """By kind of entry, its text that may name some in passing, as a caster's list names spells."""
        return {}


class Feature(Model):
    """A named piece of rules text: a trait, an action, a reaction."""

    name: Text = Field("", description="Printed in bold before the text.")
    text: Text = Field("", description="As the book prints it.")


class Creature(Entry):
    """The keys that a `[[creature]]` has in every game. Each system adds its own."""

    kind: Text = Field("", description='Printed under the name, such as "Large giant, chaotic evil".')
    cr: Rating = Field("", description='Challenge rating, such as 5 or "1/4".')
    stats: dict[str, Stat] = Field({}, description="Anything else, printed as typed and in this order.")
    trait: tuple[Feature, ...] = Field((), description="Special abilities.")

    rating_key: ClassVar[str] = "cr"
    rating_name: ClassVar[str] = "CR"
    """The key that says how strong it is, and the game's word for that."""

    @property
    def rating(self) -> str:
        """How strong it is, such as "1/4" or "-1". Empty if that is not typed."""
        value = getattr(self, self.rating_key)
        return "" if value is None else str(value)
