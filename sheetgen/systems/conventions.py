"""What the games' cards and sheets print alike."""

import re
from collections.abc import Iterable, Sequence

from sheetgen.blocks import TICK, Block, Card, Cell, Facts, Note, Prose, Track
from sheetgen.numbers import MINUS, ordinal, plain
from sheetgen.regexes import regex
from sheetgen.systems.entries import Creature, Feature

Cells = tuple[str | Cell, ...]
"""A row of a grid."""

Fact = tuple[str, str]
"""A label and its text."""

DASH = "–"
"""Stands in a cell that has no value."""

_MOST_NAMED_ATTACKS = 5
_MOST_TICKS = 12
# The "- " that opens an item of a list
_LIST_MARK = regex(r"^[ \t]*[-*+•] +", re.M)


def capitalized(text: str) -> str:
    """With a capital, behind any emphasis."""
    start = len(text) - len(text.lstrip("*"))
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def creature_card(creature: Creature, family: str, blocks: Iterable[Block], *marks: str) -> Card:
    """A card of these blocks, under the creature's name and kind, with its badge."""
    return Card(creature.name, tuple(blocks), creature.kind, creature_badge(creature, *marks), family)


def creature_badge(creature: Creature, *marks: str) -> str:
    """The creature's rating, then those of the `marks` that are not empty: "CR 2 · Mook · ×3"."""
    badge_parts = [mark for mark in marks if mark]
    if creature.rating:
        badge_parts.insert(0, f"{creature.rating_name} {_printed_rating(creature.rating)}")
    return " · ".join(badge_parts)


def _printed_rating(rating: str) -> str:
    return MINUS + rating[1:] if rating.startswith("-") and rating[1:].isdigit() else rating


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


def least_text(least: int | None) -> str:
    """The least d20 that will do: "any", "14+", "20", or a dash for none."""
    if least is None:
        return DASH
    return {1: "any", 20: "20"}.get(least, f"{least}+")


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


def fact_blocks(facts: Sequence[Fact]) -> list[Block]:
    """One block of these facts, or none if there are none."""
    return [Facts(tuple(facts))] if facts else []


def stat_blocks(creature: Creature) -> tuple[Block, ...]:
    """The blocks for a creature's free-form stats, then for its traits."""
    blocks = fact_blocks(list(creature.stats.items()))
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


def ticks(uses: int, count: int = 1) -> str:
    """A circle for each use, in a run for each of `count` creatures. Too many to tick get none."""
    if not 0 < uses * count <= _MOST_TICKS:
        return ""
    return (" " if uses > 1 else "").join([TICK * uses] * count)


def one_paragraph(text: str) -> str:
    """Paragraphs and lists run together, to save room."""
    return " ".join(filter(None, map(str.strip, _LIST_MARK.sub("• ", text).splitlines())))


def typed_list(items: Sequence[str]) -> str:
    """The items of a typed list on one line, parted by semicolons if any has a comma of its own."""
    if any("," in item for item in items):
        return "; ".join(items)
    return ", ".join(items)


def hit_point_pools(hit_points: int | None, count: int) -> tuple[Track, ...]:
    """A tracker's room to write in, for each of `count` creatures."""
    full = "" if hit_points is None else plain(hit_points)
    if count == 1:
        return (Track(full, ()),)
    return tuple(Track(f"#{number} · {full}" if full else f"#{number}", ()) for number in range(1, count + 1))
