import io
import json

import openpyxl
import pytest

from sheetgen import api, limits
from sheetgen.api import importing
from sheetgen.app.messages import problems_json
from sheetgen.project.shelf.book import BookEntry, BookInfo
from sheetgen.project.shelf.storing import write_book

HERON = """Mire Heron
Medium beast, unaligned
Armor Class 13
Hit Points 22 (4d8 + 4)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 16 (+3) 12 (+1) 3 (-4) 12 (+1) 6 (-2)
Challenge 1 (200 XP)
Actions
Beak. Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) piercing damage.
"""
IMP = HERON.replace("Mire Heron", "Reed Imp")


@pytest.fixture(autouse=True)
def jobs_in_this_process(session, game, monkeypatch, tmp_path):
    """A worker is slow to start, and the browser's tests use a real one."""
    monkeypatch.setenv("SHEETGEN_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(game.parent.parent)
    monkeypatch.setattr(session.reading, "run", lambda _folder, job, *arguments: job(*arguments))


def read(client, files, **form):
    uploads = [
        (io.BytesIO(data.encode() if isinstance(data, str) else data), name) for name, data in files.items()
    ]
    return client.post("/api/import/read", data={"files": uploads, **form})


def add(client, files, namesakes="skip"):
    key = read(client, files).json["key"]
    return client.post("/api/import/add", json={"key": key, "namesakes": namesakes}).json


def names(answer, kind="creature"):
    return sorted(entry["name"] for entry in answer["project"]["entries"] if entry["kind"] == kind)


def values_of(client, answer, name):
    (entry,) = [entry for entry in answer["project"]["entries"] if entry["name"] == name]
    return client.get("/api/section", query_string=entry).json["values"]


def contents(game):
    return {path: path.read_bytes() for path in game.parent.rglob("*.toml")}


def shelve(name, edition, *creatures):
    info = BookInfo(name, f"Tome {name}", "5e", edition, "CC-BY-4.0", "By the Fen Press.")
    entries = [
        BookEntry("creature", each, "5e", toml=f'system = "5e"\n[[creature]]\nname = "{each}"\n{keys}\n')
        for each, keys in creatures
    ]
    write_book(info, entries)


def test_files_of_several_formats_are_one_step_that_can_be_undone(client, game):
    before = contents(game)
    workbook = openpyxl.Workbook()
    workbook.active.append(["name", "hp", "ac"])
    workbook.active.append(["Eel", 9, 12])
    workbook.save(sheet := io.BytesIO())
    own = '# Mine\n[[creature]]\nname = "Toad"\nhp = 3\n'
    files = {"heron.txt": HERON, "fen.xlsx": sheet.getvalue(), "toad.toml": own, "list.txt": "milk, eggs"}
    answer = add(client, files)
    assert [(each["name"], each["system"]) for each in answer["added"]] == [
        ("Mire Heron", "5e"),
        ("Eel", "5e"),
        ("Toad", "5e"),
    ]
    (problem,) = answer["problems"]
    assert problem["message"].startswith("in list.txt: no creatures found. A stat block needs")
    assert "# Mine" in (game.parent / "imported" / "toad.toml").read_text()
    api.load("input")
    assert client.post("/api/undo", json={}).json["label"] == "Import Mire Heron and 2 more"
    assert contents(game) == before


@pytest.mark.parametrize(
    ("choice", "hit_points"),
    [("skip", {"Reed Imp": 7}), ("rename", {"Reed Imp": 7, "Reed Imp 2": 22}), ("replace", {"Reed Imp": 22})],
)
def test_the_user_chooses_what_becomes_of_a_namesake(client, choice, hit_points):
    assert read(client, {"your text": IMP}).json["namesakes"] == ["Reed Imp"]
    answer = add(client, {"your text": IMP}, choice)
    assert names(answer) == [*hit_points, "Weir Brute"]
    for name, hp in hit_points.items():
        assert str(values_of(client, answer, name)["hp"]).split()[0] == str(hp)


def test_namesakes_in_one_import_are_numbered_and_no_file_is_overwritten(client, game):
    (game.parent / "imported").mkdir()
    (game.parent / "imported" / "mire-heron.toml").write_text("# Notes\n")
    answer = add(client, {"a.txt": HERON, "b.txt": HERON})
    assert answer["renamed"] == ["Mire Heron 2"]
    assert (game.parent / "imported" / "mire-heron.toml").read_text() == "# Notes\n"


def test_what_comes_with_a_renamed_creature_still_means_it(client):
    text = '[[creature]]\nname = "Reed Imp"\n[[creature]]\nname = "Big Imp"\nextends = "Reed Imp"\n'
    answer = add(
        client, {"your text": f'{text}[[encounter]]\nname = "Imps"\ncreatures = ["Reed Imp"]'}, "rename"
    )
    assert values_of(client, answer, "Big Imp")["extends"] == "Reed Imp 2"
    assert values_of(client, answer, "Imps")["creatures"] == ["Reed Imp 2"]


@pytest.mark.parametrize("has_party", [True, False])
def test_characters_come_into_one_file_with_the_party(client, game, has_party):
    if not has_party:
        game.unlink()
    answer = add(client, {f"{name}.toml": f'[[pc]]\nname = "{name}"\n' for name in ("Bram", "Cass")})
    assert [each["file"] for each in answer["added"]] == ["input/game.toml"] * 2


@pytest.mark.parametrize(
    ("files", "form", "words"),
    [
        ({"a.toml": "[[creature]\n"}, {}, "in a.toml, line 1"),
        ({"sheetgen.toml": 'system = "5e"'}, {}, "no monsters"),
        ({"a.png": b"\x89PNG\0\0"}, {}, "in a.png"),
        ({"a.txt": ""}, {}, "empty"),
        ({"a.txt": HERON * 3}, {}, "limit"),
        ({"a.txt": HERON}, {"pages": "9-2"}, "runs backward"),
        ({}, {}, "no monsters"),
    ],
)
def test_what_cannot_be_read_is_told_and_changes_nothing(client, game, monkeypatch, files, form, words):
    monkeypatch.setattr(limits, "IMPORT_BYTES", 2 * len(HERON))
    before = contents(game)
    response = read(client, files, **form)
    assert response.status_code == 422
    assert words in response.json["problems"][0]["message"]
    assert contents(game) == before


def test_the_limits_on_uploads_together(client, monkeypatch):
    monkeypatch.setattr(limits, "BOOK_BYTES", limits.MEGABYTE)
    half = HERON.ljust(limits.MEGABYTE // 2, "\n")
    [problem] = read(client, {"a.txt": half, "b.txt": half}).json["problems"]
    assert "together, these are over the limit of 1 MB" in problem["message"]
    monkeypatch.setattr(limits, "ENTRIES", 2)
    assert read(client, {"a.txt": HERON, "b.txt": IMP}).status_code == 200
    [problem] = read(client, {f"{number}.txt": HERON for number in range(3)}).json["problems"]
    assert "more than the limit of 2 files" in problem["message"]


def test_any_other_request_has_a_limit(client):
    client.application.config["MAX_CONTENT_LENGTH"] = 100
    response = client.post("/api/import/add", json={"key": "k" * 100})
    assert response.status_code == 413
    assert "over the limit of 50 MB" in response.json["problems"][0]["message"]


def test_many_may_be_kept_as_a_book_that_the_project_uses(client, game, monkeypatch):
    monkeypatch.setattr(importing, "MANY", 1)
    (game.parent.parent / "sheetgen.toml").write_text("books = []\n")
    for name in ("fen-beasts", "fen-beasts-2"):
        found = read(client, {"Fen Beasts.csv": "name,hp\nEel,9\nToad,3\n"}).json
        assert found["may_be_book"]
        answer = client.post("/api/import/book", json={"key": found["key"]}).json
        assert answer["book"] == {"name": name, "count": 2}
    assert client.get("/api/creature?system=5e&name=eel").json["found"]["book"] == "fen-beasts"
    assert "Eel" not in names(answer)


def test_a_copy_keeps_its_notice_and_leaves_the_edition_of_the_rest(client, game):
    caster = '[[creature.trait]]\nname = "Spellcasting"\ntext = "It casts light."'
    shelve("old", 2014, ("Eel", "hp = 14"))
    shelve("new", 2024, ("Eel", "hp = 24"), ("Hag", caster))
    answer = client.post("/api/copy", json={"kind": "creature", "name": "hag", "system": "5e"}).json
    values = values_of(client, answer, "Hag")
    assert (values["license"], values["source"]) == ("By the Fen Press.", "Tome new")
    assert "edition = 2024" in (game.parent.parent / answer["address"]["file"]).read_text()
    (eel,), _ = api.explain(api.Request("check", (game.parent,), only=("Eel",), system="5e"))
    assert eel.place == "book old"
    again = client.post("/api/copy", json={"kind": "creature", "name": "Hag", "system": "5e"})
    assert again.status_code == 422


def test_a_copy_of_a_built_in_spell_keeps_the_books_whole_text(client):
    info = BookInfo("old", "Tome old", "5e", 2014, "CC-BY-4.0", "By the Fen Press.")
    toml = 'system = "5e"\n[[spell]]\nname = "Shield"\nlevel = 1\ntext = "A wall of reeds."\n'
    write_book(info, [BookEntry("spell", "Shield", "5e", toml=toml)])
    answer = client.post("/api/copy", json={"kind": "spell", "name": "Shield", "system": "5e"}).json
    values = client.get("/api/section", query_string=answer["address"]).json["values"]
    assert (values["text"], values["license"]) == ("A wall of reeds.", "By the Fen Press.")
    assert "+5" in values["summary"]


def test_the_text_of_a_creature_comes_marked(client):
    chosen = {"file": "input/game.toml", "only": ["Weir Brute"]}
    explanation = client.post("/api/creature/explain", json=chosen).json["explanation"]
    counted = [each["text"] for each in explanation["texts"][0]["stretches"] if each["status"] == "counted"]
    assert "2d6 + 3" in "".join(counted)
    assert "Club" in json.dumps(explanation["results"])
    assert not client.get("/api/creature?system=heartbreaker").json["reads_text"]


def test_a_creature_is_copied_varied_and_added_to_encounters(client):
    imp = {"file": "input/game.toml", "kind": "creature", "name": "Reed Imp"}
    assert client.post("/api/creature/copy", json=imp).json["name"] == "Reed Imp 2"
    heron = add(client, {"a.txt": HERON})["added"][0]
    assert client.post("/api/creature/copy", json=heron).json["name"] == "Mire Heron 2"
    named = {"name": "Reed Imp", "system": "5e"}
    client.post("/api/creature/variant", json={**named, "preset": "tougher"})
    client.post("/api/creature/join", json=named)
    weir = {"file": "input/game.toml", "kind": "encounter", "name": "The Weir"}
    answer = client.post("/api/creature/join", json={**named, "encounter": weir}).json
    assert values_of(client, answer, "The Weir")["creatures"] == {"Weir Brute": 1, "Reed Imp": 3}
    assert values_of(client, answer, "Reed Imp (tougher)")["extends"] == "Reed Imp"
    assert names(answer, "encounter") == ["Fight with Reed Imp", "The Weir"]
    api.load("input")


@pytest.mark.parametrize("book", [None, "old"])
def test_removing_a_creature_leaves_nothing_that_names_it_in_vain(client, book):
    if book:
        shelve(book, 2014, ("Reed Imp", "hp = 5\nac = 10\ncr = 1"))
    client.post("/api/creature/variant", json={"name": "Reed Imp", "system": "5e"})
    client.post("/api/creature/join", json={"name": "Reed Imp (variant)", "system": "5e"})
    screen = {"name": "Mine", "panels": [["reed imp", "Weir Brute"], "Reed Imp (variant)"]}
    client.post("/api/screen/add", json={"system": "5e", "values": screen})
    imp = {"file": "input/game.toml", "kind": "creature", "name": "Reed Imp"}
    assert client.get("/api/creature/uses", query_string=imp).json == {
        "book": book,
        "screens": [] if book else ["Mine"],
        "variants": ["Reed Imp (variant)"],
        "encounters": ["The Weir", "Fight with Reed Imp (variant)"],
    }
    answer = client.post("/api/creature/remove", json=imp).json
    assert names(answer) == (["Reed Imp (variant)", "Weir Brute"] if book else ["Weir Brute"])
    assert len(names(answer, "encounter")) == (2 if book else 1)
    assert values_of(client, answer, "Mine")["panels"] == (screen["panels"] if book else [["Weir Brute"]])
    api.load("input")


def test_removing_any_entry_takes_it_off_the_screens_unless_another_has_its_name(client):
    def add(kind, **values):
        return client.post("/api/section/add", json={"kind": kind, "system": "5e", "values": values}).json

    notes = [add("note", name="Tides", text=text)["address"] for text in ("High.", "Low.")]
    add("screen", name="Mine", panels=[["Tides"]])
    answer = client.post("/api/section/remove", json=notes[0]).json
    assert values_of(client, answer, "Mine")["panels"] == [["Tides"]]
    answer = client.post("/api/section/remove", json=notes[1]).json
    assert "panels" not in values_of(client, answer, "Mine")
    api.load("input")


def test_a_doubt_in_a_book_names_no_command(client):
    bite = "Melee Weapon Attack: +3 to hit. Hit: 9 (1d0 + ) piercing damage."
    shelve("old", 2014, ("Eel", f'[[creature.action]]\nname = "Bite"\ntext = "{bite}"'))
    _, problems = api.explain(api.Request("check", only=("Eel",), system="5e"))
    with client.application.app_context():
        (problem,) = problems_json(problems)
    assert problem["message"].endswith("To mend it, make your own copy.")
