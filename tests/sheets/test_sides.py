"""Where measured pieces go. It is arithmetic, so many cases are cheap."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from sheetgen.press.packing import Gap, Seam
from sheetgen.press.sides import Extent, Extents, plan_sides, side_count

ROOM = 700
HEAD, FOOT, CHART_HEAD, FIRST_CHART = 0, 50, 51, 60


def extent(key, height, row=20, follows_on=False):
    """A piece that may be cut after every row."""
    gaps = [Gap(place, place, Seam.PARAGRAPH) for place in range(row, height, row)]
    return Extent(key, height, gaps, space_before=10, label_height=15 if key else 0, follows_on=follows_on)


def plan(head, panels, charts=(), foot=0, row=20):
    extents = Extents(
        extent(HEAD, head, row),
        [extent(key, height, row) for key, height in enumerate(panels, 1)],
        [extent(FOOT, foot, row)] if foot else [],
        extent(CHART_HEAD, 30) if charts else None,
        [extent(key, height, row, key % 2 == 1) for key, height in enumerate(charts, FIRST_CHART)],
    )
    return plan_sides(extents, ROOM, columns=2)


def sides(slots, key):
    return [slot.side for slot in slots if slot.key == key]


def test_a_small_fight_takes_one_side_with_its_charts_side_by_side():
    slots = plan(200, [100], [200, 200], foot=50)
    assert side_count(slots) == 1
    left, right = slots[-2:]
    assert (left.column, right.column) == (0, 1)


def test_charts_that_would_not_all_fit_the_front_start_the_back():
    slots = plan(200, [300], [300, 300])
    assert [(slot.side, slot.top) for slot in slots if slot.key == CHART_HEAD] == [(1, 0)]


def test_a_later_panel_fills_the_front_and_the_charts_follow_the_one_that_runs_on():
    slots = plan(200, [300, 300, 100], [200], foot=60)
    assert [sides(slots, key) for key in (1, 2, 3, FOOT, FIRST_CHART)] == [[0], [1], [0], [0], [1]]


def test_panels_change_places_only_to_save_a_sheet():
    assert side_count(plan(200, [250, 480, 400])) == 2
    assert sides(plan(200, [250, 480, 400], [600, 600]), 1) == [0]


def test_a_chart_is_cut_only_if_that_saves_a_side():
    assert len(sides(plan(200, [300], [600]), FIRST_CHART)) == 1
    assert sides(plan(200, [100], [600]), FIRST_CHART) == [0, 0]


@given(
    head=st.integers(50, 1500),
    panels=st.lists(st.integers(30, 1600), max_size=5),
    charts=st.lists(st.integers(30, 1600), max_size=5),
    foot=st.integers(0, 900),
    row=st.sampled_from([20, 130, 5000]),
)
def test_everything_has_room_of_its_own_and_no_panel_is_cut_that_could_be_whole(
    head, panels, charts, foot, row
):
    slots = plan(head, panels, charts, foot, row)
    heights = {HEAD: head, FOOT: foot, **dict(enumerate(panels, 1)), **dict(enumerate(charts, FIRST_CHART))}
    for key, height in heights.items():
        assert sum(slot.height for slot in slots if slot.key == key) >= height - 0.01
    for key, height in enumerate(panels, 1):
        assert (len(sides(slots, key)) == 1) == (height <= ROOM)
    assert {slot.side for slot in slots} == set(range(side_count(slots)))
    assert all(slot.top >= slot.label_height and slot.bottom <= ROOM + 0.01 for slot in slots)
    for one, other in combinations(slots, 2):
        side_by_side = min(one.key, other.key) >= FIRST_CHART and one.column != other.column
        if one.side == other.side and not side_by_side:
            assert one.bottom <= other.top - other.label_height + 0.01
