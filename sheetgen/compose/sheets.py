"""Which sheets print: encounters, screens or packed entries, and then the rules pages."""

from collections import defaultdict
from dataclasses import replace

from sheetgen.compose.encounter import EncounterSheet
from sheetgen.compose.lineup import encounter_job
from sheetgen.compose.pages import EntriesSheet, RulesSheet
from sheetgen.compose.products import Owners, PrintJob, SheetFile, entry_card
from sheetgen.compose.recipes import OwnedCard
from sheetgen.compose.screens import rules_on_screen, screen_jobs
from sheetgen.compose.selection import Selection
from sheetgen.compose.workload import SheetTally, check_entries, in_groups
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.systems.cinematic.rules import CHARTS_PAGE
from sheetgen.systems.general.model import Encounter, Screen
from sheetgen.systems.kinds import CARD_KINDS, RULES, RULES_PAGE_OF_KIND
from sheetgen.systems.registry import SYSTEMS

# Packed entries are laid out in runs, which bounds memory and lets workers and the cache share the work.
_ENTRIES_A_JOB = 32
# A run of very long entries ends sooner.
_BULK_A_JOB = 300_000


def sheet_files(project: ProjectReader, selection: Selection) -> list[SheetFile]:
    """One file, or none if there is nothing to put in it."""
    planned = selection.of("encounter") + selection.of("screen")
    jobs: list[PrintJob] = []
    tally = SheetTally(project)
    for loaded in planned:
        if isinstance(loaded.entry, Screen):
            jobs += tally.copies(screen_jobs(project, loaded), loaded.entry.count)
        elif isinstance(loaded.entry, Encounter) and (job := encounter_job(project, loaded, loaded.entry)):
            jobs += tally.copies([job], selection.copies(loaded))
    if planned:
        jobs += _packed_jobs(project, _decks_with_notes(selection, jobs))
    else:
        jobs += _packed_jobs(project, selection.of(*CARD_KINDS, "deck"))
    if not (planned and selection.by_name):
        jobs += _rules_jobs(project, selection, jobs)
    if not jobs:
        return []
    title = jobs[0].title if len(planned) == 1 else "Cheat sheets"
    return [SheetFile("sheet", title, jobs)]


def screen_files(project: ProjectReader, screens: list[LoadedEntry], system: str | None) -> list[SheetFile]:
    """One file of the screens alone, or none. `system` is for a screen that has none of its own."""
    jobs = []
    tally = SheetTally(project)
    for loaded in screens:
        jobs += tally.copies(screen_jobs(project, loaded, system), loaded.entry.count)
    if not jobs:
        return []
    title = screens[0].entry.name if len(screens) == 1 else "Screens"
    return [SheetFile("screen", title, jobs)]


def rules_files(project: ProjectReader, selection: Selection, system: str) -> list[SheetFile]:
    """One file of the rules pages alone: those that the entries need, or else the system's own."""
    fights = []
    for loaded in selection.of("encounter"):
        if isinstance(loaded.entry, Encounter) and (job := encounter_job(project, loaded, loaded.entry)):
            fights.append(job)
    without_screens = replace(
        selection, entries=[each for each in selection.entries if each.kind != "screen"]
    )
    jobs = _rules_jobs(project, without_screens, fights)
    if not jobs:
        house_rules = project.house_rules(project.standard_screen(system))
        jobs = [PrintJob("rules", SYSTEMS[system].title, RulesSheet(system, house_rules))]
    return [SheetFile("rules", "Rules", jobs)]


def _decks_with_notes(selection: Selection, jobs: list[PrintJob]) -> list[LoadedEntry]:
    """The decks whose notes are on no panel. A deck's own cards have no room for them."""
    on_panels = {loaded for job in jobs for loaded in job.owners.values()}
    return [deck for deck in selection.of("deck") if deck.entry.notes and deck not in on_panels]


def _packed_jobs(project: ProjectReader, entries: list[LoadedEntry]) -> list[PrintJob]:
    """The entries themselves in columns."""
    printed = [loaded for loaded in entries if loaded.entry.count]
    check_entries(project, printed)
    cards = []
    for loaded in printed:
        if card := entry_card(project, loaded):
            cards.append((loaded, card))
    runs = in_groups(cards, _ENTRIES_A_JOB, lambda each: project.bulk_of(each[0]) / _BULK_A_JOB)
    jobs = []
    for run in runs:
        owners = Owners()
        parts = []
        for loaded, card in run:
            parts.append(OwnedCard(owners.add(loaded), card))
        title = "Cheat sheet"
        if len(runs) > 1:
            title = f"{parts[0].card.resolved.entry.name} to {parts[-1].card.resolved.entry.name}"
        jobs.append(PrintJob("entries", title, EntriesSheet(tuple(parts)), owners[parts[0].owner], owners))
    return jobs


def _rules_jobs(project: ProjectReader, selection: Selection, jobs: list[PrintJob]) -> list[PrintJob]:
    """A page for each system in use; if its files have different house rules, one for each.

    A page that is on a screen is left out.
    """
    users = _users_of_rules_pages(project, selection, jobs)
    on_screens = set()
    for screen in selection.of("screen"):
        if screen.entry.count:
            on_screens |= {_variant(project, name, screen) for name in rules_on_screen(screen)}
    pages = []
    for name in (*SYSTEMS, CHARTS_PAGE):
        title = SYSTEMS[name].title if name in SYSTEMS else "The charts"
        variants: dict[tuple[str, str], LoadedEntry] = {}
        for loaded in users[name]:
            variants.setdefault(_variant(project, name, loaded), loaded)
        for variant, loaded in variants.items():
            if variant in on_screens:
                continue
            note = f"as in {loaded.raw.place.file.path.name}" if len(variants) > 1 else ""
            pages.append(PrintJob("rules", title, RulesSheet(name, project.house_rules(loaded), note)))
    return pages


def _variant(project: ProjectReader, page: str, loaded: LoadedEntry) -> tuple[str, str]:
    """What tells one rules page from another: its name, and its house rules as the entry has them."""
    return page, project.house_rules(loaded).table(RULES[page]).model_dump_json()


def _users_of_rules_pages(
    project: ProjectReader, selection: Selection, jobs: list[PrintJob]
) -> dict[str, list[LoadedEntry]]:
    """The entries that each rules page explains. Where a system has encounters, only they count."""
    uses: list[tuple[str, LoadedEntry]] = []
    for job in jobs:
        if isinstance(job.recipe, EncounterSheet) and job.entry:
            uses.append((job.recipe.system, job.entry))
    with_encounter = {page for page, _ in uses}
    for loaded in selection.of("creature", *RULES_PAGE_OF_KIND):
        page = RULES_PAGE_OF_KIND.get(loaded.kind, loaded.entry.system)
        if page and page not in with_encounter:
            uses.append((page, loaded))
    users = defaultdict(list)
    for page, loaded in uses:
        users[page].append(loaded)
    if project.print.charts != "none":
        for page, loaded in uses:
            if page in SYSTEMS and SYSTEMS[page].has_effect_charts:
                users[CHARTS_PAGE].append(loaded)
    return users
