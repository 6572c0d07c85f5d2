"""Open5e's v2 fixtures, PSRD, and the spells, conditions and items of 5e-database, on invented entries."""

import itertools
import json
import sqlite3
import tomllib
from contextlib import closing

import pytest
from click.testing import CliRunner

from sheetgen import limits
from sheetgen.cli.import_ import command
from sheetgen.importers.contract import ReadOptions
from sheetgen.importers.conversion import Converter
from sheetgen.importers.editions.entries import SpellFacts, make_spell
from sheetgen.importers.editions.spell_prose import sure_roll
from sheetgen.importers.formats.psrd.names import printed_name


def convert(*files):
    """The TOML of each entry by its file name, and the messages."""
    converter = Converter(ReadOptions())
    for number, file in enumerate(files):
        converter.add_file(file if isinstance(file, bytes) else json.dumps(file).encode(), f"file{number}")
    entries = list(filter(None, map(converter.convert, converter.found)))
    for entry in entries:
        converter.problems += entry.warnings(entry.file_name)
    tables = {entry.file_name: tomllib.loads(entry.toml)[entry.kind] for entry in entries}
    return tables, [problem.message for problem in converter.finish()]


def row(model, key, **fields):
    return {"model": f"api_v2.{model}", "pk": key, "fields": fields}


EEL = [
    row("creature", "fen_eel", name="Eel", document="fen", size="small", type="beast", armor_class=12,
        hit_points=7, hit_dice="2d6", challenge_rating="0.250", walk=5, swim=30, skill_bonus_stealth=4)
]  # fmt: skip
ACTIONS = [
    row("creatureaction", "fen_eel_jolt", parent="fen_eel", name="Jolt", desc="It glows.",
        order_in_statblock=1, uses_type="RECHARGE_ON_ROLL", uses_param=5),
    row("creatureaction", "fen_eel_bite", parent="fen_eel", name="Bite", order_in_statblock=0,
        desc="Melee Attack Roll: +4, reach 5 ft. 4 (1d4 + 2) Piercing damage."),
    row("creatureaction", "fen_newt_lick", parent="fen_newt", name="Lick", desc="It licks."),
]  # fmt: skip
TRAITS = [row("creaturetrait", "fen_eel_slick", parent="fen_eel", name="Slick", desc="It is slick.")]
BOOK = [row("document", "fen", name="Fen Folio", author="A. Reed", licenses=["cc-by-40"])]


def test_a_fixture_is_joined_in_any_order():
    results = [convert(*files, BOOK, ACTIONS) for files in itertools.permutations([EEL, ACTIONS, TRAITS])]
    assert all(result == results[0] for result in results)
    tables, messages = results[0]
    eel = tables["eel.toml"]
    assert messages == []
    assert (eel["cr"], eel["source"], eel["license"]) == ("1/4", "Fen Folio", "A. Reed. cc-by-40")
    assert eel["stats"] == {"Speed": "5 ft., swim 30 ft.", "Skills": "Stealth +4"}
    assert [action["name"] for action in eel["action"]] == ["Bite", "Jolt (Recharge 5-6)"]
    assert "5 ft. Hit: 4 (1d4 + 2)" in eel["action"][0]["text"]
    assert eel["trait"] == [{"name": "Slick", "text": "It is slick."}]


def test_a_missing_file_of_a_fixture_is_named():
    tables, (message,) = convert(EEL, TRAITS, BOOK)
    assert not tables
    assert "CreatureAction.json" in message
    tables, (message,) = convert(EEL, ACTIONS, BOOK)
    assert "eel.toml" in tables
    assert "CreatureTrait.json" in message


def test_other_kinds_have_their_own_files_counts_and_messages(tmp_path):
    others = [
        row("spell", "fen_eel", name="Eel", desc="An eel comes.", level=1, casting_time="10minutes"),
        row("magicitem", "fen_eel", name="Eel", desc="Wet.", category="wondrous-item", rarity="very-rare"),
        row("magicitem", "fen_net", name="Net", desc="Dry.", requires_attunement=True, weight="2.500"),
        row("conditiondescription", "fen_damp", describes="damp", desc="You drip."),
        row("conditiondescription", "fen_dry", describes="dry"),
    ]
    tables, (message,) = convert(others)
    assert tables["eel-spell.toml"]["casting_time"] == "10 minutes"
    assert tables["eel-item.toml"]["kind"] == "Wondrous item, very rare"
    assert tables["net-item.toml"]["stats"] == {"Weight": "2.5 lb."}
    assert message.startswith("skipped a condition, number 5 in the file: it has no text")

    (tmp_path / "fen.json").write_text(json.dumps([*others[:4], *EEL, *ACTIONS, *TRAITS, *BOOK]))
    result = CliRunner().invoke(command, [str(tmp_path / "fen.json"), "-o", str(tmp_path / "out")])
    assert "1 spell, 2 items, 1 condition, 1 creature imported (Open5e v2), 1 charted" in result.output
    assert (tmp_path / "out/eel.toml").exists()


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        (
            "Make a ranged spell attack against it. On a hit, the target takes 2d6 Cold damage.",
            {"attack": "ranged", "damage": "2d6 cold"},
        ),
        (
            "Each makes a Dexterity saving throw, taking 3d8 acid damage on a failed save or half as much "
            "damage on a successful one.",
            {"save": "dex", "on_save": "half", "damage": "3d8 acid"},
        ),
        (
            "It must succeed on a Wisdom saving throw or take 1d6 psychic damage.",
            {"save": "wis", "on_save": "negates", "damage": "1d6 psychic"},
        ),
        ("Make a ranged spell attack for each reed. On a hit, the target takes 2d6 cold damage.", {}),
        ("It must succeed on a Wisdom saving throw or take 1d6 psychic damage and 1d6 cold damage.", {}),
        ("It must succeed on a Wisdom saving throw or take 1d6 psychic damage and 5 cold damage.", {}),
        ("One that enters must succeed on a Strength saving throw or take 1d6 cold damage.", {}),
        ("Roll 5d8. That many frogs doze.", {}),
    ],
)
def test_only_sure_prose_gives_a_roll(text, roll):
    assert sure_roll(text) == roll


def test_the_digest_serves_only_the_same_spell():
    def keys(name, text, level, edition=2014):
        return make_spell("5e", SpellFacts(name=name, text=text, level=level), edition).keys

    assert keys("Fireball", "A blast of 8d6.", "3")["damage"] == "8d6 fire"
    assert "damage" not in keys("Fireball", "A blast of 9d6.", "3")
    assert "damage" not in keys("Fireball", "A blast of 8d6.", "4")
    assert keys("Cure Wounds", "It mends.", "1")["healing"] == "1d8 + mod"
    assert keys("Cure Wounds", "It mends.", "1", 2024)["healing"] == "2d8 + mod"


def test_the_entries_of_5e_database():
    spell = {
        "name": "Doze", "url": "/api/2014/spells/doze", "desc": ["Roll 5d8.", "Frogs doze."], "level": 1,
        "higher_level": ["More frogs."], "range": "90 feet", "components": ["V", "M"], "material": "A reed.",
        "casting_time": "1 action", "damage": {"damage_at_slot_level": {"1": "5d8"}},
    }  # fmt: skip
    item = {
        "name": "Reed", "url": "/api/2024/magic-items/reed", "equipment_category": {"name": "Wands"},
        "rarity": {"name": "Rare"}, "variants": [], "attunement": True, "desc": "Wand  \n It hums.",
    }  # fmt: skip
    condition = {"name": "Damp", "url": "/api/2024/conditions/damp", "description": "You drip."}
    tables, messages = convert([spell, item, condition])
    doze, reed, damp = tables.values()
    assert messages == []
    assert doze["text"] == "Roll 5d8.\n\nFrogs doze.\n\n**At Higher Levels.** More frogs."
    assert (doze["range"], doze["casting_time"], doze["components"]) == ("90 ft.", "action", "V, M (A reed)")
    assert "damage" not in doze
    assert (reed["kind"], reed["text"]) == ("Wand, rare (requires attunement)", "It hums.")
    assert (damp["text"], damp["source"]) == ("You drip.", "SRD 5.2")


def test_a_spells_refused_value_is_kept_in_its_notes():
    tables, (message,) = convert([row("spell", "fen_mire", name="Mire", desc="Mud.", level="epic")])
    assert tables["mire-spell.toml"]["notes"] == "**Level** epic"
    assert message.startswith('spell "Mire": "level"')
    assert "kept under notes" in message


PSRD = """
CREATE TABLE sections (section_id, parent_id, lft, type, subtype, name, body, source DEFAULT 'Fen Folio');
INSERT INTO sections (section_id, parent_id, lft, type, subtype, name, body) VALUES
    (1, 1, 1, 'section', NULL, 'Eel', NULL),
    (2, 1, 2, 'creature', NULL, 'Eel, Fen', NULL),
    (3, 2, 3, 'section', 'special_abilities', 'Special Abilities', NULL),
    (4, 3, 4, 'ability', NULL, 'Glow', 'It glows.'),
    (5, 3, 5, 'ability', NULL, 'Wisdom of Age', 'It knows.'),
    (6, 1, 6, 'creature', NULL, 'Eel, Fen, Young', NULL),
    (7, 6, 7, 'section', 'special_abilities', 'Special Abilities', NULL),
    (8, 7, 8, 'ability', NULL, 'Poison', 'It stings. Bite:'),
    (9, 8, 9, 'affliction', 'poison', 'Eel Spit', NULL),
    (10, 6, 10, 'section', NULL, NULL, '<p>Wet &amp; shy.</p>');
CREATE TABLE creature_details (section_id, cr, ac, hp, will, melee, special_qualities, mood);
INSERT INTO creature_details VALUES
    (2, '1', NULL, NULL, NULL, NULL, NULL, NULL),
    (6, '2', '14', '13 (2d8+4)', '+1', 'bite +3 (1d6+1 plus poison)', 'glow', 'sour');
CREATE TABLE ability_types (section_id, ability_type);
INSERT INTO ability_types VALUES (8, 'Extraordinary');
CREATE TABLE affliction_details (section_id, contracted, save, effect);
INSERT INTO affliction_details VALUES (9, 'injury', 'Fortitude DC 13, ', '1d2 Dex');
CREATE TABLE creature_spells (section_id, name, body);
INSERT INTO creature_spells VALUES
    (6, 'spells prepared', '(CL 3rd)<p class="a">1st-<i>sleep </i>(DC 12), <i>bless</i><sup>D</sup></p>'),
    (6, 'spell-like abilities', '(CL 1st); At will-light12/day-fog cloud');
"""


def database(script):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        return connection.serialize()


def test_a_psrd_creature_has_its_spells_poison_and_its_familys_abilities():
    tables, messages = convert(database(PSRD))
    (eel,) = tables.values()
    assert messages == []
    assert (eel["name"], eel["ac"], eel["saves"]) == ("Young Fen Eel", 14, {"will": 1})
    assert eel["description"] == "Wet & shy."
    assert {trait["name"]: trait["text"] for trait in eel["trait"]} == {
        "Spells Prepared (CL 3rd)": "- 1st—sleep (DC 12), bless (D)",
        "Spell-Like Abilities (CL 1st)": "- At will—light\n- 12/day—fog cloud",
        "Poison (Ex)": "Eel Spit: Bite—injury; save Fortitude DC 13; effect 1d2 Dex. It stings.",
        "Glow": "It glows.",
    }


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (database(PSRD)[:5000], "cannot read this database"),
        (database("CREATE TABLE frogs (name)"), "not one of PSRD-Data"),
        (database(f"{PSRD} DROP TABLE sections; CREATE VIEW sections AS SELECT 1"), "not one of PSRD-Data"),
        (database(f"{PSRD} ALTER TABLE sections ADD more AS (1 + 1)"), "not one of PSRD-Data"),
        (database(f"{PSRD} DELETE FROM creature_details"), "has no creatures"),
    ],
    ids=["cut short", "other", "view", "computed column", "empty"],
)
def test_other_databases_are_refused(data, words):
    tables, (message,) = convert(data)
    assert not tables
    assert words in message


def test_a_database_has_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "DATABASE_ROWS", 9)
    assert "over the limit of 9 rows" in convert(database(PSRD))[1][0]


def test_indexed_names_are_turned():
    indexed = ["Dragon, Primal, Fen, Adult", "Demon, Gluck", "Swarm, Newt", "Eel"]
    assert list(map(printed_name, indexed)) == ["Adult Fen Dragon", "Gluck", "Newt Swarm", "Eel"]


def test_psrd_spells_and_conditions():
    spell = {
        "type": "spell", "name": "Mire", "url": "pfsrd://Fen/Mire", "body": "<p><i>Mire </i>clings.</p>",
        "range": "close (25 ft. + 5 ft./2 levels)", "saving_throw": "Reflex half",
        "levels": [{"class": "Bard", "level": 1}, {"class": "Wizard", "level": 2}],
        "sections": [{"type": "table", "body": "<table><tr><td>1</td><td>2d4</td></tr></table>"}],
    }  # fmt: skip
    rules = {"type": "section", "sections": [{"subtype": "condition", "name": "Damp", "body": "<p>Wet.</p>"}]}
    tables, messages = convert([spell, rules])
    mire, damp = tables.values()
    assert messages == []
    assert (mire["level"], mire["range"]) == (2, "close")
    assert mire["text"] == "*Mire* clings.\n\n- 1 | 2d4\n\n**Saving Throw** Reflex half"
    assert damp == {"name": "Damp", "text": "Wet."}
