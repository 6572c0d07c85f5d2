import pytest
from pypdf import PdfReader

from sheetgen import api
from sheetgen.api import previews
from tests import pdfs

CARDS = "output/cards.pdf"
ADVICE = "Each back comes before its front."
DECK = """
[[deck]]
name = "Omens"
card = [{ name = "Crow", text = "Bad luck.", count = 2 }, { name = "Lark", text = "Good luck." }]
"""


def bookmarked_pages(path):
    reader = PdfReader(path)
    return {item.title: reader.get_destination_page_number(item) for item in reader.outline}


def test_a_shop_gets_the_same_pages_with_each_pair_swapped_whatever_is_in_the_cache(run, write):
    write(pdfs.creature("Short", ac=12) + pdfs.creature("Long", words=500))
    shop = ["cards", "--layout", "single", "--bleed", "0.125in", "--strict"]
    assert ADVICE not in run(*shop).stdout
    usual = pdfs.pixels(CARDS)
    assert len(set(usual)) == len(usual) >= 6

    assert ADVICE in run(*shop, "--backs-first").stdout
    swapped = pdfs.pixels(CARDS)
    assert (swapped[1::2], swapped[::2]) == (usual[::2], usual[1::2])
    assert bookmarked_pages(CARDS) == {"Short": 1, "Long": 3}

    write("[print]\nbacks_first = true", "sheetgen.toml")
    run(*shop, "--no-backs-first")
    assert pdfs.pixels(CARDS) == usual


def test_with_no_bleed_a_short_card_is_given_a_back_so_that_the_pairs_stay_in_step(run, write):
    write(pdfs.creature("Newt", ac=12) + pdfs.creature("Toad", ac=13))
    run("cards", "--layout", "single")
    fronts = pdfs.page_texts(CARDS)
    run("cards", "--layout", "single", "--backs-first")
    assert pdfs.page_texts(CARDS) == ["Newt", fronts[0], "Toad", fronts[1]]


@pytest.mark.parametrize(("key", "back"), [("", "Omens"), ('back = "none"', "")])
def test_a_decks_back_comes_before_each_of_its_cards(run, write, key, back):
    write(DECK + key)
    run("deck", "--layout", "single", "--backs-first")
    pages = pdfs.page_texts("output/deck-omens.pdf")
    assert pages[::2] == [back] * 3
    assert ["Bad luck." in page for page in pages[1::2]] == [True, True, False]
    assert bookmarked_pages("output/deck-omens.pdf") == {"Crow": 1, "Lark": 5}


def test_a_two_sided_sheet_with_no_backs_keeps_its_page_of_backs(run, write):
    write(pdfs.creature("Long", words=200) + pdfs.creature("Newt", count=9))
    run("cards", "--paper", "letter")
    first_front, first_back, last_front = pdfs.page_texts(CARDS)
    assert ADVICE in run("cards", "--paper", "letter", "--backs-first", "--strict").stdout
    assert pdfs.page_texts(CARDS) == [first_back, first_front, "", last_front]
    assert bookmarked_pages(CARDS) == {"Long": 1, "Newt": 1}

    assert ADVICE not in run("cards", "--only", "Newt", "--backs-first", "--strict").stdout
    assert len(pdfs.page_texts(CARDS)) == 1


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ('layout = "manual"', "changes nothing in the manual layout"),
        ('layout = "fold"', "changes nothing in the fold layout"),
        ('layout = "fronts"', "changes nothing in the fronts layout"),
        ('format = "json"', "changes nothing in the json format"),
        ('offset = "0,1mm"', "measures the offset with the fronts first"),
    ],
)
def test_a_warning_says_where_it_does_not_work(run, write, setting, words):
    write(pdfs.creature("Newt"))
    write(f"[print]\nbacks_first = true\n{setting}", "sheetgen.toml")
    for command in ("check", "cards"):
        result = run(command)
        assert result.exit_code == 0
        assert "sheetgen.toml:2: warning:" in result.stderr
        assert words in result.stderr


def test_tents_and_previews_keep_their_order_with_no_warning(run, write):
    write(pdfs.creature("Newt", ac=12))
    write("[print]\nbacks_first = true", "sheetgen.toml")
    assert run("tents", "--only", "Newt", "--strict").exit_code == 0
    shown = previews.preview(api.Request("cards", options={"layout": "single"}))
    assert (len(previews.page_sizes(shown.data)), shown.warnings) == (1, [])
