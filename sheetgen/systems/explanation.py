"""How a creature's text was read, for a person to check."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from sheetgen.problems import Finding


class Status(StrEnum):
    """What reading made of some words."""

    COUNTED = "counted"
    """A chart or a routine has them."""
    NAMED = "named"
    """They can change the damage, no chart counts them, and the page names them as left out."""
    HARMLESS = "harmless"
    """A figure that cannot change the damage: a duration, healing, a recharge or a distance."""
    UNREAD = "not read"
    """They were not understood, and there is a warning."""


@dataclass(frozen=True)
class Stretch:
    """Words as they were typed. With no status, they are only printed."""

    text: str
    status: Status | None = None
    note: str = ""
    """The name that they are left out under, why they are harmless, or why they were not read."""


@dataclass(frozen=True)
class MarkedText:
    """One line, trait or action. Its stretches, joined, are exactly its text."""

    heading: str
    """The part of the stat block that it is in, such as "Actions"."""
    name: str
    stretches: tuple[Stretch, ...]


@dataclass(frozen=True)
class Result:
    """A routine or an effect that the text gives."""

    title: str
    lines: tuple[str, ...]
    not_included: tuple[str, ...] = ()


@dataclass(frozen=True)
class Explanation:
    """A creature's text with each part marked, and what comes of it."""

    texts: tuple[MarkedText, ...]
    results: tuple[Result, ...]
    not_charted: tuple[str, ...]
    findings: tuple[Finding, ...]


def spell_results(is_known: Mapping[str, bool]) -> list[Result]:
    """Which of a caster's spells were found, by name. A creature with no spells has no such result."""
    lines = []
    for label, wanted in (("Found, with their rules", True), ("Not found, so only named", False)):
        if names := [name for name, known in is_known.items() if known == wanted]:
            lines.append(f"{label}: {'; '.join(names)}")
    return [Result("Spells", tuple(lines))] if lines else []
