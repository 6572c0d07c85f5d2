"""Second edition cards, tents and their JSON."""

import json
from fractions import Fraction
from itertools import product

import pytest
from fontTools.ttLib import TTFont

from sheetgen.blocks import Chart, Grid
from sheetgen.render import fonts
from sheetgen.systems.context import HouseRules, ResolvedEntry
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature, SecondRules
from sheetgen.systems.pathfinder_2e.symbols import symbol, with_symbols
from sheetgen.systems.pathfinder_2e.views import VIEWS
from tests import pdfs
from tests.cards import text_of

NEWT = {
    "name": "Marsh Newt",
    "level": 1,
    "ac": "16 (18 in mud)",
    "hp": "20, regeneration 2",
    "perception": "+7; darkvision",
    "saves": {"fort": 8, "ref": 6, "will": -1, "note": "+1 vs. poison"},
    "weaknesses": ["cold 5"],
    "stats": {"Speed": "25 feet, swim 40 feet; mud stride"},
    "melee": ["jaws +9 (deadly d10), Damage 1d8+4 piercing plus Grab"],
    "action": [
        {"name": "Spit [two-actions]", "text": "A 15-foot cone deals 6d6 acid (DC 21 basic Reflex save)."}
    ],
    "reaction": [{"name": "Slip [reaction]", "text": "It Steps, and may then Hide [free-action]."}],
}
PIKA = {
    "name": "Pika",
    "level": 4,
    "ac": 21,
    "perception": 10,
    "saves": {"fort": 8, "ref": 12, "will": 9},
    "better_saves": "ref",
    "state": [{"name": "shield raised", "ac": 23}],
}


def analysed(house_rules=None, **keys):
    entry = SecondCreature.model_validate(NEWT | keys)
    return VIEWS.creature.analyse(ResolvedEntry(entry, house_rules or HouseRules()))


def card_text(**keys):
    return text_of(VIEWS.creature.card(analysed(**keys))).replace("\xa0", " ")


def tables(analysis):
    card = VIEWS.creature.card(analysis)
    return [block for block in (*card.blocks, *card.pinned) if isinstance(block, Chart | Grid)]


def test_costs_are_symbols_that_the_font_has():
    assert [symbol(cost) for cost in ("", "2", "reaction", "free")] == ["", "⬥⬥", "↺", "⬦"]
    assert with_symbols("[One-Action] to [three-actions], [+10/+5]") == "⬥ to ⬥⬥⬥, [+10/+5]"
    font = TTFont(fonts.MARKS)
    for mark, width in fonts.MARK_WIDTHS.items():
        assert font["hmtx"][font.getBestCmap()[ord(mark)]][0] == round(1000 * width)


def test_a_card_keeps_every_note_and_words_its_strike():
    text = card_text()
    for words in (
        "18 in mud",
        "regeneration 2",
        "darkvision",
        "+1 vs. poison",
        "cold 5",
        "mud stride",
        "40′",
    ):
        assert words in text
    assert "+9/+4/−1" in text
    assert "**8** (1d8+4) piercing plus Grab; crit 22" in text
    assert "Level 1" in text
    assert "Grab.\nNot included:" in text


def test_a_line_that_cannot_be_read_prints_as_typed():
    assert "gums the victim" in card_text(ranged=["gums the victim"])


def test_a_basic_save_has_its_four_outcomes():
    assert "Spit, Ref 21\n–\n10\n21\n42" in card_text()


def test_the_d20_table_has_the_hit_and_the_critical_hit():
    rules = HouseRules((SecondRules(ladder_from=18, ladder_rows=4),))
    table = next(table for table in tables(analysed(rules)) if "d20 to" in text_of(table))
    assert tuple(row.lead + row.faces for row in table.rows) == (
        ("+9", "9/19", "10", "11", "12"),
        ("+4", "14", "15", "16", "17"),
        ("−1", "19", "20", "20/–", "20/–"),
    )


def test_the_routines_agree_with_enumeration():
    def damage(d20, bonus):
        margin = d20 + bonus - 18
        degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (d20 == 20) - (d20 == 1)
        return 0 if degree < 2 else Fraction(17, 2) if degree == 2 else Fraction(45, 2)

    routines = VIEWS.creature.export(analysed())["routines"]
    names = [(each["name"], each["main"]) for each in routines]
    assert names == [("1 Strike", False), ("2 Strikes", True), ("3 Strikes", False)]
    for count, routine in enumerate(routines, 1):
        [row] = [row for row in routine["exact"] if row["ac"] == 18]
        mean = sum(damage(d20, bonus) for d20, bonus in product(range(1, 21), (9, 4, -1)[:count])) / 20
        assert row["mean"] == mean
        assert abs(Fraction((21 - row["hit_on"]) * sum(row["faces"]), 240) - mean) <= Fraction(1, 24)


@pytest.mark.parametrize(("charts", "count"), [("both", 4), ("exact", 4), ("cinematic", 2), ("none", 0)])
def test_the_charts_setting_is_honored(charts, count):
    assert len(tables(analysed(HouseRules(charts=charts)))) == count


def test_a_weapon_to_reload_makes_one_strike():
    analysis = analysed(melee=[], ranged=["crossbow +9 (reload 1), Damage 1d8 piercing"])
    assert [(ladder.name, ladder.is_main) for ladder in analysis.ladders] == [("1 Strike", True)]


def test_dice_over_the_budget_are_a_finding(monkeypatch):
    monkeypatch.setattr("sheetgen.limits.COMPUTATION_STEPS", 200_000)
    analysis = analysed(melee=["jaws +9, Damage 17d12+3 piercing"], action=[])
    assert any("no exact chart" in finding.message for finding in analysis.findings)
    assert "17d12+3" in text_of(VIEWS.creature.card(analysis))


def test_a_spell_has_its_dice_and_its_uses():
    spells = {"name": "Arcane Innate Spells", "text": "DC 20; 4th fireball (x2), mudslide (self only)"}
    text = card_text(trait=[spells])
    assert "**4th** fireball ○○, mudslide (self only) ○" in text
    assert "**28** (8d6) fire" in text


def test_a_character_has_a_card_and_a_tent():
    resolved = ResolvedEntry(SecondCharacter.model_validate(PIKA))
    text = text_of(VIEWS.character.card(VIEWS.character.analyse(resolved)))
    assert "Level 4" in text
    assert "Shield raised:\nAC 23" in text
    tent = VIEWS.tent(resolved)
    assert tent.figures == (("AC", "21"), ("Perception", "+10"))
    assert tent.saves == (("Fort", "+8"), ("Ref", "+12"), ("Will", "+9"))
    assert tent.notes == (("Ref:", "a success is a critical success"), ("Shield raised:", "AC 23"))


def test_symbols_are_read_back_from_the_pdf(run, tmp_path):
    lines = [f"{key} = {json.dumps(NEWT[key])}" for key in ("name", "level", "melee")]
    action = '[[creature.action]]\nname = "Spit [two-actions]"\ntext = "Then Slip [reaction]."'
    (tmp_path / "newt.toml").write_text("\n".join(['system = "pf2e"', "[[creature]]", *lines, action]))
    assert run("cards", "newt.toml", "-o", "newt.pdf", "--layout", "single").exit_code == 0
    front, back = pdfs.page_texts(tmp_path / "newt.pdf")
    assert "⬥⬥" in front
    assert "↺" in front
    assert "3 STRIKES" in back


def test_a_turn_that_cannot_miss_needs_any_d20_as_on_the_sheet():
    analysis = analysed(melee=["jaws +40, Damage 1d8+4 piercing"])
    needs = {
        row.lead[1]
        for chart in tables(analysis)
        if "d20" in getattr(chart, "lead_labels", ())
        for row in chart.rows
    }
    assert needs == {"any"}
