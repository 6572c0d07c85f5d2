"""What a creature's own nature and traits add to the attacks that it prints."""

import re
from dataclasses import dataclass, replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.reductions import read_reductions
from sheetgen.systems.d20.reading.weapon_types import with_weapon_types
from sheetgen.systems.d20.reading.wording import once_each
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.prose.text import plain

# "attacks are magical", or a trait named "Magic Weapons"
_MAGIC_WEAPONS = regex(
    r"\battacks (?:are|count as|are considered) magical|^magic(?:al)? (?:weapons|attacks)\b", re.I
)
# "demon", of "chaotic, demon, evil"
_WORD = regex("[a-z]+")
_ALIGNMENTS = ("chaotic", "evil", "good", "lawful")
_NATURAL_WEAPONS = {
    *("arm", "barb", "beak", "bite", "branch", "butt", "claw", "fang", "fist", "foreclaw", "gore", "head"),
    *("hoof", "horn", "jaw", "mandible", "pincer", "pseudopod", "quill", "rake", "ram", "slam", "slap"),
    *("snake", "spine", "stamp", "sting", "stinger", "stomp", "tail", "talon", "tendril", "tentacle"),
    *("tongue", "touch", "trunk", "tusk", "vine", "wing"),
}


@dataclass(frozen=True)
class InnateQualities:
    """What an attack counts as, against DR and resistance, for being one creature's."""

    all_magical: bool
    has_weapon_types: bool
    alignments: tuple[str, ...] = ()
    """Its alignment subtypes, which pass to every attack."""
    own_dr: frozenset[str] = frozenset()
    """Whichever of "magic" and "epic" overcome its own DR. They pass to its natural weapons."""

    def add_to(self, attack: Attack) -> Attack:
        """The attack with these qualities."""
        if self.has_weapon_types:
            attack = with_weapon_types(attack)
        magical = attack.magical or self.all_magical
        bypasses = [*attack.bypasses, *self.alignments]
        if self.own_dr and _NATURAL_WEAPONS & set(name_words(attack.name)):
            magical = True
            if "epic" in self.own_dr:
                bypasses.append("epic")
        return replace(attack, magical=magical, bypasses=once_each(bypasses))


def read_innate_qualities(creature: D20Creature, ruleset: Ruleset) -> InnateQualities:
    """The qualities that come from its traits, and in some games from its subtypes and its DR."""
    all_magical = False
    for trait in creature.trait:
        if _MAGIC_WEAPONS.search(plain(trait.name)) or _MAGIC_WEAPONS.search(plain(trait.text)):
            all_magical = True
    if not ruleset.has_innate_qualities:
        return InnateQualities(all_magical, ruleset.has_weapon_types)

    in_brackets = creature.kind.lower().partition("(")[2].partition(")")[0]
    subtypes = _WORD.findall(in_brackets)
    alignments = tuple(alignment for alignment in _ALIGNMENTS if alignment in subtypes)
    own_dr: set[str] = set()
    for reduction in read_reductions(creature.dr).defenses:
        for qualities in reduction.bypassed_by:
            own_dr |= qualities & {"magic", "epic"}
    return InnateQualities(all_magical, ruleset.has_weapon_types, alignments, frozenset(own_dr))
