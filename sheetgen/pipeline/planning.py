"""From a request to a project, and from the project to what the run must make."""

from dataclasses import replace
from pathlib import Path

from sheetgen import bundled
from sheetgen.compose.cards import deck_files, entry_card_files, standard_deck_file
from sheetgen.compose.credits import with_credits
from sheetgen.compose.products import CardFile, Product, SheetFile
from sheetgen.compose.selection import Filters, Selection, select, select_picks
from sheetgen.compose.sheets import rules_files, screen_files, sheet_files
from sheetgen.compose.tents import tent_files
from sheetgen.compose.unprinted import unprinted_names, why_unprinted
from sheetgen.compose.workload import check_workload
from sheetgen.numbers import percent
from sheetgen.pipeline.outputs import FOLDER_FORMATS
from sheetgen.pipeline.request import Request
from sheetgen.problems import InputError, Problem
from sheetgen.project.reader import ProjectReader
from sheetgen.project.workspace import DEFAULT_PATH, EmptyWorkspace, TextWorkspace, Workspace, project_root
from sheetgen.systems.general.analysis.deck import DeckAnalysis
from sheetgen.systems.registry import DEFAULT_SYSTEM, SYSTEMS

_MOST_ODDS_LISTED = 20
_WANTED = {
    "cards": "creature, table or other entry that has a card",
    "deck": "deck",
    "screen": "screen",
    "tents": "character or encounter",
}
_NO_INPUT = 'there is no input/ folder here. Name a TOML file or a folder, or run "sheetgen init".'
_EXAMPLES = 'There is no input/ folder, so these are the bundled examples. "sheetgen init" starts your own.'


def open_project(request: Request, remarks: list[str]) -> ProjectReader:
    """Reads what the request names. With no path and no input/, `build` falls back on the examples."""
    workspace: Workspace
    if request.text is not None:
        workspace = TextWorkspace(request.text)
    elif request.picks:
        workspace = Workspace([], root=project_root(DEFAULT_PATH))
    elif request.paths or DEFAULT_PATH.exists():
        workspace = Workspace(request.paths or [DEFAULT_PATH], request.unsaved)
    elif request.command in ("deck", "screen", "rules"):
        workspace = EmptyWorkspace()
    elif request.command == "build":
        remarks.append(_EXAMPLES)
        workspace = Workspace([bundled.EXAMPLES], root=bundled.EXAMPLES.resolve())
    elif request.only:
        workspace = EmptyWorkspace()
    else:
        raise InputError(_NO_INPUT)
    return ProjectReader(workspace, request.options)


def selection_of(project: ProjectReader, request: Request) -> Selection:
    """The entries that the request picks, or else those that pass its filters."""
    if request.picks:
        return select_picks(project, request.picks)
    return select(project, Filters(request.only, request.tags, request.ratings, request.system))


def plan_products(project: ProjectReader, request: Request, remarks: list[str]) -> list[Product]:
    """The files that the command makes of the chosen entries. To have none is a problem."""
    selection = selection_of(project, request)
    products: list[Product] = []
    if request.command in ("build", "check", "cards"):
        products += entry_card_files(project, selection, with_sheets=request.command != "cards")
    if request.command in ("build", "check", "sheet"):
        products += sheet_files(project, selection)
    if request.command in ("build", "check"):
        products += deck_files(project, selection)
    if request.command == "deck":
        products += _plan_deck_command(project, selection, request.output, remarks)
    if request.command == "screen":
        products += _plan_screen_command(project, selection, request.system, remarks)
    if request.command == "tents":
        products += _plan_tents_command(project, selection, request)
    if request.command == "rules":
        products += rules_files(project, selection, request.system or _systems_in_use(project)[0])
    has_something_to_check = request.command == "check" and project.entries
    unprinted = unprinted_names(selection, request.command)
    if products or project.has_errors or has_something_to_check:
        project.problems += [Problem(message, severity="warning") for message in unprinted]
    else:
        project.problems += map(Problem, unprinted or [_nothing_to_print(selection, request)])
    check_workload(project, products)
    return with_credits(project, products)


def _nothing_to_print(selection: Selection, request: Request) -> str:
    """The message names an entry that was chosen, where that shows the cause."""
    wanted = _WANTED.get(request.command, "entry that prints")
    for loaded in selection.entries:
        if cause := why_unprinted(loaded, selection, request.command):
            return f"there is nothing to print: {cause}"
    remedy = 'Check the path and any filters, or run "sheetgen init" for examples.'
    return f"there is nothing to print: no {wanted} was found. {remedy}"


def _plan_deck_command(
    project: ProjectReader, selection: Selection, output: Path | None, remarks: list[str]
) -> list[CardFile]:
    """The project's decks, or else the standard one. They share a file if -o names one."""
    decks = deck_files(project, selection)
    if not decks and not any(loaded.kind == "deck" for loaded in project.entries) and not project.has_errors:
        remarks.append("No deck was found, so this is the standard critical deck.")
        decks = [standard_deck_file(project)]
    card_sets = tuple(deck.card_sets[0] for deck in decks)
    remarks += [_odds_of_draws(card_set.deck) for card_set in card_sets if card_set.deck]
    is_one_output = output is not None and (project.print.format in FOLDER_FORMATS or not output.is_dir())
    if is_one_output and len(decks) > 1:
        return [CardFile("decks", card_sets)]
    return decks


def _plan_screen_command(
    project: ProjectReader, selection: Selection, system: str | None, remarks: list[str]
) -> list[SheetFile]:
    """The project's screens, or else the standard one. With a `system`, no other game's screens count."""
    found = []
    for loaded in selection.picked or project.entries:
        if loaded.kind == "screen" and (system is None or loaded.entry.system in (None, system)):
            found.append(loaded)
    if found or project.has_errors:
        return screen_files(project, [loaded for loaded in selection.of("screen") if loaded in found], system)
    systems = [system] if system else _systems_in_use(project)
    games = " and ".join(SYSTEMS[name].title for name in systems)
    remedy = "" if system else " --system chooses the game."
    remarks.append(f"No screen was found, so this is the standard one for {games}.{remedy}")
    return screen_files(project, [project.standard_screen(name) for name in systems], system)


def _plan_tents_command(project: ProjectReader, selection: Selection, request: Request) -> list[CardFile]:
    """A tent is printed on one side, however the project's cards are."""
    if project.print.format == "tts":
        message = "tents cannot be made for Tabletop Simulator. Use --format pdf, png or html."
        project.problems.append(replace(project.print_warning("format", message), severity="error"))
    layout = "single" if project.print.layout == "single" else "fronts"
    project.print = project.print.model_copy(update={"layout": layout, "backs_first": False})
    return tent_files(project, selection, is_filtered=bool(request.only or request.tags or request.ratings))


def _systems_in_use(project: ProjectReader) -> list[str]:
    """The project's own system, or else those that its files name."""
    if project.default_system:
        return [project.default_system]
    return [name for name in SYSTEMS if name in project.systems_named] or [DEFAULT_SYSTEM]


def _odds_of_draws(analysis: DeckAnalysis) -> str:
    draws = analysis.draws[:_MOST_ODDS_LISTED]
    odds = ", ".join(f"{draw.name} {percent(analysis.chance(draw))}" for draw in draws)
    if len(analysis.draws) > len(draws):
        odds += " and more"
    return f"{analysis.deck.name}: {odds}."
