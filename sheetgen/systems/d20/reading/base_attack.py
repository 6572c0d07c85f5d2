"""A Pathfinder creature's base attack bonus, and the CMB and CMD that follow from it."""

import re
from fractions import Fraction

from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.vitals import read_stat

_SIZE_BONUSES = {
    "fine": 8,
    "diminutive": 4,
    "tiny": 2,
    "small": 1,
    "medium": 0,
    "large": -1,
    "huge": -2,
    "gargantuan": -4,
    "colossal": -8,
}
# For each creature type, the sides of its racial Hit Die.
_HIT_DICE = {
    "fey": 6,
    **dict.fromkeys(("aberration", "animal", "humanoid", "ooze", "plant", "undead", "vermin"), 8),
    **dict.fromkeys(("construct", "magical beast", "monstrous humanoid", "outsider"), 10),
    "dragon": 12,
}
_ATTACK_PER_DIE = {6: Fraction(1, 2), 8: Fraction(3, 4), 10: Fraction(1), 12: Fraction(1)}
# "Large", of "CE Large outsider (demon)"
_SIZE = regex(rf"\b({'|'.join(_SIZE_BONUSES)})\b", re.I)
# "Large outsider (demon)", at the end, where any class levels would be
_TYPE = regex(rf"{_SIZE.pattern} (?P<type>{'|'.join(_HIT_DICE)})(?: ?\([^()0-9]*\))?$", re.I)
# "8d8", of "84 (8d8+48)"
_DICE = regex(r"\b([0-9]{1,3})d([0-9]{1,2})\b")
_MANEUVER_FEAT_BONUS = 2


def size_bonus(monster: Monster) -> int | None:
    """What its size adds to its attacks and its AC, if its size is given."""
    size = _SIZE.search(monster.entry.kind)
    return _SIZE_BONUSES[size[1].lower()] if size else None


def has_feat(monster: Monster, feat: str) -> bool:
    """Whether the feat is among its stats."""
    return loose_form(feat) in loose_form(read_stat(monster.entry.stats, "feats").text)


def base_attack(monster: Monster) -> int | None:
    """The printed bonus; or else that of its Hit Dice, if they are all racial."""
    printed = read_stat(monster.entry.stats, "baseatk", "baseattack", "baseattackbonus", "bab").value
    dice = _racial_hit_dice(monster)
    if printed is not None or dice is None:
        return printed
    count, sides = dice
    return int(count * _ATTACK_PER_DIE[sides])


def estimated_cmb(monster: Monster) -> int | None:
    """Its CMB by the rules, without any bonus that only its abilities tell of."""
    base, size = base_attack(monster), size_bonus(monster)
    if base is None or size is None or _is_swarm(monster):
        return None
    is_agile = size >= _SIZE_BONUSES["tiny"] or has_feat(monster, "Agile Maneuvers")
    modifier = monster.modifier("dex" if is_agile else "str")
    return None if modifier is None else base + modifier - size


def estimated_cmd(monster: Monster) -> int | None:
    """Its CMD by the rules. Touch AC has the 10, Dexterity, dodge and deflection, but size the wrong way."""
    base, size = base_attack(monster), size_bonus(monster)
    strength, touch = monster.modifier("str"), monster.armor.touch
    if base is None or size is None or strength is None or touch is None or _is_swarm(monster):
        return None
    if has_feat(monster, "Defensive Combat Training"):
        base = max(base, sum(int(count) for count, _ in _DICE.findall(monster.entry.hp)))
    return touch + base + strength - 2 * size


def maneuver_feat_bonus(monster: Monster, maneuver: str) -> int:
    """What feats such as Improved Grapple and Greater Grapple add to a maneuver."""
    feats = [f"{grade} {maneuver}" for grade in ("Improved", "Greater")]
    return _MANEUVER_FEAT_BONUS * sum(has_feat(monster, feat) for feat in feats)


def _racial_hit_dice(monster: Monster) -> tuple[int, int] | None:
    """Their number and their sides, unless there is a sign of class levels or of another game's dice."""
    kind = _TYPE.search(monster.entry.kind)
    dice = _DICE.findall(monster.entry.hp)
    has_class = re.search("[0-9]", monster.entry.kind) or read_stat(monster.entry.stats, "class").text
    if not kind or has_class or len(dice) != 1:
        return None
    count, sides = map(int, dice[0])
    return (count, sides) if sides == _HIT_DICE[kind["type"].lower()] else None


def _is_swarm(monster: Monster) -> bool:
    return "swarm" in monster.entry.kind.lower()
