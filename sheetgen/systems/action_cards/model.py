"""Action Cards entries: weapons, armor, healing schedules, creatures and characters."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from sheetgen import limits
from sheetgen.source.fields import Choice, Flag, Name, OneOrMany, Text, Whole
from sheetgen.systems.action_cards.pool import SIDES
from sheetgen.systems.action_cards.rules import Factor, Levels, MinorLevels, Target, Wounds
from sheetgen.systems.action_cards.wound_points import MOST_WOUND_POINTS, STANDARD_WOUND_POINTS
from sheetgen.systems.entries import Creature, Entry, Reference, within_attack_limit

WeightClass = Literal["light", "medium", "heavy"]
Weight = Annotated[WeightClass, Choice()]
Care = Literal["rest", "treated", "active"]
Emergency = Literal["first aid", "advanced"]
Shift = Annotated[int, Whole(1 - SIDES, SIDES - 1)]
ExtraDice = Annotated[int, Whole(-20, 20)]

POWER_WOUNDS = 3
POWER_DICE = 4

_CARE_SPELLINGS = Choice({"resting": "rest", "treatment": "treated"})
_EMERGENCY_SPELLINGS = Choice({"magic": "advanced", "magical": "advanced", "surgery": "advanced"})


class Armor(Entry):
    """A kind of armor, which fighters and weapons refer to by name."""

    weight: Weight | None = Field(None, alias="class", description="It bears on defense pulls.")
    target: Target = Field(description="What a d10 needs to wound through it: 7 for 7+.")
    dr: Wounds = Field(0, description="Comes off the wounds of each blow.")


class Weapon(Entry):
    """A weapon or a power: the wounds that it always deals, and the dice that it throws for more."""

    weight: Weight | None = Field(None, alias="class", description="Light weapons act first, and heavy last.")
    wounds: Wounds | None = Field(None, description="What every blow deals. A power's default is 3.")
    dice: Annotated[int, Whole(0, limits.DICE)] | None = Field(
        None, description="The d10s thrown for further wounds. A power's default is 4."
    )
    power: Flag = Field(False, description="Magic, psionics or the like: 3 wounds + 4 dice.")
    boosts: Annotated[int, Whole(0, 20)] = Field(0, description="2 dice each, or 1 with an unusual effect.")
    effect: Text = Field("", description="An unusual effect. Printed, and not counted in the odds.")
    ignores_armor: Flag = Field(False, description="Every target counts as unarmored. An unusual effect.")
    bonus_dice: ExtraDice = Field(0, description="Dice added or taken away, as for fine or poor make.")
    target_shift: Shift = Field(0, description="Added to every armor's target: -1 makes 7+ into 6+.")
    against: dict[str, Shift] = Field({}, description="A further target shift for each armor named.")

    needs_every: ClassVar[tuple[str, ...]] = ("armor",)

    @property
    def base_wounds(self) -> int:
        """What every blow deals, before dice and DR."""
        if self.wounds is not None:
            return self.wounds
        if self.power:
            return POWER_WOUNDS
        return 0

    @property
    def base_dice(self) -> int:
        """Its dice before boosts and bonuses."""
        if self.dice is not None:
            return self.dice
        if self.power:
            return POWER_DICE
        return 0

    @property
    def dice_per_boost(self) -> int:
        """The dice that each boost adds. An unusual effect halves them."""
        if self.effect or self.ignores_armor:
            return 1
        return 2

    def total_dice(self, extra: int = 0) -> int:
        """All the dice of one blow, with any `extra` that its wielder adds."""
        return max(0, self.base_dice + self.boosts * self.dice_per_boost + self.bonus_dice + extra)

    def references(self) -> tuple[Reference, ...]:
        """The armors that `against` names."""
        return tuple(Reference(("armor",), name, ("against", name)) for name in self.against)

    @model_validator(mode="after")
    def _check_damage(self) -> Self:
        if self.wounds is None and self.dice is None and not self.power:
            raise ValueError('needs "wounds" and "dice", or power = true.')
        if self.total_dice() > limits.DICE:
            raise ValueError(f"throws {self.total_dice()} dice, over the limit of {limits.DICE}. Use fewer.")
        return self


class Healing(Entry):
    """A healing schedule: the times of every wound level, or the way back from one."""

    start: Name | None = Field(None, alias="from", description="The wound level to count from.")
    care: Annotated[Care, _CARE_SPELLINGS] | None = Field(
        None, description="How the patient spends the time. By default all three are shown."
    )
    emergency: Annotated[Emergency, _EMERGENCY_SPELLINGS] | None = Field(
        None, description='The one emergency treatment, given at the start. It needs "from".'
    )
    scale: Factor | None = Field(None, description="Multiplies the times, in place of healing_scale.")
    level: Levels = Field((), description="This schedule's own wound levels, the lightest first.")
    minor_levels: MinorLevels | None = Field(None, description="How many levels first aid can help.")

    @model_validator(mode="after")
    def _check_emergency_has_a_start(self) -> Self:
        if self.emergency and self.start is None:
            raise ValueError('has "emergency" but no level to treat. Add one, such as from = "Injured".')
        return self


class Fighter(Entry):
    """The keys that creatures and characters share."""

    wound_points: Annotated[int, Whole(1, MOST_WOUND_POINTS)] = Field(
        STANDARD_WOUND_POINTS, description="12, and 2 more for each 5 character points."
    )
    weapons: Annotated[tuple[Name, ...], OneOrMany, within_attack_limit("weapons")] = Field(
        (), description="Names of weapon entries. The first is the main one, and sets initiative."
    )
    armor: Name | None = Field(None, description="The name of an armor entry. Leave it out for none.")
    strong: Flag = Field(False, description="One more die with every weapon but a power.")
    bonus_dice: ExtraDice = Field(0, description="Dice added to every blow, or taken away.")
    initiative: Annotated[int, Whole(-20, 20)] = Field(
        0, description="Within a class, the highest acts first."
    )

    needs_every: ClassVar[tuple[str, ...]] = ("armor",)

    def references(self) -> tuple[Reference, ...]:
        """Its weapons and its armor."""
        references = []
        for position, name in enumerate(self.weapons):
            references.append(Reference(("weapon",), name, ("weapons", position)))
        if self.armor:
            references.append(Reference(("armor",), self.armor, ("armor",)))
        return tuple(references)


class ActionCardsCreature(Fighter, Creature):
    """A monster, or anyone else that the GM plays."""

    mook: Flag = Field(False, description="Acts last in its class, and gets no defense pull.")


class ActionCardsPc(Fighter):
    """A player's character."""
