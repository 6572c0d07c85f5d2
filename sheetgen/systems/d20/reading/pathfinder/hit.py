"""What a hit does: the "1d8+4/19-20 plus 1d6 fire and grab" in an attack's parentheses."""

from dataclasses import dataclass, field, replace

from sheetgen.problems import quoted
from sheetgen.systems.d20.attacks import Damage, deals_no_damage
from sheetgen.systems.d20.marks import Mark, Status
from sheetgen.systems.d20.reading.pathfinder.damage import (
    SPLIT_DAMAGE,
    Dealt,
    has_damage_dice,
    is_physical,
    skip_amount,
    take_amount_of_other,
    take_critical,
    take_damage,
)
from sheetgen.systems.d20.reading.pathfinder.runs import (
    OPENING,
    has_dice,
    has_phrase,
    has_word,
    take_one,
    whole_marks,
    whole_text,
)
from sheetgen.systems.d20.reading.pathfinder.saves import Save, sees_save, take_save
from sheetgen.systems.d20.reading.wording import label
from sheetgen.systems.d20.vocabulary import PHYSICAL_TYPES
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Cursor, run_between

_JOINERS = ("plus", "and", "&", ",", ";")
_LATER_DAMAGE = ("bleed", "burn", "constrict", "rake", "swallow whole", "sneak attack")
_VAGUE = ("special", "varies", "variable", "see", "by", "as", "or", "no", "not", "half", "double", "twice")
_QUALIFIERS = ("on", "if", "when", "while", "vs", "versus", "against", "unless", "only")
_LIMITS = ("only", "ongoing", "persistent", "continuous", "next", "each", "per", "first", "later")
_CONDITIONS = ("if", "when", "while", "unless", "only", "once", "recharge", "/ day", "per day", "on a charge")
_NO_EFFECT = ("none", "-", "—", ".", "damage", "magic", "magical", "no damage", *PHYSICAL_TYPES)
_DISTANCES = ("reach", "range", "increment", "ft", "feet", "foot", "with", ".", "-")
_DEEPEST = 3


@dataclass
class Hit:
    """What one hit does."""

    damage: list[Damage] = field(default_factory=list)
    threat: int | None = None
    multiplier: int | None = None
    riders: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    """Those of its riders and of what is left out."""
    conditional: bool = False
    """Whether the attack itself is made only at times: "1d8; attacks of opportunity only"."""

    def leave_out(self, words: Cursor, name: str = "") -> None:
        """Names the words as left out: by the name, or else by their own text."""
        name = name or label(whole_text(words))
        if name:
            self.left_out.append(name)
            self.marks += whole_marks(words, Status.NAMED, name)


def read_extras(passage: Passage) -> Hit:
    """Reads what follows a "plus", such as "1d6 fire and grab". Raises UnreadError."""
    reader = HitReader(extra=True)
    reader.read(Cursor(passage))
    return reader.hit


def is_condition(words: Cursor) -> bool:
    """Whether the words say when something is so, as "only while raging" and "3/day" do."""
    return has_phrase(words, _CONDITIONS)


class HitReader:
    """Reads the terms of one hit in turn. A save or a condition governs the term before it."""

    def __init__(self, extra: bool = False) -> None:
        self.hit = Hit()
        self._extra = extra
        self._last_extra: Cursor | None = None
        self._last_name = ""
        self._joiner = ""
        self._follows_save = False

    def read(self, cursor: Cursor, depth: int = 0) -> None:
        """Takes every token: criticals, joiners, saves, damage and riders. Raises UnreadError."""
        while not cursor.at_end:
            start = cursor.position
            if critical := take_critical(cursor):
                self._add_critical(*critical)
            elif joiner := cursor.take(*_JOINERS, "+", "/"):
                if joiner == "/" and cursor.peek().kind in ("number", "dice"):
                    raise UnreadError("after a slash comes the critical, such as /19-20 or /x3")
                if joiner == "plus" or (joiner == "+" and self.hit.damage):
                    self._extra = True
                    self._follows_save = False
                self._joiner = joiner
            elif save := take_save(cursor):
                _skip_term(cursor)
                self._follows_save = bool(self.hit.damage)
                self._add_save(save, run_between(cursor, start, cursor.position))
            elif depth < _DEEPEST and (inside := cursor.take_brackets()) is not None:
                self.read(inside, depth + 1)
            else:
                self._take_term(cursor)

    @property
    def _is_first(self) -> bool:
        return not (self._extra or self.hit.damage or self.hit.riders or self.hit.left_out)

    def _add_critical(self, threat: int | None, multiplier: int | None) -> None:
        hit = self.hit
        if (threat is not None and not 2 <= threat <= 20) or (
            multiplier is not None and not 1 <= multiplier <= 10
        ):
            raise UnreadError("a threat starts at 2 to 20, and a multiplier is x1 to x10")
        for old, new in ((hit.threat, threat), (hit.multiplier, multiplier)):
            if old and new and old != new:
                raise UnreadError("it has two criticals")
        hit.threat = threat or hit.threat
        hit.multiplier = multiplier or hit.multiplier

    def _take_term(self, cursor: Cursor) -> None:
        """Damage such as "1d6 fire", or else all the words up to the next joiner."""
        start = cursor.position
        cursor.take("damage", "damage:", "dmg", "dmg:")
        dealt = take_damage(cursor, self._extra)
        if dealt:
            cursor.take(".")
            if cursor.peek(1).kind == "end" and not self._extra:
                cursor.take("each")
            # The brackets of "plus 1d6 fire (first hit only)" belong to the fire.
            is_apart = cursor.peek().text in ("or", *OPENING) and not self.hit.damage and not self._extra
            if is_apart or _at_term_end(cursor) or cursor.sees("or"):
                self._add_damage(dealt, run_between(cursor, start, cursor.position))
                return
        cursor.position = start
        _skip_piece(cursor)
        _skip_term(cursor)
        self._add_words(run_between(cursor, start, cursor.position))

    def _add_damage(self, dealt: Dealt, words: Cursor) -> None:
        hit = self.hit
        parts = list(dealt.parts)
        # The dice of "poison, DC 14, 2d6 poison" and of "constrict, 1d8+3" come with no plain hit.
        is_riders_own = (
            bool(hit.damage and self._last_name) and self._joiner in (",", ";") and not parts[0].type
        )
        if self._follows_save or is_riders_own:
            hit.leave_out(words)
            return
        if hit.damage and not self._extra:
            if not parts[-1].type:
                raise UnreadError(
                    f'{quoted(whole_text(words))} needs "plus" before it, or a damage type after it'
                )
            # In "1d8+3 and 1d6 fire", the fire is extra dice all the same.
            if is_physical(hit.damage[0].type) and not is_physical(parts[0].type):
                parts = [replace(part, extra=True) for part in parts]
        self._last_name = ""
        self._last_extra = None
        if hit.damage and len(parts) == 1 and parts[0].extra:
            self._last_extra = words
        hit.damage += parts
        if dealt.nonlethal:
            hit.riders.append("nonlethal")
        if dealt.is_split:
            hit.left_out.append(SPLIT_DAMAGE)

    def _add_save(self, save: Save, words: Cursor) -> None:
        """The save of "poison, DC 14" is the poison's. That of "2d6 fire, DC 14 half" lessens the fire."""
        if self._last_name and save.outcome != "half":
            self.hit.marks += whole_marks(words, Status.NAMED, self._last_name)
            if has_damage_dice(words):
                self.hit.leave_out(words)
        elif not self._take_back_extra(words):
            self.hit.leave_out(words, "the save")

    def _take_back_extra(self, cause: Cursor) -> bool:
        """Leaves out the last extra dice, if there are any, as the words of `cause` make them unsure."""
        if self._last_extra is None:
            return False
        part = self.hit.damage.pop()
        self._last_name = f"{part.dice} {part.type}".strip()
        self.hit.leave_out(self._last_extra, self._last_name)
        self.hit.leave_out(cause, self._last_name)
        self._last_extra = None
        return True

    def _add_words(self, words: Cursor) -> None:
        """A term that is not plain damage: a rider, a condition, or something to name."""
        hit = self.hit
        if _is_only(words, _NO_EFFECT) or _is_distance(words):
            return
        if _is_only(words, ("nonlethal", "non-lethal")):
            hit.riders.append("nonlethal")
            return
        is_other_amount = take_amount_of_other(words)
        if self._is_first and not is_other_amount and (has_dice(words) or _starts_with_digits(words)):
            raise UnreadError(f"{quoted(whole_text(words))} is not damage like 1d8+4 or 2d6 fire")

        governs = not has_dice(words) and not self._last_name
        if governs and (words.sees(*_QUALIFIERS, "half") or has_word(words, _LIMITS)):
            if self._take_back_extra(words):
                return
            hit.conditional = is_condition(words)
        elif governs and words.peek().kind == "number" and is_condition(words):
            hit.conditional = True

        name = _rider_name(words)
        if not name:
            hit.leave_out(words)
            self._last_name = label(whole_text(words))
            return
        hit.riders.append(name)
        hit.marks += whole_marks(words, Status.NAMED, name)
        self._last_name = name
        later = [phrase for phrase in _LATER_DAMAGE if has_phrase(words, (phrase,))]
        hit.left_out += later
        if not later and deals_no_damage(name) and has_damage_dice(words):
            hit.leave_out(words)


def _at_term_end(cursor: Cursor) -> bool:
    token = cursor.peek()
    if token.kind == "end" or token.text in _JOINERS:
        return True
    if token.text == "/":
        return cursor.peek(1).text not in ("day", "round", "rd", "hour", "minute")
    if token.text == "+":
        return cursor.peek(1).kind != "number" or cursor.peek(2).kind == "word"
    start = cursor.position
    if take_critical(cursor):
        cursor.position = start
        return True
    return sees_save(cursor)


def _skip_term(cursor: Cursor) -> None:
    while not _at_term_end(cursor):
        _skip_piece(cursor)


def _skip_piece(cursor: Cursor) -> None:
    """Moves past a word, a bracket, or a whole amount such as "1d4+1"."""
    if cursor.peek().kind != "dice" or not skip_amount(cursor):
        take_one(cursor)


def _is_only(words: Cursor, phrases: tuple[str, ...]) -> bool:
    scan = run_between(words, 0)
    while scan.take(*phrases):
        continue
    return scan.at_end


def _is_distance(words: Cursor) -> bool:
    """Such as "range 30 ft." or "reach"."""
    has_others = any(token.kind != "number" and token.text not in _DISTANCES for token in words.tokens)
    return not has_others and has_word(words, ("reach", "range", "ft", "feet", "foot"))


def _starts_with_digits(words: Cursor) -> bool:
    """Whether its first word has a digit in it, as the slip "ld8" has."""
    return any(character.isdigit() for character in whole_text(words).split()[0])


def _rider_name(words: Cursor) -> str:
    """The "burn" of "burn (1d6, DC 14)", or the "Con drain" of "1d4 Con drain". Empty if it is no rider.

    A rider heads a narrow column, and its amount is in the printed line.
    """
    start = words.position
    if words.peek().kind != "word" or words.sees(*_VAGUE) or has_word(words, _QUALIFIERS):
        return ""
    if words.take("bleed"):
        return words.text_from(start)
    while not words.at_end and words.peek().text not in OPENING:
        if words.take_any().kind == "dice":
            return ""
    return label(words.text_from(start))
