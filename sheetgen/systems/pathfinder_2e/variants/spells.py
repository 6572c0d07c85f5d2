"""The damage of an elite or weak caster's spells."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.dice.notation import parse
from sheetgen.systems.pathfinder_2e.combatant import Casting, Damage, Monster
from sheetgen.systems.pathfinder_2e.model import variation_of
from sheetgen.systems.pathfinder_2e.variants.text import main_part
from sheetgen.systems.rewriting.arithmetic import shifted_dice


def with_adjusted_spells(monster: Monster) -> Monster:
    """The monster with its adjustments in the damage of its spells, which no text of its own prints."""
    changes = variation_of(monster.entry).spell_changes
    lists = []
    for spells in monster.spell_lists:
        amount = sum(change for key, change in changes if key == spells.key)
        lists.append(replace(spells, castings=tuple(_adjusted(each, amount) for each in spells.castings)))
    return replace(monster, spell_lists=tuple(lists))


def _adjusted(casting: Casting, amount: int) -> Casting:
    if not amount:
        return casting
    if casting.uses not in ("at will", "cantrip", "constant"):
        amount *= 2
    attack, save = casting.attack, casting.save
    return replace(
        casting,
        damage=_plus(casting.damage, amount),
        attack=replace(attack, damage=_plus(attack.damage, amount)) if attack else None,
        save=replace(save, damage=_plus(save.damage, amount)) if save else None,
    )


def _plus(parts: Sequence[Damage], amount: int) -> tuple[Damage, ...]:
    changed = list(parts)
    if parts:
        main = main_part(parts)
        changed[main] = replace(parts[main], dice=parse(shifted_dice(str(parts[main].dice), amount, least=1)))
    return tuple(changed)
