"""Reads the words of a PDF's pages with PDFium. This is the only module of the importer that calls it."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache

import pypdfium2
from pypdfium2 import raw

from sheetgen import limits
from sheetgen.importers.errors import FileError
from sheetgen.importers.formats.pdf.words import UNKNOWN, PageWords, Style, Word
from sheetgen.press.lock import PDFIUM_LOCK
from sheetgen.regexes import regex

_LOCKED = "this PDF is locked. Open it with its password, save a copy that has none, and import that."
_DAMAGED = "this PDF is damaged or cut short. Download it again, or save a new copy from a PDF viewer."

# The "ABCDEF+" and "-BoldItalicMT" of "ABCDEF+Arial-BoldItalicMT"
_AROUND_FAMILY = regex(
    r"^[A-Z]{6}\+|[-, ]|(?i:(?:semi|demi)?-?bold|italic|oblique|regular|roman)|(?:It|MT|PS)(?![a-z])"
)
_BOLD_NAME = regex(r"bold|black|heavy|demi|[-,](?:bd|sb)", re.I)  # "Sans-Semibold"
_ITALIC_NAME = regex(r"(?i:italic|oblique)|It(?![a-z])")  # "Serif-BoldIt"
_ITALIC_FLAG = 1 << 6
_BOLD_FLAG = 1 << 18
_LONGEST_FONT_NAME = 256

# PDFium gives 2 or FFFE for a hyphen that ends a line. Symbol fonts have their bullet at F0B7.
_SPECIAL_CHARACTERS = {0x2: "-", 0xFFFE: "-", 0xAD: "-", 0xF0B7: "•"}
# Adobe's old-style digits and small capitals are at this distance from the plain characters.
_ADOBE_VARIANTS = 0xF700
_MOST_SLANT_IN_DEGREES = 4
# These are shares of the size of the type.
_WIDEST_GAP_IN_WORD = 0.14
_MOST_RISE_IN_WORD = 0.1


class OpenPdf:
    """An open PDF."""

    def __init__(self, document: pypdfium2.PdfDocument) -> None:
        self._document = document
        self.page_count = len(document)

    def check_size(self, numbers: Iterable[int]) -> None:
        """Raises FileError if those pages are over a limit. Counting is far quicker than reading."""
        total = 0
        for number in numbers:
            characters = self._count_characters(number)
            total += characters
            if characters > limits.PDF_PAGE_CHARACTERS:
                raise FileError(
                    f"page {number} is over the limit of {limits.PDF_PAGE_CHARACTERS:,} characters. "
                    "Leave it out with --pages."
                )
            if total > limits.PDF_CHARACTERS:
                raise FileError(
                    f"this PDF passes the limit of {limits.PDF_CHARACTERS:,} characters on page {number}. "
                    "Import it in parts, with --pages."
                )

    def read_page(self, number: int) -> PageWords | None:
        """The words of a page, counted from 1, or None if it is damaged."""
        try:
            with closing(self._document[number - 1]) as page, closing(page.get_textpage()) as text:
                return _upright_page(number, page.get_bbox(), _words_by_turn(text))
        except pypdfium2.PdfiumError:
            return None

    def _count_characters(self, number: int) -> int:
        try:
            with closing(self._document[number - 1]) as page, closing(page.get_textpage()) as text:
                return int(text.count_chars())
        except pypdfium2.PdfiumError:
            return 0


@contextmanager
def open_book(data: bytes) -> Iterator[OpenPdf]:
    """Opens a PDF, and holds PDFium's lock until it is closed. Raises FileError."""
    with PDFIUM_LOCK:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError:
            is_locked = raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise FileError(_LOCKED if is_locked else _DAMAGED) from None
        with closing(document):
            yield OpenPdf(document)


def _upright_page(
    number: int, box: tuple[float, float, float, float], by_turn: dict[int | None, list[Word]]
) -> PageWords:
    """The page as it is held to read most of its text, without what is beyond its edges."""
    turn = max(range(4), key=lambda turn: len(by_turn.get(turn, [])))
    left, top, right, bottom = _turned_box(*box, turn)
    words = []
    for word in by_turn.pop(turn, []):
        if word.right >= left and word.left <= right and top <= word.baseline <= bottom:
            words.append(word)
    return PageWords(number, top, bottom, words, has_slanted_text=bool(by_turn))


def _words_by_turn(text: pypdfium2.PdfTextPage) -> dict[int | None, list[Word]]:
    """The words, by the quarter turns of their baselines. Those under None are at other angles."""
    handle = text.raw
    by_turn: dict[int | None, list[Word]] = {}
    settings: dict[bytes, tuple[Style, int | None, float]] = {}
    box = raw.FS_RECTF()
    word = None
    for index in range(text.count_chars()):
        character = _character(raw.FPDFText_GetUnicode(handle, index))
        if character.isspace():
            if word:
                word.before_space = True
            word = None
            continue
        if not character or not raw.FPDFText_GetLooseCharBox(handle, index, box):
            continue
        # All the characters of one text object have the same style and baseline.
        address = bytes(raw.FPDFText_GetTextObject(handle, index))
        if address not in settings:
            settings[address] = _setting(text, index)
        style, turn, baseline = settings[address]
        left, _, right, _ = _turned_box(box.left, box.bottom, box.right, box.top, turn or 0)
        if not style.size or not math.isfinite(left + right + baseline):
            continue
        if word and _goes_on(word, style, left, baseline):
            word.text += character
            word.right = max(word.right, right)
        else:
            word = Word(character, left, right, baseline, style)
            by_turn.setdefault(turn, []).append(word)
    return by_turn


def _goes_on(word: Word, style: Style, left: float, baseline: float) -> bool:
    return (
        word.left - _WIDEST_GAP_IN_WORD * style.size <= left <= word.right + _WIDEST_GAP_IN_WORD * style.size
        and abs(baseline - word.baseline) <= _MOST_RISE_IN_WORD * style.size
        and (word.style is style or word.style == style)
    )


@lru_cache(maxsize=4096)
def _character(code: int) -> str:
    """The character of a code, UNKNOWN if it has no meaning, or nothing if it does not show."""
    if code in _SPECIAL_CHARACTERS:
        return _SPECIAL_CHARACTERS[code]
    if ord("0") <= code - _ADOBE_VARIANTS <= ord("z"):
        return chr(code - _ADOBE_VARIANTS)
    character = chr(code) if code <= 0x10FFFF else UNKNOWN
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    return UNKNOWN if category.startswith("C") and character not in "\t\r\n" else character


def _setting(text: pypdfium2.PdfTextPage, index: int) -> tuple[Style, int | None, float]:
    """A character's style, the quarter turns of its baseline, and the place of that baseline."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
    name_buffer = ctypes.create_string_buffer(_LONGEST_FONT_NAME)
    flags = ctypes.c_int()
    raw.FPDFText_GetFontInfo(text.raw, index, name_buffer, _LONGEST_FONT_NAME, flags)
    name = name_buffer.value.decode("latin-1")

    size = abs(raw.FPDFText_GetFontSize(text.raw, index)) * math.hypot(matrix.c, matrix.d)
    style = Style(
        family=_AROUND_FAMILY.sub("", name),
        size=round(size, 1) if math.isfinite(size) else 0.0,
        bold=bool(_BOLD_NAME.search(name) or flags.value & _BOLD_FLAG),
        italic=bool(_ITALIC_NAME.search(name) or flags.value & _ITALIC_FLAG),
    )
    degrees = math.degrees(math.atan2(matrix.b, matrix.a))
    if math.isnan(degrees) or abs(math.remainder(degrees, 90)) > _MOST_SLANT_IN_DEGREES:
        return style, None, 0.0
    turn = round(degrees / 90) % 4
    return style, turn, _turned_box(x.value, y.value, x.value, y.value, turn)[1]


def _turned_box(
    left: float, bottom: float, right: float, top: float, turn: int
) -> tuple[float, float, float, float]:
    """A PDF's box as (left, top, right, bottom), for a reader of text at that many quarter turns."""
    if turn == 0:
        return left, -top, right, -bottom
    if turn == 1:
        return bottom, left, top, right
    if turn == 2:
        return -right, bottom, -left, top
    return -top, -right, -bottom, -left
