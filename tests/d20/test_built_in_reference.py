"""The rules reference that comes with 5e and Pathfinder."""

from pathlib import Path

import pytest

from sheetgen.source.merging import fold_name
from sheetgen.systems import d20
from sheetgen.systems.built_in import BuiltInEntries, read_built_in
from sheetgen.systems.d20.vocabulary import CONDITIONS
from sheetgen.systems.general.model import Table
from sheetgen.systems.text_entries import Condition, NoteEntry

FOLDER = Path(d20.__file__).parent / "reference"
MODELS = {"condition": Condition, "note": NoteEntry, "table": Table}
FIFTH_GAMES = ["5e", "5e-2024"]
GAMES = [*FIFTH_GAMES, "pathfinder"]
TOPICS = {
    "conditions",
    "actions",
    "cover",
    "dcs",
    "light",
    "concentration",
    "grappling",
    "dying",
    "falling",
    "travel",
    "combat",
}


def entries(game, kind):
    return BuiltInEntries([FOLDER / f"{game}.toml"], kind, MODELS[kind])


@pytest.mark.parametrize("game", GAMES)
def test_every_entry_is_valid_and_has_one_topic(game):
    tags = {tuple(entry.tags) for kind in MODELS for entry in entries(game, kind).values()}
    topics = TOPICS if game in FIFTH_GAMES else {*TOPICS, "monsters", "feats"}
    assert tags == {(topic,) for topic in topics}


@pytest.mark.parametrize("game", GAMES)
def test_no_entry_is_hidden_by_its_kind_or_by_another_of_its_name(game):
    data = read_built_in(FOLDER / f"{game}.toml").data
    assert set(data) == {"system", *MODELS}
    for kind in MODELS:
        assert len(entries(game, kind)) == len(data[kind])


@pytest.mark.parametrize("game", FIFTH_GAMES)
def test_fifth_edition_has_all_its_conditions(game):
    assert sorted(map(fold_name, entries(game, "condition"))) == sorted(CONDITIONS)


def test_pathfinder_has_its_34_conditions():
    conditions = entries("pathfinder", "condition")
    only_in_fifth = {"charmed", "exhaustion", "incapacitated", "poisoned", "restrained"}
    assert len(conditions) == 34
    assert {name for name in CONDITIONS if name not in conditions} == only_in_fifth


@pytest.mark.parametrize("name", ["grab", "constrict", "swallow whole", "energy drain", "trip", "poison"])
def test_a_monster_rule_is_found_by_its_name_in_a_stat_block(name):
    assert list(entries("pathfinder", "note")[name].tags) == ["monsters"]


@pytest.mark.parametrize("game", GAMES)
def test_what_an_encounter_sheet_prints_is_there_and_is_one_short_paragraph(game):
    notes = entries(game, "note")
    dying = "Dying" if game in FIFTH_GAMES else "Death and dying"
    printed = [notes["Concentration"], notes["Grappling"], notes[dying], *entries(game, "condition").values()]
    for entry in printed:
        assert "\n" not in entry.text.strip(), entry.name
        assert len(entry.text.split()) <= 70, entry.name
