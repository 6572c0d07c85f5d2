"""Reading a book's source files into its entries."""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from sheetgen import files, limits
from sheetgen.importers.books.sources import BookFile, Progress, Sources, is_toml
from sheetgen.importers.contract import ReadOptions
from sheetgen.importers.conversion import Converter
from sheetgen.importers.writer import to_toml
from sheetgen.problems import InputError, Problem
from sheetgen.project.document import read_document
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.project.shelf.book import BookEntry
from sheetgen.project.workspace import SETTINGS_FILE, Workspace
from sheetgen.regexes import regex
from sheetgen.source.decoding import decode_toml
from sheetgen.source.keys import canonical_key
from sheetgen.source.toml_file import parse_toml
from sheetgen.systems.entries import Creature, Entry

# ", p. 12", of "Tome of Beasts, p. 12"
_PAGE = regex(r",? (?:p|pp|pg|page)\.? ?[0-9]{1,4}(?:[-–][0-9]{1,4})?$")


@dataclass(frozen=True)
class Origin:
    """Where one entry says that it is from. What it does not say is empty."""

    file: str
    """As messages name it."""
    work: str
    """Its `source`, without a page."""
    notice: str


@dataclass
class BookContents:
    """What a book's files hold."""

    entries: list[BookEntry] = field(default_factory=list)
    origins: list[Origin] = field(default_factory=list)
    """One for each entry."""
    unknown: list[str] = field(default_factory=list)
    """The paths of a folder's files that are of no known format."""
    problems: list[Problem] = field(default_factory=list)
    """Errors, for what was skipped, and warnings, for what was read with a doubt."""
    omissions: list[Problem] = field(default_factory=list)
    """Warnings of what TOML files have that a book cannot hold."""
    dropped: set[str] = field(default_factory=set)
    """The names of the sources' fields that were not carried over."""

    def add(self, kind: str, entry: Entry, toml: str, file: str) -> None:
        """Adds a valid entry, with the text of a file that holds only it."""
        cr = entry.rating if isinstance(entry, Creature) else ""
        kind_line = str(getattr(entry, "kind", None) or "")
        self.entries.append(
            BookEntry(kind, entry.name, entry.system or "", cr, kind_line, tuple(entry.tags), toml)
        )
        self.origins.append(Origin(file, _PAGE.sub("", entry.source or ""), entry.license or ""))


def read_sources(sources: Sources, options: ReadOptions, progress: Progress) -> BookContents:
    """The entries of the files, in the order of their paths. One that cannot be read stops no other."""
    reading = BookContents()
    ordered = dict(sorted(sources.files.items()))
    _import({path: each for path, each in ordered.items() if not is_toml(path)}, options, progress, reading)
    if own := {path: each for path, each in ordered.items() if is_toml(path)}:
        with tempfile.TemporaryDirectory() as folder:
            _read_own_toml(own, options.system, Path(folder).resolve(), reading)
    if len(reading.entries) > limits.ENTRIES:
        raise InputError(f"this book is over the limit of {limits.ENTRIES:,} entries. Split it into several.")
    return reading


def _import(
    sources: dict[str, BookFile], options: ReadOptions, progress: Progress, reading: BookContents
) -> None:
    converter = Converter(options)
    for path, source in sources.items():
        if not converter.add_file(source.data, source.shown, may_be_unknown=source.is_in_folder):
            reading.unknown.append(path)
    for done, found in enumerate(converter.found, 1):
        # That check is slow, and is made anyway of each creature that is printed.
        if converted := converter.convert(found, checks_attacks=False):
            reading.add(converted.kind, converted.entry, converted.toml, found.file)
            reading.dropped |= converted.dropped
            converter.problems += converted.source_warnings
        progress("Reading", done, len(converter.found))
    reading.dropped |= converter.dropped
    reading.problems += converter.finish()


def _read_own_toml(
    sources: dict[str, BookFile], system: str | None, root: Path, reading: BookContents
) -> None:
    """Checks the files as a project of their own, in which the imported entries are there to be extended."""
    shown = {}
    paths: list[Path] = []
    for name, source in sources.items():
        if Path(name).name == SETTINGS_FILE:
            system = system or _default_system(source, reading)
        elif Path(name).name != "pyproject.toml":
            paths.append(root / f"own-{len(paths)}.toml")
            paths[-1].write_bytes(source.data)
            shown[files.shown(paths[-1])] = source.shown
    if not paths:
        return
    for number, imported in enumerate(reading.entries):
        (root / f"imported-{number}.toml").write_text(imported.toml, encoding="utf-8")
    (root / SETTINGS_FILE).write_text(f'system = "{system}"' if system else "", encoding="utf-8")

    def renamed(problems: Iterable[Problem]) -> list[Problem]:
        return [replace(problem, file=shown.get(problem.file, problem.file)) for problem in problems]

    project = ProjectReader(Workspace(paths, root=root), {})
    for loaded in project.entries:
        file = loaded.raw.place.file.shown
        reading.add(loaded.kind, loaded.entry, _toml_of(loaded), shown.get(file, file))
        reading.omissions += renamed(_omissions(loaded))
    reading.problems += renamed(project.problems)


def _default_system(settings: BookFile, reading: BookContents) -> str | None:
    try:
        text = decode_toml(settings.data, settings.shown).text
        return read_document(parse_toml(text, Path(SETTINGS_FILE), settings.shown)).system
    except InputError as error:
        reading.problems += error.problems
        return None


def _toml_of(loaded: LoadedEntry) -> str:
    keys = {key: value for key, value in loaded.raw.data.items() if not _is_image(key, loaded)}
    return to_toml(loaded.entry.system or "", keys, loaded.kind)


def _is_image(key: str, loaded: LoadedEntry) -> bool:
    return canonical_key(key, type(loaded.entry)) == "image"


def _omissions(loaded: LoadedEntry) -> list[Problem]:
    causes = []
    if any(_is_image(key, loaded) for key in loaded.raw.data):
        causes.append("a book holds no images, so its entries print without them.")
    if loaded.raw.document.rules:
        causes.append("a book holds no house rules. Put them in the project that uses it.")
    return [Problem(cause, loaded.raw.place.file.shown, severity="warning") for cause in causes]
