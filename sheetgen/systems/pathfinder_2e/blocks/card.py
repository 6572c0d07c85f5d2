"""The card and the tent of a creature or a character."""

from sheetgen.blocks import Block, Card
from sheetgen.numbers import plain, signed
from sheetgen.systems.contract import TentSide
from sheetgen.systems.conventions import Fact, capitalized, fact_blocks
from sheetgen.systems.pathfinder_2e.analysis.creature import CreatureAnalysis
from sheetgen.systems.pathfinder_2e.blocks.card_abilities import ability_blocks
from sheetgen.systems.pathfinder_2e.blocks.card_charts import attacks_table, saves_table, turn_charts
from sheetgen.systems.pathfinder_2e.blocks.card_strip import sort_stats
from sheetgen.systems.pathfinder_2e.blocks.variant import variant_facts
from sheetgen.systems.pathfinder_2e.combatant import Character, Monster
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondState

_MOST_PINNED_SAVES = 2


def creature_card(analysis: CreatureAnalysis) -> Card:
    """The strip and the defenses, then what it can do, and last its tables."""
    fighter = analysis.fighter
    entry = fighter.entry
    stats = sort_stats(fighter)
    blocks: list[Block] = [*stats.strip, *fact_blocks(stats.notes + stats.others + variant_facts(entry))]
    blocks += ability_blocks(fighter)
    pinned = turn_charts(analysis)
    # A short table of saves fits on the back, just behind the breath that it is for.
    if pinned and len(analysis.saves) <= _MOST_PINNED_SAVES:
        pinned += saves_table(analysis)
    else:
        blocks += saves_table(analysis)
    blocks += attacks_table(analysis) + fact_blocks(stats.background)
    badge = "" if entry.level is None else f"Level {plain(entry.level)}"
    return Card(entry.name, tuple(blocks), entry.kind, badge, entry.system or "general", pinned=tuple(pinned))


def character_blocks(entry: SecondCharacter) -> list[Block]:
    """What a character's card has that a creature's does not."""
    numbers = {"Spell or class DC": entry.spell_dc, "Damage a round": entry.damage_per_round}
    facts = [(label, str(number)) for label, number in numbers.items() if number is not None]
    return fact_blocks(facts + character_notes(entry))


def tent_side(fighter: Monster | Character) -> TentSide:
    """Its AC, Perception and saves, and whatever makes one of them vary."""
    stats = sort_stats(fighter)
    figures = dict(stats.large + stats.small)
    large = [(label, figures[label]) for label in ("AC", "Hardness", "Perception") if label in figures]
    saves = [(label, figures[label]) for label in ("Fort", "Ref", "Will") if label in figures]
    notes = [note for note in stats.notes if note[0] not in ("HP", "Immune")]
    if isinstance(fighter, Character):
        notes += character_notes(fighter.entry)
    return TentSide(tuple(large), tuple(saves), tuple(notes), fighter.warnings)


def character_notes(entry: SecondCharacter) -> list[Fact]:
    """Its better saves, and its states."""
    better = ", ".join(save.title() for save in entry.better_saves)
    notes = [(f"{better}:", "a success is a critical success")] if better else []
    return notes + [(f"{capitalized(state.name)}:", _changes(state)) for state in entry.state]


def _changes(state: SecondState) -> str:
    """Such as "AC 23, resist fire 5"."""
    changes = [f"AC {state.ac}"] if state.ac else []
    for save, typed in state.saves.model_dump(by_alias=True, exclude={"note"}).items():
        if typed:
            changes.append(f"{save.title()} {signed(int(typed)) if typed.isdecimal() else typed}")
    wards = {"immune": state.immunities, "weak": state.weaknesses, "resist": state.resistances}
    changes += [
        f"{label} {', '.join(items) or 'none'}" for label, items in wards.items() if items is not None
    ]
    return "; ".join(filter(None, [*changes, state.saves.note]))
