"""Reading the numbers inside `ac`, `hp`, `initiative`, `saves` and `abilities`."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sheetgen.dice.budget import DiceError
from sheetgen.dice.expression import Expression
from sheetgen.dice.notation import parse, tidy
from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.combatant import AbilityScore, ArmorClass, HitPoints, NotedNumber
from sheetgen.systems.d20.model import Abilities, Defenses
from sheetgen.systems.d20.reading.vital_notes import with_armor_note_parted, with_hit_point_note_parted
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.prose.text import NormalizedText
from sheetgen.systems.spans import Span

# "AC 15 (natural armor)", "+4", "15.0", "1,200", "1.200" or "1 200", but not "6d10+24"
_NUMBER_AND_NOTE = regex(
    r"(?:(?:ac|hp) )?([+-]? ?(?:[0-9]{1,3}[,.'’][0-9]{3}|[1-9] [0-9]{3}|[0-9]{1,7}))"
    r"(?![0-9])(?! ?[dD][0-9%])(?:\.0(?![0-9]))?(.*)",
    re.I,
)
# The "," of "1,200"
_GROUPING = regex(r"[ ,.'’]")
# "touch 13"
_TOUCH_AC = regex(r"\btouch(?: ac)?:? ?(-?[0-9]{1,3})\b", re.I)
# "flat-footed 19" or "FF 19"
_FLAT_FOOTED_AC = regex(r"\b(?:flat-? ?footed|ff)(?: ac)?:? ?(-?[0-9]{1,3})\b", re.I)
# "touch" and "flat-footed", of "touch 13, flat-footed 19"
_AC_LABEL = regex(r"touch|flat.? ?footed|ff", re.I)
# The 15 of "(15 with mage armor)" or "(natural armor), 15 while prone"
_OTHER_AC = regex(r"(?<![+0-9-])\b([0-9]{2}) (?:with|without|while|when|in|if)\b")
# The "s" of "(shield)"
_LETTER = regex(r"[^\W\d]")
# "2d8+2d10+10", or "2d6 + -2"
_HIT_DICE = regex(r"(?<![0-9])[0-9]{0,4} ?d[0-9]{1,4}(?: ?(?:\+ ?-|[+-]) ?[0-9]{1,5}(?:d[0-9]{1,4})?)*", re.I)
# The "+ (-3)" of "3d6 + (-3)", or the "+ +3" of "3d6 + +3"
_SIGNED_TERM = regex(r"\+ ?\(([+-] ?[0-9]{1,5})\)|\+ ?(\+ ?[0-9]{1,5})")
# "d8-1 / 2" or "d6kh", which _HIT_DICE would read only a part of
_MORE_ARITHMETIC = regex(
    r"d[0-9]+(?: ?[+-] ?[0-9]+)*(?:\)? ?[/*x] ?[0-9]|[kd][hl]|(?:k|r[or]?|min?|max?)[0-9<>=])", re.I
)


def read_noted_number(key: KeyPath, typed: str) -> NotedNumber:
    """The number that a value starts with, and the note after it."""
    value = NormalizedText.of_value(key, typed)
    found = _NUMBER_AND_NOTE.fullmatch(value.text)
    if not found:
        return NotedNumber(None, typed, typed)
    number = int(_GROUPING.sub("", found[1]))
    return NotedNumber(number, found[2].lstrip(" ,;"), typed, value.span(*found.span(1)))


def split_number(text: str) -> tuple[int | None, str]:
    """The number that a tidy value starts with, and exactly what follows it."""
    found = _NUMBER_AND_NOTE.fullmatch(text)
    if not found:
        return None, text
    return int(_GROUPING.sub("", found[1])), found[2]


def read_armor(typed: str) -> ArmorClass:
    """The value of `ac`, such as "22, touch 13, flat-footed 19"."""
    ac = read_noted_number(("ac",), typed)
    has_remark = bool(_LETTER.search(_AC_LABEL.sub("", ac.note)))
    armor = ArmorClass(ac.value, None, None, ac.note, has_remark, ac_span=ac.span)
    if found := _OTHER_AC.search(ac.note):
        armor = replace(armor, other_ac=int(found[1]))
    value = NormalizedText.of_value(("ac",), typed)
    if found := _TOUCH_AC.search(value.text):
        armor = replace(armor, touch=int(found[1]), touch_span=value.span(*found.span(1)))
    if found := _FLAT_FOOTED_AC.search(value.text):
        armor = replace(armor, flat_footed=int(found[1]), flat_footed_span=value.span(*found.span(1)))
    return with_armor_note_parted(armor, typed)


def read_hit_points(typed: str, ruleset: Ruleset) -> HitPoints:
    """The value of `hp`, such as "57", "6d10+24" or "57 (6d10+24)"."""
    number = read_noted_number(("hp",), typed)
    hit_points = with_hit_point_note_parted(HitPoints(number.value, number.note, span=number.span))
    note = tidy(number.note)
    found = _find_hit_dice(note)
    if found is None:
        return hit_points

    dice_text, dice = found
    hit_points = replace(hit_points, dice=dice, dice_span=_hit_dice_span(typed, dice_text))
    average = max(1, dice.printed_average)
    if number.value is None and note.strip("() ") == dice_text:
        return replace(hit_points, value=average)
    if number.value is not None and number.value not in ruleset.fair_hit_points(dice):
        return replace(hit_points, dice_give=average)
    return hit_points


def _find_hit_dice(note: str) -> tuple[str, Expression] | None:
    """The text and the value of the note's dice, if it has just one sum of them."""
    found = _HIT_DICE.findall(_SIGNED_TERM.sub(r"\1\2", note.replace(" plus ", "+").replace(" minus ", "-")))
    if len(found) != 1 or _MORE_ARITHMETIC.search(note):
        return None
    try:
        return found[0].strip(), parse(found[0])
    except DiceError:
        return None


def _hit_dice_span(typed: str, dice_text: str) -> Span | None:
    value = NormalizedText.of_value(("hp",), typed)
    start = value.text.find(dice_text)
    if start >= 0:
        return value.span(start, start + len(dice_text))
    # "2d8+4" was typed as "2d8 plus 4".
    if found := re.search(re.escape(dice_text).replace(r"\+", r"(?:\+| plus )"), value.text):
        return value.span(*found.span())
    # "3d6-3" was typed as "3d6 + (-3)".
    if found := _HIT_DICE.search(value.text):
        return value.span(*found.span())
    return None


def read_saves(entry: Defenses) -> dict[str, NotedNumber]:
    """The saves that are typed, by key."""
    return {key: read_noted_number(("saves", key), text) for key, text in typed_scores(entry.saves).items()}


def read_abilities(entry: Defenses) -> dict[str, AbilityScore]:
    """The ability scores that are typed, by key."""
    abilities = {}
    for key, text in typed_scores(entry.abilities).items():
        is_modifier = tidy(text).startswith(("+", "-"))
        abilities[key] = AbilityScore(read_noted_number(("abilities", key), text), is_modifier)
    return abilities


def typed_scores(table: Abilities) -> dict[str, str]:
    """The values that a table of saves or abilities has, by key."""
    return table.model_dump(by_alias=True, exclude_none=True)


def read_initiative(entry: Defenses, abilities: Mapping[str, AbilityScore], ruleset: Ruleset) -> NotedNumber:
    """The typed initiative bonus, or else the Dexterity modifier in a game where that is the rule."""
    if entry.initiative is not None:
        return read_noted_number(("initiative",), entry.initiative)
    if ruleset.initiative_is_dexterity and "dex" in abilities:
        return NotedNumber(abilities["dex"].modifier)
    return NotedNumber()


def read_stat(stats: Mapping[str, str], *labels: str) -> NotedNumber:
    """The number of the stat that has one of these labels, which are given in their loose form."""
    for label, typed in stats.items():
        if loose_form(label) in labels:
            return read_noted_number(("stats", label), typed)
    return NotedNumber()
