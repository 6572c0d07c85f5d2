"""The cards of conditions, notes and items."""

from sheetgen.blocks import Block, Card, Facts, Figures, Prose
from sheetgen.systems.general.analysis.text import TextAnalysis
from sheetgen.systems.text_entries import Condition, Item, NoteEntry

# In characters. A longer fact is set as text, under the strip.
_LONGEST_IN_STRIP = 16


def condition_card(analysis: TextAnalysis[Condition]) -> Card:
    """The condition's text."""
    condition = analysis.entry
    return Card(condition.name, (Prose(condition.text),), "Condition", family=condition.system or "general")


def note_card(analysis: TextAnalysis[NoteEntry]) -> Card:
    """The note's text."""
    note = analysis.entry
    return Card(note.name, (Prose(note.text),), family=note.system or "general")


def item_card(analysis: TextAnalysis[Item]) -> Card:
    """The item's short facts in a strip, then any longer ones, then its text."""
    item = analysis.entry
    short = {label: value for label, value in item.stats.items() if _fits_strip(label, value)}
    long = {label: value for label, value in item.stats.items() if label not in short}
    blocks: list[Block] = []
    if short:
        blocks.append(Figures(tuple(short.items()), big=False))
    if long:
        blocks.append(Facts(tuple(long.items())))
    if item.text:
        blocks.append(Prose(item.text))
    return Card(item.name, tuple(blocks), item.kind, family=item.system or "general")


def _fits_strip(label: str, value: str) -> bool:
    """The strip prints no emphasis."""
    return 0 < len(value) <= _LONGEST_IN_STRIP and len(label) <= _LONGEST_IN_STRIP and "*" not in value
