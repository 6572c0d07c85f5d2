"""Finding the texts of a creature that may hold spells, wherever an importer or a typist has put them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.spell_lists.cleaning import cleaned, one_line
from sheetgen.systems.d20.reading.spell_lists.labels import group_of_label
from sheetgen.systems.d20.vocabulary import ACTION_KEYS, LINE_KINDS
from sheetgen.systems.spans import Span

_PATHFINDER_TITLE = (
    r"(?:spell|psi)[ ‐‑–_-]{0,2}like[ _]abilit(?:y|ies)|psychic[ _]magic"
    r"|(?:spells|extracts|powers)[ _](?:known|prepared)|(?:known|prepared)[ _](?:spells|extracts)"
)
_IS_PATHFINDER = regex(rf"{_PATHFINDER_TITLE}|^SLAs?$", re.I)  # "Cleric Spells Prepared"
# "Innate Spellcasting", "Psionics" or "Spells"
_IS_FIFTH = regex(r"spell ?casting|^psionics$|\bspells$|^(?:pact|innate) magic$|^cantrips$", re.I)
# "Sorcerer Spells Known", before "(CL 5th)" or "1st", where a list has run into the text before it
_HEADING = regex(
    rf"(?:\b[A-Z][a-z]{{2,15}} )?(?=[A-Z])(?i:{_PATHFINDER_TITLE})"
    r"(?=[*_:]{0,3}\s{0,3}(?i:\((?:CL|caster level)|at[ -]will|constant|[0-9]{1,2}(?:/|st|nd|rd|th)))"
)


@dataclass(frozen=True)
class NamedText:
    """A name and a text, such as a trait's."""

    name: str
    typed: str
    key: KeyPath
    spans: tuple[Span, ...]
    is_whole: bool = True
    """False if it shares its text with something else."""

    @cached_property
    def title(self) -> str:
        """Its name, up to any bracket."""
        return self.name.partition("(")[0].strip(" .:")

    @cached_property
    def brackets(self) -> str:
        """The rest of its name, such as "(CL 5th)"."""
        return "".join(self.name.partition("(")[1:])

    @cached_property
    def is_pathfinder(self) -> bool:
        """Whether its title is one of Pathfinder's, or gives a caster level as they do."""
        return bool(_IS_PATHFINDER.search(self.title)) or self.brackets.startswith("(CL ")

    @cached_property
    def has_list_title(self) -> bool:
        """Whether its title says that it holds spells."""
        return self.is_pathfinder or bool(_IS_FIFTH.search(self.title))


def sources_of(creature: D20Creature) -> Iterator[NamedText]:
    """Each of its stats, traits and actions, and each list that has run into one of them or into a line."""
    sources = [_source(label, text, ("stats", label)) for label, text in creature.stats.items()]
    for kind in ("trait", *ACTION_KEYS):
        for number, feature in enumerate(getattr(creature, kind)):
            sources.append(_source(feature.name, feature.text, (kind, number, "text")))
    sources.append(_source("", creature.special_attacks, ("special_attacks",)))
    for line_kind in LINE_KINDS:
        for number, line in enumerate(creature.lines_of(line_kind)):
            sources.append(_source("", line, (line_kind.value, number)))

    parts = [part for source in sources for part in _split_at_headings(source)]
    return (source for source in _with_stray_rows(parts) if source.typed)


def _source(name: str, typed: str, key: KeyPath) -> NamedText:
    spans = (Span(key, 0, len(typed)),) if typed else ()
    return NamedText(one_line(cleaned(name)), typed, key, spans)


def _split_at_headings(source: NamedText) -> Iterator[NamedText]:
    headings = []
    for found in _HEADING.finditer(source.typed):
        if not source.typed.endswith("following ", 0, found.start()):
            headings.append(found)
    if not headings:
        yield source
        return
    starts = [heading.start() for heading in headings]
    if starts[0] > 0:
        first = Span(source.key, 0, starts[0])
        yield replace(source, typed=source.typed[: starts[0]], spans=(first,), is_whole=False)
    is_whole = starts == [0] and (source.has_list_title or (not source.name and source.key[0] == "trait"))
    for heading, (start, end) in zip(headings, pairwise([*starts, len(source.typed)]), strict=True):
        typed = source.typed[heading.end() : end].lstrip("*_:")
        name = f"{heading[0]} {source.brackets}".strip() if start == 0 else heading[0]
        yield NamedText(name, typed, source.key, (Span(source.key, start, end),), is_whole)


def _with_stray_rows(sources: list[NamedText]) -> Iterator[NamedText]:
    """Gives back to a list the rows that follow it as traits of their own, named "At will" and so on."""
    runs: list[list[NamedText]] = []
    for source in sources:
        head = runs[-1][0] if runs else None
        if head and head.has_list_title and head.key[0] == source.key[0] and group_of_label(source.name):
            runs[-1].append(source)
        else:
            runs.append([source])
    for head, *rows in runs:
        lines = [head.typed, *(f"{row.name.rstrip(':.')}: {row.typed}" for row in rows)]
        spans = tuple(span for source in (head, *rows) for span in source.spans)
        yield replace(head, typed="\n\n".join(lines), spans=spans)
