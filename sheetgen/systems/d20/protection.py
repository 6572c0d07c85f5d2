"""What a target takes off a hit: damage reduction, resistances, immunities and vulnerabilities."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack, Damage, NamedRoutine
from sheetgen.systems.d20.vocabulary import ENERGY_TYPES, PHYSICAL_TYPES
from sheetgen.systems.spans import Span

WardEffect = Literal["immune", "resist", "vulnerable"]

WARDED_TYPES = (*PHYSICAL_TYPES, *ENERGY_TYPES, "negative", "positive")
"""The damage types that a ward can be against."""
CRITICAL_HITS = "critical hits"
"""Stands as the type of an immunity that makes every critical a plain hit."""

# "fire", of the damage type "fire or cold"
_WARDED_TYPE = regex(rf"\b(?:{'|'.join(WARDED_TYPES)})\b")
# "piercing", of the damage type "piercing/slashing"
_WORD = regex("[a-z]+")
_SAME_TYPE = {"electricity": "lightning", "sonic": "thunder"}
_SAME_QUALITY = {
    **dict.fromkeys(("magical", "+1"), "magic"),
    **dict.fromkeys(("silvered", "alchemical silver", "mithral"), "silver"),
    **dict.fromkeys(("adamantium", "adamantite"), "adamantine"),
    **dict.fromkeys(("b", "blunt", "bludgeon"), "bludgeoning"),
    **dict.fromkeys(("p", "pierce"), "piercing"),
    **dict.fromkeys(("s", "slash"), "slashing"),
    "law": "lawful",
    "chaos": "chaotic",
}
_WEAPON_WORDS = {
    *PHYSICAL_TYPES,
    "and",
    "or",
    "nonlethal",
    "precision",
    "sneak",
    "attack",
    "weapon",
    "damage",
}


def is_weapon_damage(damage_type: str) -> bool:
    """Whether DR applies to damage of this type. Damage with no type is a weapon's."""
    return set(_WORD.findall(damage_type)) <= _WEAPON_WORDS


def standard_type(damage_type: str) -> str:
    """One name for a damage type that the two games call differently."""
    return _SAME_TYPE.get(damage_type, damage_type)


def standard_quality(word: str) -> str:
    """One spelling for what an attack counts as: "silver" for "Silvered"."""
    word = word.strip().lower().replace("-", " ").removesuffix(" weapons")
    return _SAME_QUALITY.get(word, word)


def qualities_of(attack: Attack) -> frozenset[str]:
    """What an attack counts as, against DR and qualified resistances."""
    qualities = set(attack.bypasses)
    for part in attack.damage:
        if is_weapon_damage(part.type):
            qualities.update(_WORD.findall(part.type))
    if attack.damage and not _WARDED_TYPE.search(attack.damage[0].type):
        qualities.update(attack.weapon_types)
    qualities.add("ranged" if attack.ranged else "melee")
    if attack.magical:
        qualities.add("magic")
    return frozenset(qualities)


@dataclass(frozen=True)
class Reduction:
    """DR. It is overcome by an attack that has every quality of any one of `bypassed_by`."""

    amount: int
    bypassed_by: tuple[frozenset[str], ...]
    text: str
    only: frozenset[str] = frozenset()
    """It holds only against an attack with all of these qualities."""
    amount_span: Span | None = field(default=None, compare=False)

    def holds_against(self, qualities: set[str]) -> bool:
        """Whether it applies to an attack with these qualities."""
        return self.only <= qualities and not any(needed <= qualities for needed in self.bypassed_by)


@dataclass(frozen=True)
class Ward:
    """An immunity, a resistance or a vulnerability to one damage type."""

    effect: WardEffect
    type: str
    amount: int | None = None
    """What a resistance takes off. With None it takes off half."""
    unless: frozenset[str] = frozenset()
    """Any of these qualities overcomes it."""
    only: frozenset[str] = frozenset()
    """It holds only against an attack with all of these qualities."""

    def __str__(self) -> str:
        if self.effect != "resist":
            return f"{self.effect} to {self.type}"
        if self.amount is None:
            return f"half {self.type}"
        return f"{self.type} resistance {self.amount}"

    def holds_against(self, qualities: set[str]) -> bool:
        """Whether it applies to an attack with these qualities."""
        return self.only <= qualities and not self.unless & qualities


@dataclass(frozen=True)
class Protection:
    """All of a target's DR and wards."""

    reductions: tuple[Reduction, ...] = ()
    wards: tuple[Ward, ...] = ()

    @property
    def stops_criticals(self) -> bool:
        """Whether a critical is only a plain hit."""
        return any(ward.type == CRITICAL_HITS for ward in self.wards)

    def against_spells(self) -> "Protection":
        """The same without its DR, which a spell's damage ignores."""
        return replace(self, reductions=())

    def reduction(self, qualities: frozenset[str]) -> Reduction | None:
        """The best DR that an attack with these qualities does not overcome. DR does not stack."""
        standard = set(map(standard_quality, qualities))
        holding = [reduction for reduction in self.reductions if reduction.holds_against(standard)]
        return max(holding, key=lambda reduction: reduction.amount, default=None)

    def wards_against(self, damage_type: str, qualities: frozenset[str]) -> tuple[Ward, ...]:
        """The wards that change this damage: at most one immunity, resistance and vulnerability, in order."""
        if not self.wards:
            return ()
        types = set(map(standard_type, _WARDED_TYPE.findall(damage_type)))
        if not types and is_weapon_damage(damage_type):
            types = set(qualities.intersection(PHYSICAL_TYPES))
        # Weapon damage of no known type may be of any.
        is_unstated = not types and is_weapon_damage(damage_type)
        if is_unstated:
            types = set(PHYSICAL_TYPES)
        standard = set(map(standard_quality, qualities))
        holding = [ward for ward in self.wards if standard_type(ward.type) in types]
        applying = []
        for effect in ("immune", "resist", "vulnerable"):
            wards = [ward for ward in holding if ward.effect == effect and ward.holds_against(standard)]
            # Damage of several types is stopped only by a ward against them all.
            covers_all = {standard_type(ward.type) for ward in wards} == types
            if wards and (covers_all or (effect == "vulnerable" and not is_unstated)):
                best = max(wards, key=lambda ward: ward.amount or 0)
                if is_unstated:
                    best = replace(best, type="weapon damage")
                applying.append(best)
        return tuple(applying)

    def names_against(self, parts: Sequence[Damage], qualities: frozenset[str]) -> tuple[str, ...]:
        """Names whatever in it changes this damage, such as "DR 5/magic" and "half fire"."""
        names = []
        reduction = self.reduction(qualities)
        if reduction and any(is_weapon_damage(part.type) for part in parts):
            names.append(reduction.text)
        for part in parts:
            names += map(str, self.wards_against(part.type, qualities))
        return tuple(names)

    def names_against_attack(self, attack: Attack) -> tuple[str, ...]:
        """Names whatever in it changes the attack's damage, and what is assumed about the weapon."""
        names = list(self.names_against(attack.damage, qualities_of(attack)))
        if self.stops_criticals and attack.damage:
            names.append(f"immune to {CRITICAL_HITS}")
        if assumption := self.assumption_about(attack):
            names.append(assumption)
        return tuple(names)

    def names_against_routine(self, routine: NamedRoutine) -> tuple[str, ...]:
        """Names whatever in it changes the damage of the routine's attacks or of its rend, each once."""
        names: list[str] = []
        for attack in routine.attacks:
            names += self.names_against_attack(attack)
            if routine.rend and attack.name in routine.rend.attack_names:
                names += self.names_against(routine.rend.damage, qualities_of(attack))
        return tuple(dict.fromkeys(names))

    def assumption_about(self, attack: Attack) -> str:
        """Such as "lash taken as not slashing", if its type is not known and would matter. Else nothing."""
        qualities = qualities_of(attack)
        is_untyped = qualities.isdisjoint(PHYSICAL_TYPES)
        if not (is_untyped and any(is_weapon_damage(part.type) for part in attack.damage)):
            return ""
        reduction = self.reduction(qualities)
        types = [name for name in PHYSICAL_TYPES if self.reduction(qualities | {name}) != reduction]
        if not types:
            return ""
        return f"{attack.name} taken as not {' or '.join(types)}"
