"""Creature cards, encounter sheets and the rules page."""

import random
import re

import pytest
from pydantic import ValidationError

from sheetgen.blocks import Rolls, Track
from sheetgen.systems.action_cards.model import Armor, Weapon
from sheetgen.systems.action_cards.system import SYSTEM
from sheetgen.systems.action_cards.views import VIEWS
from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from tests.cards import text_of

GEAR = {
    item.name: item
    for item in (
        Weapon(name="Knife", weight="light", wounds=3, dice=4),
        Weapon(name="Sabre", weight="medium", wounds=4, dice=4),
        Weapon(name="Spark", weight="heavy", power=True),
        Weapon(name="Pin", wounds=0, dice=6),
        Weapon(name="Hook", dice=3, effect="Pulls the target in.", notes="Two hands."),
        Armor(name="Scale", weight="heavy", target=8, notes="It clanks."),
        Armor(name="Leather", target=6, dr=1),
        Armor(name="Chain", target=7, dr=2),
    )
}


def resolved(model, name, full=False, **keys):
    entry = model.model_validate({"name": name} | keys)
    linked = tuple((reference.name, GEAR[reference.name]) for reference in entry.references())
    return ResolvedEntry(entry, HouseRules(has_all_rows=full), linked=linked)


def creature(name="Reaver", **keys):
    return resolved(SYSTEM.creature, name, **keys)


def pc(name="Maren", **keys):
    return resolved(SYSTEM.pc, name, **keys)


def sheet(foes, party):
    return VIEWS.fight.parts(VIEWS.fight.analyse(foes, party))


def test_the_wound_track_marks_a_third_and_zero():
    analysis = VIEWS.creature.analyse(creature(wound_points=14))
    exported = VIEWS.creature.export(analysis)
    tracks = [block for block in VIEWS.creature.card(analysis).blocks if isinstance(block, Track)]
    boxes = [box for track in tracks for box in track.boxes]
    assert [len(track.boxes) for track in tracks] == [8, 7]
    assert [box.text for box in boxes if box.style == "shaded"] == ["4", "3", "2", "1"]
    assert (boxes[0].text, boxes[-1].text, boxes[-1].style) == ("14", "0", "heavy")
    assert (exported["cost"], exported["stunning_blow"]) == (5, 8)


def test_extra_dice_stack_and_strength_does_not_help_a_power():
    analysis = VIEWS.creature.analyse(creature(weapons=["Knife", "Spark"], strong=True, bonus_dice=2))
    assert [blow["dice"] for blow in VIEWS.creature.export(analysis)["blows"]] == [7, 6]


def test_the_articles_initiative_order():
    foes = [
        Foe(creature("Mook", weapons="Sabre", mook=True, initiative=5), 2),
        Foe(creature("Lieutenant", weapons="Knife", initiative=1), 1),
    ]
    party = [
        pc("Scott", weapons="Sabre"),
        pc("Sherri", weapons="Knife"),
        pc("John", weapons="Knife", initiative=2),
    ]
    tracker = sheet(foes, party).tracker
    assert tracker.notes[0].text == "John, Lieutenant, Sherri, Scott, Mook."
    assert [row.initiative for row in tracker.rows] == ["4th", "3rd", "1st", "5th", "2nd"]


def test_a_sheet_agrees_with_a_seeded_game():
    reaver = creature(weapons=["Sabre", "Pin"], armor="Leather", strong=True, wound_points=9)
    fight = VIEWS.fight.analyse([Foe(reaver, 4)], [pc(weapons="Knife", armor="Chain", wound_points=14)])
    dice, games = random.Random(3), 5_000

    def blow(wounds, count, target, dr):
        return max(0, wounds + sum(dice.randint(1, 10) >= target for _ in range(count)) - dr)

    cases = [((4, 5, 7, 2), 14), ((0, 7, 7, 2), 14), ((3, 4, 6, 1), 9)]
    for found, (pool, points) in zip(VIEWS.fight.export(fight)["matchups"], cases, strict=True):
        played = [[blow(*pool) for _ in range(4)] for _ in range(games)]
        drops = [sum(sum(game[:within]) >= points for game in played) / games for within in (1, 2, 3, 4)]
        assert list(map(float, found["drop"])) == pytest.approx(drops, abs=0.025)
        assert float(found["mean"]) == pytest.approx(sum(map(sum, played)) / 4 / games, abs=0.04)
        stuns = sum(game[0] > points / 2 for game in played) / games
        assert float(found["stun"]) == pytest.approx(stuns, abs=0.025)


def throws(foe):
    """For each band, the cells of each of its rows."""
    bands = [block for block in foe.panel if isinstance(block, Rolls)]
    return [[[cell.text + cell.detail for cell in row.needs] for row in band.rows] for band in bands]


def test_a_sheet_has_the_throw_for_each_character_both_ways_and_a_track_each():
    party = [pc(armor="Chain", weapons="Knife"), pc("Tobit", weapons=["Spark", "Pin"], strong=True)]
    parts = sheet([Foe(creature(weapons=["Sabre", "Pin"], armor="Leather", wound_points=9), 3)], party)
    (foe,) = parts.foes
    assert throws(foe) == [
        [["7+ add 2", "5+ add 4"], ["7+ less 2", "5+ add 0"]],
        [["6+ add 2", "6+ add 2"], ["–", "6+ less 1"]],
    ]
    assert [row.effect for row in foe.panel[1].rows] == ["Knife **4d10**, Spark **4d10**", "Pin **7d10**"]
    assert [len(track.boxes) for track in parts.tracker.rows[-1].pools] == [10] * 3
    assert [cell.text for cell in parts.tracker.rows[-1].figures] == ["6+", "1", "5+"]
    assert (foe.overleaf, parts.guide) == ((), ())


def test_a_sheet_has_the_words_of_the_partys_gear_once():
    foes = [Foe(creature(), 1), Foe(creature("Hag"), 1)]
    page = text_of(sheet(foes, [pc(weapons="Hook", armor="Scale")]))
    for words in ("Pulls the target in.", "Two hands.", "Scale (heavy). It clanks."):
        assert page.count(words) == 1


def test_the_foot_speaks_of_mooks_only_if_there_are_some():
    assert "mook" in text_of(sheet([Foe(creature(mook=True), 2)], []).rules)
    assert "mook" not in text_of(sheet([Foe(creature(), 2)], []).rules)


def test_full_tables_have_the_odds():
    (foe,) = sheet([Foe(creature(weapons="Sabre", full=True), 3)], [pc(armor="Chain")]).foes
    sabre, gang = foe.overleaf
    assert [getattr(cell, "text", cell) for cell in sabre.rows[0]][:5] == ["Maren", "4", "7+", "+2", "3.6"]
    assert [(label, cell.text) for label, cell in gang.rows] == [("2 of them", "7.2"), ("3 of them", "10.8")]


def test_a_fight_with_no_party_still_has_its_weapons():
    (foe,) = sheet([Foe(creature(weapons="Sabre", full=True), 2)], []).foes
    assert foe.panel[0].rows[0].effect == "4 wounds + 4 dice"
    assert foe.overleaf == ()


def test_the_rules_page_has_the_house_rules():
    rules = SYSTEM.rules.model_validate(
        {"unarmored_target": 4, "level": {"name": "Mauled", "time": "5 days"}}
    )
    page = text_of(VIEWS.rules_page(HouseRules((rules,))))
    assert all(words in page for words in ("4+, DR 0", "At Mauled", "2 d 12 h"))
    assert "Grazed" not in page


@pytest.mark.parametrize(
    ("model", "keys", "words"),
    [
        (SYSTEM.creature, {"wound_points": 25}, "from 1 to 24, not 25"),
        (Armor, {"target": 11}, "from 1 to 10, not 11"),
        (Weapon, {}, 'needs "wounds" and "dice"'),
        (Weapon, {"dice": 500, "boosts": 1}, "limit of 500"),
        (Weapon, {"dice": 4, "class": "huge"}, '"light", "medium", "heavy"'),
    ],
)
def test_bad_values_name_what_is_allowed(model, keys, words):
    with pytest.raises(ValidationError, match=re.escape(words)):
        model.model_validate({"name": "A"} | keys)


def test_unknown_names_are_errors_at_their_lines(run, write):
    write(
        'system = "action-cards"\n'
        '[[armor]]\nname = "Leather"\ntarget = "6+"\n'
        '[[weapon]]\nname = "Pike"\ndice = 4\nagainst = { Lether = -1 }\n'
        '[[creature]]\nname = "Reaver"\nweapons = ["Pyke"]\n'
        '[[healing]]\nname = "Rest"\nfrom = "Hurting"\n'
    )
    result = run("check")
    assert result.exit_code == 1
    for line, meant in ((8, "Leather"), (11, "Pike"), (14, "Hurt")):
        assert re.search(rf'game.toml:{line}: error: .*Did you mean "{meant}"', result.stderr)
