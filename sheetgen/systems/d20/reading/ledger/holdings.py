"""What the grammars and the tables made of a creature, looked up by the place of a figure."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from sheetgen.problems import KeyPath
from sheetgen.systems.d20.attacks import AreaEffect, Attack, Damage
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.marks import Mark
from sheetgen.systems.d20.reading.ledger.abilities import Ability
from sheetgen.systems.d20.reading.ledger.lexer import Figure
from sheetgen.systems.spans import Span

Chart = Attack | AreaEffect
"""Something with numbers, and with a note of what they leave out."""

# So many are quicker to look through than to index.
_FEW_MARKS = 20


class Holdings:
    """The spans of the numbers that a creature's values really hold, and the marks of its grammars."""

    def __init__(self, monster: Monster) -> None:
        self._held: dict[KeyPath, set[int]] = {}
        self._charts: dict[KeyPath, list[tuple[int, Chart]]] = {}
        self._unplaced: dict[KeyPath, list[Chart]] = {}
        self._marks: dict[KeyPath, list[Mark]] = {}
        self._marks_by_place: dict[KeyPath, dict[int, Mark]] = {}
        self.names: set[str] = set()
        """Every name that some chart has as a rider, or as left out."""
        self._warned = {finding.key[:2] for finding in monster.warnings}

        for action in monster.actions:
            for attack in action.attacks:
                self.names.update(attack.riders)
                self._hold(_damage_spans(attack.miss_damage))
                self._add_chart(attack, attack.bonus_spans, action.place.key)
            for effect in action.effects:
                self._add_chart(effect, [effect.dc_span] if effect.damage else [], action.place.key)
        for routine in monster.routines:
            self.names.update(routine.routine.left_out)
            if routine.rend:
                self._hold(_damage_spans(routine.rend.damage))
        self._save_rows: set[tuple[KeyPath, int]] = set()
        for save in monster.other_saves:
            if save.damage:
                self._hold([save.dc_span])
            elif save.dc_span:
                self._save_rows.add((save.dc_span.key, save.dc_span.end))
        for charts in self._charts.values():
            charts.sort(key=_position)
        for mark in monster.marks:
            self._marks.setdefault(mark.span.key, []).append(mark)

    def _add_chart(self, chart: Chart, spans: Sequence[Span | None], action_key: KeyPath) -> None:
        self.names.update(chart.left_out)
        known = [span for span in (*spans, *_damage_spans(chart.damage)) if span]
        self._hold(known)
        if known:
            self._charts.setdefault(known[0].key, []).append((known[0].start, chart))
        else:
            self._unplaced.setdefault(action_key, []).append(chart)

    def _hold(self, spans: Iterable[Span | None]) -> None:
        for span in spans:
            if span:
                self._held.setdefault(span.key, set()).update(range(span.start, span.end))

    def holds(self, ability: Ability, figure: Figure) -> bool:
        """Whether the figure, from its first character to its last, is a number that is charted."""
        held = self._held.get(ability.key, ())
        # A span may leave out the sign of a bonus.
        first = figure.start + figure.text.startswith("+")
        return figure.end - 1 in held and (first in held or first + 1 in held)

    def has_a_save_row(self, ability: Ability, figure: Figure) -> bool:
        """Whether the figure is the DC of a save that has a row and no chart."""
        return (ability.key, figure.end) in self._save_rows

    def is_only_use_of_its_name(self, mark: Mark) -> bool:
        """Whether no other mark on the same text has that note."""
        marks = self._marks[mark.span.key]
        return len(marks) <= _FEW_MARKS and sum(other.note == mark.note for other in marks) == 1

    def mark_at(self, ability: Ability, figure: Figure) -> Mark | None:
        """The last mark that a grammar put on the figure."""
        place = figure.end - 1
        marks = self._marks.get(ability.key, [])
        if len(marks) <= _FEW_MARKS:
            for mark in reversed(marks):
                if mark.span.start <= place < mark.span.end:
                    return mark
            return None
        if ability.key not in self._marks_by_place:
            by_place = self._marks_by_place[ability.key] = {}
            for mark in marks:
                by_place.update(dict.fromkeys(range(mark.span.start, mark.span.end), mark))
        return self._marks_by_place[ability.key].get(place)

    def is_all_marked(self, ability: Ability) -> bool:
        """Whether a grammar's first mark takes in the whole text, but for its last stop."""
        marks = self._marks.get(ability.key)
        return bool(marks and marks[0].span.start == 0 and marks[0].span.end >= ability.end - 1)

    def has_marks(self, ability: Ability) -> bool:
        """Whether a grammar marked any of the text that the ability is in."""
        return ability.key in self._marks

    def is_warned_of(self, ability: Ability) -> bool:
        """Whether there is a warning about the text that the ability is in."""
        return ability.key[:2] in self._warned or ability.key[:1] in self._warned

    def charts_of(self, ability: Ability) -> list[tuple[int, Chart]]:
        """The attacks and effects that were read from the ability, each with where its numbers start."""
        charts = self._charts.get(ability.key, [])
        if not (charts or self._unplaced):
            return []
        first = bisect_left(charts, ability.start, key=_position)
        last = bisect_left(charts, ability.end, key=_position)
        unplaced = [(0, chart) for chart in self._unplaced.get(ability.key[:2], ()) if ability.is_action]
        return unplaced + charts[first:last]


def charts_in(monster: Monster) -> list[Chart]:
    """The monster's attacks, and then its effects."""
    charts: list[Chart] = [attack for attack, _ in monster.attacks]
    charts += [effect for effect, _ in monster.effects]
    return charts


def _position(placed: tuple[int, Chart]) -> int:
    return placed[0]


def _damage_spans(damage: Iterable[Damage]) -> list[Span | None]:
    spans = []
    for part in damage:
        spans += [part.dice_span, part.average_span]
    return spans
