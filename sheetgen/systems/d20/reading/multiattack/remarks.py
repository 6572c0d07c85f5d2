"""Words that no rule reads: whether they can change the round, and what to call them if they can."""

from dataclasses import dataclass, field

from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.statements import Remark, TokenRange
from sheetgen.systems.d20.reading.multiattack.words import WordCursor
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.wording import once_each
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES

_NOT_ATTACKS = phrases.combined(
    "make | makes | use | uses | using | take | takes",
    "a dc | an action | its action | a saving throw | a check",
) + phrases.split_at_bars(
    "hit twice | hit by both attacks | hit by both | hit by two attacks | hit by these attacks"
)
_ABOUT_MOVING = phrases.split_at_bars(
    "opportunity attacks | opportunity attack | between attacks | between the attacks | between its attacks"
)
_MEASURES = phrases.split_at_bars(
    f"feet | foot | ft | - foot | minute | minutes | hour | hours | round | rounds | size | {phrases.TARGET}"
)
_DOING = (
    phrases.split_at_bars("make | makes | making | use | uses | using | used | cast | casts | replaced")
    + phrases.REPLACE
)
_MORE = phrases.split_at_bars("make | makes | additional | extra | another | again | more")
_ABOUT_HARM = phrases.split_at_bars(
    "damage | spell | spells | cantrip | critical | hit points | again | repeat | repeats | double | doubled"
    "| to hit | dies | multiattack | swallowed | bonus | penalty"
)
_GOES_ON = phrases.combined("it | he | she | can | may", "then | also")
_ATTACK_WORDS = ("attack", "attacks", "strikes", "attacking")
_NEAR = 2


@dataclass
class Signs:
    """All that some words hold of counts, names, dice, and words about attacks or damage."""

    names: list[str] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    has_count: bool = False
    has_attack: bool = False
    """It has the word "attack", or an attack's name."""
    counts_attacks: bool = False
    has_verb: bool = False
    has_more: bool = False
    has_harm: bool = False
    is_conditional: bool = False
    restricts: bool = False

    @classmethod
    def of(cls, words: WordCursor) -> "Signs":
        """Takes all the remaining words."""
        signs = cls()
        while not words.at_end:
            signs._take_next(words)
        return signs

    @property
    def is_harmless(self) -> bool:
        """Whether nothing in it can change the round."""
        return not (
            self.names or self.extras or self.has_count or self.has_attack or self.has_verb or self.has_harm
        )

    @property
    def may_be_basic(self) -> bool:
        """Whether it might add to the routine of every round, or take from it."""
        if self.is_conditional or not self.has_attack:
            return False
        if self.extras and not self.has_verb:
            return False
        return self.has_verb or self.counts_attacks

    def remark(self, stretch: TokenRange) -> Remark:
        """The words as something to name."""
        adds_attacks = self.has_attack and self.has_more and not self.restricts
        if self.extras and not self.has_verb:
            adds_attacks = False
        says_more = self.has_attack or self.has_harm or not self.names
        is_plain_attack = (self.has_attack or (self.has_count and self.has_verb)) and not self.is_conditional
        return Remark(
            stretch, once_each(self.names), adds_attacks, once_each(self.extras), says_more, is_plain_attack
        )

    def _take_next(self, words: WordCursor) -> None:
        if words.take(*_NOT_ATTACKS, *_ABOUT_MOVING) or words.attempt(_healing):
            words.take_number()
        elif name := words.take_exact_name() or _take_part_of_name(words):
            self.names.append(name)
            if words.repertoire.attack(name):
                self.has_attack = True
                self.counts_attacks |= words.take_times() is not None
        elif words.take("dc", "level"):
            words.take_number()
        elif words.peek().kind == "dice":
            self.extras.append(_take_dice(words))
        elif words.take_times() is not None or words.take_count() is not None:
            if not words.take(*_MEASURES):
                self.has_count = True
                self.counts_attacks |= _attack_is_near(words)
        else:
            self._take_word(words)

    def _take_word(self, words: WordCursor) -> None:
        self.is_conditional |= bool(words.sees(*phrases.CONDITIONS, *phrases.OTHERS_ACTING))
        self.has_verb |= bool(words.sees(*_DOING))
        self.has_more |= bool(words.sees(*_MORE))
        self.has_harm |= bool(words.sees(*_ABOUT_HARM))
        if words.sees(*_GOES_ON) and words.peek(2).text not in phrases.MOVES + phrases.MODALS:
            self.has_harm = True  # "It then kicks", where no action is named Kick.
        word = words.take_any().text
        self.restricts |= word in phrases.RESTRICTING
        self.has_attack |= word in _ATTACK_WORDS
        if word in phrases.EDGES:
            self.extras.append(word)


def _take_part_of_name(words: WordCursor) -> str:
    """The action that "breath" or "swallowed" stands for."""
    if not words.is_open() or words.peek().text in words.own_words:
        return ""
    word = words.peek().text
    spellings = (*name_words(word), word.removesuffix("ed"), word.removesuffix("d"))
    for name in words.repertoire.names:
        if name_words(name) and name_words(name)[-1] in spellings:
            words.take_any()
            return name
    return ""


def _healing(words: WordCursor) -> str:
    """Such as "regains 5 (1d10) hit points"."""
    words.need("regains", "regain", "gains", "heals")
    words.take_amount()
    if words.take("("):
        words.take_amount()
        words.need(")")
    return words.need("hit points", "temporary hit points", "hp")


def _take_dice(words: WordCursor) -> str:
    """A name such as "3d6 piercing"."""
    start = words.position
    words.take_amount()
    dice = words.text_from(start).replace(" ", "")
    words.take(")")
    return f"{dice} {words.take(*DAMAGE_TYPES)}".strip()


def _attack_is_near(words: WordCursor) -> bool:
    """Whether the count that was just taken is of attacks."""
    start = words.position
    is_near = words.peek(-2).text in _ATTACK_WORDS or bool(
        words.sees("with", "of which", "of them", "of these")
    )
    for ahead in range(_NEAR + 1):
        words.position = start + ahead
        is_near = is_near or words.sees_name() or words.peek().text in _ATTACK_WORDS
    words.position = start
    return is_near
