"""The rules for one count and what it counts: "two Claw attacks", "one with its bite", "stings twice"."""

from dataclasses import replace
from typing import Literal, NamedTuple

from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.actions import read_names, take_kinds, take_spell
from sheetgen.systems.d20.reading.multiattack.endings import read_endings, take_free_words
from sheetgen.systems.d20.reading.multiattack.statements import Actions, CountedAction
from sheetgen.systems.d20.reading.multiattack.words import MismatchError, WordCursor
from sheetgen.systems.d20.reading.names import meant_names
from sheetgen.systems.d20.reading.repertoire import A_SPELL

Verb = Literal["make", "use", "cast", "strike", "name", "swap"]
"""With "name", an action's name is the verb, and "swap" is what an attack is replaced with."""

_WITH = (
    *phrases.combined(", |", "either | each | both | all", "with | using"),
    *phrases.combined(", |", "using | choosing from | chosen from"),
    *phrases.combined(", each of which", "can be | is | must be", "made with | with |"),
    "with",
)
_MIX_OF = (
    *phrases.combined(", |", "in | using | with", "any | a", "combination | mix", "of"),
    *phrases.combined(", |", "choosing", "between | among | from among"),
)
_EACH_OF = phrases.combined("with each", "of its | of his | of her | of their |")
_BOTH = phrases.combined("with |", "both", "of |", "its | his | her | their |")
_BEFORE_COUNT = phrases.split_at_bars(
    "up to | a total of | any | any combination of | a flurry of | a series of"
)
_MISSILES = phrases.combined("arrow | arrows | bolt | bolts | stone | stones", "from | with")
_ANY_MIX = phrases.ANY_MIX + tuple(f", {phrase}" for phrase in phrases.ANY_MIX)


class _Count(NamedTuple):
    least: int
    is_variable: bool = False
    ending: str = ""
    """The words that must follow the attacks: the "as" of "as many bites as it has heads"."""


def read_part(words: WordCursor, verb: Verb) -> CountedAction:
    """One part of an offer, after its verb, with whatever is said of it."""
    start = words.position
    if words.take(*phrases.ONE_OF_EACH) and not words.is_open() and not words.sees("of"):
        return CountedAction(words.since(start), Actions(), copies="each")
    words.position = start
    if words.take(*phrases.MIX_OF_THEM) and not words.sees("of"):
        return CountedAction(words.since(start), Actions(), copies="mix")
    words.position = start

    if verb == "cast" or words.take("a casting of", "one casting of"):
        part = _spell(words)
    elif verb == "name":
        part = _name_as_verb(words)
    else:
        part = words.attempt(_spread_attacks) or words.attempt(_means_first, verb) or _counted(words, verb)
    return replace(read_endings(words, part), stretch=words.since(start))


def _spell(words: WordCursor) -> CountedAction:
    """Such as "casts one spell", or "casts Fire Bolt twice"."""
    start = words.position
    meant = meant_names(take_spell(words), words.repertoire.names) or [A_SPELL]
    return CountedAction(words.since(start), Actions((meant[0],)), words.take_times() or 1, is_use=True)


def _name_as_verb(words: WordCursor) -> CountedAction:
    """Such as "bites", or "claws twice"."""
    start = words.position
    name = words.take_exact_name()
    if not name:
        raise MismatchError
    times = words.take_times()
    if times is None:
        times = 1
    return CountedAction(words.since(start), Actions((name,)), times)


def _spread_attacks(words: WordCursor) -> CountedAction:
    """Such as "attacks two different foes with its horn and its tail"."""
    start = words.position
    words.need(*phrases.SEVERAL_TARGETS)
    words.need("with")
    return CountedAction(words.since(start), read_names(words, False), targets="several")


def _means_first(words: WordCursor, verb: Verb) -> CountedAction:
    """Such as "uses its axe to make two attacks"."""
    if verb != "use":
        raise MismatchError
    words.need_ahead(("to",))
    actions = read_names(words, False)
    words.need("to make", "to attack", "to strike")
    part = _counted(words, "strike")
    if not part.actions.is_generic or actions.joiner == "and":
        raise MismatchError
    return replace(part, actions=actions)


def _count(words: WordCursor) -> _Count:
    """Such as "two", "twice", "a", "1d4 + 1", "two or three", or "as many"."""
    if words.sees_name():
        raise MismatchError
    words.take(*_BEFORE_COUNT)
    if words.sees("both a", "both an", "both one"):
        words.take("both")
    if words.take(*phrases.ORDINALS):
        return _count_of_others(words)
    if words.take("as many"):
        return _Count(1, True, "as")
    if words.take("a number of"):
        return _Count(1, True, "equal to")
    if words.peek().kind == "dice" and (amount := words.take_amount()):
        return _Count(max(1, amount.dice.lowest), True)
    if (times := words.take_times()) is not None:
        return _Count(times)
    if words.take("a pair of", *_BOTH):
        return _Count(2)
    if words.take("a", "an", "another"):
        return _Count(1)
    least = words.need_count()
    if bracketed := words.attempt(_count_in_brackets, least):
        return bracketed
    if words.attempt(_higher_count):
        words.take("times")
        return _Count(least, True)
    words.take("x", "×")
    return _Count(least)


def _count_of_others(words: WordCursor) -> _Count:
    """What follows the ordinal in "the second with its tail", or in "the other two with its claws"."""
    count = _Count(words.take_count() or 1)
    if not words.sees("with"):
        raise MismatchError
    return count


def _count_in_brackets(words: WordCursor, printed: int) -> _Count:
    """The "(2)" of "two (2)", or the "(1d4 + 1)" of "3 (1d4 + 1)"."""
    words.need("(")
    count = _Count(printed)
    if words.peek().kind == "dice":
        count = _count(words)
    elif words.need_count() != printed:
        raise MismatchError
    words.need(")")
    return count


def _higher_count(words: WordCursor) -> int:
    """The "or three" of "two or three"."""
    words.need("or", "to", "-")
    return words.need_count()


def _counted(words: WordCursor, verb: Verb) -> CountedAction:
    """Such as "two Claw attacks", "twice with its claws", or "its Roar once"."""
    start = words.position
    if verb == "strike":
        words.take(*phrases.IDLE_ENDINGS)
    has_article = words.sees("a", "an") and not words.sees("a pair of", "a number of", *_BEFORE_COUNT)
    is_any = words.sees("any combination of")
    count = words.attempt(_count)
    is_use = bool(words.take("use of", "uses of")) or verb == "use"
    if count:
        _take_adjectives(words)
    kinds = take_kinds(words)
    if is_use:
        words.take("either")

    actions = None
    if words.sees_name() or not words.sees(*phrases.ONE_ATTACK, *phrases.ATTACKS):
        actions = words.attempt(read_names, count is not None)
    is_plural = actions is not None and _is_plural(words, actions)
    take_kinds(words)
    noun = words.take(*phrases.ONE_ATTACK, *phrases.ATTACKS)
    is_mix = False
    if actions is None:
        actions, count, is_mix = _with_names(words, count)
        is_plural = _is_plural(words, actions)
    elif (count is None or has_article) and noun not in phrases.ATTACKS:
        count = words.attempt(_count_after) or count
    is_each = bool(words.take("each")) if actions.joiner == "and" else False
    if words.take(*_ANY_MIX) or is_mix or is_any:
        actions = replace(actions, joiner="or")

    if has_article and noun in phrases.ATTACKS:
        raise MismatchError  # "a few claw attacks"
    if actions.is_generic and not (noun or kinds or verb == "strike" or words.sees(*phrases.CONDITIONS)):
        raise MismatchError
    if count is None:
        count = _unsaid_count(actions, verb, noun, is_plural)
    _end_count(words, count)
    if actions.joiner == "and" and count.least > 1 and not (is_each or actions.unknown):
        words.complaint = "it does not say how many of each attack are made"
        raise MismatchError
    actions = replace(actions, kinds=kinds)
    return CountedAction(words.since(start), actions, count.least, is_use and not noun, count.is_variable)


def _end_count(words: WordCursor, count: _Count) -> None:
    """The "as it has heads" of "as many bites as it has heads"."""
    if count.ending:
        words.need(count.ending)
        take_free_words(words)


def _take_adjectives(words: WordCursor) -> None:
    """The "additional" of "one additional attack", or the "of" of "one of its claw attacks"."""
    if words.sees("ally", "allies") and not words.sees_name():
        raise MismatchError  # "and one ally can move"
    if not (words.sees("of them with") and words.take("of them")):
        words.take("of")
    while not words.sees_name() and words.take(*phrases.IDLE_ADJECTIVES):
        pass
    if words.sees(*_MISSILES) and not words.sees_name():
        words.take_any()  # "two arrows from its bow"


def _is_plural(words: WordCursor, actions: Actions) -> bool:
    """Whether the last word was "claws", for an action named Claw."""
    if not actions.names or words.repertoire.attack(actions.names[-1]) is None:
        return False
    word = words.peek(-1).text
    return word.endswith("s") and not actions.names[-1].lower().endswith("s")


def _unsaid_count(actions: Actions, verb: Verb, noun: str, is_plural: bool) -> _Count:
    """Such as "Attacks with its bite" is one attack, but "makes claw attacks" has lost its count."""
    if verb == "swap" and not actions.is_generic:
        return _Count(1)
    if actions.is_generic or noun in phrases.ATTACKS:
        raise MismatchError
    if verb == "make" and (is_plural or not (actions.names or noun)):
        raise MismatchError
    return _Count(1, is_variable=is_plural)


def _count_after(words: WordCursor) -> _Count:
    """Such as "twice", "x2", "(x2)" or "(2 attacks)", after a name."""
    has_bracket = words.take("(")
    times = words.take_times()
    if times is None and has_bracket:
        times = words.need_count()
        words.need(*phrases.ATTACKS)
    if times is None or (has_bracket and not words.take(")")):
        raise MismatchError
    return _Count(times)


def _with_names(words: WordCursor, count: _Count | None) -> tuple[Actions, _Count | None, bool]:
    """Such as "with its claws" or "using any mix of Hook and Pike". The flag says that they mix."""
    words.take(*phrases.EACH_TURN, *phrases.SAME_TARGET)
    if limbs := words.attempt(_each_limb, count or _Count(1)):
        return *limbs, False
    if count and (weapons := words.attempt(_weapons_alone)):
        return weapons, count, False
    start = words.position
    is_mix = bool(words.take(*_MIX_OF))
    if is_mix or words.take(*_WITH, "to", "from"):
        words.take("either")
        limb_count = words.attempt(_number_of_limbs)
        if not (count or limb_count):
            limb_count = words.attempt(_all_limbs)
        first = words.position
        if actions := words.attempt(read_names, count is not None, has_nouns=True):
            if limb_count and not count and actions.joiner == "and" and not actions.unknown:
                words.position = first  # In "with its two claws and bite", only the claws are two.
                actions = Actions((words.need_name(False).text,))
            return actions, count or limb_count or words.attempt(_count_after), is_mix
    words.position = start
    return Actions(), count, False


def _weapons_alone(words: WordCursor) -> Actions:
    """What follows the count in "two attacks (axe)", or in "two attacks: axe or sling"."""
    opening = words.need(":", "(")
    actions = read_names(words, False)
    if opening == "(":
        words.need(")")
    if actions.unknown or actions.joiner == "and" or not (opening == "(" or words.at_end):
        raise MismatchError
    return actions


def _number_of_limbs(words: WordCursor) -> _Count:
    """The "its two" of "with its two claws"."""
    if words.take(*_BOTH):
        return _Count(2)
    words.take(*phrases.POSSESSIVES)
    if words.sees_name():
        raise MismatchError
    return _Count(words.need_count())


def _all_limbs(words: WordCursor) -> _Count:
    """The "all four of" of "with all four of its claws", or the "all of its four"."""
    words.need("all of", "all")
    count = _number_of_limbs(words)
    words.take("of")
    return count


def _each_limb(words: WordCursor, count: _Count) -> tuple[Actions, _Count]:
    """Such as "with each of its four tentacles", or "with each claw", which gives no number."""
    words.need(*_EACH_OF)
    number = words.take_count()
    actions = read_names(words, True)
    if actions.unknown:
        raise MismatchError
    if number is None:
        return actions, count._replace(is_variable=actions.joiner == "or")
    return actions, count._replace(least=count.least * number)
