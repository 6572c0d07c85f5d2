"""Free prose as sentences of known phrases: figures, saves, and the words that say when damage is dealt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from sheetgen.systems.d20.reading.fifth.damage_list import ON_A_FAILURE
from sheetgen.systems.d20.reading.fifth.figures import (
    DAMAGE_WORDS,
    SAVES,
    DamageFigure,
    Save,
    may_open_figure,
    take_figure,
    take_save,
    take_types,
)
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.tokens import Cursor, Token


class PhraseKind(Enum):
    """What a phrase is."""

    DAMAGE = auto()
    """A figure of damage that is dealt."""
    AMOUNT = auto()
    """Any other dice, or a number of hit points."""
    BAD_DICE = auto()
    SAVE = auto()
    HALF = auto()
    """Half of some damage."""
    OTHER_HALF = auto()
    """Half of something that is not known."""
    NO_DAMAGE = auto()
    FAILURE = auto()
    SUCCESS = auto()
    EITHER_WAY = auto()
    LATER = auto()
    REPEATED = auto()
    CONDITION = auto()


@dataclass(frozen=True)
class Phrase:
    """The tokens of a sentence from `start` up to `stop`, and their value."""

    kind: PhraseKind
    start: int
    stop: int
    figure: DamageFigure | None = None
    save: Save | None = None
    types: tuple[str, ...] = ()
    """The types of damage that a half is said to be of."""
    problem: str = ""


@dataclass(frozen=True)
class Sentence:
    """A sentence's tokens, and the known phrases among them."""

    cursor: Cursor
    phrases: list[Phrase] = field(default_factory=list)

    def find(self, *kinds: PhraseKind, start: int = 0, stop: int | None = None) -> Phrase | None:
        """The first phrase of one of the kinds that starts in a range of tokens."""
        for phrase in self.phrases:
            if phrase.kind in kinds and start <= phrase.start and (stop is None or phrase.start < stop):
                return phrase
        return None

    def words(self, start: int = 0, stop: int | None = None) -> list[str]:
        """A range of its tokens, in lower case."""
        return [token.text for token in self.cursor.tokens[max(0, start) : stop]]


TAKING = ("take", "takes", "taking", "suffer", "suffers", "suffering", "deal", "deals", "dealing")

_CUES = {
    PhraseKind.FAILURE: (
        *ON_A_FAILURE,
        "fail",
        "fails",
        "failed",
        "failing",
        "failure",
        "otherwise",
        "to avoid",
    ),
    PhraseKind.SUCCESS: (
        "success",
        "successful",
        "successfully",
        "succeeds",
        "passes",
        "on a save",
        "on a pass",
        *("they pass", "who pass", "that pass", "make it", "makes it"),
    ),
    PhraseKind.EITHER_WAY: (
        "failure or success",
        "success or failure",
        "regardless",
        "either way",
        "whether",
    ),
    PhraseKind.NO_DAMAGE: ("no damage", "or none", "for none"),
    PhraseKind.LATER: (
        *("at the start", "at the end", "at the beginning", "until", "while", "for each", "for every"),
        *("second failure", "subsequent", "save by", "throw by"),
        *("each round", "every round", "each turn", "fails again"),
    ),
    PhraseKind.REPEATED: ("whenever", "each time"),
    PhraseKind.CONDITION: ("if", "when", "unless"),
}
_KIND_OF_CUE = {cue: kind for kind, cues in _CUES.items() for cue in cues}
_ALL_CUES = tuple(_KIND_OF_CUE)
_CUE_OPENINGS = frozenset(cue.split()[0] for cue in _ALL_CUES)

_HALVES = ("half", "halves", "halve", "halved", "halving")
_NEGATING = ("negates", "negate", "negating", "avoids", "avoid", "avoiding", "ignores", "prevents")
_OPENINGS = frozenset((*_CUE_OPENINGS, *_HALVES, *_NEGATING, *SAVES, "dc", "(", "["))
_SUCCEEDING = frozenset(
    (
        *("success", "successful", "successfully", "succeeds", "succeeded", "saves", "saved"),
        *("pass", "passes", "passed", "miss", "misses"),
    )
)
_NEARBY = 15
_BEFORE_THE_DAMAGE = (
    *("as much", "of", "the", "that", "this", "its", "all"),
    *("amount", "total", "initial", "normal"),
)
_AFTER_THE_DAMAGE = ("is", "are", "by", "to", "in", "be", "reduced", "cut", "taken", "(", ",")
_BEFORE_A_LONE_HALF = frozenset(
    (
        *TAKING,
        *SAVES,
        *("or", "and", "for", "only", "save", "saves", "throw"),
        *("success", ":", ",", ";", "(", "/", "-", "=", ""),
    )
)
_AFTER_A_LONE_HALF = ("", ",", ";", ")", ".", "on", "if", "with", "upon", "and", "when", "but", "only", "for")
_OTHER_THINGS_HALVED = frozenset(
    (
        *("speed", "speeds", "movement", "cover", "distance"),
        *("duration", "hit", "hp", "far", "long", "feet", "many"),
    )
) | frozenset(("regains", "heals", "gains", "equal", "size", "hour", "mile", "pushed", "move", "moves"))


def read_sentences(cursor: Cursor) -> list[Sentence]:
    """All that is left of a cursor's tokens."""
    sentences = []
    for inside in cursor.take_sentences():
        sentence = Sentence(inside)
        done = 0
        for start, token in enumerate(inside.tokens):
            if start >= done and (token.text in _OPENINGS or token.kind in ("number", "dice")):
                inside.position = start
                if phrase := _take_phrase(inside):
                    sentence.phrases.append(phrase)
                    done = phrase.stop
        sentences.append(sentence)
    return sentences


def _take_phrase(cursor: Cursor) -> Phrase | None:
    start = cursor.position
    token = cursor.tokens[start]
    if token.kind != "word":
        if token.text == "1" and cursor.take("1/2"):
            return _half(cursor, start)
        return _take_amount(cursor) if may_open_figure(cursor) else None
    if token.text == "dc" or token.text in SAVES:
        if save := take_save(cursor):
            return Phrase(PhraseKind.SAVE, start, cursor.position, save=save)
    elif token.text in _HALVES:
        cursor.take_any()
        return _half(cursor, start)
    elif token.text in _NEGATING:
        return _take_negation(cursor)
    elif token.text in _CUE_OPENINGS and (cue := cursor.take(*_ALL_CUES)):
        return _cue(cursor, cue, start)
    return None


def _cue(cursor: Cursor, cue: str, start: int) -> Phrase:
    """The phrase of a cue that has just been taken."""
    stop = cursor.position
    kind = _KIND_OF_CUE[cue]
    if kind is PhraseKind.FAILURE and cursor.sees("by") and cursor.peek(1).kind == "number":
        kind = PhraseKind.LATER  # "fails by 5 or more"
    if cue == "to avoid":
        cursor.position -= 1
        if negation := _take_negation(cursor):
            return negation
        cursor.position = stop
    return Phrase(kind, start, stop)


def _take_amount(cursor: Cursor) -> Phrase | None:
    start = cursor.position
    before = [cursor.peek(back).text for back in (-3, -2, -1)]
    try:
        figure = take_figure(cursor)
    except UnreadError as error:
        cursor.position = max(cursor.position, start + 1)
        return Phrase(PhraseKind.BAD_DICE, start, cursor.position, problem=str(error))
    if not figure or (before[-1] == "dc" and not figure.has_dice):
        return None
    kind = PhraseKind.AMOUNT
    if _is_dealt(figure, before, cursor):
        kind = PhraseKind.DAMAGE
    elif not figure.has_dice and not cursor.sees("hit points", "hit point", "hp"):
        return None
    return Phrase(kind, start, cursor.position, figure)


def _is_dealt(figure: DamageFigure, before: list[str], cursor: Cursor) -> bool:
    """Whether a figure is damage to a foe. A flat one is as often damage to the monster or its net."""
    if not figure.says_damage:
        # "taking 21 (6d6) on a failed save"
        is_lone = cursor.peek().text in _AFTER_A_LONE_HALF or cursor.sees("or")
        is_taken = before[-1] in TAKING or before[-2] in ("failure", "fail", "damage", "dmg")
        return bool(figure.has_dice and is_lone and is_taken)
    if figure.has_dice:
        return True
    if not figure.damage.dice.highest or cursor.sees(
        "or more", "or less", "to the", "in a single", "on a single", "from"
    ):
        return False
    if before[-1] in ("dealing", "least", "than", "every", "after") or before[-2] in ("after", "by", "if"):
        return False
    return before[-1] in (
        *TAKING,
        *("extra", "additional", "another", "plus", "and", "or", "ongoing", ":", ",", ""),
    )


def _take_negation(cursor: Cursor) -> Phrase | None:
    """Such as "negates", "avoids the damage" or "prevents both effects", but not "negates the blindness"."""
    start = cursor.position
    cursor.take_any()
    cursor.take("the", "this", "that")
    cursor.take("extra", "additional")
    types = take_types(cursor)
    if cursor.take(*DAMAGE_WORDS, "both", "all", "it", "effect", "effects") or (
        not types and cursor.peek().text in ("", ")", ",", ";")
    ):
        return Phrase(PhraseKind.NO_DAMAGE, start, cursor.position, types=tuple(types))
    return None


def _half(cursor: Cursor, start: int) -> Phrase | None:
    """What a word for half, just taken, is half of."""
    after_the_word = cursor.position
    cursor.take("-")
    fillers: list[str] = []
    while len(fillers) < 4 and (filler := cursor.take(*_BEFORE_THE_DAMAGE)):
        fillers.append(filler)
    types = tuple(take_types(cursor))
    before = [token.text for token in cursor.tokens[max(0, start - 5) : start]]
    is_about_a_gain = bool({"regains", "heals", "gains", "equal"} & set(before))
    if _is_dealt_by_its_victim(cursor, start):
        return None
    if _hangs_on_something_else(cursor, start):
        return Phrase(PhraseKind.OTHER_HALF, start, cursor.position)
    if cursor.take(*DAMAGE_WORDS) or types:
        # "half the fire damage", but not "regains half the damage dealt"
        return None if is_about_a_gain else Phrase(PhraseKind.HALF, start, cursor.position, types=types)

    is_lone = cursor.peek().text in _AFTER_A_LONE_HALF or cursor.sees("it")
    near = {*before[-4:], cursor.peek().text, cursor.peek(1).text}
    if is_lone and (damage := _damage_before(cursor.tokens[max(0, start - 8) : start])) is not None:
        return Phrase(PhraseKind.HALF, start, cursor.position, types=damage)
    if before[-2:] == ["one", "-"]:
        before = before[:-2]
    opens_a_clause = not before or before[-1] in _BEFORE_A_LONE_HALF or before[-1].isdigit()
    is_of_another_thing = is_about_a_gain or cursor.peek().text in _OTHER_THINGS_HALVED
    if (is_lone or "as much" in fillers) and opens_a_clause and not is_of_another_thing:
        return Phrase(PhraseKind.HALF, start, cursor.position)
    if cursor.sees("by") and _damage_before(cursor.tokens[max(0, start - 8) : start]) is not None:
        return Phrase(PhraseKind.HALF, start, cursor.position)
    cursor.position = after_the_word
    if near & _OTHER_THINGS_HALVED:
        return None
    return Phrase(PhraseKind.OTHER_HALF, start, cursor.position)


def _is_dealt_by_its_victim(cursor: Cursor, start: int) -> bool:
    """Such as "and deals half damage for a minute"."""
    before = [token.text for token in cursor.tokens[max(0, start - 2) : start]]
    return bool({"deal", "deals", "dealing", "does", "do"}.intersection(before)) and not _is_near_a_success(
        cursor, start
    )


def _hangs_on_something_else(cursor: Cursor, start: int) -> bool:
    """Such as "or half as much if it is wet", whose condition is not known to be the save."""
    after = [token.text for token in cursor.tokens[cursor.position : cursor.position + _NEARBY]]
    if _is_near_a_success(cursor, start) or {"save", "saving", "dc", "succeed"}.intersection(after):
        return False
    return bool({"if", "when", "while"}.intersection(after[:2]))


def _is_near_a_success(cursor: Cursor, start: int) -> bool:
    before = cursor.tokens[max(0, start - _NEARBY) : start]
    after = cursor.tokens[cursor.position : cursor.position + _NEARBY]
    return any(token.text in _SUCCEEDING for token in (*before, *after))


def _damage_before(tokens: Sequence[Token]) -> tuple[str, ...] | None:
    """The type, if any, of "reduces the fire damage by". None if the tokens do not end in such words."""
    words = [token.text for token in tokens]
    has_verb = False
    while words and words[-1] in _AFTER_THE_DAMAGE:
        has_verb = words.pop() not in ("(", ",") or has_verb
    if words[-2:] in (["reduces", "it"], ["reduces", "this"], ["reducing", "it"]):
        return ()
    if not words or words[-1] not in DAMAGE_WORDS:
        return None
    if has_verb and len(words) > 1 and words[-2] in DAMAGE_TYPES:
        return (words[-2],)
    return ()
