"""Reading a workspace into valid entries, each with the house rules and the other entries that it needs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path

from sheetgen import files, limits
from sheetgen.problems import Finding, InputError, KeyPath, Problem, in_report_order, quoted, suggestion
from sheetgen.project.advice import advice_on_key
from sheetgen.project.book_index import BookIndex, edition_in_force
from sheetgen.project.book_problems import sift
from sheetgen.project.built_in_index import BuiltInIndex
from sheetgen.project.document import Document, RawEntry, read_document
from sheetgen.project.inheritance import Inheritance
from sheetgen.project.library import Library
from sheetgen.project.mentions import may_name
from sheetgen.project.name_index import NameIndex, check_entry_count
from sheetgen.project.settings import PrintSettings, print_settings
from sheetgen.project.shelf.book import Book
from sheetgen.project.variants import varied, without_foreign_keys
from sheetgen.project.workspace import Workspace
from sheetgen.source.fields import Model
from sheetgen.source.merging import fold_name, merge
from sheetgen.source.toml_file import parse_toml
from sheetgen.source.tree import Node
from sheetgen.source.validation import validate
from sheetgen.systems.context import HouseRules, ResolvedEntry
from sheetgen.systems.entries import Entry, Reference
from sheetgen.systems.kinds import RULES
from sheetgen.systems.registry import DEFAULT_SYSTEM, SYSTEMS

_CLOSE_ENOUGH = 0.75
# A value makes a cell, a row or a chart, which is about as much to lay out as so many characters.
_BULK_OF_A_VALUE = 20


@dataclass(frozen=True, eq=False)
class LoadedEntry:
    """A valid entry, and the way back to the lines that it was typed on."""

    raw: RawEntry
    entry: Entry
    node: Node
    books: tuple[Book, ...] = ()
    """The books that it is in or inherits from, the nearest first."""

    @property
    def kind(self) -> str:
        """Such as "creature" or "deck"."""
        return self.raw.kind

    def problem(self, finding: Finding) -> Problem:
        """A finding about this entry, with the file and line where its key was typed."""
        return self.node.place_of(finding.key).problem(finding.message, finding.severity)


class ProjectReader:
    """One run's reading of a workspace. `options` are print settings that override sheetgen.toml's.

    Reading never stops at a problem: each is added to `problems`, and the entry is left out.
    """

    def __init__(self, workspace: Workspace, options: Mapping[str, object]) -> None:
        self.workspace = workspace
        self.problems = list(workspace.problems)
        self._options = options
        self._settings = self._read_settings()
        self.print = self._print_settings(options)
        default_system = self._settings.system if self._settings else None
        self._built_in = BuiltInIndex(lambda document: self._house_rules_of([document]))
        books = BookIndex(self._settings, lambda document: self._house_rules_of([document]), self.problems)
        self.library = Library(books, self._built_in)
        self._names = NameIndex(workspace, default_system, self.library, self.problems)
        self._inheritance = Inheritance(self._names, self.problems)
        self._lists: dict[tuple[str, Document | str | None], list[LoadedEntry]] = {}
        self._loaded: dict[RawEntry, LoadedEntry | None] = {}
        self._rules_by_files: dict[tuple[Document, ...], tuple[Model, ...]] = {}
        self._given: dict[str, list[LoadedEntry]] = {}
        self._has_invalid: dict[tuple[str, str, Document | None], bool] = {}
        self._linked_bulk: dict[LoadedEntry, int] = {}
        self._mentioned: dict[tuple[LoadedEntry, ...], list[LoadedEntry]] = {}
        self.entries = self._load_selected()
        """The valid entries of the files that the run was given."""

    @property
    def has_errors(self) -> bool:
        """Whether any problem so far is more than a warning."""
        return any(problem.severity == "error" for problem in self.problems)

    def reported(self, strict: bool = False) -> list[Problem]:
        """The problems as the user is told them: in order, and with no more of a book's than matter."""
        return in_report_order(sift(self.problems, self.library.books.by_file), strict)

    def print_warning(self, key: str, message: str) -> Problem:
        """A warning about a print setting, on its line in sheetgen.toml unless an option gave it."""
        if self._options.get(key) is None and self._settings and self._settings.print:
            return self._settings.print.place_of((key,)).problem(message, "warning")
        return Problem(message, severity="warning")

    def house_rules(self, *entries: LoadedEntry) -> HouseRules:
        """The project's house rules, overlaid with those of each entry's file in turn."""
        rules = self._house_rules_of([loaded.raw.document for loaded in entries])
        if entries and any(book.info.edition == 2024 for book in entries[0].books):
            return replace(rules, spell_edition=2024)
        return rules

    def spell_edition(self, *entries: LoadedEntry) -> int:
        """The edition of the first entry's spells, under the house rules of them all."""
        rules = self.house_rules(*entries)
        return rules.spell_edition or edition_in_force(rules)

    def resolve(self, loaded: LoadedEntry, *within: LoadedEntry) -> ResolvedEntry[Entry] | None:
        """The entry with all that it needs, under the house rules of what it is printed `within`.

        None if a name in it means nothing, which is reported.
        """
        references = loaded.entry.references()
        linked = []
        linked_bulk = 0
        for reference in references:
            found = self.find(loaded, reference)
            if found:
                linked.append((reference.name, found.entry))
                linked_bulk += self._own_bulk(found)
        self._linked_bulk[loaded] = linked_bulk
        if len(linked) < len(references):
            return None
        peers = []
        for kind in loaded.entry.needs_every:
            peers += [peer.entry for peer in self._peers(kind, loaded)]
        for peer in self.mentioned_by(loaded, *within):
            # A spell may name a condition in its turn.
            peers += [peer.entry, *(further.entry for further in self.mentioned_by(peer))]
        return ResolvedEntry(loaded.entry, self.house_rules(loaded, *within), tuple(linked), tuple(peers))

    def bulk_of(self, loaded: LoadedEntry) -> int:
        """How much an entry has to print, in characters. Once it is resolved, what it names counts too."""
        return self._own_bulk(loaded) + self._linked_bulk.get(loaded, 0)

    def _own_bulk(self, loaded: LoadedEntry) -> int:
        values, characters = self._inheritance.sizes[loaded.raw]
        if not self.print.lore:
            characters -= len(loaded.entry.description)
        return characters + _BULK_OF_A_VALUE * values

    def mentioned_by(self, loaded: LoadedEntry, *within: LoadedEntry) -> list[LoadedEntry]:
        """The entries that an entry's text may name: its own file's, the project's, and then the books'.

        The test is loose, and the system decides. It spares a card from depending on every spell.
        """
        if (loaded, *within) not in self._mentioned:
            self._mentioned[loaded, *within] = self._find_mentioned(loaded, *within)
        return list(self._mentioned[loaded, *within])

    def _find_mentioned(self, loaded: LoadedEntry, *within: LoadedEntry) -> list[LoadedEntry]:
        mentioned = []
        in_books = []
        edition = self.spell_edition(loaded, *within)
        for kind, text in loaded.entry.mentions().items():
            for raw in self._names.every(kind):
                if may_name(text, raw.name) and self._names.system_of(raw) in (None, loaded.entry.system):
                    mentioned.append(raw)
            in_books += self.library.mentioned(text, kind, loaded.entry.system, edition)
        mentioned.sort(key=lambda raw: raw.document is not loaded.raw.document)
        own = {(raw.kind, fold_name(raw.name)) for raw in mentioned}
        mentioned += [raw for raw in in_books if (raw.kind, fold_name(raw.name)) not in own]
        return self._load_all(mentioned)

    def named_alone(self, name: str, kinds: Sequence[str], system: str | None) -> LoadedEntry | None:
        """What a name on the command line means, if it is in none of the given files.

        The project's own entry hides a book's, and is itself left out unless no path was given.
        """
        if own := self._own_entry(name, kinds, system):
            return None if self.workspace.paths else self._load(own)
        found = self.beyond(name, kinds, system)
        return self._load(found) if found else None

    def _own_entry(self, name: str, kinds: Sequence[str], system: str | None) -> RawEntry | None:
        for kind in kinds:
            for raw in self._names.every(kind):
                is_of_its_game = system is None or self._names.system_of(raw) in (None, system)
                if is_of_its_game and fold_name(raw.name) == fold_name(name):
                    return raw
        return None

    def beyond(self, name: str, kinds: Sequence[str], system: str | None) -> RawEntry | None:
        """A book's or a built-in entry that is named on the command line."""
        for game in self._games(system):
            if raw := self.library.find(name, kinds, game, self._stand_in(game)):
                return raw
        return None

    def remedy_beyond(self, name: str, kinds: Sequence[str], system: str | None) -> str:
        """For a name that was not found: the file or book that has it, a near name, or a book to add."""
        if own := self._own_entry(name, kinds, system):
            return f" The project has it in {own.place.file.shown}."
        books = self.library.books
        games = self._games(system)
        names = []
        for game in games:
            names += books.names(kinds, game, self.library.books_for(self.rules_file(game)))
        passed_over = books.why_passed_over(name, kinds, games[0])
        return passed_over or suggestion(name, names, _CLOSE_ENOUGH) or books.how_to_add(games[0], kinds)

    def how_to_vary(self, name: str, system: str | None) -> str:
        """For a name on the command line such as "Elite Wolf": how to make that variant. Else empty."""
        advice = (self._names.how_to_vary(name, self.rules_file(game), game) for game in self._games(system))
        return next(filter(None, advice), "")

    def full_text(self, spell: str, system: str | None, edition: int) -> LoadedEntry | None:
        """The book's spell that has the whole text of a built-in one."""
        raw = self.library.full_text(spell, system, edition)
        return self._load(raw) if raw else None

    def rules_file(self, system: str) -> Document:
        """The first of the given files that has rules for the system, or else an empty one."""
        return self._stand_in(system).document

    def _games(self, system: str | None) -> list[str]:
        """Where a name on the command line is looked for: in the project's games, or else in any."""
        if game := system or self.default_system:
            return [game]
        games = sorted(SYSTEMS, key=lambda name: name != DEFAULT_SYSTEM)
        return [name for name in games if name in self.systems_named] or games

    def find(self, asker: LoadedEntry, reference: Reference) -> LoadedEntry | None:
        """The entry that a name in another one means; or None, with the problem reported."""
        place = asker.node.place_of(reference.key)
        raw = self._names.resolve(reference.name, reference.kinds, asker.raw, place, asker.entry.system)
        if raw is None:
            return None
        return self._load(raw)

    def beside(self, loaded: LoadedEntry, kind: str) -> list[LoadedEntry]:
        """The entries of a kind in the same file."""
        document = loaded.raw.document
        if (kind, document) not in self._lists:
            self._lists[kind, document] = self._load_all(raw for raw in document.entries if raw.kind == kind)
        return list(self._lists[kind, document])

    def every(self, kind: str, system: str | None = None) -> list[LoadedEntry]:
        """The project's entries of a kind, less those that say that they are of another system."""
        if (kind, system) not in self._lists:
            entries = self._names.every(kind)
            if system:
                entries = [raw for raw in entries if self._names.system_of(raw) in (None, system)]
            self._lists[kind, system] = self._load_all(entries)
        return list(self._lists[kind, system])

    def has_invalid(self, kind: str, system: str, beside: LoadedEntry | None = None) -> bool:
        """Whether an error keeps one of a system's entries out of `every`, or else out of `beside`."""
        document = beside.raw.document if beside else None
        if (kind, system, document) not in self._has_invalid:
            self._has_invalid[kind, system, document] = any(
                raw.kind == kind and self._names.system_of(raw) in (None, system) and self._load(raw) is None
                for raw in (document.entries if document else self._names.every(kind))
            )
        return self._has_invalid[kind, system, document]

    def at_hand(self, kind: str, system: str) -> list[LoadedEntry]:
        """As `every`; but with no sheetgen.toml to make a folder a project, only in the files given."""
        if self._settings:
            return self.every(kind, system)
        if kind not in self._given:
            self._given[kind] = [loaded for loaded in self.entries if loaded.kind == kind]
        return [loaded for loaded in self._given[kind] if loaded.entry.system in (None, system)]

    def built_in_with_tag(
        self, asker: LoadedEntry, system: str, kinds: Sequence[str], tag: str
    ) -> list[LoadedEntry]:
        """A system's own entries that have a tag, each replaced by any of the user's with its name."""
        entries = self._built_in.with_tag(tag, kinds, system, asker.raw.document)
        return self._load_all(self._names.replacement(raw, kinds, asker.raw) for raw in entries)

    def standard_screen(self, system: str) -> LoadedEntry:
        """A screen with no panels, as if it were typed in the first file that has rules for the system."""
        loaded = self._load(self._stand_in(system))
        assert loaded
        return loaded

    def _stand_in(self, system: str) -> RawEntry:
        """An entry to ask for names where none does. It is the system's standard screen."""
        text = f'[screen]\nname = "{SYSTEMS[system].title} screen"\nsystem = "{system}"'
        (raw,) = read_document(parse_toml(text, self.workspace.root / "screen", "built-in screen")).entries
        documents = self._names.selected
        if len(documents) > 1:
            documents = [document for document in documents if not _has_edition_of_one_creature(document)]
        for document in documents:
            if system in document.rules and not document.broken:
                return replace(raw, document=document)
        return raw

    @property
    def default_system(self) -> str | None:
        """The system that sheetgen.toml names."""
        return self._names.default_system

    @property
    def systems_named(self) -> set[str | None]:
        """The systems of the files that the run was given, of their house rules, and of their entries."""
        names = {loaded.entry.system for loaded in self.entries}
        for document in self._names.selected:
            names.update([document.system, *document.rules])
        return names

    def image_path(self, loaded: LoadedEntry, key: KeyPath, typed: str) -> Path | None:
        """An image that an entry names; or None, with the problem reported, unless it is in the project."""
        place = loaded.node.place_of(key)
        try:
            return files.inside(typed, [place.file.path.parent, self.workspace.root], self.workspace.folders)
        except ValueError as error:
            self.problems.append(place.problem(f"cannot use the image {quoted(typed)}: {error}"))
            return None

    def _peers(self, kind: str, loaded: LoadedEntry) -> list[LoadedEntry]:
        """Every entry of a kind. One in the same file hides any other of its name."""
        own = self.beside(loaded, kind)
        own_names = {fold_name(peer.entry.name) for peer in own}
        return own + [peer for peer in self.every(kind) if fold_name(peer.entry.name) not in own_names]

    def _read_settings(self) -> Document | None:
        path = self.workspace.settings_file()
        if path is None:
            return None
        try:
            document = read_document(self.workspace.read(path))
        except InputError as error:
            self.problems += error.problems
            return None
        self.problems += document.problems
        return document

    def _print_settings(self, options: Mapping[str, object]) -> PrintSettings:
        typed = self._settings.print if self._settings else None
        return print_settings(typed, options, self.workspace.root, self.problems)

    def _house_rules_of(self, documents: Sequence[Document]) -> HouseRules:
        layers = tuple(document for document in (self._settings, *documents) if document and document.rules)
        if layers not in self._rules_by_files:
            self._rules_by_files[layers] = self._merge_rules(layers)
        return HouseRules(self._rules_by_files[layers], self.print.charts, self.print.tables == "full")

    def _merge_rules(self, layers: Sequence[Document]) -> tuple[Model, ...]:
        tables = []
        for name, model in RULES.items():
            nodes = [document.rules[name] for document in layers if name in document.rules]
            if not nodes:
                continue
            table = validate(reduce(merge, nodes), model, self.problems)
            if table:
                tables.append(table)
        return tuple(tables)

    def _load_selected(self) -> list[LoadedEntry]:
        entries = []
        copies = 0
        # House rules are checked even where no entry uses them.
        self._house_rules_of([])
        for document in self._names.selected:
            self._house_rules_of([document])
            for raw in document.entries:
                loaded = self._load(raw)
                if loaded:
                    entries.append(loaded)
                    copies += loaded.entry.count
                    check_entry_count(copies)
        return entries

    def _load_all(self, entries: Iterable[RawEntry]) -> list[LoadedEntry]:
        return [loaded for loaded in map(self._load, entries) if loaded]

    def _load(self, raw: RawEntry) -> LoadedEntry | None:
        if raw not in self._loaded:
            self._loaded[raw] = self._validate(raw)
        return self._loaded[raw]

    def _validate(self, raw: RawEntry) -> LoadedEntry | None:
        whole = self._inheritance.with_inherited_keys(raw)
        if whole is None:
            return None
        node, model = whole
        node = without_foreign_keys(node, model, self.problems)
        entry = validate(node, model, self.problems, partial(advice_on_key, raw.kind, model, node))
        if entry is not None:
            entry = varied(entry, node, self._inheritance.variant_askers(raw, model), self.problems)
        if len(self.problems) > limits.PROBLEMS:
            stop = f"stopped at the limit of {limits.PROBLEMS:,} problems. Mend these, and run it again."
            raise InputError(*in_report_order(self.problems), stop)
        if entry is None:
            return None
        return LoadedEntry(raw, entry, node, self._inheritance.books_behind(raw))


def _has_edition_of_one_creature(document: Document) -> bool:
    """As the copy of a book's caster has. That keeps its own spells, and says nothing of the project."""
    keys = [key for table in document.rules.values() for key in table.table or ()]
    return keys == ["edition"] and [raw.kind for raw in document.entries] == ["creature"]
