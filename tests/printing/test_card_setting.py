"""How a card is set: where faces and lines end, its strip, its charts and its short rolls."""

import re

import pytest
from pypdf import PdfReader

from sheetgen.blocks import Card, Chart, ChartRow, Figures, Grid, RollRow, Rolls, Section
from sheetgen.press.pinning import ChartFace, place_pinned
from sheetgen.render.charts import chart_sections
from sheetgen.render.figures import figure_rows
from sheetgen.render.grids import table_parts
from sheetgen.render.renderer import Renderer
from sheetgen.render.space import Space
from sheetgen.render.theme import Appearance
from tests.pdfs import creature

CARDS = "output/cards.pdf"
POKER = Space(162 / 7, 222 / 7)


def trait(number, text):
    return f"[[creature.trait]]\nname = 'Start{number}'\ntext = '''{text} end{number}.'''\n"


@pytest.mark.parametrize("text", ["some words " * 25, "Lists:\n" + "- some words\n" * 6 + "- the"])
def test_a_face_ends_between_abilities(faces, text):
    pages = faces(creature("Tale") + "".join(trait(number, text) for number in range(9)))
    assert len(pages) > 2
    for page in pages:
        assert re.findall(r"Start(\d)", page) == re.findall(r"end(\d)", page) != []


def test_an_ability_longer_than_a_face_starts_on_the_front(faces):
    assert "word0" in faces(creature("Tale", 400))[0]


def test_a_cards_own_text_starts_on_the_front(faces):
    front, _ = faces(f"[[item]]\nname = 'Rod'\nstats = {{ Cost = '5 gp' }}\ntext = '{'some words ' * 125}'")
    assert "some words" in front


@pytest.mark.parametrize("name", ["Half-Dragon-Veteran-Commander", "Saber-Toothed Doppelganger"])
def test_a_title_breaks_at_spaces_and_hyphens(faces, name):
    [face] = faces(creature(name, cr=10), "--size", "mini", "--theme", "large-print")
    assert set(re.split("[- ]", name)) <= set(re.split("[- ]", face))


def test_a_line_before_bold_words_is_not_left_with_one_word(faces):
    # Some of these fit the line with all but their last space.
    lines = [f"Lone {'m ' * 17}{'i' * length} **bold**" for length in range(1, 16)]
    faces(creature("A") + "notes = '''" + "\n\n".join(lines) + "'''")
    printed = [line.strip() for page in PdfReader(CARDS).pages for line in page.extract_text().splitlines()]
    assert sum(line.startswith("Lone m") for line in printed) == len(lines)


def test_a_charts_columns_are_equally_wide():
    faces = (1, 2, 9, 12, 30, 40, 50, 60, 70, 80, 95, 120)
    rows = tuple(ChartRow((str(ac), "2+"), faces) for ac in range(10, 22))
    [[part]] = chart_sections(Chart(None, ("AC", "d20"), tuple(map(str, range(1, 13))), rows), POKER)
    assert {len(cell) for line in (part.header, *part.rows) for cell in line.faces.split(" ")} == {3}


def test_a_strip_gives_a_long_detail_its_room_and_shares_the_rest_equally():
    items = (("AC", "15"), ("HP", "7"), ("Speed", "30"))
    [[armor, health, speed]] = figure_rows(Figures(items, details=("leather armor, shield", "", "")), 23)
    assert armor.percent > health.percent == speed.percent
    assert armor.percent + 2 * health.percent == pytest.approx(100, abs=1.5)


def test_rolls_with_no_characters_are_short_paragraphs():
    row = RollRow("Breath", "recharge 5–6", "60-ft. cone", "**63** (18d6) fire", "Dex 21", more="It is loud.")
    card = Card("A", (Rolls(Section("Actions"), (), (row, RollRow("Bite", roll="+4"))),))
    html = Renderer(Appearance()).card(card, POKER)
    assert "<table" not in html
    assert " ".join(re.sub("<.*?>", "", str(html).replace("</p>", " ")).split()).split("Actions")[1] == (
        "Breath (recharge 5–6) Dex 21, 60-ft. cone: 63 (18d6) fire. It is loud. Bite +4."
    )


@pytest.mark.parametrize(
    ("height", "rooms", "place"),
    [
        (30, [50], ChartFace(0, is_alone=False)),
        (160, [50], ChartFace(1, is_alone=True)),
        (160, [10, 170], ChartFace(1, is_alone=False)),
        (30, [10, 20], ChartFace(2, is_alone=True)),
        (160, [10, 20], ChartFace(1, is_alone=True)),
        (160, [10, 20, 200], ChartFace(1, is_alone=True)),
    ],
)
def test_pinned_charts_take_the_first_room_and_never_a_needless_card(height, rooms, place):
    assert place_pinned(height, rooms, 222) == place


def test_the_numbered_columns_of_a_grid_are_equally_wide():
    [part] = table_parts(Grid(None, (("Armor", "1", "2", "3"),), (("Mail", "100", "57", "3"),)), 23)
    assert len(set(part.widths[1:])) == 1


def test_a_spell_has_its_rolls_and_its_facts_in_the_strip(faces):
    keys = (
        "level = 3\nrange = '90 ft.'\nsave = 'dex'\non_save = 'half'\ndamage = '6d6 fire'\ntext = 'It burns.'"
    )
    [face] = faces(f"system = '5e'\n[[spell]]\nname = 'Cinder'\n{keys}")
    assert re.search("Dex Save for half 6d6 Damage fire .*90 ft. Range.* EFFECT It burns", face)


def legend(words):
    toml = "system = '5e'\n[[creature]]\nname = 'Wyrm'\nac = 12\nabilities = { str = 18 }\n"
    bite = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
    tables = [("action", "Bite", bite), ("action", "Tell", "some words " * words)]
    tables += [("legendary_action", f"Feat{number}", "some words " * 6) for number in range(3)]
    return toml + "".join(
        f"[[creature.{kind}]]\nname = '{name}'\ntext = '{text}'\n" for kind, name, text in tables
    )


def test_legendary_actions_stay_by_their_heading(faces):
    front, back = faces(legend(55))
    assert "Feat" not in front
    assert re.search("LEGENDARY ACTIONS Feat0.*Feat1.*Feat2", back)


def test_a_narrow_card_has_its_rolls_before_its_lesser_figures(faces):
    assert re.search("12 AC.*Bite.*Str 18", " ".join(faces(legend(1), "--size", "mini")))
