"""A spell as one creature casts it: with that creature's DC, bonus and dice."""

from dataclasses import dataclass, field, replace
from typing import Literal

from sheetgen.dice.expression import Expression
from sheetgen.systems.d20.attacks import AreaEffect, Attack, Damage
from sheetgen.systems.d20.spells.lists import ListedSpell, SpellGroup, SpellList
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.d20.terms import Disabling

UNTYPED = "untyped"
"""The type of a spell's damage that has none, so that it is not taken for a weapon's."""
DispelCheck = Literal["spell level", "caster level"]


@dataclass(frozen=True)
class Casting:
    """One item of a caster's list. With no `spell`, nothing is known of it but what the list says."""

    name: str
    """With any metamagic: "Empowered Fireball"."""
    listed: ListedSpell
    group: SpellGroup
    spell: Spell | None = None
    dc: int | None = None
    dc_is_estimate: bool = False
    """Whether the DC is not printed, and was worked out from the creature's other numbers."""
    dc_is_sure: bool = field(default=False, compare=False)
    """Whether the printed DCs of its list bear out one that was worked out."""
    own_armor: tuple[tuple[str, int], ...] = ()
    """Its Pathfinder caster's AC under it, and any other AC that it changes, each with its label."""
    attack_bonus: int | None = None
    damage: tuple[Damage, ...] = ()
    """Of one missile, on a hit or a failed save. Empty too if it needs a number that the creature lacks."""
    save_damage: tuple[Damage, ...] = ()
    healing: Expression | None = None
    missiles: int = 1
    range: str = ""
    area: str = ""
    target: str = ""
    duration: str = ""
    """These four have what goes by caster level worked out."""
    is_touch: bool = False
    suits_a_turn: bool = field(default=False, compare=False)
    """Whether it can be cast at any foe within a turn. That goes by its listing, which `is_like` ignores."""
    limits_its_targets: bool = False
    """Whether its words limit it by Hit Dice, or to a kind of creature."""
    disabling: Disabling | None = field(default=None, compare=False)
    dispels_by: DispelCheck | None = None
    """What sets the DC of its check to end another spell, if it makes one."""
    check_bonus: int | None = field(default=None, compare=False)
    """What its caster adds to a check to dispel: the casting modifier in 5e, and the level in Pathfinder."""

    @property
    def uses(self) -> int | None:
        """How often it can be cast, where that is counted for it alone."""
        if self.group.uses_each is None:
            return None
        return self.group.uses_each * self.listed.times

    def is_like(self, other: "Casting") -> bool:
        """Whether it is the same spell with the same numbers, whatever each costs."""
        return replace(self, listed=other.listed, group=other.group) == other

    @property
    def attack(self) -> Attack | None:
        """Its roll to hit, for one missile. It has no bonus if the creature's is not known."""
        if self.spell is None or self.spell.attack is None:
            return None
        bonuses = () if self.attack_bonus is None else (self.attack_bonus,)
        is_ranged = self.spell.attack == "ranged"
        return Attack(
            self.name,
            bonuses,
            self.damage,
            ranged=is_ranged,
            touch=self.is_touch,
            magical=True,
            is_spell=True,
        )

    @property
    def effect(self) -> AreaEffect | None:
        """Its save; or its damage, if that needs no roll at all."""
        spell = self.spell
        if spell is None or not (spell.save or (self.damage and not spell.attack)):
            return None
        damage = self.damage
        if spell.attack and spell.save_result == "partial" and not self.save_damage:
            damage = ()  # It goes with the hit.
        return AreaEffect(self.name, damage, self.dc, spell.save or "", spell.on_save == "half")


@dataclass(frozen=True)
class Spellcasting:
    """One of a caster's lists, with its spells looked up."""

    list: SpellList
    castings: tuple[Casting, ...]
    """In the order of the list."""
    has_combat_casting: bool = False
    """Whether its caster has that Pathfinder feat."""
