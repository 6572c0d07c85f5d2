"""The notation of a spell's damage, healing and missiles, such as "1d6/level (max 10d6) fire"."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from sheetgen import limits
from sheetgen.dice.expression import Expression
from sheetgen.dice.notation import parse, tidy
from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES

MISSILE = "missile"
"""Stands as the type of what an `upcast` of "1 missile" adds."""

_MOST_TERMS = 10
_MISSILE_WORDS = ("missile", "dart", "ray", "beam", "bolt")
# "fire", "negative energy" or "darts"
_TYPE = regex(rf" ?({'|'.join(sorted((*DAMAGE_TYPES, *_MISSILE_WORDS), key=len, reverse=True))})s?\b")
# "8d6", "70" or "mod"
_BASE = regex(r" ?(?:(?P<count>[0-9]{0,4})d(?P<sides>[0-9]{1,4})|(?P<number>[0-9]{1,4})|mod(?:ifier)?)")
# "/level", or "per 2 caster levels after 1st"
_GROWTH = regex(
    r" ?(?:/|per) ?(?P<every>[1-9][0-9]?)? ?(?:caster )?levels?"
    r"(?: (?:after|beyond|above) (?P<after>[0-9]{1,2})(?:st|nd|rd|th)?)?"
)
# "(max 10d6)" or "(maximum +5)"
_CAP = regex(r" ?\(max(?:imum)?\.? ?\+?(?P<most>[0-9]{1,4})(?:d(?P<sides>[0-9]{1,4}))?\)")
# " plus ", or the "+" of "1d4+1"
_JOINER = regex(r" ?(?:(?P<sign>[-+])|,? ?(?:plus|and)\b|,)")
# The "points of" and "damage" of "1d6 points of fire damage"
_IDLE_WORDS = regex(r" (?:points? of|damage)\b")


@dataclass(frozen=True)
class Term:
    """So many dice, a number, or the caster's modifier. It may grow with the caster's level."""

    count: int
    sides: int = 0
    """0 for a plain number."""
    is_modifier: bool = False
    every: int = 0
    """It counts once for each so many caster levels. With 0 it does not grow."""
    after: int = 0
    """Caster levels that do not count."""
    most: int | None = None

    def count_at(self, caster_level: int) -> int:
        """How many dice or points it is for such a caster."""
        if not self.every:
            return self.count
        steps = max(0, caster_level - self.after) // self.every
        # A spell of "1d8 per 2 levels" still has its one die at level 1.
        if self.sides and not self.after:
            steps = max(1, steps)
        if self.most is None:
            return self.count * steps
        return min(self.most, self.count * steps)


@dataclass(frozen=True)
class TypedTerms:
    """The terms of one damage type. The type is empty where none is given."""

    terms: tuple[Term, ...]
    type: str = ""

    def dice(self, caster_level: int, modifier: int) -> Expression:
        """Its dice for such a caster, with like dice joined. Raises DiceError past the limits of dice."""
        counts: dict[int, int] = {}
        for term in self.terms:
            count = term.count * modifier if term.is_modifier else term.count_at(caster_level)
            counts[term.sides] = counts.get(term.sides, 0) + count
        number = counts.pop(0, 0)
        text = "".join(f"{count:+d}d{sides}" for sides, count in counts.items() if count)
        if number or not text:
            text += f"{number:+d}"
        return parse(text.removeprefix("+"))


@dataclass(frozen=True)
class SpellAmount:
    """A spell's damage, its healing or its number of missiles, for any caster."""

    parts: tuple[TypedTerms, ...]

    @property
    def terms(self) -> list[Term]:
        """The terms of all its parts."""
        return [term for part in self.parts for term in part.terms]

    @property
    def needs_caster_level(self) -> bool:
        """Whether it grows with its caster."""
        return any(term.every for term in self.terms)

    @property
    def needs_modifier(self) -> bool:
        """Whether it adds its caster's ability modifier."""
        return any(term.is_modifier for term in self.terms)

    def plus(self, more: "SpellAmount", times: int) -> "SpellAmount":
        """With another amount added so many times: each part to that of its type, or else to the first."""
        parts = list(self.parts)
        types = [part.type for part in parts]
        for added in more.parts:
            terms = tuple(replace(term, count=term.count * times) for term in added.terms)
            if added.type and added.type not in types:
                parts.append(TypedTerms(terms, added.type))
                continue
            position = types.index(added.type) if added.type else 0
            parts[position] = TypedTerms(parts[position].terms + terms, parts[position].type)
        return SpellAmount(tuple(parts))

    def with_dice_times(self, times: int) -> "SpellAmount":
        """With so many times the dice, and the same plain numbers."""
        parts = []
        for part in self.parts:
            terms = [replace(term, count=term.count * times) if term.sides else term for term in part.terms]
            parts.append(TypedTerms(tuple(terms), part.type))
        return SpellAmount(tuple(parts))

    def with_caps_raised(self, levels: int) -> "SpellAmount":
        """With dice that go on growing for so many more caster levels."""
        parts = []
        for part in self.parts:
            terms = []
            for term in part.terms:
                if term.sides and term.every and term.most is not None:
                    term = replace(term, most=term.most + term.count * (levels // term.every))
                terms.append(term)
            parts.append(TypedTerms(tuple(terms), part.type))
        return SpellAmount(tuple(parts))


@lru_cache(maxsize=1024)
def read_amount(typed: str) -> SpellAmount:
    """Reads an amount. The ValueError for anything else has words that follow the key's name."""
    amount = _Reader(_IDLE_WORDS.sub("", tidy(typed).lower()).removeprefix("+")).read()
    if amount is None:
        raise ValueError(
            'must be like "8d6 fire", "1d8 + mod", "2d8 bludgeoning plus 4d6 cold" or '
            f'"1d6/level (max 10d6) fire", not {quoted(typed)}. Put any other words in "summary".'
        )
    for part in amount.parts:
        part.dice(caster_level=1, modifier=0)
    return amount


def read_missiles(typed: str) -> SpellAmount:
    """Reads a number of missiles, which has no dice."""
    amount = read_amount(typed)
    if any(term.sides or term.is_modifier for term in amount.terms):
        raise ValueError(f'must be like 3 or "1 + 1/2 levels after 1 (max 5)", not {quoted(typed)}.')
    if not 1 <= sum(term.count for term in amount.terms) <= limits.ATTACKS:
        raise ValueError(f"must be from 1 up to the limit of {limits.ATTACKS}, not {quoted(typed)}.")
    return amount


class _Reader:
    """Goes along the text once. A type may stand anywhere after its first term, and ends its part."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._type = ""

    def read(self) -> SpellAmount | None:
        parts = []
        terms: list[Term] = []
        sign = 1
        for _ in range(_MOST_TERMS):
            term = self._term()
            if term is None:
                return None
            terms.append(replace(term, count=sign * term.count))
            joiner = self._take(_JOINER)
            # In "1d8 + 4 fire" the type is still to come. In "2d6 plus 1d6 fire" the first part has none.
            if self._type or not (joiner and joiner["sign"]):
                parts.append(TypedTerms(tuple(terms), self._type))
                terms = []
                self._type = ""
            if not joiner:
                return SpellAmount(tuple(parts)) if self._position == len(self._text) else None
            sign = -1 if joiner["sign"] == "-" else 1
        return None

    def _term(self) -> Term | None:
        base = self._take(_BASE)
        if not base:
            return None
        if base["sides"]:
            term = Term(int(base["count"] or 1), int(base["sides"]))
        elif base["number"]:
            term = Term(int(base["number"]))
        else:
            term = Term(1, is_modifier=True)
        if base["sides"] and not (term.count and term.sides):
            return None
        self._take_type()
        if not term.is_modifier and (growth := self._take(_GROWTH)):
            term = replace(term, every=int(growth["every"] or 1), after=int(growth["after"] or 0))
            self._take_type()
            if cap := self._take(_CAP):
                if int(cap["sides"] or 0) != term.sides:
                    return None
                term = replace(term, most=int(cap["most"]))
            self._take_type()
        return term

    def _take_type(self) -> None:
        if not self._type and (found := self._take(_TYPE)):
            self._type = MISSILE if found[1] in _MISSILE_WORDS else found[1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._text, self._position)
        if found:
            self._position = found.end()
        return found
