"""The files of a new project, and copies of the bundled templates."""

from collections.abc import Mapping
from pathlib import Path

from sheetgen import bundled, files
from sheetgen.exact_json import to_json
from sheetgen.problems import InputError, Problem
from sheetgen.project.schema import json_schema
from sheetgen.project.workspace import DEFAULT_PATH, SETTINGS_FILE
from sheetgen.systems.registry import SYSTEMS

_SETTINGS = Path(__file__).with_name("starter-settings.toml")
_SCHEMA_FILE = "sheetgen.schema.json"


def starter_files(system: str) -> dict[Path, bytes]:
    """The contents of a new project, by path. Each TOML file's first line points editors to the schema."""
    usual = _SETTINGS.read_text(encoding="utf-8").replace("[print]", f'system = "{system}"\n\n[print]', 1)
    settings = f"#:schema ./{_SCHEMA_FILE}\n{usual}".encode()
    game = f"#:schema ../{_SCHEMA_FILE}\n".encode() + SYSTEMS[system].starter.read_bytes()
    return {
        Path(SETTINGS_FILE): settings,
        DEFAULT_PATH / "game.toml": game,
        Path(_SCHEMA_FILE): to_json(json_schema()).encode() + b"\n",
    }


def template_files() -> dict[Path, bytes]:
    """The public templates, by path. A name that starts with an underscore may change in any release."""
    contents = {}
    for pattern in ("*.html", "*.css", "themes/*.css"):
        for path in sorted(bundled.TEMPLATES.glob(pattern)):
            if not path.name.startswith("_"):
                contents[path.relative_to(bundled.TEMPLATES)] = path.read_bytes()
    return contents


def write_new(folder: Path, contents: Mapping[Path, bytes], force: bool) -> list[Path]:
    """Writes them all, or none if any exists and `force` is not set."""
    paths = {folder / name: data for name, data in contents.items()}
    taken = [path for path in paths if files.exists(path)]
    if taken and not force:
        message = "this file exists. Choose another folder, or use --force to replace it."
        raise InputError(*(Problem(message, files.shown(path)) for path in taken))
    with files.Staging() as staging:
        for path, data in paths.items():
            staging.add(path, data)
    return list(paths)
