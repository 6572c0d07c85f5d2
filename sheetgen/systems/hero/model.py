"""The keys of Hero System creatures, characters and house rules."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from sheetgen.problems import described, quoted
from sheetgen.source.fields import Choice, Flag, Model, Name, OneOrMany, Text, Texts, Whole
from sheetgen.systems.entries import Creature, Entry, Stat, distinct_states, within_attack_limit
from sheetgen.systems.hero.dice import AttackType, read_dice
from sheetgen.systems.hero.power import Against, Power


def _check_dice(text: str) -> str:
    read_dice(text)
    return text


def _read_share(value: object) -> int:
    """A percentage of damage reduction, such as 50 or "50%"."""
    text = str(value).replace(" ", "").removesuffix("%")
    if text not in ("0", "25", "50", "75"):
        raise ValueError(f"must be 0, 25, 50 or 75 (percent), not {described(value)}.")
    return int(text)


def _read_reduction(value: object) -> object:
    """A table passes as it is. A bare percentage is of both physical and energy damage."""
    if isinstance(value, dict | Reduction):
        return value
    return dict.fromkeys(("physical", "energy"), _read_share(value))


def _read_edition(value: object) -> int:
    text = str(value).strip().lower().removesuffix(" edition")
    for edition, word in ((5, "fifth"), (6, "sixth")):
        if text in (str(edition), f"{edition}e", f"{edition}th", word):
            return edition
    raise ValueError(f"must be 5 or 6, not {described(value)}.")


_NUMBER_OR_TEXT = WithJsonSchema({"type": ["integer", "string"]})
_TYPES = Choice({"k": "killing", "ka": "killing", "hka": "killing", "rka": "killing", "n": "normal"})
_DEFENSES = Choice({"pd": "physical", "ed": "energy", "md": "mental", "nnd": "none"})

Points = Annotated[int, Whole(0, 999)]
Pool = Annotated[int, Whole(1, 9999)]
CombatValue = Annotated[int, Whole(0, 99)]
Share = Annotated[int, BeforeValidator(_read_share), _NUMBER_OR_TEXT]


class Defense(Model):
    """The points that come off each hit, by the kind of damage."""

    pd: Points | None = Field(None, alias="physical", description="Total PD, resistant included.")
    ed: Points | None = Field(None, alias="energy", description="Total ED, resistant included.")
    rpd: Points = Field(0, alias="resistant_physical", description="The part of PD that is resistant.")
    red: Points = Field(0, alias="resistant_energy", description="The part of ED that is resistant.")
    md: Points = Field(0, alias="mental", description="Mental defense.")
    hardened: Flag = Field(False, description="Armor piercing does not halve it.")

    @model_validator(mode="after")
    def _check_resistant_is_a_part(self) -> Self:
        _check_resistant(self)
        return self


def _check_resistant(defense: Defense, opening: str = "has") -> None:
    parts = (("physical", defense.pd, defense.rpd), ("energy", defense.ed, defense.red))
    for key, total, resistant in parts:
        if resistant > (total or 0):
            raise ValueError(
                f'{opening} "resistant_{key}" above "{key}", which is the total. '
                f'Set "{key}" to {resistant} or more.'
            )


class DefenseChange(Model):
    """The defenses that differ in a state."""

    pd: Points | None = Field(None, alias="physical", description="Total PD, resistant included.")
    ed: Points | None = Field(None, alias="energy", description="Total ED, resistant included.")
    rpd: Points | None = Field(None, alias="resistant_physical", description="The resistant part of PD.")
    red: Points | None = Field(None, alias="resistant_energy", description="The resistant part of ED.")
    md: Points | None = Field(None, alias="mental", description="Mental defense.")
    hardened: Flag | None = Field(None, description="Armor piercing does not halve it.")


class Reduction(Model):
    """Damage reduction: the percentage that comes off whatever passes the defense."""

    physical: Share = Field(0, description="25, 50 or 75 percent.")
    energy: Share = Field(0, description="25, 50 or 75 percent.")
    mental: Share = Field(0, description="25, 50 or 75 percent.")
    resistant: Flag = Field(True, description="false: it does nothing against killing attacks.")


Reductions = Annotated[
    Reduction, BeforeValidator(_read_reduction, json_schema_input_type=Reduction | int | str)
]


def _with_defenses_gathered(keys: object) -> object:
    """The books list PD and ED among the characteristics, so they may be typed there."""
    if not isinstance(keys, dict):
        return keys
    defense = keys.get("defense", {})
    if not isinstance(defense, dict):
        return keys
    moved = {}
    for short, field in Defense.model_fields.items():
        if keys.get(short) is None:
            continue
        if short in defense or field.alias in defense:
            raise ValueError(
                f'has both "{short}" and "defense.{field.alias}". '
                "Keep one; if one is inherited, use that spelling."
            )
        moved[field.alias] = keys[short]
    if not moved:
        return keys
    gathered = {key: value for key, value in keys.items() if key not in Defense.model_fields}
    gathered["defense"] = defense | moved
    return gathered


class Characteristics(Model):
    """What a creature or a character brings to a fight."""

    strength: Annotated[int, Whole(-99, 999)] | None = Field(None, alias="str", description="STR.")
    dexterity: Points | None = Field(None, alias="dex", description="DEX. The highest acts first.")
    constitution: Points | None = Field(None, alias="con", description="CON. More STUN in one hit stuns.")
    intelligence: Points | None = Field(None, alias="int", description="INT.")
    ego: Points | None = Field(None, description="EGO, which mental effects are read against.")
    presence: Points | None = Field(None, alias="pre", description="PRE.")
    ocv: CombatValue | None = Field(None, description="Offensive combat value.")
    dcv: CombatValue | None = Field(None, description="Defensive combat value.")
    omcv: CombatValue | None = Field(None, description="Mental OCV. In 5th edition, EGO/3 by default.")
    dmcv: CombatValue | None = Field(None, description="Mental DCV. In 5th edition, EGO/3 by default.")
    speed: Annotated[int, Whole(1, 12)] | None = Field(None, alias="spd", description="Phases in a turn.")
    recovery: Points | None = Field(None, alias="rec", description="STUN and END regained after segment 12.")
    stun: Pool | None = Field(None, description="At 0, knocked out.")
    body: Pool | None = Field(None, description="At 0, dying.")
    endurance: Annotated[int, Whole(0, 9999)] | None = Field(None, alias="end", description="END.")
    defense: Defense = Field(default_factory=Defense, description="Such as { physical = 20, energy = 15 }.")
    damage_reduction: Reductions = Field(
        default_factory=Reduction, description="Such as { energy = 50 }, or 50 for physical and energy."
    )
    pd: Points | None = Field(None, description="Short for defense.physical.")
    ed: Points | None = Field(None, description="Short for defense.energy.")
    rpd: Points | None = Field(None, description="Short for defense.resistant_physical.")
    red: Points | None = Field(None, description="Short for defense.resistant_energy.")

    @model_validator(mode="before")
    @classmethod
    def _gather_defenses(cls, keys: object) -> object:
        return _with_defenses_gathered(keys)


class Attack(Model):
    """A `[[creature.attack]]` or a `[[pc.attack]]`, as it is typed."""

    name: Name = Field(description='Such as "Frost Ray".')
    damage: Annotated[Text, AfterValidator(_check_dice)] = Field(
        description='Such as "12d6", "3½d6", "3 1/2d6" or "2d6+1".'
    )
    type: Annotated[AttackType, _TYPES] | None = Field(
        None, description='"normal" (default), "killing", or "mental" for an effect read against EGO.'
    )
    against: Annotated[Against, _DEFENSES] | None = Field(
        None, description='The defense: "physical" (default) or "energy"; "mental" or "none" deal STUN only.'
    )
    armor_piercing: Flag = Field(False, description="Halves defense that is not hardened.")
    stun_multiplier_bonus: Annotated[int, Whole(-5, 10)] = Field(
        0, description="Added to a killing attack's STUN multiplier."
    )
    endurance: Points = Field(0, alias="end", description="The END that one use costs.")
    charges: Annotated[int, Whole(1, 999)] | None = Field(None, description="How often it can be used.")
    ocv: CombatValue | None = Field(None, description="Its own OCV or OMCV, with any skill levels.")
    main: Flag = Field(
        False, description="Its usual attack, which is charted most fully. By default, the first."
    )
    plus: Texts = Field((), description='Whatever else a hit does, such as ["entangle"]. Not charted.')
    text: Text = Field("", description="Printed after its numbers.")

    def to_power(self) -> Power:
        """Parses the dice, and settles the type and the defense where they were left out."""
        dice = read_dice(self.damage)
        attack_type = self.type or dice.type or "normal"
        usual_defense: Against = "mental" if attack_type == "mental" else "physical"
        return Power(
            name=self.name,
            dice=dice,
            type=attack_type,
            against=self.against or usual_defense,
            armor_piercing=self.armor_piercing,
            stun_multiplier_bonus=self.stun_multiplier_bonus,
            endurance=self.endurance,
            charges=self.charges,
            ocv=self.ocv,
            main=self.main,
            plus=self.plus,
            text=self.text,
        )

    @model_validator(mode="after")
    def _check_keys_agree(self) -> Self:
        power = self.to_power()
        if power.dice.type not in (None, power.type):
            raise ValueError(f'has {power.dice.type} dice but the type "{self.type}". Change one of them.')
        if power.is_mental_effect and not power.attacks_the_mind:
            raise ValueError('is mental, so it meets mental defense. Remove "against".')
        if power.is_killing and not power.deals_body:
            raise ValueError('is a killing attack, so "against" must be "physical" or "energy".')
        if power.stun_multiplier_bonus and not power.is_killing:
            raise ValueError('has a "stun_multiplier_bonus", which needs type = "killing".')
        return self


class HeroCreature(Characteristics, Creature):
    """A `[[creature]]` of the Hero System."""

    attack: Annotated[tuple[Attack, ...], within_attack_limit("attacks")] = Field(
        (), description="Its attacks and mental powers."
    )


class State(Model):
    """A `[[pc.state]]`: what differs while a character has a force field up, say, or is dodging."""

    name: Name = Field(description='Such as "force field".')
    dcv: CombatValue | None = Field(None, description="Defensive combat value.")
    dmcv: CombatValue | None = Field(None, description="Mental DCV.")
    defense: DefenseChange = Field(default_factory=DefenseChange, description="The totals that differ.")
    damage_reduction: Reductions | None = Field(None, description="Replaces the character's own.")
    pd: Points | None = Field(None, description="Short for defense.physical.")
    ed: Points | None = Field(None, description="Short for defense.energy.")
    rpd: Points | None = Field(None, description="Short for defense.resistant_physical.")
    red: Points | None = Field(None, description="Short for defense.resistant_energy.")

    @model_validator(mode="before")
    @classmethod
    def _gather_defenses(cls, keys: object) -> object:
        return _with_defenses_gathered(keys)


class HeroCharacter(Characteristics, Entry):
    """A `[[pc]]` of the Hero System."""

    kind: Text = Field("", description='Such as "Speedster".')
    stats: dict[str, Stat] = Field({}, description="Anything else, printed as typed.")
    attack: Annotated[tuple[Attack, ...], OneOrMany, within_attack_limit("attacks")] = Field(
        (), description="Their attacks, as a creature has them. The forecast needs one."
    )
    state: Annotated[tuple[State, ...], OneOrMany, distinct_states()] = Field(
        (), description='Other defenses that they often have, such as [{ name = "force field", ed = 20 }].'
    )

    def in_state(self, state: State) -> Self:
        """The character, with the keys that the state gives in place of their own."""
        changes = {
            "dcv": state.dcv,
            "dmcv": state.dmcv,
            "damage_reduction": state.damage_reduction,
            "defense": self.defense.model_copy(update=state.defense.model_dump(exclude_none=True)),
        }
        return self.model_copy(update={key: value for key, value in changes.items() if value is not None})

    @model_validator(mode="after")
    def _check_states(self) -> Self:
        for state in self.state:
            _check_resistant(self.in_state(state).defense, f"has, in the state {quoted(state.name)},")
        return self


class HeroRules(Model):
    """`[rules.hero]`: the edition, the optional rules, and what cards' charts assume."""

    edition: Annotated[int, BeforeValidator(_read_edition), _NUMBER_OR_TEXT] = Field(6, description="5 or 6.")
    killing_stun_needs_resistant: Flag | None = Field(
        None, description="Without resistant defense, none applies to killing STUN. On in 5th edition."
    )
    automatic_rolls: Flag = Field(True, description="A 3 always hits and an 18 always misses.")
    reference_defense: Defense = Field(
        default_factory=Defense, description="The defense that cards' charts count. By default none."
    )
    reference_damage_reduction: Reductions = Field(
        default_factory=Reduction, description="The damage reduction that cards' charts count."
    )
    ladder_rows: Annotated[int, Whole(1, 20)] = Field(
        7, description="How many DCVs a card has the roll to hit for."
    )
    ladder_from: CombatValue | None = Field(
        None, description="The lowest of those DCVs. By default they center on the OCV."
    )

    @property
    def needs_resistant_against_killing_stun(self) -> bool:
        """Whether a target with no resistant defense takes a killing attack's STUN in full."""
        if self.killing_stun_needs_resistant is None:
            return self.edition == 5
        return self.killing_stun_needs_resistant
