"""`sheetgen books`: the books on the shelf and on offer, and which need to be read again."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from sheetgen.problems import InputError, Problem
from sheetgen.project.shelf.book import BookInfo
from sheetgen.project.shelf.catalog import read_catalog, shelf_folder
from sheetgen.project.shelf.offers import OFFERS, Offer
from sheetgen.version import __version__

_DIGEST_DIGITS = 12


@dataclass(frozen=True)
class ShelfStatus:
    """What there is to tell of the shelf."""

    folder: Path
    books: list[tuple[BookInfo, dict[str, int]]]
    """Each with its counts of entries by kind, which are empty if its index is damaged."""
    offers: list[Offer]
    """Those that are not on the shelf."""
    problems: list[Problem]


def importer_version() -> str:
    """The release, and a digest of the importers' code, so that no change to them goes unnoticed."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_bytes())
    return f"{__version__}+{digest.hexdigest()[:_DIGEST_DIGITS]}"


def shelf_status() -> ShelfStatus:
    """Checks each book's index, and changes nothing."""
    catalog = read_catalog()
    problems = list(catalog.problems)
    books: list[tuple[BookInfo, dict[str, int]]] = []
    version = importer_version()
    for book in catalog.books:
        name = book.info.name
        try:
            book.check()
            books.append((book.info, book.counts()))
        except InputError as error:
            books.append((book.info, {}))
            problems.append(Problem(str(error), severity="warning"))
            continue
        if book.importer != version:
            message = (
                f'"{name}" was read by another version of sheetgen, and still works. '
                f'"sheetgen books add {name}" reads it again, with no download.'
            )
            problems.append(Problem(message, severity="warning"))
    offers = [offer for offer in OFFERS if not catalog.named(offer.info.name)]
    return ShelfStatus(shelf_folder(), books, offers, problems)
