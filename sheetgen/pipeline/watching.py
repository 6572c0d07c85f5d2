"""Noticing saved files. The system says when to look, and a comparison says whether anything has changed."""

import contextlib
import time
from collections.abc import Generator, Iterator
from pathlib import Path

import watchfiles

from sheetgen import files
from sheetgen.pipeline.outputs import DEFAULT_FOLDER
from sheetgen.pipeline.request import Request
from sheetgen.project.workspace import DEFAULT_PATH, project_root

_POLL_SECONDS = 0.3
_SETTLING_SECONDS = 0.1
# A file saved during a build, when nothing was listening, is seen this long after it.
_FIRST_LOOK_MILLISECONDS = 300
# Some network drives and containers accept a watcher, and then tell it nothing.
_LONGEST_SILENCE_SECONDS = 30
_TEXT = (".toml", ".css", ".html", ".txt")
_IMAGES = (".png", ".jpg", ".jpeg", ".svg")
_FONTS = (".ttf", ".otf", ".woff", ".woff2")
_ALSO_OUTPUTS = (".html", ".png")

_Snapshot = dict[Path, tuple[int, int, int]]
"""Each file's date, size and inode."""


def changes(request: Request) -> Iterator[None]:
    """Yields at once, and again each time that the files have changed and come to rest."""
    built = _snapshot(request)
    yield
    while True:
        # It listens anew after each change, as a file that is saved by renaming is another file.
        # A file may also be a link to one in a folder that is not otherwise watched.
        links = {file.resolve() for file in built if file.is_symlink()}
        with contextlib.closing(_times_to_look(_watched_paths(request) | links)) as times:
            for _ in times:
                latest = _snapshot(request)
                if latest != built:
                    break
        previous = built
        while latest != previous:
            time.sleep(_SETTLING_SECONDS)
            previous, latest = latest, _snapshot(request)
        if latest != built:
            built = latest
            yield


def _times_to_look(paths: set[Path]) -> Generator[None, None, None]:
    """Yields once it is listening, and then whenever a file may have changed. Polls if it cannot listen."""
    notices = watchfiles.watch(
        *paths,
        watch_filter=None,
        rust_timeout=_FIRST_LOOK_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    # A path may be missing, or the system may have no watchers left.
    with contextlib.suppress(OSError, RuntimeError), contextlib.closing(notices):
        next_look = time.monotonic()
        for changed in notices:
            if changed or time.monotonic() >= next_look:
                yield
                # A new folder may be filled before it is listened to, so each notice has a second look.
                next_look = time.monotonic() + (0 if changed else _LONGEST_SILENCE_SECONDS)
    while True:
        yield
        time.sleep(_POLL_SECONDS)


def _watched_paths(request: Request) -> set[Path]:
    """The project's folder, and the files and folders that the request names."""
    paths = list(request.paths or [DEFAULT_PATH])
    paths += [Path(pattern[1:]) for pattern in request.only if pattern.startswith("@")]
    paths += [Path(str(request.options[key])) for key in ("theme", "templates") if key in request.options]
    return {_root(request)} | {path.resolve() for path in paths}


def _root(request: Request) -> Path:
    return project_root(request.paths[0] if request.paths else DEFAULT_PATH)


def _snapshot(request: Request) -> _Snapshot:
    output = (request.output or DEFAULT_FOLDER).resolve()
    # Outputs may lie among the inputs, and must not set off a build themselves.
    ignored = _ALSO_OUTPUTS if _root(request).is_relative_to(output) else ()
    snapshot = {}
    for top in _watched_paths(request):
        for file in _watched_files(top, output):
            if file != output and file.suffix.lower() not in ignored:
                with contextlib.suppress(OSError):
                    status = file.stat()
                    snapshot[file] = (status.st_mtime_ns, status.st_size, status.st_ino)
    return snapshot


def _watched_files(top: Path, output: Path) -> list[Path]:
    if not top.is_dir():
        return [top]
    return [file for file in files.walk(top, output) if file.suffix.lower() in _TEXT + _IMAGES + _FONTS]
