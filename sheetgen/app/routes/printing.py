"""Starting, following and cancelling a print job, and fetching what it made."""

import tempfile
import zipfile
from functools import partial
from pathlib import Path
from urllib.parse import quote

from flask import Blueprint, Response, abort, request, send_file

from sheetgen import units
from sheetgen.api import previews, printing
from sheetgen.app.messages import Json, asked, problems_json
from sheetgen.app.orders import Order
from sheetgen.app.routes.preview import HTML_POLICY
from sheetgen.app.session import folder, session

routes = Blueprint("printing", __name__)

# A browser's PDF viewer may not start under the policy of the app's own page.
_POLICIES = {".html": HTML_POLICY, ".pdf": "frame-ancestors 'self'"}
_TITLES = {"sheet": "Sheets", "calibrate": "Test page", "rules": "Rules pages"}


@routes.get("/api/print/choices")
def choices() -> Json:
    """The papers, card sizes and looks on offer, and the settings of a project that gives none."""
    return {
        "defaults": printing.default_settings(),
        "paper": _sizes(units.PAPERS),
        "size": _sizes(units.CARD_SIZES),
        "theme": {name: name.replace("-", " ").capitalize() for name in printing.THEMES},
    }


@routes.get("/api/print/pango")
def pango() -> Json:
    """Whether PDFs and pictures can be made here."""
    return {"has_pango": session().layout.run(folder().root, previews.has_pango)}


@routes.post("/api/print")
def start() -> Json:
    """Starts a job."""
    parts = asked(Order).parts(folder())
    session().printer.start(folder().root, partial(printing.print_parts, parts))
    return status()


@routes.post("/api/print/test-page")
def start_test_page() -> Json:
    """Starts the two-sided test page."""
    session().printer.start(folder().root, printing.print_test_page)
    return status()


@routes.post("/api/print/cancel")
def cancel() -> Json:
    """Stops the job, and answers when it has stopped."""
    session().printer.cancel()
    return status()


@routes.get("/api/print")
def status() -> Json:
    """How far the job has come, and what this project's last good one made."""
    job = session().printer.job
    answer: Json = {"state": "none", "problems": []}
    if job and (job.root == folder().root or job.state == "running"):
        title, done, total = job.progress
        answer = {"state": job.state, "part": title, "done": done, "total": total}
        answer["problems"] = problems_json(job.problems)
    printed = _printed()
    return {
        **answer,
        "folder": str(folder().root / printing.OUTPUT_FOLDER),
        "outputs": [_output_json(output) for output in printed.outputs],
        "warnings": problems_json(printed.warnings),
    }


@routes.get("/output/<name>")
def fetch(name: str) -> Response:
    """An output of this project's last good job, and no other file. A folder comes as a zip file."""
    output = next((each for each in _printed().outputs if _file_name(each) == name), None) or abort(404)
    if not all(path.is_file() and path.resolve() == path for path in output.paths):
        abort(404)
    if output.is_folder:
        return _zipped(output)
    response = send_file(output.paths[0], as_attachment="save" in request.args, download_name=name)
    if policy := _POLICIES.get(Path(name).suffix):
        response.headers["Content-Security-Policy"] = policy
    return response


def _printed() -> printing.Printed:
    return session().printer.printed.get(folder().root) or printing.Printed([], [])


def _file_name(output: printing.Output) -> str:
    return f"{output.name}.zip" if output.is_folder else output.name


def _output_json(output: printing.Output) -> Json:
    stem = Path(output.name).stem
    return {
        "title": _TITLES.get(stem) or stem.replace("-", ": ", 1).replace("-", " ").capitalize(),
        "name": _file_name(output),
        "url": f"/output/{quote(_file_name(output))}",
        "can_open": not output.is_folder,
        "summary": output.summary,
    }


def _zipped(output: printing.Output) -> Response:
    # The response closes it, which also removes it.
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(file, "w") as archive:
        for path in output.paths:
            archive.write(path, f"{output.name}/{path.name}")
    file.seek(0)
    return send_file(file, "application/zip", as_attachment=True, download_name=_file_name(output))


def _sizes(sizes: dict[str, str]) -> dict[str, str]:
    """Each as "Poker (2.5 × 3.5 in)"."""
    labels = {}
    for name, size in sizes.items():
        title = name.replace("-mm", ", metric").capitalize() if name[0].isalpha() else "Index card"
        labels[name] = f"{title} ({size[:-2].replace('x', ' × ')} {size[-2:]})"
    return labels
