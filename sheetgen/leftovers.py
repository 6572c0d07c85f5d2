"""The hidden names of files that are being written, and the removal of those that a killed run left."""

import contextlib
import os
import platform
import re
import sys
import threading
import time
import zlib
from functools import cache
from pathlib import Path

from sheetgen.regexes import regex

# ".goblin.png.sheetgen-1c291ca3-4021-4021.part"
_HIDDEN_NAME = regex(
    r"\..+\.sheetgen-(?P<machine>[0-9a-f]{8})-(?P<process>[0-9]{1,10})-[0-9]+\.(?:part|old)", re.S
)
# On a shared drive, nobody can ask whether another machine's run is alive.
_SECONDS_KEPT_FOR_ANOTHER_MACHINE = 7 * 24 * 3600


def hidden_name(path: Path) -> Path:
    """In the same folder, so that the rename is one step; and apart from any other thread's."""
    writer = f"{_machine()}-{os.getpid()}-{threading.get_native_id()}"
    return path.with_name(f".{path.name}.sheetgen-{writer}.part")


def remove_leftovers(folder: Path) -> None:
    """Removes a folder's hidden files whose runs have ended."""
    with contextlib.suppress(OSError):
        for path in list(folder.glob(".*.sheetgen-*")):
            with contextlib.suppress(OSError):
                if _is_left_over(path):
                    path.unlink()


def _is_left_over(path: Path) -> bool:
    name = _HIDDEN_NAME.fullmatch(path.name)
    if name is None:
        return False
    if name["machine"] == _machine():
        return not _is_alive(int(name["process"]))
    status = path.lstat()
    return time.time() - max(status.st_mtime, status.st_ctime) > _SECONDS_KEPT_FOR_ANOTHER_MACHINE


@cache
def _machine() -> str:
    """Tells apart the machines and containers that number their processes separately."""
    name = platform.node()
    with contextlib.suppress(OSError):
        name += str(Path("/proc/self/ns/pid").readlink())
    return f"{zlib.crc32(name.encode(errors='replace')):08x}"


if sys.platform == "win32":
    import _winapi

    _QUERY_LIMITED_INFORMATION = 0x1000
    _NO_SUCH_PROCESS = 87

    def _is_alive(process: int) -> bool:
        # On Windows, os.kill(process, 0) would interrupt it.
        try:
            handle = _winapi.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process)
        except OSError as error:
            return error.winerror != _NO_SUCH_PROCESS
        try:
            return _winapi.GetExitCodeProcess(handle) == _winapi.STILL_ACTIVE
        finally:
            _winapi.CloseHandle(handle)

else:

    def _is_alive(process: int) -> bool:
        try:
            os.kill(process, 0)  # Signal 0 only asks.
        except ProcessLookupError:
            return False
        except (PermissionError, OverflowError):
            pass
        return True
