"""The frame of an encounter sheet, tried with made-up blocks and read back from the PDF."""

import io
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from pypdf import PdfReader

from sheetgen.blocks import CHECK_BOX, TICK, Box, Card, Prose, Track, Verdict
from sheetgen.render.fight.names import short_names
from sheetgen.render.fonts import text_width
from tests.sheets.made_up import (
    PARTY,
    Ready,
    band,
    chart,
    fight,
    page_texts,
    panel,
    printed,
    spells,
    tracker_row,
    typesetter,
    words,
)

OLD_TEMPLATES = Path(__file__).parents[1] / "compatibility/frozen/templates"
VERDICT = Verdict("Deadly", ("for four of level 7", "**Cass** is most at risk"))


def places(pdf, text):
    """The left, the top and the right of the text wherever it is on the front, from the top down."""
    page = pypdfium2.PdfDocument(pdf)[0]
    letters = page.get_textpage()
    search = letters.search(text, match_case=True)
    found = []
    while hit := search.get_next():
        first, last = (letters.get_charbox(index, loose=True) for index in (hit[0], sum(hit) - 1))
        found.append((first[0], page.get_height() - first[3], last[2]))
    return sorted(found, key=lambda place: (round(place[1]), place[0]))


def body_size(pdf):
    sizes = {}

    def measure(text, matrix, text_matrix, _font, size):
        sizes[text.strip()] = round(abs(size * matrix[0] * text_matrix[0]), 2)

    PdfReader(io.BytesIO(pdf)).pages[0].extract_text(visitor_text=measure)
    return sizes["They run when the chief falls."]


@pytest.fixture(scope="module")
def small():
    panels = [
        panel("Chief", band(PARTY, 1, name="A Very Long Halberd"), spells(2)),
        panel("Guard", band(PARTY, 1, by_players=True, more="It *also* trips.")),
    ]
    return fight(panels, charts=[(chart(PARTY[:2], 1),)], verdict=VERDICT)


@pytest.fixture(scope="module")
def small_pdf(small):
    return printed(small)


def test_a_small_fight_takes_one_side_in_larger_type_with_room_to_write(small_pdf):
    [text] = page_texts(small_pdf)
    for words_ in ("Deadly for four of level 7", "It also trips.", "The Ford: one throw", "Floored."):
        assert words_ in text
    assert "Unused" not in text
    assert body_size(small_pdf) > 9
    assert places(small_pdf, "Borin")[0][1] - places(small_pdf, "Ayla")[0][1] > 22


def test_the_verdict_is_beside_the_title(small_pdf):
    [(left, top, _)] = places(small_pdf, "Deadly")
    _, title_top, title_right = places(small_pdf, "The Ford")[0]
    assert left > title_right
    assert abs(top - title_top) < 15


def test_the_columns_of_all_bands_line_up(small_pdf):
    for text in ("10 ft.", "(1d10+3)", "/19"):
        one, other = places(small_pdf, text)
        assert one[0] == pytest.approx(other[0], abs=0.1)


def test_marks_come_from_a_font_of_our_own(small_pdf):
    assert f"{TICK * 3} {CHECK_BOX * 3}" in page_texts(small_pdf)[0]
    fonts = PdfReader(io.BytesIO(small_pdf)).pages[0]["/Resources"]["/Font"].values()
    names = [font.get_object()["/BaseFont"] for font in fonts]
    assert all("Sheetgen" in name for name in names), names
    [(left, _, right), *_] = places(small_pdf, CHECK_BOX * 5)
    assert right - left == pytest.approx(text_width(CHECK_BOX * 5) * body_size(small_pdf), rel=0.02)


def test_tables_and_titles_are_tagged_in_reading_order(small_pdf):
    def tags(node):
        yield node["/S"]
        for kid in node["/K"]:
            if isinstance(kid.get_object(), dict):
                yield from tags(kid.get_object())

    pdf = PdfReader(io.BytesIO(small_pdf))
    found = tags(pdf.root_object["/StructTreeRoot"]["/K"][0].get_object())
    outline = " ".join(tag[1:] for tag in found if tag in ("/H1", "/H2", "/Table"))
    assert outline == "H1 Table H2 Table H2 Table H2 H2 Table"
    _, [chief, guard, *_] = pdf.outline
    assert chief.top > guard.top


def test_copied_templates_of_an_old_release_give_the_same_page(small, small_pdf):
    old = printed(small, templates=OLD_TEMPLATES)
    assert page_texts(old) == page_texts(small_pdf)
    assert places(old, "/19")[0][0] == pytest.approx(places(small_pdf, "/19")[0][0], abs=1)


def test_with_no_party_and_no_charts_there_are_no_columns_and_no_back():
    pdf = printed(fight([panel("Wolf", band((), 1))], party=()))
    assert "one throw" not in "".join(page_texts(pdf))
    assert places(pdf, "+5")[0][2] > 570


def test_each_individual_has_a_space_and_a_track_does_not_wrap():
    track = Track("", tuple(Box(f"b{number}") for number in range(10, 34)))
    rows = [replace(tracker_row("Ayla", is_character=True), pools=(track,)), tracker_row("Ant", 20)]
    pdf = printed(fight([], rows=rows))
    assert all(f"{number}: 11" in page_texts(pdf)[0] for number in range(1, 21))
    assert places(pdf, "b10")[0][1] == pytest.approx(places(pdf, "b33")[0][1])


def test_a_panel_that_does_not_fit_the_front_is_whole_on_the_back():
    panels = [panel(name, Prose(words(name, 250))) for name in ("First", "Second")]
    front, back = page_texts(printed(fight(panels, charts=[(chart(PARTY[:1], 1),)]), "a5"))
    assert words("First", 250) in front
    assert words("Second", 250) in back
    assert "Floored." in front
    assert "The Ford: one throw" in back


def test_a_panel_taller_than_a_side_is_continued_under_its_header():
    tall = panel("Lich", band(PARTY, 12, more=words("more", 50)))
    front, back = page_texts(printed(fight([tall]), "a5"))
    assert back.startswith("Lich continued YOU ROLL the d20 that hits Ayla Borin Cass Durga Spear")
    assert (front + back).count(words("more", 50)) == 12


def test_a_reach_too_long_for_its_column_joins_the_effect():
    usual = band(PARTY, 3)
    long = replace(
        usual.rows[0], name="Gale", reach="560 ft., in a cylinder that is 560 ft. wide and 40 ft. high"
    )
    pdf = printed(fight([panel("Giant", replace(usual, rows=(*usual.rows, long)))], rules=()))
    assert "40 ft. high · 8 (1d10+3)" in page_texts(pdf)[0]
    assert places(pdf, "560 ft., in")[0][0] == pytest.approx(places(pdf, "10 ft.")[0][0], abs=0.1)


def test_type_shrinks_only_to_save_a_sheet():
    def result(count):
        pdf = printed(fight([panel("Talker", Prose(words("word", count)))], party=()), "5x6in")
        return len(page_texts(pdf)), body_size(pdf)

    assert result(500) == (2, 8.5)
    sides, size = result(640)
    assert sides == 2
    assert 8 <= size < 8.5


def test_a_crowd_with_long_names_loses_nothing_on_small_paper_in_large_print():
    party = tuple(
        f"Sir Aldric the {word} of Westmarch" for word in ("Bold", "Bald", *words("Heir", 6).split())
    )
    monster = panel("Half-Dragon Vampire Spawn of the Ninth Circle", band(party, 1))
    sheet = fight([monster], party, [(chart(party[:1], 1, top=400),)], verdict=VERDICT)
    text = " ".join(page_texts(printed(sheet, "a5", "large-print")))
    assert all(need in text.split() for need in ("11", "18", "33", "400"))


def test_the_audit_finds_text_that_a_theme_cuts_off(tmp_path):
    theme = tmp_path / "cut.css"
    theme.write_text(
        ".band td { max-height: 1em; overflow: hidden; white-space: nowrap; word-spacing: 30em }"
    )
    sheet = fight([panel("Wolf", band((), 1))], party=())
    batch = typesetter("letter", str(theme), None).typeset([Ready(sheet)], tagged=True)
    assert "does not fit its space" in batch.parts[0].findings[0].message


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Bo", "Sir Aldric of Westmarch"], ["Bo", "Aldric"]),
        (["Sir Aldric the Bold", "Sir Aldric the Bald"], ["Bold", "Bald"]),
        (["Maximiliana", "Maximiliano"], ["Max…1", "Max…2"]),
        (["Bo", "Maximiliana 1", "Maximiliana 2"], ["Bo", "Max…1", "Max…2"]),
        (["Bo", "Maximiliana", "Maximiliana (2)"], ["Bo", "Maxi…", "Max…2"]),
        (["Maximiliana 2", "Maximiliano 2"], ["Ma…[1]", "Ma…[2]"]),
    ],
)
def test_a_repeated_name_is_short_and_like_no_other(names, short):
    assert list(short_names(names, 3.5).values()) == short


def test_a_spare_table_is_given_up_before_any_row():
    def result(rows):
        sheet = fight([panel("Chief", band(PARTY, 2))], charts=[(chart(PARTY, 2),)], may_shorten_charts=True)
        spare = Card("Seldom", (chart(PARTY, rows),), is_spare=True)
        sheet = replace(sheet, fight=replace(sheet.fight, overleaf=(*sheet.fight.overleaf, spare)))
        texts = page_texts(printed(sheet, "5x6in"))
        return len(texts), "Seldom" in "".join(texts), "only plain rows" in "".join(texts)

    assert result(1) == (2, True, False)
    assert result(12) == (2, False, False)


def test_charts_lose_rows_only_if_that_saves_a_sheet():
    def result(rows):
        sheet = fight(
            [panel("Chief", band(PARTY, 2))], charts=[(chart(PARTY, rows),)], may_shorten_charts=True
        )
        texts = page_texts(printed(sheet, "5x6in"))
        return len(texts), " advantage" in " ".join(texts), "only plain rows" in "".join(texts)

    assert result(2) == (2, True, False)
    assert result(12) == (2, False, True)
