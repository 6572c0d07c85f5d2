"""Each letter stands out from what is behind it, in every bundled theme."""

import ctypes
from pathlib import Path

import pypdfium2
import pytest

from sheetgen.render.theme import THEMES

# WCAG's least ratio for body text.
LEAST_CONTRAST = 4.5
SCALE = 3
# A card of each system's color, with charts, shaded grids and tracks.
NAMES = ["Bell Warden", "Drowned Verger", "Drowned Sexton", "Fen Poacher", "Powder Boy", "In the reeds"]
HERO = """
[creature]
name = "Powder Boy"
system = "hero"
ocv = 4
spd = 2
attack = [{ name = "Ramrod", damage = "4d6" }]
"""
# Small, but with every kind of table. The character's accent is too pale to be used as it is.
NIGHT = """
system = "5e"
table = { name = "Weather", rows = ["Rain", "Fog"] }
encounter = { name = "Ford", creatures = ["Newt"] }
screen = { name = "Marsh", panels = [["Weather", { reference = "party" }]] }

[pc]
name = "Ayla"
ac = 15
hp = 20
saves = { dex = 3 }
accent = "yellow"
state = { name = "shield", ac = 20 }

[creature]
name = "Newt"
ac = 12
hp = 9
action = [
    { name = "Multiattack", text = "It makes two bite attacks." },
    { name = "Bite", text = "Melee Weapon Attack: +4 to hit. Hit: 4 (1d8) piercing damage." },
    { name = "Spit", text = "One creature must succeed on a DC 11 Dexterity saving throw or be blinded." },
]
"""
PAGES = {
    "card": ["cards", "--only", "Weather", "--layout", "single"],
    "encounter": ["sheet", "--only", "Ford"],
    "screen": ["screen"],
    "tents": ["tents"],
}


def luminance(color):
    total = 0
    for level, weight in zip(color, [0.2126, 0.7152, 0.0722], strict=True):
        share = level / 255
        linear = share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        total += weight * linear
    return total


def contrast(one, other):
    dark, light = sorted([luminance(one), luminance(other)])
    return (light + 0.05) / (dark + 0.05)


def ink_color(text, index):
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    pypdfium2.raw.FPDFText_GetFillColor(text, index, red, green, blue, alpha)
    return red.value, green.value, blue.value


def ground_color(image, box):
    """The commonest color in a letter's box, which is measured in points from the foot of the page."""
    left, bottom, right, top = (round(side * SCALE) for side in box)
    area = image.crop((left, image.height - top, right, image.height - bottom))
    _, color = max(area.getcolors(area.width * area.height))
    return color


def faint_letters(path):
    """The page, the letter and its two colors, wherever they are too alike."""
    faint = []
    for number, page in enumerate(pypdfium2.PdfDocument(Path(path).read_bytes()), start=1):
        image = page.render(scale=SCALE).to_pil().convert("RGB")
        text = page.get_textpage()
        for index in range(text.count_chars()):
            letter = text.get_text_range(index, 1)
            if not letter.isalnum():
                continue
            ink = ink_color(text, index)
            ground = ground_color(image, text.get_charbox(index, loose=True))
            if contrast(ink, ground) < LEAST_CONTRAST:
                faint.append((number, letter, ink, ground))
    return faint


@pytest.fixture
def print_cards(run, use_project, write):
    def print_cards(theme, names):
        use_project("examples")
        write(HERO, "input/powder-boy.toml")
        write("\n".join(names), "names.txt")
        result = run("cards", "--only", "@names.txt", "--layout", "single", "--theme", theme, "--jobs", "1")
        assert result.exit_code == 0, result.output
        return "output/cards.pdf"

    return print_cards


@pytest.mark.parametrize("theme", THEMES)
def test_every_letter_can_be_read(print_cards, theme):
    assert faint_letters(print_cards(theme, NAMES)) == []


@pytest.fixture
def print_page(run, write):
    def print_page(page, theme):
        write(NIGHT)
        result = run(*PAGES[page], "--theme", theme, "--jobs", "1", "-o", "page.pdf")
        assert result.exit_code == 0, result.output
        return "page.pdf"

    return print_page


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("page", ["encounter", "screen", "tents"])
def test_every_letter_of_a_page_can_be_read(print_page, page, theme):
    assert faint_letters(print_page(page, theme)) == []


@pytest.mark.parametrize(
    ("page", "selector", "words"),
    [
        ("card", "thead th", "Roll"),
        ("encounter", "thead th", "Dex"),
        ("screen", "thead th", "Roll"),
        ("tents", ".tent td", "Dex"),
    ],
)
def test_white_on_white_is_noticed(print_page, write, page, selector, words):
    write(f"{selector} {{ background: #fff !important; color: #fff !important }}", "white.css")
    faint = faint_letters(print_page(page, "white.css"))
    assert words.lower() in "".join(letter for _, letter, _, _ in faint).lower()


def test_pale_headers_are_noticed(print_cards, write):
    write("thead th { background: #ccc }", "pale.css")
    faint = faint_letters(print_cards("pale.css", ["In the reeds"]))
    assert "".join(letter for _, letter, _, _ in faint) == "RollResultOdds"
