"""--only, --tag, --cr and --sort: which entries print, and in what order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path

from sheetgen import limits
from sheetgen.compose.lineup import lineup_of
from sheetgen.file_names import without_accents
from sheetgen.picks import Pick
from sheetgen.problems import InputError, Problem, Suggestions, quoted
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.regexes import regex
from sheetgen.source.decoding import decode, read_bytes
from sheetgen.source.merging import fold_name
from sheetgen.source.ratings import rating_number, read_rating_range
from sheetgen.systems.entries import Creature
from sheetgen.systems.kinds import CARD_KINDS, KIND_WORDS

_MOST_LOOKED_UP = 20
_MOST_UNMATCHED = 500
# The "10" of "Guard 10"
_DIGITS = regex(r"([0-9]+)")
# The "*" of "Goblin*"
_WILDCARD = regex(r"[*?\[]")


@dataclass(frozen=True)
class Filters:
    """What the user asked for. Repeats of one option widen the choice, and different options narrow it."""

    only: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    ratings: tuple[str, ...] = ()
    system: str | None = None
    """The game whose books --only looks in."""


@dataclass(frozen=True)
class Selection:
    """The entries that print."""

    entries: list[LoadedEntry]
    monsters: Mapping[LoadedEntry, LoadedEntry]
    """The creatures of encounters named by --only, each with the first of those that it is in.

    They get cards, but no place of their own on a sheet.
    """
    named: Mapping[str, list[LoadedEntry]]
    """What each --only matched."""
    picked: Mapping[LoadedEntry, int] = field(default_factory=dict)
    """The copies of each entry that was picked."""

    @property
    def by_name(self) -> bool:
        """Whether --only was given, or picks."""
        return bool(self.named or self.picked)

    def copies(self, loaded: LoadedEntry) -> int:
        """How many of an entry print."""
        return self.picked.get(loaded, loaded.entry.count)

    @cached_property
    def has_own_sheets(self) -> bool:
        """Whether it has an encounter or a screen, whose sheets print in place of the packed entries."""
        return bool(self.of("encounter", "screen"))

    def of(self, *kinds: str) -> list[LoadedEntry]:
        """The entries of those kinds."""
        return [loaded for loaded in self.entries if loaded.kind in kinds]


def select(project: ProjectReader, filters: Filters) -> Selection:
    """The entries that pass the filters, in order. A filter that matches nothing is reported."""
    entries = project.entries
    monsters = {}
    matches: dict[str, list[LoadedEntry]] = {}
    problems_before = len(project.problems)
    if filters.only:
        matches, known = _match_names(project, _expand_lists(filters.only), filters.system)
        names = [each.entry.name for each in known]
        named = _matching(
            project,
            "--only",
            matches,
            matches.__getitem__,
            names,
            lambda name: project.remedy_beyond(name, CARD_KINDS, filters.system),
            lambda name: project.how_to_vary(name, filters.system),
        )
        entries = [loaded for loaded in known if loaded in named]
        monsters = monsters_of(project, entries, besides=named)
    candidates = [*project.entries, *entries, *monsters]
    wanted = set(candidates)
    if filters.tags:
        by_tag = _Labels(candidates, lambda loaded: loaded.entry.tags)
        wanted &= _matching(project, "--tag", filters.tags, by_tag.exactly, by_tag.typed)
    if filters.ratings:
        wanted &= _matching(project, "--cr", filters.ratings, partial(_within_ratings, candidates), [])
    entries = [loaded for loaded in entries if loaded in wanted]
    monsters = {loaded: encounter for loaded, encounter in monsters.items() if loaded in wanted}
    is_explained = len(project.problems) > problems_before or project.has_errors
    if candidates and not entries and not monsters and not is_explained:
        message = "no entry matches all of --only, --tag and --cr together. Drop one of them."
        project.problems.append(Problem(message))
    return Selection(in_order(entries, project.print.sort), monsters, matches)


def select_picks(project: ProjectReader, picks: Sequence[Pick]) -> Selection:
    """The picked entries, wherever in the project or its books they are. One that is missing is reported."""
    picked = {}
    for pick in picks:
        if loaded := project.named_alone(pick.name, [pick.kind], pick.system):
            picked[loaded] = pick.copies
        elif not project.has_errors:
            missing = f"{KIND_WORDS[pick.kind].title} {quoted(pick.name)}"
            project.problems.append(Problem(f"the {missing} has been renamed or removed. Choose again."))
    entries = list(picked)
    monsters = monsters_of(project, entries, besides=set(entries))
    return Selection(in_order(entries, project.print.sort), monsters, {}, picked)


def in_order(entries: list[LoadedEntry], sort: str) -> list[LoadedEntry]:
    """The entries as typed ("file"), by "name", or by "cr" and then name."""
    if sort == "file":
        return entries
    by_name = sorted(entries, key=_alphabetical)
    if sort == "name":
        return by_name
    return sorted(by_name, key=lambda loaded: (_rating(loaded) is None, _rating(loaded) or 0))


def _alphabetical(loaded: LoadedEntry) -> list[str]:
    """A sort key that ignores accents, and puts "Guard 2" before "Guard 10"."""
    parts = _DIGITS.split(without_accents(fold_name(loaded.entry.name)))
    return [part.zfill(12) if part.isdigit() else part for part in parts]


class _Labels:
    """Entries by their names, or by their tags."""

    def __init__(self, entries: list[LoadedEntry], labels: Callable[[LoadedEntry], Sequence[str]]) -> None:
        self._entries: dict[str, list[LoadedEntry]] = defaultdict(list)
        typed = []
        for loaded in entries:
            for label in labels(loaded):
                typed.append(label)
                self._entries[fold_name(label)].append(loaded)
        self.typed = list(dict.fromkeys(typed))

    def exactly(self, label: str) -> list[LoadedEntry]:
        return self._entries.get(fold_name(label), [])

    def like(self, pattern: str) -> list[LoadedEntry]:
        """A name such as "Ogre [elite]" means itself before it is tried as a glob."""
        if self.exactly(pattern) or not _WILDCARD.search(pattern):
            return self.exactly(pattern)
        glob = fold_name(pattern)
        found = []
        for label, entries in self._entries.items():
            if fnmatchcase(label, glob):
                found += entries
        return found


def _matching(
    project: ProjectReader,
    option: str,
    values: Iterable[str],
    find: Callable[[str], list[LoadedEntry]],
    known: list[str],
    remedy_of_books: Callable[[str], str] = lambda value: "",
    how_to_make: Callable[[str], str] = lambda value: "",
) -> set[LoadedEntry]:
    """The entries that match any of an option's values."""
    # An entry with an error is missing from the list, and that error is the one to report.
    may_be_spoiled = any(problem.file and problem.severity == "error" for problem in project.problems)
    matched: set[LoadedEntry] = set()
    suggestions = Suggestions()
    for value in dict.fromkeys(values):
        matches = find(value)
        matched.update(matches)
        if not matches and not may_be_spoiled:
            may_look_up = len(project.problems) < _MOST_LOOKED_UP
            remedy = (how_to_make(value) if may_look_up else "") or suggestions.near(value, known)
            if not remedy:
                remedy = remedy_of_books(value) if may_look_up else ""
                remedy += f' Run "sheetgen {"check" if known else "find"}" to list the entries.'
            project.problems.append(Problem(f"no entry matches {option} {quoted(value)}.{remedy}"))
    return matched


def _match_names(
    project: ProjectReader, patterns: Sequence[str], system: str | None
) -> tuple[dict[str, list[LoadedEntry]], list[LoadedEntry]]:
    """What each pattern matches, and all the entries that were tried.

    A pattern that matches nothing in the given files may mean someone whom their encounters bring in, or
    else a book's entry.
    """
    known = list(project.entries)
    by_name = _Labels(known, lambda loaded: [loaded.entry.name])
    matches = {}
    for pattern in patterns:
        matches[pattern] = by_name.like(pattern)
        if not matches[pattern]:
            break
    else:
        return matches, known
    for loaded in project.entries:
        if loaded.kind == "encounter" and (lineup := lineup_of(project, loaded)):
            known += lineup.creatures + lineup.party
    known = list(dict.fromkeys(known))
    with_lineups = _Labels(known, lambda loaded: [loaded.entry.name])
    unmatched = 0
    for pattern in patterns:
        if unmatched == _MOST_UNMATCHED:
            message = f"stopped after {unmatched} names for --only that match no entry. Mend these first."
            project.problems.append(Problem(message))
            break
        matches[pattern] = matches.get(pattern) or by_name.like(pattern) or with_lineups.like(pattern)
        if not matches[pattern] and (beyond := project.named_alone(pattern, CARD_KINDS, system)):
            matches[pattern] = [beyond]
            known.append(beyond)
        unmatched += not matches[pattern]
    return matches, list(dict.fromkeys(known))


def monsters_of(
    project: ProjectReader, entries: list[LoadedEntry], besides: set[LoadedEntry]
) -> dict[LoadedEntry, LoadedEntry]:
    """The creatures of the encounters among the entries, each with the first encounter that it is in."""
    monsters: dict[LoadedEntry, LoadedEntry] = {}
    for loaded in entries:
        if loaded.kind != "encounter":
            continue
        for reference in loaded.entry.references():
            monster = project.find(loaded, reference) if reference.kinds == ("creature",) else None
            if monster and monster not in besides:
                monsters.setdefault(monster, loaded)
    return monsters


def _expand_lists(patterns: Sequence[str]) -> list[str]:
    """The patterns, with each "@list.txt" replaced by the names in that file."""
    names = []
    for pattern in patterns:
        if pattern.startswith("@"):
            names += _names_in(pattern[1:])
        else:
            names.append(pattern)
    return list(dict.fromkeys(names))


def _names_in(file: str) -> list[str]:
    text = decode(read_bytes(Path(file), limits.TOML_BYTES, file), file)
    names = [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]
    if not names:
        raise InputError(Problem("this list for --only is empty. Put one name on each line.", file))
    return names


def _within_ratings(entries: list[LoadedEntry], text: str) -> list[LoadedEntry]:
    lowest, highest = read_rating_range(text)
    found = []
    for loaded in entries:
        rating = _rating(loaded)
        if rating is not None and lowest <= rating <= highest:
            found.append(loaded)
    return found


def _rating(loaded: LoadedEntry) -> Fraction | None:
    if not isinstance(loaded.entry, Creature):
        return None
    return rating_number(loaded.entry.rating)
