"""The format of PDF books: chooses the pages, names the unreadable ones, and hands on the rest."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from sheetgen import limits
from sheetgen.importers.contract import BinaryFormat, Candidate, Contents, ReadOptions
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import FileError, UnknownFormatError
from sheetgen.importers.formats.pdf.asides import with_asides_moved
from sheetgen.importers.formats.pdf.margins import drop_margins
from sheetgen.importers.formats.pdf.markdown import to_markdown
from sheetgen.importers.formats.pdf.printed_lines import PrintedLine, read_lines
from sheetgen.importers.formats.pdf.words import UNKNOWN, PageWords
from sheetgen.importers.formats.text import document
from sheetgen.problems import listed
from sheetgen.regexes import regex
from sheetgen.source.page_range import OPEN_END, PageRanges

_NAME = "PDF"
_USE_OCR = "Run it through a program for text recognition (OCR), import the result, and check its numbers."
# Pages this near to the chosen ones are read too, to learn the running heads and where a block ends.
_NEIGHBOURS = (-2, -1, 0, 1, 2)
# A scan may have a line of true text on each page, such as the buyer's name.
_MOST_WORDS_OF_A_SCAN = 15
_MOST_UNKNOWN_SHARE = 0.2
_FEWEST_WORDS_TO_JUDGE = 60
# "the" or "Speed", of which any page of English has some
_COMMON_WORD = regex(r"\b(?:the|and|of|to|with|speed|damage|hit|cr)\b", re.I)
# "%PDF-1.7", which a few bytes may come before
_HEADER = regex(rb"(?:\xef\xbb\xbf)?\s{0,1000}%PDF-")


def read(data: bytes, options: ReadOptions) -> Contents:
    """The stat blocks on the chosen pages. Raises FileError if there are none, and says why."""
    from sheetgen.importers.formats.pdf.extraction import open_book

    with open_book(data) as book:
        chosen = _chosen_pages(options.pages, book.page_count)
        near = {number + step for number in chosen for step in _NEIGHBOURS}
        numbers_to_read = [number for number in sorted(near) if 1 <= number <= book.page_count]
        book.check_size(numbers_to_read)
        read_pages = [book.read_page(number) for number in numbers_to_read]
    pages = {page.number: page for page in read_pages if page}
    damaged = [number for number in chosen if number not in pages]
    garbled = [number for number in chosen if number in pages and _is_garbled(pages[number])]
    blank = [number for number in chosen if number in pages and not pages[number].words]
    is_scan = all(len(pages[number].words) <= _MOST_WORDS_OF_A_SCAN for number in chosen if number in pages)
    for number in garbled:
        del pages[number]

    dropped = []
    if drop_margins(list(pages.values())):
        dropped.append("running heads and page numbers")
    if any(pages[number].has_slanted_text for number in chosen if number in pages):
        dropped.append("text that runs sideways or at a slant")
    # A block must not go on from one page to another that does not follow it.
    runs = _unbroken_runs([number for number in chosen if number in pages])
    parts = [part for run in runs if (part := _read_run(run, pages, options))]
    if not parts:
        raise _why_nothing_was_found(damaged, garbled, is_scan=is_scan)

    warnings = [warning for part in parts for warning in part.warnings]
    for numbers, cause in (
        (damaged, "damaged. Download the PDF again"),
        (garbled, "garbled, or not in English. Text recognition (OCR) can mend garbled text"),
        (blank, "without text. A stat block in a picture needs text recognition (OCR)"),
    ):
        if numbers:
            warnings.append(f"passed over {_named(numbers)}, as {cause}.")
    candidates = [candidate for part in parts for candidate in part.candidates]
    dropped += [name for part in parts for name in part.dropped]
    return Contents(_NAME, candidates, tuple(warnings), tuple(dropped))


def _chosen_pages(ranges: PageRanges | None, count: int) -> list[int]:
    chosen: set[int] = set()
    for pages in ranges or (range(1, OPEN_END),):
        last = pages.start if pages.stop == OPEN_END else pages.stop - 1
        if last > count:
            raise FileError(f"this PDF has no page {last}: its last is {count}. Change --pages.")
        chosen.update(range(pages.start, min(pages.stop, count + 1)))
    if len(chosen) > limits.PDF_PAGES:
        raise FileError(
            f"{len(chosen):,} pages are over the limit of {limits.PDF_PAGES:,}. Choose fewer with --pages."
        )
    return sorted(chosen)


def _is_garbled(page: PageWords) -> bool:
    """Whether the page's fonts do not say which letters they draw, or say it wrongly."""
    text = " ".join(word.text for word in page.words)
    if text.count(UNKNOWN) > _MOST_UNKNOWN_SHARE * len(text):
        return True
    long_words = sum(len(word.text) > 3 for word in page.words)
    return long_words >= _FEWEST_WORDS_TO_JUDGE and not _COMMON_WORD.search(text)


def _unbroken_runs(numbers: Sequence[int]) -> list[list[int]]:
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]


def _named(numbers: Sequence[int]) -> str:
    """Such as "page 3" or "pages 3-5, 9"."""
    runs = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in _unbroken_runs(numbers)]
    return f"{'pages' if len(numbers) > 1 else 'page'} {listed(runs)}"


def _read_run(run: list[int], pages: dict[int, PageWords], options: ReadOptions) -> Contents | None:
    """The stat blocks of pages that follow one another."""
    next_page = run[-1] + 1
    lines = read_lines([pages[number] for number in (*run, next_page) if number in pages])
    own_lines = [line for line in lines if line.page != next_page]
    markdown = to_markdown(with_asides_moved(own_lines))
    contents = document.find_creatures(
        "\n".join(markdown.lines), options, lambda line: f"on page {markdown.pages[line - 1]}"
    )
    if contents is None:
        return None

    candidates: list[Candidate] = []
    for candidate in contents.candidates:
        is_cut = candidate is contents.candidates[-1] and _goes_on(own_lines, lines[len(own_lines) :])
        read_checked = partial(_read_checked, candidate.read, next_page if is_cut else None)
        candidates.append(
            Candidate(candidate.name, read_checked, page=markdown.pages[(candidate.line or 1) - 1])
        )
    return replace(contents, candidates=candidates)


def _goes_on(lines: list[PrintedLine], next_page: list[PrintedLine]) -> bool:
    """Whether the last stat block seems to go on to the next page."""
    if not next_page or next_page[0].is_name:
        return False
    last_mark = next((line for line in reversed(lines) if line.gives_armor or line.is_name), None)
    return bool(last_mark and last_mark.gives_armor)


def _read_checked(read_block: Callable[[], ImportedCreature], page_left_out: int | None) -> ImportedCreature:
    creature = read_block()
    if page_left_out:
        creature.warnings.append(f"it may go on to page {page_left_out}. If so, add that page to --pages.")
    if UNKNOWN in repr(creature):
        creature.warnings.append(
            f"the PDF does not say what some of its characters are. Look for {UNKNOWN}, and correct each."
        )
    return creature


def _why_nothing_was_found(damaged: list[int], garbled: list[int], *, is_scan: bool) -> FileError:
    if garbled:
        return FileError(
            f"the text of this PDF is garbled, or not in English, on {_named(garbled)}. "
            f"Garbled text comes of fonts that do not say which letters they draw. {_USE_OCR}"
        )
    if damaged:
        return FileError(f"this PDF is damaged on {_named(damaged)}. Download it again.")
    if is_scan:
        return UnknownFormatError(
            f"this PDF has little or no text to read. It may be a scan, which has only pictures. {_USE_OCR}"
        )
    return UnknownFormatError(
        "no stat blocks found in this PDF. A block needs an AC and hit points, as text and not in a picture. "
        "--pages counts from the file's first page, whatever number is printed on it."
    )


FORMAT = BinaryFormat(
    name=_NAME,
    suffixes=(".pdf",),
    description="PDF books",
    recognizes=lambda data: bool(_HEADER.match(data)),
    read=read,
)
