"""How hard a d20 fight is: the book's rating, the exact threats and the forecast, joined."""

from sheetgen.systems.balance import Balance
from sheetgen.systems.d20.analysis.difficulty import rate_fight
from sheetgen.systems.d20.analysis.fight import FightAnalysis
from sheetgen.systems.d20.analysis.forecast import forecast_fight
from sheetgen.systems.d20.analysis.threats import analyse_threats


def analyse_balance(fight: FightAnalysis) -> Balance:
    """Each part that the stat blocks give enough for. Neither side may be empty."""
    groups = [foe.group for foe in fight.foes]
    party = fight.party
    rated = rate_fight(groups, party)
    findings = list(rated.findings)
    threats = analyse_threats(groups, party, findings.append)
    return Balance(
        tuple(character.name for character in party),
        difficulty=rated.difficulty,
        why_no_difficulty=rated.why_none,
        threats=threats,
        forecasts=forecast_fight(groups, party),
        findings=tuple(findings),
        has_several_foes=sum(group.count for group in groups) > 1,
    )
