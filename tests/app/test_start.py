import time
import tomllib
from pathlib import Path
from urllib.parse import quote

import pytest

from sheetgen import api, bundled
from sheetgen.app.server import create_app
from sheetgen.app.session import Session
from sheetgen.project.shelf.book import BookEntry, BookInfo
from sheetgen.project.shelf.storing import write_book
from sheetgen.systems.registry import SYSTEMS
from tests.platforms import not_on_windows

pytestmark = not_on_windows("HOME does not move the Documents folder")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.chdir(folder)
    return folder


def browser_of(session):
    client = create_app(session, "secret").test_client()
    client.get("/?token=secret")
    return client


def new(parent, **changes):
    return {"name": "Friday", "parent": str(parent), "system": "5e", **changes}


def settings_of(root):
    return tomllib.loads((root / "sheetgen.toml").read_text())


@pytest.mark.parametrize(
    ("system", "book", "rules"),
    [*((name, None, None) for name in SYSTEMS), ("5e", "srd-2024", {"5e": {"edition": 2024}})],
)
def test_a_new_project_names_its_game_and_has_a_sound_encounter(home, system, book, rules):
    client = browser_of(Session(None))
    suggested = client.get("/api/start").json
    client.post("/api/start/new", json={**suggested, "system": system, "book": book})
    root = home / "Documents/sheetgen/My game"
    assert client.get("/api/project").json["root"] == str(root)
    assert (settings_of(root)["system"], settings_of(root).get("rules")) == (system, rules)
    project = api.load(root / "input")
    assert project.problems == []
    assert "encounter" in [entry.kind for entry in project.entries]
    assert client.get("/api/start").json["name"] == "My game 2"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"system": ""}, "system"),
        *(({"name": name}, "name") for name in (" ", "..", "a/b", "CON", "x" * 81, "tuesday")),
        *(({"parent": path}, "parent") for path in ("", "relative", "/a\0b", "/" + "x" * 5000)),
        ({"name": "home"}, "parent"),
        ({"parent": "~/../tuesday/input"}, "parent"),
        ({"parent": "~/../tuesday/sheetgen.toml"}, "parent"),
    ],
)
def test_an_unfit_choice_is_marked_at_its_field_and_writes_nothing(client, tmp_path, changes, field):
    before = sorted(tmp_path.rglob("*"))
    asked = {**new(tmp_path), **changes}
    assert list(client.post("/api/start/check", json=asked).json["faults"]) == [field]
    assert client.post("/api/start/new", json=asked).status_code == 422
    assert sorted(tmp_path.rglob("*")) == before


def test_a_file_in_the_way_is_never_replaced(client, home):
    mine = home / "Friday/sheetgen.schema.json"
    mine.parent.mkdir()
    mine.write_text("mine")
    assert (
        "already has a file" in client.post("/api/start/new", json=new(home)).json["problems"][0]["message"]
    )
    assert (list(mine.parent.iterdir()), mine.read_text()) == ([mine], "mine")


def test_a_named_folder_is_suggested_even_if_another_project_was_open_last(session, home):
    client = browser_of(Session(Path("not yet")))
    assert client.get("/api/project").json["root"] is None
    assert client.get("/api/start").json.items() >= {"name": "not yet", "parent": str(home)}.items()


def test_the_last_project_that_is_still_there_is_opened_again(client, game, home, data_dir):
    client.post("/api/start/new", json=new(home))
    assert [each["name"] for each in client.get("/api/start").json["recent"]] == ["tuesday"]
    assert Session(None).project.root == home / "Friday"
    (home / "Friday").rename(home / "moved")
    assert Session(None).project.root == game.parent.parent
    for damaged in ("{", "7", "[7]", '{"a": 1}', '"text"'):
        (data_dir / "recent-projects.json").write_text(damaged)
        assert Session(None).project is None


def test_a_home_a_checkout_and_another_programs_folder_are_not_projects(game, home, monkeypatch):
    (home / "monsters.toml").write_text(game.read_text())
    (home / "crate").mkdir()
    (home / "crate/Cargo.toml").write_text('[package]\nname = "crate"\n[[bin]]\nname = "crate"\n')
    for folder in (home, home / "crate", bundled.EXAMPLES.parent, bundled.EXAMPLES):
        monkeypatch.chdir(folder)
        assert Session(None).project is None
    (home / "monsters.toml").rename(home / "crate/monsters.toml")
    assert Session(home / "crate").project.root == home / "crate"


def test_a_tab_on_the_earlier_project_can_neither_read_nor_change_the_new_one(client, game, home):
    earlier = {"Sheetgen-Project": quote(str(game.parent.parent))}
    client.post("/api/start/new", json=new(home, name="Vendredi é"), headers=earlier)
    step = {"kind": "pc", "system": "5e", "values": {"name": "Stray"}}
    assert client.post("/api/section/add", json=step, headers=earlier).status_code == 410
    assert client.get("/api/project", headers=earlier).status_code == 410
    now = client.get("/api/project", headers={"Sheetgen-Project": quote(str(home / "Vendredi é"))}).json
    assert "Stray" not in [entry["name"] for entry in now["entries"]]
    client.post("/api/start/open", json={"path": str(game.parent)})
    assert client.post("/api/section/add", json=step, headers=earlier).status_code == 200


def test_browsing_starts_at_the_nearest_folder_and_marks_projects(client, tmp_path):
    (tmp_path / ".hidden").mkdir()
    found = client.get("/api/folders", query_string={"path": str(tmp_path / "not/yet")}).json
    assert found["path"] == str(tmp_path)
    assert {each["name"]: each["is_project"] for each in found["folders"]} == {"home": False, "tuesday": True}
    assert client.post("/api/start/open", json={"path": str(tmp_path)}).status_code == 422


def test_books_are_chosen_in_their_usual_order_and_leave_the_list_when_removed(client, game):
    for name in ("one", "two", "three"):
        write_book(BookInfo(name, name, "5e"), [BookEntry("creature", "Imp", "5e")])

    def after(path, name, **more):
        assert client.post(f"/api/{path}", json={"name": name, **more}).status_code == 200
        return settings_of(game.parent.parent).get("books")

    assert after("books/use", "one", is_used=False) == ["two", "three"]
    assert after("books/use", "three", is_used=False) == ["two"]
    assert after("books/use", "one") == ["one", "two"]
    books = client.get("/api/books").json["books"]
    assert [(book["name"], book["holds"]) for book in books if book["is_used"]] == [
        ("one", "1 creature"),
        ("two", "1 creature"),
    ]
    assert after("books/remove", "one") == ["two"]
    assert after("books/use", "three") is None
    assert client.post("/api/books/fetch", json={"name": str(game)}).status_code == 422


def test_a_failed_download_gives_its_cause_and_no_command_to_type(client, monkeypatch):
    monkeypatch.setenv("SHEETGEN_BOOKS_URL", "offline:")
    client.post("/api/books/fetch", json={"name": "tome-of-beasts"})
    while (state := client.get("/api/books/fetch").json)["is_running"]:
        time.sleep(0.01)
    assert state["failure"].startswith("cannot download Document.json: only http")
    assert "sheetgen books" not in state["failure"]
    assert api.books().books == []
