"""Exact threats: one monster turns on one character for three rounds, with the best that it has left."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from sheetgen.dice.budget import TooCostlyError, afford
from sheetgen.dice.distribution import Distribution
from sheetgen.dice.meter import count as count_steps
from sheetgen.dice.meter import optional_work
from sheetgen.problems import Finding, quoted
from sheetgen.systems.balance import Threat
from sheetgen.systems.d20.analysis.danger import MonsterGroup
from sheetgen.systems.d20.analysis.options import Option, damage_against, options_of
from sheetgen.systems.d20.combatant import Character, Monster
from sheetgen.systems.threats import Deed, distinct_names, play_threat, playing_steps


@dataclass
class _Choices:
    """What a monster can do to one character, and the names of what cannot be worked out."""

    known: list[Deed] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)


def analyse_threats(
    groups: Sequence[MonsterGroup],
    party: Sequence[Character],
    report: Callable[[Finding], None] = lambda finding: None,
) -> tuple[Threat, ...]:
    """A threat for each kind of monster that can hurt, against each character who has the numbers for it.

    What is over the budget is left out, and `report` gets a finding.
    """
    party = [character for character in party if character.hit_points.value is not None]
    threats: list[Threat] = []
    for group in groups:
        threats += _threats_of(group.monster, party, report)
    return tuple(threats)


def _threats_of(
    monster: Monster, party: Sequence[Character], report: Callable[[Finding], None]
) -> list[Threat]:
    options = options_of(monster)
    hurting = [option for option in options.turn if option.deals_damage]
    left_out = [name for option in hurting for name in option.left_out] + list(options.left_out)
    if any(option.is_upcast for option in hurting):
        left_out.append("higher slots")
    if any(each.option.deals_damage for each in options.legendary):
        left_out.append("legendary actions")

    as_listed = [option for option in hurting if not option.is_upcast]
    choices, too_costly = _choices(as_listed, party)
    threats = []
    for character, each in zip(party, choices, strict=True):
        # A monster whose only harm cannot be counted still has a threat, so that the harm is named.
        if not each.known and (as_listed or not left_out):
            continue
        hit_points = character.hit_points.value or 0
        try:
            with optional_work():
                playing = playing_steps(each.known, hit_points)
                afford(len(party) * playing)
                count_steps(playing)
                plan, drops = play_threat(each.known, hit_points)
        except TooCostlyError as error:
            too_costly.append(f"its threats to some or all of the party are left out: {error}")
            continue
        names = distinct_names([*each.unknown, *left_out])
        threats.append(Threat(monster.name, character.name, plan, drops, names))
    if too_costly:
        report(Finding(too_costly[0], about=("creature", monster.name)))
    return threats


def _choices(options: Iterable[Option], party: Sequence[Character]) -> tuple[list[_Choices], list[str]]:
    """The choices against each character, and a message for each option that is over the budget."""
    choices = [_Choices() for _ in party]
    too_costly = []
    # All of a monster's options share one budget. Each costs about as much as one sum of its own size.
    steps = 0.0
    for option in options:
        damages: list[Distribution | None] = []
        try:
            with optional_work():
                for character in party:
                    afford(steps)
                    damage = damage_against(option, character)
                    steps += damage.size.adding_steps(damage.size) if damage else 0
                    damages.append(damage)
        except TooCostlyError as error:
            too_costly.append(f"its threats leave out {quoted(option.name)}: {error}")
            damages = [None] * len(party)
        for each, damage in zip(choices, damages, strict=True):
            if damage is None:
                each.unknown.append(option.name)
            else:
                each.known.append(Deed(option.name, option.cost, damage))
    return choices, too_costly
