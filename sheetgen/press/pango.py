"""Importing WeasyPrint, and what to tell a user whose system lacks Pango."""

import builtins
import contextlib
import ctypes.util
import platform
import sys
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from sheetgen.press.patching import replaced_in_this_thread
from sheetgen.problems import InputError

_REMEDIES = {
    "Darwin": 'Install it with "brew install pango"; if it is still not found, '
    'set DYLD_FALLBACK_LIBRARY_PATH to "$(brew --prefix)/lib"',
    "Windows": 'Install MSYS2 from msys2.org, run "pacman -S mingw-w64-ucrt-x86_64-pango" in its shell, '
    r"and set WEASYPRINT_DLL_DIRECTORIES to C:\msys64\ucrt64\bin",
}
_LINUX_COMMANDS = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "sudo apk add pango",
    "suse": "sudo zypper install libpango-1_0-0",
}
# WeasyPrint imports these for a system with no HarfBuzz subsetter, and for variable fonts.
_SELDOM_USED = ("fontTools.subset", "fontTools.varLib.instancer")


def require_weasyprint() -> None:
    """Imports WeasyPrint, or raises an InputError that says how to install Pango."""
    try:
        # Without Pango, the import prints a banner before it fails.
        with replaced_in_this_thread(builtins, "print", lambda *args, **kwargs: None), _font_tools_put_off():
            if platform.system() == "Linux":
                _import_without_searching()
            import_module("weasyprint")
    except OSError:
        raise InputError(
            f"making a PDF needs the Pango library, which was not found. {remedy(platform.system())}. "
            'Until then, "--format html" gives pages that print from a browser.'
        ) from None


def remedy(system: str) -> str:
    """How to install Pango on an operating system, named as `platform.system` names it."""
    if system in _REMEDIES:
        return _REMEDIES[system]
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        release = {}
    distributions = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}"
    for distribution, command in _LINUX_COMMANDS.items():
        if distribution in distributions:
            return f'Install it with "{command}"'
    return 'Install it with your package manager, or "conda install -c conda-forge pango"'


def _import_without_searching() -> None:
    """Tries the import with the search for libraries turned off, which saves a third of its time.

    WeasyPrint tries each library's Windows names first, and looking for each one runs a compiler. The Linux
    names come later in its lists, and load with no search.
    """
    with (
        replaced_in_this_thread(ctypes.util, "find_library", lambda name: None),
        contextlib.suppress(OSError),
    ):
        import_module("weasyprint")


@contextlib.contextmanager
def _font_tools_put_off() -> Iterator[None]:
    """What is imported in the block gets stand-ins for those modules, which saves a quarter of its time."""
    if "weasyprint" in sys.modules:
        yield
        return
    stand_ins = {name: _ImportedOnCall(name) for name in _SELDOM_USED if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del sys.modules[name]


class _ImportedOnCall(ModuleType):
    """A module of functions and classes, which is imported when one of them is first called."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **kwargs: getattr(import_module(self.__name__), name)(*args, **kwargs)
