"""Telling the user that a run will take minutes, before it does."""

from collections.abc import Collection

from sheetgen.compose.products import PrintJob, Product
from sheetgen.compose.workload import PRINT_LESS, layout_work, writing_work
from sheetgen.numbers import counted
from sheetgen.pipeline.request import Notify
from sheetgen.project.reader import ProjectReader

# For one process, on the machine of docs/performance.md.
_CARDS_A_MINUTE = 600
_CARDS_ANALYSED_A_MINUTE = 6_000


class WorkAhead:
    """The work of one run, some of which the cache may have done."""

    def __init__(
        self, project: ProjectReader, products: list[Product], processes: int, notify: Notify
    ) -> None:
        self._project = project
        self._products = products
        self._processes = processes
        self._notify = notify
        self._has_begun = False

    def of(self, job: PrintJob) -> float:
        """The work of laying out one job, in ordinary cards."""
        return layout_work(self._project, job)

    def begin(self, missing: Collection[PrintJob]) -> None:
        """Gives notice if those jobs, and then the files, will take over a minute. It does so only once."""
        if self._has_begun:
            return
        self._has_begun = True
        works = [self.of(job) for job in missing]
        # One job is never shared among processes.
        work = max([sum(works) / self._processes, *works])
        # A PDF is in the cache with its pages, and images never are.
        if missing or self._project.print.format != "pdf":
            work += writing_work(self._project, self._products)
        _announce(work / _CARDS_A_MINUTE, f"To print less, press Ctrl-C, and {PRINT_LESS}.", self._notify)


def announce_analysis(project: ProjectReader, jobs: Collection[PrintJob], notify: Notify) -> None:
    """Gives notice if to analyse the jobs, with nothing laid out, will take over a minute."""
    minutes = sum(layout_work(project, job) for job in jobs) / _CARDS_ANALYSED_A_MINUTE
    _announce(minutes, "To do less, press Ctrl-C, and name fewer files.", notify)


def _announce(minutes: float, remedy: str, notify: Notify) -> None:
    if minutes > 1:
        notify(f"This run may take about {counted(round(minutes), 'minute')}. {remedy}")
