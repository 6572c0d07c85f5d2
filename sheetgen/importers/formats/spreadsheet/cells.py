"""Undoes what spreadsheet programs do to cells."""

from sheetgen.regexes import regex

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_LAST_DAY = 31
_NO_VALUE = frozenset({"null", "nan", "#n/a", "n/a", "na", "\\n"})
# The digits that a float holds without loss.
_FLOAT_DIGITS = 15
# Challenge ratings below 1, as [numerator, denominator].
_FRACTIONAL_RATINGS = ([1, 2], [1, 3], [1, 4], [1, 6], [1, 8])

# The apostrophe of '+4, or all of ="1/2", which keep a cell from being taken for a formula or a date
_TEXT_GUARD = regex(r"""^'(?=[+=0-9-])|^="(?P<text>.*)"$""")
# "12.00", "12,0" or "1.2E+01"
_FORMATTED_NUMBER = regex(r"[+-]?[0-9]++(?:[.,]0{1,2}|(?:\.[0-9]++)?E[+-][0-9]{2})")
# "4-jan", "04.01.2024" or "2024-01-04 00:00:00"
_DATE = regex(r"(\w{1,4})[-/. ](\w{1,4})(?:[-/. ]([0-9]{2,4}))?(?:[ T]0?0:00(?::00)?)?")
# The "0," of "0,25"
_DECIMAL_COMMA = regex(r"^0,(?=[0-9])")
# "10" or "2-1/2", but not "10 ft."
_NUMBER_WITHOUT_UNIT = regex(r"^([0-9][0-9/.-]*+)(?! ?f),?")


def clean(cell: str) -> str:
    """A cell as it was typed: 12 for "12.00", +4 for "'+4", and nothing for "#N/A"."""
    cell = _TEXT_GUARD.sub(r"\g<text>", cell.strip())
    if len(cell) <= _FLOAT_DIGITS and _FORMATTED_NUMBER.fullmatch(cell):
        number = float(cell.replace(",", "."))
        return f"{number:.{_FLOAT_DIGITS}g}"
    if cell.lower() in _NO_VALUE:
        return ""
    return cell


def rating(cell: str) -> str:
    """A challenge rating: "0,25" has a decimal comma, and the 4th of January was typed as 1/4."""
    numbers = _numbers_of_date(cell)
    starts_with_year = bool(numbers) and numbers[0] > _LAST_DAY
    day_and_month = sorted(numbers[1:] if starts_with_year else numbers[:2])
    if day_and_month in _FRACTIONAL_RATINGS:
        numerator, denominator = day_and_month
        return f"{numerator}/{denominator}"
    return _DECIMAL_COMMA.sub("0.", cell)


def distance(cell: str) -> str:
    """A space or reach, in feet. The 1st of February 2002 was typed as 2-1/2."""
    without_century = sorted(number % 2000 for number in _numbers_of_date(cell))
    if without_century == [1, 2, 2] and not cell.endswith("/2"):
        cell = "2-1/2"
    return _NUMBER_WITHOUT_UNIT.sub(r"\1 ft.", rating(cell))


def _numbers_of_date(cell: str) -> list[int]:
    """The numbers of a cell that is a date, in the order written; or none. "1/2" is not a date."""
    found = _DATE.fullmatch(cell.lower())
    if not found:
        return []
    parts = [part for part in found.groups() if part]
    if len(parts) == 2 and not any(part in _MONTHS for part in parts):
        return []
    numbers = []
    for part in parts:
        if part in _MONTHS:
            numbers.append(_MONTHS.index(part) + 1)
        elif part.isdecimal():
            numbers.append(int(part))
        else:
            return []
    return numbers
