"""The saves that an ability calls for. In free prose, only sure phrases count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sheetgen.systems.explanation import Status
from sheetgen.systems.pathfinder_2e.checks import Degree
from sheetgen.systems.pathfinder_2e.combatant import BASIC_SAVE, Damage, Outcome, Save, SaveEffect, Strike
from sheetgen.systems.pathfinder_2e.reading.damage_lists import damage_marks, find_damage
from sheetgen.systems.pathfinder_2e.reading.outcomes import (
    Dealt,
    Outcomes,
    all_four,
    listed_outcomes,
    prose_outcomes,
    split_outcomes,
)
from sheetgen.systems.pathfinder_2e.reading.words import SAVES, has, skip_to, take_list, text_of
from sheetgen.systems.prose.tokens import Cursor, run_between
from sheetgen.systems.spans import Mark, Span

_MOST_SAVES = 20
_LARGEST_DC = 99
_SHAPES = ("cone", "line", "burst", "emanation", "radius", "cube", "square", "cylinder", "aura")
_SAVE_WORDS = ("save", "saves", "saving throw", "saving throws")
# Damage to only these is seldom damage to a character.
_ONLY_SOME = tuple(
    f"{kind} {noun}"
    for kind in (
        "plant",
        "undead",
        "fungus",
        "construct",
        "evil",
        "unholy",
        "holy",
        "good",
        "lawful",
        "chaotic",
    )
    for noun in ("creature", "creatures")
)
# The abilities of the glossary, whose stat blocks give a DC and leave the rest unsaid
_UNSAID_SAVES: dict[str, Save] = {
    "constrict": "fort",
    "greater constrict": "fort",
    "trample": "ref",
    "frightful presence": "will",
    "stench": "fort",
    "engulf": "ref",
    "buck": "ref",
}
_UNSAID_OUTCOMES = {
    "frightful presence": ("unaffected", "frightened 1", "frightened 2", "frightened 4"),
    "stench": ("", "", "sickened 1", "sickened 1, and slowed 1 while sickened"),
}


@dataclass(frozen=True)
class _Call:
    """Words such as "DC 22 basic Reflex save", from the token at `start` of a sentence up to `stop`."""

    save: Save
    dc: int
    is_basic: bool
    dc_span: Span
    sentence: int
    start: int
    stop: int


class _Surroundings(NamedTuple):
    before: list[Cursor]
    own: Cursor
    """Its part of its sentence."""
    later: Sequence[Cursor]
    is_shared: bool
    """Whether its sentence calls for another save too."""


def read_saves(name: str, text: Cursor, strikes: Sequence[Strike]) -> tuple[list[SaveEffect], list[Mark]]:
    """The saves in an ability's text, without what its traits add, and marks on their numbers."""
    stages = take_list(run_between(text, 0), "stage 1", "stage 2", "stage 3")
    is_affliction = bool(has(text, "stage 1")) and not text.sees("stage 1")
    opening, listed = split_outcomes(stages[0] if is_affliction else run_between(text, 0))
    sentences = opening.take_sentences()
    calls = _calls(sentences, _UNSAID_SAVES.get(name.lower()))
    effects: list[SaveEffect] = []
    marks = []
    for place, call in enumerate(calls):
        is_last = place == len(calls) - 1
        sentence = sentences[call.sentence]
        before, own, later, is_shared = _words_around(calls, place, sentences)
        damage = _damage_for(own, before)
        dealt: Dealt
        if name.lower() == "trample" and not place:
            dealt = damage or _trampling(sentences[0], strikes), BASIC_SAVE
        elif listed and is_last:
            dealt = listed_outcomes(listed, damage, call.is_basic)
        elif call.is_basic or (name.lower().endswith("constrict") and not place):
            dealt = damage, BASIC_SAVE
        elif is_affliction and is_last:
            dealt = (), _first_stages(stages[1:])
        elif is_shared:
            dealt = (), {}
        else:
            dealt = prose_outcomes(run_between(sentence, call.stop), later)
        damage, outcomes = dealt
        if not outcomes and not place:
            outcomes = _unsaid_outcomes(name)
        area = _area([own, *reversed(before)])
        effect = SaveEffect(name, call.save, call.dc, damage, outcomes, area, dc_span=call.dc_span)
        # One of several effects, as of a breath with two forms, may have traits of its own.
        if any(has(each, "incapacitation)", "incapacitation,") for each in (own, *before)):
            effect = replace(effect, counts_as=frozenset({"incapacitation"}))
        marks += sentence.marks_from(call.start, Status.COUNTED, stop=call.stop)
        marks += damage_marks(effect.damage)
        for outcome in outcomes.values():
            marks += damage_marks(outcome.own_damage)
        says_nothing_new = not damage and (call.is_basic or not outcomes)
        if says_nothing_new and any(_is_alike(effect, other) for other in effects):
            continue
        if effects:
            effect = replace(effect, name=f"{name} ({len(effects) + 1})")
        effects.append(effect)
    return effects, marks


def _words_around(calls: Sequence[_Call], place: int, sentences: Sequence[Cursor]) -> _Surroundings:
    """The words that belong to one call, as far as the calls on each side of it."""
    call = calls[place]
    first, last = 0, len(sentences)
    own_start = 0
    is_shared = False
    if place:
        earlier = calls[place - 1]
        first = earlier.sentence + 1
        if earlier.sentence == call.sentence:
            own_start, is_shared = earlier.stop, True
    if place + 1 < len(calls):
        last = calls[place + 1].sentence
        is_shared = is_shared or last == call.sentence
    return _Surroundings(
        before=[run_between(sentence, 0) for sentence in sentences[first : call.sentence]],
        own=run_between(sentences[call.sentence], own_start, call.stop if is_shared else None),
        later=sentences[call.sentence + 1 : last],
        is_shared=is_shared,
    )


def _is_alike(effect: SaveEffect, other: SaveEffect) -> bool:
    return (effect.save, effect.dc) == (other.save, other.dc)


def _calls(sentences: Sequence[Cursor], unsaid: Save | None) -> list[_Call]:
    calls: list[_Call] = []
    for number, sentence in enumerate(sentences):
        cursor = run_between(sentence, 0)
        while not cursor.at_end and len(calls) < _MOST_SAVES:
            start = cursor.position
            is_bare = number <= 1 and not calls and cursor.peek(-1).text != "escape"
            if call := _take_call(cursor, number, unsaid if is_bare else None):
                calls.append(call)
            else:
                cursor.position = start + 1
    return calls


def _take_call(cursor: Cursor, sentence: int, unsaid: Save | None) -> _Call | None:
    """Such as "DC 22 basic Reflex save", "Reflex DC 22" or "basic Reflex save (DC 22)"."""
    start = cursor.position
    is_basic = bool(cursor.take("basic"))
    save = cursor.take(*SAVES)
    if save and cursor.take(*_SAVE_WORDS):
        cursor.take("(", ",", "with a", "against", "against a", "at")
    if not cursor.take("dc", "dc of"):
        return None
    number = cursor.position
    dc = cursor.take_number()
    if dc is None or dc > _LARGEST_DC or cursor.sees("+", "flat"):
        return None
    span = cursor.span_from(number)
    is_basic = bool(cursor.take("basic", ", basic")) or is_basic
    if not save:
        save = cursor.take(*SAVES)
        # In "DC 20 will end it", that is no save.
        if (
            save == "will"
            and cursor.text_from(cursor.position - 1).islower()
            and cursor.peek().kind == "word"
        ):
            save = save if cursor.sees(*_SAVE_WORDS) else ""
    is_basic = bool(cursor.take("basic", "(basic)")) or is_basic
    cursor.take(*_SAVE_WORDS)
    is_basic = bool(cursor.take("(basic)", ", basic)")) or is_basic
    known = SAVES.get(save) or (unsaid if cursor.peek().kind != "word" else None)
    return _Call(known, dc, is_basic, span, sentence, start, cursor.position) if known else None


def _damage_for(own: Cursor, before: Sequence[Cursor]) -> tuple[Damage, ...]:
    """The one list of damage in a save's sentence, or else in the sentence before it."""
    for sentence in (own, *before[-1:]):
        if sentence.sees("trigger", "requirements", "requirement") and not has(sentence, "effect"):
            continue
        lists = find_damage(sentence)
        # Later lists that are alternatives, or for some outcome only, are left for the ledger.
        between = run_between(sentence, lists[0].stop, lists[1].start) if len(lists) > 1 else None
        if between and not has(between, "or", "dc", "if"):
            return ()
        if lists:
            is_for_an_outcome = has(
                run_between(sentence, 0, lists[0].start), "fail", "fails", "failure", "failed"
            )
            return (
                ()
                if is_for_an_outcome or has(run_between(sentence, 0, lists[0].start), *_ONLY_SOME)
                else lists[0].parts
            )
        if any(token.kind == "dice" for token in sentence.tokens) and has(sentence, "damage"):
            return ()
    return ()


def _trampling(sentence: Cursor, strikes: Sequence[Strike]) -> tuple[Damage, ...]:
    """The damage of the Strike that is named in "Large or smaller, foot, DC 25"."""
    names = {text_of(item).lower() for item in take_list(run_between(sentence, 0), ",", ";")}
    named = next((strike for strike in strikes if strike.name.lower() in names), None)
    return tuple(replace(each, span=None) for each in named.damage) if named else ()


def _first_stages(stages: Sequence[Cursor]) -> Outcomes:
    degrees = (Degree.FAILURE, Degree.CRITICAL_FAILURE)
    outcomes = {}
    for number, (degree, stage) in enumerate(zip(degrees, stages, strict=False), 1):
        outcomes[degree] = Outcome(text=f"Stage {number} {text_of(stage).rstrip(';,. ')}")
    return all_four(outcomes)


def _unsaid_outcomes(name: str) -> Outcomes:
    texts = _UNSAID_OUTCOMES.get(name.lower(), ())
    return {degree: Outcome(text=text) for degree, text in zip(reversed(Degree), texts, strict=False)}


def _area(sentences: Sequence[Cursor]) -> str:
    """The first "30-foot cone" or "each creature within 30 feet" in any of them."""
    for sentence in sentences:
        cursor = run_between(sentence, 0)
        while not cursor.at_end:
            feet = cursor.take_number()
            if feet is None:
                cursor.take_any()
            elif cursor.take("-foot", "foot", "-ft.", "ft.", "-feet"):
                cursor.take("-radius", "radius", "-long")
                shape = cursor.take(*_SHAPES) or ("burst" if cursor.peek(-1).text == "radius" else "")
                if shape and not cursor.sees("per"):
                    return f"{feet}-ft. {shape}"
        cursor = run_between(sentence, 0)
        is_everyone = skip_to(cursor, "each", "all", "every", "any", "creatures", "enemies")
        if (
            is_everyone
            and skip_to(cursor, "within")
            and (feet := cursor.take_number())
            and cursor.take("feet")
        ):
            if cursor.sees("of each"):
                continue
            return f"{feet}-ft. {'burst' if cursor.sees('of that', 'of a') else 'emanation'}"
    return ""
