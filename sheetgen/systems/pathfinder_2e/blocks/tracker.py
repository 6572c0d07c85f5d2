"""The tracker of an encounter sheet: a row for each character and for each kind of monster."""

from sheetgen.blocks import CHECK_BOX, TICK, Cell, Prose, Tracker, TrackerRow
from sheetgen.numbers import plain, signed
from sheetgen.systems.conventions import DASH, group_title, hit_point_pools, ticks
from sheetgen.systems.pathfinder_2e.analysis.fight import FightAnalysis
from sheetgen.systems.pathfinder_2e.blocks.card import character_notes
from sheetgen.systems.pathfinder_2e.blocks.card_strip import sort_stats
from sheetgen.systems.pathfinder_2e.combatant import Character, Defenses, Save

_SAVES: tuple[Save, ...] = ("fort", "ref", "will")
_DYING = f"{TICK * 4} {CHECK_BOX * 3}"
_STATUS_LABEL = f"Conditions · {TICK}\u00a0dying {CHECK_BOX}\u00a0wounded"
_UNROLLED_INITIATIVE = 10
_MOST_REACTION_TICKS = 6


def tracker(analysis: FightAnalysis) -> Tracker:
    """The tracker, and notes on what the characters have that has no column."""
    rows = [_row(each.entry.name, each.defenses, 1, TICK, is_character=True) for each in analysis.party]
    for group in analysis.groups:
        monster, count = group.monster, group.count
        has_reaction = any(ability.cost == "reaction" for ability in monster.abilities)
        is_tracked = count == 1 or (has_reaction and count <= _MOST_REACTION_TICKS)
        title = group_title(monster.entry.name, count)
        rows.append(_row(title, monster.defenses, count, ticks(1, count) if is_tracked else ""))
    notes = [
        Prose(f"{text}.", each.entry.name) for each in analysis.party if (text := ". ".join(_facts(each)))
    ]
    return Tracker(
        ("AC", *(save.title() for save in _SAVES)),
        "Hit points",
        _STATUS_LABEL if analysis.party else "Conditions",
        tuple(rows),
        tuple(notes),
        initiative_label="Init: Perc. (fixed)",
    )


def _row(name: str, defenses: Defenses, count: int, reaction: str, is_character: bool = False) -> TrackerRow:
    bonus = defenses.perception
    initiative = "" if bonus is None else f"{signed(bonus)}\u00a0({plain(_UNROLLED_INITIATIVE + bonus)})"
    figures = [Cell(DASH if defenses.ac is None else plain(defenses.ac), strong=True)]
    figures += [
        Cell(signed(defenses.saves[save]) if save in defenses.saves else DASH, shade=1) for save in _SAVES
    ]
    pools = hit_point_pools(defenses.hp, count)
    status = _DYING if is_character else ""
    return TrackerRow(name, initiative, tuple(figures), pools, reaction, status, is_character)


def _facts(character: Character) -> list[str]:
    entry = character.entry
    stats = sort_stats(character)
    numbers = [("Spell DC", entry.spell_dc), ("Hardness", entry.hardness)]
    facts = [(label, str(number)) for label, number in numbers if number]
    facts += [
        *stats.notes,
        *(fact for fact in stats.others if fact[0] == "Senses"),
        *character_notes(entry),
    ]
    return [text for text in (entry.kind, *map(" ".join, facts)) if text]
