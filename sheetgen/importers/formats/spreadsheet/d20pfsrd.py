"""The monster and NPC spreadsheets of d20pfsrd.com, in their short and full layouts."""

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import pathfinder
from sheetgen.importers.editions.phrases import ABILITIES, hit_points, join_filled, with_note
from sheetgen.importers.formats.spreadsheet import cells
from sheetgen.importers.formats.text.features import split_special_abilities
from sheetgen.importers.formats.text.lines import read_lines
from sheetgen.importers.formats.text.wrapping import Wrapping
from sheetgen.importers.record import Record
from sheetgen.regexes import regex

# Columns that a sheet of someone's own is unlikely to have.
_TELLTALE_COLUMNS = ("AC_Touch", "AC_Mods", "RacialMods", "CharacterFlag", "subtype1", "Class1", "Base_Speed")
_COLUMNS_NAMED_AS_PRINTED = (
    "XP",
    "Init",
    "Senses",
    "Aura",
    "Defensive Abilities",
    "DR",
    "Immune",
    "Resist",
    "SR",
    "Weaknesses",
    "Melee",
    "Ranged",
    "Special Attacks",
    "Bloodline",
    "Mystery",
    "Patron",
    *pathfinder.TACTICS,
    "Base Atk",
    "CMB",
    "CMD",
    "Feats",
    "Skills",
    "Languages",
    "SQ",
    "Gear",
    "Other Gear",
    "Environment",
    "Organization",
    "Treasure",
)
# The book's label for each column that holds one printed line.
_LABELS = {label: label for label in _COLUMNS_NAMED_AS_PRINTED} | {
    "HP_Mods": "hp",
    "Save_Mods": "Saves",
    "RacialMods": "Racial Modifiers",
    "Vulnerability": "Weaknesses",
    "SpellDomains": "Domains",
    "ProhibitedSchools": "Opposition Schools",
    "OffenseNote": "Offense",
}
_SUBTYPE_COLUMNS = ("SubType", "subtype1", "subtype2", "subtype3", "subtype4", "subtype5", "subtype6")
_CLASS_COLUMNS = ("Class", "Class1", "Class2")
_SPELL_COLUMNS = ("Spell-Like Abilities", "Spells Known", "Spells Prepared")

# The space before "1/day" in "At will-fog 1/day-mire"
_BEFORE_SPELL_LEVEL = regex(
    r" (?=(?:Constant|At [Ww]ill|[0-9]/\w++|[0-9](?:st|nd|rd|th)|0)(?: \([^()]{0,20}\))? ?[—–-])"
)
# The space before "Zap" in "It slips. Zap (Su) It stings."
_BEFORE_NEXT_ABILITY = regex(r"(?<=[.)]) ++(?=[A-Z][\w'’ -]{1,40}+\((?:Ex|Su|Sp)\b)")


def recognizes(header: Record) -> bool:
    """Whether a sheet with these columns is one of d20pfsrd's, or was cut down from one."""
    telltales = [column for column in _TELLTALE_COLUMNS if header.has(column)]
    return len(telltales) >= 2 or (header.has("AC_Touch") and header.has("HD"))


def read(row: Record) -> ImportedCreature:
    """The creature of one row."""
    creature = ImportedCreature("pathfinder", row.text("Name"))
    _put_kind(creature, row)
    creature.put("cr", _challenge_rating(row))
    creature.put("ac", _armor_class(row))
    pathfinder.put(creature, "hp", hit_points(row.text("HP"), row.text("HD")))
    _put_saves_and_scores(creature, row)
    creature.put_stat("Speed", with_note(row.text("Speed"), row.text("Speed_Mod")))
    for label in ("Space", "Reach"):
        creature.put_stat(label, cells.distance(row.text(label)))
    for column, label in _LABELS.items():
        pathfinder.put(creature, label, row.text(column))
    for column in _SPELL_COLUMNS:
        _put_spells(creature, column, row.text(column))
    _put_special_abilities(creature, row.text("SpecialAbilities"))
    for column in ("Description_Visual", "Description", "Note"):
        creature.put_prose("description", row.text(column))
    creature.put("source", row.text("Source"))
    return creature


def _put_kind(creature: ImportedCreature, row: Record) -> None:
    kind = f"{row.text('Alignment')} {row.text('Size')} {row.text('Type')}"
    subtypes = [row.text(column) for column in _SUBTYPE_COLUMNS]
    classes = []
    for column in _CLASS_COLUMNS:
        level = row.text(f"{column}_Lvl")
        classes.append(f"{row.text(column)} {level}".strip())
    race_and_class = f"{row.text('Race')} {join_filled('/', classes)}"
    pathfinder.put_kind(creature, kind, join_filled(", ", subtypes), race_and_class)


def _challenge_rating(row: Record) -> str:
    """Such as "9", or with a mythic rank other than 0, "9 (MR 3)"."""
    rating = cells.rating(row.text("CR"))
    mythic_rank = row.text("MR")
    if mythic_rank.strip("0"):
        return f"{rating} (MR {mythic_rank})"
    return rating


def _armor_class(row: Record) -> str:
    """Such as "14, touch 12, flat-footed 12 (+2 Dex, +2 natural)"."""
    parts = [row.text("AC")]
    for label in ("touch", "flat-footed"):
        if value := row.text(f"AC_{label}"):
            parts.append(f"{label} {value}")
    return with_note(", ".join(parts), row.text("AC_Mods"))


def _put_saves_and_scores(creature: ImportedCreature, row: Record) -> None:
    """Takes them from a column each, or from one column that has the printed line."""
    for key in pathfinder.SAVES:
        creature.put_in_table("saves", key, row.text(key))
    if "saves" not in creature.tables:
        pathfinder.put(creature, "Saves", row.text("Saves"))
    for key in ABILITIES:
        creature.put_in_table("abilities", key, row.text(key))
    # Some of the sheets misspell the title.
    pathfinder.put(creature, "Abilities", row.text("AbilityScores", "AbilitiyScores"))


def _put_spells(creature: ImportedCreature, column: str, cell: str) -> None:
    """Takes a cell of the full layout, which runs a list of spells together, often with its title."""
    text = " ".join(cell.split())
    if not text:
        return
    parts = _BEFORE_SPELL_LEVEL.split(f" {text}")
    starts_with_title = column.lower() in parts[0].lower()
    if starts_with_title:
        pathfinder.put_spells(creature, parts[0], parts[1:])
    else:
        pathfinder.put_spells(creature, column, parts)


def _put_special_abilities(creature: ImportedCreature, cell: str) -> None:
    """Takes a cell of the full layout, which runs all the special abilities together."""
    lines = read_lines(_BEFORE_NEXT_ABILITY.sub("\n", cell))
    for name, text in split_special_abilities(lines, Wrapping(lines)):
        pathfinder.put_ability(creature, name, text)
