"""A caster's spells as options: each from its own slot or uses, and in 5e from each higher slot."""

from collections.abc import Iterator
from dataclasses import replace

from sheetgen import limits
from sheetgen.dice.budget import DiceError
from sheetgen.systems.d20.analysis.casting import slot_level
from sheetgen.systems.d20.analysis.option_model import Option
from sheetgen.systems.d20.attacks import ActionPlace, Damage, NamedRoutine, Routine
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.spells.amounts import read_amount
from sheetgen.systems.d20.spells.casting import Casting
from sheetgen.systems.d20.spells.lists import SpellGroup, SpellList
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.threats import AT_WILL, Cost

_NO_PLACE = ActionPlace(ActionKind.TRAIT, 0, ())


def spell_option(casting: Casting, spells: SpellList, ruleset: Ruleset) -> Option | None:
    """The spell as it is listed. None if it neither hurts nor disables, or cannot be counted soundly."""
    spell = casting.spell
    if spell is None or not _can_be_counted(casting, spell):
        return None
    if not (casting.damage or casting.disabling):
        return None

    routine = None
    if casting.attack:
        routine = NamedRoutine(casting.name, Routine(((casting.attack, 1),)), _NO_PLACE)
    on_a_save = (casting.save_damage or casting.damage) if spell.save_result == "partial" else ()
    return Option(
        casting.name,
        ruleset,
        _cost(casting, spells),
        routine,
        replace(casting.effect, damage=casting.damage) if casting.effect else None,
        damage_on_a_save=on_a_save,
        times=casting.missiles,
        is_area=bool(casting.area) and not routine,
        disabling=casting.disabling,
        is_spell=True,
        caster_level=(casting.listed.caster_level or spells.caster_level) if spell.spell_resistance else None,
    )


def upcast_options(casting: Casting, spells: SpellList, ruleset: Ruleset) -> Iterator[Option]:
    """A 5e spell from each higher slot of its list, whether or not that makes it stronger."""
    if ruleset.spells_grow_by_caster_level or not (casting.group.level and casting.group.shared_uses):
        return
    for group in spells.groups:
        levels_above = (group.level or 0) - slot_level(casting)
        if levels_above <= 0 or not group.shared_uses:
            continue
        if option := spell_option(_raised(casting, levels_above), spells, ruleset):
            name = f"{option.name} (level {group.level})"
            yield replace(option, name=name, cost=_shared_cost(group, spells), is_upcast=True)


def _can_be_counted(casting: Casting, spell: Spell) -> bool:
    lacks_bonus = spell.attack and casting.attack_bonus is None
    lacks_dc = spell.save and casting.dc is None
    return casting.suits_a_turn and not (lacks_bonus or lacks_dc)


def _cost(casting: Casting, spells: SpellList) -> Cost:
    """A spell of level 1 or more whose slots are not printed is taken to be cast once."""
    group = casting.group
    if group.shared_uses is not None:
        return _shared_cost(group, spells)
    if casting.uses is None and (not group.level or "will" in group.label):
        return AT_WILL
    return Cost(f"{spells.title}: {group.label}: {casting.name}", casting.uses or 1)


def _shared_cost(group: SpellGroup, spells: SpellList) -> Cost:
    return Cost(f"{spells.title}: {group.label}", group.shared_uses)


def _raised(casting: Casting, levels: int) -> Casting:
    """The casting with what so many more slot levels add, where that needs no number of the caster's."""
    spell = casting.spell
    if spell is None or not spell.upcast or not casting.damage:
        return casting
    added = read_amount(spell.upcast)
    if spell.adds_missiles:
        missiles = casting.missiles + levels * sum(term.count for term in added.terms)
        return replace(casting, missiles=min(missiles, limits.ATTACKS))
    if added.needs_caster_level or added.needs_modifier:
        return casting
    try:
        more = [
            Damage(part.dice(caster_level=1, modifier=0), part.type or casting.damage[0].type)
            for part in added.plus(added, levels - 1).parts
        ]
    except DiceError:
        return casting
    return replace(casting, damage=(*casting.damage, *more))
