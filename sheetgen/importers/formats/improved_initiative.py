"""Improved Initiative: a creature or a player, and the export of a whole library."""

import json
from collections.abc import Callable
from functools import partial

from sheetgen.importers.contract import (
    Candidate,
    Contents,
    JsonDialect,
    JsonFile,
    JsonFileFormat,
    read_each_with,
)
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.entries import SpellFacts, make_spell
from sheetgen.importers.editions.phrases import ABILITIES, hit_points, with_note
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.record import Record, as_bonus, as_number, as_object, read_record
from sheetgen.regexes import regex

_NAME = "Improved Initiative"
_SECTIONS = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus_action",
    "Reactions": "reaction",
    "LegendaryActions": "legendary_action",
    "MythicActions": "mythic_action",
}
_BOOKKEEPING = ("Id", "Version", "LastUpdateMs")
# "Creatures.k1", or in old exports "ImprovedInitiative.Creatures.k1"
_STORED_KEY = regex(r"(?:ImprovedInitiative\.)?(?P<list>[A-Za-z]{1,40})(?P<id>\..+)?")
# What the app gives a new stat block. It stays there when only the total is typed over.
_PLACEHOLDER_DICE = "(1d1+0)"


def recognizes(block: Record) -> bool:
    """Whether it is a stat block, or a character that holds one."""
    if block.has("StatBlock"):
        block = Record(block.get("StatBlock"))
    return Record(block.get("HP")).has("Value") and Record(block.get("AC")).has("Value") and block.has("Name")


def read(block: Record) -> ImportedCreature:
    """Reads a stat block, or the character that holds one. A player becomes a `pc`."""
    block.ignore(*_BOOKKEEPING)
    if not block.has("StatBlock"):
        return _read_block(block, is_player=block.text("Player") == "player")
    inner = block.child("StatBlock")
    inner.ignore(*_BOOKKEEPING)
    is_player = inner.text("Player") != "npc" and bool(inner.text("Player") or not inner.text("Challenge"))
    creature = _read_block(inner, is_player)
    creature.name = block.text("Name") or creature.name
    creature.put_prose("notes", block.text("Notes"))
    return creature


def _read_block(block: Record, is_player: bool) -> ImportedCreature:
    if not block.has("HP", "AC"):
        raise UnreadableError("it has no armor class or hit points. Mend or remove it.")
    creature = ImportedCreature("5e", block.text("Name"), kind="pc" if is_player else "creature")
    creature.put("kind", block.text("Type"))
    if is_player:
        creature.put("level", block.text("Challenge"))
    else:
        fifth.put_challenge(creature, block.text("Challenge"))
    armor, health = block.child("AC"), block.child("HP")
    creature.put("ac", with_note(armor.text("Value"), armor.text("Notes")))
    creature.put("hp", hit_points(health.text("Value"), health.text("Notes").replace(_PLACEHOLDER_DICE, "")))
    scores = block.child("Abilities")
    for ability in ABILITIES:
        creature.put_in_table("abilities", ability, scores.text(ability))
    _put_initiative(creature, block, _modifier(scores, "dex"))
    fifth.put_saves(
        creature, ", ".join(f"{name} {bonus}" for name, bonus in _bonuses(block, "Saves").items())
    )
    for key in fifth.DEFENSE_KEYS:
        fifth.put_damage_types(creature, key, block.text(f"Damage{key}"))
    skills = _bonuses(block, "Skills")
    creature.put_stat("Skills", ", ".join(f"{name} {bonus}" for name, bonus in skills.items()))
    creature.put_stat("Speed", block.text("Speed").removeprefix("walk "))
    for label in ("Condition Immunities", "Senses", "Languages"):
        creature.put_stat(label, block.text(label))
    if is_player:
        _put_perception(creature, skills, _modifier(scores, "wis"))
    for key, section in _SECTIONS.items():
        for feature in block.children(key, bare="Content"):
            name = fifth.with_usage(feature.text("Name"), feature.text("Usage"))
            creature.add_feature(section, name, feature.text("Content"))
    creature.put_prose("description", block.text("Description"))
    creature.put("source", block.text("Source"))
    return creature


def _modifier(scores: Record, ability: str) -> int | None:
    score = as_number(scores.get(ability))
    return None if score is None else score // 2 - 5


def _bonuses(block: Record, key: str) -> dict[str, str]:
    return {item.text("Name"): as_bonus(item.get("Modifier")) for item in block.children(key, bare="Name")}


def _put_initiative(creature: ImportedCreature, block: Record, dex: int | None) -> None:
    """The app adds its modifier to that of Dexterity."""
    extra = block.text("InitiativeModifier")
    number = as_number(extra)
    if number and dex is not None:
        creature.put("initiative", str(dex + number))
    elif number != 0:
        creature.put_stat("Initiative Modifier", extra)
    roll = block.text("InitiativeSpecialRoll") or ("advantage" if block.get("InitiativeAdvantage") else "")
    creature.put_stat("Initiative Roll", roll.replace("-", " "))


def _put_perception(creature: ImportedCreature, skills: dict[str, str], wisdom: int | None) -> None:
    """Passive Perception, as its senses state it or else from its bonus."""
    _, _, stated = creature.stats.get("Senses", "").lower().partition("passive perception")
    bonus = as_number(Record(skills).get("Perception")) if Record(skills).has("Perception") else wisdom
    if stated:
        creature.put("perception", stated.split(",")[0].strip(": "))
    elif bonus is not None:
        creature.put("perception", str(10 + bonus))


def _read_spell(spell: Record) -> ImportedCreature:
    spell.ignore(*_BOOKKEEPING)
    facts = SpellFacts(
        name=spell.text("Name"),
        text=spell.text("Description"),
        level=spell.text("Level"),
        school=spell.text("School"),
        casting_time=spell.text("CastingTime"),
        range=spell.text("Range"),
        components=spell.text("Components"),
        duration=spell.text("Duration"),
        ritual=spell.get("Ritual") is True,
        details={"Classes": spell.text("Classes")},
    )
    entry = make_spell("5e", facts)
    entry.put("source", spell.text("Source"))
    return entry


_READERS: dict[str, Callable[[Record], ImportedCreature]] = {
    "Creatures": read,
    "PlayerCharacters": partial(_read_block, is_player=True),
    "PersistentCharacters": read,
    "Spells": _read_spell,
}


def _is_export(file: JsonFile) -> bool:
    if not isinstance(file.document, dict):
        return False
    keys = map(_STORED_KEY.fullmatch, file.document)
    return any(key and key["id"] and key["list"] in _READERS for key in keys)


def _read_export(file: JsonFile) -> Contents:
    """Encounters and settings are named as dropped. A key with no id is only an index."""
    candidates: list[Candidate] = []
    dropped = set()
    for key, stored in as_object(file.document, "").items():
        found = _STORED_KEY.fullmatch(key)
        if not found or found["list"] not in _READERS:
            dropped.add(found["list"] if found else key)
        elif found["id"]:
            value = _unpack(stored)
            name = Record(value).get("Name")
            read_stored = partial(_read_stored, value, _READERS[found["list"]])
            candidates.append(Candidate(name if isinstance(name, str) else key, read_stored))
    return Contents(_NAME, candidates, dropped=tuple(dropped))


def _unpack(stored: object) -> object:
    """Old exports hold each object as JSON inside a string."""
    if not isinstance(stored, str):
        return stored
    try:
        return json.loads(stored, strict=False)
    except (ValueError, RecursionError):
        return None


def _read_stored(value: object, reader: Callable[[Record], ImportedCreature]) -> ImportedCreature:
    if not isinstance(value, dict):
        raise UnreadableError("it is not an object with a name and statistics. Mend or remove it.")
    return read_record(value, reader)


FORMAT = JsonDialect(
    name=_NAME,
    description=_NAME,
    recognizes=recognizes,
    make_reader=read_each_with(read),
)
EXPORT_FORMAT = JsonFileFormat(name=_NAME, recognizes=_is_export, read=_read_export)
