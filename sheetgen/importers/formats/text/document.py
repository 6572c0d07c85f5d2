"""The format of stat-block text: a document with any number of 5e and Pathfinder blocks in it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from string import capwords

from sheetgen import limits
from sheetgen.importers.contract import Candidate, Contents, ReadOptions, TextFormat
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.text import fifth_block, pathfinder_block
from sheetgen.importers.formats.text.boundaries import find_end, find_starts
from sheetgen.importers.formats.text.doubts import warn_of_doubts
from sheetgen.importers.formats.text.fifth_header import put_value
from sheetgen.importers.formats.text.lines import Line, read_lines
from sheetgen.importers.formats.text.preamble import read_document
from sheetgen.importers.formats.text.reflow import reflow
from sheetgen.importers.formats.text.second_edition.blocks import Block, read_block, take_blocks
from sheetgen.importers.formats.text.second_edition.keys import SYSTEM as SECOND_EDITION
from sheetgen.importers.formats.text.third_edition import reword_as_pathfinder
from sheetgen.importers.formats.text.tops import BlockStart
from sheetgen.importers.formats.text.wrapping import Wrapping
from sheetgen.importers.record import TOO_LONG
from sheetgen.regexes import regex

_FORMAT_NAMES = {"5e": "5e text", "pathfinder": "Pathfinder text", SECOND_EDITION: "Pathfinder 2e text"}
_OUTSIDE_TEXT = "text outside the stat blocks"
_MOST_LINES = 5_000
_MOST_CHARACTERS = 2 * limits.ENTRY_CHARACTERS
# More text than this around a lone block is a chapter, and not the creature's description.
_LONGEST_OUTSIDE_TEXT = limits.ENTRY_CHARACTERS // 4
_NOTE_SUFFIXES = (".md", ".markdown")

# "AC 15", "Armor Class 15" or "Hit Points 22", anywhere in the text
_MENTIONS_STATISTICS = regex(r"a\.?c\b|ac[0-9]|armou?r\s+class|hit\s+points|\bhp\b", re.I)
# "Speed 30 ft."
_SPEED = regex(r"Spe?e?d:? [0-9]+ ?ft")
# The "Name: " of "Name: Eel"
_NAME_LABEL = regex(r"^name: ", re.I)


def find_creatures(
    text: str, options: ReadOptions, place_of: Callable[[int], str] = "near line {}".format
) -> Contents | None:
    """The stat blocks of a document, or None if it has none.

    The text around a lone block is its description. The text between several is dropped.
    `place_of` words the number of a line for a message.
    """
    if not _MENTIONS_STATISTICS.search(text):
        return None
    document = read_document(text)
    second_blocks, other_lines = take_blocks(read_lines(document.text))
    lines = reword_as_pathfinder(reflow(other_lines))
    starts = find_starts(lines)
    count = len(starts) + len(second_blocks)
    if not count:
        return None
    title = (document.title or _name_of_note(options.file)) if count == 1 else ""
    starts = [replace(start, name=start.name or title) for start in starts]

    candidates = []
    warnings = []
    firsts = [start.first for start in starts] + [len(lines)]
    outside = lines[: firsts[0]]
    around = outside if count == 1 else []
    for start, next_first in zip(starts, firsts[1:], strict=True):
        end = find_end(lines, start, next_first)
        outside += lines[end:next_first]
        read = partial(_read_block, start, lines[start.body : end], around)
        candidates.append(Candidate(start.name, read, lines[start.first].number))
        warning = _warning_of_missed_block(lines[start.first : next_first], place_of)
        if warning and not start.fault:
            warnings.append(warning)
    for block in second_blocks:
        named = replace(block, name=block.name or title)
        candidates.append(Candidate(named.name, partial(_read_second_edition, named, around), block.line))
    candidates.sort(key=lambda candidate: candidate.line or 0)

    dropped = []
    if document.has_front_matter:
        dropped.append("front matter")
    if count > 1 and any(not line.heading for line in outside):
        dropped.append(_OUTSIDE_TEXT)
    systems: list[str] = [start.system for start in starts]
    if second_blocks:
        systems.append(SECOND_EDITION)
    format_names = dict.fromkeys(_FORMAT_NAMES[system] for system in systems)
    return Contents(", ".join(format_names), candidates, tuple(warnings), tuple(dropped))


def _name_of_note(file: str) -> str:
    """The name of a Markdown file, which is the title of the note in it. Other files' names mean less."""
    path = PurePath(file)
    if path.suffix.lower() in _NOTE_SUFFIXES:
        return path.stem
    return ""


def _warning_of_missed_block(block: Sequence[Line], place_of: Callable[[int], str]) -> str | None:
    """A warning if a second line for speed shows that another block was taken for a part of this one."""
    speeds = [line for line in block if _SPEED.match(line.plain)]
    if len(speeds) < 2:
        return None
    return (
        f"a stat block {place_of(speeds[1].number)} was not recognized. "
        "Give it lines for its AC and hit points."
    )


def _read_block(start: BlockStart, body: Sequence[Line], around: Sequence[Line]) -> ImportedCreature:
    """The creature of one block. `around` is the text outside the block that describes it."""
    _check_readable(start, body)
    creature = ImportedCreature(start.system, _tidy_name(start.name))
    creature.put("kind", start.kind)
    if start.system == "5e":
        fifth.put_challenge(creature, start.cr)
        for label, value in start.notes:
            put_value(creature, label, value)
        fifth_block.read(creature, body)
    else:
        creature.put("cr", start.cr)
        pathfinder_block.read(creature, body)
    warn_of_doubts(creature, body)
    _put_description(creature, start.name, list(start.lore), around)
    return creature


def _read_second_edition(block: Block, around: Sequence[Line]) -> ImportedCreature:
    _check_readable(block, block.body)
    creature = ImportedCreature(SECOND_EDITION, _tidy_name(block.name))
    _put_description(creature, block.name, [], around)
    read_block(creature, block)
    return creature


def _tidy_name(typed: str) -> str:
    name = _NAME_LABEL.sub("", typed).rstrip(":,;|—–- ")
    return capwords(name) if name.isupper() else name


def _put_description(creature: ImportedCreature, name: str, lore: list[Line], around: Sequence[Line]) -> None:
    if _count_characters(around) > _LONGEST_OUTSIDE_TEXT:
        creature.dropped.add(_OUTSIDE_TEXT)
    else:
        lore += [line for line in around if line.plain.casefold() != name.casefold()]
    creature.put_prose("description", Wrapping(lore).paragraphs(lore))


def _check_readable(start: BlockStart | Block, body: Sequence[Line]) -> None:
    """Raises UnreadableError for a block that is too long, incomplete, of another game, or nameless."""
    if start.fault:
        raise UnreadableError(start.fault)
    if _count_characters(body) > _MOST_CHARACTERS:
        raise UnreadableError(TOO_LONG)
    if len(body) > _MOST_LINES:
        raise UnreadableError(
            f"it is over the limit of {_MOST_LINES:,} lines. Remove the text that follows it."
        )
    if not start.name:
        raise UnreadableError("no name was found above its statistics. Put its name on the first line.")


def _count_characters(lines: Sequence[Line]) -> int:
    return sum(len(line.text) for line in lines)


FORMAT = TextFormat(
    name="stat-block text",
    suffixes=(".txt", ".text", ".md", ".markdown"),
    description="stat-block text",
    hint="A stat block needs lines for its AC and hit points.",
    place_in_messages=10,
    read=find_creatures,
)
