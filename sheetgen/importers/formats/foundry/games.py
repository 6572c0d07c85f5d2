"""Which of Foundry's game systems a document is of."""

from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.record import Record


def game_of(document: Record) -> str:
    """The id of its system, such as "dnd5e" or "pf1". Empty if that is not known, or it is no document."""
    if not (document.has("type") and document.has("system", "data")):
        return ""
    fields = Fields({key: document.get(key) for key in ("system", "data", "_stats", "flags", "items")})
    if named := fields.text("_stats.systemId") or fields.text("flags.exportSource.system"):
        return named
    system = fields.system
    # A compendium's source names no system, so the fields must tell.
    if _has_second_edition_fields(system):
        return "pf2e"
    has_classes = any(item.system.get("bab") for item in fields.children("items"))
    if has_classes or system.get("details.cr.base") or system.get("attributes.naturalAC") is not None:
        return "pf1"
    is_actor = system.get("abilities.str.value") is not None and system.get("attributes.ac") is not None
    is_item = any(system.get(key) is not None for key in ("activities", "source.book", "source.rules"))
    is_other_game = any(system.get(key) for key in ("saves", "publication", "attributes.savingThrows"))
    return "dnd5e" if (is_actor or is_item) and not is_other_game else ""


def _has_second_edition_fields(system: Fields) -> bool:
    paths = ("saves.fortitude", "publication", "details.publication", "details.keyability", "traits.rarity")
    is_old_condition = system.get("value.isValued") is not None
    return is_old_condition or any(system.get(path) is not None for path in paths)


def is_second(document: Record, *types: str) -> bool:
    """Whether it is of pf2e, and of one of these types, such as "npc"."""
    return game_of(document) == "pf2e" and document.get("type") in types


def is_old_pathfinder_npc(document: Record) -> bool:
    """Whether it is an NPC of pf1 from before attacks moved into `actions`, and `data` became `system`."""
    if game_of(document) != "pf1" or document.get("type") != "npc" or document.has("system"):
        return False
    items = Fields({"items": document.get("items")}).children("items")
    return not any(item.system.get("actions") for item in items)


def is_fifth_npc(document: Record) -> bool:
    """Whether it is an NPC of dnd5e."""
    return game_of(document) == "dnd5e" and document.get("type") == "npc"


def is_fifth_character(document: Record) -> bool:
    """Whether it is a player character of the dnd5e system."""
    return document.get("type") == "character" and document.has("system") and game_of(document) == "dnd5e"


def is_fifth_item(document: Record) -> bool:
    """Whether it is a spell or an item of dnd5e."""
    types = ("spell", "weapon", "equipment", "consumable", "tool", "loot", "container")
    return game_of(document) == "dnd5e" and document.get("type") in types
