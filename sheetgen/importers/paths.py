"""Looking into JSON by dotted paths, where any field may be missing or of the wrong type."""

from sheetgen.importers.record import as_number, as_text


def at(value: object, path: str) -> object:
    """The value at a path such as "definition.name", or None."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: object, path: str) -> str:
    """The value at a path in words, or empty text."""
    return as_text(at(value, path))


def number_at(value: object, path: str) -> int | None:
    """The whole number at a path, or None."""
    return as_number(at(value, path))


def items_at(value: object, path: str) -> list[object]:
    """The items of the list at a path, or the values of the object there."""
    found = at(value, path)
    if isinstance(found, dict):
        return list(found.values())
    return found if isinstance(found, list) else []
