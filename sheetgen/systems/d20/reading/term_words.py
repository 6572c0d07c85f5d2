"""The words that give an ability's terms: how often it can be used, when, and whose turns it takes."""

import re
from collections.abc import Iterable
from dataclasses import replace

from sheetgen.dice.notation import parse_or_none
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import AreaEffect
from sheetgen.systems.d20.combatant import LimitedUse
from sheetgen.systems.d20.short_forms import ShortRow
from sheetgen.systems.d20.terms import NO_LIMIT, Disabling, Limit

_TAKES_TURNS = (
    *("paralyzed", "stunned", "unconscious", "petrified", "incapacitated"),
    *("helpless", "dazed", "nauseated", "cowering", "panicked"),
)
"""The conditions in which a creature cannot attack or cast, in either game."""

_ROUNDS_IN = {"round": 1, "minute": 10, "min": 10, "hour": 600, "day": 14400}
_COUNTS = {"once": 1, "twice": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
# "3" or "1d4+1"
_AMOUNT = r"[1-9][0-9]?(?:d[1-9][0-9]?(?: ?\+ ?[0-9])?)?"
# "every 1d4 rounds", "again for 1d6 rounds" or "wait 2 rounds"
_WAIT = regex(rf"\b(?:every|again for|wait) ({_AMOUNT}) rounds?\b", re.I)
# "3/day", "twice per day" or "three times a day"
_DAILY = regex(rf"\b([1-9][0-9]?|{'|'.join(_COUNTS)})(?: times)?(?: ?/ ?| per | a )day\b", re.I)
# "once per hour" or "every minute", but not "once per round"
_OTHER_LIMIT = regex(
    r"\b(?:once|twice|times|every|usable)\b(?! (?:per|a|each) (?:round|turn)| round| creature| at will)"
    r"|/(?:hour|minute|week)|\brecharge|\bagain (?:for|until)\b",
    re.I,
)
# "a creature grappled by it", "if it jumps" or "when it dies", but not "has no creature grappled"
_NEEDS_FIRST = regex(
    r"\b(?:(?<!no creature )grappl(?:ed|ing)|charmed|swallowed|engulfed|prone|incapacitated|restrained"
    r"|helpless|pinned|willing|sleeping|unconscious|frightened|dies|slain|killed|destroyed"
    r"|if|when|whenever|while|after|third|second|charge|swimming)\b",
    re.I,
)
# Where an ability's text turns from its use to its result: "DC 15", or else "Hit:" or "2d6 fire damage"
_SAVE = regex(r"\bDC\b")
_RESULT = regex(r"\bDC\b|\bHit:|[0-9]d[0-9]+[^.]{0,30}damage")
# The target of "Wisdom Saving Throw: DC 15, one creature charmed by it. Failure:"
_TARGET_AFTER_DC = regex(r"Saving Throw:.{0,300}?Failure", re.S)
# "1 minute" or "1d4+1 rounds"
_DURATION = regex(rf"\b({_AMOUNT}) (round|minute|min|hour|day)")
# "Saves again as each of its turns ends", or "repeats the saving throw at the end of each"
_SAVES_AGAIN = regex(r"saves? again|repeats? the sav", re.I)
# "ends if it takes damage", or "A wound or a slap wakes it"
_ENDS_ON_DAMAGE = regex(r"(?:if|until|that|when)[\w ]{0,20} takes (?:any )?damage|\bwakes?\b|Damage, or")
# "**paralyzed**"
_BOLD = regex(r"\*\*(\w+)\*\*")


def limit_of_uses(uses: LimitedUse | None, pool: str) -> Limit:
    """The limit that a name gives. A recharge with no number is taken for one use."""
    if uses is None:
        return NO_LIMIT
    if uses.recharge_on:
        return Limit(pool, 1, uses.recharge_on)
    return Limit(pool, 1 if uses.count is None else uses.count)


def limit_in_words(text: str, pool: str) -> Limit:
    """The limit that a Pathfinder text gives. Any that is not understood is taken for one use."""
    daily = _DAILY.search(text)
    wait = _WAIT.search(text)
    if daily and wait:
        return Limit(pool, 1)
    if daily:
        return Limit(pool, _COUNTS.get(daily[1].lower()) or int(daily[1]))
    if wait:
        return Limit(pool, 1, wait=parse_or_none(wait[1]))
    return Limit(pool, 1) if _OTHER_LIMIT.search(text) else NO_LIMIT


def needs_something_first(text: str, *, deals_damage: bool = True) -> bool:
    """Whether the words before an ability's result ask for a special target or occasion."""
    target = _TARGET_AFTER_DC.search(text)
    result = _RESULT if deals_damage else _SAVE
    opening = text[: target.end()] if target else result.split(text, maxsplit=1)[0]
    return bool(_NEEDS_FIRST.search(opening))


def disabling_of(conditions: Iterable[str], effect: AreaEffect, words: str) -> Disabling | None:
    """The first of the conditions that takes turns. `words` tell how long it lasts; a round if they don't."""
    condition = next((name for name in map(str.lower, conditions) if name in _TAKES_TURNS), None)
    if condition is None or effect.dc is None or not effect.save:
        return None
    rounds = _ROUNDS_IN["day"] if condition == "petrified" else 1
    found = _DURATION.search(words)
    if found and (amount := parse_or_none(found[1])):
        rounds = amount.printed_average * _ROUNDS_IN[found[2]]
    saves_again = bool(_SAVES_AGAIN.search(words))
    ends_on_damage = bool(_ENDS_ON_DAMAGE.search(words))
    return Disabling(condition, effect.dc, effect.save, rounds, saves_again, ends_on_damage)


def disabling_of_row(row: ShortRow) -> Disabling | None:
    """What a failed save against a row causes. The row has those conditions in bold."""
    if not isinstance(row.roll, AreaEffect):
        return None
    told = [row.outcome, *(note for note in row.notes if note.startswith("**"))]
    conditions = _BOLD.findall(" ".join(told))
    disabling = disabling_of(conditions, row.roll, " ".join([row.outcome, *row.notes]))
    if disabling and _SAVES_AGAIN.search(row.rest):
        disabling = replace(disabling, saves_again=True)
    if disabling and _ENDS_ON_DAMAGE.search(row.rest):
        return replace(disabling, ends_on_damage=True)
    return disabling
