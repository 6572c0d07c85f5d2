"""Finds the second edition blocks among a document's lines, and reads each as a creature."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from sheetgen import limits
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import SIZES
from sheetgen.importers.formats.text import other_games
from sheetgen.importers.formats.text.boundaries import find_starts
from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.reflow import reflow
from sheetgen.importers.formats.text.second_edition import keys
from sheetgen.importers.formats.text.second_edition.costs import COST
from sheetgen.importers.formats.text.second_edition.entries import SPELLS, label_of, read_entries
from sheetgen.importers.formats.text.wrapping import Wrapping
from sheetgen.regexes import regex

# "Eel Creature 1", "EEL CREATURE –1", "Eel (Creature 1)", or "Creature 1" below its name
_TITLE = regex(
    r"(?P<name>[^:;]{0,100}?)[ ,(|—–-]*+(?P<what>Creature|CREATURE|NPC|Hazard|HAZARD):? ?"
    r"(?P<level>[−–-]?[0-9]{1,2})[) |]*+"
)
_LEVEL = regex("[−–-]?[0-9]{1,2}")  # "–1"
# "FOG BANK SPELL 2" or "Reed Cloak Item 4", which end the block above them
_OTHER_TITLE = regex(r"[A-Z][^.:;]{0,80} (?:SPELL|ITEM|FEAT|RITUAL|Spell|Item|Feat|Ritual) [0-9]{1,2}\+?")
# "AC 15; Fort +4", with no hit points between them as the first edition has
_ARMOR_AND_SAVE = regex(r"\bAC:? [0-9](?:(?!\b(?:hp|HP|HD|Hit)\b).){0,200}?\bFort(?:itude)?:? ?[+−–-][0-9]")
# The places before the labels of a block that has lost its line breaks, after its title,
# and before a name with a cost or traits
_LOST_BREAK = regex(
    r" (?=Perception \+[0-9]{1,2}(?:;| [A-Z(])|(?:Languages|Skills|Items|Source|Recall Knowledge) |Str [+−–-]"
    r"|AC [0-9][^.]{0,80}Fort |HP [0-9]++(?!, BT)|Speed [0-9]|(?:Melee|Ranged) "
    r"|(?:Arcane|Divine|Occult|Primal) (?:[A-Z][a-z]++ )?(?:Spells|Rituals) )"
    r"|(?:(?<=(?i:creature) [0-9])|(?<=(?i:creature) [0-9−–-][0-9])) "
    r"|(?<=[a-z0-9.)\]])(?<! of)(?<! the) "
    r"(?=(?:(?!Melee|Ranged)[A-Z][\w'’-]++ (?:of |the ){0,2}){1,4}[\[(][a-z])"
)
# "Uncommon CE Huge Dragon Fire", "CEHugeDragon" or "Small, Goblin"
_TRAITS = regex(r"[\w ,|\[\]'’-]{1,150}")
_TRAIT = regex(r"[LNC][GNE](?![A-Za-z]{2})|[A-Z]?[a-z'’-]++|[LNC][GNE]?(?=[A-Z][a-z])|[^\W\d][\w'’-]*+")
_SIZE = regex(rf"(?:{SIZES})(?![a-z])|\b(?i:{SIZES})\b")  # The "Huge" of "CEHugeDragon"
# "Elite | Normal | Weak", and other buttons of a web page
_BUTTONS = regex(r"Elite ?\|? ?Normal ?\|? ?Weak ?\|?|Proficiency without Level|Legacy Content")
# In lines: how far below its title a block's AC may be, and how many that line may take up to its saves.
_LONGEST_TOP = 120
_ARMOR_LINES = 4


@dataclass(frozen=True)
class Block:
    """One creature's lines."""

    name: str
    level: str
    line: int
    body: Sequence[Line]
    """The lines below its title."""
    fault: str = ""
    """Why it cannot be read, if it cannot."""


def take_blocks(lines: list[Line]) -> tuple[list[Block], list[Line]]:
    """The second edition blocks of a document, and all its other lines."""
    lines = [piece for line in _with_whole_titles(lines) for piece in _with_breaks(line)]
    tops = list(_find_tops(lines))
    blocks = []
    others = lines[: tops[0][0]] if tops else lines
    for (first, body, block), (limit, _, _) in pairwise([*tops, (len(lines), 0, Block("", "", 0, ()))]):
        end = _find_end(lines, first, body, limit)
        blocks.append(replace(block, body=lines[body:end]))
        if end < limit:
            others += [replace(lines[end], after_gap=True, after_box=True), *lines[end + 1 : limit]]
    return blocks, others


def read_block(creature: ImportedCreature, block: Block) -> None:
    """Puts all of a block into the creature."""
    creature.put("level", block.level)
    lines = [line for line in block.body if not _BUTTONS.fullmatch(line.plain)]
    if len(lines) < len(block.body):
        creature.dropped.add("the buttons of a web page")
    # The reader of PDFs puts this title above the sidebars that it moves to a block's end.
    end = next((index for index, line in enumerate(lines) if line.plain.upper() == "DESCRIPTION"), len(lines))
    lines, lore = lines[:end], lines[end + 1 :]

    entries = read_entries(_without_traits(creature, lines))
    for entry in entries:
        text = "\n".join(entry.paragraphs)
        if entry.label and entry.label != SPELLS:
            keys.put_statistic(creature, entry.label, label_of(text)[1])
        elif "perception" not in creature.keys and "ac" not in creature.keys:
            creature.put_prose("description", text)
        elif entry.name and text.startswith(entry.name.words):
            keys.put_ability(creature, entry.name.words, text.removeprefix(entry.name.words).lstrip(", "))
        else:
            keys.put_ability(creature, "", text)
    creature.put_prose("description", Wrapping(lore).paragraphs(lore))

    keys.warn_of_gaps(creature)
    if any(above.number == line.number for above, line in pairwise(lines) if line.plain.startswith("AC ")):
        creature.warnings.append("its line breaks were lost. Check where each of its abilities starts.")
    if not any(COST.search(text) for entry in entries for text in entry.paragraphs):
        after_speed = entries[next((i for i, entry in enumerate(entries) if entry.label == "Speed"), 0) :]
        if any(not entry.label for entry in after_speed):
            creature.warnings.append(
                "the text has no action symbols, so its actions are kept as traits. "
                'Make each an action, with a name such as "Bog Breath [two-actions]".'
            )


def _with_whole_titles(lines: Sequence[Line]) -> list[Line]:
    """The lines, with a level that was wrapped off its title put back."""
    whole: list[Line] = []
    for line in lines:
        title = f"{whole[-1].plain} {line.plain}" if whole and _LEVEL.fullmatch(line.plain) else ""
        if _TITLE.fullmatch(title):
            whole[-1] = replace(whole[-1], text=title, plain=title)
        else:
            whole.append(line)
    return whole


def _with_breaks(line: Line) -> list[Line]:
    """The line, or the lines of a whole block that is on it."""
    text = line.plain
    if "Perception +" not in text or not _ARMOR_AND_SAVE.search(text) or other_games.is_first_edition([line]):
        return [line]
    return [Line(line.number, piece, piece) for piece in _LOST_BREAK.split(text)]


def _find_tops(lines: Sequence[Line]) -> Iterator[tuple[int, int, Block]]:
    """For each block: the index of its first line, that of the line below its title, and what that says."""
    floor = 0
    count = 0
    for index, line in enumerate(lines):
        title = _TITLE.fullmatch(line.plain)
        if index < floor or count > limits.ENTRIES or not (title or label_of(line.plain)[0] == "Perception"):
            continue
        top = _top_from(lines, index)
        armor = next((index + offset for offset in range(len(top)) if _gives_armor(top, offset)), None)
        own = top if armor is None else top[: armor - index + _ARMOR_LINES]
        if other_games.is_first_edition(own[: _ARMOR_LINES * 2] if armor is None else own[:-2]):
            continue
        if title and (armor or any(label_of(below.plain)[0] == "Perception" for below in top)):
            name, level, body = title["name"].strip("| "), title["level"], index + 1
            first = index - 1 if not name and index > floor else index
        elif armor and not other_games.is_first_edition(lines[max(floor, index - _ARMOR_LINES) : index]):
            name, level, body = "", "", _top_of_traits(lines, floor, index)
            first = max(floor, body - 1)
        else:
            continue
        if not name and first < min(index, body):
            name = lines[first].plain
        fault = ""
        if title and title["what"].lower() == "hazard":
            fault = "it is a hazard of Pathfinder 2e, which cannot be imported. Type it as a [[creature]]."
        elif armor is None:
            fault = 'no AC and saves were found. Give it a line such as "AC 15; Fort +4, Ref +7, Will +2".'
        yield first, body, Block(name, level, lines[first].number, (), fault)
        count += 1
        floor = armor + 1 if armor else index + len(top)


def _top_from(lines: Sequence[Line], index: int) -> Sequence[Line]:
    """The lines from a title or a Perception in which its AC may be: those before the next of either."""
    has_perception = False
    for below in range(index, min(len(lines), index + _LONGEST_TOP)):
        text = lines[below].plain
        # A wrapped list of skills or a sentence may have "Perception +2," at the start of a line.
        is_perception = label_of(text)[0] == "Perception" and lines[below - 1].plain[-1:] != ","
        if below > index and (_TITLE.fullmatch(text) or (is_perception and has_perception)):
            return lines[index:below]
        has_perception = has_perception or is_perception
    return lines[index : index + _LONGEST_TOP]


def _gives_armor(lines: Sequence[Line], index: int) -> bool:
    if not lines[index].plain.startswith("AC"):
        return False
    return bool(_ARMOR_AND_SAVE.match(" ".join(line.plain for line in lines[index : index + _ARMOR_LINES])))


def _top_of_traits(lines: Sequence[Line], floor: int, perception: int) -> int:
    """The index of the line below the name, in a block with no level."""
    for index in range(perception - 1, max(floor, perception - _ARMOR_LINES) - 1, -1):
        if _TRAITS.fullmatch(lines[index].plain) and _SIZE.search(lines[index].plain):
            return index
    return perception


def _find_end(lines: Sequence[Line], first: int, body: int, limit: int) -> int:
    """A block ends with its box, at a heading as high as its name, or where any other block starts."""
    health = next((index for index in range(body, limit) if lines[index].plain.startswith("HP")), body)
    name_level = lines[first].heading
    for index in range(health + 1, limit):
        line = lines[index]
        is_heading = line.heading and (line.heading <= name_level or not name_level)
        if is_heading or line.after_box or _OTHER_TITLE.fullmatch(line.plain):
            limit = index
            break
    below = lines[health + 1 : limit]
    if not any(other_games.MENTIONS_ARMOR.search(line.plain) for line in below):
        return limit
    mended = reflow(list(below))
    for start in find_starts(mended):
        if start.cr or start.kind or other_games.is_refusal(start.fault):
            number = mended[start.first].number
            return next(index for index in range(health + 1, limit) if lines[index].number >= number)
    return limit


def _without_traits(creature: ImportedCreature, lines: list[Line]) -> list[Line]:
    """Puts the size and traits, which are somewhere above Perception, and gives the other lines."""
    traits: list[str] = []
    others: list[Line] = []
    for index, line in enumerate(lines):
        text = line.plain
        label = label_of(text)[0]
        if label in ("Perception", "AC"):
            others += lines[index:]
            break
        is_traits = _TRAITS.fullmatch(text) and not label and not re.search("[0-9]", text)
        if is_traits and (not others or (_SIZE.search(text) and not traits) or text.istitle()):
            traits += re.findall(r"[\w'’-]+", text) if text.isupper() else _TRAIT.findall(text)
        else:
            others.append(line)
    keys.put_kind(creature, traits)
    return others
