"""A total that leaves out some harm says "at least", and names what it leaves out."""

import json

import pytest
import tomli_w

from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.heartbreaker.model import HeartbreakerCreature, HeartbreakerPc
from sheetgen.systems.heartbreaker.views import VIEWS as HEARTBREAKER
from tests.cards import text_of
from tests.general.test_not_charted import TRAITS
from tests.hero import test_hero_fight as hero

BLEEDS = {"text": "The target bleeds."}
TRIPS = {"text": "The target falls."}


@pytest.mark.parametrize(
    ("attacks", "traits", "left_out"),
    [
        ([hero.RAY | TRIPS], TRAITS[1:], []),
        ([hero.RAY], TRAITS, ["Thorns"]),
        ([hero.RAY | BLEEDS], [], ["the further effects of Ray"]),
        ([hero.RAY | {"plus": "1d6 fire"}], TRAITS, ["1d6 fire", "Thorns"]),
        ([hero.RAY, hero.KNIFE | {"plus": "1d6 fire"}], [], ["the further effects of Knife"]),
    ],
)
def test_hero(attacks, traits, left_out):
    creature = {"name": "Thug", "spd": 3, "ocv": 5, "attack": attacks, "trait": traits}
    foe = Foe(ResolvedEntry(hero.HeroCreature.model_validate(creature), HouseRules(has_all_rows=True)), 1)
    pc = ResolvedEntry(hero.HeroCharacter.model_validate(hero.WREN), HouseRules())
    analysis = hero.VIEWS.fight.analyse([foe], [pc])
    (row,) = hero.json_of(analysis)["danger"]
    assert (row["at_least"], row["not_included"]) == (bool(left_out), left_out)
    page = text_of(hero.parts_of(analysis).overleaf)
    assert ("≥" in page) == bool(left_out)
    assert (f"{', '.join(left_out)} (Thug)." in page) == bool(left_out)


@pytest.mark.parametrize(
    ("keys", "traits", "left_out", "note"),
    [
        (TRIPS, TRAITS[1:], [], "the further effects of Claw."),
        (BLEEDS, [], ["Claw"], "the further effects of Claw."),
        ({}, TRAITS, ["Thorns"], "Thorns."),
        (BLEEDS, TRAITS, ["Claw", "Thorns"], "Thorns, the further effects of Claw."),
    ],
)
def test_heartbreaker(keys, traits, left_out, note):
    fighter = {"fortitude": 2, "reflex": 1}
    claw = {"name": "Claw", "bonus": 2, "dc": 14}
    briar = HeartbreakerCreature.model_validate(
        fighter | {"name": "Briar", "attack": claw | keys, "trait": traits}
    )
    wren = HeartbreakerPc.model_validate(fighter | {"name": "Wren", "attack": claw})
    foe = Foe(ResolvedEntry(briar, HouseRules(has_all_rows=True)), 2)
    analysis = HEARTBREAKER.fight.analyse([foe], [ResolvedEntry(wren, HouseRules())])
    rows = HEARTBREAKER.fight.export(analysis)["matchups"]
    assert [(row["at_least"], row["not_included"]) for row in rows] == [
        (bool(left_out), left_out),
        (False, []),
    ]
    charts = HEARTBREAKER.fight.parts(analysis).foes[0].overleaf
    assert ["at least" in text_of([grid]) for grid in charts] == [bool(left_out), bool(left_out), False]
    assert note in text_of(charts).splitlines()


def test_action_cards(run, write, tmp_path):
    game = {
        "system": "action-cards",
        "weapon": [
            {"name": "Hook", "wounds": 2, "dice": 3, "effect": "The target bleeds."},
            {"name": "Club", "wounds": 2, "dice": 3},
        ],
        "creature": [{"name": "Briar", "weapons": ["Hook"], "trait": TRAITS}],
        "pc": [{"name": "Wren", "weapons": ["Club"]}],
        "encounter": [{"name": "Hedge", "creatures": {"Briar": 1}}],
    }
    write(tomli_w.dumps(game))
    assert run("sheet", "--format", "json", "-o", "sheet.json").exit_code == 0
    (entry,) = json.loads((tmp_path / "sheet.json").read_text(encoding="utf-8"))["entries"]
    flags = [(row["at_least"], row["not_included"]) for row in entry["matchups"]]
    assert flags == [(True, ["Hook", "Thorns"]), (True, [])]
    assert run("sheet", "--tables", "full", "--format", "html", "-o", "sheet.html").exit_code == 0
    assert "Thorns, the unusual effect of Hook." in (tmp_path / "sheet.html").read_text(encoding="utf-8")
