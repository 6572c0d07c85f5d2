"""What a Pathfinder or 5e forecast does not play: what it cannot count, and what nobody would choose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.systems.balance import Forecasts
from sheetgen.systems.d20.analysis.forecast_rules import FighterKind
from sheetgen.systems.d20.analysis.option_model import Option
from sheetgen.systems.d20.terms import bare_name
from sheetgen.systems.threats import distinct_names


def with_gaps(forecasts: Forecasts, kinds: Sequence[FighterKind], played: Sequence[Option]) -> Forecasts:
    """The forecasts, with the names of all that their fights did without."""
    played_names = {option.name for option in played}
    gaps = [gap for kind in kinds for gap in _harm_left_out(kind, played_names)]
    uncounted = {name.casefold() for name, is_counted in gaps if not is_counted}
    left_out = distinct_names(name for name, _ in gaps)
    return replace(
        forecasts,
        left_out=left_out,
        never_chosen=tuple(name for name in left_out if name.casefold() not in uncounted),
        other_rules=distinct_names(_other_rules(kinds)),
    )


def _harm_left_out(kind: FighterKind, played_names: set[str]) -> Iterator[tuple[str, bool]]:
    """Each name, and whether it is counted: an area or a condition that a GM might use, but deals less."""
    for name in kind.options.left_out:
        yield name, False
    if kind.flat_damage is None and not kind.options.every:
        yield f"all that {kind.fighter.name} does", False
    for option in kind.options.every:
        if option.name in played_names:
            for name in option.left_out:
                yield name, False
        elif (option.is_area or option.disabling) and not option.is_upcast:
            yield option.name, True


def _other_rules(kinds: Sequence[FighterKind]) -> Iterator[str]:
    """What bears on the fight in some other way than by damage, and is in no option."""
    conditions: set[str] = set()
    has_other_spells = False
    for kind in kinds:
        fighter = kind.fighter
        counted = set(map(bare_name, _counted_names(kind)))
        for rule in fighter.fight_rules:
            if bare_name(rule.name) not in counted:
                yield rule.name
            elif rule.does_more_than_harm:
                yield f"the rest of {rule.name}"
        if fighter.power_attack:
            yield "Power Attack"
        for casting in fighter.castings:
            if casting.spell and not (casting.spell.is_utility or casting.damage):
                has_other_spells |= bare_name(casting.name) not in counted
        disabling = {option.disabling.condition for option in kind.options.every if option.disabling}
        conditions |= set(fighter.conditions) - disabling
    if has_other_spells:
        yield "spells that deal no damage"
    if conditions:
        yield f"conditions such as {min(conditions)}"


def _counted_names(kind: FighterKind) -> Iterator[str]:
    """Those of its options, and of the abilities that they are made of."""
    fighter = kind.fighter
    yield from (each.action_name for each in kind.options.legendary)
    for chosen in fighter.chosen_effects:
        action = fighter.action_at(chosen.place)
        if action and any(option.effect == chosen.effect for option in kind.options.every):
            yield action.name
    for option in kind.options.every:
        yield option.name
        if option.routine:
            yield from (attack.name for attack in option.routine.attacks)
        if option.routine and option.routine.rend:
            yield "rend"
        for rider in fighter.hit_disablings:
            if option.disabling == replace(rider.disabling, attack_names=_carriers(option)):
                yield rider.name


def _carriers(option: Option) -> tuple[str, ...]:
    return option.disabling.attack_names if option.disabling else ()
