"""For the app: what was pasted or dropped, and a book's entry, as the text of files. None is saved here."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path, PurePosixPath

from sheetgen import limits
from sheetgen.api.editing import EditableFile
from sheetgen.file_names import FileNames, slug
from sheetgen.problems import InputError, Problem, quoted
from sheetgen.project.reader import ProjectReader
from sheetgen.project.shelf import catalog
from sheetgen.project.shelf.offers import offer_named
from sheetgen.project.workspace import Workspace
from sheetgen.regexes import regex
from sheetgen.source.decoding import check_size, decode_toml
from sheetgen.source.page_range import PageRanges
from sheetgen.systems.kinds import KINDS

MANY = 100
"""More entries than this are offered as a book, and their attacks are checked only when they are opened."""
_OWN_HEADING = regex(rf"^\[\[?({'|'.join(KINDS)})\]\]?\s*(#.*)?$".encode(), re.M)  # "[[creature]]"


@dataclass(frozen=True)
class Upload:
    """A file that was dropped, or text that was pasted."""

    name: str
    data: bytes

    @property
    def is_own(self) -> bool:
        """Whether it is in sheetgen's own format. A note may have a link that looks like a heading."""
        suffix = PurePosixPath(self.name).suffix.lower()
        return suffix == ".toml" or (not suffix and bool(_OWN_HEADING.search(self.data)))


@dataclass(frozen=True)
class NewFile:
    """The text of a file that the project might gain."""

    title: str
    text: str
    names: tuple[tuple[str, str], ...]
    """The kind and name of each of its entries."""


@dataclass
class UploadContents:
    """What some uploads hold. Each problem is placed in an upload."""

    files: list[NewFile] = field(default_factory=list)
    assumed_system: str | None = None
    """The game that was taken for a spreadsheet that does not tell its own."""
    dropped: set[str] = field(default_factory=set)
    """The names of the sources' fields that were not carried over."""
    problems: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class NewBook:
    """What was put on the shelf."""

    name: str
    entries: int
    dropped: set[str]
    problems: list[Problem]


def read_uploads(uploads: Sequence[Upload], system: str, pages: PageRanges | None) -> UploadContents:
    """Reads all that can be read. `system` is the game of whatever neither names nor betrays its own."""
    reading = _read_foreign([upload for upload in uploads if not upload.is_own], None, system, pages)
    for upload in uploads:
        if upload.is_own:
            try:
                reading.files.append(_read_own(upload, system))
            except InputError as error:
                reading.problems += error.problems
    if sum(len(file.names) for file in reading.files) > limits.ENTRIES:
        raise InputError(f"there are more than the limit of {limits.ENTRIES:,} here. Add fewer at a time.")
    if not reading.files and not any(problem.severity == "error" for problem in reading.problems):
        message = "no monsters were found, only what goes with them. Add their file along with it."
        reading.problems.append(Problem(message))
    return reading


def shelve_uploads(uploads: Sequence[Upload], system: str | None, pages: PageRanges | None) -> NewBook:
    """Makes a book of the uploads, under a name that no other has."""
    from sheetgen.importers.books.adding import add_book

    stems = FileNames()
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for upload in uploads:
            given = PurePosixPath(upload.name)
            suffix = "toml" if upload.is_own else slug(given.suffix or "txt")
            paths.append(Path(folder, f"{stems.stem(given.stem)}.{suffix}"))
            paths[-1].write_bytes(upload.data)
        added = add_book(list(map(str, paths)), _free_book_name(paths[0].stem), system, None, _silent, pages)
    problems = [replace(problem, file=Path(problem.file).name) for problem in added.problems]
    return NewBook(added.book.info.name, len(added.book.listing()), added.dropped, problems)


def copy_of(root: Path, kind: str, name: str, system: str) -> NewFile:
    """A book's or a built-in entry as a file of the project's own, which keeps the book's credit."""
    from sheetgen.pipeline.copying import text_of_copy

    project = ProjectReader(Workspace([], root=root), {})
    raw = project.beyond(name, [kind], system)
    if raw is None:
        raise InputError(f"no book has {quoted(name)}. Search for it again.")
    return NewFile(raw.name, text_of_copy(project, raw), ((kind, raw.name),))


def _read_foreign(
    uploads: Sequence[Upload], system: str | None, fallback: str, pages: PageRanges | None
) -> UploadContents:
    from sheetgen.importers.contract import ReadOptions
    from sheetgen.importers.conversion import Converter
    from sheetgen.importers.destination import Destination

    converter = Converter(ReadOptions(system, pages=pages), Destination(None, False).find_creatures)
    for upload in uploads:
        converter.add_file(upload.data, upload.name)
    reading = UploadContents(assumed_system=system)
    for found in converter.found:
        made = converter.convert(found, checks_attacks=len(converter.found) <= MANY)
        if made is None:
            continue
        if made.kind in ("creature", "pc") and not made.entry.system and system is None:
            return _read_foreign(uploads, fallback, fallback, pages)
        reading.files.append(NewFile(made.name, made.toml, ((made.kind, made.name),)))
        reading.dropped |= made.dropped
        # A line of the new file would mean nothing to someone who has not seen it.
        converter.problems += [each if each.file else replace(each, line=None) for each in made.warnings("")]
    reading.dropped |= converter.dropped
    reading.problems = converter.finish()
    return reading


def _read_own(upload: Upload, system: str) -> NewFile:
    check_size(upload.data, limits.TOML_BYTES, upload.name)
    text = decode_toml(upload.data, upload.name).text
    file = EditableFile(text, Path("upload.toml"), upload.name)
    if not file.entries:
        raise InputError(Problem("this file has no monsters, characters or cards in it.", upload.name))
    if errors := [problem for problem in file.problems if problem.severity == "error"]:
        raise InputError(*errors)
    if any(entry.system is None for entry in file.entries):
        text = f'system = "{system}"\n\n{text}'
    names = tuple((entry.kind, entry.name) for entry in file.entries)
    title = file.entries[0].name if len(names) == 1 else PurePosixPath(upload.name).stem
    return NewFile(title, text, names)


def _free_book_name(stem: str) -> str:
    names = (stem if number == 1 else slug(f"{stem[:50]}-{number}") for number in count(1))
    return next(name for name in names if not (offer_named(name) or (catalog.shelf_folder() / name).exists()))


def _silent(_step: str, _done: int, _total: int) -> None:
    """A worker has nowhere to show progress."""
