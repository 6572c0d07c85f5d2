"""A list in rows, with the sentences before and after it."""

import re
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.spell_lists.cleaning import cleaned, one_line
from sheetgen.systems.d20.reading.spell_lists.labels import RowLabel, group_of_label, labels_in
from sheetgen.systems.d20.reading.spell_lists.named import spells_named
from sheetgen.systems.d20.reading.spell_lists.numbers import PHRASES, ListNumbers
from sheetgen.systems.d20.reading.spell_lists.remarks import as_remark, sentences_of, uncarried
from sheetgen.systems.d20.reading.spell_lists.rows import RowContents, read_row
from sheetgen.systems.d20.reading.spell_lists.sources import NamedText
from sheetgen.systems.d20.spells.lists import ListedSpell, SpellGroup, SpellList

# Pathfinder names the class in a list's title, and not the ability.
_CLASSES = {
    "int": "alchemist arcanist investigator magus occultist psychic school witch wizard",
    "wis": "adept cleric domain druid hunter inquisitor ranger shaman spiritualist warpriest",
    "cha": "antipaladin bard bloodrager medium mesmerist oracle paladin skald sorcerer summoner",
}
# "casts", "slots" or "3/day:". Most texts have none of these, and need no closer look.
_MAY_HOLD_SPELLS = regex(r"[Cc]a(?:st|ntrip)|[Ss](?:pell|lot)|/ ?[Dd]ay|[Aa]t.[Ww]ill|Constant")
_PROMISES_SPELLS = regex(r"\bfollowing (?:\w+ )?spells?\b(?!-)", re.I)  # "the following cleric spells"
# "cast one of the following spells (spell save DC 11):"
_PROMISE_AND_COLON = regex(r"\bcasts? (?:\w+ ){0,3}following spells\b[^.:]{0,300}+:")
# "casts Fog Cloud": the sentence names the spell, and some converters add rows that only repeat it.
_CASTS_BY_NAME = regex(r"\bcasts (?:the )?[A-Z]")
# "can cast disguise self and invisibility at will", before the rows
_ALSO_AT_WILL = regex(r"\bcan (?:innately )?cast (?P<names>[^.:]{3,200}?) at will\b")
# "(CL 5th; concentration +7)", at the start of a text
_OPENING_BRACKET = regex(r"\([^()]{0,200}\)")
# "CL 5th" and "concentration +7", of "(CL 5th; concentration +7)"
_IN_BRACKET = regex(r"[^();,]+")
# The bullet of the first row, at the end of the words before it
_FIRST_BULLET = regex(r"(?:^|\s)[•·*+>–—-]\s?\Z")
# "2d6", which a page must not leave to a remark
_DICE = regex(r"[0-9]d[0-9]")


def read_listing(source: NamedText, creature: D20Creature) -> SpellList | None:
    """The list in a text, if it has one."""
    text = cleaned(source.typed)
    brackets = source.brackets
    if source.has_list_title and (opening := _OPENING_BRACKET.match(text)):
        brackets += one_line(opening[0])
        text = text[opening.end() :].lstrip()
    if not (source.has_list_title or _MAY_HOLD_SPELLS.search(text)):
        return None
    labels = list(labels_in(text, is_list=source.has_list_title)) or _missing_label(source, text)
    if not labels:
        return None
    introduction = one_line(_FIRST_BULLET.sub("", text[: labels[0].start]))
    is_announced = source.has_list_title or bool(_PROMISES_SPELLS.search(introduction))
    if not is_announced and not _can_only_be_spells(labels[0], introduction):
        return None

    rows = _rows(source, text, labels)
    groups = [_group(source, label, row) for label, row in zip(labels, rows, strict=True)]
    if not groups[0].label:
        groups = _by_their_own_rates(groups[0].spells)
    is_sure = all(row.is_sure for row in rows)
    if not any(group.spells or group.shared_uses for group in groups):
        return None
    if not is_sure and not (is_announced and labels[0].end):
        return None
    if at_will := _ALSO_AT_WILL.search(introduction):
        spells, length = spells_named(at_will["names"])
        if length == len(at_will["names"]):
            groups.insert(0, SpellGroup("at will", spells))
            introduction = (
                introduction.replace(f" {at_will[0]}", "", 1) if _goes_on(at_will) else introduction
            )

    details = [detail.strip() for detail in _IN_BRACKET.findall(brackets)]
    afterwords = [words for row in rows for words in row.rest]
    sentences = [sentence for words in (introduction, *afterwords) for sentence in sentences_of(words)]
    spells_read, numbers_agree = _with_numbers(source, creature, tuple(groups), details, sentences)
    # Words between two rows may say whose the later rows are, or when they can be cast.
    is_interrupted = any(row.rest for row in rows[:-1])
    is_safe = is_sure and numbers_agree and not is_interrupted and not _DICE.search(spells_read.remark)
    return replace(spells_read, stands_for_text=is_safe and source.has_list_title and source.is_whole)


def _goes_on(at_will: re.Match[str]) -> bool:
    """Whether the sentence still leads to the list without its spells at will."""
    return at_will.string.startswith(" and has the following", at_will.end())


def _missing_label(source: NamedText, text: str) -> list[RowLabel]:
    """A blank label for a list that is only names, as in "Spell-Like Abilities light, spark"."""
    if promise := _PROMISE_AND_COLON.search(text):
        return [RowLabel(promise.end(), promise.end(), SpellGroup("", ()))]
    if source.has_list_title and (source.is_pathfinder or "," in text) and not text.endswith("."):
        return [RowLabel(0, 0, SpellGroup("", ()))]
    return []


def _can_only_be_spells(first: RowLabel, introduction: str) -> bool:
    """Whether rows under some other title are spells, and not a table of something else."""
    group = first.group
    if group.level is not None:
        return group.shared_uses is not None or group.label == "cantrips"
    if _CASTS_BY_NAME.search(introduction):
        return False
    return not introduction or "cast" in sentences_of(introduction)[-1]


def _rows(source: NamedText, text: str, labels: list[RowLabel]) -> list[RowContents]:
    ends = [*(label.start for label in labels[1:]), len(text)]
    return [
        read_row(
            text[label.end : end],
            label.end - label.start,
            is_pathfinder=source.is_pathfinder,
            has_level=label.group.level is not None,
        )
        for label, end in zip(labels, ends, strict=True)
    ]


def _group(source: NamedText, label: RowLabel, row: RowContents) -> SpellGroup:
    group = replace(label.group, spells=row.spells)
    is_prepared = source.is_pathfinder and "prepared" in source.title.lower()
    if is_prepared and group.level and group.shared_uses is None and "(" not in group.label:
        return replace(group, uses_each=1)
    return group


def _by_their_own_rates(spells: tuple[ListedSpell, ...]) -> list[SpellGroup]:
    """The groups of a list with no labels, such as "light (at will), blur (3/day)"."""
    groups: dict[SpellGroup, list[ListedSpell]] = {}
    for spell in spells:
        group = group_of_label(spell.note)
        if group and group.level is None:
            groups.setdefault(group, []).append(replace(spell, note=""))
        else:
            groups.setdefault(SpellGroup("", ()), []).append(spell)
    return [replace(group, spells=tuple(each)) for group, each in groups.items()]


def _with_numbers(
    source: NamedText,
    creature: D20Creature,
    groups: tuple[SpellGroup, ...],
    details: list[str],
    sentences: list[str],
) -> tuple[SpellList, bool]:
    """The list with its numbers and its remark, and whether the numbers agree with each other."""
    numbers = ListNumbers(creature)
    for words in (*details, *sentences):
        numbers.read(words)
    left = [*details, *sentences]
    if numbers.agree:
        left = [detail for detail in details if not any(each.fullmatch(detail) for each in PHRASES.values())]
        left += [words for sentence in sentences for words in uncarried(sentence, creature.name)]
    spells = numbers.spell_list(source.title, groups)
    ability = spells.ability or _class_ability(source)
    return replace(spells, ability=ability, remark=as_remark(left), spans=source.spans), numbers.agree


def _class_ability(source: NamedText) -> str:
    words = set(source.title.lower().replace("psychic magic", "").split())
    for ability, classes in _CLASSES.items():
        if source.is_pathfinder and words.intersection(classes.split()):
            return ability
    return ""
