"""The keys of conditions, notes and items: entries of plain text, which every game may use."""

from pydantic import Field

from sheetgen.source.fields import Text
from sheetgen.systems.entries import Entry, Stat


class Condition(Entry):
    """A `[[condition]]`: a state that a creature can be in, such as prone."""

    text: Text = Field(description="What it does to a creature that has it.")


class NoteEntry(Entry):
    """A `[[note]]`: any text to have at the table, such as a house rule."""

    text: Text = Field(description="Paragraphs and lists, with **bold** and *italic*.")


class Item(Entry):
    """An `[[item]]`: a treasure or a piece of gear."""

    kind: Text = Field("", description='Printed under the name, such as "Wondrous item, uncommon".')
    stats: dict[str, Stat] = Field({}, description="Its facts, such as { Charges = 3 }, in this order.")
    text: Text = Field("", description="What it does.")
