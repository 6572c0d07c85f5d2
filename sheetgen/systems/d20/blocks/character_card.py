"""What a Pathfinder or 5e character's card has that a creature's does not."""

from sheetgen.blocks import Block
from sheetgen.systems.conventions import fact_blocks, named_prose
from sheetgen.systems.d20.blocks.party import state_changes
from sheetgen.systems.d20.model import D20Character


def character_blocks(character: D20Character) -> list[Block]:
    """Its evasion and its damage, and a line for each of its states."""
    facts = []
    if character.evasion:
        facts.append(("Evasion", "improved" if character.evasion == "improved" else "yes"))
    if character.spell_dc:
        facts.append(("Spell DC", ", ".join(map(str, character.spell_dc))))
    if character.damage_per_round is not None:
        facts.append(("Damage a round", str(character.damage_per_round)))
    blocks = fact_blocks(facts)
    for state in character.state:
        name = state.name[0].upper() + state.name[1:]
        blocks.append(named_prose(f"{name}:", ", ".join(state_changes(state))))
    return blocks


def level_badge(character: D20Character) -> str:
    """Such as "Level 7", or nothing."""
    return f"Level {character.level}" if character.level else ""
