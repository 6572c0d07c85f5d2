"""What a weapon's name says about it: "+3 holy cold iron longsword"."""

import re
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.reading.wording import once_each

# The "+3" of "+3 longsword", but not that of "longbow (+3 str)"
_ENHANCEMENT = regex(r"\+([1-9])(?![0-9]| ?str)")
_ALIGNMENTS = {"holy": "good", "unholy": "evil", "axiomatic": "lawful", "anarchic": "chaotic"}
_MATERIALS = {
    "silver": "silver",
    "silvered": "silver",
    "mithral": "silver",
    "cold iron": "cold iron",
    "adamantine": "adamantine",
}
_BYPASSED_FROM_ENHANCEMENT = {
    3: ("cold iron", "silver"),
    4: ("adamantine",),
    5: tuple(_ALIGNMENTS.values()),
    6: ("epic",),
}
_ENERGIES = {"flaming": "fire", "frost": "cold", "shock": "electricity", "corrosive": "acid"}
_CRITICAL_ABILITIES = ("burst", "thundering", "vorpal")


def with_make(attack: Attack) -> Attack:
    """The attack with what its name makes it in either game: a +N weapon is magic, and a material counts."""
    bypasses = list(attack.bypasses)
    for word, material in _MATERIALS.items():
        if _is_named(attack, word):
            bypasses.append(material)
    return replace(attack, magical=attack.magical or _enhancement(attack) > 0, bypasses=once_each(bypasses))


def with_enchantment(attack: Attack) -> Attack:
    """The attack with the DR that its enchantment overcomes, and the abilities that its damage omits."""
    enhancement = _enhancement(attack)
    if not enhancement:
        return attack
    bypasses = list(attack.bypasses)
    for word, alignment in _ALIGNMENTS.items():
        if _is_named(attack, word):
            bypasses.append(alignment)
    for least, bypassed in _BYPASSED_FROM_ENHANCEMENT.items():
        if enhancement >= least:
            bypasses += bypassed
    left_out = once_each([*attack.left_out, *_omitted_abilities(attack)])
    return replace(attack, bypasses=once_each(bypasses), left_out=left_out)


def _omitted_abilities(attack: Attack) -> list[str]:
    """The abilities in the weapon's name whose damage its line neither counts nor names."""
    dealt = {part.type for part in attack.damage}
    abilities = [word for word, energy in _ENERGIES.items() if energy not in dealt]
    abilities += _CRITICAL_ABILITIES
    # A line with "plus 2d6 vs. evil" has named that damage already.
    if not any("vs" in name or "against" in name for name in attack.left_out):
        abilities += [*_ALIGNMENTS, "bane"]
    return [word for word in abilities if _is_named(attack, word)]


def _is_named(attack: Attack, word: str) -> bool:
    """Whether the attack's name has that whole word."""
    name = attack.name.lower()
    return word in name and bool(re.search(rf"\b{word}\b", name))


def _enhancement(attack: Attack) -> int:
    return max(map(int, _ENHANCEMENT.findall(attack.name.lower())), default=0)
