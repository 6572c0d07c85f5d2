"""The project folder that the app has open. Every change to its files goes through `ProjectFolder.edit`."""

import contextlib
import hashlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sheetgen import files, limits
from sheetgen.api.editing import DEFAULT_PATH, SETTINGS_FILE, EditableFile, files_of_entries
from sheetgen.app.history import Contents, History, unpacked
from sheetgen.file_names import slug
from sheetgen.problems import InputError, Problem, quoted
from sheetgen.source.decoding import check_size, decode_toml, read_bytes


class ConflictError(Exception):
    """What was to be changed is no longer as the page last saw it. The user must choose."""


@dataclass(frozen=True)
class ListedFile:
    """A file as it is on the disk. With `content` None, it could not be read or is not TOML."""

    name: str
    version: str
    content: EditableFile | None
    problems: tuple[Problem, ...]


class Edit:
    """Changes to some files, which are saved together and are undone together."""

    def __init__(self, folder: "ProjectFolder") -> None:
        self._folder = folder
        self.before: dict[Path, bytes | None] = {}
        self.after: dict[Path, bytes | None] = {}

    def text(self, name: str) -> str:
        """A file's text, with this edit's changes so far. A missing file has none."""
        return _as_text(self._bytes(name), name)

    def version(self, name: str) -> str:
        """Changes whenever the file does."""
        return _version_of(self._bytes(name))

    def open(self, name: str) -> EditableFile:
        """A file in sections, with this edit's changes so far. Raises InputError if it is not TOML."""
        return EditableFile(self.text(name), self._folder.path_of(name), name, self._folder.default_system)

    def write(self, name: str, text: str) -> None:
        """Replaces a file's text, keeping its kind of line ending; or makes the file."""
        if b"\r" in (self._bytes(name) or b""):
            text = text.replace("\r\n", "\n").replace("\n", "\r\n")
        data = text.encode(errors="replace")
        check_size(data, limits.TOML_BYTES, name)
        self.after[self._folder.path_of(name)] = data

    def delete(self, name: str) -> None:
        """Removes a file."""
        self._bytes(name)
        self.after[self._folder.path_of(name)] = None

    def free_name(self, title: str, subfolder: str = "") -> str:
        """The name of a file of entries that does not exist yet, such as "input/monsters/goblin-2.toml"."""
        folder = self._folder.entries_path / subfolder
        path = folder / f"{slug(title)}.toml"
        number = 1
        while path.exists() or path.is_symlink() or path in self.after or path.name == SETTINGS_FILE:
            number += 1
            path = folder / f"{slug(title)}-{number}.toml"
        return self._folder.name_of(path)

    def add_picture(self, title: str, suffix: str, data: bytes) -> str:
        """Puts a picture in the project, unless it is there, and gives its name: "pictures/troll.png"."""
        folder = self._folder.root / "pictures"
        if not folder.resolve().is_relative_to(self._folder.root):
            raise InputError("the pictures folder is a link to a place outside the project. Remove the link.")
        path = folder / f"{slug(title)}{suffix}"
        number = 1
        while path.is_symlink() or _read(path, path.name) not in (None, data):
            number += 1
            path = folder / f"{slug(title)}-{number}{suffix}"
        self.before[path] = _read(path, path.name)
        self.after[path] = data
        return self._folder.name_of(path)

    def _bytes(self, name: str) -> bytes | None:
        path = self._folder.path_of(name)
        if path not in self.before:
            self.before[path] = _read(path, name)
        return self.after.get(path, self.before[path])


class ProjectFolder:
    """A project's TOML files, by their names: paths from its root, such as "input/game.toml"."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.history = History()
        self._lock = threading.RLock()
        self._listed: dict[str, tuple[object, ListedFile]] = {}

    @property
    def entries_path(self) -> Path:
        """What a build is given: input/, or the folder itself if it keeps its entries with no input/."""
        usual = self.root / DEFAULT_PATH
        if not usual.is_dir() and any(path.name != SETTINGS_FILE for path in self.root.glob("*.toml")):
            return self.root
        return usual

    @property
    def default_system(self) -> str | None:
        """The game that sheetgen.toml names."""
        settings = self.listed(SETTINGS_FILE).content
        return settings.system if settings else None

    def path_of(self, name: str) -> Path:
        """Where a named file is. Raises InputError unless it is a TOML file inside the project."""
        try:
            path = (self.root / name).resolve()
        except (OSError, RuntimeError, ValueError):
            raise InputError(f"{quoted(name)} is not a usable name for a file.") from None
        if not path.is_relative_to(self.root) or not name.lower().endswith(".toml"):
            raise InputError(f"{quoted(name)} is not a .toml file in the project's folder.")
        return path

    def name_of(self, path: Path) -> str:
        """The name of a file in the project."""
        return path.relative_to(self.root).as_posix()

    def listing(self) -> tuple[list[ListedFile], list[Problem]]:
        """The settings and then each file of entries; and warnings of files that a build would pass over."""
        paths, warnings = files_of_entries(self.entries_path, self.root)
        names = [SETTINGS_FILE, *map(self.name_of, paths)]
        with self._lock:
            for gone in self._listed.keys() - set(names):
                del self._listed[gone]
            return [self.listed(name) for name in names], warnings

    def listed(self, name: str) -> ListedFile:
        """One file. It is read again only if it has changed."""
        with self._lock:
            system = None if name == SETTINGS_FILE else self.default_system
            stamp = (_stamp(self.root / name), system)
            if name not in self._listed or self._listed[name][0] != stamp:
                self._listed[name] = (stamp, self._read_listed(name, system))
            return self._listed[name][1]

    def text(self, name: str) -> tuple[str, str]:
        """A file's text, and its version."""
        data = _read(self.path_of(name), name)
        return _as_text(data, name), _version_of(data)

    @contextlib.contextmanager
    def edit(self, label: str, group: str = "") -> Iterator[Edit]:
        """One step that can be undone. It is saved when the block ends well, all of it or none."""
        with self._lock:
            edit = Edit(self)
            yield edit
            after = {path: data for path, data in edit.after.items() if data != edit.before[path]}
            if after:
                before = {path: edit.before[path] for path in after}
                self._replace(before, after)
                self.history.record(label, group, before, after)

    def undo(self, force: bool = False) -> str:
        """Takes back the last step, and gives its label. `force` also drops what others changed since."""
        with self._lock:
            if not self.history.done:
                raise InputError("there is nothing to undo.")
            step = self.history.done[-1]
            self._replace({} if force else unpacked(step.after), unpacked(step.before))
            self.history.undone.append(self.history.done.pop())
            return step.label

    def redo(self, force: bool = False) -> str:
        """Does again the step that was last undone, and gives its label."""
        with self._lock:
            if not self.history.undone:
                raise InputError("there is nothing to redo.")
            step = self.history.undone[-1]
            self._replace({} if force else unpacked(step.before), unpacked(step.after))
            self.history.done.append(self.history.undone.pop())
            return step.label

    def _replace(self, expected: Contents, contents: Contents) -> None:
        for path, data in expected.items():
            if _read(path, self.name_of(path)) != data:
                raise ConflictError(f"{self.name_of(path)} has been changed by another program.")
        with files.Staging() as staging:
            for path, data in contents.items():
                if data is not None:
                    staging.add(path, data)
        for path, data in contents.items():
            if data is None:
                path.unlink(missing_ok=True)
            # A clock may be too coarse to tell two quick saves apart.
            self._listed.pop(self.name_of(path), None)

    def _read_listed(self, name: str, system: str | None) -> ListedFile:
        version = ""
        try:
            text, version = self.text(name)
            content = EditableFile(text, self.root / name, name, system)
        except InputError as error:
            return ListedFile(name, version, None, error.problems)
        return ListedFile(name, version, content, tuple(content.problems))


def _read(path: Path, name: str) -> bytes | None:
    if not path.exists():
        return None
    is_toml = path.suffix.lower() == ".toml"
    return read_bytes(path, limits.TOML_BYTES if is_toml else limits.IMAGE_BYTES, name)


def _as_text(data: bytes | None, name: str) -> str:
    return decode_toml(data, name).text if data else ""


def _version_of(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()[:16]


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
