"""Finding files, and writing them so that a failure leaves the old ones whole."""

import contextlib
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from sheetgen.leftovers import hidden_name, remove_leftovers
from sheetgen.problems import InputError, Problem, suggestion
from sheetgen.regexes import regex

# The start of "https://example.com/troll.png" or "\\server\art"
_NETWORK_ADDRESS = regex(r"[a-z][a-z0-9+.-]+:|//|\\\\", re.IGNORECASE)
# The tab that TOML makes of the "\t" in "art\troll.png"
_CONTROL_CHARACTER = regex(r"[\x00-\x1f]")


def shown(path: Path) -> str:
    """A path as messages give it: relative, where it is below the working folder."""
    absolute = os.path.abspath(path)  # noqa: PTH100 (resolve() would follow links)
    # As text, which is ten times as quick as Path's own methods, for every file of a bestiary.
    here = os.path.join(os.getcwd(), "")  # noqa: PTH109, PTH118
    if os.path.normcase(absolute + os.sep).startswith(os.path.normcase(here)):
        return absolute[len(here) :] or "."
    return str(path)


@contextlib.contextmanager
def refusals_as_input_errors() -> Iterator[None]:
    """Turns a refused path into a message. Even asking whether a file exists may be refused."""
    try:
        yield
    except OSError as error:
        if not isinstance(error.filename, str | Path):
            raise
        message = f"cannot open this: {error.strerror}. Check the path, and the permissions of its folders."
        raise InputError(Problem(message, str(error.filename))) from None


def exists(path: Path) -> bool:
    """As `Path.exists`, but a refusal raises PermissionError. From Python 3.14, that would say False."""
    try:
        path.stat()
    except PermissionError:
        raise
    except (OSError, ValueError):
        return False
    return True


def is_file(path: Path) -> bool:
    """As `Path.is_file`, but a refusal raises PermissionError."""
    return exists(path) and path.is_file()


def walk(
    top: Path,
    skip_folder: Path | None = None,
    order: Callable[[str], Any] | None = None,
    on_link: Callable[[Path], None] = lambda link: None,
    on_error: Callable[[Path, OSError], None] = lambda folder, error: None,
) -> Iterator[Path]:
    """The files below a folder, with each folder's own files first, sorted by name or by `order`.

    Hidden files and folders are passed over, and so are the folders of a Python environment. A link to a
    folder is given to `on_link` and not followed, and a folder that cannot be listed is given to `on_error`.
    """
    for folder, subfolders, names in os.walk(
        top, onerror=lambda error: on_error(Path(error.filename), error)
    ):
        if "pyvenv.cfg" in names:
            subfolders.clear()
        subfolders[:] = [
            name
            for name in sorted(subfolders)
            if not name.startswith(".") and Path(folder, name) != skip_folder
        ]
        for name in subfolders:
            if os.path.islink(Path(folder, name)):  # noqa: PTH114 (is_symlink() may raise)
                on_link(Path(folder, name))
        for name in sorted(names, key=order):
            if not name.startswith("."):
                yield Path(folder, name)


class Staging:
    """Writes files all together or not at all. They have hidden names until the `with` block ends well.

    If it `tidies`, it removes what killed runs left in the folders that it writes to.
    """

    def __init__(self, tidies: bool = True) -> None:
        self._tidies = tidies
        self._tidied: set[Path] = set()
        self._hidden: dict[Path, Path] = {}
        self._old_copies: dict[Path, Path] = {}

    def add(self, path: Path, data: bytes, named: Path | None = None) -> None:
        """Writes the data beside `path`. An InputError calls the file `named`, if that is given."""
        if self._tidies and path.parent not in self._tidied:
            remove_leftovers(path.parent)
            self._tidied.add(path.parent)
        hidden = hidden_name(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._hidden[path] = hidden
            hidden.write_bytes(data)
        except OSError as error:
            raise InputError(cannot_write(named or path, error)) from None

    @property
    def paths(self) -> list[Path]:
        """The files that have been added."""
        return list(self._hidden)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, _: object, __: TracebackType | None) -> None:
        try:
            if failure is None:
                self._put_in_place()
        finally:
            for hidden in (*self._hidden.values(), *self._old_copies.values()):
                with contextlib.suppress(OSError):
                    hidden.unlink()

    def _put_in_place(self) -> None:
        """Any rename may be refused, as Windows does for a file that a viewer has open."""
        replaced = []
        try:
            if len(self._hidden) > 1:
                for path in self._hidden:
                    self._copy_old(path)
            for path, hidden in self._hidden.items():
                hidden.replace(path)
                replaced.append(path)
        except OSError as error:
            raise InputError(cannot_write(path, error), *self._put_back(replaced)) from None
        except KeyboardInterrupt:
            self._put_back(replaced)
            raise

    def _copy_old(self, path: Path) -> None:
        if os.path.lexists(path):
            self._old_copies[path] = self._hidden[path].with_suffix(".old")
            shutil.copy2(path, self._old_copies[path], follow_symlinks=False)

    def _put_back(self, paths: Sequence[Path]) -> list[Problem]:
        """Undoes the renames, and gives a problem for any that cannot be undone."""
        problems = []
        for path in paths:
            old_copy = self._old_copies.pop(path, None)
            try:
                if old_copy:
                    old_copy.replace(path)
                elif len(self._hidden) > 1:
                    path.unlink()
            except OSError as error:
                message = f"this file is new, and that could not be undone: {error.strerror}."
                if old_copy:
                    message += f" The earlier one is beside it, as {_kept(old_copy).name}."
                problems.append(Problem(message, shown(path)))
        return problems


def _kept(old_copy: Path) -> Path:
    """The copy, under a name that no later run takes for a leftover."""
    with contextlib.suppress(OSError):
        return old_copy.rename(old_copy.with_suffix(".kept"))
    return old_copy


def remove_staged(folder: Path, process_id: int) -> None:
    """Removes the hidden files that a process left below a folder when it was killed."""
    for hidden in list(folder.rglob(f".*.sheetgen-*-{process_id}-*.part")):
        with contextlib.suppress(OSError):
            hidden.unlink()


def write_whole(path: Path, data: bytes) -> None:
    """Replaces one file in one step, or raises InputError and leaves it as it was."""
    # The cache writes thousands of files to one folder, and to list it for each would be slow.
    with Staging(tidies=False) as staging:
        staging.add(path, data)


def cannot_write(path: Path, error: OSError) -> Problem:
    """The problem to report when the system refuses to write a file."""
    if isinstance(error, PermissionError):
        remedy = "Close it if a viewer has it open, or choose another place with -o."
    elif isinstance(error, FileExistsError | NotADirectoryError | IsADirectoryError):
        remedy = "A file and a folder would have the same name. Choose another place with -o."
    else:
        remedy = "Free some space, or choose another place with -o."
    return Problem(f"cannot write this file: {error.strerror or error}. {remedy}", shown(path))


def inside(typed: str, bases: Sequence[Path], folders: Sequence[Path]) -> Path:
    """The path that a user's file names, tried from each base. ValueError unless it is in the folders."""
    if _NETWORK_ADDRESS.match(typed):
        raise ValueError(
            "nothing is fetched from the network. Save the file in the project, and name it there."
        )
    if _CONTROL_CHARACTER.search(typed):
        raise ValueError(
            "a backslash inside double quotes starts an escape. Use forward slashes: art/troll.png."
        )
    try:
        candidates = [(base / typed.replace("\\", "/")).resolve() for base in bases]
        allowed = [path for path in candidates if _is_in_any(path, folders)]
        for path in allowed:
            if exists(path):
                return path
    except (OSError, RuntimeError):
        raise ValueError("that is not a usable path. Check it.") from None
    if candidates[0] not in allowed:
        raise ValueError("it is outside the project. Copy it into the project's folder.")
    raise ValueError(f"there is no such file.{missing_file_remedy(allowed[0])}")


def missing_file_remedy(path: Path) -> str:
    """A sentence that suggests a file beside the missing one, if any has a like name."""
    neighbors = [neighbor.name for neighbor in path.parent.glob("*")]
    return suggestion(path.name, neighbors) or " Check the path."


def _is_in_any(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)
