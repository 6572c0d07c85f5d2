"""Finds running heads, feet and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sheetgen.importers.formats.pdf.words import (
    PageWords,
    Row,
    baseline_of,
    rows_of,
    size_of,
    text_of,
    usual_size,
)
from sheetgen.regexes import regex

# Shares of the page's height.
_MARGIN = 0.12
_OUTER_MARGIN = 0.07
# Multiples of the usual size of the type.
_GAP_TO_BODY = 0.9
_WIDE_GAP = 2
_LARGEST_PLAIN_TYPE = 1.15

_MOST_ROWS = 3
_FEWEST_PAGES_OF_A_HABIT = 3
_SHARE_OF_A_HABIT = 0.9

# "12", "- 12 -" or "Page 4 of 41"
_PAGE_NUMBER = regex(r"\W*(?:page |p\. ?)?[0-9]{1,4}(?: ?(?:of|/) ?[0-9]{1,4})?\W*", re.I)
# "Actions", "Speed 30 ft." or "(2d6 + 3)", which many pages may start or end with
_OF_A_STAT_BLOCK = regex(
    r"^(?:(?:\w+ )?(?:re)?actions|traits|[od][ef]fen[sc]e|statistics|tactics|ecology|special abilities)\b"
    r"|^(?:armou?r class|ac|hit points|hp|speed|senses|languages|challenge|xp|treasure|str)\b"
    r"|[0-9]d[0-9]|\b(?:DC|CR) [0-9]|\([-+−–][0-9]|damage\.$",
    re.I,
)
_DIGITS = regex(r"[0-9]+")  # "12"


@dataclass(frozen=True)
class _EdgeRow:
    """A row near the top or the bottom of a page."""

    page: PageWords
    row: Row
    text: str
    place: int
    """Its distance from the top edge, or as a negative number from the bottom edge."""
    gap: float
    """The white space between the margin that it is in and the body. It is 0 for a row of the body."""

    @property
    def wording(self) -> tuple[int, str]:
        """What stays the same from page to page."""
        return self.place, " ".join(sorted(_DIGITS.sub("", self.text).split()))


def drop_margins(pages: Sequence[PageWords]) -> bool:
    """Takes the heads, feet and page numbers out of the pages' words. Gives whether there were any."""
    em = usual_size(word for page in pages for word in page.words)
    edge_rows = [edge_row for page in pages for edge_row in _edge_rows(page, em)]
    repeats = Counter(edge_row.wording for edge_row in edge_rows if edge_row.gap)
    gaps_by_place = defaultdict(list)
    for edge_row in edge_rows:
        gaps_by_place[edge_row.place].append(edge_row.gap)

    has_dropped = False
    for edge_row in edge_rows:
        if _is_furniture(edge_row, repeats[edge_row.wording], gaps_by_place[edge_row.place], em):
            baselines = {word.baseline for word in edge_row.row}
            edge_row.page.words = [word for word in edge_row.page.words if word.baseline not in baselines]
            has_dropped = True
    return has_dropped


def _is_furniture(edge_row: _EdgeRow, repeats: int, gaps_at_place: list[float], em: float) -> bool:
    if not edge_row.gap or _OF_A_STAT_BLOCK.search(edge_row.text):
        return False
    if _PAGE_NUMBER.fullmatch(edge_row.text):
        return True
    is_foot = edge_row.place < 0
    if size_of(edge_row.row) > _LARGEST_PLAIN_TYPE * em and not is_foot:
        # It may be a creature's name, as in "Guard 1" and "Guard 2".
        return repeats >= _FEWEST_PAGES_OF_A_HABIT and not _DIGITS.search(edge_row.text)
    if repeats > 1:
        return True
    # A head that names each page's creature never repeats, but the body keeps away from its place.
    set_apart = sum(gap > 0 for gap in gaps_at_place)
    if set_apart >= max(_FEWEST_PAGES_OF_A_HABIT, _SHARE_OF_A_HABIT * len(gaps_at_place)):
        return True
    is_outermost = abs(edge_row.place) <= _OUTER_MARGIN * (edge_row.page.bottom - edge_row.page.top)
    return is_outermost and edge_row.gap >= _WIDE_GAP * em and set_apart == len(gaps_at_place)


def _edge_rows(page: PageWords, em: float) -> Iterator[_EdgeRow]:
    rows = rows_of(page.words)
    margin = _MARGIN * (page.bottom - page.top)
    for inward, edge in ((rows, page.top), (rows[::-1], page.bottom)):
        near = [row for row in inward[:_MOST_ROWS] if abs(baseline_of(row) - edge) <= margin]
        gaps = []
        for index, row in enumerate(near):
            gap = _space_between(row, inward[index + 1]) if index + 1 < len(inward) else margin
            gaps.append(gap if gap >= _GAP_TO_BODY * em else 0.0)
        for index, row in enumerate(near):
            # A foot of two lines has its gap after the second. Lines of the body may also have one there.
            gap = gaps[index] or next((gap for gap in gaps[index:] if gap >= _WIDE_GAP * em), 0.0)
            yield _EdgeRow(page, row, text_of(row), round(baseline_of(row) - edge), gap)


def _space_between(one: Row, other: Row) -> float:
    upper, lower = sorted((one, other), key=baseline_of)
    return baseline_of(lower) - size_of(lower) - baseline_of(upper)
