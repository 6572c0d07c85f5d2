"""For the app: what is inside picked entries. These run with the project as the working folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.compose.lineup import lineup_of
from sheetgen.compose.selection import select_picks
from sheetgen.numbers import percent
from sheetgen.picks import Pick
from sheetgen.pipeline.planning import open_project
from sheetgen.pipeline.request import Request
from sheetgen.problems import InputError
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.systems.general.analysis.deck import every_draw
from sheetgen.systems.general.model import Deck


@dataclass(frozen=True)
class DeckRow:
    """One kind of card in a deck, with its chance of being drawn."""

    name: str
    text: str
    count: int
    chance: str


def deck_rows(pick: Pick) -> list[DeckRow]:
    """Every kind of card in a deck, even those of which it has no copy."""
    _, (loaded,) = _read([pick])
    assert isinstance(loaded.entry, Deck)
    draws = every_draw(loaded.entry)
    size = sum(draw.count for draw in draws) or 1
    return [DeckRow(draw.name, draw.text, draw.count, percent(Fraction(draw.count, size))) for draw in draws]


def party_of(encounters: Sequence[Pick]) -> list[Pick]:
    """The characters who are in any of the encounters."""
    project, entries = _read(encounters)
    party = []
    for encounter in entries:
        if lineup := lineup_of(project, encounter):
            party += [Pick("pc", pc.entry.name, pc.entry.system) for pc in lineup.party]
    return list(dict.fromkeys(party))


def _read(picks: Sequence[Pick]) -> tuple[ProjectReader, list[LoadedEntry]]:
    project = open_project(Request("check", picks=tuple(picks)), [])
    entries = select_picks(project, picks).entries
    if project.has_errors:
        raise InputError(*project.reported())
    return project, entries
