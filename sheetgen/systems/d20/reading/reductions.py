"""Reading `dr`."""

import re

from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.source.brackets import mask_brackets
from sheetgen.systems.d20.protection import Reduction, standard_quality
from sheetgen.systems.d20.reading.defense_notes import STATE_WORDS, DefenseReading, may_limit
from sheetgen.systems.d20.reading.wording import label
from sheetgen.systems.d20.vocabulary import PHYSICAL_TYPES
from sheetgen.systems.prose.text import NormalizedText

# The "; " of "10/good; 2/-"
_NEXT_REDUCTION = regex(r"; ?|(?:,? and|,) ?(?=(?:dr ?)?[0-9])")
# "dr 10/", of "dr 10/cold iron and good (in its lair)"; or "5" alone
_AMOUNT = regex(r"(?:(?:dr|damage reduction):? ?)?([0-9]{1,4}) ?(?:/ ?|$|(?=[(\[]))")
# The "(" of "magic (30 points)", or the "vs" of "magic vs. arrows"
_NOTE_START = regex(rf"[(\[]|\b(?:{STATE_WORDS}|vs|versus|against|only|from|(?:ranged|melee) only)\b")
# The "; " of "ranged only; 30 points"
_NOTE_BREAK = regex(r"[;,()\[\]]")
# "ranged only", or "only vs. melee attacks"
_ONE_RANGE = regex(
    r"(?:only )?(?:(?:vs\.?|versus|against|from) )?(ranged|melee)(?: weapons?)?(?: attacks?)?(?: only)?"
)
# "30 points", or "absorbs up to 100 hp"
_POOL = regex(
    r"(?:(?:absorbs|max\.?|maximum|up to|first) ){0,2}[0-9]{1,4} (?:points?|pts\.?|hp|hit points|damage)"
    r"(?: (?:of damage|left|remaining|total|max|maximum))?"
)
# The " and " of "cold iron and good"
_AND = regex(r",? (?:and|&) |,| \+ ")
# "10/cold iron", but not several, nor one with a note
_LONE_DR = regex(r"([0-9]{1,3}) ?/ ?([^0-9();*]+)")
# "5/magic" or "10/cold iron"
_SHORT_DR = regex(r"([0-9]{1,2})(/[^/,;()]{1,11})")
_NOTHING = ("", "none", "nothing")
_QUALITIES = {
    *PHYSICAL_TYPES,
    *("magic", "epic", "mythic", "silver", "cold iron", "adamantine", "good", "evil", "lawful", "chaotic"),
    *("wood", "glass", "stone", "obsidian", "crystal", "bronze", "gold", "vorpal", "ranged", "melee"),
}


def read_reductions(typed: str) -> DefenseReading[Reduction]:
    """DR such as "10/cold iron and good; 2/-"."""
    dr = NormalizedText.of_value(("dr",), typed).lower()
    reading = DefenseReading[Reduction]()
    unread = []
    start = 0
    for separator in _NEXT_REDUCTION.finditer(mask_brackets(dr.text) + ";"):
        end = min(separator.start(), len(dr.text))
        piece = dr.text[start:end].strip(" -")
        if amount := _AMOUNT.match(dr.text, start, end):
            reading.defenses.append(_read_reduction(dr, amount, dr.text[amount.end() : end], reading))
        elif piece not in _NOTHING:
            unread.append(piece)
        start = separator.end()
    if unread:
        words = "; ".join(unread) if reading.defenses else typed
        reading.unread.append(
            f'cannot read the DR {quoted(words)}, so no chart counts it. Write it like "5/magic".'
        )
    return reading


def read_lone_dr(typed: str) -> tuple[str, str] | None:
    """The amount and what gets past it, as typed, if there is one DR and it has no note."""
    found = _LONE_DR.fullmatch(typed)
    return (found[1], found[2]) if found else None


def read_short_dr(typed: str) -> tuple[str, str] | None:
    """The amount and the rest, as typed, of a DR that is short enough for a table's cell."""
    found = _SHORT_DR.fullmatch(typed)
    return (found[1], found[2]) if found else None


def _read_reduction(
    dr: NormalizedText, amount: re.Match[str], rest: str, reading: DefenseReading[Reduction]
) -> Reduction:
    """One DR, from its amount and all that follows the slash. Its text names every note."""
    bypass, note = rest, ""
    if found := _NOTE_START.search(rest):
        bypass, note = rest[: found.start()], rest[found.start() :]
    bypass = bypass.strip(" ,.")
    only = set()
    notes = []
    for piece in _NOTE_BREAK.split(note):
        words = piece.strip(" .")
        if one_range := _ONE_RANGE.fullmatch(words):
            only.add(one_range[1])
            notes.append(f"{one_range[1]} only")
        elif _POOL.fullmatch(words):
            notes.append(f"its {words} taken to last")
        elif words:
            notes.append(label(words))
            if may_limit(words):
                reading.doubt_limit(words)
    if len(only) > 1:
        only.clear()

    text = f"DR {amount[1]}/{bypass or '-'}"
    if notes:
        text += f" ({'; '.join(notes)})"
    ways = _ways_to_bypass(bypass, reading)
    return Reduction(int(amount[1]), ways, text, frozenset(only), dr.span(*amount.span(1)))


def _ways_to_bypass(text: str, reading: DefenseReading[Reduction]) -> tuple[frozenset[str], ...]:
    """The qualities needed for each "or" of "silver or cold iron and good"."""
    text = text.strip(" -")
    if " or " in text and " and " not in text:  # "silver, cold iron, or good"
        text = text.replace(", or ", " or ").replace(",", " or ")
    ways = []
    for way in text.split(" or "):
        if way.strip() not in _NOTHING:
            qualities = frozenset(map(standard_quality, _AND.split(way)))
            ways.append(qualities)
            for unknown in sorted(qualities - _QUALITIES):
                reading.doubts[unknown] = (
                    f"{quoted(unknown)} is not a known way past DR, so only an attack that has it in "
                    '"bypasses" gets through. Check its spelling.'
                )
    return tuple(ways)
