"""A stretch of plain text to be read, which knows where each of its characters was typed."""

from dataclasses import dataclass

from sheetgen.problems import KeyPath
from sheetgen.systems.prose.text import NormalizedText
from sheetgen.systems.spans import Span


@dataclass(frozen=True)
class Passage:
    """An action's text, a line that may be typed in several pieces, or a part of either."""

    text: str
    pieces: tuple[NormalizedText, ...]
    """The whole texts that it comes from. One space stands between each and the next."""
    offset: int = 0
    """Where it starts in those."""

    @classmethod
    def of(cls, typed: str, key: KeyPath = ()) -> "Passage":
        """All of the text that is typed at a key."""
        return cls.of_pieces(NormalizedText.of_prose(key, typed))

    @classmethod
    def of_pieces(cls, *pieces: NormalizedText) -> "Passage":
        """Several texts that are read as one."""
        return cls(" ".join(piece.text for piece in pieces), pieces)

    def part(self, start: int, end: int | None = None) -> "Passage":
        """The passage of `text[start:end]`."""
        return Passage(self.text[start:end], self.pieces, self.offset + start)

    def spans(self, start: int, end: int) -> list[Span]:
        """Where `text[start:end]` was typed: a span in each piece that it touches."""
        start += self.offset
        end += self.offset
        spans = []
        for piece in self.pieces:
            first = max(0, start)
            last = min(len(piece.text), end)
            if first < last:
                spans.append(piece.span(first, last))
            start -= len(piece.text) + 1
            end -= len(piece.text) + 1
        return spans

    def span(self, start: int, end: int) -> Span:
        """Where a number, or another range that is not empty, was typed. It ends with its piece."""
        return self.spans(start, end)[0]
