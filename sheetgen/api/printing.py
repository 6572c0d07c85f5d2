"""For the app: several runs that are written together. They run with the project as the working folder."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sheetgen import api
from sheetgen.api.previews import has_pango
from sheetgen.files import Staging
from sheetgen.pipeline.outputs import DEFAULT_FOLDER, stage_output
from sheetgen.problems import InputError, Problem
from sheetgen.project.settings import PrintSettings
from sheetgen.render.theme import THEMES as THEMES

OUTPUT_FOLDER = DEFAULT_FOLDER
_NO_PANGO = "this needs the Pango library, which this computer lacks. Paper and web pages do not."


@dataclass(frozen=True)
class PrintRun:
    """One run of a print job."""

    title: str
    request: api.Request
    with_party: bool = False
    """Whether the characters of the picked encounters print too."""
    with_monsters: bool = True


@dataclass(frozen=True)
class Output:
    """A file that was written, or a folder with the files that were written in it."""

    name: str
    summary: str
    paths: tuple[Path, ...]
    is_folder: bool = False


@dataclass(frozen=True)
class Printed:
    """What a print job has made."""

    outputs: list[Output]
    warnings: list[Problem]


Report = Callable[[str, int, int], None]
"""Told the title of the part in hand, and how many of its cards and sheets are laid out, of how many."""


def print_parts(parts: Sequence[PrintRun], report: Report, before_writing: Callable[[], None]) -> Printed:
    """Writes every part into output/, or on any error none. With no Pango, a PDF becomes a web page."""
    outputs = []
    warnings = []
    with Staging() as staging:
        for part in parts:
            report(part.title, 0, 0)
            request = _request_of(part)
            if request is None:
                warnings.append(Problem("these encounters have no characters yet.", severity="warning"))
                continue
            outcome = api.run(request, partial(report, part.title), staging)
            outputs += [_output(written, staging.paths) for written in outcome.written]
            warnings += outcome.warnings
        before_writing()
    return Printed(outputs, list(dict.fromkeys(warnings)))


def print_test_page(report: Report, before_writing: Callable[[], None]) -> Printed:
    """Writes the page that shows whether a printer's backs meet its fronts."""
    if not has_pango():
        raise InputError(_NO_PANGO)
    report("The test page", 0, 0)
    with tempfile.TemporaryDirectory(prefix="sheetgen-") as scratch, Staging() as staging:
        made = api.calibrate(Path(scratch), {})
        written = replace(made, path=OUTPUT_FOLDER / made.path.name)
        stage_output(staging, written.path, made.path.read_bytes())
        before_writing()
    return Printed([_output(written, staging.paths)], [])


def default_settings() -> dict[str, object]:
    """What each print setting is when a project does not give it."""
    return PrintSettings.model_validate({}).model_dump()


def _request_of(part: PrintRun) -> api.Request | None:
    from sheetgen.api.picking import party_of

    request = part.request
    file_format = request.options["format"]
    if file_format in ("png", "tts") and not has_pango():
        raise InputError(_NO_PANGO)
    if file_format == "pdf" and not has_pango():
        request = replace(request, options={**request.options, "format": "html"})
    if not part.with_party:
        return request
    picks = (*(request.picks if part.with_monsters else ()), *party_of(request.picks))
    return replace(request, picks=picks) if picks else None


def _output(written: api.Written, staged: Sequence[Path]) -> Output:
    """A folder may also hold the files of earlier runs, which are no part of this output."""
    real = written.path.resolve()
    paths = tuple(path for path in staged if path.is_relative_to(real))
    return Output(written.path.name, written.summary, paths, is_folder=real not in paths)
