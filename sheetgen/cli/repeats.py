"""Giving a warning once, with a count, when many entries have it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sheetgen.problems import Problem
from sheetgen.regexes import regex

# The 'creature "Troll": ' that a message starts with
_OWNER = regex(r'[a-z]+ ".*?": ')
_FEWEST_FOLDED = 10
_PLACES_NAMED = 3


def without_repeats(problems: Sequence[Problem]) -> list[Problem]:
    """The problems, with the first of many like warnings standing for the rest. Each error stays."""
    alike: dict[str, list[Problem]] = defaultdict(list)
    for problem in problems:
        if _is_warning(problem):
            alike[_cause_of(problem)].append(problem)
    kept = []
    for problem in problems:
        group = alike.get(_cause_of(problem), [])
        if not _is_warning(problem) or len(group) < _FEWEST_FOLDED:
            kept.append(problem)
        elif problem is group[0]:
            kept.append(replace(problem, message=f"{problem.message} {_count_of(group[1:])}"))
    return kept


def _is_warning(problem: Problem) -> bool:
    return problem.severity == "warning" or problem.was_warning


def _cause_of(problem: Problem) -> str:
    owner = _OWNER.match(problem.message)
    if owner:
        return problem.message[owner.end() :]
    return problem.message


def _count_of(others: Sequence[Problem]) -> str:
    places = dict.fromkeys(problem.place for problem in others[:_PLACES_NAMED])
    return f"The same goes for {len(others):,} more, starting with {', '.join(places)}."
