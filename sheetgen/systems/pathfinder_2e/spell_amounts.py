"""The cost of a `[[spell]]`, and its damage and healing at any rank."""

from collections import Counter
from dataclasses import replace

from sheetgen.dice.expression import Dice, Expression, Number, Sum
from sheetgen.dice.notation import parse, tidy
from sheetgen.regexes import regex
from sheetgen.systems.pathfinder_2e.combatant import Cost, Damage
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell

_TERM = r"(?:[1-9]\d?d[1-9]\d?|\d{1,3})"
# "1d8+8", "2d6 fire" or "1d6 persistent acid damage"
_PART = regex(
    rf"\+?(?P<dice>{_TERM}(?: ?\+ ?{_TERM}){{0,3}})(?: (?P<kind>persistent|splash))?"
    r"(?: (?!damage)(?P<type>[a-z]+))?(?: (?P<late_kind>persistent|splash))?(?: damage)?"
)
# The " plus " of "2d8 acid plus 1d6 persistent acid"
_JOINT = regex(r",? (?:plus|and) |, ")
_MOST_PARTS = 8
_COSTS: tuple[Cost, ...] = ("1", "2", "3", "1-2", "1-3", "2-3", "reaction", "free")
_TYPES = {"negative": "void", "positive": "vitality", "untyped": "", "healing": ""}


def cost_of(spell: SecondSpell) -> Cost:
    """The actions that it takes. Empty if it takes longer than a turn, or does not say."""
    time = spell.casting_time.lower().removesuffix("s").removesuffix(" action").replace(" to ", "-")
    return next((cost for cost in _COSTS if cost == time), "")


def read_amount(text: str) -> tuple[Damage, ...] | None:
    """Its parts, or None unless every word is understood."""
    if not text:
        return ()
    parts = []
    for words in _JOINT.split(tidy(text).lower(), maxsplit=_MOST_PARTS - 1):
        found = _PART.fullmatch(words)
        if not found:
            return None
        type_ = found["type"] or ""
        part = Damage(parse(found["dice"]), _TYPES.get(type_, type_))
        if kind := found["kind"] or found["late_kind"]:
            part = replace(part, kind="splash" if kind == "splash" else "persistent")
        parts.append(part)
    return tuple(parts)


def times_heightened(spell: SecondSpell, rank: int | None, every: int) -> int:
    """How often a spell that grows at `every` so many ranks has grown."""
    if rank is None or spell.level is None:
        return 0
    return max(0, rank - spell.level) // every


def amount_at(text: str, spell: SecondSpell, rank: int | None) -> tuple[Damage, ...] | None:
    """A spell's damage or healing, with its `upcast`. None if either is not understood."""
    base = read_amount(text)
    times = times_heightened(spell, rank, spell.upcast_ranks)
    if not base or not times:
        return base
    additions = read_amount(spell.upcast)
    if additions is None:
        return None
    parts = list(base)
    for addition in additions:
        place = next((index for index, part in enumerate(parts) if _adds_to(addition, part)), None)
        if place is None:
            parts.append(replace(addition, dice=_total([addition.dice] * times)))
        else:
            parts[place] = replace(parts[place], dice=_total([parts[place].dice, *[addition.dice] * times]))
    return tuple(parts)


def _adds_to(addition: Damage, part: Damage) -> bool:
    return addition.kind == part.kind and (addition.type == part.type or not addition.type or not part.type)


def _total(expressions: list[Expression]) -> Expression:
    """With like dice together: 6d6 and 2d6 are 8d6."""
    counts: Counter[int] = Counter()
    number = 0
    for expression in expressions:
        for term in expression.terms if isinstance(expression, Sum) else (expression,):
            if isinstance(term, Dice):
                counts[term.sides] += term.count
            else:
                number += term.lowest
    terms: list[Expression] = [Dice(count, sides) for sides, count in counts.items()]
    if number or not terms:
        terms.append(Number(number))
    return terms[0] if len(terms) == 1 else Sum(tuple(terms))
