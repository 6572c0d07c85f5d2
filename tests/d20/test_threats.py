"""Options and threats, against icepool and plain enumeration."""

from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d

from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.analysis.danger import MonsterGroup
from sheetgen.systems.d20.analysis.options import damage_against, disabling_chance, options_of
from sheetgen.systems.d20.analysis.threats import analyse_threats
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.d20.reading.combatant import read_character, read_creature
from sheetgen.systems.d20.ruleset import FIFTH, PATHFINDER
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.spell_book import SpellBook

HALF = {"on_save": "half"}
SPELLS = [
    Spell(
        name="Cinderburst", level=3, area="20-ft. radius", save="dex", damage="8d6 fire", upcast="1d6", **HALF
    ),
    Spell(name="Rime Wind", level=5, save="con", damage="8d8 cold", **HALF),
    Spell(name="Ember Dart", level=0, attack="ranged", damage="1d10 fire"),
    Spell(name="Sparks", level=1, attack="ranged", missiles="2", damage="1d4 fire", upcast="1 missile"),
    Spell(
        name="Bind", level=2, save="wis", condition="paralyzed", duration="1 minute", summary="Saves again."
    ),
    Spell(name="Slow Doom", level=1, casting_time="1 minute", damage="9d6 fire"),
    Spell(name="Retort", level=1, casting_time="reaction", damage="9d6 fire"),
    Spell(name="Grave Light", level=1, affects="undead", damage="9d6 radiant"),
    Spell(
        name="Hail",
        level=2,
        save="ref",
        damage="1d4 bludgeoning plus 1d6 cold",
        spell_resistance=True,
        **HALF,
    ),
    Spell(name="Wither", level=2, attack="melee", save="will", damage="1d8 negative energy", **HALF),
]
BITE = {
    "name": "Bite",
    "text": "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.",
}
BLAST = (
    "It exhales a 15-foot cone. Each creature in that area must make a DC 13 Dexterity saving throw, taking "
    "{} fire damage on a failed save, or half as much damage on a successful one."
)


def monster(ruleset=FIFTH, **keys):
    return read_creature(D20Creature(name="Mire Thing", **keys), ruleset, SpellBook(SPELLS, dict))


def hero(ruleset=FIFTH, **keys):
    saves = dict.fromkeys(ruleset.saves, 2)
    usual = {"name": "Quill", "ac": "15, touch 11", "hp": 20, "saves": saves}
    return read_character(D20Character(**usual | keys), ruleset)


def caster(*lines):
    opening = "It is a 9th-level spellcaster (spell save DC 14, +6 to hit with spell attacks).\n"
    return monster(trait=[{"name": "Spellcasting", "text": "\n- ".join([opening, *lines])}])


def breather(limit, dice="14 (4d6)"):
    return monster(action=[BITE, {"name": f"Fire Breath ({limit})", "text": BLAST.format(dice)}])


def threat(creature, character):
    (only,) = analyse_threats([MonsterGroup(creature, 3, HouseRules())], [character])
    return only


def option(creature, name):
    return next(each for each in options_of(creature).turn if each.name == name)


def odds(die):
    return {value: Fraction(weight, die.denominator()) for value, weight in die.items() if weight}


def drops(rounds, hit_points):
    return tuple((sum(rounds[:count]) >= hit_points).probability(True) for count in (1, 2, 3))


def saving(needed, failed, saved):
    return (d(20) >= needed).if_else(saved, failed)


def attack(needed, hit, critical):
    return d(20).map(lambda roll: critical if roll == 20 else hit if roll >= needed else 0)


BITE_DIE = attack(10, d(6) + 2, 2 @ d(6) + 2)
BREATH_DIE = saving(11, 4 @ d(6), 4 @ d(6) // 2)


def test_a_caster_spends_its_best_slots_first_and_does_not_upcast():
    witch = caster("3rd level (3 slots): cinderburst", "4th level (2 slots)", "5th level (1 slot): rime wind")
    found = threat(witch, hero(hp=44))
    wind, burst = (saving(12, dice, dice // 2) for dice in (8 @ d(8), 8 @ d(6)))
    assert found.plan == ("Rime Wind", "Cinderburst", "Cinderburst")
    assert found.drops == drops([wind, burst, burst], 44)
    assert round(100 * found.drops[1]) == 66
    assert found.left_out == ("higher slots",)

    upcast = option(witch, "Cinderburst (level 4)")
    assert upcast.is_area
    assert upcast.cost.uses == 2
    assert damage_against(upcast, hero()).outcomes() == odds(saving(12, 9 @ d(6), 9 @ d(6) // 2))


def test_spells_of_one_level_share_its_slots_and_the_choice_goes_by_the_character():
    witch = caster("Cantrips (at will): ember dart", "5th level (1 slot): rime wind, cinderburst")
    assert threat(witch, hero()).plan == ("Rime Wind", "Ember Dart", "Ember Dart")
    assert threat(witch, hero(immunities=["cold"])).plan[0] == "Cinderburst"
    assert threat(witch, hero(immunities=["fire"])).plan[1] == "nothing that hurts"


@pytest.mark.parametrize("least", [4, 5, 6])
def test_a_recharge_is_mixed_over_every_roll_of_its_die(least):
    expected = [Fraction(0)] * 3
    for rolls in product(range(1, 7), repeat=2):
        rounds = [BREATH_DIE, *(BREATH_DIE if roll >= least else BITE_DIE for roll in rolls)]
        expected = [so_far + chance / 36 for so_far, chance in zip(expected, drops(rounds, 20), strict=True)]
    found = threat(breather(f"Recharge {least}-6"), hero())
    assert list(found.drops) == expected
    assert found.plan == ("Fire Breath", *["Bite, or Fire Breath if it recharges"] * 2)


def test_uses_a_day_run_out():
    found = threat(breather("2/Day"), hero())
    assert found.plan == ("Fire Breath", "Fire Breath", "Bite")
    assert found.drops == drops([BREATH_DIE, BREATH_DIE, BITE_DIE], 20)


def test_a_pathfinder_breath_waits_for_its_d4():
    drake = monster(
        PATHFINDER,
        special_attacks="breath weapon (30-ft. cone, 4d6 fire, Reflex DC 13 half, every 1d4 rounds)",
    )
    expected = Fraction(0)
    for first, second in product(range(1, 5), repeat=2):
        breaths = 1 + (1 + first <= 3) + (1 + first + second <= 3)
        expected += (breaths @ BREATH_DIE >= 20).probability(True) / 16
    assert threat(drake, hero(PATHFINDER)).drops[2] == expected


def test_evasion_and_resistance_follow_the_save():
    breath = option(breather("Recharge 6"), "Fire Breath")
    fire = 4 @ d(6)
    assert damage_against(breath, hero(evasion=True)).outcomes() == odds(saving(11, fire // 2, 0))
    resists = hero(resistances=["fire"])
    assert damage_against(breath, resists).outcomes() == odds(saving(11, fire // 2, fire // 4))
    assert damage_against(breath, hero(), is_helpless=True).outcomes() == odds(fire)


def test_missiles_are_several_attacks_and_a_higher_slot_adds_one():
    witch = caster("1st level (2 slots): sparks", "2nd level (1 slot)")
    spark = attack(9, d(4), 2 @ d(4))
    assert damage_against(option(witch, "Sparks"), hero()).outcomes() == odds(2 @ spark)
    assert damage_against(option(witch, "Sparks (level 2)"), hero()).outcomes() == odds(3 @ spark)


def pathfinder_caster():
    text = "(CL 5th; concentration +8)\n2nd—hail (DC 13), wither (DC 13)"
    stats = {"Base Atk": "+3"}
    trait = [{"name": "Spells Prepared", "text": text}]
    return monster(PATHFINDER, kind="Medium fey", abilities={"str": 10, "dex": 10}, stats=stats, trait=trait)


def test_a_spell_ignores_dr_is_halved_as_a_whole_and_must_pass_spell_resistance():
    def taken(check, save, stones, cold):
        if check + 5 < 16:
            return 0
        if save >= 11:
            stones, cold = stones // 2, (stones + cold) // 2 - stones // 2
        return stones + max(0, cold - 2)

    warded = hero(PATHFINDER, dr="5/-", resistances=["cold 2"], stats={"SR": "16"})
    damage = damage_against(option(pathfinder_caster(), "Hail"), warded)
    assert damage.outcomes() == odds(icepool.map(taken, d(20), d(20), d(4), d(6)))


def test_a_touch_spell_with_a_save_needs_the_hit_first():
    hit, critical = (saving(11, dice, dice // 2) for dice in (d(8), 2 @ d(8)))
    expected = attack(8, hit, (d(20) >= 8).if_else(critical, hit))
    assert damage_against(option(pathfinder_caster(), "Wither"), hero(PATHFINDER)).outcomes() == odds(
        expected
    )


def test_what_cannot_be_counted_is_named():
    witch = caster("1st level (4 slots): sparks, slow doom, retort, grave light, moon fist")
    found = threat(witch, hero())
    assert found.plan == ("Sparks",) * 3
    assert set(found.left_out) == {"Slow Doom", "Retort", "Grave Light", "moon fist"}


def test_an_ability_that_needs_something_first_is_no_option():
    text = "A grappled foe must succeed on a DC 13 Strength saving throw or take 35 (10d6) acid damage."
    found = threat(monster(action=[BITE, {"name": "Digest", "text": text}]), hero())
    assert (found.plan, found.left_out) == (("Bite",) * 3, ("Digest",))


def test_a_missing_number_leaves_out_only_what_needs_it():
    drake = breather("Recharge 6")
    found = threat(drake, hero(saves={}))
    assert (found.drops, found.left_out) == (drops([BITE_DIE] * 3, 20), ("Fire Breath",))
    no_hit_points = read_character(D20Character(name="Dorn", ac=12), FIFTH)
    assert analyse_threats([MonsterGroup(drake, 1, HouseRules())], [no_hit_points]) == ()


def test_dice_over_the_budget_are_named_with_a_finding():
    findings = []
    group = MonsterGroup(breather("Recharge 6", "500d100"), 1, HouseRules())
    (found,) = analyse_threats([group], [hero()], findings.append)
    assert (found.plan[0], found.left_out) == ("Bite", ("Fire Breath",))
    assert ['leave out "Fire Breath"' in finding.message for finding in findings] == [True]


def test_conditions_that_take_turns_have_their_save_and_their_chance():
    bind = option(caster("2nd level (3 slots): bind"), "Bind")
    assert (bind.disabling.condition, bind.disabling.rounds, bind.disabling.saves_again) == (
        "paralyzed",
        10,
        True,
    )
    assert disabling_chance(bind, hero()) == Fraction(11, 20)

    ghoul = monster(
        PATHFINDER, melee="2 claws +4 (1d6 plus paralysis)", special_attacks="paralysis (2 rounds, DC 13)"
    )
    (claws,) = options_of(ghoul).turn
    assert disabling_chance(claws, hero(PATHFINDER)) == 1 - Fraction(3, 4) ** 2


def test_legendary_attacks_are_apart_with_their_costs():
    legendary = [
        {"name": "Snap", "text": "It makes a bite attack."},
        {"name": "Flare (Costs 2 Actions)", "text": BLAST.format("7 (2d6)")},
    ]
    tyrant = monster(action=[BITE], legendary_action=legendary)
    assert [(each.option.name, each.actions) for each in options_of(tyrant).legendary] == [
        ("Bite", 1),
        ("Flare", 2),
    ]
    found = threat(tyrant, hero())
    assert (found.plan, found.left_out) == (("Bite",) * 3, ("legendary actions",))
