"""Blocks, bars, JSON and problems in the terminal."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path

import click

from sheetgen.blocks import Block, Cell, Chart, Facts, Figures, Grid, Note, Prose, Section
from sheetgen.cli.repeats import without_repeats
from sheetgen.exact_json import Json, to_json
from sheetgen.numbers import percent
from sheetgen.problems import Problem

_BAR_WIDTH = 40

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object of exact values.")


def echo_json(value: Json) -> None:
    """Prints exact values as JSON, in UTF-8 whatever the console's code page."""
    click.echo(to_json(value).encode(errors="replace"))


def echo_problems(problems: Iterable[Problem]) -> None:
    """Prints a line for each on standard error: errors in red, and warnings in yellow."""
    for problem in without_repeats(list(problems)):
        click.secho(str(problem), err=True, fg="red" if problem.severity == "error" else "yellow")


def echo_notice(notice: str) -> None:
    """To standard error, so that it is no part of a command's output."""
    click.echo(notice, err=True)


def echo_bars(rows: Sequence[tuple[str, Fraction]]) -> None:
    """A line for each (label, probability), with a bar scaled to the likeliest."""
    width = max(len(label) for label, _ in rows)
    likeliest = max(chance for _, chance in rows) or 1
    for label, chance in rows:
        bar = "█" * round(_BAR_WIDTH * chance / likeliest)
        click.echo(f"{label:>{width}}  {percent(chance, 2):>8}  {bar}".rstrip())


def open_file(path: Path) -> None:
    """Opens a file or folder in the program that the user has for it."""
    if click.launch(str(path.resolve())):
        click.echo(f"No program was found to open {path}. Open it yourself.", err=True)


def echo_blocks(blocks: Iterable[Block]) -> None:
    """Prints blocks as plain text. Tracks and pictures are only for paper."""
    for block in blocks:
        for line in _lines(block):
            click.echo(line)


def _lines(block: Block) -> list[str]:
    match block:
        case Section():
            return ["", f"{click.style(block.title, bold=True)}  {block.aside}".rstrip()]
        case Figures() | Facts():
            return [" · ".join(f"{label} {value}" for label, value in block.items)]
        case Prose() | Note():
            return [f"{block.lead} {block.text}".strip()]
        case Chart():
            rows = [[*row.lead, *map(str, row.faces), row.remark] for row in block.rows]
            return _table(block, [[*block.lead_labels, *block.face_labels, ""], *rows])
        case Grid():
            return _table(block, [_texts(row) for row in (*block.header, *block.rows)])
    return []


def _texts(row: Sequence[str | Cell]) -> list[str]:
    """A text for each column: a cell that spans several is followed by empty ones."""
    texts = []
    for cell in row:
        if isinstance(cell, str):
            texts.append(cell)
        else:
            texts.append(f"{cell.text} {cell.detail}".strip())
            texts += [""] * (cell.span - 1)
    return texts


def _table(block: Chart | Grid, rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    if block.heading:
        lines += _lines(block.heading)
    for row in rows:
        lines.append("  ".join(map(str.rjust, row, widths)).rstrip())
    for note in block.notes:
        lines += _lines(note)
    return lines
