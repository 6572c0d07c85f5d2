"""Splits prose into named features: the traits or actions of 5e, and the special abilities of Pathfinder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sheetgen.importers.formats.text.leads import Lead, bold_lead, plain_lead, starts_spell_list
from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.wrapping import Wrapping, ends_sentence
from sheetgen.importers.markup import without_emphasis
from sheetgen.regexes import regex

# How far into a feature to look for "one of the following".
_LINES_TO_ANNOUNCE_OPTIONS = 10

# "Web (3/Day, or 4/Day in"
_NAME_WITH_OPEN_NOTE = regex(r"[^.:()]{1,60}\([^()]{0,100}")
# "Web (Recharge 6)." or "Bite. Melee Weapon Attack:", which are names even if the others are in bold
_SURE_NAME = regex(r"[^.:()]{1,60}+(?:\((?:Recharge|[0-9]/)|\. (?:Melee|Ranged) [\w ]{0,20}Attack)")
# "Poison (Ex) Bite—injury; save Fort DC 14"
_TYPED_ABILITY = regex(
    r"(?P<name>[^.:;()]{1,70}+(?:\([^()]{1,40}+\) ?)??\((?:Ex|Su|Sp)\b[^()]{0,20}+\))[:.]? ?(?P<text>.*)",
    re.I,
)
# "Bog Stride The hulk moves freely", "Darkvision (60 feet) It sees" or "Power Attack -2/+4 You can"
_UNTYPED_ABILITY = regex(
    r"(?P<name>[A-Z][\w'’-]++ (?:(?:of |to |the |and |vs\. )*+[A-Z][\w'’-]++ ){0,4}?"
    r"(?:[+-]?[0-9][\w/+-]*+ )?(?:\([^()]{1,60}+\) ){0,3}+)"
    r"(?P<text>(?:An?|The|All|As|When|Whenever|While|If|Once|Any|Each|Its?|You|Your|This|They|She|He|Can|See"
    r"|Gain|Add|Use|Make|Take|Deal|Roll|Choose|Select|On|At|For|In|Creatures|Allies|Foes) [a-z0-9+].*)"
)
# "Darkvision (60 feet) Sees in the dark" or "Sure Feet +2 on checks"
_NOTED_ABILITY = regex(
    r"(?!An? |The |In |If |When )(?P<name>[A-Z][\w'’-]++(?: (?:of |to |the )*+[A-Z][\w'’-]++){0,4}+"
    r"(?:(?: \([^()]{1,60}+\)){1,3}+|(?= \+[0-9]))):? (?P<text>[A-Z+].*)"
)
# "Steady Hand Reroll one check"
_LISTED_ABILITY = regex(
    r"(?!An? |The |In |If |When )(?P<name>(?:[A-Z][\w'’-]++ ){1,4})(?P<text>[A-Z][a-z]++ [a-z].*)"
)
# The line "Frightful", above "Presence (Ex) The dragon..."
_START_OF_SPLIT_NAME = regex(r"(?:[A-Z][a-z]++ ?){1,2}")


@dataclass
class _Feature:
    """A feature whose lines are being gathered."""

    name: str
    lines: list[Line] = field(default_factory=list)
    is_list_item: bool = False
    lists_spells: bool = False


def split_fifth_features(lines: Sequence[Line], wrapping: Wrapping) -> list[tuple[str, str]]:
    """The (name, text) of each trait or action under one heading of a 5e stat block.

    Text before the first name, such as a legendary preamble, has an empty name.
    """
    lines = _join_split_notes(lines, wrapping)
    uses_bold = any(bold_lead(line) for line in lines)
    features = [_Feature("")]
    previous = None
    for line in lines:
        lead = bold_lead(line)
        if lead is None and (line.after_gap or not uses_bold or _SURE_NAME.match(line.plain)):
            lead = _plain_lead_after(previous, line, wrapping, uses_bold, features[-1].lists_spells)
        _add_fifth_line(features, line, lead)
        previous = line
    return _names_and_texts(features, wrapping)


def split_special_abilities(lines: Sequence[Line], wrapping: Wrapping) -> list[tuple[str, str]]:
    """The (name, text) of each Pathfinder special ability. Text before the first name has an empty name."""
    features = [_Feature("")]
    previous = None
    for line in lines:
        has_untyped = bool(features[-1].name) and not _TYPED_ABILITY.match(features[-1].name)
        lead = _ability_lead(previous, line, wrapping, has_untyped)
        if lead is None:
            features[-1].lines.append(line)
        else:
            name = lead.name
            if previous and _START_OF_SPLIT_NAME.fullmatch(previous.plain):
                start_of_name = features[-1].lines.pop()
                name = f"{start_of_name.plain} {name}"
            features.append(_Feature(name, [replace(line, text=lead.text, bullet=False)]))
        previous = line
    return _names_and_texts(features, wrapping)


def starts_typed_ability(line: Line) -> bool:
    """Whether a line opens with a name that is marked (Ex), (Su) or (Sp)."""
    return bool(_TYPED_ABILITY.match(line.plain))


def _names_and_texts(features: list[_Feature], wrapping: Wrapping) -> list[tuple[str, str]]:
    pairs = []
    for feature in features:
        if feature.name or feature.lines:
            pairs.append((feature.name, wrapping.paragraphs(feature.lines)))
    return pairs


def _join_split_notes(lines: Sequence[Line], wrapping: Wrapping) -> list[Line]:
    """Joins a name to the rest of its note: "Web (3/Day, or 4/Day in" and "Lair). The..."."""
    joined: list[Line] = []
    for line in lines:
        is_set_apart = line.after_gap or line.bullet
        if joined and not is_set_apart and _NAME_WITH_OPEN_NOTE.fullmatch(joined[-1].plain):
            text = wrapping.join(joined[-1].text, line.text)
            joined[-1] = replace(joined[-1], text=text, plain=without_emphasis(text))
        else:
            joined.append(line)
    return joined


def _plain_lead_after(
    previous: Line | None, line: Line, wrapping: Wrapping, uses_bold: bool, in_spell_list: bool
) -> Lead | None:
    """A lead that is not in bold. The less the line above looks finished, the more it takes to be one."""
    if previous is None:
        return plain_lead(line, may_start=True, strict=uses_bold)
    after_stop = line.after_gap or line.bullet or ends_sentence(previous.plain)
    after_full_line = wrapping.is_full(previous, line)
    return plain_lead(
        line,
        # A row of spells ends with no full stop.
        may_start=after_stop or in_spell_list or not after_full_line,
        strict=uses_bold or after_full_line or not after_stop,
    )


def _add_fifth_line(features: list[_Feature], line: Line, lead: Lead | None) -> None:
    """Starts a new feature with the line, or adds it to the last."""
    current = features[-1]
    is_in_list_of_current = line.bullet and bool(current.name) and not current.is_list_item
    if lead and _is_option_of(current, lead.name):
        text = f"**{lead.name.rstrip('.:')}.** {lead.text}"
        current.lines.append(replace(line, text=text, after_gap=True))
    elif lead and not is_in_list_of_current:
        feature = _Feature(lead.name, is_list_item=line.bullet)
        if lead.text:
            feature.lines.append(replace(line, text=lead.text, bullet=False, heading=0))
        features.append(feature)
    elif starts_spell_list(line.plain):
        current.lines.append(replace(line, bullet=True))
        current.lists_spells = True
    else:
        current.lines.append(line)


def _is_option_of(parent: _Feature, name: str) -> bool:
    """Whether a name is one of the choices that a feature offers.

    "Fire Breath" stays inside "Breath Weapons (Recharge 5-6)", whose limit it shares.
    """
    if " " not in name:
        return False
    last_word = name.rstrip(".: ").rpartition(" ")[2]
    parent_name = parent.name.partition("(")[0]
    # For "Sleep Ray", the "Rays" of "Eye Rays"
    if not re.search(rf"\b{re.escape(last_word)}s?\b", parent_name):
        return False
    return any("following" in line.plain for line in parent.lines[:_LINES_TO_ANNOUNCE_OPTIONS])


def _ability_lead(previous: Line | None, line: Line, wrapping: Wrapping, has_untyped: bool) -> Lead | None:
    """The lead of a line that starts a special ability. One with no (Ex) or (Su) must start a paragraph.

    If the ability above `has_untyped` name, as in Hero Lab's lists, it takes less to be believed.
    """
    found = None
    if not (wrapping.has_capitals and line.plain[:1].islower()):
        found = _TYPED_ABILITY.match(line.plain)
    starts_paragraph = previous is None or not wrapping.continues(previous, line)
    if not found and starts_paragraph and not line.bullet:
        found = _UNTYPED_ABILITY.match(line.plain) or _NOTED_ABILITY.match(line.plain)
        if not found and has_untyped:
            found = _LISTED_ABILITY.match(line.plain)
    if not found:
        return None

    name = found["name"]
    # "**Poison (Ex):** ", after which the text can keep its own emphasis
    if bold_name := re.match(rf"\*{{1,3}}{re.escape(name.strip())}[:.]?\*{{1,3}}[:.]? ?", line.text):
        return Lead(name, line.text[bold_name.end() :])
    return Lead(name, found["text"])
