"""The kinds of harm that words can tell without a figure, and the tests that all such words share."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum

from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.ledger.abilities import FigureInSentence
from sheetgen.systems.d20.reading.ledger.harmless import is_included, is_itself, why_no_victim


class ThreatKind(Enum):
    """What words without a figure may do. The value is what a note calls it."""

    DAMAGE = "more damage"
    BETTER_HITS = "extra damage"
    ATTACK = "further attacks"
    ACTION = "further actions"
    BURNING = "burning"
    BLEEDING = "bleeding"
    LOSS = "hp loss"
    DEATH = "death"
    SUFFOCATION = "suffocation"
    FALL = "a fall"
    ALLIES = "more creatures"
    SPELL = "spells"
    ADVANTAGE = "advantage"


@dataclass(frozen=True)
class Speaker:
    """The creature whose text is read."""

    own_names: Collection[str] = ()
    """The words of its name."""
    chart_words: Collection[str] = ()
    """The last word of the name of each of its charts, in the singular."""


# "if it" or "whenever a foe", earlier in the clause
_SUPPOSED = regex(
    r"\b(?:if|when|whenever|while|after|before|unless|until|who|whose|time|once(?= it| the)|upon"
    r"|whether)\b"
    r"(?:(?! can | may | must | then | automatically |(?<=ed) (?:it|he|she) )[^,;:])*$"
)
# "bloodied the ogre makes", of "when bloodied the ogre makes", which has no comma
_MAIN_CLAUSE = regex(
    r" \w+(?<! and)(?<! or)(?<!damage)(?<!that)(?<!time) (?:it|he|she|the \w+) (?:also |then |immediately )?"
    r"(?:takes|deals|makes|attacks|rends|bites|loses|uses|casts)\b"
)
# "a creature that takes fire", before "damage"; but not "a creature that touches it takes the same"
_DESCRIBING = regex(
    r"(?:\b(?:creature|anyone|foe|enemy|target|spell|effect|attack|weapon|humanoid|abilitie)s? that"
    r"|\bor that)"
    r"(?: (?:would )?(?:takes?|deals?|makes?|uses?|loses?|drops?|is reduced)(?: [\w'-]+){0,3})?$"
)
# "cannot make an" or "without"
_DENIED = regex(
    r"(?:\b(?:cannot|not|never|no|nor|neither|without|unable to|instead of|rather than|immune to|prevents?)"
    r"|n't)\b(?: (?!and\b|but\b)[\w'-]+,?){0,5}$"
)
# "the troll", of "and the troll can"
_SUBJECT = regex(r"\b(?:the|this|an?) ((?:[\w'-]+ ){0,3}?[\w'-]+?)(?:'s)?(?: (?:can|then|also|is))*$")
# "trigger: the monk takes", up to its response
_TRIGGER = regex(r"\b(?:trigger|requirements?) ?[:—-](?:(?!response|effect)[^,;:—])*$")


def is_meant(setting: FigureInSentence) -> bool:
    """Whether the word says what happens, and not what is supposed, denied or counted already."""
    if _DESCRIBING.search(setting.before) or _TRIGGER.search(setting.before):
        return False
    supposed = _SUPPOSED.search(setting.before)
    if supposed and not _MAIN_CLAUSE.search(f"{supposed[0]} {setting.figure.text}"):
        return False
    return not (_DENIED.search(setting.before) or is_included(setting))


def is_about_itself(setting: FigureInSentence, speaker: Speaker) -> bool:
    """Whether the creature itself is the subject of the word."""
    subject = _SUBJECT.search(setting.before[-60:])
    if subject and is_itself(subject[1], speaker.own_names):
        return True
    pronoun = re.search(r"\b(?:it|he|she)\b(?= ?(?:\w+ ?){0,2}$)", setting.before[-30:])
    return bool(pronoun and why_no_victim(setting, f"{pronoun[0]} takes", speaker.own_names))
