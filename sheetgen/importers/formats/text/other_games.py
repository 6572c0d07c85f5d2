"""Knows the stat blocks of games that could pass for ours, so that none is imported as the wrong game."""

from collections.abc import Sequence

from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.patterns import flexible
from sheetgen.regexes import regex

_SECOND_EDITION = "Pathfinder 2e"
_FOURTH_EDITION = "D&D 4e"
# How far below its title a block's saves may be.
_LINES_TO_SAVES = 80

# "AC 15", "EAC 12" or "Armor Class 7", without which no block of any game is found
MENTIONS_ARMOR = regex(r"AC\b|(?i:armou?r class)")
_REFUSAL = "it is for "

_SIGNS = {
    # "EAC 12; KAC 14"
    "Starfinder": flexible(r"\bEAC:? [0-9]+[\s\S]{0,40}KAC:? [0-9]"),
    # "Bloodied 14" beside the hit points, or "Fortitude 13, Reflex 14"
    _FOURTH_EDITION: flexible(
        r"HP:? [0-9]+[;,]? Bloodied:? [0-9]|Fortitude:? [0-9]{2}[;,]? Reflex:? [0-9]{2}"
    ),
    # "PD 14 MD 11"
    "13th Age": flexible(r"\bPD:? [0-9]+[\s\S]{0,20}\bMD:? [0-9]"),
    # "MV near, S +1, D +0"
    "Shadowdark": flexible(r"\bS [+−–-][0-9], D [+−–-][0-9], C [+−–-][0-9]"),
    # "Act 1d20; SV Fort +1"
    "Dungeon Crawl Classics": flexible(r"\bAct [0-9]d[0-9]+[\s\S]{0,200}\bSV Fort"),
    # "THAC0 19" or "AC 7 [12]"
    "an old-school edition of D&D": flexible(r"\bTHAC[0O]\b|(?:AC|Armou?r Class):? -?[0-9] \[[12][0-9]\]"),
}
# "AC 15; Fort +4, Ref +7, Will +2 HP 9", or modifiers in place of scores above the saves
_SECOND_EDITION_SIGN = flexible(
    r"AC:? [0-9]++(?:\s?\([^()]*\))?[;,]? Fort:? [+−–-][0-9][\s\S]{0,200}?\bHP\b"
    r"|Str [+−–-][0-9]+, Dex [+−–-][0-9][\s\S]*\bFort [+−–-]"
)
# "touch 11", "CR 5" or "Base Atk +4"
_FIRST_EDITION_SIGN = flexible(r"\b(?:touch|CR|Base Atk|CMD|Init):? [+−–-]?[0-9]")
# "Fort +4" or "Fortitude 13"
_FORTITUDE = regex(r"\bFort(?:itude)?:? [+−–-]?[0-9]")
_TITLES = {
    # "Eel Creature 1", if the reader of that game has not taken the block
    _SECOND_EDITION: regex(
        r"(?P<name>[^.:;]{0,80}?) ?(?:Creature|CREATURE|Hazard|HAZARD) [−–-]?[0-9]{1,2}(?:$| ?[A-Z])"
    ),
    # "Eel Level 3 Elite Lurker"
    _FOURTH_EDITION: regex(
        r"(?P<name>[^.:;]{0,80}?) ?Level [0-9]{1,2} (?:Elite |Solo |Minion ?)?"
        r"(?:Artillery|Brute|Controller|Lurker|Skirmisher|Soldier|Minion)\b"
    ),
}


def game_of(lines: Sequence[Line]) -> str:
    """The other game that these statistics are for, or nothing if they may be ours."""
    text = "\n".join(line.plain for line in lines)
    for game, sign in _SIGNS.items():
        if sign.search(text):
            return game
    if _SECOND_EDITION_SIGN.search(text) and not _FIRST_EDITION_SIGN.search(text):
        return _SECOND_EDITION
    return ""


def is_first_edition(lines: Sequence[Line]) -> bool:
    """Whether the lines have a statistic that Pathfinder 1e has and its second edition lacks."""
    return any(_FIRST_EDITION_SIGN.search(line.plain) for line in lines)


def titled_block(lines: Sequence[Line], index: int) -> tuple[str, str, int] | None:
    """If this line is the title of another game's block: the game, the name, and the index of its saves."""
    for game, pattern in _TITLES.items():
        title = pattern.match(lines[index].plain)
        if not title:
            continue
        for below in range(index, min(len(lines), index + _LINES_TO_SAVES)):
            text = lines[below].plain
            if _FIRST_EDITION_SIGN.search(text) or (below > index and pattern.match(text)):
                break
            if _FORTITUDE.search(text):
                return game, title["name"].strip(" ,(—–-"), below
    return None


def refusal(game: str) -> str:
    """Why a block of this game is skipped."""
    if game == _SECOND_EDITION:
        return (
            f"it seems to be for {game}, but is not laid out as its books are. "
            'Start it with a line such as "Eel Creature 1", and give Perception, AC and HP a line each.'
        )
    return f"{_REFUSAL}{game}, which cannot be imported. I can read 5e, 3.5 and both editions of Pathfinder."


def is_refusal(fault: str) -> bool:
    """Whether a block's fault is that its game cannot be imported."""
    return fault.startswith(_REFUSAL)
