"""The 3.5 layout, reworded as Pathfinder's so that one reader serves both."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheetgen.importers.editions.phrases import SIZES
from sheetgen.importers.formats.text.lines import Line
from sheetgen.regexes import regex

# How far below its hit dice a block is reworded.
_MOST_LINES = 40
# How far below its name a block's AC must be.
_LINES_TO_AC = 6

# "Hit Dice: 5d10+25 (52 hp)"
_HIT_DICE = regex(r"Hit Dice:? (?P<dice>.{1,80}?) ?\((?P<total>[0-9,]{1,6}) ?hp\)(?P<rest>.*)", re.I)
# "Challenge Rating: 4"
_RATING = regex(r"Challenge Rating:? (?P<rating>[0-9½⅓¼⅙⅛].{0,25})", re.I)
# "Size/Type: Large Magical Beast"
_KIND = regex(rf"(?:Size/Type:? )?(?:{SIZES}) ", re.I)
# How a line starts in 3.5, and what Pathfinder has in place of that.
_REWORDINGS = {
    r"Armou?r Class:? ": "AC ",  # "Armor Class: 15"
    r"Base Attack/Grapple:? ([^/]*)/": r"Base Atk \1; grapple ",  # "Base Attack/Grapple: +5/+14"
    r"Attack: ": "Single Attack ",  # "Attack: Claw +9 melee (1d6+5)"
    r"Full Attack:? ": "Melee ",  # "Full Attack: 2 claws +9 melee (1d6+5)"
    r"(?:Space|Face)/Reach:? ([^/]*)/": r"Space \1; Reach ",  # "Space/Reach: 10 ft./5 ft."
    r"Special Qualities:? ": "SQ ",  # "Special Qualities: Scent"
    r"(?:Saves|Abilities): ": "",  # "Saves: Fort +9, Ref +5, Will +2"
    r"Size/Type:? ": "",  # "Size/Type: Large Magical Beast"
    # These keep their words, and only gain the gap above them.
    r"(Alignment|Advancement|Level Adjustment): ": r"\1: ",  # "Alignment: Always neutral"
}


def reword_as_pathfinder(lines: Sequence[Line]) -> list[Line]:
    """The lines of a document, with each 3.5 block reworded. A block is known by its line of hit dice."""
    anchors = [index for index in range(1, len(lines)) if _HIT_DICE.fullmatch(lines[index].plain)]
    result: list[Line] = []
    done = 0
    for number, hit_dice_index in enumerate(anchors):
        start = _name_index(lines, hit_dice_index)
        end = min(len(lines), hit_dice_index + _MOST_LINES)
        if number + 1 < len(anchors):
            end = min(end, _name_index(lines, anchors[number + 1]))
        if done <= start and hit_dice_index < end:
            result += lines[done:start]
            result += _reword_block(lines[start:end], lines[hit_dice_index])
            done = end
    result += lines[done:]
    return result


def _name_index(lines: Sequence[Line], hit_dice_index: int) -> int:
    """Where a block's name is: just above its hit dice, unless its size and type come between."""
    if hit_dice_index > 1 and _KIND.match(lines[hit_dice_index - 1].plain):
        return hit_dice_index - 2
    return hit_dice_index - 1


def _reword_block(block: Sequence[Line], hit_dice: Line) -> Sequence[Line]:
    """One block in Pathfinder's words and order: the CR beside the name, and hit points after AC.

    It is left as it is if it has no touch AC, since then it is of some other game.
    """
    name = block[0]
    body = []
    for line in block[1:]:
        if line != hit_dice and not _RATING.fullmatch(line.plain):
            body.append(_reword_line(line))
    armor_index = _armor_index(body)
    if armor_index is None or "touch" not in body[armor_index].plain:
        return block
    hit_points = _HIT_DICE.sub(r"hp \g<total> (\g<dice>)\g<rest>", hit_dice.plain)
    body.insert(armor_index + 1, _with_text(hit_dice, hit_points))
    return [_with_text(name, f"{name.plain} CR {_rating(block)}"), *body]


def _armor_index(body: Sequence[Line]) -> int | None:
    for index, line in enumerate(body[:_LINES_TO_AC]):
        if line.plain.startswith("AC "):
            return index
    return None


def _rating(block: Sequence[Line]) -> str:
    """A block's challenge rating, or a dash."""
    for line in block:
        if found := _RATING.fullmatch(line.plain):
            return found["rating"]
    return "—"


def _reword_line(line: Line) -> Line:
    for label, wording in _REWORDINGS.items():
        if found := re.match(label, line.plain, re.I):
            return _with_text(line, found.expand(wording) + line.plain[found.end() :])
    return line


def _with_text(line: Line, text: str) -> Line:
    # The gap keeps a label that Pathfinder lacks from being read as the line before, wrapped.
    return replace(line, text=text, plain=text, after_gap=True)
