"""Initiative tents: who gets one, what each side says, and where it lies on the paper."""

import json
import math
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from tests import pdfs

PARTY = """
system = "5e"
[[pc]]
name = "Ayla"
ac = 17
perception = 14
saves = { str = -1, dex = 8, con = 2, int = 4, wis = "+3 (+5 vs. charm)", cha = 0 }
evasion = true
state = [{ name = "shield", ac = 22 }]
[[pc]]
name = "Retired"
count = 0
"""
BESTIARY = """
system = "5e"
[[creature]]
name = "Bog Hag"
cr = 3
kind = "Medium fey"
count = 5
ac = "12 (15 with bark skin)"
hp = 82
abilities = { str = 18, dex = 12, con = 16, int = 13, wis = 14, cha = 9 }
saves = { wis = 6 }
[[creature]]
name = "Newt"
ac = "11 (natural armor)"
[[creature]]
name = "Heron"
cr = 1
"""
TONIGHT = """
system = "5e"
encounter = [
    { name = "Hut", creatures = { "Bog Hag" = 2, Newt = 7 } },
    { name = "Ford", creatures = { Newt = 3 } },
    { name = "Spare", creatures = ["Heron"], count = 0 },
]
"""
LONG_NAME = "Sir Reginald Fitzwilliam-Montgomery the Third, Warden of the Eastern Marches"


@pytest.fixture
def project(run, write):
    write(PARTY, "input/party.toml")
    write(BESTIARY, "input/bestiary.toml")
    write(TONIGHT, "input/tonight.toml")


@pytest.fixture
def tents(run):
    def tents(*arguments):
        result = run("tents", *arguments, "--format", "json", "--strict")
        assert result.exit_code == 0, result.output
        return json.loads(Path("output/tents.json").read_text("utf-8"))["entries"]

    return tents


@pytest.fixture
def print_tents(run):
    def print_tents(*arguments):
        result = run("tents", *arguments, "--jobs", "1", "--strict")
        assert result.exit_code == 0, result.output
        return result.stdout

    return print_tents


def sides(path, page_number=0):
    """The letters above and below the middle of a page of one tent, which must be turned and upright."""
    page = pypdfium2.PdfDocument(Path(path).read_bytes())[page_number]
    text = page.get_textpage()
    above = below = ""
    for index in range(text.count_chars()):
        letter = text.get_text_range(index, 1).replace("\ufffe", "-").strip("\u200b \r\n")
        if not letter:
            continue
        angle = pypdfium2.raw.FPDFText_GetCharAngle(text, index)
        if text.get_charbox(index)[1] > page.get_height() / 2:
            assert angle == pytest.approx(math.pi, abs=0.01)
            above += letter
        else:
            assert math.cos(angle) == pytest.approx(1)
            below += letter
    return above, below


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], ["Ayla", "Bog Hag", "Newt"]),
        (["input/tonight.toml"], ["Ayla", "Bog Hag", "Newt"]),
        (["input/party.toml"], ["Ayla"]),
        (["--only", "Ford"], ["Ayla", "Newt"]),
        (["--only", "heron"], ["Heron"]),
        (["input/tonight.toml", "--only", "Ayla"], ["Ayla"]),
        (["--cr", "1"], ["Heron"]),
    ],
    ids=str,
)
def test_who_gets_a_tent(project, tents, arguments, expected):
    assert [tent["name"] for tent in tents(*arguments)] == expected


def test_the_players_see_only_the_name_and_it_is_turned_for_the_fold(project, print_tents):
    print_tents("--layout", "single")
    assert pdfs.page_sizes("output/tents.pdf") == [(180, 252)] * 3
    assert pdfs.bookmarks("output/tents.pdf") == ["Ayla", "Bog Hag", "Newt"]
    players, gm = sides("output/tents.pdf", 1)
    assert sorted(players) == sorted("BogHag")
    assert gm.startswith("BogHag")
    assert all(words in gm for words in ("PassivePerception", "Saves", "+6", "15withbarkskin"))


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595.28, 841.89))])
def test_nine_to_a_page_on_one_side_however_cards_are_printed(write, print_tents, paper, size):
    write('[print]\nlayout = "manual"\noffset = "0,9mm"', "sheetgen.toml")
    write('system = "5e"\npc = { name = "Ayla", ac = 17, count = 10 }')
    advice = print_tents("--paper", paper)
    assert all(
        words in advice for words in ("10 tents on 2 pages", "one-sided", "100%", "fold on the dashes")
    )
    assert pdfs.page_sizes("output/tents.pdf") == [size] * 2
    assert [text.count("17") for text in pdfs.page_texts("output/tents.pdf")] == [9, 1]


@pytest.mark.parametrize(
    "options", [[], ["--size", "mini", "--theme", "large-print"], ["--theme", "wide.css"]], ids=str
)
def test_a_long_name_is_whole_and_long_notes_refer_to_the_card(write, print_tents, options):
    word = "Abcdefghij" * 6
    cases = ", ".join(f"{ac} on day {ac} of the month" for ac in range(11, 31))
    write(f'system = "5e"\npc = [{{ name = "{LONG_NAME}", ac = "10 ({cases})" }}, {{ name = "{word}" }}]')
    write("h2 { letter-spacing: 0.08em }", "wide.css")
    print_tents("--layout", "single", *options)
    players, gm = sides("output/tents.pdf")
    assert sorted(players) == sorted(LONG_NAME.replace(" ", ""))
    assert "Seeitscard" in gm
    assert sorted(sides("output/tents.pdf", 1)[0]) == sorted(word)


@pytest.mark.parametrize("css", [".tent td { padding: 5em 0 }", ".middle h2 { font-size: 90pt !important }"])
def test_text_that_does_not_fit_is_an_error(project, run, write, css):
    result = run("tents", "--only", "Bog Hag", "--theme", write(css, "big.css"))
    assert result.exit_code == 1
    assert 'creature "Bog Hag": its text does not fit' in result.stderr
    assert not Path("output").exists()


def test_5e(project, tents):
    ayla, hag, newt = tents()
    saves = {"Str": "−1", "Dex": "+8", "Con": "+2", "Int": "+4", "Wis": "+3", "Cha": "+0"}
    assert ayla["figures"] == {"AC": "17", "Passive Perception": "14", **saves}
    assert [note["text"] for note in ayla["notes"]] == ["+3 (+5 vs. charm)", "evasion", "AC 22"]
    saves = {"Str": "+4", "Dex": "+1", "Con": "+3", "Int": "+1", "Wis": "+6", "Cha": "−1"}
    assert hag["figures"] == {"Init": "+1", "AC": "12", "Passive Perception": "12", **saves}
    assert (newt["figures"], newt["notes"]) == ({"AC": "11"}, [])


@pytest.mark.parametrize(
    ("system", "keys", "figures", "notes"),
    [
        (
            "pathfinder",
            'ac = "17, touch 9, flat-footed 16 (+1 Dex, +8 natural, -2 size)", saves = "Fort +9, Ref +4", '
            'dr = "5/silver", stats = { CMD = "24 (28 vs. trip)", Senses = "scent; Perception +7" }',
            {
                "AC": "17",
                "Touch": "9",
                "Flat": "16",
                "CMD": "24",
                "Fort": "+9",
                "Ref": "+4",
                "Perception": "+7",
            },
            ["24 (28 vs. trip)", "5/silver"],
        ),
        ("pathfinder", 'ac = "15 (+2 vs. evil)"', {"AC": "15"}, ["15 (+2 vs. evil)"]),
        (
            "hero",
            "dcv = 6, pd = 12, rpd = 4, spd = 3, int = 18",
            {"DCV": "6", "PD": "12", "SPD": "3", "Base PER": "13−"},
            ["4, 8, 12", "4 PD, 0 ED"],
        ),
        ("hero", 'int = 18, stats = { PER = "15-" }', {}, ["15-"]),
        (
            "heartbreaker",
            "reflex = 3, will = -1, armor = 3",
            {"Defense DC": "13", "Armor: threat": "18–20", "Reflex": "+3", "Will": "−1", "Init": "+3"},
            [],
        ),
        (
            "action-cards",
            "wound_points = 14, mook = true",
            {"Armor": "5+", "DR": "0", "Wounds": "14", "Stun": "8+"},
            ["no defense pull"],
        ),
    ],
)
def test_the_other_games(write, tents, system, keys, figures, notes):
    write(f'system = "{system}"\ncreature = {{ name = "Brute", {keys} }}')
    [tent] = tents("--only", "Brute")
    assert tent["figures"] == figures
    assert [note["text"] for note in tent["notes"]] == notes


def test_a_hero_has_their_states(write, tents):
    write('system = "hero"\npc = { name = "Zip", dcv = 8, state = { name = "dodging", dcv = 11 } }')
    assert tents()[0]["notes"] == [{"label": "Dodging:", "text": "DCV 11"}]


def test_pictures_and_web_pages(project, print_tents):
    print_tents("--only", "Ayla", "--format", "png", "--dpi", "100")
    assert Image.open("output/tents/ayla-1.png").size == (250, 350)
    assert "3 tents" in print_tents("-o", "tents.html")
    assert Path("tents.html").read_text("utf-8").count('class="side players"') == 3


def test_what_makes_no_tent_is_explained(project, run, write):
    assert run("tents", "--format", "tts").exit_code == 2
    assert "is in no encounter here" in run("tents", "input/bestiary.toml").stderr
    write('[print]\nformat = "tts"', "sheetgen.toml")
    assert (
        "sheetgen.toml:2: error: [print]: tents cannot be made for Tabletop Simulator" in run("tents").stderr
    )
