"""Reading whether a spell is of use on a turn of a fight, and against whom."""

import re

from sheetgen.regexes import regex
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.spells.casting import DispelCheck
from sheetgen.systems.d20.spells.lists import ListedSpell, SpellGroup
from sheetgen.systems.d20.spells.model import Spell

# "1 action", "standard action" or "1 round", but not "reaction" or "3 rounds"
_WITHIN_A_TURN = regex(
    r"(?:1 |one |an? )?(?:(?:bonus |standard |swift |move |free |magic |full[- ]round )?action"
    r"|(?:full[- ])?round|standard|swift|bonus)(?: or .*)?",
    re.I,
)
# A trap's "permanent until discharged", or "until triggered"
_WAITS_FOR_A_VICTIM = regex(r"permanent|until (?:tri|dis)", re.I)
# "Can't take the target below 1 hp"
_CANNOT_DROP = regex(r"below 1 (?:hp|hit point)")
# "up to 4 HD", or "one animal"
_ONLY_SOME_TARGETS = regex(r"\bHD\b|Hit Dice|\b(?:one|1) (?:animal|undead|plant|beast)")
# "already cast" or "self only"
_NOT_FOR_A_FOE = regex(r"already cast|self only", re.I)
# How the line of a spell that ends another words its check, in 5e and in Pathfinder
_AGAINST_SPELL_LEVEL = "spellcasting ability check, DC 10 + "
_AGAINST_CASTER_LEVEL = "against DC 11 + each spell's caster level"


def suits_a_turn(spell: Spell, listed: ListedSpell, group: SpellGroup) -> bool:
    """Whether it can be cast at any foe within a turn, to take its full effect at once."""
    if spell.casting_time and not _WITHIN_A_TURN.fullmatch(spell.casting_time):
        return False
    if spell.affects or _WAITS_FOR_A_VICTIM.match(spell.duration) or _CANNOT_DROP.search(spell.summary):
        return False
    return group.label != "constant" and not _NOT_FOR_A_FOE.search(listed.note)


def limits_its_targets(spell: Spell) -> bool:
    """Whether its words limit it by Hit Dice, or to a kind of creature."""
    return bool(_ONLY_SOME_TARGETS.search(f"{spell.target} {spell.area} {spell.summary}"))


def dispel_check(spell: Spell, ruleset: Ruleset) -> DispelCheck | None:
    """What sets the DC of its check to end another spell. None if it makes no such check."""
    if ruleset.spells_grow_by_caster_level:
        return "caster level" if _AGAINST_CASTER_LEVEL in spell.line else None
    return "spell level" if _AGAINST_SPELL_LEVEL in spell.line else None
