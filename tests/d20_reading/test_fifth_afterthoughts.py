"""Words that qualify an action from a distance: a later sentence, its name, or the opening of a list."""

import pytest

from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.fifth import read_action
from sheetgen.systems.d20.reading.other_saves import read_other_saves
from sheetgen.systems.d20.ruleset import FIFTH
from sheetgen.systems.prose.passage import Passage

HOOK = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage"
BURNING = f"{HOOK} plus 7 (2d6) fire damage."


def read(text, name="Hook"):
    reading = read_action(name, Passage.of(text))
    assert reading.unread == ()
    return reading


def attack_of(text, name="Hook"):
    ((attack, _),) = read(text, name).routines[0].attacks
    return attack


@pytest.mark.parametrize(
    ("later", "parts", "left_out"),
    [
        ("The fire needs moonlight.", 1, ("2d6 fire",)),
        ("The hook glows. The fire damage applies only to its first hit.", 1, ("2d6 fire",)),
        ("Devils take no fire damage from this.", 1, ("2d6 fire",)),
        ("It hums. The extra damage is lost in the rain.", 1, ("2d6 fire",)),
        ("The flames grow with the moon.", 2, ("the rule on its 2d6 fire",)),
        ("Oozes take no slashing damage from it.", 2, ("the rule on its 1d8+3 slashing",)),
        ("It regains hit points equal to the fire damage.", 2, ()),
        ("The target catches fire until someone douses the fire.", 2, ()),
        ("Rain doesn't grant resistance to this fire damage.", 2, ()),
        ("A wet target takes 2 (1d4) fire damage. The fire needs air.", 2, ("1d4 fire",)),
    ],
)
def test_a_later_sentence_on_counted_damage(later, parts, left_out):
    attack = attack_of(f"{BURNING} {later}")
    assert (len(attack.damage), attack.left_out) == (parts, left_out)


def test_a_name_of_a_pair_is_doubted_only_if_the_text_agrees():
    assert attack_of(f"{HOOK}.", "Twin Hook").left_out == ()
    assert attack_of(f"{HOOK}. Roll for both.", "Twin Hook").left_out == ("further Twin Hook attacks",)


def test_conditional_advantage_is_named():
    attack = attack_of("Melee Attack Roll: +4 (with Advantage if it is dark), reach 5 ft. Hit: 1d6 damage.")
    assert attack.left_out == ("conditional advantage",)


def test_a_wikis_emphasis(damage):
    attack = attack_of("''Melee Attack:'' +5 to hit. '''Hit:''' 4 (1d8) cold damage + 2 (1d4) acid damage.")
    assert damage(attack.damage) == "1d8 cold | +1d4 acid"


@pytest.mark.parametrize(
    ("hit", "rider"),
    [
        ("restrained", "restrained"),
        ("target is grappled", "grapple"),
        ("DC 11 Str or prone", "DC 11 Str save"),
    ],
)
def test_a_terse_hit_without_damage(hit, rider):
    attack = attack_of(f"+3 to hit, {hit}")
    assert (attack.damage, attack.riders) == ((), (rider,))


def test_what_befalls_the_swallowed_is_no_rider():
    assert attack_of(f"{HOOK}. A swallowed creature is blinded.").riders == ()


@pytest.mark.parametrize(
    "text",
    [
        "20' line, 4d6 cold, Con 13 half",
        "The hag takes 3 (1d6) cold damage, and each other creature near it makes a DC 13 Constitution save, "
        "taking 14 (4d6) cold damage on a failure or half on a success.",
    ],
)
def test_saves(text, damage):
    (effect,) = read(text).effects
    assert (damage(effect.damage), effect.dc, effect.save) == ("4d6 cold", 13, "con")


def test_a_terse_pathfinder_save(armed):
    ((effect, _),) = armed("pathfinder", special_attacks="breath 20ft line 2d8 acid Ref 14 half").effects
    assert (effect.dc, effect.save) == (14, "ref")


def test_several_rays_of_a_list():
    ray = "DC 12 Dex save or 2d6 fire."
    reading = read(f"It shoots two of these rays. Red Ray. {ray} Hot Ray. {ray}", "Rays")
    assert [effect.left_out for effect in reading.effects] == [("the rest of Rays",)] * 2


@pytest.mark.parametrize(
    "save", [" (DC 12 Con half)", ". A successful DC 12 Constitution saving throw halves the poison damage."]
)
def test_poison_before_its_save_has_a_row(save, armed, damage):
    action = [{"name": "Hook", "text": f"{HOOK} plus 5 (2d4) poison damage{save}"}]
    creature = D20Creature.model_validate({"name": "Mire Thing", "action": action})
    (row,) = read_other_saves(creature, armed("5e", action=action), FIFTH)
    assert (damage(row.damage), row.dc) == ("2d4 poison", 12)


def test_later_damage_is_a_warning_only_where_nothing_is_charted(armed):
    text = "+5 to hit. Hit: The target is grappled. It takes 2d6 acid damage at the start of its turns."
    coil = {"name": "Coil", "text": text}
    assert len(armed("5e", action=[coil]).findings) == 1
    assert armed("5e", action=[coil, {"name": "Hook", "text": HOOK}]).findings == ()


@pytest.mark.parametrize("heading", ["Multiattack - ", "Multiattack: ", ""])
def test_actions_with_no_name(heading, armed, counts):
    action = [{"text": f"{heading}It makes three hook attacks."}, {"text": f"Hook - {HOOK}"}]
    arsenal = armed("5e", action=action)
    assert (counts(arsenal.routines[0].routine), arsenal.findings) == ({"Hook": 3}, ())
