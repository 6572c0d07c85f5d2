"""Which folders are projects, where a new one may go, and which were open lately."""

import contextlib
import json
import re
from itertools import islice
from pathlib import Path

from platformdirs import user_documents_path

from sheetgen import files, limits
from sheetgen.api.editing import DEFAULT_PATH, SETTINGS_FILE, EditableFile, project_root
from sheetgen.api.starting import shelf_folder
from sheetgen.problems import InputError
from sheetgen.regexes import regex
from sheetgen.source.decoding import decode_toml, read_bytes

_RECENT_FILE = "recent-projects.json"
_MOST_RECENT = 8
_MOST_FILES_TRIED = 20
_MOST_NAME_CHARACTERS = 80
_USUAL_NAME = "My game"
# What some system refuses or hides in a folder's name: "Either/or", ".secret", "The End.", "con"
_UNFIT_NAME = regex(r'[<>:"/\\|?*\x00-\x1f]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)


def project_around(folder: Path, with_examples: bool = False) -> Path | None:
    """The root of the project that a folder is in, if any. sheetgen's own examples count only if asked."""
    try:
        if not folder.is_dir():
            return None
        root = project_root(folder)
        if _is_checkout(root) or _is_checkout(root.parent):
            return root if (with_examples or (root / SETTINGS_FILE).is_file()) and _is_project(root) else None
        return root if _is_project(root) else None
    except OSError:
        return None


def is_project(folder: Path) -> bool:
    """Whether the folder is itself the root of a project."""
    return project_around(folder) == folder.resolve()


def _is_project(root: Path) -> bool:
    has_settings = (root / SETTINGS_FILE).is_file()
    if root == Path.home().resolve():
        # With no input/, every TOML file anywhere in the home folder would be the project's.
        return has_settings and (root / DEFAULT_PATH).is_dir()
    if has_settings or any((root / DEFAULT_PATH).rglob("*.toml")):
        return True
    return any(map(_has_entries, islice(root.glob("*.toml"), _MOST_FILES_TRIED)))


def _has_entries(path: Path) -> bool:
    """Other programs keep TOML files too."""
    try:
        text = decode_toml(read_bytes(path, limits.TOML_BYTES, path.name), path.name).text
        return bool(EditableFile(text, path, path.name).entries)
    except InputError:
        return False


def _is_checkout(folder: Path) -> bool:
    return (folder / "sheetgen" / "bundled.py").is_file()


def typed_folder(text: str) -> Path:
    """The folder that the user has typed or pasted, which need not exist. Raises InputError."""
    try:
        # Windows puts quotes around a path that it copies.
        path = Path(text.strip().strip('"')).expanduser()
        if path.is_absolute():
            # This is what finds a name that is too long, or has a character that no name may have.
            with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                path.stat()
            return path.resolve()
    except (OSError, RuntimeError, ValueError):
        raise InputError("that folder cannot be used. Choose another with Browse.") from None
    raise InputError(f"give the folder's whole path, such as {usual_parent()}, or choose it with Browse.")


def usual_parent() -> Path:
    """Where new projects go, unless the user chooses."""
    return user_documents_path() / "sheetgen"


def suggested_folder(named: Path | None) -> Path:
    """The folder that was named at the start if a project may go there, or else a free one in Documents."""
    if named and not refusal_of(named.resolve()):
        return named.resolve()
    folder = usual_parent() / _USUAL_NAME
    number = 1
    while folder.exists():
        number += 1
        folder = usual_parent() / f"{_USUAL_NAME} {number}"
    return folder


def refusal_of_name(name: str) -> str | None:
    """Why a project's folder cannot have this name, if it cannot."""
    if not name:
        return "give your game a name."
    if len(name) > _MOST_NAME_CHARACTERS:
        return f"a name can have at most {_MOST_NAME_CHARACTERS} characters."
    if _UNFIT_NAME.search(name):
        return 'a folder cannot have this name. Leave out / \\ : * ? " < > |, and a dot at either end.'
    return None


def refusal_of(folder: Path) -> str | None:
    """Why no new project can go in this folder, if none can."""
    if folder == Path.home().resolve() or folder == folder.parent or _is_checkout(folder):
        return "a project needs a folder of its own. Choose another name or place."
    if is_project(folder):
        return "a project of this name is already there. Open it, or choose another name."
    for above in (folder, *folder.parents):
        if above.exists() and not above.is_dir():
            return f"{above} is a file, and not a folder. Choose another name or place."
        if above.name == DEFAULT_PATH.name and project_around(above.parent, with_examples=True):
            return "that is among the files of another project. Choose another place."
    return None


def recent_projects() -> list[Path]:
    """The projects that were open lately and are still there, the latest first."""
    return [root for root in _remembered() if is_project(root)]


def remember_project(root: Path) -> None:
    """Puts a project first among the recent ones. The app works as well if that cannot be saved."""
    roots = list(dict.fromkeys([root, *_remembered()]))[:_MOST_RECENT]
    with contextlib.suppress(OSError, InputError), files.Staging() as staging:
        staging.add(shelf_folder().with_name(_RECENT_FILE), json.dumps(list(map(str, roots))).encode())


def _remembered() -> list[Path]:
    try:
        listed = json.loads(read_bytes(shelf_folder().with_name(_RECENT_FILE), limits.MEGABYTE, _RECENT_FILE))
        return [Path(text) for text in listed[:_MOST_RECENT] if Path(text).is_absolute() and "\0" not in text]
    except (InputError, OSError, ValueError, TypeError, LookupError, RecursionError):
        return []
