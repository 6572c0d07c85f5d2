"""The odds of a fight: every attack against every target on the other side."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest

from sheetgen.problems import Finding
from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.heartbreaker.analysis.creature import CheckOdds
from sheetgen.systems.heartbreaker.check import Check
from sheetgen.systems.heartbreaker.damage import Blow, Harm, blows_until_dying, dying_within
from sheetgen.systems.heartbreaker.model import Attack, Fighter, HeartbreakerCreature, HeartbreakerPc
from sheetgen.systems.heartbreaker.rolls import Defender, attack_check, damage_dc, defense_check
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.scope import LARGEST_GANG
from sheetgen.systems.uncharted import harmful_traits, speaks_of_harm

CHIP_COUNTS = (0, 1, 2, 3, 4)
"""A character's danger is worked out with this many hits, and as many wounds."""


@dataclass(frozen=True)
class BlowOdds:
    """What an attack does once it has landed, to a target with no chips."""

    blow: Blow

    @property
    def check(self) -> Check:
        """The Damage Save or Damage Check."""
        return self.blow.check

    @property
    def harm(self) -> Harm:
        """The chance of each result of one such blow."""
        return self.blow.harm()

    @property
    def dying_within(self) -> tuple[Fraction, ...]:
        """The chance that the target is dying after one such blow, after two, and so on."""
        return dying_within(self.blow, LARGEST_GANG)


@dataclass(frozen=True)
class Matchup:
    """One attack against one target."""

    attacker: Fighter
    attack: Attack
    target: Fighter
    player_roll: CheckOdds | None
    """To dodge the attack or to land it. None if it always lands, or the target has no Reflex."""
    blow: BlowOdds | None
    """None if the attack does no damage, or the target has no Fortitude."""

    @property
    def missing_keys(self) -> list[str]:
        """The keys that the attack's rolls need, and the target lacks."""
        keys = []
        if self.target.fortitude is None and self.attack.does_damage:
            keys.append("fortitude")
        if self.target.reflex is None and self.attack.bonus is not None:
            keys.append("reflex")
        return keys

    @property
    def left_out(self) -> list[str]:
        """The names of what may do harm and is not counted: the attack, for its text, and traits."""
        names = harmful_traits(self.attacker)
        if speaks_of_harm(self.attack.text):
            names.insert(0, self.attack.name)
        return names


@dataclass(frozen=True)
class AttackOnParty:
    """One of a creature's attacks, with a matchup for each character."""

    attack: Attack
    matchups: tuple[Matchup, ...]


@dataclass(frozen=True)
class FoeAnalysis:
    """One kind of creature against the party, and the party against it."""

    creature: HeartbreakerCreature
    count: int
    rules: HeartbreakerRules
    """Its own house rules, which hold for every roll by it or against it."""
    attacks: tuple[AttackOnParty, ...]
    attacks_by_character: tuple[tuple[Matchup, ...], ...]
    """For each character, their attacks on it."""

    def attacks_on(self, character: int) -> list[Matchup]:
        """Its attacks on the character at that place in the party."""
        return [attack.matchups[character] for attack in self.attacks]

    @property
    def party_attacks(self) -> list[Matchup]:
        """All the attacks on it, character by character."""
        return [matchup for matchups in self.attacks_by_character for matchup in matchups]

    @property
    def party_attacks_by_rank(self) -> list[tuple[Matchup | None, ...]]:
        """Each character's first attack on it, then each one's second, and so on."""
        return list(zip_longest(*self.attacks_by_character))

    @property
    def main_attack(self) -> AttackOnParty | None:
        """The first attack that does damage to some character."""
        for attack in self.attacks:
            if any(matchup.blow for matchup in attack.matchups):
                return attack
        return None


@dataclass(frozen=True)
class CharacterDanger:
    """One character against the hardest blow in the fight."""

    name: str
    blows_until_dying: Fraction | None
    dying: tuple[Fraction, ...]
    """The chance that the next blow leaves them dying, for each of `CHIP_COUNTS`."""
    stabilize: tuple[Fraction, ...]
    """The chance that they stabilize once dying, for each of `CHIP_COUNTS`."""


@dataclass(frozen=True)
class PartyDanger:
    """How the hardest blow in the fight, and the death saves after it, change as chips pile up."""

    dc: int
    characters: tuple[CharacterDanger, ...]


@dataclass(frozen=True)
class FightAnalysis:
    """All that the rules say about an encounter."""

    rules: HeartbreakerRules
    """Those of the characters' chips and death saves."""
    wants_odds: bool
    """Whether the sheet prints the chances, besides what the dice must show."""
    party: tuple[HeartbreakerPc, ...]
    foes: tuple[FoeAnalysis, ...]
    findings: tuple[Finding, ...]

    @property
    def matchups(self) -> list[Matchup]:
        """Foe by foe, its attacks on the party and then the party's on it."""
        return _all_matchups(self.foes)

    @cached_property
    def danger(self) -> PartyDanger | None:
        """The party's danger, or None if no creature does damage or no character has Fortitude."""
        dc = _hardest_dc(self.foes)
        if dc is None:
            return None
        characters = []
        for pc in self.party:
            defender = Defender.of(pc, self.rules)
            if defender:
                characters.append(_character_danger(pc.name, defender, dc))
        if not characters:
            return None
        return PartyDanger(dc, tuple(characters))


def analyse_fight(
    foes: Sequence[Foe[HeartbreakerCreature]], party: Sequence[ResolvedEntry[HeartbreakerPc]]
) -> FightAnalysis:
    """Works out the odds of an encounter."""
    house_rules = _table_rules(foes, party)
    pcs = tuple(resolved.entry for resolved in party)
    analyses = tuple(_analyse_foe(foe, pcs) for foe in foes)
    return FightAnalysis(
        rules=house_rules.table(HeartbreakerRules),
        wants_odds=house_rules.has_all_rows and house_rules.charts != "none",
        party=pcs,
        foes=analyses,
        findings=_missing_defenses(_all_matchups(analyses)),
    )


def _table_rules(
    foes: Sequence[Foe[HeartbreakerCreature]], party: Sequence[ResolvedEntry[HeartbreakerPc]]
) -> HouseRules:
    """The rules that the creatures share. Where they differ, the party keeps its own."""
    of_foes = [foe.resolved.house_rules for foe in foes]
    ways_of_play = {house_rules.table(HeartbreakerRules).of_play for house_rules in of_foes}
    if party and len(ways_of_play) != 1:
        return party[0].house_rules
    return of_foes[0] if of_foes else HouseRules()


def _analyse_foe(foe: Foe[HeartbreakerCreature], party: Sequence[HeartbreakerPc]) -> FoeAnalysis:
    creature = foe.resolved.entry
    rules = foe.resolved.house_rules.table(HeartbreakerRules)
    attacks = []
    for attack in creature.attack:
        matchups = tuple(_matchup(creature, attack, pc, rules) for pc in party)
        attacks.append(AttackOnParty(attack, matchups))
    by_character = []
    for pc in party:
        by_character.append(tuple(_matchup(pc, attack, creature, rules) for attack in pc.attack))
    return FoeAnalysis(creature, foe.count, rules, tuple(attacks), tuple(by_character))


def _matchup(attacker: Fighter, attack: Attack, target: Fighter, rules: HeartbreakerRules) -> Matchup:
    # The player makes the first roll, whichever side attacks, and always rolls their own Damage Save.
    if isinstance(target, HeartbreakerPc):
        check = defense_check(attack, target, rules)
        blow = _blow_odds(attack, target, rules, attacker_rolls=False)
    else:
        check = attack_check(attack, target, rules)
        blow = _blow_odds(attack, target, rules, attacker_rolls=rules.damage_check)
    player_roll = CheckOdds(check) if check else None
    return Matchup(attacker, attack, target, player_roll, blow)


def _blow_odds(
    attack: Attack, target: Fighter, rules: HeartbreakerRules, *, attacker_rolls: bool
) -> BlowOdds | None:
    defender = Defender.of(target, rules)
    if defender is None:
        return None
    blow = defender.blow_from(attack, attacker_rolls=attacker_rolls)
    if blow is None:
        return None
    return BlowOdds(blow)


def _all_matchups(foes: Sequence[FoeAnalysis]) -> list[Matchup]:
    matchups: list[Matchup] = []
    for foe in foes:
        for attack in foe.attacks:
            matchups += attack.matchups
        matchups += foe.party_attacks
    return matchups


def _hardest_dc(foes: Sequence[FoeAnalysis]) -> int | None:
    dcs = []
    for foe in foes:
        for attack in foe.creature.attack:
            dc = damage_dc(attack, foe.rules)
            if dc is not None:
                dcs.append(dc)
    return max(dcs, default=None)


def _character_danger(name: str, defender: Defender, dc: int) -> CharacterDanger:
    blow = defender.damage_save(dc)
    return CharacterDanger(
        name=name,
        blows_until_dying=blows_until_dying(blow),
        dying=tuple(blow.harm(hits=count, wounds=count).dying for count in CHIP_COUNTS),
        stabilize=tuple(defender.fate(hits=count, wounds=count).stabilize for count in CHIP_COUNTS),
    )


def _missing_defenses(matchups: Sequence[Matchup]) -> tuple[Finding, ...]:
    """One warning for each key that a target lacks and some attack on it needs."""
    findings = [_missing_key(matchup.target, key) for matchup in matchups for key in matchup.missing_keys]
    return tuple(dict.fromkeys(findings))


def _missing_key(fighter: Fighter, key: str) -> Finding:
    purpose = "what blows do to it" if key == "fortitude" else "which attacks land on it"
    kind = "pc" if isinstance(fighter, HeartbreakerPc) else "creature"
    message = f'has no "{key}", so the sheet cannot say {purpose}. Add one, such as {key} = 2.'
    return Finding(message, about=(kind, fighter.name))
