"""Reading one TOML file, from the disk or from text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from sheetgen import files, limits
from sheetgen.problems import InputError, KeyPath, Problem, Severity
from sheetgen.regexes import regex
from sheetgen.source.decoding import accept_text, decode_toml, read_bytes
from sheetgen.source.positions import COMMENT, STRING, key_lines, line_in
from sheetgen.source.syntax import syntax_problems

# Both patterns match strings and comments first, so that nothing inside those is changed.
# `Hit Points = 5` and `{ Señor = 2 }`: TOML wants quotes around such keys, and people leave them out.
_BARE_KEY = regex(
    rf"{STRING}|{COMMENT}|(?P<before>(?:^|[{{,])[ \t]*+)(?P<key>[\w-]++(?: ++[\w-]++)*+)(?=[ \t]*+=)",
    re.DOTALL | re.MULTILINE,
)
# The no-break space in "hp\u00a0= 5", which comes with text copied from a web page.
_ODD_SPACE = regex(rf"{STRING}|{COMMENT}|(?P<space>[\u00a0\u2000-\u200b\u202f\u3000\ufeff])", re.DOTALL)
# "ac", of "ac = +2"
_KEY_WITH_PLUS = regex(r"(?<![\w-])([\w-]++)[ \t]*+=[ \t]*+\+[0-9]")

_TOO_DEEP = f"lists or tables are nested deeper than the limit of {limits.NESTING}. Flatten them."
_TOO_LONG = "a number has too many digits. Shorten it, or put it in quotes."
_INTEGER_BITS = 64


@dataclass(frozen=True, eq=False)
class TomlFile:
    """A parsed TOML file, which can say on what line each key is."""

    path: Path
    text: str
    """Valid TOML, with the same lines as what was typed."""
    data: dict[str, Any]
    shown_as: str | None = None
    """Its name in messages, if that is not to be worked out from `path`."""
    warnings: tuple[Problem, ...] = ()
    """About how its bytes were read."""

    @cached_property
    def shown(self) -> str:
        """Its name in messages."""
        if self.shown_as is None:
            return files.shown(self.path)
        return self.shown_as

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return key_lines(self.text)

    @cached_property
    def _keys_with_plus(self) -> set[tuple[int, str]]:
        """The line and the last part of each key whose number is typed with a plus."""
        keys: set[tuple[int, str]] = set()
        for number, line in enumerate(self.text.split("\n"), 1):
            if "+" in line:
                keys.update((number, key) for key in _KEY_WITH_PLUS.findall(line))
        return keys

    def has_plus_sign(self, key: KeyPath) -> bool:
        """Whether the key's number is typed with a plus, which its value does not show."""
        return bool(self._keys_with_plus) and (self.line_of(key), key[-1]) in self._keys_with_plus

    def line_of(self, key: KeyPath) -> int:
        """The line of the key, or of the nearest key above it."""
        return line_in(self._lines, key)

    def problem(self, key: KeyPath, message: str, severity: Severity = "error") -> Problem:
        """A problem at that key of this file."""
        return Problem(message, self.shown, self.line_of(key), severity, key)


def read_toml(path: Path) -> TomlFile:
    """Reads and parses a file. Raises InputError if it cannot be read, or is not TOML."""
    shown = files.shown(path)
    # The limit is on the file's own bytes, which may be fewer than the same text takes in UTF-8.
    decoded = decode_toml(read_bytes(path, limits.TOML_BYTES, shown), shown)
    try:
        return replace(_parse(decoded.text, path, shown), warnings=decoded.warnings)
    except InputError as error:
        raise InputError(*decoded.warnings, *error.problems) from None


def parse_toml(text: str, path: Path, shown: str | None = None) -> TomlFile:
    """Parses text as `read_toml` would if it were saved at `path`, without touching the disk.

    `shown` is its name in messages; by default, that of the path.
    """
    if shown is None:
        shown = files.shown(path)
    return _parse(accept_text(text, limits.TOML_BYTES, shown), path, shown)


def _parse(text: str, path: Path, shown: str) -> TomlFile:
    try:
        valid_text, data = _load_leniently(text)
    except tomli.TOMLDecodeError as error:
        raise InputError(*syntax_problems(error, text, shown)) from None
    except RecursionError:
        raise InputError(Problem(_TOO_DEEP, shown)) from None
    except ValueError:
        raise InputError(Problem(_TOO_LONG, shown)) from None
    file = TomlFile(path, valid_text, data, shown)
    _check_sizes(file, data.items(), ())
    return file


def _load_leniently(text: str) -> tuple[str, dict[str, Any]]:
    """The text, mended if it has odd spaces or keys that need quotes, and its data."""
    try:
        return text, tomli.loads(text)
    except tomli.TOMLDecodeError:
        mended = _ODD_SPACE.sub(_plain_space, text)
        mended = _BARE_KEY.sub(_quote_key, mended)
        return mended, tomli.loads(mended)


def _plain_space(found: re.Match[str]) -> str:
    if found["space"]:
        return " "
    return found[0]


def _quote_key(found: re.Match[str]) -> str:
    key = found["key"]
    if key and (" " in key or not key.isascii()):
        return f'{found["before"]}"{key}"'
    return found[0]


def _check_sizes(file: TomlFile, children: Iterable[tuple[str | int, object]], key: KeyPath) -> None:
    """Refuses what is too deep to walk or too long to print, so that no later step need fear it."""
    if len(key) > limits.NESTING:
        raise InputError(file.problem(key, _TOO_DEEP))
    for step, value in children:
        if isinstance(value, dict):
            _check_sizes(file, value.items(), (*key, step))
        elif isinstance(value, list):
            _check_sizes(file, enumerate(value), (*key, step))
        elif isinstance(value, int) and value.bit_length() > _INTEGER_BITS:
            raise InputError(file.problem((*key, step), _TOO_LONG))
