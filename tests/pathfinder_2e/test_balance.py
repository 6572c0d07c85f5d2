"""The XP budget, threats and the forecast."""

from fractions import Fraction
from itertools import product

import pytest

from sheetgen.systems.balance import OFF_THE_TABLE
from sheetgen.systems.context import HouseRules
from sheetgen.systems.pathfinder_2e.analysis.balance import analyse_balance
from sheetgen.systems.pathfinder_2e.analysis.difficulty import budgets, creature_xp, rate_fight
from sheetgen.systems.pathfinder_2e.analysis.fight import MonsterGroup, analyse_fight
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature
from sheetgen.systems.pathfinder_2e.reading.combatant import read_character, read_creature
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell

# +9 against AC 18 at each penalty, by the faces that miss, hit, and hit critically.
FACES = [{0: 8, 1: 10, 2: 2}, {0: 13, 1: 6, 2: 1}, {0: 18, 1: 1, 2: 1}]
# +8 against DC 18, by halves of the damage.
SAVE_FACES = {0: 1, 1: 10, 2: 8, 4: 1}
CLUB = "club +9, Damage 5 bludgeoning"
BLAST = "A 30-foot cone deals 20 fire damage (DC 18 basic Reflex save)."
SPARK = SecondSpell(name="Spark", level=1, casting_time="2", save="ref", basic=True, damage="20 fire")


def balance_of(creature, *characters):
    entry = SecondCreature.model_validate({"name": "Brute", "level": 2, "ac": 15, "hp": 30, **creature})
    monster = read_creature(entry, lambda name: SPARK if name.lower() == "spark" else None)
    party = []
    for number, keys in enumerate(characters):
        keys = {"name": f"Pc {number}", "level": 2, "ac": 18, "hp": 30, "saves": {"ref": 8}, **keys}
        party.append(read_character(SecondCharacter.model_validate(keys)))
    return analyse_balance(analyse_fight([MonsterGroup(monster, 1, HouseRules(charts="none"))], party))


def strikes(count):
    return [{5 * times: faces for times, faces in each.items()} for each in FACES[:count]]


def chance_of(least, rolls):
    """Of so much damage from these d20s, each given as its faces by damage."""
    totals = {0: Fraction(1)}
    for roll in rolls:
        after = {}
        for (total, chance), (damage, faces) in product(totals.items(), roll.items()):
            after[total + damage] = after.get(total + damage, 0) + chance * Fraction(faces, 20)
        totals = after
    return sum(chance for total, chance in totals.items() if total >= least)


THREE_STRIKES = strikes(3)
BLAST_AND_STRIKE = [{10 * halves: faces for halves, faces in SAVE_FACES.items()}, *strikes(1)]


def test_the_books_xp():
    assert [creature_xp(over) for over in range(-5, 7)] == [0, 10, 15, 20, 30, 40, 60, 80, 120, 160, 240, 320]


@pytest.mark.parametrize(
    ("size", "xp"),
    [
        (1, [10, 15, 20, 30, 40]),
        (3, [30, 40, 60, 90, 120]),
        (4, [40, 60, 80, 120, 160]),
        (5, [50, 80, 100, 150, 200]),
    ],
)
def test_budgets_rise_for_any_party(size, xp):
    assert [step.xp for step in budgets(size)] == xp


def test_a_rating_and_the_nearest_counts():
    rated = rate_fight([("Wolf", 2, 4)], [3, 4, 4, 4])
    assert (rated.rating, rated.xp) == ("moderate", 80)
    assert [(change.count, change.rating) for change in rated.changes] == [(3, "low"), (5, "severe")]
    assert "level 4" in rated.remarks[0]
    assert rate_fight([("Wolf", 4, 5)], [4] * 4).rating == "beyond extreme"


def test_past_four_levels():
    assert rate_fight([("Dragon", 6, 1)], [1] * 4).rating == OFF_THE_TABLE
    assert rate_fight([("Rat", -1, 9)], [4] * 4).rating == OFF_THE_TABLE
    with_a_boss = rate_fight([("Rat", -1, 9), ("Ogre", 6, 1)], [4] * 4)
    assert with_a_boss.rating == "moderate"
    assert "Rat" in with_a_boss.remarks[0]


def test_a_threat_of_three_strikes_a_round():
    (threat,) = balance_of({"melee": CLUB}, {}).threats
    assert threat.drops == tuple(chance_of(30, THREE_STRIKES * rounds) for rounds in (1, 2, 3))


def test_a_breath_waits_a_whole_turn_at_least():
    text = f"{BLAST} It can't use Blast again for 1d4 rounds."
    (threat,) = balance_of(
        {"melee": CLUB, "action": [{"name": "Blast [two-actions]", "text": text}]}, {}
    ).threats
    two = BLAST_AND_STRIKE + THREE_STRIKES
    third = (chance_of(30, two + BLAST_AND_STRIKE) + 3 * chance_of(30, two + THREE_STRIKES)) / 4
    assert threat.drops == (chance_of(30, BLAST_AND_STRIKE), chance_of(30, two), third)
    assert threat.plan == ("Blast", "Strikes", "Strikes, or Blast if it recharges")


def test_a_spell_is_spent_and_what_is_not_counted_is_named():
    spells = {"name": "Arcane Innate Spells", "text": "DC 18; 1st spark (x2), mystery"}
    squeeze = {"name": "Constrict [one-action]", "text": "9d8 bludgeoning, DC 30"}
    (threat,) = balance_of({"melee": CLUB, "trait": [spells], "action": [squeeze]}, {"hp": 50}).threats
    assert threat.drops[2] == chance_of(50, BLAST_AND_STRIKE * 2 + THREE_STRIKES)
    assert set(threat.left_out) == {"Constrict", "mystery"}


def test_the_forecast_agrees_with_an_exact_duel():
    """The character wins on its third turn, so the brute has two turns, or three if it is first or ties."""
    text = f"{BLAST} It can't use Blast again for 1d4 rounds."
    brute = {"melee": CLUB, "action": [{"name": "Blast [two-actions]", "text": text}]}
    balance = balance_of(brute, {"damage_per_round": 10})
    drops = balance.threats[0].drops
    first = Fraction(210, 400)
    for forecast in balance.forecasts.each:
        assert forecast.party_wins == pytest.approx(1 - first * drops[2] - (1 - first) * drops[1], abs=0.02)


def test_what_is_missing_is_named():
    balance = balance_of({"melee": CLUB, "level": None}, {}, {})
    assert balance.why_no_difficulty == 'For a rating, add "level" to Brute.'
    assert (
        balance.forecasts.why_none == 'For a forecast, add "damage_per_round" or a Strike to each character.'
    )


def test_the_forecast_names_what_else_would_change_its_numbers():
    traits = [
        {"name": "Mob", "text": "It gains a +1 circumstance bonus to AC beside an ally."},
        {"name": "Nose", "text": "It can smell truffles."},
    ]
    blast = {"name": "Blast [two-actions]", "text": BLAST}
    brute = {
        "melee": [CLUB],
        "hp": "30, regeneration 5 (deactivated by fire)",
        "trait": traits,
        "action": [blast],
    }
    balance = balance_of(brute, {"damage_per_round": 9})
    assert balance.forecasts.not_counted == ("Mob", "regeneration")
    assert balance.difficulty.rated_by == "level"


def test_a_missing_save_is_left_out_of_threats_and_assumed_in_the_forecast():
    brute = {"melee": CLUB, "action": [{"name": "Blast [two-actions]", "text": BLAST}]}
    balance = balance_of(brute, {"saves": {}, "melee": CLUB})
    assert balance.threats[0].left_out == ("Blast",)
    assert "a missing save is level + 4 for Pc 0" in balance.forecasts.assumed
