import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from pypdf import PdfReader

from sheetgen.project.shelf.book import BookEntry, BookInfo
from sheetgen.project.shelf.storing import write_book

BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
PARTY = '[[pc]]\nname = "Ayla"\nac = 15\nhp = 30\n'
NOTICE = "Fen Folio is by the Reed Press, under the Marsh Licence."


def entry(kind, name, keys="", system="5e", cr=""):
    return BookEntry(kind, name, system, cr, toml=f'system = "{system}"\n[[{kind}]]\nname = "{name}"\n{keys}')


def monster(name="Bog Imp", ac=13, text=BITE, cr="1/4", more=""):
    keys = f'cr = "{cr}"\nac = {ac}\nhp = 9\n[[creature.action]]\nname = "Bite"\ntext = "{text}"\n{more}'
    return entry("creature", name, keys, cr=cr)


def caster(spells):
    text = f"The imp casts one of the following spells (spell save DC 13):\\nAt will: {spells}"
    return monster(more=f'[[creature.action]]\nname = "Spellcasting"\ntext = "{text}"\n')


def shelve(name, *entries, edition=None, typed=False):
    info = BookInfo(name, "Fen Folio", "5e", edition, "Marsh Licence", NOTICE)
    write_book(info, entries, {"book.toml" if typed else "book.json": b""})


def fight(name="Bog Imp", more=""):
    return f'system = "5e"\n[[encounter]]\nname = "Fen"\ncreatures = {{ "{name}" = 2 }}\n{PARTY}{more}'


@pytest.fixture
def shown(run):
    """The text of a command's HTML, without its styles."""

    def shown(*arguments):
        result = run(*arguments, "-o", "out.html")
        assert result.exit_code == 0, result.output
        return " ".join(Path("out.html").read_text("utf-8").rpartition("</style>")[2].split())

    return shown


@pytest.fixture
def ac(run):
    """The AC on the tent of the one monster."""

    def ac():
        result = run("tents", "-o", "out.json")
        assert result.exit_code == 0, result.output
        document = json.loads(Path("out.json").read_text("utf-8"))
        return int(document["entries"][-1]["figures"]["AC"]), "attribution" in document

    return ac


def test_the_project_hides_a_book_and_may_extend_its_namesake(write, ac):
    shelve("fen", monster())
    write(fight())
    assert ac() == (13, True)
    write('system = "5e"\n[[creature]]\nname = "Bog Imp"\nac = 11\nhp = 4', "input/imp.toml")
    assert ac() == (11, False)
    write(
        'system = "5e"\n[[creature]]\nname = "Bog Imp"\nextends = "Bog Imp"\nadjust = { ac = 2 }',
        "input/imp.toml",
    )
    assert ac() == (15, True)


def test_the_edition_in_force_comes_first_unless_books_says(write, ac):
    shelve("new", monster(ac=17), edition=2024)
    shelve("old", monster(ac=12), edition=2014)
    write(fight())
    assert ac()[0] == 12
    write("[rules.5e]\nedition = 2024", "sheetgen.toml")
    assert ac()[0] == 17
    write('books = ["old", "new"]\n[rules.5e]\nedition = 2024', "sheetgen.toml")
    assert ac()[0] == 12


@pytest.mark.parametrize(
    ("settings", "game", "remedy"),
    [
        ("", fight("Bog Ipm"), 'Did you mean "Bog Imp"?'),
        ("", fight("Wyvern"), "sheetgen books add srd-2014"),
        ("books = []", fight(), 'The book "fen" has it.'),
        ('books = ["srd-2024"]', fight(), 'Run "sheetgen books add srd-2024"'),
        ("books = 3", fight(), "must be a list of names"),
        ("", fight().replace('"5e"', '"pathfinder"'), "has one, but for 5e"),
        ("", fight().replace('system = "5e"', ""), 'set "system" to "5e"'),
    ],
)
def test_an_unknown_name_has_a_remedy(run, write, settings, game, remedy):
    shelve("fen", monster())
    write(settings, "sheetgen.toml")
    write(game)
    result = run("check")
    assert result.exit_code == 1
    assert remedy in result.stderr


def test_an_imported_book_adds_spells_and_text_but_hides_none_of_ours(write, shown):
    fireball = entry("spell", "Fireball", 'damage = "1d4 cold"\ntext = "A long tale of flame."')
    mire = entry("spell", "Mire Bolt", 'save = "dex"\ndamage = "7d4 acid"')
    shelve("fen", caster("fireball, mire bolt"), fireball, mire, edition=2014)
    write(fight())
    sheet = shown("sheet")
    assert "8d6" in sheet
    assert "7d4" in sheet
    assert "tale of flame" not in sheet
    card = shown("cards", "--only", "Fireball")
    assert "8d6" in card
    assert "tale of flame" in card
    assert NOTICE in card


def test_a_typed_books_spell_wins_over_ours(write, shown):
    shelve(
        "fen", caster("fireball"), entry("spell", "Fireball", 'save = "dex"\ndamage = "9d4 cold"'), typed=True
    )
    write(fight())
    assert "9d4" in shown("sheet")


@pytest.mark.parametrize(("edition", "dice"), [(2014, "3d10"), (2024, "2d10")])
def test_a_monster_casts_the_spells_of_its_book(write, shown, edition, dice):
    shelve("fen", caster("inflict wounds"), edition=edition)
    write(fight())
    assert dice in shown("sheet")


def test_a_books_item_does_not_take_a_built_in_name_on_a_screen(write, shown):
    shelve(
        "fen",
        entry("item", "Shield", 'text = "Oak planks."'),
        entry("item", "Reed Pipe", 'text = "It wails."'),
    )
    write('system = "5e"\n[[screen]]\nname = "Mine"\npanels = [["Shield", "Reed Pipe"]]')
    screen = shown("screen")
    assert "Oak planks" not in screen
    assert "It wails" in screen


def test_a_doubtful_number_in_a_book_is_told_once(run, write):
    wrong = BITE.replace("5 (1d6", "50 (1d6")
    shelve("fen", monster(text=wrong, more=f'[[creature.action]]\nname = "Claw"\ntext = "{wrong}"'))
    write(fight())
    (line,) = [line for line in run("check").stderr.splitlines() if line.startswith("book fen")]
    assert 'sheetgen copy "Bog Imp"' in line


def test_a_card_needs_no_project_is_credited_and_follows_its_book(run):
    for armor in (13, 19):
        shelve("fen", monster(ac=armor))
        assert run("cards", "--only", "bog imp", "--strict").exit_code == 0
        (page,) = PdfReader("output/cards.pdf").pages
        text = " ".join(page.extract_text().split())
        assert str(armor) in text
        assert NOTICE in text
        assert "Fen Folio, Marsh Licence" in text
    assert "book fen" in run("explain", "--only", "Bog Imp").stdout


def test_a_tent_is_credited_where_the_paper_has_no_margin(run):
    shelve("fen", monster())
    assert run("tents", "--only", "bog imp", "--layout", "single", "--strict").exit_code == 0
    (page,) = PdfReader("output/tents.pdf").pages
    assert "Fen Folio, Marsh Licence" in page.extract_text()


def test_find_puts_the_projects_game_first_among_namesakes(run, write):
    for game in ("5e", "pathfinder", "pathfinder-2e"):
        write(f'system = "{game}"', "sheetgen.toml")
        assert json.loads(run("find", "fireball", "--json").stdout)[0]["system"] == game
        is_its_own = [each["system"] == game for each in json.loads(run("find", "--json").stdout)]
        assert is_its_own == sorted(is_its_own, reverse=True)


def test_only_never_gives_a_books_entry_for_the_projects(run, write):
    shelve("fen", monster())
    write(monster(ac=20).toml, "input/imp.toml")
    write(PARTY, "input/party.toml")
    assert "imp.toml" in run("cards", "input/party.toml", "--only", "Bog Imp").stderr


def test_find_forgives_typos_and_order_and_filters(run, write):
    shelve("fen", monster("Elder Bog Imp", cr="5"), monster(), monster("Heron"))

    def found(*arguments):
        return [(each["name"], each["book"]) for each in json.loads(run("find", *arguments, "--json").stdout)]

    assert found("imp", "bog") == found("bogg", "imps") == [("Bog Imp", "fen"), ("Elder Bog Imp", "fen")]
    assert found("--cr", "3-7") == [("Elder Bog Imp", "fen")]
    assert found("imp", "bog", "--system", "pf1") == []
    assert found("fierball", "--kind", "spell", "--system", "5e")[0] == ("Fireball", "built-in")
    write('[[creature]]\nname = "Heron"')
    assert found("herron")[:2] == [("Heron", None), ("Heron", "fen")]
    assert run("find", "--kind", "spel").exit_code == 1


def test_find_lists_every_built_in_spell(run):
    digest = Path(sys.modules["sheetgen"].__file__).parent / "systems/d20/digest/pathfinder"
    count = sum(path.read_text("utf-8").count("[[spell]]") for path in digest.glob("*.toml"))
    assert len(json.loads(run("find", "--system", "pathfinder", "--json").stdout)) == count > 0


def test_find_with_no_project_imports_no_system(tmp_path):
    shelve("fen", monster())
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "sheetgen",
        "find",
        "bog",
        "--cr",
        "0-1",
        "--system",
        "5e",
    ]
    result = subprocess.run(command, cwd=tmp_path, env=os.environ, capture_output=True, text=True, check=True)
    assert "Bog Imp" in result.stdout
    assert "pydantic" not in result.stderr
    assert "sheetgen.systems" not in result.stderr


def test_copy_never_replaces_an_edit_or_makes_a_namesake(run):
    shelve("fen", monster())
    path = Path("input/bog-imp.toml")
    assert run("copy", "bog", "imp").exit_code == run("copy", "Bog Imp").exit_code == 0
    copied = tomllib.loads(path.read_text("utf-8"))["creature"][0]
    assert copied == tomllib.loads(monster().toml)["creature"][0] | {"source": "Fen Folio", "license": NOTICE}
    path.write_text(monster().toml, "utf-8")
    assert "already here" in run("copy", "Bog Imp").stdout
    path.write_text(monster(ac=20).toml, "utf-8")
    assert "differs" in run("copy", "Bog Imp").stderr
    assert path.read_text("utf-8") == monster(ac=20).toml
    assert "has it here already" in run("copy", "Bog Imp", "-o", "input/more").stderr
    assert 'Did you mean "Bog Imp"?' in run("copy", "Bog Ipm").stderr
    assert run("copy", "Fireball").exit_code == run("check").exit_code == 0


@pytest.mark.parametrize(("own", "offers_a_book"), [("Hobgoblin", True), ("Goblins", False)])
def test_a_near_name_hides_the_books_on_offer_only_if_it_is_a_slip(run, write, own, offers_a_book):
    write(fight("Goblin", f'[[creature]]\nname = "{own}"\n'))
    message = run("check").stderr
    assert f'Did you mean "{own}"?' in message
    assert ("sheetgen books add srd-2014" in message) == offers_a_book


def test_find_searches_the_other_books_when_one_is_damaged(run, data_dir):
    shelve("fen", monster("Fen Imp"))
    next(data_dir.rglob("index.sqlite")).write_text("spoiled")
    shelve("bog", monster())
    result = run("find", "imp", "--kind", "creature", "--json")
    assert [found["name"] for found in json.loads(result.stdout)] == ["Bog Imp"]
    assert 'warning: the index of the book "fen" is damaged' in result.stderr
