"""The forecast of a Pathfinder or 5e fight: who takes part, and what is assumed and left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.problems import listed
from sheetgen.systems.balance import Forecasts
from sheetgen.systems.d20.analysis.danger import MonsterGroup
from sheetgen.systems.d20.analysis.forecast_gaps import with_gaps
from sheetgen.systems.d20.analysis.forecast_needs import (
    NO_OFFENSE,
    needs_sentence,
    turns_a_round,
    why_no_forecast,
)
from sheetgen.systems.d20.analysis.forecast_rules import D20Fight, FighterKind
from sheetgen.systems.d20.analysis.options import Fighter, Option, Options, options_of
from sheetgen.systems.d20.combatant import Character, NotedNumber
from sheetgen.systems.forecast import play_fights

_PLAIN_TOUCH_AC = 10
_ALWAYS_ASSUMED = (
    "nobody moves or heals",
    "characters attack the monster with the fewest hit points",
    "a turn's attacks all go to one target",
)


def forecast_fight(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> Forecasts:
    """A forecast for each kind of tactics, or the reason why there can be none."""
    if reason := why_no_forecast(groups, party):
        return Forecasts(why_none=reason)
    characters = [_character_kind(character) for character in party]
    monsters = [FighterKind(group.monster, options_of(group.monster), group.count) for group in groups]
    idle = [kind.fighter.name for kind in characters if kind.flat_damage is None and not kind.options.turn]
    if idle:
        return Forecasts(why_none=needs_sentence({NO_OFFENSE: idle}))
    if not any(kind.options.every for kind in monsters):
        names = [kind.fighter.name for kind in monsters]
        return Forecasts(why_none=needs_sentence({'an "attack" that it can count': names}))

    stand_ins = [*_fill_gaps(characters, monsters), *_fill_gaps(monsters, characters)]
    try:
        with optional_work():
            played = [*_played(monsters, characters), *_played(characters, monsters)]
            assumed = [*_assumed(characters, monsters, played), *stand_ins]
            forecasts = play_fights(D20Fight(characters, monsters), turns_a_round(groups, party), assumed)
            return with_gaps(forecasts, [*monsters, *characters], played)
    except TooCostlyError as error:
        return Forecasts(why_none=f"This fight has too many dice to forecast: {error}")


def _character_kind(character: Character) -> FighterKind:
    if character.entry.damage_per_round is not None:
        return FighterKind(character, Options(()), flat_damage=character.entry.damage_per_round)
    return FighterKind(character, options_of(character))


def _fill_gaps(side: Sequence[FighterKind], foes: Sequence[FighterKind]) -> list[str]:
    """Gives a side plain numbers for the saves and touch ACs that it needs and lacks, and tells of them.

    To leave out a dragon's breath for want of a save would mislead far more.
    """
    options = [option for foe in foes for option in foe.options.every]
    effects = [option.effect for option in options if option.effect]
    saves = {effect.save for effect in effects if effect.save and effect.dc is not None}
    saves |= {option.disabling.save for option in options if option.disabling}
    has_touch = any(option.routine and option.routine.has_touch for option in options)

    clauses = []
    for save in sorted(saves):
        if lacking := [kind for kind in side if kind.fighter.save_bonus(save) is None]:
            clauses.append(f'"saves.{save}" is +0 for {_names(lacking)}')
            for kind in lacking:
                kind.fighter = replace(kind.fighter, saves={**kind.fighter.saves, save: NotedNumber(0)})
    if has_touch and (lacking := [kind for kind in side if _lacks_touch_ac(kind.fighter)]):
        clauses.append(f"touch AC is {_PLAIN_TOUCH_AC} for {_names(lacking)}")
        for kind in lacking:
            kind.fighter = replace(kind.fighter, armor=replace(kind.fighter.armor, touch=_PLAIN_TOUCH_AC))
    return clauses


def _lacks_touch_ac(fighter: Fighter) -> bool:
    return fighter.ruleset.has_touch_ac and fighter.armor.touch is None


def _names(kinds: Sequence[FighterKind]) -> str:
    return listed([kind.fighter.name for kind in kinds])


def _played(side: Sequence[FighterKind], foes: Sequence[FighterKind]) -> Iterator[Option]:
    """The options that one side may choose. This works out their odds, before any fight is played."""
    for kind in side:
        for foe in foes:
            for move in (*kind.moves(foe, False, False), *kind.moves(foe, False, True)):
                yield move.blow.option


def _assumed(
    characters: Sequence[FighterKind], monsters: Sequence[FighterKind], played: Sequence[Option]
) -> Iterator[str]:
    yield from _ALWAYS_ASSUMED
    if any(option.is_area for option in played):
        yield "an area catches half of those who stand"
    if any(kind.flat_damage is not None for kind in characters):
        yield "characters' damage a round always lands"
    if slow := [kind for kind in (*characters, *monsters) if kind.fighter.initiative.value is None]:
        yield f'"initiative" is +0 for {_names(slow)}'
