"""The built-in rules: at the foot of a sheet, on the screen and in the deck."""

from sheetgen.blocks import texts_in
from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.context import HouseRules, ResolvedEntry
from sheetgen.systems.general.model import Table
from sheetgen.systems.pathfinder_2e.blocks.party_table import party_table
from sheetgen.systems.pathfinder_2e.blocks.rules_page import rules_page
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature, SecondRules
from sheetgen.systems.pathfinder_2e.reading.combatant import read_character, read_creature
from sheetgen.systems.pathfinder_2e.reading.rule_book import rules_in_play
from sheetgen.systems.pathfinder_2e.system import SYSTEM
from sheetgen.systems.standard_deck import STANDARD_DECK
from sheetgen.systems.text_entries import Condition, NoteEntry


def rules_of(*own, **keys):
    entry = SecondCreature.model_validate({"name": "Beast", **keys})
    monster = read_creature(entry, lambda name: None)
    return rules_in_play([(monster, ResolvedEntry(entry, peers=own))])


def names_of(*own, **keys):
    return [rule.name for rule in rules_of(*own, **keys)]


def test_every_entry_is_valid_and_has_a_topic():
    for kind, model in {"condition": Condition, "note": NoteEntry, "table": Table}.items():
        entries = built_in_entries(SYSTEM.built_in, kind, model, HouseRules())
        assert entries
        assert {tag for entry in entries.values() for tag in entry.tags} <= {*SYSTEM.screen.topics, "rare"}


def test_only_what_the_fight_can_bring_up():
    assert names_of(melee="jaws +9, Damage 1d8 piercing", immunities=["paralyzed"]) == ["Dying"]
    assert names_of() == []


def test_a_rule_brings_what_it_names():
    names = names_of(melee="horn +9, Damage 1d8 piercing plus Improved Knockdown")
    assert names == ["Off-Guard", "Prone", "Improved Knockdown", "Knockdown", "Trip", "Dying"]


def test_legacy_names_and_names_with_figures():
    names = names_of(
        hp="80, regeneration 10 (deactivated by fire)",
        reaction=[{"name": "Attack of Opportunity [reaction]"}],
        trait=[{"name": "Glare", "text": "The target is flat-footed."}],
    )
    assert names == ["Off-Guard", "Reactive Strike", "Regeneration", "Dying"]


def test_the_users_own_rules_come_first():
    own = Condition(name="Sodden", text="It is also clumsy 1."), NoteEntry(name="Ferocity", text="Ours.")
    rules = rules_of(*own, trait=[{"name": "Ferocity", "text": "The target is sodden."}])
    assert [rule.name for rule in rules] == ["Clumsy", "Sodden", "Ferocity"]
    assert rules[-1].text == "Ours."


def test_the_rules_page_follows_the_errata():
    newer = HouseRules((SecondRules(errata="2026"),))
    assert "2026" in " ".join(texts_in(rules_page(newer)))
    assert "2026" not in " ".join(texts_in(rules_page(HouseRules())))


def test_the_party_table_loses_nothing():
    keys = {"name": "Ayla", "ac": 21, "saves": {"ref": 12}, "resistances": ["fire 2"]}
    entry = SecondCharacter.model_validate({**keys, "state": [{"name": "shield raised", "ac": 23}]})
    (grid,) = party_table([read_character(entry)]).blocks
    assert grid.rows == (("Ayla", "21", "+12"),)
    assert grid.notes[0].text == "Resists fire 2. Shield raised: AC 23."


def test_every_critical_card_is_worded():
    assert list(SYSTEM.critical_wording) == [card.name for card in STANDARD_DECK]
