"""Text in either game's style, read in whichever way fits it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.reading.fifth import UNNAMED, named_parts, read_action
from sheetgen.systems.d20.reading.fifth.action import ATTACK_REMEDY
from sheetgen.systems.d20.reading.multiattack import is_multiattack, read_multiattack
from sheetgen.systems.d20.reading.pathfinder import read_line
from sheetgen.systems.d20.reading.pathfinder.line import LINE_REMEDY
from sheetgen.systems.d20.reading.repertoire import KnownActions
from sheetgen.systems.d20.reading.result import ActionReading, join_readings
from sheetgen.systems.d20.reading.weapons import with_enchantment
from sheetgen.systems.d20.ruleset import FIFTH, PATHFINDER, Ruleset
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import plain

# "Hit:", "Atk +5,", "DC 14 Con", "saving throw" or "to hit",
# but not "attack: +5 (1d6)" or "+5 to hit (1d6)"
_PROSE = regex(
    r"\b(?:hit|attack|attack roll):(?! ?[+-][0-9/+-]{1,40} ?\()"
    r"|\batk:? ?[+-][0-9]+[,;]|^[^(]*\b(?:dmg|DC ?[0-9]+ (?:str|dex|con|int|wis|cha))\b"
    r"|saving throw|\bDC ?[0-9]+ [a-z]+ save|\bto hit\b(?! ?\([0-9])|\bmulti-?attack\b|\b[mr][ws]a:? ?\+",
    re.I,
)
# "Bite. Melee", of "Bite. Melee Weapon Attack: +4 to hit"
_LEADING_NAME = regex(r"(?!melee|range)([a-z][a-z' ]{1,40}?)[.:,]? (?:[+-][0-9]+ to hit|melee|ranged)", re.I)
# "+9 melee (1d8"
_BONUS_THEN_DICE = regex(r"[+-] ?[0-9]{1,3}(?: [a-z]{1,7}){0,2} ?\( ?[0-9]{0,3}d[0-9]", re.I)
# "+9/", of "+9/+4 (1d8+3)", or "Melee +9 ("
_OPENING_BONUS = regex(
    r"(?:(?P<kind>melee|ranged):? )?(?P<bonus>[+-] ?[0-9]+)(?: ?[(/]| melee| ranged| touch| to hit)", re.I
)
# An action's text is a line only if its first attack comes within so many characters.
_LINE_OPENING = 150


def guess_ruleset(line: str) -> Ruleset:
    """The game of a line that names none: 5e for that game's wording, and else Pathfinder."""
    if " to hit" in line.lower() or "attack roll" in line.lower():
        return FIFTH
    return PATHFINDER


def read_any(
    passage: Passage, ruleset: Ruleset, ranged: bool = False, typed: Sequence[Attack] = ()
) -> ActionReading:
    """Reads a Pathfinder-style line or 5e prose. Where nothing is read, `unread` says why.

    An attack of `typed` stands in for an unreadable one of the same name.
    """
    if not _PROSE.search(passage.text):
        return _in_game(read_line(passage, ranged, typed), ruleset)
    reading = _read_prose(passage)
    if reading == ActionReading():
        return ActionReading(
            unread=(f'found no attack in {quoted(passage.text)}. Write it like "bite +5 (1d8+3)".',)
        )
    return _in_game(reading, ruleset)


def read_any_action(name: str, passage: Passage, ruleset: Ruleset) -> ActionReading:
    """Reads an action in 5e prose, or one whose text is a Pathfinder-style line."""
    reading = read_action(name, passage)
    if not reading.routines and _BONUS_THEN_DICE.search(passage.text[:_LINE_OPENING]):
        as_line = _read_as_line(name, passage)
        if as_line.routines or reading == ActionReading():
            reading = as_line
    if ruleset is FIFTH:
        reading = _with_remedy(reading, LINE_REMEDY, ATTACK_REMEDY)
    return _in_game(reading, ruleset)


def _read_as_line(name: str, passage: Passage) -> ActionReading:
    """An action whose text is a line. One that opens with its bonus has the action's name."""
    opening = _OPENING_BONUS.match(passage.text)
    if not opening:
        return read_line(passage)
    ranged = (opening["kind"] or "").lower() == "ranged"
    return read_line(passage.part(opening.start("bonus")), ranged, name=plain(name))


def _read_prose(passage: Passage) -> ActionReading:
    """Reads one action, or several with a Multiattack among them."""
    multiattacks = []
    other_parts = []
    for name, body in named_parts(UNNAMED, passage):
        if is_multiattack(name):
            multiattacks.append(body)
        else:
            other_parts.append((name, body))
    if not multiattacks:
        leading = _LEADING_NAME.match(passage.text)
        return read_action(leading[1] if leading else UNNAMED, passage)

    others = join_readings(read_action(name, body) for name, body in other_parts)
    attacks = []
    for routine in others.routines:
        for attack, _ in routine.attacks:
            attacks.append(attack)
    harmful = {effect.name: True for effect in others.effects}
    multiattack = read_multiattack(multiattacks[0], KnownActions(attacks, harmful))
    best = tuple(routine for routine in multiattack.routines[:1] if routine.attacks)
    return join_readings([replace(multiattack, routines=best), others])


def _with_remedy(reading: ActionReading, foreign: str, own: str) -> ActionReading:
    if not reading.unread:
        return reading
    return replace(reading, unread=tuple(message.replace(foreign, own) for message in reading.unread))


def _in_game(reading: ActionReading, ruleset: Ruleset) -> ActionReading:
    """The reading with that game's enchantments, and with advice in its style."""
    if ruleset is PATHFINDER:
        reading = _with_remedy(reading, ATTACK_REMEDY, LINE_REMEDY)
    if ruleset.has_enchantments:
        return reading.with_attacks(with_enchantment)
    return reading
