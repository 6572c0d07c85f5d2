import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from pypdf import PdfReader

from sheetgen.press import pango
from tests import pdfs
from tests.pdfs import creature


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_a_png_for_each_face_under_safe_distinct_names(run, write):
    write(creature("../A/B") + creature("../a/b", 250) + creature("CON"))
    assert run("cards", "--format", "png", "--dpi", 100, "-o", "art").exit_code == 0
    assert names("art") == ["a-b-1.png", "a-b-2-1.png", "a-b-2-2.png", "con-entry-1.png"]
    with Image.open("art/a-b-1.png") as image:
        assert (image.size, image.mode) == ((250, 350), "RGB")


def test_print_shop_pngs_keep_text_inside_the_cut(run, write):
    write(creature("Full", 150, ac=12, cr=3))
    assert run("cards", "--format", "png", "--bleed", "0.125in").exit_code == 0
    assert names("output/cards") == ["full-1.png", "full-2.png"]
    with Image.open("output/cards/full-1.png") as image:
        left, top, right, bottom = ImageChops.invert(image).getbbox()
        assert image.size == (825, 1125)
    assert min(left, top, 825 - right, 1125 - bottom) >= 72


def saved_objects(path):
    return json.loads(Path(path).read_text())["ObjectStates"]


def sheet_image(url):
    return Image.open(Path("output") / Path(url).parent.name / Path(url).name)


def test_a_tabletop_deck_refers_to_cells_of_its_sheets(run):
    assert run("deck", "--format", "tts").exit_code == 0
    [deck] = saved_objects("output/deck-critical-effects/deck-critical-effects.json")
    cards, sheet = deck["ContainedObjects"], deck["CustomDeck"]["1"]
    assert deck["Name"] == "DeckCustom"
    assert deck["DeckIDs"] == [card["CardID"] for card in cards]
    assert [card["CardID"] for card in cards[2:4]] == [100, 101]
    assert len(cards) == 18
    assert sheet["BackIsHidden"]
    assert not sheet["UniqueBack"]
    assert 2 <= sheet["NumWidth"] <= 10
    assert 2 <= sheet["NumHeight"] <= 7
    with sheet_image(sheet["FaceURL"]) as faces, sheet_image(sheet["BackURL"]) as back:
        assert faces.mode == "RGB"
        assert max(faces.size) <= 4096
        assert faces.size == (back.width * sheet["NumWidth"], back.height * sheet["NumHeight"])


def test_tabletop_monsters_have_their_own_backs_and_one_card_is_no_deck(run, write):
    write(creature("One") + creature("Two", 250))
    assert run("cards", "--format", "tts").exit_code == 0
    sheet = saved_objects("output/cards/cards.json")[0]["CustomDeck"]["1"]
    with sheet_image(sheet["FaceURL"]) as faces, sheet_image(sheet["BackURL"]) as backs:
        assert sheet["UniqueBack"]
        assert faces.size == backs.size
    assert run("cards", "--format", "tts", "--only", "One").exit_code == 0
    assert saved_objects("output/cards/cards.json")[0]["Name"] == "Card"


@pytest.fixture
def no_pango(monkeypatch):
    def fail(name):
        print("a banner")  # noqa: T201
        raise OSError("cannot load library 'libgobject-2.0-0'")

    monkeypatch.setattr(pango, "import_module", fail)


def test_without_pango_the_message_gives_the_fix_and_html_still_works(run, write, no_pango):
    write(creature("A <b>", 300, melee="bite +1 (1d6)", image="art.png"))
    Image.new("RGB", (9, 9)).save("input/art.png")
    result = run("cards")
    assert result.exit_code == 1
    assert re.fullmatch(r'sheetgen: error: .*Pango.*Install .*"--format html".*\n', result.output)
    assert run("build", "--format", "html").exit_code == 0
    for name in ("cards", "sheet"):
        html = Path(f"output/{name}.html").read_text()
        assert re.findall(r"word\d+", html) == pdfs.numbered_words(300)
        assert "A &lt;b&gt;" in html
        assert set(re.findall(r'(?:src=|url\()"(\w+):', html)) == {"data"}


@pytest.mark.parametrize(("system", "fix"), [("Darwin", "brew install pango"), ("Windows", "MSYS2")])
def test_the_fix_is_for_the_users_system(system, fix):
    assert fix in pango.remedy(system)


def test_json_has_the_exact_tables(run, write):
    write('[effect]\nname = "Sword"\ndamage = "1d8+6"\nattacks = 3\ncritical = 2')
    assert run("cards", "-o", "tables.json").exit_code == 0
    tables = json.loads(Path("tables.json").read_text())
    [entry] = tables["entries"]
    assert (tables["format"], entry["kind"], entry["name"]) == (1, "effect", "Sword")
    assert (entry["faces"][-2:], entry["mean"]) == ([49, 84], "153/4")


def test_sheets_keep_their_tags_and_bookmarks_when_joined(run, write):
    write(creature("Alpha", melee="bite +1 (1d6)") + creature("Beta"))
    assert run("sheet").exit_code == 0
    reader = PdfReader("output/sheet.pdf")
    assert pdfs.bookmarks("output/sheet.pdf") == ["Alpha", "Beta", "Pathfinder", "Using the charts"]
    assert reader.root_object["/MarkInfo"]["/Marked"]
    numbers = reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    by_key = dict(zip(numbers[::2], numbers[1::2], strict=True))
    for page in reader.pages:
        elements = by_key[page["/StructParents"]]
        assert len(elements) == page.get_contents().get_data().count(b"/MCID")
        assert {each.get_object().raw_get("/Pg").idnum for each in elements} == {
            page.indirect_reference.idnum
        }


@pytest.mark.parametrize(
    ("options", "size"), [((), (612, 792)), (("--bleed", "3mm", "--offset", "1,2mm"), (792, 612))]
)
def test_the_calibration_page_lies_as_the_cards_do(run, options, size):
    assert run("calibrate", "--paper", "letter", *options).exit_code == 0
    front, back = pdfs.page_texts("output/calibrate.pdf")
    assert pdfs.page_sizes("output/calibrate.pdf") == [size] * 2
    assert "100 mm" in front
    assert ("long short" if size[0] < size[1] else "short long") in re.sub(
        r"Printer.*?light.*?(?=long|short)", "", back
    )
    assert ("moved by 1,2mm" in back) == bool(options)


def test_font_tools_are_imported_only_where_harfbuzz_cannot_subset(tmp_path):
    (tmp_path / "troll.toml").write_text(creature("Troll"))
    script = """
import sys, sheetgen
sheetgen.build("troll.toml", "harfbuzz", cache=False)
import weasyprint.pdf.fonts as fonts
assert ("fontTools.subset" in sys.modules) == (not fonts.harfbuzz_subset)
fonts.harfbuzz_subset = None
sheetgen.build("troll.toml", "fonttools", cache=False)
assert sys.modules["fontTools.subset"].__file__
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=tmp_path)
    assert pdfs.pixels(tmp_path / "fonttools/cards.pdf") == pdfs.pixels(tmp_path / "harfbuzz/cards.pdf")
