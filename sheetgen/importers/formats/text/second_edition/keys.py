"""Puts the printed parts of a block under our keys."""

import re
from collections.abc import Sequence

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES, SIZES, join_filled
from sheetgen.importers.formats.text.second_edition.costs import COST
from sheetgen.importers.formats.text.second_edition.names import DEGREE
from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets

SYSTEM = "pathfinder-2e"

_RARITIES = ("common", "uncommon", "rare", "unique")
_ALIGNMENT = regex("[LNC][GE]|[LC]?N", re.I)  # "CE"
_MINUS = regex("[−–](?=[0-9])")  # The dash of "1d4–1"
# "Dex +4," or "Int —"
_MODIFIER = regex(rf"\b(?P<key>{'|'.join(ABILITIES)}):? ?(?P<value>[+-]?[0-9]{{1,2}}\b|[—–-])[,;]?", re.I)
# The places before "Fort +4" and "Reflex: +7"
_BEFORE_SAVE = r"(?=\b(?-i:Fort|Fortitude|Ref|Reflex|Will):? ?[+-]?[0-9])"
_SAVE_KEYS = {"F": "fort", "R": "ref", "W": "will"}
_SAVE = regex(r"[A-Za-z]++:? ?(?P<value>.*)")  # "Fort +4 (+6 vs. poison); +1 status to all saves"
_DEFENSE_KEYS = {"Hard": "hardness", "Immu": "immunities", "Weak": "weaknesses", "Resi": "resistances"}
# The places before "Immunities fire" and "Hardness 5"
_BEFORE_DEFENSE = r"(?=\b(?-i:Hardness|Immunit(?:y|ies)|Weakness(?:es)?|Resistances?)\b)"
_PART_FIRST = regex(r"^(\([a-z ]++\)) ([0-9]++)")  # "(body) 90"
# The space in "a save. Success It is unharmed."
_BEFORE_DEGREE = regex(rf"(?<=[.:)]) (?={DEGREE}:? [A-Z0-9])")
_TRIGGER = regex(r"(?:\([^()]*+\);? )?(?:Frequency [^.;]*+[.;] )?Trigger\b")  # "(move) Trigger A foe"
_BEFORE_DAMAGE = regex(r"[,;]? (?=(?:Damage|Effect)\b)")  # The "; " of "(agile); Damage 1d6"


def put_kind(creature: ImportedCreature, traits: Sequence[str]) -> None:
    """Sets `kind` to the traits in our order, such as "Huge dragon, fire; uncommon; CE"."""
    sizes, others, rarities, alignments = [], [], [], []
    for trait in filter(None, traits):
        if trait.capitalize() in SIZES.split("|"):
            sizes.append(trait.capitalize())
        elif trait.lower() in _RARITIES:
            rarities.append(trait.lower())
        elif _ALIGNMENT.fullmatch(trait):
            alignments.append(trait.upper())
        else:
            others.append(trait.lower())
    first = join_filled(" ", [" or ".join(sizes), ", ".join(others)])
    creature.put("kind", join_filled("; ", [first, *rarities, *alignments]))


def put_statistic(creature: ImportedCreature, label: str, value: str) -> None:
    """Puts the value of a line with a label such as "AC" or "Melee"."""
    value = _MINUS.sub("-", value).strip(" ;,")
    if label in ("Melee", "Ranged"):
        line = value.removeprefix("[one-action]")
        creature.add_to_list(label.lower(), _BEFORE_DAMAGE.sub(", ", line, count=1))
    elif label.lower() in creature.keys and label in ("AC", "HP", "Perception"):
        # Its immunities and saves are those of a head or another form, and not the creature's.
        creature.add_feature("trait", label, value)
        if label != "HP":
            creature.warnings.append(
                f"it has a second line for {label}, which is kept as a trait. "
                'If that is another creature\'s, give that one a title such as "Eel Creature 1".'
            )
    elif label == "AC":
        _put_armor_and_saves(creature, value)
    elif label == "HP":
        _put_health(creature, _PART_FIRST.sub(r"\2 \1", value))
    elif label == "Str":
        _put_modifiers(creature, f"Str {value}")
    elif label in ("Perception", "Source"):
        creature.put(label.lower(), value)
    else:
        creature.put_stat(label, value.lstrip("-–• ") if label == "Recall Knowledge" else value)


def put_ability(creature: ImportedCreature, name: str, text: str) -> None:
    """Adds a trait, a reaction or an action, by the cost that ends its name or starts its text."""
    text = text.lstrip(" .:;")
    if name and (cost := COST.match(text)):
        name = f"{name} {cost[0]}"
        text = text[cost.end() :].lstrip(" .:;")
    if "[reaction]" in name or (_TRIGGER.match(text) and not COST.search(name)):
        section = "reaction"
    else:
        section = "action" if COST.search(name) else "trait"
    creature.add_feature(section, name, _BEFORE_DEGREE.sub("\n", text))


def warn_of_gaps(creature: ImportedCreature) -> None:
    """Warns of the numbers that every creature has, if this one lacks any."""
    labels = {"level": "level", "ac": "AC", "hp": "HP"}
    missing = [label for key, label in labels.items() if key not in creature.keys]
    saves = creature.tables.get("saves", {})
    missing += [key.capitalize() for key in _SAVE_KEYS.values() if key not in saves]
    if missing:
        creature.warnings.append(f"no {' or '.join(missing)} was found. Add what it lacks to its file.")


def _put_modifiers(creature: ImportedCreature, text: str) -> None:
    for found in _MODIFIER.finditer(text):
        creature.put_in_table("abilities", found["key"].lower(), found["value"])
    put_ability(creature, "", _MODIFIER.sub("", text).strip(" ,;"))


def _put_armor_and_saves(creature: ImportedCreature, text: str) -> None:
    armor, *parts = split_outside_brackets(_BEFORE_SAVE, f"AC {text}")
    creature.put("ac", armor.removeprefix("AC").removesuffix("Saves").strip(" ;,").replace("; (", " ("))
    notes = []
    for part in parts:
        key = _SAVE_KEYS[part[0]]
        if key in creature.tables.get("saves", {}):
            notes.append(part.strip(" ;,"))
            continue
        value, *more = split_outside_brackets(r"[;,]|(?<=[0-9)]) (?=\+)", _SAVE.sub(r"\g<value>", part))
        creature.put_in_table("saves", key, value)
        notes.append(join_filled(", ", more))
    creature.put_in_table("saves", "note", join_filled("; ", notes))


def _put_health(creature: ImportedCreature, text: str) -> None:
    points, *parts = split_outside_brackets(_BEFORE_DEFENSE, f"HP {text}")
    creature.put("hp", points.removeprefix("HP").strip(" ;,"))
    for part in parts:
        label, _, value = part.partition(" ")
        key = _DEFENSE_KEYS[label[:4]]
        if key == "hardness":
            creature.put(key, value.strip(" ;,"))
        else:
            creature.add_to_list(key, *split_outside_brackets("[,;]", value))
