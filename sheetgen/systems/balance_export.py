"""How hard a fight is, as JSON. The keys are the same in every game."""

from sheetgen.exact_json import JsonObject
from sheetgen.systems.balance import Balance, Difficulty, Forecast, Threat
from sheetgen.systems.outlook import gap_from_rating, outlook_of

_PLACES = 4


def export_balance(balance: Balance) -> JsonObject:
    """Exact chances are fractions, and estimates are plain numbers. A missing part is null or empty."""
    forecasts = balance.forecasts
    return {
        "difficulty": _difficulty(balance.difficulty) if balance.difficulty else None,
        "threats": list(map(_threat, balance.threats)),
        "forecast": [_forecast(each, balance) for each in forecasts.each],
        "outlook": outlook_of(balance),
        "gap_from_rating": gap_from_rating(balance),
        "missing": [why for why in (balance.why_no_difficulty, forecasts.why_none) if why],
    }


def _difficulty(difficulty: Difficulty) -> JsonObject:
    table: JsonObject = {"xp": difficulty.xp, "rating": difficulty.rating}
    if difficulty.adjusted_xp is not None:
        table["adjusted_xp"] = difficulty.adjusted_xp
    if difficulty.cr is not None:
        table["cr"] = difficulty.cr
    table["steps"] = {step.rating: step.xp for step in difficulty.steps}
    table["changes"] = [
        {"creature": change.creature, "count": change.count, "rating": change.rating}
        for change in difficulty.changes
    ]
    table["old_cr"] = difficulty.with_old_cr
    return table


def _threat(threat: Threat) -> JsonObject:
    return {
        "creature": threat.creature,
        "character": threat.character,
        "plan": threat.plan,
        "drops": threat.drops,
        "unit": threat.unit,
        "left_out": threat.left_out,
    }


def _forecast(forecast: Forecast, balance: Balance) -> JsonObject:
    shares = [round(share, _PLACES) for share in forecast.drops]
    return {
        "tactics": forecast.tactics,
        "fights": forecast.fights,
        "party_wins": round(forecast.party_wins, _PLACES),
        "anyone_drops": round(forecast.anyone_drops, _PLACES),
        "mean_rounds": round(forecast.mean_rounds, _PLACES),
        "unit": balance.forecasts.unit,
        "drops": dict(zip(balance.characters, shares, strict=False)),
        "assumed": balance.forecasts.assumed,
        "left_out": balance.forecasts.left_out,
        "not_counted": balance.forecasts.not_counted,
        "never_chosen": balance.forecasts.never_chosen,
    }
