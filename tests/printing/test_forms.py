import io

import pydyf
from pypdf import PdfReader

from sheetgen import units
from sheetgen.press.arrangement import Arrangement, Face, PaperCard
from sheetgen.press.placing import place_faces

LIKE_PDF = b"(a 3 0 R\nendobj\n>>\nstream\n 4 0 R\n0000000015 00000 n \nstartxref\n1"
FAMILY = "Odd) 3 0 R ("


def batch():
    """Two pages, with resources that refer to themselves, and text that looks like a PDF's structure."""
    pdf = pydyf.PDF()
    resources = pydyf.Dictionary({"Family": pydyf.String(FAMILY)})
    pdf.add_object(resources)
    inner = pydyf.Stream([LIKE_PDF], {"Resources": resources.reference})
    pdf.add_object(inner)
    resources["XObject"] = pydyf.Dictionary({"x1": inner.reference})
    for text in ("front", "back"):
        content = pydyf.Stream([f"% {text}"], compress=True)
        pdf.add_object(content)
        pdf.add_page(pydyf.Dictionary({"Contents": content.reference, "Resources": resources.reference}))
    written = io.BytesIO()
    pdf.write(written)
    return written.getvalue()


def placed(*titles):
    arrangement = Arrangement("single", units.read_paper("a4"), units.read_card_size("poker"))
    cards = [PaperCard(Face(batch(), 0), Face(batch(), 1), title, bookmark=True) for title in titles]
    pdf = place_faces(arrangement.pages(cards)[""], "Cards", arrangement.card, arrangement.bleed)
    return PdfReader(io.BytesIO(pdf), strict=True)


def test_faces_share_one_copy_of_their_resources_with_strings_and_streams_unchanged():
    front, back = (page["/Resources"]["/XObject"]["/Face0"] for page in placed("A").pages)
    assert (front.get_data(), back.get_data()) == (b"% front", b"% back")
    inner = front["/Resources"]["/XObject"]["/x1"]
    assert front.raw_get("/Resources") == back.raw_get("/Resources") == inner.raw_get("/Resources")
    assert front["/Resources"]["/Family"] == FAMILY
    assert inner.get_data() == LIKE_PDF


def test_bookmarks_keep_any_title_and_lead_to_their_pages():
    titles = ["Ogre :) \\", "Jötunn", "鬼 🐉"]
    reader = placed(*titles)
    assert [item.title for item in reader.outline] == titles
    assert [reader.get_destination_page_number(item) for item in reader.outline] == [0, 2, 4]
