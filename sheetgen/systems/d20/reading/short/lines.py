"""The short form of a Pathfinder line of attacks: "bite +9 (1d8+4), 2 claws +9 (1d6+4 plus grab)"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sheetgen.dice.budget import DiceError
from sheetgen.dice.notation import parse
from sheetgen.regexes import regex
from sheetgen.source.brackets import mask_brackets
from sheetgen.systems.d20.attacks import AreaEffect, Attack
from sheetgen.systems.d20.combatant import Action
from sheetgen.systems.d20.reading.short.draft import capitalized
from sheetgen.systems.d20.reading.short.phrases import end_of_damage
from sheetgen.systems.d20.short_forms import ShortForm, ShortRow
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES, ActionKind
from sheetgen.systems.prose.passage import Passage

_FULL_ATTACKS = {ActionKind.MELEE: "Full attack", ActionKind.RANGED: "Ranged full attack"}
# ") and ", "), " or ") or ", between two attacks
_JOINER = regex(r"(?<=\))(?:[,;]? (?P<word>and|or)|[,;]) ")
# "2 claws +9/+4 touch (1d6+4 plus grab)"
_ATTACK = regex(
    r"(?:(?P<count>[0-9]{1,2}) )?(?P<name>[^()]{1,80}?) (?P<bonuses>[+-][0-9]{1,3}(?:/[+-][0-9]{1,3})*)"
    r"(?P<how>(?: melee| ranged)?(?: touch)?) ?\((?P<hit>.*)\)\.?"
)
# "swarm (2d6 plus distraction)"
_NO_ROLL = regex(r"(?P<name>[a-z ]{1,40}) \((?P<hit>[^()]*)\)\.?", re.I)
# "1d8+4/19-20/x3 slashing"
_WEAPON = regex(
    r"(?P<dice>[0-9]{1,4}(?:d[0-9]{1,4})?(?: ?[+-] ?[0-9]{1,4})?)(?:/(?P<threat>[0-9]{2})-20)?"
    rf"(?:/? ?[x×](?P<multiplier>[2-9]))?(?: (?P<type>{'|'.join(DAMAGE_TYPES)})(?: damage)?)?(?=$|[,;]? )"
)
_PLUS = regex(r",? (?:plus|and) ")
# "10 ft.", or "10 ft. (15 ft. with bite)"
_REACH = regex(r"(?P<usual>[0-9]{1,3} ft\.?)(?: \((?P<other>[0-9]{1,3} ft\.?) with (?P<limbs>[a-z ,]+)\))?")


def line_form(action: Action, passage: Passage, reach: str) -> ShortForm:
    """A row for each attack. Unless they carry the whole line, it is printed as typed too.

    If they do, `rest` says which of them go together, where there is more than one roll.
    """
    form = ShortForm(action.place, action.kind.value.title())
    attacks = [each for choice in action.choices for each in choice.attacks]
    rows = []
    summary = []
    for words, joiner in _items(passage.text):
        row = _attack_row(words, attacks) or _row_with_no_roll(words, action.effects)
        if row is None:
            return _as_typed(form, action, reach)
        rows.append(_with_reach(row, action.kind, reach))
        summary += [row.name if row.times == 1 else f"{row.times} {row.name}", joiner]
    rolls = [row.roll for row in rows]
    if any(roll not in rolls for roll in (*action.attacks, *action.effects)):
        return _as_typed(form, action, reach)
    rest = ""
    if len(rows) > 1:
        form = replace(form, name=_FULL_ATTACKS[action.kind])
        rest = capitalized(f"{''.join(summary)}.")
    carried = tuple(passage.spans(0, len(passage.text)))
    return replace(form, rows=tuple(dict.fromkeys(rows)), rest=rest, carried=carried)


def _items(text: str) -> Iterator[tuple[str, str]]:
    """Each attack's words, and a short joiner to the next."""
    start = 0
    for joiner in _JOINER.finditer(mask_brackets(text)):
        yield text[start : joiner.start()], "; or " if joiner["word"] == "or" else ", "
        start = joiner.end()
    yield text[start:], ""


def _as_typed(form: ShortForm, action: Action, reach: str) -> ShortForm:
    rows = []
    for choice in action.choices:
        for attack, times in choice.attacks:
            rows.append(
                _with_reach(ShortRow(attack.name, attack, times, notes=attack.riders), action.kind, reach)
            )
    rows += [ShortRow(effect.name, effect) for effect in action.effects]
    return replace(form, rows=tuple(dict.fromkeys(rows)), rest=action.text)


def _attack_row(words: str, attacks: list[tuple[Attack, int]]) -> ShortRow | None:
    found = _ATTACK.fullmatch(words)
    if not found:
        return None
    bonuses = tuple(map(int, found["bonuses"].split("/")))
    count = int(found["count"] or 1)
    for attack, times in attacks:
        is_named = attack.name.lower() in found["name"].lower()
        if is_named and (attack.bonuses, times) == (bonuses, count):
            outcome = _after_damage(found["hit"], attack)
            if outcome is not None and (attack.touch or "touch" not in found["how"]):
                return ShortRow(found["name"], attack, times, outcome=outcome)
    return None


def _row_with_no_roll(words: str, effects: tuple[AreaEffect, ...]) -> ShortRow | None:
    found = _NO_ROLL.fullmatch(words)
    for effect in effects:
        if found and not effect.dc and effect.name.lower() == found["name"].lower():
            outcome = _after_damage(found["hit"], Attack(effect.name, (), effect.damage))
            if outcome is not None:
                return ShortRow(found["name"], effect, outcome=outcome)
    return None


def _after_damage(hit: str, attack: Attack) -> str | None:
    """The words after the attack's damage and critical, or None if the brackets do not open with those."""
    if not attack.damage:
        return hit
    found = _WEAPON.match(hit)
    if not found:
        return None
    first, *others = attack.damage
    try:
        typed = (
            parse(found["dice"]),
            found["type"] or "",
            int(found["threat"] or 20),
            int(found["multiplier"] or 2),
        )
    except DiceError:
        return None
    if typed != (first.dice, first.type, attack.threat, attack.multiplier):
        return None
    if not others:
        return hit[found.end() :]
    plus = _PLUS.match(hit, found.end())
    end = end_of_damage(hit, plus.end(), others, needs_word=False) if plus else None
    if end is None or hit[end : end + 1] not in ("", " ", ",", ";"):
        return None
    return hit[end:]


def _with_reach(row: ShortRow, kind: ActionKind, reach: str) -> ShortRow:
    if not isinstance(row.roll, Attack):
        return row
    if kind is ActionKind.RANGED or row.roll.ranged:
        return replace(row, reach="ranged")
    found = _REACH.fullmatch(reach)
    if not found:
        return row
    limbs = [limb.strip().removesuffix("s") for limb in re.split(r",|\band\b|\bor\b", found["limbs"] or "")]
    has_other = any(limb and limb in row.name.lower() for limb in limbs)
    return replace(row, reach=found["other" if has_other else "usual"])
