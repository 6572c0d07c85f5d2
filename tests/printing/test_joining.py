"""Joined PDFs, as another library reads them."""

import io

import pytest
from pypdf import PdfReader

from sheetgen.press.joining import join_pdfs

PLAIN = "<p>No heading"
TWO_PAGES = '<h1>Eel (5 0 R)</h1><h2>Żmij</h2><h1 style="break-before: page">Newt</h1>'
LINKED = '<h1 id="a">Toad</h1><p><a href="#a">Back</a>'


@pytest.fixture(scope="module")
def pdfs():
    from weasyprint import HTML

    return {html: HTML(string=html).write_pdf(pdf_tags=True) for html in (PLAIN, TWO_PAGES, LINKED)}


@pytest.fixture
def joined(pdfs):
    parts = [pdfs[html] for html in (PLAIN, TWO_PAGES, LINKED, TWO_PAGES)]
    return PdfReader(io.BytesIO(join_pdfs(parts, "Fen", after_blank={1})), strict=True)


def test_pages_and_bookmarks_keep_their_order(joined):
    firsts = [page.extract_text()[:3] for page in joined.pages]
    assert firsts == ["No ", "", "Eel", "New", "Toa", "Eel", "New"]
    assert joined.pages[1].mediabox == joined.pages[0].mediabox
    assert joined.metadata.title == "Fen"

    def listed(item):
        if isinstance(item, list):
            return [listed(each) for each in item]
        return item.title, joined.get_destination_page_number(item)

    assert listed(joined.outline) == [
        *[("Eel (5 0 R)", 2), [("Żmij", 2)], ("Newt", 3), ("Toad", 4)],
        *[("Eel (5 0 R)", 5), [("Żmij", 5)], ("Newt", 6)],
    ]
    assert joined.root_object["/Outlines"]["/Count"] == 7


def test_each_page_and_link_finds_its_own_tags(joined):
    root = joined.root_object["/StructTreeRoot"]
    pairs = root["/ParentTree"]["/Nums"]
    assert pairs[::2] == list(range(7))
    tags_of = dict(zip(pairs[::2], pairs[1::2], strict=True))
    [document] = root["/K"]
    for page in (joined.pages[0], *joined.pages[2:]):
        for tag in tags_of[page["/StructParents"]]:
            assert tag.get_object().raw_get("/Pg") == page.indirect_reference
    for tag in document.get_object()["/K"]:
        assert tag.get_object().raw_get("/P") == document
    [link] = joined.pages[4]["/Annots"]
    assert tags_of[link.get_object()["/StructParent"]].get_object()["/S"] == "/Link"


@pytest.mark.parametrize("anchor", ["top", "Żmij", "a (b", "/Outlines", "/StructTreeRoot 2 0 R /K [ >>"])
def test_a_link_leads_to_the_anchor_of_its_own_sheet(pdfs, anchor):
    from weasyprint import HTML

    html = f'<a href="#{anchor}">On</a><p id="{anchor}" style="break-before: page">Here'
    linked = HTML(string=html).write_pdf(pdf_tags=True)
    joined = PdfReader(io.BytesIO(join_pdfs([linked, pdfs[LINKED], linked], "Fen")), strict=True)
    pages = [page.indirect_reference for page in joined.pages]
    links = [link.get_object() for page in joined.pages for link in page.get("/Annots", [])]
    assert [pages.index(link["/Dest"][0]) for link in links] == [1, 2, 4]
    assert [bookmark.title for bookmark in joined.outline] == ["Toad"]
