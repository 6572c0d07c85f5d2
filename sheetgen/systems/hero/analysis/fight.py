"""A whole encounter: who acts in what order, and every kind of creature against the party."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetgen.problems import Finding
from sheetgen.systems.context import Foe, ResolvedEntry
from sheetgen.systems.hero.analysis.foe import FoeAnalysis, analyse_foe
from sheetgen.systems.hero.analysis.matchup import Combatant
from sheetgen.systems.hero.model import HeroCharacter, HeroCreature, HeroRules


@dataclass(frozen=True)
class FightAnalysis:
    """All that an encounter sheet shows."""

    party: tuple[HeroCharacter, ...]
    foes: tuple[FoeAnalysis, ...]
    order: tuple[Combatant, ...]
    """Everyone, from the highest DEX down. In a tie, the characters come first."""
    findings: tuple[Finding, ...]

    @property
    def rules(self) -> HeroRules:
        """The house rules of what is not any one creature's, which are the first creature's."""
        return self.foes[0].house_rules.table(HeroRules) if self.foes else HeroRules()


def analyse_fight(
    foes: Sequence[Foe[HeroCreature]], characters: Sequence[ResolvedEntry[HeroCharacter]]
) -> FightAnalysis:
    """Works out each kind of creature's odds against the party, and the order of play."""
    party = tuple(resolved.entry for resolved in characters)
    analyses = tuple(analyse_foe(foe, party) for foe in foes)
    order: list[Combatant] = list(party)
    findings: list[Finding] = []
    for analysis in analyses:
        order.append(analysis.creature)
        findings += analysis.findings
    order.sort(key=lambda combatant: -(combatant.dexterity or 0))
    # Several powers may need the same missing key, which is said once.
    return FightAnalysis(party, analyses, tuple(order), tuple(dict.fromkeys(findings)))
