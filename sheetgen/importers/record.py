"""Reading JSON or YAML values of uncertain shape, and remembering the fields that nobody read."""

from collections.abc import Callable, Iterator, Mapping

from sheetgen import limits
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import UnreadableError
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form

_DEEPEST = 40
# Markup and structured copies of the text make a source several times the size of its entry.
_LARGEST = 5 * limits.ENTRY_CHARACTERS
_WHOLE_NUMBER = regex(r"([+-]?[0-9]{1,9})(?:\.0)?")  # "+3" or "12.0"
_EMPTY_VALUES: tuple[object, ...] = (None, "", [], {})

TOO_LONG = f"its text is over the limit of {limits.ENTRY_CHARACTERS:,} characters. Shorten it."
TOO_DEEP = f"its fields are nested over the limit of {_DEEPEST} deep. Flatten them."


def as_text(value: object) -> str:
    """Any value in words: a list with commas, and an object by its name or else field by field."""
    if value is None or value is False:
        return ""
    if value is True:
        return "yes"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list):
        return ", ".join(_filled_texts(value))
    if isinstance(value, dict):
        if "name" in value:
            return as_text(value["name"])
        fields = []
        for key, inner in value.items():
            if text := as_text(inner):
                fields.append(f"{key} {text}")
        return ", ".join(fields)
    return str(value).strip()


def _filled_texts(values: list[object]) -> list[str]:
    return [text for text in map(as_text, values) if text]


def as_list(value: object) -> list[object]:
    """A list as it is, nothing as an empty list, and any other value as a list of one."""
    if isinstance(value, list):
        return value
    if value in (None, ""):
        return []
    return [value]


def as_object(value: object, bare: str) -> Mapping[str, object]:
    """An object as it is, and any other value as the field `bare` of a new one."""
    if isinstance(value, dict):
        return value
    return {bare: value}


def as_number(value: object) -> int | None:
    """The whole number that a value is or spells, or None."""
    text = as_text(value).replace("−", "-").replace("–", "-")
    if found := _WHOLE_NUMBER.fullmatch(text):
        return int(found[1])
    return None


def as_bonus(value: object) -> str:
    """A whole number with its sign, such as "+3", and any other value in words."""
    number = as_number(value)
    if number is None:
        return as_text(value)
    return f"{number:+}"


class Record:
    """An object whose fields are marked as they are read. Any other value makes an empty record.

    Keys match in any case and with any punctuation. Of several keys, the first with a value counts.
    """

    def __init__(self, value: object, path: str = "") -> None:
        """`path` goes before the names of unread fields, such as "actions."."""
        # The key as it was typed and its value, by the key's loose form.
        self._fields: dict[str, tuple[str, object]] = {}
        if isinstance(value, Mapping):
            for key, inner in value.items():
                self._fields[loose_form(str(key))] = (str(key), inner)
        self._path = path
        self._read: set[str] = set()
        self._children: list[Record] = []

    def has(self, *keys: str) -> bool:
        """Whether any of the keys is there, even with no value. It does not count as reading."""
        return any(loose_form(key) in self._fields for key in keys)

    def get(self, *keys: str) -> object:
        """A field's value, or None."""
        _, value = self._find(keys)
        return value

    def text(self, *keys: str) -> str:
        """A field in words, or empty text."""
        return as_text(self.get(*keys))

    def texts(self, *keys: str) -> list[str]:
        """Each item of a field in words, without the empty ones."""
        return _filled_texts(as_list(self.get(*keys)))

    def child(self, *keys: str) -> "Record":
        """The object in a field."""
        key, value = self._find(keys)
        return self.adopt(key, value)

    def children(self, *keys: str, bare: str = "desc") -> list["Record"]:
        """The objects of a list. An item that is not an object becomes the field `bare` of one."""
        key, value = self._find(keys)
        return [self.adopt(key, as_object(item, bare)) for item in as_list(value)]

    def adopt(self, key: str, value: object) -> "Record":
        """A record of the value, whose unread fields are reported as this one's, under `key`."""
        child = Record(value, f"{self._path}{key}.")
        self._children.append(child)
        return child

    def ignore(self, *keys: str) -> None:
        """Marks fields as read, because their content is carried over in another way."""
        self._read.update(map(loose_form, keys))

    def rest(self) -> Iterator[tuple[str, object]]:
        """Reads each field that has not been read, and gives its key as typed and its value."""
        for key, (typed, value) in self._fields.items():
            if key not in self._read and value not in _EMPTY_VALUES:
                self._read.add(key)
                yield typed, value

    def unread(self) -> set[str]:
        """The paths of the fields that say something and were not read, those of children included."""
        paths = set()
        for key, (typed, value) in self._fields.items():
            says_nothing = value is False or value == "null" or value in _EMPTY_VALUES
            if key not in self._read and not says_nothing:
                paths.add(f"{self._path}{typed}")
        for child in self._children:
            paths |= child.unread()
        return paths

    def _find(self, keys: tuple[str, ...]) -> tuple[str, object]:
        """Reads the first of the keys that has a value, and gives it as typed, with the value."""
        for key in map(loose_form, keys):
            typed, value = self._fields.get(key, ("", None))
            if value not in _EMPTY_VALUES:
                self._read.add(key)
                return typed, value
        return "", None


def read_record(value: object, read: Callable[[Record], ImportedCreature]) -> ImportedCreature:
    """Reads an object with a format's function, and notes the fields that it left as dropped."""
    check_bounds(value)
    record = Record(value)
    creature = read(record)
    creature.dropped |= record.unread()
    return creature


def check_bounds(value: object, largest: int = _LARGEST, too_large: str = TOO_LONG) -> None:
    """Raises UnreadableError for a value that is too deep or too large. Each use of a YAML alias counts."""
    size = 0
    waiting = [(value, 0)]
    while waiting:
        current, depth = waiting.pop()
        inner = _values_inside(current)
        if isinstance(current, str):
            size += len(current)
        else:
            size += 1 + len(inner)
        if size > largest:
            raise UnreadableError(too_large)
        if depth > _DEEPEST:
            raise UnreadableError(TOO_DEEP)
        for item in inner:
            waiting.append((item, depth + 1))


def _values_inside(value: object) -> list[object]:
    if isinstance(value, dict):
        return [*value.keys(), *value.values()]
    if isinstance(value, list):
        return value
    return []
