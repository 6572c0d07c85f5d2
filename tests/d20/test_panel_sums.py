"""The sums that a panel does for the GM, and the order in which it gives what is urgent."""

import pytest

from sheetgen.blocks import Rolls, RunOn
from sheetgen.systems.d20.model import FifthRules
from tests.d20.test_panel import AYLA, GAS, TWICE, caster, paragraphs

BITE = {
    "name": "Bite",
    "text": "Melee Weapon Attack: +9 to hit, reach 5 ft., one target. Hit: 19 (2d10 + 8) piercing damage "
    "plus 7 (2d6) fire damage.",
}
PLAIN = {**AYLA, "evasion": False, "state": []}


def bands(fight):
    return [block for block in fight.foe.panel if isinstance(block, Rolls)]


def plain(text):
    return text.replace("**", "").replace("\u00a0", " ")


def said(fight, name):
    """All that the first row of that name says."""
    row = next(row for band in bands(fight) for row in band.rows if row.name == name)
    return plain(f"{row.effect} {row.more}".strip())


@pytest.mark.parametrize(("rules", "mean"), [([], 30 + 14), ([FifthRules(criticals="max")], 26 + 20 + 12)])
def test_a_fifth_edition_critical(fought, rules, mean):
    assert said(fought("5e", {"action": [BITE]}, [PLAIN], rules=rules), "Bite").endswith(f"crit {mean}")


def test_a_pathfinder_critical_spares_extra_dice_and_meets_dr_once(fought):
    party = [{**PLAIN, "dr": "5/-"}, {**PLAIN, "name": "Borin", "immunities": ["critical hits"]}]
    text = said(fought("pathfinder", {"melee": "axe +9 (1d10+9/19-20/x3 plus 1d6 fire)"}, party), "Axe")
    assert "rit 19–20/×3: 46" in text  # 3 × 14.5, and 3
    assert text.removesuffix(".").endswith("Ayla 12, crit 41; Borin 17")


def test_a_state_halves_only_its_own_types(fought):
    party = [{**PLAIN, "state": [{"name": "raging", "resistances": ["piercing"]}]}]
    assert said(fought("5e", {"action": [BITE]}, party), "Bite").endswith("Ayla raging 16, crit 29")


def test_a_save_has_both_results_with_evasion_counted(fought):
    party = [{**PLAIN, "name": "Borin", "resistances": ["poison"]}, {**AYLA, "resistances": ["poison"]}]
    fight = fought("5e", {"action": [GAS]}, party)
    assert said(fight, "Gas").endswith("Borin 7, on a save 3; Ayla 3, on a save 0")
    assert "ev.: none on a save, half on a failure" in bands(fight)[0].heading.aside
    assert paragraphs(fight)["Recharge"] == "d6 as its turn starts: 5–6 for Gas."


def test_a_save_that_spares_all_the_damage_says_so(fought):
    text = "One creature must succeed on a DC 13 Dexterity saving throw or take 7 (2d6) fire damage."
    fight = fought("5e", {"action": [{"name": "Spark", "text": text}]}, [PLAIN])
    assert "7 (2d6) fire; none on a save" in said(fight, "Spark")


def test_pathfinder_halves_before_a_resistance_comes_off(fought):
    breath = "breath weapon (30-ft. cone, 8d6 fire, Reflex DC 15 for half)"
    fight = fought("pathfinder", {"special_attacks": breath}, [{**PLAIN, "resistances": ["fire 10"]}])
    assert "Ayla 18, on a save 4" in said(fight, "Breath weapon")


def test_higher_slots_have_their_means(fought):
    lines = "1st level (4 slots): magic missile\n\n3rd level (2 slots): fireball\n\n"
    fight = fought("5e", caster(lines + "5th level (1 slot): cone of cold"), [PLAIN])
    assert "+1d6 a level: 5th 35 (17)" in said(fight, "Fireball")
    assert all(text in said(fight, "Magic Missile") for text in ("10 if all are on one", "3rd 17, 5th 24"))
    assert said(fight, "Cone of Cold") == "36 (8d8) cold; half on a save (18)"


def test_reactions_and_bonus_actions_lead_and_healing_comes_next(fought):
    parry = {"name": "Parry", "text": "It adds 2 to its AC against one melee attack that would hit it."}
    creature = caster("2nd level (3 slots): mage armor, misty step, cure wounds, shield", reaction=[parry])
    blocks = [block for block in fought("5e", creature, [PLAIN]).foe.panel if isinstance(block, RunOn)]
    leads = [[item.lead for item in block.items] for block in blocks]
    assert leads[-3:] == [
        ["Reactions:", "Parry.", "Shield"],
        ["Bonus actions:", "Misty Step"],
        ["Cure Wounds", "Mage Armor"],
    ]


def test_with_no_multiattack_it_makes_one_attack(fought):
    actions = [BITE, {**BITE, "name": "Horn"}]
    fights = [fought("5e", {"action": each}, [AYLA]) for each in (actions, [TWICE, *actions])]
    legend = "bare d20 or more hits · after the slash: with shield"
    assert [bands(fight)[0].heading.aside for fight in fights] == [f"one attack an action · {legend}", legend]


@pytest.mark.parametrize(("feats", "needs"), [("Dodge", "1st 9, 3rd 13"), ("Combat Casting", "1st 5, 3rd 9")])
def test_the_d20_that_casts_defensively(fought, feats, needs):
    text = "(CL 5th; concentration +8)\n\n3rd—fireball (DC 16)\n\n1st—magic missile"
    creature = {"trait": [{"name": "Spells Prepared", "text": text}], "stats": {"Feats": feats}}
    fight = fought("pathfinder", creature, [PLAIN])
    assert "Combat Casting." not in [rule.lead for rule in fight.parts.rules]
    found = paragraphs(fight)
    counted = " (Combat Casting counted)" if feats == "Combat Casting" else ""
    assert f"To cast defensively{counted}, d20: {needs}." in plain(found["Spells Prepared"])


@pytest.mark.parametrize(("qualities", "is_printed"), [("guarded", False), ("guarded, amphibious", True)])
def test_qualities_that_only_name_traits_are_left_off(fought, qualities, is_printed):
    creature = {"trait": [{"name": "Guarded (Su)", "text": "It is wary."}], "stats": {"SQ": qualities}}
    assert ("SQ" in paragraphs(fought("pathfinder", creature, [PLAIN]))) == is_printed


@pytest.mark.parametrize(
    ("ac", "raised"),
    [("12", "AC 17."), ("12 (15 with mage armor)", "AC 17 (20)."), ("12 (17 with shield)", "AC 17.")],
)
def test_shield_has_the_finished_ac(fought, ac, raised):
    creature = {**caster("1st level (4 slots): shield"), "ac": ac}
    assert raised in plain(paragraphs(fought("5e", creature, [PLAIN]))["Shield"])


def test_a_pathfinder_critical_always_has_its_threat_range(fought):
    assert said(fought("pathfinder", {"melee": "bite +9 (1d8+5)"}, [PLAIN]), "Bite").endswith("crit 20: 19")


def test_a_long_casting_time_is_not_taken_for_a_duration(fought):
    spells = {"name": "Spells Prepared (CL 5th)", "text": "3rd—call lightning (DC 16)"}
    (band,) = bands(fought("pathfinder", {"trait": [spells]}, [PLAIN]))
    assert band.rows[0].uses.endswith("1 round to cast")
