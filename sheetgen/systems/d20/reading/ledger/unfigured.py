"""Whether an ability may hurt although no figure of it is missing, and where that is to be said."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.marks import Status
from sheetgen.systems.d20.reading.ledger.abilities import SPECIAL_ATTACK, STAT, TRAIT, Ability, sentence_at
from sheetgen.systems.d20.reading.ledger.gear import is_hurtful_gear
from sheetgen.systems.d20.reading.ledger.holdings import Chart, charts_in
from sheetgen.systems.d20.reading.ledger.lexer import Figure, FigureKind
from sheetgen.systems.d20.reading.ledger.references import words_of
from sheetgen.systems.d20.reading.ledger.special_names import (
    additions,
    adds_by_name,
    is_a_hurtful_spell,
    is_harmless_by_name,
    is_hurtful_by_name,
)
from sheetgen.systems.d20.reading.ledger.threats import Speaker, ThreatKind
from sheetgen.systems.d20.reading.ledger.told import threats_in
from sheetgen.systems.d20.reading.ledger.verdicts import Judge
from sheetgen.systems.spans import Span

# These tell how a creature uses what it has. They are in the singular, without spaces.
_ADVICE = {
    "tactic",
    "beforecombat",
    "duringcombat",
    "morale",
    "basestatistic",
    "description",
    "singleattack",
}
# How far the word "damage" may be from the figure that it belongs to
_NEAR = 60
# "x3", "(2 attacks)" or "twice", in an action's name
_TIMES = regex(r"(?:\bx|×) ?[2-9]\b|\b[2-9] ?(?:x\b(?! ?/| per)|×|attacks)|\btwice\b(?! per| a)", re.I)
_LONGEST_SHORTHAND = 100


@dataclass
class UnfiguredHarm:
    """What an ability may do that has no figure."""

    spans: list[Span] = field(default_factory=list)
    threats: set[ThreatKind] = field(default_factory=set)
    chart: Chart | None = None
    """The attack or effect in whose own text it is told."""
    under_attacks: list[tuple[str, str]] = field(default_factory=list)
    """An attack's name, and the name of something that adds to it."""


class HarmFinder:
    """Finds the harm without a figure in one creature's abilities."""

    def __init__(self, monster: Monster, judge: Judge) -> None:
        self._monster = monster
        self._judge = judge

    def harm_in(self, ability: Ability) -> UnfiguredHarm | None:
        """What the ability may do, or None if it is shown harmless or a grammar answers for all of it."""
        if ability.is_in_a_line or self._judge.is_multiattack(ability):
            return None
        if ability.source == SPECIAL_ATTACK:
            return self._special_attack(ability)
        if not ability.is_action and "".join(words_of(ability.name)) in _ADVICE:
            return None
        if ability.is_gear and is_hurtful_gear(ability.words):
            is_charted = any(words_of(attack.name) == words_of(ability.name) for attack in self._attacks)
            return None if is_charted else UnfiguredHarm([ability.whole_span])
        if ability.is_listed:
            return UnfiguredHarm([ability.whole_span]) if is_hurtful_by_name(ability) else None
        if ability.is_action and (chart := self._repeated_by_name(ability)):
            return UnfiguredHarm([], {ThreatKind.ATTACK}, chart)
        if harm := self._told(ability):
            return harm
        if ability.source == TRAIT and not ability.figures and adds_by_name(ability.name):
            return UnfiguredHarm([ability.whole_span], {ThreatKind.BETTER_HITS})
        if ability.is_action and self._is_shorthand(ability):
            return UnfiguredHarm([ability.whole_span])
        return None

    def _repeated_by_name(self, action: Ability) -> Chart | None:
        """The attack of an action such as "Cutlass (x3)", unless a routine makes it several times."""
        if not _TIMES.search(action.typed_name):
            return None
        for _, chart in self._judge.holdings.charts_of(action):
            for routine in self._monster.routines:
                if sum(attack.name == chart.name for attack, _ in routine.attack_rolls) > 1:
                    return None
            return chart
        return None

    def _is_shorthand(self, action: Ability) -> bool:
        """Whether a short action with no chart points to an attack or a spell: "Tail attack."."""
        if (
            action.end > _LONGEST_SHORTHAND
            or self._judge.holdings.charts_of(action)
            or self._judge.table_for(action)
        ):
            return False
        words = words_of(action.words)
        if "following" in words:
            return False
        if words[-1:] == ("attack",) and len(words) < 5:
            return True
        return is_a_hurtful_spell(action) or any(word in self._speaker.chart_words for word in words)

    def repeats_a_chart(self, ability: Ability) -> bool:
        """Whether a special attack or a trait has the name of a charted effect, or of the rend."""
        return (
            ability.source in (SPECIAL_ATTACK, TRAIT, STAT) and words_of(ability.name) in self._effect_names
        )

    def _special_attack(self, item: Ability) -> UnfiguredHarm | None:
        if self._judge.holdings.charts_of(item) or self.repeats_a_chart(item):
            return None
        if not item.figures and words_of(item.name) in self._judge.traits_in_attacks:
            return None
        if is_harmless_by_name(item.name) or not words_of(item.words):
            return None
        harm = UnfiguredHarm([item.whole_span])
        names = [attack.name.lower() for attack in self._attacks]
        if not item.figures and "bomb" not in item.words and any(item.words in name for name in names):
            return None
        for attack in self._attacks:
            harm.under_attacks += [(attack.name, name) for name in additions(item.words, attack)]
        return harm

    def _told(self, ability: Ability) -> UnfiguredHarm | None:
        if self._judge.holdings.is_all_marked(ability):
            return None
        found = list(threats_in(ability, self._speaker, lambda word: self._is_settled(ability, word)))
        if not found:
            return None
        charts = [chart for _, chart in self._judge.holdings.charts_of(ability) if chart.damage]
        is_charted = bool(charts) or self.repeats_a_chart(ability)
        harm = UnfiguredHarm(chart=charts[0] if charts else None)
        for threat, word in found:
            # The text of a chart tells of that chart's own attack.
            if is_charted and threat in (ThreatKind.ATTACK, ThreatKind.ADVANTAGE):
                continue
            harm.threats.add(threat)
            harm.spans.append(ability.span(word) if is_charted else sentence_at(ability, word))
        return harm if harm.threats else None

    def _is_settled(self, ability: Ability, word: Figure) -> bool:
        """Whether a grammar has taken the word, or it belongs to a figure, which is judged by itself."""
        mark = self._judge.holdings.mark_at(ability, word)
        if mark and mark.status is not Status.HARMLESS:
            return True
        number = bisect_left(ability.figures, word.end, key=lambda figure: figure.start)
        for figure in ability.figures[max(0, number - 1) : number + 1]:
            if figure.start <= word.start < figure.end:
                return figure.text != "0" and figure.kind is not FigureKind.COUNT
            is_amount = figure.kind in (FigureKind.DICE, FigureKind.FLAT) and figure.text != "0"
            between = ability.text[min(figure.end, word.end) : max(figure.start, word.start)]
            is_near = len(between) < _NEAR and "." not in between and " and " not in between
            if is_amount and is_near and word.text in ("damage", "dmg", "points", "hp"):
                return True
        return False

    @cached_property
    def _attacks(self) -> list[Attack]:
        return [attack for attack, _ in self._monster.attacks if attack.damage]

    @cached_property
    def _effect_names(self) -> set[tuple[str, ...]]:
        names = {words_of(effect.name) for effect, _ in self._monster.effects if effect.damage}
        if any(routine.rend for routine in self._monster.routines):
            names.add(("rend",))
        return names

    @cached_property
    def _speaker(self) -> Speaker:
        words: set[str] = set()
        for chart in charts_in(self._monster):
            if chart.damage:
                words.update(words_of(chart.name)[-1:])
        return Speaker(self._judge.own_names, words - self._judge.own_names)
