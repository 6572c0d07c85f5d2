import io
import re
from fractions import Fraction

import pydyf
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from sheetgen import units
from sheetgen.press.arrangement import Arrangement, Face, PaperCard
from sheetgen.press.geometry import MARGIN, plan_slots
from sheetgen.press.placing import place_faces
from sheetgen.problems import InputError

TENTH_OF_A_MILLIMETER = 72 / 254
POKER, LETTER, A4 = units.read_card_size("poker"), units.read_paper("letter"), units.read_paper("a4")


def numbered_faces(count):
    pdf = pydyf.PDF()
    resources = pydyf.Dictionary()
    pdf.add_object(resources)
    for number in range(count):
        content = pydyf.Stream([f"% face {number}"])
        pdf.add_object(content)
        pdf.add_page(pydyf.Dictionary({"Contents": content.reference, "Resources": resources.reference}))
    written = io.BytesIO()
    pdf.write(written)
    return [Face(written.getvalue(), number) for number in range(count)]


FACES = numbered_faces(40)


def paper_cards(two_sided):
    return [
        PaperCard(FACES[2 * n], FACES[2 * n + 1] if has_back else None)
        for n, has_back in enumerate(two_sided)
    ]


def read_back(arrangement, cards):
    """For each file, each page's size and {face: (x and y of its center, whether it is upside down)}."""
    files = {}
    for part, pages in arrangement.pages(cards).items():
        files[part] = []
        for page in PdfReader(io.BytesIO(place_faces(pages, "", arrangement.card, arrangement.bleed))).pages:
            placed = {}
            for operands, operator in page.get_contents().operations:
                if operator == b"cm":
                    a, _, _, d, e, f = map(float, operands)
                elif operator == b"Do":
                    form = page["/Resources"]["/XObject"][operands[0]]
                    number = int(re.search(rb"face (\d+)", form.get_data())[1])
                    assert number not in placed
                    placed[number] = (e + a * form["/BBox"][2] / 2, f + d * form["/BBox"][3] / 2, a < 0)
            files[part].append((float(page.mediabox.width), float(page.mediabox.height), placed))
    return files


@pytest.mark.parametrize("paper", [*units.PAPERS, "9x13in"])
@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("layout", ["duplex", "manual"])
@given(
    size=st.sampled_from([*units.CARD_SIZES, "5x3in", "47x81mm"]),
    bleed=st.sampled_from(["0", "0.125in", "2mm"]),
    two_sided=st.lists(st.booleans(), min_size=1, max_size=14).filter(any),
    reverse=st.booleans(),
)
@settings(max_examples=8)
def test_each_back_is_behind_its_own_front(layout, flip, paper, size, bleed, two_sided, reverse):
    card, sheet = units.read_card_size(size), units.read_paper(paper)
    arrangement = Arrangement(layout, sheet, card, units.read_bleed(bleed), flip, reverse_backs=reverse)
    files = read_back(arrangement, paper_cards(two_sided))
    if layout == "duplex":
        fronts, backs = files[""][::2], files[""][1::2]
    else:
        fronts, backs = files["-fronts"], files["-backs"][:: -1 if reverse else 1]
    found = []
    for (width, height, front), (_, _, back) in zip(fronts, backs, strict=False):
        hinge_is_upright = (height > width) == (flip == "long")
        for number, (x, y, upside_down) in back.items():
            # Seen through the paper, the back page is mirrored across the edge that it was turned on.
            through = (width - x, y) if hinge_is_upright else (x, height - y)
            assert through == pytest.approx(front[number - 1][:2], abs=TENTH_OF_A_MILLIMETER)
            assert upside_down != hinge_is_upright
            found.append(number)
    assert sorted(found) == [2 * n + 1 for n, has_back in enumerate(two_sided) if has_back]
    assert sorted(number for _, _, front in fronts for number in front) == list(
        range(0, 2 * len(two_sided), 2)
    )


@given(
    paper=st.sampled_from(list(units.PAPERS)),
    size=st.sampled_from(list(units.CARD_SIZES)),
    bleed=st.sampled_from(["0", "3mm"]),
    layout=st.sampled_from(["fold", "fronts", "single"]),
    two_sided=st.lists(st.booleans(), min_size=1, max_size=12),
)
def test_one_sided_layouts_have_each_face_once_inside_the_margins(paper, size, bleed, layout, two_sided):
    card = units.read_card_size(size)
    arrangement = Arrangement(layout, units.read_paper(paper), card, units.read_bleed(bleed))
    assume(layout != "fold" or paper != "a5")
    pages = read_back(arrangement, paper_cards(two_sided))[""]
    assert sum(len(placed) for _, _, placed in pages) == len(two_sided) + sum(two_sided)
    margin = 0 if layout == "single" else float(MARGIN)
    for width, height, placed in pages:
        for number, (x, y, _) in placed.items():
            assert min(x, width - x) - card.width / 2 >= margin - 0.001
            assert min(y, height - y) - card.height / 2 >= margin - 0.001
            if layout == "fold" and number % 2:
                assert (x - card.width, y) == pytest.approx(placed[number - 1][:2], abs=TENTH_OF_A_MILLIMETER)


def test_the_offset_moves_only_the_backs_right_and_down():
    def centers(offset):
        front, back = read_back(Arrangement("duplex", A4, POKER, offset=offset), paper_cards([True]))[""]
        return front[2][0], back[2][1]

    (front, back), (moved_front, moved_back) = centers((0, 0)), centers((Fraction(2), Fraction(3)))
    assert moved_front == front
    assert moved_back[:2] == pytest.approx((back[0] + 2, back[1] - 3))


@pytest.mark.parametrize(("cards", "sheets"), [(8, 1), (9, 1), (10, 2), (18, 2)])
@pytest.mark.parametrize("has_backs", [False, True])
def test_nine_a_sheet_with_no_blank_page(cards, sheets, has_backs):
    pages = read_back(Arrangement("duplex", LETTER, POKER), paper_cards([has_backs] * cards))[""]
    assert len(pages) == sheets * (1 + has_backs)
    assert all(placed for _, _, placed in pages)


@pytest.mark.parametrize(
    ("paper", "bleed", "capacity", "sideways"),
    [(LETTER, 0, 9, False), (A4, 0, 9, False), (LETTER, 9, 6, True), (A4, 9, 8, True)],
)
def test_as_many_as_fit(paper, bleed, capacity, sideways):
    slots = plan_slots(paper, POKER, Fraction(bleed))
    assert (slots.capacity, slots.page.width > slots.page.height) == (capacity, sideways)


def test_every_corner_keeps_a_printable_mark_after_the_first_cut():
    slots = plan_slots(LETTER, POKER, Fraction(0))
    marks = slots.cut_marks(slots.fronts)
    for corner in slots.fronts:
        for x in (corner.x, corner.x + POKER.width):
            on_this_cut = [sorted((y1, y2)) for (x1, y1), (x2, y2) in marks if x1 == x2 == x]
            assert any(top <= corner.y + 2 <= bottom for top, bottom in on_this_cut)


def test_a_card_larger_than_the_paper_gives_both_sizes():
    with pytest.raises(InputError, match=r"9 × 12 in .* 8\.5 × 11 in"):
        plan_slots(LETTER, units.read_card_size("9x12in"), Fraction(0))
