"""A GM's words for the keys of the models, and which of them a form shows first.

A key that is not here is labelled from its name, and is helped by its description. A field with a `title`
keeps its own words, for a key that means something else in its game.
"""

from sheetgen.regexes import regex

LABELS = {
    "ac": "AC",
    "ac_bonus": "AC bonus",
    "ac_type": "Type of AC bonus",
    "accent": "Color",
    "action": "Actions",
    "adjust": "Add to its numbers",
    "back": "Back of the cards",
    "base_dc": "Base DC",
    "bonus_action": "Bonus actions",
    "bypasses": "Counts as",
    "card": "Cards",
    "cmd": "CMD",
    "confirmed": "Confirm criticals",
    "count": "Copies",
    "counts": "Copies of each card",
    "cr": "Challenge rating",
    "dc": "DC",
    "dcs": "DCs",
    "death_dc": "Death DC",
    "dpi": "Dots per inch",
    "dr": "Damage reduction",
    "extends": "Based on",
    "from": "Starting wound",
    "grid_dc": "Grid DC",
    "hit": "To hit",
    "hp": "Hit points",
    "image": "Picture",
    "kind": "Subtitle",
    "ladder_from": "The chart starts at",
    "ladder_rows": "Rows in the chart",
    "lair_action": "Lair actions",
    "legendary_action": "Legendary actions",
    "location": "Hit location multiplier",
    "lore": "Print descriptions",
    "mythic_action": "Mythic actions",
    "on_save": "On a save",
    "preset": "Start from",
    "reaction": "Reactions",
    "remove": "Leave out",
    "roll": "Dice",
    "routine": "Attack routines",
    "saves": "Saving throws",
    "secondary": "Further effects",
    "spell_dc": "Spell DC",
    "state": "States",
    "stats": "Extra lines to print",
    "system": "Game",
    "touch_ac": "Touch AC",
    "trait": "Traits",
    "xp": "XP",
}
LABELS |= {key: key.upper() for key in ("str", "dex", "con", "int", "wis", "cha", "ego", "pre", "spd", "rec")}
LABELS |= {key: key.upper() for key in ("ocv", "dcv", "omcv", "dmcv", "stun", "body", "end", "pd", "ed")}
LABELS |= {"rpd": "Resistant PD", "red": "Resistant ED", "killing_stun_needs_resistant": "Killing STUN rule"}

LIST_LABELS = {"attack": "Attacks", "level": "Wound levels"}
"""For keys that are lists in one model and single values in another."""

HELP = {
    "abilities": "",
    "adjust": "Makes it tougher or weaker, and rewrites its text to match.",
    "back": 'Type "title" for the name of the deck or "none" for a plain back, or choose a picture.',
    "count": "How many to print. 0 leaves it out.",
    "creatures": "How many of each.",
    "description": "Background. It is printed only if you ask for descriptions.",
    "evasion": "Whether a successful save against an area avoids all the damage.",
    "extends": "The name of another one. Whatever you leave empty here is taken from it.",
    "icon": "A small emblem, by its name at lucide.dev, such as skull or swords.",
    "image": "A PNG, JPEG or SVG picture. A copy is kept in your project.",
    "ac": "Such as 15, or the whole line of the stat block.",
    "hp": "Such as 57, or 57 (6d10+24).",
    "cr": "Such as 5 or 1/4.",
    "columns": "Headings for its columns. A table of one column needs none.",
    "counts": "By the card's name. 0 leaves it out.",
    "preset": "A ready-made deck, to which your own cards are added.",
    "weapons": "The first is the main one, and sets initiative.",
    "resistances": "Damage types, as the stat block gives them.",
    "panels": "Arrange these on the Screen page.",
    "party": "Who is there. Leave it empty for the whole party.",
    "remove": "Names of traits, actions or lines that it should not take from the one it is based on.",
    "rows": "Leave every roll empty to number the rows in order, or give each a total such as 5 or 2-4.",
    "saves": "",
    "stats": "Anything that has no field here, as a label and its text, such as Habitat: marshes.",
    "system": "Leave it as it is, unless this one belongs to another game.",
    "tags": "Your own words for finding and grouping it, such as undead or session 4.",
    "working": "Show the arithmetic on effect cards.",
    "curve": "Narrow the chart for attacks of many dice.",
    "resistant": "Whether it also works against killing attacks.",
    "layout": "How fronts and backs are placed on the paper.",
    "flip": "The edge on which your printer turns the paper over.",
    "format": "The kind of file to make.",
    "charts": "Which damage charts the cards have.",
    "tables": "Lean tables have fewer rows.",
    "sort": "The order of the cards.",
    "lore": "Also print the background of each monster.",
    "templates": "A folder in your project with your own page designs.",
    "save_damage": "The damage on a successful save, where that is partial.",
    "summary": "One line for sheets: what the other fields do not say.",
    "pd": "Total physical defense.",
    "ed": "Total energy defense.",
    "rpd": "The part of PD that is resistant.",
    "red": "The part of ED that is resistant.",
    "damage_reduction": "In percent: 25, 50 or 75.",
    "defense": "",
}

LONG = {"notes", "description", "license", "text", "summary", "special_attacks"}
SHORT = {
    "ac",
    "hp",
    "cr",
    "initiative",
    "perception",
    "cmd",
    "dr",
    "damage",
    "critical",
    "bonus",
    "type",
    "roll",
}
SHORT |= {"school", "casting_time", "range", "area", "target", "components", "duration", "time", "label"}
"""Text that needs no whole line."""
PICTURES = {"image", "back"}

FIRST = ("name", "kind", "cr", "level")
AFTER_THE_NUMBERS = ("stats", "trait", "melee", "ranged", "special_attacks")
"""A stat block's order. Its other lists follow, and then the notes."""

RARE = {
    *("system", "extends", "remove", "tags", "count", "description", "source", "license", "accent", "icon"),
    *("image", "xp", "template", "adjust", "routine", "mythic_action", "lair_action", "vulnerabilities"),
    *("magical", "bypasses", "touch", "damage_per_round", "evasion", "pd", "ed", "rpd", "red"),
    *(
        "damage_reduction",
        "stun_multiplier_bonus",
        "charges",
        "main",
        "plus",
        "ac_bonus",
        "ac_type",
        "affects",
    ),
    *(
        "missiles",
        "save_damage",
        "scaling",
        "boosts",
        "bonus_dice",
        "target_shift",
        "ignores_armor",
        "one_roll",
    ),
    *("secondary", "minor_levels", "templates", "dpi", "bleed", "offset", "reverse_backs"),
}
RARE_IN_KIND = {
    "effect": {
        *("midpoint", "spread", "location", "location_replaces_criticals", "confirmed", "second_chances"),
        *("ratio", "curve", "working", "label", "end", "attack"),
    },
    "note": {"notes"},
    # These shape a card's chart, and are no rules of play.
    **{f"rules.{game}": {"ladder_rows", "ladder_from", "touch_ac"} for game in ("5e", "pathfinder", "hero")},
    "condition": {"notes"},
    "healing": {"scale", "level"},
    "weapon": {"against"},
}
_ABILITY_SAVES = {f"saves.{ability}" for ability in ("str", "dex", "con", "int", "wis", "cha")}
_5E_LISTS = {"action", "bonus_action", "reaction", "legendary_action"}
# These games share their models, so each has keys that its GMs seldom want.
RARE_IN_GAME = {
    "5e": {
        *("melee", "ranged", "special_attacks", "dr", "cmd", "spell_resistance", "creature.attack"),
        *("saves.fort", "saves.ref", "saves.will", "pc.bonus_action", "pc.reaction", "pc.legendary_action"),
        "pc.action",
    },
    **{game: {"cr"} for game in ("hero", "heartbreaker", "action-cards")},
    "pathfinder": {*_ABILITY_SAVES, *_5E_LISTS, "creature.attack", "pc.attack", "ritual", "upcast"},
}

_PLAINER = {
    "As the book prints it.": "What it does, in your words or the book's.",
    "Of its Damage Check. By default, dc − base_dc.": "Only if players roll for damage. Usually left empty.",
    "1 for none, 2 or 3 light, 10 heavy.": "1 for none, 2 or 3 light, 10 heavy. 5 prints as 16–20.",
    "The title, and what other entries call this one.": "",
    "an armor entry. Leave it out": "one of your armors. Leave it empty",
    " (default)": " (usual)",
    "the keys that differ": "whatever differs",
}
# ', such as { bite = 1, claws = 2 }'
_TABLE_EXAMPLE = regex(r"(?:, s|^S)uch as \[?\{.*\}\]?[^.]*")
# '["1d6 fire", "grab"]'
_LIST_EXAMPLE = regex(r"\[(\".*?\")\]")
# 'ac_bonus'
_KEY_IN_TEXT = regex(r"\b[a-z]+(?:_[a-z]+)+\b")


def label_of(key: str) -> str:
    """Such as "Hit points" for hp, or "Casting time" for casting_time."""
    return LABELS.get(key) or key.replace("_", " ").capitalize()


def plain_help(description: str, label: str) -> str:
    """A field's description without the notation of a file, and without an echo of its label."""
    text = _TABLE_EXAMPLE.sub("", description).removeprefix(f"{label}.").lstrip(". ")
    for wording, plainer in _PLAINER.items():
        text = text.replace(wording, plainer)
    text = _LIST_EXAMPLE.sub(r"\1", text)
    return _KEY_IN_TEXT.sub(lambda key: f'"{label_of(key[0])}"', text)
