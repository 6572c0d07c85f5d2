"""Damage that is dealt together: "8 (1d10 + 3) slashing damage plus 3 (1d6) poison damage"."""

from dataclasses import dataclass, field, replace

from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.reading.fifth.account import Account
from sheetgen.systems.d20.reading.fifth.figures import ABILITIES, SAVES, DamageFigure, take_figure
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.tokens import Cursor

LATER = (
    *("at the start", "at the end", "at the beginning"),
    *("at start", "at end", "for each", "for every", "each"),
    *("every", "per", "on each", "on its", "on their", "on the next", "on the following", "after", "next"),
    *("/round", "/turn", "/rd", "a round", "a turn", "once per", "over"),
)
CONDITIONS = ("if", "when", "whenever", "while", "against", "vs", "unless", "only", "provided", "as long as")
ON_A_FAILURE = (
    *("on a fail", "on a failed", "on a failure", "on fail", "on failed", "on failure", "if it fails"),
    *("if they fail", "if the save fails", "upon a failure", "upon failing", "with a failed", "if failed"),
)

_ADDING = ("plus", "and", "+", "&", "as well as", "along with", "and then", "then", "followed by")
_SUBJECTS = ("the target", "the creature", "target", "it")
_EXTRA = ("an extra", "an additional", "another", "a further", "extra", "additional")
_TYPE_NOTES = (
    *("of a type", "of the type", "of the same type"),
    *("of a random type", "of the chosen type", "of its"),
)
# What may follow a figure and put no condition on it
_NEW_CLAUSES = (
    *_ADDING,
    "or",
    "the target",
    "the creature",
    "it",
    "target",
    "knocking",
    "pushing",
    "grapple",
)
_ENDS = ("", ".", ";", "!", ")", "]", "|")
_BEHIND_A_SAVE = (*ON_A_FAILURE, "or half", "or one-half", "or no", "or none", "half", "dc", "unless", "save")
_DOUBTFUL_IN_A_NOTE = frozenset(
    (
        *CONDITIONS,
        *("or", "half", "dc", "save", "once", "per", "each"),
        *("ongoing", "crit", "critical", "with", "on"),
    )
)
_TWO_HANDS = ("two hands", "two-hand", "two hand", "both hands", "versatile", "2h", "2 hands", "2-hand")
_USUAL = ("in melee", "than half", "above half", "over half", "least half", "not bloodied", "isn't bloodied")
_MOST_PARTS = 12
_LONGEST_CLAUSE = 40


@dataclass
class DamageList:
    """The figures that count, and the first figure as it is when the weapon is held in two hands."""

    figures: list[DamageFigure] = field(default_factory=list)
    two_handed: Damage | None = None


def read_damage_list(cursor: Cursor, first: DamageFigure, account: Account, *, on_a_hit: bool) -> DamageList:
    """Reads on from the first figure. Raises UnreadError.

    `on_a_hit` says that no save has been called for, so that a part with one is left out.
    """
    return _ListReader(cursor, first, account, on_a_hit).read()


def sees_after_a_pause(cursor: Cursor, *phrases: str) -> bool:
    """Whether one of the phrases comes next, perhaps after a comma, a dash or a bracket."""
    start = cursor.position
    cursor.take(",", "(", "-", "—", ", (")
    found = cursor.sees(*phrases)
    cursor.position = start
    return bool(found)


class _ListReader:
    def __init__(self, cursor: Cursor, first: DamageFigure, account: Account, on_a_hit: bool) -> None:
        self.cursor = cursor
        self.account = account
        self.on_a_hit = on_a_hit
        self.listed = DamageList([first])
        self.has_had_a_choice = False
        self.joined_by_and: list[DamageFigure] = []
        """The last added figures. A condition on "plus A and B" may be on both."""

    def read(self) -> DamageList:
        self._take_note()
        self._take_choice_after_a_condition()
        for _ in range(_MOST_PARTS):
            if not (self._take_added() or self._take_choice()):
                return self.listed
        raise UnreadError(f"its damage has more than {_MOST_PARTS} parts")

    def _take_note(self) -> None:
        """Such as "(its choice)", "of a type that it picks" or "to the target"."""
        cursor = self.cursor
        if cursor.take(*_TYPE_NOTES):
            self._take_clause(CONDITIONS)
        cursor.take("to the target", "as well", "to it")
        start = cursor.position
        if inside := cursor.take_brackets():
            for token in inside.tokens:
                if token.kind in ("dice", "number") or token.text in _DOUBTFUL_IN_A_NOTE:
                    cursor.position = start

    def _take_clause(self, stops: tuple[str, ...] = ()) -> str:
        """The words up to the next figure of the list, or to the next clause: "if used with two hands"."""
        cursor = self.cursor
        start = cursor.position
        while cursor.position - start < _LONGEST_CLAUSE and cursor.peek().text not in (*_ENDS, *stops):
            if cursor.peek().kind == "dice" or cursor.sees(
                "plus", ", and", ", or", ", plus", "dc", "and the"
            ):
                break
            if cursor.position > start and cursor.sees("and it", "and must", ", the", ", it"):
                break
            if self._sees_figure_after_a_joint():
                break
            if not cursor.take("ft. ,") and not (
                cursor.peek(2).text in ("of", "straight") and cursor.take("ft.")
            ):
                cursor.take_any()
        return cursor.text_from(start).lower()

    def _sees_figure_after_a_joint(self) -> bool:
        start = self.cursor.position
        self.cursor.take("or", "and", ",", "+", "-", "—", "- plus", "— plus")
        figure = take_figure(self.cursor)
        self.cursor.position = start
        return bool(figure and (figure.has_dice or figure.says_damage))

    def _take_choice_after_a_condition(self) -> None:
        """Such as "in melee, or 5 (1d6 + 2) at range", or "if it is raging, or 5 (1d6 + 2) otherwise"."""
        cursor = self.cursor
        start = cursor.position
        if not sees_after_a_pause(
            cursor, *CONDITIONS, "in", "with", "at range", "one-handed", "one handed", "to"
        ):
            return
        condition = self._take_clause()
        cursor.take(")")
        before_choice = cursor.position
        other = self._take_other_figure()
        if not other:
            cursor.position = start
            return
        first = self.listed.figures[0]
        other_condition = self._take_clause()
        is_usual = any(words in condition for words in _USUAL)
        if (
            other_condition in ("", "otherwise", "if not", "normally")
            and not is_usual
            and _is_larger(first, other)
        ):
            self.listed.figures[0] = other
            self._leave_out_larger(first, condition)
        else:
            cursor.position = before_choice

    def _take_other_figure(self) -> DamageFigure | None:
        """Such as ", or 9 (1d12 + 3) slashing damage"."""
        cursor = self.cursor
        start = cursor.position
        pause = cursor.take(",", ";", "-", "—", "(", "/")
        has_or = cursor.take("or")
        figure = take_figure(cursor) if has_or or pause in (",", "/", "(") else None
        if figure and (figure.has_dice or figure.says_damage) and cursor.peek().text not in ABILITIES:
            self._take_note()
            return figure
        cursor.position = start
        return None

    def _take_choice(self) -> bool:
        """Such as ", or 9 (1d12 + 3) slashing damage plus 3 (1d6) fire damage if used with two hands"."""
        cursor = self.cursor
        start = cursor.position
        other = self._take_other_figure()
        if not other:
            return False
        if not self.on_a_hit and sees_after_a_pause(
            cursor, "on a success", "on a successful", "with a successful"
        ):
            cursor.position = start
            return False
        others = [other]
        while len(others) < _MOST_PARTS and (added := self._take_added_figure()):
            others.append(added[1])
        condition = cursor.text_from(other.stop).lower() + self._take_clause()
        if cursor.tokens[start].text == "(":
            cursor.take(")")
        # The marks take in the "or" and the condition.
        others[0] = replace(other, start=start)
        for number in range(1, len(others)):
            others[number] = replace(others[number], start=others[number - 1].stop)
        others[-1] = replace(others[-1], stop=cursor.position)
        for figure in others:
            self._pass_over(figure, condition, is_first=figure is others[0])
        self.has_had_a_choice = True
        return True

    def _pass_over(self, figure: DamageFigure, condition: str, *, is_first: bool) -> None:
        """Accounts for a figure that may be dealt in place of one that counts."""
        replaced = self._counted_of_type(figure)
        if not replaced and is_first:
            replaced = self.listed.figures[0]
            if figure.damage.type and not any(words in condition for words in _TWO_HANDS):
                replaced = self.listed.figures[-1]
        if not replaced:
            self.account.name(self.cursor, figure.start, figure.stop, figure.name)
        elif _is_larger(figure, replaced):
            self._leave_out_larger(figure, condition)
        else:
            self.account.excuse(self.cursor, figure.start, figure.stop, "no more than the figure that counts")

    def _leave_out_larger(self, figure: DamageFigure, condition: str) -> None:
        if self.on_a_hit and not self.listed.two_handed and any(words in condition for words in _TWO_HANDS):
            self.listed.two_handed = figure.damage
            self.account.excuse(self.cursor, figure.start, figure.stop, "two-handed damage")
        else:
            self.account.name(self.cursor, figure.start, figure.stop, f"conditional {figure.damage.dice}")

    def _counted_of_type(self, figure: DamageFigure) -> DamageFigure | None:
        for counted in self.listed.figures:
            if counted.damage.type == figure.damage.type:
                return counted
        return None

    def _take_added_figure(self) -> tuple[str, DamageFigure] | None:
        """The joiner and the figure of "plus 3 (1d6) fire damage", or of "and it takes an extra 3 fire"."""
        cursor = self.cursor
        start = cursor.position
        pause = cursor.take(",", "-", "—", ", -", ";")
        joiner = cursor.take(*_ADDING)
        if joiner:
            cursor.take(*_SUBJECTS)
            cursor.take("takes", "also takes", "take", "taking", "suffers", "deals")
        elif self.on_a_hit and not pause:
            joiner = cursor.take(". the target also takes", ". plus")
        cursor.take(*_EXTRA)
        figure = take_figure(cursor) if joiner or pause == "," else None
        if figure and cursor.peek().text not in ABILITIES:
            is_damage = figure.says_damage or (
                figure.has_dice and cursor.peek().text in (*_ENDS, ",", "plus")
            )
            # After a bare comma, a figure of the same type is a choice.
            if is_damage and (joiner or (figure.damage.type and not self._counted_of_type(figure))):
                self._take_note()
                return joiner, figure
        cursor.position = start
        return None

    def _take_added(self) -> bool:
        start = self.cursor.position
        added = self._take_added_figure()
        if not added:
            return False
        joiner, figure = added
        if joiner != "and":
            self.joined_by_and = []
        if figure.recurring or not self._is_unconditional():
            doubtful = []
            if sees_after_a_pause(self.cursor, *CONDITIONS):
                doubtful = self.joined_by_and
                self._take_clause()
            for part in doubtful:
                self.account.name(self.cursor, part.start, part.stop, part.name)
            self.account.name(self.cursor, start, self.cursor.position, figure.name)
            self.listed.figures = [part for part in self.listed.figures if part not in doubtful]
        elif self.has_had_a_choice and self._counted_of_type(figure):
            self._pass_over(figure, "", is_first=False)
        else:
            self.listed.figures.append(figure)
            if joiner == "plus" or self.joined_by_and:
                self.joined_by_and.append(figure)
        return True

    def _is_unconditional(self) -> bool:
        """Whether what follows an added figure is known to put no condition on it."""
        cursor = self.cursor
        names_a_save = cursor.peek(1).text in SAVES and cursor.peek(2).text in ("dc", "save", "saving")
        if cursor.sees(", dc") or (cursor.sees(",") and names_a_save):
            return True  # A save of its own follows.
        if sees_after_a_pause(cursor, *_BEHIND_A_SAVE, "with a successful", *SAVES):
            return not self.on_a_hit
        if cursor.peek().text in _ENDS or sees_after_a_pause(cursor, *_NEW_CLAUSES):
            return True
        return cursor.peek().text == "," and cursor.peek(1).kind in ("number", "dice", "end")


def _is_larger(figure: DamageFigure, other: DamageFigure) -> bool:
    dice = figure.damage.dice
    other_dice = other.damage.dice
    return dice.highest > other_dice.highest or sum(dice.bounds) > sum(other_dice.bounds)
