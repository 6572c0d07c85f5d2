"""Multiattack, read from its prose into every routine that it allows.

`sentences` parses the text into the values of `statements`, and `outcome` works out the routines from those.
"""

import re

from sheetgen import limits
from sheetgen.problems import quoted, suggestion
from sheetgen.regexes import regex
from sheetgen.systems.d20.marks import Mark, Status
from sheetgen.systems.d20.reading.multiattack.outcome import OTHER_TARGETS, RoutineBuilder
from sheetgen.systems.d20.reading.multiattack.sentences import read_statements
from sheetgen.systems.d20.reading.multiattack.words import WordCursor
from sheetgen.systems.d20.reading.repertoire import KnownActions
from sheetgen.systems.d20.reading.result import ActionReading
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import plain

__all__ = ["OTHER_TARGETS", "is_multiattack", "may_be_multiattack", "read_multiattack"]

_LONGEST_TEXT = 1500
_REMEDY = 'Add a routine table with name = "Multiattack" and, for example, attacks = { bite = 1, claw = 2 }.'
# "Multi-attack (Hybrid Form Only)", "Mutliatack", "Extra Attack" or "Mehrfachangriff"
_NAME = regex(
    r"mu[li]{0,2}t[li]{0,2}[- ]?at{1,3}(?:a?c?k|aque|acco)|(?:extra|multiple) attacks?(?: ?\(|\W*$)"
    r"|mehrfachangriff|at+aques? m[uú]lti",
    re.I,
)
# "Attacks" or "Full Attack"
_LOOSE_NAME = regex(r"(?:attacks|(?:full|double|triple) attack|attack (?:routine|action))\W*$", re.I)
# "Multiattack - ", in the text of an action that has no name
_HEADING = regex(r"multi[- ]?attack(?: ?\([^()]{1,60}\))? ?[-—:.] ?", re.I)
# "The monk makes three fist attacks", there
_OPENING = regex(r"[^.,:—]{1,40} makes (?:two|three|four|five|[2-5]) [^.,]{0,30}\battacks\b", re.I)
# "+5" or "1d8"
_OWN_NUMBERS = regex(r"\+ ?[0-9]|[0-9]d[0-9]")


def is_multiattack(name: str) -> bool:
    """Whether an action of that name is a round of the creature's other actions."""
    return bool(_NAME.match(plain(name)))


def may_be_multiattack(name: str, text: str) -> bool:
    """Whether an action with no name, or one such as "Attacks", is a round, and not an attack in itself."""
    if name:
        is_likely = bool(_LOOSE_NAME.match(plain(name)))
    else:
        is_likely = bool(_HEADING.match(plain(text)) or _OPENING.match(plain(text)))
    return is_likely and not _OWN_NUMBERS.search(text)


def read_multiattack(passage: Passage, repertoire: KnownActions) -> ActionReading:
    """Every routine that the text allows, the highest mean first, or else a message.

    Where all that it uses is left out, such as two rays that need no roll to hit, its routine has no attacks.
    """
    if heading := _HEADING.match(passage.text):
        passage = passage.part(heading.end())
    try:
        if len(passage.text) > _LONGEST_TEXT or len(repertoire.names) > limits.ATTACKS:
            raise UnreadError("it is too long, or the creature has too many actions")
        words = WordCursor.of(passage, repertoire)
        outcome = RoutineBuilder(words, read_statements(words))
        routines = outcome.routines()
        if not (routines or outcome.unknown):
            raise UnreadError("it names no attacks")
    except UnreadError as error:
        spans = passage.spans(0, len(passage.text))
        return ActionReading(
            unread=(f"cannot read the Multiattack {quoted(passage.text)}: {error}. {_REMEDY}",),
            marks=tuple(Mark(span, Status.UNREAD, str(error)) for span in spans),
        )

    unread = []
    for name in outcome.unknown[:1]:
        remedy = suggestion(name, repertoire.names) or f" {_REMEDY}"
        unread.append(f"Multiattack names {quoted(name)}, but no action has that name.{remedy}")
    for sentence in outcome.unread[:1]:
        unread.append(f"cannot read the Multiattack past its first attacks: {quoted(sentence)}. {_REMEDY}")
    return ActionReading(routines, unread=tuple(unread), marks=outcome.marks(bool(routines)))
