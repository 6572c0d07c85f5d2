"""The only way in for a file that HTML or CSS refers to: no network, and nothing outside the project."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from sheetgen import files, limits
from sheetgen.regexes import regex

_FONT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2")
_POSTSCRIPT_SIGNATURES = (b"%!", b"\xc5\xd0")
# "//server/share/art.png", which Windows would fetch from the network
_NETWORK_PATH = regex(r"[/\\]{2}")
_LONGEST_URL_SHOWN = 200


def digest(path: Path) -> str:
    """A hash of the file's content, or nothing if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


class Assets:
    """Loads stylesheets, fonts and images, from inside the given folders only.

    `used` has the digest of every file read, by its path, so that a cache can tell when one changes.
    """

    def __init__(self, folders: Sequence[Path]) -> None:
        self.confine_to(folders)
        self.used: dict[str, str] = {}

    def confine_to(self, folders: Sequence[Path]) -> None:
        """From now on, reads from these folders only."""
        self._folders = [folder.resolve() for folder in folders]

    def load(self, url: str) -> tuple[bytes, str]:
        """The content and its media type. ValueError gives the file, the cause and the remedy."""
        from sheetgen import images  # Slow to import, and a cached build does without it.

        if urlsplit(url).scheme == "data":
            name = "an embedded file"
            data, media_type = _read_data_url(url)
        else:
            path = _local_path(url)
            name = files.shown(path)
            data = self._read_file(path)
            media_type = "text/css" if path.suffix.lower() == ".css" else "application/octet-stream"

        is_css = media_type == "text/css" and not data.startswith(_POSTSCRIPT_SIGNATURES)
        if is_css or data.startswith(_FONT_SIGNATURES):
            return data, media_type
        # Anything else must be a checked image, or Pillow might hand PostScript to Ghostscript.
        try:
            return images.prepare_image(data)
        except ValueError as error:
            raise ValueError(f"cannot use {name}: {error}") from None

    def _read_file(self, path: Path) -> bytes:
        try:
            real = files.inside(str(path), [Path()], self._folders)
            if not real.is_file():
                raise ValueError("it is not a file. Check the path.")
            with real.open("rb") as file:
                data = file.read(limits.IMAGE_BYTES + 1)
        except (ValueError, OSError) as error:
            raise ValueError(f"cannot use {files.shown(path)}: {error}") from None
        self.used[str(path)] = hashlib.sha256(data).hexdigest()
        return data


def _read_data_url(url: str) -> tuple[bytes, str]:
    from urllib.request import DataHandler, Request  # Slow to import.

    with DataHandler().data_open(Request(url)) as response:
        return response.read(), response.headers.get_content_type()


def _local_path(url: str) -> Path:
    """The file on this computer that the address names. ValueError for any other address."""
    from urllib.request import url2pathname  # Slow to import.

    parts = urlsplit(url)
    if parts.scheme == "file" and not parts.netloc:
        path = url2pathname(parts.path)
        if not _NETWORK_PATH.match(path):
            return Path(path)
    raise ValueError(
        f"cannot use {url[:_LONGEST_URL_SHOWN]}: nothing is fetched from the network. Save it in the project."
    )
