"""A Pathfinder or 5e monster card."""

from sheetgen.blocks import Block, Card
from sheetgen.systems.conventions import fact_blocks
from sheetgen.systems.d20.analysis.creature import CreatureAnalysis
from sheetgen.systems.d20.blocks import stat_block
from sheetgen.systems.d20.blocks.card_abilities import ability_blocks
from sheetgen.systems.d20.blocks.card_charts import main_charts, other_charts
from sheetgen.systems.d20.blocks.strip import card_stats
from sheetgen.systems.d20.blocks.variant import variant_facts


def creature_card(analysis: CreatureAnalysis) -> Card:
    """The strip and the defenses, then what it can do, its traits, and last its charts."""
    monster = analysis.monster
    stats = card_stats(monster)
    blocks: list[Block] = [*stats.strip, *fact_blocks([*variant_facts(monster), *stats.in_a_fight])]
    blocks += ability_blocks(monster)
    blocks += other_charts(analysis)
    blocks += fact_blocks(stats.background)

    entry = monster.entry
    family = entry.system or "general"
    pinned = tuple(main_charts(analysis))
    return Card(entry.name, tuple(blocks), entry.kind, stat_block.badge(monster), family, pinned=pinned)
