"""The spells and items of Foundry's dnd5e system that are exported by themselves."""

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.entries import SpellFacts, components_text, item_kind, make_item, make_spell
from sheetgen.importers.editions.phrases import join_filled, with_note
from sheetgen.importers.formats.foundry.enrichers import Enricher
from sheetgen.importers.formats.foundry.fields import Fields, open_document
from sheetgen.importers.formats.foundry.fifth_activities import base_dice
from sheetgen.importers.formats.foundry.fifth_actor import NpcActor
from sheetgen.importers.formats.foundry.fifth_features import for_the_game_master
from sheetgen.importers.formats.foundry.fifth_names import SCHOOLS, UNITS
from sheetgen.importers.formats.foundry.fifth_npc import put_source
from sheetgen.importers.formats.foundry.formulas import FormulaError, read_number
from sheetgen.importers.formats.foundry.games import is_fifth_item
from sheetgen.importers.record import Record
from sheetgen.regexes import regex

_SPELL_FIELDS = ("level", "school", "activation", "range", "target", "duration", "materials", "properties")
_ITEM_FIELDS = ("type", "rarity", "attunement", "price", "weight", "armor", "damage")
# "[[/attack extended]]. [[/damage extended]].", whose numbers need a wielder
_WIELDERS_ATTACK = regex(r"\[\[/attack extended\]\]\. \[\[/damage (?:average )?extended\]\]\.")
_COMPONENTS = {"vocal": "V", "somatic": "S", "material": "M"}
_TIMES = ("turn", "round", "minute", "hour", "day", "month", "year")
_WORDS = {
    "inst": "instantaneous",
    "perm": "permanent",
    "disp": "until dispelled",
    "dstr": "until dispelled or triggered",
    "spec": "special",
    "any": "unlimited",
    "bonus": "bonus action",
}
_CATEGORIES = {
    **dict.fromkeys(("light", "medium", "heavy", "shield"), "armor"),
    **{name: name for name in ("potion", "scroll", "wand", "rod", "ring", "poison")},
    "wondrous": "wondrous item",
    "ammo": "ammunition",
}


def read(document: Record) -> ImportedCreature:
    """Reads one spell or item."""
    is_spell = document.get("type") == "spell"
    carried = ("description", "source", *(_SPELL_FIELDS if is_spell else _ITEM_FIELDS))
    item = open_document(document, {"": carried})
    nobody = NpcActor(Fields({"system": {"source": item.system.get("source")}}))
    text, dropped = for_the_game_master(item, "")
    text = Enricher(nobody, item).expand(_WIELDERS_ATTACK.sub("", text))
    entry = _spell(item, text, 2024 if nobody.is_2024 else 2014) if is_spell else _item(item, text)
    put_source(entry, item.system)
    entry.dropped |= dropped
    entry.warnings += dict.fromkeys(nobody.warnings)
    return entry


def _amount(spell: Fields, path: str) -> str:
    """A number of a spell at its own level. Some are formulas of the level that it is cast at."""
    try:
        number = read_number(spell.text(path), lambda name: spell.get(name.removeprefix("item.")) or 0)
    except FormulaError:
        return "special"
    return str(number or "")


def _measure(spell: Fields, amount: str, unit: str) -> str:
    """A time or a distance, such as "10 minutes", "60 feet" or "touch"."""
    name, number = spell.text(unit), _amount(spell, amount)
    if number == "special":
        return number
    if name in _TIMES:
        return f"{number} {name}s" if number not in ("", "1") else f"1 {name}"
    if name in UNITS:
        return f"{number} {UNITS[name]}".replace("1 miles", "1 mile") if number else ""
    return _WORDS.get(name, name)


def _area(spell: Fields) -> str:
    is_old = spell.get("target.template") is None
    group, size = ("target", "value") if is_old else ("target.template", "size")
    shape, length = spell.text(f"{group}.type"), _amount(spell, f"{group}.{size}")
    if not length.isdecimal() or spell.text(f"{group}.units") not in UNITS or not shape:
        return ""
    radius = "radius " if shape in ("sphere", "cylinder") else ""
    return f"{length}-{spell.text(f'{group}.units')}. {radius}{shape}"


def _spell(item: Fields, text: str, edition: int) -> ImportedCreature:
    spell = item.system
    properties = spell.texts("properties")
    letters = [letter for name, letter in _COMPONENTS.items() if name in properties]
    time = _measure(
        spell, "activation.cost" if spell.get("activation.cost") else "activation.value", "activation.type"
    )
    facts = SpellFacts(
        name=item.text("name"),
        text=text,
        level=str(spell.number("level")),
        school=SCHOOLS.get(spell.text("school"), spell.text("school")),
        casting_time=join_filled(", ", [time, spell.text("activation.condition")]),
        range=_measure(spell, "range.value", "range.units"),
        area=_area(spell),
        components=components_text(letters, spell.text("materials.value")),
        duration=_measure(spell, "duration.value", "duration.units"),
        concentration="concentration" in properties,
        ritual="ritual" in properties,
    )
    return make_spell("5e", facts, edition)


def _item(item: Fields, text: str) -> ImportedCreature:
    system = item.system
    subtype = system.text("type.value")
    category = _CATEGORIES.get(subtype, item.text("type"))
    rarity = system.text("rarity").replace("veryRare", "very rare")
    kind = item_kind(category, rarity, system.text("attunement") in ("required", "1", "2"))
    stats = {"Damage": base_dice(system)}
    if category == "armor" and system.number("armor.value"):
        base = system.number("armor.value") + system.number("armor.magicalBonus")
        dexterity = with_note(f"{base} + Dex", system.text("armor.dex") and f"max {system.text('armor.dex')}")
        stats["AC"] = {"shield": f"+{base}", "heavy": str(base)}.get(subtype, dexterity)
    if system.get("price.value"):
        stats["Cost"] = f"{system.text('price.value')} {system.text('price.denomination') or 'gp'}"
    weight = system.text("weight.value" if isinstance(system.get("weight"), dict) else "weight")
    if weight not in ("", "0"):
        stats["Weight"] = f"{weight} {system.text('weight.units') or 'lb'}."
    return make_item("5e", item.text("name"), text, kind, stats)


FORMAT = JsonDialect(
    name="Foundry dnd5e",
    description="Foundry VTT",
    place_in_messages=110,
    recognizes=is_fifth_item,
    make_reader=read_each_with(read),
)
