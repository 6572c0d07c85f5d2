"""One run of `import`: reads every file, then writes every creature that can be read."""

import io
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from sheetgen import files, limits
from sheetgen.importers.contract import ReadOptions
from sheetgen.importers.conversion import Converter, FoundCreature
from sheetgen.importers.destination import Destination
from sheetgen.importers.detection import describe_formats, is_known_suffix
from sheetgen.problems import InputError, Problem, Severity, listed
from sheetgen.source.decoding import read_bytes
from sheetgen.source.page_range import PageRanges

OpenStdin = Callable[[], BinaryIO]
"""Gives the stream that the argument "-" stands for."""

Progress = Callable[[int, int], None]
"""Is told how many creatures are done, and how many there are: before the first, and after each."""

_OFFICE_LOCK_PREFIX = "~$"
# A Windows console refuses a large read.
_PIECE_BYTES = 16 * 1024


@dataclass
class ImportSummary:
    """What a run did."""

    folder: Path
    advice: str = ""
    """How to print the files, if that needs saying."""
    found: int = 0
    imported: Counter[str] = field(default_factory=Counter)
    """How many creatures were imported, by the name of their format."""
    kinds: Counter[str] = field(default_factory=Counter)
    """How many of them are of each kind of entry, such as "spell"."""
    charted: int = 0
    skipped: int = 0
    unchanged: int = 0
    """Files that were already there with the same text. They count as imported."""
    replaced: list[str] = field(default_factory=list)
    """The names of the files that had other contents."""
    backups: Path | None = None
    """The folder that has those as they were."""
    dropped: set[str] = field(default_factory=set)
    """The names of the sources' fields that were not carried over."""
    problems: list[Problem] = field(default_factory=list)


def import_files(
    arguments: Sequence[str],
    folder: Path | None,
    system: str | None = None,
    force: bool = False,
    stdin: OpenStdin | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
    pages: PageRanges | None = None,
) -> ImportSummary:
    """Imports files and folders, and writes a TOML file into `folder` for each creature.

    With no `folder`, they go into the project that the user is in. `system` is the game of a spreadsheet
    that does not name its own. `force` replaces files with other contents, and keeps a copy of each.
    `encoding` is that of text files which are not Unicode. `pages` are those to read of each PDF.
    With no `stdin`, "-" is a file name like any other. Bad input gives problems in the report.
    Raises InputError only for too many creatures, or a folder that cannot be written to.
    """
    run = ImportRun(Destination(folder, force), ReadOptions(system, encoding, pages=pages), stdin)
    for argument in dict.fromkeys(arguments):
        run.read(argument)
    return run.write_all(progress)


class ImportRun:
    """Feeds files to a Converter, and saves what it makes."""

    def __init__(self, destination: Destination, options: ReadOptions, stdin: OpenStdin | None) -> None:
        self._destination = destination
        self._stdin = stdin
        self._converter = Converter(options, destination.find_creatures)
        self._report = ImportSummary(destination.folder, destination.advice)

    def read(self, argument: str) -> None:
        """Finds the creatures of a file, a folder or "-"."""
        path = Path(argument)
        if argument == "-" and self._stdin:
            self._read_stream(self._stdin())
        elif os.path.isdir(path):  # noqa: PTH112 (is_dir() raises on a name too long)
            self._read_folder(argument)
        else:
            self._read_file(path, in_folder=False)

    def write_all(self, progress: Progress | None = None) -> ImportSummary:
        """Converts and saves all that has been read, which ends the run."""
        total = len(self._converter.found)
        if progress:
            progress(0, total)
        for done, found in enumerate(self._converter.found, 1):
            self._write(found)
            if progress:
                progress(done, total)

        destination = self._destination
        if not total and not any(problem.severity == "error" for problem in self._converter.problems):
            self._note(
                "no creatures found, only what goes with them. Import their file along with it.", "", "error"
            )
        if destination.in_the_way:
            message = (
                f"skipped what already exists with other contents: {', '.join(destination.in_the_way)}. "
                "Add --force to replace them and keep copies, or choose another folder with -o."
            )
            self._note(message, files.shown(destination.folder), "error")
        self._report.found = total
        self._report.dropped.update(self._converter.dropped)
        self._report.unchanged = destination.unchanged
        self._report.replaced = destination.replaced
        self._report.backups = destination.backups
        self._report.problems = self._converter.finish()
        return self._report

    def _read_stream(self, stream: BinaryIO) -> None:
        data = bytearray()
        try:
            while len(data) <= limits.IMPORT_BYTES and (piece := _read_piece(stream)):
                data += piece
        except OSError as error:
            self._note(f"cannot read this: {error.strerror or error}. Save it as a file.", "<stdin>", "error")
            return
        self._converter.add_file(bytes(data), "<stdin>")

    def _read_folder(self, folder: str) -> None:
        counts_before = self._counts()
        passed_over = []
        for path in self._files_in(Path(folder)):
            was_read = is_known_suffix(path.suffix) and self._read_file(path, in_folder=True)
            if not was_read and not path.name.endswith(".toml"):
                passed_over.append(path.name)

        if self._counts() == counts_before:
            self._note(
                f"no creatures found in this folder. I can read {describe_formats()}.", folder, "error"
            )
        elif passed_over:
            self._note(
                f"passed over files with no creatures in them: {listed(passed_over)}.", folder, "warning"
            )

    def _files_in(self, top: Path) -> Iterator[Path]:
        """The plain files below a folder, without hidden ones and the locks of open Office files."""
        for path in files.walk(top, on_link=self._note_link, on_error=self._note_closed_folder):
            if not path.name.startswith(_OFFICE_LOCK_PREFIX) and files.is_file(path):
                yield path

    def _note_link(self, link: Path) -> None:
        message = "passed over this link to a folder. To import what is in it, name it in the command."
        self._note(message, files.shown(link), "warning")

    def _note_closed_folder(self, folder: Path, error: OSError) -> None:
        message = f"cannot open this folder: {error.strerror}. Check its permissions."
        self._note(message, files.shown(folder), "error")

    def _counts(self) -> tuple[int, int, int]:
        """Numbers that grow when reading has any result at all."""
        return len(self._converter.found), len(self._converter.books), len(self._converter.problems)

    def _read_file(self, path: Path, in_folder: bool) -> bool:
        """Gives False for a file in a folder that is of no known format, which is no fault."""
        shown = files.shown(path)
        try:
            data = read_bytes(path, limits.IMPORT_BYTES, shown)
        except InputError as error:
            self._converter.problems += error.problems
            return True
        return self._converter.add_file(data, shown, may_be_unknown=in_folder)

    def _write(self, found: FoundCreature) -> None:
        creature = self._converter.convert(found)
        if creature is None:
            self._report.skipped += 1
            return
        path = self._destination.folder / creature.file_name
        if not self._destination.save(creature.file_name, creature.toml.encode()):
            self._report.skipped += 1
            return
        self._converter.problems += creature.warnings(files.shown(path))
        self._report.imported[found.format] += 1
        self._report.kinds[creature.kind] += 1
        self._report.dropped.update(creature.dropped)
        if creature.attack_check.has_chart:
            self._report.charted += 1

    def _note(self, message: str, file: str, severity: Severity) -> None:
        self._converter.problems.append(Problem(message, file, severity=severity))


def _read_piece(stream: BinaryIO) -> bytes:
    """The next bytes, or none at the end.

    A buffered `read` would use up a terminal's Ctrl+D on a short piece, and then wait for another.
    """
    if isinstance(stream, io.BufferedReader):
        return stream.read1(_PIECE_BYTES)
    return stream.read(_PIECE_BYTES)
