"""What an attack does when it misses: "Miss: 3 damage", "Hit or Miss: ..." or "half damage on a miss"."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.reading.fifth.account import Account
from sheetgen.systems.d20.reading.fifth.figures import take_figure
from sheetgen.systems.d20.reading.fifth.phrases import PhraseKind, Sentence
from sheetgen.systems.prose.tokens import Cursor

_ON_A_MISS = ("miss", "on a miss", "on miss", "if it misses", "if the attack misses", "even on a miss")
_EITHER_WAY = ("hit or miss", "on a hit or miss", "on a hit or a miss")
_PAUSES = (",", ";", ":", "(", ")", "-", "—")


def read_miss(attack: Attack, further: Sequence[Sentence], account: Account) -> tuple[Attack, list[Sentence]]:
    """The attack with its damage on a miss, and the sentences that say other things."""
    others = []
    for sentence in further:
        if not {"miss", "misses"}.intersection(sentence.words()):
            others.append(sentence)
            continue
        changed = None
        if attack.damage and not attack.hurts_on_a_miss:
            changed = _read_whole(attack, sentence)
        cursor = sentence.cursor
        if changed:
            attack = changed
            account.count(cursor, 0, len(cursor.tokens))
            continue
        half = sentence.find(PhraseKind.HALF)
        if half and not sentence.find(PhraseKind.SAVE):
            account.name(cursor, half.start, half.stop, "half damage on a miss")
        others.append(sentence)
    return attack, others


def _read_whole(attack: Attack, sentence: Sentence) -> Attack | None:
    """The attack with what the sentence says, if that is damage on a miss and nothing more."""
    cursor = sentence.cursor
    cursor.position = 0
    _take_pauses(cursor)
    cursor.take("or", "and")
    when = cursor.take(*_ON_A_MISS, *_EITHER_WAY)
    _take_pauses(cursor)
    cursor.take("the target", "the creature", "target", "it", "the attack")
    cursor.take("still")
    cursor.take("takes", "deals", "suffers")

    half = sentence.find(PhraseKind.HALF, start=cursor.position, stop=cursor.position + 1)
    figure = None
    if half:
        cursor.position = half.stop
    elif not sentence.find(PhraseKind.BAD_DICE):
        figure = take_figure(cursor)
    when = when or cursor.take(*_ON_A_MISS)
    cursor.take("only")
    _take_pauses(cursor)
    if not (when and cursor.at_end):
        return None

    if half and when in _ON_A_MISS and all(part.type in half.types for part in attack.damage if half.types):
        return replace(attack, half_on_miss=True)
    if not figure or figure.recurring:
        return None
    part = replace(figure.damage, type=figure.damage.type or attack.damage[0].type)
    if when in _ON_A_MISS:
        return replace(attack, miss_damage=(part,))
    if figure.has_dice:
        return None  # A critical would double them along with the hit's own.
    return replace(attack, damage=(*attack.damage, replace(part, extra=True)), miss_damage=(part,))


def _take_pauses(cursor: Cursor) -> None:
    while cursor.take(*_PAUSES):
        pass
