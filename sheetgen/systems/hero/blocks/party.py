"""The table of the characters' numbers."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Cell, Facts, Grid, Section
from sheetgen.systems.conventions import DASH, Cells
from sheetgen.systems.hero.blocks.wording import rare_defense_facts
from sheetgen.systems.hero.model import HeroCharacter

_PARTY_HEADER = ("", "DCV", "PD", "ED", "CON", "EGO", "STUN", "BODY", "REC")


def party_blocks(party: Sequence[HeroCharacter]) -> tuple[Block, ...]:
    """The characters' numbers, over whatever else is known of each."""
    if not party:
        return ()
    grid = Grid(
        Section("The party", "r: the resistant part"), (_PARTY_HEADER,), tuple(map(_party_row, party))
    )
    details = []
    for character in party:
        text = _character_details(character)
        if text:
            details.append((character.name, text))
    if not details:
        return (grid,)
    return (grid, Facts(tuple(details)))


def _party_row(character: HeroCharacter) -> Cells:
    defense = character.defense
    return (
        character.name,
        Cell(figure_text(character.dcv), strong=True),
        _defense_text(defense.pd, defense.rpd),
        _defense_text(defense.ed, defense.red),
        figure_text(character.constitution),
        figure_text(character.ego),
        figure_text(character.stun),
        figure_text(character.body),
        figure_text(character.recovery),
    )


def figure_text(value: int | None) -> str:
    """A characteristic, or a dash if it was not typed."""
    if value is None:
        return DASH
    return str(value)


def _defense_text(total: int | None, resistant: int) -> str:
    if resistant:
        return f"{total}/{resistant}r"
    return figure_text(total)


def _character_details(character: HeroCharacter) -> str:
    """What has no column in the party's table, such as "Speedster; DMCV 4; Mental defense 5"."""
    phrases = []
    if character.kind:
        phrases.append(character.kind)
    if character.dmcv is not None:
        phrases.append(f"DMCV {character.dmcv}")
    facts = rare_defense_facts(character.defense, character.damage_reduction)
    facts += character.stats.items()
    for label, value in facts:
        phrases.append(f"{label} {value}")
    return "; ".join(phrases)
