"""A Pathfinder or 5e monster card."""

from collections import defaultdict

from sheetgen.blocks import Block, Card, Note, Section
from sheetgen.systems.d20.analysis.creature import ChartedRoutine, CreatureAnalysis
from sheetgen.systems.d20.attacks import ActionPlace
from sheetgen.systems.d20.blocks import stat_block
from sheetgen.systems.d20.blocks.cinematic import cinematic_blocks, effect_blocks
from sheetgen.systems.d20.blocks.ladder import ladder_chart
from sheetgen.systems.d20.blocks.spells import spell_dice
from sheetgen.systems.d20.blocks.stat_block import Slot
from sheetgen.systems.d20.vocabulary import LINE_KINDS, ActionKind

_SPECIAL_ATTACKS: Slot = (ActionKind.SPECIAL_ATTACK, 0)
# Routine tables have no text to follow, so they all share one place.
_TYPED_ROUTINES: Slot = (ActionKind.ROUTINE_TABLE, 0)


def creature_card(analysis: CreatureAnalysis) -> Card:
    """The figures, the main routine with its chart, and then the text with the other charts in it."""
    monster = analysis.monster
    inserts = _other_charts(analysis)
    main_charts, pinned = _main_charts(analysis)
    lines = stat_block.attack_lines(monster)

    opening: list[Block] = []
    if monster.routines:
        main = monster.routines[0]
        if _slot(main.place) in lines:
            opening.append(lines.pop(_slot(main.place)))
            main_charts += inserts[_slot(main.place)]
        else:
            opening += stat_block.routine_summary(main, monster.ruleset)

    blocks = [*stat_block.figures(monster), *opening, *main_charts, *stat_block.defenses(monster)]
    special_attacks = stat_block.special_attacks(monster)
    if special_attacks:
        special_attacks += inserts[_SPECIAL_ATTACKS]
    else:
        blocks += inserts[_SPECIAL_ATTACKS]  # Their line is among the stats, just above.
    for slot, line in lines.items():
        blocks += [line, *inserts[slot]]
    blocks += stat_block.typed_attacks(monster, inserts, shown=opening)
    blocks += special_attacks
    blocks += inserts[_TYPED_ROUTINES]
    if dice := spell_dice(monster.castings):
        blocks += [Section("Spell damage"), *dice]
    blocks += stat_block.features(monster, inserts)
    blocks += stat_block.background(monster)

    entry = monster.entry
    family = entry.system or "general"
    return Card(
        entry.name, tuple(blocks), entry.kind, stat_block.badge(monster), family, pinned=tuple(pinned)
    )


def _main_charts(analysis: CreatureAnalysis) -> tuple[list[Block], list[Block]]:
    """The main routine's charts: those for the card's front, and those pinned to its back."""
    front: list[Block] = []
    back: list[Block] = []
    if not analysis.routines:
        return front, back
    main = analysis.routines[0]
    if main.cinematic:
        front += cinematic_blocks(main.cinematic, _main_label(analysis))
    if main.ladder and analysis.charts == "both":
        back.append(ladder_chart(main.ladder))
    elif main.ladder:
        front.append(ladder_chart(main.ladder))
    return front, back


def _main_label(analysis: CreatureAnalysis) -> str:
    """The main routine's name, if it must be told from another that comes from the same text."""
    main, *others = analysis.routines
    slot = _slot(main.routine.place)
    shares_text = any(_slot(other.routine.place) == slot for other in others)
    is_named_by_its_line = main.routine.name.lower() in LINE_KINDS
    if shares_text and not is_named_by_its_line:
        return main.routine.name
    return ""


def _other_charts(analysis: CreatureAnalysis) -> defaultdict[Slot, list[Block]]:
    """Every chart but the main routine's, by the text that it follows."""
    inserts: defaultdict[Slot, list[Block]] = defaultdict(list)
    for charted in analysis.routines[1:]:
        inserts[_slot(charted.routine.place)] += _routine_blocks(charted, analysis)
    for number, effect in enumerate(analysis.effects):
        # A swarm's damage stands in for a main routine, and needs no name.
        is_main = number == 0 and not analysis.routines and effect.place.kind in LINE_KINDS
        inserts[_slot(effect.place)] += effect_blocks(effect, "" if is_main else effect.effect.name)
    return inserts


def _routine_blocks(charted: ChartedRoutine, analysis: CreatureAnalysis) -> list[Block]:
    """The charts of a routine that is not the main one. They name it, as they may land on another face."""
    routine = charted.routine
    blocks: list[Block] = []
    if routine.is_typed:
        blocks += stat_block.routine_summary(routine, analysis.monster.ruleset)
    if charted.cinematic:
        first = analysis.routines[0].cinematic
        # A sword and a bow often have the same numbers, and a line in place of a chart may save a face.
        if first and cinematic_blocks(charted.cinematic) == cinematic_blocks(first):
            blocks.append(Note("use the first cinematic chart.", f"{routine.name}:"))
        else:
            blocks += cinematic_blocks(charted.cinematic, routine.name)
    if charted.ladder:
        blocks.append(ladder_chart(charted.ladder))
    return blocks


def _slot(place: ActionPlace) -> Slot:
    """Where on the card the charts go for what is typed at a place."""
    if place.kind is ActionKind.ROUTINE_TABLE:
        return _TYPED_ROUTINES
    return place.kind, place.number
