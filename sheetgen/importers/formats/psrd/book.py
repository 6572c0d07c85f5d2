"""A PSRD database as a tree of sections, each with the rows that other tables have for it."""

from collections import defaultdict
from dataclasses import dataclass, field

from sheetgen.importers.errors import UnknownFormatError
from sheetgen.importers.formats.psrd.tables import Row, read_tables
from sheetgen.importers.record import as_number, as_text

_DETAILS = ("creature_details", "creature_spells", "ability_types", "affliction_details")
_UNREAD = ("animal_companion_details", "item_details", "spell_details", "trap_details")


@dataclass(eq=False)
class BookNode:
    """A heading or a run of text: a creature, one of its abilities, a table and so on."""

    type: str
    subtype: str
    name: str
    description: str
    body: str
    source: str
    parent: "BookNode | None" = field(default=None, repr=False)
    children: list["BookNode"] = field(default_factory=list, repr=False)
    rows: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))
    """By the name of their table."""


def read_sections(data: bytes) -> tuple[list[BookNode], tuple[str, ...]]:
    """All sections in their printed order, and the names of the tables that are left. Raises FileError."""
    tables = read_tables(data, ("sections", *_DETAILS, *_UNREAD))
    if "sections" not in tables or "creature_details" not in tables:
        raise UnknownFormatError("this is a database, but not one of PSRD-Data. Export its creatures as CSV.")
    rows = {row.get("section_id"): row for row in tables["sections"]}
    sections = {}
    for key, row in sorted(rows.items(), key=lambda pair: as_number(pair[1].get("lft")) or 0):
        columns = ("type", "subtype", "name", "description", "body", "source")
        kind, subtype, name, description, body, source = (as_text(row.get(column)) for column in columns)
        sections[key] = BookNode(kind, subtype, name, description, body, source)
    for key, section in sections.items():
        if parent := sections.get(rows[key].get("parent_id")):
            section.parent = parent
            parent.children.append(section)
    for table in _DETAILS:
        for row in tables.get(table, []):
            if owner := sections.get(row.get("section_id")):
                owner.rows[table].append(row)
    return list(sections.values()), tuple(table for table in _UNREAD if tables.get(table))
