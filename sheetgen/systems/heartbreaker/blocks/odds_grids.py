"""The chances behind an encounter sheet, which `--tables full` prints on its back."""

from collections.abc import Sequence

from sheetgen.blocks import Cell, Grid, Note, Section
from sheetgen.numbers import percent
from sheetgen.systems.conventions import DASH, Cells, effects_of, not_included
from sheetgen.systems.heartbreaker.analysis.fight import (
    CHIP_COUNTS,
    AttackOnParty,
    BlowOdds,
    FoeAnalysis,
    Matchup,
    PartyDanger,
)
from sheetgen.systems.heartbreaker.blocks.stat_block import danger_cell, dodge_ranges
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import (
    DAMAGE_CHECK_RESULTS,
    DAMAGE_SAVE_RESULTS,
    bands,
    dice_needed,
    mean_blows,
)
from sheetgen.systems.scope import LANDED_BLOWS, gang_sizes
from sheetgen.systems.uncharted import harmful_traits, speaks_of_harm

_RESULT_COLUMNS = len(DAMAGE_SAVE_RESULTS)


def matchup_grids(foe: FoeAnalysis) -> tuple[Grid, ...]:
    """A grid for each of its attacks, one for a gang of it, and one for the party's attacks."""
    grids = []
    for attack in foe.attacks:
        if _has_a_roll(attack.matchups):
            grids.append(_attack_grid(attack))
    if foe.count > 1 and foe.main_attack:
        grids.append(_gang_grid(foe.main_attack, foe.count))
    if _has_a_roll(foe.party_attacks):
        grids.append(_party_attacks_grid(foe.party_attacks, foe.rules))
    return tuple(grids)


def _has_a_roll(matchups: Sequence[Matchup]) -> bool:
    return any(matchup.player_roll or matchup.blow for matchup in matchups)


def _attack_grid(on_party: AttackOnParty) -> Grid:
    """One attack of a creature, with a row for each character."""
    attack = on_party.attack
    ranges = dodge_ranges(attack)
    if attack.bonus is not None and ranges:
        heading = Section(attack.name, f"dodge with {', '.join(ranges)}")
    else:
        heading = Section(attack.name, "against the party")
    rows = [(matchup.target.name, matchup) for matchup in on_party.matchups]
    return _grid(heading, rows, name_label="Target", roll_label="Dodge", attacker_rolls=False)


def _party_attacks_grid(matchups: Sequence[Matchup], rules: HeartbreakerRules) -> Grid:
    """The party's attacks on one creature."""
    rows = []
    for matchup in matchups:
        name = matchup.attacker.name
        if len(matchup.attacker.attack) > 1:
            name += f": {matchup.attack.name}"
        rows.append((name, matchup))
    aside = "the player rolls damage" if rules.damage_check else "it rolls the save"
    heading = Section("Attacking it", aside)
    return _grid(heading, rows, name_label="Attacker", roll_label="Lands", attacker_rolls=rules.damage_check)


def _grid(
    heading: Section,
    rows: Sequence[tuple[str, Matchup]],
    *,
    name_label: str,
    roll_label: str,
    attacker_rolls: bool,
) -> Grid:
    """A row for each named matchup. Columns that no row can fill are left out."""
    has_player_roll = any(matchup.player_roll for _, matchup in rows)
    has_blow = any(matchup.blow for _, matchup in rows)

    labels = [name_label]
    if has_player_roll:
        labels.append(roll_label)
    header: tuple[Cells, ...] = (tuple(labels),)
    if has_blow:
        dying = "Dying %"
        if any(matchup.blow and matchup.left_out for _, matchup in rows):
            dying += ", at least"
        header = _header_with_damage(labels, dying, attacker_rolls=attacker_rolls)

    body = []
    for name, matchup in rows:
        cells: list[str | Cell] = [name]
        if has_player_roll:
            cells.append(_player_roll_cell(matchup))
        if has_blow:
            cells += _blow_cells(matchup.blow)
        body.append(tuple(cells))
    return Grid(heading, header, tuple(body), notes=_left_out_notes([matchup for _, matchup in rows]))


def _left_out_notes(matchups: Sequence[Matchup]) -> tuple[Note, ...]:
    """The note that names the attacker's harmful traits, and the attacks that do more than their rows say."""
    traits = []
    attacks = []
    for matchup in matchups:
        if matchup.blow:
            traits += harmful_traits(matchup.attacker)
        if matchup.attack.text and (matchup.blow or speaks_of_harm(matchup.attack.text)):
            attacks.append(matchup.attack.name)
    return not_included(traits + effects_of("the further effects of", attacks))


def _header_with_damage(
    first_labels: Sequence[str], dying: str, *, attacker_rolls: bool
) -> tuple[Cells, Cells]:
    """Two rows: the groups of columns, and each column's own label."""
    if attacker_rolls:
        roll = "Damage Check"
        results = DAMAGE_CHECK_RESULTS
    else:
        roll = "Damage Save"
        results = DAMAGE_SAVE_RESULTS
    blanks = [""] * len(first_labels)
    groups: Cells = (*blanks, Cell(f"{roll} dice", span=_RESULT_COLUMNS), Cell(dying, span=LANDED_BLOWS))
    blow_counts = map(str, range(1, LANDED_BLOWS + 1))
    return groups, (*first_labels, *results, *blow_counts)


def _player_roll_cell(matchup: Matchup) -> str | Cell:
    if matchup.player_roll:
        return Cell(dice_needed(matchup.player_roll.check), strong=True)
    if matchup.attack.bonus is None:
        return "always"
    return DASH


def _blow_cells(blow: BlowOdds | None) -> Cells:
    if blow is None:
        return (DASH,) * (_RESULT_COLUMNS + LANDED_BLOWS)
    totals = [Cell(band, strong=True) for band in bands(blow.check, dice_alone=True)]
    dying = [danger_cell(chance, sign="") for chance in blow.dying_within[:LANDED_BLOWS]]
    return (*totals, *dying)


def _gang_grid(main_attack: AttackOnParty, count: int) -> Grid:
    """Two, three and four of a kind on one character."""
    header = ["On"]
    blows = []
    for matchup in main_attack.matchups:
        if matchup.blow:
            header.append(matchup.target.name)
            blows.append(matchup.blow)
    rows = []
    for size in gang_sizes(count):
        chances = [percent(blow.dying_within[size - 1]) for blow in blows]
        rows.append((f"{size} of them", *chances))
    dying = "dying"
    if any(matchup.left_out for matchup in main_attack.matchups):
        dying += " at least"
    heading = Section("Ganging up", f"{main_attack.attack.name}: {dying}, if all land")
    return Grid(heading, (tuple(header),), tuple(rows))


def danger_grid(danger: PartyDanger) -> Grid:
    """Each character against the hardest blow, with more and more chips."""
    rows: list[Cells] = []
    for character in danger.characters:
        dying = [danger_cell(chance, sign="") for chance in character.dying]
        stabilize = [percent(chance, sign="") for chance in character.stabilize]
        rows.append((character.name, mean_blows(character.blows_until_dying), *dying, *stabilize))
    counts = tuple(map(str, CHIP_COUNTS))
    span = len(counts)
    header = (
        ("", "Blows", Cell("Next blow: dying %", span=span), Cell("Then stabilizes %", span=span)),
        ("", "to dying", *counts, *counts),
    )
    heading = Section("As chips pile up", f"against the hardest blow, DC {danger.dc}")
    note = Note("Across: a character with that many hits and as many wounds.")
    return Grid(heading, header, tuple(rows), notes=(note,))
