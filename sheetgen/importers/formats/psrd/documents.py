"""The spells and conditions of PSRD's JSON."""

from dataclasses import replace
from functools import partial

from sheetgen.importers.contract import Candidate, Contents, JsonFile, JsonFileFormat
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import entries
from sheetgen.importers.editions.phrases import join_filled, with_note
from sheetgen.importers.errors import UnknownFormatError
from sheetgen.importers.formats.psrd.common import credit, plain_html
from sheetgen.importers.json_file import make_candidate
from sheetgen.importers.record import Record, as_list, as_number, read_record

# A spell's level on the first of these lists that has it is the one that the rules go by.
_MAIN_CLASSES = ("Wizard", "Sorcerer", "Cleric", "Druid")


def recognizes(file: JsonFile) -> bool:
    """Whether any item has an address in the PSRD."""
    addresses = (item.get("url") for item in file.items if isinstance(item, dict))
    return any(isinstance(url, str) and url.startswith("pfsrd://") for url in addresses)


def read(file: JsonFile) -> Contents:
    """Finds the spells and conditions, at any depth. Other things are reported as dropped."""
    candidates: list[Candidate] = []
    dropped = set()
    waiting = file.items[::-1]
    while waiting:
        item = waiting.pop()
        section = Record(item)
        kind = "condition" if section.get("subtype") == "condition" else section.get("type")
        if kind in ("spell", "condition"):
            read_item = partial(read_record, read=_read_spell if kind == "spell" else _read_condition)
            candidates.append(replace(make_candidate(item, read_item, len(candidates) + 1), kind=str(kind)))
        else:
            dropped.add(f"{kind}.body" if isinstance(kind, str) else "body")
            waiting += as_list(section.get("sections"))[::-1]
    if not candidates:
        raise UnknownFormatError(
            "this JSON of PSRD-Data has no spells or conditions. For creatures, import its book's .db file."
        )
    return Contents(FORMAT.name, candidates, dropped=tuple(dropped))


def _read_condition(section: Record) -> ImportedCreature:
    condition = entries.make_condition("pathfinder", section.text("name"), _text_of(section))
    credit(condition, section.text("source"))
    return condition


def _read_spell(section: Record) -> ImportedCreature:
    school = with_note(section.text("school"), section.text("subschool_text"))
    if descriptors := section.text("descriptor_text"):
        school += f" [{descriptors}]"
    details = {"School": school, "Level": section.text("level_text")}
    for effect in section.children("effects"):
        details[effect.text("name")] = effect.text("text")
    details["Saving Throw"] = section.text("saving_throw")
    details["Spell Resistance"] = section.text("spell_resistance")
    facts = entries.SpellFacts(
        name=section.text("name"),
        text=_text_of(section),
        level=_level_of(section),
        school=section.text("school"),
        casting_time=section.text("casting_time"),
        range=section.text("range"),
        components=section.text("component_text"),
        duration=section.text("duration"),
        spell_resistance=section.text("spell_resistance").lower() == "yes",
        details=details,
    )
    section.ignore("subschool", "descriptor", "components")
    book = section.text("source")
    spell = entries.make_spell("pathfinder", facts, is_official=book == "Core Rulebook")
    # The digest's duration is short, and may leave out such marks as "(D)".
    if facts.duration and spell.keys.get("duration") != facts.duration:
        spell.put_prose("text", f"**Duration** {facts.duration}")
    spell.put_prose("description", section.text("description"))
    credit(spell, book)
    return spell


def _level_of(spell: Record) -> str:
    levels = {}
    for listing in spell.children("levels"):
        if (level := as_number(listing.get("level"))) is not None:
            levels[listing.text("class")] = level
    main = [levels[name] for name in _MAIN_CLASSES if name in levels]
    return str(main[0] if main else min(levels.values(), default=""))


def _text_of(section: Record) -> str:
    """The text of a section and of all that is under it."""
    section.ignore("type", "subtype", "source", "url")
    parts = [plain_html(section.text("body"))]
    for child in section.children("sections"):
        name = child.text("name")
        if name and child.text("type") != "table":
            parts.append(f"**{name}**")
        parts += [child.text("description"), _text_of(child)]
    return join_filled("\n", parts)


FORMAT = JsonFileFormat(name="PSRD", recognizes=recognizes, read=read)
