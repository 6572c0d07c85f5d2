"""The lines of a pf2e NPC above its Strikes. Its numbers are final, so none is worked out."""

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES, join_filled, with_note
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.second.common import (
    SAVES,
    bonus_at,
    items_of,
    needed_number,
    traits_of,
    value_of,
    words,
)
from sheetgen.importers.formats.foundry.second.macros import Expander
from sheetgen.importers.formats.foundry.second.rules import ward_text

GEAR = ("weapon", "armor", "shield", "equipment", "consumable", "ammo", "treasure", "backpack", "book", "kit")
"""The types of the items that are carried."""

_SIZES = {"sm": "Small", "med": "Medium", "lg": "Large", "grg": "Gargantuan"}
_TEMPLATES = ("elite", "weak")
_OLD_WARD_KEYS = {"immunities": "di", "weaknesses": "dv", "resistances": "dr"}
_STRIKING = ("", "striking", "greater striking", "major striking")
_RESILIENT = ("", "resilient", "greater resilient", "major resilient")


def put_header(creature: ImportedCreature, actor: Fields, expander: Expander) -> None:
    """Adds all from its level to its Speed. Raises UnreadableError if it has no AC or hit points."""
    system = actor.system

    def note(*paths: str) -> str:
        return expander.expand(value_of(system, *paths), paths[0])

    _put_kind(creature, system)
    if system.text("details.level.value"):
        creature.keys["level"] = system.number("details.level.value")
    senses = [*_senses(system), note("perception.details", "attributes.perception.details")]
    perception = bonus_at(system, "perception.mod", "attributes.perception.value")
    creature.put("perception", _followed_by(perception, join_filled(", ", senses), "; "))
    for ability in ABILITIES:
        creature.put_in_table("abilities", ability, bonus_at(system, f"abilities.{ability}.mod"))

    ac = str(needed_number(system, "attributes.ac.value", "AC"))
    creature.put("ac", _followed_by(ac, note("attributes.ac.details"), "; "))
    for name, key in SAVES.items():
        save = bonus_at(system, f"saves.{name}.value")
        creature.put_in_table("saves", key, with_note(save, note(f"saves.{name}.saveDetail")))
    creature.put_in_table("saves", "note", note("attributes.allSaves"))
    hp = str(needed_number(system, "attributes.hp.max", "hit points"))
    creature.put("hp", _followed_by(hp, note("attributes.hp.details"), ", "))
    if (hardness := value_of(system, "attributes.hardness")) != "0":
        creature.put("hardness", hardness)
    for key, old_key in _OLD_WARD_KEYS.items():
        wards = system.children(f"attributes.{key}") or system.children(f"traits.{old_key}")
        creature.add_to_list(key, *map(ward_text, wards))
    creature.add_to_list(
        "immunities", *map(words, system.texts("traits.di.value")), system.text("traits.di.custom")
    )

    spoken = system.texts("details.languages.value") or system.texts("traits.languages.value")
    languages = ", ".join(words(language).title() for language in spoken)
    remark = note("details.languages.details", "traits.languages.custom")
    creature.put_stat("Languages", _followed_by(languages, remark, "; "))
    creature.put_stat("Skills", ", ".join(sorted(_skills(actor))))
    creature.put_stat("Items", ", ".join(map(_gear, items_of(actor, *GEAR))))
    creature.put_stat("Speed", _followed_by(_speeds(system), note("attributes.speed.details"), "; "))


def _followed_by(value: str, note: str, separator: str) -> str:
    return join_filled(" " if note.startswith("(") else separator, [value, note.lstrip(",; ")])


def _put_kind(creature: ImportedCreature, system: Fields) -> None:
    traits = traits_of(system)
    # Older versions keep the adjustment among the traits. In neither do the stored numbers include it.
    creature.put(
        "template", system.text("attributes.adjustment") or ", ".join(t for t in traits if t in _TEMPLATES)
    )
    size = value_of(system, "traits.size")
    named = ", ".join(words(trait) for trait in traits if trait not in _TEMPLATES)
    rarity = value_of(system, "traits.rarity")
    kind = join_filled(" ", [_SIZES.get(size, size.title()), named])
    remarks = [rarity if rarity != "common" else "", value_of(system, "details.alignment")]
    creature.put("kind", join_filled("; ", [kind, *remarks]))


def _senses(system: Fields) -> list[str]:
    senses = []
    for sense in system.children("perception.senses"):
        name = with_note(words(sense.text("type")), sense.text("acuity"))
        senses.append(join_filled(" ", [name, _feet(sense.text("range"))]))
    return senses or [value_of(system, "traits.senses")]


def _feet(distance: str) -> str:
    return f"{distance} feet" if distance.isdecimal() else distance


def _skills(actor: Fields) -> list[str]:
    """Such as "Stealth +7 (+11 in water)". Lores, and in older versions all skills, are items."""
    skills = []
    for name, listed in actor.system.child("skills").value.items():
        skill = Fields(listed)
        notes = [f"{bonus_at(each, 'base')} {each.text('label')}" for each in skill.children("special")]
        if bonus := bonus_at(skill, "base", "value"):
            skills.append(
                with_note(f"{name.title()} {bonus}", join_filled(", ", [*notes, skill.text("note")]))
            )
    for lore in items_of(actor, "lore"):
        notes = [each.text("label") for each in lore.system.children("variants")]
        skills.append(
            with_note(f"{lore.text('name')} {bonus_at(lore.system, 'mod.value')}", ", ".join(notes))
        )
    return skills


def _gear(item: Fields) -> str:
    """Such as "+1 striking spear (2)", or a shield with what is needed to block with it."""
    system = item.system
    name = item.text("name")
    if not system.get("specific") and not name.startswith("+"):
        potency = system.number("runes.potency")
        grades = [
            *_STRIKING[system.number("runes.striking") :][:1],
            *_RESILIENT[system.number("runes.resilient") :][:1],
        ]
        name = join_filled(
            " ", [f"+{potency}" if potency else "", *grades, *system.texts("runes.property"), name]
        )
    quantity = value_of(system, "quantity")
    notes = [quantity if quantity != "1" else ""]
    if item.text("type") == "shield" and system.number("hp.max"):
        notes.append(f"Hardness {system.number('hardness')}, HP {system.number('hp.max')}")
    return with_note(name.lower(), join_filled("; ", notes))


def _speeds(system: Fields) -> str:
    on_land = system.text("attributes.speed.value")
    others = [
        f"{speed.text('type').lower()} {_feet(speed.text('value'))}"
        for speed in system.children("attributes.speed.otherSpeeds")
    ]
    return join_filled(", ", ["" if on_land == "0" and others else _feet(on_land), *others])
