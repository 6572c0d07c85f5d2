"""A creature's templates and adjustments, made one after another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sheetgen.problems import Finding, KeyPath, quoted, suggestion
from sheetgen.source.merging import fold_name
from sheetgen.systems.context import VariantLayer
from sheetgen.systems.d20.model import Adjust, D20Creature, SpellChange, Variation, VariedCreature
from sheetgen.systems.d20.reading.combatant import read_creature
from sheetgen.systems.d20.reading.spell_lists import read_spell_lists
from sheetgen.systems.d20.ruleset import FIFTH, PATHFINDER, Ruleset
from sheetgen.systems.d20.variants import fifth, pathfinder, shared
from sheetgen.systems.d20.variants.rewriter import Rewriter

_PATHFINDER_SAVES = ("fort", "ref", "will")
_FIFTH_SAVES = ("str", "dex", "con", "int", "wis", "cha")


@dataclass(frozen=True)
class _Step:
    """One template, or one `adjust`."""

    key: str
    label: str
    rewrite: Callable[[Rewriter], None]


def vary(
    entry: D20Creature, layers: Sequence[VariantLayer[D20Creature]]
) -> tuple[D20Creature, list[tuple[int, Finding]]]:
    """The creature as it is printed, and a warning for each change not made, with the number of its layer."""
    ruleset = FIFTH if entry.system == FIFTH.name else PATHFINDER
    findings: list[tuple[int, Finding]] = []
    made: list[Rewriter] = []
    has_old_cr = False
    for number, layer in enumerate(layers):
        steps, unknown = _steps(layer.keys, ruleset)
        findings += [(number, finding) for finding in unknown]
        for step in steps:
            rewriter = Rewriter(read_creature(entry, ruleset), step.label, layer.kept)
            step.rewrite(rewriter)
            if rewriter.refusal:
                message = f'"template" {quoted(step.label)} is left out: {rewriter.refusal}.'
                findings.append((number, Finding(message, (step.key,))))
                continue
            if rewriter.caution:
                message = f'"template" {quoted(step.label)} is applied, but {rewriter.caution}.'
                findings.append((number, Finding(message, (step.key,))))
            entry = rewriter.result()
            made.append(rewriter)
            if step.key == "adjust" and not any(map(_is_a_rating, layer.kept)):
                has_old_cr = True
    if not made:
        return entry, findings
    variation = Variation(
        applied=tuple(rewriter.label for rewriter in made),
        unchanged=tuple(dict.fromkeys(name for rewriter in made for name in rewriter.unchanged)),
        changes_damage=any(rewriter.changes_damage for rewriter in made),
        has_old_cr=has_old_cr and bool(entry.cr or entry.xp),
        spell_changes=tuple(change for rewriter in made for change in _spell_changes(rewriter)),
    )
    return VariedCreature.model_construct(**dict(entry), variation=variation), findings


def _is_a_rating(key: KeyPath) -> bool:
    return str(key[-1]).casefold() in ("cr", "xp")


def _spell_changes(rewriter: Rewriter) -> list[SpellChange]:
    if not (rewriter.spell_hit or rewriter.spell_dc):
        return []
    titles = []
    for spells in read_spell_lists(rewriter.entry):
        if not any(rewriter.is_kept(span.key) for span in spells.spans):
            titles.append(spells.title)
    amounts = (rewriter.spell_hit, rewriter.spell_dc, rewriter.spell_hit_by_strength)
    return [SpellChange(title, *amounts) for title in dict.fromkeys(titles)]


def _steps(keys: D20Creature, ruleset: Ruleset) -> tuple[list[_Step], list[Finding]]:
    """The templates in order and then `adjust`; and a warning for each template that the game lacks."""
    steps = []
    findings = []
    for typed in keys.template:
        name = fold_name(typed)
        if ruleset is PATHFINDER and name in pathfinder.TEMPLATES:
            steps.append(_Step("template", name, pathfinder.TEMPLATES[name]))
        else:
            findings.append(Finding(_no_such_template(typed, ruleset), ("template",)))
    if keys.adjust.summary:
        steps.append(_Step("adjust", keys.adjust.summary, partial(_adjust, keys.adjust)))
    return steps, findings


def _no_such_template(typed: str, ruleset: Ruleset) -> str:
    left_out = f'"template" {quoted(typed)} is left out'
    if ruleset is PATHFINDER:
        names = list(pathfinder.TEMPLATES)
        remedy = suggestion(typed, names) or f" The templates are {', '.join(names)}."
        return f"{left_out}, as there is none of that name.{remedy}"
    cause = "it is Pathfinder's" if fold_name(typed) in pathfinder.TEMPLATES else "5e has no templates"
    return f'{left_out}, as {cause}. In 5e, use "adjust", such as adjust = {{ hit = 1, hp = "150%" }}.'


def _adjust(adjust: Adjust, rewriter: Rewriter) -> None:
    is_pathfinder = rewriter.monster.ruleset is PATHFINDER
    rewriter.changes_damage = bool(adjust.damage)
    rewriter.spell_hit = adjust.hit
    rewriter.spell_dc = adjust.dc
    shared.shift_ac(rewriter, adjust.ac)
    if adjust.hp:
        shared.shift_hit_points(rewriter, adjust.added_to(rewriter.monster.hit_points.value or 0))
    shared.shift_saves(rewriter, adjust.saves, _PATHFINDER_SAVES if is_pathfinder else _FIFTH_SAVES)
    shared.shift_dcs(rewriter, adjust.dc)
    for number in range(len(rewriter.entry.attack)):
        shared.shift_attack_table(rewriter, number, adjust.hit, adjust.damage)
    if is_pathfinder:
        pathfinder.adjust_text(rewriter, adjust)
    else:
        fifth.adjust_text(rewriter, adjust)
