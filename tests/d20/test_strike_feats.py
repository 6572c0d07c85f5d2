"""Power Attack and Vital Strike as finished numbers. The brute is our own: +13 to hit, and Strength +6."""

import pytest

from tests.d20.test_holds_and_failures import HERO, foot
from tests.d20.test_panel import paragraphs
from tests.d20.test_panel_sums import plain


def brute(fought, melee, feats):
    creature = {"kind": "N Large aberration", "abilities": {"str": 22}, "melee": melee}
    return fought("pathfinder", {**creature, "stats": {"Base Atk": "+8", "Feats": feats}}, [HERO])


@pytest.mark.parametrize(
    ("melee", "feat", "means"),
    [
        ("bite +13 (2d6+9)", "Dodge", "bite 25"),
        ("bite +13 (2d6+6 plus 1d6 fire), sting +8 (1d6+3)", "Dodge", "bite 22, sting 9"),
        ("bite +13 (2d6+9), tail slap +11 (2d6+9)", "Multiattack", "bite 25, tail slap 19"),
        ("+1 greataxe +15/+10 (3d6+10)", "Weapon Focus (greataxe)", "+1 greataxe 29"),
        ("mwk longsword +14/+9 (2d6+8)", "Weapon Specialization (longsword)", "mwk longsword 21"),
        ("club +13 (2d6+6) or club +13 (2d6+9)", "Dodge", "club (2d6+6) 19, club (2d6+9) 25"),
    ],
)
def test_power_attack(fought, melee, feat, means):
    fight = brute(fought, melee, f"{feat}, Power Attack")
    assert plain(paragraphs(fight)["Power Attack"]) == f"−3 to hit; {means}."
    assert "Power Attack" not in foot(fight)


@pytest.mark.parametrize(
    "melee",
    [
        "bite +10 (2d6+18)",
        "bite +13 (2d6+7)",
        "axe +11 (1d8+6), dagger +11 (1d6+3)",
        "axe +13 (1d12+9) or with Power Attack +10 (1d12+18)",
    ],
)
def test_power_attack_in_doubt_keeps_its_note(fought, melee):
    fight = brute(fought, melee, "Power Attack")
    assert "Power Attack" not in paragraphs(fight)
    assert "Power Attack" in foot(fight)


@pytest.mark.parametrize(
    ("feats", "name", "mean"),
    [
        ("Vital Strike", "Vital Strike", 23),
        ("Improved Vital Strike, Vital Strike", "Improved Vital Strike", 28),
    ],
)
def test_vital_strike_rolls_only_the_weapon_dice_again(fought, feats, name, mean):
    fight = brute(fought, "bite +13 (1d10+9 plus 1d6 fire)", feats)
    assert plain(paragraphs(fight)[name]) == f"(one attack) bite {mean}."
    assert not foot(fight) & {name, "Vital Strike"}
