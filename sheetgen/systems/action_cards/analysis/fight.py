"""The odds of a fight: every weapon against every target on the other side, and who acts when."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest
from typing import get_args

from sheetgen.problems import Finding
from sheetgen.systems.action_cards.analysis.weapon import BlowOdds
from sheetgen.systems.action_cards.equipment import Combatant, Strike
from sheetgen.systems.action_cards.model import ActionCardsCreature, ActionCardsPc, WeightClass
from sheetgen.systems.context import Foe, ResolvedEntry
from sheetgen.systems.scope import LARGEST_GANG
from sheetgen.systems.uncharted import harmful_traits, speaks_of_harm

_LIGHTEST_FIRST: tuple[WeightClass, ...] = get_args(WeightClass)


@dataclass(frozen=True)
class Matchup:
    """One weapon against one target. Every chance is for blows that have landed."""

    attacker: Combatant
    target: Combatant
    blow: BlowOdds

    @property
    def stuns(self) -> Fraction:
        """The chance that one blow is big enough to stun."""
        return self.blow.damage.at_least(self.target.wound_points.stunning_blow)

    @cached_property
    def drops_within(self) -> tuple[Fraction, ...]:
        """The chance that the target drops from full health in one blow, in two, and so on."""
        return self.blow.pool.drops_within(self.target.wound_points.total, LARGEST_GANG)

    @property
    def drops_when_weakened(self) -> Fraction:
        """The chance that one blow drops a target that is down to a third."""
        return self.blow.damage.at_least(max(1, self.target.wound_points.weakened_at))

    @property
    def left_out(self) -> list[str]:
        """The names of what may do harm and is not counted: the weapon, for its effect, and traits."""
        names = harmful_traits(self.attacker.entry)
        if speaks_of_harm(self.blow.weapon.effect):
            names.insert(0, self.blow.weapon.name)
        return names

    def mean_wounds(self, blows: int = 1) -> Fraction:
        """The mean wounds of so many blows."""
        return blows * self.blow.damage.mean


@dataclass(frozen=True)
class StrikeOnParty:
    """One of a creature's weapons, with a matchup for each character."""

    strike: Strike
    matchups: tuple[Matchup, ...]


@dataclass(frozen=True)
class FoeAnalysis:
    """One kind of creature against the party, and the party against it."""

    creature: ActionCardsCreature
    combatant: Combatant
    count: int
    strikes: tuple[StrikeOnParty, ...]
    """The first is with its main weapon."""
    strikes_by_character: tuple[tuple[Matchup, ...], ...]
    """For each character, their weapons against it."""
    wants_odds: bool
    """Whether the sheet prints the chances, besides the throws."""

    @property
    def party_strikes(self) -> list[Matchup]:
        """All the weapons against it, character by character."""
        return [matchup for matchups in self.strikes_by_character for matchup in matchups]

    @property
    def party_strikes_by_rank(self) -> list[tuple[Matchup | None, ...]]:
        """Each character's main weapon against it, then each one's second, and so on."""
        return list(zip_longest(*self.strikes_by_character))


@dataclass(frozen=True)
class FightAnalysis:
    """All that the rules say about an encounter."""

    party: tuple[Combatant, ...]
    foes: tuple[FoeAnalysis, ...]
    turn_order: tuple[Combatant, ...]
    findings: tuple[Finding, ...] = ()

    @property
    def matchups(self) -> list[Matchup]:
        """Foe by foe, its weapons on the party and then the party's on it."""
        matchups: list[Matchup] = []
        for foe in self.foes:
            for strike in foe.strikes:
                matchups += strike.matchups
            matchups += foe.party_strikes
        return matchups


def analyse_fight(
    foes: Sequence[Foe[ActionCardsCreature]], party: Sequence[ResolvedEntry[ActionCardsPc]]
) -> FightAnalysis:
    """Works out the odds of an encounter."""
    pcs = tuple(Combatant.of(resolved) for resolved in party)
    analyses = tuple(_analyse_foe(foe, pcs) for foe in foes)
    creatures = [foe.combatant for foe in analyses]
    return FightAnalysis(pcs, analyses, tuple(sorted([*pcs, *creatures], key=_place_in_round)))


def _analyse_foe(foe: Foe[ActionCardsCreature], party: Sequence[Combatant]) -> FoeAnalysis:
    combatant = Combatant.of(foe.resolved)
    strikes = []
    for strike in combatant.strikes:
        matchups = tuple(_matchup(combatant, strike, pc) for pc in party)
        strikes.append(StrikeOnParty(strike, matchups))
    by_character = []
    for pc in party:
        by_character.append(tuple(_matchup(pc, strike, combatant) for strike in pc.strikes))
    house_rules = foe.resolved.house_rules
    return FoeAnalysis(
        creature=foe.resolved.entry,
        combatant=combatant,
        count=foe.count,
        strikes=tuple(strikes),
        strikes_by_character=tuple(by_character),
        wants_odds=house_rules.has_all_rows and house_rules.charts != "none",
    )


def _matchup(attacker: Combatant, strike: Strike, target: Combatant) -> Matchup:
    return Matchup(attacker, target, BlowOdds.of(strike, target.protection))


def _place_in_round(combatant: Combatant) -> tuple[int, bool, int]:
    """Light weapons, then medium, then heavy, with mooks last in their class. Ties keep the order given."""
    fighter = combatant.entry
    is_mook = isinstance(fighter, ActionCardsCreature) and fighter.mook
    return _LIGHTEST_FIRST.index(_weight_class(combatant)), is_mook, -fighter.initiative


def _weight_class(combatant: Combatant) -> WeightClass:
    """That of its main weapon. Bare hands are light, and a weapon with no class is medium."""
    if not combatant.strikes:
        return "light"
    return combatant.strikes[0].weapon.weight or "medium"
