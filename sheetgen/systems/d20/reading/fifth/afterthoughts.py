"""A later sentence that speaks of damage which is counted: "The fire needs sunlight"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetgen.systems.d20.reading.fifth.account import Account
from sheetgen.systems.d20.reading.fifth.figures import DAMAGE_WORDS, DamageFigure
from sheetgen.systems.d20.reading.fifth.phrases import PhraseKind, Sentence

_ADDED = frozenset(("extra", "additional", "bonus", "added"))
_POINTING = frozenset(("the", "this", "that", "its", "his", "her", "their", "no"))
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_OTHER_WORDS = {"flames": "fire", "flame": "fire", "venom": "poison", "frost": "cold", "shock": "lightning"}
_LIMITING = frozenset(
    (
        *("only", "unless", "except", "once", "first", "no", "not", "never", "doesn't", "don't", "isn't"),
        *("needs", "requires", "depends", "applies", "immune", "unaffected", "ignore", "lost", "loses"),
    )
)
# "equal to the necrotic damage", or "douse the fire"
_IDLE_BEFORE = (
    *("equal to", "equal to half", "half of", "amount of", "by", "douse", "douses", "extinguish"),
    *(
        "extinguishes",
        "put out",
        "puts out",
        "smother",
        "resistance to",
        "immunity to",
        "instead of",
        "ongoing",
        "fully from",
    ),
)
# "the poison damage reduces the target to 0", or "the poison ends"
_IDLE_AFTER = (
    "reduces",
    "kills",
    "drops",
    "taken",
    "ends",
    "lasts",
    "is removed",
    "is neutralized",
    "spreads",
    "ignites",
)
_OF_A_SAVE = frozenset(("save", "saves", "saving", "dc"))
_MOST_SENTENCES = 40


class _Mention(NamedTuple):
    """A counted figure, and the token of a later sentence that stands for it."""

    figure: DamageFigure
    sentence: Sentence
    position: int


def without_limited_parts(figures: Sequence[DamageFigure], later: Sequence[Sentence]) -> list[DamageFigure]:
    """The figures, but for any added one that a later sentence holds back from some hits."""
    limited = []
    for mention in _mentions(figures, later):
        if mention.figure is not figures[0] and _LIMITING.intersection(mention.sentence.words()):
            limited.append(mention.figure)
    return [figure for figure in figures if figure not in limited]


def name_afterthoughts(figures: Sequence[DamageFigure], later: Sequence[Sentence], account: Account) -> None:
    """Names whatever the sentences say of a figure that stays counted."""
    for figure, sentence, position in _mentions(figures, later):
        account.name(sentence.cursor, position, position + 1, f"the rule on its {figure.name}")


def _mentions(figures: Sequence[DamageFigure], later: Sequence[Sentence]) -> Iterator[_Mention]:
    """After a figure of its own, a text's "the fire" or "the extra damage" stands for that one."""
    meant = {figure.damage.type: figure for figure in figures if figure.damage.type}
    if len(figures) > 1:
        meant.update(dict.fromkeys(_ADDED, figures[-1]))
    for sentence in later[:_MOST_SENTENCES]:
        own = {phrase.start: phrase.figure for phrase in sentence.phrases if phrase.kind is PhraseKind.DAMAGE}
        for position, token in enumerate(sentence.cursor.tokens):
            if other := own.get(position):
                for word in (other.damage.type, *_ADDED):
                    meant.pop(word, None)
            figure = meant.get(_OTHER_WORDS.get(token.text, token.text))
            if figure and _stands_for_damage(sentence, position) and not _is_idle(sentence, position):
                yield _Mention(figure, sentence, position)


def _stands_for_damage(sentence: Sentence, position: int) -> bool:
    """Such as "the fire" or "fire damage", but not "catches fire" or "an additional attack"."""
    cursor = sentence.cursor
    cursor.position = position
    word = cursor.peek().text
    is_pointed_at = cursor.peek(-1).text in _POINTING or position == 0
    says_damage = cursor.peek(1).text in (*DAMAGE_WORDS, "dice", "die")
    if word in _ADDED:
        return is_pointed_at and (says_damage or cursor.peek(1).kind == "dice")
    if word in _PHYSICAL:
        return is_pointed_at and says_damage
    return says_damage or is_pointed_at or cursor.peek(-1).text in _ADDED or cursor.peek(-2).text == "immune"


def _is_idle(sentence: Sentence, position: int) -> bool:
    """Whether the words only use the damage as a measure, or say what a save does."""
    before = " ".join(word for word in sentence.words(position - 5, position) if word not in _POINTING)
    if f" {before}".endswith(tuple(f" {words}" for words in _IDLE_BEFORE)):
        return True
    sentence.cursor.position = position + 1
    sentence.cursor.take(*DAMAGE_WORDS)
    if sentence.cursor.sees(*_IDLE_AFTER):
        return True
    if sentence.find(PhraseKind.SUCCESS) and sentence.find(PhraseKind.HALF, PhraseKind.NO_DAMAGE):
        return True
    words = sentence.words()
    is_of_a_save = bool(_OF_A_SAVE.intersection(words))
    return is_of_a_save and (before.endswith("against") or bool(sentence.find(PhraseKind.HALF)))
