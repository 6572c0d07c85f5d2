"""The forecast against exact results, and what it says when it cannot give one."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.d20.analysis.forecast import forecast_fight
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.registry import SYSTEMS
from tests.d20.exact_fights import Body, Solver, orders

HERO = {"name": "Ayla", "ac": 12, "hp": 10, "initiative": 0, "damage_per_round": 5}
BITE = {"name": "Bite", "text": "Melee Weapon Attack: +4 to hit. Hit: 4 (1d4 + 2) piercing damage."}
BEAST = {"name": "Beast", "ac": 12, "hp": 10, "initiative": 0, "action": [BITE]}


def forecast(party, monsters, system="5e", count=1):
    def resolved(model, keys):
        return ResolvedEntry(model.model_validate({"system": system, **keys}), HouseRules((), "none", False))

    foes = [Foe(resolved(D20Creature, keys), count) for keys in monsters]
    fight = SYSTEMS[system].load_views().fight.analyse(foes, [resolved(D20Character, keys) for keys in party])
    return forecast_fight([foe.group for foe in fight.foes], fight.party)


def keys_of(body):
    keys = {"name": body.name, "hp": body.hp, "ac": body.ac, "initiative": body.initiative}
    keys["saves"] = {"dex": body.save, "con": body.save}
    if body.flat:
        return {**keys, "damage_per_round": body.flat}
    bonus, sides, plus = body.attack
    text = f"Melee Weapon Attack: +{bonus} to hit, reach 5 ft., one target. "
    text += f"Hit: {(sides + 1) // 2 + plus} (1d{sides} + {plus}) slashing damage."
    if body.paralysis:
        text += (
            f" The target must succeed on a DC {body.paralysis} Constitution saving throw or be paralyzed for"
            " 1 hour. The target can repeat the saving throw at the end of each of its turns."
        )
    keys["action"] = [{"name": "Claw", "text": text}]
    if body.breath:
        dc, sides = body.breath
        text = (
            f"Each creature in a 15-foot cone must make a DC {dc} Dexterity saving throw, taking "
            f"{(sides + 1) // 2} (1d{sides}) fire damage on a failed save, or half as much on a success."
        )
        keys["action"].append({"name": "Fire Breath (Recharge 5-6)", "text": text})
    if body.is_legendary:
        keys["legendary_action"] = [{"name": "Swipe (Costs 2 Actions)", "text": "It makes one claw attack."}]
    return keys


FIGHTS = {
    "a duel": ([Body("A", 9, attack=(5, 6, 2))], [Body("M", 10, attack=(4, 4, 2))]),
    "initiative": ([Body("A", 3, initiative=6, flat=9)], [Body("M", 9, initiative=-1, attack=(15, 4, 2))]),
    "two targets": ([Body("A", 5, flat=3), Body("B", 7, ac=16, flat=2)], [Body("M", 10, attack=(6, 4, 3))]),
    "two monsters": (
        [Body("A", 10, flat=4)],
        [Body("M", 8, attack=(6, 4, 1)), Body("N", 4, attack=(0, 4, 1))],
    ),
    "a recharge": ([Body("A", 15, flat=3)], [Body("M", 12, attack=(0, 4, 1), breath=(15, 12))]),
    "paralysis": ([Body("A", 14, save=1, flat=4)], [Body("M", 12, attack=(4, 4, 1), paralysis=13)]),
    "a legendary attack": ([Body("A", 13, flat=4)], [Body("M", 12, attack=(4, 4, 1), is_legendary=True)]),
}


def assert_near_exact(party, monsters, order_chances):
    result = forecast(map(keys_of, party), map(keys_of, monsters))
    assert [each.tactics for each in result.each] == ["spread", "focus"]
    for each in result.each:
        wins, drops, rounds = Solver(party, monsters, each.tactics).solve(order_chances)
        assert 0.1 < drops < 0.9, "a sure result would prove little"
        assert each.fights >= 2000
        assert each.party_wins == pytest.approx(wins, abs=0.03)
        assert each.anyone_drops == pytest.approx(drops, abs=0.03)
        assert each.mean_rounds == pytest.approx(rounds, rel=0.03)


@pytest.mark.parametrize("name", FIGHTS)
def test_small_fights_are_within_three_points_of_exact(name):
    party, monsters = FIGHTS[name]
    assert_near_exact(party, monsters, orders([*party, *monsters]))


def test_an_area_catches_half_of_the_party_with_one_roll_of_damage():
    party = [Body(name, 6 + seat, initiative=-20 * seat, flat=2) for seat, name in enumerate("ABC")]
    dragon = Body("M", 8, initiative=20, attack=(0, 4, 1), breath=(16, 10))
    assert_near_exact(party, [dragon], {(3, 0, 1, 2): 1})


def test_a_pathfinder_caster_spends_its_spells_and_then_has_none():
    spells = {"name": "Spells Prepared (CL 1st)", "text": "1st—magic missile (2)"}
    mage = {"name": "Mage", "ac": 10, "hp": 20, "initiative": 30, "trait": [spells]}
    # Of the 16 rolls of two missiles of 1d4+1, six make 8 or more. A third missile would raise that.
    for each in forecast([{**HERO, "hp": 8}], [mage], "pathfinder").each:
        assert each.anyone_drops == pytest.approx(6 / 16, abs=0.03)


def test_the_seed_holds_on_every_run_and_thread():
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: forecast([HERO], [BEAST]), range(2))
    assert first == second
    assert first.each[0].party_wins == 0.9098


def test_a_fight_that_never_ends_is_not_a_win():
    wall = {**BEAST, "hp": 9000, "action": [BITE]}
    result = forecast([{**HERO, "immunities": ["piercing"]}], [wall])
    assert {(each.party_wins, each.unfinished, each.mean_rounds) for each in result.each} == {(0, 1, 20)}
    assert "not over in 20 rounds" in result.assumed[-1]


@pytest.mark.parametrize("key", ["damage_per_round", "hp", "ac"])
def test_a_missing_key_is_named(key):
    result = forecast([{name: value for name, value in HERO.items() if name != key}], [BEAST])
    assert not result.each
    assert f'"{key}"' in result.why_none
    assert "Ayla" in result.why_none


def test_a_missing_save_is_assumed_and_the_breath_still_counts():
    dragon = keys_of(Body("M", 5, initiative=30, attack=(0, 4, 1), breath=(11, 12)))
    result = forecast([{**HERO, "hp": 7}], [dragon])
    assert '"saves.dex" is +0 for Ayla' in result.assumed
    assert result.each[0].anyone_drops == pytest.approx(1 / 4, abs=0.03)


def test_a_character_who_is_immune_to_paralysis_keeps_its_turns():
    ghoul = keys_of(Body("M", 10, attack=(20, 4, 1), paralysis=30))
    result = forecast([{**HERO, "hp": 30, "immunities": ["paralyzed"]}], [ghoul])
    assert (result.each[0].party_wins, result.each[0].mean_rounds) == (1, 2)


def test_a_fight_over_the_limit_says_so_before_any_odds_are_worked_out(monkeypatch):
    monkeypatch.delattr("sheetgen.systems.d20.analysis.forecast.options_of")
    assert "61 turns in a round, and the limit is 60" in forecast([HERO], [BEAST], count=60).why_none
