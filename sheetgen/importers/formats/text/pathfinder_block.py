"""One Pathfinder 1e stat block: labelled statistics, then special abilities and lore."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import pathfinder
from sheetgen.importers.editions.phrases import SIZES
from sheetgen.importers.formats.text.features import split_special_abilities, starts_typed_ability
from sheetgen.importers.formats.text.leads import is_flavor
from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.pathfinder_labels import split_off_label, split_shared_line
from sheetgen.importers.formats.text.patterns import KIND
from sheetgen.importers.formats.text.wrapping import Wrapping, ends_sentence
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form

# A section goes by its title in loose form. The lines above the first title are the top.
_TOP = "top"
_SPECIAL_ABILITIES = "specialabilities"
_LORE = "description"
_STAT_SECTIONS = ("defense", "defenses", "defence", "offense", "offence", "tactics", "statistics", "ecology")
_PROSE_SECTIONS = (_SPECIAL_ABILITIES, _LORE)
_LONGEST_TITLE = 30
_LONGEST_TYPED_LINE = 200
_HERO_LAB_NOTICE = "Hero Lab and the Hero Lab logo"

# Our labels for two lines of the top that the books print with none.
_KIND_LABEL = "kind"
_CLASS_LABEL = "class"
_ATTACK_LINES = ("Melee", "Ranged")

# "NE Large monstrous humanoid" or "Always chaotic evil Medium outsider"
_KIND = regex(
    rf"(?:(?:always|usually|often|any)[\w ]{{0,25}}? |[LNC][GNE]? (?:or [LNC][GNE]? )?)?(?:{SIZES}) \w", re.I
)
# "Spell-Like Abilities (CL 5th; concentration +7)" or "Cleric Spells Prepared:"
_SPELLS_TITLE = regex(
    r"[\w ()'’-]{0,40}?(?:(?:Spell|Psi)-?Like Abilit(?:y|ies)|Psychic Magic"
    r"|(?:Spells|Extracts|Talents|Powers|Invocations|Infusions|Mysteries|Maneuvers|Stances)"
    r" (?:Known|Prepared|Readied))"
    r"(?= ?\((?:[CMI]L|caster|conc)|(?<=[^y]):?$| (?:at will|constant|[0-9]))"
    r"(?: ?\([^()]*+\)?)?",
    re.I,
)
# "Spell-Like Abilities light, spark", with no caster level
_BARE_SPELLS_TITLE = regex(
    r"(?:[A-Z][a-z]++ ){0,2}?(?:Spell-?[Ll]ike [Aa]bilities|(?:Spells|Extracts) (?:Known|Prepared))\b"
)
# "3/day—fog cloud", "2nd (4/day)—web", "Stances—iron guard" or "D Domain spell"
_SPELL_LEVEL = regex(
    r"(?:constant|at[ -]will|[0-9]{1,2}(?:st|nd|rd|th| ?/ ?\w+| PE)?|least|lesser|greater|dark"
    r"|stances|strikes|boosts|counters) ?(?:\([^()]{0,40}\))? ?[—–:-]|D:? ",
    re.I,
)
# The end of "Grp +10", "javelin +8 (1d6+4)" or "30 ft."
_END_OF_VALUE = regex(r"(?:[0-9)]|\bft\.)$")
# The "+5 (1" of "Claw +5 (1d4)", or the "+5 melee (1" of 3.5
_BONUS_AND_DAMAGE = regex(r"[+−–-][0-9]++[a-z ]{0,20}\(")
# The "Favored Terrain " of "Favored Terrain swamp"
_UNKNOWN_LABEL = regex(r"(?:[A-Z][\w-]*+:? ){1,3}")


@dataclass
class _Item:
    """One statistic, or one list of spells."""

    label: str
    lines: list[str]
    """The value alone; or for spells, their title and then a line for each level."""
    is_spells: bool = False


def read(creature: ImportedCreature, lines: Sequence[Line]) -> None:
    """Reads a block into the creature. `lines` start after the name and CR."""
    wrapping = Wrapping(lines)
    sorter = _LineSorter(wrapping)
    for index, line in enumerate(lines):
        previous = lines[max(index - 1, 0)]
        sorter.take(previous, line)
    _put_items(creature, sorter.items)
    for name, text in split_special_abilities(sorter.ability_lines, wrapping):
        pathfinder.put_ability(creature, name, text)
    creature.put_prose("description", wrapping.paragraphs(sorter.lore_lines))


def is_section_title(line: Line) -> bool:
    """Whether the line is a title such as "DEFENSE"."""
    if line.plain.endswith((".", ",")):
        return False
    title = loose_form(line.plain[:_LONGEST_TITLE])
    return title in _STAT_SECTIONS or title in _PROSE_SECTIONS


class _LineSorter:
    """Sorts a block's lines into labelled items, special abilities and lore."""

    def __init__(self, wrapping: Wrapping) -> None:
        self.items: list[_Item] = []
        self.ability_lines: list[Line] = []
        self.lore_lines: list[Line] = []
        self._wrapping = wrapping
        self._labels_seen: set[str] = set()
        self._section = _TOP
        # The last line as it was typed, before any breaks were added to it.
        self._typed = ""

    def take(self, previous: Line, line: Line) -> None:
        """Sorts the next line."""
        self._sort(previous, line)
        if line.number != previous.number:
            self._typed = ""
        self._typed = f"{self._typed} {line.plain}"[-_LONGEST_TYPED_LINE:]

    def _sort(self, previous: Line, line: Line) -> None:
        if is_section_title(line):
            title = loose_form(line.plain)
            # The lore may have an "Ecology" of its own.
            if not (self._section == _LORE and title in _STAT_SECTIONS):
                self._section = title
                return
        if (line.heading and self._section != _TOP) or line.plain.startswith(_HERO_LAB_NOTICE):
            self._section = _LORE
        if self._section not in _PROSE_SECTIONS and not self._take_labelled(previous, line):
            self._take_unlabelled(previous, line)
        # Taking a line with no label may have shown that prose starts with it.
        if self._section == _SPECIAL_ABILITIES:
            self.ability_lines.append(line)
        elif self._section == _LORE:
            self.lore_lines.append(line)

    def _add(self, item: _Item) -> None:
        self.items.append(item)
        self._labels_seen.add(item.label)

    def _take_labelled(self, previous: Line, line: Line) -> bool:
        """Starts an item with the line if it opens with a label that we know, and says whether it did."""
        text = line.plain
        if text[:1].islower() and self._wrapping.has_capitals and not text.startswith("hp"):
            return False
        if title := _SPELLS_TITLE.match(text) or _BARE_SPELLS_TITLE.match(text):
            spells = _Item("", [title[0]], is_spells=True)
            if first_level := text[title.end() :].strip(": "):
                spells.lines.append(first_level)
            self._add(spells)
            return True

        pair = split_off_label(text)
        if pair is None:
            return False
        label, value = pair
        # "Base Statistics" quotes other values for AC, Melee and the rest.
        if self._section == "tactics" and label not in pathfinder.TACTICS:
            return False
        if label in _ATTACK_LINES and self.items and self.items[-1].label == label and text[0].isupper():
            # The late books of 3.5 print the label again for each attack.
            self._add_attack(value)
            return True
        # A label that comes again may be only a word that a wrapped line starts with.
        if label in self._labels_seen and (_runs_on(previous) or self._wrapping.is_wrapped):
            return False
        self._add(_Item(label, [value]))
        return True

    def _add_attack(self, attack: str) -> None:
        """Adds to the last line of attacks. With no word between them, the two are a choice."""
        lines = self.items[-1].lines
        if lines[-1] and not lines[-1].endswith((",", " or", " and")):
            lines[-1] += " or"
        lines[-1] = f"{lines[-1]} {attack}"

    def _take_unlabelled(self, previous: Line, line: Line) -> None:
        """Places a line with no known label by where it stands, or moves on to a section of prose."""
        text = line.plain
        at_top = self._section == _TOP
        if at_top and _KIND_LABEL not in self._labels_seen and _KIND.match(text):
            self._add(_Item(_KIND_LABEL, [text]))
        elif at_top and self._labels_seen.isdisjoint([_KIND_LABEL, "Init", "AC"]):
            # Above the kind stands a sentence of description, or a line such as "Male human rogue 3".
            is_sentence = ends_sentence(text) and not text.endswith(")")
            if is_sentence or self._is_flavor(previous, line):
                self.lore_lines.append(line)
            else:
                self._add(_Item(_CLASS_LABEL, [text]))
        elif self._starts_spell_level(previous, line):
            self.items[-1].lines.append(text)
        elif self._starts_special_abilities(previous, line):
            self._section = _SPECIAL_ABILITIES
        elif _KIND_LABEL not in self._labels_seen and KIND.fullmatch(text):
            self._add(_Item(_KIND_LABEL, [text]))
        elif self._is_flavor(previous, line):
            self.lore_lines.append(line)
        elif self._continues_last_item(previous, line):
            last_lines = self.items[-1].lines
            last_lines[-1] = self._wrapping.join(last_lines[-1], text)
        elif self._section == "ecology" or "Treasure" in self._labels_seen:
            self._section = _LORE
        elif label := _UNKNOWN_LABEL.match(text):
            self._add(_Item(label[0].strip(": "), [text[label.end() :]]))
        else:
            self._add(_Item("Other", [text]))

    def _is_flavor(self, previous: Line, line: Line) -> bool:
        """Whether the line is description that stands among the statistics."""
        if self._section in ("tactics", "ecology") or "Treasure" in self._labels_seen:
            return False
        if self.lore_lines and self.lore_lines[-1] is previous and not ends_sentence(previous.plain):
            return True
        if self.items and self.items[-1].label in pathfinder.TACTICS:
            return False
        return is_flavor(line) and not _runs_on(previous)

    def _starts_spell_level(self, previous: Line, line: Line) -> bool:
        """Whether the line is a new row of the list of spells above it."""
        if not self.items or not self.items[-1].is_spells or is_flavor(line):
            return False
        if _SPELL_LEVEL.match(line.plain):
            return True
        if _runs_on(previous):
            return False
        return not (self._wrapping.is_wrapped and self._wrapping.continues(previous, line))

    def _starts_special_abilities(self, previous: Line, line: Line) -> bool:
        """Whether the special abilities start here, although no title says so."""
        if self._section not in (_TOP, "statistics", "ecology"):
            return False
        if _runs_on(previous) or line.plain[:1].islower():
            return False
        return starts_typed_ability(line)

    def _continues_last_item(self, previous: Line, line: Line) -> bool:
        if not self.items or is_section_title(previous):
            return False
        item = self.items[-1]
        value = item.lines[-1]
        is_unfinished = not value or _runs_on(previous) or value.count("(") > value.count(")")
        if is_unfinished or not line.plain[:1].isupper():
            return True
        # Treasure is the last statistic, and lore follows it.
        if line.after_gap or item.label == "Treasure":
            return False
        if item.label in pathfinder.TACTICS:
            return self._wrapping.is_wrapped or not ends_sentence(value)
        if item.label in _ATTACK_LINES:
            return not value.endswith(")") or bool(_BONUS_AND_DAMAGE.search(line.plain))
        # A short line that ends with a number was ended by its writer.
        is_full = self._wrapping.is_full(replace(previous, plain=self._typed), line)
        is_finished = _END_OF_VALUE.search(value) and not is_full
        return self._wrapping.is_wrapped and not is_finished


def _runs_on(line: Line) -> bool:
    """Whether the line stops in the middle of a list."""
    return line.plain.endswith((",", " or", " and", "/"))


def _put_items(creature: ImportedCreature, items: list[_Item]) -> None:
    kind = " ".join(item.lines[0] for item in items if item.label == _KIND_LABEL)
    race_and_class = " ".join(item.lines[0] for item in items if item.label == _CLASS_LABEL)
    pathfinder.put_kind(creature, kind, "", race_and_class)
    for item, following in zip(items, [*items[1:], _Item("", [])], strict=False):
        if item.label == "Melee" and following.label == "Ranged":
            # "Melee club +2 (1d6) or", above "Ranged sling +1 (1d4)"
            item.lines[0] = item.lines[0].removesuffix(" or")
        if item.is_spells:
            title, *levels = item.lines
            pathfinder.put_spells(creature, title, levels)
        elif item.label == "Source":
            creature.put("source", item.lines[0])
        elif item.label not in (_KIND_LABEL, _CLASS_LABEL):
            for label, value in split_shared_line(item.label, item.lines[0]):
                pathfinder.put(creature, label, value)
