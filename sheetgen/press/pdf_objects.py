"""Copying the objects of a PDF that pydyf wrote into another that it will write.

Each object is copied as bytes, and only the numbers in its references change. A general reader takes ten
times as long, as it parses every font's widths and every tag.
"""

import re
import zlib
from itertools import pairwise

import pydyf

from sheetgen.regexes import regex

# "(Eel \(elite\))", or "<feff0416>" for text that is not ASCII
STRING = rb"\((?:[^\\)]|\\(?s:.))*+\)|<feff[0-9a-f]*+>"
_STRING = regex(STRING)
# "12 0 R". Strings are matched first, so that nothing inside one is taken for a reference.
_REFERENCE = regex(STRING + rb"|(?<=[ \[])(?P<number>\d++) 0 R\b")
# "0000000250 00000 n", a row of the table of objects
_OFFSET = regex(rb"^(\d{10}) \d{5} [nf]", re.MULTILINE)
_START_OF_STREAM = b">>\nstream\n"
_HAS_AN_OFFSET = 1


class CopiedObject(pydyf.Object):  # type: ignore[misc]
    """An object that is already bytes."""

    data = b""


class SourcePdf:
    """The objects of a PDF, by their numbers."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        table_start = int(data[data.rindex(b"startxref") :].split()[1])
        table = data[table_start:]
        is_plain = table.startswith(b"xref")
        offsets = dict(enumerate(map(int, _OFFSET.findall(table)))) if is_plain else _packed_offsets(table)
        # Objects are written in the order of their numbers, so each ends where the next starts.
        self._spans = dict(zip(offsets, pairwise([*offsets.values(), table_start]), strict=True))
        self._packed: dict[int, bytes] = {}
        if not is_plain:
            self._packed = _unpacked(self[max(offsets)])
        self.catalog = self[number_after(b"/Root", table)]
        self.pages = numbers_in(self[number_after(b"/Pages", self.catalog)])

    def __getitem__(self, number: int) -> bytes:
        """What lies between "12 0 obj" and "endobj"."""
        if number in self._packed:
            return self._packed[number]
        start, end = self._spans[number]
        return self._data[start:end].partition(b"\n")[2].removesuffix(b"\nendobj\n")


class Copier:
    """Copies objects of `source` into `target`, each once, with all that they refer to."""

    def __init__(self, source: SourcePdf, target: pydyf.PDF) -> None:
        self._source = source
        self._target = target
        self._copies: dict[int, pydyf.Object] = {}
        self._unfilled: list[int] = []

    def stand_in(self, number: int, other: pydyf.Object) -> None:
        """References to that object will go to one that the target has, and it is not copied."""
        self._copies[number] = other

    def copy_of(self, number: int) -> pydyf.Object:
        """The copy has its number at once and its content at `fill`, as objects may refer to each other."""
        if number not in self._copies:
            self._copies[number] = CopiedObject()
            self._target.add_object(self._copies[number])
            self._unfilled.append(number)
        return self._copies[number]

    def renumbered(self, content: bytes) -> bytes:
        """An object or a part of one, with references to copies. A stream stays as it is, compressed."""
        if not content.endswith(b"endstream"):
            return _REFERENCE.sub(self._replace_reference, content)
        keys, start, stream = content.partition(_START_OF_STREAM)
        return _REFERENCE.sub(self._replace_reference, keys) + start + stream

    def fill(self) -> None:
        """Gives every copy its content."""
        while self._unfilled:
            number = self._unfilled.pop()
            self._copies[number].data = self.renumbered(self._source[number])

    def _replace_reference(self, found: re.Match[bytes]) -> bytes:
        if not found["number"]:
            return found[0]
        return bytes(self.copy_of(int(found["number"])).reference)


def has_key(key: bytes, keys: bytes) -> bool:
    """Here and below, what a user's text says is never taken for a key."""
    return key in _STRING.sub(b"", keys)


def number_after(key: bytes, keys: bytes) -> int:
    """The 5 of "/Contents 5 0 R", or of "/Count 5"."""
    found = re.search(key + rb" (\d+)", _STRING.sub(b"", keys))
    assert found
    return int(found[1])


def list_after(key: bytes, keys: bytes) -> bytes:
    """The "[5 0 R 6 0 R]" of "/K [5 0 R 6 0 R]", or nothing if there is no such key."""
    found = re.search(key + rb" (\[[^\]]*\])", _STRING.sub(b"", keys))
    return found[1] if found else b""


def numbers_in(keys: bytes) -> list[int]:
    """Of the objects that are referred to."""
    return [int(found["number"]) for found in _REFERENCE.finditer(keys) if found["number"]]


def _stream_of(content: bytes) -> tuple[bytes, bytes]:
    """An object's keys, and its stream uncompressed."""
    keys, _, stream = content.partition(_START_OF_STREAM)
    return keys, zlib.decompress(stream[: number_after(b"/Length", keys)])


def _packed_offsets(table: bytes) -> dict[int, int]:
    """From a table that is a stream. Its rows are a kind and an offset, and the last is its own."""
    keys, rows = _stream_of(table)
    widths = [int(width) for width in list_after(b"/W", keys)[1:-1].split()]
    offsets = {}
    for number, start in enumerate(range(0, len(rows), sum(widths))[:-1]):
        if rows[start] == _HAS_AN_OFFSET:
            offsets[number] = int.from_bytes(rows[start + 1 : start + 1 + widths[1]])
    return offsets


def _unpacked(object_stream: bytes) -> dict[int, bytes]:
    """The objects that have no stream share one. Its first line has the number and the start of each."""
    index, _, objects = _stream_of(object_stream)[1].partition(b"\n")
    figures = [int(figure) for figure in index.split()]
    spans = pairwise([*figures[1::2], len(objects) + 1])
    return {
        number: objects[start : end - 1] for number, (start, end) in zip(figures[::2], spans, strict=True)
    }
