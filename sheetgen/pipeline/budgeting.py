"""One budget for a run: an allowance for each card or sheet, and a reserve for those that need more.

Every job is made on its own allowance. Those that run short are made again, with equal shares of the reserve.
The allowance is part of the recipe, so the result is the same in any order or process, and from the cache.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, Protocol, TypeVar

from sheetgen import limits
from sheetgen.compose.products import PrintJob
from sheetgen.compose.recipes import Composition, Recipe
from sheetgen.dice.meter import metering
from sheetgen.problems import Finding, Problem

KeptT = TypeVar("KeptT")

_RAN_SHORT = Finding(
    "some of its odds are left off, because they are over its share of this run's budget of "
    f"{limits.RESERVE_STEPS:,} steps. Use fewer dice, attacks or creatures, or print it alone with --only."
)


@dataclass(frozen=True)
class _Metered:
    """A recipe, and the steps that its analysis may take."""

    recipe: Recipe
    allowance: int
    is_first_try: bool

    def compose(self) -> Composition:
        with metering(self.allowance) as meter:
            composition = self.recipe.compose()
        if not meter.ran_short:
            return composition
        # Some odds are worked out only for a view. Now that there is a warning, those may be left off too.
        return replace(
            composition,
            findings=(*composition.findings, _RAN_SHORT),
            content=partial(self._view, composition.content),
            export=partial(self._view, composition.export),
            will_be_remade=self.is_first_try,
        )

    def _view(self, make: Callable[[], KeptT]) -> KeptT:
        with metering(self.allowance):
            return make()


class _Made(Protocol):
    @property
    def findings(self) -> tuple[Finding, ...]: ...


MadeT = TypeVar("MadeT", bound=_Made)


def within_budget(
    jobs: Sequence[PrintJob], make: Callable[[Mapping[PrintJob, PrintJob]], Mapping[PrintJob, MadeT]]
) -> dict[PrintJob, MadeT]:
    """What `make` gives for each job. It is handed a copy of each, with an allowance, and makes those."""

    def make_with(chosen: Sequence[PrintJob], extra: int, is_first_try: bool) -> dict[PrintJob, MadeT]:
        copies = {
            job: replace(job, recipe=_Metered(job.recipe, _allowance(job) + extra, is_first_try))
            for job in chosen
        }
        results = make(copies)
        return {job: results[copy] for job, copy in copies.items()}

    made = make_with(jobs, 0, is_first_try=True)
    short = [job for job in jobs if _RAN_SHORT in made[job].findings]
    # Packed pages repeat the cards and `check` passes over them, so they must not lessen the cards' shares.
    packed = [job for job in short if job.kind == "entries"]
    others = [job for job in short if job.kind != "entries"]
    for sharers in (others, packed):
        if sharers:
            made |= make_with(sharers, limits.RESERVE_STEPS // len(sharers), is_first_try=False)
    return made


@dataclass(frozen=True)
class Composed(Generic[KeptT]):
    """A job's findings, and one view of it. No more is kept, as an analysis may be large."""

    findings: tuple[Finding, ...]
    view: KeptT


def compose_all(
    jobs: Sequence[PrintJob], view: Callable[[Composition], KeptT]
) -> dict[PrintJob, Composed[KeptT]]:
    """Analyses the jobs within the budget, with nothing laid out."""

    def compose(job: PrintJob) -> Composed[KeptT]:
        composition = job.recipe.compose()
        return Composed(composition.findings, view(composition))

    return within_budget(jobs, lambda copies: {job: compose(job) for job in copies.values()})


def problems_of(jobs: Sequence[PrintJob]) -> list[Problem]:
    """All that the analysis of the jobs finds."""
    composed = compose_all(jobs, lambda _: None)
    return [problem for job in jobs for problem in job.problems(composed[job].findings)]


def _allowance(job: PrintJob) -> int:
    steps = limits.ENTRY_STEPS * max(1, len(job.owners))
    if job.kind == "encounter":
        return steps + limits.ENCOUNTER_STEPS
    return steps
