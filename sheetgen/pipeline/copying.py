"""`copy`: a book's entry, written into the project."""

from pathlib import Path

from sheetgen import files
from sheetgen.file_names import slug
from sheetgen.pipeline.finding import read_kind, workspace_here
from sheetgen.pipeline.request import Written
from sheetgen.problems import InputError, Problem, quoted, suggestion
from sheetgen.project import toml_edits
from sheetgen.project.document import RawEntry, read_document
from sheetgen.project.reader import ProjectReader
from sheetgen.project.workspace import DEFAULT_PATH
from sheetgen.source.folding import fold_name
from sheetgen.source.toml_file import parse_toml
from sheetgen.source.tree import normalize_keys
from sheetgen.systems.kinds import KINDS, model_of

_RULES_OF_2024 = (
    "\n# It is from a book of 2024, and casts the spells of that edition.\n[rules.5e]\nedition = 2024\n"
)


@files.refusals_as_input_errors()
def copy_entry(
    name: str, folder: Path | None, system: str | None, kind: str | None, book: str | None
) -> Written:
    """Writes the entry that the name means beyond the project, or else the one in `book`."""
    project = ProjectReader(workspace_here(), {})
    kinds = [read_kind(kind, set())] if kind else KINDS
    if book:
        raw = _in_book(project, name, list(kinds), system, book)
    elif found := project.beyond(name, kinds, system):
        raw = found
    else:
        remedy = project.remedy_beyond(name, kinds, system) or ' "sheetgen find" searches the books.'
        errors = [problem for problem in project.problems if problem.key[:1] == ("books",)]
        raise InputError(*errors, f"no book has an entry named {quoted(name)}.{remedy}")
    if folder is None:
        folder = project.workspace.root / DEFAULT_PATH if project.workspace.settings_file() else DEFAULT_PATH
    path = folder / f"{slug(raw.name)}.toml"
    data = text_of_copy(project, raw).encode()
    origin = raw.document.book.info.name if raw.document.book else "the built-in entries"
    what = f"the {raw.kind} {quoted(raw.name)} from {origin}"
    if path.exists() or path.is_symlink():
        # A copy that lacks only the book's credit has not been edited.
        unedited = (data, _toml_of(raw).encode())
        if path.is_file() and path.stat().st_size in map(len, unedited) and path.read_bytes() in unedited:
            return Written(path, f"{what} is already here.")
        message = (
            "this file exists, and differs from the book's entry. Rename it, or choose a folder with -o."
        )
        raise InputError(Problem(message, files.shown(path)))
    if path.resolve().is_relative_to(project.workspace.root):
        _refuse_namesake(project, raw)
    with files.Staging() as staging:
        staging.add(path, data)
    return Written(path, f"{what}, for you to edit.")


def _in_book(project: ProjectReader, name: str, kinds: list[str], system: str | None, typed: str) -> RawEntry:
    books = project.library.books
    book = books.catalog.named(fold_name(typed))
    if book is None:
        remedy = suggestion(typed, [each.info.name for each in books.catalog.books])
        raise InputError(
            f'the book {quoted(typed)} is not on the shelf.{remedy} "sheetgen books" lists them.'
        )
    for game in [system] if system else [entry.system for entry in book.find(name, kinds)]:
        for raw in books.find(name, kinds, game, [book]):
            return raw
    remedy = suggestion(name, books.names(kinds, system or book.info.system, [book]))
    raise InputError(f"the book {quoted(typed)} has no entry named {quoted(name)}.{remedy}")


def _refuse_namesake(project: ProjectReader, raw: RawEntry) -> None:
    """Two entries of one name would leave every encounter that has it in doubt."""
    for loaded in project.every(raw.kind, raw.system):
        if fold_name(loaded.entry.name) == fold_name(raw.name):
            message = "the project has it here already. Rename this one, or copy to a folder outside it."
            raise InputError(loaded.raw.place.problem(message))


def text_of_copy(project: ProjectReader, raw: RawEntry) -> str:
    """A book's or a built-in entry as a file of the project's own, which keeps the book's credit."""
    text = _toml_of(raw)
    book = raw.document.book
    kept: dict[str, object] = {}
    if raw.kind == "spell" and book is None:
        # A built-in spell's card has a book's whole text, which the copy must not lose.
        edition = project.library.books.edition(project.rules_file("5e"))
        if whole := project.full_text(raw.name, raw.system, edition):
            book, kept = whole.raw.document.book, {"text": vars(whole.entry).get("text")}
    if book is None:
        return text
    kept |= {"source": book.info.title, "license": book.info.attribution}
    file = parse_toml(text, project.workspace.root / "copy.toml", raw.name)
    copy = read_document(file).entries[0]
    table = normalize_keys(copy.data, model_of(raw.kind, raw.system), copy.place, [])
    typed = table.plain()
    lacking = {key: value for key, value in kept.items() if value and not typed.get(key)}
    return toml_edits.with_values(file, table, lacking) if lacking else text


def _toml_of(raw: RawEntry) -> str:
    """The text of a file that holds only this entry of a book, or this built-in one."""
    document = raw.document
    if document.book is None:
        heading = f"[[{raw.kind}]]"
        tables = document.file.text.split(f"\n{heading}\n")[1:]
        own = tables[int(raw.place.key[1])].split("\n[[")[0].rstrip()
        return f'system = "{raw.system}"\n\n{heading}\n{own}\n'
    text = document.file.text
    casts = raw.kind == "creature" and "spellcasting" in text.casefold()
    if casts and document.book.info.edition == 2024 and "5e" not in document.rules:
        return text + _RULES_OF_2024
    return text
