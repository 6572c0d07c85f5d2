"""One book on the shelf, and look-ups in its index."""

import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sheetgen.problems import InputError
from sheetgen.source.folding import fold_name

INDEX_FILE = "index.sqlite"
SOURCES_FOLDER = "sources"
_LISTED_COLUMNS = "kind, name, system, cr, kind_line, tags"


@dataclass(frozen=True)
class BookInfo:
    """What is said of a book as a whole."""

    name: str
    """As it is typed in commands and in sheetgen.toml, such as "srd-2014"."""
    title: str = ""
    system: str = ""
    """Empty if its entries are of several systems, or of none."""
    edition: int | None = None
    """For 5e: 2014 or 2024, if it is known."""
    licence: str = ""
    attribution: str = ""
    """The notice that a printed page must carry, if any."""


@dataclass(frozen=True)
class BookEntry:
    """One entry of a book."""

    kind: str
    name: str
    system: str = ""
    cr: str = ""
    """As it is typed, such as "1/4"."""
    kind_line: str = ""
    """What kind of thing it is, such as "Small humanoid, neutral evil"."""
    tags: tuple[str, ...] = ()
    toml: str = ""
    """A whole TOML file that holds only this entry. Empty in a listing."""


@dataclass(frozen=True)
class Book:
    """A book on the shelf. Its look-ups raise InputError if the index is damaged."""

    info: BookInfo
    folder: Path
    """Holds the index and the source files. Nothing in it ever changes."""
    importer: str
    """The version of the importers that made the index."""
    added: int
    """When it was first added, in nanoseconds. It orders the shelf."""

    def find(self, name: str, kinds: Sequence[str]) -> list[BookEntry]:
        """The entries of that name and any of those kinds, with their TOML, in the book's order."""
        query = f"SELECT {_LISTED_COLUMNS}, toml FROM entries JOIN texts USING (id) WHERE folded = ?"
        # A name from the command line may hold bytes that are not text, which SQLite refuses.
        folded = fold_name(name).encode(errors="replace").decode()
        return [entry for entry in self._entries(f"{query} ORDER BY id", folded) if entry.kind in kinds]

    def listing(self) -> list[BookEntry]:
        """Every entry, without its TOML, in the book's order."""
        return self._entries(f"SELECT {_LISTED_COLUMNS}, '' FROM entries ORDER BY id")

    def counts(self) -> dict[str, int]:
        """How many entries there are of each kind, the most first."""
        return dict(self._rows("SELECT kind, count(*) FROM entries GROUP BY kind ORDER BY 2 DESC, 1"))

    def check(self) -> None:
        """Reads the whole index, to see whether it is sound."""
        if self._rows("PRAGMA quick_check") != [("ok",)]:
            raise self._damaged()

    def _entries(self, query: str, *values: str) -> list[BookEntry]:
        try:
            return [
                BookEntry(kind, name, system, cr, kind_line, tuple(json.loads(tags)) if tags else (), toml)
                for kind, name, system, cr, kind_line, tags, toml in self._rows(query, *values)
            ]
        except (ValueError, TypeError):
            raise self._damaged() from None

    def _rows(self, query: str, *values: str) -> list[Any]:
        import sqlite3

        address = f"{(self.folder / INDEX_FILE).as_uri()}?mode=ro&immutable=1"
        try:
            with closing(sqlite3.connect(address, uri=True)) as index:
                return index.execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError):
            raise self._damaged() from None

    def _damaged(self) -> InputError:
        name = self.info.name
        return InputError(
            f'the index of the book "{name}" is damaged. Run "sheetgen books add {name}" to make it again.'
        )
