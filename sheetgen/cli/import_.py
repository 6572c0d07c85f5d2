"""`sheetgen import`."""

import sys
import textwrap
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

import click

from sheetgen import api, files
from sheetgen.cli.options import SystemName, encoding_option, pages_option
from sheetgen.cli.terminal import echo_problems
from sheetgen.source.page_range import PageRanges
from sheetgen.systems.registry import SYSTEM_NAMES

_FEWEST_FOR_A_BAR = 100
_SUMMARY_WIDTH = 100


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The folder for the TOML files. The default is input/imported, in the project that you are in.",
)
@click.option(
    "--system",
    type=SystemName(),
    help=f"The game of a spreadsheet with no system column: {', '.join(SYSTEM_NAMES)}.",
)
@encoding_option
@pages_option
@click.option("--force", is_flag=True, help="Replace files that are already there, and keep a copy of each.")
def command(
    paths: tuple[str, ...],
    output: Path | None,
    system: str | None,
    encoding: str | None,
    pages: PageRanges | None,
    force: bool,
) -> None:
    """Turn other tools' monsters into TOML, one file a creature.

    FILE may be stat-block text (Pathfinder 1e or 5e: plain, Markdown or Homebrewery), JSON from 5e-database,
    Open5e or 5etools, an Obsidian Fantasy Statblocks note, a CSV or xlsx sheet, a PDF, or a folder of
    those. Give - to paste or pipe it in.
    """
    with ExitStack() as stack:
        report = api.import_files(
            paths, output, system, force, _open_stdin, _ProgressBar(stack).show, encoding, pages
        )
    echo_problems(report.problems)
    if report.found:
        _echo_summary(report)
    if any(problem.severity == "error" for problem in report.problems):
        sys.exit(1)


class _ProgressBar:
    """A bar that starts once the number of creatures is known, and ends with the stack."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._advance: Callable[[int], None] | None = None

    def show(self, _done: int, total: int) -> None:
        """Starts the bar on the first call, and moves it on by one creature on each later call."""
        if self._advance:
            self._advance(1)
            return
        hidden = total < _FEWEST_FOR_A_BAR or not sys.stderr.isatty()
        bar = click.progressbar(length=total, label="Importing", file=sys.stderr, hidden=hidden)
        self._advance = self._stack.enter_context(bar).update


def _open_stdin() -> BinaryIO:
    if sys.stdin.isatty():
        keys = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        click.echo(f"Paste the stat blocks, then press {keys} on a line of its own.", err=True)
    return sys.stdin.buffer


def _echo_summary(report: "api.ImportSummary") -> None:
    summary = f"{files.shown(report.folder)}: {_counted(report)} imported"
    if report.imported:
        summary += f" ({', '.join(report.imported)})"
    if "creature" in report.kinds or not report.kinds:
        summary += f", {report.charted} charted"
    summary += f", {report.skipped} skipped."
    if report.unchanged:
        summary += f" {report.unchanged} of the files did not change."
    click.echo(summary)
    if report.backups and report.replaced:
        _echo_wrapped(f"Replaced: {', '.join(report.replaced)}.")
        click.echo(f"The old files are kept in {files.shown(report.backups)}.")
    if report.dropped:
        _echo_wrapped(f"Fields not carried over: {', '.join(sorted(report.dropped, key=str.casefold))}.")
    if report.imported and report.advice:
        click.echo(report.advice)


def _counted(report: "api.ImportSummary") -> str:
    """Such as "331 creatures, 339 spells", or a bare number if all are creatures."""
    if report.kinds.keys() <= {"creature"}:
        return str(report.imported.total())
    counts = []
    for kind, count in report.kinds.items():
        noun = "character" if kind == "pc" else kind
        counts.append(f"{count} {noun}" if count == 1 else f"{count} {noun}s")
    return ", ".join(counts)


def _echo_wrapped(text: str) -> None:
    click.echo(textwrap.fill(text, _SUMMARY_WIDTH, subsequent_indent="  ", break_on_hyphens=False))
