"""Finding a folder's files of entries, with a warning for whatever may hold entries and is passed over."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from sheetgen import files
from sheetgen.problems import Problem, quoted
from sheetgen.regexes import regex

SETTINGS_FILE = "sheetgen.toml"

_NOT_ENTRIES = (SETTINGS_FILE, "pyproject.toml")
# "goblins.toml.txt", "goblins.tml" or "goblins.toml (1)", but no backup such as "goblins.toml.bak"
_MISNAMED = regex(
    r"(?P<stem>[^~#].*?)(?:[.,](?:tomll?|tml|tmol|tom|otml)|\.toml ?\(\d+\))"
    r"(?P<added>\.(?:txt|text|md|rtfd?|docx?|odt|pages))*[. ]*",
    re.IGNORECASE,
)
_PLAIN_TEXT = ("", ".txt", ".text", ".md")
# "[[creature]]" on a line of its own
_CREATURE_HEADING = regex(rb"^\[\[creature\]\]\s*$", re.MULTILINE)
_SNIFFED_BYTES = 2_000
_MOST_FILES_LOOKED_AT = 5_000


class FolderSearch:
    """One search of a folder. Links to folders are followed as far as the project's `root` reaches."""

    def __init__(self, top: Path, root: Path, warnings: list[Problem]) -> None:
        self._top = top
        self._root = root
        self._warnings = warnings
        self._links: list[Path] = []

    def toml_files(self) -> Iterator[Path]:
        """The files in a fixed order, with those of linked folders last."""
        yield from self._files_below(self._top)
        top = self._top.resolve()
        followed = set()
        while self._links:
            link = self._links.pop(0)
            target = link.resolve()
            if target in followed or top.is_relative_to(target):
                continue
            followed.add(target)
            if target.is_relative_to(top) or target.is_relative_to(self._root):
                yield from self._files_below(link)
            elif _may_hold_entries(link):
                self._warn(
                    link, "it links to a folder outside the project. Copy it in, or give it as a PATH."
                )

    def _files_below(self, folder: Path) -> Iterator[Path]:
        for file in files.walk(
            folder, order=_by_stem, on_link=self._links.append, on_error=self._cannot_open
        ):
            try:
                if holds_entries(file) and files.is_file(file):
                    yield file
                elif cause := _why_passed_over(file):
                    self._warn(file, cause)
            except OSError as error:
                # The folder can be listed, but not entered.
                self._cannot_open(file.parent, error)

    def _cannot_open(self, folder: Path, error: OSError) -> None:
        self._warn(folder, f"cannot open this folder: {error.strerror}. Check its permissions.")

    def _warn(self, path: Path, cause: str) -> None:
        self._warnings.append(_skipped(path, cause))


def holds_entries(file: Path) -> bool:
    """Whether a file's name is that of a file of entries."""
    return file.name.lower().endswith(".toml") and file.name not in _NOT_ENTRIES


def misnamed_settings(folder: Path) -> list[Problem]:
    """A warning for each file such as sheetgen.toml.txt in a folder."""
    warnings = []
    for file in sorted(folder.glob("sheetgen.*")):
        if cause := _why_misnamed(file):
            warnings.append(_skipped(file, cause))
    return warnings


def _skipped(path: Path, cause: str) -> Problem:
    return Problem(f"skipped: {cause}", files.shown(path), severity="warning")


def _why_passed_over(file: Path) -> str:
    """The cause and the remedy, or nothing if the file was never meant to be read."""
    if (holds_entries(file) or not file.suffix) and file.is_symlink() and not file.exists():
        return "it is a link that leads nowhere. Mend it, or delete it."
    if cause := _why_misnamed(file):
        return cause
    if file.suffix.lower() == ".txt" and _CREATURE_HEADING.search(_opening_of(file)):
        return (
            f"it looks like TOML, but only .toml files are read. Rename it to {quoted(f'{file.stem}.toml')}."
        )
    return ""


def _why_misnamed(file: Path) -> str:
    found = _MISNAMED.fullmatch(file.name)
    if not found or file.name.lower().endswith(".toml"):
        return ""
    name = quoted(found["stem"] + ".toml")
    if (found["added"] or "").lower() in _PLAIN_TEXT:
        return f"only names that end in .toml are read, and this is {quoted(file.name)}. Rename it to {name}."
    return f"this is a word processor's document. Save it as plain text, with the name {name}."


def _opening_of(file: Path) -> bytes:
    if not file.is_file() or not os.access(file, os.R_OK):
        return b""
    with file.open("rb") as opened:
        return opened.read(_SNIFFED_BYTES).removeprefix(b"\xef\xbb\xbf")


def _may_hold_entries(folder: Path) -> bool:
    """False for a folder of other things, such as pictures. Only names are looked at."""
    found = list(islice(files.walk(folder), _MOST_FILES_LOOKED_AT))
    if len(found) == _MOST_FILES_LOOKED_AT or not os.access(folder, os.R_OK):
        return True
    return any(map(holds_entries, found))


def _by_stem(name: str) -> tuple[str, str]:
    """Puts "ogre.toml" before "ogre-mage.toml", in any case."""
    return name.casefold().removesuffix(".toml"), name
