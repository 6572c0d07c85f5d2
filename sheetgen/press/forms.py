"""Copying a page of a batch's PDF into another PDF as a form, which is a drawing that any page can place.

A batch is written by pydyf with a plain table of its objects, so each object is copied as bytes, and only the
numbers in its references change. A general reader takes ten times as long, as it parses every font's widths.
"""

import re

import pydyf

# "12 0 R". Strings are matched first, so that nothing inside one is taken for a reference.
_REFERENCE = re.compile(rb"\((?:[^\\)]|\\.)*+\)|(?<=[ \[])(?P<number>\d++) 0 R\b", re.DOTALL)
# "0000000250 00000 n", a row of the table of objects
_OFFSET = re.compile(rb"^(\d{10}) \d{5} [nf]", re.MULTILINE)
_START_OF_STREAM = b">>\nstream\n"


class _CopiedObject(pydyf.Object):  # type: ignore[misc]
    data = b""


class FormCopier:
    """Copies pages of `source` into `target`. What they share, such as a font, is copied once."""

    def __init__(self, source: bytes, target: pydyf.PDF) -> None:
        self._source = source
        self._target = target
        table_start = int(source[source.rindex(b"startxref") :].split()[1])
        table = source[table_start:]
        # Objects are written in the order of their numbers, so each ends where the next starts.
        self._offsets = [*map(int, _OFFSET.findall(table)), table_start]
        catalog = self._object(_number_after(b"/Root", table))
        page_tree = self._object(_number_after(b"/Pages", catalog))
        self._pages = [int(found["number"]) for found in _REFERENCE.finditer(page_tree)]
        self._copies: dict[int, _CopiedObject] = {}
        self._unfilled: list[int] = []

    def form_of(self, page_index: int, box: pydyf.Array) -> bytes:
        """Adds a form that draws the part of that page inside `box`, and gives a reference to it."""
        page = self._object(self._pages[page_index])
        resources = self._reference_to_copy(_number_after(b"/Resources", page))
        keys = b"<</Type /XObject/Subtype /Form/BBox %b/Resources %b" % (box.data, resources)
        form = _CopiedObject()
        form.data = keys + self._renumbered(_number_after(b"/Contents", page)).removeprefix(b"<<")
        self._target.add_object(form)
        while self._unfilled:
            number = self._unfilled.pop()
            self._copies[number].data = self._renumbered(number)
        return bytes(form.reference)

    def _object(self, number: int) -> bytes:
        """What lies between "12 0 obj" and "endobj"."""
        whole = self._source[self._offsets[number] : self._offsets[number + 1]]
        return whole.partition(b"\n")[2].removesuffix(b"\nendobj\n")

    def _renumbered(self, number: int) -> bytes:
        """The object, with references to copies. A stream stays as it is, still compressed."""
        keys, start, stream = self._object(number).partition(_START_OF_STREAM)
        return _REFERENCE.sub(self._replace_reference, keys) + start + stream

    def _replace_reference(self, found: re.Match[bytes]) -> bytes:
        if not found["number"]:
            return found[0]
        return self._reference_to_copy(int(found["number"]))

    def _reference_to_copy(self, number: int) -> bytes:
        """The copy has its number at once and its content later, as objects may refer to each other."""
        if number not in self._copies:
            self._copies[number] = _CopiedObject()
            self._target.add_object(self._copies[number])
            self._unfilled.append(number)
        return bytes(self._copies[number].reference)


def _number_after(key: bytes, keys: bytes) -> int:
    """The 5 of "/Contents 5 0 R"."""
    found = re.search(key + rb" (\d+) 0 R", keys)
    assert found
    return int(found[1])
