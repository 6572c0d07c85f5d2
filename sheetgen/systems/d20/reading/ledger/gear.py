"""Which of the things that a creature carries can deal damage."""

from sheetgen.regexes import regex

GEAR_LABELS = {"combatgear", "gear", "othergear", "equipment", "possessions", "inventory", "items"}
"""In `loose_form`."""

# "alchemist's fire", "necklace of fireballs" or "2 doses of wyvern poison"
_HURTFUL = regex(
    r"\b(?:alchemist'?s'? (?:fire|frost|spark)|alchemical fire|acid|(?:un)?holy water|(?:fire)?bombs?"
    r"|fireballs?|beads? of force|poisons?|venom|doses?|liquid ice|bottled lightning|alkali|caltrops|dynamite"
    r"|fire breath|blasting|javelins? of lightning|elemental gem|of the ram|slaying|explosives?|gunpowder"
    r"|flasks? of oil|oil flasks?|grenades?|wands?|scrolls?|staff of|rod of)\b"
)
# "wand of cure light wounds" or "ring of acid resistance"
_HARMLESS = regex(
    r"\b(?:cure|healing|restoration|resist\w*|protection|neutralize|delay|remove|detect|antitoxin|antivenom"
    r"|mage armor|shield|invisibility|fly|identify|comprehend|endure|dispel|proof against|scroll case"
    r"|smoke ?bombs?)\b"
)
# What parts the things of "scrolls of fly and fireball"
_SEVERAL = regex(r",| and | or ")


def is_hurtful_gear(words: str) -> bool:
    """Whether an item, in lower case, may deal damage. A wand or a scroll may, unless its spell is known."""
    # A wand with no spell is a caster's focus.
    if words == "wand" or not _HURTFUL.search(words):
        return False
    return not all(_HARMLESS.search(part) for part in _SEVERAL.split(words))
