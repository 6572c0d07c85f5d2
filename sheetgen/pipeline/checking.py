"""Everything that a build reads and works out, with nothing laid out."""

from sheetgen.compose.workload import RunTooLargeError, too_large
from sheetgen.files import refusals_as_input_errors
from sheetgen.pipeline.budgeting import problems_of
from sheetgen.pipeline.long_runs import announce_analysis
from sheetgen.pipeline.page_setup import arrangement_of, backs_first_warnings, offset_warnings, page_setup_of
from sheetgen.pipeline.planning import open_project, plan_products
from sheetgen.pipeline.request import Notify, Request
from sheetgen.problems import InputError, Problem
from sheetgen.project.reader import LoadedEntry


@refusals_as_input_errors()
def check(request: Request, notify: Notify) -> tuple[list[LoadedEntry], list[Problem]]:
    """The valid entries, and every problem."""
    project = open_project(request, [])
    try:
        jobs = [job for product in plan_products(project, request, []) for job in product.jobs]
        # Packed pages only repeat the cards.
        jobs = [job for job in dict.fromkeys(jobs) if job.kind != "entries"]
        announce_analysis(project, jobs, notify)
        project.problems += problems_of(jobs)
        # These raise if the theme is missing, or the cards do not fit the paper.
        page_setup_of(project)
        arrangement_of(project.print).slots()
        project.problems += offset_warnings(project) + backs_first_warnings(project)
    except RunTooLargeError:
        project.problems.append(Problem(too_large("To check less at a time, name fewer files.")))
    except InputError as error:
        project.problems += error.problems
    return project.entries, project.reported(request.strict)
