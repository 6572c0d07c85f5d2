"""How hard a fight is. The cards that decide a hit are not modelled, so only landed blows can be counted."""

from fractions import Fraction

from sheetgen.systems.action_cards.analysis.fight import FightAnalysis, Matchup
from sheetgen.systems.balance import Balance, Forecasts, Threat
from sheetgen.systems.scope import LANDED_BLOWS

_NO_FORECAST = "No forecast, as the cards decide what lands."
_ALWAYS_LEFT_OUT = ("critical cards", "dice for a good pull")


def balance(fight: FightAnalysis) -> Balance:
    """Each creature's threat to each character, with the weapon that is worst for them."""
    threats = []
    for foe in fight.foes:
        for on_one_character in zip(*(strike.matchups for strike in foe.strikes), strict=True):
            threats.append(_threat(max(on_one_character, key=_deadliness)))
    return Balance(
        characters=tuple(pc.entry.name for pc in fight.party),
        threats=tuple(threats),
        forecasts=Forecasts(why_none=_NO_FORECAST),
    )


def _deadliness(matchup: Matchup) -> tuple[Fraction, ...]:
    """The chance of a drop within all the blows. In a tie, within fewer, and then the mean wounds."""
    return (*reversed(matchup.drops_within[:LANDED_BLOWS]), matchup.mean_wounds())


def _threat(matchup: Matchup) -> Threat:
    return Threat(
        creature=matchup.attacker.entry.name,
        character=matchup.target.entry.name,
        plan=(matchup.blow.weapon.name,) * LANDED_BLOWS,
        drops=matchup.drops_within[:LANDED_BLOWS],
        left_out=(*matchup.left_out, *_ALWAYS_LEFT_OUT),
        unit="landed blow",
    )
