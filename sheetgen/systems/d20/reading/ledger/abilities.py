"""A creature's text, cut into the abilities that the ledger goes through one by one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.ledger.gear import GEAR_LABELS, is_hurtful_gear
from sheetgen.systems.d20.reading.ledger.lexer import Figure, find_figures
from sheetgen.systems.d20.reading.names import short_name
from sheetgen.systems.d20.vocabulary import ACTION_KEYS, LINE_KINDS, ActionKind
from sheetgen.systems.prose.flat import flatten
from sheetgen.systems.spans import Span

TRAIT = "trait"
STAT = "stats"
SPECIAL_ATTACK = ActionKind.SPECIAL_ATTACK.value

# Any other stat may bear on a fight. These are in `loose_form`.
_IDLE_STATS = {
    *("speed", "space", "reach", "senses", "skills", "racialmodifiers", "languages", "xp", "pb", "sr"),
    *("proficiency", "proficiencybonus", "baseatk", "baseattack", "bab", "cmb", "cmd", "grapple", "saves"),
    *("savingthrows", "initiative", "init", "ac", "armorclass", "hp", "hitpoints", "hitdice", "hd"),
    *("conditionimmunities", "weaknesses", "weakness", "regeneration", "fasthealing", "perception"),
    *("environment", "habitat", "organization", "treasure", "advancement", "alignment"),
    *("numberappearing", "noappearing", "size", "height", "weight", "age", "lore", "source", "loot"),
}
# Stats that list abilities by name, as the Special Attacks line does.
_LISTING_STATS = {"aura", "auras", "defensiveabilities", "sq", "specialqualities", "feats", "combatgear"}
# A bracket, or what parts the items of a list
_LIST_MARK = regex(r"[()\[\],;]")
# A bracket, or what follows the closing bracket of an attack in a line
_LINE_MARK = regex(r"[()\[\]]|(?<=\)) ?(?:[,;]|or\b|and\b)")
# "claws", of "or 2 claws +9 (1d6)"; or "sneak attack", of "sneak attack +2d6"
_ITEM_NAME = regex(r" *(?:or |and )?(?:\+?[0-9]{1,3} )?((?:[^(\[+0-9:-]|-(?![0-9]))*)")
# The end of a sentence, but not the stop of "5 ft. of"
_STOP = regex(r"[.!?](?<!\bft.)(?<!\bvs.)(?: |$)")
_CONTEXT = 240
# The same few names come up in most creatures.
_short_name = lru_cache(maxsize=4096)(short_name)


@dataclass(frozen=True, eq=False)
class Ability:
    """A trait, an action, a stat, or one item of a line: from `start` up to `end` of the text at `key`."""

    source: str
    """The TOML key that it is under, such as "trait" or "melee"."""
    typed_name: str
    key: KeyPath
    text: str
    """All the text at the key, as `flatten` gives it."""
    start: int
    end: int

    @cached_property
    def name(self) -> str:
        """As a note gives it."""
        return _short_name(self.typed_name) or self.source.replace("_", " ")

    @cached_property
    def figures(self) -> list[Figure]:
        """Its figures, in order."""
        return list(find_figures(self.text, self.start, self.end))

    @cached_property
    def words(self) -> str:
        """Its own text, with single spaces."""
        return _single_spaced(self.text[self.start : self.end])

    @property
    def is_action(self) -> bool:
        """Whether it is an action in prose, of any cost."""
        return self.source in ACTION_KEYS

    @property
    def is_in_a_line(self) -> bool:
        """Whether it is an item of a melee or ranged line."""
        return self.source in LINE_KINDS

    @property
    def is_listed(self) -> bool:
        """Whether it is an item of a stat that lists abilities by name, such as Aura."""
        return self.source == STAT and loose_form(str(self.key[1])) in _LISTING_STATS

    @property
    def is_gear(self) -> bool:
        """Whether it is an item of a stat such as Combat Gear, or a trait of such a name."""
        if self.source == STAT:
            return loose_form(str(self.key[1])) in GEAR_LABELS
        return self.source == TRAIT and self.name.lower().replace(" ", "") in GEAR_LABELS

    @property
    def whole_span(self) -> Span:
        """Where all of it is typed, without the spaces around it."""
        return _trimmed(self, self.start, self.end)

    def span(self, figure: Figure) -> Span:
        """Where one of its figures is typed."""
        return Span(self.key, figure.start, figure.end)


@dataclass(frozen=True)
class FigureInSentence:
    """A figure, and the words on each side of it in its sentence."""

    ability: Ability
    figure: Figure
    before: str
    """Without an average and its bracket: "it takes", of "It takes 7 (2d6) fire damage"."""
    after: str
    """Without the bracket that closes the dice: "fire damage"."""
    next_sentence: str

    @property
    def sentence(self) -> str:
        """All of the sentence but for the figure."""
        return f"{self.before} {self.after}"


# "7 (", of "7 (2d6)"
_OPENING = regex(r"(?:\b[0-9]{1,4} ?)?\( ?$")
# ")", of "7 (2d6)"; or "(7)", of "2d6 (7)"
_CLOSING = regex(r" ?(?:\)|\([0-9]{1,4}\))? ?")


def setting_of(ability: Ability, figure: Figure) -> FigureInSentence:
    """The figure in its sentence. A very long sentence is cut short."""
    before = _single_spaced(ability.text[max(ability.start, figure.start - _CONTEXT) : figure.start])
    before = _STOP.split(before)[-1]
    if before.endswith("("):
        before = _OPENING.sub("", before).strip()
    after = _single_spaced(ability.text[figure.end : min(ability.end, figure.end + _CONTEXT)])
    if closing := _CLOSING.match(after):
        after = after[closing.end() :]
    after, next_sentence, *_ = *_STOP.split(after, 2), ""
    return FigureInSentence(ability, figure, before, after, next_sentence)


def _single_spaced(flat: str) -> str:
    """`flatten` has made every kind of space a plain one."""
    return " ".join(flat.split()) if "  " in flat else flat.strip()


def sentence_at(ability: Ability, figure: Figure) -> Span:
    """Where the figure's sentence is typed. A very long sentence is cut short."""
    start = max(ability.start, figure.start - _CONTEXT)
    for stop in _STOP.finditer(ability.text, start, figure.start):
        start = stop.end()
    end = min(ability.end, figure.end + _CONTEXT)
    if next_stop := _STOP.search(ability.text, figure.end, end):
        end = next_stop.start()
    return _trimmed(ability, start, end)


def _trimmed(ability: Ability, start: int, end: int) -> Span:
    words = ability.text[start:end]
    start += len(words) - len(words.lstrip())
    return Span(ability.key, start, start + len(words.strip()))


def abilities_of(creature: D20Creature) -> Iterator[Ability]:
    """All of the creature that may bear on a fight: its lines, actions, traits and stats."""
    for kind in LINE_KINDS:
        for number, line in enumerate(creature.lines_of(kind)):
            yield from _items(kind.value, (kind.value, number), line, _LINE_MARK)
    yield from _items(SPECIAL_ATTACK, (SPECIAL_ATTACK,), creature.special_attacks, _LIST_MARK)
    for source in (TRAIT, *ACTION_KEYS):
        for number, feature in enumerate(getattr(creature, source)):
            yield whole_ability(source, feature.name, (source, number, "text"), feature.text)
    for label, text in creature.stats.items():
        form = loose_form(label)
        if form in ("specialattacks", "specialattack"):
            yield from _items(SPECIAL_ATTACK, (STAT, label), text, _LIST_MARK)
        elif form in _LISTING_STATS:
            yield from _items(STAT, (STAT, label), text, _LIST_MARK)
        elif form in GEAR_LABELS:
            for item in _items(STAT, (STAT, label), text, _LIST_MARK):
                if is_hurtful_gear(item.words) or "damage" in item.words:
                    yield item
        elif form not in _IDLE_STATS:
            yield whole_ability(STAT, label, (STAT, label), text)


def whole_ability(source: str, name: str, key: KeyPath, typed: str) -> Ability:
    """The ability that is all of the text at a key."""
    return Ability(source, name, key, flatten(typed), 0, len(typed))


def _items(source: str, key: KeyPath, typed: str, marks: re.Pattern[str]) -> Iterator[Ability]:
    """The items of a line, which is cut at those of the marks that are outside brackets."""
    text = flatten(typed)
    ranges = []
    start = depth = 0
    for found in marks.finditer(text):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(0, depth - 1)
        elif depth == 0:
            ranges.append((start, found.start()))
            start = found.end()
    ranges.append((start, len(text)))

    for start, end in ranges:
        name = _ITEM_NAME.match(text, start, end)
        if name and start < end:
            yield Ability(source, typed[name.start(1) : name.end(1)].strip(), key, text, start, end)
