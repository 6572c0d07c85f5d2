"""What the documents of Foundry's pf2e system have alike, in the shapes of its older and newer versions."""

from collections.abc import Iterable

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import join_filled
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.record import Record, as_text

SYSTEM = "pathfinder-2e"
FORMAT_NAME = "Foundry pf2e"
SAVES = {"fortitude": "fort", "reflex": "ref", "will": "will"}
COSTS = {
    "1": "[one-action]",
    "2": "[two-actions]",
    "3": "[three-actions]",
    "reaction": "[reaction]",
    "free": "[free-action]",
}

_HYPHENATED = ("low-light", "off-guard", "flat-footed", "non-magical", "two-hand", "free-hand", "all-around")


def words(slug: str) -> str:
    """A slug as the book prints it: "cold iron" for "cold-iron", but "off-guard" as it is."""
    text = slug.replace("-", " ")
    for term in _HYPHENATED:
        text = text.replace(term.replace("-", " "), term)
    return text


def value_of(fields: Fields, *paths: str) -> str:
    """The first of the fields that says something. Older versions keep each in an object, as its `value`."""
    for path in paths:
        found = fields.get(path)
        if text := as_text(found.get("value") if isinstance(found, dict) else found):
            return text
    return ""


def bonus_at(fields: Fields, *paths: str) -> str:
    """The first of the fields that is there, with its sign. Raises UnreadableError if it is no number."""
    for path in paths:
        if fields.text(path):
            return f"{fields.number(path):+}"
    return ""


def needed_number(fields: Fields, path: str, what: str) -> int:
    """A number that no default may stand for. Raises UnreadableError if it is missing."""
    if not fields.text(path):
        raise UnreadableError(f"it has no {what}. Mend it, or export it again.")
    return fields.number(path)


def traits_of(system: Fields) -> list[str]:
    """The slugs of a document's traits, and any that were typed in."""
    paths = ("traits.value", "traits.traits.value", "traits.custom", "traits.traits.custom")
    return [trait for path in paths for trait in system.texts(path)]


def items_of(actor: Fields, *types: str) -> list[Fields]:
    """An actor's items of these types, in the order of its sheet."""
    items = [item for item in actor.children("items") if item.text("type") in types]
    return sorted(items, key=_place)


def _place(item: Fields) -> float:
    place = item.get("sort")
    return place if isinstance(place, int | float) else 0


def put_credit(entry: ImportedCreature, holder: Fields) -> None:
    """Keeps the book, authors and licence. `holder` is an item's game data, or an actor's details."""
    authors = holder.text("publication.authors") or holder.text("source.author")
    entry.put("source", join_filled(", by ", [value_of(holder, "publication.title", "source"), authors]))
    entry.put("license", holder.text("publication.license"))


def note_unread(entry: ImportedCreature, item: Fields, carried: Iterable[str]) -> None:
    """Names as dropped all of an item's game data but the `carried` keys."""
    record = Record(item.system.value, f"items.{item.text('type')}.")
    record.ignore(*carried)
    entry.dropped |= record.unread()
