"""One kind of monster's main routine against the party. No row's odds are worked out until they are read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sheetgen.systems.d20.analysis.cases import CharacterCases, analyse_cases, counted_against
from sheetgen.systems.d20.analysis.ladder import RoundOdds
from sheetgen.systems.d20.analysis.rounds import Rounds, Throw
from sheetgen.systems.d20.attacks import SNEAK_ATTACK, Edge, NamedRoutine
from sheetgen.systems.d20.combatant import Character
from sheetgen.systems.d20.odds import Target, afford_rounds, target_of
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.scope import LARGEST_GANG, gang_sizes

# So many missing ACs between two rows are filled in, so that the column reads without a jump.
_BRIDGED_GAP = 3
# An estimate, by which a matchup that is over the budget is refused before any row is built.
_ROWS_PER_CHARACTER = 16


@dataclass(frozen=True)
class MatchupRow:
    """A throw against the characters for whom it has the same odds. A row for anyone has no names."""

    names: tuple[str, ...]
    ac: int
    """What the routine rolls against, which may be touch AC. A bonus to hit is taken off it."""
    counted: tuple[str, ...]
    """What sets them apart from anyone else with that AC, such as DR."""
    throw: Throw
    state: str | None = None


@dataclass(frozen=True)
class Matchup:
    """The rows of a routine against the party. There are none if no character has the AC to go by."""

    rounds: Rounds
    by_character: tuple[CharacterCases, ...]
    """As a sheet prints them, in the party's order."""
    by_ac: tuple[MatchupRow, ...]
    """A row for each AC near the characters', for anyone whose protection changes nothing."""
    rows: tuple[MatchupRow, ...]
    """All of both, with like characters together. Their order is public, so new kinds of row go last."""
    helpless_by: tuple[str, ...]
    """The conditions by which this fight can make a character helpless."""

    @property
    def routine(self) -> NamedRoutine:
        """What its rows are of."""
        return self.rounds.routine

    def odds(self, throw: Throw) -> RoundOdds:
        """The numbers of a row."""
        return self.rounds.odds(throw)


def analyse_matchup(
    routine: NamedRoutine,
    count: int,
    party: Sequence[Character],
    ruleset: Ruleset,
    helpless_by: Sequence[str],
) -> Matchup:
    """The rows for `count` monsters with this routine. Raises TooCostlyError."""
    each = [analyse_cases(routine, count, character, helpless_by) for character in party]
    by_character = tuple(own for own in each if own.cases)
    _afford(routine, count, by_character, ruleset)
    defenders = _group_defenders(routine, party)
    by_ac = tuple(_rows_by_ac(defenders, ruleset))
    rows = [*by_ac, *_shared_rows(routine, count, defenders, ruleset)]
    sneak_attacks = []
    for own in by_character:
        for case in own.cases:
            is_helped_pair = count == case.throw.attackers == 2 and case.situation is not None
            is_off_guard = case.throw.target.is_off_guard
            counted = (*case.counted, SNEAK_ATTACK) if is_off_guard else case.counted
            row = MatchupRow((own.name,), case.ac, counted, case.throw, case.state)
            if case.state or is_helped_pair:
                rows.append(row)
            elif is_off_guard:
                sneak_attacks.append(row)
    rows += sneak_attacks
    return Matchup(Rounds(routine, ruleset), by_character, by_ac, tuple(rows), tuple(helpless_by))


def _afford(routine: NamedRoutine, count: int, party: Sequence[CharacterCases], ruleset: Ruleset) -> None:
    """Tries the costliest roll against each character, in each of its states."""
    edge: Edge = "advantage" if ruleset.has_advantage else None
    rows = _ROWS_PER_CHARACTER * len(party)
    cases = [case for own in party for case in own.cases]
    targets = {case.throw.target for case in cases if not case.situation or case.throw.target.is_off_guard}
    for target in sorted(targets, key=lambda target: target.ac):
        afford_rounds(routine, target, ruleset, edge, rows=rows, attackers=min(count, LARGEST_GANG))


@dataclass(frozen=True)
class _Defenders:
    """The characters against whom the routine has the same odds."""

    names: tuple[str, ...]
    ac: int
    target: Target
    counted: tuple[str, ...] = ()
    flat_footed_acs: tuple[int, ...] = ()

    def row(self, ac: int, edge: Edge = None, attackers: int = 1) -> MatchupRow:
        throw = Throw(self.target.shifted(ac - self.ac), edge, attackers)
        return MatchupRow(self.names, ac, self.counted, throw)


def _rows_by_ac(all_defenders: Sequence[_Defenders], ruleset: Ruleset) -> Iterator[MatchupRow]:
    by_ac = {defenders.ac: defenders for defenders in all_defenders if not defenders.counted}
    acs: set[int] = set()
    for ac, defenders in by_ac.items():
        acs.update(defenders.flat_footed_acs, (ac + shift for shift in ruleset.ac_shifts))
    for ac in _fill_small_gaps(acs):
        yield by_ac.get(ac, _Defenders((), ac, Target(ac, ac))).row(ac)


def _shared_rows(
    routine: NamedRoutine, count: int, all_defenders: Sequence[_Defenders], ruleset: Ruleset
) -> Iterator[MatchupRow]:
    """The rows of protected characters by AC, then those with an edge, and then those of groups."""
    for defenders in all_defenders:
        if defenders.counted:
            acs = {defenders.ac + shift for shift in ruleset.protected_ac_shifts}
            yield from map(defenders.row, sorted(acs.union(defenders.flat_footed_acs)))

    edges: tuple[Edge, ...] = ("advantage", "disadvantage") if ruleset.has_advantage else ()
    for defenders in all_defenders:
        yield from (defenders.row(defenders.ac, edge) for edge in edges if edge != routine.advantage)

    helps: list[tuple[int, Edge]] = [(0, None)]
    if count > 2 and ruleset.flanking_bonus and not any(attack.ranged for attack in routine.attacks):
        helps.append((ruleset.flanking_bonus, None))
    if count > 2 and ruleset.has_advantage and routine.advantage != "advantage":
        helps.append((0, "advantage"))
    for to_hit, edge in helps:
        for defenders in all_defenders:
            yield from (defenders.row(defenders.ac - to_hit, edge, size) for size in gang_sizes(count))


def _group_defenders(routine: NamedRoutine, party: Sequence[Character]) -> list[_Defenders]:
    """The characters who have the AC that the routine needs, grouped by their odds, the lowest AC first."""
    alike: dict[tuple[int, tuple[str, ...]], list[Character]] = defaultdict(list)
    targets: dict[tuple[int, tuple[str, ...]], Target] = {}
    for character in party:
        target = target_of(character, needs_touch=routine.has_touch)
        if target is None:
            continue
        ac = target.touch_ac if routine.is_all_touch else target.ac
        counted = counted_against(routine, target)
        alike[ac, counted].append(character)
        targets.setdefault((ac, counted), target)

    groups = []
    for ac, counted in sorted(alike):
        names = []
        flat_footed = []
        for character in alike[ac, counted]:
            names.append(character.name)
            if character.armor.flat_footed is not None and not routine.has_touch:
                flat_footed.append(character.armor.flat_footed)
        groups.append(_Defenders(tuple(names), ac, targets[ac, counted], counted, tuple(flat_footed)))
    return groups


def _fill_small_gaps(acs: set[int]) -> list[int]:
    filled: list[int] = []
    for ac in sorted(acs):
        if filled and ac - filled[-1] - 1 <= _BRIDGED_GAP:
            filled += range(filled[-1] + 1, ac)
        filled.append(ac)
    return filled
