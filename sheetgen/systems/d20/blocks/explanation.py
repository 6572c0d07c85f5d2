"""A d20 creature's text, cut at its marks, and its routines and effects in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.numbers import decimal
from sheetgen.problems import KeyPath
from sheetgen.systems.d20.analysis.means import MIDDLING_AC, RoutineMean
from sheetgen.systems.d20.attacks import AreaEffect
from sheetgen.systems.d20.blocks.stat_block import ACTION_TITLES
from sheetgen.systems.d20.blocks.variant import variant_facts
from sheetgen.systems.d20.blocks.wording import bonus_text, damage_text, hit_text
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.marks import Mark
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.vocabulary import LINE_KINDS, PROSE_KINDS
from sheetgen.systems.explanation import Explanation, MarkedText, Result, Stretch, spell_results
from sheetgen.systems.spans import stretches


def explanation(monster: Monster, means: Sequence[RoutineMean]) -> Explanation:
    """Every line, trait and action of the monster, those stats that have a mark, and what comes of them."""
    marks_by_key: dict[KeyPath, list[Mark]] = defaultdict(list)
    for mark in monster.marks:
        marks_by_key[mark.span.key].append(mark)
    texts = [MarkedText("Changes", label, (Stretch(text),)) for label, text in variant_facts(monster)]
    for key, heading, name, text in _typed_texts(monster.entry):
        if key[0] != "stats" or marks_by_key[key]:
            texts.append(MarkedText(heading, name, stretches(text, marks_by_key[key])))

    results = []
    for number, mean in enumerate(means):
        results.append(_routine_result(mean, monster, is_main=number == 0 and bool(monster.main_routine)))
    results += [_effect_result(effect) for effect, _ in monster.effects if effect.damage]
    results += [_save_row_result(effect) for effect in monster.other_saves]
    results += spell_results({casting.name: casting.spell is not None for casting in monster.castings})
    return Explanation(tuple(texts), tuple(results), monster.not_charted, monster.warnings)


def _typed_texts(creature: D20Creature) -> Iterator[tuple[KeyPath, str, str, str]]:
    """The key, heading, name and text of each, in the order of a card."""
    for kind in LINE_KINDS:
        for number, line in enumerate(creature.lines_of(kind)):
            yield (kind.value, number), "Attacks", kind.value.title(), line
    if creature.special_attacks:
        yield ("special_attacks",), "Attacks", "Special attacks", creature.special_attacks
    for label, text in creature.stats.items():
        yield ("stats", label), "Stats", label, text
    for number, trait in enumerate(creature.trait):
        yield ("trait", number, "text"), "Traits", trait.name, trait.text
    for kind in PROSE_KINDS:
        for number, action in enumerate(creature.actions_of(kind)):
            yield (kind.value, number, "text"), ACTION_TITLES[kind], action.name, action.text


def _routine_result(charted: RoutineMean, monster: Monster, is_main: bool) -> Result:
    routine = charted.routine
    lines = []
    for attack, times in routine.routine.attacks:
        lines.append(
            f"{attack.name_with_count(times)} {bonus_text(attack)}: {hit_text(attack, monster.ruleset)}"
        )
    if routine.rend:
        lines.append(f"Rend, when {routine.rend.hits} hit: {damage_text(routine.rend.damage)}")
    if routine.advantage:
        lines.append(f"Every roll has {routine.advantage}.")
    if charted.mean is not None:
        armor = "AC and touch AC" if routine.has_touch else "AC"
        lines.append(f"Mean damage against {armor} {MIDDLING_AC}: {decimal(charted.mean, 2)}")
    title = f"{routine.name} (the main routine)" if is_main else routine.name
    return Result(title, tuple(lines), tuple(routine.left_out))


def _save_row_result(effect: AreaEffect) -> Result:
    """A save that has no chart on the card, and a row on an encounter sheet."""
    title = f"{effect.name} (no chart; an encounter sheet gives the roll that each character needs to save)"
    if effect.damage:
        return replace(_effect_result(effect), title=title)
    return Result(title, (f"DC {effect.dc} {effect.save.title()} save",))


def _effect_result(effect: AreaEffect) -> Result:
    if effect.dc is None:
        save = "no roll to hit and no save"
    elif effect.half_on_save:
        save = f"DC {effect.dc} {effect.save.title()} save for half"
    else:
        save = f"DC {effect.dc} {effect.save.title()} save for no damage"
    return Result(effect.name, (f"{damage_text(effect.damage)}; {save}",), effect.left_out)
