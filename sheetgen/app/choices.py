"""What the page has chosen to preview, check or print, as a request to the pipeline."""

import glob
from typing import Any

from pydantic import BaseModel

from sheetgen import api, limits
from sheetgen.app.folder import ProjectFolder
from sheetgen.picks import Pick
from sheetgen.problems import InputError, quoted
from sheetgen.systems.kinds import KINDS
from sheetgen.systems.registry import SYSTEMS

# An option may name any file, so the page leaves these to sheetgen.toml, which may not.
_OPTIONS_WITH_PATHS = ("theme", "templates")


class PrintChoice(BaseModel):
    """A command, and the entries that it is for."""

    command: api.Command = "check"
    file: str | None = None
    """The one file to read. Without it, an error anywhere in the project is in the way."""
    only: tuple[str, ...] = ()
    system: str | None = None
    picks: tuple[Pick, ...] = ()
    options: dict[str, Any] = {}

    def request(self, folder: ProjectFolder) -> api.Request:
        """The request, for a process whose working folder is the project's."""
        if any(name in self.options for name in _OPTIONS_WITH_PATHS):
            raise InputError("a theme and templates are chosen in the project's settings.")
        if self.picks:
            return api.Request(self.command, options=self.options, picks=tuple(map(_checked, self.picks)))
        path = folder.path_of(self.file) if self.file else folder.entries_path
        paths = (path.relative_to(folder.root),) if self.file or path.exists() else ()
        only = tuple(map(_as_name, self.only))
        return api.Request(self.command, paths, options=self.options, only=only, system=self.system)


def _checked(pick: Pick) -> Pick:
    if pick.kind not in KINDS or pick.system not in (None, *SYSTEMS):
        raise InputError(f"{quoted(pick.name)} is of no kind or game that sheetgen knows. Choose again.")
    if not 1 <= pick.copies <= limits.ENTRIES:
        raise InputError(f"{quoted(pick.name)} can have from 1 to {limits.ENTRIES:,} copies.")
    return pick


def _as_name(name: str) -> str:
    """To --only, "@ogre" would be a file of names."""
    if name.startswith("@"):
        return f"[@]{glob.escape(name[1:])}"
    return name
