from pathlib import Path

from sheetgen.blocks import Cell, Track, Tracker, TrackerRow
from sheetgen.render.fight.tracker import TrackerLayout


def test_the_room_for_conditions_gives_a_little_before_a_figure_leaves_the_tracker():
    row = TrackerRow("Isolde", "+2 (12)", (Cell("+7"),) * 8, (Track("49", ()),), status="○○○ □□□")
    tracker = Tracker(("Str",) * 8, "Hit points", "Conditions", (row,))
    layouts = [TrackerLayout(tracker, tenths / 10) for tenths in range(700, 300, -1)]
    narrowest_whole = [layout for layout in layouts if not layout.further_figures()][-1]
    first_parted = next(layout for layout in layouts if layout.further_figures())
    assert narrowest_whole.table().widths[-1] < first_parted.table().widths[-1] - 1


def test_a_groups_reactions_print_in_even_lines(run, write):
    write(
        """system = "5e"
        creature = [{ name = "Newt", ac = 11, hp = 4, reaction = [{ name = "Duck", text = "It ducks." }] }]
        pc = [{ name = "Ayla", level = 1, ac = 12, hp = 9 }]
        encounter = [{ name = "Ford", creatures = { Newt = 6 } }]"""
    )
    assert run("sheet", "--format", "html").exit_code == 0
    assert ">○○○<br/>○○○<" in Path("output/sheet.html").read_text("utf-8")
    assert run("sheet").exit_code == 0


def test_pools_that_go_under_their_row_are_labelled_once():
    pools = tuple(Track(f"#{number} · 11", ()) for number in range(1, 21))
    row = TrackerRow("Bandit ×20", "+1 (11)", (Cell("+1"),) * 8, pools)
    (rows,) = TrackerLayout(Tracker(("Str",) * 8, "Hit points", "Conditions", (row,)), 60).table().bodies
    leads = [row.cells[0].html.striptags() for row in rows]
    assert leads[:3] == ["+1 (11)", "Hit points", ""]
