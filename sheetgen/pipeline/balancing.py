"""How hard each chosen encounter is, with nothing laid out."""

from dataclasses import dataclass

from sheetgen.compose.encounter import EncounterSheet
from sheetgen.compose.lineup import encounter_job
from sheetgen.compose.workload import RunTooLargeError, SheetTally, too_large
from sheetgen.pipeline.budgeting import compose_all
from sheetgen.pipeline.long_runs import announce_analysis
from sheetgen.pipeline.planning import open_project, selection_of
from sheetgen.pipeline.request import Notify, Request
from sheetgen.problems import InputError, Problem
from sheetgen.systems.balance import Balance
from sheetgen.systems.general.model import Encounter
from sheetgen.systems.registry import system_of

_NO_ENCOUNTER = 'there is no encounter to weigh. Add an [[encounter]] with a "name" and its "creatures".'
_WEIGH_LESS = "To weigh fewer encounters, name fewer files, or choose with --only."
_NONE_NAMED = "--only names no encounter. Name one, or leave the option out."


@dataclass(frozen=True)
class BalancedEncounter:
    """One encounter, where it is typed, and how hard it is."""

    name: str
    game: str
    place: str
    foes: tuple[tuple[str, int], ...]
    """Each kind of creature, and how many there are."""
    balance: Balance


def balance(request: Request, notify: Notify) -> tuple[list[BalancedEncounter], list[Problem]]:
    """The chosen encounters, and every problem."""
    project = open_project(request, [])
    selection = selection_of(project, request)
    if not selection.of("encounter") and not project.has_errors:
        project.problems.append(Problem(_NONE_NAMED if selection.by_name else _NO_ENCOUNTER))
    jobs = {}
    tally = SheetTally(project)
    for loaded in selection.of("encounter"):
        assert isinstance(loaded.entry, Encounter)
        if job := encounter_job(project, loaded, loaded.entry):
            try:
                tally.copies([job], 1)
            except RunTooLargeError:
                raise InputError(too_large(_WEIGH_LESS)) from None
            jobs[job] = loaded
    announce_analysis(project, jobs, notify)
    balanced = []
    for job, composed in compose_all(list(jobs), lambda composition: composition.balance).items():
        loaded = jobs[job]
        project.problems += job.problems(composed.findings)
        assert isinstance(job.recipe, EncounterSheet)
        assert composed.view
        file = loaded.raw.place.file
        balanced.append(
            BalancedEncounter(
                loaded.entry.name,
                system_of(job.recipe.system).title,
                f"{file.shown}:{file.line_of(loaded.raw.place.key)}",
                tuple((card.resolved.entry.name, count) for card, count in job.recipe.foes),
                composed.view,
            )
        )
    return balanced, project.reported()
