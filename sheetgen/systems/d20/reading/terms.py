"""The terms on which a fighter can use each of its abilities and spells, for threats and the forecast."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect
from sheetgen.systems.d20.combatant import Action, Combatant, EntryT
from sheetgen.systems.d20.reading.term_words import (
    disabling_of,
    disabling_of_row,
    limit_in_words,
    limit_of_uses,
    needs_something_first,
)
from sheetgen.systems.d20.short_forms import ShortRow
from sheetgen.systems.d20.spells.casting import Casting
from sheetgen.systems.d20.terms import (
    NO_LIMIT,
    ActionTerms,
    Borrowing,
    ChosenEffect,
    HitDisabling,
    Limit,
    bare_name,
)
from sheetgen.systems.d20.vocabulary import LINE_KINDS, ActionKind

# Where Pathfinder has both what a creature does, and what merely happens near it.
_MIXED_KINDS = (ActionKind.SPECIAL_ATTACK, ActionKind.TRAIT)
_ON_A_HIT = "on a hit"
# "breath weapon", "trample", "as a standard action" or "Three times per day, a hag can"
_TAKES_A_TURN = regex(
    r"\bbreath\b|\btrample\b|(?:standard|full-round) action"
    r"|(?:per day|every \w+ rounds), [\w' -]{1,40} can\b",
    re.I,
)
# "60-ft. cone", "each creature" or "all creatures"
_AREA = regex(
    r"\b(?:cone|line|radius|cube|sphere|burst|spread|emanation|cylinder|breath|trample|swarm"
    r"|(?:each|all|every) (?:\w+ ){0,2}creatures?|any creatures? (?:with)?in|all within)\b",
    re.I,
)
# "makes a tail attack", "makes two Claw attacks" or "uses its Paralyzing Touch"
_REFERENCE = regex(r"\b(?:makes? (?:(?P<two>two)|an?|one)|uses?(?: its)?) (?P<rest>[^.]+)")
# "can't take this action again until the start of its next turn"
_ONCE_A_ROUND = regex(r"again until the start of")


def with_terms(fighter: Combatant[EntryT]) -> Combatant[EntryT]:
    """The fighter with the terms of its actions, effects and spells. All of those must have been read."""
    actions = [replace(action, terms=_action_terms(action, fighter)) for action in fighter.actions]
    lists = []
    for listing in fighter.spellcasting:
        lists.append(replace(listing, castings=tuple(map(_with_disabling, listing.castings))))
    fighter = replace(fighter, actions=tuple(actions), spellcasting=tuple(lists))
    return replace(
        fighter,
        chosen_effects=tuple(_chosen_effects(fighter)),
        hit_disablings=tuple(_hit_disablings(fighter)),
    )


def _action_terms(action: Action, fighter: Combatant[EntryT]) -> ActionTerms:
    is_conditional = action.uses is not None and needs_something_first(action.text)
    terms = ActionTerms(limit_of_uses(action.uses, action.name), is_conditional)
    if action.kind is not ActionKind.LEGENDARY:
        return terms
    is_once = bool(_ONCE_A_ROUND.search(action.text))
    return replace(terms, is_once_a_round=is_once, borrowing=_borrowing(action, fighter))


def _borrowing(action: Action, fighter: Combatant[EntryT]) -> Borrowing:
    if action.choices or action.effects:
        return Borrowing()
    if "casts a cantrip" in action.text:
        return Borrowing(is_any_cantrip=True)
    found = _REFERENCE.search(action.text)
    if not found or needs_something_first(action.text[: found.end()]):
        return Borrowing()
    names = {attack.name for attack, _ in fighter.attacks}
    names.update(effect.name for effect, _ in fighter.effects)
    names.update(row.roll.name for row, _ in _rows(fighter))
    names.update(casting.name for casting in fighter.castings)
    named = frozenset(name for name in names if _is_named(name, found["rest"]))
    return Borrowing(named, 2 if found["two"] else 1)


def _is_named(name: str, text: str) -> bool:
    """In the singular or the plural: "Claws" is named in "two claw attacks"."""
    return bool(re.search(rf"\b{re.escape(bare_name(name).removesuffix('s'))}s?\b", text, re.I))


def _with_disabling(casting: Casting) -> Casting:
    spell = casting.spell
    if spell is None or not spell.condition or casting.effect is None or casting.limits_its_targets:
        return casting
    disabling = disabling_of(spell.condition, casting.effect, f"{casting.duration} {spell.summary}")
    if disabling and spell.attack:
        disabling = replace(disabling, attack_names=(casting.name,))
    return replace(casting, disabling=disabling)


def _rows(fighter: Combatant[EntryT]) -> Iterator[tuple[ShortRow, ActionPlace]]:
    for form in fighter.short_forms:
        for row in form.rows:
            yield row, form.place


def _hit_disablings(fighter: Combatant[EntryT]) -> Iterator[HitDisabling]:
    for row, place in _rows(fighter):
        if disabling := disabling_of_row(row):
            yield HitDisabling(disabling, bare_name(row.name), place if row.when == _ON_A_HIT else None)


def _chosen_effects(fighter: Combatant[EntryT]) -> Iterator[ChosenEffect]:
    rows = {row.roll: (row, place) for row, place in _rows(fighter) if isinstance(row.roll, AreaEffect)}
    candidates = []
    for effect, place in fighter.effects:
        row, _ = rows.pop(effect, (ShortRow(effect.name, effect), place))
        candidates.append((effect, row, place))
    candidates += [(effect, row, place) for effect, (row, place) in rows.items() if not effect.damage]

    for effect, row, place in candidates:
        disabling = disabling_of_row(row)
        if not (effect.damage or disabling) or row.when == _ON_A_HIT:
            continue
        text = _text_of(effect, place, fighter)
        if limit := _limit_of_effect(row, place, text, fighter):
            is_area = bool(_AREA.search(f"{effect.name} {row.reach} {text}"))
            yield ChosenEffect(effect, place, limit, is_area, disabling)


def _text_of(effect: AreaEffect, place: ActionPlace, fighter: Combatant[EntryT]) -> str:
    """The prose that tells of an effect. For an item of a line, that is the trait of its name."""
    if place.kind in (*_MIXED_KINDS, *LINE_KINDS):
        traits = getattr(fighter.entry, "trait", ())
        return next((trait.text for trait in traits if bare_name(trait.name) == bare_name(effect.name)), "")
    action = fighter.action_at(place)
    return action.text if action else ""


def _limit_of_effect(
    row: ShortRow, place: ActionPlace, text: str, fighter: Combatant[EntryT]
) -> Limit | None:
    """None for what is not done at the fighter's choice, such as death throes or a kiss for the charmed."""
    action = fighter.action_at(place)
    if place.kind in LINE_KINDS:
        return NO_LIMIT
    deals_damage = bool(row.roll.damage)
    is_conditional = needs_something_first(text, deals_damage=deals_damage) or needs_something_first(row.name)
    if place.kind in _MIXED_KINDS:
        # The line has the numbers of what it lists, and its trait may tell of anything.
        is_stock = place.kind is ActionKind.SPECIAL_ATTACK and _TAKES_A_TURN.search(row.name)
        is_chosen = _TAKES_A_TURN.search(f"{row.name} {text}") and not is_conditional
        if not (is_stock or is_chosen):
            return None
        limit = limit_in_words(" ".join([row.when, *row.notes]), bare_name(row.name))
        if limit == NO_LIMIT:
            limit = limit_in_words(text, bare_name(row.name))
        if limit == NO_LIMIT and "breath" in row.name.lower():
            return limit_in_words("every 1d4 rounds", bare_name(row.name))
        return limit
    if action is None or action.attacks or is_conditional:
        return None
    if action.uses is None and fighter.ruleset.has_saves_in_traits:
        return limit_in_words(text, action.name)
    return action.terms.limit
