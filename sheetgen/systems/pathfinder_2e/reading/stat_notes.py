"""Parting a stat block's figures from the words that are typed beside them."""

import re

from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.pathfinder_2e.combatant import Defenses, StatNotes
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature

# The "+12; " of "+12; darkvision"
_FIRST_NUMBER = regex(r"\s*([-+–−]?[0-9]{1,9})(?![0-9]|d[0-9])[\s,;]*")
# "25 feet, " or "fly 60 ft.; ", but not "fly 60 feet (from fly)"
_SPEED = regex(r"(?:(burrow|climb|fly|swim) )?([0-9]{1,4})(?: (?:feet|ft\.?))?(?:[,;] *|$)", re.I)
# "+4", "-1" or "0"
_MODIFIER = regex(r"[-+]?[0-9]{1,3}")


def read_stat_notes(block: SecondCreature | SecondCharacter, defenses: Defenses) -> StatNotes:
    """Every typed word that is not a figure is in one of the notes."""
    by_key = {
        "ac": _note(block.ac, defenses.ac),
        "hp": _note(block.hp, defenses.hp),
        "perception": _note(block.perception, defenses.perception),
        "fort": _note(block.saves.fortitude or "", defenses.saves.get("fort")),
        "ref": _note(block.saves.reflex or "", defenses.saves.get("ref")),
        "will": _note(block.saves.will or "", defenses.saves.get("will")),
    }
    speeds = []
    other_stats = {}
    for label, text in block.stats.items():
        if loose_form(label) == "speed":
            while found := _SPEED.match(text):
                speeds.append((found[1] or label, found[2]))
                text = text[found.end() :]
        other_stats[label] = text
    modifiers = {}
    for name, typed in block.abilities.model_dump(by_alias=True, exclude_none=True).items():
        if _MODIFIER.fullmatch(typed):
            modifiers[name] = int(typed)
    return StatNotes(by_key, tuple(speeds), other_stats, modifiers)


def _note(typed: str, value: int | None) -> str:
    """What is typed besides the figure, without brackets around all of it."""
    found = _FIRST_NUMBER.match(typed)
    if not found or int(found[1].replace("–", "-").replace("−", "-")) != value:
        return typed
    note = typed[found.end() :]
    is_bracketed = note[:1] == "(" and note.find(")") == len(note) - 1
    return note[1:-1] if is_bracketed else note
