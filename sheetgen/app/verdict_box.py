"""The verdict as Tonight shows it: the sheet's lines, a plain reading of them, and how they came about."""

from sheetgen.app.messages import Json
from sheetgen.systems.balance import Balance
from sheetgen.systems.verdict import estimate, forecast_small_print, losses_of, verdict_lines, verdict_of

# Each is for a chance of losing that is at least this, halfway between the ways that foes may fight.
_READINGS = ((0.6, "a likely defeat"), (0.3, "a toss-up"), (0.1, "dangerous"))
_LIKELY = 0.5
_WHY_A_RANGE = "A range covers foes who spread their attacks and foes who gang up."


def verdict_box(balance: Balance) -> Json | None:
    """None if nothing can be said, as when there is no party."""
    words = verdict_of(balance)
    if words is None:
        return None
    box: Json = {"rating": words.rating, "lines": words.lines, "small_print": words.small_print}
    if difficulty := balance.difficulty:
        ratings = [step.rating for step in difficulty.steps]
        box["steps"] = len(ratings)
        box["step"] = ratings.index(difficulty.rating) + 1 if difficulty.rating in ratings else 0
    if balance.forecasts.each:
        box |= _with_estimate(balance, words.small_print)
    return box


def _with_estimate(balance: Balance, small_print: str) -> Json:
    losses = losses_of(balance)
    drops = [forecast.anyone_drops for forecast in balance.forecasts.each]
    reading = plain_reading(sum(losses) / len(losses), sum(drops) / len(drops))
    (heading, first), *rest = verdict_lines(balance, with_defeat=False)
    lines = [f"**{opening}** {text}" for opening, text in rest]
    defeat = f"**The party loses** {estimate(losses)} of the time"
    if balance.difficulty:
        lines = [first, f"**Our estimate: {reading}.**", defeat, *lines]
        if balance.difficulty.with_old_cr:
            small_print += " The estimate does count the changes."
    else:
        lines = [defeat, f"**{heading}** {first}", *lines]
        heading = f"Estimate: {reading}"
    working = [_WHY_A_RANGE] if len(losses) > 1 else []
    working.append(forecast_small_print(balance))
    return {"rating": heading, "lines": lines, "small_print": small_print, "working": working}


def plain_reading(loss: float, anyone_drops: float) -> str:
    """A few words for the chances that the party loses and that one of it drops."""
    for least, reading in _READINGS:
        if loss >= least:
            return reading
    return "a hard-won victory" if anyone_drops >= _LIKELY else "a likely victory"
