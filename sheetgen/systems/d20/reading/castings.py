"""Looking up each spell of a caster's lists, and working out its numbers for that caster."""

import re
from dataclasses import replace

from sheetgen import limits
from sheetgen.dice.budget import DiceError
from sheetgen.dice.expression import Expression, Number, Scaled, Sum
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.armor_spells import with_raised_armor
from sheetgen.systems.d20.reading.base_attack import has_feat
from sheetgen.systems.d20.reading.caster import Caster, caster_of
from sheetgen.systems.d20.reading.spell_terms import dispel_check, limits_its_targets, suits_a_turn
from sheetgen.systems.d20.spells.amounts import MISSILE, SpellAmount, read_amount
from sheetgen.systems.d20.spells.casting import UNTYPED, Casting, Spellcasting
from sheetgen.systems.d20.spells.lists import ListedSpell, SpellGroup, SpellList
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.d20.spells.per_level import range_at, worked_out
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES
from sheetgen.systems.spell_book import SpellBook

_CANTRIP_GROWS_AT = (5, 11, 17)
_INTENSIFIED_LEVELS = 5
_BASE_DC = 10
# "Spell Focus (conjuration)", or a gnome, whose illusions are stronger
_RAISES_SOME_DCS = regex(r"(?:spell|elemental) focus|bloodline|\bgnome\b", re.I)
# "2d6 fire", or "1d6 damage", in the line of a spell that has no `damage`
_TELLS_OF_DAMAGE = regex(rf"[0-9]d[0-9][^.;]{{0,40}}?\b(?:damage|{'|'.join(DAMAGE_TYPES)})\b")


def read_spellcasting(monster: Monster, spells: SpellList, book: SpellBook[Spell]) -> Spellcasting:
    """A list with each of its spells as this monster casts it."""
    caster = caster_of(monster, spells)
    castings = []
    for group in spells.groups:
        for listed in group.spells:
            castings.append(_casting(listed, group, book.find(listed.name), caster, monster))
    if monster.ruleset.spells_grow_by_caster_level:
        castings = _with_estimated_dcs(castings, caster)
        if not _RAISES_SOME_DCS.search(f"{monster.entry.kind} {monster.entry.rules_text()}"):
            castings = [replace(each, dc_is_sure=_is_borne_out(each, castings, spells)) for each in castings]
    return Spellcasting(spells, tuple(castings), has_feat(monster, "Combat Casting"))


def uncharted_spells(spellcasting: tuple[Spellcasting, ...]) -> tuple[str, ...]:
    """The names of the spells that are not known, or that can deal damage which no row has."""
    names = []
    for listing in spellcasting:
        for casting in listing.castings:
            spell = casting.spell
            may_hurt = spell is None or spell.damage or _TELLS_OF_DAMAGE.search(spell.summary)
            if may_hurt and not casting.damage:
                names.append(casting.name)
    return tuple(dict.fromkeys(names))


def _casting(
    listed: ListedSpell, group: SpellGroup, spell: Spell | None, caster: Caster, monster: Monster
) -> Casting:
    if spell is None:
        return Casting(" ".join([*listed.metamagic, listed.name]), listed, group, dc=listed.dc)
    if listed.caster_level:
        caster = replace(caster, level=listed.caster_level)
    bonus = listed.attack_bonus
    if bonus is None:
        bonus = caster.ranged_bonus if spell.attack == "ranged" else caster.melee_bonus
    casting = Casting(
        " ".join([*map(str.title, listed.metamagic), spell.name]),
        listed,
        group,
        spell,
        dc=listed.dc or (caster.dc if spell.calls_for_a_save else None),
        attack_bonus=bonus,
        range=range_at(spell.range, caster.level),
        area=worked_out(spell.area, caster.level),
        target=worked_out(spell.target, caster.level),
        duration=worked_out(spell.duration, caster.level),
        is_touch=monster.ruleset.has_touch_ac,
        suits_a_turn=suits_a_turn(spell, listed, group),
        limits_its_targets=limits_its_targets(spell),
        dispels_by=dispel_check(spell, monster.ruleset),
        check_bonus=caster.level if monster.ruleset.spells_grow_by_caster_level else caster.modifier,
    )
    if monster.ruleset.has_touch_ac:
        casting = with_raised_armor(casting, monster, caster.level)
    try:
        return _with_dice(casting, spell, caster, has_slots=not monster.ruleset.spells_grow_by_caster_level)
    except DiceError:  # It has grown past the limits of dice, and is printed as typed.
        return casting


def _with_dice(casting: Casting, spell: Spell, caster: Caster, *, has_slots: bool) -> Casting:
    """The casting with its damage, healing and missiles, where the caster has the numbers that they need."""
    amounts = {}
    for key in ("damage", "save_damage", "healing", "missiles"):
        if typed := getattr(spell, key):
            amounts[key] = read_amount(typed)
    if has_slots:
        amounts |= _grown(amounts, spell, casting, caster)
    amounts |= _printed_amounts(amounts, casting.listed.note)
    for amount in amounts.values():
        if amount.needs_caster_level and caster.level is None:
            return casting
        if amount.needs_modifier and caster.modifier is None:
            return casting

    metamagic = casting.listed.metamagic
    if "damage" in amounts:
        casting = replace(casting, damage=_damage(amounts["damage"], caster, metamagic))
    if "save_damage" in amounts:
        casting = replace(casting, save_damage=_damage(amounts["save_damage"], caster, metamagic))
    if "healing" in amounts:
        casting = replace(casting, healing=_damage(amounts["healing"], caster, metamagic)[0].dice)
    if "missiles" in amounts:
        casting = replace(casting, missiles=_missile_count(amounts["missiles"], caster))
    return casting


def _grown(
    amounts: dict[str, SpellAmount], spell: Spell, casting: Casting, caster: Caster
) -> dict[str, SpellAmount]:
    """The amount that a higher slot, or a cantrip's caster, makes larger, by its key."""
    if spell.level == 0:
        steps = len([level for level in _CANTRIP_GROWS_AT if (caster.level or 1) >= level])
        if "missiles" in amounts:
            return {"missiles": amounts["missiles"].plus(amounts["missiles"], steps)}
        if "damage" in amounts and not amounts["damage"].needs_caster_level:
            return {"damage": amounts["damage"].with_dice_times(1 + steps)}
    if not spell.upcast or spell.level is None:
        return {}
    levels_above = (casting.listed.cast_at or casting.group.level or spell.level) - spell.level
    if levels_above <= 0:
        return {}
    if spell.adds_missiles:
        key = "missiles"
    elif spell.damage:
        key = "damage"
    else:
        key = "healing"
    return {key: amounts[key].plus(read_amount(spell.upcast), levels_above)}


def _printed_amounts(amounts: dict[str, SpellAmount], note: str) -> dict[str, SpellAmount]:
    """The amounts that a note such as "(7th level; 10d6)" or "(5 rays)" gives. They win over the spell's."""
    printed = {}
    for item in re.split("[,;]", note):
        try:
            amount = read_amount(item.strip())
        except ValueError:
            continue
        first = amount.parts[0]
        has_dice = any(term.sides for term in amount.terms)
        if first.type == MISSILE and not has_dice and "missiles" in amounts:
            printed["missiles"] = amount
        elif has_dice and "damage" in amounts and "missiles" not in amounts:
            typed = replace(first, type=first.type or amounts["damage"].parts[0].type)
            if len(amount.parts) >= len(amounts["damage"].parts):
                printed["damage"] = SpellAmount((typed, *amount.parts[1:]))
    return printed


def _missile_count(amount: SpellAmount, caster: Caster) -> int:
    """A cap, as in "1 + 1/2 levels after 1 (max 5)", is of all the missiles together."""
    count = sum(term.count_at(caster.level or 1) for term in amount.terms)
    caps = [term.most for term in amount.terms if term.most is not None]
    return max(1, min(count, limits.ATTACKS, *caps))


def _damage(amount: SpellAmount, caster: Caster, metamagic: tuple[str, ...]) -> tuple[Damage, ...]:
    if "intensified" in metamagic:
        amount = amount.with_caps_raised(_INTENSIFIED_LEVELS)
    parts = []
    for part in amount.parts:
        dice = _with_metamagic(part.dice(caster.level or 1, caster.modifier or 0), metamagic)
        parts.append(Damage(dice, part.type or UNTYPED))
    return tuple(parts)


def _with_metamagic(dice: Expression, metamagic: tuple[str, ...]) -> Expression:
    """A spell that is both maximized and empowered deals its most, and half of a roll."""
    is_empowered = "empowered" in metamagic and dice.dice_count > 0
    if "maximized" in metamagic and is_empowered:
        return Sum((Number(dice.highest), Scaled(dice, divisor=2)))
    if "maximized" in metamagic:
        return Number(dice.highest)
    if is_empowered:
        return Scaled(dice, factor=3, divisor=2)
    return dice


def _with_estimated_dcs(castings: list[Casting], caster: Caster) -> list[Casting]:
    """Pathfinder prints a DC for each spell, and now and then forgets one. It is 10 + level + modifier."""
    modifiers = []
    for casting in castings:
        level = _level_of(casting)
        if casting.listed.dc and level is not None:
            modifiers.append(casting.listed.dc - _BASE_DC - level)
    modifier = caster.modifier
    if modifier is None:
        modifier = min(modifiers, default=None)
    else:
        modifier += caster.added_to_dc
    estimated = []
    for casting in castings:
        level = _level_of(casting)
        lacks_dc = casting.spell and casting.spell.calls_for_a_save and casting.dc is None
        if lacks_dc and level is not None and modifier is not None:
            casting = replace(casting, dc=_BASE_DC + level + modifier, dc_is_estimate=True)
        estimated.append(casting)
    return estimated


def _is_borne_out(casting: Casting, castings: list[Casting], spells: SpellList) -> bool:
    """Whether its modifier is that of every printed DC, and of the concentration bonus or of two schools."""
    if not (casting.dc_is_estimate and casting.dc and casting.spell) or casting.group.level is None:
        return False
    modifier = casting.dc - (_level_of(casting) or 0)
    printed = [each for each in castings if each.listed.dc and _level_of(each) is not None]
    if any((each.listed.dc or 0) - (_level_of(each) or 0) != modifier for each in printed):
        return False
    if spells.caster_level and spells.concentration == spells.caster_level + modifier - _BASE_DC:
        return True
    schools = {each.spell.school for each in printed if each.spell and each.spell.school}
    return len(schools) > 1 or casting.spell.school in schools


def _level_of(casting: Casting) -> int | None:
    """The level that its DC goes by. Metamagic takes a higher slot, and leaves the DC as it was."""
    if casting.group.level is not None and not casting.listed.metamagic:
        return casting.group.level
    if casting.spell:
        return casting.spell.level
    return None
