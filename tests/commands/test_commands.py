import json
import subprocess
import sys
from pathlib import Path

import click
import jsonschema
import pytest
import tomli

from sheetgen import bundled
from sheetgen.project.settings import regional_paper
from sheetgen.systems.registry import SYSTEM_NAMES
from tests import pdfs
from tests.pdfs import creature


def test_with_no_input_build_prints_the_bundled_examples_without_a_warning(run):
    # tests/reference lays the examples out.
    result = run("build", "--format", "html")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "bundled examples" in result.stdout
    made = sorted(path.name for path in Path("output").iterdir())
    assert made == ["cards.html", "deck-critical-effects.html", "deck-swamp-fumbles.html", "sheet.html"]


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_each_starter_builds_and_fits_the_schema(run, system):
    assert run("init", "game", "--system", system).exit_code == 0
    # tests/reference lays each starter out, and holds its messages.
    result = run("build", "game", "--strict", "--format", "html")
    assert result.exit_code == 0, result.output
    starter = Path("game/input/game.toml")
    [encounter] = tomli.loads(starter.read_text())["encounter"]
    assert encounter["name"] in Path("output/sheet.html").read_text("utf-8")
    schema = json.loads((starter.parent / starter.read_text().split()[1]).read_text())
    jsonschema.validate(tomli.loads(starter.read_text()), schema)


def test_init_overwrites_only_with_force(run, write):
    game = write("# mine")
    assert run("init").exit_code == 1
    assert game.read_text() == "# mine"
    assert not Path("sheetgen.toml").exists()
    assert run("init", "--force").exit_code == 0


def test_the_schema_takes_the_examples_and_refuses_a_misspelling(run):
    schema = json.loads(run("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    for path in bundled.EXAMPLES.glob("*.toml"):
        jsonschema.validate(tomli.loads(path.read_text()), schema)
    jsonschema.validate({"x-mine": 1, "effect": {"name": "B", "extends": "A", "x-note": 2}}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"creature": [{"name": "A", "mele": "bite"}]}, schema)


@pytest.mark.parametrize(
    "arguments",
    [
        "cards --size pokr",
        "cards --size 3x4",
        "cards --size 1x1mm",
        "cards --paper b5",
        "cards --offset 3",
        "cards --bleed -1mm",
        "cards --cr high",
        "cards --jobs 0",
        "cards --layout stapled",
        "sheet --format tts",
        "init --system gurps",
        "nonsense",
    ],
)
def test_a_wrong_call_has_status_2(run, arguments):
    assert run(*arguments.split()).exit_code == 2


def test_a_flag_wins_over_the_settings(run, write):
    write('[print]\nsize = "tarot"\nlayout = "single"', "sheetgen.toml")
    write(creature("A"))
    run("cards")
    assert pdfs.page_sizes("output/cards.pdf") == [(198, 342)]
    run("cards", "--size", "7x12cm")
    assert pdfs.page_sizes("output/cards.pdf") == [(198.43, 340.16)]


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("en_GB.UTF-8", "a4"), ("C", "letter")],
)
def test_the_default_paper_goes_by_region(monkeypatch, locale, paper):
    monkeypatch.setenv("LC_ALL", locale)
    assert regional_paper() == paper


def test_open_shows_what_was_written(run, write, monkeypatch):
    opened = []
    monkeypatch.setattr(click, "launch", opened.append)
    write(creature("A"))
    run("cards", "--open", "--format", "html")
    assert opened == [str(Path("output/cards.html").resolve())]


@pytest.mark.parametrize("arguments", ["--help", "odds roll 2d6", "cards --help"])
def test_quick_commands_import_nothing_heavy(arguments):
    heavy = ["weasyprint", "jinja2", "pypdf"]
    # The options of a command that prints are made from the model of the print settings.
    if not arguments.startswith("cards"):
        heavy.append("pydantic")
    command = [sys.executable, "-X", "importtime", "-m", "sheetgen", *arguments.split()]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not [name for name in heavy if name in imported]
