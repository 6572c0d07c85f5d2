"""A saved monster, as the generator would show it."""

import re
from collections.abc import Callable
from functools import partial

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import ABILITIES, SENSES, join_filled
from sheetgen.importers.formats.tetra_cube import numbers
from sheetgen.importers.formats.tetra_cube.numbers import Bonuses
from sheetgen.importers.record import Record, as_number
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_LISTS = {"abilities": "trait", "actions": "action", "bonusActions": "bonus_action", "reactions": "reaction"}
# Each is shown only if its switch is on: the switch, the list, the field that opens it, and our section.
_OPTIONAL_LISTS = (
    ("isLegendary", "legendaries", "legendariesDescription", "legendary_action"),
    ("isMythic", "mythics", "mythicDescription", "mythic_action"),
    ("isLair", "lairs", "lairDescription", "lair_action"),
    ("isRegional", "regionals", "regionalDescription", "lair_action"),
)
_DEFENSES = {"v": "vulnerabilities", "r": "resistances", "i": "immunities"}
_MOVEMENTS = ("burrow", "climb", "fly", "swim")
# The state of the form's boxes, which say nothing unless a choice calls for them, and the page's layout.
_FORM_STATE = (
    *("otherArmorDesc", "natArmorBonus", "shieldBonus", "hpText", "hitDice", "speedDesc", "speed"),
    *(f"{movement}Speed" for movement in _MOVEMENTS),
    *("hover", "blind", "customCr", "customProf", "understandsBut", "damage"),
    *("doubleColumns", "separationPoint"),
)
_LONGEST_NAME = 200
_BRACKETS = regex(r"\[([^\[\]\n]{1,60})\]")  # "[STR ATK]"
_LIKE_A_MACRO = regex(rf"(?:{'|'.join(ABILITIES)})\b|[0-9]*d[0-9]")  # The start of "str attack"
_HANGING_INDENT = regex(r"^>", re.M)  # The start of "> Cantrips: light"


def recognizes(monster: Record) -> bool:
    """Whether it has the generator's own names for armor and scores."""
    return monster.has("armorName") and monster.has("hitDice", "strPoints")


def read(monster: Record) -> ImportedCreature:
    """Reads one monster, and works out what the file leaves to the generator."""
    creature = ImportedCreature("5e", monster.text("name"))
    bonuses = numbers.read_bonuses(monster)
    names = {"mon": monster.text("shortName", "name"), "mons": monster.text("pluralName", "name")}
    expand = partial(_expand_macros, creature, names, bonuses)
    fifth.put_kind(creature, *(monster.text(key) for key in ("size", "type", "tag", "alignment")))
    if monster.text("cr") == numbers.CUSTOM_RATING:
        fifth.put_challenge(creature, monster.text("customCr"))
        creature.put_stat("PB", f"{bonuses.proficiency:+}")
    else:
        creature.put("cr", monster.text("cr"))
    creature.put("ac", expand(numbers.armor_class(monster, bonuses)))
    creature.put("hp", expand(numbers.hit_points(monster, bonuses)))
    for ability in ABILITIES:
        creature.put_in_table("abilities", ability, monster.text(f"{ability}Points"))
    for save in monster.texts("sthrows"):
        creature.put_in_table("saves", save.lower(), str(bonuses.proficient(save)))
    _put_defenses(creature, monster)
    skills = _skills(monster, bonuses)
    creature.put_stat("Speed", _speed(monster))
    creature.put_stat("Skills", fifth.skills_text(skills))
    creature.put_stat("Senses", _senses(monster, skills.get("perception", bonuses.modifiers["wis"])))
    creature.put_stat("Languages", _languages(monster))
    for key, section in _LISTS.items():
        for feature in monster.children(key):
            creature.add_feature(section, expand(feature.text("name")), expand(feature.text("desc")))
    _put_optional_lists(creature, monster, expand)
    monster.ignore(*_FORM_STATE)
    return creature


def _expand_macros(creature: ImportedCreature, names: dict[str, str], bonuses: Bonuses, text: str) -> str:
    def replace(found: re.Match[str]) -> str:
        macro = " ".join(found[1].lower().split())
        if macro in names:
            # Cut short, or a long name in every macro would multiply the size of the text.
            return names[macro][:_LONGEST_NAME]
        value = numbers.macro_value(macro, bonuses)
        if value is None and _LIKE_A_MACRO.match(macro):
            creature.warnings.append(
                f"{quoted(found[0])} is no macro that I know. Type its number in its place."
            )
        return value or found[0]

    return _BRACKETS.sub(replace, _HANGING_INDENT.sub("", text))


def _put_optional_lists(creature: ImportedCreature, monster: Record, expand: Callable[[str], str]) -> None:
    """A list that is switched off is left unread, and so is named as dropped."""
    for switch, key, opening, section in _OPTIONAL_LISTS:
        monster.ignore(opening, f"{opening}End")
        if not monster.get(switch):
            continue
        features = [(expand(item.text("name")), expand(item.text("desc"))) for item in monster.children(key)]
        first, last = expand(monster.text(opening)), expand(monster.text(f"{opening}End"))
        if key == "regionals":
            effects = [f"- {join_filled('. ', feature)}" for feature in features]
            creature.add_feature(section, "Regional Effects", "\n".join([first, *effects, last]))
        else:
            for name, text in [("", first), *features, ("", last)]:
                creature.add_feature(section, name, text)


def _put_defenses(creature: ImportedCreature, monster: Record) -> None:
    for damage in [*monster.children("damagetypes"), *monster.children("specialdamage")]:
        damage.ignore("note")
        if key := _DEFENSES.get(damage.text("type")):
            fifth.put_damage_types(creature, key, damage.text("name").lower())
    creature.put_stat("Condition Immunities", monster.text("conditions").lower())


def _skills(monster: Record, bonuses: Bonuses) -> dict[str, int]:
    skills = {}
    for skill in monster.children("skills"):
        is_expert = bool(skill.text("note"))
        skills[skill.text("name").lower()] = bonuses.proficient(skill.text("stat"), 2 if is_expert else 1)
    return skills


def _distance(monster: Record, key: str) -> str:
    """Such as "30 ft.", or empty for the 0 that means none."""
    value = monster.get(key)
    return "" if as_number(value) == 0 else fifth.feet(value)


def _speed(monster: Record) -> str:
    if monster.get("customSpeed"):
        return monster.text("speedDesc")
    speeds = {movement: _distance(monster, f"{movement}Speed") for movement in _MOVEMENTS}
    return fifth.speed_text({"walk": monster.get("speed"), "hover": monster.get("hover"), **speeds})


def _senses(monster: Record, perception: int) -> str:
    senses = []
    for sense in SENSES:
        if distance := _distance(monster, sense):
            is_blind = sense == "blindsight" and monster.get("blind")
            senses.append(f"{sense} {distance}" + (" (blind beyond this radius)" if is_blind else ""))
    return ", ".join([*senses, f"passive Perception {10 + perception}"])


def _languages(monster: Record) -> str:
    parts: list[str] = []
    understood: list[str] = []
    for language in monster.children("languages", bare="name"):
        names = understood if language.get("speaks") is False else parts
        names.append(language.text("name"))
    if understood:
        listed = join_filled(" and ", [", ".join(understood[:-1]), understood[-1]])
        parts.append(join_filled(" but ", [f"understands {listed}", monster.text("understandsBut")]))
    if telepathy := _distance(monster, "telepathy"):
        parts.append(f"telepathy {telepathy}")
    return join_filled(", ", parts)


FORMAT = JsonDialect(
    name="Tetra-cube",
    description="Tetra-cube",
    suffixes=(".monster", ".json"),
    recognizes=recognizes,
    make_reader=read_each_with(read),
)
