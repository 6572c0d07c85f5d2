"""Puts back the line breaks of stat blocks that lost them, or that were broken in the wrong places.

A block is known by an AC with hit points and one more statistic near it. Then each label, title and name of
a feature gets a line of its own. Text that has its line breaks comes out as it went in.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen import limits
from sheetgen.importers.formats.text import labels
from sheetgen.importers.formats.text.labels import Finder, Label
from sheetgen.importers.formats.text.lines import Line
from sheetgen.importers.formats.text.page import LineMender
from sheetgen.importers.formats.text.patterns import ATTACK_OPENING, KIND, ROLES, flexible
from sheetgen.importers.formats.text.run_on_features import FIFTH_SECTION_START, TITLE_WORDS, cut_features
from sheetgen.regexes import regex

# In characters: how far from its AC a block's other statistics may be, and its top.
_NEAR = 300
_TOP_ABOVE = 700
_LONGEST_NAME = 70
# With this many labels in the middle of lines, a block's own line breaks are not believed.
_RUN_ONS_OF_LOST_BREAKS = 3
# Books print these in the middle of a line.
_SHARE_A_LINE = ("Initiative", "Proficiency Bonus", "Reach", "CMB", "CMD", "Grp")
_ABOVE_SPELLS = ("Grp", "Atk Options", "Special Actions", "Combat Gear")

_ARMOR = Finder(labels.ARMOR).pattern
_HIT_POINTS = Finder(labels.HIT_POINTS).pattern
# "Speed 30", "STR 12", "STR DEX" or "Fort +4"
_THIRD_STATISTIC = regex(r"(?:spe?e?d|str|fort)[\s:*=|.+−–-]{0,8}(?:[0-9]|dex)", re.I)
# The words before the AC in "The web has AC 10", "(AC 10" or "her statistics are Init +2; AC 19"
_QUOTES_ARMOR = flexible(
    r"(?:\b(?:ha[sd]|have|are|is|of|with|an|and|its|their|to|becomes?):? |\()\Z"
    r"|(?i:base statistics|statistics are)(?:(?!CR\b|STATISTICS|Statistics)[\s\S])*\Z"
)
# "touch 11", "Fort +4" or "Init +2; Senses"
_PATHFINDER_SIGN = flexible(r"\b[Tt]ouch:? [0-9]|Fort[\s:*]*+[+−–-][0-9]|Init [+−–-][0-9]+; Senses")
# "CR 5" or "CR 1/2" after a name
_RATING = flexible(r"\(?CR[\s:*]{0,4}[0-9½⅓¼⅙⅛][0-9/]*+(?:/?MR [0-9]+)?\)?")
# What follows the label in "Challenge 3 (700 XP)", "CR 3 Brute 700 XP", "XP 600" or "Proficiency Bonus +2"
_LAST_VALUE = flexible(
    r"[\s:*]*+\+?[0-9½⅓¼⅙⅛][0-9/,]*+"
    rf"(?:[^\S\n]{ROLES}(?=\**(?:\n|$| \(?[0-9][0-9,]* XP| (?:Armor|AC)\b)))?(?:\s?\([^()]{{0,60}}\))?"
)
# The " K" of "(700 XP) Keen Smell"
_MORE_ON_LINE = regex(r"\.? ?\**[A-Z\"“](?!P\b)")
# The "ell. T" of "Keen Smell. The wolf", but not "30 ft. Fly"
_PROSE = regex(r"[a-z]{3}[.!]\**\s+\**[A-Za-z]|\((?:Ex|Su|Sp)\)")
# The "Peat Hulk" of "It sleeps. Peat Hulk"
_LAST_NAME = flexible(rf"(?<=[a-z0-9.!?)]\s){TITLE_WORDS}[\s*,:—–-]*\Z")
# " (CL 5th; concentration +7)"
_CASTER_LEVEL = regex(r"[\s*]*+\([^()]{1,80}\)")
# "At will—", "3/day—" or "2nd (4/day)—"
_SPELL_LEVEL = flexible(
    r"(?<=[\s)a-z])(?:Constant|At [Ww]ill|[0-9]/day|[0-9](?:st|nd|rd|th)|0(?= \())"
    r"(?: \([^()]{0,20}\))?\s?[—–-](?!level)"
)
# The "AC = " of "AC = 15", the "Armor Class (AC) - " of "Armor Class (AC) - 15", or the "H.P. " of "H.P. 7"
_ODD_LABEL = regex(
    r"(?P<label>armou?r class|a\.?c|hit points|h\.?p|speed|challenge(?: rating)?|cr|xp|saving throws|skills"
    r"|senses|languages|melee|ranged|feats|(?:damage|condition) \w+)"
    r"(?: ?\((?:AC|HP|CR)\))?(?: ?[=:]| ?[–—-](?= |[0-9])|\.++| ?(?<=\))) ?(?=[\w+])",
    re.I,
)


@dataclass(frozen=True)
class _Block:
    """Where a stat block was found."""

    system: str
    top: int
    """The place of its CR or its kind, or failing those, of its AC."""
    armor: int


def reflow(lines: Sequence[Line]) -> list[Line]:
    """The lines of a document, with the breaks inside its stat blocks mended."""
    page = LineMender(lines)
    blocks = _find_blocks(page)
    ends = [block.top for block in blocks[1:]] + [len(page.text)]
    for block, end in zip(blocks, ends, strict=False):
        _Mender(page, block, min(end, block.top + 2 * limits.ENTRY_CHARACTERS)).mend()
    return [_with_plain_label(line) for line in page.mended_lines()]


def _with_plain_label(line: Line) -> Line:
    """The line with a colon in place of any odd punctuation after its label."""
    found = _ODD_LABEL.match(line.plain)
    if not found or found[0].rstrip() == f"{found['label']}:":
        return line
    value = line.plain[found.end() :]
    is_sentence = value.endswith(".") and not value[0].isdigit()
    if is_sentence:
        return line
    text = f"{found['label'].replace('.', '')}: {value}"
    return replace(line, text=text, plain=text)


def _find_blocks(page: LineMender) -> list[_Block]:
    text = page.text
    blocks: list[_Block] = []
    floor = 0
    for armor in _ARMOR.finditer(text):
        place = armor.start()
        start = max(floor, place - _NEAR)
        end = place + _NEAR
        if place < floor or _QUOTES_ARMOR.search(text[start:place].rstrip("*")):
            continue
        hit_points = _HIT_POINTS.search(text, place, end) or _HIT_POINTS.search(text, start, place)
        if not hit_points or not _THIRD_STATISTIC.search(text, start, end):
            continue
        if not page.starts_line(place) and _PROSE.search(text, place, hit_points.start()):
            continue
        system = "5e"
        if _PATHFINDER_SIGN.search(text, max(start, place - 120), hit_points.end() + 80):
            system = "pathfinder"
        first = min(place, hit_points.start())
        top = _mend_top(page, system, max(floor, first - _TOP_ABOVE), first)
        blocks.append(_Block(system, top, place))
        floor = max(armor.end(), hit_points.end())
        if len(blocks) > limits.ENTRIES:
            break
    return blocks


def _mend_top(page: LineMender, system: str, floor: int, statistics: int) -> int:
    """Gives a block's name and its kind a line each, and returns the place after its name."""
    text = page.text
    top = statistics
    kind = None
    for found in KIND.finditer(text, floor, statistics):
        is_on_line_of_statistics = page.line_start(statistics) <= found.start()
        if found["initials"] or found["alignment"] or (is_on_line_of_statistics and kind is None):
            kind = found
    if kind and not _is_in_sentence(text, kind.start()):
        top = kind.start()
        page.cut_before(top)
        page.join(top, kind.end() - 1)
        if kind["alignment"] and _MORE_ON_LINE.match(text, kind.end()):
            page.cut_after(kind.end())

    ratings = list(_RATING.finditer(text, max(floor, top - _NEAR), top))
    if system == "pathfinder" and ratings and not _is_in_sentence(text, ratings[-1].start()):
        rating = ratings[-1]
        top = rating.start()
        page.join(top, rating.end() - 1)
        if _MORE_ON_LINE.match(text, rating.end()):
            page.cut_after(rating.end())

    start = max(page.line_start(top), top - 2 * _LONGEST_NAME)
    has_more_than_name = top - start > _LONGEST_NAME or _PROSE.search(text, start, top)
    if has_more_than_name and (name := _LAST_NAME.search(text, start, top)):
        page.cut_before(name.start())
    return top


def _is_in_sentence(text: str, place: int) -> bool:
    return text.endswith((" a ", " an ", " is ", " as ", " the ", " into "), 0, place)


class _Mender:
    """Mends one block, from below its name to `end`."""

    def __init__(self, page: LineMender, block: _Block, end: int) -> None:
        self._page = page
        self._text = page.text
        self._block = block
        self._end = end
        self._finder = labels.FINDERS[block.system]
        self._run_ons = 0
        # The labels that were believed, each with its match.
        self._taken: list[tuple[Label, re.Match[str]]] = []

    def mend(self) -> None:
        """Asks the page for the block's line breaks."""
        matches = list(self._finder.pattern.finditer(self._text, self._block.top, self._end))
        awaited = self._labels_that_start_lines(matches)
        for found in matches:
            label = self._finder.label_of(found)
            if self._is_believed(label, found, awaited):
                self._take(label, found)
        if not self._taken:
            return

        ends = [found.start() for _, found in self._taken[1:]] + [self._end]
        for (label, found), end in zip(self._taken, ends, strict=True):
            self._mend_after(label, found, end)

    def _labels_that_start_lines(self, matches: list[re.Match[str]]) -> set[str]:
        """The names of the statistics that have a line of their own, in the right part of the block."""
        names = set()
        part = labels.TOP
        for found in matches:
            label = self._finder.label_of(found)
            if label.part in (labels.TACTICS, labels.PROSE):
                break
            if label.is_title:
                part = label.part
            elif label.part >= part and self._page.starts_line(found.start()):
                names.add(label.name)
        return names

    @property
    def _has_lost_breaks(self) -> bool:
        return self._run_ons >= _RUN_ONS_OF_LOST_BREAKS

    def _is_believed(self, label: Label, found: re.Match[str], awaited: set[str]) -> bool:
        """Whether these words are a label. `awaited` are the labels that start a line somewhere."""
        place = found.start()
        last, value_start = Label(""), self._block.top
        if self._taken:
            last, value_start = self._taken[-1][0], self._taken[-1][1].end()
        before = self._text[max(value_start, place - _TOP_ABOVE) : place]
        if place == self._block.armor:
            return True
        if before[-1:].isupper() and found[0][:2].isupper():
            return False
        if label.is_title:
            return self._is_title(label, found, last, before)

        is_new = label is labels.SPELLS or all(label.name != other.name for other, _ in self._taken)
        if not is_new or last.part == labels.PROSE:
            return False
        if last.part == labels.TACTICS:
            return label.part == labels.TACTICS
        if self._page.starts_line(place):
            return True
        if before.count("(") > before.count(")") or _PROSE.search(before.rpartition("\n")[2]):
            return False
        if label.name in awaited and label is not labels.SPELLS:
            return False
        if self._block.system == "5e":
            return not _PROSE.search(before) or label is labels.HIT_POINTS
        # The late 3.5 layout has its spells below these.
        if label is labels.SPELLS and last.name in _ABOVE_SPELLS:
            return True
        is_after_lore = last.part >= labels.STATISTICS and _PROSE.search(before)
        return label.part >= last.part and not is_after_lore

    def _is_title(self, label: Label, found: re.Match[str], last: Label, before: str) -> bool:
        if self._page.is_in_heading(found.start()) and not self._has_lost_breaks:
            return self._page.starts_line(found.start()) and self._text[found.end() :][:1] in "\n"
        if last.part == labels.PROSE and label.part != labels.PROSE:
            return False
        # Lore may have a paragraph that starts with "Special Abilities:".
        if last.name == "Description" and not found[0].isupper():
            return False
        words_before = before.rstrip("* ")
        line_before = words_before.rpartition("\n")[2]
        # "VARIANT ACTIONS" is a title of its own.
        if line_before.isupper() and line_before.replace(" ", "").isalpha() and "\n" in before:
            return False
        if found[0].isupper():
            return True
        if label.part != labels.PROSE:
            return True
        if FIFTH_SECTION_START.match(self._text, found.end()) and not words_before[-1:].isdigit():
            return True
        is_after_stop = not words_before or words_before.endswith((".", "!", "?", ")", "\n"))
        if last.part == labels.PROSE or _PROSE.search(before):
            # "(Costs 2 Actions)" and "Legendary Actions (3/Turn). It" are no titles.
            return is_after_stop and not self._text[found.end() : found.end() + 4].strip("* ").startswith("(")
        return True

    def _take(self, label: Label, found: re.Match[str]) -> None:
        place = found.start()
        is_listed = self._text[max(0, place - 6) : place].rstrip("* ").endswith((";", ",", "|"))
        if not self._page.starts_line(place) and not is_listed and label.name not in _SHARE_A_LINE:
            self._run_ons += 1
        self._page.cut_before(place)
        self._page.join(place, found.end() - 1)
        if label.is_title:
            self._page.cut_after(found.end())
        self._taken.append((label, found))

    def _mend_after(self, label: Label, found: re.Match[str], end: int) -> None:
        """Mends the text from a label to the next one."""
        if label.name == "Description":
            return
        start = found.end()
        value = _LAST_VALUE.match(self._text, start, end)
        if value and label.name in ("Challenge", "Proficiency Bonus", "XP"):
            self._page.join(start, value.end() - 1)
            start = value.end()
            if _MORE_ON_LINE.match(self._text, start, end):
                self._page.cut_after(start)
        elif label is labels.SPELLS:
            self._cut_spell_levels(start, end)
        elif label.part != labels.PROSE and not label.is_title:
            self._join_value(start, end)

        if self._block.system == "5e":
            for opening in ATTACK_OPENING.finditer(self._text, start, end):
                self._page.join(opening.start(), opening.end() - 1)
        if self._block.system == "5e" or label.part >= labels.STATISTICS:
            cut_features(self._page, self._block.system, range(start, end), self._has_lost_breaks)

    def _join_value(self, start: int, end: int) -> None:
        """Puts a value on one line, if the block's breaks mean nothing and no prose follows the value."""
        has_label_after = end < min(self._end, start + _TOP_ABOVE)
        if self._has_lost_breaks and has_label_after and not _PROSE.search(self._text, start, end):
            self._page.join(start, end - 1)

    def _cut_spell_levels(self, start: int, end: int) -> None:
        if caster_level := _CASTER_LEVEL.match(self._text, start, end):
            self._page.join(start, caster_level.end() - 1)
        for level in _SPELL_LEVEL.finditer(self._text, start, end):
            self._page.cut_before(level.start())
            self._page.join(level.start(), level.end() - 1)
