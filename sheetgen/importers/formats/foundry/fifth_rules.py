"""The rules of Foundry's dnd5e system that hold for NPCs and characters alike."""

from sheetgen.importers.paths import at, text_at

BODY_ARMOR = ("light", "medium", "heavy", "natural")
UNARMORED = {
    "mage": ("mage armor", 13, ("dex",)),
    "draconic": ("Draconic Resilience", 13, ("dex",)),
    "unarmoredMonk": ("Unarmored Defense", 10, ("dex", "wis")),
    "unarmoredBarb": ("Unarmored Defense", 10, ("dex", "con")),
    "unarmoredBard": ("Unarmored Defense", 10, ("dex", "cha")),
}
"""By an AC's `calc` mode: its name, its base, and the abilities that it adds."""


def lacks_attunement(item_data: object) -> bool:
    """Whether an item needs attunement, and has none. Early versions write 1 for "required"."""
    return text_at(item_data, "attunement") in ("required", "1") and not at(item_data, "attuned")


def passes_on_effects(item_data: object) -> bool:
    """Whether an item passes its effects on to its owner."""
    return at(item_data, "equipped") is not False and not lacks_attunement(item_data)


def changes_its_owner(effect: object) -> bool:
    """Whether an active effect is switched on, and is not an item's enchantment."""
    return not at(effect, "disabled") and text_at(effect, "type") != "enchantment"
