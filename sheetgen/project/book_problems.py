"""Problems in a book's entries, which the user cannot edit where they are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from sheetgen.problems import Problem
from sheetgen.project.document import RawEntry
from sheetgen.regexes import regex

# The warnings that put no number in doubt, such as "no font has 龍"
_HARMLESS = regex(r"no font has ")


def sift(problems: Iterable[Problem], entries: Mapping[str, RawEntry]) -> list[Problem]:
    """The problems, with at most one for each of the books' `entries`, which are given by file."""
    sifted = []
    by_entry: dict[RawEntry, list[Problem]] = defaultdict(list)
    for problem in dict.fromkeys(problems):
        if problem.file not in entries:
            sifted.append(problem)
        elif problem.severity == "error" or not _HARMLESS.search(problem.message):
            by_entry[entries[problem.file]].append(problem)
    return sifted + [_as_one(raw, found) for raw, found in by_entry.items()]


def _as_one(raw: RawEntry, problems: list[Problem]) -> Problem:
    assert raw.document.book
    first = min(problems, key=lambda problem: (problem.severity != "error", problem.line or 0))
    more = f" It has {len(problems) - 1} more like this." if len(problems) > 1 else ""
    book = raw.document.book.info.name
    remedy = f'To edit it, run: sheetgen copy "{raw.name}" --book {book}'
    return Problem(f"{first.message}{more} {remedy}", f"book {book}", severity=first.severity)
