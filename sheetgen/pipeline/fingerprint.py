"""All else that could change how an entry prints: code, built-in entries, templates, fonts and libraries."""

import contextlib
import hashlib
import os
import sys
from functools import cache
from pathlib import Path

from sheetgen import bundled
from sheetgen.assets import digest
from sheetgen.pipeline.cache import key_of
from sheetgen.pipeline.page_setup import PageSetup
from sheetgen.render.theme import Appearance

# Each library that helps to read an entry or make a page, with those that it uses for that. They are named
# as their .dist-info folders are.
_LIBRARIES = frozenset(
    """annotated_types brotli brotlicffi cffi chardet cssselect2 defusedxml font_source_sans_pro
    font_source_serif_pro fonttools jinja2 lucide markdown_it_py markupsafe mdurl pillow pycparser pydantic
    pydantic_core pydyf pypdfium2 pyphen tinycss2 tinyhtml5 tomli typing_extensions typing_inspection
    weasyprint webencodings zopfli""".split()  # noqa: SIM905
)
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
# Folders with nothing that helps to make a page. The bundled templates are taken apart.
_NOT_CODE = ("__pycache__", "_bundled", "app", "cli", "importers")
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
    code = hashlib.sha256()
    for folder, subfolders, names in os.walk(bundled.PACKAGE):
        subfolders[:] = sorted(name for name in subfolders if name not in _NOT_CODE)
        for name in sorted(names):
            if name.endswith((".py", ".toml")):
                # Path objects would take longer than the reading and the hashing together.
                path = os.path.join(folder, name)  # noqa: PTH118
                with contextlib.suppress(OSError), open(path, "rb", buffering=0) as file:  # noqa: PTH123
                    code.update(b"\0" + os.fsencode(path) + b"\0" + file.read())
    return code.hexdigest()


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
    versions = []
    for folder in sys.path:
        for path in sorted(Path(folder).glob("*-info")):
            library = path.stem.partition("-")[0].lower()
            if library in _LIBRARIES:
                versions.append(path.name)
    return versions


def _system_fonts() -> list[str]:
    """They draw what the bundled fonts lack. A folder's date changes when a font is added to it."""
    dates = []
    for top in _FONT_FOLDERS:
        for folder, _, _ in sorted(os.walk(os.path.expanduser(top))):  # noqa: PTH111 (never raises)
            with contextlib.suppress(OSError):
                dates.append(f"{folder} {Path(folder).stat().st_mtime_ns}")
    return dates
