"""What goes with every hit and costs no hit points: a condition, a loss to a score, or a save."""

from collections.abc import Sequence

from sheetgen.systems.d20.reading.fifth.figures import ABILITIES
from sheetgen.systems.d20.reading.fifth.phrases import PhraseKind, Sentence
from sheetgen.systems.d20.reading.wording import label, once_each

CONDITION_WORDS = frozenset(
    ("grappled", "prone", "restrained", "poisoned", "frightened", "blinded", "paralyzed", "stunned", "cursed")
) | frozenset(("pushed", "pulled"))
_LASTING = ("until", "while")
_NOT_EVERY_HIT = (
    *("instead", "moved", "moves", "advantage", "already is", "already has"),
    *("or more", "miss", "misses", "critical", "reduces", "reduced to", "both"),
    *("whenever", "grappled by", "or be", "can be", *_LASTING),
    *(f"{word} {held}" for word in ("a", "an", "the", "once", "if") for held in ("swallowed", "engulfed")),
    *(f"if the target {verb} {condition}" for verb in ("is", "was") for condition in sorted(CONDITION_WORDS)),
)
_HEDGE_OPENINGS = frozenset(phrase.split()[0] for phrase in _NOT_EVERY_HIT)
_SENTENCES_WITH_RIDERS = 3


def read_riders(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    """What every hit brings: conditions up to the first save, and then that save."""
    riders = []
    if sentences:
        riders += _rider_after_plus(sentences[0])
    for sentence in sentences[:_SENTENCES_WITH_RIDERS]:
        save = sentence.find(PhraseKind.SAVE)
        stop = save.start if save else len(sentence.cursor.tokens)
        hedge, stop = _first_hedge(sentence, stop)
        words = sentence.words(0, stop)
        riders += _first_condition(words) + _ability_losses(words)
        if save and save.save and not hedge:
            riders.append(f"DC {save.save.dc} {save.save.key.title()} save")
        if save or (hedge and hedge not in _LASTING):
            break
    return once_each(riders)


def _rider_after_plus(sentence: Sentence) -> list[str]:
    """Such as "plus sleep poison"."""
    words = sentence.words(0, 7)
    if words[0] == ",":
        words = words[1:]
    if (
        words[:1] == ["plus"]
        and 1 < len(words) < 5
        and all(map(str.isalpha, words))
        and "damage" not in words
    ):
        return [label(" ".join(words[1:]))]
    return []


def _first_hedge(sentence: Sentence, stop: int) -> tuple[str, int]:
    """The first words before `stop` that keep what follows from going with every hit, and where they are."""
    cursor = sentence.cursor
    for position in range(stop):
        cursor.position = position
        if cursor.tokens[position].text in _HEDGE_OPENINGS and (hedge := cursor.sees(*_NOT_EVERY_HIT)):
            return hedge, position
    return "", stop


def _first_condition(words: list[str]) -> list[str]:
    """Such as "is knocked prone", or "has the Grappled condition"."""
    for position, word in enumerate(words):
        if word in CONDITION_WORDS and not {"creatures", "targets"}.intersection(
            words[position + 1 : position + 2]
        ):
            before = [
                other
                for other in words[max(0, position - 2) : position]
                if other not in ("knocked", "magically")
            ]
            is_alone = not before and words[position + 1 : position + 2] in ([], ["("], [","], ["and"])
            if before[-1:] in (["is"], ["are"], ["and"], [","]) or before == ["has", "the"] or is_alone:
                return [word.replace("grappled", "grapple")]
    return []


def _ability_losses(words: list[str]) -> list[str]:
    """Such as "Strength score is reduced", or "Charisma damage"."""
    losses = []
    for position, word in enumerate(words):
        after = words[position + 1 : position + 4]
        is_loss = after[:1] in (["damage"], ["drain"]) or after[:2] == ["score", "decreases"]
        if word in ABILITIES and (is_loss or after == ["score", "is", "reduced"]):
            losses.append(f"{word[:3].title()} loss")
    return losses
