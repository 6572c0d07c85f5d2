"""How the text of each chosen creature was read."""

from dataclasses import dataclass

from sheetgen.compose.selection import Filters, select
from sheetgen.pipeline.planning import open_project
from sheetgen.pipeline.request import Request
from sheetgen.problems import Finding, Problem
from sheetgen.project.reader import LoadedEntry
from sheetgen.systems.explanation import Explanation
from sheetgen.systems.registry import system_of

_NO_SYSTEM = (
    'it has no system, so its text is not read. Put a line like system = "5e" at the top of the file.'
)


@dataclass(frozen=True)
class ExplainedCreature:
    """One creature, and where it is typed."""

    name: str
    game: str
    place: str
    explanation: Explanation | None
    """None in a game whose attacks are typed as numbers, and not read from text."""


def explain(request: Request) -> tuple[list[ExplainedCreature], list[Problem]]:
    """The chosen creatures, with those of any encounter that is chosen by name; and every problem."""
    project = open_project(request, [])
    selection = select(project, Filters(request.only, system=request.system))
    creatures = [*selection.of("creature"), *selection.monsters]
    if not creatures and not project.has_errors:
        project.problems.append(Problem(_nothing_to_explain(selection.entries, selection.by_name)))
    explained = []
    for loaded in creatures:
        if loaded.entry.system is None:
            project.problems.append(loaded.problem(Finding(_NO_SYSTEM)))
            continue
        system = system_of(loaded.entry.system)
        explain_creature = system.load_views().explain
        explanation = None
        if explain_creature and (resolved := project.resolve(loaded)):
            explanation = explain_creature(resolved)
            project.problems += map(loaded.problem, explanation.findings)
        file = loaded.raw.place.file
        place = f"{file.shown}:{file.line_of(loaded.raw.place.key)}"
        if book := loaded.raw.document.book:
            place = f"book {book.info.name}"
        explained.append(ExplainedCreature(loaded.entry.name, system.title, place, explanation))
    return explained, project.reported()


def _nothing_to_explain(entries: list[LoadedEntry], by_name: bool) -> str:
    if by_name and entries:
        kinds = ", ".join(dict.fromkeys(f"[[{loaded.kind}]]" for loaded in entries))
        return f"only a creature's text is read, and --only names no more than {kinds}. Name a creature."
    return "there is nothing to explain: no creature was found. Check the path."
