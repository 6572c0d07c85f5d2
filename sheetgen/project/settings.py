"""The one list of print settings: the `[print]` table, the command's options, and `build`'s arguments."""

import locale
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationError

from sheetgen import files, units
from sheetgen.problems import InputError, Problem, quoted, suggestion
from sheetgen.regexes import regex
from sheetgen.render.theme import THEMES
from sheetgen.source.fields import Choice, Flag, Model, Text, Whole, checked_by
from sheetgen.source.tree import Node
from sheetgen.source.validation import validate
from sheetgen.systems.context import Charts

# The "_US" of "en_US.UTF-8", or on Windows "_United States"
_LETTER_REGIONS = regex(
    r"_(US|CA|MX|PH|PR|CL|CO|CR|DO|GT|NI|PA|SV|VE|BZ|United States|Canada|Mexico|Philippines)\b"
)
_PAPERS = f"{', '.join(units.PAPERS)}, or WxH with a unit."
_SIZES = f"{', '.join(units.CARD_SIZES)}, or WxH with a unit."
_REVERSE_BACKS = "In the manual layout, put the last sheet's back first."
_BACKS_FIRST = "In the single and duplex layouts, put each back before its front."
_DPI = "The resolution of PNG files."
_TABLES = "How many rows the charts of an encounter sheet have. Default: lean."
_SPELLS = "Also print a card for each spell of the creatures."
_LORE = "Also print each entry's description."


@dataclass(frozen=True)
class SettingFlag:
    """How a setting appears on the command line. `read` checks its text, and raises ValueError."""

    help: str
    metavar: str | None = None
    read: Callable[[str], object] | None = None
    # The rest follows from the setting's type.
    choices: tuple[str, ...] = ()
    bounds: Whole | None = None
    is_flag: bool = False


def regional_paper() -> str:
    """Letter in the countries that use it and where no region is set; elsewhere A4."""
    region = _region()
    if "_" in region and not _LETTER_REGIONS.search(region):
        return "a4"
    return "letter"


def _region() -> str:
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        if os.environ.get(variable):
            return os.environ[variable]
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""


class PrintSettings(Model):
    """How a run prints. The command line makes an option of each field."""

    paper: Annotated[
        Text,
        checked_by(units.read_paper),
        SettingFlag(f"{_PAPERS} Default: by region.", "PAPER", units.read_paper),
    ] = Field(default_factory=regional_paper, description=_PAPERS)
    size: Annotated[
        Text,
        checked_by(units.read_card_size),
        SettingFlag(f"{_SIZES} Default: poker.", "SIZE", units.read_card_size),
    ] = Field("poker", description=_SIZES)
    layout: Annotated[
        Literal["duplex", "manual", "fold", "fronts", "single"],
        Choice(),
        SettingFlag("How fronts and backs are arranged. Default: duplex."),
    ] = "duplex"
    flip: Annotated[
        Literal["long", "short"],
        Choice({"long edge": "long", "short edge": "short"}),
        SettingFlag("The edge that the printer turns the sheet on. Default: long."),
    ] = "long"
    offset: Annotated[
        Text,
        checked_by(units.read_offset),
        SettingFlag("Move the backs right and down, such as 0.5,-1mm.", "X,Y", units.read_offset),
    ] = Field("0,0", description='Moves the backs right and down, such as "0.5,-1mm".')
    bleed: Annotated[
        Text,
        checked_by(units.read_bleed),
        SettingFlag("Extra around each card, such as 0.125in.", "LENGTH", units.read_bleed),
    ] = Field("0", description='Such as "0.125in".')
    reverse_backs: Annotated[Flag, SettingFlag(_REVERSE_BACKS)] = Field(False, description=_REVERSE_BACKS)
    backs_first: Annotated[Flag, SettingFlag(_BACKS_FIRST)] = Field(False, description=_BACKS_FIRST)
    format: Annotated[
        Literal["pdf", "html", "png", "tts", "json"], Choice(), SettingFlag("Default: pdf.")
    ] = "pdf"
    dpi: Annotated[int, Whole(36, 1200), SettingFlag(f"{_DPI} Default: 300.")] = Field(300, description=_DPI)
    charts: Annotated[Charts, Choice(), SettingFlag("Default: both.")] = "both"
    tables: Annotated[Literal["lean", "full"], Choice(), SettingFlag(_TABLES)] = "lean"
    sort: Annotated[Literal["file", "name", "cr"], Choice(), SettingFlag("Default: file.")] = "file"
    lore: Annotated[Flag, SettingFlag(_LORE)] = Field(False, description=_LORE)
    spells: Annotated[Flag, SettingFlag(_SPELLS)] = Field(False, description=_SPELLS)
    theme: Annotated[
        Text, SettingFlag(f"{THEMES[0]} (default), {', '.join(THEMES[1:])}, or a CSS file.", "THEME")
    ] = Field(THEMES[0], description=f"{', '.join(THEMES)}, or a CSS file in the project.")
    templates: Annotated[Text, SettingFlag("A folder of overriding templates.", "DIR")] = Field(
        "", description="A folder of overriding templates in the project."
    )


def command_line_options() -> dict[str, SettingFlag]:
    """The option of each setting, by the setting's name."""
    options = {}
    for name, setting in PrintSettings.model_fields.items():
        marks = {type(mark): mark for mark in setting.metadata}
        options[name] = replace(
            marks[SettingFlag],
            choices=get_args(setting.annotation),
            bounds=marks.get(Whole),
            is_flag=setting.annotation is bool,
        )
    return options


def print_settings(
    typed: Node | None, options: Mapping[str, object], root: Path, problems: list[Problem]
) -> PrintSettings:
    """The `[print]` table of the project at `root`, if it has one, with the run's options laid over it."""
    from_file = None
    if typed:
        from_file = validate(typed, PrintSettings, problems)
    if not typed or not from_file:
        return _from_options(options)
    values = from_file.model_dump()
    # An option may name any file, but sheetgen.toml may come from a stranger.
    for key, path in _paths_in(from_file).items():
        if key in options:
            continue
        try:
            values[key] = str(files.inside(path, [root], [root]))
        except ValueError as error:
            del values[key]
            problems.append(typed.place_of((key,)).problem(f"cannot use {quoted(path)}: {error}"))
    return _from_options({**values, **options})


def _paths_in(settings: PrintSettings) -> dict[str, str]:
    paths = {}
    if settings.templates:
        paths["templates"] = settings.templates
    if "." in settings.theme:
        paths["theme"] = settings.theme
    return paths


def _from_options(options: Mapping[str, object]) -> PrintSettings:
    """The command line has checked its options already, so only a program can give a wrong one."""
    try:
        return PrintSettings.model_validate(options)
    except ValidationError as error:
        messages = []
        for detail in error.errors():
            name = str(detail["loc"][0])
            if name in PrintSettings.model_fields:
                messages.append(f"the option {quoted(name)} {detail['msg'].removeprefix('Value error, ')}")
            else:
                remedy = suggestion(name, PrintSettings.model_fields)
                remedy = remedy or f" The print options are {', '.join(PrintSettings.model_fields)}."
                messages.append(f"there is no option {quoted(name)}.{remedy}")
        raise InputError(*messages) from None
