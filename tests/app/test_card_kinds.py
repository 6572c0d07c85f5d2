import pytest

from sheetgen.api.picking import deck_rows
from sheetgen.picks import Pick
from sheetgen.systems.registry import SYSTEMS

DECKS = """
[[deck]]
name = "Luck"
card = [{ name = "Boon", count = 2 }, { name = "Bane" }, { name = "Doom" }]

[[deck]]
name = "Kind Luck"
extends = "Luck"
counts = { boon = 3, Doom = 0 }
"""


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_kind_of_a_game_has_a_gms_words(client, system):
    kinds = {kind["name"]: kind for kind in client.get(f"/api/cards/kinds?system={system}").json["kinds"]}
    assert {kind.name for kind in SYSTEMS[system].kinds} | {"creature", "pc", "deck"} <= set(kinds)
    assert "encounter" not in kinds
    assert kinds["effect"]["title"] == "effect chart"
    assert all(kind["about"].endswith(".") for kind in kinds.values())


def test_a_cards_source_goes_by_its_kind(client):
    assert (
        client.get("/api/cards/source?system=5e&kind=spell&name=shield").json["found"]["book"] == "built-in"
    )
    assert client.get("/api/cards/source?system=5e&kind=item&name=Shield").json["found"] is None
    assert client.get("/api/cards/source?system=chess").status_code == 422


def test_a_decks_chances_count_what_it_inherits_and_keep_a_card_with_no_copies(game, monkeypatch):
    game.write_text(game.read_text() + DECKS)
    monkeypatch.chdir(game.parent.parent)
    rows = [(row.name, row.count, row.chance) for row in deck_rows(Pick("deck", "Kind Luck", "5e"))]
    assert rows == [("Boon", 3, "75%"), ("Bane", 1, "25%"), ("Doom", 0, "0%")]
