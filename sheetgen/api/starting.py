"""For the app: the files of a new project, and the shelf of books. Nothing here is public."""

from pathlib import Path

from sheetgen.api.editing import RULES_PREFIX, SETTINGS_FILE, EditableFile
from sheetgen.problems import InputError
from sheetgen.project.shelf.catalog import read_catalog
from sheetgen.project.shelf.catalog import shelf_folder as shelf_folder
from sheetgen.project.shelf.offers import OFFERS as OFFERS
from sheetgen.project.shelf.offers import offer_named as offer_named
from sheetgen.project.shelf.order import USUAL_EDITION, by_edition
from sheetgen.project.starter import starter_files, write_new


def write_project(folder: Path, system: str, edition: int | None) -> None:
    """Starts a project whose settings name its game and edition. Raises InputError, and replaces no file."""
    contents = starter_files(system)
    if edition:
        contents[Path(SETTINGS_FILE)] += f"\n[{RULES_PREFIX}{system}]\nedition = {edition}\n".encode()
    for name in contents:
        if (folder / name).exists() or (folder / name).is_symlink():
            raise InputError(f"that folder already has a file named {name}. Choose another name or place.")
    write_new(folder, contents, force=False)


def usual_books(settings: EditableFile | None) -> list[str]:
    """The books that a project uses if its settings name none, in the order that it tries them."""
    rules = settings.settings(f"{RULES_PREFIX}5e") if settings else None
    typed = str(rules.values.get("edition", "")) if rules else ""
    edition = int(typed) if typed.isdecimal() else USUAL_EDITION
    return [book.info.name for book in by_edition(read_catalog().books, edition)]
