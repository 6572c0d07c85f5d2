"""What each degree of a save does. If any degree's damage is in doubt, none is counted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from sheetgen.systems.pathfinder_2e.checks import Degree
from sheetgen.systems.pathfinder_2e.combatant import BASIC_SAVE, Damage, Outcome
from sheetgen.systems.pathfinder_2e.reading.damage_lists import find_damage
from sheetgen.systems.pathfinder_2e.reading.words import CONDITIONAL, has, skip_to, text_of, words_of
from sheetgen.systems.prose.tokens import Cursor, run_between

Outcomes = dict[Degree, Outcome]
Dealt = tuple[tuple[Damage, ...], Outcomes]
"""An effect's damage, and its outcomes."""

_HEADINGS = {
    "critical success": Degree.CRITICAL_SUCCESS,
    "success": Degree.SUCCESS,
    "failure": Degree.FAILURE,
    "critical failure": Degree.CRITICAL_FAILURE,
}
_SHARES: dict[str, Literal["none", "half", "full", "double"]] = {
    **dict.fromkeys(("no damage", "unaffected", "no effect"), "none"),
    **dict.fromkeys(("half damage", "half the damage", "half of the damage"), "half"),
    **dict.fromkeys(("full damage", "normal damage"), "full"),
    **dict.fromkeys(("double damage", "double the damage", "damage is doubled"), "double"),
}
_AS = {f"as {article}{name}": degree for name, degree in _HEADINGS.items() for article in ("", "a ", "for ")}
_ON_A_FAILURE = ("on a failure", "on a failed save", "if it fails", "if they fail")
_OTHER_DEGREES = ("critical", "critically", "success", "succeeds", "successful", "half", "double")
_LATER = {*CONDITIONAL, "every", "at", "until", "then", "or", "may", "can"}


def split_outcomes(cursor: Cursor) -> tuple[Cursor, dict[Degree, Cursor]]:
    """The text before the listed outcomes, and each of those. A second list is left unread."""
    heads: list[tuple[Degree, int, int]] = []
    end = len(cursor.tokens)
    while not cursor.at_end:
        start = cursor.position
        is_in_a_sentence = cursor.peek(-1).text in ("a", "on", "as", "or", "for")
        name = cursor.take(*_HEADINGS)
        if not name:
            cursor.take_any()
        elif cursor.text_from(start)[0].isupper() and not is_in_a_sentence:
            if any(degree is _HEADINGS[name] for degree, _, _ in heads):
                end = start
                break
            cursor.take(":", ".")
            heads.append((_HEADINGS[name], start, cursor.position))
    starts = [*(start for _, start, _ in heads), end]
    listed = {
        degree: run_between(cursor, body, starts[place + 1]) for place, (degree, _, body) in enumerate(heads)
    }
    return run_between(cursor, 0, starts[0]), listed


def listed_outcomes(listed: Mapping[Degree, Cursor], damage: tuple[Damage, ...], is_basic: bool) -> Dealt:
    """The outcomes that are listed under their headings, for an effect whose text gave that damage."""
    texts = {degree: Outcome(text=text_of(words)) for degree, words in listed.items()}
    if is_basic:
        if any(
            has(words, *_SHARES) and has(words, *_SHARES) not in _basic_words(degree)
            for degree, words in listed.items()
        ):
            return listed_outcomes(listed, damage, is_basic=False)
        return damage, {
            degree: replace(outcome, text=texts.get(degree, outcome).text)
            for degree, outcome in BASIC_SAVE.items()
        }
    read: Outcomes = {}
    for degree in (Degree.SUCCESS, Degree.FAILURE, Degree.CRITICAL_SUCCESS, Degree.CRITICAL_FAILURE):
        if degree in listed:
            outcome = _outcome(listed[degree], read)
            if outcome is None:
                return (), all_four(texts)
            read[degree] = outcome
    if all(outcome.share == "none" for outcome in read.values()):
        return (), all_four(read)
    failure = read.get(Degree.FAILURE, Outcome())
    if not damage and failure.own_damage and failure.share == "none":
        # The others are shares of what a failure deals.
        damage = failure.own_damage
        for degree, outcome in read.items():
            if outcome.own_damage == damage:
                share = "full" if outcome.share == "none" else outcome.share
                read[degree] = replace(outcome, share=share, own_damage=())
    outcomes = all_four(read)
    if not damage or "none" in (outcomes[Degree.FAILURE].share, outcomes[Degree.CRITICAL_FAILURE].share):
        return (), all_four(texts)
    return damage, outcomes


def _basic_words(degree: Degree) -> list[str]:
    return [words for words, share in _SHARES.items() if share == BASIC_SAVE[degree].share]


def _outcome(words: Cursor, earlier: Outcomes) -> Outcome | None:
    """None if its damage is in doubt."""
    first = next(iter(run_between(words, 0).take_sentences()), words)
    like = has(first, *_AS)
    outcome = replace(earlier.get(_AS[like], Outcome()) if like else Outcome(), text=text_of(words))
    share = has(first, *_SHARES)
    if share:
        before = run_between(first, 0)
        skip_to(before, share)
        if words_of(run_between(first, 0, before.position)) & {"if", "unless", "when"}:
            return None
        outcome = replace(outcome, share=_SHARES[share])
    lists = find_damage(first)
    if like and has(first, "but", "except", "instead") and (lists or _has_dice_of_damage(first)):
        # It changes some of the damage that it takes over. Only persistent damage is safe to leave out.
        if not lists or any(each.kind != "persistent" for found in lists for each in found.parts):
            return None
        return replace(
            outcome, own_damage=tuple(each for each in outcome.own_damage if each.kind != "persistent")
        )
    if not lists:
        is_told = "damage" in words_of(first) and bool(words_of(first) & {"takes", "take", "half", "double"})
        return None if is_told and not share else outcome
    own = lists[0]
    before, after = run_between(first, 0, own.start), run_between(first, own.stop, own.stop + 1)
    is_instant = any(each.kind != "persistent" for each in own.parts)
    if (words_of(before) | words_of(after)) & _LATER:
        return None if is_instant else outcome
    if share and not has(before, "and", "plus"):
        return None
    return replace(outcome, own_damage=outcome.own_damage + own.parts)


def prose_outcomes(after_save: Cursor, later: Sequence[Cursor]) -> Dealt:
    """The outcomes of "... save or take 2d6 fire damage", or of "On a failure, it falls prone"."""
    after_save.take(")")
    if after_save.take("or", ", or"):
        failure = run_between(after_save, after_save.position)
    elif later and (failure := run_between(later[0], 0)).take(*_ON_A_FAILURE):
        failure.take(",")
        failure = run_between(failure, failure.position)
    else:
        return (), {}
    lists = find_damage(failure)
    others = [run_between(failure, lists[0].stop if lists else 0), *later]
    others = [each for each in others if has(each, *_OTHER_DEGREES)]
    worse = [text_of(each) for each in later if has(each, "critical failure", "critically fails")]
    worse = [text for text in worse if text_of(failure) not in text]
    outcome = _outcome(failure, {}) or Outcome(text=text_of(failure))
    if outcome.share != "none" or any(_speaks_of_damage(each) for each in others):
        outcome = Outcome(text=outcome.text)
    damage = outcome.own_damage
    outcome = Outcome("full" if damage else "none", text=outcome.text)
    outcomes = {Degree.FAILURE: outcome}
    if worse:
        outcomes[Degree.CRITICAL_FAILURE] = replace(outcome, text=". ".join((outcome.text, *worse)))
    return damage, all_four(outcomes)


def _speaks_of_damage(sentence: Cursor) -> bool:
    return bool(has(sentence, "damage", "half", "double")) or any(
        token.kind == "dice" for token in sentence.tokens
    )


def _has_dice_of_damage(sentence: Cursor) -> bool:
    return bool(has(sentence, "damage")) and any(token.kind == "dice" for token in sentence.tokens)


def all_four(outcomes: Outcomes) -> Outcomes:
    """With the ordinary outcome in place of a critical one that is not given."""
    success = outcomes.get(Degree.SUCCESS, Outcome())
    failure = outcomes.get(Degree.FAILURE, Outcome())
    return {
        Degree.CRITICAL_SUCCESS: outcomes.get(Degree.CRITICAL_SUCCESS, success),
        Degree.SUCCESS: success,
        Degree.FAILURE: failure,
        Degree.CRITICAL_FAILURE: outcomes.get(Degree.CRITICAL_FAILURE, failure),
    }
