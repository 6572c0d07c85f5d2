"""How hard a fight is: exact threats, and a forecast if both sides have attacks."""

from sheetgen.systems.balance import Balance, Threat
from sheetgen.systems.heartbreaker.analysis.assault import ROUNDS, Assault, strongest_assault
from sheetgen.systems.heartbreaker.analysis.fight import FightAnalysis
from sheetgen.systems.heartbreaker.analysis.forecast import forecast


def balance(fight: FightAnalysis) -> Balance:
    """Each creature's threat to each character, and the forecast."""
    on_party = []
    for foe in fight.foes:
        on_party.append([strongest_assault(foe.attacks_on(pc), foe.rules) for pc in range(len(fight.party))])
    return Balance(
        characters=tuple(pc.name for pc in fight.party),
        threats=tuple(_threat(assault) for assaults in on_party for assault in assaults if assault),
        forecasts=forecast(fight, on_party),
    )


def _threat(assault: Assault) -> Threat:
    matchup = assault.matchup
    return Threat(
        creature=matchup.attacker.name,
        character=matchup.target.name,
        plan=(matchup.attack.name,) * ROUNDS,
        drops=assault.dying_by_round,
        left_out=tuple(matchup.left_out),
    )
