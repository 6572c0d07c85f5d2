"""Whether an ability bears on a fight's numbers, by the words of the rules and by no list of abilities.

In doubt it does: a name too many costs a reader less than a forecast that seems complete and is not.
"""

from dataclasses import dataclass

from sheetgen.regexes import regex
from sheetgen.systems.prose.flat import flatten

# "regains 10 hit points" or "fast healing 5"
_HEALING = r"regains? [^.]{0,40}(?:hit points?|hp)|heal(?:s|ed|ing)?|regenerat\w+|temporary (?:hit points|hp)"
# "disadvantage" or "a -2 penalty"
_EDGE = r"(?:dis)?advantage|penalty|maximum is reduced"
_MORE_THAN_HARM = regex(rf"\b(?:{_HEALING}|{_EDGE})\b")
# "attack rolls", "to its ac" or "is invisible"
_FIGHT_WORD = regex(
    rf"\b(?:{_HEALING}|attack (?:rolls?|bonus)|attacks? (?:against|made|miss\w*|as|twice)|to hit"
    r"|(?:extra|additional|another|bonus|free|one|two|melee|ranged) (?:\w+ )?attacks?(?! are magical)"
    r"|strikes?|casts an?|hasted?|hide action"
    r"|ac|armor class|miss(?:es)?|critical hits?|saving throws?|saves?|initiative|damage|hit points?|hp"
    r"|resistan\w+|immun\w+|(?:extra|additional|another|two|second) (?:\w+ )?(?:actions?|reactions?|turns?)"
    r"|re-?rolls?|rolls? twice|invisib\w+|conceal\w+|incorporeal|cover|heavily obscured|flank\w*|aura"
    r"|off-guard|flat-footed|summons?|dies|destroyed)\b"
)
# "(included in the attack)"
_INCLUDED = regex(r"\b(?:included|factored|reflected) (?:in|into|above|below)\b|\balready included\b")
# "Darkness Aura"
_AURA = regex(r"(?i)\baura\b")
# The end of a sentence
_STOP = regex(r"(?<!\bft)\. ")
# The "regeneration" of "125, regeneration 20 (deactivated by fire)"
_RECOVERY = regex(r"\b(?:regeneration|fast healing)\b")


@dataclass(frozen=True)
class FightRule:
    """An ability that bears on a fight's numbers, whether or not anything counts it."""

    name: str
    does_more_than_harm: bool = False
    """Whether it heals or changes rolls, so that to count its damage is not to count all of it."""


def fight_rule(name: str, text: str, *, is_sure: bool = False) -> FightRule | None:
    """None if it tells only of other things, such as senses. `is_sure` is for a kind that always matters."""
    sentences = [each for each in _STOP.split(flatten(text)) if not _INCLUDED.search(each)]
    if not (is_sure or _AURA.search(name) or any(map(_FIGHT_WORD.search, sentences))):
        return None
    return FightRule(name, any(map(_MORE_THAN_HARM.search, sentences)))


def recoveries(text: str) -> list[FightRule]:
    """The healing that hit points or a stat's label tell of."""
    return [FightRule(name, True) for name in _RECOVERY.findall(flatten(text))]
