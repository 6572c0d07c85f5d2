"""The header of a 5e stat block: its labelled lines and ability scores, from AC down to the challenge."""

import re

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import hit_points, number_first
from sheetgen.importers.formats.text import ability_table
from sheetgen.importers.formats.text.labels import FIFTH_OPENINGS, FINDERS
from sheetgen.importers.formats.text.leads import is_flavor, starts_feature
from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.patterns import KIND
from sheetgen.importers.formats.text.wrapping import Wrapping
from sheetgen.regexes import regex

# Few blocks have these, so a line that starts with one is as likely to be a trait.
_RARE_LABELS = ("Gear", "Habitat", "Treasure", "Source")
# Goes before a label of the writer's own, so that it is never taken for one of ours.
_UNKNOWN_LABEL_MARK = " "
_MOST_TABLE_LINES = 60

_LABEL = FIFTH_OPENINGS.pattern
# The space before "Initiative" in "AC 15 Initiative +2 (12)"
_BEFORE_NEXT_LABEL = regex(
    r" (?=(?:initiative|hit points|hp|proficiency bonus|challenge):? [+−–-]?[0-9]|speed:? [0-9]++ ?f"
    r"|(?:maneuver dc|stealth):? [0-9])",
    re.I,
)
# "**Morale:** 8"
_UNKNOWN_LABEL = regex(r"\*\*(?P<label>[^*.]{1,40}?):?\*\*:? (?P<value>.+)")
# "Passive Perception 12", but not the "Fly 30 ft." of a speed
_PLAIN_UNKNOWN_LABEL = regex(
    r"(?!Fly|Swim|Climb|Burrow)(?P<label>[A-Z][a-z]++(?: [A-Z][A-Za-z]++){0,2}):? (?P<value>[+0-9].*)"
)
# The end of "12", "22 (4d8 + 4)" or "30 ft."
_END_OF_NUMBER = regex(r"(?:[0-9)]|ft\.?|feet)$")
# "+4 to hit" or "Melee Attack Roll"
_ATTACK = regex(r"[0-9] to hit|Attack Roll")
# The "e. T" of "Sense. The dragon"
_SENTENCE_BREAK = regex(r"[a-z)][.!] [A-Z]")
# "Darkvision 60 ft."
_WORD_AND_NUMBER = regex(r"\w+ [0-9]")
# "Con +5, Wis +2" or "Wis"
_ONLY_SAVES = regex(r"(?:[A-Z][a-z]++(?: [+−–-][0-9]++,?)? ?)++")
# "52 (8d8 + 16)"
_TOTAL_AND_DICE = regex(r"(?P<total>[0-9,]++) ?(?P<dice>\([^()]*+\))")


def is_statistic(line: Line) -> bool:
    """Whether a line, taken by itself, is plainly of the header: a label and its value, or ability scores."""
    label = FINDERS["5e"].opening(line.plain)
    if label is not None:
        return not label.is_title
    found = _LABEL.match(line.plain)
    if found and FIFTH_OPENINGS.key_of(found) in ("XP", "kind", "Source", "Habitat", "Treasure"):
        return not starts_feature(line) or found[0].rstrip().endswith(":")
    return ability_table.is_part(line.plain, has_begun=False)


class Header:
    """Gathers the header of one stat block, a line at a time."""

    def __init__(self, wrapping: Wrapping) -> None:
        self._wrapping = wrapping
        self._values: dict[str, str] = {}
        self._table_lines: list[str] = []
        # The label that the last line went to. None at the start, and inside the table of ability scores.
        self._open_label: str | None = None

    def take(self, line: Line) -> bool:
        """Adds a line to the header. Gives False, and adds nothing, if the header has ended above it."""
        if self._is_table_line(line):
            self._table_lines.append(line.plain)
            self._open_label = None
            return True
        if KIND.fullmatch(line.plain) and "kind" not in self._values:
            self._values["kind"] = line.plain
            self._open_label = None
            return True
        if pairs := self._labels_and_values(line):
            for label, value in pairs:
                self._values[label] = f"{self._values.get(label, '')} {value}".strip()
                self._open_label = label
            return True
        if self._open_label is not None:
            value = self._values[self._open_label]
            if _continues(self._open_label, value, line):
                self._values[self._open_label] = self._wrapping.join(value, line.plain)
                return True
        return False

    def resume_at(self, line: Line) -> bool:
        """Takes a line that stands apart from the header, if it is plainly a missing statistic."""
        self._open_label = None
        if not is_statistic(line):
            return False
        if ability_table.is_part(line.plain, has_begun=False):
            return not self._has_scores and self.take(line)
        return bool(_LABEL.match(line.plain.lstrip("| "))) and self.take(line)

    def put(self, creature: ImportedCreature) -> None:
        """Gives the creature all that was gathered."""
        ability_table.put(creature, " ".join(self._table_lines))
        for label, value in self._values.items():
            put_value(creature, label, _without_stop(value.strip(",;|•· ")))

    @property
    def _is_complete(self) -> bool:
        """Whether the header could end here, which makes a doubtful line more likely to be a trait."""
        return "cr" in self._values and bool(self._table_lines)

    @property
    def _has_scores(self) -> bool:
        return ability_table.is_whole(" ".join(self._table_lines[:_MOST_TABLE_LINES]))

    @property
    def _has_whole_number(self) -> bool:
        """Whether the last line was an AC, hit points or a speed that needs no more words."""
        if self._open_label not in ("ac", "hp", "initiative", "Speed"):
            return False
        value = self._values[self._open_label]
        return bool(_END_OF_NUMBER.search(value)) and value.count("(") == value.count(")")

    def _is_table_line(self, line: Line) -> bool:
        """Whether the line starts the table of ability scores, or goes on with it."""
        if self._open_label is None:
            return ability_table.is_part(line.plain, has_begun=bool(self._table_lines))
        value = self._values[self._open_label]
        value_awaits_more = not value or value.endswith(",")
        # "Con +5" is more of the saves above it.
        is_more_saves = self._open_label == "saves" and bool(_ONLY_SAVES.fullmatch(line.plain))
        is_scores = FINDERS["5e"].opening(line.plain) is not None
        if (value_awaits_more and not is_scores) or is_more_saves or self._table_lines:
            return False
        return ability_table.is_part(line.plain, has_begun=False)

    def _labels_and_values(self, line: Line) -> list[tuple[str, str]]:
        """Each (label, value) on a line, which may be "AC 15 Initiative +2 (12)"."""
        text = line.plain.replace("|", " ").strip()
        first = _LABEL.match(text)
        if first and FIFTH_OPENINGS.key_of(first) in fifth.DEFENSE_KEYS:
            # Black Flag prints "Immune poison | poisoned".
            text = text[: first.end()] + line.plain.strip("| ")[first.end() :].strip("| ").replace("|", ";")
        if first and FIFTH_OPENINGS.key_of(first) == "kind" and not self._is_complete:
            is_after_size = "kind" in self._values and text.lower().startswith("alignment")
            if is_after_size:
                self._values["kind"] += ","
            return [("kind", text[first.end() :])]
        if first and FIFTH_OPENINGS.key_of(first) not in self._values and not self._is_trait(line, first):
            value, *parts = _BEFORE_NEXT_LABEL.split(text)
            pairs = [(FIFTH_OPENINGS.key_of(first), value[first.end() :])]
            for part in parts:
                if found := _LABEL.match(part):
                    pairs.append((FIFTH_OPENINGS.key_of(found), part[found.end() :]))
            return pairs

        unknown = _UNKNOWN_LABEL.fullmatch(line.text)
        is_sentence = line.plain.endswith(".") and not line.plain.endswith("ft.")
        if not unknown and self._has_whole_number and not starts_feature(line):
            unknown = _PLAIN_UNKNOWN_LABEL.fullmatch(line.plain)
        if unknown and not self._is_complete and not is_sentence and not _ATTACK.search(line.plain):
            return [(_UNKNOWN_LABEL_MARK + unknown["label"], unknown["value"])]
        return []

    def _is_trait(self, line: Line, label: re.Match[str]) -> bool:
        """Tells the trait "Treasure Sense. The dragon..." from the line "Treasure Arcana"."""
        if line.text.startswith("**"):
            bold = line.text.lstrip("*").partition("*")[0]
            is_longer_than_label = len(bold.rstrip(":. ")) > len(label[0].rstrip(":. "))
            return is_longer_than_label and not any(map(str.isdigit, bold))
        if not self._is_complete and FIFTH_OPENINGS.key_of(label) not in _RARE_LABELS:
            return False
        after_label = line.plain[label.end() :].replace("ft. ", "")
        return starts_feature(line) and bool(_SENTENCE_BREAK.search(after_label))


def _continues(label: str, value: str, line: Line) -> bool:
    """Whether a line with no label is more of the value above it."""
    is_unfinished = not value or value.count("(") > value.count(")") or value.endswith((",", ";"))
    if is_unfinished:
        return not line.text.startswith("**")
    if label in ("cr", "PB"):
        # These end the header, so only a note such as "(700 XP)" can follow.
        return line.plain.startswith("(")
    if line.after_gap or line.bullet or line.heading or is_flavor(line):
        return False
    return bool(_WORD_AND_NUMBER.match(line.plain)) or not starts_feature(line)


def _without_stop(value: str) -> str:
    """The value without a full stop that ends it as a sentence. That of "30 ft." stays."""
    if value.lower().endswith(("ft.", "etc.", " m.")):
        return value
    return value.removesuffix(".")


def put_value(creature: ImportedCreature, label: str, value: str) -> None:
    """Puts one statistic, by our key for it or its label under `stats`."""
    if label == "hp" and (found := _TOTAL_AND_DICE.fullmatch(value)):
        creature.put("hp", hit_points(found["total"], found["dice"]))
    elif label == "hp":
        creature.put(label, number_first(value))
    elif label in ("ac", "initiative", "kind"):
        creature.put(label, value)
    elif label == "saves":
        fifth.put_saves(creature, value)
    elif label == "cr":
        fifth.put_challenge(creature, value)
    elif label in fifth.DEFENSE_KEYS:
        fifth.put_damage_types(creature, label, value)
    elif label == "XP":
        creature.put_stat(label, value.removesuffix("XP"))
    elif label == "Source":
        creature.put("source", value)
    else:
        creature.put_stat(label, value)
