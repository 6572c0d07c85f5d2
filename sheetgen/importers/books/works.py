"""The published works that a user's own book is made of: how they are credited, and what each gave."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from sheetgen.importers.books.reading import BookContents
from sheetgen.importers.books.sources import BookFile
from sheetgen.problems import series
from sheetgen.project.shelf.book import BookInfo
from sheetgen.project.shelf.offers import Offer
from sheetgen.source.folding import fold_name

# More would not fit at the foot of a card.
_MOST_WORKS = 3
_LONGEST_TITLE = 60


def own_info(
    name: str, reading: BookContents, files: Mapping[str, BookFile], offers: Sequence[Offer]
) -> BookInfo:
    """What is said of a book that is not on offer. Files from those that are keep their licences."""
    checksums = {file.sha256 for file in files.values()}
    borrowed = [offer for offer in offers if offer.checksums & checksums]
    known = {file.shown for file in files.values() if any(file.sha256 in each.checksums for each in borrowed)}
    own_notices = {origin.notice for origin in reading.origins if origin.file not in known}
    if borrowed:
        credited = [
            offer.info for offer in offers if offer in borrowed or offer.info.attribution in own_notices
        ]
        notices = [info.attribution for info in credited]
    else:
        credited = []
        notices = list(own_notices) if len(own_notices) == 1 else []

    title = name
    # A title is printed beside the licence, so it may name only works that the notices cover.
    if any(notices) and own_notices <= set(notices):
        works = series(list(counts_by_work(reading)))
        if works and len(works) <= _LONGEST_TITLE:
            title = works
        elif credited:
            title = series([info.title for info in credited])
    systems = {entry.system for entry in reading.entries} - {""}
    editions = {offer.info.edition for offer in borrowed}
    return BookInfo(
        name,
        title=title,
        system=systems.pop() if len(systems) == 1 else "",
        edition=editions.pop() if len(editions) == 1 else None,
        licence=", ".join(dict.fromkeys(info.licence for info in credited)),
        attribution=" ".join(notices),
    )


def counts_by_work(reading: BookContents) -> dict[str, Counter[str]]:
    """Each work's counts of entries by kind. Empty unless every entry names one of a few."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for entry, origin in zip(reading.entries, reading.origins, strict=True):
        counts[origin.work][entry.kind] += 1
    if "" in counts or len(counts) > _MOST_WORKS:
        return {}
    return dict(sorted(counts.items()))


def names_in_two_works(reading: BookContents) -> dict[str, list[str]]:
    """The names that several works have, by the work that comes first, and so is used."""
    first_works: dict[tuple[str, str, str], str] = {}
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for entry, origin in zip(reading.entries, reading.origins, strict=True):
        first = first_works.setdefault((entry.kind, entry.system, fold_name(entry.name)), origin.work)
        if first and first != origin.work:
            names[first][entry.name] = None
    return {work: list(each) for work, each in names.items()}
