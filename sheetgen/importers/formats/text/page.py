"""A document's lines as one text, in which line breaks can be added and taken away."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.markup import without_emphasis

# What may stand before a line's first word: emphasis, or the edge of a table.
_MARGIN = "*| "
_WIDEST_MARGIN = 8


class LineMender:
    """Notes where lines should break, by places in `text`, and then gives the mended lines."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.text = "\n".join(line.text for line in lines)
        self._lines = lines
        self._starts = [0]
        for line in lines:
            self._starts.append(self._starts[-1] + len(line.text) + 1)
        self._cuts: set[int] = set()
        self._joined: set[int] = set()

    def line_start(self, place: int) -> int:
        """Where the typed line that has this place starts."""
        return self._starts[bisect_right(self._starts, place) - 1]

    def starts_line(self, place: int) -> bool:
        """Whether no word stands before this place on its typed line."""
        start = self.line_start(place)
        return place - start <= _WIDEST_MARGIN and not self.text[start:place].strip(_MARGIN)

    def is_in_heading(self, place: int) -> bool:
        """Whether the place is on a line that is marked as a heading."""
        return bool(self._lines[bisect_right(self._starts, place) - 1].heading)

    def cut_before(self, place: int) -> None:
        """Starts a line at the word that is here, with the emphasis that opens it."""
        if self.starts_line(place):
            self._cuts.add(self.line_start(place))
            return
        opening = place
        while self.text[opening - 1] == "*":
            opening -= 1
        # In "*fey***AC**" the stars are shared, and in "*fey*AC" they all close.
        if self.text[opening - 1] != " ":
            after = self.text[place : place + 60].partition("*")[2]
            closing = len(after) - len(after.lstrip("*")) + bool(after)
            opening = max(opening, place - closing)
        self._cuts.add(opening)

    def cut_after(self, place: int) -> None:
        """Ends a line here, after any colon and emphasis."""
        while self.text[place : place + 1] in (":", "*") and not self.text.startswith("***", place):
            place += 1
        if self.text[place : place + 1] not in ("\n", ""):
            self._cuts.add(place)

    def join(self, start: int, end: int) -> None:
        """Takes away the line breaks between two places, except where a line must start."""
        first = bisect_right(self._starts, start)
        last = bisect_right(self._starts, end)
        self._joined.update(self._starts[first:last])

    def mended_lines(self) -> list[Line]:
        """The lines, with the breaks that were asked for."""
        cuts = sorted(self._cuts)
        groups: list[list[Line]] = []
        for line, start in zip(self._lines, self._starts, strict=False):
            end = start + len(line.text)
            inside = cuts[bisect_right(cuts, start) : bisect_right(cuts, end - 1)]
            pieces = _pieces(line, [0, *(cut - start for cut in inside), len(line.text)])
            is_joined = start in self._joined and start not in self._cuts and not line.heading
            if is_joined and groups and pieces and not groups[-1][0].heading:
                groups[-1].append(pieces.pop(0))
            groups += [[piece] for piece in pieces]
        return [_as_one_line(group) for group in groups]


def _pieces(line: Line, places: list[int]) -> list[Line]:
    """The line, cut at the given places. Each new line is set apart from the one above."""
    if len(places) == 2:
        return [line]
    pieces: list[Line] = []
    for start, end in pairwise(places):
        text = line.text[start:end].strip(" |")
        plain = without_emphasis(text).strip("* ")
        if not plain:
            continue
        if pieces:
            pieces.append(Line(line.number, text, plain, after_gap=True))
        else:
            pieces.append(replace(line, text=text, plain=plain))
    return pieces


def _as_one_line(group: list[Line]) -> Line:
    if len(group) == 1:
        return group[0]
    parts = [group[0].text]
    for line in group[1:]:
        # "flat-" and "footed" need no space.
        is_split_word = parts[-1].endswith("-") and parts[-1][-2:-1].isalpha()
        if not is_split_word:
            parts.append(" ")
        parts.append(line.text)
    text = "".join(parts)
    return replace(group[0], text=text, plain=without_emphasis(text).strip())
