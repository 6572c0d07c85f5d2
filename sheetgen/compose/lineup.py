"""Who takes part in an encounter: its creatures and its party, found and checked against its system."""

from dataclasses import dataclass, replace

from sheetgen.compose.encounter import EncounterSheet
from sheetgen.compose.products import Owners, PrintJob, art_of, entry_card
from sheetgen.compose.recipes import Owner
from sheetgen.problems import Finding, KeyPath, quoted
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.entries import Entry
from sheetgen.systems.general.model import Encounter
from sheetgen.systems.kinds import model_of

_NO_SYSTEM = 'it has no system. Put a line like system = "5e" at the top of the file.'
_NO_PARTY = "it has no party, so its sheet has no odds. Add a [[pc]] for each character."

_Named = tuple[LoadedEntry, KeyPath]
"""A creature or a character, and the key at which the encounter names it."""


@dataclass(frozen=True)
class Lineup:
    """The two sides of an encounter, and the game that they play."""

    system: str
    creatures: list[LoadedEntry]
    party: list[LoadedEntry]


def encounter_job(project: ProjectReader, loaded: LoadedEntry, encounter: Encounter) -> PrintJob | None:
    """The job that prints an encounter's sheet; or None, with the problems reported."""
    lineup = lineup_of(project, loaded)
    if lineup is None:
        return None
    if not lineup.party:
        project.problems.append(loaded.problem(Finding(_NO_PARTY)))
    return _job(project, loaded, encounter, lineup.system, lineup.creatures, lineup.party)


def lineup_of(project: ProjectReader, loaded: LoadedEntry) -> Lineup | None:
    """Who takes part in an encounter; or None, with the problems reported."""
    encounter = loaded.entry
    assert isinstance(encounter, Encounter)
    references = encounter.references()
    named: list[_Named] = []
    for reference in references:
        member = project.find(loaded, reference)
        if member:
            named.append((member, reference.key))
    if len(named) < len(references):
        return None
    creatures = [member for member, _ in named if member.kind == "creature"]
    system = encounter.system or _first_system(creatures)
    if system is None:
        project.problems.append(loaded.problem(Finding(_NO_SYSTEM, severity="error")))
        return None
    if encounter.party is None:
        party = _default_party(project, loaded, system)
        if party is None:
            return None
    else:
        party = [member for member, _ in named if member.kind == "pc"]
    misfits = [misfit(member, key, system) for member, key in named if not plays(member, system)]
    project.problems += map(loaded.problem, misfits)
    if misfits:
        return None
    return Lineup(system, creatures, party)


def _job(
    project: ProjectReader,
    loaded: LoadedEntry,
    encounter: Encounter,
    system: str,
    creatures: list[LoadedEntry],
    party: list[LoadedEntry],
) -> PrintJob | None:
    """None if a name in one of the creatures or characters, such as a weapon's, does not resolve."""
    owners = Owners()
    foes = []
    for creature, count in zip(creatures, encounter.creatures.values(), strict=True):
        card = entry_card(project, creature, loaded)
        if card:
            resolved = as_on_sheet(card.resolved, owners.add(creature), system)
            foes.append((replace(card, resolved=resolved), count))
    characters = []
    for member in party:
        character = project.resolve(member, loaded)
        if character:
            characters.append(as_on_sheet(character, owners.add(member), system))
    if len(owners) < len(creatures) + len(party):
        return None
    art = art_of(project, loaded)
    recipe = EncounterSheet(encounter, system, tuple(foes), tuple(characters), art, project.print.lore)
    return PrintJob("encounter", encounter.name, recipe, loaded, owners)


def as_on_sheet(resolved: ResolvedEntry[Entry], owner: Owner, system: str) -> ResolvedEntry[Entry]:
    """The entry in the encounter's system, and under a name that tells it apart in rows and messages."""
    _, name = owner
    return replace(resolved, entry=resolved.entry.model_copy(update={"name": name, "system": system}))


def _first_system(creatures: list[LoadedEntry]) -> str | None:
    for creature in creatures:
        if creature.entry.system:
            return creature.entry.system
    return None


def plays(member: LoadedEntry, system: str) -> bool:
    """Whether a creature or a character can take part in a fight of this system."""
    return member.entry.system in (None, system) and isinstance(member.entry, model_of(member.kind, system))


def _default_party(project: ProjectReader, encounter: LoadedEntry, system: str) -> list[LoadedEntry] | None:
    """The characters in the encounter's file, or else all those of its system.

    None if one of them has an error, as a verdict for the rest would be for the wrong party.
    """
    if project.has_invalid("pc", system, beside=encounter):
        return None
    if beside := [pc for pc in project.beside(encounter, "pc") if plays(pc, system)]:
        return beside
    if project.has_invalid("pc", system):
        return None
    return [pc for pc in project.every("pc", system) if plays(pc, system)]


def misfit(member: LoadedEntry, key: KeyPath, system: str) -> Finding:
    """The error for a creature or a character of another system."""
    theirs = f"{quoted(member.entry.name)} is for {member.entry.system or 'no system'}"
    return Finding(f'it is for {system}, but {theirs}. Give them the same "system".', key, "error")
