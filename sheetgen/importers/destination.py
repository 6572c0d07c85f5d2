"""Where an import writes: which folder, what is there already, and the copies of what it replaces."""

import os
import shutil
from functools import cached_property
from itertools import count
from pathlib import Path

from sheetgen import files
from sheetgen.importers.creature import SECTIONS
from sheetgen.importers.originals import KnownCreature, name_key
from sheetgen.problems import InputError
from sheetgen.project.reader import ProjectReader
from sheetgen.project.workspace import DEFAULT_PATH, SETTINGS_FILE, Workspace, project_root

_IMPORTED = DEFAULT_PATH / "imported"
# Hidden, so that no build reads it.
_BACKUPS = ".replaced"


class Destination:
    """The folder for the TOML files. By default, it is input/imported in the project that the user is in."""

    def __init__(self, folder: Path | None, force: bool) -> None:
        self.advice = ""
        """How to print the files, where "sheetgen build" in the user's project would not simply do."""
        self.folder = folder or self._default_folder()
        self.unchanged = 0
        self.in_the_way: list[str] = []
        """The files that have other contents, and were left alone."""
        self.replaced: list[str] = []
        self.backups: Path | None = None
        """The folder that has the replaced files. Each run has its own."""
        self._force = force

    def save(self, name: str, data: bytes) -> bool:
        """Gives False if something else is there and may not be replaced. Raises InputError."""
        path = self.folder / name
        try:
            exists = files.exists(path) or path.is_symlink()
            is_file = path.is_file()
            is_same = is_file and path.stat().st_size == len(data) and path.read_bytes() == data
        except OSError as error:
            raise InputError(files.cannot_write(path, error)) from None
        if is_same:
            self.unchanged += 1
            return True
        if exists and not self._force:
            self.in_the_way.append(name)
            return False
        if is_file:
            self._keep_copy(path)
        files.write_whole(path, data)
        if is_file:
            self.replaced.append(name)
        return True

    def find_creatures(self, name: str) -> list[KnownCreature]:
        """The creatures of that name in the project around the folder."""
        return self._creatures.get(name_key(name), [])

    def _default_folder(self) -> Path:
        root = project_root(Path())
        if root != Path.cwd().resolve():
            self.advice = f'To print them, run "sheetgen build" in {root}.'
            return root / _IMPORTED
        if not _is_project(root):
            self.advice = _advice_outside_project()
        return _IMPORTED

    def _keep_copy(self, path: Path) -> None:
        try:
            if self.backups is None:
                self.backups = _new_numbered_folder(self.folder / _BACKUPS)
            shutil.copy2(path, self.backups / path.name)
        except OSError as error:
            raise InputError(files.cannot_write(self.folder / _BACKUPS / path.name, error)) from None

    @cached_property
    def _creatures(self) -> dict[str, list[KnownCreature]]:
        creatures: dict[str, list[KnownCreature]] = {}
        try:
            entries = ProjectReader(Workspace([self._built_with()]), {}).entries
        except InputError:
            return creatures
        for loaded in entries:
            if loaded.kind != "creature":
                continue
            features = []
            for section in SECTIONS:
                features += [feature.name for feature in getattr(loaded.entry, section, ())]
            known = KnownCreature(loaded.entry.name, loaded.entry.system or "", tuple(features))
            creatures.setdefault(name_key(known.name), []).append(known)
        return creatures

    def _built_with(self) -> Path:
        """The input folder that the files will be in, or else their own."""
        folder = Path(os.path.realpath(self.folder))
        for root in (*folder.parents, Path.cwd().resolve()):
            is_root = _is_project(root) or root == Path.cwd().resolve()
            if is_root and folder.is_relative_to(root / DEFAULT_PATH):
                return root / DEFAULT_PATH
        return folder


def _is_project(folder: Path) -> bool:
    return os.path.isfile(folder / SETTINGS_FILE)  # noqa: PTH113 (is_file() raises if it may not look)


def _advice_outside_project() -> str:
    """Nothing if the working folder has its own input, and no project below it that may be meant."""
    below = sorted(folder for folder in Path().glob("*") if _is_project(folder))
    if not below and DEFAULT_PATH.exists():
        return ""
    advice = f"You are not in a project, so the files are in {Path.cwd() / _IMPORTED}."
    advice += ' To print them, run "sheetgen build" here.'
    if below:
        advice += f' To add them to "{below[0]}" instead, go into that folder and import again.'
    return advice


def _new_numbered_folder(parent: Path) -> Path:
    """Makes the first of the folders 1, 2, 3 and so on that is not there."""
    parent.mkdir(exist_ok=True)
    numbers = count(1)
    while True:
        folder = parent / str(next(numbers))
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        return folder
