"""The lines of a book in reading order, with what their type tells about them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile
from statistics import median

from sheetgen.importers.formats.pdf.columns import columns_of
from sheetgen.importers.formats.pdf.words import PageWords, Row, baseline_of, size_of, text_of, usual_size
from sheetgen.importers.formats.text import fifth_block, pathfinder_block
from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.patterns import KIND
from sheetgen.regexes import regex

_SMALLEST_HEADING = 1.12
_LONGEST_HEADING = 70
_LINES_ABOVE_ARMOR = 2
_FEWEST_WORDS_ON_PROSE_LINE = 4
_MOST_ODD_SHARE = 0.1
_SMALL_WORDS = ("a", "an", "and", "in", "of", "or", "the", "to")
_PARAGRAPH_GAP = 1.3

# "Armor Class 15" or "AC 15"
_ARMOR = regex(r"(?:Armou?r Class|ARMOU?R CLASS|AC):? ?[0-9]")
# "aCtions" or "actions", but not "McKay"
_ODD_CAPITALS = regex(r"^[a-z]|[a-z](?<!Mc)(?<!Mac)[A-Z]")
_LETTERS = regex(r"[^\W\d][\w'’]*")  # "hag's"
# "Bog Hag, Elder"
_PLAIN_NAME = regex(r"[^0-9.:;]{1,70}")
# "Hit Points 22", "STR DEX" or "12 (+1)", which are no headings however large their type
_STATISTIC = regex(r"(?:armou?r class|ac|hit points|hp|speed|xp|str)\b:? ?(?:[0-9]|dex)|[\W0-9]+$", re.I)


@dataclass
class PrintedLine:
    """One line of one column."""

    page: int
    row: Row
    text: str
    heading_size: float = 0.0
    """The size of its type if it is a heading, or else 0."""
    after_gap: bool = False
    is_full: bool = False
    """Whether the next line's first word would not have fitted on it."""

    @property
    def gives_armor(self) -> bool:
        """Whether it starts with an AC, as one line of each stat block does."""
        return bool(_ARMOR.match(self.text))

    @property
    def is_section_title(self) -> bool:
        """Whether it is a title inside a stat block, such as "Actions"."""
        line = Line(0, self.text, self.text)
        return fifth_block.is_section_title(line) or pathfinder_block.is_section_title(line)

    @property
    def is_name(self) -> bool:
        """Whether it is a heading that is no part of the stat block above it."""
        return bool(self.heading_size) and not self.is_section_title

    @property
    def families(self) -> set[str]:
        """The typefaces on it."""
        return {word.style.family for word in self.row}

    def lead(self, *, bold: bool) -> Row:
        """Its first words, as far as they are in bold, or else in italic."""
        return list(takewhile(lambda word: word.style.bold if bold else word.style.italic, self.row))


def read_lines(pages: Sequence[PageWords]) -> list[PrintedLine]:
    """The lines of the pages, in reading order."""
    lines = []
    for page in pages:
        for column in columns_of(page.words):
            lines += _column_lines(page.number, column)

    # Stat blocks may be in larger type than the prose, or in smaller.
    armor_sizes = Counter(line.row[0].style.size for line in lines if line.gives_armor)
    body_size = usual_size(word for page in pages for word in page.words)
    body_size = max([body_size, *(size for size, _ in armor_sizes.most_common(1))])
    for line in lines:
        size = size_of(line.row)
        is_large = min(size, usual_size(line.row) * 1.4) >= _SMALLEST_HEADING * body_size
        if is_large and len(line.text) <= _LONGEST_HEADING and not _STATISTIC.match(line.text):
            line.heading_size = size
    _unmark_large_prose(lines)
    _mend_capitals([line for line in lines if line.heading_size])
    for index, line in enumerate(lines):
        if line.gives_armor:
            _mark_small_name(lines[max(0, index - _LINES_ABOVE_ARMOR) : index])
    return lines


def _unmark_large_prose(lines: list[PrintedLine]) -> None:
    """A sidebar or a quotation may be in larger type than the body."""
    for _, group in groupby(lines, lambda line: line.heading_size):
        run = list(group)
        words = sum(len(line.text.split()) for line in run)
        is_paragraph = len(run) > 2 or run[-1].text.endswith(".")
        if is_paragraph and words >= _FEWEST_WORDS_ON_PROSE_LINE * len(run):
            for line in run:
                line.heading_size = 0.0


def _mend_capitals(headings: list[PrintedLine]) -> None:
    """A font of small capitals may give each letter in either case, as in "ConstriCtor snake"."""
    odd = sum(bool(_ODD_CAPITALS.search(line.text)) for line in headings)
    if odd <= _MOST_ODD_SHARE * len(headings):
        return
    for line in headings:
        words = line.text.split()
        for index, word in enumerate(words):
            if index and word.lower() in _SMALL_WORDS:
                words[index] = word.lower()
            elif not word.isupper():
                words[index] = _LETTERS.sub(lambda letters: letters[0].capitalize(), word)
        line.text = " ".join(words)


def _mark_small_name(top: list[PrintedLine]) -> None:
    """Makes a heading of a name that is in bold but no larger than its statistics, which follow `top`."""
    if any(line.heading_size or line.is_section_title for line in top):
        return
    for line in reversed(top):
        is_bold = len(line.lead(bold=True)) == len(line.row)
        if is_bold and _PLAIN_NAME.fullmatch(line.text) and not KIND.fullmatch(line.text):
            line.heading_size = size_of(line.row)
            return


def _column_lines(page: int, rows: list[Row]) -> list[PrintedLine]:
    lines = [PrintedLine(page, row, text_of(row)) for row in rows]
    if len(rows) < 2:
        return lines
    steps = [baseline_of(row) - baseline_of(above) for above, row in pairwise(rows)]
    usual_step = median(steps)
    right_edge = max(row[-1].right for row in rows)
    for (above, line), step in zip(pairwise(lines), steps, strict=True):
        line.after_gap = step > _PARAGRAPH_GAP * usual_step
        first = line.row[0]
        above.is_full = above.row[-1].right + first.style.size + first.right - first.left > right_edge
    return lines
