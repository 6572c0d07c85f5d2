"""`sheetgen explain`."""

import os
import shutil
import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from sheetgen import api
from sheetgen.cli.options import book_system_option, paths_argument
from sheetgen.cli.terminal import echo_problems
from sheetgen.problems import printable
from sheetgen.systems.explanation import Explanation, MarkedText, Status, Stretch

# Each differs in more than its color, for readers who cannot tell red from green.
_STYLES: dict[Status, dict[str, Any]] = {
    Status.COUNTED: {"fg": "green", "bold": True},
    Status.NAMED: {"fg": "yellow", "underline": True},
    Status.HARMLESS: {"fg": "cyan"},
    Status.UNREAD: {"fg": "red", "reverse": True},
}
_MEANINGS = {
    Status.COUNTED: "a chart or a row on the sheet has it",
    Status.NAMED: "no chart counts it, and the page names it",
    Status.HARMLESS: "a number that is no further damage, such as a distance or a duration",
    Status.UNREAD: "it was not understood, and there is a warning",
}
_WIDEST = 110
_INDENT = "  "

_Word = list[tuple[str, Status | None]]
"""The pieces of one word, each with its status."""


@click.command()
@paths_argument
@click.option(
    "--only", metavar="NAME", multiple=True, help="A name, a glob, an encounter or @list.txt. Repeatable."
)
@book_system_option
def command(paths: tuple[Path, ...], only: tuple[str, ...], system: str | None) -> None:
    """Show which parts of a creature's text are counted, named or not read, and the round that results.

    PATH is a TOML file or a folder; by default, input/.
    """
    creatures, problems = api.explain(api.Request("check", paths, only=only, system=system))
    screen = _Screen(in_color=_is_terminal() and not os.environ.get("NO_COLOR"))
    if any(creature.explanation for creature in creatures):
        screen.echo_key()
    for creature in creatures:
        screen.echo_title(f"{creature.name} ({creature.game}, {creature.place})")
        if creature.explanation:
            screen.echo_explanation(creature.explanation)
        else:
            screen.echo("Its attacks are typed as numbers, so there is no text to read.", 1)
    echo_problems(problems)
    if any(problem.severity == "error" for problem in problems):
        sys.exit(1)


def _is_terminal() -> bool:
    return sys.stdout.isatty()


class _Screen:
    """Prints marks in color, or else in brackets. It wraps only on a terminal, so a file can be searched."""

    def __init__(self, in_color: bool) -> None:
        self._in_color = in_color
        self._width = min(_WIDEST, shutil.get_terminal_size().columns) if _is_terminal() else sys.maxsize

    def echo_key(self) -> None:
        self.echo("Marks. Other words are printed on the card, and change no number.", 0)
        for status, meaning in _MEANINGS.items():
            self._echo_words(
                [Stretch(status, status if self._in_color else None), Stretch(f": {meaning}")], 1
            )

    def echo_title(self, title: str) -> None:
        click.echo()
        click.echo(self._bold(printable(title)), color=self._in_color)

    def echo_explanation(self, explanation: Explanation) -> None:
        heading = ""
        for text in explanation.texts:
            if text.heading != heading:
                heading = text.heading
                self._echo_heading(heading)
            self._echo_text(text)
        self._echo_heading("What comes of it")
        if not explanation.results:
            self.echo("Nothing.", 2)
        for result in explanation.results:
            self.echo(result.title, 2)
            for line in result.lines:
                self.echo(line, 3)
            if result.not_included:
                self.echo(f"Not included in this: {', '.join(result.not_included)}", 3)
        if explanation.not_charted:
            self._echo_heading("Not charted, though it can deal damage")
        for name in explanation.not_charted:
            self.echo(name, 2)

    def echo(self, text: str, depth: int) -> None:
        self._echo_words([Stretch(text)], depth)

    def _echo_heading(self, heading: str) -> None:
        click.echo(_INDENT + self._bold(heading), color=self._in_color)

    def _echo_text(self, text: MarkedText) -> None:
        stretches = list(text.stretches)
        if not self._in_color:
            stretches = _in_brackets(stretches)
        if text.name:
            stretches.insert(0, Stretch(f"{text.name.rstrip('.:')}: "))
        self._echo_words(stretches, 2)
        notes = []
        for stretch in text.stretches:
            if stretch.note and stretch.status is Status.NAMED:
                notes.append(f'Named as "{stretch.note}".')
            elif stretch.note and stretch.status is Status.UNREAD:
                notes.append(f"Not read: {stretch.note.rstrip('.')}.")
        for note in dict.fromkeys(notes):
            self.echo(note, 3)

    def _echo_words(self, stretches: Sequence[Stretch], depth: int) -> None:
        """One paragraph, whose later lines are indented further."""
        line = _INDENT * depth
        length = len(line)
        previous: Status | None = None
        for number, word in enumerate(_words(stretches)):
            word_length = sum(len(piece) for piece, _ in word)
            if number and length + 1 + word_length > self._width:
                click.echo(line, color=self._in_color)
                line = _INDENT * (depth + 2)
                length = len(line)
            elif number:
                line += self._styled(" ", previous if previous is word[0][1] else None)
                length += 1
            line += "".join(self._styled(piece, status) for piece, status in word)
            length += word_length
            previous = word[-1][1]
        click.echo(line, color=self._in_color)

    def _styled(self, text: str, status: Status | None) -> str:
        if status is None or not self._in_color:
            return text
        return click.style(text, **_STYLES[status])

    def _bold(self, text: str) -> str:
        return click.style(text, bold=True) if self._in_color else text


def _in_brackets(stretches: Sequence[Stretch]) -> list[Stretch]:
    """Plain stretches, with each run of words of one status inside one pair of brackets."""
    plain = []
    for status, run in groupby(stretches, key=lambda stretch: stretch.status):
        text = "".join(stretch.text for stretch in run)
        words = text.strip()
        if status and words:
            text = text.replace(words, f"[{status}: {words}]", 1)
        plain.append(Stretch(text))
    return plain


def _words(stretches: Sequence[Stretch]) -> list[_Word]:
    """The stretches cut at spaces and line breaks, without any character that a terminal would obey."""
    words: list[_Word] = [[]]
    for stretch in stretches:
        pieces = printable(stretch.text).replace("\n", " ").replace("\t", " ").split(" ")
        for number, piece in enumerate(pieces):
            if number and words[-1]:
                words.append([])
            if piece:
                words[-1].append((piece, stretch.status))
    return [word for word in words if word]
