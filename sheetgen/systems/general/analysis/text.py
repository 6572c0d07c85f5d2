"""Conditions, notes and items, which have nothing to work out."""

from dataclasses import dataclass
from typing import Generic

from sheetgen.problems import Finding
from sheetgen.systems.context import EntryT_co


@dataclass(frozen=True)
class TextAnalysis(Generic[EntryT_co]):
    """An entry that prints as it was typed."""

    entry: EntryT_co
    findings: tuple[Finding, ...] = ()
