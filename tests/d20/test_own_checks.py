"""The sums that a panel does for the monster itself, and the words that a sheet explains."""

import re

import pytest
from pydantic import ValidationError

from sheetgen.blocks import Card, Fight, Sheet, texts_in
from sheetgen.pipeline.printable_fight import without_spare_prose
from sheetgen.systems.d20.model import D20Character, FifthRules
from tests.d20.test_panel import AYLA, BITE, band, caster, foot, paragraphs

SCORES = {"str": 8, "dex": 14, "con": 10, "int": 17, "wis": 12, "cha": 10}
OF_2024 = (FifthRules(edition=2024),)


def mage(spells, **keys):
    return caster(f"Its spellcasting ability is Intelligence.\n\n{spells}", abilities=SCORES, **keys)


def bare(text):
    return text.replace("\u00a0", " ").replace("**", "")


def line(fight, lead):
    return {bare(key): bare(text) for key, text in paragraphs(fight).items()}.get(lead)


@pytest.mark.parametrize("spell", ["Counterspell", "Dispel Magic"])
def test_a_check_to_end_a_spell_is_given_by_its_level(fought, spell):
    fight = fought("5e", mage(f"3rd level (2 slots): {spell.lower()}"), [AYLA])
    assert line(fight, spell).endswith("Bare d20: 4th 11, 5th 12, 6th 13, 7th 14, 8th 15, 9th 16.")


def test_the_counterspell_of_2024_is_a_save(fought):
    fight = fought("5e", mage("3rd level (2 slots): counterspell, dispel magic"), [AYLA], rules=OF_2024)
    assert band(fight, "They roll")[0][2:] == ("Con 13", "11")
    assert "4th 11" in line(fight, "Dispel Magic")


def test_a_pathfinder_dispel_goes_by_the_levels_of_the_party(fought):
    keys = {"stats": {"Spell-Like Abilities": "(CL 7th) 1/day—dispel magic"}}
    fight = fought("pathfinder", keys, [{**AYLA, "level": 5}, {**AYLA, "name": "Bo", "level": 17}])
    assert line(fight, "Dispel Magic").endswith("against caster level 5: 9, 17: never.")


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize(("bonus", "hp"), [(0, 40), (-1, 90), (2, 9), (13, 250), (35, 250)])
def test_concentration_has_the_d20_for_every_hit_that_it_survives(fought, edition, bonus, hp):
    keys = mage("3rd level (2 slots): fly", hp=hp, saves={"con": bonus})
    text = line(fought("5e", keys, [AYLA], rules=(FifthRules(edition=edition),)), "Concentration")
    bands = re.findall(r"(\d+)(?:–\u2060(\d+)|\+) (\w+)", text)
    for damage in range(1, hp):
        dc = min(max(10, damage // 2), 30 if edition == 2024 else 999)
        saving = [face for face in range(1, 21) if face + bonus >= dc]
        expected = "any" if len(saving) == 20 else str(saving[0]) if saving else "never"
        assert [need for low, high, need in bands if int(low) <= damage <= int(high or hp)] == [expected]


def test_one_with_nothing_to_concentrate_on_has_no_bands(fought):
    assert line(fought("5e", mage("3rd level (2 slots): fireball"), [AYLA]), "Concentration") is None


def test_its_saves_are_given_for_each_spell_dc(fought):
    trait = {"name": "Magic Resistance", "text": "It has advantage on saving throws against spells."}
    keys = {"abilities": SCORES, "saves": {"int": 14}, "trait": [trait]}
    fight = fought("5e", keys, [{**AYLA, "spell_dc": 15}, {**AYLA, "name": "Bo", "spell_dc": [20, 15]}])
    assert line(fight, "Its saves") == "(bare d20; advantage: Magic Resistance)"
    assert line(fight, "DC 15") == "Str 16, Dex 13, Con 15, Int any, Wis 14, Cha 15"
    assert line(fight, "DC 20") == "Str never, Dex 18, Con 20, Int 6, Wis 19, Cha 20"
    assert line(fought("5e", keys, [AYLA]), "Its saves") is None


def test_a_pathfinder_save_fails_on_a_1_and_succeeds_on_a_20(fought):
    fight = fought("pathfinder", {"saves": {"fort": 20, "ref": 4, "will": -5}}, [{**AYLA, "spell_dc": 18}])
    assert line(fight, "DC 18") == "Fort 2, Ref 14, Will 20"


@pytest.mark.parametrize("dcs", [0, "high", list(range(1, 22))])
def test_a_bad_spell_dc_is_refused(dcs):
    with pytest.raises(ValidationError):
        D20Character.model_validate({"name": "Ayla", "spell_dc": dcs})


@pytest.mark.parametrize(("typed", "printed"), [(2, "+2 (12)"), (-1, "−1 (9)"), ("+3 (18)", "+3 (18)")])
def test_the_tracker_has_a_fixed_initiative(fought, typed, printed):
    assert bare(fought("5e", {"initiative": typed}, [AYLA]).parts.tracker.rows[-1].initiative) == printed


@pytest.mark.parametrize(
    ("text", "feet"),
    [
        ("The drake can then fly up to half its flying speed.", "40 ft."),
        ("The drake flies up to its Speed.", "80 ft."),
        ("The drake moves up to half its Speed, and it roars.", "15 ft., fly 40 ft."),
        ("As a bonus action, it can move up to twice its walking speed.", "60 ft."),
        ("The drake makes one Bite attack and moves up to its land speed.", "30 ft."),
        ("After a kill, the drake can take a bonus action to fly up to half its speed.", "40 ft."),
        ("The drake vanishes, and it can fly up to half its Fly Speed.", "40 ft."),
        ("Red Drake flies up to her speed.", "80 ft."),
        ("The drake swims up to its swim speed.", None),
        ("One ally of the drake can move up to its speed.", None),
        ("The drake orders a kobold to move up to its speed.", None),
        ("The drake picks a kobold. It moves up to its speed.", None),
        ("The drake roars, and the target stands and moves up to half its speed.", None),
        ("The drake roars at a kobold, and it stands and moves up to half its speed.", None),
    ],
)
def test_its_own_moves_are_given_in_feet(fought, text, feet):
    keys = {"name": "Red Drake", "stats": {"Speed": "30 ft., fly 80 ft."}}
    fight = fought("5e", {**keys, "action": [{"name": "Dart", "text": text}]}, [AYLA])
    printed = bare(" ".join(texts_in(fight.foe.panel)))
    assert re.findall(r"peed \((.*?)\)", printed) == ([feet] if feet else [])


@pytest.mark.parametrize("rules", [(), OF_2024])
def test_senses_and_incapacitated_are_explained(fought, rules):
    trait = {"name": "Glow", "text": "It sheds light unless it is incapacitated."}
    keys = {"stats": {"Senses": "Tremorsense 60 ft., truesight 10 ft."}, "trait": [trait]}
    assert foot(fought("5e", keys, [AYLA], rules=rules)) == ["Incapacitated", "Tremorsense", "Truesight"]


@pytest.mark.parametrize("rules", [(), OF_2024])
def test_a_rule_that_says_incapacitated_spells_it_out(fought, rules):
    fight = fought("5e", mage("3rd level (2 slots): fly", action=[BITE]), [AYLA], rules=rules)
    texts = {rule.lead: rule.text for rule in fight.parts.rules if "incapacitated" in rule.text}
    assert texts.keys() == {"Grappled.", "Concentration."}
    assert all("incapacitated (cannot act)" in text for text in texts.values())


def test_a_crowded_sheet_gives_up_only_senses_and_bands(fought):
    result = fought("5e", mage("3rd level (2 slots): fly", stats={"Senses": "blindsight 10 ft."}), [AYLA])
    fight = Fight(result.parts.tracker, rules=result.parts.rules)
    sheet = Sheet("Ambush", (Card("Mage", result.foe.panel),), fight=fight)
    lean, _ = without_spare_prose(sheet, fight)
    lost = set(texts_in(sheet)) - set(texts_in(lean))
    assert {text.split()[0] for text in lost} == {"Blindsight.", "Perceives", "Concentration", "(damage,"}
