"""A book's credit is inside a print shop's safe area, and nothing is printed over it or under it."""

from pathlib import Path

import pypdfium2
import pytest

from sheetgen.project.shelf.book import BookEntry, BookInfo
from sheetgen.project.shelf.storing import write_book

CREDIT = "Fen Folio, Marsh Licence"
# In points: the bleed, and the 1/8 in inside the cut
SAFE = 18
SCALE = 4
OLD_TEMPLATES = Path(__file__).parents[1] / "compatibility/frozen/templates"
IMP = """cr = "1"
ac = 13
hp = 9
initiative = 2
abilities = { str = 8, dex = 14, con = 10, int = 6, wis = 12, cha = 5 }
saves = { dex = "+4 (+6 against traps and pits)", wis = "+3 (+5 against fear and charms)" }
[[creature.action]]
name = "Bite"
text = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
"""


def credit_box(page):
    """Left, bottom, right and top, or None."""
    text = page.get_textpage()
    found = text.search(CREDIT[:9]).get_next()
    if not found:
        return None
    left, bottom, right, top = zip(*(text.get_charbox(found[0] + n) for n in range(found[1])), strict=True)
    return min(left), min(bottom), max(right), max(top)


@pytest.mark.parametrize("command", ["cards", "tents"])
@pytest.mark.parametrize(
    "look", [(), ("--size", "mini", "--theme", "large-print"), ("--templates", str(OLD_TEMPLATES))]
)
def test_the_credit_is_safe_from_the_cut_and_stands_clear(run, command, look):
    toml = f'system = "5e"\n[[creature]]\nname = "Bog Imp"\n{IMP}'
    info = BookInfo("fen", "Fen Folio", "5e", None, "Marsh Licence", "By the Reed Press.")
    write_book(info, [BookEntry("creature", "Bog Imp", "5e", "1", toml=toml)], {"book.json": b""})
    options = ("--layout", "single", "--bleed", "0.125in", *look)
    result = run(command, "--only", "Bog Imp", *options, "-o", "shop.pdf")
    assert result.exit_code == 0, result.output

    document = pypdfium2.PdfDocument("shop.pdf")
    front, *others = document
    assert not any(map(credit_box, others))
    left, bottom, _, top = credit_box(front)
    assert min(left, bottom) >= SAFE
    assert top < SAFE + 6
    picture = front.render(scale=SCALE).to_pil().convert("L")
    just_above = round(SCALE * (front.get_height() - top - 0.7))
    assert picture.crop((0, just_above - 1, picture.width // 2, just_above)).getextrema() == (255, 255)
    document.close()
