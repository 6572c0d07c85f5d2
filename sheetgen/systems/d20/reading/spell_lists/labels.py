"""The labels that start the rows of a list: "3rd level (2 slots):", "2nd (4/day)—" and "At will:"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sheetgen.numbers import ordinal
from sheetgen.regexes import regex
from sheetgen.source.brackets import mask_brackets
from sheetgen.systems.d20.reading.spell_lists.cleaning import DASHES, one_line
from sheetgen.systems.d20.spells.lists import SpellGroup

_ORDINAL = r"(?:st|nd|rd|th)"
_PERIOD = (
    r"(?:(?:short\sor\slong|short|long)\srest|rest|day|night|week|month|year|century|hour|minute|encounter"
    r"|round|turn)"
)
# "3/day each", "1 per week", or the "2e/Day Each" of some converters
_RATE = (
    rf"(?P<count>[0-9]{{1,2}})(?P<e>e)?(?:\s?/\s?|\s(?:times?\s)?per\s)(?P<period>{_PERIOD})"
    r"(?:,?\s(?P<sharing>each|total|shared))?"
)
# "Cantrips", "1st-5th level", "Level 2" or "3rd"
_LEVEL = (
    r"(?P<cantrips>cantrips?|orisons?|knacks)|level\s(?P<number>[0-9])(?:\sspells)?"
    rf"|(?:(?P<lowest>[1-9]{_ORDINAL})(?:[\s-]level)?(?:\s?[{DASHES}]\s?|\sto\s))?"
    rf"(?P<level>[0-9])(?P<ending>{_ORDINAL})?(?P<word>[\s-]level(?:\sspells)?)?"
)
# "At will", "12 PE" or "7 rounds/day": there are no uses to count.
_UNCOUNTED = (
    rf"at[\s-]will(?!-o['’])|constant|rituals?|recharge\s[1-6](?:[{DASHES}]6)?"
    rf"|[0-9]{{1,3}}\s(?:PE|charges?|legendary\sactions?"
    rf"|(?:rounds?|minutes?|hours?)\s?/\s?{_PERIOD})(?:\seach)?"
)
# "2nd (4/day)—". Text that has lost its line breaks may have no space before a label.
_LABEL = regex(
    rf"(?<![0-9/+])(?:{_RATE}|(?P<uncounted>{_UNCOUNTED})|{_LEVEL})(?![^\W_])"
    r"(?:(?::(?= \([^()]{0,20}\):))?\s?\((?P<bracket>[^()]{0,80})\))?"
    rf"(?P<separator>\s?(?::|[{DASHES}]{{1,2}}(?!level|[0-9]+(?:{_ORDINAL}|\b))))?",
    re.I,
)
# "4 slots", "4/day", "2 5th-level slots" or "4"
_SLOTS = regex(
    rf"(?P<count>[0-9]{{1,2}})(?: ?/ ?day| per day"
    rf"|(?: (?P<level>[1-9]){_ORDINAL}[ -]level)?(?: spell)? ?slots?|$)",
    re.I,
)
_AT_WILL = regex(r"at[ -]will", re.I)  # "at-will"
# What may stand before a label on its line: "- "
_LINE_START = regex(r"(?:^|\n)(?:[•·*+>–—-] ?)?\Z")
# " detect magic", after a label whose colon is missing, but not " and has"
_FIRST_SPELL = regex(r" (?!(?:and|or|as|but|it|the|with|without)\b)[a-z]", re.I)


@dataclass(frozen=True)
class RowLabel:
    """Where a label stands in a text, and its row as yet without spells."""

    start: int
    end: int
    group: SpellGroup


def labels_in(text: str, *, is_list: bool = False) -> Iterator[RowLabel]:
    """Each label of a cleaned text, outside brackets. In a sure list, "1—" and a bare "At will" count too."""
    # By lines, so that a bracket that is never closed hides no more than its own row.
    masked = "\n".join(map(mask_brackets, text.split("\n")))
    for found in _LABEL.finditer(text):
        start = found.start()
        starts_line = bool(_LINE_START.search(text, max(0, start - 3), start))
        if masked[start] != "#" and _is_label(found, starts_line and is_list):
            yield RowLabel(start, found.end(), _group(found))


def group_of_label(words: str) -> SpellGroup | None:
    """The group, with no spells, of words that are a label and no more, such as "At will"."""
    found = _LABEL.fullmatch(f"{words.rstrip(':.')}:")
    if found and _is_label(found, is_expected=False):
        return _group(found)
    return None


def _is_label(found: re.Match[str], is_expected: bool) -> bool:
    bracket = found["bracket"] or ""
    is_level = not found["count"] and not found["uncounted"]
    if found["level"] and not (found["ending"] or found["word"]):
        has_uses = bool(_AT_WILL.match(bracket) or "/day" in bracket)
        return bool(found["separator"]) and (is_expected or has_uses or found["level"] == "0")
    if found["separator"]:
        return True
    if is_level:
        return "slot" in bracket or (is_expected and bool(_SLOTS.match(bracket) or _AT_WILL.match(bracket)))
    return is_expected and bool(_FIRST_SPELL.match(found.string, found.end()))


def _group(found: re.Match[str]) -> SpellGroup:
    bracket = one_line(found["bracket"] or "")
    if found["count"]:
        group = _rate_group(found)
    elif found["uncounted"]:
        words = one_line(found["uncounted"]).lower()
        group = SpellGroup(_AT_WILL.sub("at will", words).replace(" pe", " PE"), ())
    else:
        group, bracket = _level_group(found, bracket)
    if bracket:
        return replace(group, label=f"{group.label} ({bracket})")
    return group


def _rate_group(found: re.Match[str]) -> SpellGroup:
    count = int(found["count"])
    period = one_line(found["period"]).lower()
    label = f"{count}/{period}"
    if period in ("round", "turn") or count == 0:
        return SpellGroup(label, ())
    if (found["sharing"] or "each").lower() == "each":
        return SpellGroup(label, (), uses_each=count)
    return SpellGroup(f"{label} {found['sharing'].lower()}", (), shared_uses=count)


def _level_group(found: re.Match[str], bracket: str) -> tuple[SpellGroup, str]:
    """The group, and the bracket if the group does not carry all of it."""
    level = int(found["level"] or found["number"] or 0)
    label = (found["cantrips"] or (ordinal(level) if level else "0")).lower()
    if found["lowest"]:
        label = f"{found['lowest'].lower()}-{label}"
    if level == 0 and _AT_WILL.fullmatch(bracket):
        return SpellGroup(label, (), level), ""
    slots = _SLOTS.match(bracket)
    if not slots:
        return SpellGroup(label, (), level), bracket
    slot_level = int(slots["level"] or level)
    if slots.end() == len(bracket) and slot_level == level:
        bracket = ""
    return SpellGroup(label, (), slot_level, shared_uses=int(slots["count"])), bracket
