"""The tracker of an encounter sheet: a row for each character and for each kind of monster."""

from collections.abc import Sequence

from sheetgen.blocks import CHECK_BOX, TICK, Cell, Prose, Tracker, TrackerRow
from sheetgen.numbers import plain, signed
from sheetgen.systems.conventions import DASH, hit_point_pools
from sheetgen.systems.d20.analysis.danger import MonsterGroup
from sheetgen.systems.d20.blocks.party import (
    armor_texts,
    column_head,
    other_defenses,
    save_texts,
    sentences,
    skill_texts,
)
from sheetgen.systems.d20.combatant import Character, Monster

_DEATH_SAVES = f"{TICK * 3} {CHECK_BOX * 3}"
_CONCENTRATING = "concentrating on"
# The saves that are called for most, in a game that has six.
_SHADED = ("Dex", "Con", "Wis", "Fort", "Ref", "Will")
_MOST_REACTION_TICKS = 6
_UNROLLED_INITIATIVE = 10


def tracker(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> Tracker:
    """The tracker, with a column for each number that anyone has, and notes on what has no column."""
    fighters: list[Character | Monster] = [*party, *(group.monster for group in groups)]
    cells = list(map(_cells, fighters))
    labels = [label for label in cells[0] if any(row[label].text != DASH for row in cells)]
    figures = [tuple(row[label] for label in labels) for row in cells]

    rows = list(map(_character_row, party, figures))
    rows += map(_monster_row, groups, figures[len(party) :])
    status_label = "Conditions"
    if party and party[0].ruleset.has_death_saves:
        status_label += f" · death saves: {TICK}\u00a0success {CHECK_BOX}\u00a0failure"
    heads = tuple(column_head(label, fighters[0].ruleset) for label in labels)
    initiative_label = "Init (fixed)" if any(row.initiative for row in rows) else ""
    notes = tuple(_notes(groups, party))
    return Tracker(heads, "Hit points", status_label, tuple(rows), notes, initiative_label=initiative_label)


def _cells(fighter: Character | Monster) -> dict[str, Cell]:
    texts = armor_texts(fighter) | save_texts(fighter) | skill_texts(fighter)
    cells = {label: Cell(text or DASH, shade=int(label in _SHADED)) for label, text in texts.items()}
    other_ac = fighter.armor.other_ac
    cells["AC"] = Cell(cells["AC"].text, f"\u00a0({other_ac})" if other_ac else "", strong=True)
    if fighter.cmd.estimate is not None:
        cells["CMD"] = Cell(f"~{plain(fighter.cmd.estimate)}")
    cells["DR"] = _dr_cell(fighter)
    resistance = fighter.spell_resistance.value
    cells["SR"] = Cell(DASH if resistance is None else plain(resistance))
    return cells


def _dr_cell(fighter: Character | Monster) -> Cell:
    if fighter.short_dr:
        return Cell(*fighter.short_dr)
    if reductions := fighter.protection.reductions:
        return Cell(plain(reductions[0].amount), "/…")
    return Cell(DASH)


def _has_long_dr(fighter: Character | Monster) -> bool:
    return bool(fighter.entry.dr) and not fighter.short_dr


def _character_row(character: Character, figures: tuple[Cell, ...]) -> TrackerRow:
    ruleset = character.ruleset
    status = _DEATH_SAVES if ruleset.has_death_saves else _dead_at(character)
    reaction = TICK if ruleset.has_reactions else ""
    pools = hit_point_pools(character.hit_points.value, 1)
    return TrackerRow(character.name, _initiative(character), figures, pools, reaction, status, True)


def _monster_row(group: MonsterGroup, figures: tuple[Cell, ...]) -> TrackerRow:
    monster = group.monster
    reaction = ""
    # A crowd's opportunity attacks are not worth a tick each.
    is_tracked = group.count == 1 or (_has_a_reaction(monster) and group.count <= _MOST_REACTION_TICKS)
    if monster.ruleset.has_reactions and is_tracked:
        reaction = TICK * group.count
    statuses = [_dead_at(monster), _CONCENTRATING if monster.can_concentrate else ""]
    status = "; ".join(filter(None, statuses))
    pools = hit_point_pools(monster.hit_points.value, group.count)
    return TrackerRow(group.title, _initiative(monster), figures, pools, reaction, status)


def _has_a_reaction(monster: Monster) -> bool:
    spells = [casting.spell for casting in monster.castings if casting.spell]
    return bool(monster.entry.reaction) or any("reaction" in spell.casting_time for spell in spells)


def _dead_at(fighter: Character | Monster) -> str:
    """The hit points at which it dies in Pathfinder, if it has a Con score. A swarm breaks up at 0."""
    constitution = fighter.abilities.get("con")
    if fighter.ruleset.has_death_saves or "swarm" in fighter.entry.kind.lower():
        return ""
    if constitution and constitution.number.value and not constitution.is_modifier:
        return f"dead at {plain(-constitution.number.value)}"
    return ""


def _initiative(fighter: Character | Monster) -> str:
    """Such as "+2 (12)": the bonus, and the score for a table that does not roll."""
    bonus = fighter.initiative.value
    if bonus is None:
        return ""
    # A stat block's own score may count advantage.
    typed = fighter.initiative.note.strip("()")
    score = typed if typed.isdecimal() else plain(_UNROLLED_INITIATIVE + bonus)
    return f"{signed(bonus)}\u00a0({score})"


def _notes(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> list[Prose]:
    notes = []
    for character in party:
        facts = [character.entry.kind, *other_defenses(character, with_dr=_has_long_dr(character))]
        if text := sentences(facts, character):
            notes.append(Prose(text, character.name))
    for group in groups:
        if _has_long_dr(group.monster):
            notes.append(Prose(f"DR {group.monster.entry.dr}.", group.monster.name))
    if any(group.monster.cmd.estimate is not None for group in groups):
        notes.append(Prose("marks an estimate.", "~"))
    return notes
