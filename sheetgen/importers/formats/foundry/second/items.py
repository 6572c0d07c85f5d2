"""Spells and conditions of Foundry's pf2e system that are exported by themselves."""

import re

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import join_filled
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.foundry.fields import Fields, open_document
from sheetgen.importers.formats.foundry.games import is_second
from sheetgen.importers.formats.foundry.second.common import (
    FORMAT_NAME,
    SAVES,
    SYSTEM,
    put_credit,
    traits_of,
    value_of,
    words,
)
from sheetgen.importers.formats.foundry.second.macros import Expander
from sheetgen.importers.markup import one_line, paragraphs
from sheetgen.importers.record import Record
from sheetgen.regexes import regex
from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.context import HouseRules
from sheetgen.systems.entries import Entry
from sheetgen.systems.pathfinder_2e.built_in_files import built_in_files
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell

_CARRIED = ("description", "publication", "source", "slug")
_SPELL_KEYS = (
    *("level", "traits", "traditions", "time", "range", "area", "target", "duration", "sustained"),
    *("defense", "save", "spellType", "cost", "requirements", "ritual"),
)
_DETAILS = {
    "Cost": "cost",
    "Requirements": "requirements",
    "Primary Check": "ritual.primary.check",
    "Secondary Casters": "ritual.secondary.casters",
    "Secondary Checks": "ritual.secondary.checks",
}
_FEET = regex(r"(?<=[0-9][ -])f(?:ee|oo)t\b")  # The "feet" of "60 feet"
_RESULT = regex(r"^\*\*((?:Critical )?(?:Success|Failure))\*\* (.+)", re.M)  # "**Failure** It is slowed 1."
_BARE_DICE = regex(r"\b\d+d\d+")  # "2d6"
_DICE = regex(r"\b\d+d\d+(?:\+\d+)?")  # "2d6+4"


def read(document: Record) -> ImportedCreature:
    """Reads one spell or condition."""
    kind = document.text("type")
    item = open_document(document, {"": _CARRIED + _SPELL_KEYS if kind == "spell" else _CARRIED})
    entry = ImportedCreature(SYSTEM, item.text("name"), kind=kind)
    system = item.system
    # Older versions give a cantrip the rank 0.
    rank = max(system.number("level.value"), 1) if system.text("level.value") else None
    values = {"item.rank": rank, "item.level": rank, "item.badge.value": system.get("value.value")}
    expander = Expander(entry, values)
    text = expander.expand(system.text("description.value"), "its text")
    if not one_line(text):
        raise UnreadableError("it has no text. Mend or remove it.")
    if kind == "spell":
        _put_header(entry, system, rank)
        for label, path in _DETAILS.items():
            if (detail := value_of(system, path)) not in ("", "0"):
                entry.put_prose("text", f"**{label}** {expander.expand(detail, label)}")
        if not _put_digest(entry, system, rank, one_line(text)):
            _put_roll(entry, system, paragraphs(text))
    entry.put_prose("text", text)
    put_credit(entry, system)
    return entry


def _put_header(spell: ImportedCreature, system: Fields, rank: int | None) -> None:
    if rank:
        spell.keys["level"] = rank
    rarity = value_of(system, "traits.rarity")
    traits = [rarity if rarity != "common" else "", *map(words, traits_of(system))]
    spell.add_to_list("traits", *traits, "ritual" if system.get("ritual") else "")
    spell.put("casting_time", value_of(system, "time").lower().replace("1 to 3", "1-3"))
    shape = system.text("area.type") or system.text("area.areaType")
    area = f"{system.text('area.value')}-foot {shape}" if shape and system.text("area.value") else ""
    duration = value_of(system, "duration")
    is_sustained = system.get("duration.sustained") or system.get("sustained.value")
    if is_sustained and "sustained" not in duration.lower():
        duration = join_filled(" up to ", ["sustained", duration.removeprefix("up to ")])
    facts = {
        "range": value_of(system, "range"),
        "area": system.text("area.details") or area,
        "target": value_of(system, "target"),
        "duration": duration,
    }
    for key, fact in facts.items():
        spell.put(key, _FEET.sub("ft.", fact))
    if traditions := system.texts("traits.traditions") or system.texts("traditions.value"):
        spell.put_prose("description", f"**Traditions** {', '.join(traditions)}")


def _put_digest(spell: ImportedCreature, system: Fields, rank: int | None, text: str) -> bool:
    """Adds the roll and the lines of the built-in spell. False if none has its name, rank and dice."""
    known = built_in_entries(built_in_files, "spell", SecondSpell, HouseRules(())).get(one_line(spell.name))
    if known is None or known.level != rank:
        return False
    printed = set(_BARE_DICE.findall(text))
    is_official = system.text("publication.title").startswith("Pathfinder Player Core")
    if (
        printed
        and not is_official
        and not printed.issuperset(_BARE_DICE.findall(f"{known.damage} {known.healing}"))
    ):
        return False
    own_keys = SecondSpell.model_fields.keys() - Entry.model_fields.keys() - {"text", "traits"}
    spell.keys = known.model_dump(mode="json", include=own_keys, exclude_defaults=True) | spell.keys
    return True


def _put_roll(spell: ImportedCreature, system: Fields, text: str) -> None:
    """Adds its attack or save, and its results and damage where those are sure."""
    save = SAVES.get(system.text("defense.save.statistic") or system.text("save.value"))
    is_attack = "attack" in traits_of(system) and not system.get("defense.passive.statistic")
    is_basic = bool(save and (system.get("defense.save.basic") or system.get("save.basic")))
    if is_attack:
        spell.keys["attack"] = True
    if save:
        spell.keys["save"] = save
    if is_basic:
        spell.keys["basic"] = True
    results = _RESULT.findall(text)
    if save and not is_basic and len(results) == len(dict(results)):
        for degree, result in results:
            spell.put(degree.lower().replace(" ", "_"), result)

    parts = {key: Fields(part) for key, part in system.child("damage").value.items()}
    has_one_roll = is_basic != is_attack and not (is_attack and save) and not system.get("overlays")
    if not has_one_roll or not _is_sure(list(parts.values()), text):
        return
    spell.put("damage", " plus ".join(_part(part.text("formula"), part) for part in parts.values()))
    if system.text("heightening.type") == "interval":
        added = system.child("heightening.damage").value
        spell.put(
            "upcast", " plus ".join(_part(str(added[key]), parts[key]) for key in parts if added.get(key))
        )
        if "upcast" in spell.keys and system.number("heightening.interval", 1) > 1:
            spell.keys["upcast_ranks"] = system.number("heightening.interval")


def _is_sure(parts: list[Fields], text: str) -> bool:
    """Whether the fields have all the dice of the text and no others, and each is plain damage."""
    if "\n- " in text:
        # A list is a choice of effects, of which the damage is only one.
        return False
    printed = _DICE.findall(text.partition("Heightened (")[0])
    is_plain = all(
        part.texts("kinds") in ([], ["damage"])
        and part.text("type") != "untyped"
        and not (part.get("applyMod") or part.get("category"))
        for part in parts
    )
    return bool(parts) and is_plain and sorted(printed) == sorted(part.text("formula") for part in parts)


def _part(formula: str, part: Fields) -> str:
    return f"{formula} {words(part.text('type'))}"


FORMAT = JsonDialect(
    name=FORMAT_NAME,
    description="Foundry VTT",
    place_in_messages=110,
    recognizes=lambda document: is_second(document, "spell", "condition"),
    make_reader=read_each_with(read),
)
