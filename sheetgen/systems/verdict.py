"""How hard a fight is, in a few plain words, for every game."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from sheetgen.blocks import Verdict
from sheetgen.numbers import counted, nearest, percent
from sheetgen.problems import listed
from sheetgen.systems.balance import OFF_THE_TABLE, Balance, Difficulty, Forecasts
from sheetgen.systems.outlook import gap_from_rating, losses_of, outlook_of

_STEP = 5
_LIKELY = Fraction(1, 2)
# Under this, a chance would print as "<1%".
_SLIGHT = Fraction(1, 200)
# In characters, about what the box holds without wrapping.
_LONGEST_LINE = 76
# A chance to lose that rounds to less than 10% is not worth a line.
_NOTABLE_LOSS = 0.075
# A sheet names all the harm that is left out, and then other rules until it has this many names.
_NAMES_ON_A_SHEET = 8
# A sample cannot show that a thing is certain, so its shares are kept this far from 0 and 1.
_LEAST_SHARE = Fraction(1, 1000)

_Line = tuple[str, str]
"""Its opening words, which are large if it is the first line; and the rest."""
_Wording = Callable[[float], str]
"""Puts a sample's share into words."""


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


def verdict_lines(balance: Balance) -> list[_Line]:
    """A sheet's: the rating, the forecast and the greatest risk, or those of them that are known."""
    is_notable = max(losses_of(balance), default=0) >= _NOTABLE_LOSS
    lines = (
        _rating(balance.difficulty),
        _gap(balance),
        _forecast(balance, rough_share),
        _defeat(balance, rough_share) if is_notable else None,
        _risk(balance),
    )
    return [line for line in lines if line]


def full_verdict_lines(balance: Balance, wording: _Wording) -> list[_Line]:
    """For a screen, which also has room for the forecast in plain words, and for any chance to lose."""
    outlook = outlook_of(balance)
    lines = (
        _rating(balance.difficulty),
        _gap(balance),
        (f"Our estimate: {outlook}", "") if outlook else None,
        _defeat(balance, wording),
        _forecast(balance, wording),
        _risk(balance),
    )
    return [line for line in lines if line]


def forecast_small_print(balance: Balance, *, is_whole: bool = False) -> str:
    """What the estimate rests on, or nothing if there is none. For a sheet, a long list is cut short."""
    forecasts = balance.forecasts
    if not forecasts.each:
        return ""
    text = f"From {sum(each.fights for each in forecasts.each):,} simulated fights, to the nearest {_STEP}%."
    if len(forecasts.each) > 1:
        text += " Foes pick targets at random, or gang up on the weakest."
    if forecasts.assumed:
        text += f" Assumed: {'; '.join(forecasts.assumed)}."
    if names := forecasts.not_counted if is_whole else _first_not_counted(forecasts):
        text += f" Left out: {', '.join(names)}."
    if forecasts.never_chosen:
        text += f" Never the best choice: {', '.join(forecasts.never_chosen)}."
    return text


def _first_not_counted(forecasts: Forecasts) -> Sequence[str]:
    names = forecasts.not_counted
    room = max(_NAMES_ON_A_SHEET, len(forecasts.left_out) - len(forecasts.never_chosen))
    if len(names) <= room + 1:
        return names
    return [*names[:room], f"and {len(names) - room} more"]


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


def rough_share(share: float) -> str:
    """A sample's share, to the nearest 5%. No sample shows that a thing is certain."""
    percentage = _STEP * nearest(Fraction(str(share)) * 100 / _STEP)
    if percentage == 0:
        return f"under {_STEP}%"
    if percentage == 100:
        return f"over {100 - _STEP}%"
    return f"{percentage}%"


def close_share(share: float) -> str:
    """The same to the nearest 1%, for where it stands beside a table that has it so."""
    return percent(never_certain(share)).replace(">", "over ").replace("<", "under ")


def never_certain(share: float) -> Fraction:
    """A sample's share, kept off 0 and 1."""
    return min(1 - _LEAST_SHARE, max(_LEAST_SHARE, Fraction(str(share))))


def _by_tactics(shares: Sequence[float], wording: _Wording, after: str = "") -> str:
    """Such as "10%, or 55% if foes gang up". The shares are for `spread`, and then for `focus`."""
    spread, focus = wording(shares[0]), wording(shares[-1])
    if spread == focus:
        return f"{spread}{after}"
    return f"{spread}{after}, or {focus} if foes gang up"


def _rating(difficulty: Difficulty | None) -> _Line | None:
    if difficulty is None:
        return None
    return difficulty.rating.capitalize(), f"for {difficulty.party}: {xp_in_words(difficulty)}"


def _gap(balance: Balance) -> _Line | None:
    gap = gap_from_rating(balance)
    if gap is None or balance.difficulty is None:
        return None
    rating = f"{'a' if balance.has_several_foes else 'its'} {balance.difficulty.rated_by}"
    if gap == "harder":
        return "Much harder than that", f"by our figures: {rating} may be too low"
    doubt = ", as far as they go" if balance.forecasts.not_counted else ""
    return "Much easier than that", f"by our figures{doubt}: {rating} may be too high"


def _forecast(balance: Balance, wording: _Wording) -> _Line | None:
    each = balance.forecasts.each
    if not each:
        return None
    lengths = [max(1, nearest(Fraction(forecast.mean_rounds))) for forecast in each]
    length = counted(max(lengths), balance.forecasts.unit)
    if min(lengths) < max(lengths):
        length = f"{min(lengths)}–{length}"
    text = f"(estimate): someone drops {_by_tactics([forecast.anyone_drops for forecast in each], wording)}"
    is_cut_short = any(100 * forecast.unfinished >= _STEP for forecast in each)
    return f"{'At least' if is_cut_short else 'About'} {length}", text


def _defeat(balance: Balance, wording: _Wording) -> _Line | None:
    losses = losses_of(balance)
    return ("The party loses", _by_tactics(losses, wording, " of the time")) if losses else None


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
