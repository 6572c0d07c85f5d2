"""`find`: entries by words that may be misspelled or out of order.

It is quick to import: with no project, it needs neither pydantic nor the systems.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache

from sheetgen import bundled
from sheetgen.file_names import without_accents
from sheetgen.problems import InputError, Problem
from sheetgen.project.shelf.book import Book
from sheetgen.regexes import regex
from sheetgen.source.ratings import rating_number, read_rating_range

BUILT_IN = "built-in"
# "will" and "o", of "Will-o'-Wisp"
_WORD = regex(r"[^\W_]+")
# The name, level and school that open each spell of the digest
_DIGEST_SPELL = regex(r'^name = "(.+)"\n(?:level = (\d+)\n)?(?:school = "(.+)")?', re.MULTILINE)
# system = "5e", at the top of a file of the digest
_DIGEST_GAME = regex(r'^system = "(.+)"', re.MULTILINE)
# A shorter word must be the start of one.
_FEWEST_LETTERS = 3
_ALIKE = 0.75
# How well a typed word fits one of an entry's, from 0 to 1. A misspelling is under all of these.
_SAME, _START, _INSIDE = 1.0, 0.85, 0.7
_WORTH_OUTSIDE_THE_NAME = 0.75


@dataclass(frozen=True)
class SearchResult:
    """An entry of the project, of a book, or of the built-in digest."""

    name: str
    kind: str
    system: str | None
    cr: str | None
    """A creature's rating, which in some games is its level."""
    book: str | None
    """None for the project's own, and "built-in" for ours."""
    about: str = ""
    """Such as "Small humanoid, neutral evil"."""
    tags: tuple[str, ...] = ()


def entries_of(books: Iterable[Book], problems: list[Problem]) -> Iterator[SearchResult]:
    """The built-in spells, and then the books' entries. A damaged book is a warning in `problems`."""
    spells: dict[tuple[str, str], SearchResult] = {}
    for path in sorted(bundled.PACKAGE.glob("systems/*/digest/**/*.toml")):
        # To parse the files would take longer than all the rest of a search.
        text = path.read_text(encoding="utf-8")
        system = _DIGEST_GAME.findall(text)[0]
        for name, level, school in _DIGEST_SPELL.findall(text):
            about = f"level {level} {school}".strip() if level else school
            spells.setdefault((system, name), SearchResult(name, "spell", system, None, BUILT_IN, about))
    yield from spells.values()
    for book in books:
        try:
            listing = book.listing()
        except InputError as error:
            problems.append(Problem(str(error), severity="warning"))
            continue
        for entry in listing:
            game, cr = entry.system or None, entry.cr or None
            yield SearchResult(entry.name, entry.kind, game, cr, book.info.name, entry.kind_line, entry.tags)


def within_ratings(entries: Iterable[SearchResult], ranges: Sequence[str]) -> list[SearchResult]:
    """The entries whose CR or level is in any of the ranges."""
    bounds = [read_rating_range(text) for text in ranges]

    @cache
    def is_within(cr: str) -> bool:
        rating = rating_number(cr)
        return rating is not None and any(low <= rating <= high for low, high in bounds)

    return [entry for entry in entries if entry.cr and is_within(entry.cr)]


def best_first(entries: Iterable[SearchResult], query: str) -> list[SearchResult]:
    """The entries that have every word, in their name, kind line or tags. With no words, all by name.

    A plural finds all that its singular does. Misspellings count only for a word that no entry has as typed.
    """
    typed = list(dict.fromkeys(_words(query)))
    if not query.strip():
        return sorted(entries, key=lambda entry: entry.name.casefold())
    worded = [(entry, _words(entry.name), _words(" ".join((entry.about, *entry.tags)))) for entry in entries]
    vocabulary = {word for _, name, others in worded for word in (*name, *others)}
    fits = [_fits(word, vocabulary) for word in typed]
    any_fit = {word for fit in fits for word in fit}
    run_together = "".join(_words(query))
    whole_names = (run_together, _singular(run_together))
    ranked = []
    for entry, name, others in worded:
        if name and "".join(name) in whole_names:
            ranked.append((-_SAME * len(typed), 0, entry))
        elif not (any_fit.isdisjoint(name) and any_fit.isdisjoint(others)):
            scores = [max(_best(fit, name), _WORTH_OUTSIDE_THE_NAME * _best(fit, others)) for fit in fits]
            if all(scores):
                ranked.append((-sum(scores), len(name), entry))
    ranked.sort(key=lambda each: (*each[:2], each[2].name.casefold()))
    return [entry for *_, entry in ranked]


def _best(fit: dict[str, float], words: Sequence[str]) -> float:
    return max((fit.get(word, 0.0) for word in words), default=0.0)


def _fits(typed: str, vocabulary: set[str]) -> dict[str, float]:
    """The words that a typed one may mean, and how well each fits."""
    singular = _singular(typed)
    fits = {}
    for word in vocabulary:
        if typed in (word, f"{word}s", f"{word}es"):
            fits[word] = _SAME
        elif word.startswith(singular):
            fits[word] = _START
        elif len(typed) >= _FEWEST_LETTERS and singular in word:
            fits[word] = _INSIDE
    if _SAME in fits.values() or len(typed) < _FEWEST_LETTERS:
        return fits
    others = vocabulary - fits.keys()
    for form in dict.fromkeys((singular, typed)):
        fits |= _misspellings(form, others)
    return fits


def _misspellings(typed: str, vocabulary: set[str]) -> dict[str, float]:
    fits = {}
    matcher = SequenceMatcher(b=typed)
    letters = set(typed)
    for word in vocabulary:
        if abs(len(word) - len(typed)) <= 2 and len(letters.symmetric_difference(word)) <= 4:
            matcher.set_seq1(word)
            if (likeness := matcher.ratio()) >= _ALIKE:
                fits[word] = _INSIDE * likeness
    return fits


def _singular(word: str) -> str:
    """Such as "goblin" for "goblins". Neither "gas" nor "moss" changes."""
    if len(word) <= _FEWEST_LETTERS or word.endswith("ss"):
        return word
    return word.removesuffix("s")


@lru_cache(maxsize=8192)
def _words(text: str) -> list[str]:
    if not text.isascii():
        text = without_accents(text).replace("’", "")
    return _WORD.findall(text.casefold().replace("'", ""))
