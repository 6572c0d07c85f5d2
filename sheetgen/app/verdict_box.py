"""The verdict as Tonight shows it: the sheet's lines, a plain reading of them, and how they came about."""

from sheetgen.app.messages import Json
from sheetgen.systems.balance import Balance
from sheetgen.systems.outlook import outlook_of
from sheetgen.systems.verdict import forecast_small_print, full_verdict_lines, rough_share, verdict_of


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
    (heading, first), *rest = full_verdict_lines(balance, rough_share)
    lines = [f"**{opening}** {text}" if text else f"**{opening}.**" for opening, text in rest]
    if balance.difficulty:
        lines.insert(0, first)
        if balance.difficulty.with_old_cr:
            small_print += " The estimate does count the changes."
    else:
        heading = f"Estimate: {outlook_of(balance)}"
    working = [forecast_small_print(balance, is_whole=True)]
    return {"rating": heading, "lines": lines, "small_print": small_print, "working": working}
