"""Attacks as numbers: what reading a stat block yields, and what the odds are worked out from.

A span is None, or absent, where the number is not printed in any text: a table gave it or changed it.
"""

from dataclasses import dataclass, field, replace
from typing import Literal

from sheetgen.dice.expression import Expression
from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.spans import Span

Edge = Literal["advantage", "disadvantage"] | None
"""Whether a d20 is rolled twice, and which of the two counts."""

SNEAK_ATTACK = "sneak attack"

# "grab", "prone", "DC 13 Con save". Any damage behind a 5e save is named by itself.
_HARMLESS_RIDER = regex(
    r"grab|grapple|trip|push|pull|prone|knock|restrain|entangle|distraction"
    r"|poisoned|frightened|blinded|paralyzed|paralysis|stun|DC [0-9]+ \w+ save$"
)


def net_edge(advantage: bool, disadvantage: bool) -> Edge:
    """The edge of a roll that has either, both or neither. The two cancel."""
    if advantage == disadvantage:
        return None
    if advantage:
        return "advantage"
    return "disadvantage"


def deals_no_damage(rider: str) -> bool:
    """Whether a rider is known to cost no hit points."""
    return bool(_HARMLESS_RIDER.match(rider))


@dataclass(frozen=True)
class ActionPlace:
    """Where an action or a routine is typed: the `number`th of its kind, from 0. Messages point to `key`."""

    kind: ActionKind
    number: int
    key: KeyPath

    @classmethod
    def in_list(cls, kind: ActionKind, number: int) -> "ActionPlace":
        """The place of an item in the list under the kind's own key."""
        return cls(kind, number, (kind.value, number))


@dataclass(frozen=True)
class Damage:
    """One part of a hit. `type` is lower case ("slashing", "fire"), or empty where the book gives none."""

    dice: Expression
    type: str = ""
    extra: bool = False
    """Marks Pathfinder's "plus 1d6 fire", which a critical does not multiply."""
    dice_span: Span | None = field(default=None, compare=False)
    average_span: Span | None = field(default=None, compare=False)
    """The 8 of "8 (1d10 + 3)"."""


@dataclass(frozen=True)
class Attack:
    """One weapon or limb, with a bonus for each iterative attack. No `damage` means none to hit points."""

    name: str
    bonuses: tuple[int, ...]
    damage: tuple[Damage, ...]
    threat: int = 20
    multiplier: int = 2
    ranged: bool = False
    touch: bool = False
    magical: bool = False
    bypasses: tuple[str, ...] = ()
    riders: tuple[str, ...] = ()
    """Short names of what goes with every hit, such as "grab" or "poison"."""
    left_out: tuple[str, ...] = ()
    """Names of damage that the numbers omit, because it hangs on a save or a condition."""
    thrown: bool = False
    """It is melee or ranged, as the creature chooses."""
    conditional: bool = False
    """It cannot be made every round: it recharges, or needs a prone target."""
    is_spell: bool = False
    """It is a spell attack, or its name marks it as a cantrip or a spell."""
    weapon_types: tuple[str, ...] = field(default=(), compare=False)
    """The damage types that its name stands for. They hold where its damage has no type."""
    miss_damage: tuple[Damage, ...] = ()
    half_on_miss: bool = False
    """A miss deals half the damage of a hit."""
    two_handed: Damage | None = None
    """What its first part is instead, with the weapon in two hands. No chart counts it."""
    bonus_spans: tuple[Span, ...] = field(default=(), compare=False)
    """One for each of `bonuses`, or none at all."""

    @property
    def hurts_on_a_miss(self) -> bool:
        """Whether it deals damage even when it misses."""
        return bool(self.miss_damage) or self.half_on_miss

    def name_with_count(self, count: int) -> str:
        """Such as "bite", or "2 × claws"."""
        if count == 1:
            return self.name
        return f"{count} × {self.name}"


@dataclass(frozen=True)
class Routine:
    """Attacks made in one round on one target, each with how many times its whole `bonuses` are rolled."""

    attacks: tuple[tuple[Attack, int], ...]
    left_out: tuple[str, ...] = ()
    """Names of what the routine also allows but no chart can count, such as a conditional attack."""

    @property
    def rolls(self) -> int:
        """How many attack rolls it makes."""
        return sum(len(attack.bonuses) * times for attack, times in self.attacks)

    @property
    def deals_damage(self) -> bool:
        """Whether any of its attacks costs hit points."""
        return any(attack.damage for attack, _ in self.attacks)

    @property
    def summary(self) -> str:
        """Such as "bite, 2 × claws"."""
        return ", ".join(attack.name_with_count(times) for attack, times in self.attacks)


@dataclass(frozen=True)
class AreaEffect:
    """What needs no roll to hit: a breath with its save, a swarm with none, or a gaze with no damage."""

    name: str
    damage: tuple[Damage, ...]
    dc: int | None = None
    save: str = ""
    """A key of `saves`, such as "dex" or "ref"."""
    half_on_save: bool = False
    left_out: tuple[str, ...] = ()
    dc_span: Span | None = field(default=None, compare=False)

    @property
    def printed_average(self) -> int:
        """Its damage on a failed save, as a book would give it."""
        return sum(max(0, part.dice.printed_average) for part in self.damage)


@dataclass(frozen=True)
class Rend:
    """Damage once a round, when `hits` of the attacks called `attack` (singular, lower case) land."""

    attack: str
    hits: int
    damage: tuple[Damage, ...]
    attack_names: tuple[str, ...] = ()
    """In a routine, the exact names of the attacks that count."""


@dataclass(frozen=True)
class AdvantageDamage:
    """What a hit deals besides with advantage, or as a sneak attack. With no type, it has the weapon's."""

    name: str
    """What the attacks leave it out under: "Sneak Attack" or "1d4 slashing"."""
    damage: Damage
    attack_names: tuple[str, ...]
    is_once_a_turn: bool = False
    is_instead: bool = False
    """Whether it takes the place of the hit's first part, and is not added."""

    def applied_to(self, attack: Attack) -> Attack:
        """The attack with this damage, if it is one of those that have it."""
        if attack.name not in self.attack_names or not attack.damage:
            return attack
        part = replace(self.damage, type=self.damage.type or attack.damage[0].type)
        if self.is_instead:
            return replace(attack, damage=(part, *attack.damage[1:]))
        return replace(attack, damage=(*attack.damage, part))


@dataclass(frozen=True)
class NamedRoutine:
    """A routine as a creature has it: "Multiattack", "Melee", "Power Attack".

    The `to_hit` and `damage_bonus` of a routine table are already in its attacks.
    """

    name: str
    routine: Routine
    place: ActionPlace
    advantage: Edge = None
    rend: Rend | None = None
    advantage_damage: tuple[AdvantageDamage, ...] = ()
    """At most one of them is once a turn. Only rows for advantage or a target off guard count them."""

    @property
    def is_typed(self) -> bool:
        """Whether a `routine` table gave it."""
        return self.place.kind is ActionKind.ROUTINE_TABLE

    @property
    def attacks(self) -> list[Attack]:
        """Its attacks, without their counts."""
        return [attack for attack, _ in self.routine.attacks]

    @property
    def attack_rolls(self) -> list[tuple[Attack, int]]:
        """Each attack roll of the round, with its bonus."""
        rolls = []
        for attack, times in self.routine.attacks:
            for bonus in attack.bonuses * times:
                rolls.append((attack, bonus))
        return rolls

    @property
    def has_touch(self) -> bool:
        """Whether any of its rolls is against touch AC."""
        return any(attack.touch for attack, _ in self.attack_rolls)

    @property
    def is_all_touch(self) -> bool:
        """Whether all of its rolls are against touch AC."""
        return all(attack.touch for attack, _ in self.attack_rolls)

    @property
    def is_partly_touch(self) -> bool:
        """Whether its odds depend on both AC and touch AC."""
        return self.has_touch and not self.is_all_touch

    @property
    def riders(self) -> list[str]:
        """The riders of all its attacks, each once."""
        riders: list[str] = []
        for attack in self.attacks:
            riders += attack.riders
        return list(dict.fromkeys(riders))

    @property
    def left_out(self) -> list[str]:
        """Damage and attacks that no chart counts, each once. Riders are listed apart."""
        names: list[str] = []
        for attack in self.attacks:
            names += attack.left_out
        names += self.routine.left_out
        return list(dict.fromkeys(names))

    @property
    def left_out_with_advantage(self) -> list[str]:
        """What is still left out of a row that counts the `advantage_damage`."""
        names: list[str] = []
        for attack in self.attacks:
            counted = [extra.name for extra in self.advantage_damage if attack.name in extra.attack_names]
            names += [name for name in attack.left_out if name not in counted]
        counted = [extra.name for extra in self.advantage_damage if extra.name == SNEAK_ATTACK]
        names += [name for name in self.routine.left_out if name not in counted]
        return list(dict.fromkeys(names))

    @property
    def not_included(self) -> list[str]:
        """All that its damage figures omit: its riders, then what is left out."""
        return list(dict.fromkeys(self.riders + self.left_out))
