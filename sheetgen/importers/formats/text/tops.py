"""Finds the top of a stat block, with its name, by looking upward from one of its statistics.

The search never goes above the `floor`: the index of the line after those that the last block was known by.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sheetgen.importers.editions.phrases import SIZES
from sheetgen.importers.formats.text import ability_table, fifth_block, pathfinder_block
from sheetgen.importers.formats.text.fifth_header import is_statistic
from sheetgen.importers.formats.text.labels import FINDERS
from sheetgen.importers.formats.text.leads import is_flavor, starts_feature
from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.patterns import KIND, RANK
from sheetgen.importers.formats.text.top_notes import Note, notes_above, notes_over_name, split_off_notes
from sheetgen.importers.formats.text.wrapping import ends_sentence
from sheetgen.regexes import regex

# How many lines above a block's statistics its name may be; its CR, in Pathfinder; and its name again.
_NAME_ABOVE = 12
_CR_ABOVE = 24
_FIRST_NAME_ABOVE = 5
# How many lines of description may stand between the parts of a top.
_MOST_FLAVOR_LINES = 6
# In characters.
_LONGEST_NAME = 80
_LONGEST_KIND = 160

# "Peat Hulk CR 5", "Peat Hulk (CR 5)" or "CR 5"
_NAME_AND_CR = regex(
    r"(?P<name>.{0,120}?)[ ,(|—–-]*+\b(?:CR|(?<= )Challenge):? ?(?P<cr>[0-9½⅓¼⅙⅛—–-].{0,30})", re.I
)
# The "/MR 3" of "9/MR 3"
_MYTHIC_RANK = regex(r"/ ?(MR [0-9]+)$")
# "XP 1,600" or "Initiative +2", which may stand above the AC
_TOP_LINE = regex(r"(?:xp|init|initiative|source|challenge|cr):? ", re.I)
# "Female human fighter 6" or "Half-orc cleric of the sea 3/rogue 2"
_CLASS_LINE = regex(r"(?:(?:fe)?male |.* (?-i:[a-z)]++) [0-9]{1,2}(?:/| \(|$)|(?:fe)?male$)", re.I)
# "Medium fey" or "Legendary Huge dragon"
_SIZE = regex(rf"{RANK}?(?:{SIZES})(?:, (?:{SIZES}),?)? ", re.I)
# The " neutral" of "Medium fey, neutral good"
_ALIGNMENT = regex(r"[ ,(](?:good|evil|neutral|unaligned|alignment)\b", re.I)
# "*Swarm of Tiny beasts*", but not "**Eel**"
_STARTS_IN_ITALICS = regex(r"\*[^*]")
# "NE Large monstrous humanoid"
_PATHFINDER_KIND = regex(rf"[LNC][GNE]? (?:{SIZES}) ", re.I)


@dataclass(frozen=True)
class BlockStart:
    """Where a stat block starts, and what it says above its statistics."""

    system: Literal["5e", "pathfinder"]
    first: int
    """The index of its first line, which has its name if it has one."""
    body: int
    """The index of the first line that the system's reader gets."""
    name: str = ""
    cr: str = ""
    """The challenge rating, if that is beside the name."""
    kind: str = ""
    """The size, type and alignment of a 5e creature."""
    lore: tuple[Line, ...] = ()
    """The description between the name and the statistics."""
    notes: tuple[Note, ...] = ()
    """What else a 5e block says around its name and kind."""
    fault: str = ""
    """Why it cannot be imported, if it cannot."""


def _indexes_above(index: int, count: int, floor: int) -> range:
    """The indexes of up to `count` lines above a line, the nearest first."""
    return range(index - 1, max(floor, index - count) - 1, -1)


def _may_be_name(line: Line) -> bool:
    if line.heading:
        return True
    return len(line.plain) <= _LONGEST_NAME and not line.plain.endswith(".")


def _first_use_of_name(lines: Sequence[Line], floor: int, name_index: int, name: str) -> int:
    """The index of an entry's first line.

    Books may give the name twice: over a few lines of description, and again over the block.
    """
    titles = (name.casefold(), f"{name.casefold()}s")
    for index in _indexes_above(name_index, _FIRST_NAME_ABOVE, floor):
        if lines[index].plain.casefold() in titles:
            return index
    return name_index


def fifth_start(lines: Sequence[Line], floor: int, statistics: int) -> BlockStart:
    """The start of a 5e block: a name, perhaps some lore, and the kind, above the given line."""
    body = _top_of_header(lines, floor, statistics)
    kind_end, notes = notes_above(lines, floor, body)
    kind_index = _kind_above_flavor(lines, floor, kind_end)
    if kind_index is None:
        kind_index = kind_end - _count_lines_of_kind(lines[max(floor, kind_end - 3) : kind_end])
    else:
        body = kind_end = kind_index + 1
        notes = []
    kind, notes_of_kind = split_off_notes(" ".join(line.plain for line in lines[kind_index:kind_end]))
    top, notes_of_top = notes_above(lines, floor, kind_index)
    notes = [*notes_of_top, *notes_of_kind, *notes]
    name_index = _find_fifth_name(lines, floor, top)
    if name_index is None:
        return BlockStart("5e", top, body, kind=kind, notes=tuple(notes))

    name = lines[name_index].plain
    first = _first_use_of_name(lines, floor, name_index, name)
    lore = (*lines[first + 1 : name_index], *lines[name_index + 1 : top])
    first, notes_of_name = notes_over_name(lines, floor, first)
    cr = ""
    title = _NAME_AND_CR.fullmatch(name)
    if title and title["name"]:
        name, cr = title["name"], _tidy_rating(title["cr"])
    name, notes_beside_name = split_off_notes(name)
    return BlockStart("5e", first, body, name, cr, kind, lore, (*notes_of_name, *notes_beside_name, *notes))


def _top_of_header(lines: Sequence[Line], floor: int, statistics: int) -> int:
    """The index of the first of the statistics that stand together with the given line."""
    top = statistics
    for index in range(statistics - 1, floor - 1, -1):
        line = lines[index]
        if _TOP_LINE.match(line.plain) or is_statistic(line) or fifth_block.is_header_title(line):
            top = index
            continue
        is_scores = ability_table.is_part(line.plain, has_begun=True)
        is_more_of_value = line.plain[:1].islower() and top - index <= 2 and not KIND.search(line.plain)
        if not is_scores and not is_more_of_value:
            break
    return top


def _kind_above_flavor(lines: Sequence[Line], floor: int, body: int) -> int | None:
    """The index of the kind, if description stands between it and the statistics."""
    if body == floor or KIND.match(lines[body - 1].plain) or not _is_prose(lines[body - 1]):
        return None
    for index in _indexes_above(body - 1, _NAME_ABOVE, floor):
        if lines[index].heading or fifth_block.is_section_title(lines[index]):
            return None
        if KIND.match(lines[index].plain) and not _is_prose(lines[index]):
            return index
    return None


def _is_prose(line: Line) -> bool:
    """Whether a line is a sentence or the end of one, or a motto in italics."""
    if line.heading:
        return False
    is_motto = _STARTS_IN_ITALICS.match(line.text) and not _SIZE.match(line.plain) and "," not in line.plain
    return ends_sentence(line.plain.rstrip(":")) or is_flavor(line) or bool(is_motto and " " in line.plain)


def _name_above_flavor(lines: Sequence[Line], floor: int, below: int) -> int | None:
    """The index of a name in title case that has only description between it and the given line."""
    for index in _indexes_above(below, _MOST_FLAVOR_LINES + 1, floor):
        line = lines[index]
        if (
            fifth_block.is_section_title(line)
            or pathfinder_block.is_section_title(line)
            or is_statistic(line)
        ):
            return None
        if is_plain_name(line):
            return index
        if starts_feature(line):
            return None
    return None


def is_plain_name(line: Line) -> bool:
    """Whether a line is short and in title case, as a name is."""
    long_words = [word for word in line.plain.split() if len(word) > len("with")]
    is_title = line.plain[:1].isupper() and not any(word[0].islower() for word in long_words)
    return bool(line.heading) or (is_title and _may_be_name(line) and not _is_prose(line))


def _count_lines_of_kind(above: Sequence[Line]) -> int:
    """How many of the last of up to three lines give the size, type and alignment: two, if that wraps."""
    if not above:
        return 0
    last = above[-1]
    if last.heading or len(last.plain) > _LONGEST_KIND:
        return 0
    if len(above) > 2 and _SIZE.match(above[-2].plain) and not _SIZE.match(last.plain):
        # The size opens a kind that wraps, "Medium humanoid (any race),", or only a name, "Huge Crab".
        before = above[-2]
        is_wrapped_kind = ("," in before.plain or "(" in before.plain) and not before.heading
        return 2 if is_wrapped_kind else 1
    if _ALIGNMENT.search(last.plain) or KIND.fullmatch(last.plain):
        return 1
    looks_like_kind = _SIZE.match(last.plain) or _STARTS_IN_ITALICS.match(last.text)
    has_name_above = len(above) > 1 and _may_be_name(above[-2])
    if looks_like_kind and (has_name_above or "," in last.plain):
        return 1
    return 0


def _find_fifth_name(lines: Sequence[Line], floor: int, kind_index: int) -> int | None:
    """The index of the name: the line above the kind, or if that is prose, the nearest heading."""
    has_name = kind_index > floor and _may_be_name(lines[kind_index - 1])
    if has_name and not _is_prose(lines[kind_index - 1]):
        return kind_index - 1
    if (above_flavor := _name_above_flavor(lines, floor, kind_index)) is not None:
        return above_flavor
    if has_name:
        return kind_index - 1
    for index in _indexes_above(kind_index, _NAME_ABOVE, floor):
        if lines[index].heading and not fifth_block.is_section_title(lines[index]):
            return index
    return None


def pathfinder_start(lines: Sequence[Line], floor: int, statistics: int) -> BlockStart:
    """The start of a Pathfinder block, which is the nearest line above that ends with a CR."""
    for index in _indexes_above(statistics, _CR_ABOVE, floor):
        # A title such as "Actions" is the last block's, and so is any CR above it.
        if fifth_block.is_section_title(lines[index]) and lines[index].plain.lower() != "description":
            break
        title = _NAME_AND_CR.fullmatch(lines[index].plain)
        if not title:
            continue
        is_prose = ends_sentence(title["cr"]) and not title["cr"].endswith(")")
        if is_prose:
            continue
        name_index = index
        name = title["name"]
        if not name and index > floor and not is_plain_name(lines[index - 1]):
            # The CR stands among the statistics, where the reader will find it.
            start = _pathfinder_start_without_cr(lines, floor, statistics)
            if start.name and start.body <= index:
                return start
        if not name and index > floor:
            name_index = index - 1
            name = lines[name_index].plain
        first = _first_use_of_name(lines, floor, name_index, name)
        lore = tuple(lines[first + 1 : name_index])
        return BlockStart("pathfinder", first, index + 1, name, _tidy_rating(title["cr"]), lore=lore)
    return _pathfinder_start_without_cr(lines, floor, statistics)


def _pathfinder_start_without_cr(lines: Sequence[Line], floor: int, statistics: int) -> BlockStart:
    """The start of a Pathfinder block whose name can only be known by standing above all else of it."""
    body = statistics
    if statistics > floor and pathfinder_block.is_section_title(lines[statistics - 1]):
        body = statistics - 1
    for index in _indexes_above(statistics, _NAME_ABOVE, floor):
        if _PATHFINDER_KIND.match(lines[index].plain):
            body = index
            break
    for index in _indexes_above(body, _NAME_ABOVE, floor):
        line = lines[index]
        is_of_top = _TOP_LINE.match(line.plain) or _PATHFINDER_KIND.match(line.plain)
        if is_of_top or FINDERS["pathfinder"].opening(line.plain):
            body = index
        elif is_plain_name(line) and not _CLASS_LINE.match(line.plain):
            break
    has_class = body - 1 > floor and _CLASS_LINE.match(lines[body - 1].plain)
    if has_class and _name_above_flavor(lines, floor, body - 1) is not None:
        body -= 1
    name_index = _name_above_flavor(lines, floor, body)
    if name_index is None and body > floor and _may_be_name(lines[body - 1]):
        name_index = body - 1
    if name_index is not None:
        lore = tuple(lines[name_index + 1 : body])
        return BlockStart("pathfinder", name_index, body, lines[name_index].plain, lore=lore)
    return BlockStart("pathfinder", body, body)


def _tidy_rating(cr: str) -> str:
    """Makes "5" of the "5)" that "Hulk (CR 5)" leaves, and "9 (MR 3)" of "9/MR 3"."""
    cr = cr.rstrip(",;| ")
    if "(" not in cr:
        cr = cr.rstrip(")")
    return _MYTHIC_RANK.sub(r" (\1)", cr)
