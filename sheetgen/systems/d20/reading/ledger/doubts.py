"""Nothing is not success: warnings for an action whose dice gave no chart, where they should have."""

import re
from collections.abc import Sequence

from sheetgen.problems import Finding, quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.reading.ledger.abilities import Ability
from sheetgen.systems.d20.reading.ledger.labels import FURTHER_ATTACKS, score_drained
from sheetgen.systems.d20.reading.ledger.lexer import FigureKind
from sheetgen.systems.d20.reading.ledger.verdicts import FigureVerdict, Judge

_LINE_REMEDY = 'Write it like "bite +5 (1d8+3)", or give its numbers in an attack table of the same name.'
_ACTION_REMEDY = (
    'Write it like "Melee Weapon Attack: +5 to hit. Hit: 8 (1d10 + 3) slashing damage.", or give its numbers '
    "in an attack table of the same name. To accept that it has no chart, add an attack table with just "
    "its name."
)
# "Melee Weapon Attack: +4 to hti"
_MISSPELLED_OPENING = regex(
    r"\W{0,3}(?:melee|ranged)[a-z ]{1,20}attack:\W{0,4}?([+-] ?[0-9]{1,2} to (?!hit)[a-z]{1,5})\b", re.I
)


def doubt_about_opening(ability: Ability, judge: Judge) -> Finding | None:
    """A warning, if the "to hit" of an attack is misspelled. The grammar warns of a missing bonus."""
    slip = _MISSPELLED_OPENING.match(ability.words) if ability.is_action else None
    if not slip or judge.holdings.is_warned_of(ability) or judge.table_for(ability):
        return None
    message = f'{quoted(ability.name)} has {quoted(slip[1])}. Write "to hit" after the bonus.'
    return Finding(message, ability.key)


def doubt_about(
    ability: Ability, verdicts: Sequence[FigureVerdict], judge: Judge, has_a_chart: bool
) -> Finding | None:
    """A warning, if the ability looks like an attack or is all that the creature has, and gave nothing."""
    if not (ability.is_action or ability.is_in_a_line) or judge.holdings.is_warned_of(ability):
        return None
    dice = [verdict.figure for verdict in verdicts if _is_uncharted_damage(verdict)]
    if not dice or judge.table_for(ability):
        return None

    shown = dice[0].text[:20]
    gave_an_attack = any(isinstance(chart, Attack) for _, chart in judge.holdings.charts_of(ability))
    bonuses = [verdict.figure for verdict in verdicts if verdict.is_loose_bonus]
    if bonuses and not gave_an_attack:
        cause = f"it has a bonus ({bonuses[0].text[:9]}) and dice ({shown}), but no attack was found"
    elif not has_a_chart:
        cause = f"it has dice ({shown}), but the creature has no chart at all"
    else:
        return None
    remedy = _ACTION_REMEDY if ability.is_action else _LINE_REMEDY
    return Finding(f"cannot chart {quoted(ability.name)}: {cause}. {remedy}", ability.key)


def _is_uncharted_damage(verdict: FigureVerdict) -> bool:
    """Damage to an ability score never has a chart, so the lack of one is no surprise."""
    if not (verdict.missing and verdict.is_new and verdict.figure.kind is FigureKind.DICE):
        return False
    return not score_drained(verdict.missing) and verdict.note != FURTHER_ATTACKS
