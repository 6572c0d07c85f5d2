"""The actions that a Multiattack may name, and how to choose among them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from sheetgen.systems.d20.attacks import Attack, Routine
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.wording import once_each
from sheetgen.systems.d20.ruleset import roll_needed

A_SPELL = "a spell"
_LIKENESS = 0.85
_MIDDLING_AC = 15


@dataclass(frozen=True)
class KnownActions:
    """A creature's attacks, and its other actions."""

    attacks: Sequence[Attack]
    others: Mapping[str, bool]
    """The name of each action that is not an attack, and whether it can deal damage."""
    owner: str = ""
    """The creature's own name."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of all its actions, the attacks first."""
        attack_names = [attack.name for attack in self.attacks]
        return once_each([*attack_names, *self.others])

    @cached_property
    def by_spelling(self) -> dict[str, list[str]]:
        """The names under their words, singular and run together. "Attack" alone is no name to look for."""
        spellings: dict[str, list[str]] = {}
        for name in self.names:
            spelling = "".join(name_words(name))
            if spelling not in ("", "attack"):
                spellings.setdefault(spelling, []).append(name)
        return spellings

    @cached_property
    def beginnings(self) -> set[str]:
        """Every way that one of those spellings starts."""
        return {spelling[:length] for spelling in self.by_spelling for length in range(1, len(spelling) + 1)}

    def attack(self, name: str) -> Attack | None:
        """The first attack with exactly that name."""
        for attack in self.attacks:
            if attack.name == name:
                return attack
        return None

    def usual_attack(self, name: str) -> Attack | None:
        """The same, unless it cannot be made every round and the creature has an attack that can."""
        attack = self.attack(name)
        if attack and attack.conditional and not all(other.conditional for other in self.attacks):
            return None
        return attack

    def may_hurt(self, name: str) -> bool:
        """Whether the action with that name can deal damage."""
        if attack := self.attack(name):
            return bool(attack.damage or attack.left_out)
        return self.others.get(name, name == A_SPELL)

    def spelt_like(self, phrase: str) -> str | None:
        """The name that is nearly the phrase: "constriction" is Constrict."""
        close = get_close_matches("".join(name_words(phrase)), self.by_spelling, n=1, cutoff=_LIKENESS)
        if close:
            return self.by_spelling[close[0]][0]
        return None

    def fitting(self, kinds: Sequence[str]) -> list[Attack]:
        """The attacks that are all of the kinds: "melee", "ranged", "weapon" or "spell"."""
        fitting = []
        for attack in self.attacks:
            if "melee" in kinds and attack.ranged and not attack.thrown:
                continue
            if "ranged" in kinds and not (attack.ranged or attack.thrown):
                continue
            if "spell" in kinds and not attack.is_spell:
                continue
            fitting.append(attack)
        return fitting

    def of_kinds(self, kinds: Sequence[str]) -> tuple[str, ...]:
        """What "two melee attacks" may choose from. It takes a spell only where there is no weapon."""
        fitting = self.fitting(kinds)
        usual = [attack for attack in fitting if not attack.conditional]
        weapons = [attack for attack in usual if not attack.is_spell]
        return once_each(attack.name for attack in weapons or usual or fitting)


def best_first(routines: Iterable[Routine]) -> tuple[Routine, ...]:
    """The routines in order of mean damage. Equals stay in their printed order."""
    return tuple(sorted(routines, key=rough_damage, reverse=True))


def rough_damage(routine: Routine) -> int:
    """Mean damage in fortieths of a hit point, without criticals: enough to put routines in order."""
    total = 0
    for attack, times in routine.attacks:
        twice_mean = max(0, sum(sum(part.dice.bounds) for part in attack.damage))
        hitting_faces = sum(21 - roll_needed(bonus, _MIDDLING_AC) for bonus in attack.bonuses)
        total += twice_mean * hitting_faces * times
    return total
