"""Joins each analysis of Action Cards to its two views."""

from collections.abc import Sequence
from functools import partial

from sheetgen.blocks import Card
from sheetgen.systems.action_cards.analysis.balance import balance
from sheetgen.systems.action_cards.analysis.creature import analyse_creature
from sheetgen.systems.action_cards.analysis.fight import analyse_fight
from sheetgen.systems.action_cards.analysis.healing import analyse_healing
from sheetgen.systems.action_cards.analysis.rules_page import analyse_rules
from sheetgen.systems.action_cards.analysis.screen import analyse_screen
from sheetgen.systems.action_cards.analysis.weapon import analyse_weapon
from sheetgen.systems.action_cards.blocks.card import card
from sheetgen.systems.action_cards.blocks.fight import fight_parts
from sheetgen.systems.action_cards.blocks.healing_card import healing_card
from sheetgen.systems.action_cards.blocks.party import party_blocks
from sheetgen.systems.action_cards.blocks.rules_page import rules_page
from sheetgen.systems.action_cards.blocks.screen import screen_topics
from sheetgen.systems.action_cards.blocks.tent import tent_side
from sheetgen.systems.action_cards.blocks.weapon_card import weapon_card
from sheetgen.systems.action_cards.equipment import Combatant
from sheetgen.systems.action_cards.export import export_creature, export_fight, export_healing, export_weapon
from sheetgen.systems.action_cards.model import ActionCardsCreature, ActionCardsPc
from sheetgen.systems.characters import analyse_as, character_views
from sheetgen.systems.context import HouseRules, ResolvedEntry
from sheetgen.systems.contract import AttackCheck, CardViews, FightViews, SystemViews
from sheetgen.systems.screens import PartyTable


def _rules_page(house_rules: HouseRules) -> Card:
    return rules_page(analyse_rules(house_rules))


def _check_attacks(creature: ActionCardsCreature) -> AttackCheck:
    return AttackCheck(has_chart=bool(creature.weapons))


def _party_table(party: Sequence[ResolvedEntry[ActionCardsPc]]) -> PartyTable:
    return PartyTable(tuple(party_blocks([Combatant.of(member) for member in party])))


_CREATURE = CardViews(analyse_creature, card, export_creature)
VIEWS: SystemViews[ActionCardsCreature, ActionCardsPc] = SystemViews(
    creature=_CREATURE,
    character=character_views(_CREATURE, partial(analyse_as, ActionCardsCreature, _CREATURE)),
    fight=FightViews(analyse_fight, fight_parts, export_fight, balance),
    rules_page=_rules_page,
    check_attacks=_check_attacks,
    topic_blocks=lambda house_rules: screen_topics(analyse_screen(house_rules)),
    party_table=_party_table,
    tent=tent_side,
)
WEAPON_VIEWS = CardViews(analyse_weapon, weapon_card, export_weapon)
HEALING_VIEWS = CardViews(analyse_healing, healing_card, export_healing)
