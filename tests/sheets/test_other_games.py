"""Heartbreaker's and Action Cards' encounter sheets, read back from the PDF."""

import pytest
from pypdf import PdfReader

from sheetgen.systems.registry import SYSTEMS
from tests import pdfs


@pytest.mark.parametrize(
    ("system", "creature", "words"),
    [
        ("heartbreaker", "fortitude = 4\nreflex = 2\nattack = {name = 'Pike', dc = 15}", "≤2 ≤10 ≤25"),
        ("action-cards", "wound_points = 24\nweapons = ['Boarding Axe']", "6+ add 3"),
    ],
)
def test_three_kinds_against_the_starters_party_fit_one_side(run, write, system, creature, words):
    game = SYSTEMS[system].starter.read_text(encoding="utf-8")
    for name in "ABC":
        game += f'\n[[creature]]\nname = "{name}"\n{creature}\n'
    write(game + '[[encounter]]\nname = "Three"\ncreatures = { A = 1, B = 1, C = 2 }\n')
    result = run("sheet", "--only", "Three", "--strict", "--jobs", "1", "-o", "sheet.pdf")
    assert result.exit_code == 0, result.output
    assert len(PdfReader("sheet.pdf").pages) == 1
    assert words.replace(" ", "") in "".join(pdfs.text("sheet.pdf").split())
