"""Typed text made plain enough to match, with a way back from each character to where it was typed."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from sheetgen.dice.notation import tidy
from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.systems.spans import Span

_Step = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]
"""A pattern, and what replaces each match of it."""
_Origin = tuple[int, int]
"""The start and the end of the typed characters that became one character."""


def _replace(pattern: str, replacement: str) -> _Step:
    return re.compile(pattern), lambda _: replacement


def _convert(pattern: str, convert: Callable[[str], str]) -> _Step:
    return re.compile(pattern), lambda found: convert(found[0])


def _standard_form(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


DASHES = "-–—"
# "(natural armor)"
IN_PARENTHESES = regex(r"\(([^()]*)\)")
_NOT_ASCII = r"[^\x00-\x7f]"
_CLEANING_STEPS = (
    _replace("[¹²³⁴†‡]", ""),  # The footnote mark of "bite¹"
    _convert(_NOT_ASCII, _standard_form),  # The ligature of "ﬁre"
    _convert(rf"[A-Za-z<=>]?{_NOT_ASCII}+", _standard_form),  # An "e" with a separate accent after it
    _replace("’", "'"),
    _replace("—", " — "),
    _replace(r"(?<=[a-z])[-\u00ad]\r?\n[ \t]{0,20}(?=[a-z])", ""),  # "slash-\ning", from a PDF
    # A star between digits multiplies, as in "2d6 * 2". Any other is emphasis or a footnote: "*Hit:*".
    # A wiki's emphasis is a run of apostrophes: "''Hit:''".
    _replace(r"(?<=[0-9]) \* (?=[0-9])", "*"),
    _replace(r"(?<![0-9])\*|\*(?![0-9])|_|''+|</?(?:i|b|em|strong)>", ""),
    _replace(r"(?<=[0-9])\s—\s(?=[0-9])", "-"),  # "19 — 20"
)
# What `tidy` does, in steps that can be followed.
_TIDYING_STEPS = (
    _convert(r"[^\x00-\x7f\s]", tidy),  # The "−" of "1d4−1"
    _replace(r"\s{2,}|[^\S ]", " "),  # A line break, or two spaces
    _replace(r"^ | $", ""),  # A space at either end
)


# Several readers look at each text of a creature in turn.
@lru_cache(maxsize=128)
def plain(text: str) -> str:
    """The text on one line, without emphasis, ligatures, odd dashes or a PDF's end-of-line hyphens."""
    for pattern, replacement in _CLEANING_STEPS:
        text = pattern.sub(replacement, text)
    return tidy(text)


def bare_note(note: str) -> str:
    """A note without the parentheses around all of it. A dash that stands for no number is no note."""
    note = note.strip(" ,;")
    if found := IN_PARENTHESES.fullmatch(note):
        return found[1]
    return note if note.strip(DASHES) else ""


@dataclass(frozen=True)
class NormalizedText:
    """The `text` that patterns are matched in, which can map a range of itself back to what was `typed`."""

    key: KeyPath
    typed: str
    text: str
    steps: tuple[_Step, ...]
    """They move the characters of `typed` to where they are in `text`."""

    @classmethod
    def of_value(cls, key: KeyPath, typed: str) -> "NormalizedText":
        """A short value such as an AC, as `tidy` gives it."""
        return cls(key, typed, tidy(typed), _TIDYING_STEPS)

    @classmethod
    def of_prose(cls, key: KeyPath, typed: str) -> "NormalizedText":
        """A line or an action's text, as `plain` gives it."""
        return cls(key, typed, plain(typed), _CLEANING_STEPS + _TIDYING_STEPS)

    def lower(self) -> "NormalizedText":
        """The same in lower case, in which a few letters such as "İ" are longer."""
        steps = (*self.steps, _convert(_NOT_ASCII, str.lower))
        return NormalizedText(self.key, self.typed, self.text.lower(), steps)

    def span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` was typed. The range must not be empty."""
        if self.text == self.typed:
            return Span(self.key, start, end)
        typed_start, _ = self._origins[start]
        _, typed_end = self._origins[end - 1]
        return Span(self.key, typed_start, typed_end)

    @cached_property
    def _origins(self) -> list[_Origin]:
        text = self.typed
        origins = list(enumerate(range(1, len(text) + 1)))
        for step in self.steps:
            text, origins = _follow_step(step, text, origins)
        return origins


def _follow_step(step: _Step, text: str, origins: list[_Origin]) -> tuple[str, list[_Origin]]:
    """The text after one step, with the origin of each of its characters."""
    pattern, replacement = step
    pieces = []
    new_origins = []
    done = 0
    for found in pattern.finditer(text):
        new = replacement(found)
        if new == found[0]:
            continue
        start, end = found.span()
        pieces += [text[done:start], new]
        new_origins += origins[done:start]
        new_origins += [(origins[start][0], origins[end - 1][1])] * len(new)
        done = end
    pieces.append(text[done:])
    return "".join(pieces), new_origins + origins[done:]
