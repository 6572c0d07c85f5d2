"""A user's theme takes the engine's shortcuts only where they change nothing."""

from pathlib import Path

import pytest

from sheetgen.press.engine import plain_css
from sheetgen.press.engine.memo import Memo
from tests import pdfs

THEME = """
article { --accent: #204060 }
h2 { color: gold; text-transform: uppercase; letter-spacing: 0.02em }
.name { text-decoration: underline; opacity: 0.8 }
.subtitle { display: none }
table { margin: 1em 0; opacity: 0.7 }
p { padding-left: 2%; word-spacing: 0.1em }
"""


@pytest.mark.parametrize("css", ["", THEME, "@font-face { font-family: A; src: url(a.ttf) } /* flex */"])
def test_colors_type_and_spacing_are_plain(css):
    assert plain_css.is_plain(css)


@pytest.mark.parametrize(
    "css",
    [
        "p { DISPLAY: flex }",
        "p { display: var(--how) }",
        ":root { display: none }",
        "p { float: left }",
        "p { color: red; columns: 2 }",
        "table { border-collapse: collapse }",
        "p::first-line { color: red }",
        "p:first-letter { color: red }",
        "p { b { display: grid } }",
        "@media print { p { display: grid } }",
        '@import "more.css";',
        '@page { @top-left { content: "A" } }',
        "p",
    ],
)
def test_anything_else_is_not(css):
    assert not plain_css.is_plain(css)


def test_a_plain_theme_takes_the_shortcuts_and_looks_the_same(run, write, tmp_path, monkeypatch):
    tables = [f'[[table]]\nname = "{name}"\nrows = ["Fog", "Rain"]\n' for name in ("Fen", "Moor")]
    write("".join([*tables, *(pdfs.creature(name, melee="bite +8 (1d8+5)") for name in ("Newt", "Eft"))]))
    theme = tmp_path / "mine.css"
    theme.write_text(THEME)
    uses = []
    applied = Memo.applied
    monkeypatch.setattr(Memo, "applied", lambda *args: uses.append(1) or applied(*args))
    arguments = ["cards", "--theme", theme, "--no-cache", "--jobs", 1]
    assert run(*arguments, "-o", "quick.pdf").exit_code == 0
    assert uses
    uses.clear()
    monkeypatch.setattr(plain_css, "is_plain", lambda css: False)
    assert run(*arguments, "-o", "slow.pdf").exit_code == 0
    assert not uses
    assert pdfs.pixels("quick.pdf") == pdfs.pixels("slow.pdf")


def test_text_that_comes_again_is_drawn_as_it_is_without_the_shortcuts(run, write, monkeypatch):
    words = "Zoë e\u0301\u0323 שלום 🐉 *slants* and **bites**. " * 6
    write("".join(pdfs.creature(name, description=words) for name in ("Newt", "Eft")))
    arguments = ["cards", "--lore", "--theme", "mine.css", "--no-cache", "--jobs", 1]
    Path("mine.css").write_text("i { text-decoration: underline } p { text-align: justify }")
    quick = run(*arguments, "-o", "quick.pdf")
    monkeypatch.setattr(plain_css, "is_plain", lambda css: False)
    slow = run(*arguments, "-o", "slow.pdf")
    assert quick.exit_code == 0
    assert quick.output.replace("quick", "slow") == slow.output
    assert pdfs.pixels("quick.pdf") == pdfs.pixels("slow.pdf")
