"""Pathfinder's ranges and durations that go by caster level, worked out for one caster."""

import re

from sheetgen.regexes import regex

# The feet at level 0, and the feet added for each so many levels.
_RANGES = {"close": (25, 5, 2), "medium": (100, 10, 1), "long": (400, 40, 1)}
_UNITS = "round|min|minute|hour|day|week|month|mile|creature|ft|HD"
# "10 min./level", "one creature/level", or "30 ft. + 5 ft./2 levels"
_PER_LEVEL = regex(
    rf"(?<![\w.,+])(?<!\+ )(?:(?P<base>[0-9]{{1,4}}) (?P<base_unit>{_UNITS})s?\.? ?\+ ?)?"
    rf"(?P<count>[0-9]{{1,4}}|one) (?P<unit>{_UNITS})s?\.?/(?:(?P<every>[1-9]) )?(?:caster )?levels?\b"
    r"(?! ?\(max| ?\+|,? (?:max|up to|after|beyond|above))"
)
_ABBREVIATED = {"min": "min.", "ft": "ft.", "HD": "HD"}


def range_at(typed: str, caster_level: int | None) -> str:
    """A range in feet for this caster; with no caster, a word such as "close" has its rule added."""
    if typed.lower() not in _RANGES:
        return worked_out(typed, caster_level)
    base, feet, every = _RANGES[typed.lower()]
    if caster_level is not None:
        return f"{base + feet * (caster_level // every):,} ft."
    levels = "level" if every == 1 else f"{every} levels"
    return f"{typed} ({base} ft. + {feet} ft./{levels})"


def worked_out(typed: str, caster_level: int | None) -> str:
    """The text with each plain "1 round/level" multiplied. One with a cap or a proviso stays as typed."""
    if caster_level is None:
        return typed
    return _PER_LEVEL.sub(lambda found: _product(found, caster_level), typed)


def _product(found: re.Match[str], caster_level: int) -> str:
    unit = found["unit"]
    each = 1 if found["count"] == "one" else int(found["count"])
    total = int(found["base"] or 0) + each * (caster_level // int(found["every"] or 1))
    if not total or found["base_unit"] not in (None, unit):
        return found[0]
    if unit in _ABBREVIATED:
        return f"{total:,} {_ABBREVIATED[unit]}"
    if total == 1:
        return f"1 {unit}"
    return f"{total:,} {unit}s"
