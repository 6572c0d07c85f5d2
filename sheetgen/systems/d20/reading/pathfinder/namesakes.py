"""What a trait says of the attack that it is named for. The usual rules give way to it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import AreaEffect, Attack, Damage
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.pathfinder.runs import has_word
from sheetgen.systems.d20.reading.wording import save_key
from sheetgen.systems.entries import Feature
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.text import plain
from sheetgen.systems.prose.tokens import Cursor

_MOST_TRAITS = 100
_LONGEST_TRAIT = 4000
# A rend's trait may have these words beside its hits and its dice. Any other may be a condition.
_TRIGGERS = ("if", "when", "whenever", "hit", "hits")
_REND_WORDS = {
    *_TRIGGERS,
    *("a", "an", "the", "this", "that", "it", "its", "he", "his", "she", "her", "their", "same", "single"),
    *("and", "of", "to", "in", "on", "onto", "into", "at", "for", "with", "against", "then", "can", "also"),
    *("opponent", "foe", "target", "creature", "victim", "enemy", "body", "flesh", "prey", "apart", "open"),
    *("latch", "latche", "tear", "tearing", "rend", "rending", "rip", "ripping", "shred", "successfully"),
    *("attack", "automatically", "automatic", "deal", "dealing", "inflict", "take", "doe", "cause"),
    *("extra", "additional", "point", "damage", "slashing", "piercing", "bludgeoning", "round", "turn"),
    *("one", "during", ",", ".", "-"),
}
# "Reflex save", "DC 15 Will" or "Fort half", but not the "will" of "at will"
_SAVE = regex(r"\b(?:fortitude|fort|reflex|ref|(?<!at )will(?=\W{1,3}(?:sav|dc|neg|half|partial)))\b")
# "half" or "halves"
_HALF = regex(r"\bhal[fv]")
# "negates", "no save" or "or take"
_NOT_HALF = regex(r"\b(?:negates?|avoids?|partial|no damage|or (?:take|suffer) [0-9])")
# "no saving throw" or "does not allow a save"
_NO_SAVE = regex(r"\bno (?:[a-z]+ )?sav|(?:not|n't) (?:allow|get|receive|permit) (?:an?|any) (?:[a-z]+ )?sav")
# "is not a touch attack" or "against normal AC"
_NO_TOUCH = regex(
    r"(?:not|n't|rather than|instead of) (?:an? |against )?(?:melee |ranged )?touch (?:attack|ac)"
    r"|\b(?:against|targets?) (?:[a-z']+ ){0,2}(?:normal|full|regular) (?:ac|armor class)\b"
)
# "Reflex half", "must make an attack roll" or "deals damage only to"
_NOT_AUTOMATIC = regex(
    r"\bhalf\b|\bhalves\b|(?:negates?|avoids?) (?:the|this|all) damage|\bonly (?:to|if|when|against)\b"
    r"|(?<!not )\b(?:makes?|needs?|requires?) an attack roll"
)


@dataclass(frozen=True)
class Namesakes:
    """A creature's traits, to be looked up by the name of an attack."""

    traits: Sequence[Feature] = ()
    creature_name: str = ""

    def text_for(self, name: str) -> str:
        """In lower case, the traits that have all the words of the name, or only some of its words."""
        wanted = set(name_words(name))
        texts = []
        for trait in self.traits[:_MOST_TRAITS]:
            words = set(name_words(trait.name))
            if words and wanted and (words <= wanted or wanted <= words):
                texts.append(trait.text[:_LONGEST_TRAIT])
        return plain(" ".join(texts)[:_LONGEST_TRAIT]).lower()

    def rend_hits(self, attack: str, hits: int | None, damage: Sequence[Damage]) -> tuple[str, int] | None:
        """Which attack must hit, and how often, given what the line says. None if that is in doubt."""
        text = self.text_for("rend")
        if text:
            own_words = name_words(self.creature_name)
            told = _read_rend_trait(Cursor(Passage.of(text)), own_words, damage)
            if told is None:
                return None
            for told_attack, told_hits in told:
                if attack not in ("", told_attack) or hits not in (None, told_hits):
                    return None
                attack, hits = told_attack, told_hits
        if hits is None and attack not in ("", "claw"):
            return None
        return attack or "claw", hits or 2

    def denies_half(self, name: str, save: str, is_save_assumed: bool, is_half_assumed: bool) -> bool:
        """Whether a trait tells of another save, or of another outcome, than the one that is assumed."""
        if not (is_save_assumed or is_half_assumed):
            return False
        text = self.text_for(name)
        halving: set[str] = set()
        for clause in re.split(r"[;)]|\. ", text):
            saves = set(map(save_key, _SAVE.findall(clause)))
            if _HALF.search(clause):
                halving |= saves
            elif is_half_assumed and save in saves and _NOT_HALF.search(clause) and not _HALF.search(text):
                return True
        if save in halving:
            return False
        if _NO_SAVE.search(text):
            return True
        saves = set(map(save_key, _SAVE.findall(text)))
        if is_save_assumed and (halving or (saves and save not in saves)):
            return True
        return is_half_assumed and not saves and bool(_NOT_HALF.search(text)) and not _HALF.search(text)

    def heeded_by_attack(self, attack: Attack) -> Attack:
        """The attack, against ordinary AC if a trait says that it is no touch attack."""
        if attack.touch and _NO_TOUCH.search(self.text_for(attack.name)):
            return replace(attack, touch=False)
        return attack

    def heeded_by_swarm(self, swarm: AreaEffect) -> AreaEffect:
        """A swarm's damage, with a note if a trait says that it is not automatic."""
        if swarm.dc is None and _NOT_AUTOMATIC.search(self.text_for(f"{swarm.name} damage")):
            return replace(swarm, left_out=(*swarm.left_out, "the save or condition in its trait"))
        return swarm


def _read_rend_trait(
    words: Cursor, own_words: Collection[str], damage: Sequence[Damage]
) -> list[tuple[str, int]] | None:
    """The hits that it asks for, as "hits with both claws" does. None if it says anything else."""
    dice = {str(part.dice) for part in damage}
    told = []
    while not words.at_end:
        if hits := _take_hits(words):
            told.append(hits)
        elif words.peek().kind == "dice":
            amount = words.take_amount()
            if amount is None or str(amount.dice) not in dice:
                return None
        else:
            word = words.take_any().text.removesuffix("'s")
            is_own = any(single in own_words for single in name_words(word))
            if not (is_own or word in _REND_WORDS or word.removesuffix("s") in _REND_WORDS):
                return None
    if not told and has_word(words, _TRIGGERS):
        return None
    return told


def _take_hits(words: Cursor) -> tuple[str, int] | None:
    """Such as "both of its claws", "two or more tentacle" or "at least 2 slams"."""
    start = words.position
    words.take("at least")
    hits = 2 if words.take("both") else words.take_count()
    words.take("or more")
    words.take("of")
    words.take("its", "his", "her")
    limb = words.take_any()
    if hits and limb.kind == "word" and limb.text.removesuffix("s") not in _REND_WORDS:
        return " ".join(name_words(limb.text)), hits
    words.position = start
    return None
