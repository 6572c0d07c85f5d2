"""The rounds of one routine against particular targets, each worked out once and only when it is read."""

from dataclasses import dataclass

from sheetgen.systems.d20.analysis.ladder import RoundOdds, round_odds
from sheetgen.systems.d20.attacks import Edge, NamedRoutine
from sheetgen.systems.d20.odds import Target
from sheetgen.systems.d20.ruleset import Ruleset


@dataclass(frozen=True)
class Throw:
    """What one throw of a d20 and a d12 stands for: so many attackers' rounds against one target."""

    target: Target
    edge: Edge = None
    attackers: int = 1


class Rounds:
    """The odds of a routine's throws. A lean sheet reads few of those that its JSON has."""

    def __init__(self, routine: NamedRoutine, ruleset: Ruleset) -> None:
        self.routine = routine
        self.ruleset = ruleset
        self._known: dict[Throw, RoundOdds] = {}

    def odds(self, throw: Throw) -> RoundOdds:
        """The row of an exact chart for the throw."""
        if throw not in self._known:
            self._known[throw] = round_odds(
                self.routine, throw.target, self.ruleset, rows=1, edge=throw.edge, attackers=throw.attackers
            )
        return self._known[throw]
