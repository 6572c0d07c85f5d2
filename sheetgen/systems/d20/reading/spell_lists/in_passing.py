"""Spells that an ability casts by name: "The mage casts Misty Step", or a mephit's one innate spell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.spell_lists.cleaning import emphasized
from sheetgen.systems.d20.reading.spell_lists.labels import group_of_label
from sheetgen.systems.d20.reading.spell_lists.named import spells_named
from sheetgen.systems.d20.reading.spell_lists.numbers import ListNumbers
from sheetgen.systems.d20.reading.spell_lists.remarks import sentences_of
from sheetgen.systems.d20.reading.spell_lists.sources import NamedText
from sheetgen.systems.d20.spells.lists import ListedSpell, SpellGroup, SpellList
from sheetgen.systems.d20.vocabulary import ACTION_KEYS
from sheetgen.systems.prose.passage import Passage

# "The mage casts ", "As a reaction, it can cast " or "Spellcasting to cast "
_CASTS = regex(
    r"(?:^|, )(?P<subject>(?:[\w'’-]{1,30} ){1,5}?)(?:(?:touches|uses) [^,.]{1,60}? and )?"
    r"(?:(?:can|may) (?:also )?(?:innately )?(?:use [\w ]{1,20}? to )?cast|(?:innately )?casts) "
    r"|\bSpellcasting to cast |\bcan replace one (?P<replaced>[\w ]{1,30}?) with "
)
# "When the", "a creature that" or "the target": the words before "casts" are not simply the monster.
_NOT_THE_MONSTER = regex(
    r"\b(?:when|whenever|if|while|until|unless|after|before|once|time|that|who|which|or|and|not|never|can't"
    r"|creatures?|targets?|ally|allies|enemy|wearer|wielder|anyone|someone|another|caster|spellcaster|you)\b",
    re.I,
)
# " at will", " 3/day" or " once per day", after the spells
_RATE = regex(r",? (?:(at will)(?!-)|(?:([1-9]) ?/ ?|(once|twice|three times) (?:per|a|each) )(day|week))\b")
_TIMES = {"once": 1, "twice": 2, "three times": 3}
# ", requiring no" or " spell": what comes before it is surely a spell.
_AFTER_A_SPELL = regex(r"(?<= spell)|(?<= cantrip)|,? (?:requiring|using \w+ as|innately|at will(?!-))\b")
# "the same spellcasting ability as Spellcasting" or "uses Spellcasting"
_REFERS_TO_LIST = regex(r"\bsame spellcasting ability\b|\bSpellcasting to cast\b")
_LONGEST_NAMES = 300

_Known = dict[str, tuple[ListedSpell, SpellList]]
"""Each spell of the lists in rows, by its name in lower case, with its list."""


def read_in_passing(
    sources: Sequence[NamedText], lists: Sequence[SpellList], creature: D20Creature
) -> Iterator[SpellList]:
    """A list for each trait or action that casts a spell. `lists` are those that it may take numbers from."""
    known: _Known = {}
    for spells in lists:
        for group in spells.groups:
            for spell in group.spells:
                known.setdefault(spell.name.lower(), (spell, spells))
    main = next((spells for spells in lists if spells.title.lower() == "spellcasting"), None)
    for source in sources:
        is_prose = source.key[0] in ("trait", *ACTION_KEYS) or source.has_list_title
        if is_prose and "cast" in source.typed and (read := _read(source, known, main, creature)):
            yield read


def _read(
    source: NamedText, known: _Known, main: SpellList | None, creature: D20Creature
) -> SpellList | None:
    passage = Passage.of(source.typed, source.key)
    italics = emphasized(source.typed)
    usual = _group_by_name(source)
    numbers = ListNumbers(creature)
    groups: list[SpellGroup] = []
    spans = []
    end = 0
    for sentence in sentences_of(passage.text):
        start = passage.text.index(sentence, end)
        end = start + len(sentence)
        count = len(groups)
        for found in _CASTS.finditer(sentence):
            if _is_the_monsters(found, groups) and (group := _group(found, source, usual, known, italics)):
                groups.append(group)
        if len(groups) > count:
            spans += passage.spans(start, end)
        if len(groups) > count or source.has_list_title:
            numbers.read(sentence)
    if not groups:
        return None

    spells = numbers.spell_list(source.title, _merged(groups))
    _, lender = known.get(groups[0].spells[0].name.lower(), (None, None))
    if _REFERS_TO_LIST.search(passage.text):
        lender = main or lender
    if lender and spells.ability in ("", lender.ability):
        spells = _with_numbers_of(lender, spells)
    is_in_place = source.is_whole and len(source.spans) == 1 and source.spans[0].end == len(source.typed)
    return replace(
        spells,
        remark=passage.text,
        stands_for_text=False,
        spans=tuple(spans) if is_in_place else source.spans,
    )


def _is_the_monsters(found: re.Match[str], earlier: Sequence[SpellGroup]) -> bool:
    """Whether it is the monster that casts, and not someone whom it answers."""
    if found["replaced"]:
        return bool(earlier) and found["replaced"] == earlier[0].spells[0].name
    subject = found["subject"] or ""
    if subject.lower() in ("it ", "he ", "she ", "they "):
        before = found.string[max(0, found.start() - _LONGEST_NAMES) : found.start()]
        return "creature" not in before and "target" not in before
    return not _NOT_THE_MONSTER.search(subject)


def _group(
    found: re.Match[str], source: NamedText, usual: SpellGroup, known: _Known, italics: set[str]
) -> SpellGroup | None:
    text = found.string[found.end() : found.end() + _LONGEST_NAMES]
    spells, length = spells_named(text)
    if not (source.has_list_title and _AFTER_A_SPELL.match(text, length)):
        spells = _surely_spells(spells, bool(_AFTER_A_SPELL.match(text, length)), source, known, italics)
    if source.title.lower() == "multiattack":
        # It only repeats the list, unless it gives a level that the list does not.
        spells = tuple(spell for spell in spells if _tells_more(spell, known))
    if not spells:
        return None
    rate = _RATE.match(text, length)
    if not rate:
        return replace(usual, spells=spells)
    if rate[1]:
        return SpellGroup("at will", spells)
    count = int(rate[2] or _TIMES[rate[3]])
    label = f"{count}/{rate[4]}"
    if len(spells) == 1 or text.startswith(" each", rate.end()):
        return SpellGroup(label, spells, uses_each=count)
    return SpellGroup(label, spells, shared_uses=count)


def _surely_spells(
    spells: tuple[ListedSpell, ...],
    ends_as_spells_do: bool,
    source: NamedText,
    known: _Known,
    italics: set[str],
) -> tuple[ListedSpell, ...]:
    """Leaves out the likes of "casts dim light" and "casts nets"."""
    sure = []
    for spell in spells:
        name = spell.name.lower()
        is_set_apart = spell.name[0].isupper() or name in italics
        if is_set_apart or ends_as_spells_do or name in known or name == source.title.lower():
            sure.append(spell)
    return tuple(sure)


def _tells_more(spell: ListedSpell, known: _Known) -> bool:
    listed, _ = known.get(spell.name.lower(), (None, None))
    return listed is None or spell.cast_at not in (None, listed.cast_at)


def _group_by_name(source: NamedText) -> SpellGroup:
    """A group with no spells, labelled by the limit in the ability's name, or else by what it costs."""
    limit = source.brackets[1:].partition(")")[0].partition(";")[0]
    group = group_of_label(limit)
    if group and group.level is None:
        if limit.lower().endswith("each"):
            return group
        return SpellGroup(group.label, (), shared_uses=group.uses_each)
    if limit.lower().startswith("recharge") and "rest" in limit.lower():
        return SpellGroup("1/rest", (), shared_uses=1)
    kind = str(source.key[0])
    return SpellGroup(kind.replace("_", " ") if kind in ACTION_KEYS else "special", ())


def _merged(groups: Sequence[SpellGroup]) -> tuple[SpellGroup, ...]:
    """One group for each label, with each spell once."""
    spells: dict[SpellGroup, list[ListedSpell]] = {}
    for group in groups:
        spells.setdefault(replace(group, spells=()), []).extend(group.spells)
    return tuple(replace(group, spells=tuple(dict.fromkeys(each))) for group, each in spells.items())


def _with_numbers_of(lender: SpellList, spells: SpellList) -> SpellList:
    if spells.dc is None and spells.attack_bonus is None:
        spells = replace(spells, dc=lender.dc, attack_bonus=lender.attack_bonus)
    return replace(spells, caster_level=spells.caster_level or lender.caster_level, ability=lender.ability)
