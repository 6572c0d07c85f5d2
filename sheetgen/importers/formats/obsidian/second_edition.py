"""The fields of the plugin's Pathfinder 2e layouts, Basic and Creature."""

import re

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import ABILITIES, join_filled, with_note
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.obsidian.values import pairs, prose
from sheetgen.importers.formats.text.second_edition import keys
from sheetgen.importers.formats.text.second_edition.costs import with_marks
from sheetgen.importers.markup import simplify_markup, without_emphasis
from sheetgen.importers.record import Record, as_bonus, as_list, as_text
from sheetgen.regexes import regex

# "Basic Pathfinder 2e Layout" or "PF2 Creature"
_LAYOUT = regex(r"(?:path(?:finder)?|pf) ?(?:2|second)", re.I)
_NOT_A_CREATURE = regex(r"hazard|\b(?:action|influence|misc|plague|quest|settlement)\b", re.I)
_ABILITY_FIELDS = ("abilities_top", "abilities_mid", "abilities_bot")
_TRAIT_FIELDS = (
    *("rarity", "alignment", "size", "traits"),
    *(f"{field}_{number:02}" for field in ("rare", "trait") for number in range(1, 13)),
)
# The " (2d6+4)" of "2d6+4 (2d6+4)", or the " (1d20+7)" of "+7 (1d20+7)", which are there to be clicked
_REPEATED_DICE = regex(
    r"\b(?P<dice>[0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?) \((?P=dice)\)"
    r"|(?P<bonus>[+-][0-9]{1,3}) \(1?d20 ?\+?(?P=bonus)\)"
)
_LEVEL = regex(r"^(?:creature|npc|level) ?", re.I)  # The start of "Creature 3"
_STRIKE = regex(r"(?P<label>Melee|Ranged)\b:? ?(?P<rest>.*)", re.S)  # "Melee [one-action] jaws"
_TRAITS_END = regex(r"^((?:\[[a-z-]++\] )?\([^()]*+\));")  # "[reaction] (move);"


def recognizes(fields: Record, layout: str) -> bool:
    """Whether a block is of this game. A vault's usual layout is not named in its blocks."""
    if _LAYOUT.search(layout) or fields.has("abilityMods", *_ABILITY_FIELDS):
        return True
    has_level = fields.has("level") and not fields.has("cr", "Monster_CR", "stats", "pf1e_stats")
    return has_level and fields.text("level").lower().startswith(("creature", "hazard"))


def read(fields: Record, layout: str) -> ImportedCreature:
    """The creature of one block. Raises UnreadableError for a hazard or the like."""
    if _NOT_A_CREATURE.search(layout) or fields.text("level").lower().startswith("hazard"):
        raise UnreadableError("it is of Pathfinder 2e, but no creature. Only creatures can be imported.")
    creature = ImportedCreature(keys.SYSTEM, fields.text("name"))
    creature.put("level", _LEVEL.sub("", fields.text("level")))
    traits = [_plain(trait) for key in _TRAIT_FIELDS for trait in fields.texts(key)]
    # YAML takes the brackets off a link with no quotes, and leaves "medium-b1|Medium".
    keys.put_kind(creature, [trait.rpartition("|")[2] for trait in traits])
    _put_skills(creature, fields)
    _put_defenses(creature, fields)
    for label in ("Languages", "Items", "Speed"):
        keys.put_statistic(creature, label, _plain(fields.text(label)))
    for key in (*_ABILITY_FIELDS, "attacks", "spellcasting"):
        for item in as_list(fields.get(key)):
            _put_item(creature, item, fields.adopt(key, item))
    if book := _plain(fields.text("sourcebook")):
        # `source` is then only the book's short name.
        fields.ignore("source")
    creature.put("source", book.rstrip(".") or fields.text("source"))
    keys.warn_of_gaps(creature)
    return creature


def _plain(value: object) -> str:
    """A value as a book prints it: without links, emphasis and repeated dice, and with our marks of costs."""
    text = without_emphasis(simplify_markup(prose(value))).replace("__", "")
    text = _REPEATED_DICE.sub(lambda found: found["dice"] or found["bonus"], text)
    return "\n".join(map(with_marks, text.split("\n"))).strip()


def _line(fields: Record, key: str, label: str = "") -> str:
    """A field that is a list of names and texts, as one line without its label."""
    parts = []
    for item in as_list(fields.get(key)):
        # The further keys of an item are cases, as in {"Stealth": 7, "in water": 9}.
        first, *cases = [_named_bonus(name, text) for name, text in pairs([item])] or [""]
        if key == "saves" and any(case.lower().startswith(("ref", "will")) for case in cases):
            parts += [first, *cases]
        else:
            parts.append(with_note(first, ", ".join(cases)))
    line = " ".join(join_filled(", ", parts).split())
    return line.removeprefix(label).strip(" ;").removeprefix(label)


def _named_bonus(name: str, text: str) -> str:
    if name.lower() in ("note", "ac"):
        return _plain(text)
    title = name.capitalize() if name in ("fort", "fortitude", "ref", "reflex", "will") else name
    return _plain(f"{title} {as_bonus(text)}")


def _put_skills(creature: ImportedCreature, fields: Record) -> None:
    modifier = as_bonus(fields.get("modifier"))
    perception = _line(fields, "perception", "Perception") or modifier
    keys.put_statistic(creature, "Perception", join_filled("; ", [perception, _plain(fields.text("senses"))]))
    skills = _line(fields, "skills", "Skills").replace(": ", " ")
    keys.put_statistic(creature, "Skills", re.sub(r"(?<=[0-9)]); (?=[A-Z])", ", ", skills))
    for key, value in zip(ABILITIES, as_list(fields.get("abilityMods")), strict=False):
        creature.put_in_table("abilities", key, as_bonus(value))
    for name, text in pairs(fields.get("attributes")):
        creature.put_in_table("abilities", name[:3].lower(), as_bonus(text))


def _put_defenses(creature: ImportedCreature, fields: Record) -> None:
    """The printed lines count. `ac` and `hp` repeat their numbers, or stand in for them."""
    armor = join_filled("; ", [fields.text("ac"), _plain(fields.text("acNote"))])
    saves = _line(fields, "saves")
    keys.put_statistic(creature, "AC", join_filled("; ", [_line(fields, "armorclass", "AC") or armor, saves]))
    points = join_filled(", ", [fields.text("hp"), _plain(fields.text("hpNote"))])
    first, *others = [_plain(text) for _, text in pairs(fields.get("health"))] or [points]
    parts = [" ".join(first.split())]
    for label in ("Hardness", "Immunities", "Weaknesses", "Resistances"):
        if text := _plain(fields.text(label)):
            parts.append(f"{label} {text}")
    for line in ("; ".join(parts), *others):
        keys.put_statistic(creature, "HP", line)


def _put_item(creature: ImportedCreature, item: object, fields: Record) -> None:
    """Puts a Strike, a list of spells or an ability."""
    for typed_name, typed_text in pairs([item]):
        name, text = _plain(typed_name), _TRAITS_END.sub(r"\1", _plain(typed_text))
        bonus = as_bonus(fields.get("bonus", "attack"))
        damage = _plain(fields.get("damage"))
        difficulty, focus = as_text(fields.get("dc")), as_text(fields.get("fp"))
        if strike := _STRIKE.fullmatch(name):
            text = join_filled(" ", [difficulty and f"DC {difficulty}", text])
            line = join_filled(" ", [strike["rest"], bonus, text, damage and f"Damage {damage}"])
            keys.put_statistic(creature, strike["label"], " ".join(line.split()))
        elif name == "Items":
            keys.put_statistic(creature, name, text)
        else:
            head = [focus and f"{focus} Focus Points", difficulty and f"DC {difficulty}"]
            head.append(bonus and f"attack {bonus}")
            parts = [join_filled(", ", head), text.rstrip("; "), damage and f"Damage {damage}"]
            keys.put_ability(creature, name, join_filled("; ", parts))
    fields.ignore("name", "desc", "description", "traits")
