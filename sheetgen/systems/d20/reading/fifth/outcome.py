"""Which save decides some damage, and what a success does, in whatever order the text gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.reading.fifth.damage_list import (
    ON_A_FAILURE,
    sees_after_a_pause,
)
from sheetgen.systems.d20.reading.fifth.phrases import TAKING, Phrase, PhraseKind, Sentence
from sheetgen.systems.prose.amounts import UnreadError

SAVE_WORDS = frozenset(("save", "saves", "saving", "dc"))
_OWN_DAMAGE = "a successful save has damage of its own"
UNCLEAR = "it is not clear what a save does to its damage"


class FoundPhrase(NamedTuple):
    """A phrase, and the sentence that it is in."""

    sentence: Sentence
    phrase: Phrase


@dataclass(frozen=True)
class Dealing:
    """An action's first damage, from `start` up to `stop` in its sentence, and the sentences around that."""

    earlier: Sequence[Sentence]
    sentence: Sentence
    later: Sequence[Sentence]
    start: int
    stop: int


def earlier_save(dealing: Dealing) -> FoundPhrase | None:
    """The last save before the damage, unless the damage has its own, as in "2d6 fire (DC 13 Dex half)"."""
    own = dealing.sentence.find(PhraseKind.SAVE)
    if own and 0 <= own.start - dealing.stop <= 1 and not dealing.sentence.find(PhraseKind.FAILURE):
        return None
    for sentence in (dealing.sentence, *reversed(dealing.earlier)):
        for phrase in reversed(sentence.phrases):
            if phrase.kind is PhraseKind.SAVE and (
                sentence is not dealing.sentence or phrase.start < dealing.start
            ):
                return FoundPhrase(sentence, phrase)
    return None


def is_on_a_failure(dealing: Dealing, save: FoundPhrase) -> bool:
    """Whether the damage is dealt to those who fail an earlier save."""
    sentence = dealing.sentence
    if sentence.find(PhraseKind.FAILURE, PhraseKind.NO_DAMAGE):
        return True
    if save.sentence is sentence:
        return "or" in sentence.words(save.phrase.stop, dealing.start)
    return False


def has_a_further_condition(dealing: Dealing, save: FoundPhrase) -> bool:
    """Whether an "if" between the save and the damage is about something else."""
    sentence = dealing.sentence
    start = save.phrase.stop if save.sentence is sentence else 0
    conditions = [
        phrase
        for phrase in sentence.phrases
        if phrase.kind is PhraseKind.CONDITION and start <= phrase.start < dealing.start
    ]
    if not conditions:
        return False
    last = conditions[-1]
    words = sentence.words(last.stop, dealing.start)
    if {"advantage", "disadvantage"}.intersection(sentence.words(last.start - 2, last.start)):
        return False
    clause_stop = last.stop + words.index(",") if "," in words else dealing.start
    return not sentence.find(PhraseKind.FAILURE, start=last.stop, stop=clause_stop)


def find_halving(dealing: Dealing, save: FoundPhrase | None, parts: Sequence[Damage]) -> FoundPhrase | None:
    """The words that halve this damage on a save, as opposed to some later damage."""
    types = {part.type for part in parts}
    sentences = [dealing.sentence, *dealing.later]
    if save and save.sentence is not dealing.sentence:
        number = next(number for number, other in enumerate(dealing.earlier) if other is save.sentence)
        sentences = [*dealing.earlier[number:], *sentences]

    saves_left = int(save is None)
    has_second_save = has_other_damage = is_past_the_damage = False
    for sentence in sentences:
        is_own = sentence is dealing.sentence
        is_about_a_save = is_own or _speaks_of_a_save(sentence)
        kinds_so_far = set()
        for phrase in sentence.phrases:
            is_later = is_past_the_damage or (is_own and phrase.start >= dealing.stop)
            if is_later and phrase.kind is PhraseKind.SAVE:
                has_second_save = has_second_save or not saves_left
                saves_left = 0
            elif is_later and phrase.kind is PhraseKind.DAMAGE:
                has_other_damage = True
                if has_second_save or (not save and (not is_own or not saves_left)):
                    return None  # What follows is about that damage.
            elif (
                phrase.kind is PhraseKind.HALF
                and is_about_a_save
                and types.intersection(phrase.types or types)
            ):
                if has_second_save and sentence.find(PhraseKind.SAVE):
                    if has_other_damage:
                        return None
                    raise UnreadError(UNCLEAR)
                if is_own or PhraseKind.DAMAGE not in kinds_so_far:
                    return FoundPhrase(sentence, phrase)
            kinds_so_far.add(phrase.kind)
        is_past_the_damage = is_past_the_damage or is_own
    return None


def _speaks_of_a_save(sentence: Sentence) -> bool:
    words = sentence.words()
    return bool(
        sentence.find(PhraseKind.SUCCESS)
        or SAVE_WORDS.intersection(words)
        or {"otherwise", "succeed"} & set(words)
    )


def later_save(dealing: Dealing, half: FoundPhrase | None) -> FoundPhrase | None:
    """The first save after the damage, if it decides the damage."""
    sentence = dealing.sentence
    if sentence.words(0, 1) == ["if"]:
        return None
    sentence.cursor.position = dealing.stop
    decides = bool(half) or sees_after_a_pause(sentence.cursor, "unless", *ON_A_FAILURE, "if")
    clause = sentence.words(dealing.stop, dealing.stop + 16)
    if {"unless", "fail", "fails"} & set(clause) and not {",", ";", "must"} & set(clause):
        decides = True
    for other in (sentence, *dealing.later[:2]):
        start = dealing.stop if other is sentence else 0
        if other.find(PhraseKind.NO_DAMAGE, start=start) and not other.find(PhraseKind.DAMAGE, start=start):
            decides = decides or _speaks_of_a_save(other)
    if decides:
        for other in (sentence, *dealing.later):
            if save := other.find(PhraseKind.SAVE):
                return FoundPhrase(other, save)
    return None


def check_success(dealing: Dealing, half: FoundPhrase | None, parts: Sequence[Damage]) -> None:
    """A chart can show half damage or none on a save, and nothing else. Raises UnreadError."""
    if half:
        types: set[str] = set()
        for phrase in half.sentence.phrases:
            if phrase.kind is PhraseKind.HALF:
                types.update(phrase.types or [part.type for part in parts])
        if any(part.type not in types for part in parts):
            raise UnreadError("a save halves only a part of its damage")
        return
    _check_no_half_is_left(dealing)
    _check_own_sentence(dealing)
    for sentence in (*dealing.earlier[-1:], *dealing.later):
        if sentence.find(PhraseKind.SAVE) and sentence.find(PhraseKind.DAMAGE):
            break
        success = sentence.find(PhraseKind.SUCCESS)
        if not success or sentence.find(PhraseKind.NO_DAMAGE):
            continue
        if sentence.find(PhraseKind.OTHER_HALF):
            raise UnreadError(UNCLEAR)
        words = set(sentence.words())
        has_damage = sentence.find(PhraseKind.DAMAGE) or (
            "damage" in words and not words & {"no", "not", "doesn't"}
        )
        if (
            has_damage
            and success.start < 6
            and not sentence.find(PhraseKind.LATER, PhraseKind.FAILURE, PhraseKind.EITHER_WAY)
        ):
            raise UnreadError(_OWN_DAMAGE)


def _check_no_half_is_left(dealing: Dealing) -> None:
    """Raises UnreadError for a "half" that may be of this damage, as the chart would say "no damage"."""
    for sentence in (dealing.sentence, *dealing.later):
        is_own = sentence is dealing.sentence
        for phrase in sentence.phrases:
            if is_own and phrase.start < dealing.stop:
                continue
            if phrase.kind in (PhraseKind.DAMAGE, PhraseKind.SAVE) and not is_own:
                return  # What follows is about that.
            is_taken = bool(set(TAKING).intersection(sentence.words(phrase.start - 3, phrase.start)))
            if phrase.kind in (PhraseKind.HALF, PhraseKind.OTHER_HALF) and (is_own or is_taken):
                if is_own and sentence.find(PhraseKind.DAMAGE, start=dealing.stop, stop=phrase.start):
                    return
                raise UnreadError(UNCLEAR)


def _check_own_sentence(dealing: Dealing) -> None:
    """Raises UnreadError if the sentence of the damage gives a success anything but no damage."""
    sentence = dealing.sentence
    success = sentence.find(PhraseKind.SUCCESS)
    if not success or sentence.find(PhraseKind.NO_DAMAGE):
        return
    other = sentence.find(PhraseKind.DAMAGE, PhraseKind.AMOUNT, start=dealing.stop)
    if other and 0 <= success.start - other.stop <= 2:
        raise UnreadError(_OWN_DAMAGE)
    if success.start < min(4, dealing.start) and not sentence.find(PhraseKind.FAILURE, stop=dealing.start):
        raise UnreadError(_OWN_DAMAGE)
    failure = sentence.find(PhraseKind.FAILURE, start=dealing.stop, stop=success.start)
    between = sentence.words(failure.stop if failure else dealing.stop, success.start)
    if sentence.find(PhraseKind.OTHER_HALF) or "or" in between or "damage" in between:
        raise UnreadError(UNCLEAR)
