"""A trait, an action or a reaction: its cost, its traits, its limits, and the Strikes that it makes."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen import limits
from sheetgen.dice.expression import Expression
from sheetgen.problems import KeyPath
from sheetgen.systems.entries import Feature
from sheetgen.systems.explanation import Status
from sheetgen.systems.pathfinder_2e.combatant import Ability, Cost, Damage, Strike
from sheetgen.systems.pathfinder_2e.reading.damage_lists import take_part
from sheetgen.systems.pathfinder_2e.reading.saves import read_saves
from sheetgen.systems.pathfinder_2e.reading.words import (
    CONDITIONAL,
    has,
    remastered,
    skip_to,
    take_cost,
    take_list,
    take_until,
    text_of,
    words_of,
)
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Cursor, run_between
from sheetgen.systems.spans import Mark

_LONG_TIMES = ("minute", "minutes", "hour", "hours", "day", "days", "week", "month", "year")
_MOST_WORDS_IN_A_TRAIT = 3
_MOST_STRIKES = min(limits.ATTACKS, 12)
_OFF_GUARD = ("off-guard", "flat-footed")
_VICTIMS = ("creatures", "creature", "targets", "target", "foes", "enemies")
_FOLLOW_UPS = ("constrict", "greater constrict", "swallow whole", "rend")
_WAITING_WORDS = ("Requirement", "Trigger", " aura")


def read_ability(
    feature: Feature, key: KeyPath, level: int | None, strikes: Sequence[Strike]
) -> tuple[Ability, list[Mark]]:
    """The ability at a key such as ("action", 2), of a creature with that level and those Strikes."""
    name, cost, traits = _read_name(feature.name)
    text = Cursor(Passage.of(feature.text, (*key, "text")))
    cost = take_cost(text) or cost or ("reaction" if key[0] == "reaction" else "")
    traits += _take_traits(text)
    text = run_between(text, text.position)
    counts_as = {remastered(trait) for trait in traits}
    if counts_as & {"arcane", "divine", "occult", "primal"}:
        counts_as.add("magical")
    if has(text, "this is an incapacitation effect", "this effect has the incapacitation trait"):
        counts_as.add("incapacitation")
    effects, marks = read_saves(name, text, strikes)
    aura = _aura(text) if "aura" in counts_as or name.lower() == "frightful presence" else ""
    saves = []
    for effect in effects:
        area = aura or effect.area
        words = counts_as | effect.counts_as | ({"area"} if area else set())
        saves.append(
            replace(
                effect,
                area=area,
                counts_as=frozenset(words),
                incapacitates_up_to=level if "incapacitation" in words else None,
            )
        )
    made, made_marks = _strikes_made(text, strikes) if key[0] == "action" or cost.isdigit() else ((), [])
    recharge, uses = _limits(text, name)
    shares_penalty = bool(made) and _shares_penalty(text)
    ability = Ability(
        name,
        feature.text,
        key,
        cost,
        traits,
        tuple(saves),
        made,
        shares_penalty,
        recharge,
        uses,
        is_follow_up=name.lower() in _FOLLOW_UPS,
        waits=any(word in feature.text for word in _WAITING_WORDS),
    )
    return ability, marks + made_marks


def _read_name(typed: str) -> tuple[str, Cost, tuple[str, ...]]:
    """The parts of "Bog Breath [two-actions] (acid)"."""
    cursor = Cursor(Passage.of(typed))
    while not cursor.at_end:
        end = cursor.position
        if cost := take_cost(cursor):
            traits = _take_traits(cursor)
            rest = cursor.text_from(cursor.position, len(cursor.tokens))
            return f"{cursor.text_from(0, end)} {rest}".strip(), cost, traits
        cursor.take_any()
    return text_of(cursor), "", ()


def _take_traits(cursor: Cursor) -> tuple[str, ...]:
    start = cursor.position
    inside = cursor.take_brackets()
    traits = take_list(inside, ",") if inside else []
    for trait in traits:
        has_figures = any(token.kind in ("dice", "number") for token in trait.tokens)
        if has_figures or len(text_of(trait).split()) > _MOST_WORDS_IN_A_TRAIT:
            cursor.position = start
            return ()
    cursor.take(";", ".", ":")
    return tuple(text_of(trait) for trait in traits)


def _aura(text: Cursor) -> str:
    cursor = run_between(text, 0)
    feet = cursor.take_number()
    return f"{feet}-ft. emanation" if feet and cursor.take("feet", "ft", "-foot") else ""


def _limits(text: Cursor, name: str) -> tuple[Expression | None, int | None]:
    """The rounds of "can't use it again for 1d4 rounds", and the uses of "Frequency once per day"."""
    uses = None
    cursor = run_between(text, 0)
    if cursor.sees("once per") or skip_to(cursor, "frequency", "frequency:"):
        times = {"once": 1, "twice": 2}.get(cursor.take("once", "twice")) or cursor.take_count()
        cursor.take("times", "time")
        if cursor.take("per", "every", "a", "an", "/"):
            cursor.take_count()
            uses = times if cursor.take(*_LONG_TIMES) else None
    for sentence in run_between(text, 0).take_sentences():
        is_barred = skip_to(sentence, "can't", "cannot", "recharge", "this ability once every")
        if is_barred and (not is_barred.startswith("can") or _skip_to_wait(sentence, name)):
            try:
                wait = sentence.take_amount()
            except UnreadError:
                continue
            if wait and sentence.take("round", "rounds"):
                return wait.dice, uses
            if wait and sentence.take(*_LONG_TIMES):
                return None, 1
    return None, uses


def _skip_to_wait(sentence: Cursor, name: str) -> bool:
    """Moves past the "again for" that follows "can't", unless it is a victim who cannot be affected again."""
    if sentence.sees("be") and not sentence.sees("be used"):
        return False
    if has(sentence, "again for"):
        return bool(skip_to(sentence, "again for"))
    is_this = sentence.take(f"{name} for", "be used for", "use this ability for", "use it for")
    return bool(is_this or (sentence.take(f"use {name}") and skip_to(sentence, "for")))


def _strikes_made(text: Cursor, strikes: Sequence[Strike]) -> tuple[tuple[Strike, ...], list[Mark]]:
    """Those of "makes two claw Strikes and one tail Strike", if all may go at one target, unchanged."""
    if has(
        text,
        "different target",
        "different targets",
        "different creature",
        "different creatures",
        "each against",
    ):
        return (), []
    if has(text, "penalty to", "penalty on", "bonus to", "-2", "separate", "alternatively", "instead"):
        return (), []
    for sentence in run_between(text, 0).take_sentences():
        if not skip_to(sentence, "makes", "make", "attempts"):
            continue
        start = sentence.position - 1
        if words_of(run_between(sentence, 0, start)) & {*CONDITIONAL, "or", "either"}:
            break
        made: list[Strike] = []
        end = sentence.position
        while found := _take_strikes(sentence, strikes):
            made += found
            end = sentence.position
            if not sentence.take("and", ",", ", and", "then", ", then", "and then", "followed by"):
                break
        is_whole = not has(
            run_between(sentence, end), "or", "strike", "strikes", "if", "each", "different", "two"
        )
        if is_whole and 1 < len(made) <= _MOST_STRIKES:
            return tuple(made), sentence.marks_from(start, Status.COUNTED, stop=end)
        break
    return (), []


def _take_strikes(cursor: Cursor, strikes: Sequence[Strike]) -> list[Strike]:
    """Such as "two claw Strikes"."""
    count = 1 if cursor.take("a", "an", "a single") else cursor.take_count()
    name = text_of(take_until(cursor, "strike", "strikes", "attack", "attacks", ",")).lower()
    if not count or count > _MOST_STRIKES or not cursor.take("strike", "strikes", "attack", "attacks"):
        return []
    named = [strike for strike in strikes if strike.name.lower().removesuffix("s") == name.removesuffix("s")]
    return named[:1] * count


def _shares_penalty(text: Cursor) -> bool:
    for sentence in run_between(text, 0).take_sentences():
        is_put_off = has(sentence, "until after", "only after", "until all", "until it has", "until both")
        if has(sentence, "penalty") and (is_put_off or has(sentence, "same multiple attack penalty")):
            return True
    return False


def read_off_guard_damage(feature: Feature, key: KeyPath) -> Damage | None:
    """The damage of "The thief deals 1d6 extra precision damage to off-guard creatures", if that is all."""
    sentences = Cursor(Passage.of(feature.text, (*key, "text"))).take_sentences()
    if key[0] == "reaction" or _read_name(feature.name)[1] or not sentences:
        return None
    cursor = sentences[0]
    is_bare = feature.name.lower() == "sneak attack" and cursor.peek().kind == "dice"
    if not is_bare:
        subject = take_until(cursor, "deals", "deal")
        is_some_strikes = has(subject, "melee", "ranged", "with") or "'" in text_of(subject).removesuffix(
            "'s Strikes"
        )
        if words_of(subject) & {*CONDITIONAL, ","} or is_some_strikes or not cursor.take("deals", "deal"):
            return None
        cursor.take("an additional", "an extra", "extra", "additional")
    try:
        damage = take_part(cursor)
    except UnreadError:
        return None
    if damage is None or not (is_bare or _take_off_guard_victims(cursor)) or not cursor.at_end:
        return None
    return replace(damage, type=damage.type or "precision") if damage.kind == "plain" else None


def _take_off_guard_victims(cursor: Cursor) -> bool:
    if not cursor.take("to", "against"):
        return False
    cursor.take("a", "an", "any")
    if cursor.take(*_OFF_GUARD):
        return bool(cursor.take(*_VICTIMS))
    return bool(
        cursor.take(*_VICTIMS) and cursor.take("that are", "who are", "that is") and cursor.take(*_OFF_GUARD)
    )
