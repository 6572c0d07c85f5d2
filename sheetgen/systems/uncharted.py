"""Rules text that speaks of dealing damage, in the games whose charts come only from typed numbers."""

import re
from collections.abc import Iterable

from sheetgen.regexes import regex
from sheetgen.systems.entries import Creature, Entry

_DICE = r"[0-9½]d[0-9]{1,3}+"
_LOSS = r"(?:damage|wounds?|stun|body)"
_SOME_WORDS = r"(?:(?!no |half |and |then )[\w+-]{1,20} ){0,3}"

# Words that look like harm and add none. They are set aside before the search for harm.
_HARMLESS_FORMS = (
    # "regains 2d6 STUN" or "ignores 2 wounds"
    rf"\b(?:heal|regain|recover|regenerate|restore|ignore|absorb)s? (?:up to )?[0-9½d+]{{1,12}}(?: {_LOSS})?",
    # "whenever it takes fire damage"
    rf"\b(?:when|whenever|if|until|after|once) (?:it|he|she) (?:takes|suffers|loses) {_SOME_WORDS}{_LOSS}",
    # "takes double damage from fire"
    rf"\b(?:it |^)takes (?:double|extra|[x×]2|2[x×]) {_LOSS} from\b",
    # "immune to poison" or "cannot be poisoned"
    r"\b(?:immun(?:e|ity) to|resistan(?:t|ce) to|resists|cannot be|can['’]t be) \w{1,20}",
)
_HARM_FORMS = (
    # "4d6", but not "1d6 turns"
    rf"{_DICE}(?! (?:rounds?|turns?|phases?|segments?|minutes?|hours?|days?|m|meters?|feet)\b)",
    # "takes a wound", "deals fire damage" or "must make a Damage Save"
    rf"\b(?:(?:deal|inflict|take|suffer|lose|make|add|cause|force)s?|does|dealing|inflicting|taking|causing) "
    rf"{_SOME_WORDS}(?:{_LOSS}|dice|die)\b",
    # "2 wounds a round", "+1 die" or "+2 DCs"
    rf"[0-9] {_LOSS}\b|\+[0-9]{{1,3}} (?:dice|die|DCs?|to damage(?! saves?))\b",
    # "an extra wound" or "a second attack"
    rf"\b(?:extra|additional|another|second|double|ongoing) (?:{_LOSS}|dice|die|attacks?)\b",
    # "attacks twice", "two attacks" or "Autofire"
    r"\b(?:attacks|strikes) (?:twice|again)\b|\b(?:two|three|four|[2-9]) attacks\b|\bautofire\b",
    # "Damage Save DC 14", "DC 14 Damage Save" or "Damage Shield"
    r"\bdamage save\W{1,3}(?:at |against )?DC\b|[0-9] damage save\b|\bdamage shield\b",
    # "takes a hit" or "is left dying"
    r"\b(?:take|suffer)s? (?:a|one|two|[0-9]) hits?\b|\b(?:or|is|left) (?:dying|slain)\b",
    # "bleeds" or "catches fire"
    r"\b(?:bleed(?:s|ing)?|burn(?:s|ing)|poison(?:s|ed)?|venom|(?:catch(?:es)?|on) fire)\b",
)
_HARMLESS = regex("|".join(_HARMLESS_FORMS), re.I)
_HARM = regex("|".join(_HARM_FORMS), re.I)


def speaks_of_harm(text: str) -> bool:
    """Whether the text may add to the damage that its owner deals."""
    words = " ".join(text.replace("*", "").split())
    return _HARM.search(_HARMLESS.sub(";", words)) is not None


def harmful_traits(fighter: Entry) -> list[str]:
    """The names of the traits that speak of harm. A player's character has no traits."""
    if not isinstance(fighter, Creature):
        return []
    return _harmful_names((trait.name or "trait", trait.text) for trait in fighter.trait)


def trait_names(creatures: Iterable[Creature]) -> tuple[str, ...]:
    """The names of all their traits, for a game whose forecast plays none."""
    return tuple(trait.name or "trait" for creature in creatures for trait in creature.trait)


def not_charted(creature: Creature, attack_texts: Iterable[tuple[str, str]] = ()) -> list[str]:
    """The names of the attacks, each given with its free text, and of the traits that speak of harm."""
    names = _harmful_names(attack_texts) + harmful_traits(creature)
    return list(dict.fromkeys(names))


def _harmful_names(named_texts: Iterable[tuple[str, str]]) -> list[str]:
    names = [name for name, text in named_texts if speaks_of_harm(text)]
    return list(dict.fromkeys(names))
