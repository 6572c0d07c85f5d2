"""An attack as the rules see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sheetgen.systems.hero.dice import AttackType, HeroDice

Against = Literal["physical", "energy", "mental", "none"]


@dataclass(frozen=True)
class Power:
    """An attack with its dice parsed and its defaults settled. `model.Attack` describes each key."""

    name: str
    dice: HeroDice
    type: AttackType
    against: Against
    armor_piercing: bool
    stun_multiplier_bonus: int
    endurance: int
    charges: int | None
    ocv: int | None
    main: bool
    plus: tuple[str, ...]
    text: str

    @property
    def free_text(self) -> str:
        """All that it does besides its dice."""
        return ". ".join([*self.plus, self.text])

    @property
    def is_killing(self) -> bool:
        """Whether the dice give BODY, which a further die multiplies into STUN."""
        return self.type == "killing"

    @property
    def is_mental_effect(self) -> bool:
        """Whether it deals no damage, and its total is read against EGO."""
        return self.type == "mental"

    @property
    def attacks_the_mind(self) -> bool:
        """Whether it uses OMCV and DMCV, as a mental effect does, and also a blast of mental damage."""
        return self.against == "mental"

    @property
    def deals_body(self) -> bool:
        """Whether it deals BODY as well as STUN."""
        return self.against in ("physical", "energy")


def main_power(powers: Sequence[Power]) -> Power | None:
    """The damaging power marked `main`, or else the first."""
    damaging = [power for power in powers if not power.is_mental_effect]
    for power in damaging:
        if power.main:
            return power
    return damaging[0] if damaging else None
