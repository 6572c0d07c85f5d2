"""Where each product goes."""

import os
from pathlib import Path

from sheetgen import files
from sheetgen.pipeline.ownership import may_replace
from sheetgen.problems import InputError, Problem

FOLDER_FORMATS = ("png", "tts")
DEFAULT_FOLDER = Path("output")


def destination(stem: str, file_format: str, asked: Path | None, is_folder: bool) -> Path:
    """The path to write. `asked` is -o: the folder of `build`, or else the file or folder itself."""
    makes_folder = file_format in FOLDER_FORMATS
    name = stem if makes_folder else f"{stem}.{file_format}"
    if asked is None:
        return DEFAULT_FOLDER / name
    if is_folder or (asked.is_dir() and not makes_folder):
        return asked / name
    return asked


def stage_output(staging: files.Staging, path: Path, data: bytes) -> None:
    """Adds an output to those of the run, unless it would replace something that is no output."""
    try:
        real = Path(os.path.realpath(path))
        refusal = _refusal(real)
    except OSError as error:
        raise InputError(files.cannot_write(path, error)) from None
    if refusal:
        raise InputError(Problem(refusal, files.shown(path)))
    staging.add(real, data, named=path)


def _refusal(path: Path) -> str:
    """Why the file may not be written, or nothing if it may."""
    if path.suffix.lower() == ".toml" or (files.exists(path) and not path.is_file()):
        return "this would replace a TOML file, a folder or a device. Choose another name with -o."
    if path.exists() and not may_replace(path):
        return (
            "this would replace a file that sheetgen did not write. "
            "Choose another name with -o, or move or delete the file."
        )
    return ""
