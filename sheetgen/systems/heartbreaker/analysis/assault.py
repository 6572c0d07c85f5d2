"""One attack, made round after round on one target, as the chips of both sides change its rolls."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from sheetgen.systems.heartbreaker.analysis.fight import Matchup
from sheetgen.systems.heartbreaker.damage import Blow, Harm
from sheetgen.systems.heartbreaker.model import HeartbreakerPc
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules

ROUNDS = 3


@dataclass(frozen=True)
class Assault:
    """An attack that does damage, and whose rolls are all known."""

    matchup: Matchup
    blow: Blow
    rules: HeartbreakerRules
    """The creature's, whichever side it is on."""

    def lands(self, wound_lead: int) -> Fraction:
        """The chance that it lands, when the target has so many more wounds than the attacker."""
        if self.matchup.player_roll is None:
            return Fraction(1)
        check = self.matchup.player_roll.check
        advantage = self._penalty(wound_lead)
        if isinstance(self.matchup.target, HeartbreakerPc):
            return 1 - replace(check, bonus=check.bonus - advantage).odds().any_success
        return replace(check, bonus=check.bonus + advantage).odds().any_success

    def harm(self, hits: int, wounds: int, attacker_wounds: int = 0) -> Harm:
        """What it does once it has landed. The attacker's wounds count only on a Damage Check."""
        blow = self.blow
        if blow.attacker_rolls:
            bonus = blow.check.bonus - self._penalty(attacker_wounds)
            blow = replace(blow, check=replace(blow.check, bonus=bonus))
        return blow.harm(hits, wounds)

    @cached_property
    def dying_by_round(self) -> tuple[Fraction, ...]:
        """The chance that a fresh target is dying by the end of each round, if it does not strike back."""
        # The chance that the target still stands, by its (hits, wounds).
        standing = {(0, 0): Fraction(1)}
        chances = []
        for _ in range(ROUNDS):
            following: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
            for (hits, wounds), chance in standing.items():
                landed = chance * self.lands(wounds)
                harm = self.harm(hits, wounds)
                following[hits, wounds] += chance - landed * (1 - harm.unhurt)
                following[hits + 1, wounds] += landed * harm.hit
                following[hits, wounds + 1] += landed * harm.wound
            standing = following
            chances.append(1 - sum(standing.values(), Fraction(0)))
        return tuple(chances)

    def _penalty(self, wounds: int) -> int:
        return 0 if self.rules.heroic else wounds * self.rules.wound_penalty


def strongest_assault(matchups: Iterable[Matchup], rules: HeartbreakerRules) -> Assault | None:
    """Of one fighter's attacks on one target, the likeliest to leave it dying within three rounds."""
    assaults = []
    for matchup in matchups:
        if matchup.blow is not None and not matchup.missing_keys:
            assaults.append(Assault(matchup, matchup.blow.blow, rules))
    return max(assaults, key=_deadliness, default=None)


def _deadliness(assault: Assault) -> tuple[Fraction, ...]:
    """Against a target too tough to fall so soon, the attack that wounds most often is best, then hits."""
    lands = assault.lands(0)
    harm = assault.harm(0, 0)
    return assault.dying_by_round[-1], lands * harm.wound, lands * harm.hit
