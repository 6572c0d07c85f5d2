"""Cuts a block's lines into entries: one for each statistic, Strike, list of spells and ability."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.second_edition.costs import COST, has_picture_names, with_marks
from sheetgen.importers.formats.text.second_edition.names import (
    SUBHEAD,
    LeadingName,
    Sign,
    name_at_start,
    without_last_word,
)
from sheetgen.importers.formats.text.wrapping import Wrapping, ends_sentence
from sheetgen.regexes import regex

SPELLS = "Spells"
# Each label, and how its value starts.
_VALUES = {
    "Perception": r"[+−–-]?[0-9]",
    "Languages?": r"\S",
    "Skills?": r"\S",
    "Str": r"[+−–—-]|[0-9]",
    "Items?": r"\S",
    "AC": r"[0-9]",
    "HP": r"[0-9]|\([a-z ]{1,30}\) [0-9]",
    "Speeds?": r"[0-9]|[a-zA-Z]{3,8} [0-9]|none",
    "Melee|Ranged": r"\[|[^.]{1,80}? [+−–-][0-9]{1,2}(?: ?[(\[,;]| Damage| Effect|$)",
    "Source": r"[^.]{1,80} (?:pg|p)\. ?[0-9]",
    "Recall Knowledge": r"[^a-z]",
}
# "Speed 25" or "AC: 18"
_LABEL = regex("|".join(rf"(?:{label})\b:? ?(?={value})" for label, value in _VALUES.items()))
_PLURALS = {"Language": "Languages", "Skill": "Skills", "Item": "Items", "Speeds": "Speed"}
_STRIKES = ("Melee", "Ranged")
_ABOVE_ARMOR = ("Languages", "Skills", "Items")
# "Arcane Innate Spells DC 20", "Cleric Domain Spells 1 Focus Point" or "Rituals DC 22"
_SPELL_LIST = regex(
    r"(?P<name>(?:[A-Z][\w'’-]*+ ){0,4}(?:Spells|Rituals?|Cantrips|Hexes|Formulas))"
    r"[:,;]? (?=DC:? [0-9]|\(?[0-9]{1,2}(?: Focus|st|nd|rd|th)|attack \+)"
)
_RANK = regex(r"[0-9]{1,2}(?:st|nd|rd|th)\b|(?:Cantrips?|Constant) ?\(")  # "4th" or "Cantrips (2nd)"
# "Fort +4" or "Damage 1d6", which some pages put on lines of their own, by the label that they go on from
_MORE = {
    "Str": regex(r"(?:Dex|Con|Int|Wis|Cha)\b"),
    "AC": regex(r"(?:Fort|Fortitude|Ref|Reflex|Will|Saves):? |\+[0-9]"),
    "HP": regex(r"(?:Hardness|Immunities|Weakness(?:es)?|Resistances?):? (?!to )[a-z0-9]|Immunities"),
    "Melee": regex(r"(?:Damage|Effect)\b"),
    "Ranged": regex(r"(?:Damage|Effect)\b"),
    "Recall Knowledge": regex(r"(?:Unspecific|Specific) Lore|DC [0-9]|\("),
    SPELLS: regex(rf"{_RANK.pattern}|\("),
}
# The end of "piercing plus" or "darkvision,", at which no entry can end
_DANGLING = regex(
    r"(?:[,(]|\b(?:a|an|and|as|by|for|from|in|its|of|or|plus|the|their|to|uses?|with"
    r"|DC|Damage|Effect|Trigger|Requirements|Frequency|Saving|Saving Throw|Stage|Maximum|Critical))$"
)
_BOLD = regex(r"\*{2,3}(?P<lead>[A-Z][^*]{0,100})\*\*")  # "**Bog Breath**"
# How many lines a name with its cost and traits, or a bracket, may take.
_LINES_AHEAD = 4


@dataclass
class StatOrAbility:
    """A statistic under its label, or an ability, which has no label."""

    label: str = ""
    name: LeadingName | None = None
    paragraphs: list[str] = field(default_factory=list)
    """They still start with the label or the name."""


def label_of(text: str) -> tuple[str, str]:
    """The label that the text starts with, or nothing, and the rest of the text."""
    if found := _LABEL.match(text):
        label = found[0].rstrip(": ")
        return _PLURALS.get(label, label), text[found.end() :]
    return "", text


def read_entries(lines: Sequence[Line]) -> list[StatOrAbility]:
    """The entries of the lines below a block's title and traits. Every word is in one of them."""
    return _Cutter(lines).cut()


class _Cutter:
    """Decides for each line whether it starts an entry. In doubt, it goes on with the one above."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._wrapping = Wrapping(lines)
        self._text = " ".join(line.plain for line in lines)
        self._folded_text = self._text.lower()
        self._has_picture_names = has_picture_names(self._text)
        self._is_all_a_list = any(line.bullet and label_of(line.plain)[0] for line in lines)
        self._last_with_label = {label_of(line.plain)[0]: index for index, line in enumerate(lines)}
        self._entries: list[StatOrAbility] = []
        self._seen: set[str] = set()

    def cut(self) -> list[StatOrAbility]:
        for index, line in enumerate(self._lines):
            if entry := self._entry_at(index):
                entry.paragraphs.append(line.plain)
                self._entries.append(entry)
                self._seen.add(entry.label)
                continue
            paragraphs = self._entries[-1].paragraphs
            if self._entries[-1].label == SPELLS and self._starts_rank(index):
                paragraphs[-1] += f"; {line.plain}"
            elif self._entries[-1].label or not self._starts_paragraph(index):
                paragraphs[-1] = self._wrapping.join(paragraphs[-1], line.plain)
            else:
                paragraphs.append(f"- {line.plain}" if line.bullet else line.plain)
        for entry in self._entries:
            entry.paragraphs = [self._with_marks(text) for text in entry.paragraphs]
            if entry.name and entry.name.sign is Sign.WEAK:
                entry.name = _settled(entry.name, entry.paragraphs[0])
        return self._entries

    def _entry_at(self, index: int) -> StatOrAbility | None:
        line = self._lines[index]
        text = self._text_from(index)
        label, _ = label_of(text)
        if not self._entries:
            return StatOrAbility(label)
        above = self._entries[-1]
        if self._is_in_brackets(index) or line.plain[:1].islower():
            return None
        if label and self._is_label(label, index):
            return StatOrAbility(label)
        if above.label in _MORE and _MORE[above.label].match(text):
            return None
        if _DANGLING.search(self._lines[index - 1].plain) and self._follows_full_line(index):
            return None
        if spells := _SPELL_LIST.match(text):
            return StatOrAbility(SPELLS, LeadingName(spells["name"], Sign.SURE))
        if line.bullet and not self._is_all_a_list and not above.label:
            return None
        name = self._bold_name(index) or name_at_start(text)
        if name and not label and self._is_name(name, index):
            return StatOrAbility(name=name)
        if above.label and not self._follows_full_line(index) and line.plain[:1].isalpha():
            return StatOrAbility()
        return None

    def _is_label(self, label: str, index: int) -> bool:
        """Whether a label is one, and not the "Speed 20 feet" of a sentence that was wrapped before it."""
        if label in _STRIKES:
            return True
        if label in _ABOVE_ARMOR and "AC" in self._seen:
            return label not in self._seen and not self._follows_full_line(index)
        if not self._follows_full_line(index):
            return True
        if label == "HP" and self._entries[-1].label in ("AC", "HP"):
            return True
        if label in self._seen:
            return False
        is_in_sentence = not self._entries[-1].label and not ends_sentence(self._lines[index - 1].plain)
        return not is_in_sentence or self._last_with_label.get(label, index) == index

    def _is_name(self, name: LeadingName, index: int) -> bool:
        """Whether words in title case start an ability, given the line above them."""
        previous = self._lines[index - 1].plain
        is_after_statistic = bool(self._entries[-1].label)
        if previous.endswith(";") and not is_after_statistic and "[" not in self._text_from(index):
            return False
        if name.sign is Sign.SURE:
            return True
        if not self._follows_full_line(index):
            return name.sign is Sign.ALONE or is_after_statistic or not self._is_mention(name)
        if is_after_statistic:
            # "plus Improved" goes on with "Grab", and a list of skills with "Sailing Lore +5".
            is_in_list = self._entries[-1].label == "Skills" and "Str" not in self._seen
            return not is_in_list and not previous.rpartition(" ")[2].istitle()
        if name.sign is Sign.ALONE:
            return name.words == self._lines[index].plain or ends_sentence(previous)
        if not ends_sentence(previous) or self._is_mention(name):
            return False
        shorter = without_last_word(name.words)
        return " " in shorter or (bool(shorter) and self._folded_text.count(shorter.lower()) > 1)

    def _is_mention(self, name: LeadingName) -> bool:
        """Whether the words are a term that the block uses elsewhere, as in "Bog Breath then recharges"."""
        return self._text.count(name.words) > 1 or name.words.endswith(("Hit Points", "Strike", "Strikes"))

    def _bold_name(self, index: int) -> LeadingName | None:
        line = self._lines[index]
        bold = _BOLD.match(line.text)
        if not bold and not line.heading:
            return None
        lead = self._with_marks(bold["lead"] if bold else line.plain)
        words = COST.split(lead)[0].partition(" (")[0].rstrip(".: ")
        return LeadingName(words, Sign.SURE) if words and not SUBHEAD.match(lead) else None

    def _follows_full_line(self, index: int) -> bool:
        """Whether the page may have ended the line above, in the middle of an entry."""
        previous, line = self._lines[index - 1], self._lines[index]
        if line.heading or (line.after_gap and ends_sentence(previous.plain)):
            return False
        return self._wrapping.is_full(previous, line) or bool(_DANGLING.search(previous.plain))

    def _starts_rank(self, index: int) -> bool:
        """Whether a line starts a rank of spells, with no semicolon to end the one above."""
        is_closed = self._lines[index - 1].plain.endswith((";", ",", "(", "Spells", "Rituals"))
        return (
            not is_closed and bool(_RANK.match(self._lines[index].plain)) and not self._is_in_brackets(index)
        )

    def _starts_paragraph(self, index: int) -> bool:
        line = self._lines[index]
        is_finished = ends_sentence(self._lines[index - 1].plain) and not line.plain[:1].islower()
        return line.bullet or (is_finished and not self._follows_full_line(index))

    def _is_in_brackets(self, index: int) -> bool:
        """Whether a bracket is open above this line, and closes soon. One that never does is a misprint."""
        above = self._entries[-1].paragraphs[-1]
        if above.count("(") <= above.count(")"):
            return False
        below = " ".join(line.plain for line in self._lines[index : index + _LINES_AHEAD])
        return below.count(")") > below.count("(") or 0 <= below.find(")") < below.find("(")

    def _text_from(self, index: int) -> str:
        """A line, with those below it that may be more of its paragraph."""
        text = self._lines[index].plain
        for below in range(index + 1, min(len(self._lines), index + _LINES_AHEAD)):
            more = self._lines[below].plain
            if not self._follows_full_line(below) and not COST.match(self._with_marks(more)):
                break
            text = self._wrapping.join(text, more)
        return self._with_marks(text)

    def _with_marks(self, text: str) -> str:
        return with_marks(text, picture_names=self._has_picture_names)


def _settled(name: LeadingName, text: str) -> LeadingName | None:
    """A sentence takes its first word back from a weak name. A mere phrase has no capital to take."""
    rest = text.removeprefix(name.words)
    if rest.startswith((":", ". ")) or not ends_sentence(text):
        return name
    words = without_last_word(name.words)
    return LeadingName(words, Sign.WEAK) if words else None
