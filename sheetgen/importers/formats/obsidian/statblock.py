"""The fields of the plugin's Basic 5e and Basic Pathfinder 1e layouts."""

import re

from sheetgen.importers.creature import ImportedCreature, is_blank
from sheetgen.importers.editions import fifth, pathfinder
from sheetgen.importers.editions.phrases import ABILITIES, hit_points, join_filled, with_note
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.obsidian import second_edition
from sheetgen.importers.formats.obsidian.values import pairs, prose
from sheetgen.importers.record import Record, as_bonus, as_text
from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.vocabulary import ACTION_KEYS

# "Basic Fate Core Layout"
_OTHER_GAMES = regex(r"2e|13th|fate|daggerheart|bunkers|osr|\bage\b", re.I)

# The book's label for each field that holds one printed line.
_PATHFINDER_LINES = {
    "Monster_CR": "CR",
    "cr": "CR",
    "Monster_XP": "XP",
    "xp": "XP",
    "INI": "Init",
    "aura": "Aura",
    "ac": "AC",
    "saves": "Saves",
    "saves_other": "Saves",
    "defensive_abilities": "Defensive Abilities",
    "DR": "DR",
    "immune": "Immune",
    "resist": "Resist",
    "SR": "SR",
    "weak": "Weaknesses",
    "speed": "Speed",
    "melee": "Melee",
    "ranged": "Ranged",
    "space": "Space",
    "reach": "Reach",
    "special_attacks": "Special Attacks",
    "BAB": "Base Atk",
    "CMB": "CMB",
    "CMD": "CMD",
    "feats": "Feats",
    "skills": "Skills",
    "racial_modifiers": "Racial Modifiers",
    "languages": "Languages",
    "special_qualities": "SQ",
}
# The book's title for each field that holds a list of spells.
_PATHFINDER_SPELLS = {
    "spell-like_abilities": "Spell-Like Abilities",
    "psychic_magic": "Psychic Magic",
    "known_spells": "Spells Known",
    "spells_prepared": "Spells Prepared",
    "kineticist_wild_talents": "Wild Talents Known",
}
# The book's label for the items of `gear` and `ecology` that the layout names otherwise.
_PATHFINDER_LABELS = {
    "organisation": "Organization",
    "combat": "Combat Gear",
    "other": "Other Gear",
    "gear": "Gear",
}


def read(fields: Record, usual_system: str = "5e") -> ImportedCreature:
    """The creature of one stat block, in any layout. Raises UnreadableError.

    `usual_system` is its game if neither its layout nor its fields tell.
    """
    layout = fields.text("layout")
    if second_edition.recognizes(fields, layout):
        creature = second_edition.read(fields, layout)
        creature.put_prose("description", prose(fields.get("description", "desc")))
        creature.put("license", fields.text("license", "licence"))
        return creature
    _check_game(fields, layout)
    is_pathfinder = (
        "pathfinder" in layout.lower()
        or fields.has("pf1e_stats", "Monster_CR", "CMD")
        or (usual_system == "pathfinder" and "5e" not in layout.lower())
    )
    creature = ImportedCreature("pathfinder" if is_pathfinder else "5e", fields.text("name"))
    _put_ability_scores(creature, fields.get("pf1e_stats", "stats"))
    if is_pathfinder:
        _put_pathfinder_statistics(creature, fields)
        _put_pathfinder_lists(creature, fields)
    else:
        _put_fifth_statistics(creature, fields)
        _put_fifth_features(creature, fields)
    for key in ("desc_short", "description", "desc"):
        creature.put_prose("description", prose(fields.get(key)))
    _put_source(creature, fields)
    return creature


def _check_game(fields: Record, layout: str) -> None:
    """Raises UnreadableError for another game."""
    games = "I can read 5e and both editions of Pathfinder."
    if _OTHER_GAMES.search(layout):
        raise UnreadableError(f"its layout, {quoted(layout)}, is for another game. {games}")
    if fields.get("fage_stats") and not fields.get("stats"):
        raise UnreadableError(f"it has the fields of Fantasy AGE, which is another game. {games}")


def _put_ability_scores(creature: ImportedCreature, value: object) -> None:
    """Takes the scores in the usual order, as a list or as text with commas. A blank one is a dash."""
    scores = value if isinstance(value, list) else as_text(value).split(",")
    for key, score in zip(ABILITIES, scores, strict=False):
        text = as_text(score)
        if value and is_blank(text):
            text = "—"
        creature.put_in_table("abilities", key, text)


def _put_source(creature: ImportedCreature, fields: Record) -> None:
    citations = [join_filled(", p. ", book_and_page) for book_and_page in pairs(fields.get("sources"))]
    # Read even if it is not used, so that it is not reported as dropped.
    source = fields.text("source")
    creature.put("source", "; ".join(citations) or source)
    creature.put("license", fields.text("license", "licence"))


def _put_fifth_statistics(creature: ImportedCreature, fields: Record) -> None:
    fifth.put_kind(
        creature, fields.text("size"), fields.text("type"), fields.text("subtype"), fields.text("alignment")
    )
    fifth.put_challenge(creature, fields.text("cr"))
    creature.put("ac", with_note(fields.text("ac"), fields.text("ac_class")))
    creature.put("hp", hit_points(fields.text("hp"), fields.text("hit_dice")))
    creature.put("initiative", fields.text("initiative", "modifier"))
    fifth.put_saves(creature, _bonuses(fields.get("saves")))
    for key in fifth.DEFENSE_KEYS:
        fifth.put_damage_types(creature, key, "; ".join(fields.texts(f"damage_{key}")))
    creature.put_stat("Speed", fifth.speed_text(fields.get("speed")))
    creature.put_stat("Skills", _bonuses(fields.get("skillsaves", "skills")))
    for label in ("Condition Immunities", "Senses", "Languages", "Gear", "Environment"):
        creature.put_stat(label, fields.text(label))


def _put_fifth_features(creature: ImportedCreature, fields: Record) -> None:
    creature.add_feature("legendary_action", "", prose(fields.get("legendary_description")))
    creature.add_feature("mythic_action", "", prose(fields.get("mythic_description")))
    for section in ("trait", *ACTION_KEYS):
        # The layout's fields are our keys in the plural.
        for name, text in pairs(fields.get(f"{section}s")):
            creature.add_feature(section, name, text)

    spells = []
    for uses, text in pairs(fields.get("spells")):
        spells.append(f"- {uses}: {text}" if uses else text)
    spells += fields.texts("spellsNotes")
    if spells:
        creature.add_feature("trait", "Spellcasting", "\n".join(spells))

    effects = []
    for name, text in pairs(fields.get("regional_effects")):
        effects.append(f"**{name}.** {text}" if name else text)
    if effects:
        creature.add_feature("lair_action", "Regional Effects", "\n".join(effects))


def _put_pathfinder_statistics(creature: ImportedCreature, fields: Record) -> None:
    kind = f"{fields.text('alignment')} {fields.text('size')} {fields.text('type')}"
    race_and_class = f"{fields.text('race')} {fields.text('class')}"
    pathfinder.put_kind(creature, kind, fields.text("subtype"), race_and_class)
    pathfinder.put(creature, "hp", hit_points(fields.text("hp"), fields.text("hit_dice", "HD")))
    pathfinder.put(creature, "hp", fields.text("HP_extra"))
    senses = fields.text("senses")
    if perception := as_bonus(fields.get("perception")):
        senses = join_filled("; ", [senses, f"Perception {perception}"])
    creature.put_stat("Senses", senses)
    for key, label in _PATHFINDER_LINES.items():
        pathfinder.put(creature, label, fields.text(key))


def _put_pathfinder_lists(creature: ImportedCreature, fields: Record) -> None:
    """Takes the fields that hold named items: spells, special abilities, tactics, gear and ecology."""
    for key, title in _PATHFINDER_SPELLS.items():
        _put_pathfinder_spells(creature, title, pairs(fields.get(key)))
    for name, text in pairs(fields.get("special_abilities")):
        creature.add_feature("trait", name, text)
    for key in ("tactics", "gear", "ecology"):
        for name, text in pairs(fields.get(key)):
            label = _PATHFINDER_LABELS.get(name.lower(), name)
            pathfinder.put(creature, label or key.title(), text)


def _put_pathfinder_spells(creature: ImportedCreature, title: str, rows: list[tuple[str, str]]) -> None:
    """Takes a (level, spells) row for each level. A first row with no level is such as "(CL 5th)"."""
    if not rows:
        return
    caster_level = ""
    first_name, first_text = rows[0]
    if is_blank(first_name):
        caster_level = first_text
        rows = rows[1:]
    lines = [join_filled("—", row) for row in rows]
    pathfinder.put_spells(creature, f"{title} {caster_level}", lines)


def _bonuses(value: object) -> str:
    """Saves or skills as a book prints them, such as "Perception +4, Stealth +6"."""
    bonuses = []
    for name, text in pairs(value):
        bonuses.append(fifth.skills_text({name: text}) if name else text)
    return ", ".join(bonuses)
