from itertools import accumulate, combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from sheetgen.blocks import Grid
from sheetgen.press.packing import Gap, Seam, good_gaps, height_of, pack, widenings
from sheetgen.render.grids import folded_parts, table_parts


def gaps_between(heights, seams=None):
    tops = [0, *accumulate(heights)]
    return [
        Gap(top, top, seam, selector="p")
        for top, seam in zip(tops, seams or [Seam.PART] * len(tops), strict=True)
    ]


@given(st.lists(st.integers(1, 60), min_size=1, max_size=8), st.integers(1, 4))
def test_columns_are_as_even_as_any_that_fit(heights, count):
    gaps = gaps_between(heights)
    ways = []
    for cuts in range(count):
        for inner in combinations(gaps[1:-1], cuts):
            way = [height_of(column) for column in pairwise([gaps[0], *inner, gaps[-1]])]
            if max(way) <= 100:
                ways.append(sum(height**2 for height in way))
    packed = [height_of(column) for column in pack(gaps, count, room=100)]
    assert sum(height**2 for height in packed) == min(ways, default=0)
    assert len(packed) <= count


def test_only_a_long_part_is_cut_between_its_rows():
    part, row = Seam.PART, Seam.ROW
    gaps = gaps_between([10, 10, 40, 40], [part, row, part, row, part])
    assert [gap.top for gap in good_gaps(gaps, room=100)] == [0, 20, 60, 100]


def test_gaps_widen_to_the_foot_but_only_so_far():
    gaps = gaps_between([30, 30, 30])
    column = (gaps[0], gaps[-1])
    assert list(widenings(gaps, column, room=100, em=10).values()) == [5, 5]
    assert list(widenings(gaps, column, room=500, em=10).values()) == [16, 16]


@given(st.integers(4, 130), st.integers(14, 40))
def test_a_folded_list_has_every_row_once_and_in_order(count, width):
    rows = tuple((str(number), "Fog") for number in range(count))
    parts = folded_parts(Grid(None, (("Roll", "Is"),), rows, text_columns=(1,)), width)
    read = []
    for part in parts:
        assert 4 <= len(part.widths) <= 8
        for run in range(0, len(part.widths), 2):
            read += [str(row[run].html) for row in part.rows if row[run].html]
    assert read == [number for number, _ in rows]


def test_sentences_give_way_before_a_word_is_broken():
    rows = (("Three-quarters", "A low wall or a creature", "More AC and better saves"),)
    (part,) = table_parts(Grid(None, (), rows, text_columns=(0, 1, 2)), 17)
    assert part.rows[0][0].html == "Three-quarters"
