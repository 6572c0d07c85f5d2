"""Finds the monsters, spells and items of a compendium."""

import re
from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

from sheetgen.importers.contract import BinaryFormat, Candidate, Contents, ReadOptions
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import UnknownFormatError
from sheetgen.importers.formats.fight_club.monster import FEATURE_TAGS, read_monster
from sheetgen.importers.formats.fight_club.spells_and_items import read_item, read_spell
from sheetgen.importers.record import Record, read_record
from sheetgen.regexes import regex

_READERS = {"monster": read_monster, "spell": read_spell, "item": read_item}
_ROOT = regex(rb"<(?:!DOCTYPE\s+)?compendium\b", re.I)  # '<compendium version="5">'
_BYTES_BEFORE_ROOT = 65_536
_BEFORE_FIRST_TAG = b"\xef\xbb\xbf\xff\xfe \t\r\n"
_PROSE_TAGS = ("text", "description")


def recognizes(data: bytes) -> bool:
    """Whether it is XML with a compendium, in any encoding."""
    start = data[:_BYTES_BEFORE_ROOT].replace(b"\0", b"").lstrip(_BEFORE_FIRST_TAG)
    return start.startswith(b"<") and bool(_ROOT.search(start))


def read(data: bytes, options: ReadOptions) -> Contents:
    """Classes, races, feats and the like are named as dropped."""
    # The XML libraries are slow to load, and most imports do not need them.
    from sheetgen.importers import xml_file

    file = xml_file.parse(data, options)
    candidates = []
    dropped = set()
    for line, element in file.entries:
        if reader := _READERS.get(element.tag):
            name = element.findtext("name", "").strip()
            candidates.append(Candidate(name, partial(_read_entry, element, reader), line))
        else:
            dropped.add(f"<{element.tag}>")
    if not candidates:
        raise UnknownFormatError("this compendium has no monsters, spells or items. Import one that has.")
    return Contents(FORMAT.name, candidates, file.warnings, tuple(dropped))


def _read_entry(element: Element, reader: Callable[[Record], ImportedCreature]) -> ImportedCreature:
    return read_record(_fields(element), reader)


def _fields(element: Element) -> dict[str, object]:
    """The attributes, and a list for each tag, since any may repeat. Paragraphs are joined."""
    lists: dict[str, list[object]] = {}
    for child in element:
        if child.tag in FEATURE_TAGS and len(child):
            lists.setdefault(child.tag, []).append(_fields(child))
        elif text := "".join(child.itertext()).strip():
            lists.setdefault(child.tag, []).append(text)
    fields: dict[str, object] = {**element.attrib, **lists}
    for tag in _PROSE_TAGS:
        if tag in lists:
            fields[tag] = "\n".join(map(str, lists[tag]))
    return fields


FORMAT = BinaryFormat(
    name="Fight Club 5",
    suffixes=(".xml",),
    description="Fight Club 5 XML",
    place_in_messages=110,
    recognizes=recognizes,
    read=read,
)
