import re
from fractions import Fraction

import pytest
from pydantic import ValidationError

from sheetgen.blocks import Chart, Grid, Prose
from sheetgen.systems.context import HouseRules, ResolvedEntry
from sheetgen.systems.hero.model import HeroCreature, HeroRules
from sheetgen.systems.hero.views import VIEWS
from tests.cards import text_of

BLAST = {"name": "Blast", "damage": "12d6", "against": "energy", "end": 6}
MIND = {"name": "Obey", "damage": "12d6", "type": "mental", "end": 24}


def analyse(*attacks, rules=None, charts="both", full=False, **keys):
    creature = HeroCreature.model_validate({"name": "Volt", "spd": 5, "ocv": 8, "attack": attacks} | keys)
    house_rules = HouseRules((HeroRules.model_validate(rules or {}),), charts, full)
    return VIEWS.creature.analyse(ResolvedEntry(creature, house_rules))


def card_of(analysis):
    return VIEWS.creature.card(analysis)


def json_of(analysis):
    return VIEWS.creature.export(analysis)


def charts_of(analysis):
    return [block for block in card_of(analysis).blocks if isinstance(block, Chart | Grid)]


def test_a_turn_has_stun_body_and_end_on_one_d10():
    # 60 to 360 STUN and 0 to 120 BODY, brought in by 29% at each end.
    stun, body = charts_of(analyse(BLAST))[-1].rows
    assert stun.faces == (160, 172, 185, 197, 210, 223, 235, 248, 260, 273)
    assert body.faces == (40, 45, 50, 55, 60, 65, 70, 75, 80, 85)
    assert stun.caption.aside == "5 hits, 30 END; less 5 × ED"


def test_a_card_leads_with_defenses_and_the_mean_hit_and_repeats_nothing():
    keys = {
        "dcv": 61,
        "pd": 62,
        "rpd": 31,
        "ed": 63,
        "stun": 64,
        "trait": [{"name": "Vain", "text": "Very."}],
    }
    blocks = card_of(analyse(BLAST, charts="none", **keys)).blocks
    assert blocks[0].items == (("DCV", "61"), ("PD", "62"), ("ED", "63"), ("STUN", "64"))
    assert blocks[0].details == ("", "31r", "", "")
    assert not re.search("6[1-4]|SPD", text_of(blocks[1:]))
    attack, trait = blocks[-2:]
    assert " ".join(attack.text.split()) == "**12d6** vs ED: **42** STUN, **12** BODY. 6 END."
    assert trait.lead == "Vain."


def test_the_rolls_to_hit_and_the_single_hit():
    to_hit, hit, _ = charts_of(analyse({"name": "Jab", "damage": "1d6"}))
    assert dict(zip(to_hit.face_labels, to_hit.rows[0].faces, strict=True)) == {
        str(dcv): str(19 - dcv) for dcv in range(2, 12)
    }
    assert [row.faces for row in hit.rows] == [(1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6), (0, 0, *[1] * 8, 2, 2)]


def test_a_mental_effect_gives_its_odds():
    # 3d6 reach 10 on 135 throws of 216.
    assert "(10+ 63%)" in " ".join(text_of(card_of(analyse(MIND | {"damage": "3d6"}))).split())


def test_full_tables_add_the_ladders_and_the_levels_of_ego():
    headings = [chart.heading.title for chart in charts_of(analyse(BLAST, MIND, full=True))]
    assert headings == ["To hit", "Exact", "Cinematic", "Obey", "Blast"]


@pytest.mark.parametrize(("edition", "stun"), [(5, 750), (6, 450)])
def test_the_articles_armor_piercing_killing_attack(edition, stun):
    spike = {"name": "Spike", "damage": "5d6", "type": "killing", "armor_piercing": True, "end": 15}
    rules = {"edition": edition, "reference_defense": {"physical": 19, "resistant_physical": 7}}
    turn = json_of(analyse(spike, rules=rules))["attacks"][0]["cinematic"]
    assert (turn["stun"]["probable_maximum"], turn["body"]["probable_maximum"]) == (stun - 50, 130)
    assert (turn["stun"]["minimum"], turn["body"]["minimum"], turn["end"]) == (5, 5, 75)


def test_the_articles_mind_control_is_read_against_ego():
    analysis = analyse(MIND)
    table = json_of(analysis)["attacks"][0]
    assert (table["cinematic"]["attacks"], table["cinematic"]["end"], analysis.findings) == (1, 24, ())
    totals = {0: 1}
    for _ in range(12):
        totals = {n: sum(totals.get(n - face, 0) for face in range(1, 7)) for n in range(73)}
    expected = [Fraction(sum(totals[n] for n in range(least, 73)), 6**12) for least in (20, 30, 40, 50)]
    assert {row["ego"]: row["chances"] for row in table["effect_levels"]}[20] == expected


def test_damage_reduction_follows_the_reference_defense():
    rules = {"reference_defense": {"energy": 21}, "reference_damage_reduction": "50%"}
    analysis = analyse(BLAST, rules=rules)
    assert json_of(analysis)["attacks"][0]["cinematic"]["stun"]["probable_maximum"] == 5 * 25
    assert "ED 21 and 50% counted" in text_of(card_of(analysis))


def test_the_ladder_centers_on_the_ocv_unless_it_is_set():
    rows = json_of(analyse(BLAST))["attacks"][0]["exact"]
    assert [(row["dcv"], row["hit_on"]) for row in rows] == list(
        zip(range(5, 12), (2, 4, 6, 8, 11, 13, 15), strict=True)
    )
    rows = json_of(analyse(BLAST, rules={"ladder_from": 2, "ladder_rows": 2}))["attacks"][0]["exact"]
    assert [row["dcv"] for row in rows] == [2, 3]


def test_an_attack_that_cannot_get_through():
    table = json_of(analyse(BLAST, rules={"reference_defense": {"energy": 72}}))["attacks"][0]
    assert {row["hit_on"] for row in table["exact"]} == {None}
    assert set(table["cinematic"]["stun"]["faces"]) == {0}


@pytest.mark.parametrize(("charts", "count"), [("both", 3), ("cinematic", 1), ("exact", 2), ("none", 0)])
def test_the_choice_of_charts(charts, count):
    assert len(charts_of(analyse(BLAST, charts=charts))) == count


def test_every_key_is_printed():
    attack = BLAST | {"charges": 3, "ocv": 41, "plus": "glare", "text": "It hums."}
    numbers = ("str", "dex", "con", "int", "ego", "pre", "dcv", "omcv", "dmcv", "rec", "stun", "body", "end")
    keys = {key: 60 + i for i, key in enumerate(numbers)}
    defense = {"physical": 81, "energy": 82, "rpd": 51, "red": 52, "mental": 83, "hardened": True}
    analysis = analyse(attack, charts="none", defense=defense, damage_reduction=75, cr=4, kind="Imp", **keys)
    words = [*keys.values(), 81, 82, 51, 52, 83, "Hardened", "75% energy", "CR 4", "Imp", "3 5 8 10 12"]
    for word in [*words, "3 charges", "OCV 41", "glare", "It hums."]:
        assert str(word) in " ".join(text_of(card_of(analysis)).split())


def test_defenses_may_stand_among_the_characteristics():
    typed = analyse(BLAST, pd=9, rpd=3, defense={"energy": 4})
    assert card_of(typed) == card_of(
        analyse(BLAST, defense={"physical": 9, "resistant_physical": 3, "energy": 4})
    )


def test_only_a_name_is_needed():
    analysis = VIEWS.creature.analyse(ResolvedEntry(HeroCreature(name="Bystander")))
    assert (card_of(analysis).title, card_of(analysis).blocks, analysis.findings) == ("Bystander", (), ())


def test_a_chart_that_cannot_be_made_is_dropped_with_a_warning():
    for analysis, words in (
        (analyse(BLAST, ocv=None), '"ocv"'),
        (analyse(BLAST | {"damage": "500d6"}), "budget"),
    ):
        assert len(charts_of(analysis)) == 2
        assert words in analysis.findings[0].message


@pytest.mark.parametrize(
    ("attack", "keys", "words"),
    [
        ({}, {"spd": 13}, "from 1 to 12"),
        ({}, {"damage_reduction": 30}, "0, 25, 50 or 75"),
        ({}, {"defense": {"physical": 4, "resistant_physical": 6}}, "6 or more"),
        ({}, {"pd": 4, "defense": {"physical": 6}}, "Keep one"),
        ({}, {"rules": {"edition": 4}}, "5 or 6"),
        ({"type": "kiling"}, {}, 'Did you mean "killing"'),
        ({"damage": "2d6K", "type": "normal"}, {}, "Change one"),
        ({"type": "mental"}, {}, 'Remove "against"'),
        ({"type": "killing", "against": "none"}, {}, '"physical" or "energy"'),
        ({"stun_multiplier_bonus": 1}, {}, '"killing"'),
    ],
)
def test_bad_values_give_what_is_allowed(attack, keys, words):
    with pytest.raises(ValidationError, match=re.escape(words)):
        analyse(BLAST | attack, **keys)


def test_the_rules_page_follows_the_house_rules():
    fifth = text_of(
        VIEWS.rules_page(HouseRules((HeroRules(edition="5th", reference_defense={"energy": 17}),)))
    )
    assert all(words in fifth for words in ("d6−1", "none of it", "−v/5", "1 inch", "\nED\n17\n"))
    assert "**d3**" in text_of(VIEWS.rules_page(HouseRules()))


def test_attacks_are_held_to_the_limit():
    assert len(json_of(analyse(*[BLAST] * 100, charts="none"))["attacks"]) == 100
    with pytest.raises(ValidationError, match="at most 100 attacks, not 101"):
        analyse(*[BLAST] * 101)


def test_an_attack_whose_name_ends_a_sentence_gets_no_second_stop():
    blocks = card_of(analyse(BLAST, BLAST | {"name": "Zap!"}, charts="none")).blocks
    assert [block.lead for block in blocks if isinstance(block, Prose)] == ["Blast.", "Zap!"]


@pytest.mark.parametrize(("end", "attacks", "is_short"), [(30, 5, False), (20, 3, True), (4, 1, True)])
def test_a_cinematic_turn_has_the_phases_that_end_pays_for(end, attacks, is_short):
    analysis = analyse(BLAST, end=end)
    turn = json_of(analysis)["attacks"][0]["cinematic"]
    assert (turn["attacks"], turn["end"]) == (attacks, 6 * attacks)
    assert (f"only {end} END" in text_of(card_of(analysis).blocks)) == is_short
