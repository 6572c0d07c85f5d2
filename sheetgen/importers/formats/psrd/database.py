"""The creatures of a PSRD database."""

import re
from functools import partial

from sheetgen import limits
from sheetgen.importers.contract import BinaryFormat, Candidate, Contents, ReadOptions
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import pathfinder
from sheetgen.importers.editions.phrases import NAME_OF_ABILITY, join_filled, with_note
from sheetgen.importers.errors import UnknownFormatError, UnreadableError
from sheetgen.importers.formats.psrd.book import BookNode, read_sections
from sheetgen.importers.formats.psrd.common import credit, plain_html
from sheetgen.importers.formats.psrd.names import printed_name
from sheetgen.importers.formats.psrd.tables import MAGIC, Row
from sheetgen.importers.markup import one_line
from sheetgen.importers.record import TOO_DEEP, TOO_LONG, Record, as_text, check_bounds, read_record
from sheetgen.regexes import regex

_LABEL_OF_COLUMN = {
    "cr": "CR",
    "mr": "Mythic Rank",
    "xp": "XP",
    "init": "Init",
    "senses": "Senses",
    "aura": "Aura",
    "ac": "AC",
    "hp": "hp",
    "defensive_abilities": "Defensive Abilities",
    "dr": "DR",
    "resist": "Resist",
    "immune": "Immune",
    "sr": "SR",
    "weaknesses": "Weaknesses",
    "speed": "Speed",
    "melee": "Melee",
    "ranged": "Ranged",
    "space": "Space",
    "reach": "Reach",
    "special_attacks": "Special Attacks",
    "base_attack": "Base Atk",
    "cmb": "CMB",
    "cmd": "CMD",
    "feats": "Feats",
    "skills": "Skills",
    "racial_modifiers": "Racial Modifiers",
    "languages": "Languages",
    "special_qualities": "SQ",
    "gear": "Gear",
    "combat_gear": "Combat Gear",
    "other_gear": "Other Gear",
    "boon": "Boon",
    "environment": "Environment",
    "organization": "Organization",
    "treasure": "Treasure",
}
_SAVE_OF_COLUMN = {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}
_COLUMNS_THAT_NAME_ABILITIES = (
    *("aura", "senses", "defensive_abilities", "weaknesses", "speed"),
    *("melee", "ranged", "special_attacks", "special_qualities"),
)
_AFFLICTION_COLUMNS = ("save", "onset", "frequency", "effect", "initial_effect", "secondary_effect", "cure")
_ABILITY_TYPES = {"Extraordinary": "Ex", "Supernatural": "Su", "Spell-Like": "Sp"}
_DEEPEST = 40
_PARAGRAPH = regex(r"</?p\b[^<>]{0,200}>|<br ?/?>")  # '<p class="stat-block-2">'
# Where a line runs on from the one before, as in "(CL 1st); 1/day-fog" or "fog3/day-sleep"
_LOST_BREAK = regex(r"(?<=[a-z)])(?:; )?(?=(?:Constant|At will|[0-9]{1,3}/(?:day|week|month|year))-)")
# "3/day-", "At will-" or "2nd (5/day)-", where the book has a long dash
_LABEL_OF_SPELLS = regex(
    r"^((?:Constant|At[ -]will|[0-9]+/[a-z0-9 ]+?|[0-9](?:st|nd|rd|th)?)(?: ?\([^()]{0,60}\))?) ?- ?", re.I
)
# The "Sting:" of "The save DC is Constitution-based. Sting:", which the book prints before the poison
_DELIVERY = regex(r"(?:^|(?<=\. ))([^.:<>]{1,80}):$")


def read(data: bytes, _options: ReadOptions) -> Contents:
    """Finds the creatures. The common rules of a family, such as red dragons, go to those that use them."""
    sections, unread_tables = read_sections(data)
    creatures = []
    shared: dict[BookNode | None, list[BookNode]] = {}
    for section in sections:
        for row in section.rows["creature_details"][:1]:
            if row.get("ac") or row.get("hp"):
                creatures.append(section)
            else:
                shared.setdefault(section.parent, []).extend(_abilities_of(section))
    if not creatures:
        raise UnknownFormatError(
            "this PSRD database has no creatures. Import a bestiary, such as book-b1.db."
        )

    candidates = []
    for number, section in enumerate(creatures, 1):
        read_creature = partial(_read_creature, section, shared.get(section.parent, []))
        read_row = partial(read_record, section.rows["creature_details"][0], read_creature)
        candidates.append(Candidate(printed_name(section.name), read_row, number=number))
    dropped = (*unread_tables, "base tables of dragons and elementals") if shared else unread_tables
    return Contents(FORMAT.name, candidates, dropped=dropped)


def _read_creature(section: BookNode, shared: list[BookNode], row: Record) -> ImportedCreature:
    creature = ImportedCreature("pathfinder", printed_name(section.name))
    _put_lines(creature, row)
    check_bounds(section.rows["creature_spells"])
    for spells in section.rows["creature_spells"]:
        _put_spells(creature, spells)

    own = _abilities_of(section)
    own_names = {ability.name for ability in own}
    lines = " ".join(map(row.text, _COLUMNS_THAT_NAME_ABILITIES)).lower()
    named = [
        ability for ability in shared if _is_named_in(lines, ability.name) and ability.name not in own_names
    ]
    for ability in [*own, *named]:
        types = [as_text(kind.get("ability_type")) for kind in ability.rows["ability_types"]]
        name = with_note(ability.name, ", ".join(_ABILITY_TYPES.get(kind, kind) for kind in types))
        pathfinder.put_ability(creature, name, _text_of(ability))

    lore = [section.description, plain_html(section.body)]
    for child in section.children:
        if not _is_rules(child) and child.type != "creature":
            lore.append(_with_heading(child, 1))
    creature.put_prose("description", "\n".join(lore))
    credit(creature, section.source)
    return creature


def _put_lines(creature: ImportedCreature, row: Record) -> None:
    row.ignore("creature_details_id", "section_id")
    what = join_filled(" ", [row.text("alignment"), row.text("size"), row.text("creature_type").lower()])
    who = join_filled(" ", map(row.text, ("sex", "super_race", "level")))
    pathfinder.put_kind(creature, what, row.text("creature_subtype"), who)
    for column, label in _LABEL_OF_COLUMN.items():
        pathfinder.put(creature, label, plain_html(row.text(column)))
    saves = [f"{label} {row.text(column)}" for column, label in _SAVE_OF_COLUMN.items() if row.text(column)]
    pathfinder.put(creature, "Saves", ", ".join(saves))
    scores = [
        f"{key.title()} {row.text(column)}" for key, column in NAME_OF_ABILITY.items() if row.text(column)
    ]
    pathfinder.put(creature, "Abilities", ", ".join(scores))


def _put_spells(creature: ImportedCreature, row: Row) -> None:
    """Adds one list, whose body starts with its caster level and has a paragraph for each line."""
    lines = [
        one_line(line) for line in _PARAGRAPH.split(plain_html(_without_italics(as_text(row.get("body")))))
    ]
    lines = [part for line in lines for part in _LOST_BREAK.split(line)]
    title = as_text(row.get("name")).title()
    if lines[0].startswith("("):
        title = f"{title} {lines.pop(0)}"
    pathfinder.put_spells(creature, title, [_LABEL_OF_SPELLS.sub(r"\1—", line) for line in lines])


def _without_italics(html: str) -> str:
    """As asterisks, they could not be told from the marks of footnotes."""
    return html.replace("<i>", "").replace("</i>", "")


def _is_named_in(lines: str, ability: str) -> bool:
    # The Aura line has "fire (5 ft., 1d6 fire)" for the ability "Fire Aura".
    name = ability.lower()
    return bool(name) and (
        name in lines or (name.endswith(" aura") and f"{name.removesuffix('aura')}(" in lines)
    )


def _is_rules(section: BookNode) -> bool:
    return section.subtype == "special_abilities" or section.type == "ability" or section.name == "Tactics"


def _abilities_of(creature: BookNode) -> list[BookNode]:
    abilities = []
    for child in filter(_is_rules, creature.children):
        if child.subtype == "special_abilities" and not child.body:
            abilities += child.children
        else:
            abilities.append(child)
    return abilities


def _with_heading(section: BookNode, depth: int) -> str:
    text = _text_of(section, depth)
    if section.name and text and section.type not in ("table", "affliction"):
        return f"**{section.name}**\n{text}"
    return text


def _text_of(section: BookNode, depth: int = 0) -> str:
    """The text of a section and of all that is under it."""
    if depth > _DEEPEST:
        raise UnreadableError(TOO_DEEP)
    body = plain_html(section.body)
    children = [child for child in section.children if child.type != "creature"]
    parts = [_affliction_line(section, ""), section.description, body]
    if children and children[0].rows["affliction_details"] and not children[0].body:
        # The book's order is the poison, and then the rest.
        affliction = children.pop(0)
        delivery = _DELIVERY.search(body)
        line = _affliction_line(affliction, delivery[1] if delivery else "")
        parts[-1] = join_filled(" ", [line, _DELIVERY.sub("", body)])
        children = [*affliction.children, *children]
    text = join_filled("\n", [*parts, *(_with_heading(child, depth + 1) for child in children)])
    if len(text) > limits.ENTRY_CHARACTERS:
        raise UnreadableError(TOO_LONG)
    return text


def _affliction_line(section: BookNode, delivery: str) -> str:
    """A poison or disease as the book prints it, such as "Bite—injury; save Fortitude DC 14; ..."."""
    for row in section.rows["affliction_details"][:1]:
        facts = [join_filled("—", [delivery, as_text(row.get("contracted"))])]
        for column in _AFFLICTION_COLUMNS:
            if text := as_text(row.get(column)).rstrip(",;. "):
                facts.append(f"{column.replace('_', ' ')} {text}")
        return join_filled(": ", [section.name, join_filled("; ", facts)]) + "."
    return ""


FORMAT = BinaryFormat(
    name="PSRD",
    suffixes=(".db", ".sqlite"),
    description="PSRD databases",
    recognizes=lambda data: data.startswith(MAGIC),
    read=read,
)
