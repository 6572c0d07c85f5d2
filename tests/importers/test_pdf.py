"""PDF books, written here line by line. A line is (x, y from the top, text, font, size)."""

import io
import random

import pydyf
import pytest

from sheetgen import limits

FONTS = {"plain": "Helvetica", "bold": "Helvetica-Bold", "serif": "Times-Roman"}
LEFT, RIGHT = 50, 320
BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage."
LORE = ["The ferrymen tell of lights on the water,", "and of voices that call from the reeds."]


def pdf(*pages):
    document = pydyf.PDF()
    fonts = pydyf.Dictionary()
    for key, name in FONTS.items():
        fonts[key] = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": f"/{name}"})
    for lines in pages:
        stream = pydyf.Stream()
        for x, y, text, font, size in lines:
            # A bar parts a lead in bold from the rest of its line.
            lead, _, rest = text.rpartition("|")
            stream.begin_text()
            stream.set_text_matrix(1, 0, 0, 1, x, 792 - y)
            for part, part_font in ((lead and f"{lead} ", "bold"), (rest, font)):
                stream.set_font_size(part_font, size)
                stream.show_text_string(part)
            stream.end_text()
        document.add_object(stream)
        page = {"Type": "/Page", "Parent": document.pages.reference, "Contents": stream.reference}
        page |= {"MediaBox": pydyf.Array([0, 0, 612, 792]), "Resources": pydyf.Dictionary({"Font": fonts})}
        document.add_page(pydyf.Dictionary(page))
    written = io.BytesIO()
    document.write(written)
    return written.getvalue()


def block(name, ac=13):
    lines = [
        "Medium beast, unaligned",
        f"Armor Class|{ac}",
        "Hit Points|22 (4d8 + 4)",
        "Speed|30 ft.",
        "Challenge|1 (200 XP)",
        "Slick Hide.|The beast has advantage on every check",
        "that it makes to escape a grapple.",
        "Actions",
        "Bite.|Melee Weapon Attack: +5 to hit, reach 5 ft., one tar-",
        "get. Hit: 7 (1d8 + 3) piercing damage.",
    ]
    return [(name, "bold", 14), *((text, "plain", 11 if text == "Actions" else 9) for text in lines)]


def column(x, lines, top=80):
    return [(x, top + 12 * index, *line) for index, line in enumerate(lines)]


def assert_whole(creature, ac=13):
    assert (creature["ac"], creature["hp"]) == (ac, "22 (4d8+4)")
    assert creature["action"] == [{"name": "Bite", "text": BITE}]
    assert [trait["name"] for trait in creature["trait"]] == ["Slick Hide"]


@pytest.mark.parametrize("edges", [(LEFT, RIGHT), (10, 250, 490)])
def test_columns_are_read_by_place_and_not_in_the_order_drawn(attempt, edges):
    lines = [line for x in edges for line in column(x, block(f"Eel {'I' * (edges.index(x) + 1)}", x // 10))]
    random.Random(1).shuffle(lines)
    # Three columns need smaller type.
    scale = 0.8 if len(edges) == 3 else 1
    _, creatures = attempt(
        pdf([(x * scale, y, text, font, size * scale) for x, y, text, font, size in lines])
    )
    assert len(creatures) == len(edges)
    for number, x in enumerate(edges, 1):
        assert_whole(creatures[f"eel-{'i' * number}"], x // 10)


@pytest.mark.parametrize("cut", [1, 3, 7, 10])
def test_a_block_goes_on_over_a_page_without_its_heads_and_feet(imported, cut):
    def page(number, lines):
        furniture = [(LEFT, 35, "Beasts of the Fen", "plain", 8), (300, 765, str(number), "plain", 8)]
        return furniture + column(LEFT, lines)

    creature = imported(pdf(page(1, block("Eel")[:cut]), page(2, block("Eel")[cut:])))
    assert_whole(creature)
    assert "Fen" not in str(creature)


def test_a_full_width_block_comes_after_both_columns(attempt):
    wide = [*block("Pike", 15)[:-2], (f"Bite.|{BITE}", "plain", 9)]
    page = column(LEFT, block("Eel")) + column(RIGHT, block("Newt", 11)) + column(LEFT, wide, top=230)
    _, creatures = attempt(pdf(page))
    for name, ac in (("eel", 13), ("newt", 11), ("pike", 15)):
        assert_whole(creatures[name], ac)


def test_a_wide_block_in_two_columns_is_not_mixed_with_the_columns_above(attempt):
    page = column(LEFT, block("Eel")) + column(RIGHT, block("Newt", 11))
    page += column(LEFT, block("Pike", 15)[:8], top=260) + column(RIGHT, block("Pike")[8:], top=260)
    _, creatures = attempt(pdf(page))
    for name, ac in (("eel", 13), ("newt", 11), ("pike", 15)):
        assert_whole(creatures[name], ac)


@pytest.mark.parametrize("font", ["serif", "plain"])
def test_a_sidebar_does_not_end_a_block(attempt, font):
    sidebar = [("Fen Tales", "bold", 14), *((text, font, 9) for text in LORE)]
    lines = [*block("Eel")[:8], *sidebar, *block("Eel")[8:], *block("Newt")]
    eel = attempt(pdf(column(LEFT, lines)))[1]["eel"]
    assert eel["action"] == [{"name": "Bite", "text": BITE}]
    assert " ".join(LORE) in str(eel["description" if font == "serif" else "trait"])


def test_small_capitals_and_shadows_are_mended(imported):
    name = [(LEFT, 66, "N ", "bold", 16), (LEFT + 11.6, 66, "EWT", "bold", 12)]
    shadow = [(x + 0.5, y + 0.5, *rest) for x, y, *rest in name]
    assert imported(pdf(name + column(LEFT, block("")[1:]) + shadow))["name"] == "Newt"


def test_a_name_in_random_capitals_is_mended(imported):
    assert imported(pdf(column(LEFT, block("eEl of tHe fen"))))["name"] == "Eel of the Fen"


def test_a_book_on_the_shelf_remembers_its_pages(run, write):
    write(pdf(*(column(LEFT, block(name)) for name in ("Eel", "Newt"))), "fen.pdf")
    for arguments in (("fen.pdf", "--pages", "2"), ("fen",)):
        assert "1 creature" in run("books", "add", *arguments).stdout


def test_a_small_bold_name_above_a_choice_of_sizes(imported):
    top = [("EEL", "bold", 9), ("Medium, Large, or Huge Creature", "plain", 9)]
    creature = imported(pdf(column(LEFT, top + block("")[2:])))
    assert (creature["name"], creature["kind"]) == ("Eel", "Medium, Large, or Huge Creature")


def test_a_footnote_mark_is_no_part_of_a_number(attempt):
    _, creatures = attempt(pdf([*column(LEFT, block("Eel")), (LEFT + 66, 101, "2", "plain", 6)]))
    assert creatures["eel"]["ac"] == "13²"


def test_pages_are_chosen(attempt):
    book = pdf(*(column(LEFT, block(name)) for name in ("Eel", "Newt", "Pike", "Toad")))
    assert set(attempt(book, "--pages", "1, 3-")[1]) == {"eel", "pike", "toad"}
    assert "has no page 9: its last is 4" in attempt(book, "--pages", "2-9")[0].stderr
    for typed in ("0", "3-2", "ii", "1,,2"):
        assert attempt(book, "--pages", typed)[0].exit_code == 2


def test_a_block_that_the_range_cuts_gets_a_warning(attempt):
    book = pdf(column(LEFT, block("Eel")[:8]), column(LEFT, block("Eel")[8:]))
    assert '"Eel" on page 1: it may go on to page 2' in attempt(book, "--pages", "1")[0].stderr


def test_a_second_edition_block_is_read_and_an_empty_page_is_named(attempt):
    texts = ["Perception +7", "AC 18; Fort +8, Ref +9, Will +5", "HP 30", "Speed 25 feet"]
    other = [("BOG IMP CREATURE 2", "bold", 14), *((text, "plain", 9) for text in texts)]
    result, creatures = attempt(pdf(column(LEFT, block("Eel")), [], column(LEFT, other)))
    assert_whole(creatures["eel"])
    imp = creatures["bog-imp"]
    assert (imp["system"], imp["level"], imp["ac"], imp["hp"]) == ("pathfinder-2e", 2, 18, 30)
    assert "passed over page 2, as without text" in result.stderr


def test_a_pdf_that_cannot_be_read_says_why(refused):
    book = pdf(column(LEFT, block("Eel")))
    lock = b"/Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U (%s)>> /Root" % (b"o" * 32, b"u" * 32)
    assert "locked" in refused(book.replace(b"/Root", lock))
    assert "damaged" in refused(book[:200])
    assert "may be a scan" in refused(pdf([], []))
    assert "garbled" in refused(pdf(column(LEFT, [("Dupru Fodvv Vshhg Dfwlrqv", "plain", 9)] * 20)))
    assert "no stat blocks" in refused(pdf(column(LEFT, [(text, "plain", 9) for text in LORE * 3])))


@pytest.mark.parametrize("limit", ["PDF_PAGES", "PDF_CHARACTERS", "PDF_PAGE_CHARACTERS"])
def test_limits(refused, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    assert "limit of 1" in refused(pdf(*[column(LEFT, block("Eel"))] * 2))


def test_no_page_is_read_of_a_book_with_too_many_characters(refused, monkeypatch):
    read = []
    monkeypatch.setattr(limits, "PDF_CHARACTERS", 1000)
    monkeypatch.setattr("sheetgen.importers.formats.pdf.extraction._words_by_turn", read.append)
    assert "limit of 1,000" in refused(pdf(*[column(LEFT, block("Eel"))] * 20))
    assert not read
