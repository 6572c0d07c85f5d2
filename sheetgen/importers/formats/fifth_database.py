"""The JSON of 5e-bits/5e-database and dnd5eapi.co, 2014 and 2024."""

from collections import defaultdict

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import (
    NAME_OF_ABILITY,
    hit_points,
    join_filled,
    with_commas,
    with_note,
)
from sheetgen.importers.record import Record, as_bonus


def recognizes(monster: Record) -> bool:
    """Whether the object has the fields that only 5e-database gives a monster."""
    if monster.has("hit_points_roll"):
        return True
    return monster.has("index", "proficiencies") and monster.has("hit_points", "armor_class")


def read(monster: Record) -> ImportedCreature:
    """Reads one monster."""
    creature = ImportedCreature("5e", monster.text("name"))
    fifth.put_kind(
        creature,
        monster.text("size"),
        monster.text("type"),
        monster.text("subtype"),
        monster.text("alignment"),
    )
    creature.put("cr", monster.text("challenge_rating"))
    creature.put("ac", _armor_class(monster.children("armor_class", bare="value")))
    creature.put("hp", hit_points(monster.text("hit_points"), monster.text("hit_points_roll", "hit_dice")))
    monster.ignore("hit_dice")
    creature.put("initiative", monster.text("initiative"))
    for ability, name in NAME_OF_ABILITY.items():
        creature.put_in_table("abilities", ability, monster.text(name))
    for key in fifth.DEFENSE_KEYS:
        fifth.put_damage_types(creature, key, "; ".join(monster.texts(f"damage_{key}")))
    _put_proficiencies(creature, monster)
    _put_stats(creature, monster)
    _put_features(creature, monster)
    creature.put_prose("description", "\n".join(monster.texts("desc")))
    url = monster.text("url")
    if "/api/" in url:
        fifth.credit_srd(creature, "5.2" if "/2024/" in url else "5.1")
    return creature


def _armor_class(ways: list[Record]) -> str:
    """The AC line, such as "15 (natural armor, shield; 17 with barkskin)"."""
    total = ""
    worn = []
    alternatives = []
    for way in ways:
        way.ignore("type")
        value = way.text("value")
        if spell := way.text("spell"):
            alternatives.append(f"{value} with {spell.lower()}")
            continue
        if condition := way.text("condition"):
            alternatives.append(f"{value} while {condition.lower()}")
            continue
        armor = [name.lower() for name in way.texts("armor")] + way.texts("desc")
        # The source lists a shield as a second armor class, where the book prints one total.
        if total and armor != ["shield"]:
            alternatives.append(with_note(value, ", ".join(armor)))
            continue
        total = value
        if armor:
            worn += armor
        elif way.text("type") == "natural":
            worn.append("natural armor")
    return with_note(total, join_filled("; ", [", ".join(worn), *alternatives]))


def _put_proficiencies(creature: ImportedCreature, monster: Record) -> None:
    """Saves and skills share one list, with names such as "Saving Throw: CON" and "Skill: Stealth"."""
    skills = []
    for proficiency in monster.children("proficiencies"):
        kind, _, name = proficiency.text("proficiency", "name").rpartition(": ")
        text = f"{name} {as_bonus(proficiency.get('value'))}"
        if kind.lower() == "saving throw":
            fifth.put_saves(creature, text)
        else:
            skills.append(text)
    creature.put_stat("Skills", ", ".join(skills) or monster.text("skills"))


def _put_stats(creature: ImportedCreature, monster: Record) -> None:
    creature.put_stat("Speed", fifth.speed_text(monster.get("speed")))
    creature.put_stat("Condition Immunities", monster.text("condition_immunities").lower())
    creature.put_stat("Gear", monster.text("gear"))
    creature.put_stat("Senses", monster.text("senses").replace("passive_perception", "passive Perception"))
    creature.put_stat("Languages", monster.text("languages"))
    experience = with_commas(monster.text("xp"))
    if in_lair := monster.text("xp_in_lair"):
        experience += f", or {with_commas(in_lair)} in lair"
    creature.put_stat("XP", experience)


def _put_features(creature: ImportedCreature, monster: Record) -> None:
    for key, section in fifth.API_SECTIONS.items():
        for feature in monster.children(key):
            usage = _usage_text(feature.child("usage"))
            text = "\n".join(feature.texts("desc"))
            casting = feature.child("spellcasting")
            spells = casting.children("spells")
            if len(spells) == 1 and not usage and spells[0].child("usage").has("times"):
                usage = _usage_text(spells[0].child("usage"))
            if casting.text("dc") and "DC" not in text:
                text += f" Its spell save DC is {casting.text('dc')}."
            if text.endswith(":"):
                text = "\n".join([text, *_spell_lines(spells)])
            creature.add_feature(section, fifth.with_usage(feature.text("name"), usage), text)


def _spell_lines(spells: list[Record]) -> list[str]:
    """The list that a 2024 monster's text leaves out, with lines such as "1/Day Each: Fear, Fly"."""
    names_by_usage = defaultdict(list)
    for spell in spells:
        usage = _usage_text(spell.child("usage"))
        label = f"{usage} Each" if usage.endswith("/Day") else usage.title() or "At Will"
        names_by_usage[label].append(fifth.spell_at_level(spell.text("name"), spell.text("level")))
    return [f"- {label}: {', '.join(names)}" for label, names in names_by_usage.items()]


def _usage_text(usage: Record) -> str:
    """How often a feature can be used, such as "3/Day" or "Recharge 5-6"."""
    match usage.text("type").lower():
        case "per day":
            text = f"{usage.text('times')}/Day"
            if in_lair := usage.text("times_in_lair"):
                text += f", or {in_lair}/Day in Lair"
            return text
        case "recharge on roll":
            usage.ignore("dice")
            return fifth.recharge(usage.text("min_value"))
        case "recharge after rest":
            rests = " or ".join(map(str.title, usage.texts("rest_types")))
            return f"Recharges after a {rests} Rest"
        case other:
            return f"{usage.text('times')} {other}".strip()


FORMAT = JsonDialect(
    name="5e-database",
    description="5e-database",
    recognizes=recognizes,
    make_reader=read_each_with(read),
)
