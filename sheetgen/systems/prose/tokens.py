"""The words, numbers, dice and punctuation of a passage, and a cursor that the grammars move along them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from sheetgen.dice.expression import Expression
from sheetgen.regexes import regex
from sheetgen.systems.explanation import Status
from sheetgen.systems.prose.amounts import NUMBER_WORDS, read_amount
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.spans import Mark, Span

# The "ro<2" of "2d6ro<2", the "min3" of "1d10min3", or the "kh3" of "4d6kh3"
_DICE_MODIFIER = r"(?:r[or]?(?:[<>=]=?)?|min?|max?|[kd][hl]?)[0-9]++"
# "2d6" or "d8"; "15"; "can't" or "Klauen"; and any other single character, such as "+" or "("
_TOKEN = regex(
    rf"(?P<dice>[0-9]*+d[0-9]++(?:{_DICE_MODIFIER})*+)"
    r"|(?P<number>[0-9]++)|(?P<word>[^\W\d_]++(?:'[^\W\d_]++)?)|(?P<punctuation>\S)",
    re.IGNORECASE,
)
_MOST_DIGITS = 9
_MOST_TERMS = 9
_ABBREVIATIONS = ("ft", "lb", "lbs", "vs", "approx", "dmg", "atk", "crit", "min", "max", "rd", "rds")


class Token(NamedTuple):
    """One word, number, die or mark of punctuation. `text` is in lower case."""

    kind: Literal["word", "number", "dice", "punctuation", "end"]
    text: str
    start: int
    end: int


class Bonus(NamedTuple):
    """A signed number, such as "+9", and where it was typed."""

    value: int
    span: Span


class Amount(NamedTuple):
    """Dice and numbers added up, such as "2d6 + 3", and where they were typed."""

    dice: Expression
    span: Span


def tokenize(text: str) -> list[Token]:
    """Every character of the text but its spaces is in exactly one token."""
    return [
        Token(found.lastgroup, found[0].lower(), found.start(), found.end())  # type: ignore[arg-type]
        for found in _TOKEN.finditer(text)
    ]


@lru_cache(maxsize=1024)
def _by_first_word(phrases: tuple[str, ...]) -> dict[str, list[tuple[list[str], str]]]:
    """Each phrase's words and the phrase, with the longest first."""
    index: dict[str, list[tuple[list[str], str]]] = {}
    for phrase in phrases:
        words = [token.text for token in tokenize(phrase)]
        index.setdefault(words[0], []).append((words, phrase))
    for candidates in index.values():
        candidates.sort(key=lambda candidate: -len(candidate[0]))
    return index


class Cursor:
    """A position in a run of a passage's tokens.

    Each `take` method moves past what it gives, and stays where it is if it gives nothing. A rule that tries
    several tokens keeps `position` first, and sets it back if it fails.
    """

    def __init__(self, passage: Passage, tokens: Sequence[Token] | None = None) -> None:
        self.passage = passage
        self.tokens = tokenize(passage.text) if tokens is None else tokens
        self.position = 0

    @property
    def at_end(self) -> bool:
        """Whether every token has been taken."""
        return self.position >= len(self.tokens)

    def peek(self, ahead: int = 0) -> Token:
        """The next token, or one further on. Past either end, it is an empty token of the kind "end"."""
        if 0 <= self.position + ahead < len(self.tokens):
            return self.tokens[self.position + ahead]
        return Token("end", "", len(self.passage.text), len(self.passage.text))

    def take_any(self) -> Token:
        """The next token, whatever it is."""
        token = self.peek()
        self.position = min(len(self.tokens), self.position + 1)
        return token

    def take(self, *phrases: str) -> str:
        """The longest of the phrases that comes next, such as "to hit" or ",". Empty if none does."""
        start = self.position
        if start >= len(self.tokens):
            return ""
        for words, phrase in _by_first_word(phrases).get(self.tokens[start].text, ()):
            if len(words) == 1 or [token.text for token in self.tokens[start : start + len(words)]] == words:
                self.position += len(words)
                return phrase
        return ""

    def sees(self, *phrases: str) -> str:
        """As `take`, but it does not move."""
        start = self.position
        phrase = self.take(*phrases)
        self.position = start
        return phrase

    def take_number(self) -> int | None:
        """A number in digits."""
        token = self.peek()
        if token.kind != "number" or len(token.text) > _MOST_DIGITS:
            return None
        self.position += 1
        return int(token.text)

    def take_count(self) -> int | None:
        """A number in digits or in words: "2" or "two"."""
        if self.peek().text in NUMBER_WORDS:
            return NUMBER_WORDS[self.take_any().text]
        return self.take_number()

    def take_bonus(self) -> Bonus | None:
        """A number with its sign, such as "+9"."""
        start = self.position
        sign = self.take("+", "-")
        number = self.take_number() if sign else None
        if number is None:
            self.position = start
            return None
        return Bonus(-number if sign == "-" else number, self.span_from(start))

    def take_amount(self, most_terms: int = _MOST_TERMS) -> Amount | None:
        """Dice and numbers joined by signs, such as "2d6 + 3". Raises UnreadError past a limit."""
        start = self.position
        if not self._take_term():
            return None
        for _ in range(most_terms - 1):
            before_sign = self.position
            if not (self.take("+ -", "+", "-") and self._take_term()):
                self.position = before_sign
                break
        return Amount(read_amount(self.text_from(start)), self.span_from(start))

    def take_brackets(self) -> "Cursor | None":
        """A cursor of its own over what is inside the next (...) or [...], if that is closed."""
        if self.peek().text not in ("(", "["):
            return None
        depth = 0
        for position in range(self.position, len(self.tokens)):
            depth += _depth_change(self.tokens[position])
            if depth == 0:
                inside = Cursor(self.passage, self.tokens[self.position + 1 : position])
                self.position = position + 1
                return inside
        return None

    def take_sentences(self) -> list["Cursor"]:
        """A cursor for each of the remaining sentences, without its full stop."""
        sentences = []
        start = self.position
        for position in range(start, len(self.tokens)):
            self.position = position
            if self.tokens[position].text in (".", "!", "?") and self._at_full_stop():
                sentences.append(self.tokens[start:position])
                start = position + 1
        self.position = len(self.tokens)
        sentences.append(self.tokens[start:])
        return [Cursor(self.passage, tokens) for tokens in sentences if tokens]

    def text_from(self, start: int, stop: int | None = None) -> str:
        """The text of the tokens from an earlier position up to `stop`, or else up to here."""
        first, last = self._characters(start, stop)
        return self.passage.text[first:last]

    def span_from(self, start: int, stop: int | None = None) -> Span:
        """Where those tokens were typed. There must be at least one."""
        return self.passage.span(*self._characters(start, stop))

    def marks_from(self, start: int, status: Status, note: str = "", stop: int | None = None) -> list[Mark]:
        """Marks that cover those tokens: one, or one in each piece of a line."""
        return [Mark(span, status, note) for span in self.passage.spans(*self._characters(start, stop))]

    def _characters(self, start: int, stop: int | None) -> tuple[int, int]:
        if stop is None:
            stop = self.position
        if start >= stop:
            return 0, 0
        return self.tokens[start].start, self.tokens[stop - 1].end

    def _take_term(self) -> bool:
        if self.peek().kind not in ("dice", "number"):
            return False
        self.position += 1
        return True

    def _at_full_stop(self) -> bool:
        """Whether the next token, a stop, ends a sentence. That of "5 ft. of it" or of "1.5" does not."""
        stop = self.peek()
        before = self.peek(-1)
        after = self.peek(1)
        if after.kind == "end":
            return True
        if before.kind == after.kind == "number" and after.start == stop.end:
            return False
        if before.text in _ABBREVIATIONS:
            return before.text == "ft" and self.passage.text[after.start].isupper()
        return True


def _depth_change(token: Token) -> int:
    if token.text in ("(", "["):
        return 1
    if token.text in (")", "]"):
        return -1
    return 0


def run_between(cursor: Cursor, start: int, stop: int | None = None) -> Cursor:
    """A cursor of its own over the tokens from `start` up to `stop`, or else to the end."""
    return Cursor(cursor.passage, cursor.tokens[start:stop])
