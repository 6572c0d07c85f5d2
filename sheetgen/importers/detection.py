"""Tells the format of a file by its content, by asking each format of the registry in turn."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from sheetgen.importers import json_file, registry
from sheetgen.importers.contract import (
    BinaryFormat,
    Contents,
    Format,
    JsonDialect,
    JsonFileFormat,
    ReadOptions,
    TextFormat,
)
from sheetgen.importers.errors import UnknownFormatError
from sheetgen.problems import Problem, series
from sheetgen.regexes import regex
from sheetgen.source.decoding import decode_file

_FormatT = TypeVar("_FormatT", bound=Format)

# What to say of a file that no binary format has taken, by its first bytes.
_NOT_PLAIN_TEXT = {
    b"\xd0\xcf\x11\xe0": "this is an old or locked Office file. Save it as xlsx, CSV or text.",
    b"{\\rtf": "this is rich text. Save it as plain text.",
}
_FENCE = "```"
_OPENING_FENCE = regex(r"```(?!statblock)\w*")  # "```json"
_OUR_OWN_TOML = regex(r"^\[\[?creature\]", re.M)  # "[[creature]]"


def find_creatures(data: bytes, file: str, options: ReadOptions) -> tuple[Contents, tuple[Problem, ...]]:
    """The creatures in a file's bytes, and any warning about its encoding. `file` is its name in messages.

    Raises FileError, or InputError for bytes that are not text.
    """
    options = replace(options, file=file)
    for binary_format in _formats_of(BinaryFormat):
        if binary_format.recognizes(data):
            return binary_format.read(data, options), ()
    for first_bytes, message in _NOT_PLAIN_TEXT.items():
        if data.startswith(first_bytes):
            raise UnknownFormatError(message)
    decoded = decode_file(data, file, options.encoding)
    return _find_in_text(_remove_fence(decoded.text), options), decoded.warnings


def _find_in_text(text: str, options: ReadOptions) -> Contents:
    if not text.strip():
        raise UnknownFormatError("this is empty. Give it one or more stat blocks.")
    if json_file.is_json(text):
        return _find_in_json(text, options)

    for text_format in _formats_of(TextFormat):
        if text_format.recognizes is None or text_format.recognizes(text):
            contents = text_format.read(text, options)
            if contents is not None:
                return contents
    raise UnknownFormatError(_why_nothing_was_found(text))


def is_known_suffix(suffix: str) -> bool:
    """Whether any format is kept in files with this suffix, such as ".json"."""
    return any(suffix.lower() in known.suffixes for known in registry.FORMATS)


def describe_formats() -> str:
    """All that can be imported, in words that follow "I can read"."""
    others = [known for known in registry.FORMATS if not isinstance(known, JsonDialect | JsonFileFormat)]
    json_phrase = f"JSON from {series(_json_tools(), 'or')}"
    return series([json_phrase, *_descriptions(others)], "and")


def _formats_of(kind: type[_FormatT]) -> list[_FormatT]:
    return [known for known in registry.FORMATS if isinstance(known, kind)]


def _remove_fence(text: str) -> str:
    """Removes the code fence around a whole file that was copied from a chat or a web page."""
    first_line, _, rest = text.strip().partition("\n")
    if _OPENING_FENCE.fullmatch(first_line) and rest.endswith(_FENCE) and rest.count(_FENCE) == 1:
        # An empty first line keeps the numbers of the others.
        return "\n" + rest.removesuffix(_FENCE)
    return text


def _find_in_json(text: str, options: ReadOptions) -> Contents:
    try:
        return json_file.find_creatures(
            text, _formats_of(JsonFileFormat), _formats_of(JsonDialect), options.originals
        )
    except json_file.NoCreaturesError as error:
        tools = series(_json_tools(), "and")
        message = f"no creatures found in this JSON. I can read that of {tools}. {error.hint}"
        raise UnknownFormatError(message.rstrip()) from None


def _why_nothing_was_found(text: str) -> str:
    if _OUR_OWN_TOML.search(text):
        return "this is already sheetgen's TOML. Copy it into your input folder."
    hints = _distinct(known.hint for known in _in_message_order(registry.FORMATS))
    return f"no creatures found. I can read {describe_formats()}. {' '.join(hints)}"


def _json_tools() -> list[str]:
    return _descriptions([*_formats_of(JsonDialect), *_formats_of(JsonFileFormat)])


def _descriptions(formats: Iterable[Format]) -> list[str]:
    return _distinct(known.description for known in _in_message_order(formats))


def _in_message_order(formats: Iterable[Format]) -> list[Format]:
    return sorted(formats, key=lambda known: known.place_in_messages)


def _distinct(phrases: Iterable[str]) -> list[str]:
    """The phrases in their order, without repeats and empty ones."""
    return [phrase for phrase in dict.fromkeys(phrases) if phrase]
