"""The chances behind an encounter sheet, which `--tables full` prints on its back."""

from collections.abc import Sequence

from sheetgen.blocks import Cell, Grid, Section
from sheetgen.numbers import decimal, percent, signed
from sheetgen.systems.action_cards.analysis.fight import FoeAnalysis, Matchup, StrikeOnParty
from sheetgen.systems.action_cards.blocks.phrases import chance_cell
from sheetgen.systems.conventions import Cells, effects_of, not_included
from sheetgen.systems.scope import LANDED_BLOWS, gang_sizes
from sheetgen.systems.uncharted import harmful_traits

_COLUMN_GROUPS = (
    "",
    Cell("Throw", span=3),
    "",
    Cell("Stun", span=2),
    Cell("Drop %, at least", span=LANDED_BLOWS + 1),
)


def matchup_grids(foe: FoeAnalysis) -> tuple[Grid, ...]:
    """A grid for each of its weapons, one for a gang of it, and one for the party's weapons."""
    grids = [_weapon_grid(strike) for strike in foe.strikes]
    if foe.strikes and foe.count > 1:
        grids.append(_gang_grid(foe.strikes[0], foe.count))
    if foe.party_strikes:
        grids.append(_party_weapons_grid(foe.party_strikes))
    return tuple(grids)


def _weapon_grid(on_party: StrikeOnParty) -> Grid:
    """One weapon of a creature, with a row for each character."""
    rows = [(matchup.target.entry.name, matchup) for matchup in on_party.matchups]
    return _grid(Section(on_party.strike.weapon.name, "against the party"), "Target", rows)


def _party_weapons_grid(matchups: Sequence[Matchup]) -> Grid:
    """The party's weapons against one creature."""
    rows = []
    for matchup in matchups:
        name = matchup.attacker.entry.name
        if len(matchup.attacker.strikes) > 1:
            name += f": {matchup.blow.weapon.name}"
        rows.append((name, matchup))
    return _grid(Section("Attacking it"), "Attacker", rows)


def _grid(heading: Section, name_label: str, rows: Sequence[tuple[str, Matchup]]) -> Grid:
    """A row for each named matchup."""
    blow_counts = map(str, range(1, LANDED_BLOWS + 1))
    labels = (name_label, "d10s", "on", "add", "Mean", "at", "%", *blow_counts, "low")
    body = []
    traits = []
    with_effects = []
    for name, matchup in rows:
        body.append(_row(name, matchup))
        traits += harmful_traits(matchup.attacker.entry)
        if matchup.blow.weapon.effect:
            with_effects.append(matchup.blow.weapon.name)
    notes = not_included(traits + effects_of("the unusual effect of", with_effects))
    return Grid(heading, (_COLUMN_GROUPS, labels), tuple(body), notes=notes)


def _row(name: str, matchup: Matchup) -> Cells:
    pool = matchup.blow.pool
    return (
        name,
        Cell(str(pool.dice), strong=True),
        Cell(f"{pool.target}+", strong=True),
        Cell(signed(pool.added), strong=True),
        decimal(matchup.mean_wounds()),
        Cell(f"{matchup.target.wound_points.stunning_blow}+", strong=True),
        chance_cell(matchup.stuns),
        *map(chance_cell, matchup.drops_within[:LANDED_BLOWS]),
        chance_cell(matchup.drops_when_weakened),
    )


def _gang_grid(main: StrikeOnParty, count: int) -> Grid:
    """Two, three and four of a kind on one character, with their main weapon."""
    rows: list[Cells] = []
    for size in gang_sizes(count):
        cells = []
        for matchup in main.matchups:
            mean = decimal(matchup.mean_wounds(size))
            cells.append(Cell(mean, percent(matchup.drops_within[size - 1]), strong=True))
        rows.append((f"{size} of them", *cells))
    names = [matchup.target.entry.name for matchup in main.matchups]
    heading = Section("Ganging up", f"{main.strike.weapon.name}, all landing: mean, and drop at least")
    return Grid(heading, (("On", *names),), tuple(rows))
