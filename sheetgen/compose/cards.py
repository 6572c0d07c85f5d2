"""Which cards print: one file of entries' cards, and a file for each deck."""

from collections.abc import Mapping
from dataclasses import replace

from sheetgen.compose.products import CardFile, CardSet, PrintJob, art_of, entry_card
from sheetgen.compose.recipes import Art, DeckFace, EntryCard
from sheetgen.compose.selection import Selection, in_order, monsters_of
from sheetgen.compose.workload import check_entries
from sheetgen.file_names import FileNames, slug
from sheetgen.problems import KeyPath
from sheetgen.project.name_index import check_entry_count
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.source.merging import fold_name
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.general.analysis.deck import DeckAnalysis, analyse_deck
from sheetgen.systems.general.blocks.deck import back_card, draw_card
from sheetgen.systems.general.model import Deck
from sheetgen.systems.kinds import CARD_KINDS
from sheetgen.systems.registry import system_of

_STANDARD_DECK = {"name": "Critical Effects", "preset": "criticals"}


def entry_card_files(project: ProjectReader, selection: Selection, with_sheets: bool) -> list[CardFile]:
    """One file, or none if nothing has a card. `with_sheets` says whether the encounters print too."""
    monsters = _monsters_brought(project, selection, with_sheets)
    chosen = selection.of(*CARD_KINDS, "pc") if selection.by_name else selection.of(*CARD_KINDS)
    check_entries(project, filter(selection.copies, chosen))
    cards = []
    spells: dict[str, PrintJob] = {}
    for loaded in in_order([*chosen, *monsters], project.print.sort):
        copies = 1 if loaded in monsters else selection.copies(loaded)
        # Under its encounter's house rules, a monster's card agrees with the sheet.
        within = [monsters[loaded]] if loaded in monsters else []
        if copies and (recipe := entry_card(project, loaded, *within)):
            job = PrintJob(loaded.kind, loaded.entry.name, recipe, loaded)
            if loaded.kind == "spell" and project.library.built_in.has(loaded.raw):
                edition = project.library.books.edition(project.rules_file("5e"))
                job = _with_full_text(project, job, recipe, edition)
            cards.append((job, copies))
            if project.print.spells and loaded.kind == "creature":
                spells |= _spell_jobs(project, loaded, recipe, within)
    printed = {job.entry for job, _ in cards}
    for _, job in sorted(spells.items()):
        if job.entry is None or job.entry not in printed:
            cards.append((job, 1))
    if not cards:
        return []
    return [CardFile("cards", (CardSet("Cards", tuple(cards)),))]


def _monsters_brought(
    project: ProjectReader, selection: Selection, with_sheets: bool
) -> Mapping[LoadedEntry, LoadedEntry]:
    """The monsters that get a card for being in an encounter, each with that encounter.

    Those are all the monsters of one that --only names, and else those that are not in the given files.
    """
    if selection.by_name:
        return selection.monsters
    encounters = [loaded for loaded in selection.of("encounter") if loaded.entry.count]
    first_new = len(project.problems)
    monsters = monsters_of(project, encounters, besides=set(project.entries))
    if not with_sheets:
        # A fault in an encounter that is not printed does not keep the other cards from printing.
        faults = project.problems[first_new:]
        project.problems[first_new:] = [replace(fault, severity="warning") for fault in faults]
    return monsters


def _spell_jobs(
    project: ProjectReader, creature: LoadedEntry, card: EntryCard, within: list[LoadedEntry]
) -> dict[str, PrintJob]:
    """A job for each spell of a creature, by a key that sorts them by name and tells namesakes apart."""
    spells_of = system_of(creature.entry.system).load_views().spells_of
    if spells_of is None:
        return {}
    own = project.mentioned_by(creature, *within)
    jobs = {}
    for spell in spells_of(card.resolved):
        loaded = next((other for other in own if other.entry is spell), None)
        art = art_of(project, loaded) if loaded else Art()
        recipe = EntryCard("spell", ResolvedEntry(spell), art, project.print.lore)
        key = f"{fold_name(spell.name)} {spell.model_dump_json()}"
        jobs[key] = PrintJob("spell", spell.name, recipe, loaded)
        if loaded is None:
            jobs[key] = _with_full_text(project, jobs[key], recipe, project.spell_edition(creature, *within))
    return jobs


def _with_full_text(project: ProjectReader, job: PrintJob, card: EntryCard, edition: int) -> PrintJob:
    """A built-in spell's job, with a book's whole text under our facts, if a book has it."""
    spell = card.resolved.entry
    in_book = project.full_text(spell.name, spell.system, edition)
    text = vars(in_book.entry).get("text") if in_book else None
    if not in_book or not text or vars(spell).get("text"):
        return job
    resolved = replace(card.resolved, entry=spell.model_copy(update={"text": text}))
    return replace(
        job, recipe=replace(card, resolved=resolved), books=tuple(book.info for book in in_book.books)
    )


def deck_files(project: ProjectReader, selection: Selection) -> list[CardFile]:
    """A file for each deck."""
    names = FileNames()
    decks = []
    count = sum(loaded.entry.count for loaded in project.entries if loaded.kind != "deck")
    for loaded in selection.of("deck"):
        if not isinstance(loaded.entry, Deck) or not selection.copies(loaded):
            continue
        analysis = analyse_deck(loaded.entry.model_copy(update={"count": selection.copies(loaded)}))
        project.problems += map(loaded.problem, analysis.findings)
        card_set = _deck_cards(analysis, project, loaded)
        decks.append(CardFile(f"deck-{names.stem(card_set.title)}", (card_set,)))
        count += sum(copies for _, copies in card_set.cards)
        check_entry_count(count)
    return decks


def standard_deck_file(project: ProjectReader) -> CardFile:
    """The critical deck that prints when a project has no deck."""
    card_set = _deck_cards(analyse_deck(Deck.model_validate(_STANDARD_DECK)), project, None)
    return CardFile(f"deck-{slug(card_set.title)}", (card_set,))


def _deck_cards(analysis: DeckAnalysis, project: ProjectReader, loaded: LoadedEntry | None) -> CardSet:
    deck = analysis.deck

    def art(icon: str, image: str, key: KeyPath = (), image_key: str = "image") -> Art:
        path = None
        if image and loaded:
            path = project.image_path(loaded, (*key, image_key), image)
        return Art(icon, path, key, image_key)

    cards = []
    for draw in analysis.draws:
        has_own_art = draw.icon or draw.image
        face_art = art(draw.icon, draw.image, draw.key) if has_own_art else Art(deck.icon)
        face = DeckFace(draw_card(analysis, draw), face_art)
        job = PrintJob("deck", draw.name, face, loaded, characters=len(draw.text))
        cards.append((job, draw.count * deck.count))
    if deck.back.lower() == "none":
        return CardSet(deck.name, tuple(cards), analysis)
    if deck.back.lower() in ("title", ""):
        back_art = art(deck.icon, deck.image)
    else:
        back_art = art(deck.icon, deck.back, image_key="back")
    back = PrintJob("deck", deck.name, DeckFace(back_card(analysis), back_art), loaded, characters=0)
    return CardSet(deck.name, tuple(cards), analysis, back)
