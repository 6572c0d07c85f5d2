"""Finding the figures in a text, with no regard to what its sentences mean."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from sheetgen.regexes import regex
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES


class FigureKind(StrEnum):
    """What sort of figure it is. Each value names a group of the pattern."""

    DICE = "dice"
    FLAT = "flat"
    """A plain number of damage, or of hit points lost."""
    DC = "dc"
    BONUS = "bonus"
    DIE = "die"
    """The word "die" or "dice"."""
    WORDS = "words"
    """Damage with no number, such as "double damage"."""
    COUNT = "count"
    """A number of attacks."""


@dataclass(frozen=True)
class Figure:
    """The characters from `start` up to `end` of a text, which may bear on a fight."""

    kind: FigureKind
    start: int
    end: int
    text: str
    """In lower case. A number has no spaces: "2d6+3"."""
    average: int | None = None
    """The 10 of "10 (2d6 + 3)"."""


_TYPE = "|".join(DAMAGE_TYPES)
_GAP = " {1,4}"
_NUMBER = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[0-9]{1,2}"
_PATTERNS = {
    # "10 (2d6 + 3", "1W6", "2 d 6" or "d%". The "+1d6" of "1d8+1d6" is a figure of its own.
    FigureKind.DICE: (
        r"(?:(?P<average>[0-9]{1,4}) {0,3}\( {0,3})?"
        r"(?P<dice>(?:[0-9]{1,9}(?: ?[dw] ?|[ktкд])|[dw])(?:[0-9]++|%)"
        r"(?: {0,3}[+-] {0,3}[0-9]++(?! ?[dw] ?[0-9]))?)"
    ),
    # "DC 15"
    FigureKind.DC: r"dc[ :]{0,4}(?P<dc>[0-9]++)",
    # "5 fire", "5 points of damage", "10 hp", "five cold damage", "takes 3 more" or "adds 2 to its damage"
    FigureKind.FLAT: (
        rf"(?P<flat>(?:{_NUMBER})(?= (?:points? of )?(?:(?:{_TYPE}) )?damage\b(?! (?:di|type|roll)))"
        r"|(?:(?<=takes )|(?<=loses )|(?<=deals )|(?<=bleeds for ))[0-9]++"
        r"(?= (?:more|ongoing|extra|at|each|every|per|if)\b|[.,;](?![0-9]))"
        r"|(?:(?<=adds )|(?<=add ))[0-9]++(?= to (?:[a-z]{1,9} ){0,3}damage)"
        r"|(?:(?<=damage increases by )|(?<=damage by ))[0-9]++"
        rf"|[0-9]++(?={_GAP}(?:(?:hit )?points? of |or more |extra |additional |ongoing )?"
        r"(?:(?:(?!hal[fv])[a-z]{3,15} )?(?:damage|dmg)|hp|hit points?"
        rf"|(?:{_TYPE}|bleed)"
        r"(?! (?!(?:and|plus|or|per|on|if|at|to|each|every|when|until|energy)\b)[a-z]))\b))"
    ),
    # "one more damage die", "an extra die" or "dice", but not "they die"
    FigureKind.DIE: (
        r"(?P<die>dice"
        r"|(?:an?|one|extra|additional|more|another|damage|weapon|second|bonus|hit|the|that) die)\b"
    ),
    # "double damage", "takes fire damage equal to", "critical hit on a roll", "or drop to 0 hit points"
    FigureKind.WORDS: (
        r"(?P<words>(?:double[sd]?|triple[sd]?|twice|maximum|extra|additional)"
        r"(?: (?:the|its|his|her|their|normal|usual|as much)){0,2}(?: [a-z]{3,12})? damage"
        r"|damage is (?:doubled|tripled)"
        r"|(?:takes?|deals?|suffers?|loses?)(?: [a-z]{1,12}){0,3} (?:damage|hit points|hp) equal to"
        r"|(?:critical hits?|crits?) on (?:an? )?(?:roll|natural 1[0-9]|1[0-9])|(?:save|throw) or die"
        r"|is (?:automatically )?a critical hit"
        r"|(?:or|failure:? {1,4}[a-z ]{0,30}|fail[a-z ]{0,20}, [a-z ]{0,20}) ?"
        r"(?:drops?|(?:be|is) reduced) to 0 hit points)\b"
    ),
    # "makes two claw attacks", "another attack", "attacks twice" or "attack with it once more"
    FigureKind.COUNT: (
        rf"(?P<count>(?:(?:makes?|making) (?:up to )?(?:an?|{_NUMBER})"
        rf"|(?!one)(?:{_NUMBER})|another|(?:an|one) (?:extra|additional|more))"
        r"(?: (?!(?:an?|the|of|to|on|with|from|by|for|or|if|against|feet|ft|its|bonus|penalty|damage) )"
        r"[a-z][a-z'-]{0,20}){0,3} attacks?(?! rolls?\b)"
        r"|makes? a (?:second|third|fourth)(?=[.,]| one)|an (?:extra|additional) (?:action|turn)"
        r"|(?:attacks?|strikes?|uses)(?: [a-z'-]{1,20}){0,4}? "
        r"(?:twice|thrice|again|once more|a second time|(?:two|three|four|five|six|[2-9]) times))\b"
    ),
}
# A signed number is a figure unless it ends a range ("5-6") or starts dice ("+1d6").
_BONUS = r"(?P<bonus>(?:\+ ?|(?<![\w)])-)[0-9]++)(?! ?[dw] ?[0-9])"
# How the patterns can start, such as "2", "d6" or "tak". A search is quicker for testing this first.
_OPENING = (
    r"[0-9]|a(?:n? |dditional|nother|ttack)|bonus die|crit|d(?:[0-9%c]|ice|amage|ouble|eal)"
    r"|e(?:xtra|ight|leven)|f(?:our|ive|ail)|hit die|is a|lose|m(?:ore|aximum|ak)|nine|o(?:ne|r ?[dbi])"
    r"|s(?:ix|even|econd die|uffer|ave or|trike)|t(?:w[oie]|hree|en|he die|hat die|riple|ake|hrow or)|uses"
    r"|w(?:[0-9%]|eapon die)"
)
_FIGURE = regex(rf"(?<!\w)(?={_OPENING})(?:{'|'.join(_PATTERNS.values())})|{_BONUS}")


def find_figures(text: str, start: int, end: int) -> Iterator[Figure]:
    """The figures in a stretch of text that `flatten` gave, in order."""
    for found in _FIGURE.finditer(text, start, end):
        kind = FigureKind(str(found.lastgroup))
        words = found[kind]
        if kind in (FigureKind.DICE, FigureKind.BONUS):
            words = words.replace(" ", "")
        average = None
        if found["average"]:
            average = int(found["average"])
        yield Figure(kind, *found.span(kind), words, average)
