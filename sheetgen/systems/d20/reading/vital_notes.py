"""Parting the note after an AC or hit points: what only explains the number, and the rest."""

import re
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.combatant import ArmorClass, HitPoints
from sheetgen.systems.prose.text import IN_PARENTHESES, bare_note

# "touch 13, " or "flat-footed 19"
_NAMED_AC = r"(?:touch|flat.? ?footed|ff)(?: ac)?:? ?[-–−]?[0-9]{1,3}\b[,;]? ?"
# "touch 13, flat-footed 19 ", or the same in parentheses, at the start of a note
_OTHER_ACS = regex(rf"(?:{_NAMED_AC}){{1,2}}|\((?:{_NAMED_AC}){{1,2}}\)", re.I)
# "+2 Dex, +5 natural" or "dex +2, size -1": what an AC is made of
_MAKEUP = regex(r"(?:(?:[-+–−][0-9]{1,2} [a-z]+|[a-z]+ [-+–−][0-9]{1,2})(?:, |$))+", re.I)
# "6d10+24" or "4 HD; 2d8+2d10+10"
_HIT_DICE = regex(r"(?:[0-9]+ HD; )?[0-9]*d[0-9][-+–− 0-9d]*")
# "(+2 Dex, +5 natural)", anywhere in a note
_MAKEUP_IN_PARENTHESES = regex(
    r"\((?:[-+–−][0-9]+ (?:(?!\b(?:vs|against|when|while|if)\b)[^,;()0-9])+[,;]? ?)+\)"
)
# "touch 13" or "flat 19", anywhere in a note
_ANY_NAMED_AC = regex(r"(?:touch|flat[- ]?footed|flat|ff):? ?[-–−]?[0-9]+", re.I)


def with_armor_note_parted(armor: ArmorClass, typed: str) -> ArmorClass:
    """Fills in the parts of its note. `typed` is the whole value of `ac`."""
    rest = armor.note
    if found := _OTHER_ACS.match(rest):
        read = [ac for ac in (armor.touch, armor.flat_footed) if ac is not None]
        if len(read) == len(re.findall("[0-9]+", found[0])):
            armor = replace(armor, opens_with_other_acs=True)
            rest = rest[found.end() :]
    makeup = ""
    if _MAKEUP.fullmatch(bare_note(rest)):
        makeup, rest = bare_note(rest), ""

    as_it_varies = ""
    other_words = _ANY_NAMED_AC.sub("", _MAKEUP_IN_PARENTHESES.sub("", armor.note))
    if armor.ac is None or any(char.isdigit() for char in other_words):
        as_it_varies = " ".join(_MAKEUP_IN_PARENTHESES.sub("", typed).split())
    return replace(armor, makeup=makeup, rest=rest, as_it_varies=as_it_varies)


def with_hit_point_note_parted(hit_points: HitPoints) -> HitPoints:
    """Fills in the dice that its note opens with, and the rest."""
    note = hit_points.note
    found = IN_PARENTHESES.match(note) or _HIT_DICE.fullmatch(note)
    if found and _HIT_DICE.fullmatch(bare_note(found[0])):
        return replace(hit_points, opening_dice=bare_note(found[0]), rest=note[found.end() :])
    return replace(hit_points, rest=note)
