"""Getting a book's source files: from the user's disk, from the network, or from the shelf."""

import hashlib
import os
import urllib.parse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from sheetgen import files, limits
from sheetgen.file_names import slug
from sheetgen.importers.books.download import DownloadError, UnreachableError, download
from sheetgen.importers.detection import is_known_suffix
from sheetgen.problems import InputError, Problem
from sheetgen.project.shelf import catalog
from sheetgen.project.shelf.book import SOURCES_FOLDER
from sheetgen.project.shelf.offers import Offer, OfferedFile
from sheetgen.project.workspace import SETTINGS_FILE, project_root
from sheetgen.source.decoding import read_bytes

Progress = Callable[[str, int, int], None]
"""Is told what is being done, how much of it is done, and how much there is, or 0 if that is not known."""

_OFFICE_LOCK_PREFIX = "~$"


@dataclass(frozen=True)
class BookFile:
    """One file that a book is read from."""

    data: bytes
    shown: str
    """Its name in messages."""
    is_in_folder: bool = False
    """Whether it was only found in a folder, and so may have nothing to do with the book."""

    @cached_property
    def sha256(self) -> str:
        """Its checksum, by which the files of the books on offer are known."""
        return hashlib.sha256(self.data).hexdigest()


@dataclass
class Sources:
    """A book's files, by the relative paths that they have on the shelf."""

    files: dict[str, BookFile] = field(default_factory=dict)
    passed_over: list[str] = field(default_factory=list)
    """The names of the files and links in a folder that were not opened."""
    _bytes: int = 0

    def add(self, path: str, source: BookFile) -> None:
        """Adds a file, in a numbered folder if its path is taken. Raises InputError past the limits."""
        self._bytes += len(source.data)
        if self._bytes > limits.BOOK_BYTES or len(self.files) >= limits.ENTRIES:
            raise InputError(
                f"this book is over the limit of {limits.BOOK_BYTES // limits.MEGABYTE} MB "
                f"or {limits.ENTRIES:,} files. Split it into several books."
            )
        if path in self.files:
            path = f"{len(self.files)}/{path}"
        self.files[path] = source


def is_address(argument: str) -> bool:
    """Whether an argument is a URL, and not a path."""
    return "://" in argument


def is_toml(path: str) -> bool:
    """Whether a file is in sheetgen's own format, by its name."""
    return path.lower().endswith(".toml")


def file_name(argument: str) -> str:
    """The last part of a path; or of an address, made safe as a file's name."""
    if not is_address(argument):
        return Path(os.path.abspath(argument)).name  # noqa: PTH100 (resolve() would follow links)
    path = PurePosixPath(urllib.parse.unquote(argument.split("#")[0].split("?")[0]))
    if path.suffix:
        return f"{slug(path.stem)}.{slug(path.suffix)}"
    return slug(path.stem)


def gather(arguments: Sequence[str], progress: Progress) -> Sources:
    """The files at paths and addresses. Raises InputError if any cannot be had."""
    sources = Sources()
    for argument in dict.fromkeys(arguments):
        if is_address(argument):
            sources.add(file_name(argument), _fetch(argument, progress))
        elif os.path.isdir(argument):  # noqa: PTH112 (is_dir() raises on a name too long)
            for path in _files_in(Path(argument), sources.passed_over):
                sources.add(path.relative_to(argument).as_posix(), _read(path, is_in_folder=True))
        else:
            sources.add(file_name(argument), _read(Path(argument)))
    if any(map(is_toml, sources.files)) and SETTINGS_FILE not in sources.files:
        # TOML files may leave their system to their project's settings.
        for path in map(Path, arguments):
            if path.exists() and (settings := project_root(path) / SETTINGS_FILE).is_file():
                sources.add(SETTINGS_FILE, _read(settings))
                break
    return sources


def kept_sources(name: str) -> Sources:
    """The files that the shelf keeps of a book. With its record damaged, those of its newest copy."""
    folder = catalog.shelf_folder() / name
    if book := catalog.read_book(folder):
        copies = [book.folder]
    else:
        copies = sorted(folder.glob("copy-*"), key=lambda copy: copy.stat().st_mtime)
    sources = Sources()
    if copies:
        top = copies[-1] / SOURCES_FOLDER
        for path in sorted(top.rglob("*")):
            if path.is_file():
                sources.add(path.relative_to(top).as_posix(), _read(path))
    return sources


def offered_sources(offer: Offer, progress: Progress) -> Sources:
    """The files of a book on offer. Only those that the shelf does not have whole are downloaded."""
    kept = {source.sha256: source for source in kept_sources(offer.info.name).files.values()}
    sources = Sources()
    for file in offer.files:
        sources.add(file.name, kept.get(file.sha256) or _fetch_offered(offer, file, progress))
    return sources


def _files_in(folder: Path, passed_over: list[str]) -> Iterator[Path]:
    def refuse(closed: Path, error: OSError) -> None:
        message = f"cannot open this folder: {error.strerror}. Check its permissions."
        raise InputError(Problem(message, files.shown(closed)))

    for path in files.walk(folder, on_link=lambda link: passed_over.append(link.name), on_error=refuse):
        is_known = is_toml(path.name) or is_known_suffix(path.suffix)
        if is_known and path.is_file() and not path.name.startswith(_OFFICE_LOCK_PREFIX):
            yield path
        else:
            passed_over.append(path.name)


def _read(path: Path, is_in_folder: bool = False) -> BookFile:
    shown = files.shown(path)
    return BookFile(read_bytes(path, limits.IMPORT_BYTES, shown), shown, is_in_folder)


def _fetch(address: str, progress: Progress) -> BookFile:
    name = file_name(address)
    try:
        return BookFile(
            download(address, limits.IMPORT_BYTES, partial(progress, f"Downloading {name}")), name
        )
    except DownloadError as error:
        raise InputError(
            f"{_failure(address, error)} To add it by hand, save the file with a browser, "
            'and run "sheetgen books add FILE".'
        ) from None


def _fetch_offered(offer: Offer, file: OfferedFile, progress: Progress) -> BookFile:
    try:
        data = download(offer.address(file), file.size, partial(progress, f"Downloading {file.name}"))
        source = BookFile(data, file.name)
        if source.sha256 != file.sha256:
            raise DownloadError("its checksum is wrong, so it is not the file that was expected")
    except DownloadError as error:
        raise InputError(f"{_failure(file.name, error)} {by_hand(offer)}") from None
    return source


def _failure(what: str, error: DownloadError) -> str:
    question = " Is this computer online?" if isinstance(error, UnreachableError) else ""
    return f"cannot download {what}: {error}.{question} No book was added or changed."


def by_hand(offer: Offer) -> str:
    """How to add a book on offer with no download by sheetgen."""
    addresses = "".join(f"\n  {offer.address(file)}" for file in offer.files)
    return (
        f"To add {offer.info.name} by hand, save these files in a new folder, "
        f'and run "sheetgen books add FOLDER":{addresses}'
    )
