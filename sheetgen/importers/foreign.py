"""JSON that is like a creature but that no format reads, so that it is named and never misread."""

from sheetgen.importers.formats.foundry import games
from sheetgen.importers.record import Record

_AS_TEXT = "Copy its stat block, and import that as text."
_BY_HAND = "Type its numbers into a [[pc]] entry."
_ITEM_FIELDS = ("equipment_category", "equipment_categories", "armor_category", "requires_attunement", "cost")
_CREATURE_FIELDS = (
    "challenge_rating",
    "cr",
    "actions",
    "action",
    "strength",
    "str",
    "stats",
    "ability_scores",
)
_THIRD_EDITION_FIELDS = ("fort", "fortitude", "fort_save", "fortitude_save", "cmd", "bab", "base_attack")


def describe(item: Record) -> str:
    """What the object is and what to do about it, in words that follow "this is". Empty if it may be read."""
    if item.has("type") and item.has("_id", "items", "img") and isinstance(item.get("system", "data"), dict):
        return _describe_foundry(item)
    if item.has("abilityMods", "ability_mods") and item.has("level"):
        return f"a Pathfinder 2e creature, in JSON that I cannot read. {_AS_TEXT}"
    is_magic_item = item.has("rarity") and item.has("variants")
    if item.has(*_ITEM_FIELDS) and not item.has(*_CREATURE_FIELDS) and not is_magic_item:
        return "equipment. Of that, I can read only the magic items of 5e-database and Open5e's fixtures."
    if _has_fortitude(item) and not item.has("stats", "pf1e_stats"):
        if item.has("level") and not item.has("cr", "challenge_rating"):
            return f"a Pathfinder 2e creature, going by its level and saves. {_AS_TEXT}"
        return f"a Pathfinder or 3.5 creature, in JSON that I cannot read. {_AS_TEXT}"
    return ""


def _has_fortitude(item: Record) -> bool:
    """Whether it has numbers that no 5e creature has."""
    saves = Record(item.get("saves", "save", "saving_throws"))
    return item.has(*_THIRD_EDITION_FIELDS) or saves.has("fort", "fortitude")


def _describe_foundry(item: Record) -> str:
    if games.is_fifth_npc(item) or games.is_fifth_item(item) or games.is_old_pathfinder_npc(item):
        return ""
    if games.is_second(item, "npc", "character", "spell", "condition"):
        return ""
    if games.game_of(item) == "pf2e":
        return "from Foundry's pf2e system, but no NPC, character, spell or condition. I can read only those."
    if games.is_fifth_character(item):
        return ""
    if item.get("type") == "character":
        return f"a character from Foundry VTT, but not of dnd5e or pf2e in a form that I can read. {_BY_HAND}"
    if games.game_of(item) == "pf1" and item.get("type") == "npc":
        return f"an NPC from Foundry VTT's pf1 system, in a newer form than I can read. {_AS_TEXT}"
    return f"from Foundry VTT, but no NPC of dnd5e, pf1 or pf2e, and no spell or item of dnd5e. {_AS_TEXT}"
