"""Joining tagged PDFs into one that keeps their tags, bookmarks and links.

Tags are the tree of headings, paragraphs and tables that a screen reader follows.
"""

import io
from collections.abc import Container, Sequence

import pydyf

from sheetgen.press.pdf_objects import (
    STRING,
    CopiedObject,
    Copier,
    SourcePdf,
    has_key,
    list_after,
    number_after,
    numbers_in,
)
from sheetgen.regexes import regex
from sheetgen.version import __version__

# "0 [37 0 R 39 0 R]" or "1 40 0 R": the key of a page or a link, and its tags
_KEY_AND_TAGS = regex(rb"(\d+) (\[[^\]]*\]|\d+ 0 R)")
# "/StructParents 0" of a page, or "/StructParent 1" of a link
_OWN_KEY = regex(rb"(?<=/StructParent)(s?) (\d+)")
# "(top) [5 0 R /XYZ 0 792 0]", an anchor in the catalog
_NAME_AND_PLACE = regex(rb"(%b) (\[\d+ 0 R /XYZ [^\]]*\])" % STRING)
# "/Dest (top)", of a link to that anchor
_LINK_TO_ANCHOR = regex(rb"/Dest (%b)" % STRING)


def join_pdfs(pdfs: Sequence[bytes], title: str, after_blank: Container[int] = ()) -> bytes:
    """One PDF with the pages of all, in order. `after_blank` has the indexes of those after a blank page."""
    joined = _Joined()
    for index, pdf in enumerate(pdfs):
        if index in after_blank:
            joined.add_blank_page()
        joined.add(SourcePdf(pdf))
    return joined.written(title)


class _Joined:
    """The PDF so far. Its catalog, and the keys at the top of its tags, are those of the first source."""

    def __init__(self) -> None:
        self._pdf = pydyf.PDF()
        self._tags = pydyf.Array()
        # The parent tree is a flat list of pairs: a page's key, then the tags on that page.
        self._pairs = pydyf.Array()
        self._parent_tree = pydyf.Dictionary({"Nums": self._pairs})
        self._outline = pydyf.Dictionary({"Type": "/Outlines", "Count": 0})
        self._tag_root = CopiedObject()
        self._document = CopiedObject()
        self._catalog = CopiedObject()
        for each in (self._parent_tree, self._outline, self._tag_root, self._document):
            self._pdf.add_object(each)
        self._last_bookmark: pydyf.Object | None = None
        self._paper = b""

    def add_blank_page(self) -> None:
        """It is as large as the page before it."""
        keys = {"Type": "/Page", "Parent": self._pdf.pages.reference, "MediaBox": self._paper}
        self._pdf.add_page(pydyf.Dictionary({**keys, "Resources": pydyf.Dictionary()}))

    def add(self, source: SourcePdf) -> None:
        copier = Copier(source, self._pdf)
        root = number_after(b"/StructTreeRoot", source.catalog)
        parent_tree = number_after(b"/ParentTree", source[root])
        [document] = numbers_in(list_after(b"/K", source[root]))
        copier.stand_in(number_after(b"/Pages", source.catalog), self._pdf.pages)
        copier.stand_in(root, self._tag_root)
        copier.stand_in(parent_tree, self._parent_tree)
        copier.stand_in(document, self._document)
        self._add_bookmarks(source, copier)

        tags = list_after(b"/K", source[document])
        if not self._catalog.data:
            self._catalog.data = copier.renumbered(source.catalog)
            self._tag_root.data = copier.renumbered(source[root])
            self._document.data = copier.renumbered(source[document].replace(b"/K " + tags, b""))
        self._tags.append(copier.renumbered(tags)[1:-1])
        first_key = len(self._pairs) // 2
        for key, own_tags in _KEY_AND_TAGS.findall(copier.renumbered(source[parent_tree])):
            self._pairs.extend([first_key + int(key), own_tags])
        self._add_pages(source, copier, first_key)

    def _add_pages(self, source: SourcePdf, copier: Copier, first_key: int) -> None:
        pages = []
        links: list[pydyf.Object] = []
        for number in source.pages:
            page = copier.copy_of(number)
            self._pdf.pages["Kids"].extend([page.number, 0, "R"])
            self._pdf.pages["Count"] += 1
            self._paper = list_after(b"/MediaBox", source[number])
            pages.append(page)
            links += map(copier.copy_of, numbers_in(list_after(b"/Annots", source[number])))
        copier.fill()
        _point_at_places(links, source, copier)
        for each in pages + links:
            each.data = _OWN_KEY.sub(lambda key: b"%b %d" % (key[1], first_key + int(key[2])), each.data)

    def _add_bookmarks(self, source: SourcePdf, copier: Copier) -> None:
        """Those at the top are a chain, which goes on from the last source's."""
        if not has_key(b"/Outlines", source.catalog):
            return
        number = number_after(b"/Outlines", source.catalog)
        copier.stand_in(number, self._outline)
        first = copier.copy_of(number_after(b"/First", source[number]))
        last = copier.copy_of(number_after(b"/Last", source[number]))
        copier.fill()
        if self._last_bookmark:
            _add_key(self._last_bookmark, b"/Next", first.reference)
            _add_key(first, b"/Prev", self._last_bookmark.reference)
        self._last_bookmark = last
        self._outline.setdefault("First", first.reference)
        self._outline["Last"] = last.reference
        self._outline["Count"] += number_after(b"/Count", source[number])

    def written(self, title: str) -> bytes:
        """With no date, one input gives the same bytes."""
        pdf = self._pdf
        _add_key(self._document, b"/K", self._tags.data)
        if not has_key(b"/Outlines", self._catalog.data):
            _add_key(self._catalog, b"/Outlines", self._outline.reference)
        self._catalog.number = pdf.catalog.number
        pdf.catalog = pdf.objects[pdf.catalog.number] = self._catalog
        pdf.info.update(Title=pydyf.String(title), Producer=pydyf.String(f"sheetgen {__version__}"))
        written = io.BytesIO()
        pdf.write(written, version=b"1.7")
        return written.getvalue()


def _point_at_places(links: list[pydyf.Object], source: SourcePdf, copier: Copier) -> None:
    """A link gets its anchor's place instead of its name, as one template gives all sheets the same names."""
    places = dict(_NAME_AND_PLACE.findall(source.catalog))
    for link in links:
        if (found := _LINK_TO_ANCHOR.search(link.data)) and found[1] in places:
            link.data = link.data.replace(found[0], b"/Dest " + copier.renumbered(places[found[1]]))


def _add_key(dictionary: pydyf.Object, key: bytes, value: bytes) -> None:
    dictionary.data = b"<<%b %b%b" % (key, value, dictionary.data.removeprefix(b"<<"))
