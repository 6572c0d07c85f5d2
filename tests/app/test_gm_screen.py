"""What the server does for the GM's screen and house rules."""

import tomllib

import pytest

from sheetgen import api
from sheetgen.systems.registry import SYSTEMS

HOUSE_RULES = {"reference": "house rules"}


def told(client, system="5e"):
    return client.get(f"/api/screen?system={system}").json


def add(client, values, system="5e"):
    return client.post("/api/screen/add", json={"system": system, "values": values}).json["address"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_standard_panels_make_a_screen_with_no_problem(client, game, system):
    game.write_text(f'system = "{system}"\n[[pc]]\nname = "Bo"\n')
    add(client, {"name": "Ours", "panels": told(client, system)["standard"]}, system)
    assert api.run(api.Request("check", (game.parent,), options={"format": "html"})).warnings == []


def test_written_house_rules_join_the_standard_panels(client, game):
    assert HOUSE_RULES not in told(client)["standard"][1]
    game.with_name("more.toml").write_text(
        '[[note]]\nname = "Cocked dice"\ntags = "House Rules"\ntext = "Again."\n'
    )
    answer = told(client)
    assert HOUSE_RULES in answer["standard"][1]
    assert [entry["name"] for entry in answer["written_rules"]] == ["Cocked dice"]


def test_a_files_own_rules_are_told_of_and_a_new_screen_keeps_them(client, game):
    game.write_text(game.read_text() + "\n[rules.5e]\nedition = 2024\n")
    own, charts = told(client)["rules"]
    assert own["overrides"] == [{"file": "input/game.toml", "keys": ["edition"]}]
    assert (charts["kind"], charts["overrides"]) == ("rules.cinematic", [])
    assert add(client, {"name": "Ours"})["file"] == "input/game.toml"
    assert tomllib.loads(game.read_text())["screen"] == [{"name": "Ours"}]


def test_a_files_own_rules_can_be_given_to_the_whole_project(client, game):
    game.write_text(game.read_text() + "\n[rules.5e]\nedition = 2024\n")
    client.post("/api/rules/share", json={"file": "input/game.toml", "kind": "rules.5e"})
    settings = (game.parent.parent / "sheetgen.toml").read_text()
    assert tomllib.loads(settings) == {"rules": {"5e": {"edition": 2024}}}
    assert told(client)["rules"][0]["overrides"] == []
    assert api.run(api.Request("check", (game,), options={"format": "html"})).warnings == []
