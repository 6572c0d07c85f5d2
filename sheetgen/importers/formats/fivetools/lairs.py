"""The lair actions and regional effects that 5etools creatures share, as a `legendaryGroup`."""

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.fivetools import copies
from sheetgen.importers.formats.fivetools.entries import entries_text
from sheetgen.importers.originals import Originals
from sheetgen.importers.record import Record, as_list, as_object
from sheetgen.problems import quoted

_LAIR_OF_ANY_BOOK = "5etools lair of any book"


def offer_lairs(top: Record, originals: Originals) -> None:
    """Offers the lairs of a file to the creatures of every file."""
    for lair in as_list(top.get("legendaryGroup")):
        name = Record(lair).get("name")
        if isinstance(name, str):
            originals.put(copies.LAIR, copies.identity(lair), lair)
            originals.put(_LAIR_OF_ANY_BOOK, name, lair)


def put_lair(creature: ImportedCreature, monster: Record, originals: Originals) -> None:
    """Adds what the monster's lair gives it. A lair that is in doubt is left out, with a warning."""
    reference = monster.get("legendaryGroup")
    if not reference:
        return
    name = monster.text("legendaryGroup")
    namesakes = originals.find(_LAIR_OF_ANY_BOOK, name)
    if not namesakes:
        creature.dropped.add("legendaryGroup")
        return
    try:
        lair = Record(copies.resolve(_choose(reference, namesakes, originals), copies.LAIR, originals))
    except UnreadableError as error:
        creature.warnings.append(f"its lair, {quoted(name)}, is left out, as {error}")
        return
    creature.add_feature("lair_action", "", entries_text(lair.get("lairActions")))
    if effects := entries_text(lair.get("regionalEffects")):
        creature.add_feature("lair_action", "Regional Effects", effects)
    if encounter := entries_text(lair.get("mythicEncounter")):
        creature.add_feature("lair_action", "Mythic Encounter", encounter)


def _choose(reference: object, namesakes: list[object], originals: Originals) -> dict[str, object]:
    """The lair of the book that is named. Where either side names no book, the only lair of its name."""
    reference = as_object(reference, "name")
    book = Record(reference).text("source")
    lairs = namesakes
    if book:
        without_book = [lair for lair in namesakes if not Record(lair).get("source")]
        lairs = originals.find(copies.LAIR, copies.identity(reference)) or without_book
    if not lairs:
        raise UnreadableError(f"only another book's is in these files. Import that of {quoted(book)} too.")
    lair = copies.only_one(lairs)
    if lair is None:
        raise UnreadableError("several of that name differ. Give each its own source, and name that.")
    return lair
