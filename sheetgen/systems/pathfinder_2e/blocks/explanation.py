"""A creature's text, cut at its marks, and its Strikes and saves in words."""

from collections import defaultdict
from collections.abc import Iterator

from sheetgen.problems import KeyPath
from sheetgen.systems.explanation import Explanation, MarkedText, Result, Stretch, spell_results
from sheetgen.systems.pathfinder_2e.blocks.variant import variant_facts
from sheetgen.systems.pathfinder_2e.blocks.wording import bonus_text, damage_text, save_text
from sheetgen.systems.pathfinder_2e.combatant import Monster, SaveEffect, Strike
from sheetgen.systems.pathfinder_2e.model import SecondCreature
from sheetgen.systems.spans import Mark, stretches


def explanation(monster: Monster) -> Explanation:
    """Every Strike and ability of the monster, those stats that have a mark, and what comes of them."""
    marks: dict[KeyPath, list[Mark]] = defaultdict(list)
    for mark in monster.marks:
        marks[mark.span.key].append(mark)
    texts = [MarkedText("Changes", label, (Stretch(text),)) for label, text in variant_facts(monster.entry)]
    for key, heading, name, text in _typed_texts(monster.entry):
        if key[0] != "stats" or marks[key]:
            texts.append(MarkedText(heading, name, stretches(text, marks[key])))
    results = [_strike_result(strike) for strike in monster.strikes]
    for ability in monster.abilities:
        results += [_save_result(save) for save in ability.saves]
        if ability.strikes:
            penalty = "rises only after them all" if ability.shares_penalty else "rises with each"
            names = ", ".join(strike.name for strike in ability.strikes)
            results.append(Result(ability.name, (f"Strikes: {names}. The penalty {penalty}.",)))
    castings = [casting for each in monster.spell_lists for casting in each.castings]
    results += spell_results({casting.title: casting.spell is not None for casting in castings})
    return Explanation(tuple(texts), tuple(results), monster.not_charted, monster.warnings)


def _typed_texts(creature: SecondCreature) -> Iterator[tuple[KeyPath, str, str, str]]:
    """The key, heading, name and text of each."""
    for kind, lines in (("melee", creature.melee), ("ranged", creature.ranged)):
        for number, line in enumerate(lines):
            yield (kind, number), "Strikes", kind.title(), line
    for label, text in creature.stats.items():
        yield ("stats", label), "Stats", label, text
    for kind, features in (
        ("trait", creature.trait),
        ("reaction", creature.reaction),
        ("action", creature.action),
    ):
        for number, feature in enumerate(features):
            yield (kind, number, "text"), f"{kind.title()}s", feature.name, feature.text


def _strike_result(strike: Strike) -> Result:
    hit = " plus ".join(filter(None, (damage_text(strike.damage), *strike.riders)))
    lines = [f"{bonus_text(strike)}: {hit or 'no damage'}"]
    if strike.deadly:
        lines.append(f"Deadly: a critical hit adds {strike.deadly}.")
    if strike.fatal:
        lines.append(f"Fatal: a critical hit rolls d{strike.fatal}s, and adds one.")
    if strike.off_guard_damage:
        lines.append(f"Against an off-guard target, it adds {damage_text(strike.off_guard_damage)}.")
    return Result(strike.name, tuple(lines), strike.left_out)


def _save_result(effect: SaveEffect) -> Result:
    lines = ["; ".join(filter(None, (save_text(effect), effect.area, damage_text(effect.damage))))]
    for degree, outcome in sorted(effect.outcomes.items(), reverse=True):
        share = f"{outcome.share} damage" if effect.damage and outcome.share != "none" else ""
        dealt = " + ".join(filter(None, (share, damage_text(outcome.own_damage))))
        lines.append(f"{degree.name.replace('_', ' ').capitalize()}: {dealt or outcome.text or 'no damage'}")
    return Result(effect.name, tuple(lines), effect.left_out)
