"""One kind of creature's panel on the front of an encounter sheet."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from sheetgen.blocks import TICK, Block, Cell, Prose, RollRow, Rolls, RunOn, Section
from sheetgen.numbers import counted, percent
from sheetgen.systems.conventions import DASH, Fact, feature_prose
from sheetgen.systems.hero.analysis.foe import FoeAnalysis, PowerOdds
from sheetgen.systems.hero.analysis.matchup import PowerChances
from sheetgen.systems.hero.blocks.wording import (
    against_text,
    dice_text,
    known_figures,
    ocv_name,
    rider_text,
    roll_text,
    toughness_facts,
)
from sheetgen.systems.hero.combat import EGO_LEVELS
from sheetgen.systems.hero.model import HeroCreature
from sheetgen.systems.hero.power import Power

_ASIDE = "the 3d6 that hits, and in small type at half DCV"
_STUNS = "*"
# Charges to tick: beside a name, and on a line of their own.
_MOST_TICKS_IN_A_CELL = 4
_MOST_TICKS = 48
# In characters.
_LONGEST_RIDER_BESIDE_DICE = 60
# A level of a mental effect is in doubt between these chances.
_ALL_BUT_NEVER = Fraction(1, 200)
_ALL_BUT_SURE = Fraction(199, 200)

_CellOf = Callable[[PowerChances], Cell]


def headline(creature: HeroCreature) -> tuple[Fact, ...]:
    """What a grab or a hit on the creature is checked against."""
    facts = list(known_figures(STR=creature.strength, DCV=creature.dcv))
    defense = creature.defense
    for label, total, resistant in (("PD", defense.pd, defense.rpd), ("ED", defense.ed, defense.red)):
        if total is not None:
            facts.append((label, f"{total} ({resistant}r)" if resistant else str(total)))
    if creature.constitution is not None:
        facts.append(("Stunned by", f"{creature.constitution + 1}+"))
    return tuple(facts)


def panel(foe: FoeAnalysis, characters: Sequence[str]) -> tuple[Block, ...]:
    """A few rows for each attack, and then all that the rows and the tracker do not carry."""
    rows: list[RollRow] = []
    for odds in foe.odds:
        own = _attack_rows(odds, foe)
        own[-1] = replace(own[-1], more=_further_words(odds.power, foe.count))
        blanks = (Cell(DASH),) * len(characters)
        rows += [replace(row, needs=row.needs or blanks) for row in own]
    blocks: list[Block] = []
    if rows:
        blocks.append(Rolls(Section("You roll", _ASIDE), tuple(characters), tuple(rows)))
    return (*blocks, *_other_words(foe.creature))


def _attack_rows(odds: PowerOdds, foe: FoeAnalysis) -> list[RollRow]:
    power = odds.power
    effect = f"{dice_text(power)} {against_text(power)}"
    if _has_short_rider(power):
        effect += f". {rider_text(power)}"
    first = RollRow(
        name=power.name,
        uses=_uses(power, foe.count),
        effect=effect,
        roll="" if odds.ocv is None else f"{ocv_name(power)} {odds.ocv}",
        needs=tuple(map(_roll_cell, odds.against)),
    )
    rows = [first, *_state_rows(odds.against, "to hit", _roll_cell)]
    if not odds.against:
        return rows
    if power.is_mental_effect:
        return rows + _ego_rows(odds.against, foe.house_rules.has_all_rows)
    return rows + _damage_rows(odds, foe.house_rules.has_all_rows)


def _has_short_rider(power: Power) -> bool:
    """Whether its other words go beside its dice, and not on a line of their own."""
    rider = rider_text(power)
    return 0 < len(rider) <= _LONGEST_RIDER_BESIDE_DICE and "\n" not in rider


def _uses(power: Power, count: int) -> str:
    cost = f"{power.endurance} END" if power.endurance else ""
    if not power.charges:
        return cost
    if count == 1 and power.charges <= _MOST_TICKS_IN_A_CELL:
        return f"{cost} {TICK * power.charges}".strip().replace(" ", "\N{NO-BREAK SPACE}")
    return ", ".join(filter(None, [cost, counted(power.charges, "charge")]))


def _further_words(power: Power, count: int) -> str:
    """What else the attack does, and any charges that were too many to tick beside its name."""
    words = [] if _has_short_rider(power) else [rider_text(power)]
    charges = power.charges or 0
    if count == 1 and _MOST_TICKS_IN_A_CELL < charges <= _MOST_TICKS:
        words.append(TICK * charges)
    elif count > 1 and 0 < count * charges <= _MOST_TICKS:
        words += [f"**{number}**\N{NO-BREAK SPACE}{TICK * charges}" for number in range(1, count + 1)]
    return " ".join(filter(None, words))


def _roll_cell(odds: PowerChances) -> Cell:
    if odds.roll is None or odds.roll_at_half is None:
        return Cell(DASH)
    at_half = "" if odds.roll_at_half == odds.roll else f"/{roll_text(odds.roll_at_half)}"
    return Cell(roll_text(odds.roll), at_half, strong=True)


def _damage_rows(odds: PowerOdds, has_all_rows: bool) -> list[RollRow]:
    def cell_of(target: PowerChances) -> Cell:
        if target.hit is None:
            return Cell(DASH)
        stun, body = target.hit.means
        mark = _STUNS if target.is_stunned_by(stun) else ""
        return Cell(f"{stun}{mark}", f"/{body}" if odds.power.deals_body else "")

    label = "STUN/BODY" if odds.power.deals_body else "STUN"
    rows = _rows_with_states(odds.against, f"mean {label} taken", cell_of)
    if any(_STUNS in cell.text for row in rows for cell in row.needs):
        rows[0] = replace(rows[0], effect=f"{rows[0].effect}; {_STUNS} stuns")
    if has_all_rows and any(target.stun_chance != 0 for target in odds.against):
        rows += _rows_with_states(odds.against, "chance that a hit stuns", _stun_cell)
    return rows


def _stun_cell(odds: PowerChances) -> Cell:
    return Cell(DASH if odds.stun_chance is None else percent(odds.stun_chance))


def _ego_rows(party: Sequence[PowerChances], has_all_rows: bool) -> list[RollRow]:
    """For each level of a mental effect, the total that reaches it and the chance of that."""
    rows: list[RollRow] = []
    for index in range(len(EGO_LEVELS)) if has_all_rows else _levels_in_doubt(party):
        level = f"EGO+{EGO_LEVELS[index]}" if EGO_LEVELS[index] else "EGO"
        rows += _rows_with_states(party, f"total for **{level}**, odds", _ego_cell_at(index))
    return rows


def _ego_cell_at(index: int) -> _CellOf:
    def cell_of(odds: PowerChances) -> Cell:
        if odds.ego_totals is None or odds.ego_chances is None:
            return Cell(DASH)
        return Cell(str(odds.ego_totals[index]), f"/{percent(odds.ego_chances[index])}")

    return cell_of


def _levels_in_doubt(party: Sequence[PowerChances]) -> range:
    """The indexes of the levels that the dice decide. Any lower is all but sure, any higher too high."""
    known = [odds.ego_chances for each in party for odds in (each, *each.states) if odds.ego_chances]
    levels = list(zip(*known, strict=True))
    reached = sum(max(chances) >= _ALL_BUT_NEVER for chances in levels)
    sure = sum(min(chances) >= _ALL_BUT_SURE for chances in levels)
    end = max(1, reached)
    return range(min(sure, end - 1), end)


def _rows_with_states(party: Sequence[PowerChances], label: str, cell_of: _CellOf) -> list[RollRow]:
    return [RollRow("", effect=label, needs=tuple(map(cell_of, party))), *_state_rows(party, "", cell_of)]


def _state_rows(party: Sequence[PowerChances], label: str, cell_of: _CellOf) -> list[RollRow]:
    """A row for each state that changes someone's cell. States of one name share a row."""
    cells_by_state: dict[str, list[Cell]] = {}
    for column, usual in enumerate(party):
        for odds in usual.states:
            if cell_of(odds) != cell_of(usual):
                cells_by_state.setdefault(odds.state, [Cell("")] * len(party))[column] = cell_of(odds)
    return [
        RollRow("", effect=f"{label} with {state}".strip(), needs=tuple(cells))
        for state, cells in cells_by_state.items()
    ]


def _other_words(creature: HeroCreature) -> list[Block]:
    """Its rarer defenses, traits, other characteristics and stats. The short ones share lines."""
    defenses = toughness_facts(creature.defense, creature.damage_reduction)
    figures = known_figures(INT=creature.intelligence, PRE=creature.presence, OMCV=creature.omcv)
    entries = [Prose(value, label) for label, value in (*defenses, *figures, *creature.stats.items())]
    entries += map(feature_prose, creature.trait)
    short = tuple(entry for entry in entries if "\n" not in entry.text)
    long = [entry for entry in entries if "\n" in entry.text]
    return [RunOn(short), *long] if short else [*long]
