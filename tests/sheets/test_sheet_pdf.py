"""Encounter sheets, read back from their PDFs. A layout takes seconds, so there are few."""

from pathlib import Path

from pypdf import PdfReader

from tests import pdfs
from tests.pdfs import creature


def test_an_ordinary_fight_fits_one_tagged_sheet(run, write, tmp_path):
    write((Path(__file__).parent / "fifth.toml").read_bytes())
    result = run("sheet", "--only", "the drowned hollow", "--paper", "letter", "--strict", "-o", "fight.pdf")
    assert result.exit_code == 0, result.output
    pdf = PdfReader(tmp_path / "fight.pdf")
    assert len(pdf.pages) == 2

    sizes = {}

    def measure(text, matrix, text_matrix, _font, size):
        sizes[text.strip()] = abs(size * matrix[0] * text_matrix[0])

    text = " ".join(" ".join(page.extract_text(visitor_text=measure) for page in pdf.pages).split())
    assert sizes["The hounds scatter once the dragon falls."] >= 8.49
    for words in ("Durga", "Miasma", "at home under water", "#8 · 11", "a round in one throw"):
        assert words in text

    assert pdf.root_object["/MarkInfo"]["/Marked"]
    assert "/StructTreeRoot" in pdf.root_object
    assert pdf.viewer_preferences.print_scaling == "/None"
    assert pdf.metadata.title == "The Drowned Hollow"
    titles = ["The Drowned Hollow", "Fen Hound ×8", "Peat Giant", "Young Mire Dragon"]
    assert pdfs.bookmarks(tmp_path / "fight.pdf")[:4] == titles


def test_each_encounter_starts_a_sheet_and_the_file_may_be_replaced(run, write, tmp_path):
    fights = [f'[[encounter]]\nname = "{name}"\ncreatures = ["Newt"]\n' for name in ("Dawn", "Dusk")]
    write(creature("Newt") + "".join(fights))
    assert "1 page. Print one- or two-sided." in run("sheet", "--only", "Dawn", "-o", "fight.pdf").output
    result = run("sheet", "--only", "Dawn", "--only", "Dusk", "-o", "fight.pdf")
    assert (
        "3 pages, with 1 left blank so that each encounter starts a sheet. Print two-sided." in result.output
    )
    assert [text[:4] for text in pdfs.page_texts(tmp_path / "fight.pdf")] == ["Dawn", "", "Dusk"]
    said = run("sheet", "-o", "all.pdf").output
    assert f"The last {len(pdfs.page_texts(tmp_path / 'all.pdf')) - 3} are rules pages. Print" in said
