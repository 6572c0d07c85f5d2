"""A character's card as a creature's card, with what only characters have added to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from sheetgen.blocks import Block, Card, Facts, Figures
from sheetgen.exact_json import JsonObject
from sheetgen.problems import Finding
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.contract import Analysis, CardViews, CharacterT, CreatureT
from sheetgen.systems.own_keys import own_keys


@dataclass(frozen=True)
class CharacterAnalysis(Generic[CharacterT]):
    """A character, and the analysis of a creature that has the same keys."""

    resolved: ResolvedEntry[CharacterT]
    as_creature: Analysis
    findings: tuple[Finding, ...]


def analyse_as(
    model: type[CreatureT], creature: CardViews[CreatureT, Any], resolved: ResolvedEntry[CharacterT]
) -> CharacterAnalysis[CharacterT]:
    """Analyses a character by the keys that it shares with the creatures of its game."""
    shared = {key: value for key, value in resolved.entry if key in model.model_fields}
    stand_in: Any = model.model_construct(**shared)
    analysis = creature.analyse(
        ResolvedEntry(stand_in, resolved.house_rules, resolved.linked, resolved.peers)
    )
    return CharacterAnalysis(resolved, analysis, analysis.findings)


def character_views(
    creature: CardViews[Any, Any],
    analyse: Callable[[ResolvedEntry[CharacterT]], CharacterAnalysis[CharacterT]],
    own_blocks: Callable[[CharacterT], Sequence[Block]] = lambda character: (),
    badge: Callable[[CharacterT], str] = lambda character: "",
) -> CardViews[CharacterT, CharacterAnalysis[CharacterT]]:
    """The views of a character. Its `own_blocks` follow the figures and facts that open the card."""

    def card(analysis: CharacterAnalysis[CharacterT]) -> Card:
        character = analysis.resolved.entry
        shown = creature.card(analysis.as_creature)
        blocks = list(shown.blocks)
        place = 0
        while place < len(blocks) and isinstance(blocks[place], Figures | Facts):
            place += 1
        blocks[place:place] = own_blocks(character)
        return replace(shown, blocks=tuple(blocks), badge=badge(character) or shown.badge or "PC")

    def export(analysis: CharacterAnalysis[CharacterT]) -> JsonObject:
        return {"keys": own_keys(analysis.resolved).values, **creature.export(analysis.as_creature)}

    return CardViews(analyse, card, export)
