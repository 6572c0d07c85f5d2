"""Reading `resistances`, `immunities` and `vulnerabilities`.

Every word is a damage type, a number, part of a known qualifier, or known to change no number. Any other is a
doubt, except that an immunity may be to anything that does not sound like damage.
"""

import re
from collections.abc import Sequence

from sheetgen.dice.notation import tidy
from sheetgen.problems import listed, quoted
from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.systems.d20.protection import (
    CRITICAL_HITS,
    WARDED_TYPES,
    Ward,
    WardEffect,
    standard_type,
)
from sheetgen.systems.d20.reading.defense_notes import STATE_WORDS, DefenseReading, may_limit
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.vocabulary import CONDITIONS, PHYSICAL_TYPES

_TYPE = "|".join(WARDED_TYPES)
_PHYSICAL = " ".join(PHYSICAL_TYPES)
_ELEMENTS = "acid cold electricity fire sonic"
_SPELLINGS = (
    (regex(r"\bnon-? ?(?:magic(?:al)?)\b|\bmundane\b"), "nonmagical"),  # "non-magic"
    (regex(r"\bnon-? ?(?=silver|adamant)"), "not "),  # "non-silvered"
    (regex(r"(?:\b(?:are|is))?n['’]t\b"), " not"),  # "aren't"
    (regex(r"\bcold[- ](?:forged )?iron\b"), "iron"),  # "cold iron", which is not cold
    (regex(r"\b(?:electrical|electric|elec)\b"), "electricity"),  # "electric"
    (regex(r"\bb ?[/,]? ?p ?[/,]? ?s\b"), "physical"),  # "b/p/s"
    (regex(r"\bcritical hits?\b|\bcrits\b"), "criticals"),  # "critical hits"
    (regex(r"\b(?:other than|but not|but|unless)\b"), "except"),  # "all but psychic"
)
# "(from a ring)"
_NOTE = regex(r"[(\[]([^()\[\]]*)[)\]]")
# "while raging", up to the next comma or damage type
_STATE = regex(rf"\b(?:only )?(?:{STATE_WORDS})\b(?:(?!\b(?:{_TYPE}|physical|all)\b)[^,:])*")
# The ", and " of "fire, and cold", kept by `split`
_JOINER = regex(r"(,(?: and\b| or\b)?|&|\band\b|\bor\b|(?=\bexcept\b))")
# "fire", "10", "50%", or a comma
_WORD = regex(r"[^\W\d_]+|[0-9]+(?:[.,d][0-9]+| ?%)?|,")
_LONGEST_AMOUNT = 4

_SAME_WORD = {"magical": "magic", "silvered": "silver", "adamantium": "adamantine"}
_MATERIALS = {"silver": "silver", "adamantine": "adamantine", "iron": "cold iron"}
_WEAPONS = {"weapon", "weapons", "attack", "attacks"}
_ALL = {"all", "every", "everything", "any"}
_FILLERS = {
    *("and", "or", "to", "of", "the", "a", "vs", "against", "from", "with", "by", "that", "which", "are"),
    *("is", "made", "dealt", "damage", "dmg", "type", "types", "energy", "each", "only", "both", ","),
    *("resist", "resists", "resistant", "resistance", "resistances", "immune", "immunity", "immunities"),
    *("vulnerable", "vulnerability", "weakness", "half", "rage", "raging"),
}
_QUALIFIERS = {"nonmagical", "magic", "not", "except", "ranged", "melee", *_MATERIALS}
_KNOWN = {*WARDED_TYPES, "physical", "criticals", *_WEAPONS, *_ALL, *_FILLERS, *_QUALIFIERS}
# What is named with one of these costs no hit points.
_HARMLESS = {
    *CONDITIONS,
    *("sleep", "fear", "charm", "charms", "disease", "diseases", "paralysis", "petrification", "polymorph"),
    *("stun", "stunning", "curse", "curses", "death", "drain", "ability", "bleed", "mind", "fatigue", "gaze"),
    *("enchantment", "enchantments", "illusion", "illusions", "compulsion", "aging", "surprise", "none"),
}
_SOUNDS_LIKE_DAMAGE = {
    *("damage", "energy", "spells", "traits", "precision", "sneak", "nonlethal", "holy", "unholy"),
    *("hellfire", "magic", "arrows", "missiles", "elements", "elemental", *_WEAPONS, *_ALL),
}


def read_wards(effect: WardEffect, items: Sequence[str], ruleset: Ruleset) -> DefenseReading[Ward]:
    """A ward for each damage type that the items name. The rest (sleep, paralysis) changes no number."""
    reader = _WardReader(effect, ruleset)
    # A list may have been cut before the "and" of "piercing, and slashing".
    text = tidy(";".join(items)).lower().replace(";and ", ", and ")
    for clause in split_outside_brackets(";", text):
        reader.read_clause(clause)
    if reader.without_amount:
        types = list(dict.fromkeys(reader.without_amount))
        reader.reading.unread.append(
            f"the resistance to {listed(types)} has no number, so no chart counts it. "
            f'Write it like "{types[0]} 10".'
        )
    return reader.reading


def _words(text: str) -> list[str]:
    """The words and numbers, in one spelling: "silver" for "silvered"."""
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return [_SAME_WORD.get(word, word) for word in _WORD.findall(text)]


def _is_amount(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= _LONGEST_AMOUNT


def _is_known(word: str) -> bool:
    return word in _KNOWN or _is_amount(word)


class _WardReader:
    """Reads the clauses of one key into `reading`."""

    def __init__(self, effect: WardEffect, ruleset: Ruleset) -> None:
        self.reading = DefenseReading[Ward]()
        self.without_amount: list[str] = []
        self._effect = effect
        self._needs_amounts = effect == "resist" and ruleset.resistance_is_a_number

    def read_clause(self, clause: str) -> None:
        """Reads such as "acid, cold 10", or "fire and slashing from nonmagical attacks (while raging)"."""
        words = self._meaningful_words(_STATE.sub(self._drop_state, _NOTE.sub(self._open_note, clause)))
        if "criticals" in words and self._effect == "immune":
            self.reading.defenses.append(Ward("immune", CRITICAL_HITS))
        exception = words.index("except") if "except" in words else len(words)
        excepted = set(map(standard_type, _with_groups_spelt_out(words[exception:], weapons_too=False)))
        amounts = self._amounts(_with_groups_spelt_out(words[:exception]), clause)
        unless, only = _qualifiers(words)
        # In "cold, fire, and slashing from nonmagical attacks", the qualifier is the weapon types' alone.
        has_physical = any(name in PHYSICAL_TYPES for name in amounts)
        for name, amount in amounts.items():
            if standard_type(name) in excepted:
                continue
            if amount is None and self._needs_amounts and "half" not in words:
                self.without_amount.append(name)
            elif name in PHYSICAL_TYPES or not has_physical:
                self.reading.defenses.append(Ward(self._effect, name, amount, unless, only))
            else:
                self.reading.defenses.append(Ward(self._effect, name, amount))
        if words and not amounts and not (self._effect == "immune" and "criticals" in words):
            self._doubt_uncounted(clause)

    def _open_note(self, note: re.Match[str]) -> str:
        """The "(10)" of "fire (10)" is part of the wording. Any other note, such as "(ring)", is left out."""
        if all(map(_is_known, _words(note[1]))):
            return f" {note[1]} "
        if may_limit(note[1]):
            self.reading.doubt_limit(note[1])
        return " "

    def _drop_state(self, state: re.Match[str]) -> str:
        if may_limit(state[0]):
            self.reading.doubt_limit(state[0].strip())
        return " "

    def _meaningful_words(self, clause: str) -> list[str]:
        """The words of the phrases that are about damage, with a "," or an "and" between the phrases."""
        kept: list[str] = []
        pieces = ["", *_JOINER.split(clause)]
        for joiner, phrase in zip(pieces[::2], pieces[1::2], strict=True):
            words = _words(phrase)
            if words and self._is_about_damage(phrase.strip(), words):
                kept += ["," if "," in joiner else "and", *words]
        return kept

    def _is_about_damage(self, phrase: str, words: list[str]) -> bool:
        """Whether a phrase belongs to a ward. One that is not understood is recorded as a doubt."""
        unknown = [word for word in words if not _is_known(word)]
        if any(word in WARDED_TYPES or word == "physical" for word in words):
            # No breath or spell is known to be magical or not, as a weapon is.
            is_weapons = not {*_WEAPONS, *PHYSICAL_TYPES, "physical"}.isdisjoint(words)
            if unknown or (not is_weapons and not {"magic", "nonmagical"}.isdisjoint(words)):
                self.reading.doubt_limit(" ".join(unknown) or phrase)
            return True
        if not _HARMLESS.isdisjoint(words):
            return False
        if unknown and (self._effect != "immune" or not _SOUNDS_LIKE_DAMAGE.isdisjoint(words)):
            self._doubt_uncounted(phrase)
        return not unknown

    def _amounts(self, words: list[str], clause: str) -> dict[str, int | None]:
        """Each type with its amount. One number may serve several types, from before them or after them."""
        amounts: dict[str, int | None] = {}
        waiting: list[str] = []
        leading = None
        leading_is_used = True
        for word in words:
            if word in WARDED_TYPES:
                amounts.setdefault(word, leading)
                if leading is None:
                    waiting.append(word)
                leading_is_used = True
            elif _is_amount(word) and self._effect != "resist":
                self.reading.doubt_limit(word)
            elif _is_amount(word) and waiting:
                amounts |= dict.fromkeys(waiting, int(word))
                waiting = []
            elif _is_amount(word):
                leading = int(word)
                leading_is_used = False
            elif word == "," and not self._needs_amounts:  # Where "cold, fire 5" halves the cold.
                waiting = []
                leading = None
        if amounts and not leading_is_used:
            self.reading.doubt_limit(clause)
        return amounts

    def _doubt_uncounted(self, words: str) -> None:
        self.reading.doubts[words] = (
            f"{quoted(words)} names no damage type that sheetgen can count, so no chart counts it. "
            'Name the types, or move it to "notes".'
        )


def _with_groups_spelt_out(words: list[str], *, weapons_too: bool = True) -> list[str]:
    """The words with the types that are meant by "physical", "all damage" or "nonmagical weapons"."""
    names_physical = not {*PHYSICAL_TYPES, "physical"}.isdisjoint(words)
    spelt_out: list[str] = []
    for phrase in _JOINER.split(" ".join(words)):
        present = set(phrase.split())
        group = ""
        if "physical" in present:
            group = _PHYSICAL
        elif not present.isdisjoint(WARDED_TYPES):
            group = ""
        elif present & _WEAPONS or {"nonmagical", "damage"} <= present:
            if weapons_too and not names_physical:
                group = _PHYSICAL
        elif present & _ALL:
            group = _ELEMENTS if "energy" in present else " ".join(WARDED_TYPES)
        spelt_out += _with_group(phrase.split(), group)
    return spelt_out


def _with_group(words: list[str], group: str) -> list[str]:
    """The group's types go after a number that opens the phrase, and before any other."""
    if words and _is_amount(words[0]):
        return [words[0], *group.split(), *words[1:]]
    return [*group.split(), *words]


def _qualifiers(words: list[str]) -> tuple[frozenset[str], frozenset[str]]:
    """A ward's `unless` and its `only`. What follows a "not" or an "except" gets past it."""
    unless = set()
    only = set()
    negation = ""
    for word in words:
        if word in ("not", "except"):
            negation = word
        elif word == "nonmagical" and negation == "except":
            only.add("magic")
        elif word == "nonmagical":
            unless.add("magic")
        elif word in _QUALIFIERS and negation:
            unless.add(_MATERIALS.get(word, word))
        elif word in _QUALIFIERS:
            only.add(_MATERIALS.get(word, word))
    if {"ranged", "melee"} <= only:
        only -= {"ranged", "melee"}
    return frozenset(unless), frozenset(only)
