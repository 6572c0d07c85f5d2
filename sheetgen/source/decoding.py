"""Turning a user's file into text, however it was saved.

`shown` is always the file's name in messages.
"""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from sheetgen import limits
from sheetgen.problems import InputError, Problem, quoted
from sheetgen.regexes import regex
from sheetgen.source.code_pages import CODE_PAGES, WESTERN, guess_code_page

_FIRST_READ_BYTES = 32_768
# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 400
_NOT_TEXT = "this is not a text file in a known encoding. Save it as UTF-8 text."
# "# encoding: cp1251" or "# -*- coding: latin-2 -*-", alone on its line
_ENCODING_COMMENT = regex(
    rb"[ \t]*#[ \t*-]*(?:encoding|coding|charset)[ \t]*[:=][ \t]*[\"']?(?P<name>\w[\w .-]{0,30}?)[\"' \t*-]*",
    re.IGNORECASE,
)
_COMMENT_LINES = 5
# The "Windows " of "Windows 1251", or the "ANSI-" of "ANSI-1251"
_BEFORE_CODE_PAGE = regex(r"^(?:windows|win|ansi|cp)[ _-]*(?=\d)")
_NAMES_TO_TRY = "such as cp1250, cp1251, cp1252, cp1253 or mac-roman"
# Python's codecs that turn plain text into other plain text
_NOT_ENCODINGS = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7")


@dataclass(frozen=True)
class Decoded:
    """A file's text with plain newlines, and any warning about how it was read."""

    text: str
    warnings: tuple[Problem, ...] = ()


def read_bytes(path: Path, limit: int, shown: str) -> bytes:
    """The file's bytes. Raises InputError if it cannot be read, or has more than `limit` of them."""
    try:
        with path.open("rb") as file:
            # To ask for the whole limit at once would set that much memory aside for every small file.
            data = file.read(min(limit + 1, _FIRST_READ_BYTES))
            if len(data) == _FIRST_READ_BYTES:
                data += file.read(limit + 1 - len(data))
    except OSError as error:
        message = f"cannot read this file: {error.strerror}. Check the path."
        raise InputError(Problem(message, shown)) from None
    check_size(data, limit, shown)
    return data


def check_size(data: bytes, limit: int, shown: str) -> None:
    """Raises InputError if there are more than `limit` bytes."""
    if len(data) > limit:
        megabytes = limit // limits.MEGABYTE
        message = f"this file is over the limit of {megabytes} MB. Split it into smaller files."
        raise InputError(Problem(message, shown))


def decode(data: bytes, shown: str) -> str:
    """The text alone, for a file whose encoding cannot be named."""
    return decode_file(data, shown).text


def decode_file(
    data: bytes, shown: str, encoding: str | None = None, how_to_name: str = "give --encoding {}"
) -> Decoded:
    """The bytes as text: as Unicode if they are that, or else in `encoding`, or else by a guess.

    Any guess but Windows-1252 has a warning, which ends with `how_to_name` and the guess in its braces.
    Raises InputError if the bytes are not text, or not in that encoding.
    """
    try:
        if encoding:
            encoding = encoding_named(encoding)
    except ValueError as error:
        raise InputError(Problem(str(error), shown)) from None
    try:
        evident = _evident_encoding(data)
        if evident:
            return Decoded(_normalize(data.decode(evident), shown))
    except UnicodeDecodeError:
        raise InputError(Problem(_NOT_TEXT, shown)) from None
    if _is_utf8(data):
        return Decoded(_normalize(data.decode(), shown))
    if encoding:
        return Decoded(_normalize(_decode_as_named(data, encoding, shown), shown))
    return _decode_by_guess(data, shown, how_to_name)


def decode_toml(data: bytes, shown: str) -> Decoded:
    """The same as `decode_file`, where a comment in the first lines may name the encoding."""
    how_to_name = 'put "# encoding: {}" on its first line'
    for number, line in enumerate(data[:_SAMPLE_BYTES].splitlines()[:_COMMENT_LINES], 1):
        found = _ENCODING_COMMENT.fullmatch(line)
        if not found or _is_utf8(data):
            continue
        try:
            encoding = encoding_named(found["name"].decode())
        except ValueError as error:
            guessed = decode_file(data, shown, None, how_to_name)
            return Decoded(guessed.text, (Problem(str(error), shown, number, "warning"), *guessed.warnings))
        # Editors write "coding: utf-8" whatever they then save.
        if not encoding.startswith(("utf", "ascii")):
            return decode_file(data, shown, encoding)
    return decode_file(data, shown, None, how_to_name)


def encoding_named(typed: str) -> str:
    """Python's name for an encoding as people type it, such as "Windows 1251". ValueError if it has none."""
    try:
        name = codecs.lookup(_BEFORE_CODE_PAGE.sub("cp", typed.strip().lower())).name
        if name not in _NOT_ENCODINGS:
            "a".encode(name)
            return name
    except (LookupError, ValueError):
        pass
    raise ValueError(f"there is no encoding called {quoted(typed)}. Name one {_NAMES_TO_TRY}.")


def accept_text(text: str, limit: int, shown: str) -> str:
    """Text that comes from no file, checked and normalized as if it had been saved as UTF-8 and read."""
    try:
        data = text.encode()
    except UnicodeEncodeError:
        raise InputError(Problem(_NOT_TEXT, shown)) from None
    check_size(data, limit, shown)
    return _normalize(text, shown)


def _normalize(text: str, shown: str) -> str:
    """The text with plain newlines and no byte-order mark. A zero character shows that it is not text."""
    if "\0" in text:
        raise InputError(Problem(_NOT_TEXT, shown))
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def _decode_as_named(data: bytes, encoding: str, shown: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"this line is not {encoding} text. Name another encoding, or save the file as UTF-8."
        raise InputError(Problem(message, shown, data.count(b"\n", 0, error.start) + 1)) from None


def _decode_by_guess(data: bytes, shown: str, how_to_name: str) -> Decoded:
    """Line by line, so that one line added in an old editor does not garble the rest."""
    if b"\0" in data:
        raise InputError(Problem(_NOT_TEXT, shown))
    lines = data.splitlines(keepends=True)
    old = {number: line for number, line in enumerate(lines, 1) if not _is_utf8(line)}
    code_page = guess_code_page(b"".join(old.values()))
    texts = []
    for number, line in enumerate(lines, 1):
        texts.append(line.decode(code_page if number in old else "utf-8"))
    text = _normalize("".join(texts), shown)
    if code_page == WESTERN:
        return Decoded(text)
    first = min(old)
    message = (
        f"this file is not UTF-8, so it was read as {code_page} ({CODE_PAGES[code_page]}), which is a guess. "
        f"It makes this line {quoted(texts[first - 1])}. Save the file as UTF-8, or name its encoding: "
        f"{how_to_name.format(code_page)} if the guess is right."
    )
    return Decoded(text, (Problem(message, shown, first, "warning"),))


def _evident_encoding(data: bytes) -> str | None:
    """The encoding that the first bytes give away, if they do."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16, every other byte of Latin text is zero.
    sample = data[:_SAMPLE_BYTES]
    if sample.count(0) <= len(sample) // 4:
        return None
    if sample[1::2].count(0) > sample[::2].count(0):
        return "utf-16-le"
    return "utf-16-be"


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
