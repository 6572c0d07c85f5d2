"""One 5e stat block, in 2014 or 2024 wording: a header, and then sections of traits and actions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.formats.text.attack_table import reword_tables
from sheetgen.importers.formats.text.features import split_fifth_features
from sheetgen.importers.formats.text.fifth_header import Header
from sheetgen.importers.formats.text.leads import starts_feature
from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.wrapping import Wrapping, ends_sentence
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.vocabulary import ACTION_KEYS

# Sections that our format lacks. Their titles are kept, inside the nearest that it has.
_BORROWED_SECTIONS = {"villainactions": "legendary_action", "regionaleffects": "lair_action"}
# Our key for each section, by its title in loose form.
_SECTIONS = {
    **dict.fromkeys(["traits", "specialtraits", "specialabilities", "features"], "trait"),
    **{loose_form(f"{key}s"): key for key in ACTION_KEYS},
    # "Reaction" is a title as much as "Reactions" is, but a bare "Action" is not.
    **{loose_form(key): key for key in ACTION_KEYS if key != "action"},
    **dict.fromkeys(["attacks", "weapons"], "action"),
    **_BORROWED_SECTIONS,
    **dict.fromkeys(["description", "lore"], "description"),
}
_LONGEST_TITLE = 60
# A heading of a deeper level is the name of a feature.
_DEEPEST_SECTION = 4

# "Spellcasting" or "Psionic Powers", but not "Habits"
_RULES_HEADING = regex(r"action|spell|attack|trait|power|abilit", re.I)
# A name and its text: "Multiattack: It makes two attacks" or "Bite: *Melee Weapon Attack:* +4"
_FIRST_ACTION = regex(
    r"multi-?attack|[^:]{1,60}: \W{0,3}(?:(?:melee|ranged)[\w ]{1,30}attack|[0-9]{1,2} to hit)", re.I
)
# "Statistics" or "Defenses", over a part of the header
_HEADER_TITLE = regex(r"(?:(?:basic |combat )?stat(?:istic)?s|stat block|defen[cs]es?):?", re.I)


@dataclass
class _Section:
    """The lines under one title, and our key for them."""

    key: str
    lines: list[Line] = field(default_factory=list)


def read(creature: ImportedCreature, lines: Sequence[Line]) -> None:
    """Reads a block into the creature. `lines` start after the name and the line of size and type."""
    wrapping = Wrapping(lines)
    sections = _split_sections(reword_tables(_read_header(creature, lines, wrapping)))
    has_actions_title = any(section.key == "action" for section in sections)
    for section in sections:
        if section.key == "description":
            creature.put_prose("description", wrapping.paragraphs(section.lines))
            continue
        key = section.key
        for name, text in split_fifth_features(section.lines, wrapping):
            opening = f"{name.rstrip(':')}: {text}"
            # With no title to say so, the actions start at the first attack.
            if key == "trait" and not has_actions_title and _FIRST_ACTION.match(opening):
                key = "action"
            creature.add_feature(key, name, text)


def _read_header(creature: ImportedCreature, lines: Sequence[Line], wrapping: Wrapping) -> list[Line]:
    """Reads the statistics, wherever in the block they stand, and returns the other lines.

    Sentences that stand between two statistics are description.
    """
    header = Header(wrapping)
    others: list[Line] = []
    flavor: list[Line] = []
    is_in_header = True
    for line in lines:
        if is_in_header:
            is_in_header = not is_section_title(line) and header.take(line)
        elif _is_set_apart(others[-1], line) and header.resume_at(line):
            is_in_header = True
            if not is_section_title(others[0]) and not starts_feature(others[0]):
                flavor += others
                others = []
        if not is_in_header and not is_header_title(line):
            others.append(line)
        elif not others:
            is_in_header = True
    header.put(creature)
    creature.put_prose("description", wrapping.paragraphs(flavor))
    return others


def _is_set_apart(previous: Line, line: Line) -> bool:
    """Whether a line cannot be the rest of a sentence."""
    return line.after_gap or line.bullet or ends_sentence(previous.plain) or previous.text.endswith("*")


def is_header_title(line: Line) -> bool:
    """Whether the line is a title such as "Statistics", which says nothing that the labels below do not."""
    return bool(_HEADER_TITLE.fullmatch(line.plain))


def is_section_title(line: Line) -> bool:
    """Whether the line is a title such as "Legendary Actions"."""
    return _section_key(line) is not None


def _section_key(line: Line) -> str | None:
    """Our key for the section that the line is the title of, if it is one."""
    title = line.plain[:_LONGEST_TITLE]
    if line.heading:
        title = title.partition("(")[0]
    elif title.endswith((".", ",")) or title in ("attacks", "weapons"):
        return None
    return _SECTIONS.get(loose_form(title))


def _split_sections(lines: Sequence[Line]) -> list[_Section]:
    """The sections below the header. Traits come first, and need no title."""
    sections = [_Section("trait")]
    for line in lines:
        current = sections[-1]
        if key := _section_key(line):
            section = _Section(key)
            title_says_more = loose_form(line.plain) in _BORROWED_SECTIONS or "(" in line.plain
            if title_says_more:
                section.lines.append(_as_feature_name(line))
            sections.append(section)
        elif not line.heading or current.key == "description":
            current.lines.append(line)
        elif line.heading > _DEEPEST_SECTION or _RULES_HEADING.search(line.plain):
            current.lines.append(_as_feature_name(line))
        else:
            sections.append(_Section("description", [line]))
    return sections


def _as_feature_name(title: Line) -> Line:
    """A title as a line in bold, which will be read as the name of a feature."""
    return replace(title, text=f"**{title.plain}**", heading=0)
