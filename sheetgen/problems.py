"""What is wrong with the input, as values that one formatter prints."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Literal

from sheetgen.regexes import regex

Severity = Literal["error", "warning"]
KeyPath = tuple[str | int, ...]
"""The way to a value through tables (by key) and lists (by index), such as ("creature", 0, "hp")."""

# Every control character but tab and newline: the escape in "\x1b[31m".
_CONTROLS = regex(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MOST_COMPARISONS = 20_000
_MOST_COMPARED_CHARACTERS = 100
_MOST_LISTED = 20
_MOST_QUOTED_CHARACTERS = 80
_ELLIPSIS = "..."


@dataclass(frozen=True)
class Problem:
    """An error or a warning about the input, with its place.

    `str(problem)` is the line that the command prints: 'trolls.toml:12: error: ...'.
    """

    message: str
    """The cause, then the remedy, in words for the person who typed the input."""
    file: str = ""
    """The file's name as messages give it. Empty if the problem is in no one file."""
    line: int | None = None
    """The line in that file, counted from 1. None if the problem is on no one line."""
    severity: Severity = "error"
    """An "error" fails the run. A "warning" does so only if the run is strict."""
    key: KeyPath = field(default=(), compare=False)
    """The path from the top of the file, spelled as typed, such as ("creature", 0, "hp").

    It is empty if no key is to blame, as for a syntax error. For a missing key, it leads to the table that
    lacks it. Problems that print alike are equal, whatever their keys.
    """
    was_warning: bool = field(default=False, compare=False, repr=False)
    """Whether it is an error only because the run is strict."""

    @property
    def place(self) -> str:
        """The file and the line as they are printed, such as "trolls.toml:12"."""
        if self.line:
            return f"{self.file}:{self.line}"
        return self.file or "sheetgen"

    def __str__(self) -> str:
        return printable(f"{self.place}: {self.severity}: {self.message}")


@dataclass(frozen=True)
class Finding:
    """A problem inside one entry. The project adds the file, the line and the entry's name."""

    message: str
    key: KeyPath = ()
    """The path from the top of the entry, such as ("action", 2, "text")."""
    severity: Severity = "warning"
    about: tuple[str, str] | None = None
    """On an encounter sheet, which entry is meant, as (kind, name)."""


class InputError(Exception):
    """Stops the work with problems that the user can mend.

    `str(error)` is their messages, without their places. Plain text stands for an error with no place.
    """

    problems: tuple[Problem, ...]
    """All that was found wrong, and not only the first."""

    def __init__(self, *problems: Problem | str) -> None:
        # Pickling calls the class again with these arguments, which is how the error leaves a worker.
        super().__init__(*problems)
        self.problems = tuple(map(_as_problem, problems))

    def __str__(self) -> str:
        return " ".join(problem.message for problem in self.problems)


def _as_problem(problem: Problem | str) -> Problem:
    if isinstance(problem, str):
        return Problem(problem)
    return problem


def in_report_order(problems: Iterable[Problem], strict: bool = False) -> list[Problem]:
    """The problems without repeats, by file and line, and those in no file last.

    `strict` makes warnings errors.
    """
    if strict:
        problems = map(_as_error, problems)
    unique = dict.fromkeys(problems)
    return sorted(unique, key=lambda problem: (not problem.file, problem.file, problem.line or 0))


def _as_error(problem: Problem) -> Problem:
    if problem.severity == "error":
        return problem
    return replace(problem, severity="error", was_warning=True)


def suggestion(typed: str, names: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to add to a message, ' Did you mean "melee"?', or nothing where no name is close.

    `cutoff` is how alike the two must be, from 0 to 1.
    """
    by_lower_case = {name.casefold(): name for name in names}
    close = get_close_matches(typed.casefold()[:_MOST_COMPARED_CHARACTERS], by_lower_case, n=1, cutoff=cutoff)
    if not close:
        return ""
    return f' Did you mean "{by_lower_case[close[0]]}"?'


class Suggestions:
    """Gives suggestions until a fixed amount of work is spent.

    Thousands of mistakes among thousands of names would otherwise take minutes.
    """

    def __init__(self) -> None:
        self._comparisons = 0

    def near(self, typed: str, names: Collection[str], cutoff: float = 0.6) -> str:
        """The same as `suggestion`, or nothing once the work is spent."""
        if self._comparisons > _MOST_COMPARISONS:
            return ""
        self._comparisons += len(names)
        return suggestion(typed, names, cutoff)


def listed(texts: Sequence[str], separator: str = ", ") -> str:
    """A list for a message: the first few texts, and how many more there are."""
    first_few = separator.join(texts[:_MOST_LISTED])
    if len(texts) <= _MOST_LISTED:
        return first_few
    return f"{first_few} and {len(texts) - _MOST_LISTED:,} more"


def series(texts: Sequence[str], conjunction: str = "and") -> str:
    """All the texts, as in a sentence: "a, b and c"."""
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {conjunction} {texts[-1]}"


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def quoted(text: object) -> str:
    """The user's value for a message: in quotes, on one line, and cut short if it is long."""
    line = " ".join(str(text).split())
    if len(line) > _MOST_QUOTED_CHARACTERS:
        line = line[: _MOST_QUOTED_CHARACTERS - len(_ELLIPSIS)] + _ELLIPSIS
    return f'"{line}"'


def described(value: object) -> str:
    """A wrong value, as a message names it: true, 25, a table, a list, or "text"."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return quoted(value).strip('"')
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        return "a list"
    return quoted(value)
