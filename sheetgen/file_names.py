"""Safe names for files, made from the names of entries."""

import re
import unicodedata

from sheetgen.regexes import regex

# "con" and "lpt1" are devices on Windows. A "sheetgen" or "pyproject" TOML file would be taken for settings.
_RESERVED = regex(r"con|prn|aux|nul|(com|lpt)[0-9]|sheetgen|pyproject", re.IGNORECASE)
_APOSTROPHES = "'’"
_MOST_CHARACTERS = 60
# File systems allow 255, which must also hold a number, a suffix and the marks of a half-written file.
_MOST_BYTES = 180


class FileNames:
    """Hands out a different, safe stem for every name that it is asked for."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._last_number: dict[str, int] = {}

    def stem(self, name: str) -> str:
        """The first "Ice Troll" is "ice-troll", and the second "ice-troll-2"."""
        base = slug(name)
        stem = base
        while stem.casefold() in self._taken:
            self._last_number[base] = self._last_number.get(base, 1) + 1
            stem = f"{base}-{self._last_number[base]}"
        self._taken.add(stem.casefold())
        return stem


def slug(name: str) -> str:
    """A name as a file's stem that is safe on every system.

    Latin letters lose their accents. Those of other scripts keep their marks, without which they are others.
    """
    stem = ""
    for letter in _letters(unicodedata.normalize("NFC", name.casefold())):
        longer = stem + letter
        if len(longer) > _MOST_CHARACTERS or len(longer.encode()) > _MOST_BYTES:
            break
        stem = longer
    stem = stem.rstrip("-")
    if _RESERVED.fullmatch(stem):
        return f"{stem}-entry"
    return stem or "untitled"


def without_accents(text: str) -> str:
    """The text with each accented letter made plain."""
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


def _letters(name: str) -> list[str]:
    """The letters and digits of a name, each with its marks, and a hyphen after each word."""
    letters: list[str] = []
    takes_marks = False
    for char in name:
        if takes_marks and unicodedata.category(char).startswith("M"):
            letters[-1] += char
            continue
        takes_marks = _is_of_another_script(char)
        if takes_marks:
            letters.append(char)
            continue
        for plain in without_accents(char):
            if plain.isalnum():
                letters.append(plain)
            elif plain not in _APOSTROPHES and letters and letters[-1] != "-":
                letters.append("-")
    return letters


def _is_of_another_script(char: str) -> bool:
    """Whether it is a letter, and neither Latin nor a styled form of Latin, as "ª" is."""
    if char.isascii() or not char.isalpha():
        return False
    first = unicodedata.normalize("NFKD", char)[0]
    return not unicodedata.name(first, "").startswith("LATIN")
