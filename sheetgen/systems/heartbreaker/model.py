"""Heartbreaker creatures and characters."""

from typing import Annotated

from pydantic import Field

from sheetgen.source.fields import Model, Name, OneOrMany, Text, Whole
from sheetgen.systems.entries import Creature, Entry, within_attack_limit
from sheetgen.systems.heartbreaker.check import FACES, MOST_BONUS
from sheetgen.systems.heartbreaker.rules import Dc

Bonus = Annotated[int, Whole(-MOST_BONUS, MOST_BONUS)]
Range = Annotated[int, Whole(0, FACES)]


class Attack(Model):
    """One way of attacking: the check that lands it, and the damage that it then threatens."""

    name: Name = Field(description="The weapon, or the way of attacking.")
    bonus: Bonus | None = Field(None, description="Of the attack check. With none, the attack always lands.")
    threat: Range = Field(1, description="Threat range of the attack check: 3 is 18 to 20.")
    error: Range = Field(1, description="Error range of the attack check: 3 is 1 to 3.")
    dc: Dc | None = Field(
        None, description="Of the Damage Save that it forces, such as 12 for a cudgel. With none, no damage."
    )
    damage_bonus: Bonus | None = Field(None, description="Of its Damage Check. By default, dc − base_dc.")
    text: Text = Field("", description="Anything else that it does. Printed, and not counted in the odds.")

    @property
    def does_damage(self) -> bool:
        """Whether a roll for damage follows when it lands."""
        return self.dc is not None or self.damage_bonus is not None


class Fighter(Entry):
    """The keys that creatures and characters share."""

    fortitude: Bonus | None = Field(
        None, description="The bonus of Damage Saves and death saves, such as 1 for a bandit or 5 for a hero."
    )
    reflex: Bonus | None = Field(None, description="The bonus of defense checks.")
    will: Bonus | None = Field(None, description="The bonus of Will saves.")
    armor: Range = Field(
        1, description="Threat range of its Damage Saves: 1 for none, 2 or 3 light, 10 heavy."
    )
    initiative: Bonus | None = Field(None, description="The bonus for turn order. By default, Reflex.")
    attack: Annotated[tuple[Attack, ...], OneOrMany, within_attack_limit("attacks")] = Field(
        (), description="The first that does damage is the main one. The odds count one a round."
    )

    @property
    def initiative_bonus(self) -> int:
        """What it adds for turn order."""
        if self.initiative is not None:
            return self.initiative
        return self.reflex or 0


class HeartbreakerCreature(Fighter, Creature):
    """A monster, or anyone else that the GM plays."""


class HeartbreakerPc(Fighter):
    """A player's character."""
