"""Checks in words, for pages and for the terminal: ranges, and the totals that give each outcome."""

from collections.abc import Sequence
from fractions import Fraction

from sheetgen.numbers import decimal, plain
from sheetgen.systems.heartbreaker.check import FACES, Check

# What the four outcomes are called, from the lowest total to the highest.
OUTCOMES = ("Critical failure", "Failure", "Success", "Critical success")
DAMAGE_SAVE_RESULTS = ("Dying", "Wound", "Hit", "Unhurt")
DAMAGE_CHECK_RESULTS = ("Unhurt", "Hit", "Wound", "Dying")

DEATH_BY_FAILURES = {1: "death", 2: "death the second time", 3: "death the third time"}
CHAIN_SENTENCES = {
    "none": "",
    "threats": " An added die that shows 20 adds yet another, without end.",
    "both": " An extra die that shows 20 brings another of the same sign, without end.",
}

_MOST_PRINTED_BLOWS = 999


def threat_range(width: int) -> str:
    """The faces that are a threat: '18–20'."""
    return _faces(FACES + 1 - min(width, FACES), FACES)


def armor_text(armor: int) -> str:
    """Armor as its threat range, or 'none': a bare '20' would be taken for heavy armor."""
    return "none" if armor == 1 else threat_range(armor)


def error_range(width: int) -> str:
    """The faces that are an error: '1–3'."""
    return _faces(1, min(width, FACES))


def _faces(low: int, high: int) -> str:
    if low > high:
        return "none"
    if low == high:
        return str(low)
    return f"{low}–{high}"


def unusual_ranges(threat: int, error: int) -> list[str]:
    """The ranges that are not the usual single face: ['threat 18–20']."""
    ranges = []
    if threat != 1:
        ranges.append(f"threat {threat_range(threat)}")
    if error != 1:
        ranges.append(f"error {error_range(error)}")
    return ranges


def bands(check: Check, *, dice_alone: bool = False) -> tuple[str, ...]:
    """The totals that give each outcome, from the lowest: '≤7', '≤15', '≤30', '31+'.

    With `dice_alone`, the bonus is already taken off them.
    """
    bonus = check.bonus if dice_alone else 0
    critical_failure, failure, success = check.highest_totals
    return (
        f"≤{plain(critical_failure - bonus)}",
        f"≤{plain(failure - bonus)}",
        f"≤{plain(success - bonus)}",
        f"{plain(success - bonus + 1)}+",
    )


def dice_limits(check: Check) -> str:
    """The most that the dice alone can come to for each of the three lower outcomes: '≤2 ≤10 ≤25'."""
    return " ".join(f"≤{plain(total - check.bonus)}" for total in check.highest_totals)


def limit_names(results: Sequence[str]) -> str:
    """What each number of `dice_limits` is the limit of: 'dying, wound, hit'."""
    return ", ".join(result.lower() for result in results[:-1])


def dice_needed(check: Check) -> str:
    """What the dice alone must come to for a success: '12+'."""
    return f"{plain(check.dc + 1 - check.bonus)}+"


def mean_blows(mean: Fraction | None) -> str:
    """A result of `blows_until_dying`, short enough for a cell."""
    if mean is None:
        return "never"
    if mean > _MOST_PRINTED_BLOWS:
        return f">{_MOST_PRINTED_BLOWS}"
    return decimal(mean)
