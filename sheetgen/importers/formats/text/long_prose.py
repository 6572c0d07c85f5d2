"""Passes over the middle of prose that is far too long to belong to any stat block."""

from collections import deque
from collections.abc import Iterable, Iterator

from sheetgen import limits
from sheetgen.regexes import regex

# At each end. A block that takes in so much is refused, and so much outside a block is left out.
_CHARACTERS_READ = 10 * limits.ENTRY_CHARACTERS
# In lower case: "ac 15", "hit points", "speed 30" or "creature 2", or the "{{" or "<" of layout
_MORE_THAN_PROSE = regex(
    r"[{}<>]|\b(?:e?a\.?c(?![a-z])|h[pd](?![a-z])|armou?r\s+class|hit\s+(?:points|dice)|thac0"
    r"|(?:spe?e?d|str|init|fort|challenge|cr|creature|npc|hazard)\W{0,9}[0-9])"
)


def without_middle_of_long_prose(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The numbered lines, but for those that are very far from any which could be a statistic."""
    read = 0
    held: deque[tuple[int, str]] = deque()
    held_characters = 0
    for number, line in lines:
        if _MORE_THAN_PROSE.search(line.lower()):
            yield from held
            held.clear()
            read = held_characters = 0
            yield number, line
        elif read < _CHARACTERS_READ:
            read += len(line.strip())
            yield number, line
        else:
            held.append((number, line))
            held_characters += len(line) + 1
            while held_characters > _CHARACTERS_READ and len(held) > 1:
                held_characters -= len(held.popleft()[1]) + 1
    yield from held
