"""Strikes, saves and damage as cards and sheets word them."""

from collections.abc import Sequence

from sheetgen.dice.expression import Expression
from sheetgen.numbers import MINUS, signed
from sheetgen.systems.pathfinder_2e.analysis.means import damage_mean, strike_mean
from sheetgen.systems.pathfinder_2e.checks import Degree, multiple_attack_penalty
from sheetgen.systems.pathfinder_2e.combatant import Damage, SaveEffect, Strike


def dice_text(dice: Expression) -> str:
    """Such as "1d8−1"."""
    return str(dice).replace("-", MINUS)


def damage_text(parts: Sequence[Damage]) -> str:
    """Such as "2d8+6 piercing + 1d6 persistent fire"."""
    texts = []
    for part in parts:
        words = {"plain": "{}", "persistent": "persistent {}", "splash": "{} splash"}[part.kind]
        texts.append(" ".join([dice_text(part.dice), *words.format(part.type).split()]))
    return " + ".join(texts)


def mean_and_dice(parts: Sequence[Damage], mean: int | None = None) -> str:
    """Such as "**15** (2d8+6) piercing", or "**18** (2d8+6 piercing + 1d6 fire) plus 1d4 persistent fire"."""
    at_once = [part for part in parts if part.kind != "persistent"]
    later = damage_text([part for part in parts if part.kind == "persistent"])
    if mean is None:
        mean = damage_mean(at_once)
    if not at_once or mean is None:
        return damage_text(parts)
    first = at_once[0]
    if len(at_once) > 1 or first.kind == "splash":
        text = f"**{mean}** ({damage_text(at_once)})"
    elif first.dice.dice_count:
        text = f"**{mean}** ({dice_text(first.dice)}) {first.type}".strip()
    else:
        text = f"**{mean}** {first.type}".strip()
    return f"{text} plus {later}" if later else text


def hit_text(strike: Strike) -> str:
    """Such as "**15** (2d8+6) piercing plus Grab; crit 34". Its traits and its `rest` are not in it."""
    damage = mean_and_dice(strike.damage, strike_mean(strike))
    hit = " plus ".join(filter(None, [damage, *strike.riders]))
    return "; ".join(filter(None, [hit, critical_text(strike)]))


def critical_text(strike: Strike) -> str:
    """Such as "crit 34", with any deadly or fatal dice counted. Empty if a critical hit adds no damage."""
    mean = strike_mean(strike, Degree.CRITICAL_SUCCESS)
    return f"crit\N{NO-BREAK SPACE}{mean}" if mean and mean != strike_mean(strike) else ""


def bonus_text(strike: Strike) -> str:
    """Such as "+15/+11/+7"."""
    penalties = [multiple_attack_penalty(before, strike.is_agile) for before in range(3)]
    return "/".join(signed(strike.bonus - penalty) for penalty in penalties)


def save_text(effect: SaveEffect) -> str:
    """Such as "Ref 22"."""
    return f"{effect.save.title()} {effect.dc}"
