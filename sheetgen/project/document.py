"""The top level of a file: its default system, its house rules and its entries, not yet validated."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sheetgen import limits
from sheetgen.problems import InputError, Problem, described, quoted, suggestion
from sheetgen.project.advice import CLOSE_HEADING, unknown_heading
from sheetgen.project.settings import PrintSettings
from sheetgen.project.shelf.book import Book
from sheetgen.project.workspace import SETTINGS_FILE
from sheetgen.source.fields import Choice
from sheetgen.source.keys import canonical_key, is_users_own, match_key, spellings
from sheetgen.source.toml_file import TomlFile
from sheetgen.source.tree import Node, Place, given_twice, normalize_keys
from sheetgen.systems.entries import Entry
from sheetgen.systems.kinds import KINDS, RULES, model_of
from sheetgen.systems.registry import SYSTEM_CHOICE, read_system

FORMAT = 1
_TOP_LEVEL = ("system", "format", "rules", "print", *KINDS)
_SPELLINGS = spellings((*_TOP_LEVEL, "books"))


@dataclass(frozen=True, eq=False)
class RawEntry:
    """An entry as typed. `name`, `system` and `extends` are read early, to find what it inherits."""

    kind: str
    data: dict[str, Any]
    place: Place
    document: "Document"
    name: str
    own_system: str | None
    extends: str
    has_unknown_system: bool

    @property
    def system(self) -> str | None:
        """Its own system, or else its file's."""
        return self.own_system or self.document.system

    @property
    def is_broken(self) -> bool:
        """Its keys cannot be checked, for a reason that is among its document's problems."""
        return self.has_unknown_system or self.document.broken

    def place_of(self, key: str) -> Place:
        """Where a key was typed, in whatever spelling; or where the entry starts."""
        for typed in self.data:
            if canonical_key(typed, Entry) == key:
                return self.place / typed
        return self.place


@dataclass(eq=False)
class Document:
    """One file, sorted into its parts.

    `broken` means that no entry here can be trusted, because the file's system or format is wrong.
    """

    file: TomlFile
    system: str | None = None
    rules: dict[str, Node] = field(default_factory=dict)
    print: Node | None = None
    entries: list[RawEntry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    broken: bool = False
    books: list[tuple[str, Place]] | None = None
    """In sheetgen.toml, the names of the books to use, if it chooses."""
    book: Book | None = None
    """The book that holds it, if it is not the user's file."""


def read_document(file: TomlFile) -> Document:
    """Sorts a file's top-level keys into settings and entries, with the entries in the order typed."""
    document = Document(file, problems=list(file.warnings))
    given: set[str | None] = set()
    for typed, value in file.data.items():
        if is_users_own(typed) or typed == "$schema":
            continue
        key = match_key(typed, _SPELLINGS)
        place = Place(file, (typed,))
        if key and key in given and key not in KINDS:
            document.problems.append(place.problem(given_twice(typed, key)))
        else:
            _read_key(document, key, value, place)
        given.add(key)
    # TOML groups entries by kind, and only their lines tell how the kinds were mixed.
    if len({raw.place.key[0] for raw in document.entries}) > 1:
        document.entries.sort(key=lambda raw: file.line_of(raw.place.key))
    return document


def _read_key(document: Document, key: str | None, value: Any, place: Place) -> None:
    is_settings = document.file.path.name == SETTINGS_FILE
    if key in ("system", "format"):
        try:
            if key == "system":
                document.system = read_system(value)
            else:
                _check_format(value)
        except ValueError as error:
            document.broken = True
            document.problems.append(place.problem(f'"{key}" {error}'))
    elif key == "rules":
        _read_rules(document, value, place)
    elif key == "print" and is_settings:
        document.print = normalize_keys(
            value, PrintSettings, place._replace(owner="[print]"), document.problems
        )
    elif key == "books" and is_settings:
        _read_books(document, value, place)
    elif key and key in KINDS and not is_settings:
        document.entries += _raw_entries(document, key, value, place)
    else:
        document.problems.append(place.problem(_misplaced(str(place.key[0]), key, value, is_settings)))


def _check_format(value: object) -> None:
    if str(value) in (str(FORMAT), f"{FORMAT}.0"):
        return
    if type(value) is int and value > FORMAT:
        raise ValueError(f"is {value}, but this sheetgen reads format {FORMAT}. Upgrade sheetgen.")
    raise ValueError(
        f"must be {FORMAT} here, not {described(value)}. "
        f"The format of the output goes under [print] in {SETTINGS_FILE}."
    )


def _misplaced(typed: str, key: str | None, value: object, is_settings: bool) -> str:
    """The message for a top-level key that does not belong in this file."""
    if key == "print":
        return f"[print] is read only from {SETTINGS_FILE}. Move it there."
    if key == "books":
        return f'"books" is read only from {SETTINGS_FILE}. Move it to the top of that file.'
    if key:
        return f"{SETTINGS_FILE} holds only settings. Move this {key} to another file."
    if is_settings and canonical_key(typed, PrintSettings):
        return f"{quoted(typed)} is a print setting. Put a line [print] above it."
    if isinstance(value, dict) or (isinstance(value, list) and value and isinstance(value[0], dict)):
        return unknown_heading(typed, is_list=isinstance(value, list))
    if canonical_key(typed, model_of("creature", None)):
        return f"{quoted(typed)} belongs to an entry. Put a line like [[creature]] above it."
    remedy = suggestion(typed, _TOP_LEVEL, CLOSE_HEADING) or f" A file holds {', '.join(KINDS)}."
    return f"unknown key {quoted(typed)}.{remedy}"


def _read_books(document: Document, value: Any, place: Place) -> None:
    names = value if isinstance(value, list) else [value]
    if all(isinstance(name, str) for name in names):
        document.books = [(name, place) for name in names]
    else:
        document.problems.append(place.problem('"books" must be a list of names, such as ["srd-2014"].'))


def _read_rules(document: Document, value: Any, place: Place) -> None:
    if not isinstance(value, dict):
        document.problems.append(place.problem('"rules" must be tables, such as [rules.cinematic].'))
        return
    for typed, table in value.items():
        if is_users_own(typed):
            continue
        try:
            name = Choice(SYSTEM_CHOICE.spellings).read(typed, tuple(RULES))
        except ValueError as error:
            document.problems.append((place / typed).problem(f'the name after "rules." {error}'))
            continue
        if name in document.rules:
            document.problems.append((place / typed).problem(given_twice(typed, name)))
        else:
            owned = (place / typed)._replace(owner=f"[rules.{name}]")
            document.rules[name] = normalize_keys(table, RULES[name], owned, document.problems)


def _raw_entries(document: Document, kind: str, value: Any, place: Place) -> Iterator[RawEntry]:
    """The entries of one `[kind]` table, or of every `[[kind]]`."""
    if not isinstance(value, list):
        tables = [(value, place)]
    elif len(value) > limits.ENTRIES:
        message = f"this file has more entries than the limit of {limits.ENTRIES:,}. Split it up."
        raise InputError(Problem(message, place.file.shown))
    else:
        tables = [(data, place / number) for number, data in enumerate(value)]
    for data, table_place in tables:
        if isinstance(data, dict):
            yield _raw_entry(document, kind, data, table_place)
        else:
            message = f"each {kind} is a table. Start it with a line [[{kind}]]."
            document.problems.append(table_place.problem(message))


def _raw_entry(document: Document, kind: str, data: dict[str, Any], place: Place) -> RawEntry:
    as_typed = {canonical_key(key, Entry): key for key in data}
    name = _early_text(data.get(as_typed.get("name", "name")))
    parent = _early_text(data.get(as_typed.get("extends", "extends")))
    owner = f"{kind} {quoted(name)}" if name else kind
    place = place._replace(owner=owner)
    system = None
    has_unknown_system = False
    if "system" in as_typed:
        try:
            system = read_system(data[as_typed["system"]])
        except ValueError as error:
            has_unknown_system = True
            document.problems.append((place / as_typed["system"]).problem(f'"system" {error}'))
    return RawEntry(kind, data, place, document, name, system, parent, has_unknown_system)


def _early_text(value: object) -> str:
    """A name, read before validation. Nothing for a value of the wrong type, which validation reports."""
    if isinstance(value, list | dict | bool | None):
        return ""
    return " ".join(str(value).split())
