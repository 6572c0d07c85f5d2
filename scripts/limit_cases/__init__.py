"""An input of any size for each stated limit, and some that are within the limits but costly."""

from limit_cases import entries, imports, runs

CASES = (*entries.CASES, *runs.CASES, *imports.CASES)
