"""5e attacks that are given as the rows of a Markdown table, reworded as the books print them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.markup import without_emphasis
from sheetgen.regexes import regex

# "+4" or "+4 to hit"
_BONUS = regex(r"(?P<bonus>[+−–-] ?[0-9]{1,2})(?: to hit)?", re.I)
# "1d10+2", "7 (1d10 + 2) slashing" or "1d6 fire damage"
_DAMAGE = regex(r"(?:[0-9]++ ?\()?[0-9]*+d[0-9].*", re.I)
# "10ft", "reach 5 ft." or "20/60"
_DISTANCE = regex(
    r"(?P<word>reach |range )?(?P<near>[0-9]{1,4})(?P<far> ?/ ?[0-9]{1,4})? ?(?P<unit>ft\.?|feet|')?", re.I
)
# "slashing"
_DAMAGE_TYPE = regex(
    r"acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder",
    re.I,
)
# The titles "To Hit", "Atk" and "Attack Bonus"
_BONUS_TITLE = regex(r"(?:to.)?hit|atk|attack|(?:\w+ )?bonus", re.I)
# The titles "Notes" and "Description", which say nothing of their cells
_PLAIN_TITLE = regex(r"notes?|description|effects?|details|text|", re.I)
# The titles "Name" and "Action"
_NAME_TITLE = regex(r"name|action|attack|weapon|trait|ability|feature", re.I)
_LONGEST_REACH = 20


def reword_tables(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each table of attacks turned into a named paragraph for each row."""
    result: list[Line] = []
    for is_table, run in groupby(lines, lambda line: line.plain.startswith("|")):
        if is_table:
            result += _reword_table(list(run))
        else:
            result += run
    return result


def _reword_table(rows: list[Line]) -> list[Line]:
    titles = _cells(rows[0])
    body = rows[1:]
    if any(character.isdigit() for character in rows[0].plain):
        titles = []
        body = rows
    has_attack = any(_as_attack(_cells(row), titles) for row in body)
    lists_features = (
        len(titles) == 2 and _NAME_TITLE.fullmatch(titles[0]) and _PLAIN_TITLE.fullmatch(titles[1])
    )
    if not body or not (has_attack or lists_features):
        return rows

    lines = []
    for row in body:
        cells = _cells(row)
        words = _as_attack(cells, titles) or _as_sentences(cells, titles, range(1, len(cells)))
        text = f"**{cells[0].rstrip('.')}.** {words}"
        lines.append(replace(row, text=text, plain=without_emphasis(text), after_gap=True))
    return lines


def _cells(row: Line) -> list[str]:
    return [cell.strip() for cell in row.plain.removeprefix("|").removesuffix("|").split("|")]


def _title(titles: list[str], index: int) -> str:
    if index < len(titles):
        return titles[index]
    return ""


def _as_attack(cells: list[str], titles: list[str]) -> str:
    """The words of the attack in a row, or nothing if the row lacks a bonus or damage."""
    bonus = damage = damage_type = distance = ""
    others = []
    for index, cell in enumerate(cells[1:], start=1):
        title = _title(titles, index)
        if cell.isdigit() and _BONUS_TITLE.fullmatch(title):
            cell = f"+{cell}"
        if not bonus and (found := _BONUS.fullmatch(cell)):
            bonus = found["bonus"]
        elif not damage and (_DAMAGE.fullmatch(cell) or (title.lower() == "damage" and cell[:1].isdigit())):
            damage = cell.rstrip(".")
        elif not damage_type and _DAMAGE_TYPE.fullmatch(cell):
            damage_type = cell.lower()
        elif not distance and (words := _as_distance(cell, title)):
            distance = words
        else:
            others.append(index)
    if not bonus or not damage:
        return ""

    hit = f"{damage} {damage_type}".strip()
    if "damage" not in hit:
        hit += " damage"
    mode = "Ranged" if distance.startswith(", range") else "Melee"
    notes = _as_sentences(cells, titles, others)
    return f"{mode} Weapon Attack: {bonus} to hit{distance or '.'} Hit: {hit}. {notes}".strip()


def _as_distance(cell: str, title: str) -> str:
    """Such as ", reach 10 ft.", or nothing if the cell is no distance."""
    found = _DISTANCE.fullmatch(cell)
    if not found or not (found["far"] or found["unit"] or title.lower().startswith(("reach", "range"))):
        return ""
    word = "reach "
    if found["far"] or int(found["near"]) > _LONGEST_REACH:
        word = "range "
    return f", {(found['word'] or word).lower()}{found['near']}{found['far'] or ''} ft."


def _as_sentences(cells: list[str], titles: list[str], indexes: Sequence[int]) -> str:
    """Some cells of a row as sentences, each under its column's title."""
    sentences = []
    for index in indexes:
        cell = cells[index].rstrip(".")
        if not cell.strip("—–-"):
            continue
        if not _PLAIN_TITLE.fullmatch(_title(titles, index)):
            cell = f"{titles[index]}: {cell}"
        sentences.append(f"{cell}.")
    return " ".join(sentences)
