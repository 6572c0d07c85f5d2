"""Which charts a monster's card has, and what they are called."""

from dataclasses import replace

from sheetgen.blocks import Block, Chart, Note
from sheetgen.systems.conventions import capitalized
from sheetgen.systems.d20.analysis.cinematic import ChartedEffect
from sheetgen.systems.d20.analysis.creature import ChartedRoutine, CreatureAnalysis
from sheetgen.systems.d20.attacks import NamedRoutine
from sheetgen.systems.d20.blocks.cinematic import cinematic_blocks, effect_blocks
from sheetgen.systems.d20.blocks.ladder import ladder_chart
from sheetgen.systems.d20.vocabulary import LINE_KINDS

_HOW_THEY_DIFFER = Note("Cinematic lands every attack. Exact counts the misses.")
# So few dice are as quickly rolled as a chart is read.
_FEW_DICE = 2


def main_charts(analysis: CreatureAnalysis) -> list[Block]:
    """The charts of the main routine; or for a monster with none, such as a swarm, of its first effect."""
    if analysis.routines:
        return _routine_charts(analysis.routines[0], analysis)
    return [block for effect in analysis.effects[:1] for block in effect_blocks(effect)]


def other_charts(analysis: CreatureAnalysis) -> list[Block]:
    """The rest. Where both kinds are wanted, those that save no dice are left out."""
    wants_all = analysis.charts != "both"
    blocks: list[Block] = []
    for effect in analysis.effects[0 if analysis.routines else 1 :]:
        if wants_all or _saves_dice(effect):
            blocks += effect_blocks(effect)
    for charted in analysis.routines[1:]:
        if not (wants_all or charted.routine.is_typed or charted.routine.routine.rolls > 1):
            continue
        if _reads_as(charted, analysis.routines[0]):
            blocks.append(Note("use the main cinematic chart.", f"{_label(charted.routine, analysis)}:"))
            charted = replace(charted, cinematic=None)
        blocks += _routine_charts(charted, analysis)
    return blocks


def _routine_charts(charted: ChartedRoutine, analysis: CreatureAnalysis) -> list[Block]:
    label = _label(charted.routine, analysis)
    cinematic = list(cinematic_blocks(charted.cinematic, label)) if charted.cinematic else []
    if charted.routine.routine.rolls == 1 and cinematic and not isinstance(cinematic[0], Chart):
        cinematic = []  # Its damage never varies, so its row says it all.
    if not charted.ladder:
        return cinematic
    exact = ladder_chart(charted.ladder, label if not cinematic else charted.routine.name)
    if cinematic and isinstance(chart := cinematic[0], Chart):
        return _side_by_side(chart, exact, charted.routine)
    return [*cinematic, exact]


def _side_by_side(cinematic: Chart, exact: Chart, routine: NamedRoutine) -> list[Block]:
    """Where both leave out the same damage, that is said once, under the second."""
    exact_counts_more = routine.rend or any(attack.hurts_on_a_miss for attack in routine.attacks)
    if not exact_counts_more and any(note.lead for note in exact.notes):
        omissions = [note for note in cinematic.notes if note.lead]
        exact = replace(exact, notes=(*(note for note in exact.notes if not note.lead), *omissions))
        cinematic = replace(cinematic, notes=tuple(note for note in cinematic.notes if not note.lead))
    return [replace(cinematic, notes=(*cinematic.notes, _HOW_THEY_DIFFER)), exact]


def _label(routine: NamedRoutine, analysis: CreatureAnalysis) -> str:
    """Its name, where the card's text says just what that is. Otherwise its attacks: "Bite, 2 × Claw"."""
    is_whole_line = routine.place.kind in LINE_KINDS and not any(
        other.routine is not routine and other.routine.place.kind is routine.place.kind
        for other in analysis.routines
    )
    if routine.is_typed or (is_whole_line and routine.routine.rolls > 1):
        return routine.name
    return capitalized(", ".join(attack.name_with_count(times) for attack, times in routine.routine.attacks))


def _saves_dice(charted: ChartedEffect) -> bool:
    """A chart that halves its damage saves a sum too."""
    effect = charted.effect
    return effect.half_on_save or sum(part.dice.dice_count for part in effect.damage) > _FEW_DICE


def _reads_as(charted: ChartedRoutine, main: ChartedRoutine) -> bool:
    """A sword and a bow often have the same numbers, and a line in place of a chart may save a card."""
    if not charted.cinematic or not main.cinematic:
        return False
    return cinematic_blocks(charted.cinematic, "") == cinematic_blocks(main.cinematic, "")
