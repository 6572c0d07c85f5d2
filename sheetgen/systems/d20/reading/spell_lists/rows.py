"""What follows a label: the spells of its row, and any words after them."""

import re
from dataclasses import dataclass

from sheetgen.regexes import regex
from sheetgen.source.brackets import mask_brackets
from sheetgen.systems.d20.reading.spell_lists.cleaning import one_line
from sheetgen.systems.d20.reading.spell_lists.items import MARKS, read_item
from sheetgen.systems.d20.spells.lists import ListedSpell

_BULLET = r"[•·+>–—-]"
# "*Cast before combat", "D Domain spell" or "Bloodline fey"
_FOOTNOTE = (
    rf"(?:[*†‡¹²³⁴]{{1,3}} ?[^\W\d]|\(?{MARKS}[):]? (?:[A-Z]|domain|spirit|bonus|mythic)"
    r"|(?:Domains?|Bloodline|Mystery|Patron|Deity"
    r"|(?:Opposition|Prohibited) [Ss]chools?):? (?![(,]))"
)
_STARTS_FOOTNOTE = regex(_FOOTNOTE)  # "*Cast"
# The full stop of "blur. It can" but not of "det. magic", or the space of "blur *Cast before combat"
_END_OF_ITEMS = regex(rf"\.(?=$| [^a-z]| (?:the|an?|it|its|he|she|this|when|if)\b)|;? (?={_FOOTNOTE})")
# The " Sand Stride" of "blur Sand Stride. It can", where the next trait has run into the list
_NEXT_TRAIT = regex(r"(?<=[a-z)])(?: [A-Z][a-z]{1,20}){1,4}\.\Z")
# The comma of "blur, shield", but not that of "dispel magic, greater" or "tsunami, M"
_BETWEEN_ITEMS = regex(
    r"(?:[;•]|,(?! ?\()"
    rf"(?! ?(?:(?i:greater|lesser|mass|communal|major|minor)|{MARKS})(?:{MARKS})? ?(?:[,;(]|$)))"
    r"(?: and\b)?|(?<=\)) (?:and )?(?=[a-z]{3}[a-z' /]{0,40}+\()(?!(?:plus|but|with)\b)"
)
# The "or " of "blur, or shield"
_CHOICE = regex(r"or ", re.I)
_MORE = regex(r"[0-9]{1,2} more")  # "3 more", for cantrips that the book does not name
# The bullet of the next row, at the end of this one
_NEXT_BULLET = regex(r"\s[•·*+>–—-]\Z")
_STARTS_WITH_BULLET = regex(rf"{_BULLET} ?")  # "- "
# A shorter line was not broken for lack of room.
_SHORTEST_WRAPPED_LINE = 30


@dataclass(frozen=True)
class RowContents:
    """The spells after a label, and the text that is left."""

    spells: tuple[ListedSpell, ...]
    rest: tuple[str, ...]
    is_sure: bool
    """False if some of the row itself was not read."""


def read_row(text: str, label_width: int, *, is_pathfinder: bool, has_level: bool) -> RowContents:
    """Reads the cleaned text from the end of one label to the start of the next."""
    paragraphs = _paragraphs(_NEXT_BULLET.sub("", text.rstrip()), label_width)
    spells: list[ListedSpell] = []
    rest: list[str] = []
    is_sure = True
    for number, paragraph in enumerate(paragraphs):
        # Some converters put each spell in a paragraph of its own.
        may_go_on = not spells or (paragraph[0].islower() and not paragraph.endswith("."))
        if rest or not may_go_on or _STARTS_FOOTNOTE.match(paragraph):
            rest.append(paragraph)
            continue
        row = _read_paragraph(paragraph, is_pathfinder, has_level)
        if number > 0 and not row.is_sure:
            rest.append(paragraph)
            continue
        spells += row.spells
        rest += row.rest
        is_sure = is_sure and row.is_sure
    return RowContents(tuple(spells), tuple(rest), is_sure)


def _paragraphs(text: str, label_width: int) -> list[str]:
    """Its lines without their bullets, and with those joined that were broken for lack of room."""
    paragraphs: list[list[str]] = []
    previous = ""
    for number, typed in enumerate(text.split("\n")):
        line = typed.strip()
        bullet = _STARTS_WITH_BULLET.match(line) if number > 0 else None
        if bullet:
            paragraphs.append([line[bullet.end() :]])
        elif previous and line and _goes_on(previous, line, label_width if number == 1 else 0):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
        previous = line
    joined = [one_line(" ".join(lines)) for lines in paragraphs]
    return [paragraph for paragraph in joined if paragraph]


def _goes_on(previous: str, line: str, indent: int) -> bool:
    if previous.endswith(",") or previous.count("(") > previous.count(")") or line.startswith("("):
        return True
    if indent + len(previous) < _SHORTEST_WRAPPED_LINE or _STARTS_FOOTNOTE.match(line):
        return False
    is_in_capitals = previous.rpartition(" ")[2].istitle() and line.istitle()
    return line[0].islower() or is_in_capitals


def _read_paragraph(text: str, is_pathfinder: bool, has_level: bool) -> RowContents:
    masked = mask_brackets(text)
    after = ""
    is_sure = True
    if end := _END_OF_ITEMS.search(masked):
        after = text[end.end() :].strip()
        if after and text[0].islower() and (trait := _NEXT_TRAIT.search(masked, 0, end.end())):
            end = trait
            after = text[trait.start() :].strip()
            is_sure = False
        masked = masked[: end.start()]
    separators = list(_BETWEEN_ITEMS.finditer(masked))
    starts = [0, *(found.end() for found in separators)]
    ends = [*(found.start() for found in separators), len(masked)]

    spells = []
    unread = []
    for start, stop in zip(starts, ends, strict=True):
        item = text[start:stop].strip()
        if choice := _CHOICE.match(item):  # Its spells may share their uses.
            item = item[choice.end() :]
            is_sure = False
        if spell := read_item(item, is_pathfinder=is_pathfinder, has_level=has_level):
            spells.append(spell)
        elif item:
            words, part = _spell_among_words(item)
            if spell := read_item(part, is_pathfinder=is_pathfinder, has_level=has_level):
                spells.append(spell)
                item = words
            unread.append(item)
    rest = [words for words in (", ".join(unread), after) if words]
    return RowContents(tuple(spells), tuple(rest), is_sure and all(map(_MORE.fullmatch, unread)))


def _spell_among_words(item: str) -> tuple[str, str]:
    """The other words, and what may be a spell, of "one of these: blur" or "blur (self) when wet"."""
    masked = mask_brackets(item)
    if ":" in masked:
        colon = masked.rindex(":")
        return item[:colon], item[colon + 1 :].strip()
    end = masked.find(")") + 1
    return item[end:].strip(), item[:end]
