"""Threats and forecasts, against an enumeration of real dice that shares no code with them."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from sheetgen.systems.context import Foe, ResolvedEntry
from sheetgen.systems.hero.model import HeroCharacter, HeroCreature
from sheetgen.systems.hero.views import VIEWS
from tests.cards import text_of

PUNCH = {"name": "Punch", "damage": "2d6"}
KNIFE = {"name": "Knife", "damage": "1d6", "type": "killing"}
WREN = {"name": "Wren", "dex": 18, "spd": 3, "ocv": 6, "dcv": 6, "con": 5, "rec": 3, "stun": 11, "body": 6}
WREN |= {"end": 6, "pd": 3, "attack": [PUNCH]}
THUG = WREN | {"name": "Thug", "dex": 10, "spd": 2, "ocv": 7, "con": 9, "stun": 12, "body": 30}
SEGMENTS = {2: (6, 12), 3: (4, 8, 12)}


def balance(party=(WREN,), creature=THUG, count=1):
    foe = Foe(ResolvedEntry(HeroCreature.model_validate(creature)), count)
    pcs = [ResolvedEntry(HeroCharacter.model_validate(pc)) for pc in party]
    return VIEWS.fight.balance(VIEWS.fight.analyse([foe], pcs))


@cache
def losses(is_killing, ocv, dcv):
    """The chance of each (STUN, BODY) that an attack deals past 3 PD. A punch's BODY cannot matter."""
    hits = Fraction(sum(sum(dice) <= 11 + ocv - dcv for dice in product(range(1, 7), repeat=3)), 216)
    chances = Counter({(0, 0): 1 - hits})
    for first, second in product(range(1, 7), repeat=2):
        loss = max(0, first + second - 3), 0
        if is_killing:
            loss = max(first, first * ((second + 1) // 2) - 3), first
        chances[loss] += hits / 36
    return chances


def phase(own, other, attacker, target):
    """Each (chance, attacker, target) after a phase. A fighter is (STUN, BODY, END, charges, stance)."""
    stun, body, end, charges, stance = own
    attack = attacker["attack"][0]
    if stance == "stunned":
        yield 1, (stun, body, end, charges, ""), other
    elif end < attack.get("end", 0) or charges == 0:
        yield 1, (*recovered(own, attacker)[:4], "resting"), other
    else:
        own = (stun, body, end - attack.get("end", 0), charges and charges - 1, "")
        dcv = (target["dcv"] + 1) // 2 if other[4] else target["dcv"]
        for (lost_stun, lost_body), chance in losses("type" in attack, attacker["ocv"], dcv).items():
            stance = "stunned" if lost_stun > target["con"] else other[4]
            yield float(chance), own, (other[0] - lost_stun, other[1] - lost_body, *other[2:4], stance)


def recovered(now, keys):
    stun, body, end, *rest = now
    return (min(keys["stun"], stun + keys["rec"]), body, min(keys["end"], end + keys["rec"]), *rest)


def duel(*sides):
    """The chance that each side wins within ten turns."""
    fresh = [
        (each["stun"], each["body"], each["end"], each["attack"][0].get("charges"), "") for each in sides
    ]
    standing, wins = {tuple(fresh): 1.0}, [0, 0]
    phases = sorted((segment, side) for side in (0, 1) for segment in SEGMENTS[sides[side]["spd"]])
    for _ in range(10):
        for _, side in phases:
            after = Counter()
            for state, chance in standing.items():
                for share, own, other in phase(state[side], state[1 - side], sides[side], sides[1 - side]):
                    if min(other[:2]) <= 0:
                        wins[side] += chance * share
                    else:
                        after[(other, own) if side else (own, other)] += chance * share
            standing = {state: chance for state, chance in after.items() if chance > 1e-6}
        after = Counter()
        for state, chance in standing.items():
            after[tuple(map(recovered, state, sides))] += chance
        standing = after
    return wins


@pytest.mark.parametrize(
    ("wren", "thug"),
    [
        (WREN, THUG),
        (WREN | {"attack": [PUNCH | {"end": 4}]}, THUG | {"con": 4}),
        (WREN, THUG | {"attack": [KNIFE | {"charges": 2}]}),
    ],
)
def test_the_forecast_of_a_duel_is_near_the_exact_result(wren, thug):
    wins, losses = duel(wren, thug)
    forecasts = balance([wren], thug).forecasts
    assert (forecasts.unit, len(forecasts.each)) == ("turn", 2)
    for forecast in forecasts.each:
        assert (forecast.party_wins, forecast.anyone_drops) == pytest.approx((wins, losses), abs=0.03)


def test_a_threat_is_exact_and_uses_the_strongest_attack():
    standing, expected = {(11, 6): Fraction(1)}, []
    for uses in (2, 2, 1):
        for _ in range(uses):
            after = Counter()
            for ((stun, body), chance), (loss, share) in product(
                standing.items(), losses(True, 7, 6).items()
            ):
                if stun > loss[0] and body > loss[1]:
                    after[stun - loss[0], body - loss[1]] += chance * share
            standing = after
        expected.append(1 - sum(standing.values()))
        after = Counter()
        for (stun, body), chance in standing.items():
            after[min(11, stun + 3), body] += chance
        standing = after
    (threat,) = balance([WREN | {"attack": []}], THUG | {"attack": [PUNCH, KNIFE | {"charges": 5}]}).threats
    assert (threat.plan, threat.unit) == (("Knife ×2", "Knife ×2", "Knife"), "turn")
    assert threat.drops == tuple(expected)
    assert threat.left_out == ("Punch", "half DCV when stunned")


def test_a_threat_passes_over_and_names_the_attacks_that_have_no_odds():
    attacks = [
        PUNCH | {"name": "Nova", "damage": "500d6"},
        PUNCH,
        PUNCH | {"name": "Ray", "against": "energy"},
    ]
    (threat,) = balance([WREN | {"con": 20}], THUG | {"attack": attacks}).threats
    assert (threat.plan[0], threat.left_out) == ("Punch ×2", ("Nova", "Ray"))


def test_a_threat_that_would_be_slow_counts_stun_alone_and_says_so():
    giant = WREN | {"stun": 200, "body": 20, "con": 99, "pd": 8, "attack": []}
    (threat,) = balance([giant], THUG | {"spd": 6, "attack": [PUNCH | {"damage": "12d6"}]}).threats
    assert threat.left_out == ("BODY damage",)
    assert 0 < threat.drops[0] < threat.drops[1] < threat.drops[2] < 1


def test_what_is_not_played_is_named():
    attacks = [PUNCH | {"plus": ["entangle"]}, {"name": "Dread", "damage": "4d6", "type": "mental"}]
    wren = WREN | {"state": [{"name": "dodging", "dcv": 9}]}
    assert balance([wren], THUG | {"attack": attacks}).forecasts.left_out == ("entangle", "Dread", "dodging")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"party": []}, '"pc"'),
        ({"party": [WREN | {"attack": []}]}, '"Wren" an "attack"'),
        ({"party": [WREN | {"ocv": None, "rec": None}]}, '"Wren" "ocv" and "rec"'),
        ({"creature": THUG | {"spd": None}}, '"Thug" "spd"'),
        ({"creature": THUG | {"pd": None}}, '"Thug" "defense.physical"'),
        ({"creature": THUG | {"attack": []}}, "deals damage"),
        ({"party": [WREN | {"attack": [PUNCH | {"damage": "500d6"}]}]}, "too many dice"),
        ({"count": 100}, "203 phases"),
    ],
)
def test_with_no_forecast_the_reason_names_the_key(changes, words):
    forecasts = balance(**changes).forecasts
    assert not forecasts.each
    assert words in forecasts.why_none


def test_a_characters_card_prints_their_attacks():
    analysis = VIEWS.character.analyse(ResolvedEntry(HeroCharacter.model_validate(WREN)))
    assert "Punch" in text_of(VIEWS.character.card(analysis))
