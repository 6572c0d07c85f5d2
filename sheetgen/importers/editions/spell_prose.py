"""The roll and damage of a 5e spell, from the few wordings that can mean nothing else."""

import re

from sheetgen.importers.editions.phrases import ABILITY_BY_NAME
from sheetgen.regexes import regex
from sheetgen.systems.d20.vocabulary import FIFTH_DAMAGE_TYPES

_DICE = regex(r"\b[0-9]{1,3}d[0-9]{1,3}\b")  # "8d6"
# "8d6 fire damage"
_DAMAGE = (
    r"(?P<dice>[1-9][0-9]?d(?:4|6|8|10|12)(?: ?\+ ?[0-9]{1,2})?) "
    rf"(?P<type>{'|'.join(FIFTH_DAMAGE_TYPES)}) damage"
)
_TAKES = r"(?:it|(?:the|a|each|that) (?:target|creature)) takes"
# "make a ranged spell attack against the target. on a hit, the target takes 1d10 fire damage."
_ATTACK = regex(
    rf"make a (?P<attack>melee|ranged) spell attack[^.]{{0,80}}\. on a hit, {_TAKES} {_DAMAGE}(?=\.|,? and )"
)
_SAVE = rf"(?P<save>{'|'.join(ABILITY_BY_NAME)}) saving throw"
_HALF = r",? or half as much(?: damage)? on a success(?:ful (?:one|save))?\."
_RESULT_OF_WORDING = {
    # "dexterity saving throw. a target takes 8d6 fire damage on a failed save, or half as much on a success."
    regex(rf"{_SAVE}(?:\. {_TAKES}|, taking) {_DAMAGE} on a failed save{_HALF}"): "half",
    # "dexterity saving throw. on a failed save, it takes 2d8 cold damage, or half as much on a success."
    regex(rf"{_SAVE}\. on a failed save, {_TAKES} {_DAMAGE}{_HALF}"): "half",
    # "succeed on a dexterity saving throw or take 1d6 acid damage."
    regex(rf"succeed on an? {_SAVE} or take {_DAMAGE}(?=\.|,? and )"): "negates",
}
# "the spell's damage increases by 1d6 when you reach 5th level (2d6) and 11th level (3d6)."
_CANTRIP_GROWTH = regex(r"(?:this|the)(?: spell['’]s)? damage increases by 1d[0-9]+ when you reach[^.]*\.")
# Words that tell of several hits, of damage that comes later or that may not come, or of more of it.
_DOUBT = regex(
    r"\b(?:for each|each (?:ray|beam|dart|bolt)|rays|beams|darts|bolts|instead|extra|additional|modifier"
    r"|(?:starts?|ends?) (?:its|their) turn|enters?|first time|next time|whenever|double|maximum|half)\b"
)


def dice_in(text: str) -> set[str]:
    """The dice that a text names, such as "8d6"."""
    return set(_DICE.findall(text))


def sure_roll(text: str) -> dict[str, str]:
    """The keys `attack` or `save` and `on_save`, with `damage`. Empty unless the text has just one roll."""
    text = _CANTRIP_GROWTH.sub("", text.lower())
    if len(_DICE.findall(text)) != 1:
        return {}
    if (found := _ATTACK.search(text)) and _stands_alone(found):
        return {"attack": found["attack"], "damage": _damage_of(found)}
    for wording, result in _RESULT_OF_WORDING.items():
        if (found := wording.search(text)) and _stands_alone(found):
            return {"save": ABILITY_BY_NAME[found["save"]], "on_save": result, "damage": _damage_of(found)}
    return {}


def _stands_alone(found: re.Match[str]) -> bool:
    """Whether nothing else in the text could change what the wording says."""
    rest = found.string[: found.start()] + found.string[found.end() :]
    has_other_roll = "saving throw" in rest or "spell attack" in rest
    return not (has_other_roll or "damage" in rest or "for each" in found[0] or _DOUBT.search(rest))


def _damage_of(found: re.Match[str]) -> str:
    return f"{found['dice']} {found['type']}"
