import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.api.editing import EditableFile

FILE = "input/game.toml"


def read(client, kind, name="", file=FILE):
    return client.get("/api/section", query_string={"file": file, "kind": kind, "name": name}).json


def save(client, section, force=False, group="", **values):
    return client.post("/api/section", json=section | {"values": values, "force": force, "group": group})


def test_an_edit_changes_only_its_own_value(client, game):
    before = game.read_text()
    game.write_text(before.replace('"Armor Class"', "Armor Class"))
    brute = read(client, "creature", "Weir Brute")
    assert brute["values"]["ac"] == 14
    assert save(client, brute, ac=15).json["section"]["values"]["ac"] == 15
    assert game.read_text() == before.replace("= 14 ", "= 15 ")


def test_a_new_key_goes_with_its_entry_and_a_list_keeps_its_comments(client, game):
    brute = read(client, "creature", "Weir Brute")
    actions = [{"name": "Roar", "text": "Loud.\nVery."}, *brute["values"]["action"]]
    saved = save(client, brute, action=actions, kind="Large giant", cr=None).json["section"]["values"]
    assert (saved["action"], saved["kind"], "cr" in saved) == (actions, "Large giant", False)
    assert 'name = "Club"   # not a mace' in game.read_text()
    assert '\n\n# The party\n[[pc]]\nname = "Ayla"' in game.read_text()


def test_a_renamed_monster_keeps_its_place_in_an_encounter(client, game):
    save(client, read(client, "encounter", "The Weir"), creatures={"Old Brute": 1, "Reed Imp": 2})
    assert list(tomllib.loads(game.read_text())["encounter"][0]["creatures"]) == ["Old Brute", "Reed Imp"]
    assert "# two are enough" in game.read_text()


def test_settings_are_added_to_a_file_that_lacks_them(client, game):
    for kind, values in (("rules.5e", {"edition": 2024}), ("print", {"paper": "a4"}), ("top", {"books": []})):
        assert save(client, read(client, kind, file="sheetgen.toml"), **values).status_code == 200
    text = (game.parent.parent / "sheetgen.toml").read_text()
    assert tomllib.loads(text) == {"books": [], "rules": {"5e": {"edition": 2024}}, "print": {"paper": "a4"}}
    assert "# Settings" in text


def test_a_change_made_elsewhere_is_never_overwritten_unasked(client, game):
    ayla, imp = read(client, "pc", "Ayla"), read(client, "creature", "Reed Imp")
    game.write_text(game.read_text().replace("hp = 28", "hp = 31"))
    assert save(client, ayla, hp=20).status_code == 409
    assert save(client, imp, hp=9).status_code == 200
    assert "hp = 31" in game.read_text()
    assert save(client, ayla, force=True, hp=20).status_code == 200
    assert "hp = 20" in game.read_text()


def test_every_step_can_be_undone_to_the_byte(client, game):
    original = game.read_text().replace("\n", "\r\n").encode("utf-16")
    game.write_bytes(original)
    ayla = save(client, read(client, "pc", "Ayla"), group="hp", hp=3).json["section"]
    save(client, ayla, group="hp", hp=35)
    client.post("/api/section/remove", json=read(client, "creature", "Reed Imp"))
    client.post("/api/section/add", json={"kind": "spell", "system": "5e", "values": {"name": "Mire"}})
    edited = game.read_bytes()
    assert b"hp = 35\r\n" in edited
    assert (game.parent / "spells" / "mire.toml").exists()
    for _ in range(3):
        outline = client.post("/api/undo", json={}).json["project"]
    assert (game.read_bytes(), outline["undo"], outline["files"]) == (original, None, ["sheetgen.toml", FILE])
    for _ in range(3):
        client.post("/api/redo", json={})
    assert game.read_bytes() == edited


def test_undo_asks_before_it_drops_another_programs_change(client, game):
    save(client, read(client, "pc", "Ayla"), hp=3)
    game.write_text(game.read_text() + "# mine\n")
    assert client.post("/api/undo", json={}).status_code == 409
    assert game.read_text().endswith("# mine\n")


def test_a_character_joins_the_file_of_the_party(client):
    added = client.post("/api/section/add", json={"kind": "pc", "system": "5e", "values": {"name": "Bo"}})
    assert added.json["address"] == {"file": FILE, "kind": "pc", "index": 1, "name": "Bo"}


def test_text_that_is_not_toml_is_refused_at_its_line(client, game):
    file = client.get("/api/file", query_string={"file": FILE}).json
    refusal = client.post("/api/file", json=file | {"file": FILE, "text": '# a\nname = "open\n'})
    assert [problem["line"] for problem in refusal.json["problems"]] == [2]
    assert game.read_text() == file["text"]


_SHAPES = [
    '[[creature]]\nname = "A"\n[[pc]]\nname = "P"\n[[creature]]\nname = "B"\n',
    '[monster]\nName = "A"\n[monster.stats]\nSpeed = "30"\n[monster.trait]\nname = "T"\ndesc = "t"\n',
    'creature = [{ name = "A", tags = ["x"] }, { name = "B" }]\n',
    '[[creature]]\nname = "A"\nstats.Speed = "30"\n[[pc]]\nname = "P"\n[[creature.trait]]\nname = "T"\n',
    '[[creature]]\nname = "A"\ntags = [\n  "x", # why\n  "y",\n]\nnotes = """\n# a heading"""\n',
]
_WORDS = st.text(st.characters(codec="utf-8"), max_size=6)
_VALUES = st.fixed_dictionaries(
    {},
    optional={
        "notes": st.none() | _WORDS,
        "hp": st.integers(0, 99),
        "tags": st.none() | st.lists(st.sampled_from("xyz"), max_size=4),
        "stats": st.none() | st.dictionaries(st.sampled_from(["Speed", "a.b"]), _WORDS),
        "trait": st.none() | st.lists(st.fixed_dictionaries({"name": _WORDS, "text": _WORDS}), max_size=3),
    },
)


@pytest.mark.parametrize("text", _SHAPES)
@settings(max_examples=25)
@given(values=_VALUES)
def test_values_read_back_as_set_however_the_file_is_typed(text, values):
    def opened(text):
        return EditableFile(text, Path("game.toml"), "game.toml", "5e")

    file = opened(text)
    first, *others = file.entries
    edited = opened(file.with_values(first, values))
    expected = {key: value for key, value in (first.values | values).items() if value is not None}
    assert edited.entries[0].values == expected
    assert [entry.values for entry in edited.entries[1:]] == [entry.values for entry in others]
    assert len(opened(file.without(first)).entries) == len(others)
