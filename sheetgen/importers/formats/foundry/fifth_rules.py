"""The rules of Foundry's dnd5e system that hold for NPCs and characters alike."""

from sheetgen.importers.formats.foundry.fields import Fields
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
CHANGE_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
"""What an active effect does to a field, by the number of its `mode`."""


def lacks_attunement(item_data: object) -> bool:
    """Whether an item needs attunement, and has none. Early versions write 1 for "required"."""
    return text_at(item_data, "attunement") in ("required", "1") and not at(item_data, "attuned")


def is_in_use(item: Fields) -> bool:
    """Whether an item passes its effects on to its owner."""
    return item.system.get("equipped") is not False and not lacks_attunement(item.system.value)


def effects_in_force(actor: Fields) -> list[Fields]:
    """Its own active effects and those that its items pass on, if they are on and are not enchantments."""
    effects = actor.children("effects")
    for item in filter(is_in_use, actor.children("items")):
        effects += [effect for effect in item.children("effects") if effect.get("transfer")]
    return [each for each in effects if not each.get("disabled") and each.text("type") != "enchantment"]


def with_word_added(words: list[str], value: str) -> list[str]:
    """A set of words after an effect adds one. To add "-fire" is to take "fire" out."""
    if value.startswith("-"):
        return [word for word in words if word != value[1:]]
    return [*words, value]
