"""Damage as it is printed: "2d8+6 piercing plus 1d6 persistent fire"."""

from dataclasses import dataclass
from typing import Literal

from sheetgen.systems.explanation import Status
from sheetgen.systems.pathfinder_2e.combatant import Damage
from sheetgen.systems.pathfinder_2e.damage_types import DAMAGE_TYPES
from sheetgen.systems.pathfinder_2e.reading.words import remastered
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.tokens import Amount, Cursor
from sheetgen.systems.spans import Mark

JOINTS = ("plus", "and", ",", ", and", ", plus", "+")
_MOST_PARTS = 12
_SCALING = ("per", "for each", "for every", "or more", "or less", "to itself", "times", "x")


@dataclass(frozen=True)
class DamageList:
    """Parts that are dealt together, from the token at `start` up to that at `stop`."""

    parts: tuple[Damage, ...]
    start: int
    stop: int


def take_part(cursor: Cursor) -> Damage | None:
    """An amount and any words of its kind. Of a choice of types, it has the first."""
    amount = _take_amount(cursor)
    if amount is None:
        return None
    cursor.take("extra", "additional", "points of")
    kind_word = cursor.take("persistent", "splash")
    type_ = remastered(cursor.take(*DAMAGE_TYPES))
    if type_:
        _take_other_types(cursor)
        cursor.take("energy")
    kind_word = kind_word or cursor.take("persistent", "splash")
    if cursor.take("precision"):
        type_ = "precision"
    cursor.take("damage")
    kind: Literal["plain", "persistent", "splash"] = "splash" if kind_word == "splash" else "plain"
    if kind_word == "persistent" or type_ == "bleed":
        kind = "persistent"
    return Damage(amount.dice, "" if type_ == "untyped" else type_, kind, amount.span)


def _take_amount(cursor: Cursor) -> Amount | None:
    """Also "(2d6+4)", and "2d6 (2d6)" as some notes have it."""
    start = cursor.position
    is_bracketed = cursor.take("(")
    amount = cursor.take_amount()
    if amount is None or (is_bracketed and not cursor.take(")")):
        cursor.position = start
        return None
    end = cursor.position
    again = cursor.take_amount() if cursor.take("(") else None
    if not (again and again.dice == amount.dice and cursor.take(")")):
        cursor.position = end
    return amount


def _take_other_types(cursor: Cursor) -> None:
    """The ", piercing, or slashing" of a choice."""
    end = cursor.position
    while (joint := cursor.take(",", "or", ", or", "/")) and cursor.take(*DAMAGE_TYPES):
        if joint != "," and (cursor.at_end or cursor.sees("damage", *JOINTS, ".", ";", "(")):
            end = cursor.position
    cursor.position = end


def find_damage(sentence: Cursor) -> list[DamageList]:
    """Each list in a sentence that is surely damage, and surely of just that amount."""
    found = []
    cursor = Cursor(sentence.passage, sentence.tokens)
    while not cursor.at_end:
        start = cursor.position
        is_in_a_sum = cursor.peek(-1).text in ("+", "-", "/", "x", "*", "least", "than", "dc")
        parts = [] if is_in_a_sum else _take_sure_parts(cursor)
        if not parts:
            cursor.position = start + 1
        elif not cursor.sees(*_SCALING) and len(parts) <= _MOST_PARTS:
            found.append(DamageList(tuple(parts), start, cursor.position))
    return found


def _take_sure_parts(cursor: Cursor) -> list[Damage]:
    parts: list[Damage] = []
    end = cursor.position
    while True:
        try:
            part = take_part(cursor)
        except UnreadError:
            break
        if part is None:
            break
        is_called_damage = cursor.peek(-1).text == "damage"
        # "1d4 fire elementals" is no damage.
        ends_there = cursor.peek().kind != "word" or cursor.sees(*JOINTS, "dc", "to", "in", "with")
        if not (is_called_damage or (part.type and ends_there and (parts or part.dice.dice_count))):
            break
        parts.append(part)
        end = cursor.position
        if not cursor.take(*JOINTS, "as well as"):
            break
        cursor.take("an additional", "an extra", "takes", "take")
    cursor.position = end
    return parts


def damage_marks(parts: tuple[Damage, ...]) -> list[Mark]:
    """A mark on each amount. Persistent damage is printed with the rest, and is in no total."""
    marks = []
    for part in parts:
        if part.span and part.kind == "persistent":
            marks.append(Mark(part.span, Status.NAMED, "persistent damage"))
        elif part.span:
            marks.append(Mark(part.span, Status.COUNTED))
    return marks
