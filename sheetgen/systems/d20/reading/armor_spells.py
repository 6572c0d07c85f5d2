"""A Pathfinder caster's AC under its own spell. Bonuses of one type do not stack, but for dodge."""

import re
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.base_attack import size_bonus
from sheetgen.systems.d20.spells.amounts import read_amount
from sheetgen.systems.d20.spells.casting import Casting
from sheetgen.systems.prose.text import plain

_BASE_AC = 10
_NOT_AGAINST_TOUCH = ("armor", "shield", "natural")
_KNOWN_PARTS = (
    *_NOT_AGAINST_TOUCH,
    *("natural armor", "dex", "size", "dodge", "deflection", "insight", "luck", "sacred", "profane"),
    *("monk", "wis", "rage"),
)
# "(+4 armor, +2 Dex, -1 size)"
_BRACKETS = regex(r"\(([^()]*)\)")
# "+4 armor" or "armor +4"
_PART = regex(r"([+-][0-9]{1,2}) ([a-z][a-z' ]*)|([a-z][a-z' ]*) ([+-][0-9]{1,2})")


def with_raised_armor(casting: Casting, monster: Monster, caster_level: int | None) -> Casting:
    """The casting with its caster's AC, touch AC and flat-footed AC, if the stat block makes them sure."""
    spell, armor = casting.spell, monster.armor
    if spell is None or spell.ac_bonus is None or spell.ac_type is None or armor.ac is None:
        return casting
    amount = read_amount(str(spell.ac_bonus))
    is_cast = casting.group.label == "constant" or "already cast" in casting.listed.note.lower()
    is_not_for_it = "living" in spell.target and re.search("undead|construct", monster.entry.kind, re.I)
    had = _bonus_it_has(spell.ac_type, spell.name, monster)
    if is_cast or is_not_for_it or had is None or (amount.needs_caster_level and caster_level is None):
        return casting
    gain = max(0, sum(term.count_at(caster_level or 1) for term in amount.terms) - had)
    raised = [("AC", armor.ac + gain)]
    if gain and armor.touch is not None and spell.ac_type not in _NOT_AGAINST_TOUCH:
        raised.append(("touch", armor.touch + gain))
    if gain and armor.flat_footed is not None and spell.ac_type != "dodge":
        raised.append(("flat-footed", armor.flat_footed + gain))
    return replace(casting, own_armor=tuple(raised))


def _bonus_it_has(kind: str, spell_name: str, monster: Monster) -> int | None:
    """What the spell's bonus would replace. None if that is unknown, or may be this very spell."""
    armor = monster.armor
    name = spell_name.lower()
    if name != kind and name in armor.note.lower():
        return None
    text = monster.entry.rules_text().lower()
    if kind == "dodge":
        return 0 if text.count(name) <= 1 else None  # Its tactics may say that it is cast before the fight.
    parts = _parts(monster)
    if parts is None:
        return 0 if _has_no_room_for(kind, monster) else None
    had = sum(bonus for bonus, label in parts if label.split()[0] == kind)
    if kind == "natural":
        # The spell enhances natural armor, so only an amulet or an earlier casting stands in its way.
        return None if had and ("of natural armor" in text or text.count(name) > 1) else 0
    # "+4 mage armor" or "+2 ring" may be of this type.
    return had if all(label in _KNOWN_PARTS for _, label in parts) else None


def _parts(monster: Monster) -> list[tuple[int, str]] | None:
    """The bonuses in the brackets after its AC, if they add up to it."""
    for inside in _BRACKETS.findall(plain(monster.armor.note).lower()):
        found = [_PART.fullmatch(item.strip()) for item in inside.partition(";")[0].split(",")]
        parts = [(int(each[1] or each[4]), each[2] or each[3]) for each in found if each]
        if parts and _BASE_AC + sum(bonus for bonus, _ in parts) == monster.armor.ac:
            return parts
    return None


def _has_no_room_for(kind: str, monster: Monster) -> bool:
    """Whether its numbers alone show that it has no bonus of that type."""
    armor = monster.armor
    if kind in _NOT_AGAINST_TOUCH:
        return armor.ac == armor.touch
    dexterity, size = monster.modifier("dex"), size_bonus(monster)
    return dexterity is not None and size is not None and armor.touch == _BASE_AC + dexterity + size
