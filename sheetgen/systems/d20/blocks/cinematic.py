"""The cinematic charts of a routine and of an area effect, as blocks."""

from sheetgen.blocks import Block, Chart, ChartRow, Note, Section
from sheetgen.numbers import signed
from sheetgen.systems.cinematic.blocks import face_labels, strip
from sheetgen.systems.cinematic.chart import EffectChart
from sheetgen.systems.conventions import not_included
from sheetgen.systems.d20.analysis.cinematic import ChartedEffect, CinematicChart


def cinematic_blocks(cinematic: CinematicChart, label: str) -> tuple[Block, ...]:
    """A routine's chart. `label` names the routine."""
    routine = cinematic.routine
    chart = cinematic.chart
    roll = f"d20{signed(cinematic.bonus)}"
    if routine.is_all_touch:
        roll += " touch"
    if routine.advantage:
        roll += f" with {routine.advantage}"
    roll = f"{label}: {roll}"

    omitted = routine.riders
    if routine.rend:
        omitted.append("rend")
    if any(attack.hurts_on_a_miss for attack in routine.attacks):
        omitted.append("damage on a miss")
    notes = not_included([*omitted, *routine.left_out])
    if _is_flat(chart):
        return (Note(f"{roll} to hit; {chart.faces[0]} damage.", "Cinematic:"), *notes)
    return (strip(chart, Section("Cinematic", f"{roll}, then d{chart.die}"), notes, cinematic.rules),)


def effect_blocks(charted: ChartedEffect) -> tuple[Block, ...]:
    """An area effect's chart on a card."""
    effect = charted.effect
    save = "no save"
    if effect.dc:
        save = f"DC {effect.dc} {effect.save.title()}".strip()
    save = f"{effect.name}: {save}"

    if _is_flat(charted.chart):
        damage = charted.chart.faces[0]
        text = f"{save}; {damage} damage"
        if effect.half_on_save:
            text += f", or {damage // 2} on a save"
        return (Note(f"{text}.", "Cinematic:"), *not_included(effect.left_out))

    return (effect_table(charted, Section("Cinematic", f"{save}, then d10")),)


def effect_table(charted: ChartedEffect, heading: Section) -> Chart:
    """An area effect's damage on a d10, with a second row if a save halves it."""
    faces = charted.chart.faces
    labels = face_labels(charted.chart.die)
    notes = not_included(charted.effect.left_out)
    if not charted.effect.half_on_save:
        return Chart(heading, (), labels, (ChartRow((), faces),), notes=notes)
    halves = tuple(face // 2 for face in faces)
    return Chart(
        heading, ("d10",), labels, (ChartRow(("Fail",), faces), ChartRow(("Half",), halves)), notes=notes
    )


def _is_flat(chart: EffectChart) -> bool:
    """Whether it has one number only, which is printed as a line."""
    return len(set(chart.faces)) == 1
