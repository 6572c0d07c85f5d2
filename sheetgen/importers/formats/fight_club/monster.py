"""A monster of a compendium."""

import re

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import ABILITIES, SIZE_BY_LETTER, join_filled
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.record import Record, as_bonus
from sheetgen.regexes import regex

FEATURE_TAGS = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus_action",
    "reaction": "reaction",
    "legendary": "legendary_action",
    "mythic": "mythic_action",
    "lair": "lair_action",
}
"""Our section for each tag of a feature, or for its `category`."""

_DEFENSE_TAGS = {"resist": "resistances", "immune": "immunities", "vulnerable": "vulnerabilities"}
# The app has one list for all of these, so files part it with features that are only headings.
_HEADINGS = {
    "legendary actions": "legendary_action",
    "mythic actions": "mythic_action",
    "lair actions": "lair_action",
    "regional effects": "lair_action",
}
_RESTS = {"SHORT": "Recharges after a Short or Long Rest", "LONG": "Recharges after a Long Rest"}
_RECHARGE_DIE = regex("D([1-6])")  # "D5"
_BONUS_ACTION = regex(r" ?\(bonus action\)", re.I)  # The end of "Dart Away (Bonus Action)"
_SOURCE_LINE = regex(r"^[ \t]*+Source:(.*(?:\n\t.*){0,20})\Z", re.M)  # "Source: Fen Folio p. 12"


def read_monster(monster: Record) -> ImportedCreature:
    """Reads one <monster>."""
    creature = ImportedCreature("5e", monster.text("name"))
    if not monster.has("ac", "hp"):
        raise UnreadableError("it has no armor class or hit points. Mend or remove it.")
    size = monster.text("size")
    fifth.put_kind(
        creature, SIZE_BY_LETTER.get(size.upper(), size), monster.text("type"), "", monster.text("alignment")
    )
    fifth.put_challenge(creature, monster.text("cr"))
    creature.put("ac", monster.text("ac"))
    creature.put("hp", monster.text("hp"))
    creature.put("initiative", monster.text("init"))
    for ability in ABILITIES:
        creature.put_in_table("abilities", ability, monster.text(ability))
    fifth.put_saves(creature, monster.text("save"))
    for tag, key in _DEFENSE_TAGS.items():
        fifth.put_damage_types(creature, key, "; ".join(monster.texts(tag)))
    creature.put_stat("Speed", monster.text("speed"))
    creature.put_stat("Skills", monster.text("skill"))
    creature.put_stat("Condition Immunities", monster.text("conditionImmune"))
    creature.put_stat("Senses", _senses(monster))
    creature.put_stat("Languages", monster.text("languages"))
    creature.put_stat("Environment", monster.text("environment"))
    for tag in FEATURE_TAGS:
        _put_features(creature, monster, tag)
    _put_spells(creature, monster)
    description, source = split_source(monster.text("description"))
    creature.put_prose("description", description)
    creature.put("source", source)
    creature.put("source", monster.text("source"))
    return creature


def split_source(text: str) -> tuple[str, str]:
    """The text without the line that cites its book at the end, and that book."""
    if found := _SOURCE_LINE.search(text):
        return text[: found.start()], found[1].strip()
    return text, ""


def _senses(monster: Record) -> str:
    senses = monster.text("senses")
    passive = monster.text("passive")
    if not passive or "passive" in senses.lower():
        return senses
    return join_filled(", ", [senses, f"passive Perception {passive}"])


def _put_features(creature: ImportedCreature, monster: Record, tag: str) -> None:
    section = FEATURE_TAGS[tag]
    for feature in monster.children(tag, bare="text"):
        name = feature.text("name")
        text = _feature_text(feature)
        if tag == "trait" and name.lower() == "source":
            creature.put("source", text)
            continue
        if tag == "trait" and name.lower() == "proficiency bonus" and len(text) <= len("+10"):
            creature.put_stat("PB", text)
            continue
        if tag == "legendary" and name.lower() in _HEADINGS:
            section = _HEADINGS[name.lower()]
            if name.lower() != "regional effects":
                name = ""
        own_section = FEATURE_TAGS.get(feature.text("category").lower(), section)
        if tag == "action" and _BONUS_ACTION.search(name):
            own_section = "bonus_action"
            name = _BONUS_ACTION.sub("", name)
        creature.add_feature(own_section, fifth.with_usage(name, _usage(feature.text("recharge"))), text)


def _feature_text(feature: Record) -> str:
    """<attack> has no damage types, so it is used only where the text has no numbers."""
    text = feature.text("text")
    if any(character.isdigit() for character in text):
        return text
    attacks = feature.texts("attack")
    return join_filled("\n", [text, *(_attack_text(attack, len(attacks) > 1) for attack in attacks)])


def _attack_text(attack: str, needs_name: bool) -> str:
    """Words for "Bite|5|2d6+3", in which any part may be empty."""
    name, _, numbers = attack.partition("|")
    bonus, _, damage = map(str.strip, numbers.partition("|"))
    if bonus and damage:
        words = f"Weapon Attack: {as_bonus(bonus)} to hit. Hit: {damage} damage."
    elif bonus:
        words = f"{as_bonus(bonus)} to hit."
    elif damage:
        words = f"Roll {damage}."
    else:
        return name
    return join_filled(". ", [name if needs_name else "", words])


def _usage(code: str) -> str:
    """Words for "D5", "SHORT" or "3/DAY"."""
    if found := _RECHARGE_DIE.fullmatch(code.upper()):
        return fifth.recharge(found[1])
    return _RESTS.get(code.upper(), code.title())


def _put_spells(creature: ImportedCreature, monster: Record) -> None:
    """Keeps the spells and slots that no feature's text gives."""
    features = [feature for section in creature.features.values() for feature in section]
    said = " ".join(feature.get("text", "") for feature in features).lower()
    spells = [spell.strip() for spell in monster.text("spells").split(",") if spell.strip()]
    if any(spell.lower() not in said for spell in spells):
        creature.put_stat("Spells", ", ".join(spells))
    slots = [count.strip() for count in monster.text("slots").split(",")]
    while slots and slots[-1] in ("", "0"):
        slots.pop()
    if "slot" not in said:
        creature.put_stat("Slots by Level", ", ".join(slots))
