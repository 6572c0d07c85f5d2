"""Reading the skills that a fight calls for: Perception, and those that escape a grapple."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sheetgen.dice.notation import tidy
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.combatant import AbilityScore, NotedNumber
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.d20.reading.vitals import read_noted_number, read_stat
from sheetgen.systems.d20.ruleset import Ruleset

_PASSIVE_BASE = 10
# "passive Perception 14", or "passive Wisdom (Perception) 14"
_PASSIVE = regex(r"\bpassive (?:wisdom \()?perception\)?:? ?([0-9]{1,2})\b", re.I)
_ESCAPE_SKILLS = {"athletics": "str", "acrobatics": "dex"}


def read_perception(
    entry: D20Creature | D20Character, abilities: Mapping[str, AbilityScore], ruleset: Ruleset
) -> NotedNumber:
    """Passive Perception or the bonus, as the game goes by. With neither typed, it is from Wisdom."""
    typed = read_stat(entry.stats, "perception", "passiveperception")
    if isinstance(entry, D20Character) and entry.perception is not None:
        typed = read_noted_number(("perception",), entry.perception)
    base = _PASSIVE_BASE if ruleset.has_passive_perception else 0
    if typed.value is not None and tidy(typed.text).startswith(("+", "-")):
        return replace(typed, value=base + typed.value)
    if typed.text:
        return typed

    if ruleset.has_passive_perception and (found := _PASSIVE.search(_senses_and_skills(entry.stats))):
        return NotedNumber(int(found[1]))
    bonus = _skill_bonus(entry.stats, "perception")
    # A stat block lists every skill that it is trained in, and a character's entry seldom does.
    if bonus is None and isinstance(entry, D20Creature) and "wis" in abilities:
        is_third_edition = _skill_bonus(entry.stats, "(?:spot|listen)") is not None
        bonus = None if is_third_edition else abilities["wis"].modifier
    return NotedNumber(None if bonus is None else base + bonus)


def read_escape_bonus(entry: D20Creature | D20Character, abilities: Mapping[str, AbilityScore]) -> int | None:
    """The better of Athletics and Acrobatics. One that is not typed is its ability's modifier."""
    bonuses = []
    for skill, ability in _ESCAPE_SKILLS.items():
        bonus = read_stat(entry.stats, skill).value
        if bonus is None:
            bonus = _skill_bonus(entry.stats, skill)
        if bonus is None and ability in abilities:
            bonus = abilities[ability].modifier
        if bonus is not None:
            bonuses.append(bonus)
    return max(bonuses, default=None)


def _skill_bonus(stats: Mapping[str, str], skill: str) -> int | None:
    # "Perception +7"
    if found := re.search(rf"\b{skill}:? ?([+-]) ?([0-9]{{1,3}})\b", _senses_and_skills(stats), re.I):
        return int(found[1] + found[2])
    return None


def _senses_and_skills(stats: Mapping[str, str]) -> str:
    by_label = {loose_form(label): text for label, text in stats.items()}
    return tidy("; ".join(by_label.get(label, "") for label in ("senses", "skills")))
