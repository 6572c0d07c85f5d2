"""Every line and action of a creature, read and then amended by its `attack` tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sheetgen import limits
from sheetgen.problems import Finding, quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import ActionPlace, Attack, Routine
from sheetgen.systems.d20.combatant import Action, NotedNumber
from sheetgen.systems.d20.marks import REPLACED, Mark, Status
from sheetgen.systems.d20.model import D20Creature, TypedAction, TypedAttack
from sheetgen.systems.d20.reading.fifth.action import without_note_of_later_damage
from sheetgen.systems.d20.reading.innate import InnateQualities, read_innate_qualities
from sheetgen.systems.d20.reading.line import read_any, read_any_action
from sheetgen.systems.d20.reading.multiattack import is_multiattack
from sheetgen.systems.d20.reading.names import same_names
from sheetgen.systems.d20.reading.pathfinder import SpecialAttacks
from sheetgen.systems.d20.reading.result import ActionReading, AttackChange, change_attacks
from sheetgen.systems.d20.reading.special_abilities import read_special_abilities
from sheetgen.systems.d20.reading.tables import (
    amend_attack,
    amend_marks,
    is_whole_attack,
    names_amended,
    too_many_tables,
    unknown_attack,
    unread_plus,
    with_flags,
)
from sheetgen.systems.d20.reading.uses import read_uses_in_name
from sheetgen.systems.d20.reading.weapons import with_enchantment, with_make
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.vocabulary import LINE_KINDS, PROSE_KINDS, ActionKind
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import NormalizedText

_MOST_PRINTED = 200
_OVER_THE_LIMIT = f"no chart from here on: a creature has a limit of {_MOST_PRINTED} attacks. Use fewer."
_COSTED_KINDS = ("legendary_action", "mythic_action")
# The "(2)" of "Tail Sweep (2)", which among those kinds is a cost
_COST = regex(r" \([1-9]\)")
# "DC 15"
_DC = regex(r"\bDC ?([0-9]{1,3})(?![0-9])", re.I)
# "reach 10 ft"
_REACH = regex(r"\breach ([0-9]{1,3}) ?(?:ft|feet)", re.I)


@dataclass(frozen=True)
class ActionsRead:
    """A creature's actions: its lines, its actions in prose, its special attacks, then its attack tables.

    A trait is among the special attacks if it has a chart.
    """

    actions: tuple[Action, ...]
    special: SpecialAttacks
    """What the Special Attacks line adds to the routines."""
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class _Printed:
    """A line or an action in prose, and what it says."""

    place: ActionPlace
    name: str
    text: str
    passage: Passage
    reading: ActionReading


def read_actions(creature: D20Creature, ruleset: Ruleset) -> ActionsRead:
    """Reads all that the creature can do, but for putting its attacks together into routines."""
    innate = read_innate_qualities(creature, ruleset)
    table_attacks = {}
    for number, table in enumerate(creature.attack[: limits.ATTACKS]):
        if table.bonus:
            table_attacks[number] = _attack_of_table(table, ruleset, innate)

    printed = list(_read_lines(creature, ruleset, innate, list(table_attacks.values())))
    printed += _read_prose(creature, ruleset, innate)
    if any(_has_a_chart(item.reading) for item in printed):
        printed = [replace(item, reading=without_note_of_later_damage(item.reading)) for item in printed]
    actions = []
    findings = []
    for item in _within_limit(printed):
        actions.append(_to_action(item))
        findings += _unread_findings(item)

    actions, table_actions, table_findings = _apply_tables(creature, actions, table_attacks)
    findings += table_findings

    special, abilities = read_special_abilities(creature, ruleset)
    for ability in abilities:
        item = _Printed(ability.place, ability.name, ability.text, ability.passage, ability.reading)
        actions.append(_to_action(item))
        findings += _unread_findings(item)
    actions += table_actions
    return ActionsRead(tuple(actions), special, tuple(findings))


def _has_a_chart(reading: ActionReading) -> bool:
    return bool(reading.effects) or any(routine.deals_damage for routine in reading.routines)


def _read_lines(
    creature: D20Creature, ruleset: Ruleset, innate: InnateQualities, table_attacks: Sequence[Attack]
) -> Iterator[_Printed]:
    for kind in LINE_KINDS:
        lines = creature.lines_of(kind)
        first = 0
        pieces = []
        for number, line in enumerate(lines):
            pieces.append(NormalizedText.of_prose((kind.value, number), line))
            if number + 1 < len(lines) and _goes_on(line, lines[number + 1]):
                continue
            place = ActionPlace.in_list(kind, first)
            if len(lines) == 1:
                place = replace(place, key=(kind.value,))  # A lone line is seldom typed as a list.
            text = " ".join(lines[first : number + 1])
            passage = Passage.of_pieces(*pieces)
            reading = read_any(passage, ruleset, kind is ActionKind.RANGED, table_attacks)
            yield _Printed(place, "", text, passage, reading.with_attacks(innate.add_to))
            first = number + 1
            pieces = []


def _goes_on(line: str, following: str) -> bool:
    """Whether a comma or "and" joins a line to the next."""
    return line.endswith((",", " and")) or following.startswith("and ")


def _read_prose(creature: D20Creature, ruleset: Ruleset, innate: InnateQualities) -> Iterator[_Printed]:
    for kind in PROSE_KINDS:
        for number, typed in enumerate(creature.actions_of(kind)):
            place = ActionPlace.in_list(kind, number)
            passage = Passage.of(typed.text, (*place.key, "text"))
            uncosted = typed
            if kind.value in _COSTED_KINDS:
                uncosted = typed.model_copy(update={"name": _COST.sub("", typed.name)})
            reading = _read_typed(uncosted, passage, creature, ruleset, innate)
            yield _Printed(place, typed.name, typed.text, passage, reading)


def _read_typed(
    typed: TypedAction, passage: Passage, creature: D20Creature, ruleset: Ruleset, innate: InnateQualities
) -> ActionReading:
    if is_multiattack(typed.name):
        return ActionReading()  # It is read later, when the attacks that it names are known.
    reading = read_any_action(typed.name, passage, ruleset)
    if reading.unread:
        reading = _answered_by_table(reading, typed.name, creature.attack)
    return reading.with_attacks(lambda attack: with_flags(innate.add_to(attack), typed))


def _answered_by_table(reading: ActionReading, name: str, tables: Sequence[TypedAttack]) -> ActionReading:
    """A table with an unread action's name gives its numbers, or accepts that it has none."""
    names = same_names(name, [table.name for table in tables])
    if not names:
        return reading
    has_numbers = any(table.name in names and is_whole_attack(table) for table in tables)
    marks = []
    for mark in reading.marks:
        if mark.status is not Status.UNREAD:
            marks.append(mark)
        elif has_numbers:
            marks.append(Mark(mark.span, Status.COUNTED, REPLACED))
    return replace(reading, unread=(), marks=tuple(marks))


def _within_limit(printed: Sequence[_Printed]) -> Iterator[_Printed]:
    """The same items, with nothing read from the one that goes over the limit, or from any after it."""
    total = 0
    for item in printed:
        if total > _MOST_PRINTED:
            yield replace(item, reading=ActionReading())
            continue
        total += len(item.reading.effects)
        total += sum(len(routine.attacks) for routine in item.reading.routines)
        if total > _MOST_PRINTED:
            yield replace(item, reading=ActionReading(unread=(_OVER_THE_LIMIT,)))
        else:
            yield item


def _to_action(item: _Printed) -> Action:
    reach = _REACH.search(item.passage.text)
    return Action(
        item.place,
        item.name,
        item.text,
        choices=item.reading.routines,
        effects=item.reading.effects,
        uses=read_uses_in_name(item.name),
        reach=int(reach[1]) if reach else None,
        dcs=_every_dc(item.passage),
        marks=item.reading.marks,
    )


def _every_dc(passage: Passage) -> tuple[NotedNumber, ...]:
    dcs = []
    for found in _DC.finditer(passage.text):
        dcs.append(NotedNumber(int(found[1]), text=found[1], span=passage.span(*found.span(1))))
    return tuple(dcs)


def _unread_findings(item: _Printed) -> list[Finding]:
    key = item.place.key
    if item.place.kind in PROSE_KINDS:
        key = (*key, "text")
    return [Finding(message, key) for message in item.reading.unread]


def _attack_of_table(table: TypedAttack, ruleset: Ruleset, innate: InnateQualities) -> Attack:
    attack = amend_attack(innate.add_to(with_make(Attack(table.name, (), ()))), table)
    if ruleset.has_enchantments:
        return with_enchantment(attack)
    return attack


def _apply_tables(
    creature: D20Creature, actions: list[Action], table_attacks: dict[int, Attack]
) -> tuple[list[Action], list[Action], list[Finding]]:
    """The printed actions as the tables amend them, an action for each new attack, and the findings."""
    names = _attack_names(actions)
    prose_names = []
    for action in actions:
        if action.kind in PROSE_KINDS and not is_multiattack(action.name):
            prose_names.append(action.name)

    new_actions = []
    findings = too_many_tables(ActionKind.ATTACK_TABLE, len(creature.attack))
    for number, table in enumerate(creature.attack[: limits.ATTACKS]):
        place = ActionPlace.in_list(ActionKind.ATTACK_TABLE, number)
        findings += unread_plus(table, place.key)
        if meant := names_amended(table, names):
            change = partial(_amend_if_meant, table, meant)
            actions = [_amended(action, change) for action in actions]
        elif number in table_attacks and (is_whole_attack(table) or table.plus):
            alone = Routine(((table_attacks[number], 1),))
            new_actions.append(Action(place, table.name, "", (alone,)))
        elif table.bonus or table.damage or not same_names(table.name, prose_names):
            message = (
                f"attack {quoted(table.name)} needs bonus and damage, or the name of a printed attack: "
                f"{unknown_attack(table.name, names)}"
            )
            findings.append(Finding(message, (*place.key, "name"), "error"))
    return actions, new_actions, findings


def _amend_if_meant(table: TypedAttack, names: Sequence[str], attack: Attack) -> Attack:
    if attack.name in names:
        return amend_attack(attack, table)
    return attack


def _amended(action: Action, change: AttackChange) -> Action:
    if not action.choices:
        return action
    amended = replace(action, choices=change_attacks(action.choices, change))
    return replace(amended, marks=amend_marks(action.marks, action.attacks, amended.attacks))


def _attack_names(actions: Sequence[Action]) -> list[str]:
    names = []
    for action in actions:
        for attack in action.attacks:
            names.append(attack.name)
    return names
