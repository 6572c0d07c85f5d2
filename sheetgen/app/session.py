"""What one running app holds."""

from contextlib import ExitStack
from pathlib import Path

from flask import current_app

from sheetgen.api import previews
from sheetgen.api.editing import DEFAULT_PATH, SETTINGS_FILE, project_root
from sheetgen.app.folder import ProjectFolder
from sheetgen.app.worker import Worker
from sheetgen.problems import InputError


class Session:
    """The open project, if there is one yet. `start` is the folder that the user named, if any."""

    def __init__(self, start: Path | None) -> None:
        self.start = start
        self.project: ProjectFolder | None = None
        self.at_exit = ExitStack()
        """What must be closed or removed when the app stops."""
        self.layout = Worker(previews.warm_up_layout)
        """Makes the previews."""
        self.reading = Worker(previews.warm_up_reading)
        """Does the slow work that needs no layout, such as a verdict, while a preview is being made."""
        self.at_exit.callback(self.layout.close)
        self.at_exit.callback(self.reading.close)
        self.previews: dict[str, previews.Preview] = {}
        """The latest ones, by their keys."""
        if root := project_around(start or Path()):
            self.open(root)

    def open(self, root: Path) -> None:
        """Turns to another project."""
        self.project = ProjectFolder(root)


def project_around(folder: Path) -> Path | None:
    """The root of the project that a folder is in, or None if it is in none and holds no entries."""
    if not folder.is_dir():
        return None
    root = project_root(folder)
    has_entries = any(path.name != "pyproject.toml" for path in root.glob("*.toml"))
    if (root / SETTINGS_FILE).is_file() or has_entries or any((root / DEFAULT_PATH).rglob("*.toml")):
        return root
    return None


def session() -> Session:
    """The session of the app that is answering this request."""
    current: Session = current_app.extensions["sheetgen"]
    return current


def folder() -> ProjectFolder:
    """The open project. Raises InputError if there is none."""
    project = session().project
    if project is None:
        raise InputError("no project is open. Reload the page, and choose a folder.")
    return project
