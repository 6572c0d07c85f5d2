from types import SimpleNamespace

import pytest

from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.context import HouseRules
from sheetgen.systems.entries import Feature
from sheetgen.systems.pathfinder_2e.built_in_files import built_in_files
from sheetgen.systems.pathfinder_2e.checks import Degree
from sheetgen.systems.pathfinder_2e.reading.spells import read_spell_list
from sheetgen.systems.pathfinder_2e.spell_amounts import amount_at
from sheetgen.systems.pathfinder_2e.spell_lookup import REMASTER_NAMES, spell_finder
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell
from sheetgen.systems.pathfinder_2e.views import SPELL_VIEWS

DIGEST = built_in_entries(built_in_files, "spell", SecondSpell, HouseRules())


def read(text, title="Arcane Innate Spells", spells=DIGEST.get):
    return read_spell_list(Feature(name=title, text=text), ("trait", 0), 7, spells)


def cast(text, spells=DIGEST.get):
    return read(f"DC 25, attack +15; {text}", spells=spells).castings[0]


def listed(spell_list):
    return [(each.name, each.rank, each.uses, each.note) for each in spell_list.castings]


def test_an_innate_list_keeps_every_word_and_the_places_of_its_numbers():
    text = (
        "DC 35, attack +27, only at night; **4th** *charm* (at will; animals only), fly (×2), bog\ncall; "
        "Cantrips daze; Constant (5th) tongues; (2nd) blur; 1st fear; it takes 1d6 fire"
    )
    found = read(text)
    assert listed(found) == [
        ("charm", 4, "at will", "animals only"),
        ("fly", 4, 2, ""),
        ("bog call", 4, 1, ""),
        ("daze", 4, "cantrip", ""),
        ("tongues", 5, "constant", ""),
        ("blur", 2, "constant", ""),
        ("fear", 1, 1, ""),
    ]
    assert found.remark == "only at night; it takes 1d6 fire"
    assert [text[span.start : span.end] for span in (found.dc_span, found.attack_span)] == ["35", "+27"]


@pytest.mark.parametrize("text", ["DC 20; 2nd blur, calm (3 slots)", "DC 20; 2nd (3 slots) blur, calm"])
def test_slots_stand_before_or_after_their_spells(text):
    found = read(text, "Occult Spontaneous Spells")
    assert found.slots == ((2, 3),)
    assert listed(found) == [("blur", 2, "slot", ""), ("calm", 2, "slot", "")]


@pytest.mark.parametrize("text", ["2 Focus Points, DC 20; 2nd mire", "DC 20; 2nd mire (2 Focus Points)"])
def test_focus_points(text):
    found = read(text, "Druid Order Spells")
    assert (found.focus_points, found.dc, listed(found)) == (2, 20, [("mire", 2, "focus", "")])


def test_rituals_and_what_is_no_list():
    assert listed(read("DC 30; 3rd geas", "Divine Rituals")) == [("geas", 3, "ritual", "")]
    assert read("It eats 1st-rank spells, and grows.", "Eat Spells") is None
    assert read("DC 20; 1st fear", "Howl") is None


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("5th fireball", ["10d6"]),
        ("Cantrips (4th) daze", ["2d6"]),
        ("Cantrips (5th) daze", ["3d6"]),
        ("9th execute", ["90"]),
        ("7th slither", ["3d6", "2d6"]),
        ("8th eclipse burst", ["9d10", "9d4"]),
        ("2nd fireball", ["6d6"]),
    ],
)
def test_heightened_damage(text, dice):
    assert [str(part.dice) for part in cast(text).save.damage] == dice


def test_healing_attacks_and_a_dc_of_its_own():
    assert str(cast("3rd heal").healing) == "3d8+24"
    assert cast("Cantrips (3rd) divine lance").attack.bonus == 15
    assert read("DC 25; Cantrips (3rd) divine lance").castings[0].attack.bonus == 17
    assert cast("1st fear (DC 19)").save.dc == 19


def test_outcomes_and_incapacitation():
    shares = {degree: each.share for degree, each in cast("4th divine wrath").save.outcomes.items()}
    assert [shares[degree] for degree in Degree] == ["full", "full", "half", "none"]
    thrown = cast("1st gust of wind").save.outcomes[Degree.CRITICAL_FAILURE]
    assert [(str(part.dice), part.type) for part in thrown.own_damage] == [("2d6", "bludgeoning")]
    assert cast("5th paralyze").save.incapacitates_up_to == 10
    assert cast("5th fear").save.incapacitates_up_to is None


def test_only_the_highest_heightening_that_is_reached_is_told():
    assert cast("6th force barrage").spell.summary.endswith("target. At 6th: 3 darts an action.")
    assert "At" not in cast("2nd force barrage").spell.summary


def test_damage_that_cannot_be_read_is_printed_and_named():
    spell = SecondSpell(name="Mire", save="ref", basic=True, damage="1d6 for each leech")
    casting = cast("1st mire", lambda name: spell)
    assert "1d6 for each leech" in casting.spell.summary
    assert casting.save.left_out and not casting.damage


def test_ones_own_spell_wins_and_a_legacy_name_finds_only_the_same_spell():
    own = SecondSpell(name="Fireball", damage="1d6 fire")
    find = spell_finder(SimpleNamespace(house_rules=HouseRules(), every=lambda model: [own]))
    assert find("fireball") is own
    assert find("Magic Missile").name == "Force Barrage"
    assert str(cast("5th cone of cold", find).damage[0].dice) == "12d6"
    assert find("acid splash") is None


def test_a_spells_card_its_json_and_its_warning():
    spell = SecondSpell(name="Mire", level=2, damage="lots", failure="stuck", heightened={"4": "2 targets"})
    analysis = SPELL_VIEWS.analyse(SimpleNamespace(entry=spell))
    assert [finding.key for finding in analysis.findings] == [("damage",)]
    card = repr(SPELL_VIEWS.card(analysis))
    assert all(words in card for words in ("Rank 2", "lots", "stuck", "4th", "2 targets"))
    assert SPELL_VIEWS.export(analysis)["failure"] == "stuck"


def test_every_built_in_spell_can_be_run():
    assert all(name in DIGEST and old not in DIGEST for old, name in REMASTER_NAMES.items())
    for spell in DIGEST.values():
        assert spell.level and (spell.summary or spell.failure or spell.basic), spell.name
        assert None not in (amount_at(spell.damage, spell, 10), amount_at(spell.healing, spell, 10))
        casting = cast(f"10th {spell.name}")
        if spell.damage and casting.save:
            assert casting.save.outcomes[Degree.FAILURE].share == "full", spell.name
            assert casting.save.outcomes[Degree.CRITICAL_FAILURE].share in ("full", "double"), spell.name
