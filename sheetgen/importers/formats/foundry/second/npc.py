"""An NPC of Foundry's pf2e system."""

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import join_filled
from sheetgen.importers.formats.characters.sheet import check_count
from sheetgen.importers.formats.foundry.fields import Fields, open_document
from sheetgen.importers.formats.foundry.games import is_second
from sheetgen.importers.formats.foundry.second.common import (
    COSTS,
    FORMAT_NAME,
    SYSTEM,
    items_of,
    note_unread,
    put_credit,
    traits_of,
    value_of,
    words,
)
from sheetgen.importers.formats.foundry.second.header import GEAR, put_header
from sheetgen.importers.formats.foundry.second.macros import Expander
from sheetgen.importers.formats.foundry.second.rules import Rules
from sheetgen.importers.formats.foundry.second.spell_lists import put_spell_lists
from sheetgen.importers.formats.foundry.second.strikes import put_strikes
from sheetgen.importers.markup import one_line
from sheetgen.importers.record import Record, as_text
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_CARRIED = {
    "": ("abilities", "perception", "saves", "skills", "spellcasting", "resources"),
    "attributes": (
        *("ac", "hp", "allSaves", "hardness", "speed", "adjustment", "perception"),
        *("immunities", "weaknesses", "resistances"),
    ),
    "details": (
        *("level", "languages", "alignment", "publication", "source"),
        *("blurb", "publicNotes", "privateNotes"),
    ),
    "traits": ("value", "traits", "custom", "size", "rarity", "senses", "languages", "di", "dv", "dr"),
}
_ABILITY_KEYS = ("actionType", "actions", "description", "frequency", "traits", "slug")
_READ_TYPES = ("action", "melee", "lore", "spell", "spellcastingEntry")
_PERIODS = {"PT1M": "minute", "PT10M": "10 minutes", "PT1H": "hour", "PT24H": "24 hours", "P1W": "week"}
_PERIODS |= {"P1M": "month", "P1Y": "year"}
_MARKERS = ("At-Will Spells", "Constant Spells")
"""Abilities that only explain what its lists of spells already say."""
_PRINTED_NUMBERS = (
    "ac",
    "hp",
    "saving-throw",
    "fortitude",
    "reflex",
    "will",
    "attack",
    "strike-damage",
    "all",
)
_FIRST_PARAGRAPH = regex(r"^\s*(?:<p>\s*)?")  # "<p>"
_WORD = regex(r"\w+")  # "darkvision"


def read(document: Record) -> ImportedCreature:
    """Reads one NPC."""
    actor = open_document(document, _CARRIED)
    creature = ImportedCreature(SYSTEM, actor.text("name"))
    items = actor.children("items")
    check_count(len(items), "items")
    level = actor.system.get("details.level.value")
    values = {"actor.level": level, "actor.details.level.value": level, "self.level": level}
    expander = Expander(creature, values, {item.text("_id"): item.text("name") for item in items})

    put_header(creature, actor, expander)
    _apply_rules(creature, actor)
    put_strikes(creature, actor, expander)
    header = as_text([creature.keys, creature.stats, creature.tables, creature.lists])
    for item in items_of(actor, "action"):
        _put_ability(creature, item, expander, header)
    put_spell_lists(creature, actor)
    for path in ("blurb", "publicNotes", "privateNotes"):
        creature.put_prose("description", expander.expand(actor.system.text(f"details.{path}"), path))
    put_credit(creature, actor.system.child("details"))
    for kind in {item.text("type") for item in items}.difference(_READ_TYPES):
        creature.dropped.add("the text of a creature's gear" if kind in GEAR else f"items.{kind}")
    creature.warnings = list(dict.fromkeys(creature.warnings))
    return creature


def _put_ability(creature: ImportedCreature, item: Fields, expander: Expander, header: str) -> None:
    name, ability = item.text("name"), item.system
    note_unread(creature, item, _ABILITY_KEYS)
    text = expander.expand(ability.text("description.value"), name)
    if not one_line(text) and (name in _MARKERS or _is_said(name, header)):
        return
    traits = ", ".join(map(words, traits_of(ability)))
    lead = join_filled(" ", [f"({traits})" if traits else "", _frequency(ability, text)])
    text = _FIRST_PARAGRAPH.sub(lambda _: f"{lead} ", text)
    kind = value_of(ability, "actionType")
    cost = COSTS.get(value_of(ability, "actions") if kind == "action" else kind, "")
    is_triggered = kind == "reaction" or (kind == "free" and "Trigger" in text)
    section = "reaction" if is_triggered else "action" if kind in ("action", "free") else "trait"
    creature.add_feature(section, join_filled(" ", [name, cost]), text)


def _is_said(name: str, header: str) -> bool:
    """Whether the lines above already have the name, as they do "Tremorsense 30 feet" and "Grab"."""
    wanted, said = (" ".join(_WORD.findall(text.lower())) for text in (name, header))
    return f" {wanted} " in f" {said} "


def _frequency(ability: Fields, text: str) -> str:
    """The ability's limit, if its text does not give it."""
    count, period = ability.number("frequency.max"), ability.text("frequency.per")
    if not count or not period or "Frequency" in text:
        return ""
    times = {1: "once", 2: "twice"}.get(count, f"{count} times")
    return f"<strong>Frequency</strong> {times} per {_PERIODS.get(period, period)};"


def _apply_rules(creature: ImportedCreature, actor: Fields) -> None:
    """Adds the wards that its abilities give, and warns of a rule by which Foundry changes a number."""
    rules = Rules(items_of(actor, "action", "melee"), actor.system.number("details.level.value"), set())
    rules.put_wards(creature)
    for item, rule in rules.in_force("FlatModifier", "DamageDice"):
        if not rule.get("critical") and any(each in _PRINTED_NUMBERS for each in rule.texts("selector")):
            creature.warnings.append(
                f"in Foundry, a rule of {quoted(item.text('name'))} changes its numbers. "
                "I do not count it, so check them against its sheet."
            )


FORMAT = JsonDialect(
    name=FORMAT_NAME,
    description="Foundry VTT",
    place_in_messages=110,
    recognizes=lambda document: is_second(document, "npc"),
    make_reader=read_each_with(read),
)
