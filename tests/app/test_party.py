"""What the server does for the grid of characters."""

import tomllib
from dataclasses import replace

import pytest

from sheetgen import api
from sheetgen.app.routes.party import columns_of
from sheetgen.systems.registry import SYSTEMS

SAMPLES = {"damage": "8d6", "dc": 15}


def told(client, system="5e"):
    return client.get(f"/api/party?system={system}").json


def remove(client, *names):
    entries = client.get("/api/project").json["entries"]
    characters = [entry for entry in entries if entry["kind"] == "pc" and entry["name"] in names]
    return client.post("/api/party/remove", json={"characters": characters})


def add(client, system, values):
    client.post("/api/section/add", json={"kind": "pc", "system": system, "values": values})


def weigh(game):
    weighed, problems = api.balance(api.Request("sheet", (game,)))
    assert [problem for problem in problems if problem.severity == "error"] == []
    return weighed[0].balance


def test_it_says_who_lacks_what(client):
    add(client, "5e", {"name": "Bo"})
    add(client, "5e", {"name": "Cy", "level": 3, "ac": 12, "hp": 20, "melee": "club +3 (1d6)"})
    assert told(client)["lacking"] == (
        "For a full verdict, Ayla needs damage a round; "
        "Bo needs a level, an AC, hit points and damage a round."
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_examples_clear_in_one_step_and_no_party_breaks_the_encounter(client, game, system):
    starter = SYSTEMS[system].starter.read_text(encoding="utf-8")
    game.write_text(starter, encoding="utf-8")
    answer = told(client, system)
    assert answer["examples"] == [pc["name"] for pc in tomllib.loads(starter)["pc"]]
    assert answer["lacking"] == ""

    remove(client, *answer["examples"])
    assert weigh(game).characters == ()
    add(client, system, {"name": "Bo"})
    assert weigh(game).characters == ("Bo",)
    assert told(client, system)["examples"] == []

    client.post("/api/undo", json={})
    client.post("/api/undo", json={})
    assert game.read_text(encoding="utf-8") == starter


@pytest.mark.parametrize(
    "system",
    [name for name, game in SYSTEMS.items() if any(column.needed_as for column in game.party_columns)],
)
def test_the_needed_columns_are_enough_for_a_forecast(client, game, system):
    game.write_text(SYSTEMS[system].starter.read_text(encoding="utf-8"), encoding="utf-8")
    remove(client, *told(client, system)["examples"])
    values = {"name": "Bo"}
    for column in SYSTEMS[system].party_columns:
        key, *inner = column.path
        if column.needed_as:
            values[key] = [{**column.starts_with, inner[-1]: SAMPLES[inner[-1]]}] if inner else 5
    add(client, system, values)
    assert told(client, system)["lacking"] == ""
    balance = weigh(game)
    assert (balance.why_no_difficulty, balance.forecasts.why_none) == ("", "")


def test_a_removed_character_leaves_the_parties_that_name_it(client, game):
    add(client, "5e", {"name": "Bo"})
    other = game.with_name("more.toml")
    other.write_text(
        '[[encounter]]\nname = "Two"\ncreatures = "Reed Imp"\nparty = ["ayla", "Bo"]\n'
        '[[screen]]\nname = "Ours"\nparty = "Ayla"\n'
    )
    remove(client, "Ayla")
    left = tomllib.loads(other.read_text())
    assert left["encounter"][0]["party"] == ["Bo"]
    assert left["screen"] == [{"name": "Ours"}]


def test_a_character_that_another_is_based_on_stays(client, game):
    add(client, "5e", {"name": "Wolf form", "extends": "Ayla"})
    before = game.read_text()
    assert "is based on" in remove(client, "Ayla").json["problems"][0]["message"]
    assert game.read_text() == before


def test_a_game_that_lists_no_columns_gets_its_numbers():
    columns = columns_of(replace(SYSTEMS["heartbreaker"], party_columns=()))
    assert [column.label for column in columns] == ["Fortitude", "Reflex", "Will", "Armor", "Initiative"]


def test_an_unknown_game_is_refused(client):
    assert client.get("/api/party?system=chess").status_code == 422
