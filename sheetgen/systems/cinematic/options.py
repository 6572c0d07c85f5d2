"""Option values as people type them, in a file or on the command line."""

from fractions import Fraction

from sheetgen import limits
from sheetgen.dice.notation import tidy
from sheetgen.problems import described
from sheetgen.regexes import regex

TOP_MULTIPLIER = 10
TOP_BARRIER = 9999
TOP_SECOND_CHANCES = 100

# "1/6", ".25", "2.5" or "3"
_FRACTION = regex(r"[0-9]{1,4}/[1-9][0-9]{0,3}|[0-9]{0,4}\.[0-9]{1,20}|[0-9]{1,4}")
# "19-20", "19-20/x3", "x3" or "3"
_CRITICAL = regex(r"/?[0-9]{1,2}-20|(?:/?[0-9]{1,2}(?:-20)?/)?x?(?P<multiplier>[0-9]{1,2})")
# "+18"
_BONUS = regex(r"[+-]?[0-9]{1,2}")

_CRITICAL_WORDS = {"true": "2", "yes": "2", "false": "1", "no": "1", "none": "1"}
_USUAL_MULTIPLIER = 2


def _normalize(value: object) -> str:
    """The value as text, in lower case, with plain signs and no spaces."""
    return tidy(str(value)).lower().replace(" ", "")


def _read_fraction(value: object) -> Fraction | None:
    text = _normalize(value).removeprefix("x")
    if not _FRACTION.fullmatch(text):
        return None
    return Fraction(text)


def read_location(value: object) -> Fraction:
    """The top multiplier of a hit location table, such as 2 or "x2.5"."""
    location = _read_fraction(value)
    if location is None or not 1 <= location <= TOP_MULTIPLIER:
        raise ValueError(
            f"must be the hit location table's top multiplier, from 1 to {TOP_MULTIPLIER}, "
            f"not {described(value)}."
        )
    return location


def read_ratio(value: object) -> Fraction:
    """How far through the critical range face 11 lies, such as "1/6" or 0.25."""
    ratio = _read_fraction(value)
    if ratio is None or ratio > 1:
        raise ValueError(f'must be a fraction from 0 to 1, such as "1/6" or 0.25, not {described(value)}.')
    return ratio


def read_critical(value: object) -> int:
    """A multiplier, where 1 means no criticals. A threat range, as in "19-20/x3", changes no face."""
    text = _normalize(value)
    found = _CRITICAL.fullmatch(_CRITICAL_WORDS.get(text, text))
    if found:
        multiplier = int(found["multiplier"] or _USUAL_MULTIPLIER)
        if 1 <= multiplier <= TOP_MULTIPLIER:
            return multiplier
    raise ValueError(
        f'must be a multiplier from 1 (no criticals) to {TOP_MULTIPLIER}, such as 2 or "x3", '
        f"not {described(value)}."
    )


def read_bonuses(value: object) -> tuple[int, ...]:
    """One bonus to hit, or one for each attack, as a list or as "+18/+13/+8"."""
    items = value if isinstance(value, list | tuple) else str(value).split("/")
    if not 1 <= len(items) <= limits.ATTACKS:
        raise ValueError(f"must have from 1 bonus up to the limit of {limits.ATTACKS}.")
    bonuses = []
    for item in items:
        text = _normalize(item)
        if not _BONUS.fullmatch(text):
            raise ValueError(
                f'must be whole numbers from -99 to 99, such as 8 or "+18/+13/+8", not {described(value)}.'
            )
        bonuses.append(int(text))
    return tuple(bonuses)
