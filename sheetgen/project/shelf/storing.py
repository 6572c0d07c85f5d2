"""Putting a book on the shelf, and taking one off. Each takes effect in one rename, and needs no lock."""

import contextlib
import json
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from sheetgen.file_names import slug
from sheetgen.problems import InputError, quoted, suggestion
from sheetgen.project.shelf import catalog
from sheetgen.project.shelf.book import INDEX_FILE, SOURCES_FOLDER, Book, BookEntry, BookInfo
from sheetgen.source.merging import fold_name

# The texts are apart, so that a listing reads few pages.
_SCHEMA = """
PRAGMA journal_mode = OFF;
CREATE TABLE entries (
    id INTEGER PRIMARY KEY, kind TEXT, name TEXT, folded TEXT, system TEXT, cr TEXT, kind_line TEXT, tags TEXT
);
CREATE INDEX by_name ON entries (folded);
CREATE TABLE texts (id INTEGER PRIMARY KEY, toml TEXT);
"""
_ABANDONED_SECONDS = 24 * 60 * 60


def check_name(name: str) -> None:
    """Raises InputError unless the name is safe as a folder's on every system."""
    if name != slug(name):
        raise InputError(
            f"{quoted(name)} cannot be a book's name. Use lower-case letters, digits and hyphens, "
            f'such as "{slug(name)}".'
        )


def write_book(
    info: BookInfo,
    entries: Iterable[BookEntry],
    sources: Mapping[str, bytes] | None = None,
    importer: str = "",
) -> Book:
    """Puts a book on the shelf, in the place of any of that name. A failure leaves the shelf as it was.

    `sources` has the files that it was read from, by relative path.
    """
    check_name(info.name)
    shelf = catalog.shelf_folder()
    catalog.check_format(shelf)
    with _workshop(shelf) as workshop:
        copy = Path(tempfile.mkdtemp(prefix="copy-", dir=workshop))
        _write_index(copy / INDEX_FILE, entries)
        for name, data in (sources or {}).items():
            path = copy / SOURCES_FOLDER / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        if not (shelf / catalog.FORMAT_FILE).exists():
            _write_json({"format": catalog.FORMAT}, workshop / catalog.FORMAT_FILE)
            (workshop / catalog.FORMAT_FILE).replace(shelf / catalog.FORMAT_FILE)
        return _swap_in(info, copy, shelf / info.name, importer)


def remove_book(name: str) -> None:
    """Takes a book off the shelf with its source files, even if it is damaged."""
    shelf = catalog.shelf_folder()
    catalog.check_format(shelf)
    names = [folder.name for folder in catalog.book_folders(shelf)]
    if name not in names:
        remedy = suggestion(name, names) or ' "sheetgen books" lists them.'
        raise InputError(f"no book on the shelf is named {quoted(name)}.{remedy}")
    with _workshop(shelf) as workshop:
        (shelf / name).rename(workshop / name)


@contextlib.contextmanager
def _workshop(shelf: Path) -> Iterator[Path]:
    """A hidden folder on the shelf's own disk, which is deleted afterwards."""
    try:
        shelf.mkdir(parents=True, exist_ok=True)
        _delete_abandoned(shelf.glob(".work-*"))
        with tempfile.TemporaryDirectory(prefix=".work-", dir=shelf, ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            f"cannot change the shelf of books in {shelf}: {getattr(error, 'strerror', None) or error}. "
            "Check its permissions and the free space, or set SHEETGEN_DATA_DIR to another folder."
        ) from None


def _swap_in(info: BookInfo, copy: Path, folder: Path, importer: str) -> Book:
    """Moves a finished copy into the book's folder, and then points the record at it."""
    earlier = catalog.read_book(folder)
    book = Book(info, folder / copy.name, importer, earlier.added if earlier else time.time_ns())
    record = copy.with_name(catalog.RECORD_FILE)
    _write_json({**asdict(info), "copy": copy.name, "importer": importer, "added": book.added}, record)
    folder.mkdir(exist_ok=True)
    copy.rename(book.folder)
    try:
        record.replace(folder / catalog.RECORD_FILE)
    except OSError:
        shutil.rmtree(book.folder, ignore_errors=True)
        raise
    # Any other recent copy may be that of an `add` which is running now.
    if earlier:
        shutil.rmtree(earlier.folder, ignore_errors=True)
    _delete_abandoned(other for other in folder.glob("copy-*") if other != book.folder)
    return book


def _delete_abandoned(folders: Iterable[Path]) -> None:
    """Clears away what a killed run left."""
    for folder in folders:
        with contextlib.suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(folder)


def _write_json(value: object, path: Path) -> None:
    path.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")


def _write_index(path: Path, entries: Iterable[BookEntry]) -> None:
    with contextlib.closing(sqlite3.connect(path)) as index:
        index.executescript(_SCHEMA)
        for number, entry in enumerate(entries):
            tags = json.dumps(entry.tags) if entry.tags else ""
            row = (entry.kind, entry.name, fold_name(entry.name), entry.system, entry.cr, entry.kind_line)
            index.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (number, *row, tags))
            index.execute("INSERT INTO texts VALUES (?, ?)", (number, entry.toml))
        index.commit()
