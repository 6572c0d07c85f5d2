"""The numbers that go for a whole list: its DC, its bonus to hit, its caster level and its ability."""

import re
from dataclasses import dataclass, field

from sheetgen.dice.notation import tidy
from sheetgen.regexes import regex
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.vitals import read_abilities
from sheetgen.systems.d20.spells.lists import SpellGroup, SpellList

_ABILITY = r"(strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha)\b"
_BONUS = r"([+−–—-] ?[0-9]{1,2})\b"
# Not the 12 of "12 + its Wisdom modifier", but that of "DC 12 +4 to hit"
_NO_SUM = r"(?! ?\+(?![0-9]{1,2} to hit)| plus)"
_CASTING_ABILITY = r"(?:(?:innate|psionic) )?(?:spell ?)?casting (?:ability|attribute|modifier)(?: score)?"

PHRASES = {
    # "spell save DC 14", or the "DC 14" of "Wisdom (DC 14)"
    "dc": regex(
        rf"\b(?:spell )?(?:save|saving throw) DC(?: is| of|:)? ?([0-9]{{1,2}})\b{_NO_SUM}|^DC ([0-9]{{1,2}})$"
        r"|(?<=(?:gence|isdom|risma) \()DC ([0-9]{1,2})(?=[,;)])",
        re.I,
    ),
    # "+6 to hit with spell attacks" or "spell attack bonus +6"
    "attack_bonus": regex(
        rf"{_BONUS} (?:to hit(?: with spells?(?: attacks?)?|(?=\)))|(?:to |with )?spell attacks?(?: bonus)?)"
        rf"|\bspell attacks?(?: bonus| modifier)?(?: is| of|:)? {_BONUS}{_NO_SUM}",
        re.I,
    ),
    # "9th-level spellcaster" or "CL 9th"
    "caster_level": regex(
        r"\b([1-9][0-9]?)(?:st|nd|rd|th)[ -]{1,2}level (?:spell ?)?caster|\blevel ([1-9][0-9]?) spell ?caster"
        r"|\b(?:CL|ML|(?:caster|manifester) level):? ?([1-9][0-9]?)(?:st|nd|rd|th)?\b",
        re.I,
    ),
    # "spellcasting ability is Wisdom", "using Wisdom as the spellcasting ability" or "DCs are Wisdom-based"
    "ability": regex(
        rf"\b{_CASTING_ABILITY} is {_ABILITY}"
        rf"|\bus(?:ing|es) {_ABILITY} as (?:(?:the|its|his|her|their) )?{_CASTING_ABILITY}"
        rf"|\b(?:save )?DCs? (?:is|are) {_ABILITY}[ -]based",
        re.I,
    ),
    # "concentration +7"
    "concentration": regex(rf"\bconc(?:entration|\.)?:? ?{_BONUS}", re.I),
}
"""The phrase that gives each field of a `SpellList`."""

# "spell save DC is 12 + the hag's Intelligence modifier", as for a coven
_SUM = regex(
    r"\b(?:(?P<dc>save DC)|attack (?:bonus|modifier)) is \+?(?P<base>[0-9]{1,2}) ?\+ ?"
    rf"(?:[\w'’]{{1,20}} ){{1,3}}?(?P<ability>{_ABILITY}) modifier(?! ?\+| plus)",
    re.I,
)


@dataclass
class ListNumbers:
    """All the values that a list's texts give for each field. A field with two is in doubt."""

    creature: D20Creature
    found: dict[str, set[int]] = field(default_factory=dict)
    abilities: set[str] = field(default_factory=set)

    def read(self, text: str) -> None:
        """Takes the numbers from a text that is on one line."""
        for key, pattern in PHRASES.items():
            for phrase in pattern.finditer(text):
                value = "".join(phrase.groups(""))
                if key == "ability":
                    self.abilities.add(value[:3].lower())
                else:
                    self._add(key, int(tidy(value).replace(" ", "")))
        for total in _SUM.finditer(text):
            score = read_abilities(self.creature).get(total["ability"][:3].lower())
            if score and score.modifier is not None:
                self._add("dc" if total["dc"] else "attack_bonus", int(total["base"]) + score.modifier)

    @property
    def agree(self) -> bool:
        """Whether no field has two values."""
        return len(self.abilities) <= 1 and all(len(values) == 1 for values in self.found.values())

    def spell_list(self, title: str, groups: tuple[SpellGroup, ...]) -> SpellList:
        """A list with each number that is not in doubt."""
        sure = {key: min(values) for key, values in self.found.items() if len(values) == 1}
        return SpellList(
            title,
            groups,
            dc=sure.get("dc"),
            attack_bonus=sure.get("attack_bonus"),
            caster_level=sure.get("caster_level"),
            ability=min(self.abilities) if len(self.abilities) == 1 else "",
            concentration=sure.get("concentration"),
        )

    def _add(self, key: str, value: int) -> None:
        self.found.setdefault(key, set()).add(value)
