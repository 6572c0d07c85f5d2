"""Joining tagged PDFs into one that keeps their tags and bookmarks.

Tags are the tree of headings, paragraphs and tables that a screen reader follows. pypdf's types do not
describe it, so its nodes are `Any` here.
"""

import io
from collections.abc import Container, Sequence
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import IndirectObject, NameObject, NumberObject

from sheetgen.press.saving import save_pdf


def join_pdfs(pdfs: Sequence[bytes], title: str, after_blank: Container[int] = ()) -> bytes:
    """One PDF with the pages of all, in order. `after_blank` has the indexes of those after a blank page."""
    writer = PdfWriter(clone_from=io.BytesIO(pdfs[0]))
    # Readers are kept alive, because the writer knows what it has copied from each by its id().
    readers = [PdfReader(io.BytesIO(pdf)) for pdf in pdfs[1:]]
    for index, reader in enumerate(readers, 1):
        if index in after_blank:
            writer.add_blank_page()
        first_page = len(writer.pages)
        pages = [writer.add_page(page) for page in reader.pages]
        _copy_tags(reader, writer, pages)
        _copy_bookmarks(reader, reader.outline, writer, first_page, None)
    return save_pdf(writer, title)


def _copy_tags(reader: PdfReader, writer: PdfWriter, new_pages: Sequence[PageObject]) -> None:
    source_tree: Any = reader.root_object["/StructTreeRoot"]
    target_tree: Any = writer.root_object["/StructTreeRoot"]

    # The parent tree is a flat list of pairs: a page's key, then the tags on that page.
    source_pairs = source_tree["/ParentTree"]["/Nums"]
    target_pairs = target_tree["/ParentTree"]["/Nums"]
    first_key = len(target_pairs) // 2
    for key, page in enumerate(new_pages, first_key):
        page[NameObject("/StructParents")] = NumberObject(key)

    source_tags = source_tree["/K"][0]["/K"]
    for tag in source_tags:
        # Cut loose from its old parent, or the copy would drag in that file's whole tree.
        del tag.get_object()["/P"]
    document = target_tree["/K"][0]
    for tag in source_tags:
        copy = tag.clone(writer)
        copy.get_object()[NameObject("/P")] = document
        document.get_object()["/K"].append(copy)

    for key, tags in zip(source_pairs[::2], source_pairs[1::2], strict=True):
        target_pairs.extend([NumberObject(first_key + key), tags.clone(writer)])


def _copy_bookmarks(
    reader: PdfReader, items: Any, writer: PdfWriter, first_page: int, parent: IndirectObject | None
) -> None:
    """Among `items`, a list holds the children of the bookmark before it."""
    previous = parent
    for item in items:
        if isinstance(item, list):
            _copy_bookmarks(reader, item, writer, first_page, previous)
        else:
            page = first_page + (reader.get_destination_page_number(item) or 0)
            previous = writer.add_outline_item(title=item.title, page_number=page, parent=parent)
