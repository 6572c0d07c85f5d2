"""The spell items of a pf1 NPC as printed lists."""

from collections import defaultdict

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import pathfinder
from sheetgen.importers.editions.phrases import with_note
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.pathfinder_numbers import NpcTotals
from sheetgen.numbers import ordinal
from sheetgen.regexes import regex

_PRINTED_LEVEL = regex(r"statblock was (CL \d{1,2})")  # "sbc | Total in statblock was CL 9, adjust"
_CONSTANT = "constant: "


def put_spells(creature: ImportedCreature, numbers: NpcTotals) -> None:
    """Adds a trait for each spellbook, and a warning of what the file does not hold."""
    books: dict[str, list[Fields]] = defaultdict(list)
    for item in numbers.items:
        if item.text("type") == "spell":
            books[item.system.text("spellbook") or "primary"].append(item)
    for key, spells in books.items():
        book = numbers.system.child(f"attributes.spells.spellbooks.{key}")
        pathfinder.put_spells(creature, _title(key, book), _rows(key, book, spells))
    if books:
        numbers.warnings.append(
            "its spells have no DCs or slots, and their uses per day may not be the book's. Check them."
        )


def _title(key: str, book: Fields) -> str:
    if key == "spelllike":
        title = "Spell-Like Abilities"
    elif book.get("spontaneous"):
        title = "Spells Known"
    else:
        title = "Spells Prepared"
    printed = _PRINTED_LEVEL.search(book.text("clNotes"))
    return with_note(title, printed[1] if printed else "")


def _rows(key: str, book: Fields, spells: list[Fields]) -> list[str]:
    """A row for each level or frequency, such as "1st—bless, shield (2)"."""
    lines: dict[tuple[int, str], list[str]] = defaultdict(list)
    for spell in spells:
        name = spell.text("name").lower()
        count = spell.system.number("preparation.maxAmount")
        if key == "spelllike":
            lines[_frequency(name, spell.system)].append(name.removeprefix(_CONSTANT))
        else:
            level = spell.system.number("level", 1)
            copies = str(count) if count > 1 and not book.get("spontaneous") else ""
            heading = ordinal(level) if level else "0"
            lines[-level, heading].append(with_note(name.removeprefix(_CONSTANT), copies))
    return [f"{heading}—{', '.join(names)}" for (_, heading), names in sorted(lines.items())]


def _frequency(name: str, spell: Fields) -> tuple[int, str]:
    """The place and the heading of a spell-like ability's line."""
    if name.startswith(_CONSTANT):
        return 0, "Constant"
    if spell.get("atWill"):
        return 1, "At will"
    count = spell.number("preparation.maxAmount") or spell.number("uses.value") or 1
    return 100 - min(count, 98), f"{count}/{spell.text('uses.per') or 'day'}"
