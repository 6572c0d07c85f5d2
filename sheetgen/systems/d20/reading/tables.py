"""The `attack` and `routine` tables: numbers typed in place of printed text."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sheetgen import limits
from sheetgen.dice.expression import Expression, Number, Sum
from sheetgen.dice.notation import parse_damage
from sheetgen.problems import Finding, KeyPath, quoted, suggestion
from sheetgen.systems.d20.attacks import ActionPlace, Attack, Damage, NamedRoutine, Routine, net_edge
from sheetgen.systems.d20.marks import REPLACED, Mark, Status
from sheetgen.systems.d20.model import TypedAction, TypedAttack, TypedRoutine
from sheetgen.systems.d20.reading.names import meant_names, same_names
from sheetgen.systems.d20.reading.pathfinder import read_extras
from sheetgen.systems.d20.reading.wording import TOO_MANY_ATTACKS, label, once_each
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.spans import Span

_MOST_SUGGESTIONS = 5
_MOST_NAMES_LISTED = 10
_LONGEST_PLUS = 1000


def with_flags(attack: Attack, flags: TypedAction | TypedAttack) -> Attack:
    """The attack with the `magical` and `bypasses` of an action or of a table."""
    if flags.magical is not None:
        attack = replace(attack, magical=flags.magical)
    bypasses = [word.strip().lower() for word in flags.bypasses]
    return replace(attack, bypasses=once_each([*attack.bypasses, *bypasses]))


def is_whole_attack(table: TypedAttack) -> bool:
    """Whether the table has enough to be an attack by itself."""
    return bool(table.bonus) and table.damage is not None


def names_amended(table: TypedAttack, names: Sequence[str]) -> list[str]:
    """The attacks that the table changes. A whole attack replaces only one of its very name."""
    if is_whole_attack(table):
        return same_names(table.name, names)
    return meant_names(table.name, names)


def amend_attack(attack: Attack, table: TypedAttack) -> Attack:
    """The attack with whatever the table gives in place of what was read."""
    attack = _amend_damage(attack, table)
    if table.damage:
        attack = _with_critical(attack, table.damage)
    if table.critical:
        attack = _with_critical(attack, f"1/{table.critical}")
    if table.bonus:
        attack = replace(attack, bonuses=table.bonus, bonus_spans=())
    if table.ranged is not None:
        attack = replace(attack, ranged=table.ranged)
    if table.touch is not None:
        attack = replace(attack, touch=table.touch)
    return with_flags(attack, table)


def amend_marks(
    marks: Sequence[Mark], printed: Sequence[Attack], amended: Sequence[Attack]
) -> tuple[Mark, ...]:
    """The marks of a text, with the numbers and the names that its attacks lost to a table marked so."""
    kept_spans = set(_spans_of(amended))
    lost_names = _names_under(printed) - _names_under(amended)
    changed = []
    for mark in marks:
        if mark.status is Status.NAMED and mark.note in lost_names:
            mark = Mark(mark.span, Status.COUNTED, REPLACED)
        changed.append(mark)
    for span in _spans_of(printed):
        if span not in kept_spans:
            changed.append(Mark(span, Status.COUNTED, REPLACED))
    return tuple(changed)


def _spans_of(attacks: Sequence[Attack]) -> list[Span]:
    spans: list[Span | None] = []
    for attack in attacks:
        spans += attack.bonus_spans
        for part in attack.damage:
            spans += [part.average_span, part.dice_span]
    return [span for span in spans if span]


def _names_under(attacks: Sequence[Attack]) -> set[str]:
    names: set[str] = set()
    for attack in attacks:
        names.update(attack.riders, attack.left_out)
    return names


def _amend_damage(attack: Attack, table: TypedAttack) -> Attack:
    """`damage` and `type` replace the weapon's own damage; `plus` replaces the extra dice and the riders."""
    weapon = [part for part in attack.damage if not part.extra]
    extras = [part for part in attack.damage if part.extra]
    if table.damage is not None:
        dice, _, _ = parse_damage(table.damage)
        weapon = [Damage(dice, weapon[0].type if weapon else "")]
    if table.type and weapon:
        weapon[0] = replace(weapon[0], type=table.type.lower())
    if table.plus is not None:
        plus = _read_plus(table.plus)
        extras = plus.damage
        attack = replace(attack, riders=once_each(plus.riders), left_out=once_each(plus.left_out))
    return replace(attack, damage=(*weapon, *extras))


def _with_critical(attack: Attack, damage_text: str) -> Attack:
    _, threat, multiplier = parse_damage(damage_text)
    return replace(attack, threat=threat or attack.threat, multiplier=multiplier or attack.multiplier)


@dataclass
class _Plus:
    """What a table's `plus` says. `unread` has the cause for each item that could not be read."""

    damage: list[Damage] = field(default_factory=list)
    riders: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def _read_plus(texts: Sequence[str]) -> _Plus:
    plus = _Plus()
    for text in texts:
        try:
            hit = read_extras(Passage.of(text[:_LONGEST_PLUS]))
        except UnreadError as error:
            plus.left_out.append(label(text))
            plus.unread.append(f"cannot read {quoted(text)}: {error}")
        else:
            plus.damage += [replace(part, dice_span=None) for part in hit.damage]
            plus.riders += hit.riders
            plus.left_out += hit.left_out
    return plus


def unread_plus(table: TypedAttack, key: KeyPath) -> list[Finding]:
    """A finding for each item of the table's `plus` that cannot be read."""
    causes = _read_plus(table.plus or ()).unread
    return [Finding(f'{cause}. Write it like "1d6 fire".', (*key, "plus")) for cause in causes]


def too_many_tables(kind: ActionKind, count: int) -> list[Finding]:
    """An error if so many tables of that kind are over the limit."""
    if count <= limits.ATTACKS:
        return []
    message = f"{count:,} {kind.value} tables are over the limit of {limits.ATTACKS}. Use fewer."
    return [Finding(message, (kind.value, limits.ATTACKS), "error")]


def unknown_attack(name: str, names: Sequence[str]) -> str:
    """The part of a message that says that no attack has a name, and which names there are."""
    hint = suggestion(name, names)
    if names and not hint:
        hint = f" It has {', '.join(map(quoted, once_each(names)[:_MOST_NAMES_LISTED]))}."
    return f"no attack is called {quoted(name)}.{hint}"


def read_routine_table(
    table: TypedRoutine, place: ActionPlace, attacks: Sequence[Attack]
) -> NamedRoutine | list[Finding]:
    """The routine that a table makes of a creature's attacks, or else its errors."""
    names = [attack.name for attack in attacks]
    chosen = []
    errors: list[Finding] = []
    for name, times in table.attacks.items():
        if meant := meant_names(name, names):
            chosen.append((_with_routine_bonuses(attacks[names.index(meant[0])], table), times))
        elif len(errors) < _MOST_SUGGESTIONS:
            message = f"routine {quoted(table.name)}: {unknown_attack(name, names)}"
            if not names:
                message += " Add an attack table for it."
            errors.append(Finding(message, (*place.key, "attacks", name), "error"))
    routine = Routine(tuple(chosen))
    if routine.rolls > limits.ATTACKS:
        message = f"routine {quoted(table.name)}: {TOO_MANY_ATTACKS}, counting iteratives. Use fewer."
        errors.append(Finding(message, (*place.key, "attacks"), "error"))
    if errors:
        return errors
    return NamedRoutine(table.name, routine, place, net_edge(table.advantage, table.disadvantage))


def _with_routine_bonuses(attack: Attack, table: TypedRoutine) -> Attack:
    """A number that the table changes is no longer the printed one, and so loses its span."""
    if table.to_hit:
        bonuses = tuple(bonus + table.to_hit for bonus in attack.bonuses)
        attack = replace(attack, bonuses=bonuses, bonus_spans=())
    if table.damage_bonus and attack.damage:
        first, *rest = attack.damage
        raised = Damage(_add_bonus(first.dice, table.damage_bonus), first.type, first.extra)
        attack = replace(attack, damage=(raised, *rest))
    return attack


def _add_bonus(dice: Expression, bonus: int) -> Expression:
    """The dice with the bonus folded into their modifier, so that 1d8+4 with 4 more prints as 1d8+8."""
    terms = dice.terms if isinstance(dice, Sum) else (dice,)
    kept: list[Expression] = []
    for term in terms:
        if isinstance(term, Number):
            bonus += term.value
        else:
            kept.append(term)
    if bonus or not kept:
        kept.append(Number(bonus))
    if len(kept) == 1:
        return kept[0]
    return Sum(tuple(kept))
