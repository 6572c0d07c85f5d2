"""Joins each of Heartbreaker's analyses to its two views."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.blocks import Card
from sheetgen.systems.characters import CharacterAnalysis, analyse_as, character_views
from sheetgen.systems.context import HouseRules, ResolvedEntry
from sheetgen.systems.contract import AttackCheck, CardViews, FightViews, SystemViews
from sheetgen.systems.heartbreaker.analysis.balance import balance
from sheetgen.systems.heartbreaker.analysis.creature import analyse_creature
from sheetgen.systems.heartbreaker.analysis.fight import analyse_fight
from sheetgen.systems.heartbreaker.analysis.rules_page import analyse_rules
from sheetgen.systems.heartbreaker.analysis.screen import analyse_screen
from sheetgen.systems.heartbreaker.blocks.card import card
from sheetgen.systems.heartbreaker.blocks.fight import fight_parts
from sheetgen.systems.heartbreaker.blocks.party import party_blocks
from sheetgen.systems.heartbreaker.blocks.rules_page import rules_page
from sheetgen.systems.heartbreaker.blocks.screen import screen_topics
from sheetgen.systems.heartbreaker.blocks.tent import tent_side
from sheetgen.systems.heartbreaker.export import export_creature, export_fight
from sheetgen.systems.heartbreaker.model import HeartbreakerCreature, HeartbreakerPc
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.screens import PartyTable


def _rules_page(house_rules: HouseRules) -> Card:
    return rules_page(analyse_rules(house_rules))


def _check_attacks(creature: HeartbreakerCreature) -> AttackCheck:
    return AttackCheck(has_chart=bool(creature.attack))


def _party_table(party: Sequence[ResolvedEntry[HeartbreakerPc]]) -> PartyTable:
    rules = party[0].house_rules.table(HeartbreakerRules)
    return PartyTable(tuple(party_blocks([member.entry for member in party], rules)))


def _analyse_character(resolved: ResolvedEntry[HeartbreakerPc]) -> CharacterAnalysis[HeartbreakerPc]:
    """A character makes Damage Saves, even where players roll Damage Checks against creatures."""
    rules = resolved.house_rules.table(HeartbreakerRules).model_copy(update={"damage_check": False})
    house_rules = replace(resolved.house_rules, tables=(rules,))
    return analyse_as(HeartbreakerCreature, _CREATURE, replace(resolved, house_rules=house_rules))


_CREATURE = CardViews(analyse_creature, card, export_creature)
VIEWS: SystemViews[HeartbreakerCreature, HeartbreakerPc] = SystemViews(
    creature=_CREATURE,
    character=character_views(_CREATURE, _analyse_character),
    fight=FightViews(analyse_fight, fight_parts, export_fight, balance),
    rules_page=_rules_page,
    check_attacks=_check_attacks,
    topic_blocks=lambda house_rules: screen_topics(analyse_screen(house_rules)),
    party_table=_party_table,
    tent=tent_side,
)
