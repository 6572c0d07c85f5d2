"""Threats and forecasts, against an enumeration of real d20s that shares no code with them."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.heartbreaker.model import HeartbreakerCreature, HeartbreakerPc
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.views import VIEWS

AXE = {"name": "Axe", "bonus": 4, "dc": 19}
PIKE = {"name": "Pike", "bonus": 5, "threat": 3, "dc": 18}
MAREN = {"name": "Maren", "fortitude": 3, "reflex": 1, "armor": 4, "attack": [AXE]}
WARDEN = {"name": "Warden", "fortitude": 1, "reflex": 3, "armor": 2, "attack": [PIKE]}


def balance(party=(MAREN,), creature=WARDEN, count=1, **rules):
    house_rules = HouseRules((HeartbreakerRules(**rules),))
    foe = Foe(ResolvedEntry(HeartbreakerCreature.model_validate(creature), house_rules), count)
    pcs = [ResolvedEntry(HeartbreakerPc.model_validate(pc)) for pc in party]
    return VIEWS.fight.balance(VIEWS.fight.analyse([foe], pcs))


@cache
def outcomes(bonus, dc, threat, error):
    """Out of 400 throws, the critical failures, failures, successes and critical successes."""
    counts = [0] * 4
    for first, second in product(range(1, 21), repeat=2):
        total = bonus + first + second * ((first > 20 - threat) - (first <= error))
        counts[(2 * total > dc) + (total > dc) + (total > 2 * dc)] += 1
    return counts


def attack_on(is_maren, chips, attacker_wounds, wound_penalty=1, heroic=False, damage_check=False):
    """Out of 400 × 400, how often one attack leaves the target with each (hits, wounds). None is dying."""
    hits, wounds = chips
    penalty = 0 if heroic else wound_penalty
    if is_maren:
        lands = sum(outcomes(1 + penalty * (attacker_wounds - wounds), 15, 1, 3)[:2])
        harm = outcomes(3 - wound_penalty * wounds, 18, 4, 1 + hits)
    else:
        lands = sum(outcomes(4 + penalty * (wounds - attacker_wounds), 13, 1, 1)[2:])
        harm = outcomes(1 - wound_penalty * wounds, 19, 2, 1 + hits)
        if damage_check:
            harm = outcomes(9 + wound_penalty * wounds - penalty * attacker_wounds, 11, 1 + hits, 2)[::-1]
    after = Counter({chips: (400 - lands) * 400})
    for result, ways in zip((None, (hits, wounds + 1), (hits + 1, wounds), chips), harm, strict=True):
        after[result] += lands * ways
    return after


def duel(wardens_turn, **rules):
    """Maren's chance to win, and the mean rounds."""
    standing = {((0, 0), (0, 0)): 1.0}
    wins = rounds = 0
    for turn in range(80):
        after = Counter()
        for (attacker, target), chance in standing.items():
            for chips, ways in attack_on(wardens_turn, target, attacker[1], **rules).items():
                share = chance * ways / 400**2
                if chips is None:
                    wins += share * (not wardens_turn)
                    rounds += share * (turn // 2 + 1)
                else:
                    after[chips, attacker] += share
        standing = {state: chance for state, chance in after.items() if chance > 1e-5}
        wardens_turn = not wardens_turn
    return wins, rounds


RULES = [{}, {"wound_penalty": 4, "heroic": True}, {"wound_penalty": 4, "damage_check": True}]


@pytest.mark.parametrize("rules", RULES)
def test_a_threat_is_exact_and_uses_the_strongest_attack(rules):
    standing, expected = {(0, 0): Fraction(1)}, []
    for _ in range(3):
        after = Counter()
        for chips, chance in standing.items():
            for result, ways in attack_on(True, chips, 0, **rules).items():
                after[result] += chance * ways / 400**2
        standing = {chips: chance for chips, chance in after.items() if chips}
        expected.append(1 - sum(standing.values()))
    creature = WARDEN | {"attack": [{"name": "Slap", "bonus": 5, "dc": 8}, PIKE]}
    (threat,) = balance([MAREN | {"attack": []}], creature, **rules).threats
    assert (threat.plan, threat.drops, threat.unit) == (("Pike",) * 3, tuple(expected), "round")


@pytest.mark.parametrize("rules", RULES)
def test_the_forecast_of_a_duel_is_near_the_exact_result(rules):
    first = sum(maren + 1 >= warden + 3 for maren, warden in product(range(20), repeat=2)) / 400
    both_orders = zip(duel(False, **rules), duel(True, **rules), strict=True)
    wins, rounds = (first * early + (1 - first) * late for early, late in both_orders)
    spread, focus = balance(**rules).forecasts.each
    for forecast in (spread, focus):
        assert forecast.party_wins == pytest.approx(wins, abs=0.03)
        assert forecast.anyone_drops == pytest.approx(1 - wins, abs=0.03)
        assert forecast.mean_rounds == pytest.approx(rounds, rel=0.05)


def test_monsters_that_focus_turn_on_the_frailest():
    party = [MAREN, MAREN | {"name": "Tobit", "fortitude": 2}]
    spread, focus = balance(party).forecasts.each
    assert focus.drops[1] > spread.drops[1] + 0.05
    assert focus.drops[0] < spread.drops[0] - 0.05


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"party": []}, '"pc"'),
        ({"party": [MAREN | {"attack": []}]}, '"Maren" an "attack"'),
        ({"party": [MAREN | {"attack": [{"name": "Net"}]}]}, '"dc"'),
        ({"party": [MAREN | {"reflex": None}]}, '"Maren" a "reflex"'),
        ({"creature": WARDEN | {"fortitude": None}}, '"Warden" a "fortitude"'),
        ({"count": 100}, "too large"),
    ],
)
def test_with_no_forecast_the_reason_names_the_key(changes, words):
    forecasts = balance(**changes).forecasts
    assert not forecasts.each
    assert words in forecasts.why_none
