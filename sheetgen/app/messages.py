"""What passes between the page and the server: reading a request, and problems as the page shows them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from flask import request
from pydantic import BaseModel, ValidationError

from sheetgen.app.rewording import for_the_app
from sheetgen.app.session import session
from sheetgen.problems import InputError, KeyPath, Problem, quoted
from sheetgen.systems.contract import System
from sheetgen.systems.registry import SYSTEMS

Json = dict[str, Any]
AskedT = TypeVar("AskedT", bound=BaseModel)


class Game(BaseModel):
    """A request about one game."""

    system: str

    @property
    def game(self) -> System[Any, Any]:
        """Raises InputError if there is no such game."""
        if self.system not in SYSTEMS:
            raise InputError(f"there is no game {quoted(self.system)}.")
        return SYSTEMS[self.system]


def asked(model: type[AskedT]) -> AskedT:
    """The request's JSON body, or the query of a GET. Raises InputError if it has another shape."""
    try:
        if request.method == "GET":
            return model.model_validate(request.args.to_dict())
        return model.model_validate_json(request.get_data())
    except ValidationError:
        raise InputError("the page sent a request that was not understood. Reload it.") from None


def problems_json(problems: Iterable[Problem]) -> list[Json]:
    """The problems for the page, with each file named from the project's root."""
    listed = []
    for problem in problems:
        file = _in_project(problem.file)
        listed.append(
            {
                "message": for_the_app(problem.message),
                "severity": problem.severity,
                "file": file,
                "line": problem.line,
                "key": problem.key,
                "entry": _entry_at(file, problem.key),
            }
        )
    return listed


def _entry_at(file: str, key: KeyPath) -> Json | None:
    """The project's entry that a key is in, so that the page can lead to its form."""
    project = session().project
    if project is None or not key or not (project.root / file).is_file():
        return None
    content = project.listed(file).content
    if not content:
        return None
    for entry in content.entries:
        path = entry.node.place.key
        if entry.name and key[: len(path)] == path:
            return {"kind": entry.kind, "name": entry.name, "system": entry.system}
    return None


def _in_project(shown: str) -> str:
    project = session().project
    if not shown or project is None:
        return shown
    path = Path(shown).absolute()
    if path.is_relative_to(project.root) and path.exists():
        return project.name_of(path)
    return Path(shown).as_posix()
