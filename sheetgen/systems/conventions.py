"""What the games' cards and sheets print alike."""

from collections.abc import Iterable, Sequence

from sheetgen.blocks import Block, Card, Cell, Facts, Note, Prose
from sheetgen.numbers import ordinal
from sheetgen.systems.entries import Creature, Feature

Cells = tuple[str | Cell, ...]
"""A row of a grid."""

DASH = "–"
"""Stands in a cell that has no value."""

_MOST_NAMED_ATTACKS = 5


def creature_card(creature: Creature, family: str, blocks: Iterable[Block], *marks: str) -> Card:
    """A card of these blocks, under the creature's name and kind, with its badge."""
    return Card(creature.name, tuple(blocks), creature.kind, creature_badge(creature, *marks), family)


def creature_badge(creature: Creature, *marks: str) -> str:
    """The creature's CR, then those of the `marks` that are not empty: "CR 2 · Mook · ×3"."""
    badge_parts = [mark for mark in marks if mark]
    if creature.cr:
        badge_parts.insert(0, f"CR {creature.cr}")
    return " · ".join(badge_parts)


def group_mark(count: int) -> str:
    """The size of a group for a badge, such as "×3". A lone creature has none."""
    if count > 1:
        return f"×{count}"
    return ""


def group_title(name: str, count: int) -> str:
    """What a sheet calls a kind of creature: "Guard ×6", or the name alone for one."""
    return f"{name} {group_mark(count)}".strip()


def panel_subtitle(creature: Creature, *marks: str) -> str:
    """What follows a panel's title: "Smuggler · CR 2 · Mook"."""
    return " · ".join(part for part in (creature.kind, creature_badge(creature, *marks)) if part)


def individual_labels(count: int) -> list[str]:
    """The number of each creature in a group, for its track. A lone creature's is empty."""
    if count > 1:
        return [str(number) for number in range(1, count + 1)]
    return [""]


def rank_name(rank: int, noun: str) -> str:
    """The name of a row that has each character's first attack, or their second: "Their 2nd attack"."""
    if rank == 1:
        return f"Their {noun}"
    return f"Their {ordinal(rank)} {noun}"


def party_attacks_text(attacks: Sequence[str]) -> str:
    """The attacks of such a row, in the order of its columns. A large party's would crowd every panel."""
    if len(attacks) > _MOST_NAMED_ATTACKS:
        return "as listed under the tracker"
    return ", ".join(attacks)


def not_included(names: Iterable[str]) -> tuple[Note, ...]:
    """The note that names, once each, what a chart leaves out. If it leaves out nothing, no note."""
    text = ", ".join(dict.fromkeys(names))
    if not text:
        return ()
    return (Note(f"{text}.", "Not included:"),)


def effects_of(opening: str, attacks: Iterable[str]) -> list[str]:
    """One item for `not_included`, such as "the further effects of Axe, Bow". With no attacks, none."""
    names = ", ".join(dict.fromkeys(attacks))
    if not names:
        return []
    return [f"{opening} {names}"]


def stat_blocks(creature: Creature) -> tuple[Block, ...]:
    """The blocks for a creature's free-form stats, then for its traits."""
    blocks: list[Block] = []
    if creature.stats:
        blocks.append(Facts(tuple(creature.stats.items())))
    for trait in creature.trait:
        blocks.append(feature_prose(trait))
    return tuple(blocks)


def feature_prose(feature: Feature) -> Prose:
    """A trait or an action as a paragraph, led by its name."""
    return named_prose(feature.name, feature.text)


def named_prose(name: str, *sentences: str) -> Prose:
    """A paragraph of the sentences that are not empty. The name leads it, with a stop if it needs one."""
    text = " ".join(sentence for sentence in sentences if sentence)
    if name and text and name[-1] not in ".:!?":
        return Prose(text, f"{name}.")
    return Prose(text, name)
