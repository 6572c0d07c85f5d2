"""What a monster or a character can do with its turn, and what of that cannot be counted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from sheetgen.dice.budget import DiceError
from sheetgen.dice.expression import Expression
from sheetgen.systems.d20.analysis.creature import every_routine
from sheetgen.systems.d20.analysis.option_model import Fighter, LegendaryOption, Option, Options
from sheetgen.systems.d20.analysis.option_odds import damage_against, disabling_chance, save_chance
from sheetgen.systems.d20.analysis.option_spells import spell_option, upcast_options
from sheetgen.systems.d20.attacks import (
    ActionPlace,
    AreaEffect,
    Attack,
    NamedRoutine,
    Routine,
    deals_no_damage,
)
from sheetgen.systems.d20.combatant import Action
from sheetgen.systems.d20.spells.casting import Spellcasting
from sheetgen.systems.d20.terms import Disabling, Limit, bare_name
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


def _cost_of(limit: Limit) -> Cost:
    if limit.recharge_on:
        return Cost(limit.pool, limit.uses, (Fraction(7 - limit.recharge_on, 6),))
    if limit.wait is not None:
        return Cost(limit.pool, limit.uses, _chances_back(limit.wait))
    return Cost(limit.pool, limit.uses)


def _chances_back(rounds: Expression) -> tuple[Fraction, ...]:
    """With "1d4", a 1 is the very next round: 1/4, and then 1/3, 1/2 and 1 if it is still not back."""
    try:
        wait = rounds.distribution()
    except DiceError:
        return ()
    turns = range(1, wait.highest + 1)
    return tuple(1 - wait.at_least(turn + 1) / wait.at_least(turn) for turn in turns)


def _routine_options(fighter: Fighter) -> list[Option]:
    options = []
    for routine in every_routine(fighter):
        if routine.place.kind not in _OFF_TURN_KINDS and (option := _routine_option(routine, fighter)):
            options.append(option)
    return options


def _routine_option(routine: NamedRoutine, fighter: Fighter) -> Option | None:
    """None for an attack that needs a special target or occasion."""
    action = fighter.action_at(routine.place)
    cost = _cost_of(action.terms.limit) if action else AT_WILL
    is_conditional = all(attack.conditional for attack in routine.attacks) and not routine.is_typed
    is_only_limited = action and action.uses and not action.terms.needs_something_first
    if (is_conditional and not is_only_limited) or not routine.routine.deals_damage:
        return None
    # A line's routine may be called just "Ranged", which would say little.
    name = routine.routine.summary if routine.place.kind in LINE_KINDS else routine.name
    left_out = tuple(name for name in routine.not_included if not deals_no_damage(name))
    return Option(name, fighter.ruleset, cost, routine, disabling=_rider(routine, fighter), left_out=left_out)


def _rider(routine: NamedRoutine, fighter: Fighter) -> Disabling | None:
    """The first condition that follows a hit: in 5e from the attack's own text, in Pathfinder by name."""
    places = dict(fighter.attacks)
    for rider in fighter.hit_disablings:
        carriers = []
        for attack in routine.attacks:
            is_in_its_text = rider.in_text_of is not None and places.get(attack) == rider.in_text_of
            if is_in_its_text or rider.name in map(bare_name, attack.riders):
                carriers.append(attack.name)
        if carriers:
            return replace(rider.disabling, attack_names=tuple(carriers))
    return None


def _effect_options(fighter: Fighter) -> Iterator[tuple[Option, ActionPlace]]:
    for chosen in fighter.chosen_effects:
        option = Option(
            chosen.effect.name,
            fighter.ruleset,
            _cost_of(chosen.limit),
            effect=chosen.effect,
            is_area=chosen.is_area,
            disabling=chosen.disabling,
            left_out=chosen.effect.left_out,
        )
        yield option, chosen.place


def _action_of_list(listing: Spellcasting, fighter: Fighter) -> Action | None:
    keys = [span.key[:2] for span in listing.list.spans]
    for action in fighter.actions:
        if action.place.key in keys or (
            action.name and bare_name(action.name) == bare_name(listing.list.title)
        ):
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
                option = replace(option, cost=_cost_of(action.terms.limit))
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
        options += _referred_to(action, fighter, turn)
        for option in {option.name: option for option in options}.values():
            yield LegendaryOption(
                option, costs.get(action.place, 1), action.terms.is_once_a_round, action.name
            )


def _referred_to(action: Action, fighter: Fighter, turn: Sequence[Option]) -> list[Option]:
    """What a legendary action borrows from the creature's turn: an attack, an effect or a spell."""
    at_will = [option for option in turn if option.cost == AT_WILL]
    borrowing = action.terms.borrowing
    if borrowing.is_any_cantrip:
        cantrips = {casting.name for casting in fighter.castings if casting.group.level == 0}
        return [option for option in at_will if option.name in cantrips]
    named = [option for option in at_will if option.name in borrowing.names]
    options = [option for option in named if option.is_spell or not option.routine]
    for attack, place in fighter.attacks:
        if attack.name in borrowing.names and not attack.conditional:
            routine = NamedRoutine(attack.name, Routine(((attack, borrowing.times),)), place)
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
