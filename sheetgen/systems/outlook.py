"""What a fight's figures come to in plain words, and whether the book's rating is far from them."""

from statistics import fmean
from typing import Literal

from sheetgen.systems.balance import Balance

Gap = Literal["harder", "easier"]
"""What the fight is by our figures, beside its rating."""

_DANGEROUS, _TOSS_UP, _LIKELY_DEFEAT = 0.1, 0.3, 0.6
# Each is for a chance of losing that is at least this, halfway between the ways that foes may fight.
_READINGS = ((_LIKELY_DEFEAT, "a likely defeat"), (_TOSS_UP, "a toss-up"), (_DANGEROUS, "dangerous"))
_LIKELY = 0.5
_UNLIKELY = 0.1

_LIGHT_RATINGS = ("trivial", "easy", "low")
_GRAVE_RATINGS = ("deadly", "above high", "epic", "extreme", "beyond extreme")
# The chance of losing that belies each rating.
_TOO_MUCH_LOSS = {
    **dict.fromkeys(_LIGHT_RATINGS, _DANGEROUS),
    **dict.fromkeys(("medium", "average", "moderate", "challenging"), _TOSS_UP),
    **dict.fromkeys(("hard", "high", "severe"), _LIKELY_DEFEAT),
}


def losses_of(balance: Balance) -> list[float]:
    """The chance that the party loses, for each way that foes may fight."""
    return [round(max(0, 1 - each.party_wins - each.unfinished), 6) for each in balance.forecasts.each]


def outlook_of(balance: Balance) -> str | None:
    """The forecast in a few words, such as "a toss-up", if there is one."""
    each = balance.forecasts.each
    if not each:
        return None
    loss = fmean(losses_of(balance))
    if loss < _DANGEROUS and fmean(forecast.unfinished for forecast in each) >= _LIKELY:
        return "a stalemate"
    return plain_reading(loss, fmean(forecast.anyone_drops for forecast in each))


def plain_reading(loss: float, anyone_drops: float) -> str:
    """A few words for the chances that the party loses and that one of it drops."""
    for least, reading in _READINGS:
        if loss >= least:
            return reading
    return "a hard-won victory" if anyone_drops >= _LIKELY else "a likely victory"


def gap_from_rating(balance: Balance) -> Gap | None:
    """None unless the rating and our own figures are far apart."""
    if balance.difficulty is None:
        return None
    rating = balance.difficulty.rating
    is_sudden = any(threat.drops[0] >= _LIKELY for threat in balance.threats if threat.drops)
    if rating in _LIGHT_RATINGS and is_sudden:
        return "harder"
    each = balance.forecasts.each
    if not each:
        return None
    drops = [forecast.anyone_drops for forecast in each]
    if rating in _LIGHT_RATINGS and fmean(drops) >= _LIKELY:
        return "harder"
    if rating in _TOO_MUCH_LOSS and fmean(losses_of(balance)) >= _TOO_MUCH_LOSS[rating]:
        return "harder"
    is_won = all(forecast.unfinished < _UNLIKELY for forecast in each)
    if rating in _GRAVE_RATINGS and is_won and max(drops) < _UNLIKELY:
        return "easier"
    return None
