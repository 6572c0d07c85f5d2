"""The text and the look of pages that are laid out."""

import pytest
from PIL import Image

from tests.platforms import only_on_linux
from tests.reference.references import (
    EXPECTED,
    PIXELS_A_POINT,
    PROJECTS,
    ROOT,
    changed_area,
    folder_text,
    page_image,
    pdf_text,
    transcript,
)

pytestmark = only_on_linux("pages may be set a little differently from the stored ones")

CARD = ["cards", "--only", "Bell Warden", "--layout", "single"]
# The call that prints from the examples, and the names of its first pages.
PICTURES = {
    "card": (CARD, ["card-front", "card-back"]),
    "low-ink": ([*CARD, "--theme", "low-ink"], ["low-ink-front", "low-ink-back"]),
    "deck": (["deck", "--only", "Swamp Fumbles", "--layout", "single"], ["deck-card"]),
    "encounter": (["sheet", "--only", "The Sunken Belfry"], ["encounter"]),
    "screen": (["sheet", "--only", "The Drowned Bell"], ["screen-panel"]),
}


@pytest.fixture
def print_example(run, use_project):
    def print_example(*arguments):
        use_project("examples")
        result = run(*arguments, "--jobs", "1", "-o", "pages.pdf")
        assert result.exit_code == 0, result.output
        return "pages.pdf"

    return print_example


@pytest.mark.parametrize("project", PROJECTS)
def test_text(run, use_project, assert_text, project):
    use_project(project)
    messages = transcript(run, "build", "--jobs", "1")
    # Where a reader of PDF sees a space or a line's end depends on fractions of a point.
    assert_text(f"pages/{project}.txt", messages + folder_text("output", pdf_text), ignore_spacing=True)


@pytest.mark.parametrize("picture", PICTURES)
def test_look(print_example, assert_image, picture):
    arguments, names = PICTURES[picture]
    pdf = print_example(*arguments)
    for number, name in enumerate(names, start=1):
        assert_image(f"images/{name}.png", page_image(pdf, number))


@pytest.fixture
def reference_image(renewing):
    if renewing:
        pytest.skip("The images are being written.")

    def reference_image(name):
        with Image.open(EXPECTED / "images" / f"{name}.png") as image:
            return image.convert("RGB")

    return reference_image


@pytest.mark.parametrize(
    ("picture", "css"),
    [
        ("card", ".lines .head, thead th { background: #fff; color: #fff }"),
        ("low-ink", ".lines .head, thead th { color: #fff }"),
        ("screen", "thead th { color: #fff !important }"),
    ],
)
def test_white_headers_on_white_are_noticed(print_example, write, reference_image, picture, css):
    arguments, names = PICTURES[picture]
    if picture == "low-ink":
        css = (ROOT / "templates" / "themes" / "low-ink.css").read_text(encoding="utf-8") + css
    write(css, "white.css")
    pdf = print_example(*arguments, "--theme", "white.css")
    assert changed_area(reference_image(names[-1]), page_image(pdf, len(names)))


def test_other_antialiasing_and_a_sub_pixel_shift_are_not_noticed(print_example, reference_image):
    pdf = print_example(*CARD)
    expected = reference_image("card-front")
    large = page_image(pdf, 1, scale=4 * PIXELS_A_POINT)
    shifted = large.rotate(0, translate=(2, 2), fillcolor="white")
    assert changed_area(expected, shifted.resize(expected.size, Image.Resampling.BOX)) is None
