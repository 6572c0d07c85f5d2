"""Where the shelf is, and which books are on it. docs/architecture.md gives the layout of its folder."""

import json
import os
from dataclasses import dataclass, fields
from pathlib import Path

from sheetgen.problems import InputError, Problem
from sheetgen.project.shelf.book import Book, BookInfo
from sheetgen.regexes import regex

FORMAT = 1
FORMAT_FILE = "shelf.json"
RECORD_FILE = "book.json"
# "copy-k3x9_a1q"
_COPY_NAME = regex(r"copy-\w+")


@dataclass(frozen=True)
class Catalog:
    """What is on the shelf."""

    books: tuple[Book, ...]
    """In the order that they were first added, so that a new book never hides an older one's entry."""
    problems: tuple[Problem, ...] = ()
    """A warning for each book that cannot be used, or one for the whole shelf."""

    def named(self, name: str) -> Book | None:
        """The book of that name, if it is on the shelf."""
        return next((book for book in self.books if book.info.name == name), None)


def shelf_folder() -> Path:
    """The folder of the shelf, which may not exist."""
    if chosen := os.environ.get("SHEETGEN_DATA_DIR"):
        return Path(os.path.expanduser(chosen)).absolute() / "books"  # noqa: PTH111 (the method may raise)
    from platformdirs import user_data_path

    return user_data_path("sheetgen", appauthor=False) / "books"


def read_catalog() -> Catalog:
    """The books on the shelf. It opens no index, and never raises, as most runs need no book."""
    shelf = shelf_folder()
    try:
        check_format(shelf)
        folders = book_folders(shelf)
    except InputError as error:
        return Catalog((), (Problem(str(error), severity="warning"),))
    books = []
    problems = []
    for folder in folders:
        if book := read_book(folder):
            books.append(book)
        else:
            message = (
                f'the record of the book "{folder.name}" is damaged, so the book is not used. '
                f'Run "sheetgen books add {folder.name}" to make it again.'
            )
            problems.append(Problem(message, severity="warning"))
    books.sort(key=lambda book: (book.added, book.info.name))
    return Catalog(tuple(books), tuple(problems))


def book_folders(shelf: Path) -> list[Path]:
    """The folders that have a book's record, whether or not it can be read."""
    try:
        folders = [folder for folder in shelf.iterdir() if not folder.name.startswith(".")]
        return sorted(folder for folder in folders if (folder / RECORD_FILE).exists())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise _unreadable(shelf, error) from None


def check_format(shelf: Path) -> None:
    """Raises InputError unless the shelf is new, or is in a format that this version knows."""
    try:
        found = json.loads((shelf / FORMAT_FILE).read_bytes())["format"]
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise _unreadable(shelf, error) from None
    except (ValueError, LookupError, TypeError, RecursionError):
        found = None
    if type(found) is not int or found < 1:
        raise InputError(
            f"{shelf / FORMAT_FILE} is damaged, so no book is used. Delete that file: the books are kept."
        )
    if found > FORMAT:
        raise InputError(
            f"the shelf of books in {shelf} has format {found}, and this sheetgen knows only format "
            f"{FORMAT}, so it leaves the shelf alone. Upgrade sheetgen, or set SHEETGEN_DATA_DIR to "
            "another folder."
        )


def read_book(folder: Path) -> Book | None:
    """The book in a folder of the shelf, or None if its record is missing or damaged."""
    try:
        record = json.loads((folder / RECORD_FILE).read_bytes())
        about = {field.name: record[field.name] for field in fields(BookInfo) if field.name != "name"}
        copy, importer, added = record["copy"], record["importer"], record["added"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    texts = [copy, importer, *(value for key, value in about.items() if key != "edition")]
    if not all(isinstance(text, str) for text in texts) or not _COPY_NAME.fullmatch(copy):
        return None
    if not isinstance(added, int) or not isinstance(about["edition"], int | None):
        return None
    return Book(BookInfo(folder.name, **about), folder / copy, importer, added)


def _unreadable(shelf: Path, error: OSError) -> InputError:
    return InputError(f"cannot read the shelf of books in {shelf}: {error.strerror}. Check its permissions.")
