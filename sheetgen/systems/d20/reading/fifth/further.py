"""The further clauses of an action. Each figure in them is harmless, or is named as left out."""

from sheetgen.systems.d20.reading.fifth.account import Account
from sheetgen.systems.d20.reading.fifth.figures import ABILITIES, FEET, DamageFigure
from sheetgen.systems.d20.reading.fifth.in_words import name_harm_in_words
from sheetgen.systems.d20.reading.fifth.phrases import TAKING, Phrase, PhraseKind, Sentence

UNKNOWN_ROLL = "roll"
"""The last word of the name for dice whose purpose is not known."""

_TIMES = ("round", "minute", "hour", "day", "week", "month", "year", "turn")
_UNITS = (*_TIMES, *(f"{time}s" for time in _TIMES), *FEET, "-foot", "miles", "inches", "rds", "min")
_HIT_POINTS = ("hit points", "hit point", "hp", "additional hit points", "more hit points")
_LOSING = frozenset(("lose", "loses", "losing", "bleeds", "bleed"))
_GAINING = frozenset(
    ("regain", "regains", "regaining", "heal", "heals", "gain", "gains", "recovers", "restores")
)
_PENALTIES = frozenset(("subtract", "subtracts", "subtracting", "penalty"))


def name_harm(sentence: Sentence, account: Account, start: int = 0, stop: int | None = None) -> None:
    """Names all in a range of the sentence that may change the damage, with or without a figure."""
    if stop is None:
        stop = len(sentence.cursor.tokens)
    position = start
    for phrase in sentence.phrases:
        if start <= phrase.start < stop and phrase.kind in (
            PhraseKind.DAMAGE,
            PhraseKind.AMOUNT,
            PhraseKind.BAD_DICE,
        ):
            name_harm_in_words(sentence, account, position, phrase.start)
            _account_for_figure(sentence, phrase, account)
            position = phrase.stop
    name_harm_in_words(sentence, account, position, stop)


def name_figures(sentence: Sentence, account: Account) -> None:
    """Names only the figures that are known to cost hit points."""
    for phrase in sentence.phrases:
        if phrase.kind is PhraseKind.DAMAGE or (phrase.figure and _is_hit_point_loss(sentence, phrase)):
            _account_for_figure(sentence, phrase, account)


def is_to_objects(sentence: Sentence, damage: Phrase) -> bool:
    """Whether damage is dealt to objects alone: "Structures in the area take"."""
    if not {"object", "objects", "structure", "structures"}.intersection(
        sentence.words(0, min(4, damage.start))
    ):
        return False
    return not {"creature", "creatures", "target"}.intersection(
        sentence.words(damage.start - 40, damage.start)
    )


def _is_hit_point_loss(sentence: Sentence, phrase: Phrase) -> bool:
    sentence.cursor.position = phrase.stop
    before = sentence.words(phrase.start - 3, phrase.start)
    return bool(sentence.cursor.sees(*_HIT_POINTS) and _LOSING.intersection(before))


def _account_for_figure(sentence: Sentence, phrase: Phrase, account: Account) -> None:
    cursor = sentence.cursor
    figure = phrase.figure
    if not figure:
        account.name(cursor, phrase.start, phrase.stop, cursor.text_from(phrase.start, phrase.stop))
    elif phrase.kind is PhraseKind.DAMAGE and is_to_objects(sentence, phrase):
        account.excuse(cursor, phrase.start, phrase.stop, "damage to objects")
    elif phrase.kind is PhraseKind.DAMAGE:
        account.name(cursor, phrase.start, phrase.stop, figure.name)
    elif _is_hit_point_loss(sentence, phrase):
        account.name(cursor, phrase.start, phrase.stop, f"{figure.damage.dice} hp loss")
    elif not figure.has_dice:
        return
    elif reason := _why_harmless(sentence, figure):
        account.excuse(cursor, phrase.start, phrase.stop, reason)
    elif {"+", "plus", *TAKING}.intersection(sentence.words(phrase.start - 1, phrase.start)):
        account.name(cursor, phrase.start, phrase.stop, figure.name)
    elif "increases" in sentence.words(phrase.start - 2, phrase.start):
        account.name(cursor, phrase.start, phrase.stop, f"{figure.damage.dice} more damage")
    elif "maximum" in sentence.words(phrase.start - 6, phrase.start):
        account.name(cursor, phrase.start, phrase.stop, f"{figure.damage.dice} off maximum hp")
    else:
        account.name(cursor, phrase.start, phrase.stop, f"{figure.damage.dice} {UNKNOWN_ROLL}")


def _why_harmless(sentence: Sentence, figure: DamageFigure) -> str:
    """What dice are for, if that is known not to be damage."""
    cursor = sentence.cursor
    cursor.position = figure.stop
    if cursor.take("x", "×", "*"):
        cursor.take_number()
    before = set(sentence.words(figure.start - 6, figure.start))
    after = set(sentence.words(figure.stop, figure.stop + 3))
    if cursor.sees(*_UNITS):
        return "a duration or a distance"
    if cursor.sees("temporary", "temp") or (cursor.sees(*_HIT_POINTS) and before & _GAINING):
        return "healing"
    if after & ABILITIES or (before & ABILITIES and "by" in before):
        return "a loss to an ability score"
    if _PENALTIES.intersection(sentence.words(figure.start - 3, figure.stop + 16)):
        return "a penalty to the target's rolls"
    if cursor.sees("test", "tests"):
        return "a D20 Test"
    if "by" in before and {"reduces", "damage"} <= set(sentence.words(figure.start - 12, figure.start)):
        return "damage that is prevented"
    if cursor.sees("levels", "level"):
        return "levels of a condition"
    return ""
