"""What one running app holds."""

from contextlib import ExitStack
from pathlib import Path

from flask import current_app, g

from sheetgen.api import previews
from sheetgen.app import places
from sheetgen.app.fetching import BookFetcher
from sheetgen.app.folder import ProjectFolder
from sheetgen.app.printer import Printer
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
        self.printer = Printer()
        self.at_exit.callback(self.printer.cancel)
        self.previews: dict[str, previews.Preview] = {}
        """The latest ones, by their keys."""
        self.books = BookFetcher()
        self.at_exit.callback(self.books.cancel)
        if root := _first_project(start):
            self.open(root)

    def open(self, root: Path) -> None:
        """Turns to another project."""
        if self.project is None or self.project.root != root.resolve():
            self.project = ProjectFolder(root)
        places.remember_project(self.project.root)


def _first_project(start: Path | None) -> Path | None:
    """The one that was named; or else the one here, or else the last that was open."""
    if start:
        return places.project_around(start, with_examples=True)
    return places.project_around(Path()) or next(iter(places.recent_projects()), None)


def session() -> Session:
    """The session of the app that is answering this request."""
    current: Session = current_app.extensions["sheetgen"]
    return current


def project_of_request() -> ProjectFolder | None:
    """The project that was open when this request came, even if another tab has since opened another."""
    project: ProjectFolder | None = g.setdefault("project", session().project)
    return project


def folder() -> ProjectFolder:
    """The open project. Raises InputError if there is none."""
    project = project_of_request()
    if project is None:
        raise InputError("no project is open. Reload the page, and choose a folder.")
    return project
