"""The spells, conditions and magic items of 5e-bits/5e-database and dnd5eapi.co, 2014 and 2024."""

import re

from sheetgen.importers.contract import JsonDialect, read_each_with
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import entries, fifth
from sheetgen.importers.record import Record
from sheetgen.regexes import regex

# "/api/2014/spells/"
_ADDRESS = regex(r"/api/(?:(?P<year>20[0-9]{2})/)?(?P<kind>spells|conditions|magic-items)/")
# "Armor (medium or heavy), uncommon", which is the first line of an item's text
_ITEM_KIND = regex(
    r"(?:ammunition|armor|potion|ring|rod|scroll|staff|wand|weapon|wondrous item)s?"
    r"(?:(?:,| \()[^.]{0,200})?",
    re.I,
)
_RARITY = regex(r"common|rare|legendary|artifact|varies|rarity", re.I)  # "uncommon"


def recognizes(entry: Record) -> bool:
    """Whether the object has text, and the address of a spell, a condition or a magic item."""
    url = entry.get("url")
    return isinstance(url, str) and bool(_ADDRESS.search(url)) and entry.has("desc", "description")


def read(entry: Record) -> ImportedCreature:
    """Reads one spell, condition or magic item."""
    address = _ADDRESS.search(entry.text("url"))
    assert address, "recognizes() has found it"
    edition = 2024 if address["year"] == "2024" else 2014
    text = "\n".join(entry.texts("desc", "description"))
    if address["kind"] == "spells":
        imported = entries.make_spell("5e", _spell_facts(entry, text), edition, is_official=True)
    elif address["kind"] == "conditions":
        imported = entries.make_condition("5e", entry.text("name"), text)
    else:
        imported = _read_item(entry, text)
    fifth.credit_srd(imported, "5.2" if edition == 2024 else "5.1")
    return imported


def _spell_facts(spell: Record, text: str) -> entries.SpellFacts:
    return entries.SpellFacts(
        name=spell.text("name"),
        text=text,
        higher_levels="\n".join(spell.texts("higher_level")),
        level=spell.text("level"),
        school=spell.text("school"),
        casting_time=spell.text("casting_time"),
        range=spell.text("range"),
        components=entries.components_text(spell.texts("components"), spell.text("material")),
        duration=spell.text("duration"),
        concentration=spell.get("concentration") is True,
        ritual=spell.get("ritual") is True,
        classes=spell.text("classes"),
    )


def _read_item(item: Record, text: str) -> ImportedCreature:
    first_line, _, rest = text.partition("\n")
    category = item.text("equipment_category")
    rarity = item.text("rarity")
    if _ITEM_KIND.fullmatch(first_line.strip()):
        category, text = first_line.strip(), rest
        if _RARITY.search(category):
            rarity = ""
    kind = entries.item_kind(category, rarity, item.get("attunement") is True)
    return entries.make_item("5e", item.text("name"), text, kind, {"Attunement": item.text("limited-to")})


FORMAT = JsonDialect(
    name="5e-database",
    description="5e-database",
    recognizes=recognizes,
    make_reader=read_each_with(read),
)
