"""The keys of an `effect`."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from sheetgen import limits
from sheetgen.source.fields import DamageText, Model, Name, Text, Whole
from sheetgen.systems.cinematic.options import TOP_BARRIER, read_bonuses, read_critical
from sheetgen.systems.cinematic.rules import ChartChoices, Location
from sheetgen.systems.entries import Entry

_MOST_SECONDARIES = 8

Count = Annotated[int, Whole(1, limits.ATTACKS)]
Barrier = Annotated[int, Whole(0, TOP_BARRIER)]
Critical = Annotated[
    int, BeforeValidator(read_critical), WithJsonSchema({"type": ["integer", "string", "boolean"]})
]
Bonuses = Annotated[
    tuple[int, ...], BeforeValidator(read_bonuses), WithJsonSchema({"type": ["integer", "string", "array"]})
]


def _bonus_per_attack(bonuses: tuple[int, ...] | None, count: int | None) -> tuple[int | None, ...]:
    """A bonus, or None, for each attack. Several bonuses say how many attacks there are."""
    if bonuses is None:
        return (None,) * (count or 1)
    if len(bonuses) == 1:
        return bonuses * (count or 1)
    if count not in (None, len(bonuses)):
        raise ValueError(f"has {len(bonuses)} bonuses for {count} attacks. Give one bonus, or one for each.")
    return bonuses


class _Part(Model):
    """The keys of any named dice inside an effect."""

    name: Name = Field(description='Such as "bite" or "BODY".')
    damage: DamageText = Field(description='The dice of one attack, such as "1d6+4".')
    critical: Critical | None = Field(None, description="Its own multiplier. By default, the effect's.")


class UnlikeAttack(_Part):
    """An `[[effect.attack]]`: an attack with dice of its own, merged into the effect's roll."""

    attacks: Count | None = Field(None, description="How many of this attack. By default 1.")
    barrier: Barrier | None = Field(None, description="Its own barrier. By default, the effect's.")
    bonus: Bonuses | None = Field(None, description="Its own bonus to hit. By default, the effect's.")

    @model_validator(mode="after")
    def _check_bonuses(self) -> Self:
        _bonus_per_attack(self.bonus, self.attacks)
        return self


class Secondary(_Part):
    """An `[[effect.secondary]]`: something more that every attack deals, such as BODY."""

    barrier: Barrier = Field(0, description="Comes off this effect, from each attack.")
    location: Location | None = Field(None, description="Its own top multiplier. By default, the effect's.")


class Effect(ChartChoices, Entry):
    """An `[[effect]]`: any dice of any game, to be merged into one roll."""

    damage: DamageText | None = Field(None, description='The dice of one attack, such as "1d8+6".')
    attacks: Count | None = Field(None, description="How many such attacks are merged. By default 1.")
    critical: Critical | None = Field(
        None, description="The critical multiplier. With one, the die is a d12."
    )
    barrier: Barrier = Field(0, description="Armor or reduction that comes off each attack.")
    bonus: Bonuses | None = Field(None, description='To hit, such as 8 or "+18/+13/+8". Prints their mean.')
    one_roll: Annotated[int, Whole(1, 20)] | None = Field(
        None, description="The lowest d20 roll that hits. The same d20 then gives the damage."
    )
    attack: tuple[UnlikeAttack, ...] = Field((), description="Unlike attacks, merged into the same roll.")
    label: Text = Field("", description='What the damage is called, such as "STUN".')
    secondary: tuple[Secondary, ...] = Field((), description="Further effects read from the same roll.")
    end: Annotated[int, Whole(0, 9999)] = Field(0, description="The endurance that one attack costs.")

    def own_bonuses(self) -> tuple[int | None, ...]:
        """The bonus of each attack that the effect's own `damage` stands for."""
        if not self.damage:
            return ()
        return _bonus_per_attack(self.bonus, self.attacks)

    def bonuses_of(self, attack: UnlikeAttack) -> tuple[int | None, ...]:
        """The bonus of each attack that an unlike attack stands for. It inherits only a single bonus."""
        bonuses = attack.bonus
        if bonuses is None and self.bonus and len(self.bonus) == 1:
            bonuses = self.bonus
        return _bonus_per_attack(bonuses, attack.attacks)

    def all_bonuses(self) -> list[int | None]:
        """The bonus, or None, of every attack that is merged."""
        bonuses = list(self.own_bonuses())
        for attack in self.attack:
            bonuses += self.bonuses_of(attack)
        return bonuses

    @model_validator(mode="after")
    def _check_keys_agree(self) -> Self:
        if not (self.damage or self.attack):
            raise ValueError('needs "damage". Add a line such as damage = "1d8+6".')
        if not self.damage and (self.attacks or len(self.bonus or ()) > 1):
            key = "attacks" if self.attacks else "bonus"
            raise ValueError(f'has no "damage" for its "{key}". Move "{key}" into an [[effect.attack]].')
        bonuses = self.all_bonuses()
        if len(bonuses) > limits.ATTACKS:
            raise ValueError(f"has {len(bonuses):,} attacks, over the limit of {limits.ATTACKS}.")
        if None in bonuses and set(bonuses) != {None}:
            raise ValueError('has a "bonus" for only some of its attacks. Give each one a bonus, or none.')
        if len(self.secondary) > _MOST_SECONDARIES:
            raise ValueError(f"has more secondary effects than the limit of {_MOST_SECONDARIES}.")
        return self
