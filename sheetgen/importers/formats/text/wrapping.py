"""Undoes the hard line breaks and hyphens of text that was copied from a page."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sheetgen.importers.formats.text.lines import Line
from sheetgen.regexes import regex

# In characters. Text with a longer line was not broken to fit a page.
_WIDEST_COLUMN = 130
# The share of the widest line from which a line counts as full. Letters differ in width.
_FULL_SHARE = 0.85
_LONGEST_WORD = 60
_AWAITS_MORE = ("Hit:", "Attack:", "Roll:", "Throw:", "Failure:", "Success:")

# "half-dragon", "mind-affecting" or "will-o-wisp", which keep their hyphens
_COMPOUND = regex(
    r"(?:half|self|low|mind|flat|well|ill|all|full|two|one|three|four|cross|off|foot|[0-9]\w*)-\w+"
    r"|\w+-(?:affecting|based|footed|handed|sized|shaped|level|foot|radius|aligned|like)|\w+-\w+-\w+",
    re.I,
)
# The comma of "ing, and"
_WORD_END = regex(r"[^\w-]")
# The end of "reach 5 ft."
_ABBREVIATION = regex(r"\b(?:ft|vs|lb|lbs)\.$")
# "Hit: 7 (1d8 + 3) slashing damage." or "Failure or Success: It moves."
_SAME_PARAGRAPH = regex(r"(?:Hit|Miss|Failure|Success|Response)\b[\w ]{0,20}:")


def ends_sentence(text: str) -> bool:
    """Whether the text ends with a stop or a colon, before any closing quotes, brackets and emphasis."""
    return text.rstrip("*)\"”’' ").endswith((".", "!", "?", ":"))


class Wrapping:
    """How one stat block was broken into lines, as far as its lines show.

    `has_capitals` is false for text that is all in lower case, where a small letter tells nothing.
    `is_wrapped` is true if the lines were broken to fit a column, and not only at the ends of paragraphs.
    """

    def __init__(self, lines: Sequence[Line]) -> None:
        self._width = max((len(line.plain) for line in lines), default=0)
        self.has_capitals = any(line.plain != line.plain.lower() for line in lines)
        self.is_wrapped = self.has_capitals and self._width <= _WIDEST_COLUMN and _breaks_a_sentence(lines)
        self._words: set[str] = set()
        for line in lines:
            for word in line.plain.lower().split():
                self._words.add(word.strip(".,;:()"))

    def continues(self, previous: Line, line: Line) -> bool:
        """Whether `line` is more of the paragraph that `previous` is in."""
        if line.bullet or line.heading or previous.heading:
            return False
        if _is_table_row(line) or _is_table_row(previous):
            return False
        if self.has_capitals and line.plain[:1].islower():
            return True
        is_unfinished = not ends_sentence(previous.plain)
        if line.after_gap:
            return self.is_wrapped and is_unfinished
        if _SAME_PARAGRAPH.match(line.plain) or previous.plain.endswith(_AWAITS_MORE):
            return True
        if self.is_wrapped and _ABBREVIATION.search(previous.plain):
            return True
        if is_unfinished:
            return self._width <= _WIDEST_COLUMN
        return self.is_full(previous, line)

    def is_full(self, previous: Line, line: Line) -> bool:
        """Whether the page, and not the writer, ended `previous`: it had no room for the next word."""
        if not self.is_wrapped:
            return False
        next_word = line.plain.partition(" ")[0]
        return len(previous.plain) + len(next_word) >= _FULL_SHARE * self._width

    def join(self, first: str, second: str) -> str:
        """Two lines as one. A word that a hyphen split between them is made whole."""
        head = first[-_LONGEST_WORD:].rpartition(" ")[2]
        breaks_inside_word = len(head) >= 2 and head[-1] in "-–—/" and head[-2].isalnum()
        if not breaks_inside_word:
            return f"{first} {second}".strip()
        tail = _WORD_END.split(second[:_LONGEST_WORD])[0]
        is_hyphenated = head[-1] == "-" and head[-2].isalpha() and tail[:1].islower()
        if is_hyphenated and not self._is_compound(head + tail):
            return first[:-1] + second
        return first + second

    def paragraphs(self, lines: Sequence[Line]) -> str:
        """The lines as Markdown, with one line for each paragraph, list item or heading."""
        paragraphs: list[str] = []
        for index, line in enumerate(lines):
            if index > 0 and self.continues(lines[index - 1], line):
                paragraphs[-1] = self.join(paragraphs[-1], line.text)
            elif line.heading:
                paragraphs.append(f"# {line.text}")
            elif line.bullet:
                paragraphs.append(f"- {line.text}")
            else:
                paragraphs.append(line.text)
        return "\n".join(paragraphs)

    def _is_compound(self, word: str) -> bool:
        """Whether a word's hyphen is its own. How the rest of the block spells it decides first."""
        word = word.lower().lstrip("(*")
        if word in self._words:
            return True
        if word.replace("-", "") in self._words:
            return False
        return bool(_COMPOUND.fullmatch(word))


def _breaks_a_sentence(lines: Sequence[Line]) -> bool:
    """Whether any line stops in the middle of a sentence that the next one goes on with."""
    for previous, line in pairwise(lines):
        # Pathfinder prints the label "hp" in lower case.
        starts_small = line.plain[:1].islower() and not line.plain.startswith("hp")
        # Hero Lab and the late books of 3.5 give each attack a line.
        is_next_attack = previous.plain.endswith((") or", ") and"))
        if starts_small and not is_next_attack and not ends_sentence(previous.plain):
            return True
    return False


def _is_table_row(line: Line) -> bool:
    return line.plain.startswith("|")
