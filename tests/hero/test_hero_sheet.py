"""What a Hero System encounter sheet prints."""

from itertools import product

import pytest
from pydantic import ValidationError

from sheetgen.blocks import TICK
from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.hero.combat import Guard
from sheetgen.systems.hero.model import HeroCharacter, HeroCreature
from sheetgen.systems.hero.views import VIEWS
from tests import pdfs
from tests.cards import text_of
from tests.hero.test_hero_fight import KNIFE, RAY, WREN, fight, json_of, parts_of

LULL = {"name": "Lull", "damage": "6d6", "type": "mental"}


def rows_of(analysis):
    band = parts_of(analysis).foes[0].panel[0]
    return [(row.effect, "".join(cell.text + cell.detail for cell in row.needs)) for row in band.rows]


def test_an_attack_has_its_roll_its_roll_at_half_dcv_and_its_mean_past_defenses():
    # OCV 5 against DCV 7 and 4. 7d6 average 24.5, less 14 ED.
    roll, damage = rows_of(fight(RAY, pc=WREN | {"dcv": 7}))
    assert (roll, damage[1]) == (("**7d6** normal vs\N{NO-BREAK SPACE}ED", "9−/12−"), "11/0")


@pytest.mark.parametrize(("con", "cell"), [(10, "11*/0"), (11, "11/0")])
def test_a_mean_hit_that_stuns_is_starred(con, cell):
    assert rows_of(fight(RAY, pc=WREN | {"con": con}))[1][1] == cell


def test_a_mental_effect_has_the_totals_and_odds_of_the_levels_in_doubt():
    # EGO 12 and 4 mental defense; 36 is the highest total.
    totals = [sum(dice) for dice in product(range(1, 7), repeat=6)]
    odds = [f"{least}/{sum(total >= least for total in totals) / 6**6:.0%}" for least in (16, 26)]
    keys = {"omcv": 4, "pc": WREN | {"dmcv": 4}}
    assert [cell for _, cell in rows_of(fight(LULL, **keys))[1:]] == odds
    assert [cell for _, cell in rows_of(fight(LULL, full=True, **keys))[1:]] == [*odds, "36/<1%", "46/0%"]
    (chart,) = parts_of(fight(LULL, **keys)).foes[0].overleaf
    assert chart.groups[0].rows[0].faces == ("–", *["0"] * 9, "10", "10")


@pytest.mark.parametrize("reduction", [0, 25, 50, 75])
def test_the_total_needed_counts_damage_reduction(reduction):
    guard = Guard(5, 5, reduction)
    for stun in range(1, 40):
        assert guard.least_to_deal(stun) == min(roll for roll in range(200) if guard.stun_past(roll) >= stun)


def test_the_back_has_a_hit_past_defenses_with_what_stuns_in_bold():
    pin = {"name": "Pin", "damage": "1d6", "type": "killing", "stun_multiplier_bonus": -5}
    (chart,) = parts_of(fight(pin, pc=WREN | {"con": 2})).foes[0].overleaf
    (stun, body), (rolled, _) = (group.rows for group in chart.groups)
    assert stun.faces == body.faces == (*"––––––", 1, 1, 2, 2, 3, 3)
    assert (stun.lead, stun.strong_faces) == (("STUN", "10−"), (10, 11))
    assert rolled.faces == (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6)


def test_two_dice_need_no_chart():
    parts = parts_of(fight(RAY | {"damage": "2d6"}))
    assert (parts.foes[0].overleaf, parts.guide) == ((), ())


@pytest.mark.parametrize(("full", "counts"), [(False, [10, 1]), (True, [21, 21])])
def test_lesser_attacks_give_way_when_the_back_is_full(full, counts):
    attacks = [{"name": f"Ray {number}", "damage": "3d6"} for number in range(20)]
    creature = HeroCreature.model_validate({"name": "Thug", "spd": 1, "ocv": 5, "attack": attacks})
    foe = Foe(ResolvedEntry(creature, HouseRules(has_all_rows=full)), 1)
    party = [ResolvedEntry(HeroCharacter.model_validate(WREN))] * 4
    foes = VIEWS.fight.parts(VIEWS.fight.analyse([foe, foe], party)).foes
    assert [len(each.overleaf) for each in foes] == counts


def test_a_state_has_rows_only_where_it_changes_a_number():
    states = [{"name": "field", "ed": 20}, {"name": "dodge", "dcv": 9}, {"name": "plate", "pd": 20}]
    analysis = fight(RAY, pc=WREN | {"state": states})
    assert rows_of(analysis)[1::2] == [("to hit with dodge", "7−/11−"), ("with field", "5/0")]
    (chart,) = parts_of(analysis).foes[0].overleaf
    assert [row.lead[0] for row in chart.groups[0].rows] == ["STUN", "field", "dodge"]
    assert "field: ED 20; dodge: DCV 9; plate: PD 20 (3 resistant)" in text_of(parts_of(analysis).tracker)

    gangs = parts_of(fight(RAY, 2, pc=WREN | {"state": states})).foes[0].overleaf[-1]
    assert gangs.notes[-1].text == "field, dodge."

    (row,) = json_of(analysis)["creatures"][0]["attacks"][0]["against"]
    (always,) = json_of(fight(RAY, pc=WREN | {"defense": {"ed": 20}}))["creatures"][0]["attacks"][0][
        "against"
    ]
    assert [state["state"] for state in row["states"]] == ["field", "dodge"]
    assert row["states"][0]["mean_stun"] == always["mean_stun"]


@pytest.mark.parametrize(
    ("states", "words"),
    [
        ([{"name": "field", "rpd": 12}], 'in the state "field", "resistant_physical" above "physical"'),
        ([{"name": "field"}, {"name": "Field"}], "two states named"),
        ([{"name": str(number)} for number in range(21)], "at most 20 states"),
    ],
)
def test_bad_states_are_refused(states, words):
    with pytest.raises(ValidationError, match=words):
        HeroCharacter.model_validate(WREN | {"state": states})


def test_each_individual_has_room_for_its_losses_and_ticks_for_its_charges():
    parts = parts_of(fight(KNIFE | {"charges": 4}, 3, stun=20, body=8, end=30))
    assert text_of(parts.tracker.rows[1].pools).count("20") == 3
    assert text_of(parts.foes[0].panel).count(TICK) == 12


def test_the_order_of_play_is_by_dex():
    (chart,) = parts_of(fight(RAY, dex=20)).turn_chart
    assert [(row[0], [cell.text for cell in row[1:] if cell.text]) for row in chart.rows] == [
        ("Thug", ["4", "8", "12"]),
        ("Wren", ["3", "6", "9", "12"]),
    ]


def test_neighbors_of_one_speed_share_a_row_of_phases():
    (chart,) = parts_of(fight(RAY, dex=10, spd=4)).turn_chart
    assert [row[0] for row in chart.rows] == ["Wren, Thug"]


def test_every_key_is_on_the_front():
    numbers = ("str", "dex", "con", "int", "ego", "pre", "dcv", "omcv", "dmcv", "rec", "stun", "body", "end")
    keys = {key: 60 + i for i, key in enumerate(numbers)}
    keys["defense"] = {"physical": 81, "energy": 82, "rpd": 51, "red": 52, "mental": 83, "hardened": True}
    keys |= {"cr": 4, "kind": "Imp", "damage_reduction": 75, "stats": {"Flight": "9m"}}
    keys["trait"] = [{"name": "Vain", "text": "Very.\n\nVery much."}]
    attack = RAY | {"ocv": 41, "plus": "glare", "text": "It hums.", "armor_piercing": True}
    parts = parts_of(fight(attack, charts="none", **keys))
    front = text_of([parts.tracker, parts.foes])
    words = ["Hardened", "75% energy", "CR 4", "Imp", "9m", "Very much.", "OCV 41", "glare", "It hums."]
    for word in [*range(60, 73), 81, 82, 51, 52, 83, *words, "armor piercing", "4 END"]:
        assert str(word) in front


def test_the_rules_follow_the_edition_and_the_fight():
    assert all(words in text_of(parts_of(fight(RAY, edition=5)).rules) for words in ("d6−1", "1 inch"))
    assert "Out of END" in text_of(parts_of(fight(RAY, end=20)).rules)
    assert "Out of END" not in text_of(parts_of(fight(KNIFE, end=20)).rules)


def test_three_kinds_against_four_take_one_sheet_and_one_card_each(run, write):
    figures = "dex = 18\nspd = 4\nocv = 7\ndcv = 6\nomcv = 5\ndmcv = 4\ncon = 18\nego = 13\nrec = 8\n"
    figures += "stun = 40\nbody = 12\nend = 50\npd = 15\ned = 15\nrpd = 6\nred = 6\n"
    attacks = ['damage = "12d6"', 'damage = "3d6K"', 'damage = "10d6", type = "mental"']
    toml = 'system = "hero"\n[[encounter]]\nname = "Brawl"\ncreatures = { Boss = 1, Brute = 1, Goon = 6 }\n'
    for name, count in (("Boss", 3), ("Brute", 2), ("Goon", 1)):
        listed = ", ".join(f'{{ name = "Power {i}", end = 5, {attacks[i]} }}' for i in range(count))
        toml += f'[[creature]]\nname = "{name}"\n{figures}attack = [{listed}]\n'
    for name in ("Ann", "Bo", "Cy", "Di"):
        toml += f'[[pc]]\nname = "{name}"\n{figures}'
    write(toml, "input/brawl.toml")
    result = run("build", "--strict", "--jobs", "1")
    assert "3 cards" in result.output
    assert "Power 1 less PD/rPD" in " ".join(pdfs.text("output/cards.pdf").split())
    front, back, rules = pdfs.page_texts("output/sheet.pdf")
    assert all(word in front for word in ("Boss", "Brute", "Goon", "Knocked out", "DEX", "Turn"))
    assert ("Rolled" in back, "Haymaker" in rules) == (True, True)
