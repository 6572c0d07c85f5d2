"""Finds where each stat block of a document starts and ends.

A block is known by its lines for AC and hit points. One that lacks either, or is of another game, is found
too, so that it can be named as skipped and does not become a part of its neighbour.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheetgen import limits
from sheetgen.importers.editions.phrases import SIZES
from sheetgen.importers.formats.text import ability_table, fifth_block, other_games, pathfinder_block
from sheetgen.importers.formats.text.fifth_header import is_statistic
from sheetgen.importers.formats.text.labels import FINDERS
from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.patterns import KIND
from sheetgen.importers.formats.text.tops import BlockStart, fifth_start, is_plain_name, pathfinder_start
from sheetgen.regexes import regex

# How many lines away from the AC its hit points, or the words "Base Statistics", may be.
_HIT_POINTS_BELOW = 5
_HIT_POINTS_ABOVE = 2
_BASE_STATISTICS_ABOVE = 4
# How many lines a header may have, with a line for each word of its ability scores.
_LONGEST_HEADER = 40
# How many lines from the AC the signs of another game may be.
_OTHER_GAME_WITHIN = 4

# "Armor Class 15", "| AC | 15 |", or "Armor Class" with its number on the next line
_ARMOR = regex(r"\|? ?(?:armou?r class|ac)[:.| ]*+(?:[0-9]|$)", re.I)
# "Hit Points 52", "hp 52" or "Hit Points equal to five times your level"
_HIT_POINTS = regex(
    r"\b(?:hit points|hp)[:.| ]*+(?:[0-9]|$|equal|half|[a-z ]{1,30} [0-9]++ \([0-9]++d)", re.I
)
# "Speed 30 ft.", "STR DEX CON" or "Fort +4"
_MORE_STATISTICS = regex(r"\bspe?e?d:? [0-9]|^\W*+str\b|^fort\b", re.I)
# "AC 17, touch 11", "Fort +4" or "DEFENSE"
_PATHFINDER_SIGN = regex(r"(?:ac|armou?r class)\b.{0,60}\btouch\b|fort:? ?[+−–-]?[0-9]|defen[sc]e$", re.I)
# "EAC 12", "THAC0 19" or "Newt: AC 7 [12]", with which other games' statistics start
_OTHER_ARMOR = regex(r"\b(?:EAC|AC|ARMOU?R CLASS|Armou?r Class):? -?[0-9]")
# "Init +2", "hp 5" or "Base Atk +1"
_PATHFINDER_LINE = regex(r"(?:Init|Fort|Base Atk) [+−–-]|hp [0-9]|DEFENSE|OFFENSE")
# "Perception +7" or "CE Tiny Fiend", which are no names
_NO_NAME = regex(rf"[+−–-][0-9]|^Source |\b(?:{SIZES}) ", re.I)
# "Starting Statistics: Size" or "Eels are", which a wrapped line of prose leaves
_PART_OF_SENTENCE = regex(r"(?<!Name):|;| (?:is|are|has|have|and|of|the|an?|with)$")
# A block has each of these once, so a second one belongs to another block.
_ONCE_IN_A_BLOCK = ("kind", "AC", "hp", "Speed", "Str", "Init", "Challenge")


def find_starts(lines: Sequence[Line]) -> list[BlockStart]:
    """The start of each stat block. It stops soon after the limit of entries, for the caller to refuse."""
    starts: list[BlockStart] = []
    floor = 0
    for index in range(len(lines)):
        if index < floor:
            continue
        found = _titled_other_game(lines, floor, index) or _block_at(lines, floor, index)
        if found:
            start, floor = found
            # Another game's block may give the statistics of a mount or a summoned thing.
            is_after_other_game = bool(starts and starts[-1].fault)
            is_its_own = not is_after_other_game or start.fault or start.system == "5e"
            if is_its_own or other_games.is_first_edition(lines[start.first : floor]):
                starts.append(start)
        if len(starts) > limits.ENTRIES:
            return starts

    firsts = [start.first for start in starts] + [len(lines)]
    broken = _broken_blocks(lines, 0, firsts[0], is_in_block=False)
    for start, end in zip(starts, firsts[1:], strict=True):
        broken += _broken_blocks(lines, start.first, end, is_in_block=True)
    return sorted(starts + broken, key=lambda start: start.first)


def _titled_other_game(lines: Sequence[Line], floor: int, index: int) -> tuple[BlockStart, int] | None:
    """The block of another game whose title is at this line, and the next floor."""
    found = other_games.titled_block(lines, index)
    if found is None:
        return None
    game, name, saves = found
    first = index
    if not name and index > floor:
        first = index - 1
        name = lines[first].plain
    return BlockStart("pathfinder", first, index + 1, name, fault=other_games.refusal(game)), saves + 1


def _block_at(lines: Sequence[Line], floor: int, armor: int) -> tuple[BlockStart, int] | None:
    """The block whose AC is at this line, and the next floor."""
    is_armor = _is_own_armor_class(lines, armor)
    mention = _OTHER_ARMOR.search(lines[armor].plain)
    if not is_armor and not mention:
        return None
    nearby = _lines_nearby(lines, floor, armor)
    hit_points = _find_hit_points(lines, armor, nearby)
    statistics = armor
    if hit_points is not None:
        statistics = min(armor, hit_points)
    below = min(len(lines), armor + _OTHER_GAME_WITHIN + 1)
    game = other_games.game_of(lines[max(floor, armor - _OTHER_GAME_WITHIN) : below])
    if not game and not (is_armor and hit_points is not None):
        return None

    start = fifth_start(lines, floor, statistics)
    if any(_PATHFINDER_SIGN.match(lines[index].plain) for index in nearby):
        start = pathfinder_start(lines, floor, statistics)
    if game and mention and mention.start() and not is_armor and mention[0][0] != "E":
        name = re.split(r"[:.(]", lines[armor].plain[: mention.start()])[0].strip(" ,;")
        start = BlockStart("5e", armor, armor + 1, name)
    elif game and not start.cr:
        start = _other_game_start(lines, floor, statistics) or start
    # The signs may be those of a neighbour, so they must be found again within this block.
    if game and other_games.game_of(_own_lines(lines, start.first, armor, below)):
        return replace(start, fault=other_games.refusal(game)), armor + 1
    if not is_armor or hit_points is None:
        return None
    return start, max(armor, hit_points) + 1


def _other_game_start(lines: Sequence[Line], floor: int, statistics: int) -> BlockStart | None:
    """The start of a block whose labels we do not know: the nearest name above it."""
    for index in range(statistics - 1, max(floor, statistics - _LONGEST_HEADER) - 1, -1):
        line = lines[index]
        if is_plain_name(line) and not _NO_NAME.search(line.plain) and not _is_in_header(line):
            return BlockStart("5e", index, index + 1, line.plain)
    return None


def _own_lines(lines: Sequence[Line], first: int, armor: int, limit: int) -> Sequence[Line]:
    """The lines from a block's first to `limit`, or to the next AC if that comes sooner."""
    for index in range(armor + 1, limit):
        if _OTHER_ARMOR.search(lines[index].plain):
            return lines[first:index]
    return lines[first:limit]


def _lines_nearby(lines: Sequence[Line], floor: int, armor: int) -> list[int]:
    """The indexes of an AC's line, of those near it, and of the statistics that go on from there."""
    end = min(armor + _HIT_POINTS_BELOW + 1, len(lines))
    nearby = [*range(armor, end), *range(max(floor, armor - _HIT_POINTS_ABOVE), armor)]
    below = range(armor + 1, min(armor + _LONGEST_HEADER, len(lines)))
    above = range(armor - 1, max(floor, armor - _LONGEST_HEADER) - 1, -1)
    for indexes in (below, above):
        for index in indexes:
            if not _is_in_header(lines[index]) or _ARMOR.match(lines[index].plain):
                break
            nearby.append(index)
    return nearby


def _is_in_header(line: Line) -> bool:
    if is_statistic(line) or ability_table.is_part(line.plain, has_begun=True):
        return True
    return FINDERS["pathfinder"].opening(line.plain) is not None


def _broken_blocks(lines: Sequence[Line], first: int, end: int, *, is_in_block: bool) -> list[BlockStart]:
    """The blocks without an AC or hit points among some lines, which may start with a whole block."""
    starts: list[BlockStart] = []
    seen: set[str] = set()
    floor = first
    for index in range(first, end):
        name = _statistic_name(lines[index])
        if name not in _ONCE_IN_A_BLOCK:
            continue
        may_start = name in seen or not (is_in_block or starts)
        if may_start and (start := _broken_block_at(lines, floor, index, end)):
            starts.append(start)
            seen = set()
        seen.add(name)
        floor = index + 1
    return starts


def _statistic_name(line: Line) -> str:
    """The name of the label that a line opens with, or "kind", or nothing."""
    if KIND.fullmatch(line.plain):
        return "kind"
    label = FINDERS["5e"].opening(line.plain) or FINDERS["pathfinder"].opening(line.plain)
    if label is None or label.is_title:
        return ""
    return label.name


def _broken_block_at(lines: Sequence[Line], floor: int, index: int, end: int) -> BlockStart | None:
    """The block whose first statistic is at this line, if it has a name and another statistic."""
    top = lines[index : min(end, index + _HIT_POINTS_BELOW)]
    names = {_statistic_name(line) for line in top}.intersection(_ONCE_IN_A_BLOCK)
    if len(names) < 2:
        return None
    statistics = index + bool(KIND.fullmatch(lines[index].plain))
    start = fifth_start(lines, floor, statistics)
    if any(_PATHFINDER_LINE.match(line.plain) for line in top):
        start = pathfinder_start(lines, floor, statistics)
    title = lines[start.first]
    is_section = fifth_block.is_section_title(title) or pathfinder_block.is_section_title(title)
    if (
        not start.name
        or is_section
        or _PART_OF_SENTENCE.search(start.name)
        or not (start.cr or is_plain_name(title))
    ):
        return None

    names = {_statistic_name(line) for line in lines[index : min(end, index + _HIT_POINTS_BELOW + 3)]}
    missing = "lines for its AC and hit points"
    if "AC" in names:
        missing = "line for its hit points"
    elif "hp" in names:
        missing = "line for its AC"
    return replace(start, fault=f'I found no {missing}. Write them as "AC 15" and "HP 22", below its name.')


def find_end(lines: Sequence[Line], start: BlockStart, limit: int) -> int:
    """The index after a block's last line. `limit` is where the next block, or the document's end, is.

    A block ends sooner with its box, or at a heading as high as its name's.
    """
    name_level = lines[start.first].heading
    reader = fifth_block if start.system == "5e" else pathfinder_block
    for index in range(start.body + 1, limit):
        line = lines[index]
        is_break = line.after_box or 0 < line.heading <= name_level
        # A long block goes on in a second box, from a section's title or a feature's name.
        if is_break and not reader.is_section_title(line) and not line.text.startswith("***"):
            return index
    return limit


def _is_own_armor_class(lines: Sequence[Line], index: int) -> bool:
    """Whether a line gives an AC, other than one that a Pathfinder block's Base Statistics quote."""
    if not _ARMOR.match(lines[index].plain):
        return False
    above = lines[max(0, index - _BASE_STATISTICS_ABOVE) : index]
    return not any(line.plain.lower().startswith("base statistics") for line in above)


def _find_hit_points(lines: Sequence[Line], armor: int, nearby: list[int]) -> int | None:
    """The index of the line with the hit points that go with an AC. `nearby` starts with the AC's own."""
    if _HIT_POINTS.search(lines[armor].plain):
        # Rules text also gives both on one line, for a web or a wall, but with no speed just after it.
        for index in nearby[:3]:
            if _MORE_STATISTICS.search(lines[index].plain):
                return armor
    for index in nearby:
        if _HIT_POINTS.match(lines[index].plain.lstrip("| ")):
            return index
    return None
