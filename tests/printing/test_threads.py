"""Printing in threads of a host program, which may use WeasyPrint, Pillow and logging itself."""

import builtins
import io
import logging
import multiprocessing
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
import weasyprint
from PIL import Image, ImageFile
from pypdf import PdfReader

from sheetgen import images
from sheetgen.assets import Assets
from sheetgen.blocks import Card, Prose
from sheetgen.press import pango, raster
from sheetgen.press.arrangement import Face
from sheetgen.press.engine.layout import Engine
from sheetgen.press.engine.memo import Memo
from sheetgen.press.fitting import Fitter, Printable
from sheetgen.press.lock import ENGINE_LOCK
from sheetgen.press.page import PageShape, TypeSizes
from sheetgen.press.patching import replaced_in_this_thread
from sheetgen.press.workers import in_parallel
from sheetgen.problems import InputError
from sheetgen.render import fonts
from sheetgen.render.renderer import Renderer, document
from sheetgen.render.space import Space
from sheetgen.render.theme import Appearance

# Only so that a deadlock fails the test and does not hang it.
TIMEOUT = 300
HOST_HTML = '<style>@page { @top-center { content: "HEADER" } } p { colr: red }</style><p>body</p>'


def in_another_thread(function, *arguments):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result(TIMEOUT)


def in_threads_at_once(function, arguments):
    barrier = threading.Barrier(len(arguments))

    def start_together(argument):
        barrier.wait(TIMEOUT)
        return function(argument)

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(start_together, arguments, timeout=TIMEOUT))


def shared_state():
    """All that printing changes for a while, and must put back."""
    layout = weasyprint.layout
    logger = logging.getLogger("weasyprint")
    return [
        weasyprint.css.StyleFor.set_computed_styles,
        layout.inline.resolve_percentages,
        layout.block.resolve_percentages,
        layout.inline.split_first_line,
        layout.inline.strut,
        layout.make_margin_boxes,
        (sorted(vars(logger)), logger.level, logger.propagate, list(logger.handlers)),
        (logging.getLogger("fontTools").level, list(logging.lastResort.filters)),
        (builtins.print, sys.stdout, list(warnings.filters), ImageFile.LOAD_TRUNCATED_IMAGES),
    ]


def new_engine(folder, extra_css=""):
    stylesheets = [(fonts.REGULAR.path, fonts.font_faces()), *Appearance().stylesheets("card.css")]
    stylesheets.append((folder / "extra.css", extra_css))
    return Engine(stylesheets, Assets([*fonts.FOLDERS, fonts.MARKS.parent]), folder, takes_shortcuts=True)


def print_card(engine, title):
    renderer = Renderer(Appearance())
    card = Card(title, (Prose(f"Some *words* about the **{title}**. " * 30),), icon="skull")

    def html(size):
        return document(renderer.card(card, Space(160 / size)), size)

    printable = Printable(PageShape(180, 252, 10), TypeSizes(7, 6.5, 9), html, lambda titles: "")
    fitted = Fitter(engine, printable, {}).fit()
    assert fitted.faults == []
    pdf, _ = engine.write(fitted.layout, fitted.pages, tagged=False)
    return pdf


def host_page_text():
    pdf = weasyprint.HTML(string=HOST_HTML).write_pdf()
    return PdfReader(io.BytesIO(pdf)).pages[0].extract_text()


def test_cards_printed_at_once_are_as_if_printed_in_turn_and_leave_nothing_changed(tmp_path):
    def pixels_and_warnings(title):
        engine = new_engine(tmp_path, f"h2 {{ {title}: 1 }}")
        png = raster.png_of(Face(print_card(engine, title), 0), 72)
        return png, [problem.message for problem in engine.style_problems + engine.take_problems()]

    titles = ["troll", "ghoul", "wight"]
    before = shared_state()
    at_once = in_threads_at_once(pixels_and_warnings, titles)
    assert shared_state() == before
    assert at_once == [pixels_and_warnings(title) for title in titles]
    for title, (_, [message]) in zip(titles, at_once, strict=True):
        assert title in message


def test_the_hosts_own_weasyprint_is_untouched_during_layout(tmp_path, caplog):
    engine = new_engine(tmp_path)
    with engine.in_use(), Memo().applied(""):
        assert "HEADER" in in_another_thread(host_page_text)
    assert "colr" in caplog.text
    assert engine.take_problems() == []


def test_all_is_put_back_after_a_failure(tmp_path):
    engine = new_engine(tmp_path)
    before = shared_state()
    with pytest.raises(KeyboardInterrupt), engine.in_use(), Memo().applied(""):
        raise KeyboardInterrupt
    assert shared_state() == before
    assert "HEADER" in host_page_text()


def test_no_other_thread_can_lay_out_while_an_engine_is_in_use(tmp_path):
    with new_engine(tmp_path).in_use():
        assert not in_another_thread(ENGINE_LOCK.acquire, False)


def test_a_replacement_that_is_kept_too_long_acts_as_the_original():
    library = SimpleNamespace(answer=lambda: "original")
    with replaced_in_this_thread(library, "answer", lambda: "ours"):
        kept = library.answer
        assert (kept(), in_another_thread(kept)) == ("ours", "original")
    assert kept() == "original"


@pytest.mark.parametrize("level", [logging.DEBUG, logging.CRITICAL])
def test_the_hosts_log_neither_gets_our_warnings_nor_silences_them(tmp_path, caplog, level):
    caplog.set_level(level, "weasyprint")
    engine = new_engine(tmp_path, "h2 { colr: red }")
    print_card(engine, "Troll")
    assert len(engine.style_problems) == 1
    assert [record for record in caplog.records if record.name.startswith("weasyprint")] == []


def test_two_engines_in_one_thread_keep_their_own_logs(tmp_path):
    first = new_engine(tmp_path)
    print_card(first, "\U0010fffd")
    second = new_engine(tmp_path)
    assert second.take_missing_glyphs() == set()
    assert first.take_missing_glyphs() == {"\U0010fffd"}


def test_importing_weasyprint_silences_only_its_own_banner(monkeypatch, capsys):
    def fail(name):
        print("a banner")  # noqa: T201
        in_another_thread(print, "the host")
        raise OSError("cannot load library")

    monkeypatch.setattr(pango, "import_module", fail)
    with pytest.raises(InputError):
        pango.require_weasyprint()
    assert set(capsys.readouterr().out.splitlines()) == {"the host"}


def test_pdfium_is_called_only_under_its_lock(tmp_path, monkeypatch):
    face = Face(print_card(new_engine(tmp_path), "Troll"), 0)
    held = []

    def watch(owner, name):
        original = getattr(owner, name)

        def watched(*args, **kwargs):
            held.append(raster.PDFIUM_LOCK.locked())
            return original(*args, **kwargs)

        monkeypatch.setattr(owner, name, watched)

    watch(raster.pypdfium2.PdfPage, "render")
    watch(raster.pypdfium2.PdfDocument, "close")
    expected = raster.png_of(face, 72)
    assert held == [True] * 3
    assert in_threads_at_once(lambda dpi: raster.png_of(face, dpi), [72] * 8) == [expected] * 8


def half_an_image(file_format):
    written = io.BytesIO()
    Image.effect_noise((99, 99), 60).save(written, file_format)
    return written.getvalue()[:2000]


@pytest.mark.parametrize("file_format", ["PNG", "JPEG"])
def test_half_an_image_is_refused_while_the_host_may_still_load_it(monkeypatch, file_format):
    data = half_an_image(file_format)
    decode = images._decode

    def decode_while_the_host_does(data):
        assert in_another_thread(decode, data).size == (99, 99)
        return decode(data)

    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    monkeypatch.setattr(images, "_decode", decode_while_the_host_does)
    with pytest.raises(ValueError, match="damaged"):
        images.prepare_image(data)
    assert ImageFile.LOAD_TRUNCATED_IMAGES is True


def test_half_an_image_is_refused_even_if_weasyprint_is_imported_meanwhile(monkeypatch):
    decode = images._decode

    def decode_after_the_import(data):
        in_another_thread(setattr, ImageFile, "LOAD_TRUNCATED_IMAGES", True)
        monkeypatch.setattr(images, "_decode", decode)
        return decode(data)

    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", False)
    monkeypatch.setattr(images, "_decode", decode_after_the_import)
    with pytest.raises(ValueError, match="damaged"):
        images.prepare_image(half_an_image("PNG"))
    assert ImageFile.LOAD_TRUNCATED_IMAGES is True


def test_stopping_one_run_ends_its_workers_and_no_others():
    before = set(multiprocessing.active_children())
    with closing(in_parallel(abs, [-1, -2], 1)) as ours, closing(in_parallel(abs, [-3, -4], 1)) as theirs:
        next(ours)
        our_workers = set(multiprocessing.active_children()) - before
        first = in_another_thread(next, theirs)
        their_workers = set(multiprocessing.active_children()) - before - our_workers
        ours.close()
        assert set(multiprocessing.active_children()) - before == their_workers != set()
        assert dict([first, *theirs]) == {0: 3, 1: 4}
