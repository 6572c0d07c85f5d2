"""What the forecast says that it did not play."""

import pytest

from tests.d20.test_forecast import BEAST, BITE, HERO, forecast

GAS = "Each creature within 15 feet must make a DC 13 Constitution saving throw, taking {} poison damage on a"
GAS += " failed save, or half as much on a success."


def gaps(system="5e", **keys):
    return forecast([{**HERO, "hp": 1, "damage_per_round": 99}], [{**BEAST, **keys}], system)


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("trait", "It has advantage on an attack roll if an ally is beside the target."),
        ("trait", "It regains 5 hit points at the start of its turn."),
        (
            "trait",
            "If damage reduces it to 0 hit points, it drops to 1 instead on a DC 10 Constitution save.",
        ),
        ("trait", "Allies within 10 feet add 2 to their saving throws."),
        ("reaction", "It ducks."),
        ("bonus_action", "It turns invisible."),
        ("action", "For a minute it doubles its damage dice (included in the attacks)."),
    ],
)
def test_what_would_change_the_numbers_is_named_whatever_it_is_called(key, text):
    result = gaps(**{key: [*BEAST.get(key, []), {"name": "Knack (1/Day)", "text": text}]})
    assert result.not_counted[0] == "Knack"


@pytest.mark.parametrize(
    "text",
    [
        "It has advantage on Wisdom (Perception) checks that rely on smell.",
        "It can breathe air and water.",
        "A melee weapon deals one extra die of its damage when it hits (included in the attack).",
    ],
)
def test_what_changes_nothing_is_not_named(text):
    assert gaps(trait=[{"name": "Knack", "text": text}]).not_counted == ()


def test_a_weak_area_is_never_chosen_and_is_not_said_to_be_uncounted():
    weak = gaps(action=[BITE, {"name": "Gas (Recharge 5-6)", "text": GAS.format("1 (1d2)")}])
    assert (weak.not_counted, weak.never_chosen, weak.left_out) == ((), ("Gas",), ("Gas",))
    strong = gaps(action=[BITE, {"name": "Gas (Recharge 5-6)", "text": GAS.format("14 (4d6)")}])
    assert (strong.not_counted, strong.never_chosen) == ((), ())


def test_an_action_that_is_played_under_another_name_is_not_named():
    text = f"It uses one of the following breath weapons.\nFoul Breath. {GAS.format('14 (4d6)')}"
    swipe = {"name": "Swipe", "text": "It makes one bite attack."}
    breaths = {"name": "Breath Weapons (Recharge 5-6)", "text": text}
    assert gaps(action=[BITE, breaths], legendary_action=[swipe]).not_counted == ()


def test_what_comes_with_a_counted_attack_is_named():
    text = f"{BITE['text']} The target is knocked prone, and the beast regains 3 hit points."
    result = gaps(action=[{**BITE, "text": text}])
    assert result.not_counted == ("the rest of Bite", "conditions such as prone")


def test_pathfinder_names_its_defenses_auras_and_healing():
    stats = {"Defensive Abilities": "ferocity", "Aura": "gloom (30 ft.)", "SQ": "amphibious", "Feats": "Run"}
    result = gaps("pathfinder", action=[], melee="bite +4 (1d4+2)", hp="10; fast healing 2", stats=stats)
    assert result.not_counted == ("ferocity", "gloom", "fast healing")
