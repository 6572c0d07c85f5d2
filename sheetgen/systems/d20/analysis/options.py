"""What a monster or a character can do with its turn, and what of that cannot be counted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.systems.d20.analysis.creature import every_routine
from sheetgen.systems.d20.analysis.option_model import Disabling, Fighter, LegendaryOption, Option, Options
from sheetgen.systems.d20.analysis.option_odds import damage_against, disabling_chance, save_chance
from sheetgen.systems.d20.analysis.option_spells import spell_option, upcast_options
from sheetgen.systems.d20.analysis.option_terms import (
    cost_in_words,
    cost_of_uses,
    disabling_of_row,
    needs_something_first,
)
from sheetgen.systems.d20.attacks import (
    ActionPlace,
    AreaEffect,
    Attack,
    NamedRoutine,
    Routine,
    deals_no_damage,
)
from sheetgen.systems.d20.combatant import Action
from sheetgen.systems.d20.short_forms import ShortRow
from sheetgen.systems.d20.spells.casting import Spellcasting
from sheetgen.systems.d20.vocabulary import LINE_KINDS, ActionKind
from sheetgen.systems.threats import AT_WILL, Cost, distinct_names

__all__ = [
    "AT_WILL",
    "Cost",
    "Disabling",
    "Fighter",
    "LegendaryOption",
    "Option",
    "Options",
    "damage_against",
    "disabling_chance",
    "options_of",
    "save_chance",
]

_OFF_TURN_KINDS = (
    *(ActionKind.BONUS_ACTION, ActionKind.REACTION),
    *(ActionKind.LEGENDARY, ActionKind.MYTHIC, ActionKind.LAIR),
)
# Where Pathfinder has both what a creature does, and what merely happens near it.
_MIXED_KINDS = (ActionKind.SPECIAL_ATTACK, ActionKind.TRAIT)
_ON_A_HIT = "on a hit"
# "breath weapon", "trample", "as a standard action" or "Three times per day, a hag can"
_TAKES_A_TURN = re.compile(
    r"\bbreath\b|\btrample\b|(?:standard|full-round) action"
    r"|(?:per day|every \w+ rounds), [\w' -]{1,40} can\b",
    re.I,
)
# "60-ft. cone", "each creature" or "all creatures"
_AREA = re.compile(
    r"\b(?:cone|line|radius|cube|sphere|burst|spread|emanation|cylinder|breath|trample|swarm"
    r"|(?:each|all|every) (?:\w+ ){0,2}creatures?|any creatures? (?:with)?in|all within)\b",
    re.I,
)
# "makes a tail attack", "makes two Claw attacks" or "uses its Paralyzing Touch"
_REFERENCE = re.compile(r"\b(?:makes? (?:(?P<two>two)|an?|one)|uses?(?: its)?) (?P<rest>[^.]+)")
# "can't take this action again until the start of its next turn"
_ONCE_A_ROUND = re.compile(r"again until the start of")
# "Fire Breath (Su)", whose brackets are no part of its name
_BRACKETS = re.compile(r" ?\([^()]*\)")


def options_of(fighter: Fighter) -> Options:
    """Its routines, its effects and its spells, each with its cost; and its legendary attacks."""
    routines = _routine_options(fighter)
    effects = list(_effect_options(fighter))
    spells, upcast, uncounted_spells = _spell_options(fighter)
    turn = [*routines, *(option for option, place in effects if place.kind not in _OFF_TURN_KINDS), *spells]
    legendary = tuple(_legendary_options(fighter, effects, turn))
    counted = [*turn, *(each.option for each in legendary)]
    left_out = [*_uncounted(fighter, counted), *uncounted_spells, *_other_harm(fighter, legendary)]
    usable = [option for option in (*turn, *upcast) if option.cost.uses != 0]
    return Options(tuple(usable), legendary, distinct_names(left_out))


def _bare(name: str) -> str:
    return _BRACKETS.sub("", name).strip().lower()


def _action_at(fighter: Fighter, place: ActionPlace) -> Action | None:
    return next((action for action in fighter.actions if action.place == place), None)


def _cost_of_action(action: Action) -> Cost:
    return cost_of_uses(action.uses, action.name)


def _rows(fighter: Fighter) -> Iterator[tuple[ShortRow, ActionPlace]]:
    for form in fighter.short_forms:
        for row in form.rows:
            yield row, form.place


def _routine_options(fighter: Fighter) -> list[Option]:
    options = []
    for routine in every_routine(fighter):
        if routine.place.kind not in _OFF_TURN_KINDS and (option := _routine_option(routine, fighter)):
            options.append(option)
    return options


def _routine_option(routine: NamedRoutine, fighter: Fighter) -> Option | None:
    """None for an attack that needs a special target or occasion."""
    action = _action_at(fighter, routine.place)
    cost = _cost_of_action(action) if action else AT_WILL
    is_conditional = all(attack.conditional for attack in routine.attacks) and not routine.is_typed
    is_only_limited = action and action.uses and not needs_something_first(action.text)
    if (is_conditional and not is_only_limited) or not routine.routine.deals_damage:
        return None
    # A line's routine may be called just "Ranged", which would say little.
    name = routine.routine.summary if routine.place.kind in LINE_KINDS else routine.name
    left_out = tuple(name for name in routine.not_included if not deals_no_damage(name))
    return Option(name, fighter.ruleset, cost, routine, disabling=_rider(routine, fighter), left_out=left_out)


def _rider(routine: NamedRoutine, fighter: Fighter) -> Disabling | None:
    """The first condition that follows a hit: in 5e from the attack's own text, in Pathfinder by name."""
    places = dict(fighter.attacks)
    for row, place in _rows(fighter):
        carriers = []
        for attack in routine.attacks:
            is_in_its_text = row.when == _ON_A_HIT and places.get(attack) == place
            if is_in_its_text or _bare(row.name) in map(_bare, attack.riders):
                carriers.append(attack.name)
        if carriers and (disabling := disabling_of_row(row)):
            return replace(disabling, attack_names=tuple(carriers))
    return None


def _effect_options(fighter: Fighter) -> Iterator[tuple[Option, ActionPlace]]:
    """Each effect that hurts or disables, and that the fighter can choose to use."""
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
        if cost := _cost_of_effect(row, place, text, fighter):
            option = Option(
                effect.name,
                fighter.ruleset,
                cost,
                effect=effect,
                is_area=bool(_AREA.search(f"{effect.name} {row.reach} {text}")),
                disabling=disabling,
                left_out=effect.left_out,
            )
            yield option, place


def _text_of(effect: AreaEffect, place: ActionPlace, fighter: Fighter) -> str:
    """The prose that tells of an effect. For an item of a line, that is the trait of its name."""
    if place.kind in (*_MIXED_KINDS, *LINE_KINDS):
        traits = getattr(fighter.entry, "trait", ())
        return next((trait.text for trait in traits if _bare(trait.name) == _bare(effect.name)), "")
    action = _action_at(fighter, place)
    return action.text if action else ""


def _cost_of_effect(row: ShortRow, place: ActionPlace, text: str, fighter: Fighter) -> Cost | None:
    """None for what is not done at the fighter's choice, such as death throes or a kiss for the charmed."""
    action = _action_at(fighter, place)
    if place.kind in LINE_KINDS:
        return AT_WILL
    deals_damage = bool(row.roll.damage)
    is_conditional = needs_something_first(text, deals_damage=deals_damage) or needs_something_first(row.name)
    if place.kind in _MIXED_KINDS:
        # The line has the numbers of what it lists, and its trait may tell of anything.
        is_stock = place.kind is ActionKind.SPECIAL_ATTACK and _TAKES_A_TURN.search(row.name)
        is_chosen = _TAKES_A_TURN.search(f"{row.name} {text}") and not is_conditional
        if not (is_stock or is_chosen):
            return None
        cost = cost_in_words(" ".join([row.when, *row.notes]), _bare(row.name))
        if cost == AT_WILL:
            cost = cost_in_words(text, _bare(row.name))
        if cost == AT_WILL and "breath" in row.name.lower():
            return cost_in_words("every 1d4 rounds", _bare(row.name))
        return cost
    if action is None or action.attacks or is_conditional:
        return None
    if action.uses is None and fighter.ruleset.has_saves_in_traits:
        return cost_in_words(text, action.name)
    return _cost_of_action(action)


def _action_of_list(listing: Spellcasting, fighter: Fighter) -> Action | None:
    keys = [span.key[:2] for span in listing.list.spans]
    for action in fighter.actions:
        if action.place.key in keys or (action.name and _bare(action.name) == _bare(listing.list.title)):
            return action
    return None


def _spell_options(fighter: Fighter) -> tuple[list[Option], list[Option], list[str]]:
    """The spells as listed; the same from higher slots; and the names of damaging ones that are neither."""
    listed = []
    upcast: list[Option] = []
    uncounted = []
    for listing in fighter.spellcasting:
        action = _action_of_list(listing, fighter)
        is_on_its_turn = action.kind is ActionKind.ACTION if action else listing.list.stands_for_text
        for casting in listing.castings:
            option = spell_option(casting, listing.list, fighter.ruleset) if is_on_its_turn else None
            if option is None:
                if casting.damage:
                    uncounted.append(casting.name)
                continue
            if action and action.uses and (option.cost == AT_WILL or action.uses.recharge_on):
                option = replace(option, cost=_cost_of_action(action))
            listed.append(option)
            upcast += upcast_options(casting, listing.list, fighter.ruleset)
    names = {option.name for option in listed}
    return listed, upcast, [name for name in uncounted if name not in names]


def _legendary_options(
    fighter: Fighter, effects: Sequence[tuple[Option, ActionPlace]], turn: Sequence[Option]
) -> Iterator[LegendaryOption]:
    costs = {form.place: form.cost for form in fighter.short_forms}
    for action in fighter.actions:
        if action.kind is not ActionKind.LEGENDARY:
            continue
        options = [option for option, place in effects if place == action.place]
        for choice in action.choices:
            routine = NamedRoutine(choice.summary, choice, action.place)
            options += filter(None, [_routine_option(routine, fighter)])
        if not (action.choices or action.effects):
            options += _referred_to(action, fighter, turn)
        for option in {option.name: option for option in options}.values():
            is_once = bool(_ONCE_A_ROUND.search(action.text))
            yield LegendaryOption(option, costs.get(action.place, 1), is_once)


def _referred_to(action: Action, fighter: Fighter, turn: Sequence[Option]) -> list[Option]:
    """What a legendary action borrows from the creature's turn: an attack, an effect or a spell."""
    at_will = [option for option in turn if option.cost == AT_WILL]
    if "casts a cantrip" in action.text:
        cantrips = {casting.name for casting in fighter.castings if casting.group.level == 0}
        return [option for option in at_will if option.name in cantrips]
    found = _REFERENCE.search(action.text)
    if not found or needs_something_first(action.text[: found.end()]):
        return []

    def is_named(name: str) -> bool:
        return bool(re.search(rf"\b{re.escape(_bare(name).removesuffix('s'))}s?\b", found["rest"], re.I))

    options = [
        option for option in at_will if (option.is_spell or not option.routine) and is_named(option.name)
    ]
    for attack, place in fighter.attacks:
        if is_named(attack.name) and not attack.conditional:
            routine = NamedRoutine(attack.name, Routine(((attack, 2 if found["two"] else 1),)), place)
            options += filter(None, [_routine_option(routine, fighter)])
    return options


def _uncounted(fighter: Fighter, counted: Sequence[Option]) -> list[str]:
    """The names of the attacks and effects that deal damage, and are in no option."""
    rolls: set[Attack | AreaEffect | None] = {option.effect for option in counted}
    attack_names = {attack.name for option in counted if option.routine for attack in option.routine.attacks}
    names = [effect.name for effect, _ in fighter.effects if effect.damage and effect not in rolls]
    for attack, _ in fighter.attacks:
        if attack.damage and attack.name not in attack_names:
            names.append(attack.name)
    return names


def _other_harm(fighter: Fighter, legendary: Sequence[LegendaryOption]) -> list[str]:
    """What no chart has. Where "spells" stands for lists that were read, the uncharted ones are named."""
    names = []
    for name in fighter.other_harm:
        if name == "spells" and name not in fighter.not_charted:
            names += [casting.name for casting in fighter.castings if casting.name in fighter.not_charted]
        elif not (name == "legendary actions" and legendary):
            names.append(name)
    return names
