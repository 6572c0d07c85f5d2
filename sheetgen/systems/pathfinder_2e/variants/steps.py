"""A creature's adjustments, made one after another."""

import re
from collections.abc import Sequence

from sheetgen.problems import Finding, quoted, suggestion
from sheetgen.regexes import regex
from sheetgen.source.merging import fold_name
from sheetgen.systems.context import VariantLayer
from sheetgen.systems.pathfinder_2e.model import SecondCreature, Variation, VariedCreature
from sheetgen.systems.pathfinder_2e.reading.combatant import read_creature
from sheetgen.systems.pathfinder_2e.variants.text import CreatureEdits, rewrite
from sheetgen.systems.rewriting.edits import Edits
from sheetgen.systems.spans import Span

_AMOUNTS = {"elite": 2, "weak": -2}
# The lowest starting level of each step, and its hit points
_ELITE_HIT_POINTS = ((20, 30), (5, 20), (2, 15), (-1, 10))
_WEAK_HIT_POINTS = ((21, -30), (6, -20), (3, -15), (1, -10))
# "80" or "1,200", at the start
_HIT_POINTS = regex(r"(?:HP )?([0-9]{1,3},[0-9]{3}\b|[0-9]{1,6}\b)", re.I)


def vary(
    entry: SecondCreature, layers: Sequence[VariantLayer[SecondCreature]]
) -> tuple[SecondCreature, list[tuple[int, Finding]]]:
    """The creature as it is printed, and a warning for each doubtful change, with the number of its layer."""
    findings = []
    variation = Variation()
    level = _starting_level(entry, layers)
    for number, layer in enumerate(layers):
        for typed in layer.keys.template:
            name = fold_name(typed)
            refusal = _refusal(name, level)
            if doubt := refusal or _caution(name, variation):
                findings.append((number, Finding(f'"template" {quoted(typed)} {doubt}', ("template",))))
            if not refusal:
                edits = Edits(entry, layer.kept)
                variation = _adjust(edits, name, level, variation)
                level = None if level is None else _level_after(name, level)
                edits.set(("level",), level)
                entry = edits.result()
    if not variation.applied:
        return entry, findings
    return VariedCreature.model_construct(**dict(entry), variation=variation), findings


def _starting_level(entry: SecondCreature, layers: Sequence[VariantLayer[SecondCreature]]) -> int | None:
    """A level that is typed beside `extends` is the result, so the start is worked back from it."""
    first = layers[0]
    if first.keys.level is not None or entry.level is None:
        return first.keys.level
    level = entry.level
    for name in map(fold_name, reversed(first.keys.template)):
        if name in _AMOUNTS:
            level = max(-1, level - 1) if name == "elite" else max(1, level + 1)
    return level


def _level_after(name: str, level: int) -> int:
    if name == "elite":
        return level + (2 if level < 1 else 1)
    return level - (2 if level == 1 else 1)


def _refusal(name: str, level: int | None) -> str:
    if name not in _AMOUNTS:
        remedy = suggestion(name, list(_AMOUNTS)) or " The templates are elite and weak."
        return f"is left out, as there is none of that name.{remedy}"
    if name == "weak" and level is not None and level < 1:
        return "is left out, as the rules do not give it below level 1. Type the numbers that differ."
    return ""


def _caution(name: str, variation: Variation) -> str:
    if name in variation.applied:
        return "is applied again, which the rules advise against. A creature of the right level is safer."
    return ""


def _adjust(edits: CreatureEdits, name: str, level: int | None, before: Variation) -> Variation:
    """Collects the edits of one adjustment, and gives all that has then been done."""
    amount = _AMOUNTS[name]
    monster = read_creature(edits.entry, lambda _: None)
    _shift_hit_points(edits, name, level)
    rewrite(edits, monster, amount)
    lists = [spells.key for spells in monster.spell_lists if not edits.is_kept((*spells.key[:2], "text"))]
    return Variation(
        applied=(*before.applied, name),
        unchanged=tuple(dict.fromkeys([*before.unchanged, *edits.unchanged])),
        spell_changes=(*before.spell_changes, *((key, amount) for key in lists)),
    )


def _shift_hit_points(edits: CreatureEdits, name: str, level: int | None) -> None:
    found = _HIT_POINTS.match(edits.entry.hp)
    if found and level is not None:
        ladder = _ELITE_HIT_POINTS if name == "elite" else _WEAK_HIT_POINTS
        amount = next(points for lowest, points in ladder if level >= lowest)
        edits.add(Span(("hp",), *found.span(1)), amount, least=1)
    elif edits.entry.hp:
        edits.leave("hit points", ("hp",))
