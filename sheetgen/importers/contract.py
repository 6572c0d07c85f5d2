"""What a format declares about itself, and what it hands back. The formats are listed in registry.py."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.originals import Originals
from sheetgen.importers.record import Record, read_record
from sheetgen.source.page_range import PageRanges


@dataclass(frozen=True)
class ReadOptions:
    """What a format is told beside a file's contents."""

    system: str | None = None
    """The game of a spreadsheet that does not name its own."""
    encoding: str | None = None
    """That of text files which are not Unicode. With None, it is guessed."""
    originals: Originals = field(default_factory=Originals)
    """For creatures that refer to others, in this file or another."""
    file: str = ""
    """The name of the file that is being read, after which a nameless creature may be named."""
    pages: PageRanges | None = None
    """The pages to read of a PDF. With None, all are read."""


@dataclass(frozen=True)
class Candidate:
    """A creature that a format has found. Reading it is put off, so that a bad one fails alone."""

    name: str
    read: Callable[[], ImportedCreature]
    """May raise UnreadableError."""
    line: int | None = None
    number: int | None = None
    """Its place among the items of a file whose lines are not known, counted from 1."""
    page: int | None = None
    """The page of a PDF that it starts on."""
    kind: str = "creature"
    """What messages call it if it cannot be read, such as "spell"."""


@dataclass(frozen=True)
class BookCredit:
    """The title of a book, and the notice that its licence asks for."""

    title: str
    notice: str


@dataclass(frozen=True)
class Contents:
    """What one file holds."""

    format: str
    """The format's name in the summary of a run. It may be more exact than Format.name."""
    candidates: list[Candidate]
    warnings: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    """Names for what the file has beside its creatures."""
    books: dict[str, BookCredit] = field(default_factory=dict)
    """By ImportedCreature.book_key."""


@dataclass(frozen=True)
class JsonFile:
    """A JSON file with its wrappers taken off."""

    wrapper: Record
    """The object around the items, or an empty one. Its unread fields are reported as dropped."""
    items: list[object]
    originals: Originals
    document: object = None
    """The file's one value with nothing taken off, for a format whose keys say what each item is."""


@dataclass(frozen=True, kw_only=True)
class Format:
    """What every format declares. A format is an instance of one of the four classes below."""

    name: str
    suffixes: tuple[str, ...]
    """Of the files to open in a folder, in lower case. What a file is read as depends on its content only."""
    description: str = ""
    """Its words after "I can read", or for JSON the tool's name. Formats may share one, or have none."""
    hint: str = ""
    """A sentence on what it needs, for the message that nothing was found."""
    place_in_messages: int = 100
    """Descriptions and hints are sorted by this, and then by the order of the registry."""


@dataclass(frozen=True, kw_only=True)
class BinaryFormat(Format):
    """A format that is read from a file's bytes."""

    recognizes: Callable[[bytes], bool]
    read: Callable[[bytes, ReadOptions], Contents]
    """May raise FileError."""


@dataclass(frozen=True, kw_only=True)
class TextFormat(Format):
    """A format of text that is not JSON."""

    recognizes: Callable[[str], bool] | None = None
    """None for a format that can only be told by trying to read it."""
    read: Callable[[str, ReadOptions], Contents | None]
    """Gives None to pass the text on to the next format. May raise FileError."""


@dataclass(frozen=True, kw_only=True)
class JsonFileFormat(Format):
    """JSON that is read as a whole, because its items are not simply creatures."""

    suffixes: tuple[str, ...] = (".json", ".jsonl")
    recognizes: Callable[[JsonFile], bool]
    read: Callable[[JsonFile], Contents]
    """May raise FileError."""


ItemReader = Callable[[dict[str, object]], ImportedCreature]
"""Reads one object of a JSON file. May raise UnreadableError."""


@dataclass(frozen=True, kw_only=True)
class JsonDialect(Format):
    """JSON with an object for each creature. Each object is told by itself, so a file may mix dialects."""

    suffixes: tuple[str, ...] = (".json", ".jsonl")
    recognizes: Callable[[Record], bool]
    make_reader: Callable[[JsonFile], ItemReader]
    """Called once for each JSON file. Use `read_each_with` unless a creature needs the rest of its file."""
    reads_unrecognized: bool = False
    """Whether, in a file that is mostly of this dialect, it also reads the objects that none recognizes."""


def read_each_with(read: Callable[[Record], ImportedCreature]) -> Callable[[JsonFile], ItemReader]:
    """The `make_reader` of a dialect whose creatures each stand alone."""

    def read_item(item: dict[str, object]) -> ImportedCreature:
        return read_record(item, read)

    return lambda _file: read_item
