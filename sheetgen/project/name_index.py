"""Which entry a name means. Files outside PATH are read only when a name needs them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

from sheetgen import files, limits
from sheetgen.problems import InputError, Problem, Suggestions, quoted
from sheetgen.project.advice import advice_on_variant, possible_bases
from sheetgen.project.document import Document, RawEntry, read_document
from sheetgen.project.library import Library
from sheetgen.project.workspace import Workspace
from sheetgen.source.merging import fold_name
from sheetgen.source.tree import Place
from sheetgen.systems.registry import SYSTEMS

_MOST_TIES_NAMED = 5
_MOST_NAMES_OFFERED = 12
# With more problems than this, no variant is looked for, as that goes through every name.
_MOST_PROBLEMS_WITH_ADVICE = 200
_CLOSE_ENOUGH_ALONE = 0.75
# Names less alike than this may well be two creatures, as "Goblin" and "Hobgoblin" are.
_ONLY_A_SLIP = 0.9
_WHOLE_PROJECT = object()
# Two games share these names and not their rules, so one game's "Fireball" never stands for another's.
_KINDS_OF_ONE_GAME = ("spell", "condition")


class _Scopes:
    """Entries by kind and name, within a scope: a file, a system or the whole project."""

    def __init__(self) -> None:
        self._entries: dict[tuple[object, str, str], list[RawEntry]] = defaultdict(list)

    def add(self, raw: RawEntry, scope: object) -> None:
        self._entries[scope, raw.kind, fold_name(raw.name)].append(raw)

    def find(self, name: str, kinds: Sequence[str], scope: object, asker: RawEntry) -> list[RawEntry]:
        """The first few entries of that name, other than the one that asks."""
        found = []
        for kind in kinds:
            for raw in self._entries.get((scope, kind, fold_name(name)), ()):
                if raw is not asker:
                    found.append(raw)
                if len(found) == _MOST_TIES_NAMED:
                    return found
        return found


class NameIndex:
    """The entries of a workspace, by name.

    `selected` has the files that the run was given. `default_system` is that of sheetgen.toml, for files
    that name none.
    """

    def __init__(
        self,
        workspace: Workspace,
        default_system: str | None,
        library: Library,
        problems: list[Problem],
    ) -> None:
        self._library = library
        self._built_in = library.built_in
        self.default_system = default_system
        self.selected: list[Document] = []
        self._workspace = workspace
        self._problems = problems
        self._seen: set[Path] = set()
        self._searched: dict[Path, list[Problem]] = {}
        self._real_folder: Callable[[Path], Path] = cache(Path.resolve)
        self._has_unreadable_file = False
        self._passed_over: list[Problem] = []
        self._by_file = _Scopes()
        self._known_names: dict[tuple[str, ...], list[str]] = {}
        self._suggestions = Suggestions()
        self._read_selected()

    def every(self, kind: str) -> list[RawEntry]:
        """The whole project's entries of a kind."""
        return self._by_kind[kind]

    def system_of(self, raw: RawEntry) -> str | None:
        """An entry's system, before anything is inherited."""
        return raw.system or self.default_system

    def resolve(
        self, name: str, kinds: Sequence[str], asker: RawEntry, place: Place, system: str | None
    ) -> RawEntry | None:
        """Looks in the asker's file, then in its system, the whole project, the books, and what is built in.

        A failure is reported at `place`.
        """
        if asker.document.book and (beyond := self._library.find(name, kinds, system, asker)):
            return beyond
        found = (
            self._by_file.find(name, kinds, asker.document, asker)
            or self._by_system.find(name, kinds, system, asker)
            or self._in_other_systems(name, kinds, asker, system)
        )
        is_of_no_use = _none_can_fight(found, asker, system) or self._all_extend_their_name(
            name, kinds, asker, found
        )
        if (not found or is_of_no_use) and (beyond := self._library.find(name, kinds, system, asker)):
            return beyond
        if len(found) == 1:
            return found[0]
        if found:
            self._problems.append(place.problem(_tie_message(name, found)))
        else:
            self._problems.append(place.problem(self._unknown_message(name, tuple(kinds), asker, system)))
        return None

    def replacement(self, built_in: RawEntry, kinds: Sequence[str], asker: RawEntry) -> RawEntry:
        """The user's entry that takes a built-in one's place, or else that one. No other game's does."""
        name = built_in.name
        in_file = self._by_file.find(name, kinds, asker.document, asker)
        found = (
            [raw for raw in in_file if self.system_of(raw) in (None, built_in.system)]
            or self._by_system.find(name, kinds, built_in.system, asker)
            or self._by_system.find(name, kinds, None, asker)
        )
        if len(found) > 1:
            self._problems.append(asker.place.problem(_tie_message(name, found)))
        return found[0] if found else built_in

    def how_to_vary(self, name: str, document: Document, system: str | None) -> str:
        """How to make a variant such as "Elite Wolf". Empty for any other name."""
        if len(self._problems) > _MOST_PROBLEMS_WITH_ADVICE or not possible_bases(name, system):
            return ""
        names = [raw.name for raw in self.every("creature") if self.system_of(raw) in (None, system)]
        names += self._library.books.names(["creature"], system, self._library.books_for(document))
        return advice_on_variant(name, system, names)

    def _in_other_systems(
        self, name: str, kinds: Sequence[str], asker: RawEntry, system: str | None
    ) -> list[RawEntry]:
        shared = [kind for kind in kinds if system is None or kind not in _KINDS_OF_ONE_GAME]
        of_one_game = [kind for kind in kinds if kind not in shared]
        found = self._by_system.find(name, shared, _WHOLE_PROJECT, asker)
        return found + self._by_system.find(name, of_one_game, None, asker)

    def _all_extend_their_name(
        self, name: str, kinds: Sequence[str], asker: RawEntry, found: Sequence[RawEntry]
    ) -> bool:
        """Whether the asker and its namesakes, as in two files, could only extend each other."""
        if asker.kind not in kinds:
            return False
        namesakes = [asker, *found]
        return all(fold_name(raw.name) == fold_name(raw.extends) == fold_name(name) for raw in namesakes)

    def _read_selected(self) -> None:
        copies = 0
        for path in self._workspace.paths:
            for file in self._new_files(path, self._problems):
                try:
                    document = self._read(file)
                except InputError as error:
                    self._problems += error.problems
                    continue
                self.selected.append(document)
                self._problems += document.problems
                copies += sum(map(_copies, document.entries))
                check_entry_count(copies)

    def _read(self, file: Path) -> Document:
        try:
            document = read_document(self._workspace.read(file))
        except InputError:
            self._has_unreadable_file = True
            raise
        for raw in document.entries:
            self._by_file.add(raw, document)
        return document

    def _new_files(self, path: Path, passed_over: list[Problem]) -> Iterator[Path]:
        """The files at a path that have not been read yet, and that do not link out of the project."""
        folder = path.resolve()
        if folder in self._searched:
            passed_over += self._searched[folder]
            return
        warnings = self._searched[folder] = []
        found = list(self._workspace.toml_files(path, warnings))
        passed_over += warnings
        for file in found:
            real = self._real_path(file)
            if real in self._seen:
                continue
            if real.is_relative_to(folder) or real.is_relative_to(self._workspace.root):
                self._seen.add(real)
                yield file
            else:
                message = "skipped: it links to a file outside the project. Copy that file in."
                self._problems.append(Problem(message, files.shown(file), severity="warning"))

    def _real_path(self, file: Path) -> Path:
        """As `resolve`, but each folder is resolved once, however many files it has."""
        if file.is_symlink():
            return file.resolve()
        return self._real_folder(file.parent) / file.name

    @cached_property
    def _by_kind(self) -> dict[str, list[RawEntry]]:
        """The first use reads the rest of the project."""
        documents = list(self.selected)
        # What lies outside PATH is worth a word only if a name is not found.
        for file in self._new_files(self._workspace.root, self._passed_over):
            try:
                documents.append(self._read(file))
            except InputError as error:
                first = error.problems[0]
                message = f"its entries cannot be used by other files: {first.message}"
                self._problems.append(Problem(message, first.file, first.line, "warning"))
        by_kind: dict[str, list[RawEntry]] = defaultdict(list)
        for document in sorted(documents, key=lambda document: self._real_path(document.file.path)):
            for raw in document.entries:
                by_kind[raw.kind].append(raw)
        return by_kind

    @cached_property
    def _by_system(self) -> _Scopes:
        scopes = _Scopes()
        for entries in self._by_kind.values():
            for raw in entries:
                scopes.add(raw, self.system_of(raw))
                scopes.add(raw, _WHOLE_PROJECT)
        return scopes

    def _names_of(self, kinds: tuple[str, ...]) -> list[str]:
        if kinds not in self._known_names:
            names: set[str] = set()
            for kind in kinds:
                names.update(raw.name for raw in self.every(kind) if raw.name)
            self._known_names[kinds] = sorted(names)
        return self._known_names[kinds]

    def _unknown_message(self, name: str, kinds: tuple[str, ...], asker: RawEntry, system: str | None) -> str:
        books = self._library.books
        passed_over = books.why_passed_over(name, kinds, system)
        if asker.kind in kinds and fold_name(name) == fold_name(asker.name):
            remedy = f" Name another {asker.kind}.{passed_over or books.how_to_add(system, kinds)}"
            return f"it extends itself, a cycle: {quoted(name)} -> {quoted(name)}.{remedy}"
        if (
            "creature" in kinds
            and not passed_over
            and (how := self.how_to_vary(name, asker.document, system))
        ):
            return f"no creature is named {quoted(name)}.{how}"
        names = self._names_of(kinds)
        if len(names) <= _MOST_NAMES_OFFERED and asker.kind in kinds:
            names = [other for other in names if other != asker.name]
        near = self._built_in_remedy(name, kinds, asker, system) or self._suggestions.near(name, names)
        remedy = passed_over or near
        are_few = 0 < len(names) <= _MOST_NAMES_OFFERED
        if are_few and not self._suggestions.near(name, names, cutoff=_CLOSE_ENOUGH_ALONE):
            remedy += f" The project has {', '.join(map(quoted, names))}."
        if self._has_unreadable_file:
            remedy += " It may be in a file that could not be read."
        elif self._passed_over:
            remedy += f" It may be in {self._passed_over[0].file}, which was {self._passed_over[0].message}"
        if not remedy:
            remedy = " Check the name, or add one to the project."
        if not (passed_over or self._suggestions.near(name, names, cutoff=_ONLY_A_SLIP)):
            remedy += books.how_to_add(system, kinds)
        wanted = kinds[0] if len(kinds) == 1 else "entry that can be printed here"
        return f"no {wanted} is named {quoted(name)}.{remedy}"

    def _built_in_remedy(self, name: str, kinds: tuple[str, ...], asker: RawEntry, system: str | None) -> str:
        """A book's or a built-in name that is very like this one, unless the project has one as well."""
        if self._suggestions.near(name, self._names_of(kinds), cutoff=_CLOSE_ENOUGH_ALONE):
            return ""
        if system is None:
            games = [game for game in SYSTEMS if self._built_in.find(name, kinds, game, asker.document)]
            if not games:
                return ""
            return f' To use the built-in one, set "system" to {" or ".join(map(quoted, games))}.'
        names = self._library.books.names(kinds, system, self._library.books_for(asker.document))
        for kind in kinds:
            names += [raw.name for raw in self._built_in.entries(kind, system, asker.document).values()]
        return self._suggestions.near(name, names, cutoff=_CLOSE_ENOUGH_ALONE)


def check_entry_count(entries: int) -> None:
    """Raises InputError if a run has more entries, copies counted, than the limit."""
    if entries > limits.ENTRIES:
        raise InputError(
            f"this run has more entries than the limit of {limits.ENTRIES:,}, copies counted. "
            'Print fewer files at a time, or lower "count".'
        )


def _none_can_fight(found: Sequence[RawEntry], asker: RawEntry, system: str | None) -> bool:
    """Whether an encounter has found only another game's entries, which it would have to refuse."""
    if asker.kind != "encounter" or system is None:
        return False
    return all(raw.system not in (None, system) and not raw.extends for raw in found)


def _copies(raw: RawEntry) -> int:
    """An entry's copies, as far as can be told before validation, which takes seconds at the limit."""
    count = raw.data.get("count")
    if type(count) is int and 1 <= count <= limits.ENTRIES:
        return count
    return 1


def _tie_message(name: str, found: Sequence[RawEntry]) -> str:
    places = [f"{raw.place.file.shown}:{raw.place.file.line_of(raw.place.key)}" for raw in found]
    return f"{quoted(name)} could mean the entry at {' or '.join(places)}. Rename one of them."
