"""What `find` searches: the project here, if there is one, and its books."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen.problems import InputError, Problem, quoted, suggestion
from sheetgen.project.search import SearchResult, best_first, entries_of, within_ratings
from sheetgen.project.shelf.catalog import read_catalog
from sheetgen.project.shelf.order import USUAL_EDITION, by_edition
from sheetgen.project.workspace import DEFAULT_PATH, SETTINGS_FILE, EmptyWorkspace, Workspace, project_root

_MOST_QUERY_CHARACTERS = 200


def find(
    words: str, system: str | None, ratings: Sequence[str], kind: str | None
) -> tuple[list[SearchResult], list[Problem]]:
    """The entries that match, best first; and warnings of what could not be searched."""
    if len(words) > _MOST_QUERY_CHARACTERS:
        raise InputError(f"the words are over the limit of {_MOST_QUERY_CHARACTERS} characters. Use fewer.")
    workspace = workspace_here()
    games: set[str | None] = set()
    if workspace.paths or workspace.settings_file():
        entries, games, problems = _in_project(workspace)
    else:
        catalog = read_catalog()
        problems = list(catalog.problems)
        entries = list(entries_of(by_edition(catalog.books, USUAL_EDITION), problems))
    if kind:
        kind = read_kind(kind, {entry.kind for entry in entries})
        entries = [entry for entry in entries if entry.kind == kind]
    if system:
        entries = [entry for entry in entries if entry.system in (None, system)]
    if ratings:
        entries = within_ratings(entries, ratings)

    def is_of_another_game(entry: SearchResult) -> bool:
        return entry.system not in games

    # The project's games come first among equal matches, and with no words all matches are equal.
    found = best_first(sorted(entries, key=is_of_another_game), words)
    return found if words.strip() else sorted(found, key=is_of_another_game), problems


def workspace_here() -> Workspace:
    """The project that the current folder is in, which may be only an input/ folder, or nothing."""
    if DEFAULT_PATH.is_dir() and not (project_root(Path()) / SETTINGS_FILE).is_file():
        return Workspace([DEFAULT_PATH])
    return EmptyWorkspace()


def read_kind(typed: str, known: set[str]) -> str:
    """A kind of entry, in any case or in the plural. The systems are asked only if it is not `known`."""
    kind = typed.casefold().removesuffix("s").replace("monster", "creature")
    if kind in known:
        return kind
    from sheetgen.systems.kinds import KINDS

    if kind not in KINDS:
        remedy = suggestion(typed, KINDS) or f" The kinds are {', '.join(KINDS)}."
        raise InputError(f"there is no kind of entry {quoted(typed)}.{remedy}")
    return kind


def _in_project(workspace: Workspace) -> tuple[list[SearchResult], set[str | None], list[Problem]]:
    """The entries, the games that the project plays, and warnings."""
    from sheetgen.project.reader import ProjectReader
    from sheetgen.systems.entries import Creature
    from sheetgen.systems.kinds import KINDS

    project = ProjectReader(workspace, {})
    entries = []
    for kind in KINDS:
        for loaded in project.every(kind):
            entry = loaded.entry
            cr, about = (entry.rating, entry.kind) if isinstance(entry, Creature) else ("", "")
            entries.append(SearchResult(entry.name, kind, entry.system, cr or None, None, about, entry.tags))
    problems = list(project.library.books.catalog.problems)
    games = {None, project.default_system, *(entry.system for entry in entries)}
    entries += entries_of(project.library.books_for(project.rules_file("5e")), problems)
    if project.has_errors:
        message = 'the project has errors, so some entries may be missing. "sheetgen check" lists them.'
        problems.append(Problem(message, severity="warning"))
    return entries, games, problems
