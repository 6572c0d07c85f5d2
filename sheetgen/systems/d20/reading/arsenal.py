"""All that a creature can do to hit points: its actions, and the routines that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sheetgen import limits
from sheetgen.problems import Finding
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect, Attack, NamedRoutine, Rend, Routine
from sheetgen.systems.d20.combatant import Action, distinct_attacks, distinct_effects
from sheetgen.systems.d20.marks import Mark
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.actions import read_actions
from sheetgen.systems.d20.reading.fifth.repeats import further_attacks
from sheetgen.systems.d20.reading.ledger.account import may_hurt
from sheetgen.systems.d20.reading.multiattack import (
    OTHER_TARGETS,
    is_multiattack,
    may_be_multiattack,
    read_multiattack,
)
from sheetgen.systems.d20.reading.names import bare, meant_names, name_words
from sheetgen.systems.d20.reading.pathfinder import Namesakes, SpecialAttacks
from sheetgen.systems.d20.reading.repertoire import KnownActions
from sheetgen.systems.d20.reading.result import change_attacks
from sheetgen.systems.d20.reading.tables import read_routine_table, too_many_tables
from sheetgen.systems.d20.reading.title import read_title
from sheetgen.systems.d20.reading.wording import label, once_each
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.vocabulary import LINE_KINDS, ActionKind
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import plain

# Each costs a chart. Past these, the attacks are still listed one by one.
_MOST_MULTIATTACKS = 5
_MOST_CHOICES = 20
# "sneak", of "sneak attack"
_WORKS_AT_RANGE = regex("sneak|smite|favored", re.I)
# Where the attacks are that a creature spends its turn on, other than in its lines.
_TURN_KINDS = (ActionKind.ACTION, ActionKind.ATTACK_TABLE)

_PlacedAttacks = Sequence[tuple[Attack, ActionPlace]]


@dataclass(frozen=True)
class Arsenal:
    """A creature's actions and routines. The fields mean what those of `Combatant` do."""

    actions: tuple[Action, ...]
    attacks: tuple[tuple[Attack, ActionPlace], ...]
    effects: tuple[tuple[AreaEffect, ActionPlace], ...]
    routines: tuple[NamedRoutine, ...]
    findings: tuple[Finding, ...]
    marks: tuple[Mark, ...]
    """What the grammars made of the words that they were given. The ledger checks it."""

    @property
    def deals_damage(self) -> bool:
        """Whether it has anything to chart."""
        if any(attack.damage for attack, _ in self.attacks):
            return True
        return any(effect.damage for effect, _ in self.effects)


@dataclass(frozen=True)
class _Round:
    """The attacks that one action makes, and that action's name."""

    routine: Routine
    name: str


@dataclass
class _Multiattacks:
    """What a creature's Multiattacks give."""

    routines: list[NamedRoutine] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    uncounted: list[str] = field(default_factory=list)
    """What is used by one that has no attack to count."""


def read_arsenal(creature: D20Creature, ruleset: Ruleset) -> Arsenal:
    """Reads a creature's lines, actions and tables."""
    read = read_actions(creature, ruleset)
    read = replace(read, actions=tuple(_heeding_traits(action, creature) for action in read.actions))
    attacks = distinct_attacks(read.actions)
    typed, table_errors = _typed_routines(creature, attacks)
    multiattacks = _read_multiattacks(creature, attacks)
    marks = multiattacks.marks
    for action in read.actions:
        marks += action.marks
    choices = _line_routines(read.actions)
    too_many_choices = _past_limit([choice.place for choice in choices], _MOST_CHOICES, '"or" choices')

    routines = _main_first(creature, [*multiattacks.routines, *choices[:_MOST_CHOICES]], typed)
    rounds = _own_rounds(read.actions)
    routines = [_with_repeats_named(routine, rounds) for routine in routines]
    routines += _lone_attacks(attacks, rounds, routines, ruleset)
    if multiattacks.uncounted or (multiattacks.findings and not multiattacks.routines):
        routines = [_leave_out(routine, ["Multiattack", *multiattacks.uncounted]) for routine in routines]
    routines = _with_special_attacks(routines, read.special)

    return Arsenal(
        actions=read.actions,
        attacks=attacks,
        effects=distinct_effects(read.actions),
        routines=tuple(routines),
        findings=(*read.findings, *table_errors, *too_many_choices, *multiattacks.findings),
        marks=tuple(marks),
    )


def _heeding_traits(action: Action, creature: D20Creature) -> Action:
    """What a line's names imply gives way to a trait of the same name, though not to an attack table."""
    if action.kind not in LINE_KINDS or not creature.trait:
        return action
    traits = Namesakes(creature.trait, creature.name)
    choices = action.choices
    if not any(table.touch for table in creature.attack):
        choices = change_attacks(choices, traits.heeded_by_attack)
    return replace(action, choices=choices, effects=tuple(map(traits.heeded_by_swarm, action.effects)))


def _past_limit(places: Sequence[ActionPlace], limit: int, what: str) -> list[Finding]:
    """A warning at the first place that is past the limit, if any is."""
    if len(places) <= limit:
        return []
    message = (
        f"only the first {limit} of its {len(places)} {what} are charted as routines, which is the limit. "
        "Use fewer, or add a routine table for each that you need."
    )
    return [Finding(message, places[limit].key)]


def _typed_routines(
    creature: D20Creature, attacks: _PlacedAttacks
) -> tuple[list[NamedRoutine], list[Finding]]:
    routines = []
    errors = too_many_tables(ActionKind.ROUTINE_TABLE, len(creature.routine))
    for number, table in enumerate(creature.routine[: limits.ATTACKS]):
        place = ActionPlace.in_list(ActionKind.ROUTINE_TABLE, number)
        result = read_routine_table(table, place, [attack for attack, _ in attacks])
        if isinstance(result, NamedRoutine):
            routines.append(result)
        else:
            errors += result
    return routines, errors


def _read_multiattacks(creature: D20Creature, attacks: _PlacedAttacks) -> _Multiattacks:
    """The best routine of each Multiattack. Any typed routine answers for one that cannot be read."""
    read = _Multiattacks()
    places = _multiattack_places(creature)
    if not places or any(is_multiattack(table.name) for table in creature.routine):
        return read

    repertoire = _repertoire(creature, attacks)
    read.findings += _past_limit(places, _MOST_MULTIATTACKS, "Multiattacks")
    for place in places[:_MOST_MULTIATTACKS]:
        action = creature.action[place.number]
        reading = read_multiattack(Passage.of(action.text, (*place.key, "text")), repertoire)
        name = label(plain(action.name)) if read.routines else "Multiattack"
        best = _best_ways(name, reading.routines, place)
        read.routines += best
        read.marks += reading.marks
        if reading.routines and not best:
            read.uncounted += reading.routines[0].left_out
        if not creature.routine:
            read.findings += [Finding(message, (*place.key, "text")) for message in reading.unread]
    return read


def _multiattack_places(creature: D20Creature) -> list[ActionPlace]:
    """Those of the actions named Multiattack, or else of any with a name such as "Attacks"."""
    named = []
    likely = []
    for number, action in enumerate(creature.action):
        place = ActionPlace.in_list(ActionKind.ACTION, number)
        if is_multiattack(action.name):
            named.append(place)
        elif may_be_multiattack(action.name, action.text):
            likely.append(place)
    return named or likely


def _repertoire(creature: D20Creature, attacks: _PlacedAttacks) -> KnownActions:
    usable = [attack for attack, place in attacks if place.kind in (*_TURN_KINDS, *LINE_KINDS)]
    attack_names = {attack.name for attack in usable}
    others = {}
    for action in (*creature.action, *creature.bonus_action):
        name = bare(read_title(plain(action.name)).name)
        if name and name not in attack_names and not is_multiattack(name):
            others[name] = may_hurt(action.name, action.text)
    return KnownActions(usable, others, plain(creature.name))


def _best_ways(name: str, ways: Sequence[Routine], place: ActionPlace) -> list[NamedRoutine]:
    """The best way, and where its attacks must go to several targets, the best for the second target."""
    damaging = [way for way in ways if way.deals_damage]
    if not damaging:
        return []
    best = damaging[0]
    if OTHER_TARGETS in best.left_out:
        used = {attack for attack, _ in best.attacks}
        for second in damaging:
            if used.isdisjoint(attack for attack, _ in second.attacks):
                return [NamedRoutine(f"{name} ({_weapons_name(way)})", way, place) for way in (best, second)]
    return [NamedRoutine(name, best, place)]


def _line_routines(actions: Sequence[Action]) -> list[NamedRoutine]:
    """Each choice in the lines. The first of a kind is "Melee" or "Ranged"; others go by their weapons."""
    routines: dict[Routine, NamedRoutine] = {}
    names = set()
    for action in actions:
        if action.kind not in LINE_KINDS:
            continue
        for choice in action.choices:
            if not choice.deals_damage or choice in routines:
                continue
            name = action.kind.value.title()
            if name in names:
                name = _weapons_name(choice)
            if name in names:
                first_attack, _ = choice.attacks[0]
                name = f"{name} ({first_attack.bonuses[0]:+})"
            names.add(name)
            routines[choice] = NamedRoutine(name, choice, action.place)
    return list(routines.values())


def _weapons_name(routine: Routine) -> str:
    """Such as "Bite, claws"."""
    name = label(", ".join(once_each(bare(attack.name) for attack, _ in routine.attacks)))
    return name[:1].upper() + name[1:]


def _main_first(
    creature: D20Creature, printed: Sequence[NamedRoutine], typed: Sequence[NamedRoutine]
) -> list[NamedRoutine]:
    """All the routines: any marked `main`, then Multiattacks. A typed one replaces a printed namesake."""
    typed_by_name = {loose_form(routine.name): routine for routine in typed}
    routines = [typed_by_name.get(loose_form(routine.name), routine) for routine in printed]

    def rank(routine: NamedRoutine) -> tuple[bool, bool]:
        is_main = routine.is_typed and creature.routine[routine.place.number].main
        return not is_main, not is_multiattack(routine.name)

    return sorted(once_each([*routines, *typed]), key=rank)


def _own_rounds(actions: Sequence[Action]) -> dict[Attack, _Round]:
    """The round that each attack is in, where an action in prose makes several attacks by itself."""
    rounds: dict[Attack, _Round] = {}
    for action in actions:
        if action.kind in LINE_KINDS:
            continue
        for choice in action.choices:
            if len(choice.attacks) > 1 or choice.left_out or any(times > 1 for _, times in choice.attacks):
                for attack, _ in choice.attacks:
                    rounds.setdefault(attack, _Round(choice, action.name))
    return rounds


def _with_repeats_named(routine: NamedRoutine, rounds: dict[Attack, _Round]) -> NamedRoutine:
    """A Multiattack may count uses of "Claw x2", or single claws. It is charted as the latter."""
    if routine.place.kind is not ActionKind.ACTION:
        return routine
    for attack, times in routine.routine.attacks:
        if attack in rounds:
            count = dict(rounds[attack].routine.attacks)[attack]
            if count > 1 and not times == count == read_title(plain(rounds[attack].name)).count:
                routine = _leave_out(routine, [further_attacks(attack.name)])
    return routine


def _lone_attacks(
    attacks: _PlacedAttacks, rounds: dict[Attack, _Round], routines: Sequence[NamedRoutine], ruleset: Ruleset
) -> list[NamedRoutine]:
    """The unused attacks that are routines by themselves, such as one with iteratives or with a count.

    A creature with no routine at all takes its first usual attack for one.
    """
    used: set[str] = set()
    for routine in routines:
        used.update(attack.name for attack in routine.attacks)
    unused = [(attack, place) for attack, place in attacks if attack.damage and attack.name not in used]

    chosen = []
    if unused and not routines:
        usual = [
            (attack, place)
            for attack, place in unused
            if not attack.conditional and place.kind in _TURN_KINDS
        ]
        chosen.append((usual or unused)[0])
    for attack, place in unused:
        is_typed = place.kind is ActionKind.ATTACK_TABLE
        is_a_round = attack in rounds and place.kind in _TURN_KINDS
        if is_a_round or len(attack.bonuses) > 1 or (is_typed and ruleset.typed_attacks_are_routines):
            chosen.append((attack, place))

    lone = []
    for attack, place in once_each(chosen):
        alone = Routine(((attack, 1),))
        if attack in rounds:
            alone = rounds[attack].routine
        lone.append(NamedRoutine(_weapons_name(alone), alone, place))
    return list(once_each(lone))


def _with_special_attacks(routines: Sequence[NamedRoutine], special: SpecialAttacks) -> list[NamedRoutine]:
    """The routines with the rend, and with the special attacks that could add damage named as left out."""
    rends = [_rend_of(routine, special.rend) for routine in routines]
    extras = list(special.left_out)
    if special.rend and not any(rends):
        extras.insert(0, "rend")

    finished = []
    for routine, rend in zip(routines, rends, strict=True):
        left_out = list(extras)
        if all(attack.ranged for attack in routine.attacks):
            left_out = [name for name in extras if _WORKS_AT_RANGE.search(name)]
        if rend:
            left_out += special.rend_left_out
        finished.append(replace(_leave_out(routine, left_out), rend=rend))
    return finished


def _rend_of(routine: NamedRoutine, rend: Rend | None) -> Rend | None:
    """The rend with the routine's own names for its attacks, if the routine has enough of them."""
    if rend is None:
        return None
    names = [attack.name for attack in routine.attacks]
    meant = meant_names(rend.attack, names)
    rolls = [attack for attack, _ in routine.attack_rolls if attack.name in meant]
    if len(rolls) < rend.hits:
        return None
    words = name_words(meant[0])
    return replace(rend, attack_names=once_each(name for name in names if name_words(name) == words))


def _leave_out(routine: NamedRoutine, names: Sequence[str]) -> NamedRoutine:
    left_out = once_each([*routine.routine.left_out, *names])
    return replace(routine, routine=replace(routine.routine, left_out=left_out))
