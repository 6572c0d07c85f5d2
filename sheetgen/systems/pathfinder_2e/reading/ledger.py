"""Finds every die, DC and word of harm in a creature, and names whatever no number holds.

It shares no pattern with the grammars, so that it does not share their blind spots.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.systems.explanation import Status
from sheetgen.systems.prose.flat import flatten
from sheetgen.systems.spans import Mark, Span

_FIGURE = regex(
    # "2d6+3" or "d8"
    r"(?P<dice>(?<![a-z0-9])[0-9]*+d[0-9]++(?: ?[+-] ?[0-9]++(?!d[0-9]))?)"
    # "DC 22"
    r"|\b(?P<dc>dc[ :]{0,3}(?:of )?[0-9]++)"
    # The 5 of "5 persistent fire damage"
    r"|(?<![\w+-])(?P<flat>[0-9]++)(?= (?:(?!feet|foot|round|minute|and |or |to )[a-z]{1,12} ){0,3}damage\b"
    r"| (?:persistent|bleed|splash)\b)"
    # "damage", "dies", or "makes a jaws Strike"
    r"|\b(?P<word>damage|dies|die(?=[.,])|slain|killed|loses? [0-9a-z ]{0,20}hit points"
    r"|strikes (?:twice|once|with)"
    r"|(?:mak(?:es?|ing)|attempts?|and|then|can) (?:[a-z'-]{1,20} ){0,5}?strikes?)\b"
)
# Abilities of the glossary that hurt, and whose text may be empty or one word
_HARMFUL_NAME = regex(r"rend|attack of opportunity|reactive strike|swallow whole|engulf|trample")
_SENTENCE_END = regex(r"[.;] ")
_LOOK = 120

# Each is a reason, a pattern for the words before a figure, and one for those after it. Either is enough.
_NEVER = "(?!)"
_HARMLESS = {
    "dice": (
        # "1d4 rounds"
        ("a duration", _NEVER, r"\)? (?:more |additional )?(?:round|minute|hour|day|week|month|year)s?\b"),
        # "1d6 x 10 feet"
        ("a distance", _NEVER, r"\)? (?:[x×] ?[0-9]+ )?(?:feet|miles)\b"),
        # "regains 2d8", or "2d6 temporary Hit Points"
        (
            "healing",
            r"\b(?:regains?|regaining|heal(?:s|ing)?|restor(?:es?|ing)|recovers?) \(?$",
            r"\)? (?:temporary|healing)\b",
        ),
        # "roll 1d20"
        ("a roll that is not for damage", r"\brolls? (?:an? )?$", r" to determine\b"),
    ),
    "dc": (
        # "Escape DC 20", or "DC 5 flat check"
        (
            "an escape or a check",
            r"\b(?:escapes?|force open|counteract|check|athletics|acrobatics|perception|thievery)\W{0,3}$",
            r"\)? (?:to escape|flat|athletics|acrobatics|(?:(?!sav)[a-z]+ ){0,3}check)\b",
        ),
    ),
    # "at least 10 damage", or "10 or more damage"
    "flat": (("a threshold", r"\b(?:at least|more than|less than|every) $", r" [a-z ]{0,20}or more\b"),),
    # "resistance 5 to fire damage", "Trigger The ooze takes damage", or "damage type"
    "word": (
        (
            "harms no one",
            r"\b(?:resistances?|immune|immunity|weakness(?:es)?|no|reduces?|prevents?|heals?)\b[^,]{0,40}$"
            r"|\b(?:trigger|requirements?)\b(?!.*\beffect\b)"
            r"|\b(?:if|when|whenever|until|after|time|unless)\b[^,]*$",
            r" (?:bonuses|types?|dealt)\b",
        ),
    ),
}
# The words of an outcome, or the "damage" that closes an amount, when the ability's damage is counted
_OF_COUNTED_DAMAGE = regex(r"\b(?:half|full|double|normal|the|this|that)(?: of)?(?: the)? $")
_AFTER_AN_AMOUNT = regex(r"[0-9]\)?,?(?: [a-z]{1,12},?){0,5} $")


@dataclass(frozen=True)
class Account:
    """What the ledger found in one text."""

    marks: tuple[Mark, ...]
    """On each figure that had none."""
    has_more: bool
    """Whether it may do harm that no number holds."""


def account_for(typed: str, key: KeyPath, name: str, marks: Sequence[Mark], is_counted: bool) -> Account:
    """Judges each figure of a text that lies in none of the marks. `is_counted`: it has counted damage."""
    is_held = [False] * len(typed)
    for mark in marks:
        if mark.span.key == key:
            is_held[mark.span.start : mark.span.end] = [True] * (mark.span.end - mark.span.start)
    new = []
    for kind, start, end, before, after in _figures(flatten(typed)):
        if is_held[end - 1]:
            continue
        if kind == "word" and typed[start:end].lower() == "damage":
            is_a_label = key[0] in ("melee", "ranged") and typed[start].isupper()
            if (
                is_a_label
                or _AFTER_AN_AMOUNT.search(before)
                or (is_counted and _OF_COUNTED_DAMAGE.search(before))
            ):
                continue
        reason = _why_harmless(kind, before, after)
        if not reason:
            new.append(Mark(Span(key, start, end), Status.NAMED, name))
        elif kind != "word":
            new.append(Mark(Span(key, start, end), Status.HARMLESS, reason))
    is_named = any(mark.status is Status.NAMED for mark in new)
    return Account(tuple(new), is_named or (not is_counted and bool(_HARMFUL_NAME.fullmatch(name.lower()))))


def _figures(text: str) -> Iterator[tuple[str, int, int, str, str]]:
    """Each figure's kind, start and end, and the words of its sentence before and after it."""
    for found in _FIGURE.finditer(text):
        start, end = found.span()
        before = _SENTENCE_END.split(text[max(0, start - _LOOK) : start])[-1]
        yield str(found.lastgroup), start, end, before, text[end : end + _LOOK]


def _why_harmless(kind: str, before: str, after: str) -> str:
    # "Rolls 2d6 damage" is damage, whatever comes before.
    if kind == "dice" and re.match(r"\)? (?:[a-z]+ )?damage", after):
        return ""
    for reason, before_it, after_it in _HARMLESS[kind]:
        if re.search(before_it, before) or re.match(after_it, after):
            return reason
    return ""
