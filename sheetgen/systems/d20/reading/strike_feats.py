"""Reading the feats that change a blow. Where anything is in doubt, the result is None."""

import re
from fractions import Fraction

from sheetgen.dice.expression import Dice, Number, Sum
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.base_attack import base_attack, has_feat, size_bonus
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.strike_feats import POWER_ATTACK, VITAL_STRIKES, Force, PowerAttack, VitalStrike

_NATURAL = ("bite", "claw", "gore", "hoof", "pincer", "slam", "sting", "tail", "talon", "tentacle", "wing")
_SECONDARY_PENALTY = 5
_MULTIATTACK_PENALTY = 2
# Below this, a Strength modifier and one and a half times it are the same number.
_LEAST_TELLING_STRENGTH = 2
# "axe +10 (1d12+18) with Power Attack", or "w/ PA"
_ALREADY_COUNTED = regex(r"power attack|vital strike|\bPA\b", re.I)
# The 1 of "+1 longsword"
_ENHANCEMENT = regex(r"\+([1-9])\b")
# "mwk longsword"
_MASTERWORK = regex(r"\b(?:mwk|masterwork)\b", re.I)


def read_power_attack(monster: Monster) -> PowerAttack | None:
    """Its Power Attack, if the rules account for the bonus and the damage of every melee attack."""
    if not _has_uncounted(monster, POWER_ATTACK):
        return None
    base, size, strength = base_attack(monster), size_bonus(monster), monster.modifier("str")
    if not base or base < 0 or size is None or strength is None or strength < _LEAST_TELLING_STRENGTH:
        return None
    forces = {}
    for attack in _blows(monster):
        if not attack.ranged:
            force = _force(attack, monster, base + size + strength, strength)
            if force is None:
                return None
            forces[attack] = force
    return PowerAttack(base, forces) if forces else None


def read_vital_strike(monster: Monster) -> VitalStrike | None:
    """Its best Vital Strike, if every attack has plain weapon dice."""
    name = next((name for name in VITAL_STRIKES if _has_uncounted(monster, name)), None)
    if name is None:
        return None
    means = {}
    for attack in _blows(monster):
        weapon = _weapon_damage(attack)
        if weapon is None:
            return None
        means[attack] = weapon[0]
    return VitalStrike(name, means) if means else None


def has_weapon_finesse(monster: Monster) -> bool:
    """Whether any of its stats names that feat."""
    return any("weapon finesse" in text.lower() for text in monster.entry.stats.values())


def _has_uncounted(monster: Monster, feat: str) -> bool:
    """Whether it has the Core feat, and no attack of its own has either feat worked in."""
    if not monster.ruleset.has_maneuvers or not has_feat(monster, feat):
        return False
    is_mythic = "mythic" in monster.entry.kind.lower() or has_feat(monster, "mythic")
    texts = [action.text for action in monster.actions if action.attacks]
    texts += [action.name for action in monster.actions]
    texts += [routine.name for routine in monster.routines]
    return not is_mythic and not any(map(_ALREADY_COUNTED.search, texts))


def _blows(monster: Monster) -> list[Attack]:
    return [attack for attack, _ in monster.attacks if attack.damage and not attack.touch]


def _weapon_damage(attack: Attack) -> tuple[Fraction, int] | None:
    """The mean of its weapon's dice and the number added to them, for damage such as "2d6+5"."""
    part = attack.damage[0]
    dice, *rest = part.dice.terms if isinstance(part.dice, Sum) else (part.dice,)
    if part.extra or not isinstance(dice, Dice) or not all(isinstance(term, Number) for term in rest):
        return None
    return dice.mean, sum(term.lowest for term in rest)


def _force(attack: Attack, monster: Monster, full_bonus: int, strength: int) -> Force | None:
    """A line does not say how an attack is made, so its bonus and its damage must agree on that."""
    weapon = _weapon_damage(attack)
    if weapon is None or not attack.bonuses:
        return None
    words = name_words(attack.name)
    found = _ENHANCEMENT.match(attack.name)
    enhancement = int(found[1]) if found else 0
    from_strength = weapon[1] - enhancement
    if _has_feat_for(monster, "Weapon Specialization", words):
        from_strength -= 2
    full_bonus += enhancement or bool(_MASTERWORK.search(attack.name))
    full_bonus += _has_feat_for(monster, "Weapon Focus", words)

    mighty = strength * 3 // 2
    if attack.bonuses[0] == full_bonus:
        return {strength: Force.USUAL, mighty: Force.MIGHTY}.get(from_strength)
    penalty = _MULTIATTACK_PENALTY if has_feat(monster, "Multiattack") else _SECONDARY_PENALTY
    # A dragon's tail is secondary, though it adds more of its Strength.
    has_lesser_damage = from_strength == strength // 2 or ("tail" in words and from_strength == mighty)
    is_natural = any(word in _NATURAL for word in words)
    if is_natural and has_lesser_damage and attack.bonuses[0] == full_bonus - penalty:
        return Force.SECONDARY
    return None


def _has_feat_for(monster: Monster, feat: str, words: tuple[str, ...]) -> bool:
    """Whether it has the feat for the weapon whose name ends in these words."""
    return any(has_feat(monster, f"{feat} {' '.join(words[start:])}") for start in range(len(words)))
