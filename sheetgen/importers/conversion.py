"""Turns other tools' creatures into TOML text. Nothing here reads or writes a file."""

from dataclasses import dataclass, replace

from sheetgen import limits
from sheetgen.file_names import FileNames
from sheetgen.importers.contract import BookCredit, Candidate, ReadOptions
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.detection import find_creatures
from sheetgen.importers.editions.phrases import join_filled
from sheetgen.importers.errors import (
    FileError,
    ForeignFileError,
    UnknownFormatError,
    UnreadableError,
    UnsupportedError,
)
from sheetgen.importers.fitting import fit_to_model
from sheetgen.importers.originals import FindCreatures, KnownCreature, Originals, name_key
from sheetgen.importers.repeats import CreatureProblem, without_repeats
from sheetgen.importers.writer import to_toml
from sheetgen.problems import InputError, Problem, listed, quoted
from sheetgen.source.decoding import check_size
from sheetgen.source.positions import key_lines, line_in
from sheetgen.systems.contract import AttackCheck
from sheetgen.systems.entries import Entry
from sheetgen.systems.registry import SYSTEM_CHOICE, SYSTEM_NAMES, system_of

TEXT_NAME = "<text>"
"""What problems call the text that was given to `import_text`."""

# So that the spell Shield and the item Shield have the same files in whatever order they come.
_KINDS_IN_FILE_NAMES = ("spell", "condition", "item")


@dataclass(frozen=True)
class FoundCreature:
    """A candidate, with the names of its file and its format."""

    file: str
    format: str
    candidate: Candidate


@dataclass(frozen=True)
class ConvertedCreature:
    """One creature as the text of a TOML file."""

    name: str
    toml: str
    file_name: str
    """A safe name for the file, such as "goblin-2.toml", that no other creature of its import has."""
    dropped: frozenset[str]
    """The names of the source's fields that were not carried over."""
    source_file: str
    source_warnings: tuple[Problem, ...]
    attack_check: AttackCheck
    extends: bool
    kind: str
    entry: Entry

    def warnings(self, toml_file: str) -> list[Problem]:
        """Its warnings: those placed in the source, then those placed in its TOML, under the given name."""
        warnings = list(self.source_warnings)
        # The attacks of a variant can be judged only beside its parent's, which `check` does.
        if self.attack_check.findings and not self.extends:
            lines = key_lines(self.toml)
            for finding in self.attack_check.findings:
                line = line_in(lines, ("creature", *finding.key))
                warnings.append(
                    _creature_warning(
                        self.kind, self.name, finding.message, self.source_file, toml_file, line
                    )
                )
        return warnings


@dataclass(frozen=True)
class TextImport:
    """The creatures of a text, and the problems with it."""

    creatures: tuple[ConvertedCreature, ...]
    problems: tuple[Problem, ...]
    """Each is placed in the given text, as TEXT_NAME, or in a creature's TOML, by its `file_name`."""


def import_text(text: str, system: str | None = None) -> TextImport:
    """Converts the creatures in text of any format that is not binary. Calls share no state.

    Bad text raises nothing: it gives problems, beside the creatures that could be read.
    `system` is the game of a spreadsheet that does not name its own. An unknown one raises ValueError.
    """
    if system is not None:
        system = SYSTEM_CHOICE.read(system, SYSTEM_NAMES)
    converter = Converter(ReadOptions(system), needs_all=True)
    try:
        converter.add_file(text.encode(errors="replace"), TEXT_NAME)
    except InputError as error:
        return TextImport((), error.problems)

    creatures = []
    for found in converter.found:
        if creature := converter.convert(found):
            creatures.append(creature)
            converter.problems += creature.warnings(creature.file_name)
    return TextImport(tuple(creatures), tuple(converter.finish()))


class Converter:
    """The state of one import. Add every file before converting, as one may credit another's creatures."""

    def __init__(
        self, options: ReadOptions, in_project: FindCreatures = lambda _name: [], *, needs_all: bool = False
    ) -> None:
        """`in_project` finds the creatures that will be beside those of this import.

        With `needs_all`, every skipped creature is an error, for callers that show no warnings.
        """
        self._needs_all = needs_all
        self.found: list[FoundCreature] = []
        self.books: dict[str, BookCredit] = {}
        self.dropped: set[str] = set()
        """Names for what the files have beside their creatures."""
        self.problems: list[Problem] = []
        self._options = options
        self._in_project = in_project
        self._originals = Originals(self._find_creatures)
        self._candidates: dict[str, list[Candidate]] = {}
        self._known: dict[str, list[KnownCreature]] = {}
        self._is_searching = False
        self._foreign_files: dict[str, list[str]] = {}
        self._file_names = FileNames()
        self._files_missing_books: list[str] = []

    def add_file(self, data: bytes, file: str, may_be_unknown: bool = False) -> bool:
        """Finds the creatures in a file's bytes, or notes the problem. `file` is its name in messages.

        Gives False, and notes nothing, for a file of no known format that `may_be_unknown`.
        Raises InputError when the import as a whole has too many creatures.
        """
        try:
            check_size(data, limits.IMPORT_BYTES, file)
            contents, warnings = find_creatures(
                data, file, replace(self._options, originals=self._originals.for_file())
            )
        except InputError as error:
            self.problems += error.problems
            return True
        except FileError as error:
            if may_be_unknown and isinstance(error, UnknownFormatError):
                return False
            if may_be_unknown and isinstance(error, ForeignFileError):
                self._foreign_files.setdefault(str(error), []).append(file)
                return True
            self.problems.append(Problem(str(error), file, error.line))
            return True

        if len(self.found) + len(contents.candidates) > limits.ENTRIES:
            message = f"this run is over the limit of {limits.ENTRIES:,} creatures. Import fewer at a time."
            raise InputError(*self.problems, Problem(message, file))
        for candidate in contents.candidates:
            self.found.append(FoundCreature(file, contents.format, candidate))
            self._candidates.setdefault(name_key(candidate.name), []).append(candidate)
        self.problems += warnings
        self.books.update(contents.books)
        self.dropped.update(contents.dropped)
        for warning in contents.warnings:
            self.problems.append(Problem(warning, file, severity="warning"))
        return True

    def convert(self, found: FoundCreature, checks_attacks: bool = True) -> ConvertedCreature | None:
        """Converts one of `self.found`, or notes why it is skipped and gives None."""
        candidate = found.candidate
        kind = candidate.kind
        try:
            creature = candidate.read()
            kind = creature.kind
            self._credit_book(creature, found.file)
            keys, entry = fit_to_model(creature)
        except UnreadableError as error:
            problem = _skipped(found, kind, str(error))
            if isinstance(error, UnsupportedError) and not self._needs_all:
                problem = replace(problem, severity="warning")
            self.problems.append(problem)
            return None

        warnings = [
            _creature_warning(kind, entry.name, text, found.file, found.file, candidate.line, candidate.page)
            for text in creature.warnings
        ]
        check = AttackCheck(has_chart=False)
        if checks_attacks and creature.kind == "creature":
            check = system_of(entry.system).load_views().check_attacks(entry)
        title = f"{entry.name} {kind}" if kind in _KINDS_IN_FILE_NAMES else entry.name
        return ConvertedCreature(
            name=entry.name,
            toml=to_toml(creature.system, keys, creature.kind),
            file_name=f"{self._file_names.stem(title)}.toml",
            dropped=frozenset(creature.dropped),
            source_file=found.file,
            source_warnings=tuple(warnings),
            attack_check=_without_what_is_said(check, creature),
            extends="extends" in keys,
            kind=creature.kind,
            entry=entry,
        )

    def finish(self) -> list[Problem]:
        """All the problems of the import, once every creature is converted. Those that repeat come once."""
        for cause, (first, *others) in self._foreign_files.items():
            also = f" The same goes for {len(others):,} more: {listed(others)}." if others else ""
            self.problems.append(Problem(f"passed over, as {cause}{also}", first, severity="warning"))
        message = "its book and licence are in another file. To keep them, import its Document.json with it."
        for file in dict.fromkeys(self._files_missing_books):
            self.problems.append(Problem(message, file, severity="warning"))
        return without_repeats(self.problems)

    def _find_creatures(self, name: str) -> list[KnownCreature]:
        """The creatures of that name that this import can read, or if there are none, the project's."""
        if self._is_searching:
            # A creature that is read for a search builds on another in its turn.
            return []
        key = name_key(name)
        if key not in self._known:
            self._is_searching = True
            self._known[key] = _readable(self._candidates.get(key, [])) or self._in_project(name)
            self._is_searching = False
        return self._known[key]

    def _credit_book(self, creature: ImportedCreature, file: str) -> None:
        if book := self.books.get(creature.book_key):
            page = str(creature.keys.get("source", ""))
            creature.keys["source"] = join_filled(", ", [book.title, page])
            creature.put("license", book.notice)
        elif creature.book_key:
            self._files_missing_books.append(file)


def _without_what_is_said(check: AttackCheck, creature: ImportedCreature) -> AttackCheck:
    """The check, less its findings at places that the format has already warned of."""
    findings = []
    for finding in check.findings:
        if creature.warned_keys.isdisjoint([finding.key[:1], finding.key[:2]]):
            findings.append(finding)
    return replace(check, findings=tuple(findings))


def _readable(candidates: list[Candidate]) -> list[KnownCreature]:
    known = []
    for candidate in candidates:
        try:
            creature = candidate.read()
            _, entry = fit_to_model(creature)
        except UnreadableError:
            continue
        if creature.kind != "creature":
            continue
        names = []
        for features in creature.features.values():
            names += [str(feature["name"]) for feature in features if "name" in feature]
        known.append(KnownCreature(entry.name, creature.system, tuple(names)))
    return known


def _skipped(found: FoundCreature, kind: str, cause: str) -> Problem:
    """The error for a creature that cannot be read. One with no name is told by its place."""
    candidate = found.candidate
    one = "an item" if kind == "item" else f"a {kind}"
    if candidate.name:
        name = quoted(candidate.name)
        who = f"{kind} {name}"
    elif candidate.number:
        name = f"number {candidate.number}"
        who = f"{one}, {name} in the file"
    else:
        name = f"the one on line {candidate.line}"
        who = one
    if candidate.page:
        who += f" on page {candidate.page}"
        name = f"{name if candidate.name else 'the one'} on page {candidate.page}"
    message = f"skipped {who}: {cause}"
    return CreatureProblem(
        message, found.file, candidate.line, creature=name, cause=cause, source=found.file, is_skipped=True
    )


def _creature_warning(
    kind: str, name: str, cause: str, source: str, file: str, line: int | None, page: int | None = None
) -> Problem:
    who = f"{quoted(name)} on page {page}" if page else quoted(name)
    message = f"{kind} {who}: {cause}"
    return CreatureProblem(message, file, line, "warning", creature=who, cause=cause, source=source)
