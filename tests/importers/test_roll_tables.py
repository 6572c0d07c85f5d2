import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.importers.conversion import import_text


def tables(text):
    result = import_text(text)
    assert not result.problems
    return [tomllib.loads(each.toml)["table"] for each in result.creatures]


def test_a_markdown_table_keeps_its_columns():
    text = "# Tides\n| d6 | Sign | Effect |\n|:-:|:--|:--|\n| 1–4 | Ebb | 12 |\n| 5+ | Flood | A \\| B |"
    rows = {"1–4": ["Ebb", "12"], "5+": ["Flood", "A | B"]}
    assert tables(text) == [{"name": "Tides", "roll": "d6", "columns": ["Sign", "Effect"], "rows": rows}]


def test_a_folded_table_is_unfolded_and_a_die_is_told_from_the_rows():
    (table,) = tables(
        "| Roll | Fish | Roll | Fish |\n|--|--|--|--|\n| 1 | Eel | 3 | Pike |\n| 2 | Dace | | |"
    )
    assert table == {"name": "Fish", "roll": "d3", "rows": {"1": "Eel", "2": "Dace", "3": "Pike"}}


def test_a_number_in_a_wrapped_row_starts_no_row():
    (table,) = tables(
        "Finds\nd3 Find\n1 A purse with\n2 coins in it.\n2 A list of\n12 debts.\n3 Up to\n2d6 geese."
    )
    assert table["rows"] == {
        "1": "A purse with 2 coins in it.",
        "2": "A list of 12 debts.",
        "3": "Up to 2d6 geese.",
    }


def test_tables_that_follow_each_other_stay_apart():
    found = tables(
        "Sky\nd% Sign\n01-95 Rain\n96-00 Hail\nGround\n2d4 Going\n2-7 Mud\n8 Ice\n\n"
        "Wind (d2)\n1. Still\n2. Gale"
    )
    assert [(table["name"], table["roll"], list(table["rows"].values())) for table in found] == [
        ("Sky", "d%", ["Rain", "Hail"]),
        ("Ground", "2d4", ["Mud", "Ice"]),
        ("Wind", "d2", ["Still", "Gale"]),
    ]


def test_a_total_with_no_row_gets_a_warning():
    (problem,) = import_text("| d4 | Fish |\n|--|--|\n| 1 | Eel |\n| 2-3 | Pike |").problems
    assert "no row for 4" in problem.message


@pytest.mark.parametrize("text", ["2d6 wolves\n1 bear", "| Name | Fare |\n|--|--|\n| 1 | 2 cp |", "|--|\n"])
def test_other_text_is_no_table(text):
    assert not import_text(text).creatures


@given(
    st.lists(st.lists(st.sampled_from(["mud", "7", "eels", "2d6", "of"]), max_size=9), min_size=2, max_size=8)
)
def test_wrapping_loses_no_word(rows):
    texts = [" ".join(["Some", *words, "here."]) for words in rows]
    wrapped = [f"{total} {text}".replace(" eels", "\neels") for total, text in enumerate(texts, 1)]
    (table,) = tables("\n".join(["Finds", f"d{len(rows)} Find", *wrapped]))
    assert list(table["rows"].values()) == texts
