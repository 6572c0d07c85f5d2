"""The printed lines of a 5e stat block, in 2014 and 2024 wording."""

import re

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES, join_filled, split_values, with_commas, with_note
from sheetgen.importers.markup import one_line
from sheetgen.importers.record import as_bonus, as_number, as_text
from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.built_in_files import fifth_files
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.d20.vocabulary import CONDITIONS, FIFTH_DAMAGE_TYPES, PHYSICAL_TYPES

DEFENSE_KEYS = ("resistances", "immunities", "vulnerabilities")
API_SECTIONS = {
    "special_abilities": "trait",
    "actions": "action",
    "bonus_actions": "bonus_action",
    "reactions": "reaction",
    "legendary_actions": "legendary_action",
}
"""Our key for each list of features, by the name that 5e-database and Open5e v1 both give it."""

_SAVE = regex(rf"({'|'.join(ABILITIES)})[a-z]*[.:]? ?([+−–-]? ?[0-9].*)", re.I)  # "Con +4"
_BRACKETED_BONUS = regex(r" ?[(\[] ?([+−–-]? ?[0-9]{1,2}) ?[)\]]")  # The " (+6)" of "Str (+6)"
_BONUS_FIRST = regex(rf"([+−–-][0-9]{{1,2}}) ((?:{'|'.join(ABILITIES)})[a-z]*)", re.I)  # "+4 Con"
_XP_LABEL = regex(r" ?\bXP\b", re.I)  # The " XP" of "1,800 XP"
# The " 700 XP" of "3 Brute 700 XP"
_BARE_XP = regex(r"(?<=\w)[,;]? (?:[|•·—–-] )?([0-9][0-9,]{0,8} ?XP|XP [0-9][0-9,]{0,8})$", re.I)
_WORD_BREAK = regex(r"(?<=[a-z])(?=[A-Z])|_")  # Between the words of "animalHandling" or "animal_handling"
_USAGE = regex(r"recharge|/ ?day", re.I)  # "Sink (2/Day)"
_SRD_NOTICE = (
    'This work includes material from the System Reference Document {version} ("SRD {version}") by Wizards '
    "of the Coast LLC, available at {url}. The SRD {version} is licensed under the Creative Commons "
    "Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode."
)
_SRD_URLS = {
    "5.1": "https://dnd.wizards.com/resources/systems-reference-document",
    "5.2": "https://www.dndbeyond.com/srd",
}


def credit_srd(creature: ImportedCreature, version: str) -> None:
    """Adds the notice that the licence of SRD "5.1" or "5.2" asks for."""
    creature.keys.setdefault("source", f"SRD {version}")
    creature.put("license", _SRD_NOTICE.format(version=version, url=_SRD_URLS[version]))


def put_kind(creature: ImportedCreature, size: str, creature_type: str, subtype: str, alignment: str) -> None:
    """Puts the line under the name, such as "Medium fey (reedkin), neutral good"."""
    size = size[:1].upper() + size[1:]
    size_and_type = f"{size} {with_note(creature_type, subtype)}".strip()
    creature.put("kind", join_filled(", ", [size_and_type, alignment]))


def put_saves(creature: ImportedCreature, text: str) -> None:
    """Puts a line such as "Con +4, Wis +4". What is not a bonus is kept as a stat."""
    text = _BRACKETED_BONUS.sub(r" \1", one_line(text)).replace(";", ",").rstrip(".")
    if _BONUS_FIRST.match(text):
        text = _BONUS_FIRST.sub(r"\2 \1", text)
    for part in split_values(ABILITIES, text):
        if found := _SAVE.fullmatch(part.removeprefix("and ")):
            creature.put_in_table("saves", found[1].lower(), found[2])
        else:
            creature.put_stat("Saving Throws", part)


def put_challenge(creature: ImportedCreature, text: str) -> None:
    """Puts a line such as "5 (1,800 XP)" or "10 (XP 5,900, or 7,200 in lair; PB +4)" as CR, XP and PB."""
    text = _BARE_XP.sub(r" (\1)", one_line(text))
    rating, _, note = text.partition("(")
    after_note = ""
    if ")" in note:
        note, _, after_note = note.rpartition(")")
    if "XP" not in note.upper() or "(" in note:
        creature.put("cr", text)
        return
    creature.put("cr", f"{rating.strip()} {after_note}")
    for part in map(str.strip, note.split(";")):
        if part.upper().startswith("PB"):
            creature.put_stat("PB", part[len("PB") :])
        else:
            creature.put_stat("XP", with_commas(_XP_LABEL.sub("", part).strip()))


def put_damage_types(creature: ImportedCreature, key: str, text: str) -> None:
    """Fills one of DEFENSE_KEYS from its line. The 2024 books and Black Flag list conditions there too."""
    for group in split_outside_brackets(";", one_line(text)):
        damage_types = []
        conditions = []
        for item in split_outside_brackets(",", group):
            is_condition = key == "immunities" and item.split()[0].lower() in CONDITIONS
            if is_condition or item.lower() in CONDITIONS:
                conditions.append(item)
            else:
                damage_types.append(item)
        creature.put_stat(f"Condition {key.title()}", ", ".join(conditions))
        creature.add_to_list(key, *_join_qualified_types(damage_types))


def _join_qualified_types(items: list[str]) -> list[str]:
    """Keeps "bludgeoning, piercing, and slashing from nonmagical attacks" whole, and "cold" apart."""
    bare = [item.lower().removeprefix("and ") for item in items]
    qualified = [index for index, item in enumerate(bare) if item not in FIFTH_DAMAGE_TYPES]
    if not qualified:
        return bare
    start = qualified[0]
    end = qualified[-1] + 1
    # A qualifier after a physical type covers the physical types before it, and after another type, all.
    first_word = bare[start].split()[0]
    if first_word in PHYSICAL_TYPES:
        while start > 0 and bare[start - 1] in PHYSICAL_TYPES:
            start -= 1
    elif first_word in FIFTH_DAMAGE_TYPES:
        start = 0
    return [*bare[:start], ", ".join(items[start:end]), *bare[end:]]


def feet(value: object) -> str:
    """A number as a distance, such as "30 ft.", and any other value in words."""
    number = as_number(value)
    if number is None:
        return as_text(value)
    return f"{number} ft."


def speed_text(value: object) -> str:
    """The Speed line, such as "30 ft., fly 60 ft. (hover)", from a distance for each way of moving."""
    if not isinstance(value, dict):
        return feet(value)
    speeds = {str(mode).lower(): distance for mode, distance in value.items()}
    hovers = speeds.pop("hover", False)
    speeds.pop("unit", None)
    parts = [feet(speeds.pop("walk", None))]
    for mode, distance in speeds.items():
        if not distance:
            continue
        if mode == "notes":
            parts.append(as_text(distance))
            continue
        part = f"{mode} {feet(distance)}"
        if mode == "fly" and hovers and "hover" not in part:
            part += " (hover)"
        parts.append(part)
    return join_filled(", ", parts)


def skills_text(value: object) -> str:
    """The Skills line, such as "Sleight of Hand +4, Stealth +6", from a bonus for each skill."""
    if not isinstance(value, dict):
        return as_text(value)
    skills = []
    for key, bonus in value.items():
        if bonus is not None:
            name = _WORD_BREAK.sub(" ", str(key)).title()
            skills.append(f"{name} {as_bonus(bonus)}")
    return ", ".join(sorted(skills)).replace(" Of ", " of ")


def with_usage(name: str, usage: str) -> str:
    """A name with how often it can be used, such as "Acid Breath (Recharge 5-6)", unless it already says."""
    if _USAGE.search(name):
        return name
    return with_note(name, usage)


def recharge(lowest: str) -> str:
    """The usage of an action that comes back on a die roll, such as "Recharge 5-6"."""
    if lowest in ("", "6"):
        return "Recharge 6"
    return f"Recharge {lowest}-6"


def spell_at_level(name: str, level: str) -> str:
    """A spell as a 2024 list has it: "Fear", or "Fear (level 5 version)" if that is not its own level."""
    digest = built_in_entries(fifth_files, "spell", Spell, HouseRules((FifthRules(edition=2024),)))
    if level in ("", "0") or (name in digest and str(digest[name].level) == level):
        return name
    return f"{name} (level {level} version)"
