"""A monster's single rolls against each character: Strikes, saves, maneuvers, and its own saves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.distribution import Distribution
from sheetgen.dice.meter import optional_work
from sheetgen.systems.pathfinder_2e.checks import Check, Degree, check
from sheetgen.systems.pathfinder_2e.combatant import (
    Ability,
    Casting,
    Character,
    Defenses,
    Monster,
    Save,
    SaveEffect,
    Strike,
)
from sheetgen.systems.pathfinder_2e.damage import Target, outcome_damage, save_check, strike_damage
from sheetgen.systems.pathfinder_2e.routines import strike_check

ATTACKS_BEFORE = (0, 1, 2)
"""For the first attack of a turn, the second, and any later one."""
_DC_BASE = 10
_MANEUVER_SAVES: Mapping[str, Save] = {"grab": "fort", "knockdown": "ref", "push": "fort", "pull": "fort"}

Means = Mapping[Degree, Fraction | None]
"""The mean damage of each degree. None for one that is over the budget."""


@dataclass(frozen=True)
class Defender:
    """A character as usual, or in one of its states."""

    name: str
    defenses: Defenses
    level: int | None = None
    state: str | None = None
    has_errata: bool = False

    @property
    def title(self) -> str:
        """Such as "Ayla, shield raised"."""
        return f"{self.name}, {self.state}" if self.state else self.name

    def target(self, is_off_guard: bool = False, frightened: int = 0) -> Target:
        """It as the arithmetic takes it. A missing AC must be checked for first."""
        defenses = self.defenses
        return Target(defenses.ac or 0, defenses.wards, is_off_guard, frightened, self.has_errata)


NOBODY = Defender("", Defenses())
"""A target that has no weakness and no resistance."""


def defenders_of(party: Sequence[Character], has_errata: bool) -> tuple[Defender, ...]:
    """Each character, and after it its states."""
    return tuple(
        Defender(character.entry.name, defenses, character.entry.level, state, has_errata)
        for character in party
        for state, defenses in ((None, character.defenses), *character.states)
    )


@dataclass(frozen=True)
class StrikeRolls:
    """A Strike, or a spell attack."""

    strike: Strike
    casting: Casting | None = None

    def checks(
        self, defender: Defender, is_off_guard: bool = False, frightened: int = 0
    ) -> tuple[Check, ...] | None:
        """The roll for each of `ATTACKS_BEFORE`. None for a character with no AC."""
        if defender.defenses.ac is None:
            return None
        target = defender.target(is_off_guard, frightened)
        return tuple(strike_check(self.strike, before, target) for before in ATTACKS_BEFORE)

    def means(self, defender: Defender = NOBODY, is_off_guard: bool = False, uses_before: int = 0) -> Means:
        """What the defender takes. `uses_before` counts for a forceful weapon."""
        target = defender.target(is_off_guard)
        return _means(lambda degree: strike_damage(self.strike, degree, target, uses_before))


@dataclass(frozen=True)
class SaveRolls:
    """A save that an ability or a spell calls for."""

    effect: SaveEffect
    source: Ability | Casting

    def check(self, defender: Defender, frightened: int = 0) -> Check | None:
        """The defender's roll. None if it lacks the save, or the level that incapacitation turns on."""
        effect, defenses = self.effect, defender.defenses
        modifier = defenses.saves.get(effect.save)
        if modifier is None or (effect.incapacitates_up_to is not None and defender.level is None):
            return None
        target = defender.target(frightened=frightened)
        return save_check(effect, modifier, target, defender.level, effect.save in defenses.better_saves)

    def means(self, defender: Defender = NOBODY) -> Means:
        """What the defender takes."""
        return _means(lambda degree: outcome_damage(self.effect, degree, defender.target()))


@dataclass(frozen=True)
class Maneuver:
    """Grab, Knockdown, Push or Pull: Athletics against a DC, with no multiple attack penalty."""

    name: str
    """In lower case."""
    label: str
    """As typed, such as "Improved Push 10 feet"."""
    save: Save
    bonus: int | None
    after: tuple[str, ...]
    """The Strikes that list it."""
    is_free: bool = False
    feet: int | None = None

    @property
    def escape_dc(self) -> int | None:
        """Of a grab: the monster's Athletics DC."""
        return None if self.bonus is None or self.name != "grab" else _DC_BASE + self.bonus

    def check(self, defender: Defender, frightened: int = 0) -> Check | None:
        """The monster's roll. None if either number is missing."""
        modifier = defender.defenses.saves.get(self.save)
        if self.bonus is None or modifier is None:
            return None
        return check(self.bonus, _DC_BASE + modifier - frightened)


def strike_rolls(monster: Monster) -> tuple[StrikeRolls, ...]:
    """Its Strikes, and then its spell attacks."""
    rolls = [StrikeRolls(strike) for strike in monster.strikes]
    rolls += [StrikeRolls(casting.attack, casting) for casting in castings_of(monster) if casting.attack]
    return tuple(rolls)


def save_rolls(monster: Monster) -> tuple[SaveRolls, ...]:
    """The saves of its abilities, and then those of its spells."""
    rolls = [SaveRolls(effect, ability) for ability in monster.abilities for effect in ability.saves]
    rolls += [SaveRolls(casting.save, casting) for casting in castings_of(monster) if casting.save]
    return tuple(rolls)


def castings_of(monster: Monster) -> list[Casting]:
    """The spells of all its lists."""
    return [casting for spell_list in monster.spell_lists for casting in spell_list.castings]


def maneuvers_of(monster: Monster) -> tuple[Maneuver, ...]:
    """Each maneuver that follows a hit, once."""
    found: dict[str, Maneuver] = {}
    for strike in monster.strikes:
        for label in (choice for rider in strike.riders for choice in rider.split(" or ")):
            if maneuver := found.get(label.lower()) or _maneuver(label, monster.skills.get("athletics")):
                found[label.lower()] = replace(maneuver, after=(*maneuver.after, strike.name))
    return tuple(found.values())


def own_saves(monster: Monster, character: Character) -> Mapping[Save, Check]:
    """The monster's saves against a character's `spell_dc`, if it has one."""
    dc = character.entry.spell_dc
    return {save: check(modifier, dc) for save, modifier in monster.defenses.saves.items() if dc}


def _maneuver(label: str, athletics: int | None) -> Maneuver | None:
    """None for any other rider, such as a "Grab Weapon" that has rules of its own."""
    is_improved = label.lower().startswith("improved ")
    name, _, rest = label.lower().removeprefix("improved ").partition(" ")
    distance = rest.partition(" ")[0]
    if name not in _MANEUVER_SAVES or rest[:1].isalpha():
        return None
    feet = int(distance) if distance.isdecimal() and len(distance) < 5 else None
    return Maneuver(name, label, _MANEUVER_SAVES[name], athletics, (), is_improved, feet)


def _means(damage: Callable[[Degree], Distribution]) -> Means:
    means: dict[Degree, Fraction | None] = {}
    for degree in Degree:
        try:
            with optional_work():
                means[degree] = damage(degree).mean
        except TooCostlyError:
            means[degree] = None
    return means
