"""What a Pathfinder panel says so that no book is needed: concentration, own AC, reach, and the key."""

import pytest

from tests.d20.test_panel import paragraphs
from tests.d20.test_panel_sums import PLAIN, bands, plain

ROBED = "12, touch 12, flat-footed 10"
MAILED = "19, touch 13, flat-footed 17 (+5 armor, +1 deflection, +2 Dex, +1 natural)"


def caster(spells, level=5, **keys):
    text = f"(CL {level}th; concentration +8)\n\n{spells}"
    return {"trait": [{"name": "Spells Prepared", "text": text}], **keys}


def foot(fight):
    return {rule.lead: plain(rule.text) for rule in fight.parts.rules}


def test_combat_casting_is_no_help_when_hurt(fought):
    creature = caster("3rd—fireball (DC 16)\n\n1st—magic missile", stats={"Feats": "Combat Casting"})
    text = plain(paragraphs(fought("pathfinder", creature, [PLAIN]))["Spells Prepared"])
    assert text.endswith("Hurt while casting, d20 needs the damage +3 (1st), +5 (3rd).")  # 10 + level - 8


def test_the_back_gives_the_most_damage_that_each_d20_keeps_a_spell_through(fought):
    fight = fought("pathfinder", caster("3rd—fireball (DC 16)\n\n1st—magic missile"), [PLAIN])
    grid = fight.parts.spare[-1]
    for level, row in zip((1, 3), grid.rows, strict=True):
        for d20, cell in zip(grid.header[0][1:], row[1:], strict=True):
            kept = [damage for damage in range(1, 40) if int(d20) + 8 >= 10 + damage + level]
            assert cell == str(max(kept, default="–"))
    assert grid.header[0][1] == "4"


@pytest.mark.parametrize(
    ("spell", "level", "ac", "words"),
    [
        ("Mage Armor", 5, ROBED, "On itself: AC 16, flat-footed 14."),
        ("Mage Armor", 5, MAILED, "Adds nothing to its own AC."),
        ("Mage Armor", 5, "15, touch 12 (armor +3, dex +2)", "On itself: AC 16."),
        ("Shield", 5, MAILED, "On itself: AC 23, flat-footed 21."),
        ("Barkskin", 5, MAILED, "On itself: AC 21, flat-footed 19."),
        ("Barkskin", 6, MAILED, "On itself: AC 22, flat-footed 20."),
        ("Barkskin", 18, MAILED, "On itself: AC 24, flat-footed 22."),
        ("Shield of Faith", 12, MAILED, "On itself: AC 22, touch 16, flat-footed 20."),
        ("Haste", 5, MAILED, "On itself: AC 20, touch 14."),
    ],
)
def test_its_own_ac_under_a_spell(fought, spell, level, ac, words):
    fight = fought("pathfinder", caster(f"3rd—{spell.lower()}", level, ac=ac), [PLAIN])
    assert words in plain(paragraphs(fight)[spell])


@pytest.mark.parametrize(
    ("spell", "keys"),
    [
        ("Mage Armor", {"ac": "16, touch 12, flat-footed 14"}),
        ("Mage Armor", {"ac": "16, touch 12, flat-footed 14 (+2 Dex, +4 bracers)"}),
        ("Shield of Faith", {"ac": ROBED}),
        ("Barkskin", {"ac": MAILED, "stats": {"Gear": "amulet of natural armor +1"}}),
        ("Barkskin", {"ac": MAILED, "kind": "Medium undead"}),
    ],
)
def test_no_ac_where_it_may_not_stack(fought, spell, keys):
    text = paragraphs(fought("pathfinder", caster(f"3rd—{spell.lower()}", **keys), [PLAIN]))[spell]
    assert "On itself" not in text
    assert "**AC" not in text


@pytest.mark.parametrize(
    ("entangle", "feats", "dc"),
    [(14, "Dodge", "14"), (15, "Dodge", "about 14"), (14, "Spell Focus", "about 14")],
)
def test_a_dc_is_exact_if_the_list_bears_it_out(fought, entangle, feats, dc):
    spells = f"3rd—fireball (DC 16)\n\n1st—cure light wounds, entangle (DC {entangle})"
    fight = fought("pathfinder", caster(spells, stats={"Feats": feats}), [PLAIN])
    assert f"DC {dc};" in plain(paragraphs(fight)["Cure Light Wounds"])
    assert ("About:" in foot(fight)["Key."]) == ("about" in dc)


@pytest.mark.parametrize(
    ("keys", "reach"),
    [
        ({"kind": "Small fey"}, "usually 5 ft."),
        ({"kind": "Tiny fey"}, "usually 0 ft."),
        ({"kind": "Huge humanoid (giant)"}, "usually 15 ft."),
        ({"kind": "Large monstrous humanoid"}, "5 ft., or 10 if tall"),
        ({"kind": "Large animal", "stats": {"Reach": "15 ft."}}, "15 ft."),
        ({"kind": "Medium humanoid", "melee": "longspear +5 (1d8)"}, ""),
        ({}, ""),
    ],
)
def test_reach(fought, keys, reach):
    fight = fought("pathfinder", {"melee": "slam +5 (1d6)", **keys}, [PLAIN])
    assert bands(fight)[0].rows[0].reach == reach


@pytest.mark.parametrize(
    ("weapon", "reach"),
    [
        ("blowgun", "20-ft. increment"),
        ("mwk composite longbow", "110-ft. increment"),
        ("+1 light crossbow", "80-ft. increment"),
        ("rock", "140-ft. increment"),
        ("+1 distance longbow", "ranged"),
        ("spit", "ranged"),
    ],
)
def test_range_increments(fought, weapon, reach):
    creature = {"ranged": f"{weapon} +5 (1d6)", "special_attacks": "rock throwing (140 ft.)"}
    fight = fought("pathfinder", creature, [PLAIN])
    assert bands(fight)[0].rows[0].reach == reach
    assert ("Increment:" in foot(fight).get("Key.", "")) == (reach != "ranged")


@pytest.mark.parametrize(
    ("text", "rules", "ending"),
    [
        ("Fort DC 11; 1 Dex; cure 1 save.", ["Ability Damage."], "Dex: AC, CMD, Ref, ranged attacks."),
        (
            "It deals 1d4 points of Constitution drain.",
            ["Ability Drain."],
            "Con: Fort, and hp for each level.",
        ),
        ("It gains +4 Str, and a DC 20 Str check frees it. It is immune to Wisdom damage.", [], ""),
    ],
)
def test_ability_damage_and_drain(fought, text, rules, ending):
    found = foot(fought("pathfinder", {"trait": [{"name": "Sap", "text": text}]}, [PLAIN]))
    assert [lead for lead in found if lead.startswith("Ability")] == rules
    assert all(found[lead].endswith(ending) for lead in rules)


def test_the_key_has_only_what_is_printed(fought):
    key = foot(fought("pathfinder", caster("3rd—call lightning (DC 16)"), [PLAIN]))["Key."]
    assert [term in key for term in ("SR:", "1 round to cast:", "(D):", "DR:")] == [True, True, False, False]


def test_the_concentration_bonus_bears_out_a_dc(fought):
    creature = caster("1st—cure light wounds", abilities={"wis": 16})
    creature["trait"][0]["name"] = "Druid Spells Prepared"
    assert "DC 14;" in plain(paragraphs(fought("pathfinder", creature, [PLAIN]))["Cure Light Wounds"])
