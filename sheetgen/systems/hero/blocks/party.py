"""The table of the characters' numbers."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Cell, Facts, Grid, Section
from sheetgen.systems.conventions import DASH, Cells, Fact, fact_blocks
from sheetgen.systems.hero.blocks.wording import defense_facts, known_figures, rare_defense_facts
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
        defenses = rare_defense_facts(character.defense, character.damage_reduction)
        text = character_details(character, [*known_figures(DMCV=character.dmcv), *defenses])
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


def character_details(character: HeroCharacter, facts: Sequence[Fact]) -> str:
    """Their kind, the facts that have no column, their stats and states: "Speedster; dodging: DCV 11"."""
    phrases = [character.kind] if character.kind else []
    phrases += [f"{label} {value}" for label, value in (*facts, *character.stats.items())]
    phrases += [f"{name}: {text}" for name, text in state_facts(character)]
    return "; ".join(phrases)


def state_facts(character: HeroCharacter) -> tuple[Fact, ...]:
    """Each state's name, and what differs in it."""
    return tuple((state.name, _state_text(character, character.in_state(state))) for state in character.state)


def state_blocks(character: HeroCharacter) -> list[Block]:
    """A character's states, for their card."""
    return fact_blocks(state_facts(character))


def _state_text(usual: HeroCharacter, changed: HeroCharacter) -> str:
    """What differs in a state, such as "DCV 11, PD 20 (12 resistant)"."""
    before = _defenses(usual)
    after = _defenses(changed)
    phrases = [f"{label} {value}" for label, value in after.items() if before.get(label) != value]
    phrases += [f"no {label.lower()}" for label in before if label not in after]
    return ", ".join(phrases) or "no change"


def _defenses(character: HeroCharacter) -> dict[str, str]:
    values = known_figures(DCV=character.dcv, DMCV=character.dmcv)
    return dict([*values, *defense_facts(character.defense, character.damage_reduction)])
