"""The spells that a sentence names after "casts", where no label or line marks their end."""

import re

from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.spell_lists.items import read_item
from sheetgen.systems.d20.spells.lists import ListedSpell

# The names in the core books that have "and" or "or" inside them
_PAIRS = (
    r"evil and good|good and evil|food and (?:water|drink)|poison and disease|guards and wards"
    r"|create or destroy|animals or plants"
)
_ENDS_NAME = (
    r"(?:and|or|on|at|as|in|innately|once|twice|three|using|requiring|without|through|targeting|centered"
    r"|against|spells?|cantrip|when|while|if|but|it|for|instead|after|before|by|up|only|the|an?|one|two|no"
    r"|its|his|her|their|them|any|same|that|this|these|stored|chosen|prepared|such|all|each|both|either"
    r"|(?:from|to|with) (?:an?|its|his|her|the|no))\b"
)
_WORD = (
    rf"(?:{_PAIRS}|of the|without (?:a )?trace|the (?:path|dying|dead)"
    rf"|(?!{_ENDS_NAME})[^\W\d_][\w'’/-]{{0,30}}+)"
)
# "the Misty Step spell" or "Wall of Ice (level 8 version)"
_SPELL = regex(
    rf"(?:the )?(?P<name>{_WORD}(?: {_WORD}){{0,5}})(?: (?:spells?|cantrip)\b)?"
    r"(?P<bracket> ?\([^()]{0,120}\))?",
    re.I,
)
# ", " or ", or "
_JOINER = regex(r",? (?P<last>or|and) |, ")


def spells_named(text: str) -> tuple[tuple[ListedSpell, ...], int]:
    """The spells that start a text such as "Bless, Bane, or Aid, using", and the length of their words."""
    spells: list[ListedSpell] = []
    position = length = 0
    is_last = False
    while found := _SPELL.match(text, position):
        spell = read_item(found["name"] + (found["bracket"] or ""))
        if spell is None or (spells and spell.name[0].isupper() != spells[0].name[0].isupper()):
            break
        spells.append(spell)
        length = found.end()
        joiner = _JOINER.match(text, length)
        if is_last or not joiner:
            break
        position = joiner.end()
        is_last = bool(joiner["last"])
    return tuple(spells), length
