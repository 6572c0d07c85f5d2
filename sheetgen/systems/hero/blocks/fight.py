"""A Hero System encounter sheet: the tracker, a panel for each foe, the rules, and the charts behind."""

from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.conventions import creature_badge
from sheetgen.systems.hero.analysis.fight import FightAnalysis
from sheetgen.systems.hero.blocks.danger import danger_blocks
from sheetgen.systems.hero.blocks.fight_rules import fight_rules
from sheetgen.systems.hero.blocks.overleaf import guide, overleaf_charts
from sheetgen.systems.hero.blocks.panel import headline, panel
from sheetgen.systems.hero.blocks.tracker import phase_chart, tracker
from sheetgen.systems.hero.blocks.wording import group_name


def fight_parts(fight: FightAnalysis) -> FightParts:
    """The pieces of the encounter's sheet."""
    characters = [character.name for character in fight.party]
    charts = overleaf_charts(fight.foes)
    foes = []
    for foe, own_charts in zip(fight.foes, charts, strict=True):
        foes.append(
            FoeParts(
                title=group_name(foe.creature.name, foe.count),
                subtitle=foe.creature.kind,
                badge=creature_badge(foe.creature),
                headline=headline(foe.creature),
                panel=panel(foe, characters),
                overleaf=tuple(own_charts),
            )
        )
    return FightParts(
        foes=tuple(foes),
        tracker=tracker(fight),
        turn_chart=phase_chart(fight.order),
        rules=fight_rules(fight.foes, fight.rules),
        overleaf_title="an attack in one throw",
        guide=guide([chart for own_charts in charts for chart in own_charts]),
        overleaf=danger_blocks([foe for foe in fight.foes if foe.house_rules.has_all_rows]),
    )
