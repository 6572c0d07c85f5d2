"""The routines that a Multiattack's statements allow, what they leave out, and what became of each word."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from sheetgen import limits
from sheetgen.problems import quoted
from sheetgen.systems.d20.attacks import Routine
from sheetgen.systems.d20.marks import Mark, Status
from sheetgen.systems.d20.reading.multiattack import ways
from sheetgen.systems.d20.reading.multiattack.statements import (
    Actions,
    Apart,
    Choices,
    CountedAction,
    CountLimit,
    Remark,
    RoutineOffer,
    Statement,
    Swap,
    TokenRange,
    Unread,
)
from sheetgen.systems.d20.reading.multiattack.ways import Way
from sheetgen.systems.d20.reading.multiattack.words import WordCursor
from sheetgen.systems.d20.reading.repertoire import best_first
from sheetgen.systems.d20.reading.wording import TOO_MANY_ATTACKS, label, once_each
from sheetgen.systems.prose.amounts import UnreadError

OTHER_TARGETS = "attacks on other targets"
_FURTHER = "further attacks"
_THE_REST = "the rest of Multiattack"
_ITS_CONDITION = "Multiattack's condition"


class RoutineBuilder:
    """Follows the statements in order. Raises UnreadError if they leave the basic routine in doubt."""

    def __init__(self, words: WordCursor, statements: Sequence[Statement]) -> None:
        self.words = words
        self.repertoire = words.repertoire
        self.ways: list[Way] = [Counter()]
        self.left_out: list[str] = []
        self.unknown: list[str] = []
        """Words that should name an action, but do not."""
        self.unread: list[str] = []
        """Later sentences that were not understood."""
        self._other_forms: list[str] = []
        self._statuses: dict[int, tuple[Status, str]] = {}
        for statement in self._with_a_basic_offer(statements):
            self._follow(statement)
        if not self._has_attacks(self.ways):
            self.unknown += self._other_forms
            adds_attacks = any(isinstance(said, Remark) and said.adds_attacks for said in statements)
            if adds_attacks or (set(self.left_out) == {_THE_REST} and not self.unknown):
                raise UnreadError("its attacks were not understood")

    def routines(self) -> tuple[Routine, ...]:
        """The highest mean first."""
        left_out = once_each(self.left_out)
        routines = []
        for way in self.ways:
            if attacks := ways.attacks_of(way, self.repertoire):
                routines.append(Routine(attacks, left_out))
        if any(routine.rolls > limits.ATTACKS for routine in routines):
            raise UnreadError(TOO_MANY_ATTACKS)
        if not routines and left_out and not self.unknown:
            return (Routine((), left_out),)
        return best_first(once_each(routines))

    def marks(self, has_routine: bool) -> tuple[Mark, ...]:
        """One for each run of words that fared alike."""
        if not has_routine:
            return tuple(self.words.marks_from(0, Status.UNREAD, "no such action", len(self.words.tokens)))
        marks: list[Mark] = []
        for fate, run in groupby(range(len(self.words.tokens)), self._statuses.get):
            positions = list(run)
            if fate:
                marks += self.words.marks_from(positions[0], *fate, stop=positions[-1] + 1)
        return tuple(marks)

    def _with_a_basic_offer(self, statements: Sequence[Statement]) -> Sequence[Statement]:
        """If every attack hangs on a condition, the first choice counts, and its condition is named."""
        first = None
        for number, statement in enumerate(statements):
            if not isinstance(statement, RoutineOffer):
                continue
            for choice in statement.choices:
                for part in choice:
                    if not (part.count and any(map(self.repertoire.usual_attack, self._names(part.actions)))):
                        continue
                    if not part.is_conditional:
                        return statements
                    first = first or (number, statement, choice)
        if first is None:
            return statements
        number, offer, choice = first
        self.left_out.append(_ITS_CONDITION)
        basic = tuple(replace(part, is_conditional=False) for part in choice)
        others = tuple(other for other in offer.choices if other != choice)
        return [*statements[:number], replace(offer, choices=(basic, *others)), *statements[number + 1 :]]

    def _follow(self, statement: Statement) -> None:
        if isinstance(statement, RoutineOffer | Swap | CountLimit | Apart):
            self._mark(statement.stretch, Status.COUNTED)
        match statement:
            case RoutineOffer():
                self._offer(statement)
            case Swap():
                self._swap(statement)
            case CountLimit():
                self._limit(statement)
            case Apart():
                self._check_names(statement.actions, statement.stretch)
                self._keep_apart(statement.actions)
            case Remark(is_plain_attack=True) if not self._has_attacks(self.ways):
                self._give_up(Unread(statement.stretch, restricts=False))
            case Remark():
                self._remark(statement)
            case Unread():
                self._give_up(statement)

    def _offer(self, offer: RoutineOffer) -> None:
        had_attacks = self._has_attacks(self.ways)
        new = self._expand(offer.choices)
        if not had_attacks or offer.relation == "also":
            self.ways = ways.added(self.ways, new or [Counter()])
        elif self._has_attacks(new):
            self.ways = ways.distinct(self.ways + new)
            if not offer.relation:
                self.left_out.append(_FURTHER)  # It may be meant on top of the others.
        for choice in offer.choices:
            for part in choice:
                if part.targets == "several" and not part.is_conditional:
                    self._keep_apart(Actions())
                elif part.targets == "another" and not part.is_conditional:
                    self._keep_apart(part.actions)

    def _expand(self, choices: Choices) -> list[Way]:
        expanded: list[Way] = []
        for choice in choices:
            sums: list[Way] = [Counter()]
            for part in choice:
                sums = ways.added(sums, self._part_ways(part, [*self.ways, *expanded, *sums]))
            expanded += sums
            expanded = ways.distinct(expanded)
        for choice in choices:
            for part in choice:
                if part.may_join:
                    self._name_other_reading(choice, part, expanded)
        return expanded

    def _name_other_reading(
        self, choice: Sequence[CountedAction], part: CountedAction, counted: Sequence[Way]
    ) -> None:
        """Names what may go with the part, if that would beat all that is counted."""
        joined: Way = Counter()
        for other in (*choice, *part.may_join):
            names = self._names(other.actions)
            if names and not other.is_conditional:
                joined += ways.best([Counter({name: other.count}) for name in names], self.repertoire)
        if ways.best([*counted, joined], self.repertoire) is joined:
            first = " or ".join(part.may_join[0].actions.names) or _FURTHER
            second = " or ".join(part.actions.names) or "its other attacks"
            self.left_out.append(f"{first} together with {second}")

    def _part_ways(self, part: CountedAction, earlier: Sequence[Way]) -> list[Way]:
        """The ways to do one part. There are none if it names an attack that the creature lacks."""
        if part.count > limits.ATTACKS:
            raise UnreadError(TOO_MANY_ATTACKS)
        for aside in part.asides:
            self._remark(aside)
        names = self._names(part.actions)
        if part.is_conditional:
            self._name(part.stretch, self._further(part.actions, earlier))
            return [Counter()]
        if part.actions.unknown and part.is_use and part.count == 1:
            self._name(part.stretch, [label(name) for name in part.actions.unknown])
        elif part.actions.unknown or not names:
            self._lacks(part)
            if not names or part.actions.joiner == "and":
                return []
        self._name_uncounted(part.stretch, names)
        if part.is_variable:
            self._name(part.stretch, self._further(part.actions, [Counter(names)]))
        if part.actions.joiner == "and" or not names:
            return [Counter(list(names) * part.count)]
        return ways.mixes(once_each(names), part.count, self.repertoire)

    def _swap(self, swap: Swap) -> None:
        self._check_names(swap.old, swap.stretch)
        new = [way for way in self._expand(swap.new) if self._has_attacks([way])]
        old = self._among(swap.old)
        self.ways = ways.swapped(self.ways, old, swap.size, swap.times, new)

    def _limit(self, limit: CountLimit) -> None:
        self._check_names(limit.actions, limit.stretch)
        self._name_uncounted(limit.stretch, limit.actions.names)
        names = self._among(limit.actions)
        if limit.bound == "most":
            self._at_most(names, limit.count)
        elif limit.bound == "most of each":
            for name in names:
                self._at_most([name], limit.count)
        elif allowed := [way for way in self.ways if ways.uses(way, names) >= limit.count]:
            self.ways = allowed
        elif names:
            # The attack that it must make is not among those offered, so it takes the place of one.
            required = ways.mixes(names, min(limit.count, limits.ATTACKS), self.repertoire)
            changed = ways.swapped(self.ways, self._among(Actions()), limit.count, 1, required)
            self.ways = [way for way in changed if ways.uses(way, names) >= limit.count]

    def _at_most(self, names: Sequence[str], most: int) -> None:
        """Ways that go over are cut down only if nothing else could be chosen in their place."""
        allowed = [way for way in self.ways if ways.uses(way, names) <= most]
        if not any(ways.uses(way, names) for way in allowed) and len(allowed) < len(self.ways):
            allowed = ways.distinct(ways.capped(way, names, most) for way in self.ways)
            self.left_out.append(OTHER_TARGETS)
        self.ways = allowed

    def _keep_apart(self, actions: Actions) -> None:
        names = self._among(actions)
        apart = []
        for way in self.ways:
            apart += ways.kept_apart(way, names, not actions.is_generic)
        self.ways = ways.distinct(apart)
        self.left_out.append(OTHER_TARGETS)

    def _remark(self, remark: Remark) -> None:
        names = list(remark.extras)
        for name in filter(self.repertoire.may_hurt, remark.names):
            is_counted = self.repertoire.usual_attack(name) and any(name in way for way in self.ways)
            if not is_counted:
                names.append(name)
            elif remark.adds_attacks:
                names.append(f"further {name} attacks")
        if not names and remark.adds_attacks:
            names.append(_FURTHER)
        if not names and remark.says_more:
            names.append(_THE_REST)
        self._name(remark.stretch, names)

    def _give_up(self, unread: Unread) -> None:
        text = self.words.text_from(*unread.stretch)
        if unread.restricts and not self._has_attacks(self.ways):
            raise UnreadError("the restriction in it was not understood")
        if not self._has_attacks(self.ways):
            if unread.stretch.start == 0:
                raise UnreadError("its wording was not understood")
            raise UnreadError(f"{quoted(text)} was not understood")
        self.unread.append(text)
        self.left_out.append(_THE_REST)
        self._mark(unread.stretch, Status.UNREAD, "it was not understood")

    def _names(self, actions: Actions) -> tuple[str, ...]:
        """The actions that an offer may choose from."""
        if actions.is_generic:
            return self.repertoire.of_kinds(actions.kinds)
        return actions.names

    def _among(self, actions: Actions) -> tuple[str, ...]:
        """The actions that a swap or a limit is about."""
        if actions.is_generic:
            return once_each(attack.name for attack in self.repertoire.fitting(actions.kinds))
        return actions.names

    def _has_attacks(self, some_ways: Sequence[Way]) -> bool:
        return any(self.repertoire.usual_attack(name) for way in some_ways for name in way)

    def _further(self, actions: Actions, earlier: Sequence[Way]) -> list[str]:
        """Names for uses of the actions beyond those that are counted."""
        if actions.is_generic:
            return [_FURTHER]
        names = [label(name) for name in actions.unknown]
        for name in filter(self.repertoire.may_hurt, actions.names):
            if self.repertoire.usual_attack(name) and any(name in way for way in earlier):
                names.append(f"further {name} attacks")
            else:
                names.append(name)
        return names

    def _name_uncounted(self, stretch: TokenRange, names: Sequence[str]) -> None:
        """Names those that can deal damage, but need no roll to hit or cannot be used every round."""
        uncounted = [name for name in names if not self.repertoire.usual_attack(name)]
        harmful = list(filter(self.repertoire.may_hurt, uncounted))
        if len(uncounted) == len(names):
            self._name(stretch, harmful)
        else:
            self.left_out += harmful

    def _lacks(self, part: CountedAction) -> None:
        """One form of a shapechanger may be printed without the attacks of the others."""
        name = " ".join([*part.actions.kinds, "attack"]).removeprefix("any ")
        if part.actions.unknown:
            name = part.actions.unknown[0]
        if part.in_form:
            self._other_forms.append(name)
        else:
            self._check_names(Actions(unknown=(name,)), part.stretch)

    def _check_names(self, actions: Actions, stretch: TokenRange) -> None:
        if "form" in self.words.own_words:
            self._other_forms += actions.unknown
        elif actions.unknown:
            self.unknown += actions.unknown
            self.left_out.append(_THE_REST)
            self._mark(stretch, Status.UNREAD, "no such action")

    def _name(self, stretch: TokenRange, names: Sequence[str]) -> None:
        self.left_out += names
        if names:
            self._mark(stretch, Status.NAMED, names[0])

    def _mark(self, stretch: TokenRange, status: Status, note: str = "") -> None:
        for position in range(*stretch):
            self._statuses[position] = (status, note)
