import random
from fractions import Fraction

import pytest

from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.hero.model import HeroCharacter, HeroCreature, HeroRules
from sheetgen.systems.hero.views import VIEWS
from tests.cards import text_of

WREN = {"name": "Wren", "dex": 18, "spd": 4, "dcv": 6, "con": 15, "ego": 12, "rec": 7, "stun": 34, "body": 9}
WREN["defense"] = {"physical": 9, "resistant_physical": 3, "energy": 14, "mental": 4}
RAY = {"name": "Ray", "damage": "7d6", "against": "energy", "end": 4}
KNIFE = {"name": "Knife", "damage": "1d6+1", "type": "killing"}


def fight(attack, count=1, pc=WREN, edition=6, charts="both", full=False, **keys):
    house_rules = HouseRules((HeroRules(edition=edition),), charts, full)
    creature = HeroCreature.model_validate({"name": "Thug", "spd": 3, "ocv": 5, "attack": [attack]} | keys)
    party = [ResolvedEntry(HeroCharacter.model_validate(pc), house_rules)] if pc else []
    return VIEWS.fight.analyse([Foe(ResolvedEntry(creature, house_rules), count)], party)


def parts_of(analysis):
    return VIEWS.fight.parts(analysis)


def json_of(analysis):
    return VIEWS.fight.export(analysis)


def one_attack(d6, attack, edition):
    """Real dice against Wren, by the rule book and with none of sheetgen's code."""
    if d6() + d6() + d6() > 11 + 5 - 6:
        return 0, 0
    if attack is RAY:
        dice = [d6() for _ in range(7)]
        stun, body = sum(dice) - 14, 7 + dice.count(6) - dice.count(1) - 14
    else:
        roll = d6() + 1
        stun, body = roll * (max(1, d6() - 1) if edition == 5 else (d6() + 1) // 2) - 9, roll - 3
    return max(stun, body, 0), max(body, 0)


@pytest.mark.parametrize(
    ("attack", "count", "edition", "keys", "uses"),
    [
        (RAY, 1, 6, {}, (3, 3, 3)),
        (RAY, 2, 6, {"end": 14, "rec": 6}, (3, 2, 1)),
        (KNIFE, 1, 6, {}, (3, 3, 3)),
        (KNIFE, 2, 5, {}, (3, 3, 3)),
    ],
)
def test_means_and_drop_chances_agree_with_a_simulation(attack, count, edition, keys, uses):
    rng, trials = random.Random(7), 8000
    down, first_turn = [0, 0, 0], [0, 0]
    for _ in range(trials):
        stun, body, dropped = 34, 9, False
        for turn in range(3):
            for _ in range(count * uses[turn]):
                lost = one_attack(lambda: int(6 * rng.random()) + 1, attack, edition)
                stun, body = stun - lost[0], body - lost[1]
            if turn == 0:
                first_turn = [first_turn[0] + 34 - stun, first_turn[1] + 9 - body]
            dropped = dropped or stun <= 0 or body <= 0
            down[turn] += dropped
            stun = min(34, stun + 7)
    row = json_of(fight(attack, count, edition=edition, **keys))["danger"][-1]
    assert (row["attackers"], tuple(row["attacks_by_turn"])) == (count, uses)
    assert row["drop_chances"] == pytest.approx([times / trials for times in down], abs=0.017)
    assert [row["mean_stun"], row["mean_body"]] == pytest.approx([n / trials for n in first_turn], rel=0.03)


def test_drop_chances_are_exact():
    # Each hit is 1 STUN, at even odds; REC gives it back, so two must land in one turn.
    pc = WREN | {"stun": 2, "rec": 1}
    row = json_of(fight({"name": "Pin", "damage": 1, "against": "none"}, pc=pc, spd=2))["danger"][0]
    assert row["drop_chances"] == [1 - Fraction(3, 4) ** turns for turns in (1, 2, 3)]


def rungs(analysis):
    (group,) = parts_of(analysis).foes[0].overleaf[-1].groups
    return [row.lead[0] for row in group.rows if row.lead[0] != "BODY"]


def test_the_full_ladder_surrounds_a_character_and_counts_their_defenses():
    analysis = fight(KNIFE, full=True)
    assert rungs(analysis) == ["DCV 6", "DCV 4", "DCV 5", "DCV 7", "DCV 8", "hit"]
    # BODY 2 to 7 against 3 resistant PD; DCV 4 is hit on 12 or less.
    assert json_of(analysis)["creatures"][0]["ladder"][1]["mean_body"] == Fraction(160, 216) * Fraction(10, 6)


def test_a_group_has_rows_for_a_few_sizes_and_the_json_has_up_to_four():
    analysis = fight(KNIFE, 7)
    assert rungs(analysis) == ["two", "three"]
    assert rungs(fight(KNIFE, 7, full=True))[1:4] == ["×2", "×3", "×4"]
    rows = [row for row in json_of(analysis)["creatures"][0]["ladder"] if row["dcv"] == 6]
    assert [row["mean_stun"] / rows[0]["mean_stun"] for row in rows] == [1, 2, 3, 4]


def test_the_json_is_the_same_whatever_is_printed():
    assert json_of(fight(RAY, 3)) == json_of(fight(RAY, 3, full=True))


def test_the_danger_is_worked_out_only_when_it_is_shown(monkeypatch):
    monkeypatch.setattr("sheetgen.systems.hero.dropping._drop_chances", lambda *args: pytest.fail("needless"))
    assert parts_of(fight(RAY)).overleaf == ()


def test_stunning_needs_more_stun_than_con():
    # Past 9 PD, only BODY 7 times 3 deals more than 9.
    (row,) = json_of(fight(KNIFE, pc=WREN | {"con": 9}))["creatures"][0]["attacks"][0]["against"]
    assert (row["roll"], row["stuns"]) == (10, Fraction(1, 18))


def test_a_mental_effect_counts_mental_defense_and_5th_edition_ecv():
    analysis = fight({"name": "Lull", "damage": "3d6", "type": "mental"}, edition=5, ego=20)
    (row,) = json_of(analysis)["creatures"][0]["attacks"][0]["against"]
    assert (row["roll"], row["chances"], analysis.findings) == (14, [Fraction(10, 216), 0, 0, 0], ())


def test_charges_run_out():
    assert "charges for 3, 1 and 0 attacks" in text_of(
        parts_of(fight(KNIFE | {"charges": 4}, full=True)).overleaf
    )


def test_a_rider_marks_the_danger_as_at_least():
    assert "≥" in text_of(parts_of(fight(RAY | {"plus": "burning"}, full=True)).overleaf)
    assert "≥" not in text_of(parts_of(fight(RAY, full=True)).overleaf)


@pytest.mark.parametrize("key", ["dcv", "con", "stun", "body", "rec", "defense"])
def test_a_character_who_lacks_a_key_is_told_which(key):
    (finding,) = fight(RAY, 3, pc={name: value for name, value in WREN.items() if name != key}).findings
    assert finding.about == ("pc", "Wren")
    assert f'"{key}' in finding.message


@pytest.mark.parametrize(("charts", "dice"), [("exact", [12]), ("cinematic", [10]), ("none", [])])
def test_the_choice_of_charts(charts, dice):
    assert [len(chart.face_labels) for chart in parts_of(fight(RAY, charts=charts)).foes[0].overleaf] == dice


def test_without_a_party_there_is_still_a_panel_and_a_tracker():
    analysis = fight(RAY, pc=None)
    assert "7d6" in text_of(parts_of(analysis).foes[0].panel)
    assert [row.name for row in parts_of(analysis).tracker.rows] == ["Thug"]
    assert (json_of(analysis)["danger"], analysis.findings) == ([], ())


@pytest.mark.parametrize(("end", "is_short"), [(11, True), (12, False)])
def test_a_cinematic_turn_says_when_the_creature_lacks_the_end_for_it(end, is_short):
    (chart,) = parts_of(fight(RAY, charts="cinematic", end=end)).foes[0].overleaf
    assert f"for {8 if is_short else 12} END" in chart.heading.aside
    assert (f"It has only {end} END." in text_of(chart)) == is_short
