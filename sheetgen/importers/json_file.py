"""What all JSON formats share: parsing, finding the creatures inside any wrapper, and pages of an API."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sheetgen import limits
from sheetgen.importers import foreign
from sheetgen.importers.contract import Candidate, Contents, ItemReader, JsonDialect, JsonFile, JsonFileFormat
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import FileError, ForeignFileError, UnreadableError
from sheetgen.importers.originals import Originals
from sheetgen.importers.record import TOO_DEEP, Record, as_list, as_number, check_bounds
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form

# '[{"name": ' or "[]", after any "//" comments. Not "{{monster" or "[a link]", which start Markdown.
_OPENING = regex(r"""(?:\s*+//.*+)*+\s*+(?:(?:\[\s*+)*+\{\s*+["'“}]|\[\s*+(?:[\]"]|null|\[\[|\Z))""")
_NOT_SPACE = regex(r"\S")  # "{"
_TRAILING_COMMA = regex(r",\s*[]}]\Z")  # '"hp": 5, }'
_TRAILING_COMMA_REACH = 200
_WRAPPER_KEYS = ("monster", "results", "monsters", "creatures", "data")
_LONGEST_ADDRESS = 200
# In loose form, the keys under which 5etools has things that are written as creatures are, but are none.
_OTHER_THINGS = (
    *("item", "baseitem", "itemgroup", "magicvariant", "spell", "race", "subrace", "background", "class"),
    *("subclass", "classfeature", "subclassfeature", "feat", "deity", "legendarygroup", "monstertemplate"),
)
_NAME_FIELD = regex(r'"name": *"(?P<name>[^"]*)"', re.I)  # '"name": "Eel"'


@dataclass(frozen=True)
class _BrokenLine:
    """A line that is not valid, in a file with a creature on each."""

    number: int
    name: str
    cause: str


class NoCreaturesError(Exception):
    """The JSON is valid, but has no creatures. The caller words that, since it knows all the formats."""

    def __init__(self, hint: str = "") -> None:
        super().__init__(hint)
        self.hint = hint


def is_json(text: str) -> bool:
    """Whether the text starts as JSON does. It may still be broken further on."""
    return bool(_OPENING.match(text))


def find_creatures(
    text: str, file_formats: Sequence[JsonFileFormat], dialects: Sequence[JsonDialect], originals: Originals
) -> Contents:
    """The creatures in JSON text. Raises FileError or NoCreaturesError."""
    file = _unwrap(_parse_leniently(text), dialects, originals)
    if len(file.items) > limits.ENTRIES:
        raise FileError(f"this file is over the limit of {limits.ENTRIES:,} creatures. Split it up.")
    for file_format in file_formats:
        if file_format.recognizes(file):
            return file_format.read(file)
    return _read_by_dialect(file, dialects)


def make_candidate(item: object, read: ItemReader, number: int) -> Candidate:
    """The candidate for one item of a JSON file. An item that is no object fails when it is read."""

    def read_item() -> ImportedCreature:
        if isinstance(item, _BrokenLine):
            raise UnreadableError(item.cause)
        if not isinstance(item, dict):
            raise UnreadableError("it is not an object with a name and statistics. Mend or remove it.")
        return read(item)

    if isinstance(item, _BrokenLine):
        return Candidate(item.name, read_item, item.number)
    name = Record(item).get("name")
    return Candidate(name if isinstance(name, str) else "", read_item, number=number)


def _parse_leniently(text: str) -> list[object]:
    """As `_parse`, but where each line has an object, a broken one does not stop the others."""
    try:
        return _parse(text)
    except FileError:
        lines = text.split("\n", limits.ENTRIES + 1)
        if not all(line.startswith("{") for line in lines if line.strip()):
            raise
        documents: list[object] = []
        for number, line in enumerate(lines, start=1):
            try:
                documents += _parse(line)
            except FileError as error:
                found = _NAME_FIELD.search(line)
                documents.append(_BrokenLine(number, found["name"] if found else "", str(error)))
        if not any(isinstance(document, dict) for document in documents):
            raise
        return documents


def _parse(text: str) -> list[object]:
    """The values in the text: one, or one on each line."""
    documents: list[object] = []
    decoder = json.JSONDecoder(strict=False)
    start = _NOT_SPACE.search(text)
    try:
        while start and len(documents) <= limits.ENTRIES:
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
            start = _NOT_SPACE.search(text, end)
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON: {_describe_mistake(text, error)}. Mend it, or export it again."
        raise FileError(message, error.lineno) from None
    except RecursionError:
        raise FileError(f"cannot read this JSON: {TOO_DEEP}") from None
    except ValueError:
        raise FileError("a number in this JSON has too many digits. Shorten it.") from None
    return documents


def _describe_mistake(text: str, error: json.JSONDecodeError) -> str:
    # Python 3.13 points at a trailing comma, and earlier versions at the bracket after it.
    up_to_mistake = text[: error.pos + 1][-_TRAILING_COMMA_REACH:]
    if "trailing comma" in error.msg or _TRAILING_COMMA.search(up_to_mistake):
        return "a comma comes just before a closing bracket"
    if error.pos >= len(text.rstrip()) or "Unterminated" in error.msg:
        return "it ends too soon"
    return f"{error.msg.lower()} at column {error.colno}"


def _unwrap(documents: list[object], dialects: Sequence[JsonDialect], originals: Originals) -> JsonFile:
    """Takes off wrappers such as {"results": [...]}, and keeps the last and innermost of them."""
    wrapper = Record({})
    items: list[object] = []
    for document in documents:
        record = Record(document)
        while record.has(*_WRAPPER_KEYS) and not _is_known(document, dialects):
            wrapper = record
            document = wrapper.get(*_WRAPPER_KEYS)
            record = Record(document)
        items += _items_of(document, dialects)
    return JsonFile(wrapper, items, originals, documents[0] if len(documents) == 1 else None)


def _items_of(document: object, dialects: Sequence[JsonDialect]) -> list[object]:
    """The items of a list, of one creature, or of an object with creatures under keys of its own."""
    if not isinstance(document, dict) or _is_known(document, dialects):
        return as_list(document)
    inner: list[object] = []
    for key, value in document.items():
        is_other_thing = loose_form(key) in _OTHER_THINGS or key.endswith("Fluff")
        if isinstance(value, dict | list) and not is_other_thing:
            inner += as_list(value)
    if any(_is_known(item, dialects) for item in inner[: limits.ENTRIES]):
        return inner
    return [document]


def _is_known(item: object, dialects: Sequence[JsonDialect]) -> bool:
    """Whether it is one creature or the like, readable or not, and so no wrapper."""
    return bool(_dialect_of(item, dialects) or foreign.describe(Record(item)))


def _dialect_of(item: object, dialects: Sequence[JsonDialect]) -> JsonDialect | None:
    record = Record(item)
    for dialect in dialects:
        if dialect.recognizes(record):
            return None if foreign.describe(record) else dialect
    return None


def _read_by_dialect(file: JsonFile, dialects: Sequence[JsonDialect]) -> Contents:
    """Hands each item to its dialect. The file goes by the name of the commonest."""
    item_dialects = [_dialect_of(item, dialects) for item in file.items]
    counts = Counter(dialect for dialect in item_dialects if dialect)
    if not counts:
        for item in file.items:
            if what := foreign.describe(Record(item)):
                raise ForeignFileError(f"this is {what}")
        raise NoCreaturesError(_hint_for(file.items))
    commonest, _ = counts.most_common(1)[0]

    try:
        check_bounds([file.wrapper.get("next"), file.wrapper.get("previous"), file.wrapper.get("count")])
        readers = {dialect: dialect.make_reader(file) for dialect in dialects}
    except UnreadableError as error:
        raise FileError(f"cannot read the top of this file: {error}") from None

    candidates: list[Candidate] = []
    for item, dialect in zip(file.items, item_dialects, strict=True):
        if dialect:
            read = readers[dialect]
        elif what := foreign.describe(Record(item)):
            read = partial(_refuse_foreign, what)
        elif commonest.reads_unrecognized:
            read = readers[commonest]
        else:
            read = _refuse_unrecognized
        candidates.append(make_candidate(item, read, len(candidates) + 1))
    return Contents(commonest.name, candidates, _paging_warnings(file), tuple(file.wrapper.unread()))


def _hint_for(items: list[object]) -> str:
    """Advice for items that are not creatures, if they are the index of an API."""
    for record in map(Record, items):
        if record.has("index") and record.has("url"):
            return "This one only lists names: save each monster's own page."
    return ""


def _refuse_foreign(what: str, _item: object) -> ImportedCreature:
    raise UnreadableError(f"it is {what}")


def _refuse_unrecognized(item: object) -> ImportedCreature:
    check_bounds(item)
    raise UnreadableError("it has no armor class or hit points. Mend or remove it.")


def _paging_warnings(file: JsonFile) -> tuple[str, ...]:
    """A warning if the file is one page of an API's answer."""
    next_page = file.wrapper.text("next")
    if not next_page and not file.wrapper.text("previous"):
        return ()
    warning = "this file is one page of several"
    if total := as_number(file.wrapper.get("count")):
        warning += f", with {len(file.items)} of {total} creatures"
    warning += ". Save and import the other pages too."
    if next_page:
        warning += f" The next is at {next_page[:_LONGEST_ADDRESS]}"
    return (warning,)
