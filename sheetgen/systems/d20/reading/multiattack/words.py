"""A cursor over a Multiattack, for which the names of the creature's actions are tokens."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.statements import TokenRange
from sheetgen.systems.d20.reading.names import meant_names, name_words
from sheetgen.systems.d20.reading.repertoire import KnownActions
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Cursor, Token, tokenize

_LONGEST_NAME = 8
_MOST_ADJECTIVES = 2
# "Tailattack", from a PDF that lost a space
_RUN_TOGETHER = regex(r"(?!multi|counter)(\w{3,})(attacks?)")
_Value = TypeVar("_Value")
_Arguments = ParamSpec("_Arguments")


class MismatchError(Exception):
    """The words are not what a rule reads. Another rule may read them."""


class ActionName(NamedTuple):
    """An action's name, or the words that stand for one if it is not known."""

    text: str
    is_known: bool


class WordCursor(Cursor):
    """A rule takes one of these, and either moves past what it reads or raises MismatchError."""

    def __init__(self, passage: Passage, tokens: Sequence[Token], repertoire: KnownActions) -> None:
        super().__init__(passage, tokens)
        self.repertoire = repertoire
        self.complaint = ""
        """Why a rule gave up on words that it nearly read."""
        self.own_words = _words_of(repertoire.owner)
        self._names_at: dict[int, tuple[str, int]] = {}

    @classmethod
    def of(cls, passage: Passage, repertoire: KnownActions) -> "WordCursor":
        """At the start of a whole Multiattack."""
        return cls(passage, _whole_words(tokenize(passage.text)), repertoire)

    def within(self, start: int, stop: int) -> "WordCursor":
        """A cursor with the same positions, which is at `start` and ends at `stop`."""
        words = WordCursor(self.passage, self.tokens[:stop], self.repertoire)
        words.position = start
        return words

    def since(self, start: int) -> TokenRange:
        """From an earlier position to here."""
        return TokenRange(start, self.position)

    def attempt(
        self,
        rule: Callable[Concatenate["WordCursor", _Arguments], _Value],
        *arguments: _Arguments.args,
        **options: _Arguments.kwargs,
    ) -> _Value | None:
        """What the rule reads. If it does not match, nothing is taken."""
        start = self.position
        try:
            return rule(self, *arguments, **options)
        except MismatchError:
            self.position = start
            return None

    def need(self, *phrases: str) -> str:
        """As `take`, but one of the phrases must come next."""
        if phrase := self.take(*phrases):
            return phrase
        raise MismatchError

    def need_ahead(self, signs: Sequence[str]) -> None:
        """One of the words must be somewhere further on. It spares trying rules that cannot match."""
        if not any(token.text in signs for token in self.tokens[self.position :]):
            raise MismatchError

    def need_count(self) -> int:
        """As `take_count`, but a count must come next."""
        count = self.take_count()
        if count is None:
            raise MismatchError
        return count

    def take_times(self) -> int | None:
        """Such as "twice", "three times" or "x2"."""
        start = self.position
        if self.peek().text in phrases.TIMES:
            return phrases.TIMES[self.take_any().text]
        has_sign = self.take("x", "×")
        count = self.take_count()
        if count is not None and (has_sign or self.take("times", "time")):
            return count
        self.position = start
        return None

    def is_open(self, ahead: int = 0) -> bool:
        """Whether a token is a word that the grammar has no use for, and so may be part of a name."""
        token = self.peek(ahead)
        return token.kind == "word" and token.text not in phrases.RESERVED

    def take_exact_name(self) -> str:
        """The longest name of an action that comes next, in the singular or the plural."""
        start = self.position
        if start not in self._names_at:
            self._names_at[start] = (self._take_new_name(), self.position)
        name, self.position = self._names_at[start]
        return name

    def _take_new_name(self) -> str:
        start = self.position
        if self.peek().kind == "punctuation":
            return ""
        spelling = ""
        names: Sequence[str] = ()
        for ahead, token in enumerate(self.tokens[start : start + _LONGEST_NAME]):
            spelling += "".join(name_words(token.text))
            if spelling not in self.repertoire.beginnings:
                break
            if token.kind != "punctuation" and spelling in self.repertoire.by_spelling:
                names = self.repertoire.by_spelling[spelling]
                self.position = start + ahead + 1
        if len(names) > 1:
            return (meant_names(self.text_from(start), names) or names)[0]
        return "".join(names)

    def sees_name(self) -> bool:
        """Whether the exact name of an action comes next."""
        start = self.position
        name = self.take_exact_name()
        self.position = start
        return bool(name)

    def need_name(self, may_have_adjectives: bool) -> ActionName:
        """Such as "Claw", "claws", "stinger" for Tail Stinger, "rusty daggers", or words that name no action.

        Adjectives are allowed only where they cannot be a misspelt count.
        """
        start = self.position
        exact = self.take_exact_name()
        if exact and not self.is_open():
            return ActionName(exact, True)
        self.position = start
        self._take_open_words()
        stop = self.position
        phrase = self.text_from(start)
        if meant := meant_names(phrase, self.repertoire.names):
            return ActionName(meant[0], True)

        for adjectives in range(min(stop - start, _MOST_ADJECTIVES) + 1):
            self.position = start + adjectives
            if self.position < max(stop, start + 1) and (name := self.take_exact_name()):
                if adjectives and not may_have_adjectives:
                    raise MismatchError
                self._take_word_before_noun()
                return ActionName(name, True)
        if not phrase:
            raise MismatchError
        self.position = stop
        if close := self.repertoire.spelt_like(phrase):
            return ActionName(close, True)
        return ActionName(phrase, False)

    def _take_open_words(self) -> None:
        """Such as "needle shuttle", or "Call of the Deep"."""
        start = self.position
        while self.is_open() and self.position - start < _LONGEST_NAME:
            if self.position > start and self.sees(*phrases.ATTACKS):
                return
            self.position += 1
            after_word = self.position
            if self.take("of", "of the") and not self.is_open():
                self.position = after_word

    def _take_word_before_noun(self) -> None:
        """The "throwing" of "two rock throwing attacks"."""
        if self.is_open() and not self.sees_name() and self.peek(1).text in ("attack", "attacks"):
            self.position += 1


@lru_cache(maxsize=16)
def _words_of(name: str) -> frozenset[str]:
    return frozenset(token.text for token in _whole_words(tokenize(name)))


def _whole_words(tokens: Sequence[Token]) -> list[Token]:
    """The tokens with "two-handed" as one, "Tailattack" as two, and "w/" as "with"."""
    whole: list[Token] = []
    for token in tokens:
        if _ends_compound(whole, token):
            first = whole[-2]
            whole[-2:] = [Token("word", f"{first.text}-{token.text}", first.start, token.end)]
        elif token.text == "/" and whole and whole[-1].text == "w":
            whole[-1] = Token("word", "with", whole[-1].start, token.end)
        elif found := _RUN_TOGETHER.fullmatch(token.text):
            middle = token.end - len(found[2])
            whole += [
                Token("word", found[1], token.start, middle),
                Token("word", found[2], middle, token.end),
            ]
        else:
            whole.append(token)
    return whole


def _ends_compound(before: Sequence[Token], token: Token) -> bool:
    if len(before) < 2 or before[-1].text != "-" or not (before[-2].kind == token.kind == "word"):
        return False
    # In these, the hyphen stands for a dash.
    if before[-2].text == "attacks" or token.text in ("or", "once"):
        return False
    return before[-2].end + 1 == token.start
