import re

import pytest
from pypdf import PdfReader

from sheetgen import bundled, units
from sheetgen.render.theme import Appearance
from tests import pdfs
from tests.pdfs import creature, numbered_words

CARDS = "output/cards.pdf"
BRUTE = {"ac": 17, "hp": 40, "melee": "bite +8 (1d8+5), 2 claws +8 (1d6+5 plus grab)"}


def test_an_ability_longer_than_a_card_flows_on_to_titled_numbered_faces(faces):
    pages = faces(creature("Long Tale", 900))
    assert re.findall(r"word\d+", " ".join(pages)) == numbered_words(900)
    assert len(pages) > 3
    for number, page in enumerate(pages, 1):
        assert "Long Tale" in page
        assert f"{number}/{len(pages)}" in page


def test_words_wider_than_a_card_wrap_even_beside_emphasis(faces):
    long = "Abcdefghij" * 15
    toml = creature(long, kind=long, notes=f"**bold**{long}, *{long}*.", cr=f"5 {long}", hp=f"5 ({long})")
    assert "".join("".join(faces(toml, "--size", "mini")).split()).count("Abcdefghij") >= 6 * 14


def test_the_first_face_has_the_fight_and_both_charts_are_whole_on_its_back(faces):
    front, back, *_ = faces(creature("Brute", 250, **BRUTE))
    assert re.search(r"17 AC 40 HP.*Bite \+8: 9 \(1d8\+5\).*word0", front)
    assert re.search("CINEMATIC.*EXACT", back)
    assert len(re.findall(r"\d+(?: \d+\+| any){2}(?: \d+){12}", back)) == 12


@pytest.mark.parametrize("size", ["mini", "poker"])
def test_both_halves_of_a_three_digit_row_are_on_one_face(faces, size):
    pages = faces(creature("Titan", melee="6 slams +20 (8d10+30)", cr=20), "--size", size)
    rows = [re.findall(r"(\d\d) (?:\d+\+|any)", page) for page in pages]
    assert sum(len(set(each)) for each in rows) == len({ac for each in rows for ac in each}) == 12


@pytest.mark.parametrize(("words", "count", "size"), [(20, 1, 7), (157, 2, 7), (330, 2, 6.5), (400, 3, 7)])
def test_type_has_one_size_and_shrinks_only_to_save_a_card(faces, words, count, size):
    assert len(faces(creature("Tale", words))) == count
    assert round(1.6 * size, 2) == max(pdfs.type_sizes(CARDS))  # The title is sized by the body.


def test_users_text_stays_text(faces):
    name = "<b>A & B {{ 7*7 }}"
    notes = "2d6*2 + 1d4*3, an *unclosed <i>star, _under_ C:/x &amp; [a](b) `c` # d"
    first, second = faces(creature(name, notes=notes) + creature("Next", notes="plain **strong** *slanted*"))
    assert name in first
    assert notes in first
    assert second == "Next NOTES plain strong slanted"


def test_lists_keep_their_own_numbers(faces):
    [face] = faces(
        '[[effect]]\nname="E"\ndamage="1d6"\nworking=false\nnotes="""Steps:\n3. three\n7. seven\n- last"""'
    )
    assert "Steps: 3. three 7. seven – last" in face


def test_dice_do_not_break_across_lines(faces):
    faces(creature("Dicey", notes=" ".join(f"{'x' * (n % 7)} 2d6 + 6" for n in range(60))))
    lines = PdfReader(CARDS).pages[0].extract_text().splitlines()
    assert sum(" ".join(line.split()).count("2d6 + 6") for line in lines) == 60


def test_other_alphabets_are_drawn_in_our_fonts(faces):
    letters = "Ő ā ế Ж Ω"
    [face] = faces(creature(letters, kind=letters, notes=f"*{letters}* ***{letters}***"))
    assert face.count(letters) == 4
    form = PdfReader(CARDS).pages[0]["/Resources"]["/XObject"]["/Face0"]
    names = [font.get_object()["/BaseFont"] for font in form["/Resources"]["/Font"].values()]
    assert all("Sheetgen" in name or "Source" in name for name in names), names


def test_a_glyph_that_no_font_has_is_named_with_its_entry(run, write):
    write(creature("Plain") + creature("Odd", notes="X").replace("X", "\U0010fffd"))
    result = run("cards")
    assert result.exit_code == 0
    assert re.fullmatch(
        r'input.game.toml:4: warning: creature "Odd": no font has .*U\+10FFFD.*\n', result.stderr
    )


@pytest.mark.parametrize(
    ("css", "cause"),
    [
        ("article { height: 2in; overflow: hidden }", "lost|does not fit"),
        ("p { white-space: nowrap }", "does not fit"),
        ("article { margin-left: -1in }", "does not fit"),
    ],
)
def test_the_audit_names_an_entry_whose_text_is_lost_or_overflows(run, write, tmp_path, css, cause):
    write(creature("Tale", 400))
    result = run("cards", "--theme", write(css, "bad.css"))
    assert result.exit_code == 1
    assert re.search(f'game.toml:1: error: creature "Tale": .*({cause})', result.stderr)
    assert not (tmp_path / CARDS).exists()


def test_a_theme_may_hide_text_on_purpose(faces, write):
    assert faces(creature("A", kind="secret"), "--theme", write(".subtitle { display: none }", "a.css")) == [
        "A"
    ]


@pytest.mark.parametrize(
    ("size", "theme"),
    [
        *zip(units.CARD_SIZES, ["classic", "low-ink", "large-print"] * 3, strict=True),
        ("mini", "large-print"),
        ("6x4in", "classic"),
    ],
)
def test_every_size_is_true_and_keeps_every_word(faces, size, theme):
    pages = faces(creature("Brute", 150, **BRUTE), "--size", size, "--theme", theme)
    card = units.read_card_size(size)
    assert set(pdfs.page_sizes(CARDS)) == {(round(float(card.width), 2), round(float(card.height), 2))}
    assert re.findall(r"word\d+", " ".join(pages)) == numbered_words(150)
    assert min(pdfs.type_sizes(CARDS)) >= (7.9 if theme == "large-print" else 6.49)


def test_copies_bookmarks_and_the_request_not_to_scale(run, write):
    write(creature("Pair", count=2) + creature("None", count=0) + creature("Long", 400) + creature("Pair"))
    result = run("cards", "--paper", "a4", "--flip", "short")
    assert result.stdout.startswith(
        "output/cards.pdf: 5 cards on 2 pages. Print on A4, two-sided, flipped on the short"
    )
    assert pdfs.bookmarks(CARDS) == ["Pair", "Long", "Pair"]
    assert pdfs.text(CARDS).count("Pair") == 3
    preferences = PdfReader(CARDS).viewer_preferences
    assert (preferences["/PrintScaling"], preferences["/Duplex"]) == ("/None", "/DuplexFlipShortEdge")


def test_manual_writes_fronts_and_backs_apart(run, write):
    write(creature("Long", 250))
    assert run("cards", "--layout", "manual", "-o", "set.pdf").exit_code == 0
    assert "1/2" in pdfs.text("set-fronts.pdf")
    assert "2/2" in pdfs.text("set-backs.pdf")


def test_the_description_prints_only_with_lore(faces):
    toml = creature("A", description="Born in the fen.")
    assert "fen" not in faces(toml)[0]
    assert "Born in the fen." in faces(toml, "--lore")[0]


def test_the_shortcuts_for_bundled_styles_change_nothing(run, monkeypatch):
    arguments = [
        "build",
        bundled.EXAMPLES,
        "--only",
        "*e*r*",
        "--only",
        "The Sunken Belfry",
        "--no-cache",
        "--jobs",
        1,
    ]
    assert run(*arguments, "-o", "quick").exit_code == 0
    monkeypatch.setattr(Appearance, "is_bundled", False)
    monkeypatch.setattr("sheetgen.press.engine.plain_css.is_plain", lambda css: False)
    assert run(*arguments, "-o", "plain").exit_code == 0
    for name in ("cards.pdf", "sheet.pdf"):
        assert pdfs.pixels(f"quick/{name}") == pdfs.pixels(f"plain/{name}")


def test_a_charts_heading_wraps_wherever_its_name_ends(run, write):
    lines = (f"maul +9 (2d6) or hand cross{'i' * letters} +4 (1d6)" for letters in range(14))
    write("".join(creature(f"Newt {n}", melee=line) for n, line in enumerate(lines)))
    result = run("cards", "--size", "mini", "--theme", "large-print")
    assert result.exit_code == 0, result.output
