"""Every rule in which the d20 games differ. The rest of the code asks a `Ruleset`, and names no game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from math import floor

from sheetgen.dice.distribution import Distribution
from sheetgen.dice.expression import Dice, Expression, Sum
from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.model import D20Rules, FifthRules, PathfinderRules
from sheetgen.systems.d20.protection import Ward
from sheetgen.systems.d20.vocabulary import CONDITIONS, PATHFINDER_CONDITIONS

ALWAYS_SAVES = 1
NEVER_SAVES = 21


def roll_needed(bonus: int, ac: int) -> int:
    """The least d20 that hits. In both games a natural 1 misses and a natural 20 hits."""
    return max(2, min(20, ac - bonus))


class Ruleset(ABC):
    """The rules of one game."""

    name: str
    """As typed after `system =`."""
    house_rules: type[D20Rules]
    """The model of `[rules.<name>]`."""

    least_damage: int
    """What a hit deals at the least, before the target's protection."""
    confirms_criticals: bool
    """Whether a critical needs a second roll to hit."""
    has_critical_multipliers: bool
    """Whether a weapon may have a multiplier of its own, such as ×3."""
    has_touch_ac: bool
    has_advantage: bool
    has_maneuvers: bool
    """Whether a grapple or a trip is a roll against CMD."""
    has_passive_perception: bool
    has_death_saves: bool
    has_reactions: bool
    has_defensive_casting: bool
    evaded_save: str
    """The key of the save on which evasion works."""
    flanking_bonus: int
    """What flanking adds to hit, or 0 in a game without it."""
    helpless_conditions: tuple[str, ...]
    """The conditions that leave a character helpless, in lower case."""
    helpless_ac_penalty: int
    """What a helpless target loses from its flat-footed AC."""
    helpless_melee_bonus: int
    helpless_takes_criticals: bool
    """Whether every hit on a helpless target from within 5 ft. is a critical."""
    saves: tuple[str, ...]
    """The keys of its saving throws."""
    initiative_is_dexterity: bool
    """Whether the Dexterity modifier serves where no initiative is typed."""

    ac_shifts: Sequence[int]
    """The usual changes to a character's AC in a fight. A sheet has a row for each."""
    protected_ac_shifts: Sequence[int]
    """The same, for a character whose DR or resistance needs rows of its own."""

    has_enchantments: bool
    """Whether a weapon's name, such as "+3 holy longsword", says what DR it overcomes."""
    has_innate_qualities: bool
    """Whether a creature's own DR and alignment pass to its attacks."""
    has_weapon_types: bool
    """Whether a weapon's name, such as "claw", gives the damage type that its line does not print."""
    resistance_is_a_number: bool
    """Whether a resistance always has an amount to take off, and does not halve."""
    reduction_stops_poison: bool
    """Whether DR that stops all of a hit's damage also stops its injury poison and disease."""
    has_saves_in_traits: bool
    """Whether its books describe poisons and gazes among the traits, and not the actions."""
    evasion_halves_a_failure: bool
    """Whether plain evasion takes half damage on a failed save, as improved evasion does."""
    has_universal_rules: bool
    """Whether its stat blocks give abilities by name alone, such as "grab", and leave them to the rules."""
    conditions: tuple[str, ...]
    typed_attacks_are_routines: bool
    """Whether an `attack` table that no routine uses is a routine by itself."""
    spells_grow_by_caster_level: bool
    """Whether a spell's dice go by its caster's level and its DC by its own, and not by slot and caster."""

    def under(self, house_rules: HouseRules) -> "Ruleset":
        """The game as it is played with these house rules."""
        return self

    @abstractmethod
    def roll_damage(self, part: Damage, multiplier: int) -> Distribution:
        """One part of a hit. The multiplier is 1, or on a critical the attack's own."""

    @abstractmethod
    def highest_critical(self, part: Damage, multiplier: int) -> int:
        """The most that one part of a critical hit can deal."""

    @abstractmethod
    def apply_wards(self, amount: int, wards: Sequence[Ward]) -> int:
        """What is left of an amount of damage. The wards come from `Protection.wards_against`."""

    @abstractmethod
    def save_needed(self, bonus: int, dc: int) -> int:
        """The least d20 that saves, which may be ALWAYS_SAVES or NEVER_SAVES."""

    @abstractmethod
    def fair_hit_points(self, hit_dice: Expression) -> set[int]:
        """The hit points that a book may rightly print beside these dice."""

    @abstractmethod
    def typical_ac(self, challenge_rating: Fraction | None, best_bonus: int) -> int:
        """A character's AC at the level that meets a creature. With no CR, its bonus tells the level."""


class PathfinderRuleset(Ruleset):
    """Pathfinder's first edition, and 3.5."""

    name = "pathfinder"
    house_rules = PathfinderRules
    least_damage = 1
    confirms_criticals = True
    has_critical_multipliers = True
    has_touch_ac = True
    has_advantage = False
    has_maneuvers = True
    has_passive_perception = False
    has_death_saves = False
    has_reactions = False
    has_defensive_casting = True
    evaded_save = "ref"
    flanking_bonus = 2
    helpless_conditions = ("paralyzed", "unconscious", "helpless")
    # That of a Dexterity of 0.
    helpless_ac_penalty = 5
    helpless_melee_bonus = 4
    helpless_takes_criticals = False
    saves = ("fort", "ref", "will")
    initiative_is_dexterity = False
    # Flanking one who charged is −4.
    ac_shifts = range(-4, 3)
    protected_ac_shifts = range(-4, 3)
    has_enchantments = True
    has_innate_qualities = True
    has_weapon_types = True
    resistance_is_a_number = True
    reduction_stops_poison = True
    has_saves_in_traits = True
    evasion_halves_a_failure = False
    has_universal_rules = True
    conditions = PATHFINDER_CONDITIONS
    typed_attacks_are_routines = True
    spells_grow_by_caster_level = True

    def roll_damage(self, part: Damage, multiplier: int) -> Distribution:
        """A critical rolls the damage again, bonuses included. Extra dice count once."""
        if part.extra:
            return part.dice.distribution()
        return part.dice.distribution().times(multiplier)

    def highest_critical(self, part: Damage, multiplier: int) -> int:
        """Extra dice are not multiplied."""
        if part.extra:
            return part.dice.highest
        return part.dice.highest * multiplier

    def apply_wards(self, amount: int, wards: Sequence[Ward]) -> int:
        """Vulnerability adds half, and then resistance comes off."""
        for ward in reversed(wards):
            if ward.effect == "vulnerable":
                amount += amount // 2
            else:
                amount = _lessen(amount, ward)
        return amount

    def save_needed(self, bonus: int, dc: int) -> int:
        """A natural 1 fails and a natural 20 succeeds."""
        return roll_needed(bonus, dc)

    def fair_hit_points(self, hit_dice: Expression) -> set[int]:
        """The average; or with one die maximized; or with each class rounded down by itself."""
        terms = hit_dice.terms if isinstance(hit_dice, Sum) else (hit_dice,)
        gains = [Fraction(0)]
        lost_halves = Fraction(0)
        for term in terms:
            if isinstance(term, Dice):
                gains.append(term.sides - term.mean / term.count)
                lost_halves += term.mean - floor(term.mean)
        totals = set()
        for gain in gains:
            totals.add(max(1, floor(hit_dice.mean + gain)))
            totals.add(max(1, floor(hit_dice.mean + gain - lost_halves)))
        return totals

    def typical_ac(self, challenge_rating: Fraction | None, best_bonus: int) -> int:
        """From 15, it rises by nine tenths of a point a level, up to 37."""
        level = challenge_rating
        if level is None:
            level = Fraction(2 * best_bonus, 3)
        return 15 + max(0, min(22, 9 * level // 10))


class FifthRuleset(Ruleset):
    """Fifth edition, of 2014 and of 2024."""

    name = "5e"
    house_rules = FifthRules
    least_damage = 0
    confirms_criticals = False
    has_critical_multipliers = False
    has_touch_ac = False
    has_advantage = True
    has_maneuvers = False
    has_passive_perception = True
    has_death_saves = True
    has_reactions = True
    has_defensive_casting = False
    evaded_save = "dex"
    flanking_bonus = 0
    helpless_conditions = ("paralyzed", "unconscious")
    helpless_ac_penalty = 0
    helpless_melee_bonus = 0
    helpless_takes_criticals = True
    saves = ("str", "dex", "con", "int", "wis", "cha")
    initiative_is_dexterity = True
    # Half cover is +2.
    ac_shifts = range(-2, 3)
    protected_ac_shifts = (-2, 0, 2)
    has_enchantments = False
    has_innate_qualities = False
    has_weapon_types = False
    resistance_is_a_number = False
    reduction_stops_poison = False
    has_saves_in_traits = False
    evasion_halves_a_failure = True
    has_universal_rules = False
    conditions = CONDITIONS
    typed_attacks_are_routines = False
    spells_grow_by_caster_level = False

    def under(self, house_rules: HouseRules) -> Ruleset:
        """It has two ways to roll a critical."""
        if house_rules.table(FifthRules).criticals == "max":
            return FIFTH_WITH_MAX_CRITICALS
        return FIFTH

    def roll_damage(self, part: Damage, multiplier: int) -> Distribution:
        """A critical rolls every die twice, and adds the modifier once."""
        if multiplier > 1:
            return part.dice.with_dice_doubled().distribution()
        return part.dice.distribution()

    def highest_critical(self, part: Damage, multiplier: int) -> int:
        """Every die counts twice, unless a multiplier of 1 turns criticals off."""
        if multiplier > 1:
            return part.dice.with_dice_doubled().highest
        return part.dice.highest

    def apply_wards(self, amount: int, wards: Sequence[Ward]) -> int:
        """Resistance halves, and then vulnerability doubles."""
        for ward in wards:
            if ward.effect == "vulnerable":
                amount *= 2
            else:
                amount = _lessen(amount, ward)
        return amount

    def save_needed(self, bonus: int, dc: int) -> int:
        """A natural 1 or 20 means nothing, so a save may be certain or impossible."""
        return max(ALWAYS_SAVES, min(NEVER_SAVES, dc - bonus))

    def fair_hit_points(self, hit_dice: Expression) -> set[int]:
        """Only the average."""
        return {max(1, hit_dice.printed_average)}

    def typical_ac(self, challenge_rating: Fraction | None, best_bonus: int) -> int:
        """From 16, it rises by one with each tier of play."""
        level = challenge_rating
        if level is None:
            level = Fraction(2 * (best_bonus - 4))
        tiers_reached = [first_level for first_level in (5, 11, 17) if level >= first_level]
        return 16 + len(tiers_reached)


class MaxCriticalsRuleset(FifthRuleset):
    """Fifth edition with the house rule `criticals = "max"`."""

    def roll_damage(self, part: Damage, multiplier: int) -> Distribution:
        """A critical is a plain hit, with the highest roll of its dice added."""
        highest_roll = self.highest_critical(part, multiplier) - part.dice.highest
        return part.dice.distribution() + highest_roll


def _lessen(amount: int, ward: Ward) -> int:
    """What an immunity or a resistance leaves."""
    if ward.effect == "immune":
        return 0
    if ward.amount is None:
        return amount // 2
    return max(0, amount - ward.amount)


PATHFINDER = PathfinderRuleset()
FIFTH = FifthRuleset()
FIFTH_WITH_MAX_CRITICALS = MaxCriticalsRuleset()
RULESETS: dict[str, Ruleset] = {PATHFINDER.name: PATHFINDER, FIFTH.name: FIFTH}
