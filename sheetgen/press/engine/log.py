"""What WeasyPrint only logs (bad CSS, broken images, missing glyphs), as problems."""

import contextlib
import logging
import re
from collections.abc import Iterator
from threading import get_ident

from weasyprint.logger import LOGGER, PROGRESS_LOGGER

from sheetgen.press.patching import replaced_in_this_thread
from sheetgen.problems import Problem, Severity
from sheetgen.regexes import regex

# '.notdef glyph rendered for Unicode string unsupported by fonts: "★" (U+2605)'
_MISSING_GLYPH = regex(r"\.notdef glyph .*\(U\+([0-9A-F]+)\)", re.DOTALL)
# "Ignored `colr: red` at 2:6, unknown property."
_CSS_POSITION = regex(r" at (?P<line>[0-9]+):[0-9]+")
# Advice for whoever installs WeasyPrint, and echoes of what the fetcher has already reported.
_UNIMPORTANT = ("HarfBuzz", "ValueError: cannot use")
_LONGEST_MESSAGE = 300


class EngineLog:
    """The warnings and errors of one engine."""

    def __init__(self) -> None:
        self._records: list[logging.LogRecord] = []

    @contextlib.contextmanager
    def collecting(self) -> Iterator[None]:
        """Inside the block, what WeasyPrint logs in this thread comes here, and goes nowhere else.

        A handler would not do: the host program's levels could silence it, and to keep our records from
        the host's own handlers we would have to keep its records from them too.
        """
        with (
            replaced_in_this_thread(LOGGER, "isEnabledFor", lambda level: level >= logging.WARNING),
            replaced_in_this_thread(LOGGER, "handle", self._keep),
            replaced_in_this_thread(PROGRESS_LOGGER, "isEnabledFor", lambda level: False),
            _font_tools_kept_off_the_terminal(),
        ):
            yield

    def take_missing_glyphs(self) -> set[str]:
        """Removes the records about characters that no font has, and returns the characters."""
        characters = set()
        others = []
        for record in self._records:
            match = _MISSING_GLYPH.match(record.getMessage())
            if match:
                characters.add(chr(int(match[1], 16)))
            else:
                others.append(record)
        self._records = others
        return characters

    def take_problems(self, stylesheet: str) -> list[Problem]:
        """Removes every record, and returns each as a problem, in the stylesheet if one is named."""
        problems = [_problem_of(record, stylesheet) for record in self._records]
        self._records = []
        return problems

    def _keep(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if not any(phrase in message for phrase in _UNIMPORTANT):
            self._records.append(record)


def _problem_of(record: logging.LogRecord, stylesheet: str) -> Problem:
    message = " ".join(record.getMessage().split())[:_LONGEST_MESSAGE]
    line = None
    position = _CSS_POSITION.search(message)
    if stylesheet and position:
        line = int(position["line"])
    severity: Severity = "error" if record.levelno >= logging.ERROR else "warning"
    cause = message[0].lower() + message[1:].rstrip(".")
    return Problem(f"{cause}. Mend or remove it.", stylesheet, line, severity)


@contextlib.contextmanager
def _font_tools_kept_off_the_terminal() -> Iterator[None]:
    """fontTools warns of harmless things in fonts, and Python prints warnings that no handler takes."""
    thread = get_ident()

    def is_shown(record: logging.LogRecord) -> bool:
        is_ours = get_ident() == thread and record.name.startswith("fontTools")
        return not is_ours or record.levelno >= logging.ERROR

    terminal = logging.lastResort or logging.NullHandler()
    terminal.addFilter(is_shown)
    try:
        yield
    finally:
        terminal.removeFilter(is_shown)
