"""The keys of decks, roll tables, encounters and screens."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from sheetgen import limits
from sheetgen.problems import described
from sheetgen.source.fields import Choice, Model, Name, Text, Texts, Whole, checked_by, loose_form
from sheetgen.systems.cinematic.rules import CHARTS_PAGE
from sheetgen.systems.entries import Color, Copies, Entry, Reference
from sheetgen.systems.general.table_rows import check_roll, with_keyed_rows
from sheetgen.systems.registry import SYSTEM_CHOICE, SYSTEM_NAMES, SYSTEMS


class DeckCard(Model):
    """A `[[deck.card]]`: one kind of card in a deck."""

    name: Name = Field(description="The card's title. The name of a preset's card changes that card.")
    text: Text = Field("", description="What happens when it is drawn.")
    icon: Text = Field("", description='The name of a Lucide icon, such as "swords".')
    image: Text = Field("", description="A PNG, JPEG or SVG file, in place of the icon.")
    accent: Color | None = Field(None, description="A color, in place of the deck's.")
    count: Copies | None = Field(
        None, description="Copies in the deck; 1 unless it replaces a preset's card."
    )


class Deck(Entry):
    """A `[[deck]]`: cards to shuffle and draw, such as critical effects."""

    preset: Annotated[Literal["criticals"], Choice({"critical": "criticals"})] | None = Field(
        None, description="Start from the standard critical effects."
    )
    counts: dict[str, Copies] = Field({}, description="Copies of each card, by name. 0 leaves it out.")
    back: Text = Field("title", description='"title", "none", or a PNG, JPEG or SVG file.')
    card: tuple[DeckCard, ...] = Field((), description="The deck's own cards.")


class Table(Entry):
    """A `[[table]]`: rows to look up, by a roll of the dice or by their first cell."""

    roll: Annotated[Text, checked_by(check_roll)] = Field(
        description='The dice, such as "2d6" or "d%", or "none" for a table with no dice.'
    )
    columns: Texts = Field((), description="A heading for each cell of a row.")
    rows: Annotated[dict[str, Texts], WithJsonSchema({"type": ["object", "array"]})] = Field(
        description='A list, or results by total, such as { "2-4" = "Leeches" }. A row may be a list.'
    )

    @model_validator(mode="before")
    @classmethod
    def _key_the_rows(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        return with_keyed_rows(data)


def _read_creatures(value: object) -> object:
    """Counts by name, which may also be typed as one name, or as a list of names with repeats."""
    if isinstance(value, str):
        value = [value]
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        value = Counter(value)
    if not value:
        raise ValueError('must name at least one creature, such as { "Reed Goblin" = 6 }.')
    return value


class Encounter(Entry):
    """An `[[encounter]]`: the creatures of one fight, and the characters who face them."""

    creatures: Annotated[
        dict[str, Annotated[int, Whole(1, limits.GROUP, is_limit=True)]], BeforeValidator(_read_creatures)
    ] = Field(description='How many of each, such as { "Reed Goblin" = 6 }.')
    party: Texts | None = Field(None, description="By default, the pcs of this file, or else of the system.")

    def references(self) -> tuple[Reference, ...]:
        """Its creatures, then the characters that it names."""
        references = []
        for name in self.creatures:
            references.append(Reference(("creature",), name, ("creatures", name)))
        for index, name in enumerate(self.party or ()):
            references.append(Reference(("pc",), name, ("party", index)))
        return tuple(references)


class RulesPage(Model):
    """`{ rules = "pathfinder" }` on a screen's panel: a game's rules page, or the page about charts."""

    rules: str


class TopicName(Model):
    """`{ reference = "conditions" }` on a screen's panel: one of the topics of the screen's system."""

    reference: str


def _read_panel_item(value: object) -> str | RulesPage | TopicName:
    if isinstance(value, dict) and len(value) == 1:
        ((key, typed),) = value.items()
        if loose_form(key) == "rules":
            choice = Choice({**SYSTEM_CHOICE.spellings, "charts": CHARTS_PAGE})
            return RulesPage(rules=choice.read(typed, (*SYSTEM_NAMES, CHARTS_PAGE)))
        if loose_form(key) == "reference" and isinstance(typed, str):
            return TopicName(reference=typed)
    if not isinstance(value, str):
        raise ValueError(
            'must hold names of entries, { reference = "conditions" } or { rules = "pathfinder" }, '
            f"not {described(value)}."
        )
    return value


def _read_panels(value: object) -> object:
    """A list of panels, each a list of items. An item alone is a panel of one."""
    if not isinstance(value, list) or not value or [] in value:
        raise ValueError(
            'must be a list of panels, such as [["Troll", "Weather"], ["Loot"]], with none empty.'
        )
    return [panel if isinstance(panel, list) else [panel] for panel in value]


def _panel_kinds() -> tuple[str, ...]:
    """The kinds of entry that a panel can show, in the order that messages name them."""
    kinds = ["creature", "effect"]
    for system in SYSTEMS.values():
        kinds += [kind.name for kind in system.kinds if kind.load_views]
    return (*dict.fromkeys(kinds), "condition", "note", "item", "table", "deck")


PANEL_KINDS = _panel_kinds()

PanelItem = Annotated[str | RulesPage | TopicName, BeforeValidator(_read_panel_item)]


class Screen(Entry):
    """A `[[screen]]`: inserts for a game master's screen, a page for each panel."""

    orientation: Annotated[Literal["landscape", "portrait"], Choice()] = Field(
        "landscape", description="How each panel's page is turned."
    )
    panels: Annotated[
        tuple[tuple[PanelItem, ...], ...] | None,
        BeforeValidator(_read_panels),
        WithJsonSchema({"type": "array"}),
    ] = Field(
        None,
        description='A list for each panel: names of entries, { reference = "conditions" } and '
        '{ rules = "pathfinder" }. By default, the standard panels of its system.',
    )
    party: Texts | None = Field(None, description="By default, the pcs of this file, or else of the system.")

    def references(self) -> tuple[Reference, ...]:
        """The entries that its panels name, then the characters that it names."""
        references = []
        for panel_index, panel in enumerate(self.panels or ()):
            for item_index, item in enumerate(panel):
                if isinstance(item, str):
                    references.append(Reference(PANEL_KINDS, item, ("panels", panel_index, item_index)))
        for index, name in enumerate(self.party or ()):
            references.append(Reference(("pc",), name, ("party", index)))
        return tuple(references)
