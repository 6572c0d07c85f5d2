import os
import shutil
import tomllib
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from PIL import Image

from sheetgen.pipeline import fingerprint, typesetter
from sheetgen.pipeline.cache import Cache, key_of
from sheetgen.render import fonts
from tests import pdfs
from tests.pdfs import creature

PROJECT = {
    "sheetgen.toml": '[print]\ntheme = "look.css"\ntemplates = "mine"\n[rules.cinematic]\nmidpoint = "down"',
    "look.css": '@import "more.css"; @font-face { font-family: own; src: url(own.ttf) }'
    " h2 { font-family: own }",
    "more.css": "h3 { color: red }",
    "mine/card.html": "<h2>{{ title }}</h2>{{ body }}",
    "parent.toml": creature("Parent", hp=11, melee="2 claws +5 (1d8+6), bite +5 (1d8+5)"),
    "armor.toml": '[armor]\nname = "Hide"\ntarget = 6\ndr = 1',
    "party.toml": 'system = "pathfinder"\n[pc]\nname = "Wren"\nac = 15\nhp = 20',
    "art.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
    '<image href="in.png" width="9" height="9"/></svg>',
    "input/game.toml": creature("Child", extends="Parent", image="../art.svg")
    + '[weapon]\nname = "Axe"\nwounds = 3\ndice = 4\n[encounter]\nname = "Fight"\ncreatures = ["Child"]',
}


def replace_in(name, old, new):
    """Keeps the size and the date, as an edit within one tick of the clock would."""
    status = Path(name).stat()
    Path(name).write_text(Path(name).read_text().replace(old, new))
    os.utime(name, ns=(status.st_atime_ns, status.st_mtime_ns))


CHANGES = {
    "parent": ("cards", lambda: replace_in("parent.toml", "11", "12")),
    "armor": ("cards", lambda: replace_in("armor.toml", "dr = 1", "dr = 2")),
    "character": ("sheet", lambda: replace_in("party.toml", "15", "19")),
    "rule": ("cards", lambda: replace_in("sheetgen.toml", "down", "up")),
    "template": ("cards", lambda: replace_in("mine/card.html", "h2", "h3")),
    "imported css": ("cards", lambda: replace_in("more.css", "red", "tan")),
    "image in an image": ("cards", lambda: Image.new("RGB", (9, 9), "blue").save("in.png")),
    "font": ("cards", lambda: shutil.copy(fonts.REGULAR.path, "own.ttf")),
    "count": ("cards", lambda: replace_in("input/game.toml", "wounds", "count = 2\nwounds")),
}


@pytest.fixture
def laid_out(monkeypatch):
    """The number of recipes in each batch that was laid out."""
    batches = []
    real = typesetter.Typesetter.typeset

    def typeset(self, recipes, tagged):
        batches.append(len(recipes))
        return real(self, recipes, tagged)

    monkeypatch.setattr(typesetter.Typesetter, "typeset", typeset)
    return batches


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_anything_a_page_depends_on_shows(run, write, change):
    for name, content in PROJECT.items():
        write(content, name)
    Image.new("RGB", (9, 9), "red").save("in.png")
    shutil.copy(fonts.TITLE.path, "own.ttf")
    command, make_change = CHANGES[change]

    def pages(*options):
        result = run(
            command,
            "-o",
            "out.pdf",
            "--strict",
            *(["--only", "Fight"] if command == "sheet" else []),
            *options,
        )
        assert result.exit_code == 0, result.output
        return pdfs.pixels("out.pdf")

    before = pages()
    make_change()
    assert before != pages() == pages("--no-cache")


def test_only_what_changed_is_laid_out_and_warnings_keep_their_true_line(run, write, laid_out):
    odd = creature("Odd", hp="22 (5d8-1)")
    write(creature("A") + odd)
    assert "game.toml:7: warning" in run("cards").stderr
    write(creature("A", ac=12) + odd)
    assert "game.toml:8: warning" in run("cards").stderr
    assert run("cards", "--strict").exit_code == 1
    assert run("cards", "--layout", "fold").exit_code == 0
    assert laid_out == [2, 1]


def test_only_a_library_that_makes_pages_lays_everything_out_again(
    run, write, laid_out, monkeypatch, tmp_path_factory
):
    installed = tmp_path_factory.mktemp("site-packages")
    monkeypatch.syspath_prepend(installed)
    write(creature("A"))
    run("cards")
    (installed / "requests-2.0.dist-info").mkdir()
    run("cards")
    assert laid_out == [1]
    (installed / "Jinja2-99.0.dist-info").mkdir()
    run("cards")
    assert laid_out == [1, 1]


def test_batches_that_wait_on_the_disk_give_the_same_file(run, write, monkeypatch):
    write(creature("A") + creature("B") + creature("C"))
    monkeypatch.setattr("sheetgen.pipeline.sharing._MOST_CARDS_A_BATCH", 1)
    run("cards", "--no-cache", "--jobs", "1", "-o", "held.pdf")
    monkeypatch.setattr("sheetgen.pipeline.laid_out._MOST_BYTES_HELD", 1)
    run("cards", "--no-cache", "--jobs", "1", "-o", "spooled.pdf")
    assert Path("spooled.pdf").read_bytes() == Path("held.pdf").read_bytes()


def test_the_fingerprint_has_every_library_that_is_not_known_to_make_no_page():
    no_pages = {"click", "flask", "platformdirs", "waitress", "watchfiles"}
    no_pages |= {"python_calamine", "pyyaml", "tomli_w", "tomlkit", "xlrd"}
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    waiting = list(project["dependencies"])
    versions = [name.lower() for name in fingerprint._versions()]
    while waiting:
        requirement = Requirement(waiting.pop())
        name = requirement.name.lower().replace("-", "_")
        if name not in no_pages and (not requirement.marker or requirement.marker.evaluate({"extra": ""})):
            assert f"{name}-{metadata.version(name)}.dist-info" in versions
            waiting += metadata.requires(name) or []


@pytest.mark.parametrize("damage", [lambda data: data[:50], lambda data: data[:-1] + b"?", lambda data: b""])
def test_a_corrupt_cache_is_only_a_miss(run, write, damage):
    write(creature("A"))
    run("cards", "-o", "first.pdf")
    for path in Path(os.environ["SHEETGEN_CACHE_DIR"]).iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert run("cards", "-o", "second.pdf").stderr == ""
    assert Path("first.pdf").read_bytes() == Path("second.pdf").read_bytes()


def test_a_cache_that_cannot_be_written_is_done_without(run, write, monkeypatch):
    monkeypatch.setenv("SHEETGEN_CACHE_DIR", str(write(creature("A")) / "below-a-file"))
    result = run("cards")
    assert (result.exit_code, result.stderr) == (0, "")


def test_it_is_bounded_by_dropping_the_oldest_of_its_own_files(tmp_path):
    (tmp_path / "notes.txt").write_bytes(bytes(50_000))
    cache = Cache(tmp_path, most_bytes=25_000)
    for age, key in enumerate("abcd"):
        cache.put(key, bytes(10_000))
        os.utime(tmp_path / f"{key}.sheetgen", (age, age))
    cache.get("a")
    cache.trim()
    assert sorted(path.stem for path in tmp_path.iterdir()) == ["a", "d", "notes"]


def test_an_empty_list_is_not_the_same_as_none(run, write):
    amended = creature("Newt", melee="bite +5 (1d6+2 plus 4d6 fire)") + '[[creature.attack]]\nname = "bite"\n'
    outputs = []
    for more in ("", "plus = []"):
        write(amended + more)
        assert run("cards", "-o", "out.pdf").exit_code == 0
        outputs.append(Path("out.pdf").read_bytes())
    assert outputs[0] != outputs[1]


def test_a_key_holds_every_field_and_refuses_what_it_cannot_hold():
    @dataclass
    class Recipe:
        quiet: object = field(repr=False)

    keys = {key_of(Recipe(value)) for value in (1, True, "1", None, (), b"1", Recipe(1))}
    assert len(keys) == 7
    with pytest.raises(TypeError):
        key_of(Recipe(object()))
