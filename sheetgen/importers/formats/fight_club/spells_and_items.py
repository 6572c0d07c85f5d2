"""A spell or an item of a compendium."""

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.entries import SpellFacts, make_item, make_spell
from sheetgen.importers.editions.phrases import join_filled, with_note
from sheetgen.importers.errors import UnsupportedError
from sheetgen.importers.formats.fight_club.monster import split_source
from sheetgen.importers.record import Record

_SCHOOLS = {
    "A": "abjuration",
    "C": "conjuration",
    "D": "divination",
    "EN": "enchantment",
    "EV": "evocation",
    "I": "illusion",
    "N": "necromancy",
    "T": "transmutation",
}
_ITEM_TYPES = {
    "LA": "light armor",
    "MA": "medium armor",
    "HA": "heavy armor",
    "S": "shield",
    "M": "melee weapon",
    "R": "ranged weapon",
    "A": "ammunition",
    "RD": "rod",
    "ST": "staff",
    "WD": "wand",
    "RG": "ring",
    "P": "potion",
    "SC": "scroll",
    "W": "wondrous item",
    "G": "adventuring gear",
    "$": "treasure",
}
_DAMAGE_TYPES = {
    "B": "bludgeoning",
    "P": "piercing",
    "S": "slashing",
    "A": "acid",
    "C": "cold",
    "F": "fire",
    "FC": "force",
    "L": "lightning",
    "N": "necrotic",
    "PS": "poison",
    "PY": "psychic",
    "R": "radiant",
    "T": "thunder",
}
_PROPERTIES = {
    "A": "ammunition",
    "F": "finesse",
    "H": "heavy",
    "L": "light",
    "LD": "loading",
    "R": "reach",
    "S": "special",
    "T": "thrown",
    "2H": "two-handed",
    "V": "versatile",
    "M": "martial",
}


def read_spell(spell: Record) -> ImportedCreature:
    """Reads one <spell>. A cantrip may have no level."""
    text, source = split_source(spell.text("text"))
    facts = SpellFacts(
        name=spell.text("name"),
        text=text,
        level=spell.text("level") or "0",
        school=_in_words(spell.text("school"), _SCHOOLS),
        casting_time=spell.text("time"),
        range=spell.text("range"),
        components=spell.text("components"),
        duration=spell.text("duration"),
        ritual=_is_yes(spell.text("ritual")),
        details={"Classes": spell.text("classes")},
    )
    if not text.strip():
        # Files add a class to a spell of another file in this way. It would hide the whole spell.
        raise UnsupportedError("it is a spell with no text. Import the file that has its text.")
    entry = make_spell("5e", facts)
    entry.put("source", source)
    entry.put("source", spell.text("source"))
    return entry


def read_item(item: Record) -> ImportedCreature:
    """Reads one <item>."""
    text, source = split_source(item.text("text"))
    detail = item.text("detail", "rarity")
    is_magic = _is_yes(item.text("magic"))
    kind = join_filled(
        ", ", [_in_words(item.text("type"), _ITEM_TYPES), detail or ("magic" if is_magic else "")]
    )
    damage = join_filled(" ", [item.text("dmg1"), _in_words(item.text("dmgType"), _DAMAGE_TYPES)])
    two_handed = item.text("dmg2")
    stats = {
        "AC": item.text("ac"),
        "Damage": with_note(damage, two_handed and f"{two_handed} with two hands"),
        "Properties": ", ".join(_in_words(code, _PROPERTIES) for code in item.text("property").split(",")),
        "Range": item.text("range"),
        "Strength": item.text("strength"),
        "Stealth": "disadvantage" if _is_yes(item.text("stealth")) else "",
        "Modifiers": item.text("modifier"),
        "Cost": _with_unit(item.text("value"), "gp"),
        "Weight": _with_unit(item.text("weight"), "lb."),
    }
    entry = make_item("5e", item.text("name"), text, kind, stats)
    entry.put("source", source)
    entry.put("source", item.text("source"))
    return entry


def _in_words(code: str, words: dict[str, str]) -> str:
    return words.get(code.strip().upper(), code.strip())


def _is_yes(text: str) -> bool:
    return text.upper() in ("YES", "1", "TRUE")


def _with_unit(amount: str, unit: str) -> str:
    """Such as "5 gp" for "5.0". An amount with its own unit stays as it is, and 0 is none."""
    if not amount.replace(".", "", 1).isdecimal():
        return amount
    return f"{amount.removesuffix('.0')} {unit}" if amount.strip("0.") else ""
