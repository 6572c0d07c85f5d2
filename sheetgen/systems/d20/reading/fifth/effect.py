"""An action with no roll to hit: its damage, the save that decides it, and what a success does."""

from collections.abc import Sequence

from sheetgen.systems.d20.attacks import AreaEffect
from sheetgen.systems.d20.reading.fifth.account import Account
from sheetgen.systems.d20.reading.fifth.afterthoughts import name_afterthoughts
from sheetgen.systems.d20.reading.fifth.damage_list import (
    CONDITIONS,
    LATER,
    read_damage_list,
    sees_after_a_pause,
)
from sheetgen.systems.d20.reading.fifth.figures import DamageFigure
from sheetgen.systems.d20.reading.fifth.further import is_to_objects, name_harm
from sheetgen.systems.d20.reading.fifth.outcome import (
    SAVE_WORDS,
    UNCLEAR,
    Dealing,
    check_success,
    earlier_save,
    find_halving,
    has_a_further_condition,
    is_on_a_failure,
    later_save,
)
from sheetgen.systems.d20.reading.fifth.phrases import TAKING, Phrase, PhraseKind, Sentence
from sheetgen.systems.prose.amounts import UnreadError

_VICTIMS = frozenset(("each", "all", "every", "everyone", "creature", "creatures", "target", "targets"))
_HEDGES = SAVE_WORDS | frozenset(
    ("if", "when", "unless", "attack", "attacks", "hit", "hits", "can", "next", "check", "turn", "objects")
)
_OTHERS = _VICTIMS | _HEDGES | {"victim", "foe", "enemy", "attacker", "grappled", "swallowed", "engulfed"}
_LONGEST_SUBJECT = 5
_NOT_THE_WHOLE_FIGURE = ("extra", "additional", "*", "x", "×", "/", "+", "ongoing")


def read_effect(name: str, sentences: Sequence[Sentence], account: Account) -> AreaEffect | None:
    """None where the action's first damage is not dealt at once. Raises UnreadError."""
    found = _first_damage(sentences)
    if not found:
        return None
    number, first = found
    sentence = sentences[number]
    cursor = sentence.cursor
    cursor.position = first.stop
    listed = read_damage_list(cursor, first, account, on_a_hit=False)
    dealing = Dealing(sentences[:number], sentence, sentences[number + 1 :], first.start, cursor.position)
    if first.recurring or _is_qualified_before(dealing) or _is_qualified_after(dealing):
        return None

    parts = tuple(figure.damage for figure in listed.figures)
    save = earlier_save(dealing)
    if save and has_a_further_condition(dealing, save):
        return None
    half = find_halving(dealing, save, parts)
    if not save:
        save = later_save(dealing, half)
    elif not half and not is_on_a_failure(dealing, save):
        return None
    if save:
        check_success(dealing, half, parts)
    elif half and any(other.find(PhraseKind.SAVE) for other in sentences):
        raise UnreadError(UNCLEAR)
    elif half or not _strikes_everyone(dealing):
        return None

    _account_for_the_rest(dealing, account)
    name_afterthoughts(listed.figures, dealing.later, account)
    account.count(cursor, dealing.start, dealing.stop)
    for counted in filter(None, (save, half)):
        account.count(counted.sentence.cursor, counted.phrase.start, counted.phrase.stop)
    left_out = tuple(account.left_out)
    if save and (called := save.phrase.save):
        return AreaEffect(name, parts, called.dc, called.key, bool(half), left_out, called.span)
    return AreaEffect(name, parts, left_out=left_out)


def _first_damage(sentences: Sequence[Sentence]) -> tuple[int, DamageFigure] | None:
    """The first figure that is not dealt to objects or to the monster, and the number of its sentence."""
    for number, sentence in enumerate(sentences):
        phrase = sentence.find(PhraseKind.DAMAGE, PhraseKind.BAD_DICE)
        if phrase and number == 0 and _is_its_own_cost(sentence, phrase) and _goes_on(sentences, phrase):
            phrase = sentence.find(PhraseKind.DAMAGE, PhraseKind.BAD_DICE, start=phrase.stop)
        if not phrase:
            continue
        if not phrase.figure:
            raise UnreadError(phrase.problem)
        if not is_to_objects(sentence, phrase):
            return number, phrase.figure
    return None


def _is_its_own_cost(sentence: Sentence, damage: Phrase) -> bool:
    """Such as "The lich takes 7 (2d6) fire damage", as the opening of an action."""
    before = sentence.words(0, damage.start)
    if not 1 < len(before) <= _LONGEST_SUBJECT or before[-1] not in ("takes", "suffers"):
        return False
    if before[0] not in ("the", "it", "he", "she") or _OTHERS.intersection(before):
        return False
    after = sentence.words(damage.stop, damage.stop + 3)
    return not after or ("and" in after and bool(_VICTIMS.intersection(after)))


def _goes_on(sentences: Sequence[Sentence], first: Phrase) -> bool:
    """Whether a save and other damage follow the first figure."""
    kinds = [phrase.kind for sentence in sentences[:3] for phrase in sentence.phrases if phrase is not first]
    return PhraseKind.SAVE in kinds and PhraseKind.DAMAGE in kinds


def _is_qualified_after(dealing: Dealing) -> bool:
    """Whether the words after the damage put it off, repeat it, or put a condition on it."""
    sentence = dealing.sentence
    cursor = sentence.cursor
    cursor.position = dealing.stop
    is_to_each_victim = cursor.sees("each") and cursor.peek(1).text in ("and", "or", "on", ",", "")
    if sees_after_a_pause(cursor, *LATER) and not is_to_each_victim:
        return True
    is_about_the_save = cursor.sees("unless") or sentence.find(
        PhraseKind.FAILURE, start=dealing.stop, stop=dealing.stop + 7
    )
    return bool(cursor.sees(*CONDITIONS)) and not is_about_the_save


def _is_qualified_before(dealing: Dealing) -> bool:
    """Whether the words before the damage put it off, repeat it, or add it to some other."""
    sentence = dealing.sentence
    before = sentence.words(0, dealing.start)
    if before and before[-1] in _NOT_THE_WHOLE_FIGURE:
        return True
    save = sentence.find(PhraseKind.SAVE, stop=dealing.start)
    if sentence.find(PhraseKind.LATER, PhraseKind.EITHER_WAY, stop=save.start if save else 1):
        return True
    # In "is stunned until dawn and takes", the "until" is not about the damage. "Fails by 5 or more" is.
    has_own_verb = before[-2:-1] in (["and"], ["or"]) and before[-1] in TAKING
    if sentence.find(PhraseKind.LATER, stop=dealing.start) and (
        not has_own_verb or {"by", "more"} <= set(before)
    ):
        return True
    repeated = sentence.find(PhraseKind.REPEATED, stop=dealing.start)
    return repeated is not None and not sentence.find(
        PhraseKind.SAVE, start=repeated.stop, stop=dealing.start
    )


def _strikes_everyone(dealing: Dealing) -> bool:
    """Such as "Each creature within 10 feet takes", with no save against it and no condition."""
    sentence = dealing.sentence
    before = sentence.words(0, dealing.start)
    if not (_VICTIMS.intersection(before) and before[-1] in ("take", "takes", ":")):
        return False
    for earlier in dealing.earlier:
        before += earlier.words()
    for position, word in enumerate(before):
        if word in _HEDGES and before[position : position + 2] != ["can", "see"]:
            return False
    for word in sentence.words(dealing.stop):
        if word in (",", ";", "and"):
            break
        if word in _HEDGES:
            return False
    for other in (sentence, *dealing.later):
        start = dealing.stop if other is sentence else 0
        words = other.words(start)
        if SAVE_WORDS.intersection(words):
            is_for_another_effect = other.find(PhraseKind.SAVE) or "escape" in words
            return (
                bool(is_for_another_effect)
                and "damage" not in words
                and not other.find(PhraseKind.OTHER_HALF)
            )
    return True


def _account_for_the_rest(dealing: Dealing, account: Account) -> None:
    name_harm(dealing.sentence, account, stop=dealing.start)
    name_harm(dealing.sentence, account, start=dealing.stop)
    for sentence in (*dealing.earlier, *dealing.later):
        name_harm(sentence, account)
