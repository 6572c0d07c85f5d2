"""Power Attack and Vital Strike on a monster's panel, as finished numbers."""

from collections.abc import Iterator, Mapping

from sheetgen.blocks import Prose
from sheetgen.numbers import signed
from sheetgen.systems.d20.analysis.feats import power_attack_means, power_attack_penalty, vital_strike_means
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.strike_feats import POWER_ATTACK


def feat_lines(monster: Monster) -> Iterator[Prose]:
    """A few words for each of the two that can be worked out."""
    if power := monster.power_attack:
        rolls = "to hit and CMB" if monster.maneuvers else "to hit"
        means = _means_text(power_attack_means(power))
        yield Prose(f"{signed(-power_attack_penalty(power))} {rolls}; {means}.", POWER_ATTACK)
    if vital := monster.vital_strike:
        means = _means_text(vital_strike_means(vital, monster.ruleset.least_damage))
        yield Prose(f"(one attack) {means}.", vital.name)


def _means_text(means: Mapping[Attack, int]) -> str:
    """Such as "claw **20**, slam **15**". Namesakes that differ are told apart by their rows' numbers."""
    texts = []
    for attack, mean in means.items():
        name = attack.name
        if any(other.name == name and means[other] != mean for other in means):
            name += f" ({attack.damage[0].dice})"
        texts.append(f"{name}\u00a0**{mean}**")
    return ", ".join(dict.fromkeys(texts))
