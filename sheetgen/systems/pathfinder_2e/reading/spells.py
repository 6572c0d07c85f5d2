"""A list of spells: "DC 35, attack +27; 4th suggestion (at will), fly (x2); Cantrips (6th) detect magic"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.systems.entries import Feature
from sheetgen.systems.explanation import Status
from sheetgen.systems.pathfinder_2e.combatant import Casting, Mark, SpellList
from sheetgen.systems.pathfinder_2e.reading.castings import DICE, cast
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell
from sheetgen.systems.spans import Span

FindSpell = Callable[[str], SecondSpell | None]

_HIGHEST_RANK = 10
# "Arcane Innate Spells", "Divine Rituals" or "Witch Hexes"
_TITLE = regex(r"\b(?:spells?|rituals?|cantrips|hexes|compositions)\b", re.I)
# Emphasis, line breaks and bullets, which become spaces so that every span stays true
_LAYOUT = regex(r"^ ?-(?= )|[*_•\s]", re.M)
_RANK = r"(?P<rank>10|[1-9])(?:st|nd|rd|th)\b(?:[ -](?:rank|level)\b)?"
# "DC 35" or "spell DC 35"
_DC = regex(r" *(?:spell )?DC +(\d{1,2})\b", re.I)
# "attack +27"
_ATTACK = regex(r" *(?:spell )?attack(?: roll)? +([-+−–]\d{1,2})\b", re.I)
# "2 Focus Points" or "(1 Focus Point)"
_FOCUS = regex(r" *(\()?(\d) +focus +points?(?(1)\))", re.I)
# "4 slots" or "(4 slots)"
_SLOTS = regex(r" *(\()?([1-9]) +slots?(?(1)\))", re.I)
# "4th", or the "(5th)" that follows "Constant"
_RANK_HEADING = regex(rf" *(?P<bracket>\( *)?{_RANK}(?(bracket) *\)) *:?", re.I)
# "Cantrips" or "Constant"
_KIND_HEADING = regex(r" *(cantrip|constant)s?\b *:?", re.I)
# "charm (animals only; x3)"
_SPELL = regex(r"(?P<name>[^\W\d]+(?:[ '’/-]{1,2}[^\W\d]+){0,6})(?P<notes>(?: ?\([^()]*\))*)\.?")
# "x2", "×2", "2" or "2/day"
_TIMES = regex(r"[x×]? ?([1-9]\d?)(?:/day)?", re.I)


def read_spell_list(feature: Feature, key: KeyPath, level: int | None, spells: FindSpell) -> SpellList | None:
    """The list at a key such as ("trait", 2), or None if that feature is no list of spells."""
    if not _TITLE.search(feature.name):
        return None
    reader = _Reader(SpellList(feature.name, key, ()), _LAYOUT.sub(" ", feature.text), level)
    for start, end in _items(reader.text):
        reader.read_item(start, end)
    if not reader.listed:
        return None
    return reader.finish(spells)


def _items(text: str) -> Iterator[tuple[int, int]]:
    """The stretches between the commas and semicolons that are outside brackets."""
    start = depth = 0
    for place, character in enumerate(text):
        depth = max(0, depth + (character == "(") - (character == ")"))
        if character in ",;" and not depth:
            yield start, place
            start = place + 1
    yield start, len(text)


@dataclass
class _Reader:
    """What has been read so far, and the heading that is in force."""

    caster: SpellList
    text: str
    level: int | None
    rank: int | None = None
    kind: Literal["cantrip", "constant"] | None = None
    listed: list[tuple[Casting, Span]] = field(default_factory=list)
    remarks: list[Span] = field(default_factory=list)

    def read_item(self, start: int, end: int) -> None:
        while heading := self._read_heading(start, end):
            start = heading.end()
        typed = self.text[start:end]
        span = self._span(end - len(typed.lstrip()), start + len(typed.rstrip()))
        words = " ".join(typed.split())
        if not words.strip("."):
            return
        found = _SPELL.fullmatch(words)
        if found and (self.rank or self.kind):
            self.listed.append((self._read_spell(found["name"], found["notes"]), span))
        else:
            self.remarks.append(span)

    def _read_heading(self, start: int, end: int) -> re.Match[str] | None:
        caster = self.caster
        if caster.dc is None and (found := _DC.match(self.text, start, end)):
            self.caster = replace(caster, dc=int(found[1]), dc_span=self._span(*found.span(1)))
        elif caster.attack_bonus is None and (found := _ATTACK.match(self.text, start, end)):
            bonus = int(found[1][1:]) * (1 if found[1][0] == "+" else -1)
            self.caster = replace(caster, attack_bonus=bonus, attack_span=self._span(*found.span(1)))
        elif found := _KIND_HEADING.match(self.text, start, end):
            self.kind = "cantrip" if found[1].lower() == "cantrip" else "constant"
            self.rank = None
        elif found := _RANK_HEADING.match(self.text, start, end):
            if self.rank and not found["bracket"]:
                self.kind = None
            self.rank = int(found["rank"])
        else:
            return self._read_pool(self.text, start, end)
        return found

    def _read_pool(self, text: str, start: int, end: int) -> re.Match[str] | None:
        """Slots or Focus Points, which may stand before the spells or after them."""
        if found := _FOCUS.match(text, start, end):
            self.caster = replace(self.caster, focus_points=int(found[2]))
        elif self.rank and (found := _SLOTS.match(text, start, end)):
            self.caster = replace(self.caster, slots=(*self.caster.slots, (self.rank, int(found[2]))))
        return found

    def _read_spell(self, name: str, brackets: str) -> Casting:
        rank = self.rank
        if rank is None and self.kind == "cantrip" and self.level is not None:
            rank = min(max(1, (self.level + 1) // 2), _HIGHEST_RANK)
        casting = Casting(name, rank, self.kind or 1)
        notes = []
        for note in filter(None, map(str.strip, re.split(r"[(),;]", brackets))):
            times = _TIMES.fullmatch(note)
            if casting.uses == 1 and times:
                casting = replace(casting, uses=int(times[1]))
            elif casting.uses == 1 and note.lower().replace("-", " ") == "at will":
                casting = replace(casting, uses="at will")
            elif not (pool := self._read_pool(note, 0, len(note))) or pool.end() < len(note):
                notes.append(note)
        return replace(casting, note=", ".join(notes))

    def finish(self, spells: FindSpell) -> SpellList:
        castings = []
        marks = []
        for listed, span in self.listed:
            casting = self._paid_for(listed)
            if spell := spells(casting.name):
                casting = cast(casting, spell, self._caster_of(span))
            castings.append(casting)
            marks.append(_mark(casting, span))
        remarks = [" ".join(self.text[span.start : span.end].split()) for span in self.remarks]
        for remark, span in zip(remarks, self.remarks, strict=True):
            if DICE.search(remark):
                marks.append(Mark(span, Status.NAMED, self.caster.title))
        marks += [
            Mark(span, Status.COUNTED) for span in (self.caster.dc_span, self.caster.attack_span) if span
        ]
        marks.sort(key=lambda mark: mark.span.start)
        return replace(self.caster, castings=tuple(castings), remark="; ".join(remarks), marks=tuple(marks))

    def _paid_for(self, casting: Casting) -> Casting:
        """Only the whole list tells whether a spell with no count has one use, or draws on a pool."""
        title = self.caster.title.lower()
        if casting.uses != 1:
            return casting
        if "ritual" in title:
            return replace(casting, uses="ritual")
        if casting.rank in dict(self.caster.slots):
            return replace(casting, uses="slot")
        if self.caster.focus_points or "focus" in title:
            return replace(casting, uses="focus")
        return casting

    def _caster_of(self, spell: Span) -> SpellList:
        """A DC in a spell's own brackets wins over the list's."""
        if own := _DC.search(self.text, spell.start, spell.end):
            return replace(self.caster, dc=int(own[1]), dc_span=self._span(*own.span(1)))
        return self.caster

    def _span(self, start: int, end: int) -> Span:
        return Span((*self.caster.key, "text"), start, end)


def _mark(casting: Casting, span: Span) -> Mark:
    if casting.attack or casting.save:
        return Mark(span, Status.COUNTED)
    if casting.spell is None or casting.damage or DICE.search(casting.note):
        return Mark(span, Status.NAMED, casting.name)
    return Mark(span, Status.HARMLESS, "a spell with no attack or save")
