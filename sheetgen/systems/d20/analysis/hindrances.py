"""The d20s against Pathfinder characters who are grappled, prone, shaken or the like."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sheetgen.systems.d20.analysis.maneuvers import (
    GRAPPLED_PENALTY,
    ManeuverRolls,
    can_hold,
    holding_penalty,
    maneuver_rolls,
)
from sheetgen.systems.d20.analysis.single_rolls import AttackRolls, SaveRolls, attack_rolls, save_rolls
from sheetgen.systems.d20.combatant import Character, Monster, NotedNumber

AnyRolls = AttackRolls | SaveRolls | ManeuverRolls


@dataclass(frozen=True)
class Hindrance:
    """What a condition takes off a character's numbers. A bonus to hit it is taken off its AC."""

    ac: int = 0
    loses_dex: bool = False
    """Whether it starts from its flat-footed AC, and loses as much from its touch AC and its CMD."""
    in_melee: int = 0
    at_range: int = 0
    cmd: int = 0
    """Besides what comes off its AC in melee, all of which comes off its CMD too."""
    saves: int = 0
    reflex: int = 0
    fortitude: int = 0
    will: int = 0


_LOW_DEX = Hindrance(ac=GRAPPLED_PENALTY, reflex=GRAPPLED_PENALTY)
_OFF_GUARD = Hindrance(ac=2, loses_dex=True)
_HINDRANCES = {
    "flat-footed": Hindrance(loses_dex=True),
    "grappled": _LOW_DEX,
    "entangled": _LOW_DEX,
    "pinned": Hindrance(ac=4, loses_dex=True),
    "prone": Hindrance(in_melee=4, at_range=-4),
    "blinded": _OFF_GUARD,
    "cowering": _OFF_GUARD,
    "stunned": replace(_OFF_GUARD, cmd=4),
    "fatigued": Hindrance(ac=1, cmd=1, reflex=1),
    "exhausted": Hindrance(ac=3, cmd=3, reflex=3),
    **dict.fromkeys(("shaken", "frightened", "panicked", "sickened"), Hindrance(saves=2)),
}
# What each point of an ability's modifier is worth
_BY_ABILITY = {"str": ("cmd",), "dex": ("ac", "reflex"), "con": ("fortitude",), "wis": ("will",)}
_POINTS_LOST = (2, 4)
# Each dose after the first adds 2 to a poison's DC.
_DOSES = {"2nd dose": Hindrance(saves=2), "3rd dose": Hindrance(saves=4)}
_HOLDS = ("grappled", "pinned")
# The conditions under which nobody tries the maneuver
_POINTLESS = {"trip": ("prone",), "grab": _HOLDS, "grapple": _HOLDS}


@dataclass(frozen=True)
class HinderedRolls:
    """One of a monster's rolls, as it is while the characters have a condition."""

    condition: str
    """Empty for a character who has none, whom the monster attacks while it holds another."""
    rolls: AnyRolls
    is_holding: bool = False
    """Whether the monster's own penalty for grappling is counted."""


def analyse_hindrances(
    plain: AnyRolls,
    monster: Monster,
    party: Sequence[Character],
    by_others: Collection[str],
    harmed: Collection[str],
) -> tuple[HinderedRolls, ...]:
    """The roll under each condition that the fight can cause, if that changes a d20 that can be known.

    `by_others` has the conditions that the other monsters can cause, those of its own kind included.
    `harmed` has the abilities that any monster can damage or drain.
    """
    if not monster.ruleset.has_maneuvers:
        return ()
    cases = list(_cases(plain, monster, party, by_others))
    if not is_maintain(plain):
        further = _ability_losses(harmed)
        if isinstance(plain, SaveRolls) and "poison" in plain.effect.name.lower():
            further |= _DOSES
        cases += [HinderedRolls(name, _under(each, plain, party)) for name, each in further.items()]
    return tuple(each for each in cases if _tells_more(each.rolls, plain))


def is_maintain(rolls: AnyRolls) -> bool:
    """Whether these are the rolls to keep a grapple."""
    return isinstance(rolls, ManeuverRolls) and rolls.maneuver.name == "maintain"


def _ability_losses(harmed: Collection[str]) -> dict[str, Hindrance]:
    losses = {}
    for ability, numbers in _BY_ABILITY.items():
        if ability not in harmed:
            continue
        for points in _POINTS_LOST:
            penalties: dict[str, Any] = dict.fromkeys(numbers, points // 2)
            losses[f"{points}\u00a0{ability.title()} lost"] = Hindrance(**penalties)
    return losses


def _cases(
    plain: AnyRolls, monster: Monster, party: Sequence[Character], by_others: Collection[str]
) -> Iterator[HinderedRolls]:
    if is_maintain(plain):
        yield from (HinderedRolls(name, _under(_HINDRANCES[name], plain, party)) for name in _HOLDS)
        return
    caused = {"flat-footed", *monster.conditions, *by_others}
    if isinstance(plain, ManeuverRolls):
        caused -= set(_POINTLESS.get(plain.maneuver.name, ()))
    holds = isinstance(plain, AttackRolls) and can_hold(monster)
    if holds:
        caused -= set(_HOLDS) - set(by_others)
    for name, hindrance in _HINDRANCES.items():
        if name in caused:
            yield HinderedRolls(name, _under(hindrance, plain, party))
    if not isinstance(plain, AttackRolls):
        return
    ruleset = monster.ruleset
    if caused.intersection(ruleset.helpless_conditions):
        helpless = Hindrance(ruleset.helpless_ac_penalty, True, ruleset.helpless_melee_bonus)
        yield HinderedRolls("helpless", _under(helpless, plain, party))
    if holds:
        penalty = holding_penalty(monster, ranged=plain.attack.ranged)
        for name in (*_HOLDS, ""):
            hindrance = _HINDRANCES.get(name, Hindrance())
            rolls = _under(replace(hindrance, ac=hindrance.ac - penalty), plain, party)
            yield HinderedRolls(name, rolls, is_holding=True)


def _tells_more(rolls: AnyRolls, plain: AnyRolls) -> bool:
    if any(new is not None and new != old for new, old in zip(rolls.needs, plain.needs, strict=True)):
        return True
    return any(
        state.needs and state not in old
        for new, old in zip(rolls.in_states, plain.in_states, strict=True)
        for state in new
    )


def _under(hindrance: Hindrance, plain: AnyRolls, party: Sequence[Character]) -> AnyRolls:
    is_ranged = isinstance(plain, AttackRolls) and plain.attack.ranged
    hindered = [_hindered(character, hindrance, is_ranged) for character in party]
    if isinstance(plain, AttackRolls):
        return attack_rolls(plain.attack, hindered, plain.casting)
    if isinstance(plain, SaveRolls):
        return save_rolls(plain.effect, hindered, plain.casting)
    return maneuver_rolls(plain.maneuver, hindered)


def _hindered(character: Character, hindrance: Hindrance, is_ranged: bool) -> Character:
    """The character with lower numbers. Those that need a flat-footed AC that is not typed are None."""
    armor, cmd = character.armor, character.cmd
    dex: int | None = 0
    if hindrance.loses_dex:
        dex = None if armor.ac is None or armor.flat_footed is None else armor.ac - armor.flat_footed
    lost = hindrance.ac + (hindrance.at_range if is_ranged else hindrance.in_melee)

    def lower(number: int | None, more: int = 0) -> int | None:
        return None if number is None or dex is None else number - dex - lost - more

    exceptions = {name: lower(number, hindrance.cmd) for name, number in cmd.exceptions.items()}
    saves = {}
    by_save = {"fort": hindrance.fortitude, "ref": hindrance.reflex, "will": hindrance.will}
    for key, save in character.saves.items():
        penalty = hindrance.saves + by_save.get(key, 0)
        saves[key] = NotedNumber(None if save.value is None else save.value - penalty)
    return replace(
        character,
        armor=replace(armor, ac=lower(armor.ac), touch=lower(armor.touch)),
        cmd=replace(
            cmd,
            number=NotedNumber(lower(cmd.number.value, hindrance.cmd)),
            exceptions={name: number for name, number in exceptions.items() if number is not None},
        ),
        saves=saves,
        states=tuple(
            replace(state, character=_hindered(state.character, hindrance, is_ranged))
            for state in character.states
        ),
    )
