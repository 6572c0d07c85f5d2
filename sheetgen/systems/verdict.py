"""How hard a fight is, in a few plain words, for every game."""

from collections.abc import Iterable
from fractions import Fraction

from sheetgen.blocks import Verdict
from sheetgen.numbers import counted, nearest, percent
from sheetgen.problems import listed
from sheetgen.systems.balance import OFF_THE_TABLE, Balance, Difficulty

_STEP = 5
_LIKELY = Fraction(1, 2)
# Under this, a chance would print as "<1%".
_SLIGHT = Fraction(1, 200)
# In characters, about what the box holds without wrapping.
_LONGEST_LINE = 76
# A chance to lose that rounds to less than 10% is not worth a line.
_NOTABLE_LOSS = 0.075

_Line = tuple[str, str]
"""Its opening words, which are large if it is the first line; and the rest."""


def verdict_of(balance: Balance) -> Verdict | None:
    """The box by a sheet's title: what can be said, and then what key would say more."""
    lines = verdict_lines(balance)
    notes = [balance.why_no_difficulty, balance.forecasts.why_none]
    if balance.difficulty and balance.difficulty.with_old_cr:
        notes.insert(0, old_cr_remark(balance.difficulty))
    small_print = " ".join(note for note in notes if note)
    if not lines:
        return Verdict("No verdict", (), small_print) if small_print else None
    (heading, first), *rest = lines
    later = [f"{_bold(opening)} {text}" for opening, text in rest]
    return Verdict(heading, (first, *later), small_print)


def verdict_lines(balance: Balance, *, with_defeat: bool = True) -> list[_Line]:
    """The rating, the forecast and the greatest risk, or those of them that are known."""
    defeat = _defeat(balance) if with_defeat else None
    lines = (_rating(balance.difficulty), _forecast(balance), defeat, _risk(balance))
    return [line for line in lines if line]


def forecast_small_print(balance: Balance) -> str:
    """What the estimate rests on, or nothing if there is none."""
    forecasts = balance.forecasts
    if not forecasts.each:
        return ""
    text = f"From {sum(each.fights for each in forecasts.each):,} simulated fights"
    if len(forecasts.each) > 1:
        text += ", in which foes pick targets at random or gang up on the weakest"
    text += "."
    if forecasts.assumed:
        text += f" Assumed: {'; '.join(forecasts.assumed)}."
    if forecasts.left_out:
        text += f" Left out: {', '.join(forecasts.left_out)}."
    return text


def old_cr_remark(difficulty: Difficulty) -> str:
    """Says which adjusted creatures are rated as they were before."""
    return f"The rating uses the old CR of {listed(difficulty.with_old_cr)}."


def xp_in_words(difficulty: Difficulty) -> str:
    """Such as "3,150 XP, counted as 7,875" or "4,400 XP, CR 7"."""
    text = f"{difficulty.xp:,} XP"
    if difficulty.adjusted_xp not in (None, difficulty.xp):
        text += f", counted as {difficulty.adjusted_xp:,}"
    if difficulty.cr is not None:
        text += f", CR {difficulty.cr}"
    if difficulty.rating == OFF_THE_TABLE and difficulty.steps:
        text += f", past {difficulty.steps[-2].rating}"
    return text


def estimate(shares: Iterable[float]) -> str:
    """The range of some samples, to the nearest 5%. No sample shows that a thing is certain."""
    rounded = [_STEP * nearest(Fraction(str(share)) * 100 / _STEP) for share in shares]
    low, high = min(rounded), max(rounded)
    if low == high:
        return _share(low)
    if (low, high) == (0, _STEP):
        return f"{high}% or less"
    if (low, high) == (100 - _STEP, 100):
        return f"{low}% or more"
    if low == 0 or high == 100:
        return f"{_share(low)} to {_share(high)}"
    return f"{low}–{high}%"


def _share(percentage: int) -> str:
    if percentage == 0:
        return f"under {_STEP}%"
    if percentage == 100:
        return f"over {100 - _STEP}%"
    return f"{percentage}%"


def _rating(difficulty: Difficulty | None) -> _Line | None:
    if difficulty is None:
        return None
    return difficulty.rating.capitalize(), f"for {difficulty.party}: {xp_in_words(difficulty)}"


def _forecast(balance: Balance) -> _Line | None:
    each = balance.forecasts.each
    if not each:
        return None
    lengths = [max(1, nearest(Fraction(forecast.mean_rounds))) for forecast in each]
    length = counted(max(lengths), balance.forecasts.unit)
    if min(lengths) < max(lengths):
        length = f"{min(lengths)}–{length}"
    text = f"(estimate): someone drops {estimate(forecast.anyone_drops for forecast in each)}"
    is_cut_short = any(100 * forecast.unfinished >= _STEP for forecast in each)
    return f"{'At least' if is_cut_short else 'About'} {length}", text


def losses_of(balance: Balance) -> list[float]:
    """The chance that the party loses, for each way that foes may fight."""
    return [round(max(0, 1 - each.party_wins - each.unfinished), 6) for each in balance.forecasts.each]


def _defeat(balance: Balance) -> _Line | None:
    losses = losses_of(balance)
    if max(losses, default=0) < _NOTABLE_LOSS:
        return None
    return "The party loses", f"{estimate(losses)} of the time"


def _risk(balance: Balance) -> _Line | None:
    """Who is likeliest to drop, by the first round in which anyone is likely to."""
    threats = [threat for threat in balance.threats if threat.drops]
    if not threats:
        return None
    last = min(len(threat.drops) for threat in threats) - 1
    likely = (turn for turn in range(last) if any(threat.drops[turn] >= _LIKELY for threat in threats))
    turn = next(likely, last)
    worst = max(threats, key=lambda threat: (threat.drops[turn], threat.drops))
    chance = worst.drops[turn]
    time = counted(turn + 1, worst.unit)
    if chance < _SLIGHT:
        doubt = ", by what is counted" if any(threat.left_out for threat in threats) else ""
        return "No lone foe", f"has even a 1% chance to drop anyone in {time}{doubt}"
    odds = percent(chance).replace(">", "over ")
    if worst.left_out and odds[0].isdigit() and chance < 1:
        odds = f"at least {odds}"
    foe = f"one {worst.creature.removeprefix('The ')}" if balance.has_several_foes else worst.creature
    text = f"is most at risk: {foe} drops them in {time}"
    deeds = ", ".join(dict.fromkeys(deed for deed in worst.plan[: turn + 1] if deed))
    if deeds and len(f"{worst.character} {text} ({odds}, by {deeds})") <= _LONGEST_LINE:
        odds += f", by {deeds}"
    return worst.character, f"{text} ({odds})"


def _bold(text: str) -> str:
    return text if "*" in text else f"**{text}**"
