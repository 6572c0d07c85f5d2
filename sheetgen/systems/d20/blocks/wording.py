"""Attacks, damage and defenses as a card words them."""

from collections.abc import Iterable, Sequence

from sheetgen.dice.expression import Expression, Scaled
from sheetgen.numbers import MINUS, signed
from sheetgen.problems import series
from sheetgen.systems.d20.attacks import Attack, Damage
from sheetgen.systems.d20.ruleset import Ruleset

CHARACTERS_ACROSS = 4
"""The most characters whose columns fit one table."""


def dice_text(dice: Expression) -> str:
    """Such as "1d8−1"; or for an empowered spell, "10d6, ×1.5"."""
    if isinstance(dice, Scaled) and (dice.factor, dice.divisor) == (3, 2):
        return f"{dice_text(dice.inner)}, ×1.5"
    return str(dice).replace("-", MINUS)


def damage_text(parts: Sequence[Damage]) -> str:
    """Such as "1d8+4 slashing + 1d4 acid"."""
    texts = []
    for part in parts:
        texts.append(f"{dice_text(part.dice)} {part.type}".strip())
    return " + ".join(texts)


def bonus_text(attack: Attack) -> str:
    """Such as "+9/+4", or "+5 touch"."""
    text = "/".join(map(signed, attack.bonuses))
    if attack.touch and "touch" not in attack.name.lower():
        text += " touch"
    return text


def hit_text(attack: Attack, ruleset: Ruleset) -> str:
    """Such as "1d8+4 + 1d4 acid (19–20/×3), grab"."""
    critical = []
    if attack.threat < 20:
        critical.append(f"{attack.threat}–20")
    if attack.multiplier != 2 and ruleset.has_critical_multipliers:
        critical.append(f"×{attack.multiplier}")
    damage = damage_text(attack.damage)
    if damage and critical:
        damage += f" ({'/'.join(critical)})"
    if attack.two_handed:
        damage += f" ({attack.two_handed.dice} two-handed)"
    on_a_miss = ""
    if attack.half_on_miss:
        on_a_miss = "half on a miss"
    elif attack.miss_damage:
        on_a_miss = f"{damage_text(attack.miss_damage)} on a miss"
    return comma_list([damage, on_a_miss, *attack.riders]) or "no damage"


def protection_text(names: Iterable[str]) -> str:
    """Such as "DR 2/-, half piercing and slashing"."""
    texts = []
    halved = []
    for name in names:
        if name.startswith("half "):
            halved.append(name.removeprefix("half "))
        else:
            texts.append(name)
    if halved:
        texts.append(f"half {series(halved)}")
    return ", ".join(texts)


def comma_list(texts: Iterable[str]) -> str:
    """Those of the texts that are not empty, with commas between."""
    return ", ".join(text for text in texts if text)
