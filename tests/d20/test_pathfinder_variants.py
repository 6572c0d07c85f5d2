"""Pathfinder's simple templates, and `adjust` on its lines."""

import pytest

from sheetgen.systems.context import VariantLayer
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.caster import caster_of
from sheetgen.systems.d20.reading.combatant import read_creature
from sheetgen.systems.d20.reading.spell_lists import read_spell_lists
from sheetgen.systems.d20.ruleset import PATHFINDER
from sheetgen.systems.d20.variants.steps import vary

LURKER = {
    "name": "Sluice Lurker",
    "system": "pathfinder",
    "kind": "Large aberration",
    "cr": 4,
    "ac": "17, touch 10, flat-footed 16 (+1 Dex, +7 natural, -1 size)",
    "hp": "37 (5d8+15)",
    "initiative": 1,
    "abilities": {"str": 18, "dex": 12, "con": 16, "wis": 12},
    "saves": {"fort": 4, "ref": 2, "will": 5},
    "melee": "bite +6 (1d8+4/19-20 plus 1d6 acid), 2 claws +6 (1d6+4 plus grab)",
    "ranged": "javelin +3 (1d8+4) or light crossbow +3 (2d6/19-20)",
    "special_attacks": (
        "breath weapon (30-ft. line, 4d6 acid, Reflex DC 15 half, usable every 1d4 rounds), "
        "rake (2 claws +6, 1d6+4), rend (2 claws, 1d6+6), sneak attack +1d6, web (+3 ranged, DC 15, 5 hp)"
    ),
    "stats": {
        "Senses": "darkvision 60 ft.; Perception +9",
        "CMB": "+8 (+12 grapple)",
        "CMD": "19 (23 vs. trip)",
        "Skills": "Climb +8, Craft (nets, pots) +4, Stealth +1 (+5 in water); Racial Modifiers +4 Hide",
        "SQ": "wild empathy +4",
        "XP": "1,200",
    },
    "trait": [{"name": "Spell-Like Abilities (CL 5th; concentration +6)", "text": "1/day—sleep (DC 12)"}],
}


def varied(base, kept=(), **keys):
    layer = VariantLayer(D20Creature.model_validate({"name": "Variant", **keys}), frozenset(kept))
    entry, findings = vary(D20Creature.model_validate({"name": "Base", **base}), [layer])
    return entry, [finding for _, finding in findings]


def variant(template, **base):
    entry, findings = varied(base, template=template)
    assert not findings
    return entry


def saves_of(entry):
    return [save.value for save in read_creature(entry, PATHFINDER).saves.values()]


def test_advanced_changes_every_roll_dc_and_defense():
    entry = variant("advanced", **LURKER)
    assert (entry.cr, entry.hp, entry.initiative) == ("5", "47 (5d8+25)", "+3")
    assert entry.ac == "21, touch 14, flat-footed 20 (+1 Dex, +7 natural, -1 size)"
    assert saves_of(entry) == [6, 4, 7]
    assert entry.melee == ("bite +8 (1d8+6/19-20 plus 1d6 acid), 2 claws +8 (1d6+6 plus grab)",)
    assert entry.ranged == ("javelin +5 (1d8+6) or light crossbow +5 (2d6+2/19-20)",)
    assert entry.special_attacks == (
        "breath weapon (30-ft. line, 4d6+2 acid, Reflex DC 17 half, usable every 1d4 rounds), "
        "rake (2 claws +8, 1d6+6), rend (2 claws, 1d6+8), sneak attack +1d6, web (+5 ranged, DC 17, 5 hp)"
    )
    assert entry.stats == {
        "Senses": "darkvision 60 ft.; Perception +11",
        "CMB": "+10 (+14 grapple)",
        "CMD": "23 (27 vs. trip)",
        "Skills": "Climb +10, Craft (nets, pots) +6, Stealth +3 (+7 in water); Racial Modifiers +4 Hide",
        "SQ": "wild empathy +6",
        "XP": "1,600",
    }
    assert "concentration +8" in entry.trait[0].name
    assert entry.trait[0].text == "1/day—sleep (DC 14)"
    assert entry.variation.applied == ("advanced (quick rules)",)
    assert not entry.variation.unchanged
    assert not read_creature(entry, PATHFINDER).warnings


def test_giant_changes_only_what_goes_by_strength_constitution_or_dexterity():
    entry = variant("giant", **LURKER)
    assert (entry.cr, entry.hp, entry.initiative, entry.ac) == ("5", "47 (5d8+25)", "+0", LURKER["ac"])
    assert saves_of(entry) == [6, 1, 5]
    assert entry.ranged == ("javelin +2 (1d8+6) or light crossbow +2 (2d6/19-20)",)
    assert entry.special_attacks == (
        "breath weapon (30-ft. line, 4d6 acid, Reflex DC 15 half, usable every 1d4 rounds), "
        "rake (2 claws +8, 1d6+6), rend (2 claws, 1d6+8), sneak attack +1d6, web (+2 ranged, DC 15, 5 hp)"
    )
    assert entry.stats["Skills"].startswith("Climb +10, Craft (nets, pots) +4, Stealth +0 (+4 in")
    assert entry.stats["CMD"] == "19 (23 vs. trip)"
    assert not entry.variation.unchanged


def test_young_raises_what_goes_by_dexterity_and_lowers_the_rest():
    entry = variant("young", **LURKER)
    assert (entry.cr, entry.stats["XP"], entry.hp, entry.initiative) == ("3", "800", "27 (5d8+5)", "+3")
    assert saves_of(entry) == [2, 4, 3]
    assert entry.ranged == ("javelin +5 (1d8+2) or light crossbow +5 (2d6-2/19-20)",)
    assert entry.stats["CMB"] == "+6 (+10 grapple)"


NIMBLE = {"kind": "Medium fey", "hp": "14 (4d6)", "abilities": {"str": 10, "dex": 18}}
FINESSE = NIMBLE | {"stats": {"Feats": "Weapon Finesse"}}


@pytest.mark.parametrize(
    ("base", "line", "expected"),
    [
        (FINESSE, "rapier +6 (1d6) or longsword +2 (1d8)", "rapier +5 (1d6+2) or longsword +4 (1d8+2)"),
        (NIMBLE | {"stats": {"Feats": "Dodge"}}, "bite +6 (1d4)", "bite +8 (1d4+2)"),
        (NIMBLE, "bite +6 (1d4)", "bite +5 (1d4+2)"),
        (NIMBLE, "bite +2 (1d4)", "bite +4 (1d4+2)"),
        ({"kind": "Medium undead (incorporeal)"}, "touch +6 (2d6)", "touch +5 (2d6)"),
        ({}, "+1 greataxe +12/+7/+2 (1d12+7/x3)", "+1 greataxe +14/+9/+4 (1d12+9/x3)"),
        ({}, "composite longbow +7 ranged (1d8+2/x3)", "composite longbow +6 ranged (1d8+4/x3)"),
        ({}, "swarm (2d6 plus distraction)", "swarm (2d6 plus distraction)"),
        ({}, "bite −1 (1d3−2)", "bite +1 (1d3)"),
    ],
)
def test_giant_tells_which_ability_an_attack_uses(base, line, expected):
    assert variant("giant", **base, melee=line).melee == (expected,)


def test_giant_leaves_the_fortitude_of_what_has_no_constitution():
    assert saves_of(variant("giant", kind="Medium undead", saves={"fort": 1, "ref": 1})) == [1, 0]


def test_a_tiny_creature_makes_maneuvers_with_dexterity():
    assert variant("young", kind="Tiny animal", stats={"CMB": 2}).stats["CMB"] == "+4"


def test_an_attack_table_goes_by_its_own_ability():
    table = {"name": "sling", "bonus": [6, 1], "damage": "1d4+1", "ranged": True}
    (attack,) = variant("giant", attack=[table]).attack
    assert (attack.bonus, attack.damage) == ((5, 0), "1d4+3")


@pytest.mark.parametrize(
    ("template", "cr", "expected", "xp"),
    [
        ("young", 1, "1/2", 200),
        ("young", "1/4", "1/6", 65),
        ("advanced", "1/2", "1", 400),
        ("giant", "3 (XP 800)", "4 (XP 1,200)", 1200),
        (["advanced", "giant"], "1/3", "1", 400),
    ],
)
def test_cr_and_xp_step_along_the_table(template, cr, expected, xp):
    entry = variant(template, cr=cr, xp=1)
    assert (entry.cr, entry.xp) == (expected, xp)


def test_a_cr_that_the_variant_types_holds_and_gives_the_xp():
    entry, _ = varied(LURKER | {"cr": 7}, kept=[("cr",)], template="advanced")
    assert (entry.cr, entry.stats["XP"]) == ("7", "3,200")


@pytest.mark.parametrize(("hp", "expected"), [("5 (2d4)", "2 (2d4-3)"), ("30 (4 HD)", "22 (4 HD)")])
def test_young_keeps_a_hit_point_for_each_hit_die(hp, expected):
    assert variant("young", hp=hp).hp == expected


@pytest.mark.parametrize(
    ("base", "name"),
    [
        ({"hp": 30}, "hp (no Hit Dice)"),
        ({"cr": "1/8"}, "CR"),
        ({"melee": "touch +4 (1d4 Wis drain)"}, "touch damage"),
        ({"trait": [{"name": "Barbs (Ex)", "text": "A grappler takes 1d8+3 damage."}]}, "Barbs damage"),
        ({"trait": [{"name": "Tail", "text": "It has an attack bonus of +9."}]}, "Tail attack roll"),
        ({"trait": [{"name": "Wither", "text": "Its foes lose 1d6 hit points."}]}, "Wither damage"),
        ({"melee": "bite +8 14 (1d8+7)"}, "bite bonus"),
        ({"special_attacks": "mend flesh (1d4+1)"}, "mend flesh dice"),
    ],
)
def test_what_cannot_be_changed_is_named(base, name):
    assert name in variant("young", **base).variation.unchanged


def test_a_trait_that_repeats_a_special_attack_stays_in_agreement():
    trait = {"name": "Constrict (Ex)", "text": "It deals 1d6+4 damage, and dazes for 1d6+4 rounds."}
    entry = variant("advanced", special_attacks="constrict (1d6+4)", trait=[trait])
    assert entry.trait[0].text == "It deals 1d6+6 damage, and dazes for 1d6+4 rounds."


def test_numbers_that_were_only_worked_out_change_too():
    base = LURKER | {"stats": {}}
    before = read_creature(D20Creature.model_validate(base), PATHFINDER)
    after = read_creature(variant("advanced", **base), PATHFINDER)
    assert [each.bonus for each in before.maneuvers] == [12, 17]
    assert [each.bonus for each in after.maneuvers] == [14, 19]
    assert after.cmd.estimate == before.cmd.estimate + 4
    assert after.perception.value == 3


@pytest.mark.parametrize(("template", "size"), [("giant", "Colossal"), ("young", "Fine")])
def test_a_template_is_refused_at_the_end_of_the_sizes(template, size):
    entry, (finding,) = varied(LURKER | {"kind": f"N {size} vermin"}, template=template)
    assert (entry.cr, finding.key) == ("4", ("template",))
    assert size in finding.message


def test_young_on_a_dragon_that_ages_is_applied_with_a_warning():
    entry, (finding,) = varied(
        {"name": "Adult Silt Dragon", "kind": "Huge dragon", "cr": 9}, template="young"
    )
    assert entry.cr == "8"
    assert "grows by age" in finding.message


def test_adjust_changes_attacks_and_maneuvers_and_no_other_roll():
    entry, _ = varied(LURKER, adjust={"hit": -1, "damage": -4, "ac": 2})
    assert entry.melee == ("bite +5 (1d8/19-20 plus 1d6 acid), 2 claws +5 (1d6 plus grab)",)
    assert "rake (2 claws +5, 1d6), rend (2 claws, 1d6+2), sneak attack +1d6" in entry.special_attacks
    assert entry.stats == LURKER["stats"] | {"CMB": "+7 (+11 grapple)", "CMD": "21 (25 vs. trip)"}


def test_adjust_changes_a_swarm():
    entry, _ = varied({"melee": "swarm (2d6 plus distraction)"}, adjust={"damage": 3})
    assert entry.melee == ("swarm (2d6+3 plus distraction)",)


@pytest.mark.parametrize(
    ("template", "expected"), [("advanced", (8, 5)), ("giant", (8, 2)), ("young", (4, 5))]
)
def test_the_bonuses_of_touch_spells_and_rays_follow_their_abilities(template, expected):
    entry = variant(template, **LURKER)
    caster = caster_of(read_creature(entry, PATHFINDER), read_spell_lists(entry)[0])
    assert (caster.melee_bonus, caster.ranged_bonus) == expected


def test_every_size_of_a_rend_changes():
    entry = variant("giant", special_attacks="rend (2 arms 2d6+4; 3 arms 3d6+4 plus 1d6 acid)")
    assert entry.special_attacks == "rend (2 arms 2d6+6; 3 arms 3d6+6 plus 1d6 acid)"
