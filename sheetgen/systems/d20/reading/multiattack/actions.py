"""The rules for saying which actions are meant: "melee", "its claws or its tail", "(A) Roar or (B) Howl"."""

from typing import Literal

from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.statements import Actions
from sheetgen.systems.d20.reading.multiattack.words import ActionName, MismatchError, WordCursor

_JOINERS = phrases.split_at_bars(", | or | , or | and | , and | and/or | , and/or | / | &")
_OR_A_MIX = phrases.combined(", or | or", " | ".join(phrases.MIX_OF_THEM))
_LABELS = phrases.split_at_bars("(a) | (b) | (c) | (d)")
_NOUNS = phrases.ONE_ATTACK + phrases.ATTACKS
_STARTS_CLAUSE = phrases.MAKE + phrases.USE + phrases.CAST + phrases.MODALS + phrases.ALSO[:2]


def take_kinds(words: WordCursor) -> tuple[str, ...]:
    """Such as "melee weapon", or "melee or ranged", which is any kind."""
    kinds = []
    while not words.sees_name() or words.sees("melee or ranged"):
        if words.take("melee or ranged", "ranged or melee", "weapon or spell", "melee and/or ranged"):
            kinds.append("any")
        elif kind := words.take(*phrases.KINDS):
            kinds.append(kind)
        else:
            break
    return tuple(kinds)


def read_names(words: WordCursor, is_counted: bool, has_nouns: bool = False) -> Actions:
    """Such as "Claw", "its bite or its tail", or "Hook, Pike, and Net".

    `is_counted` says that a count came first. With `has_nouns`, "a bite attack or a claw attack" is one list.
    """
    if words.peek(-1).text in ("with", "using") and (weapon := words.attempt(_named_weapon)):
        return Actions((weapon,))
    names = [_item(words, is_counted, has_nouns)]
    joiners = []
    while following := words.attempt(_next_item, is_counted, has_nouns):
        joiners.append(following[0])
        names.append(following[1])

    # "Two Claw/Bite attacks" is a choice, but "Claw/Claw/Bite" is a list.
    has_or = any(joiner.endswith("or") for joiner in joiners) or (is_counted and "/" in joiners)
    has_or = has_or or bool(words.take(", or both", "or both"))
    has_or = has_or or bool(joiners and words.take(*_OR_A_MIX))
    has_and = any(joiner.endswith(("and", "&")) for joiner in joiners)
    if (has_or and has_and) or ("" in joiners and not has_and):
        raise MismatchError
    joiner: Literal["or", "and"] = "or"
    if joiners and not has_or:
        joiner = "and"
    known = tuple(name.text for name in names if name.is_known)
    unknown = tuple(name.text for name in names if not name.is_known)
    return Actions(known, unknown, joiner=joiner)


def read_mention(words: WordCursor) -> Actions:
    """What a limit or a swap is about: "a bite attack", "with its tusks", or "ranged attacks"."""
    words.take("with", "made with", "a use of")
    start = words.position
    words.take("a", "an", *phrases.POSSESSIVES)
    kinds = take_kinds(words)
    if words.take(*_NOUNS) or kinds:
        if words.take("with"):
            return read_names(words, True, has_nouns=True)
        return Actions(kinds=kinds)
    words.position = start
    return read_names(words, True, has_nouns=True)


def take_spell(words: WordCursor) -> str:
    """Such as "Ray of Frost (level 3 version)", "a cantrip" or "one spell". It gives all but the bracket."""
    start = words.position
    if not words.take("a", "an", "the"):
        words.take_count()
    words.take("of its", "of his", "of her", "of their")
    while words.is_open() or words.sees("spell", "of") or _is_capital(words):
        words.take_any()
    if words.position == start:
        raise MismatchError
    spell = words.text_from(start)
    words.attempt(_spell_level)
    return spell


def _is_capital(words: WordCursor) -> bool:
    token = words.peek()
    return (
        token.kind == "word"
        and words.passage.text[token.start].istitle()
        and not words.passage.text.isupper()
    )


def _spell_level(words: WordCursor) -> None:
    """Such as "(level 3 version)", or "at 3rd level"."""
    opening = words.need("(", "at")
    words.take("level")
    words.need_count()
    words.take("st", "nd", "rd", "th")
    words.take("level", "- level")
    words.take("version")
    if opening == "(":
        words.need(")")


def _named_weapon(words: WordCursor) -> str:
    """Such as "Nightfall, her +1 axe" or "his axe, Nightfall", which is one weapon and not a list."""
    words.need_ahead((",", "("))
    if words.sees_name():
        name = words.take_exact_name()
        opening = words.need(",", "(")
        _description(words, name)
    else:
        if not words.sees(*phrases.POSSESSIVES):
            raise MismatchError
        _description(words, "")
        opening = words.need(",", "(")
        if not (_is_capital(words) and words.sees_name()):
            raise MismatchError
        name = words.take_exact_name()
    if opening == "(":
        words.need(")")

    end = words.position
    words.take(",")
    words.take("and", "or")
    goes_on = words.sees(*_STARTS_CLAUSE, *phrases.PRONOUNS) or words.take_count() is not None
    if not (words.at_end or goes_on):
        raise MismatchError  # It may be a longer list.
    words.position = end
    return name


def _description(words: WordCursor, name: str) -> None:
    """Such as "her +1 axe", where that is no action other than the one with the name."""
    words.need(*phrases.POSSESSIVES, "a", "an")
    words.take_bonus()
    described = words.need_name(True)
    if described.is_known and described.text != name:
        raise MismatchError
    if words.sees(*_NOUNS):
        raise MismatchError


def _item(words: WordCursor, is_counted: bool, has_nouns: bool) -> ActionName:
    """Such as "its claws", or "(B) Spellcasting to cast Shatter"."""
    words.take(*_LABELS)
    has_determiner = False
    if not words.sees_name():
        has_determiner = bool(words.take(*phrases.POSSESSIVES) or (has_nouns and words.take("a", "an")))
    if words.sees("+"):
        words.take_bonus()
    name = words.need_name(is_counted or has_determiner)
    words.take("ability", "trait", "feature")
    if has_nouns:
        words.take(*_NOUNS)
    if words.take("to cast"):
        take_spell(words)
    return name


def _next_item(words: WordCursor, is_counted: bool, has_nouns: bool) -> tuple[str, ActionName]:
    """A joiner and one more name, unless that starts a part or a clause of its own."""
    is_complete = is_counted and not has_nouns and words.peek(-1).text.endswith("s")
    joiner = words.take(*_JOINERS)
    if is_complete and joiner in (",", "and", ", and"):
        raise MismatchError  # "2 claws, bite"
    if not joiner and (is_counted or not words.sees_name()):
        raise MismatchError
    words.take("with")
    has_article = words.sees("a", "an")
    if words.sees(*phrases.STRIKE_SO) and words.peek(1).text == "with":
        raise MismatchError
    if (has_article and not joiner.endswith("or")) or words.sees(*phrases.MOVES):
        raise MismatchError
    name = _item(words, False, has_nouns)
    end = words.position
    has_own_count = words.take_times() is not None and not words.sees("each") and "or" not in joiner
    words.position = end
    if has_own_count or (not name.is_known and words.sees(*_STARTS_CLAUSE, "with")):
        raise MismatchError
    return joiner, name
