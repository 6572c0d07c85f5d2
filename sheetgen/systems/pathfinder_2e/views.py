"""The game's steps joined: an entry is read, analysed, and then shown or exported."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.systems.characters import CharacterAnalysis, character_views
from sheetgen.systems.context import Foe, ResolvedEntry
from sheetgen.systems.contract import (
    AttackCheck,
    CardViews,
    FightViews,
    SystemViews,
    TentSide,
)
from sheetgen.systems.pathfinder_2e.analysis.balance import analyse_balance
from sheetgen.systems.pathfinder_2e.analysis.creature import CreatureAnalysis, analyse_creature
from sheetgen.systems.pathfinder_2e.analysis.fight import FightAnalysis, MonsterGroup, analyse_fight
from sheetgen.systems.pathfinder_2e.analysis.spell import analyse_spell
from sheetgen.systems.pathfinder_2e.blocks.card import character_blocks, creature_card, tent_side
from sheetgen.systems.pathfinder_2e.blocks.explanation import explanation
from sheetgen.systems.pathfinder_2e.blocks.fight import fight_parts
from sheetgen.systems.pathfinder_2e.blocks.party_table import party_table
from sheetgen.systems.pathfinder_2e.blocks.rules_page import rules_page, rules_topics
from sheetgen.systems.pathfinder_2e.blocks.spell_card import spell_card
from sheetgen.systems.pathfinder_2e.combatant import Monster
from sheetgen.systems.pathfinder_2e.damage_types import misspelt_in_stat_block
from sheetgen.systems.pathfinder_2e.export_creature import export_creature
from sheetgen.systems.pathfinder_2e.export_fight import export_fight
from sheetgen.systems.pathfinder_2e.export_spell import export_spell
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature
from sheetgen.systems.pathfinder_2e.reading.combatant import read_character, read_creature
from sheetgen.systems.pathfinder_2e.reading.rule_book import rules_in_play
from sheetgen.systems.pathfinder_2e.spell_lookup import spell_finder
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell
from sheetgen.systems.pathfinder_2e.variants.spells import with_adjusted_spells


def _read(resolved: ResolvedEntry[SecondCreature]) -> Monster:
    monster = with_adjusted_spells(read_creature(resolved.entry, spell_finder(resolved)))
    return replace(monster, warnings=(*monster.warnings, *misspelt_in_stat_block(resolved.entry)))


def _spells_of(resolved: ResolvedEntry[SecondCreature]) -> list[SecondSpell]:
    """Each is looked up again, as a casting's own spell is worded for one rank."""
    find = spell_finder(resolved)
    names = [casting.name for each in _read(resolved).spell_lists for casting in each.castings]
    return list(filter(None, map(find, names)))


def _analyse_creature(resolved: ResolvedEntry[SecondCreature]) -> CreatureAnalysis:
    return analyse_creature(_read(resolved), resolved.house_rules)


def _analyse_character(resolved: ResolvedEntry[SecondCharacter]) -> CharacterAnalysis[SecondCharacter]:
    analysis = analyse_creature(read_character(resolved.entry), resolved.house_rules)
    return CharacterAnalysis(resolved, analysis, analysis.findings)


def _tent(resolved: ResolvedEntry[SecondCreature | SecondCharacter]) -> TentSide:
    entry = resolved.entry
    if isinstance(entry, SecondCharacter):
        return tent_side(read_character(entry))
    return tent_side(read_creature(entry, lambda name: None))


def _analyse_fight(
    foes: Sequence[Foe[SecondCreature]], characters: Sequence[ResolvedEntry[SecondCharacter]]
) -> FightAnalysis:
    groups = [MonsterGroup(_read(foe.resolved), foe.count, foe.resolved.house_rules) for foe in foes]
    party = [read_character(character.entry) for character in characters]
    rules = rules_in_play([(group.monster, foe.resolved) for group, foe in zip(groups, foes, strict=True)])
    return replace(analyse_fight(groups, party), rules=rules)


def _check_attacks(creature: SecondCreature) -> AttackCheck:
    monster = read_creature(creature, lambda name: None)
    saves = [save for ability in monster.abilities for save in ability.saves]
    return AttackCheck(bool(monster.strikes or saves), monster.warnings)


_CREATURE = CardViews(_analyse_creature, creature_card, export_creature)
SPELL_VIEWS = CardViews(analyse_spell, spell_card, export_spell)

VIEWS: SystemViews[SecondCreature, SecondCharacter] = SystemViews(
    creature=_CREATURE,
    character=character_views(_CREATURE, _analyse_character, character_blocks),
    tent=_tent,
    spells_of=_spells_of,
    # The fight
    fight=FightViews(_analyse_fight, fight_parts, export_fight, analyse_balance),
    # The rules
    rules_page=rules_page,
    topic_blocks=rules_topics,
    party_table=lambda party: party_table([read_character(each.entry) for each in party]),
    # Reading
    check_attacks=_check_attacks,
    explain=lambda resolved: explanation(_read(resolved)),
)
