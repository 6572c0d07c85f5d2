"""The rules for limits on the attacks offered, and on their targets."""

from sheetgen import limits
from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.actions import read_mention
from sheetgen.systems.d20.reading.multiattack.offers import read_subject
from sheetgen.systems.d20.reading.multiattack.statements import (
    Actions,
    Apart,
    CountedAction,
    CountLimit,
    Statement,
    Swap,
)
from sheetgen.systems.d20.reading.multiattack.words import MismatchError, WordCursor

_AT_MOST = phrases.split_at_bars("only | no more than | not more than | at most | a maximum of")
_OF_THEM = (
    *phrases.combined("of", "which | them | these | those | its | his | her | their | the", "attacks |"),
    *phrases.split_at_bars("attack | attacks"),
)
_USE = phrases.USE + phrases.MAKE + ("attack with",)
_CAN_BE = phrases.combined("can | may", "instead |", "be")
_BE_USED = phrases.combined("be", "used | made")
_THE_SAME = phrases.combined("the same | each | any | any one | a given", "attack | weapon | action | one")
_ALL_DIFFERENT = phrases.combined(
    "each | each one |", "with | using", "a different weapon | different weapons | a different attack"
)
_THEM_ALL = phrases.combined(
    "both | all | these | those | the | its | each | both of these", "attacks | attack |"
)
_MUST_TARGET = phrases.combined(
    "must | has to | have to", "target | be against | be made against | be directed at"
)
_NO_TARGET = phrases.combined("no | a single | a | one | the same", phrases.TARGET)
_BE_TARGETED = phrases.combined(
    "can | can't | cannot", "be", "targeted by | the target of | hit by", "more than"
)

# Each rule here has one of these.
_SIGNS = phrases.RESTRICTING + phrases.split_at_bars(
    "be | is | are | use | more | most | maximum | different | separate | doesn't | another | second | each"
)


def read_restriction(words: WordCursor) -> list[Statement]:
    """A limit on the attacks, or on their targets."""
    words.need_ahead(_SIGNS)
    for rule in (
        _how_many_of_them,
        _uses_only,
        _used_only,
        _all_different,
        _per_target,
        _not_together,
        _elsewhere,
    ):
        if statements := words.attempt(rule):
            words.take(*phrases.EACH_TURN, "per multiattack", "in this way", "this way")
            return statements
    raise MismatchError


def _how_many_of_them(words: WordCursor) -> list[Statement]:
    """Such as "only one of which can be a bite", or "one of which must be with its claws"."""
    start = words.position
    opening = words.take(*_AT_MOST, "at least", "up to")
    count = words.need_count()
    words.take(*_OF_THEM)
    verb = words.need(*_CAN_BE, "can use", "must be", "has to be", "is", "are")
    actions = read_mention(words)
    stretch = words.since(start)
    if not verb.startswith(phrases.MODALS) and opening in ("", "at least"):
        return [CountLimit(stretch, actions, count, "least")]
    limit = CountLimit(stretch, actions, count)
    if opening not in ("", "up to"):
        return [limit]
    # "Two claw attacks, one of which can be a bite" also offers the bite.
    return [Swap(stretch, Actions(), 1, count, ((CountedAction(stretch, actions),),)), limit]


def _uses_only(words: WordCursor) -> list[Statement]:
    """Such as "It can use its bite only once", "can make only one bite", or "can't bite twice"."""
    start = words.position
    words.attempt(read_subject)
    is_denied = bool(words.take(*phrases.NEGATIONS))
    words.take(*phrases.MODALS)
    has_only = bool(words.take("only"))
    if not words.sees_name():
        words.need(*_USE)
    if words.take(*_AT_MOST) or (is_denied and words.take("more than")) or (has_only and not words.is_open()):
        count = words.take_count()
        if count is not None:
            actions = read_mention(words)
            return [CountLimit(words.since(start), actions, count)]
    if words.take(*_THE_SAME):
        count = _most_times(words, is_denied, has_only)
        return [CountLimit(words.since(start), Actions(), count, "most of each")]
    actions = read_mention(words)
    count = _most_times(words, is_denied, has_only)
    return [CountLimit(words.since(start), actions, count, "most of each")]


def _used_only(words: WordCursor) -> list[Statement]:
    """Such as "The bite attack can be used only once"."""
    start = words.position
    actions = Actions()
    if not words.take(*_THE_SAME):
        actions = read_mention(words)
    is_denied = words.need(*phrases.NEGATIONS, *phrases.MODALS) in phrases.NEGATIONS
    has_only = bool(words.take("only"))
    words.need(*_BE_USED)
    count = _most_times(words, is_denied, has_only)
    return [CountLimit(words.since(start), actions, count, "most of each")]


def _most_times(words: WordCursor, is_denied: bool, has_only: bool) -> int:
    """Such as "only once", or after "can't", "twice" or "more than once"."""
    bound = words.take(*_AT_MOST, "more than")
    times = words.take_times()
    if times is None or (bound == "more than" and not is_denied):
        raise MismatchError
    if is_denied and not bound:
        return max(0, times - 1)
    if not (bound or has_only):
        raise MismatchError
    return times


def _all_different(words: WordCursor) -> list[Statement]:
    """Such as "each with a different weapon"."""
    start = words.position
    words.need(*_ALL_DIFFERENT, "one with each weapon", "one with each of its weapons")
    return [CountLimit(words.since(start), Actions(), 1, "most of each")]


def _per_target(words: WordCursor) -> list[Statement]:
    """Such as "No creature can be the target of more than one bite attack"."""
    start = words.position
    words.need(*_NO_TARGET)
    words.need(*_BE_TARGETED)
    count = words.need_count()
    actions = read_mention(words)
    return [CountLimit(words.since(start), actions, count)]


def _which_attacks(words: WordCursor) -> Actions:
    """Such as "both attacks", or "its bite and its tail"."""
    start = words.position
    if words.take(*_THEM_ALL, "them", "they", "which", "each of which") and not (
        words.is_open() or words.sees(*phrases.POSSESSIVES)
    ):
        return Actions()
    words.position = start
    words.take("both")
    return read_mention(words)


def _not_together(words: WordCursor) -> list[Statement]:
    """Such as "It can't make both attacks against the same target", or "can't attack one foe twice"."""
    start = words.position
    if words.attempt(_it_cannot):
        if words.take(*_USE):
            actions = _which_attacks(words)
            words.need(*phrases.SAME_TARGET)
            return [Apart(words.since(start), actions)]
        words.need("attack", "target")
        words.need(*phrases.SAME_TARGET)
        if words.take("twice", "more than once"):
            return [Apart(words.since(start), Actions())]
        words.need("with")
        actions = _which_attacks(words)
        return [Apart(words.since(start), actions)]
    actions = _which_attacks(words)
    words.need(*phrases.NEGATIONS)
    words.need("target", "be", *_BE_USED)
    words.need(*phrases.SAME_TARGET)
    return [Apart(words.since(start), actions)]


def _it_cannot(words: WordCursor) -> str:
    words.attempt(read_subject)
    negation = words.need(*phrases.NEGATIONS)
    if words.sees("be"):
        raise MismatchError
    return negation


def _elsewhere(words: WordCursor) -> list[Statement]:
    """Such as "The tail attack must target a different creature"."""
    start = words.position
    actions = _which_attacks(words)
    words.need(*_MUST_TARGET)
    if words.take(*phrases.SAME_TARGET):
        return [CountLimit(words.since(start), Actions(), limits.ATTACKS)]  # A chart has one target anyway.
    words.need(*phrases.ANOTHER_TARGET, *phrases.SEVERAL_TARGETS)
    return [Apart(words.since(start), actions)]
