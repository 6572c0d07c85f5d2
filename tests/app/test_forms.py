import io

import pytest
import tomli
from PIL import Image

from sheetgen import api, limits
from sheetgen.api import forms
from sheetgen.api.editing import model_of_section
from sheetgen.systems.kinds import KINDS, RULES
from sheetgen.systems.registry import SYSTEMS

FILE = "input/game.toml"
BRUTE = {"file": FILE, "kind": "creature", "name": "Weir Brute"}


@pytest.fixture(autouse=True)
def work_in_this_process(session, monkeypatch):
    def run(folder, job, *arguments):
        monkeypatch.chdir(folder)
        return job(*arguments)

    monkeypatch.setattr(session.reading, "run", run)


def problems(client, address):
    return client.post("/api/section/problems", json=address).json["problems"]


def all_fields(fields):
    for field in fields:
        yield field
        yield from all_fields(field.fields)


def test_every_key_has_a_field_in_plain_words():
    for kind in (*KINDS, "print", *(f"rules.{game}" for game in RULES)):
        for system in SYSTEMS if kind in ("creature", "pc", "spell") else ["5e"]:
            fields = forms.fields_of(kind, system)
            keys = model_of_section(kind, system).model_json_schema()["properties"]
            assert sorted(field.key for field in fields) == sorted(keys)
            for field in all_fields(fields):
                assert field.type != "other" or field.key == "panels"
                assert not any(mark in field.label + field.help for mark in ("--", "_", "{", "[", " = ")), (
                    field
                )


def test_a_monster_is_in_the_order_of_its_stat_block(client):
    fields = client.get("/api/form?kind=creature&system=5e").json["fields"]
    main = [field["label"] for field in fields if field["is_main"]]
    assert main[:5] == ["Name", "Subtitle", "Challenge rating", "AC", "Hit points"]
    assert main.index("Traits") < main.index("Actions") < main.index("Notes")
    assert "Melee" not in main
    assert client.get("/api/form?kind=dragon").status_code == 422


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_blank_of_every_kind_is_valid(client, game, system, monkeypatch):
    game.write_text(f'system = "{system}"\n')
    for kind in KINDS:
        values = client.post("/api/blank", json={"kind": kind, "system": system}).json
        client.post("/api/section/add", json={"kind": kind, "system": system, "values": values})
    monkeypatch.chdir(game.parent.parent)
    checked = api.check(api.Request("check"))
    assert [problem for problem in checked.problems if problem.severity == "error"] == []
    assert len(checked.entries) == len(KINDS)


def test_problems_are_at_their_fields_in_the_usual_spelling(client, game):
    text = game.read_text().replace('"Armor Class" = 14', '"Armor Class" = true\nattacks = [{ bonus = 4 }]')
    game.write_text(
        text.replace('name = "Club"', 'name = "Club"\nMagical = "perhaps"').replace("hp = 7", "hp = []")
    )
    found = {tuple(problem["field"]): problem["message"] for problem in problems(client, BRUTE)}
    assert set(found) == {("ac",), ("action", 0, "magical"), ("attack", 0, "name")}
    assert found["ac",] == '"AC" must be text, not true.'
    assert found["attack", 0, "name"] == '"Name" is needed. Fill it in.'


def test_moving_an_action_keeps_its_comments_and_the_users_own_keys(client, game):
    second = '[[creature.action]]\nname = "Kick"   # rarely\nx-page = 3\n\n# The party'
    game.write_text(game.read_text().replace("# The party", second))
    actions = client.get("/api/section", query_string=BRUTE).json["values"]["action"]
    client.post("/api/section", json={**BRUTE, "values": {"action": actions[::-1]}})
    text = game.read_text()
    assert tomli.loads(text)["creature"][0]["action"] == [{"name": "Kick", "x-page": 3}, actions[0]]
    assert text.index("# rarely") < text.index("# not a mace")


def test_lines_can_be_moved_and_rolls_stay_in_their_order(client, game):
    game.write_text(
        '[[table]]\nname = "Sky"\nrows = { "1-3" = "Rain", "4" = "Fog" }\n\n'
        '[[creature]]\nname = "Weir Brute"\n[creature.stats]\nSpeed = 30   # slow\nSenses = "none"\n'
        '\n[[creature.action]]\nname = "Club"\n'
    )
    client.post("/api/section", json={**BRUTE, "values": {"stats": {"Senses": "none", "Speed": 30}}})
    as_a_browser_sends = {"rows": {"4": "Hail", "1-3": "Rain"}}
    client.post(
        "/api/section", json={"file": FILE, "kind": "table", "name": "Sky", "values": as_a_browser_sends}
    )
    assert 'Senses = "none"\nSpeed = 30   # slow\n' in game.read_text()
    assert '{ "1-3" = "Rain", "4" = "Hail" }' in game.read_text()


def test_warnings_and_settings_are_checked(client, game):
    game.write_text(game.read_text().replace("10 (2d6 + 3)", "30 (2d6 + 3)"))
    assert [(each["severity"], each["field"]) for each in problems(client, BRUTE)] == [
        ("warning", ["action", 0, "text"])
    ]
    (game.parent.parent / "sheetgen.toml").write_text("[print]\ndpi = 1\n[rules.5e]\nladder_rows = 0\n")
    for kind, key in (("print", "dpi"), ("rules.5e", "ladder_rows")):
        assert [each["field"] for each in problems(client, {"file": "sheetgen.toml", "kind": kind})] == [
            [key]
        ]
    in_file = client.post("/api/file/problems", json={"file": "sheetgen.toml"}).json["problems"]
    assert [each["line"] for each in in_file] == [2, 4]


def test_an_entry_is_told_what_it_inherits_even_while_it_is_wrong(client, game):
    game.write_text(game.read_text() + '[[creature]]\nname = "Chief"\nextends = "Weir Brute"\nhp = true\n')
    values = client.post("/api/section/inherited", json={**BRUTE, "name": "Chief"}).json["values"]
    assert (values["ac"], values["hp"], values["action"][0]["name"]) == ("14", "45", "Club")


def test_renaming_follows_every_reference_as_one_step(client, game):
    other = game.with_name("other.toml")
    other.write_text(
        'system = "5e"\n[[creature]]\nname = "Weir Brute (tougher)"\nextends = "Weir Brute"\n'
        '[[screen]]\nname = "S"\npanels = [["weir brute", "Weir Brute (tougher)"], [{ reference = "x" }]]\n'
    )
    hiding = game.with_name("own.toml")
    hiding.write_text(
        '[[creature]]\nname = "Weir Brute"\n[[encounter]]\nname = "E"\ncreatures = "Weir Brute"\n'
    )
    before = [path.read_text() for path in (game, other, hiding)]
    answer = client.post("/api/section/rename", json={**BRUTE, "new_name": " Mill  Ogre "}).json
    assert answer["section"]["name"] == "Mill Ogre"
    assert tomli.loads(game.read_text())["encounter"][0]["creatures"] == {"Mill Ogre": 1, "Reed Imp": 2}
    assert "# two are enough" in game.read_text()
    data = tomli.loads(other.read_text())
    assert data["creature"] == [{"name": "Mill Ogre (tougher)", "extends": "Mill Ogre"}]
    assert data["screen"][0]["panels"] == [["Mill Ogre", "Mill Ogre (tougher)"], [{"reference": "x"}]]
    assert hiding.read_text() == before[2]
    client.post("/api/undo", json={})
    assert [path.read_text() for path in (game, other, hiding)] == before


def test_renaming_follows_the_references_of_a_games_own_kinds(client, game):
    game.write_text(
        'system = "action-cards"\n[[weapon]]\nname = "Axe"\n[[pc]]\nname = "Bo"\nweapons = ["Axe"]\n'
    )
    client.post(
        "/api/section/rename", json={"file": FILE, "kind": "weapon", "name": "Axe", "new_name": "Adze"}
    )
    assert tomli.loads(game.read_text())["pc"][0]["weapons"] == ["Adze"]


@pytest.mark.parametrize("name", ["", "reed imp"])
def test_a_name_that_is_empty_or_taken_is_refused(client, game, name):
    before = game.read_text()
    assert client.post("/api/section/rename", json={**BRUTE, "new_name": name}).status_code == 422
    assert game.read_text() == before


def test_a_picture_is_copied_into_the_project(client, game, monkeypatch):
    def send(data):
        return client.post("/api/picture", data={"picture": (io.BytesIO(data), "My Troll.png")})

    def png(color):
        written = io.BytesIO()
        Image.new("RGB", (4, 4), color).save(written, "PNG")
        return written.getvalue()

    names = [send(png(color)).json["picture"] for color in ("red", "red", "blue")]
    assert names == ["pictures/my-troll.png", "pictures/my-troll.png", "pictures/my-troll-2.png"]
    client.post("/api/section", json={**BRUTE, "values": {"image": names[0]}})
    assert problems(client, BRUTE) == []
    assert "not a PNG" in send(b"words").json["problems"][0]["message"]
    monkeypatch.setattr(limits, "IMAGE_BYTES", 10)
    assert "over the limit" in send(png("green")).json["problems"][0]["message"]
