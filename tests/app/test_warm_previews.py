"""A preview that uses what the last one left must be the very file that a cold build gives."""

from pathlib import Path

import pytest
from PIL import Image

from sheetgen import api
from sheetgen.api import previews
from sheetgen.pipeline import typesetter
from sheetgen.press import fights
from sheetgen.press.engine.layout import Engine
from sheetgen.problems import InputError

REQUEST = api.Request("sheet", (Path("input"),), only=("The Weir",), use_cache=False)


@pytest.fixture(autouse=True)
def in_project(game, monkeypatch):
    monkeypatch.chdir(game.parent.parent)
    monkeypatch.setattr(typesetter, "_warm", typesetter._WarmTypesetters())


@pytest.fixture
def documents(monkeypatch):
    """All the HTML that is laid out."""
    seen = []
    real = Engine.lay_out
    monkeypatch.setattr(
        Engine, "lay_out", lambda self, html, *rest: seen.append(html) or real(self, html, *rest)
    )
    return seen


def warm():
    return previews.preview(REQUEST).data


def cold():
    return api.run(REQUEST).written[0].path.read_bytes()


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_only_changed_pieces_are_laid_out_and_the_file_is_that_of_a_cold_build(game, documents):
    first = warm()
    edit(game, '"Reed Imp" = 2', '"Reed Imp" = 3')
    documents.clear()
    second = warm()
    laid_out_warm = len(documents)
    documents.clear()
    assert second == cold() != first
    assert laid_out_warm < len(documents)
    Path("sheetgen.toml").write_text('[print]\npaper = "a4"\n')
    assert warm() == cold() != second


def test_a_changed_picture_is_shown(game):
    edit(game, 'name = "Reed Imp"', 'name = "Reed Imp"\nimage = "imp.png"')
    Image.new("RGB", (40, 40), "red").save("input/imp.png")
    red = warm()
    Image.new("RGB", (40, 40), "blue").save("input/imp.png")
    assert warm() == cold() != red


def test_a_theme_and_what_it_imports_are_read_again_when_they_change():
    Path("sheetgen.toml").write_text('[print]\ntheme = "mine.css"\n')
    Path("mine.css").write_text('@import "ink.css";')
    Path("ink.css").write_text("body { color: navy }")
    navy = warm()
    Path("ink.css").write_text("body { color: maroon }")
    assert warm() == cold() != navy
    Path("mine.css").write_text('@import "gone.css";')
    with pytest.raises(InputError, match=r"gone\.css"):
        warm()


def test_the_pieces_used_longest_ago_are_dropped(monkeypatch):
    monkeypatch.setattr(fights, "_MOST_HTML_KEPT", 8)
    kept = fights.KeptPieces()
    measured = []
    for html in ("ogre", "mage", "ogre", "wolf", "ogre", "mage"):
        kept.measured(html, "", lambda html=html: measured.append(html) or html)
    assert measured == ["ogre", "mage", "wolf", "mage"]


def test_the_practice_fight_has_no_fault():
    assert previews.preview(previews._PRACTICE).warnings == []
