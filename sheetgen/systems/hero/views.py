"""The system's analyses, each with its two views."""

from collections.abc import Sequence
from functools import partial

from sheetgen.systems.characters import analyse_as, character_views
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.contract import AttackCheck, CardViews, FightViews, SystemViews
from sheetgen.systems.hero.analysis.balance import balance
from sheetgen.systems.hero.analysis.creature import analyse_creature
from sheetgen.systems.hero.analysis.fight import analyse_fight
from sheetgen.systems.hero.blocks.card import hero_card
from sheetgen.systems.hero.blocks.fight import fight_parts
from sheetgen.systems.hero.blocks.party import party_blocks, state_blocks
from sheetgen.systems.hero.blocks.rules_page import rules_page, rules_topics
from sheetgen.systems.hero.blocks.tent import tent_side
from sheetgen.systems.hero.export import export_creature, export_fight
from sheetgen.systems.hero.model import HeroCharacter, HeroCreature
from sheetgen.systems.screens import PartyTable


def _check_attacks(creature: HeroCreature) -> AttackCheck:
    return AttackCheck(has_chart=bool(creature.attack))


def _party_table(party: Sequence[ResolvedEntry[HeroCharacter]]) -> PartyTable:
    return PartyTable(party_blocks([member.entry for member in party]))


_CREATURE = CardViews(analyse_creature, hero_card, export_creature)
VIEWS: SystemViews[HeroCreature, HeroCharacter] = SystemViews(
    creature=_CREATURE,
    character=character_views(_CREATURE, partial(analyse_as, HeroCreature, _CREATURE), state_blocks),
    fight=FightViews(analyse_fight, fight_parts, export_fight, balance),
    rules_page=rules_page,
    check_attacks=_check_attacks,
    topic_blocks=rules_topics,
    party_table=_party_table,
    tent=tent_side,
)
