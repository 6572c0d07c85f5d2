"""The rows of a SQLite file from a stranger. It is read in memory, and none of its own SQL is run."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing

from sheetgen import limits
from sheetgen.importers.errors import FileError

Row = dict[str, object]

MAGIC = b"SQLite format 3\0"
_JOURNAL_MODE = slice(18, 20)
_NO_WRITE_AHEAD_LOG = b"\1\1"


def read_tables(data: bytes, names: Iterable[str]) -> dict[str, list[Row]]:
    """The rows of those of the named tables that the file has. Raises FileError."""
    image = bytearray(data)
    # A database in memory cannot have such a log.
    image[_JOURNAL_MODE] = _NO_WRITE_AHEAD_LOG
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            database.deserialize(image)
            for setting in ("trusted_schema = OFF", "cell_size_check = ON", "query_only = ON"):
                database.execute(f"PRAGMA {setting}")
            return {name: _rows_of(database, name) for name in names if _is_plain_table(database, name)}
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        raise FileError(f"cannot read this database: {error}. Download it again.") from None


def _is_plain_table(database: sqlite3.Connection, name: str) -> bool:
    """False also for a view, a virtual table or one with computed columns, as reading those runs code."""
    found = database.execute("SELECT type, rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchall()
    if len(found) != 1 or found[0][0] != "table" or not found[0][1]:
        return False
    columns = database.execute(f"PRAGMA table_xinfo({name})").fetchall()
    return not any(is_hidden for *_, is_hidden in columns)


def _rows_of(database: sqlite3.Connection, name: str) -> list[Row]:
    cursor = database.execute(f"SELECT * FROM {name}")
    columns = [column[0] for column in cursor.description]
    rows: list[Row] = []
    size = 0
    for values in cursor:
        row: Row = {
            key: value
            for key, value in zip(columns, values, strict=True)
            if isinstance(value, str | int | float)
        }
        rows.append(row)
        # A column's default is stored once, so the rows may be far larger than the file.
        size += sum(len(value) if isinstance(value, str | bytes) else 1 for value in values)
        if len(rows) > limits.DATABASE_ROWS or size > limits.IMPORT_BYTES:
            raise FileError(
                f"the table {name} is over the limit of {limits.DATABASE_ROWS:,} rows or "
                f"{limits.IMPORT_BYTES // limits.MEGABYTE} MB. Split the database up."
            )
    return rows
