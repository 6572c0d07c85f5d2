"""A 5etools creature or lair that is written as changes to another (`_copy`)."""

from sheetgen import limits
from sheetgen.importers.errors import UnreadableError, UnsupportedError
from sheetgen.importers.formats.fivetools.changes import REMEDY, make_changes
from sheetgen.importers.originals import Originals
from sheetgen.importers.record import Record, check_bounds
from sheetgen.problems import quoted

MONSTER = "5etools monster"
LAIR = "5etools lair"

# A copy takes these from its original only if `_preserve` names them.
_NOT_COPIED = (
    *("page", "srd", "srd52", "basicRules", "basicRules2024", "otherSources", "referenceSources"),
    *("reprintedAs", "hasFluff", "hasFluffImages", "hasToken", "_versions"),
    *("legendaryGroup", "environment", "soundClip", "altArt", "variant", "dragonCastingColor", "familiar"),
)


def identity(thing: object) -> str:
    """The name and book by which one thing refers to another, such as "Fen Warden|FF"."""
    record = Record(thing)
    parts = [record.get("name"), record.get("source")]
    return "|".join(part for part in parts if isinstance(part, str))


def only_one(things: list[object]) -> dict[str, object] | None:
    """The object that all the things are equal to. None if there are none, or they differ."""
    for thing in things:
        check_bounds(thing)
    if things and isinstance(things[0], dict) and things.count(things[0]) == len(things):
        return things[0]
    return None


def resolve(thing: dict[str, object], kind: str, originals: Originals, depth: int = 0) -> dict[str, object]:
    """The whole MONSTER or LAIR, from its original if it is a copy.

    A change that cannot be made exactly raises UnreadableError, since the numbers would be wrong.
    """
    check_bounds(thing)
    if "_copy" not in thing:
        return thing
    copy = Record(thing["_copy"])
    name = quoted(copy.text("name"))
    if depth > limits.NESTING:
        raise UnreadableError(f"it is a copy of {name}, in a chain of copies that never ends. Mend the file.")
    if copy.get("_templates", "_trait"):
        raise UnsupportedError(f"it is a copy with a template applied. {REMEDY}")
    namesakes = originals.find(kind, identity(thing["_copy"]))
    if not namesakes:
        book = quoted(copy.text("source"))
        raise UnreadableError(
            f"it is a copy of {name}, which is in none of these files. Import the book {book} along with it."
        )
    original = only_one(namesakes)
    if original is None:
        raise UnreadableError(f"it is a copy of {name}, of which there are several that differ. Keep one.")

    whole = dict(resolve(original, kind, originals, depth + 1))
    preserved = copy.get("_preserve")
    for key in _NOT_COPIED:
        if not (isinstance(preserved, dict) and (preserved.get("*") or preserved.get(key))):
            whole.pop(key, None)
    whole.update(thing)
    del whole["_copy"]
    make_changes(whole, copy.get("_mod"))
    return whole
