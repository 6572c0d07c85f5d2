"""The rows of a panel that the players roll: a grid of the four outcomes for each save."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import floor

from sheetgen.blocks import Cell, RollRow
from sheetgen.systems.conventions import DASH, one_paragraph
from sheetgen.systems.pathfinder_2e.analysis.fight import FoeAnalysis
from sheetgen.systems.pathfinder_2e.analysis.fight_rolls import Defender, SaveRolls
from sheetgen.systems.pathfinder_2e.blocks.needs import UNKNOWN, faces_text, in_words
from sheetgen.systems.pathfinder_2e.blocks.panel_words import ability_text, ability_ticks, joined, spell_words
from sheetgen.systems.pathfinder_2e.blocks.typography import without_outcome
from sheetgen.systems.pathfinder_2e.blocks.wording import mean_and_dice, save_text
from sheetgen.systems.pathfinder_2e.checks import Degree
from sheetgen.systems.pathfinder_2e.combatant import Ability, Casting, Outcome
from sheetgen.systems.pathfinder_2e.symbols import with_cost, with_symbols

_LABELS = {
    Degree.CRITICAL_SUCCESS: "Crit.\u00a0success",
    Degree.SUCCESS: "Success",
    Degree.FAILURE: "Failure",
    Degree.CRITICAL_FAILURE: "Crit.\u00a0failure",
}
# With more spells than this, those that need the same d20s share a grid.
_MOST_SPELL_GRIDS = 3
# In letters. Longer words go under the name, where the line is wider.
_LONGEST_BESIDE_A_NAME = 600


def save_rows(foe: FoeAnalysis) -> Iterator[RollRow]:
    """The saves of its abilities, and then those of its spells."""
    spells = [rolls for rolls in foe.saves if isinstance(rolls.source, Casting)]
    for rolls in foe.saves:
        if isinstance(rolls.source, Ability):
            yield from _grid(rolls, foe)
    if len(spells) <= _MOST_SPELL_GRIDS or foe.group.house_rules.has_all_rows:
        yield from (row for rolls in spells for row in _grid(rolls, foe))
        return
    alike: dict[object, list[SaveRolls]] = {}
    for rolls in spells:
        alike.setdefault((save_text(rolls.effect), *map(rolls.check, foe.defenders)), []).append(rolls)
    for first, *others in alike.values():
        yield from _grid(first, foe, may_join=not others)
        yield from (_on_one_row(rolls, foe) for rolls in others)


def _opening(rolls: SaveRolls, foe: FoeAnalysis, remark: str = "") -> RollRow:
    """The name, the save, the uses, and the words that no outcome has."""
    effect, source, count = rolls.effect, rolls.source, foe.group.count
    if isinstance(source, Casting):
        words = spell_words(source, count)
        name, facts, text = words.name, (words.uses, words.reach), words.rest
    else:
        name = with_cost(effect.name or source.name, source.cost)
        is_first = effect is source.saves[0]
        text = _without_outcomes(source) if is_first else ""
        facts = (ability_ticks(source, count) if is_first else "", "" if text else effect.area)
    if effect.incapacitates_up_to is not None:
        counted = " (counted)" if foe.characters else ""
        text += f" *Incapacitation: a degree better above level {effect.incapacitates_up_to}{counted}.*"
    head = joined(" · ", f"**{save_text(effect)}**{remark}", *facts)
    if len(text) > _LONGEST_BESIDE_A_NAME:
        return RollRow(name, effect=head, more=text)
    return RollRow(name, effect=joined(" · ", head, text.strip()))


def _without_outcomes(ability: Ability) -> str:
    """An outcome's words are taken out only where they follow its label, and just as its row has them."""
    text = ability_text(ability)
    outcomes = {_words(outcome) for effect in ability.saves for outcome in effect.outcomes.values()}
    for words in sorted(filter(None, outcomes), key=lambda words: (-len(words), words)):
        text = without_outcome(text, words)
    return text.strip()


def _words(outcome: Outcome) -> str:
    return with_symbols(one_paragraph(outcome.text))


def _runs(rolls: SaveRolls, may_join: bool = True) -> list[list[Degree]]:
    """The degrees from the best down. Two that are known to do the same are one row."""
    outcomes = rolls.effect.outcomes

    def result(degree: Degree) -> object:
        outcome = outcomes.get(degree, Outcome())
        is_worded = degree in outcomes and (outcome.text or not rolls.effect.damage)
        return (outcome, degree >= Degree.SUCCESS) if may_join and is_worded else degree

    return [list(run) for _, run in groupby(sorted(Degree, reverse=True), result)]


def _label(degrees: Sequence[Degree]) -> str:
    if len(degrees) == 1:
        return _LABELS[degrees[0]]
    return "Any\u00a0success" if degrees[0] >= Degree.SUCCESS else "Any\u00a0failure"


def _outcome_text(rolls: SaveRolls, degree: Degree) -> str:
    """Such as "**21** (6d6) acid"."""
    effect = rolls.effect
    outcome = effect.outcomes.get(degree)
    if outcome is None:
        return "as its text says"
    mean = rolls.means()[degree]
    if outcome.share == "full" and effect.damage:
        damage = mean_and_dice((*effect.damage, *outcome.own_damage), None if mean is None else floor(mean))
    elif outcome.text:
        damage = f"**{floor(mean)}**" if mean else ""
    elif outcome.own_damage:
        damage = mean_and_dice(outcome.own_damage) if outcome.share == "none" else f"**{floor(mean or 0)}**"
    elif outcome.share == "none" and effect.damage:
        damage = "no damage"
    elif outcome.share == "none":
        damage = "avoids it" if degree >= Degree.SUCCESS else "as above"
    else:
        is_lasting = any(part.kind == "persistent" for part in effect.damage)
        share = f"{outcome.share}, persistent too" if is_lasting else outcome.share
        damage = f"**{floor(mean)}** ({share})" if mean else f"{outcome.share} damage"
    return joined(" · ", damage, _words(outcome))


def _takes(rolls: SaveRolls, defender: Defender, degree: Degree) -> str:
    """What the defender's wards make of the damage, if they change it."""
    mean = rolls.means(defender)[degree]
    if mean == rolls.means()[degree]:
        return ""
    return f"takes\u00a0{DASH if mean is None else floor(mean)}"


def _cell(rolls: SaveRolls, defender: Defender, degrees: Sequence[Degree]) -> Cell:
    roll = rolls.check(defender)
    if roll is None:
        return replace(UNKNOWN, detail=_takes(rolls, defender, degrees[0]))
    if not any(map(roll.rolls, degrees)):
        return Cell("", faces_text(roll, degrees))
    return Cell(faces_text(roll, degrees), _takes(rolls, defender, degrees[0]), strong=True)


def _grid(rolls: SaveRolls, foe: FoeAnalysis, may_join: bool = True) -> list[RollRow]:
    runs = _runs(rolls, may_join)
    rows = []
    for run in runs:
        needs = tuple(_cell(rolls, each, run) for each in foe.characters)
        rows.append(RollRow("", effect=_outcome_text(rolls, run[0]), needs=needs, case=_label(run)))
    more = []
    for state, usual in foe.states:
        cells = [_cell(rolls, state, run) for run in runs]
        if cells != [_cell(rolls, usual, run) for run in runs]:
            texts = (in_words(cell) if cell.text else cell.detail for cell in cells)
            more.append(f"*{state.title}, from the top row down:* {', '.join(texts)}.")
    rows[-1] = replace(rows[-1], more=" ".join(more))
    return [_opening(rolls, foe), *rows]


def _on_one_row(rolls: SaveRolls, foe: FoeAnalysis) -> RollRow:
    """A spell whose d20s are those of the grid above it."""
    opening = _opening(rolls, foe, ", d20s as above")
    outcomes = []
    for run in _runs(rolls):
        usual = {each.name: _takes(rolls, each, run[0]) for each in foe.characters}
        taken = [f"{name} {text}" for name, text in usual.items() if text]
        for state, _ in foe.states:
            if (text := _takes(rolls, state, run[0])) != usual[state.name]:
                taken.append(f"{state.title} {text or 'takes all'}")
        text = f"*{_label(run)}* {_outcome_text(rolls, run[0])}".strip(" .")
        outcomes.append(f"{text} ({'; '.join(taken)})." if taken else f"{text}.")
    return replace(opening, more=joined(" ", opening.more, *outcomes))
