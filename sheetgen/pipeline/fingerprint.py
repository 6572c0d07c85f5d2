"""All else that could change how an entry prints: code, built-in entries, templates, fonts and libraries."""

import contextlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from sheetgen import bundled
from sheetgen.assets import digest
from sheetgen.pipeline.cache import key_of
from sheetgen.pipeline.page_setup import PageSetup
from sheetgen.render.theme import Appearance

_LIBRARIES = ("weasyprint", "pypdf", "jinja2", "lucide", "font_source_sans_pro")
_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/Library/Fonts",
    "C:/Windows/Fonts",
    "~/.fonts",
    "~/.local/share/fonts",
    "~/Library/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
)
# A folder of templates may be a whole project, whose entries and outputs change all the time.
_NOT_TEMPLATES = (".toml", ".pdf", ".png", ".jpg", ".jpeg")


def fingerprint(setup: PageSetup) -> str:
    """A key that is part of every cached page's.

    Files that CSS or HTML refer to are not in it: each cached page lists those that it used.
    """
    return key_of(setup, fingerprint_of_look(setup.appearance), _code(), sys.version, _versions())


def fingerprint_of_look(appearance: Appearance) -> str:
    """A key that changes with the stylesheets, the templates and the system's fonts."""
    styles = [sheet.text for sheet in appearance.stylesheets("card.css", "sheet.css")]
    return key_of(appearance, styles, _templates(appearance), _system_fonts())


@cache
def _code() -> str:
    """Read once, as a process goes on running the code that it has loaded."""
    paths = [*bundled.PACKAGE.rglob("*.py"), *(bundled.PACKAGE / "systems").rglob("*.toml")]
    return key_of(sorted(f"{path} {digest(path)}" for path in paths))


def _templates(appearance: Appearance) -> list[str]:
    paths = list(bundled.TEMPLATES.rglob("*"))
    if appearance.overrides:
        paths += appearance.overrides.rglob("*")
    digests = []
    for path in paths:
        if path.suffix.lower() not in _NOT_TEMPLATES and path.is_file():
            digests.append(f"{path} {digest(path)}")
    return sorted(digests)


def _versions() -> list[str]:
    """The names of .dist-info folders have the versions, and listing them is quicker than reading them."""
    folders = set()
    for library in _LIBRARIES:
        spec = find_spec(library)
        if spec and spec.origin:
            folders.add(Path(spec.origin).parent.parent)
    names = []
    for folder in sorted(folders):
        names += sorted(path.name for path in folder.glob("*-info"))
    return names


def _system_fonts() -> list[str]:
    """They draw what the bundled fonts lack. A folder's date changes when a font is added to it."""
    dates = []
    for top in _FONT_FOLDERS:
        for folder, _, _ in sorted(os.walk(os.path.expanduser(top))):  # noqa: PTH111 (never raises)
            with contextlib.suppress(OSError):
                dates.append(f"{folder} {Path(folder).stat().st_mtime_ns}")
    return dates
