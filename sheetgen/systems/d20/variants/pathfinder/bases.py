"""Which ability each of a creature's rolls is based on. A stat block does not print that."""

import re

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.base_attack import base_attack, has_feat, size_bonus
from sheetgen.systems.d20.reading.pathfinder.damage import is_physical
from sheetgen.systems.d20.reading.vitals import read_stat
from sheetgen.systems.d20.variants.pathfinder.shift import Basis

_TINY = 2
# "longsword" or "heavy mace". Natural and light weapons, rapiers, whips and spiked chains are not here.
_TOO_HEAVY_FOR_FINESSE = regex(
    r"\b(?:(?:long|great|broad|bastard|temple|bladed) ?sword|(?:battle|great|war) ?axe|(?:great)?club"
    r"|(?:short|long)?spear|(?:quarter)?staff|heavy (?:mace|pick|shield)|(?:war|lucerne) ?hammer|flail"
    r"|morningstar|scimitar|falchion|falcata|katana|khopesh|cutlass|trident|lance|glaive|guisarme|halberd"
    r"|ranseur|bardiche|naginata|scythe|maul|earth ?breaker|urgrosh)(?:e?s)?\b",
    re.I,
)
# "light crossbow" or "longbow", whose damage owes nothing to Strength unless it is composite
_LAUNCHER = regex(r"(?:bow|blowgun|pistol|musket|rifle|revolver|blunderbuss|bomb|ray)s?\b", re.I)
# "composite longbow", or "comp. longbow"
_COMPOSITE = regex(r"\bcomp(?:osite)?\b", re.I)
# "+1 agile rapier"
_AGILE = regex(r"\bagile\b", re.I)
# "Climb"; and 3.5's "Jump"
_STRENGTH_SKILL = regex(r"\b(?:climb|swim|jump)\b", re.I)
# "Stealth"; and 3.5's "Move Silently"
_DEXTERITY_SKILL = regex(
    r"\b(?:acrobatics|disable device|escape artist|fly|ride|sleight of hand|stealth"
    r"|balance|hide|move silently|open lock|tumble|use rope)\b",
    re.I,
)


def hit_basis(monster: Monster, attack: Attack) -> Basis:
    """Dexterity at range, for a creature with no Strength, and with Weapon Finesse. Otherwise Strength."""
    if attack.ranged or _has_no_strength(monster):
        return Basis.DEX
    if _TOO_HEAVY_FOR_FINESSE.search(attack.name):
        return Basis.STR_OR_CON
    return melee_basis(monster)


def melee_basis(monster: Monster) -> Basis:
    """The basis of its natural weapons and its touches."""
    return Basis.DEX if _has_no_strength(monster) or _uses_finesse(monster) else Basis.STR_OR_CON


def damage_basis(monster: Monster, attack: Attack) -> Basis:
    """Strength for what is swung or thrown, and for composite bows. Not for a touch, nor for energy."""
    if _AGILE.search(attack.name) and not attack.ranged:
        return Basis.DEX
    is_energy = bool(attack.damage) and not is_physical(attack.damage[0].type)
    is_launched = attack.ranged and _LAUNCHER.search(attack.name) and not _COMPOSITE.search(attack.name)
    if attack.touch or is_energy or is_launched or _has_no_strength(monster):
        return Basis.OTHER
    return Basis.STR_OR_CON


def maneuver_basis(monster: Monster) -> Basis:
    """Dexterity if it is Tiny or smaller, or has Agile Maneuvers or no Strength."""
    is_tiny = (size_bonus(monster) or 0) >= _TINY
    if is_tiny or has_feat(monster, "Agile Maneuvers") or _has_no_strength(monster):
        return Basis.DEX
    return Basis.STR_OR_CON


def fortitude_basis(monster: Monster) -> Basis:
    """Constitution, unless it has none, as undead and constructs have not."""
    if _lacks(monster, "con") or re.search(r"\b(?:undead|construct)\b", monster.entry.kind, re.I):
        return Basis.OTHER
    return Basis.STR_OR_CON


def skill_basis(skill: str) -> Basis:
    """The ability of the skill with this name."""
    skill = skill.partition("(")[0]
    if _STRENGTH_SKILL.search(skill):
        return Basis.STR_OR_CON
    return Basis.DEX if _DEXTERITY_SKILL.search(skill) else Basis.OTHER


def _lacks(monster: Monster, ability: str) -> bool:
    """Whether the score is typed as a dash."""
    return ability in monster.abilities and monster.modifier(ability) is None


def _has_no_strength(monster: Monster) -> bool:
    return _lacks(monster, "str") or "incorporeal" in monster.entry.kind.lower()


def _uses_finesse(monster: Monster) -> bool:
    """By its feats; or if none are typed, by whether it needs its Dexterity to reach its melee bonus."""
    strength, dexterity = monster.modifier("str"), monster.modifier("dex")
    if strength is not None and dexterity is not None and strength > dexterity:
        return False
    if read_stat(monster.entry.stats, "feats").text:
        return has_feat(monster, "Weapon Finesse")
    base, size = base_attack(monster), size_bonus(monster)
    if strength is None or dexterity is None or base is None or size is None or strength == dexterity:
        return False
    bonuses = [bonus for attack, _ in monster.attacks if not attack.ranged for bonus in attack.bonuses]
    return bool(bonuses) and max(bonuses) >= base + size + dexterity
