"""Words with their places on a page, and the rows that they make. Lengths are in points, and y grows down."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

UNKNOWN = "\ufffd"
"""Stands for a character that the PDF draws but does not name."""

# These are shares of the size of the type.
_SAME_ROW = 0.7
_NARROWEST_SPACE = 0.14
_WIDEST_SPACE = 0.8
_RAISED = 0.2

_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LIGATURE_ENDS = ("fi", "fl", "ff", "Th", "ﬁ", "ﬂ", "ﬀ", "ﬃ", "ﬄ")
_FEWEST_SPACED_LETTERS = 4


@dataclass(frozen=True)
class Style:
    """The type that a word is set in."""

    family: str
    size: float
    bold: bool
    italic: bool


@dataclass(slots=True)
class Word:
    """Characters of one style with no space among them. It may be only a part of a word."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    before_space: bool = False


Row = list[Word]
"""Words on one baseline, from left to right."""


@dataclass
class PageWords:
    """The words of one page, in no order."""

    number: int
    top: float
    bottom: float
    words: list[Word]
    has_slanted_text: bool = False


def rows_of(words: Iterable[Word]) -> list[Row]:
    """The words in rows, from the top. A word that is drawn twice, for a shadow, comes once."""
    rows: list[Row] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if rows and _shares_row(rows[-1][0], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [_without_shadows(sorted(row, key=lambda word: word.left)) for row in rows]


def _shares_row(first: Word, word: Word) -> bool:
    return word.baseline - first.baseline <= _SAME_ROW * min(first.style.size, word.style.size)


def _without_shadows(row: Row) -> Row:
    kept = row[:1]
    for word in row[1:]:
        last = kept[-1]
        if word.text != last.text or word.left - last.left >= (last.right - last.left) / 3:
            kept.append(word)
    return kept


def phrases_of(row: Row) -> list[Row]:
    """The row, cut at each gap that is wider than a space."""
    phrases = [row[:1]]
    for before, word in pairwise(row):
        if word.left - before.right > _WIDEST_SPACE * min(before.style.size, word.style.size):
            phrases.append([])
        phrases[-1].append(word)
    return phrases


def baseline_of(row: Row) -> float:
    """The lowest baseline, which is not that of a raised letter."""
    return max(word.baseline for word in row)


def size_of(row: Row) -> float:
    """The size of a row's largest type."""
    return max(word.style.size for word in row)


def usual_size(words: Iterable[Word]) -> float:
    """The size that most characters have."""
    counts: Counter[float] = Counter()
    for word in words:
        counts[word.style.size] += len(word.text)
    return max(counts, key=lambda size: counts[size], default=0.0)


def text_of(row: Row) -> str:
    """The row's words, with a space wherever the page shows one."""
    if _is_letter_spaced(row):
        return _without_letter_spacing(row)
    parts = [word.text for word in row[:1]]
    for before, word in pairwise(row):
        is_raised = before.baseline - word.baseline > _RAISED * before.style.size
        is_mark = is_raised and word.style.size < before.style.size and word.text.isdigit()
        if is_mark and before.text[-1].isdigit() and len(phrases_of([before, word])) == 1:
            # A footnote's 1 must not turn 15 into 151.
            parts.append(word.text.translate(_RAISED_DIGITS))
        else:
            parts.append(f" {word.text}" if _has_space(before, word) else word.text)
    return "".join(parts)


def _has_space(before: Word, word: Word) -> bool:
    if word.left - before.right > _NARROWEST_SPACE * min(before.style.size, word.style.size):
        return True
    # "M ONSTER" and "fi re" have a space in the text layer, and none on the page.
    is_small_capitals = before.text.isupper() and word.text.isupper() and word.style.size < before.style.size
    # The f of "off" may hang over a true space.
    is_ligature = before.text.endswith(_LIGATURE_ENDS) and not before.style.italic and before.text[-1] != "f"
    return before.before_space and not is_small_capitals and not is_ligature


def _is_letter_spaced(row: Row) -> bool:
    """Kerning may keep a few pairs of letters together."""
    single = sum(len(word.text) == 1 for word in row)
    is_mostly_single = single >= max(_FEWEST_SPACED_LETTERS, len(row) * 2 / 3)
    return is_mostly_single and all(word.text.isalpha() for word in row)


def _without_letter_spacing(row: Row) -> str:
    """Such as "BOG HAG" for "B O G  H A G"."""
    gaps = [word.left - before.right for before, word in pairwise(row)]
    widest_in_word = sorted(gaps)[len(gaps) // 2] + _NARROWEST_SPACE * size_of(row)
    letters = [row[0].text]
    for gap, word in zip(gaps, row[1:], strict=True):
        letters.append(f" {word.text}" if gap > widest_in_word else word.text)
    return "".join(letters)
