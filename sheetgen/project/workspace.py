"""Where a project's TOML comes from: files on disk, with any unsaved text laid over them."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from sheetgen import files
from sheetgen.problems import Problem
from sheetgen.project.folder_search import SETTINGS_FILE as SETTINGS_FILE
from sheetgen.project.folder_search import FolderSearch, holds_entries, misnamed_settings
from sheetgen.source.toml_file import TomlFile, parse_toml, read_toml

DEFAULT_PATH = Path("input")
TEXT_NAME = "<text>"
"""What messages call TOML that was given as text."""

_IMPORTED_SUFFIXES = (".json", ".csv", ".tsv", ".xlsx", ".md", ".txt")


class Workspace:
    """The files and folders that a run was given, and the project around them.

    `unsaved` has text to use in place of a file's own. Such a file need not exist yet.
    """

    def __init__(
        self, paths: Sequence[Path], unsaved: Mapping[Path, str] | None = None, root: Path | None = None
    ) -> None:
        self._unsaved = {path.resolve(): text for path, text in (unsaved or {}).items()}
        self.problems: list[Problem] = []
        """About the given paths that cannot be used."""
        self.paths: list[Path] = []
        for path in dict.fromkeys(paths):
            fault = self._fault(path)
            if fault:
                self.problems.append(Problem(fault, str(path)))
            else:
                self.paths.append(path)
        self.root = root or self._find_root()
        self.folders = self._find_folders()
        """Where entries may read images from."""
        if self.paths and not self._is_file(self.root / SETTINGS_FILE):
            # It would be beside the entries, or beside their folder.
            self.problems += misnamed_settings(self.root) + misnamed_settings(self.root.parent)

    def read(self, path: Path) -> TomlFile:
        """One file, parsed. Raises InputError if it cannot be read or is not TOML."""
        if self._is_unsaved(path):
            return parse_toml(self._unsaved[path.resolve()], path)
        return read_toml(path)

    def settings_file(self) -> Path | None:
        """The project's sheetgen.toml, if it has one."""
        path = self.root / SETTINGS_FILE
        if self._is_file(path) and path.resolve().is_relative_to(self.root):
            return path
        return None

    def toml_files(self, path: Path, warnings: list[Problem]) -> Iterator[Path]:
        """The file itself, or a folder's files of entries. What is passed over is added to `warnings`."""
        if not path.is_dir():
            if path.name != SETTINGS_FILE:
                yield path
            return
        yield from FolderSearch(path, self.root, warnings).toml_files()
        for file in sorted(self._unsaved):
            if file.is_relative_to(path.resolve()) and holds_entries(file) and not file.exists():
                yield file

    def _is_unsaved(self, path: Path) -> bool:
        return bool(self._unsaved) and path.resolve() in self._unsaved

    def _is_file(self, path: Path) -> bool:
        return self._is_unsaved(path) or path.is_file()

    def _fault(self, path: Path) -> str:
        """Why a given path cannot hold entries, or nothing if it may."""
        try:
            if not self._is_unsaved(path) and not files.exists(path):
                remedy = files.missing_file_remedy(path)
                if " " in path.name and not path.suffix and len(path.parts) == 1:
                    remedy += " To choose an entry by its name, put --only before it."
                return f"no such file or folder.{remedy}"
            if path.is_dir() and not os.access(path, os.R_OK | os.X_OK):
                return "cannot open this folder: Permission denied. Check its permissions."
            if path.is_file() and path.suffix.lower() in _IMPORTED_SUFFIXES:
                remedy = f'Rename it if it is TOML, or else run "sheetgen import {path}".'
                return f"this is not a .toml file. {remedy}"
        except OSError as error:
            return f"cannot open this: {error.strerror}. Check the path."
        return ""

    def _find_root(self) -> Path:
        if self.paths:
            return project_root(self.paths[0])
        return project_root(Path())

    def _find_folders(self) -> tuple[Path, ...]:
        folders = [self.root]
        for path in self.paths:
            folder = path.resolve()
            if not path.is_dir():
                folder = folder.parent
            if not folder.is_relative_to(self.root) and folder not in folders:
                folders.append(folder)
        return tuple(folders)


class TextWorkspace(Workspace):
    """One piece of TOML with no project around it. It reads nothing from the disk."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.problems = []
        self.paths = [Path(TEXT_NAME)]
        self.root = Path.cwd()
        self.folders = ()

    def read(self, path: Path) -> TomlFile:
        """The text, parsed."""
        return parse_toml(self._text, path, TEXT_NAME)

    def settings_file(self) -> None:
        """Text has no settings."""

    def toml_files(self, path: Path, warnings: list[Problem]) -> Iterator[Path]:
        """The text is the only file."""
        yield from self.paths


class EmptyWorkspace(Workspace):
    """No entries, for a command that needs none. Only a folder with a sheetgen.toml is searched for names."""

    def __init__(self) -> None:
        super().__init__([])

    def toml_files(self, path: Path, warnings: list[Problem]) -> Iterator[Path]:
        """The project's files, if there is a project."""
        if self.settings_file():
            yield from super().toml_files(path, warnings)


def project_root(first_path: Path) -> Path:
    """The folder of the nearest sheetgen.toml below the home folder, or else the path's own folder."""
    own_folder = first_path.resolve() if first_path.is_dir() else first_path.absolute().parent.resolve()
    home = Path.home().resolve()
    for folder in (own_folder, *own_folder.parents):
        if folder == home:
            break
        if (folder / SETTINGS_FILE).is_file():
            return folder
    return own_folder
