"""A creature or a character with all its text read into numbers. `reading.combatant` makes one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Generic, TypeVar

from sheetgen.dice.expression import Expression
from sheetgen.problems import Finding
from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect, Attack, NamedRoutine, Routine
from sheetgen.systems.d20.marks import Mark
from sheetgen.systems.d20.model import D20Character, D20Creature, Variation, VariedCreature
from sheetgen.systems.d20.protection import Protection
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.short_forms import ShortForm
from sheetgen.systems.d20.spells.casting import Casting, Spellcasting
from sheetgen.systems.d20.strike_feats import PowerAttack, VitalStrike
from sheetgen.systems.d20.terms import ActionTerms, ChosenEffect, HitDisabling
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.prose.fight_words import FightRule
from sheetgen.systems.spans import Span

EntryT = TypeVar("EntryT", D20Creature, D20Character)


@dataclass(frozen=True)
class NotedNumber:
    """A number and the note after it, such as "+4 (+6 vs. fear)". With no number, the note is the text."""

    value: int | None = None
    note: str = ""
    text: str = ""
    """All of it, as typed."""
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class AbilityScore:
    """An ability score. One typed with a sign, such as "+3", is a modifier whose score is not known."""

    number: NotedNumber
    is_modifier: bool

    @property
    def modifier(self) -> int | None:
        """What it adds to a roll, or None for a creature without that ability."""
        if self.number.value is None or self.is_modifier:
            return self.number.value
        return (self.number.value - 10) // 2


@dataclass(frozen=True)
class ArmorClass:
    """Armor class. Each number is None where the text does not give it."""

    ac: int | None
    touch: int | None
    flat_footed: int | None
    note: str = ""
    """All the text after the AC."""
    has_remark: bool = False
    """Whether the note has any words but the labels of touch and flat-footed AC."""
    ac_span: Span | None = field(default=None, compare=False)
    touch_span: Span | None = field(default=None, compare=False)
    flat_footed_span: Span | None = field(default=None, compare=False)
    other_ac: int | None = None
    """The 15 of "12 (15 with mage armor)"."""
    opens_with_other_acs: bool = False
    """Whether the note starts with its touch and flat-footed AC."""
    makeup: str = ""
    """Such as "+2 Dex, +5 natural", if the note says nothing else after those."""
    rest: str = ""
    """The note without either."""
    as_it_varies: str = ""
    """The whole value but its makeup, if it has no AC, or a number besides the three ACs."""


@dataclass(frozen=True)
class HitPoints:
    """Hit points. Where only dice are typed, `value` is their average and has no span."""

    value: int | None
    note: str
    """All the text after the number."""
    dice: Expression | None = None
    dice_give: int | None = None
    """The dice's average, only where it disagrees with the printed number."""
    span: Span | None = field(default=None, compare=False)
    dice_span: Span | None = field(default=None, compare=False)
    opening_dice: str = ""
    """Such as "4 HD; 2d8+2d10+10", as typed, if the note starts with them."""
    rest: str = ""
    """The note without those."""


@dataclass(frozen=True)
class Speed:
    """One way of moving, such as "fly 60 ft. (poor)". Walking has no `mode`."""

    mode: str
    feet: int
    note: str = ""


@dataclass(frozen=True)
class Speeds:
    """What the stat with this `label` says: the speeds that it starts with, and then the rest as typed."""

    modes: tuple[Speed, ...] = ()
    rest: str = ""
    label: str = ""


@dataclass(frozen=True)
class LimitedUse:
    """Something that a creature cannot do every round: a breath, a spell, a level of spell slots."""

    name: str
    count: int | None
    """How many uses it has, or None if it recharges during a fight."""
    recharge_on: int | None = None
    """The least d6 that recharges it, as in "Recharge 5-6"."""


@dataclass(frozen=True)
class Action:
    """One thing in a stat block that a creature can do: an action of any cost, a line, or an attack table."""

    place: ActionPlace
    name: str
    """As typed. A line has none."""
    text: str
    """As typed. A table has none."""
    choices: tuple[Routine, ...] = ()
    """The sets of attacks that it offers: one for each "or" of a line, or for each attack of a text.

    A Multiattack has none, as it is made of other actions. See `Combatant.routines`.
    """
    effects: tuple[AreaEffect, ...] = ()
    uses: LimitedUse | None = None
    reach: int | None = None
    """In feet, where its text gives one."""
    dcs: tuple[NotedNumber, ...] = ()
    """Every DC in its text, those of riders and of escapes included."""
    marks: tuple[Mark, ...] = field(default=(), compare=False)
    """What its grammar made of its words."""
    terms: ActionTerms = field(default=ActionTerms(), compare=False)

    @property
    def kind(self) -> ActionKind:
        """What it costs, or what kind of line or table it is."""
        return self.place.kind

    @property
    def attacks(self) -> list[Attack]:
        """The attacks of all its choices, in order."""
        attacks = []
        for choice in self.choices:
            for attack, _ in choice.attacks:
                attacks.append(attack)
        return attacks


@dataclass(frozen=True)
class Maneuver:
    """A Pathfinder combat maneuver, with its `bonus`; or the escape from a 5e grapple, with its `dc`."""

    name: str
    """Such as "grab", "maintain", "trip", "bull rush" or "escape"."""
    bonus: int | None = None
    dc: int | None = None
    against: str = ""
    """What a note on a CMD calls it: "grapple" for a grab."""
    sources: tuple[str, ...] = ()
    """The names of the attacks that bring it on a hit, or of the abilities that grapple."""
    note: str = ""
    """The words that limit its bonus, such as "with tail"."""
    is_estimate: bool = False
    """Whether its bonus is worked out, as no CMB is printed."""
    drain: str = ""
    """What its blood drain takes from one whom it keeps hold of, such as "1d2 Con"."""


@dataclass(frozen=True)
class ManeuverDefense:
    """CMD, and what it is against particular maneuvers."""

    number: NotedNumber = NotedNumber()
    exceptions: Mapping[str, int] = field(default_factory=dict)
    immunities: frozenset[str] = frozenset()
    """The maneuvers that cannot work: "trip", for "can't be tripped"."""
    estimate: int | None = None
    """What the rules give for a monster whose CMD is not printed."""

    def against(self, maneuver: Maneuver) -> int | None:
        """The number that the maneuver must meet, if it is typed."""
        return self.exceptions.get(maneuver.against, self.number.value)


@dataclass(frozen=True)
class CharacterState:
    """One of a character's states, and the character's defenses while in it."""

    name: str
    character: "Character"


@dataclass(frozen=True)
class Combatant(Generic[EntryT]):
    """A creature or a character, read."""

    entry: EntryT
    """As typed, for the text that is printed unchanged."""
    ruleset: Ruleset
    armor: ArmorClass
    hit_points: HitPoints
    initiative: NotedNumber
    saves: Mapping[str, NotedNumber]
    """Those that are typed, by key, in the usual order."""
    abilities: Mapping[str, AbilityScore]
    """Those that are typed, by key, in the usual order."""
    speeds: Speeds
    protection: Protection
    warnings: tuple[Finding, ...] = ()
    """What could not be read, and slips that change a number. A wrong table is an error."""
    challenge_rating: Fraction | None = None
    typed_xp: int | None = None
    """None if its CR must give it."""
    perception: NotedNumber = NotedNumber()
    """Passive Perception in 5e, and the bonus in Pathfinder."""
    cmd: ManeuverDefense = field(default_factory=ManeuverDefense)
    spell_resistance: NotedNumber = NotedNumber()
    escape_bonus: int | None = None
    """The better of its Athletics and Acrobatics, or of the abilities behind them."""
    maneuvers: tuple[Maneuver, ...] = ()
    power_attack: PowerAttack | None = None
    vital_strike: VitalStrike | None = None
    has_weapon_finesse: bool = False
    is_immune_to_sneak_attack: bool = False
    lone_dr: tuple[str, str] | None = None
    """Its DR as typed, such as ("10", "cold iron"), if that is one DR with no note."""
    short_dr: tuple[str, str] | None = None
    """Its DR as typed, such as ("5", "/magic"), if that is one DR of a few letters."""
    states: tuple[CharacterState, ...] = ()
    actions: tuple[Action, ...] = ()
    routines: tuple[NamedRoutine, ...] = ()
    """The ways in which it can spend a round on attacks. The main one comes first."""
    amended_attacks: frozenset[str] = frozenset()
    """The names of the attacks that an `attack` table changes."""
    legendary_uses: int = 0
    """How many legendary actions it takes in a round."""
    spellcasting: tuple[Spellcasting, ...] = ()
    other_saves: tuple[AreaEffect, ...] = ()
    """Saves that are not among its `effects`: a gaze, a roar, or the poison that follows a sting."""
    short_forms: tuple[ShortForm, ...] = ()
    """Its lines and attack tables, its special attacks and auras, its actions, and then its traits."""
    chosen_effects: tuple[ChosenEffect, ...] = ()
    hit_disablings: tuple[HitDisabling, ...] = ()
    conditions: tuple[str, ...] = ()
    """Those that it can cause, by its spells too: in lower case, and in the order of the alphabet."""
    ability_harm: frozenset[tuple[str, str]] = frozenset()
    """In Pathfinder, what it can do to ability scores, such as ("damage", "dex") and ("drain", "con")."""
    bare_names: tuple[str, ...] = ()
    """What it has by name alone, in lower case, such as "grab" or "undead traits"."""
    other_harm: tuple[str, ...] = ()
    """Short names, for a fight's total, of all that may hurt and has no chart, such as "spells"."""
    fight_rules: tuple[FightRule, ...] = ()
    """Its abilities that bear on a fight's numbers in any way, counted or not."""
    not_charted: tuple[str, ...] = ()
    """A text for each thing that can deal damage and has no chart, such as "Blood Drain, 1d6+3"."""
    marks: tuple[Mark, ...] = field(default=(), compare=False)
    """What became of its words. Where marks overlap, the later one holds."""

    @property
    def name(self) -> str:
        """The entry's name."""
        return self.entry.name

    @cached_property
    def attacks(self) -> tuple[tuple[Attack, ActionPlace], ...]:
        """Each of its attacks once, with the first place that has it."""
        return distinct_attacks(self.actions)

    @cached_property
    def effects(self) -> tuple[tuple[AreaEffect, ActionPlace], ...]:
        """Each of its area effects once, with the first place that has it."""
        return distinct_effects(self.actions)

    @property
    def castings(self) -> list[Casting]:
        """The spells of all its lists, in order."""
        return [casting for listing in self.spellcasting for casting in listing.castings]

    @property
    def distinct_castings(self) -> list[Casting]:
        """The same, without any that an ability casts in passing and that is there already."""
        castings: list[Casting] = []
        for listing in self.spellcasting:
            for casting in listing.castings:
                if listing.list.stands_for_text or not any(map(casting.is_like, castings)):
                    castings.append(casting)
        return castings

    @property
    def variation(self) -> Variation:
        """What `template` and `adjust` have done to it. Its spells' damage is in no text, so that stays."""
        if not isinstance(self.entry, VariedCreature):
            return Variation()
        variation: Variation = self.entry.variation
        if variation.changes_damage and any(casting.damage for casting in self.castings):
            unchanged = tuple(dict.fromkeys((*variation.unchanged, "spell damage")))
            return variation.model_copy(update={"unchanged": unchanged})
        return variation

    @property
    def can_concentrate(self) -> bool:
        """Whether it has a spell for a fight, or an action, that it must concentrate on."""
        spells = [casting.spell for casting in self.castings if casting.spell]
        if any(spell.concentration and not spell.is_utility for spell in spells):
            return True
        return any("concentrating on a spell" in action.text for action in self.actions)

    @property
    def main_routine(self) -> NamedRoutine | None:
        """What it is taken to do each round, if that deals damage."""
        if self.routines and self.routines[0].routine.deals_damage:
            return self.routines[0]
        return None

    def action_at(self, place: ActionPlace) -> Action | None:
        """The action at that place. A trait is none."""
        return next((action for action in self.actions if action.place == place), None)

    def modifier(self, ability: str) -> int | None:
        """The modifier of the ability with that key, if it has one."""
        return self.abilities[ability].modifier if ability in self.abilities else None

    def save_bonus(self, save: str) -> int | None:
        """The typed save, or else the modifier of the ability with that key."""
        if save in self.saves:
            return self.saves[save].value
        return self.modifier(save)


Monster = Combatant[D20Creature]
Character = Combatant[D20Character]


def distinct_attacks(actions: Iterable[Action]) -> tuple[tuple[Attack, ActionPlace], ...]:
    """Each attack of the actions once, with the first place that has it."""
    places: dict[Attack, ActionPlace] = {}
    for action in actions:
        for attack in action.attacks:
            places.setdefault(attack, action.place)
    return tuple(places.items())


def distinct_effects(actions: Iterable[Action]) -> tuple[tuple[AreaEffect, ActionPlace], ...]:
    """Each area effect of the actions once, with the first place that has it."""
    places: dict[AreaEffect, ActionPlace] = {}
    for action in actions:
        for effect in action.effects:
            places.setdefault(effect, action.place)
    return tuple(places.items())
