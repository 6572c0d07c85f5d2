"""Abilities in the few words of a row. The creatures here are our own."""

import importlib.util
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.blocks import texts_in
from sheetgen.systems.d20.blocks import rows as row_blocks
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.combatant import read_creature
from sheetgen.systems.d20.ruleset import RULESETS

_spec = importlib.util.spec_from_file_location(
    "lost_words", Path(__file__).parents[2] / "scripts/lost_words.py"
)
checker = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(checker)

HEAD = "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) slashing damage"
SLASH = "**7** (1d8+3) slashing"
REPEAT = (
    "The target can repeat the saving throw at the end of each of its turns, ending the effect on itself "
    "on a success."
)
BREATH = (
    "The lurker exhales acid in a 30-foot line that is 5 feet wide. Each creature in that line must make a "
    "DC 13 Dexterity saving throw, taking 22 (5d8) acid damage on a failed save, or half as much damage on a "
    "successful one."
)
# Each text, and its rows as (uses, reach, effect, roll, more)
ACTIONS = {
    f"{HEAD}.": [("", "10 ft.", SLASH, "+5", "")],
    f"{HEAD} plus 3 (1d6) fire damage.": [
        ("", "10 ft.", "**10**: 7 (1d8+3) slashing + 3 (1d6) fire", "+5", "")
    ],
    f"{HEAD}, or 8 (1d10 + 3) slashing damage if used with two hands.": [
        ("", "10 ft.", f"{SLASH}; two hands 8 (1d10+3)", "+5", "")
    ],
    f"{HEAD}, and the target is grappled (escape DC 13). Until this grapple ends, "
    "the target is restrained.": [
        ("", "10 ft.", f"{SLASH}, and **grappled** (escape DC 13); while held, **restrained**", "+5", "")
    ],
    f"{HEAD}. If the target is a creature other than an elf, it must succeed on a DC 11 Constitution saving "
    f"throw or be paralyzed for 1 minute. {REPEAT}": [
        ("", "10 ft.", f"{SLASH}, and a save", "+5", ""),
        (
            "on a hit",
            "",
            "**Paralyzed** for 1 minute; only if a creature other than an elf; "
            "new save as victim's turn ends",
            "Con 11",
            "",
        ),
    ],
    f"{HEAD}. Mud clings to a Small target. It must succeed on a DC 11 Strength saving throw "
    "or fall prone.": [
        ("", "10 ft.", f"{SLASH}; may force a save", "+5", "Mud clings to a Small target."),
        ("", "", "**Prone**", "Str 11", "It must save."),
    ],
    "*Melee or Ranged Attack Roll:* +4, reach 5 ft. or range 20/60 ft. 5 (1d6 + 2) Piercing damage. If the "
    "target is a Large or smaller creature, it has the Prone condition.": [
        ("", "5 ft., or 20/60 ft.", "**5** (1d6+2) piercing; if Large or smaller, **prone**", "+4", "")
    ],
    **{
        f"Each creature within 15 feet {words}.": [
            ("", "all within 15 ft.", "**14** (4d6) poison; half on a save (7)", "Con 13", "")
        ]
        for words in (
            "must make a DC 13 Con save, taking 4d6 poison damage on a fail, half on a success",
            "must make a DC 13 Con save, taking 4d6 poison damage on a failure (half on a save)",
            "must make a DC 13 Con save, taking 4d6 poison damage, or half as much on a success",
            "must make a DC 13 Con save or take 4d6 poison damage, half on a success",
            "takes 4d6 poison damage (DC 13 Con save for half)",
        )
    },
    BREATH: [("", "30 × 5-ft. line", "**22** (5d8) acid; half on a save (11)", "Dex 13", "")],
    "*Wisdom Saving Throw*: DC 14, each creature in a 15-foot Cone. *Failure:* 7 (2d6) Psychic damage, and "
    "the target has the Frightened condition. *Success:* Half damage only.": [
        ("", "15-ft. cone", "**7** (2d6) psychic, and **frightened**; half on a save (3) only", "Wis 14", "")
    ],
    "Each goblin within 20 feet that hears it must succeed on a DC 12 Wisdom saving throw or be charmed.": [
        ("", "within 20 ft.", "**Charmed**", "Wis 12", "Each goblin within 20 feet that hears it must save.")
    ],
}
LINES = ["bite +9 (1d8+4/19-20 plus 1d6 fire and grab), 2 claws +7 (1d6+2) or +1 axe +10/+5 (1d8+5/x3)"]
SPECIALS = [
    "breath weapon (30-ft. cone, 6d6 fire, Reflex DC 17 half, usable every 1d4 rounds), pounce",
    "constrict (1d8+6), distraction (DC 12), rake (2 claws +7, 1d6+2), mud call (3/day)",
]


def read(system="5e", **keys):
    entry = D20Creature.model_validate({"name": "Bog Lurker", "system": system, **keys})
    return read_creature(entry, RULESETS[system])


def with_action(text, name="Lash"):
    return read(action=[{"name": name, "text": text}])


def rows(monster):
    return [row for form in monster.short_forms for row in row_blocks.ability_rows(form, monster)]


def prose(monster):
    paragraphs = filter(None, map(row_blocks.ability_prose, monster.short_forms))
    return [f"{each.lead} {each.text}" for each in paragraphs]


@pytest.mark.parametrize(("text", "expected"), ACTIONS.items())
def test_stock_wordings_become_rows(text, expected):
    monster = with_action(text)
    assert [(row.uses, row.reach, row.effect, row.roll, row.more) for row in rows(monster)] == expected
    assert not list(checker.lost_words(monster))


def test_an_average_that_is_not_that_of_the_dice_is_kept_as_typed():
    (row,) = rows(with_action(HEAD.replace("7 (", "9 (") + "."))
    assert (row.effect, row.more) == (SLASH, "Hit: 9 (1d8 + 3) slashing damage.")


def test_text_that_a_table_amends_is_kept_beside_the_tables_numbers():
    monster = read(action=[{"name": "Lash", "text": f"{HEAD}."}], attack=[{"name": "Lash", "bonus": 8}])
    assert [(row.roll, row.more) for row in rows(monster)] == [("+8", f"{HEAD}.")]


def test_a_save_of_the_creatures_own_has_no_row():
    text = (
        f"{HEAD}. If hurt from inside, the lurker must succeed on a DC 15 Constitution saving throw or retch."
    )
    assert [row.roll for row in rows(with_action(text))] == ["+5"]


def test_a_name_gives_uses_and_costs():
    monster = read(
        action=[{"name": "Spew (Recharge 5-6)", "text": BREATH}],
        reaction=[{"name": "Sink (2/Day)", "text": "It sinks."}],
        legendary_action=[{"name": "Swipe (Costs 2 Actions)", "text": f"{HEAD}."}],
    )
    assert [(row.name, row.uses) for row in rows(monster)] == [
        ("Spew", "recharge 5–6 ○"),
        ("Swipe", "legendary, costs 2"),
    ]
    assert prose(monster) == ["Sink (reaction, 2/day ○○) It sinks."]


def test_the_parts_of_an_action_share_its_uses():
    sleep = "Each creature must succeed on a DC 12 Constitution saving throw or fall unconscious."
    text = f"The lurker uses one of the following breaths. Acid Breath. {BREATH} Sleep Breath. {sleep}"
    monster = with_action(text, "Breaths (Recharge 6)")
    assert [(row.name, row.uses) for row in rows(monster)] == [
        ("Acid Breath", "recharge 6 ○"),
        ("Sleep Breath", "same use"),
    ]
    assert prose(monster) == ["Breaths. One of: Acid Breath. Sleep Breath."]


def test_a_pathfinder_line():
    monster = read("pathfinder", melee=LINES[0], stats={"Reach": "5 ft. (10 ft. with bite)"})
    assert [(row.name, row.reach, row.effect, row.roll) for row in rows(monster)] == [
        ("Bite", "10 ft.", "**11**: 8 (1d8+4, 19–20) + 3 (1d6) fire and grab", "+9"),
        ("Claws ×2", "5 ft.", "**5** (1d6+2)", "+7"),
        ("+1 axe", "5 ft.", "**9** (1d8+5, ×3)", "+10/+5"),
    ]
    assert prose(monster) == ["Full attack. Bite, 2 claws; or +1 axe."]


def test_pathfinder_special_attacks_auras_and_poisons():
    poison = "Bite-injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save."
    monster = read(
        "pathfinder",
        special_attacks=", ".join(SPECIALS),
        stats={"Aura": "gloom (30 ft., DC 15)"},
        trait=[
            {"name": "Poison (Ex)", "text": poison},
            {"name": "Gloom (Su)", "text": "Those who fail a Will save are shaken."},
        ],
    )
    assert [(row.name, row.uses, row.effect, row.roll) for row in rows(monster)] == [
        ("Breath weapon", "every 1d4 rounds ○", "**21** (6d6) fire; half on a save (10)", "Ref 17"),
        ("Constrict", "grapple won", "**10** (1d8+6)", "no roll"),
        ("Distraction", "", "**Nauseated**", "Fort 12"),
        ("Rake ×2", "if grappling", "**5** (1d6+2); claws", "+7"),
        ("Gloom", "", "**Shaken**", "Will 15"),
        ("Poison (Ex)", "", "1d2 Str; 1/round for 4 rounds; cure 1 save", "Fort 14"),
    ]
    assert prose(monster)[:2] == ["Special attacks. pounce", "Mud call (3/day ○○○)"]
    assert not list(checker.lost_words(monster))


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("The target is blinded, deafened and knocked prone.", ("blinded", "deafened", "prone")),
        ("Failure: The target has the Stunned condition.", ("stunned",)),
        ("Instead of dealing damage, the lurker can grapple the target.", ("grappled",)),
        ("The target gains one level of exhaustion.", ("exhaustion",)),
        ("The lurker turns invisible.", ("invisible",)),
        ("It has advantage on saves against being charmed or frightened.", ()),
        ("If the target is prone, the lurker bites it.", ()),
        ("It bites a creature that is grappled by it, incapacitated, or restrained.", ()),
        ("In sunlight the lurker is paralyzed.", ()),
        ("The lurker can't be knocked prone.", ()),
        ("Removes one of: charmed or petrified.", ()),
    ],
)
def test_conditions_that_it_causes(text, conditions):
    assert with_action(text).conditions == conditions


def test_pathfinder_conditions_come_from_bare_names_too():
    monster = read("pathfinder", melee="bite +4 (1d6 plus trip and paralysis)", immunities=["stunned"])
    assert monster.conditions == ("paralyzed", "prone")


def test_the_check_finds_a_word_that_a_row_drops(monkeypatch):
    whole = row_blocks.roll_row
    monkeypatch.setattr(
        row_blocks, "roll_row", lambda row, monster, **_options: whole(replace(row, notes=()), monster)
    )
    monster = with_action(f"{HEAD}, or 8 (1d10 + 3) slashing damage if used with two hands.")
    assert [fault.partition(" of ")[0] for fault in checker.lost_words(monster)] == ["loses 10, 1, 8, 3"]


INSERTS = st.sampled_from(
    [
        *("zyx", "not", "47", "unless it is zyx,", "and 9 (2d8) zyx damage", "(zyx)", "plus zyx", "or zyx"),
        *("Zyx takes 4d12.", "The target is zyx.", "It must make a DC 29 Charisma saving throw or be zyx."),
    ]
)


def inserted(text, insert, place):
    words = text.split(" ")
    words.insert(place % (len(words) + 1), insert)
    return " ".join(words)


def assert_printed(monster, insert):
    printed = " ".join(texts_in([rows(monster), prose(monster)])).lower()
    assert ("zyx" if "zyx" in insert.lower() else insert) in printed
    assert not list(checker.lost_words(monster))


@settings(max_examples=150)
@given(st.sampled_from(list(ACTIONS)), INSERTS, st.integers(0, 99))
def test_words_put_anywhere_in_an_action_are_printed(text, insert, place):
    assert_printed(with_action(inserted(text, insert, place)), insert)


@settings(max_examples=80)
@given(st.sampled_from([*LINES, *SPECIALS]), INSERTS, st.integers(0, 99))
def test_words_put_anywhere_in_a_line_are_printed(text, insert, place):
    key = "melee" if text in LINES else "special_attacks"
    assert_printed(read("pathfinder", **{key: inserted(text, insert, place)}), insert)
