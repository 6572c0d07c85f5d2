"""One figure of damage, such as "8 (1d10 + 3) slashing damage", and one save, such as "DC 13 Dexterity"."""

from dataclasses import dataclass
from typing import NamedTuple

from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.reading.wording import ABILITY, SAVE, save_key
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES
from sheetgen.systems.prose.tokens import Amount, Cursor
from sheetgen.systems.spans import Span

ABILITIES = frozenset(ABILITY.split("|"))
SAVES = frozenset(SAVE.split("|"))
DAMAGE_WORDS = ("damage", "dmg", "damages")
FEET = ("ft.", "ft", "feet", "foot", "'", "′", "m", "meters", "metres", "squares", "sq")

_SHORT_TYPES = {
    **dict.fromkeys(("bludgeon", "bludg", "blud", "blunt", "b"), "bludgeoning"),
    **dict.fromkeys(("pierce", "pierc", "p"), "piercing"),
    **dict.fromkeys(("slash", "s"), "slashing"),
    "necro": "necrotic",
    "psy": "psychic",
    "lightening": "lightning",
}
_TYPES = (*DAMAGE_TYPES, *_SHORT_TYPES)
_RECURRING = ("ongoing", "persistent", "bleed", "bleeding", "recurring", "continuous", "falling")
_MAGICAL = ("magic", "magical")
_QUALIFIERS = ("extra", "additional", "bonus", "more", "nonmagical", "non-magical", "nonlethal", "non-lethal")
_POINTS = ("points of", "point of", "hit points of", "hp of", "pts of", "pts")
_NOT_TYPES = frozenset(
    (*ABILITIES, "of", "or", "and", "plus", "the", "no", "half", "less", "to", "for", "hp")
)
_KIND_OPENINGS = frozenset(
    phrase.split()[0] for phrase in (*_TYPES, *_RECURRING, *_MAGICAL, *_QUALIFIERS, *_POINTS, *DAMAGE_WORDS)
)
_AFTER_A_BARE_DC = (
    *("half", "halves", "for half", ", half", "(half", "/half", "or half", "negates", "save", "or take"),
)
_USUAL_DCS = range(5, 41)
_MOST_TYPES = 13


@dataclass(frozen=True)
class DamageFigure:
    """An amount, with any words that say what damage it is, from the token `start` up to `stop`."""

    damage: Damage
    start: int
    stop: int
    says_damage: bool
    """It has a type or the word "damage"."""
    recurring: bool
    magical: bool

    @property
    def name(self) -> str:
        """Such as "2d6 poison"."""
        return f"{self.damage.dice} {self.damage.type or 'damage'}"

    @property
    def has_dice(self) -> bool:
        """Whether it is rolled."""
        return self.damage.dice.dice_count > 0


class Save(NamedTuple):
    """A DC, the key of its save, and where the DC was typed."""

    dc: int
    key: str
    span: Span


@dataclass
class _Kind:
    type: str = ""
    has_damage_word: bool = False
    recurring: bool = False
    magical: bool = False

    @property
    def says_damage(self) -> bool:
        return bool(self.type or self.has_damage_word or self.recurring)


def may_open_figure(cursor: Cursor) -> bool:
    """A quick test that passes over most plain numbers, such as the 5 of "5 feet"."""
    token = cursor.peek()
    if token.kind != "number":
        return token.kind == "dice" or (token.text in ("(", "[") and cursor.peek(1).kind == "dice")
    after = cursor.peek(1).text
    return after in ("(", "[", "+", "hp") or after in _KIND_OPENINGS or cursor.peek(2).text in DAMAGE_WORDS


def take_figure(cursor: Cursor) -> DamageFigure | None:
    """Such as "8 (1d10 + 3) slashing damage", "1d10+3 (8)" or "3". Raises UnreadError past a limit."""
    start = cursor.position
    recurring = bool(cursor.take("ongoing", "persistent"))
    found = _take_bracketed(cursor) or _take_bare(cursor)
    if not found:
        cursor.position = start
        return None
    amount, average, kind = found
    if not kind.says_damage:
        kind = _take_kind(cursor)
    recurring = bool(recurring or kind.recurring or cursor.take("(ongoing)", "ongoing"))
    damage = Damage(amount.dice, kind.type, dice_span=amount.span, average_span=average)
    return DamageFigure(damage, start, cursor.position, kind.says_damage, recurring, kind.magical)


def _take_bracketed(cursor: Cursor) -> tuple[Amount, Span | None, _Kind] | None:
    """Such as "8 (1d10 + 3)", "(1d10 + 3)" or "8 (1d10 + 3 slashing)"."""
    start = cursor.position
    average = None
    if cursor.take_number() is not None:
        average = cursor.span_from(start)
    amount = cursor.take_amount() if cursor.take("(", "[") else None
    if amount:
        kind = _take_kind(cursor)
        if cursor.take(")", "]") or kind.has_damage_word:
            return amount, average, kind
    cursor.position = start
    return None


def _take_bare(cursor: Cursor) -> tuple[Amount, Span | None, _Kind] | None:
    """Such as "1d10 + 3", "1d10 + 3 (8)" or "8"."""
    start = cursor.position
    # In "1d6+2 + 1d6 poison", the second dice are a figure of their own.
    kinds = [cursor.peek(ahead).kind for ahead in (0, 2, 4)]
    has_a_second = kinds == ["dice", "number", "dice"] and cursor.peek(3).text == "+"
    amount = cursor.take_amount(2) if has_a_second else cursor.take_amount()
    if not amount:
        return None
    if not amount.dice.dice_count and "-" in cursor.text_from(start):
        cursor.position = start  # "2-7" is a range.
        return None
    average = None
    if cursor.peek().text == "(" and cursor.peek(1).kind == "number" and cursor.peek(2).text == ")":
        average = cursor.span_from(cursor.position + 1, cursor.position + 2)
        cursor.position += 3
    return amount, average, _Kind()


def _take_kind(cursor: Cursor) -> _Kind:
    """Such as "slashing damage", "points of fire or cold damage", "ongoing acid" or "shadow damage"."""
    start = cursor.position
    kind = _Kind()
    cursor.take(*_POINTS)
    while word := cursor.take(*_QUALIFIERS, *_MAGICAL, *_RECURRING):
        kind.magical = kind.magical or word in _MAGICAL
        kind.recurring = kind.recurring or word in _RECURRING
        if word in ("bleed", "bleeding", "falling"):
            kind.type = word
    if types := take_types(cursor):
        kind.type = types[0]
    elif _is_unknown_type(cursor):
        kind.type = cursor.take_any().text
    kind.has_damage_word = bool(cursor.take(*DAMAGE_WORDS))
    if not kind.says_damage:
        cursor.position = start
    return kind


def _is_unknown_type(cursor: Cursor) -> bool:
    word = cursor.peek()
    return word.kind == "word" and word.text not in _NOT_TYPES and cursor.peek(1).text in DAMAGE_WORDS


def take_types(cursor: Cursor) -> list[str]:
    """Such as "fire", or "acid, cold, or fire"."""
    types: list[str] = []
    end = cursor.position
    while len(types) < _MOST_TYPES and (word := cursor.take(*_TYPES)):
        types.append(_SHORT_TYPES.get(word, word))
        end = cursor.position
        if not cursor.take(",", "or", "and", ", or", ", and", "/", "and/or"):
            break
    cursor.position = end
    return types


def take_save(cursor: Cursor) -> Save | None:
    """Such as "DC 13 Dexterity saving throw", "Dexterity Saving Throw: DC 13" or "Dex save (DC 13"."""
    start = cursor.position
    save = None
    if cursor.peek(-1).text not in ("escape", "at"):
        save = _take_dc_then_save(cursor)
        if not save:
            cursor.position = start
            save = _take_save_then_dc(cursor)
    if not save:
        cursor.position = start
    return save


def _take_dc(cursor: Cursor) -> tuple[int, Span] | None:
    if not cursor.take("dc", "dc:", "dc of"):
        return None
    dc = cursor.take_number()
    if dc is None or dc > 999:
        return None
    return dc, cursor.span_from(cursor.position - 1)


def _take_bare_dc(cursor: Cursor) -> tuple[int, Span] | None:
    """The 12 of "Dex 12 half", which only what follows shows to be a DC."""
    start = cursor.position
    dc = cursor.take_number()
    is_or_damage = cursor.sees("or") and cursor.peek(1).kind == "dice"
    if dc and dc in _USUAL_DCS and (cursor.sees(*_AFTER_A_BARE_DC) or is_or_damage):
        return dc, cursor.span_from(start)
    cursor.position = start
    return None


def _take_save_words(cursor: Cursor) -> bool:
    return bool(cursor.take("saving throw", "saving throws", "saving", "save", "saves", "st", "sv"))


def _take_dc_then_save(cursor: Cursor) -> Save | None:
    dc = _take_dc(cursor)
    if not dc:
        return None
    cursor.take(",", "(")
    word = cursor.take_any()
    if word.text not in SAVES:
        return None
    if cursor.peek().text in ("or", "/") and cursor.peek(1).text in SAVES:
        cursor.position += 2
    if not _take_save_words(cursor):
        # "DC 13 Strength (Athletics) check", or "DC 13 will free it"
        is_skill = cursor.peek().text == "(" and cursor.peek(1).text not in ("half", "negates", "partial")
        is_verb = cursor.passage.text.startswith("will ", word.start) and not cursor.sees(
            "half", "negates", "or"
        )
        if is_skill or is_verb or cursor.sees("check", "checks", "ability check", "test"):
            return None
    return Save(dc[0], save_key(word.text), dc[1])


def _take_save_then_dc(cursor: Cursor) -> Save | None:
    word = cursor.take_any().text
    if word not in SAVES:
        return None
    has_save_words = _take_save_words(cursor)
    cursor.take(":", ",", ".", "-", "—", "against", "against a", "vs", "vs.", "with a", "at")
    cursor.take("(")
    dc = _take_dc(cursor) or _take_bare_dc(cursor)
    if not dc or (not has_save_words and cursor.sees("check")):
        return None
    return Save(dc[0], save_key(word), dc[1])
