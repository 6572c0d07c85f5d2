"""How much work a run asks for, judged from its input before anything is analysed or laid out.

The unit is the work of one ordinary monster's card. The weights are from timings, and are rough.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from sheetgen import limits
from sheetgen.compose.products import CardFile, PrintJob, Product
from sheetgen.problems import InputError
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.units import INCH, read_card_size

ItemT = TypeVar("ItemT")

PRINT_LESS = "name fewer files, or choose with --only, --tag or --cr"

# In the units of `ProjectReader.bulk_of`.
_BULK_OF_A_CARD = 3_000
_LEAST_BULK = 300
# What a page takes besides its entries.
_WORK_OF_PAGES = {"encounter": 12, "screen": 5, "rules": 5, "entries": 5}
_WORK_OF_A_MATCHUP = 0.05
# For each copy, as shares of the work of laying it out.
_PLACING_A_CARD = 0.002
_JOINING_A_SHEET = 0.1
_SQUARE_INCHES_A_CARD = 15
_WORK_TO_DRAW_A_PIXEL = 0.3e-6
_WORK_TO_COPY_A_PIXEL = 0.02e-6
_TABLETOP_DPI = 250


class RunTooLargeError(InputError):
    """Its remedy is for the commands that print. Another command gives its own to `too_large`."""


def too_large(remedy: str) -> str:
    """The message that refuses a run."""
    limit = f"the limit of {limits.RUN_WORK:,} ordinary cards"
    return f"this is too large a run: it is more work than {limit}. {remedy}"


def check_workload(project: ProjectReader, products: list[Product]) -> None:
    """Raises InputError if to make these is over the limit."""
    jobs = dict.fromkeys(job for product in products for job in product.jobs)
    _check(sum(layout_work(project, job) for job in jobs) + writing_work(project, products))


def check_entries(project: ProjectReader, entries: Iterable[LoadedEntry]) -> None:
    """Raises InputError if these alone are too much to print, before their texts are searched for names."""
    _check(_work_of_entries(project, entries))


class SheetTally:
    """Stops the planning of sheets once they alone are too much, as a short file can plan millions."""

    def __init__(self, project: ProjectReader) -> None:
        self._project = project
        self._work = 0.0

    def copies(self, jobs: list[PrintJob], count: int) -> list[PrintJob]:
        """The jobs, so many times over. Raises InputError at the limit."""
        work = sum(layout_work(self._project, job) for job in jobs)
        self._work += work * (min(1, count) + count * _JOINING_A_SHEET)
        _check(self._work)
        return jobs * count


def layout_work(project: ProjectReader, job: PrintJob) -> float:
    """The work of analysing one card or sheet, and laying it out."""
    if job.characters is not None:
        return (_LEAST_BULK + job.characters) / _BULK_OF_A_CARD
    entries = list(job.owners.values())
    if job.entry and job.entry not in entries:
        entries.append(job.entry)
    work = _work_of_entries(project, entries)
    if job.kind == "encounter":
        characters = sum(loaded.kind == "pc" for loaded in entries)
        work += _WORK_OF_A_MATCHUP * characters * (len(job.owners) - characters)
    return work + _WORK_OF_PAGES.get(job.kind, 0)


def writing_work(project: ProjectReader, products: list[Product]) -> float:
    """The work of making the files, with every copy, from pages that are laid out."""
    work = 0.0
    for product in products:
        if isinstance(product, CardFile):
            work += _writing_cards(project, product)
        else:
            pages = sum(layout_work(project, job) for job in product.jobs)
            work += pages * _JOINING_A_SHEET
            if project.print.format == "png":
                distinct = sum(layout_work(project, job) for job in dict.fromkeys(product.jobs))
                work += _SQUARE_INCHES_A_CARD * _images_work(project, distinct, pages)
    return work


def in_groups(items: Iterable[ItemT], most: int, share: Callable[[ItemT], float]) -> list[list[ItemT]]:
    """The items in order, in groups of at most so many. A group also ends once its shares add up to 1."""
    groups: list[list[ItemT]] = []
    filled = 1.0
    for item in items:
        if filled >= 1 or len(groups[-1]) == most:
            groups.append([])
            filled = 0
        groups[-1].append(item)
        filled += share(item)
    return groups


def _work_of_entries(project: ProjectReader, entries: Iterable[LoadedEntry]) -> float:
    return sum(_LEAST_BULK + project.bulk_of(loaded) for loaded in entries) / _BULK_OF_A_CARD


def _writing_cards(project: ProjectReader, cards: CardFile) -> float:
    sizes = [(layout_work(project, job), copies) for job, copies in cards.cards]
    work = _PLACING_A_CARD * sum(max(1, size) * copies for size, copies in sizes)
    if project.print.format not in ("png", "tts"):
        return work
    card = read_card_size(project.print.size)
    face = float(card.width * card.height / INCH**2)
    areas = [(max(face, size * _SQUARE_INCHES_A_CARD), copies) for size, copies in sizes]
    drawn = sum(area for area, _ in areas)
    return work + _images_work(project, drawn, sum(area * copies for area, copies in areas))


def _images_work(project: ProjectReader, drawn: float, written: float) -> float:
    """The work for so many square inches. Copies are written, but not drawn again."""
    if project.print.format == "tts":
        return _TABLETOP_DPI**2 * drawn * _WORK_TO_DRAW_A_PIXEL
    return project.print.dpi**2 * (drawn * _WORK_TO_DRAW_A_PIXEL + written * _WORK_TO_COPY_A_PIXEL)


def _check(work: float) -> None:
    if work > limits.RUN_WORK:
        raise RunTooLargeError(
            too_large(f"To print less, {PRINT_LESS}. Fewer copies, and a lower --dpi for images, help too.")
        )
