"""The line of every key in a valid TOML text. No TOML parser reports that, so this scans for it."""

import re
from collections.abc import Iterator

import tomli

from sheetgen.problems import KeyPath
from sheetgen.regexes import regex

# The closing quotes are optional, so that one pass is enough even where a string is left open.
STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'  # """It has "two" heads."""
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"  # '''It's large.'''
    r'|"(?:[^"\\\n]++|\\.)*+"?'  # "a \"troll\""
    r"|'[^'\n]*+'?"  # 'C:\art'
)
COMMENT = r"#[^\n]*"  # "# from the second book"
_PUNCTUATION = r"[][{}=,.\n]"  # "[", "=" or a newline
_BARE_WORD = r"[^][{}=,.\s#\"']+"  # "hp", "84" or "true"
_TOKEN = regex(f"{STRING}|{COMMENT}|{_PUNCTUATION}|{_BARE_WORD}", re.DOTALL)
_END = ""


def key_lines(text: str) -> dict[KeyPath, int]:
    """The line of each key, table and list item, by its path, such as ("creature", 0, "ac").

    A list item on its list's first line is left out: `line_in` finds it.
    """
    return _Scanner(text).scan()


def line_in(lines: dict[KeyPath, int], key: KeyPath) -> int:
    """The line of the key, or of the nearest key above it."""
    while key and key not in lines:
        key = key[:-1]
    return lines.get(key, 1)


def _tokens(text: str) -> Iterator[str]:
    """The text's strings, words and punctuation, without its comments. The last is always a newline."""
    for found in _TOKEN.finditer(text + "\n"):
        token = found[0]
        if token[0] != "#":
            yield token


class _Scanner:
    """Walks through the tokens once, and notes the line on which each path first appears."""

    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text)
        self._token = next(self._tokens)
        self._line = 1
        self._lines: dict[KeyPath, int] = {}
        # For each list of tables, such as [[creature]], the index of its latest table.
        self._last_index: dict[KeyPath, int] = {}

    def scan(self) -> dict[KeyPath, int]:
        """Reads the whole text."""
        table: KeyPath = ()
        while self._skip("\n") != _END:
            if self._token == "[":
                table = self._header()
            else:
                self._pair(table)
        return self._lines

    def _take(self) -> str:
        """Moves past the current token, and returns it."""
        taken = self._token
        self._token = next(self._tokens, _END)
        self._line += taken.count("\n")
        return taken

    def _skip(self, *tokens: str) -> str:
        """Moves past any of these tokens, and returns the one that it stops at."""
        while self._token in tokens:
            self._take()
        return self._token

    def _dotted_key(self, path: KeyPath) -> KeyPath:
        """Reads a key such as `saves.dex`, and returns its path below `path`."""
        while True:
            path = (*path, _unquote(self._take()))
            self._lines.setdefault(path, self._line)
            if self._token != ".":
                return path
            self._take()
            if path in self._last_index:
                path = (*path, self._last_index[path])

    def _header(self) -> KeyPath:
        """Reads `[table]` or `[[list]]`, and returns the path of the table that it opens."""
        self._take()
        is_list = self._token == "["
        self._skip("[")
        path = self._dotted_key(())
        self._skip("]")
        if is_list:
            self._last_index[path] = self._last_index.get(path, -1) + 1
            path = (*path, self._last_index[path])
        self._lines[path] = self._line
        return path

    def _pair(self, table: KeyPath) -> None:
        """Reads `key = value`."""
        path = self._dotted_key(table)
        self._skip("=")
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        """Reads a list, an inline table or a plain value."""
        first_line = self._line
        opener = self._take()
        if opener == "[":
            index = 0
            while self._skip("\n", ",") != "]":
                if self._line != first_line:
                    self._lines[*path, index] = self._line
                self._value((*path, index))
                index += 1
            self._take()
        elif opener == "{":
            while self._skip("\n", ",") != "}":
                self._pair(path)
            self._take()
        else:
            # A decimal or a date is several tokens.
            while self._token not in ("\n", ",", "]", "}"):
                self._take()


def _unquote(key: str) -> str:
    if key[0] not in "\"'":
        return key
    if "\\" not in key:
        return key[1:-1]
    # Leave the escapes to the parser.
    return str(tomli.loads(f"key = {key}")["key"])
