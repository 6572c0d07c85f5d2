"""What a row says that a failed save does, a Pathfinder hold, and the foot. The creatures are our own."""

import pytest

from sheetgen.blocks import Rolls

HERO = {"name": "Ayla", "ac": 15, "hp": 30, "cmd": 28}
MUST = "Each creature nearby must succeed on a DC 14 Wisdom saving throw or"
UNLESS = "Anyone near becomes shaken unless it succeeds at a DC 14 Will saving throw."
CRAB = {
    "ac": "18, touch 11, flat-footed 16",
    "melee": "pincer +9 (2d6+5 plus grab)",
    "special_attacks": "constrict 1d8+5, blood drain (1d2 Con)",
    "stats": {
        "CMB": "+10",
        "CMD": "22 (24 vs. grapple)",
        "Feats": "Alertness, CleaveB, Improved Vital Strike",
    },
}


def rows(fight):
    return {row.name: row for block in fight.foe.panel if isinstance(block, Rolls) for row in block.rows}


def foot(fight):
    return {rule.lead.removesuffix(".") for rule in fight.parts.rules}


def wail(fought, system, text):
    return fought(system, {"name": "Moaner", "trait": [{"name": "Wail", "text": text}]}, [HERO])


@pytest.mark.parametrize(
    "proviso",
    [
        "This can't cause a creature to become frightened or panicked.",
        "It never makes a listener frightened.",
        "A charm prevents a creature from becoming frightened.",
        "It does not cause panic.",
        "Panic and other fears work normally.",
        "The moaner is frightened afterwards.",
    ],
)
def test_a_proviso_is_no_result(fought, proviso):
    fight = wail(fought, "pathfinder", f"{UNLESS} {proviso}")
    assert rows(fight)["Wail"].effect.startswith("**Shaken**")
    assert "**frightened" not in rows(fight)["Wail"].effect + rows(fight)["Wail"].more
    assert not foot(fight) & {"Frightened", "Panicked"}


def test_a_row_names_only_what_its_own_save_does(fought):
    fight = wail(fought, "pathfinder", f"{UNLESS} A day later, the victim is stunned. " + "It weeps. " * 9)
    assert rows(fight)["Wail"].effect == "**Shaken**"
    assert "Stunned" in foot(fight)


def test_the_save_to_keep_a_meal_down_has_no_row(fought):
    text = (
        "If it takes 20 damage from the swallowed creature, it must succeed on a DC 14 Constitution saving "
        "throw at the end of that turn or regurgitate the creature, which falls prone."
    )
    assert not rows(wail(fought, "5e", text))


@pytest.mark.parametrize(
    ("words", "bold", "name"),
    [
        ("gain the confused condition", "confused", "Confused"),
        ("suffer confusion for 1 round", "confusion", "Confused"),
        ("be struck with paralysis", "paralysis", "Paralyzed"),
        ("suffer 1 round of stunning", "stunning", "Stunned"),
    ],
)
def test_every_wording_of_a_condition(fought, words, bold, name):
    fight = wail(
        fought, "pathfinder", f"Those who mock the moaner must succeed at a DC 14 Will save or {words}."
    )
    assert f"**{bold}**" in rows(fight)["Wail"].effect
    assert name in foot(fight)


@pytest.mark.parametrize("moment", ["start", "end"])
def test_a_repeated_save_keeps_its_timing(fought, moment):
    again = f"It repeats the save at the {moment} of each of its turns, ending the effect on a success."
    row = rows(wail(fought, "5e", f"{MUST} be stunned. {again}"))["Wail"]
    assert f"new save as victim's turn {moment}s" in f"{row.effect} {row.more}".lower()


def test_whoever_drops_in_5e_is_unconscious_and_prone(fought):
    assert {"Unconscious", "Prone"} <= foot(wail(fought, "5e", f"{MUST} take 7 (2d6) psychic damage."))


def test_the_foot_has_just_its_feats(fought):
    names = foot(fought("pathfinder", CRAB, [HERO]))
    assert "Cleave" in names
    assert not names & {"Improved Vital Strike", "Vital Strike", "Alertness", "Power Attack"}


def test_a_hold_has_finished_numbers(fought):
    found = rows(fought("pathfinder", CRAB, [HERO]))
    assert found["Grab"].effect == "**Grappled**, and **9** (1d8+5) constrict; **21** with the pincer"
    maintain = found["Maintain"]
    assert maintain.effect.startswith("**21**: pincer 12 + constrict 9")
    assert "rains 1d2 Con as its turn ends" in maintain.effect + found[""].more
    under = found[""]
    assert "AC 16, touch 9, CMD 20, attacks −2 (same d20s on the held)" in under.more
    assert "escape DC 22; concentration DC 24 + spell level" in under.more
    assert "Constrict" not in found
    # +14 and +19 against CMD 28, and then +19 against 26
    assert [found[name].needs[0].text for name in ("Grab", "Maintain", "")] == ["14", "9", "7"]
