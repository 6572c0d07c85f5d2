"""A stat block, read once into typed values. Analysis and its views are given these, and parse no text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from sheetgen.dice.expression import Expression
from sheetgen.problems import Finding, KeyPath
from sheetgen.systems.pathfinder_2e.checks import Degree
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell
from sheetgen.systems.prose.fight_words import FightRule
from sheetgen.systems.spans import Mark as Mark
from sheetgen.systems.spans import Span

Save = Literal["fort", "ref", "will"]
Cost = Literal["", "1", "2", "3", "1-2", "1-3", "2-3", "reaction", "free"]
"""The actions that something takes. Empty for what takes none, such as an aura."""


@dataclass(frozen=True)
class Damage:
    """One part of a hit or an effect, such as the "2d6 fire" of "3d12+15 piercing plus 2d6 fire"."""

    dice: Expression
    type: str = ""
    """In lower case and in the Remaster's words: "void", not "negative". It may be "precision"."""
    kind: Literal["plain", "persistent", "splash"] = "plain"
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Ward:
    """A weakness or a resistance."""

    against: str
    """A damage type; "all", "physical" or "energy"; or what a source may count as, such as "cold iron"."""
    amount: int
    exceptions: frozenset[str] = frozenset()
    doubled_against: frozenset[str] = frozenset()
    """Such as "non-magical"."""


@dataclass(frozen=True)
class Wards:
    """All that changes the damage that someone takes."""

    immunities: frozenset[str] = frozenset()
    """Damage types, conditions and traits, and also "precision" and "critical hits"."""
    weaknesses: tuple[Ward, ...] = ()
    resistances: tuple[Ward, ...] = ()
    hardness: int = 0


@dataclass(frozen=True)
class Strike:
    """One melee or ranged line, or a spell attack."""

    name: str
    bonus: int
    damage: tuple[Damage, ...] = ()
    """The first is the weapon's own."""
    is_ranged: bool = False
    traits: tuple[str, ...] = ()
    """All of them, as typed."""
    riders: tuple[str, ...] = ()
    """What follows "plus" and is no damage, as typed: "Grab"."""
    rest: str = ""
    """Any other words of its line, as typed."""
    cost: Cost = "1"
    reach: str = ""
    """Such as "10 ft." or "range increment 60 ft."."""
    counts_as: frozenset[str] = frozenset()
    """Against wards: "magical", "silver", "holy" and the like."""
    is_agile: bool = False
    is_forceful: bool = False
    has_backswing: bool = False
    must_reload: bool = False
    deadly: Expression | None = None
    fatal: int | None = None
    """The sides of its fatal die."""
    off_guard_damage: tuple[Damage, ...] = ()
    """What it adds against an off-guard target: backstabber, or Sneak Attack."""
    left_out: tuple[str, ...] = ()
    """The names of what else may hurt with it, which no number counts."""
    bonus_span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Outcome:
    """What one degree of a save does."""

    share: Literal["none", "half", "full", "double"] = "none"
    """Of the effect's damage."""
    own_damage: tuple[Damage, ...] = ()
    """What only this degree deals."""
    text: str = ""
    """Its words, as typed. Empty for a basic save."""


BASIC_SAVE = {
    Degree.CRITICAL_SUCCESS: Outcome("none"),
    Degree.SUCCESS: Outcome("half"),
    Degree.FAILURE: Outcome("full"),
    Degree.CRITICAL_FAILURE: Outcome("double"),
}


@dataclass(frozen=True)
class SaveEffect:
    """What calls for a save."""

    name: str
    save: Save
    dc: int
    damage: tuple[Damage, ...] = ()
    outcomes: Mapping[Degree, Outcome] = field(default_factory=lambda: BASIC_SAVE, hash=False)
    """All four, with the ordinary one in place of a critical one that is not listed. Empty if unknown."""
    area: str = ""
    """Such as "30-ft. cone". Empty for one target."""
    counts_as: frozenset[str] = frozenset()
    """Its traits in lower case, and "area" if it has one."""
    incapacitates_up_to: int | None = None
    """With the incapacitation trait, the highest level that gets no better degree."""
    left_out: tuple[str, ...] = ()
    dc_span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Ability:
    """A trait, an action or a reaction. Its `text` is whole: nothing that was read is taken out of it."""

    name: str
    """Without its cost and its traits."""
    text: str
    key: KeyPath
    cost: Cost = ""
    traits: tuple[str, ...] = ()
    saves: tuple[SaveEffect, ...] = ()
    strikes: tuple[Strike, ...] = ()
    """The Strikes that it makes, in order, where its text names them all."""
    shares_penalty: bool = False
    """Whether the multiple attack penalty rises only after all of those."""
    recharge: Expression | None = None
    """The rounds before it can be used again."""
    uses: int | None = None
    """How often it can be used in one fight, if that is limited."""
    is_follow_up: bool = False
    """Whether it needs a victim who is held or was just hit."""
    waits: bool = False
    """Whether it has a requirement or a trigger, or is an aura."""


@dataclass(frozen=True)
class Casting:
    """One spell of a list, at its rank and with its caster's numbers."""

    name: str
    """As typed."""
    rank: int | None
    """The rank that it is cast at."""
    uses: int | Literal["at will", "cantrip", "constant", "slot", "focus", "ritual"] = 1
    note: str = ""
    """Any other words in its brackets."""
    spell: SecondSpell | None = None
    """Its summary has what changes at this rank. None if it is not known, and then only its name prints."""
    attack: Strike | None = None
    save: SaveEffect | None = None
    damage: tuple[Damage, ...] = ()
    """Heightened, whether it takes an attack, a save or no roll."""
    healing: Expression | None = None

    @property
    def title(self) -> str:
        """Its name, with the capitals of the spell's own card."""
        if self.spell and self.spell.name.casefold() == self.name.casefold():
            return self.spell.name
        return self.name


@dataclass(frozen=True)
class SpellList:
    """Such as "Arcane Innate Spells"."""

    title: str
    key: KeyPath
    castings: tuple[Casting, ...]
    dc: int | None = None
    attack_bonus: int | None = None
    slots: tuple[tuple[int, int], ...] = ()
    """A spontaneous caster's ranks, each with its slots."""
    focus_points: int = 0
    remark: str = ""
    """Every word that the other fields do not carry."""
    dc_span: Span | None = field(default=None, compare=False)
    attack_span: Span | None = field(default=None, compare=False)
    marks: tuple["Mark", ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Defenses:
    """The numbers that are rolled against, and the saves. Each is None, or is missing, if it is not typed."""

    ac: int | None = None
    hp: int | None = None
    perception: int | None = None
    saves: Mapping[Save, int] = field(default_factory=dict, hash=False)
    wards: Wards = Wards()
    better_saves: frozenset[Save] = frozenset()
    """The saves on which a success is a critical success, as with evasion."""


@dataclass(frozen=True)
class StatNotes:
    """The stats, with each figure parted from the words beside it."""

    by_key: Mapping[str, str] = field(hash=False)
    """The words beside "ac", "hp", "perception" and each save."""
    speeds: tuple[tuple[str, str], ...]
    """Such as ("fly", "60"), in feet. Walking has the label of its stat."""
    other_stats: Mapping[str, str] = field(hash=False)
    """The entry's `stats`, without those speeds."""
    modifiers: Mapping[str, int] = field(hash=False)
    """Of the abilities that are typed as only a number."""


@dataclass(frozen=True)
class Monster:
    """A creature."""

    entry: SecondCreature
    defenses: Defenses
    stat_notes: StatNotes
    strikes: tuple[Strike, ...] = ()
    abilities: tuple[Ability, ...] = ()
    """Its traits, reactions and actions, but not its lists of spells."""
    spell_lists: tuple[SpellList, ...] = ()
    skills: Mapping[str, int] = field(default_factory=dict, hash=False)
    """By name, in lower case."""
    conditions: tuple[str, ...] = ()
    """Those that it can cause, by its spells too: in lower case, and in the Remaster's words."""
    not_charted: tuple[str, ...] = ()
    """The names of what can deal damage, and is in no Strike and no save."""
    marks: tuple[Mark, ...] = ()
    warnings: tuple[Finding, ...] = ()
    fight_rules: tuple[FightRule, ...] = ()
    """Its abilities that bear on a fight's numbers in any way, counted or not."""


@dataclass(frozen=True)
class Character:
    """A player character."""

    entry: SecondCharacter
    defenses: Defenses
    stat_notes: StatNotes
    strikes: tuple[Strike, ...] = ()
    states: tuple[tuple[str, Defenses], ...] = ()
    """Each state's name, and the whole defenses in it."""
    warnings: tuple[Finding, ...] = ()
