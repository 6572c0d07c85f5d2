"""The back of an encounter sheet: the charts by which one throw stands for several rolls."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Note, Section
from sheetgen.systems.d20.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.d20.blocks.cinematic import cinematic_blocks, effect_table
from sheetgen.systems.d20.blocks.danger import danger_grids
from sheetgen.systems.d20.blocks.ladder import ladder_chart
from sheetgen.systems.d20.blocks.matchup import matchup_charts, round_in_words

OVERLEAF_TITLE = "a round in one throw"
_HOW_TO_THROW_EXACT = (
    "Throw one d20 and a d12, adding nothing. Under the d20 number: no damage. "
    "Otherwise read the d12's column. Criticals and each row's attacks are counted."
)
_AVERAGES = (
    "Results are averages, not single hits; a dash is 0. Roll singly when the number of hits matters ({})."
)
_HELPLESS = "advantage and the criticals of melee hits are already in the row."
_HOW_TO_THROW_CINEMATIC = (
    "Roll one d20 against AC, at the chart's bonus. On a hit, a d12 gives the whole round's damage."
)


def foe_charts(foe: FoeAnalysis) -> tuple[Block, ...]:
    """One kind of monster's charts. On a lean sheet, a lone monster that makes one attack has none."""
    house_rules = foe.group.house_rules
    blocks: list[Block] = []
    if foe.cinematic:
        blocks += cinematic_blocks(foe.cinematic, foe.cinematic.routine.name)
        if foe.protected_names:
            lead = f"Not for {', '.join(foe.protected_names)}:"
            blocks.append(Note("it counts no DR or resistance. Roll one attack at a time.", lead))
    elif foe.ladder and has_round_chart(foe):
        blocks.append(ladder_chart(foe.ladder))
    elif foe.matchup:
        blocks += matchup_charts(foe.matchup, has_all_rows=house_rules.has_all_rows)
    if second := foe.second_matchup:
        heading = Section(round_in_words(second.routine).capitalize(), "instead")
        blocks += matchup_charts(second, heading, has_all_rows=house_rules.has_all_rows, is_brief=True)
    if house_rules.has_all_rows or house_rules.charts == "cinematic":
        for charted in foe.effects:
            if any(part.dice.dice_count for part in charted.effect.damage):
                blocks.append(effect_table(charted, Section(charted.effect.name, "damage on a d10")))
    return tuple(blocks)


def has_round_chart(foe: FoeAnalysis) -> bool:
    """Whether the back has a chart of its main routine."""
    routine = foe.charted_routine
    if routine is None:
        return False
    if foe.cinematic or foe.group.house_rules.has_all_rows or routine.routine.rolls > 1:
        return True
    return foe.group.count > 1 and not foe.ladder


def charts_aside(foe: FoeAnalysis) -> str:
    """What its charts are of, such as "halberd, halberd, haft"."""
    routine = foe.charted_routine
    if routine is None or not has_round_chart(foe):
        return ""
    aside = round_in_words(routine)
    if foe.group.count == 1 or foe.ladder or foe.cinematic:
        return aside
    if routine.routine.rolls == 1:
        aside += ", several on one target"
    if foe.group.count > (3 if routine.routine.rolls == 1 else 2):
        aside += "; for more, add throws"
    return aside


def how_to_throw(foes: Sequence[FoeAnalysis]) -> tuple[Block, ...]:
    """A line for each kind of chart that is on the back."""
    texts = []
    for foe in filter(has_round_chart, foes):
        if foe.cinematic:
            texts.append(_HOW_TO_THROW_CINEMATIC)
        elif foe.group.monster.ruleset.has_death_saves:
            texts += [_HOW_TO_THROW_EXACT, _AVERAGES.format("concentration, death saves, a shield reaction")]
        else:
            texts += [_HOW_TO_THROW_EXACT, _AVERAGES.format("concentration, poison")]
    notes = list(dict.fromkeys(texts))
    for foe in filter(has_round_chart, foes):
        if foe.matchup and foe.matchup.helpless_by and foe.group.monster.ruleset.helpless_takes_criticals:
            notes.append(f"On one who is {' or '.join(foe.matchup.helpless_by)}, {_HELPLESS}")
            break
    return tuple(map(Note, notes))


def fight_charts(analysis: FightAnalysis) -> tuple[Block, ...]:
    """The table of danger, which only a sheet with all its rows has."""
    if not any(foe.group.house_rules.has_all_rows for foe in analysis.foes):
        return ()
    return tuple(danger_grids(analysis.danger, analysis.party))
