"""Where an ability's name ends. No full stop marks it, so title case and what follows it must."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from sheetgen.importers.editions.phrases import SIZES
from sheetgen.importers.formats.text.second_edition.costs import COST
from sheetgen.regexes import regex

_MOST_WORDS = 9
_SMALL_WORD = "a|an|and|as|at|by|for|from|in|into|of|on|or|the|through|to|upon|vs\\.|with|&"
# "Self-Repair", "Hag's" or "Charge!"
_CAPITALIZED = r"[^\W\d_a-zà-ÿ][\w'’/-]*+!?"
# "Attack of Opportunity", or "Swamp Stride A" with the first word of its text
_TITLE = regex(rf"{_CAPITALIZED}(?:,? (?:(?:{_SMALL_WORD}) ){{0,3}}{_CAPITALIZED}){{0,{_MOST_WORDS}}}")

DEGREE = r"(?:Critical )?(?:Success|Failure)"
# "Trigger" or "Stage 2", which head a part of an ability
SUBHEAD = regex(
    rf"(?:{DEGREE}|Trigger|Effect|Requirements?|Prerequisites?|Frequency|Saving Throw|Onset"
    r"|Maximum Duration|Stage(?= [0-9])|Heightened(?= \()|DC(?= [0-9]))(?![\w-])"
)
# "When", or "Large or smaller", which start a sentence far more often than they go on with a name
_OPENER = regex(
    r"(?:An?|The|This|These|That|Its?|They|Their|He|His|She|Her|You|Your|If|When|Whenever|While|Once|Each"
    r"|Every|Any|All|As|At|After|Before|During|Until|Unless|Upon|On|In|For|By|With|Because|Although|Though"
    rf"|(?:{SIZES})(?= or |,))(?![\w'’-])|{SUBHEAD.pattern}"
)
# " (aura, fear) 30 feet", but not " (see below) and"
_TRAITS = regex(r" ?\((?!see )[A-Za-z][A-Za-z ,'’-]{1,200}\)(?:;|$| ?[A-Z0-9\[])")
# " 30 feet" or " +2"
_FIGURE = regex(r" [+–-]?[0-9]")


class Sign(Enum):
    """What shows that some words are a name."""

    SURE = auto()
    """A cost, traits or the start of a sentence follows them."""
    ALONE = auto()
    """Nothing follows them, or only a figure."""
    WEAK = auto()
    """Small letters follow, so the last capital may start a sentence, or all may be a part of one."""


@dataclass(frozen=True)
class LeadingName:
    """The words in title case that start a paragraph."""

    words: str
    sign: Sign


def name_at_start(text: str) -> LeadingName | None:
    """The name that the text may start with. A weak one may still have the first word of a sentence."""
    title = _TITLE.match(text)
    if not title:
        return None
    rest = text[title.end() :]
    if COST.match(rest.lstrip()):
        return LeadingName(title[0], Sign.SURE)
    if SUBHEAD.match(text):
        return None
    for space in re.finditer(" ", title[0]):
        # In "On the Prowl The cat", the first opener is a part of the name.
        if _OPENER.match(text, space.end()):
            words = without_last_word(text[: space.end() + 1])
            # "Buck DC 15" is an ability, but "Will DC 15" may be a part of any sentence.
            sign = Sign.ALONE if text.startswith("DC ", space.end()) else Sign.SURE
            return LeadingName(words, sign) if words and not _OPENER.fullmatch(words) else None
    if _TRAITS.match(rest):
        return LeadingName(title[0], Sign.SURE)
    if _OPENER.match(text):
        return None
    if not rest or _FIGURE.match(rest):
        return LeadingName(title[0], Sign.ALONE)
    return LeadingName(title[0], Sign.WEAK) if " " in title[0] and rest != "." else None


def without_last_word(title: str) -> str:
    """The words before the last, or nothing if the last cannot start a sentence, as after "of"."""
    words = title.split()[:-1]
    return " ".join(words) if words and not words[-1].islower() and not words[-1].endswith(",") else ""
