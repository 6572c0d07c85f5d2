"""What failing one save does, in a text that no row takes in whole. In doubt, it names less."""

import re

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import AreaEffect
from sheetgen.systems.d20.reading.short.draft import Speaker
from sheetgen.systems.d20.reading.wording import sentences

# "save", or "saving throw", but not "The save DC is"
_SAVE = regex(r"\b(?:saves?|saving throws?)\b(?! DCs? (?:is|are))|\bnegates\b", re.I)
# ", and must": what follows is of another save.
_ANOTHER = regex(r"(?:,? and|[,;] then|;) (?=(?:it |then )?must )")
# "On a failure", or "Those that fail"
_FAILS = regex(r"(?:Otherwise, )?[^,]{0,50}\bfail", re.I)
# "fails by 5 or more", or "Second Failure"
_FAILS_WORSE = regex(r"\bby [0-9]+ or more|\b(?:again|second|third|subsequent|already)\b", re.I)
# "Success:", or "; on a successful save"
_SUCCEEDS = regex(r"\bSuccess:|[;,] (?:but |and )?on a success", re.I)
# "takes 9 (2d8) cold damage", or "deals 2d6 points of damage"
_DAMAGE = regex(r"\b(?:takes?|taking|deals?|dealing) [^.,;]{0,12}[0-9]d[0-9][^.,;]{0,40} damage")


def failure_summary(text: str, effect: AreaEffect, speaker: Speaker) -> str:
    """What follows the effect's damage in its row, with what joins it on: "; prone"."""
    failure = _failure(text, effect)
    names = ", ".join(speaker.causes(failure))
    is_hurt = bool(_DAMAGE.search(failure))
    if not effect.damage:
        return "; ".join(filter(None, ["damage as below" if is_hurt else "", names]))
    if names and not is_hurt and "repeat" in text and not _DAMAGE.search(_up_to_repeat(text, failure)):
        return f" on a later failure; at first, {names}"
    return f"; {names}" if names else ""


def failure_conditions(text: str, effect: AreaEffect, speaker: Speaker) -> tuple[str, ...]:
    """The conditions that the first failure of this save brings."""
    return speaker.causes(_failure(text, effect))


def _up_to_repeat(text: str, failure: str) -> str:
    return text[max(0, text.find(failure)) :].partition("repeat")[0]


def _failure(text: str, effect: AreaEffect) -> str:
    """The clause that calls for the save, with any sentence near it that tells of its failure."""
    clauses = [clause for sentence in sentences(text) for clause in _ANOTHER.split(sentence)]
    with_save = [number for number, clause in enumerate(clauses) if _SAVE.search(clause)]
    with_dc = [number for number, clause in enumerate(clauses) if f"DC {effect.dc}" in clause]
    with_both = [number for number in with_dc if number in with_save]
    of_its_kind = [number for number in with_both if effect.save in clauses[number].lower()]
    numbers = of_its_kind or with_both or with_save or with_dc
    if not numbers:
        return clauses[0] if clauses else ""
    number = numbers[0]
    told = [clauses[number]]
    if number and "negates" in told[0] and "negates)" not in told[0]:
        told.insert(0, clauses[number - 1])
    for following in clauses[number + 1 : number + 3]:
        if _FAILS.match(following) and not _FAILS_WORSE.search(following):
            told.append(following)
            break
        if "DC " in following or "repeat" in following:
            break
    return " ".join(_SUCCEEDS.split(clause)[0] for clause in told)
