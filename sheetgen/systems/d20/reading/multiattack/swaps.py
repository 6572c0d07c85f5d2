"""The rules for trading attacks: "It can replace one attack with a use of Roar"."""

from typing import NamedTuple

from sheetgen import limits
from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.actions import read_names, take_kinds
from sheetgen.systems.d20.reading.multiattack.offers import read_offer, read_subject
from sheetgen.systems.d20.reading.multiattack.statements import Actions, Choices, Swap
from sheetgen.systems.d20.reading.multiattack.words import MismatchError, WordCursor

_ANY = phrases.split_at_bars(
    "any | each | any number | one or both | one or more | either or both | any or all"
)
_ONE = phrases.split_at_bars("a | an | either | any one | a single | the first | the second | the last")
_THESE = (*phrases.POSSESSIVES, "these", "those", "them", "which", "this", "that")
_CAN_BE_REPLACED = phrases.combined("can | may", "be", "replaced | substituted | swapped", "with | by | for")
_ONCE_A_TURN = phrases.combined("once", " | ".join(phrases.EACH_TURN))

# Each rule here has one of these.
_SIGNS = phrases.REPLACE + phrases.split_at_bars(
    "replaced | substituted | swapped | give | place | instead | lieu | rather"
)


class _Old(NamedTuple):
    """The fields are those of `Swap`."""

    actions: Actions
    size: int | None
    times: int


def read_swap(words: WordCursor) -> Swap:
    """A swap, in any of its word orders."""
    words.need_ahead(_SIGNS)
    start = words.position
    is_once = bool(words.take(*_ONCE_A_TURN))
    if is_once:
        words.take(",")
    for rule in (_replace, _substitute, _old_first, _in_place_first, _new_first):
        if found := words.attempt(rule):
            old, new = found
            if _is_one_for_one(words, new) and old.size != 1:
                old = old._replace(size=1, times=min(old.size or limits.ATTACKS, limits.ATTACKS))
            while ending := words.attempt(_idle_ending):
                is_once = is_once or ending in _ONCE_A_TURN
            if is_once:
                old = old._replace(times=1)
            return Swap(words.since(start), old.actions, old.size, old.times, new)
    raise MismatchError


def _is_one_for_one(words: WordCursor, new: Choices) -> bool:
    """Whether it ends as "replace both with Bite attacks" does, which gives a bite for each."""
    last = new[-1][-1]
    return last.stretch.stop == words.position and last.count == 1 and words.peek(-1).text == "attacks"


def _idle_ending(words: WordCursor) -> str:
    words.take(",")
    words.take("only", "but only")
    return words.need(*phrases.IDLE_ENDINGS, *_ONCE_A_TURN)


def _it_can(words: WordCursor) -> None:
    words.attempt(read_subject)
    while words.take(*phrases.MODALS, "also", "instead", "choose to"):
        pass


def _replace(words: WordCursor) -> tuple[_Old, Choices]:
    """Such as "It can replace one attack with a bite", or "It can forgo its bite to use Roar"."""
    _it_can(words)
    verb = words.need(*phrases.REPLACE)
    old = _old(words)
    if verb.startswith("substitute"):
        words.need("with")
    else:
        words.need("with", "by", "for", "to")
    return old, read_offer(words, "swap").choices


def _substitute(words: WordCursor) -> tuple[_Old, Choices]:
    """Such as "It can substitute a bite for one claw attack"."""
    _it_can(words)
    words.need("substitute", "substitutes")
    new = read_offer(words, "swap").choices
    words.need("for", *phrases.IN_PLACE_OF)
    return _old(words), new


def _old_first(words: WordCursor) -> tuple[_Old, Choices]:
    """Such as "One attack can be replaced with a bite", or "each of which it can replace with a bite"."""
    start = words.position
    old = _old(words)
    is_aside = "which" in words.text_from(start).lower()
    if not words.take(*_CAN_BE_REPLACED):
        _it_can(words)
        words.need("replace with")
    stop = _end_of_aside(words) if is_aside else None
    if stop is None:
        return old, read_offer(words, "swap").choices
    aside = words.within(words.position, stop)
    new = read_offer(aside, "swap").choices
    if not aside.at_end:
        raise MismatchError
    words.position = stop
    return old, new


def _end_of_aside(words: WordCursor) -> int | None:
    """Where the list of attacks goes on: "..., each of which can be replaced by Fling, and one bite"."""
    ahead = 0
    while words.peek(ahead).kind != "end":
        if words.peek(ahead).text == "," and words.peek(ahead + 1).text in ("and", "plus"):
            return words.position + ahead
        ahead += 1
    return None


def _in_place_first(words: WordCursor) -> tuple[_Old, Choices]:
    """Such as "In place of its bite, it can use Roar"."""
    words.need(*phrases.IN_PLACE_OF)
    old = _old(words)
    words.take(",")
    return old, read_offer(words, "swap").choices


def _new_first(words: WordCursor) -> tuple[_Old, Choices]:
    """Such as "It can use its tail in place of any claw attack"."""
    new = read_offer(words, "swap").choices
    words.need(*phrases.IN_PLACE_OF)
    return _old(words), new


def _old(words: WordCursor) -> _Old:
    """Such as "one of its claw attacks", "any attack", "up to two of them" or "its bite"."""
    start = words.position
    words.take("making", "using")
    size = None
    times = 1
    if words.take(*_ONE):
        size = 1
    elif words.take(*_ANY):
        size, times = 1, limits.ATTACKS
    elif words.take("up to"):
        size, times = 1, min(words.need_count(), limits.ATTACKS)
    elif words.take("both"):
        size = 2
    elif not words.take("all"):
        size = words.take_count()
    words.take("of")
    words.take(*_THESE)
    number = words.take_count()
    words.take("other")
    kinds = take_kinds(words)
    actions = Actions(kinds=kinds)
    if words.sees_name() or words.is_open():
        actions = read_names(words, True, has_nouns=True)
    words.take(*phrases.ONE_ATTACK, *phrases.ATTACKS)
    if words.position == start or size == 0:
        raise MismatchError
    if size is None and not words.peek(-1).text.endswith(("s", "them", "all")):
        size = 1
    if actions.joiner == "and":
        size = None
    return _Old(actions, size or number, times)
