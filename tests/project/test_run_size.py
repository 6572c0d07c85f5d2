"""The work that a run asks for: refused before it starts, or else announced if it is long."""

import re

import pytest
from PIL import Image
from pypdf import PdfReader

from sheetgen import limits
from sheetgen.compose import workload
from sheetgen.compose.workload import in_groups
from sheetgen.pipeline import long_runs
from sheetgen.pipeline.planning import open_project, plan_products
from sheetgen.pipeline.request import Request
from sheetgen.press import raster
from sheetgen.press.panels import PanelFitter

REFUSAL = "more work than the limit of 60,000 ordinary cards. To "
NOTICE = "This run may take about"
TALE = "It waits by the weir. " * 4000


def imp(name="Imp", **keys):
    own = "".join(f"{key} = {value!r}\n" for key, value in keys.items())
    return f'[[creature]]\nsystem = "5e"\nname = "{name}"\nac = 12\nhp = 9\n{own}'


def many(count, template):
    return "".join(template.replace("#", str(number)) for number in range(count))


def heirs(count, **keys):
    return imp(**keys) + many(count, '[[creature]]\nname = "Heir #"\nextends = "Imp"\n')


def planned(text, command="cards", **options):
    request = Request(command, text=text, options=options)
    project = open_project(request, [])
    products = plan_products(project, request, [])
    assert not project.has_errors
    return project, products


def work_of(text, command="cards", **options):
    project, products = planned(text, command, **options)
    jobs = {job for product in products for job in product.jobs}
    return sum(workload.layout_work(project, job) for job in jobs) + workload.writing_work(project, products)


FIGHTS = imp(notes=TALE) + many(1600, '[[encounter]]\nname = "Brawl #"\ncreatures = "Imp"\nparty = []\n')
AMPLIFIERS = {
    "heirs": ("cards", heirs(2100, notes=TALE)),
    "heirs, checked": ("check", heirs(1100, notes=TALE)),
    "descriptions": ("cards --lore", heirs(2100, description=TALE)),
    "encounters": ("sheet", FIGHTS),
    "encounters, weighed": ("balance", FIGHTS),
    "panels": ("screen", imp(notes=TALE) + f'[[screen]]\nname = "A"\npanels = {["Imp"] * 2000}'),
    "one panel": ("screen", imp(notes=TALE) + f'[[screen]]\nname = "A"\npanels = [{["Imp"] * 2100}]'),
    "copies of a screen": ("screen", imp(notes=TALE) + '[[screen]]\nname="A"\npanels=["Imp"]\ncount=19000'),
    "copies as images": ("cards --format png --dpi 600", imp(notes=TALE, count=20_000)),
    "resolution": ("cards --format png --dpi 1200", heirs(300, notes=TALE)),
    "large cards": ("cards --format tts --size 50x50in", heirs(1500)),
}


@pytest.mark.parametrize(("call", "text"), AMPLIFIERS.values(), ids=AMPLIFIERS)
def test_a_small_file_that_asks_for_hours_is_refused_before_any_analysis(run, write, monkeypatch, call, text):
    monkeypatch.delattr("sheetgen.pipeline.budgeting._Metered")
    write(text)
    result = run(*call.split())
    assert result.exit_code == 1
    assert REFUSAL in result.stderr
    options = run(call.split()[0], "--help").stdout
    assert "name fewer files" in result.stderr
    assert all(flag in options for flag in re.findall(r"--[a-z]+", result.stderr))


def test_heirs_share_a_long_text_and_are_refused_before_it_is_searched(run, write, monkeypatch):
    project, _ = planned(heirs(2, notes=TALE))
    assert len({id(loaded.entry.notes) for loaded in project.entries}) == 1
    monkeypatch.delattr("sheetgen.project.reader.ProjectReader.mentioned_by")
    write(heirs(2100, notes=TALE))
    assert REFUSAL in run("sheet").stderr


def test_the_most_ordinary_entries_are_admitted_as_images_of_cards_and_sheets():
    ordinary = heirs(319, notes="It waits. " * 220)
    assert work_of(ordinary, "build", format="png") * limits.ENTRIES / 320 < limits.RUN_WORK


def test_only_what_prints_is_counted(run, write):
    assert work_of(imp(description=TALE)) < 1 < 25 < work_of(imp(description=TALE), lore=True)
    deck = '[[deck]]\nname = "Fate"\n' + many(100, f'[[deck.card]]\nname = "#"\ntext = "{TALE[:900]}"\n')
    assert 30 < work_of(deck, "deck") < 50
    write(heirs(2100, notes=TALE))
    assert run("cards", "--only", "Heir 7", "--format", "json").exit_code == 0


def test_a_long_run_is_announced_but_not_once_the_cache_has_it(run, write, monkeypatch):
    write(heirs(3))
    assert run("cards", "--no-cache").stderr == ""
    monkeypatch.setattr(long_runs, "_CARDS_A_MINUTE", 0.3)
    result = run("cards", "--strict", "--jobs", "1")
    assert result.exit_code == 0
    assert result.stderr.startswith(f"{NOTICE} 2 minutes. To print less, press Ctrl-C, and name fewer files")
    assert run("cards", "--jobs", "1").stderr == ""
    assert NOTICE in run("cards", "--format", "png", "--dpi", "600").stderr


@pytest.mark.parametrize("command", ["check", "balance"])
def test_a_long_analysis_is_announced(run, write, monkeypatch, command):
    write(imp() + '[[encounter]]\nname = "Brawl"\ncreatures = "Imp"\nparty = []\n')
    assert NOTICE not in run(command).stderr
    monkeypatch.setattr(long_runs, "_CARDS_ANALYSED_A_MINUTE", 2)
    result = run(command)
    assert result.exit_code == 0
    assert result.stderr.startswith(NOTICE)


def test_the_notice_comes_before_the_work_and_the_cache_does_not_lift_the_limit(run, write, monkeypatch):
    write(heirs(3))
    assert run("cards").exit_code == 0
    monkeypatch.setattr(long_runs, "_CARDS_A_MINUTE", 0.1)
    with monkeypatch.context() as patch:
        patch.setattr("sheetgen.pipeline.laid_out.LayoutRun._typeset", interrupt)
        assert NOTICE in run("cards", "--no-cache").stderr
    monkeypatch.setattr(limits, "RUN_WORK", 0)
    assert "too large a run" in run("cards").stderr


def interrupt(*_):
    raise KeyboardInterrupt


def test_a_group_ends_at_its_count_or_its_shares():
    assert in_groups([1, 1, 1, 1, 9, 20, 1], 3, lambda each: each / 10) == [[1, 1, 1], [1, 9], [20], [1]]


def test_very_long_entries_are_packed_in_short_runs():
    _, [sheets] = planned(heirs(9, notes=TALE), "sheet")
    assert [len(job.owners) for job in sheets.jobs if job.kind == "entries"] == [4, 4, 2]


def test_namesakes_on_a_panel_are_numbered_in_order():
    names = ["Imp", "Imp (3)", *["Imp"] * 5]
    _, [sheets] = planned(imp() + imp("Imp (3)") + f'[[screen]]\nname = "A"\npanels = [{names}]', "screen")
    numbered = [part.owner[1] for part in sheets.jobs[0].recipe.parts]
    assert numbered == ["Imp", "Imp (3)", "Imp (2)", "Imp (4)", "Imp (5)", "Imp (6)", "Imp (7)"]


def test_copies_of_an_image_are_drawn_once(run, write, monkeypatch, tmp_path):
    drawn = []
    png_of = raster.png_of
    monkeypatch.setattr(raster, "png_of", lambda face, dpi: drawn.append(face) or png_of(face, dpi))
    write(imp(count=3) + imp("Elf"))
    assert run("cards", "--format", "png", "--dpi", "40", "-o", "out").exit_code == 0
    pixels = [Image.open(path).tobytes() for path in sorted((tmp_path / "out").iterdir())]
    assert len(drawn) == 2
    assert pixels[0] != pixels[1] == pixels[2] == pixels[3]


def test_a_panel_that_is_far_too_full_is_not_measured_and_loses_nothing(run, write, monkeypatch, tmp_path):
    monkeypatch.delattr(PanelFitter, "_measure")
    write(
        f'[[note]]\nname = "A"\ntext = "{"Weir and boats. " * 2500}"\n[[screen]]\nname = "B"\npanels = ["A"]'
    )
    assert "panel 1 is too full" in run("screen", "--paper", "a5", "-o", "a.pdf").stderr
    assert sum(page.extract_text().count("Weir") for page in PdfReader(tmp_path / "a.pdf").pages) == 2500
