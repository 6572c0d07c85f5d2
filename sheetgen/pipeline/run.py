"""Read the project, choose what prints, lay it out, and write it: all of it, or on any error nothing."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext

from sheetgen.compose.products import CardFile, PrintJob, Product, SheetFile
from sheetgen.compose.recipes import Composition
from sheetgen.files import Staging, refusals_as_input_errors
from sheetgen.pipeline.budgeting import KeptT, compose_all, problems_of, within_budget
from sheetgen.pipeline.cache import Cache, default_folder
from sheetgen.pipeline.laid_out import LaidOut, LayoutRun
from sheetgen.pipeline.long_runs import WorkAhead
from sheetgen.pipeline.outputs import destination
from sheetgen.pipeline.page_setup import arrangement_of, backs_first_warnings, offset_warnings, page_setup_of
from sheetgen.pipeline.paper_writer import PaperWriter
from sheetgen.pipeline.planning import open_project, plan_products
from sheetgen.pipeline.request import Notify, Progress, Request, RunSummary, Written
from sheetgen.pipeline.text_writers import HtmlWriter, JsonWriter
from sheetgen.problems import InputError
from sheetgen.project.reader import ProjectReader


@refusals_as_input_errors()
def run(request: Request, progress: Progress, shared: Staging | None, notify: Notify) -> RunSummary:
    """Makes and writes the outputs. On any error, raises InputError with every problem, warnings included.

    Runs that have a `shared` staging are written together, when that ends.
    """
    remarks: list[str] = []
    project = open_project(request, remarks)
    try:
        products = plan_products(project, request, remarks)
        work = WorkAhead(project, products, request.processes, notify)
        written = _make(request, project, products, work, progress, shared)
    except InputError as error:
        project.problems += error.problems
        raise InputError(*project.reported(request.strict)) from None
    return RunSummary(written, project.reported(), remarks)


def _make(
    request: Request,
    project: ProjectReader,
    products: list[Product],
    work: WorkAhead,
    progress: Progress,
    shared: Staging | None,
) -> list[Written]:
    cache = Cache(default_folder() if request.use_cache else None)
    writer: PaperWriter | JsonWriter | HtmlWriter
    if any(isinstance(product, CardFile) for product in products):
        project.problems += backs_first_warnings(project)
    if project.has_errors:
        # Nothing will be written, but all the problems come in one run.
        project.problems += problems_of(_jobs_of(products))
        raise InputError
    if project.print.format in ("json", "html"):
        writer = _compose_as_text(request, project, products)
    else:
        writer = _lay_out(request, project, products, cache, work, progress)
    written = []
    with nullcontext(shared) if shared else Staging() as staging:
        for product in products:
            file_format = project.print.format
            if isinstance(product, SheetFile) and file_format == "tts":
                file_format = "pdf"
            path = destination(product.stem, file_format, request.output, request.command == "build")
            written += writer.write(product, path, staging)
    cache.trim()
    return written


def _compose_as_text(
    request: Request, project: ProjectReader, products: list[Product]
) -> JsonWriter | HtmlWriter:
    """Keeps only the view that is wanted of each job, as an analysis may be large."""
    exports = {}
    contents = {}
    if project.print.format == "json":
        exports = _views(project, products, lambda composition: composition.export())
    else:
        contents = _views(project, products, lambda composition: composition.content())
    _stop_on_errors(project, request.strict)
    setup = page_setup_of(project)
    if project.print.format == "json":
        return JsonWriter(exports)
    return HtmlWriter(setup, contents)


def _views(
    project: ProjectReader, products: list[Product], view: Callable[[Composition], KeptT]
) -> dict[PrintJob, KeptT]:
    composed = compose_all(_jobs_of(products), view)
    for job, each in composed.items():
        project.problems += job.problems(each.findings)
    return {job: each.view for job, each in composed.items()}


def _lay_out(
    request: Request,
    project: ProjectReader,
    products: list[Product],
    cache: Cache,
    work: WorkAhead,
    progress: Progress,
) -> PaperWriter:
    setup = page_setup_of(project)
    arrangement = arrangement_of(project.print)
    cards = _jobs_of([product for product in products if isinstance(product, CardFile)])
    sheets = _jobs_of([product for product in products if isinstance(product, SheetFile)])
    if cards and project.print.format == "pdf":
        arrangement.slots()  # Raises before the long work, if the cards do not fit the paper.
        project.problems += offset_warnings(project)
    layout = LayoutRun(setup, cache, request.processes, work, progress)
    whole_pages = set(sheets)

    def lay_out(copies: Mapping[PrintJob, PrintJob]) -> dict[PrintJob, LaidOut]:
        return layout.lay_out(
            [copy for job, copy in copies.items() if job not in whole_pages],
            [copy for job, copy in copies.items() if job in whole_pages],
        )

    laid_out = within_budget([*sheets, *cards], lay_out)
    for job, pages in laid_out.items():
        project.problems += job.problems(pages.findings)
        project.problems += pages.problems
    _stop_on_errors(project, request.strict)
    return PaperWriter(project.print, setup, arrangement, laid_out, cache)


def _jobs_of(products: list[Product]) -> list[PrintJob]:
    """Each job once, though a sheet may have several copies."""
    jobs = []
    for product in products:
        jobs += product.jobs
    return list(dict.fromkeys(jobs))


def _stop_on_errors(project: ProjectReader, strict: bool) -> None:
    if project.has_errors or (strict and project.reported()):
        raise InputError
