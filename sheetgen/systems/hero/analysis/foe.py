"""One kind of creature against the whole party."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.problems import Finding
from sheetgen.systems.context import Foe, HouseRules
from sheetgen.systems.hero.analysis.charts import HitOdds, Rung, TurnChart, turn_chart
from sheetgen.systems.hero.analysis.findings import NEEDS_SPEED, character_needs_key, needs_ocv, too_costly
from sheetgen.systems.hero.analysis.matchup import Matchup, PowerChances
from sheetgen.systems.hero.combat import attacks_by_turn, hit_chance, ocv_of
from sheetgen.systems.hero.damage import StunAndBody, hit_damage, total_damage
from sheetgen.systems.hero.dropping import Dropping
from sheetgen.systems.hero.model import HeroCharacter, HeroCreature, HeroRules
from sheetgen.systems.hero.power import Power, main_power
from sheetgen.systems.scope import gang_sizes
from sheetgen.systems.uncharted import harmful_traits, speaks_of_harm

# How far a character's ladder goes above and below their own DCV.
_LADDER_REACH = 2
# As many as the hexes around one target.
_MOST_ON_ONE_TARGET = 6


@dataclass(frozen=True)
class MainAttack:
    """The damaging power that a sheet charts in full, and counts the danger from."""

    power: Power
    ocv: int | None
    uses_by_turn: tuple[int, ...]
    """How often one creature can use it in each turn. Empty without a SPD."""


@dataclass(frozen=True)
class TargetLadder:
    """The main attack's exact charts against one character's defenses.

    The rungs are their own DCV, then gangs against that DCV, then the DCVs around it.
    """

    character: str
    own_dcv: int
    rungs: tuple[Rung, ...]
    hit: HitOdds


@dataclass(frozen=True)
class TargetTurn:
    """The main attack's cinematic chart against one character's defenses."""

    character: str
    turn: TurnChart


@dataclass(frozen=True)
class PowerOdds:
    """One power against each character, one attack at a time."""

    power: Power
    ocv: int | None
    rolled: HitOdds | None
    """Before any defense. It is None, and there are no odds against anyone, if it is over the budget."""
    against: tuple[PowerChances, ...]


@dataclass(frozen=True)
class Danger:
    """What some of the creatures do to one fresh character, with their main attack in every phase."""

    character: str
    attackers: int
    mean_stun: Fraction
    """In the first turn, as is `mean_body`."""
    mean_body: Fraction
    dropping: Dropping | None

    @property
    def drop_chances(self) -> tuple[Fraction, ...]:
        """By the end of each turn, for as many turns as can be worked out."""
        return self.dropping.chances if self.dropping else ()


@dataclass(frozen=True)
class FoeAnalysis:
    """One kind of creature's odds against the party."""

    creature: HeroCreature
    count: int
    house_rules: HouseRules
    main: MainAttack | None
    ladders: tuple[TargetLadder, ...] | None
    """None where the user wants no exact charts, or none could be made."""
    turns: tuple[TargetTurn, ...] | None
    """None unless the user wants cinematic charts alone."""
    odds: tuple[PowerOdds, ...]
    """One for each of its attacks."""
    danger: tuple[Danger, ...]
    findings: tuple[Finding, ...]

    @property
    def powers(self) -> list[Power]:
        """Its attacks."""
        return [odds.power for odds in self.odds]

    @property
    def left_out(self) -> list[str]:
        """What its danger does not count: the main attack's `plus`, and any other text that harms."""
        return self.left_out_with(self.main.power if self.main else None)

    def left_out_with(self, used: Power | None) -> list[str]:
        """The same, when it uses this power in place of its main attack."""
        names: list[str] = []
        texts = []
        for power in self.powers:
            if power == used:
                names += power.plus
                texts.append((power.name, power.text))
            else:
                texts.append((power.name, power.free_text))
        names += harmful_traits(self.creature)
        for name, text in texts:
            if speaks_of_harm(text):
                names.append(f"the further effects of {name}")
        return list(dict.fromkeys(names))


def analyse_foe(foe: Foe[HeroCreature], party: Sequence[HeroCharacter]) -> FoeAnalysis:
    """Works out one kind of creature's odds against each character."""
    return _FoeAnalyser(foe, party).analyse()


class _FoeAnalyser:
    """The steps of `analyse_foe`. A step that cannot be done leaves a finding, and the others go on."""

    def __init__(self, foe: Foe[HeroCreature], party: Sequence[HeroCharacter]) -> None:
        self.creature = foe.resolved.entry
        self.count = foe.count
        self.house_rules = foe.resolved.house_rules
        self.rules = self.house_rules.table(HeroRules)
        self.party = party
        self.findings: list[Finding] = []
        self._known_matchups: dict[Power, list[Matchup]] = {}

    def analyse(self) -> FoeAnalysis:
        powers = tuple(attack.to_power() for attack in self.creature.attack)
        main = self._main_attack(powers)
        ladders = None
        turns = None
        if main is not None:
            if self.house_rules.shows("exact"):
                ladders = self._ladders(main)
            elif self.house_rules.shows("cinematic"):
                turns = self._turns(main.power)
        odds = tuple(map(self._odds, powers))
        danger: tuple[Danger, ...] = ()
        if self.party and main is not None:
            danger = self._danger(main)
        return FoeAnalysis(
            creature=self.creature,
            count=self.count,
            house_rules=self.house_rules,
            main=main,
            ladders=ladders,
            turns=turns,
            odds=odds,
            danger=danger,
            findings=tuple(self.findings),
        )

    def _report(self, finding: Finding) -> None:
        """Keeps a finding about the creature."""
        self.findings.append(replace(finding, about=("creature", self.creature.name)))

    def _matchups(self, power: Power) -> list[Matchup]:
        """The same ones each time, as they keep the damage that they have worked out."""
        if power not in self._known_matchups:
            self._known_matchups[power] = [
                Matchup(self.creature, power, target, self.rules) for target in self.party
            ]
        return self._known_matchups[power]

    def _main_attack(self, powers: Sequence[Power]) -> MainAttack | None:
        power = main_power(powers)
        if power is None:
            return None
        uses_by_turn: tuple[int, ...] = ()
        if self.creature.speed is not None:
            uses_by_turn = attacks_by_turn(self.creature, power)
        return MainAttack(power, ocv_of(self.creature, power, self.rules), uses_by_turn)

    def _ladders(self, main: MainAttack) -> tuple[TargetLadder, ...] | None:
        """A ladder for each character whose DCV and defense are known."""
        if main.ocv is None:
            self._report(needs_ocv(main.power))
            return None
        ladders = []
        try:
            with optional_work():
                for matchup in self._matchups(main.power):
                    if matchup.hit is not None and matchup.dcv is not None:
                        rungs = self._rungs(main.power, matchup.hit, main.ocv, matchup.dcv)
                        ladders.append(
                            TargetLadder(matchup.target.name, matchup.dcv, rungs, HitOdds(matchup.hit))
                        )
        except TooCostlyError:
            self._report(too_costly(main.power))
            return None
        return tuple(ladders)

    def _rungs(self, power: Power, hit: StunAndBody, ocv: int, own_dcv: int) -> tuple[Rung, ...]:
        own = Rung(own_dcv, hit, hit_chance(ocv, own_dcv, self.rules))
        rungs = [own, *self._gang_rungs(power, own)]
        for dcv in range(max(0, own_dcv - _LADDER_REACH), own_dcv + _LADDER_REACH + 1):
            if dcv != own_dcv:
                rungs.append(Rung(dcv, hit, hit_chance(ocv, dcv, self.rules)))
        return tuple(rungs)

    def _gang_rungs(self, power: Power, one: Rung) -> list[Rung]:
        """The rungs for two attackers on one target, for three, and so on, as far as the budget goes."""
        rungs = []
        phase = one.hit.with_misses(one.hit_chance)
        gang_damage = phase
        try:
            with optional_work():
                for attackers in gang_sizes(self.count):
                    gang_damage = total_damage([gang_damage, phase])
                    rungs.append(Rung(one.dcv, gang_damage, Fraction(1), attackers))
        except TooCostlyError:
            self._report(too_costly(power))
        return rungs

    def _turns(self, power: Power) -> tuple[TargetTurn, ...]:
        """A cinematic chart for each character whose defense is known."""
        turns = []
        for matchup in self._matchups(power):
            if matchup.guard is not None:
                turn = turn_chart(self.creature, power, matchup.guard, self.house_rules)
                turns.append(TargetTurn(matchup.target.name, turn))
        return tuple(turns)

    def _odds(self, power: Power) -> PowerOdds:
        ocv = ocv_of(self.creature, power, self.rules)
        matchups = self._matchups(power)
        for matchup in matchups:
            for key in matchup.missing_keys():
                self.findings.append(character_needs_key(matchup.target.name, key))
        try:
            with optional_work():
                rolled = HitOdds(hit_damage(power, self.rules))
        except TooCostlyError:
            if matchups:
                self._report(too_costly(power))
            return PowerOdds(power, ocv, None, ())
        return PowerOdds(power, ocv, rolled, tuple(matchup.odds() for matchup in matchups))

    def _danger(self, main: MainAttack) -> tuple[Danger, ...]:
        """The danger to each character from one creature, and then from as many as can reach them."""
        if self.creature.speed is None:
            self._report(NEEDS_SPEED)
            return ()
        matchups = self._matchups(main.power)
        danger = []
        try:
            with optional_work():
                for attackers in sorted({1, min(self.count, _MOST_ON_ONE_TARGET)}):
                    for matchup in matchups:
                        if matchup.phase is not None:
                            danger.append(self._danger_to(matchup, matchup.phase, main, attackers))
        except TooCostlyError:
            self._report(too_costly(main.power))
            return ()
        return tuple(danger)

    def _danger_to(self, matchup: Matchup, phase: StunAndBody, main: MainAttack, attackers: int) -> Danger:
        attacks = [attackers * uses for uses in main.uses_by_turn]
        try:
            with optional_work():
                dropping = matchup.dropping(attacks)
        except TooCostlyError:
            self._report(too_costly(main.power))
            dropping = None
        return Danger(
            character=matchup.target.name,
            attackers=attackers,
            mean_stun=attacks[0] * phase.mean_stun,
            mean_body=attacks[0] * phase.mean_body,
            dropping=dropping,
        )
