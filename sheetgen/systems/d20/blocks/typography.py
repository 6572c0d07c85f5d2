"""Patterns that only set type. They take no number or rule from a text, which is the job of `reading`."""

from sheetgen.regexes import regex

# The space of "hit -1" or "hp 50%", at which no line should end
_BEFORE_A_NUMBER = regex(r" (?=[+-]?[0-9])")
# The "s" of "claws", but not of "cutlass" or "proboscis"
_PLURAL = regex(r"(?<![siu])s$")
# "8d6 fire", "1d4 + 1 force each" or "Dex for half", but not "1d6 per level"
_VALUE_AND_DETAIL = regex(
    r"([0-9]+(?:d[0-9]+(?: ?\+ ?[0-9]+)?)?|[A-Za-z]{3,6})(?: (?!.*\b(?:per|plus|level)\b)([a-z ]{1,16}))?"
)


def with_unbroken_numbers(text: str) -> str:
    """Each number stays on the line of the word before it, and has a true minus sign."""
    return _BEFORE_A_NUMBER.sub("\u00a0", text).replace("\u00a0-", "\u00a0−")


def singular(name: str) -> str:
    """Such as "claw" for "claws"."""
    return _PLURAL.sub("", name)


def value_and_detail(fact: str) -> tuple[str, str]:
    """What to set large, and the small words beside it. Both are empty if the fact cannot be set so."""
    found = _VALUE_AND_DETAIL.fullmatch(fact.replace("**", ""))
    if not found:
        return "", ""
    return found[1], found[2] or ""
