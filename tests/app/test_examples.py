import tomllib

from sheetgen.systems.registry import SYSTEMS

STARTER = SYSTEMS["5e"].starter.read_text(encoding="utf-8")


def test_examples_go_once_there_is_a_fight_of_ones_own_but_not_a_monster_that_it_uses(client, game):
    game.write_text(STARTER, encoding="utf-8")
    assert client.get("/api/party?system=5e").json["spare_examples"] == []
    used = tomllib.loads(STARTER)["creature"][0]["name"]
    game.write_text(f'{STARTER}\n[[encounter]]\nname = "Mine"\ncreatures = ["{used}"]\n', encoding="utf-8")
    assert client.post("/api/examples/clear", json={"system": "5e"}).status_code == 200
    left = tomllib.loads(game.read_text(encoding="utf-8"))
    assert [each["name"] for each in left["encounter"] + left["creature"]] == ["Mine", used]
    assert left["pc"] == tomllib.loads(STARTER)["pc"]
