"""A text on its way to being rows: where the reading is, what is carried, and what is kept as typed."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from sheetgen.regexes import regex
from sheetgen.source.brackets import mask_brackets
from sheetgen.systems.d20.attacks import AreaEffect
from sheetgen.systems.d20.reading.conditions import conditions_caused, in_bold
from sheetgen.systems.d20.reading.self_names import mask_self
from sheetgen.systems.d20.short_forms import ShortRow
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.spans import Span

# The full stop of "one target. Hit", but not that of "5 ft. of it"
_STOP = regex(r"(?<!\bft)(?<!\bvs)(?<!\blb)\.(?= |$)|(?<=\bft)\.(?= [A-Z]|$)")
_LONGEST_SENTENCE = 500


@dataclass(frozen=True)
class Speaker:
    """What must be known of a creature to shorten its text."""

    own_words: Collection[str]
    conditions: Collection[str]
    """Those of its game."""
    saves: Collection[str]

    def causes(self, text: str) -> tuple[str, ...]:
        """The conditions that a plain text of the creature's causes."""
        return conditions_caused(text, self.own_words, self.conditions)


class Draft:
    """Moves along a passage once. Each stretch is either carried by a row, or kept."""

    def __init__(self, passage: Passage, speaker: Speaker) -> None:
        self.passage = passage
        self.speaker = speaker
        self.text = passage.text
        self.masked = mask_self(self.text, speaker.own_words)
        """Patterns are matched in this, so that they can ask for the creature's name."""
        self.position = 0
        self.rows: list[ShortRow] = []
        self.carried: list[Span] = []
        self.kept: list[str] = []
        """The sentences that will go under the current row."""
        self.is_row_open = False
        """Whether the current row carries the last thing that was read, so that a note may join it."""
        self.own_saves: list[AreaEffect] = []
        """Those that the creature makes itself, and that so get no row."""
        self._unbracketed = mask_brackets(self.text)

    @property
    def at_end(self) -> bool:
        """Whether all of the text has been carried or kept."""
        return self.position >= len(self.text)

    @property
    def row(self) -> ShortRow | None:
        """The row that the text is telling of."""
        return self.rows[-1] if self.rows else None

    @property
    def save(self) -> AreaEffect | None:
        """That row's roll, unless it is an attack."""
        return self.row.roll if self.row and isinstance(self.row.roll, AreaEffect) else None

    @property
    def sentence_end(self) -> int:
        """Where the current sentence ends, before its full stop."""
        stop = _STOP.search(self._unbracketed, self.position)
        return stop.start() if stop else len(self.text)

    def sentence_is(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The match, if the pattern takes in all that is left of the sentence."""
        end = self.sentence_end
        if end - self.position > _LONGEST_SENTENCE:
            return None
        return pattern.fullmatch(self.masked, self.position, end - self.text.endswith(" ", 0, end))

    def typed(self, found: re.Match[str], group: str) -> str:
        """The words of a group, with the creature's name as it was."""
        return self.text[slice(*found.span(group))] if found[group] else ""

    def carry_to(self, end: int) -> None:
        """Moves on, over words that a row stands for."""
        self.carried += self.passage.spans(self.position, end)
        self.move_to(end)

    def carry_sentence(self) -> None:
        """Moves past the sentence, which a row stands for."""
        self.carry_to(self.sentence_end + 1)

    def keep_sentence(self) -> None:
        """Moves past the sentence, which is printed as typed."""
        end = self.sentence_end + 1
        self.keep(self.text[self.position : end])
        self.move_to(end)

    def keep(self, sentence: str) -> None:
        """Adds to the words under the current row."""
        self.kept.append(capitalized(sentence))
        self.is_row_open = False

    def move_to(self, position: int) -> None:
        """Moves to a place in the text, and past any space there."""
        self.position = position + self.text.startswith(" ", position)

    def note(self, clause: str) -> None:
        """Adds a clause to the row; or after other words, a sentence, so that the order is kept."""
        if self.row and self.is_row_open:
            self.change(replace(self.row, notes=(*self.row.notes, clause)))
        else:
            self.keep(f"{clause}.")

    def change(self, row: ShortRow) -> None:
        """Puts a row in the place of the current one."""
        self.rows[-1] = row

    def start(self, row: ShortRow) -> None:
        """Adds a row, which the text now tells of. The first also gets the words that came before it."""
        if self.row:
            self._put_kept_under_row()
        self.rows.append(row)
        self.is_row_open = True

    def finish(self) -> tuple[ShortRow, ...]:
        """The rows, with the conditions that they cause in bold. There must be one."""
        self._put_kept_under_row()
        names = self.speaker.causes(self.text)
        return tuple(_with_bold(row, {*names, *self._of_failure(row)}) for row in self.rows)

    def _of_failure(self, row: ShortRow) -> tuple[str, ...]:
        """Alone, the result of a save is plainly the target's, whoever its sentence spoke of last."""
        return self.speaker.causes(row.outcome) if isinstance(row.roll, AreaEffect) else ()

    def _put_kept_under_row(self) -> None:
        self.change(replace(self.rows[-1], rest=" ".join(self.kept)))
        self.kept = []


def capitalized(text: str) -> str:
    """The text with a capital first, and the rest as it was."""
    return text[:1].upper() + text[1:]


def _with_bold(row: ShortRow, names: Collection[str]) -> ShortRow:
    """A condition is bold once in a row: where it first stands."""
    texts = in_bold("\n".join([row.outcome, *row.notes, row.rest]), names).split("\n")
    return replace(row, outcome=texts[0], notes=tuple(texts[1:-1]), rest=texts[-1])
