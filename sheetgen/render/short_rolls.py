"""A band of rolls on a card, where there are no characters: a short paragraph for each row."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.blocks import Prose, RollRow
from sheetgen.numbers import MINUS
from sheetgen.regexes import regex

# The space in "**63** (18d6)"
_SPACE_BEFORE_DICE = regex(r"(?<=[0-9*]) (?=\([0-9]+d)")


def rows_as_prose(rows: Sequence[RollRow]) -> list[Prose]:
    """A paragraph for each row. One with no name runs on in the paragraph before it."""
    paragraphs: list[Prose] = []
    for row in rows:
        if row.name or not paragraphs:
            paragraphs.append(Prose(_row_text(row), _lead(row)))
        else:
            last = paragraphs.pop()
            opening = f"{row.uses[:1].upper()}{row.uses[1:]}, " if row.uses else ""
            paragraphs.append(replace(last, text=f"{last.text} {opening}{_row_text(replace(row, uses=''))}"))
    return paragraphs


def _lead(row: RollRow) -> str:
    """A name runs into a bonus or into its uses. A stop parts it from any other words."""
    if row.uses or row.roll.startswith(("+", MINUS)) or row.name[-1:] in ".:!?":
        return row.name
    return f"{row.name}."


def _row_text(row: RollRow) -> str:
    """Such as "(recharge 5–6) **Dex 21**, 60-ft. cone: **63** (18d6) fire. The rest."."""
    roll = f"**{row.roll}**".replace(" ", "\N{NO-BREAK SPACE}") if row.roll else ""
    aim = ", ".join(filter(None, [roll, row.reach]))
    sentence = ": ".join(filter(None, [aim, _SPACE_BEFORE_DICE.sub("\N{NO-BREAK SPACE}", row.effect)]))
    if sentence and not sentence.rstrip("*").endswith((".", "!", "?")):
        sentence += "."
    uses = f"({row.uses})" if row.uses else ""
    return " ".join(filter(None, [uses, sentence, row.more]))
