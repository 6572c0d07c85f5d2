"""Foundry's nested fields, by the dotted paths that its own formulas use."""

from collections.abc import Iterable, Mapping

from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.paths import at, items_at
from sheetgen.importers.record import Record, as_list, as_number, as_text


class Fields:
    """An object of any shape. A missing field is empty, as Foundry leaves out what has its default."""

    def __init__(self, value: object) -> None:
        self.value: dict[str, object] = value if isinstance(value, dict) else {}

    def get(self, path: str) -> object:
        """The value at a path such as "attributes.hp.max", or None."""
        return at(self.value, path)

    def text(self, path: str) -> str:
        """A field in words."""
        return as_text(self.get(path))

    def texts(self, path: str) -> list[str]:
        """The items of a list, in words."""
        return [text for text in map(as_text, as_list(self.get(path))) if text]

    def number(self, path: str, default: int = 0) -> int:
        """A whole number. Raises UnreadableError for anything else, so that no default takes its place."""
        if not self.text(path):
            return default
        number = as_number(self.get(path))
        if number is None:
            raise UnreadableError(f"its field {path} is not a whole number. Mend it, or export it again.")
        return number

    def child(self, path: str) -> "Fields":
        """The object in a field."""
        return Fields(self.get(path))

    def children(self, path: str) -> list["Fields"]:
        """The objects of a list, or of an object that keeps them by their ids."""
        return [Fields(item) for item in items_at(self.value, path) if isinstance(item, dict)]

    @property
    def system(self) -> "Fields":
        """A document's game data, which was called `data` before Foundry 10."""
        return Fields(self.get("system") or self.get("data"))


def open_document(document: Record, carried: Mapping[str, Iterable[str]]) -> Fields:
    """The fields of a document. Of its game data, all but the `carried` keys of each group are dropped."""
    key = "system" if document.has("system") else "data"
    system = document.child(key)
    for group, keys in carried.items():
        (system.child(group) if group else system).ignore(*keys)
    return Fields({name: document.get(name) for name in ("name", "type", key, "items", "effects")})
