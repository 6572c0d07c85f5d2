"""Tells whether a line of a 5e stat block opens with the name of a trait or an action."""

import re
from dataclasses import dataclass

from sheetgen.importers.formats.text.lines import Line
from sheetgen.regexes import regex

_MOST_WORDS_IN_NAME = 8
_MOST_WORDS_IN_SHORT_NAME = 3

# "***Keen Smell.*** The wolf has advantage..."
_BOLD_LEAD = regex(
    r"\*{2,3}+ ?(?P<name>[^*]{1,150}+(?:\*[^*]{1,80}+\*[^*]{0,80}+)??)\*{2,3}+ ?[.:]? ?(?P<text>.*)"
)
# "Fire Breath (Recharge 5-6). The dragon exhales..." or "Charge! The boar..."
_PLAIN_LEAD = regex(
    r"(?P<name>(?:Variant: )?[^.:!?()]{1,60}+(?:\([^()]{1,120}+\) ?){0,3}+)"
    r"(?:[.:]|(?P<mark>[!?]))(?: (?P<text>.*)|$)"
)
# "Multiattack - The monk makes..." or "Flurry (3/day)—The monk..."
_DASHED_LEAD = regex(
    r"(?P<name>[^.:!?(),—–]{1,60}?(?: ?\([^()]{1,120}+\)){0,3})(?: (?:--?|[–—]) |—(?=[A-Z+]))(?P<text>.+)"
)
# "At will: fog cloud", "3/day each: fly" or "1st level (4 slots): shield"
_SPELL_LIST = regex(
    r"(?:at[ -]will|constant|cantrips|rituals|[0-9]{1,2}e? ?/ ?[a-z ]{3,20}"
    r"|[0-9](?:st|nd|rd|th)[-–\w ]{0,20}) ?(?:\([^()]{0,60}\))? ?:",
    re.I,
)
# "Hit:", "First Failure:" or "Melee Weapon Attack:", which look like names and are not
_LABEL_INSIDE_TEXT = regex(
    r"(?:hit|miss|hit or miss|(?:\w+ )?failures?\b.*|success|trigger|response|legendary action uses"
    r"|\w+ saving throw|(?:melee|ranged?)(?: or ranged)?(?: \w+)? attack(?: roll)?)[.:]?",
    re.I,
)
# "Melee Weapon Attack: +4 to hit" or "Dexterity Saving Throw: DC 12"
_ATTACK = regex(r"(?:melee|ranged?)(?: or ranged)?(?: \w+)? attack(?: roll)?[:.]|\w+ saving throw:", re.I)
# The "+1 " of "+1 Longsword", or the "2-" of "2-Headed Bite"
_NUMBER_BEFORE_NAME = regex(r"^\+[0-9] |^[0-9]++-(?=[A-Z])")
# The "of" and "the" of "Wrath of the Storm", or the "x2" of "Claw x2": a title leaves them in lower case
_SMALL_WORD = regex(r"an?|and|a[st]|by|de|for|from|in|into|o[fnr]|the|to|upon|vs|with(?:in|out)?|x[0-9]")
# The first word of "It flees." or "Afterward, it sleeps."
_FIRST_WORD_OF_SENTENCE = regex(
    r"an?|the[ny]?|its?|i[fn]|on|each|any|this|that|these|s?he|a[st]|when|while|once|for|see|roll|no|all"
    r"|otherwise|half|dc|.*,",
    re.I,
)
# "A ferryman who was never paid." or "This hulk of mud and", but not "The Sword of Kings +1"
_FLAVOR = regex(
    r"(?:An?|The|This|These|Its?|He|She|They|His|Her|You|Your|We|I)(?: [A-Za-z'’,-]++)? [a-z'’,-]++ [a-z]"
    r"|[\"“][A-Z].* .* |[A-Z][a-z'’,]++(?: [a-z'’,-]++){3,}[.!?]"
)


@dataclass(frozen=True)
class Lead:
    """The name that opens a trait or an action, and the text after it on the same line."""

    name: str
    text: str


def starts_feature(line: Line) -> bool:
    """Whether a line, taken by itself, looks like the start of a trait or an action."""
    return bool(bold_lead(line) or plain_lead(line, may_start=True, strict=False))


def is_flavor(line: Line) -> bool:
    """Whether a line among the statistics opens a sentence or a quotation, and so is none of them."""
    return not line.bullet and bool(_FLAVOR.match(line.plain))


def starts_spell_list(text: str) -> bool:
    """Whether the text is one row of a caster's spells, such as "At will: fog cloud"."""
    return bool(_SPELL_LIST.match(text))


def bold_lead(line: Line) -> Lead | None:
    """The lead of a line that opens with a name in bold."""
    found = _BOLD_LEAD.match(line.text)
    if not found:
        return None
    name = found["name"].replace("*", "")
    if _is_label_inside_text(name.strip()):
        return None
    # In "**Bite. Melee Attack Roll:** +4" the bold runs on past the name.
    first, _, rest = name.partition(". ")
    opening = rest.rstrip(":_ ") + ":"
    if _ATTACK.fullmatch(opening):
        return Lead(first, f"{opening} {found['text']}")
    return Lead(name, found["text"])


def plain_lead(line: Line, *, may_start: bool, strict: bool) -> Lead | None:
    """The lead of a line whose name is not in bold, and so can only be told from a sentence by its words.

    Unless `may_start`, the line above seems to run on into this one, and only an attack is believed.
    `strict` wants a name in title case, with text or a note in parentheses after it.
    """
    lead = _lead_before_stop(line, may_start=may_start, strict=strict)
    dashed = _DASHED_LEAD.match(line.plain)
    if not dashed or _is_label_inside_text(dashed["name"]):
        return lead
    # The dash of "Bite - Wolf Form Only. Melee Weapon Attack:" is a part of the name.
    if lead and lead.text and not _ATTACK.match(dashed["text"]):
        return lead
    if _is_name(dashed["name"], dashed["text"], may_start=may_start, strict=True):
        return Lead(dashed["name"], dashed["text"])
    return lead


def _lead_before_stop(line: Line, *, may_start: bool, strict: bool) -> Lead | None:
    found = _PLAIN_LEAD.match(line.plain)
    if not found or _is_label_inside_text(found["name"].strip()):
        return None
    name = found["name"].strip() + (found["mark"] or "")
    text = found["text"] or ""
    if not _is_name(name, text, may_start=may_start, strict=strict):
        return None

    # The text keeps its emphasis, if the name can be cut off the line as it was typed.
    # "*Bite.* " or "*Bite*: "
    if italic_name := re.match(rf"\*{re.escape(name)}[.:]?\*[.:]? ?", line.text):
        return Lead(name, line.text[italic_name.end() :])
    name_as_typed = found[0].removesuffix(text)
    if line.text.startswith(name_as_typed):
        return Lead(name, line.text.removeprefix(name_as_typed))
    return Lead(name, text)


def _is_label_inside_text(name: str) -> bool:
    return bool(_LABEL_INSIDE_TEXT.fullmatch(name)) or starts_spell_list(f"{name.rstrip(':')}:")


def _is_name(name: str, text: str, *, may_start: bool, strict: bool) -> bool:
    """Whether the words before a line's first stop are a name, and not a short sentence."""
    before_note = name.partition("(")[0]
    words = _NUMBER_BEFORE_NAME.sub("", before_note).split()
    if not words or len(words) > _MOST_WORDS_IN_NAME or not words[0][0].isalpha():
        return False
    has_capital = words[0][0].isupper()
    is_title = has_capital and all(map(_fits_title, words))
    is_short = len(words) <= _MOST_WORDS_IN_SHORT_NAME and not _FIRST_WORD_OF_SENTENCE.fullmatch(words[0])

    if (is_title or is_short) and _ATTACK.match(text):
        # "effect. Wisdom Saving Throw:" is the end of a wrapped sentence.
        is_save = "Saving Throw" in text.partition(":")[0]
        return has_capital or (may_start and not is_save)
    if not may_start:
        return False
    if strict:
        return is_title and (bool(text) or "(" in name)
    # "Keen smell. It sniffs."
    is_sentence_case = is_short and has_capital and text[:1].isupper()
    return is_title or is_sentence_case


def _fits_title(word: str) -> bool:
    """Whether a name in title case could have this word."""
    if word[0].islower() or word[0].isdigit():
        return bool(_SMALL_WORD.fullmatch(word))
    return True
