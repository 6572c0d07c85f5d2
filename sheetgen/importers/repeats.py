"""Problems with single creatures, and how many alike become one."""

from dataclasses import dataclass, field, replace

from sheetgen.problems import Problem, listed
from sheetgen.regexes import regex

_MOST_APART = 5
# The "x" of: "ac" must be a number, not "x". A key at the start of a message does not match.
_QUOTED_VALUE = regex(r'(?<= )"[^"]*"')


@dataclass(frozen=True)
class CreatureProblem(Problem):
    """A problem with one creature."""

    creature: str = field(default="", compare=False)
    """Its name, or its place if it has none."""
    cause: str = field(default="", compare=False)
    """The message without the creature's name."""
    source: str = field(default="", compare=False)
    """The file that it was imported from."""
    is_skipped: bool = field(default=False, compare=False)


def without_repeats(problems: list[Problem]) -> list[Problem]:
    """The problems, with each that many creatures share given once, with a count."""
    alike: dict[tuple[str, str], list[CreatureProblem]] = {}
    for problem in problems:
        if isinstance(problem, CreatureProblem):
            alike.setdefault(_kind_of(problem), []).append(problem)

    kept = []
    for problem in problems:
        if not isinstance(problem, CreatureProblem):
            kept.append(problem)
            continue
        group = alike[_kind_of(problem)]
        if len(group) <= _MOST_APART:
            kept.append(problem)
        elif problem is group[0]:
            kept.append(_for_all(group))
    return kept


def _kind_of(problem: CreatureProblem) -> tuple[str, str]:
    """What problems that are alike share. Unless they skip, they may quote different values."""
    if problem.is_skipped:
        return problem.severity, problem.cause
    return problem.severity, _QUOTED_VALUE.sub("", problem.cause)


def _for_all(group: list[CreatureProblem]) -> Problem:
    """The first problem, with a sentence on the others. Every skipped creature is named."""
    first, *others = group
    sources = listed(list(dict.fromkeys(problem.source for problem in others)))
    names = [problem.creature for problem in others]
    if first.is_skipped:
        rest = f"{len(others):,} more of {sources} are skipped for the same reason: {', '.join(names)}."
    else:
        creatures = listed(list(dict.fromkeys(names)))
        rest = f"There are {len(others):,} more warnings like this for {sources}: {creatures}."
    return replace(first, message=f"{first.message} {rest}")
