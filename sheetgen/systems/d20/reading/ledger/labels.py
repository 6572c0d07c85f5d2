"""Short names for figures that are left over, and whether a note has such a name already."""

from collections.abc import Iterable

from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.ledger.abilities import FigureInSentence
from sheetgen.systems.d20.reading.ledger.lexer import FigureKind
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES

FURTHER_ATTACKS = "further attacks"

# Not wording.ABILITY: the ledger checks the grammars, so it shares no pattern with them.
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SCORE = "|".join([*_SCORES, *(score[:3] for score in _SCORES)])
# "ongoing fire", of "points of ongoing fire damage"; or "con", of "Con drain"
_SORT = regex(
    r"(?:(?:hit )?points? of )?(?:extra |additional |permanent |temporary )?"
    rf"(?P<sort>(?:ongoing |persistent )?(?:{'|'.join(DAMAGE_TYPES)}|bleed|nonlethal|negative levels?)"
    rf"|(?P<score>{_SCORE})|(?P<loss>hit points?|hp))\b"
)
# "its Strength score is reduced by"
_SCORE_BEFORE = regex(rf"\b(?P<score>{_SCORE})(?: score)? (?:is |are )?(?:reduced |decreases )?by$")
# "if used with two hands"
_TWO_HANDS = regex(r"[^,;]{0,60}(?:two.hand|both hands|versatile)")
# "2d6+3" or "fire"
_NAME_PART = regex(r"[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]+|[a-z]+")
_LONGEST_AMOUNT = 20


def label_of(setting: FigureInSentence) -> str:
    """Such as "2d6 poison", "1d4 hp loss", "extra damage dice" or "further attacks"."""
    figure = setting.figure
    amount = figure.text[:_LONGEST_AMOUNT]
    if figure.kind is FigureKind.COUNT or (figure.kind is FigureKind.DICE and _counts_attacks(setting)):
        return FURTHER_ATTACKS
    if figure.kind is FigureKind.DIE:
        return "extra damage dice"
    if figure.kind is FigureKind.WORDS:
        return _label_of_words(figure.text)
    if figure.kind is FigureKind.BONUS:
        is_to_damage = "damage" in setting.after[:40] and not setting.after.startswith("to hit")
        return f"{amount} to {'damage' if is_to_damage else 'hit'}"
    if score := score_drained(setting):
        return f"{amount} {score.title()}"
    if setting.before.endswith(" by") and "maximum" in setting.before[-40:]:
        return f"{amount} max hp loss"
    sort = _SORT.match(setting.after)
    if sort and sort["loss"]:
        return f"{amount} hp loss"
    if sort:
        return f"{amount} {sort['sort']}"
    if figure.kind is FigureKind.FLAT:
        return f"{amount} damage"
    return amount


def _counts_attacks(setting: FigureInSentence) -> bool:
    return "attacks" in setting.after.split()[:3] and setting.before.endswith(("make", "makes"))


def _label_of_words(words: str) -> str:
    if "crit" in words:
        return "extra criticals"
    if "to 0" in words or words.endswith("or die"):
        return "a drop to 0 hp"
    return "extra damage"


def score_drained(setting: FigureInSentence) -> str:
    """The ability score that a figure lowers, such as "con", or nothing."""
    found = _SORT.match(setting.after) or _SCORE_BEFORE.search(setting.before)
    if found and found["score"]:
        return found["score"][:3]
    return ""


def is_two_handed(setting: FigureInSentence) -> bool:
    """Whether a figure is a weapon's damage in two hands."""
    return bool(_TWO_HANDS.match(setting.after) or _TWO_HANDS.search(setting.before[-30:]))


def _is_bare(sort: list[str], parts: list[str]) -> bool:
    """Whether a name has only the sort of damage. A rider such as "poison" may be a condition, so is not."""
    return sort[0] not in DAMAGE_TYPES and parts[1:] in ([], ["damage"], ["drain"], ["loss"])


def name_among(label: str, names: Iterable[str]) -> str:
    """The one of the names that says what the label does, or nothing.

    "conditional 2d6" and "bleed" each say what "2d6 bleed" does, but "2d6 fire" does not.
    """
    amount, *sort = _NAME_PART.findall(label.lower()) or [""]
    for name in names:
        parts = _NAME_PART.findall(name.lower().replace(" + ", "+"))
        other_types = set(parts).intersection(DAMAGE_TYPES).difference(sort)
        has_same_type = not sort or not other_types or sort[-1] in parts
        # "Strength drain" says what "1d6 Str" does.
        is_named_by_sort = bool(sort and parts) and parts[0].startswith(sort[0]) and _is_bare(sort, parts)
        if (amount in parts and has_same_type) or is_named_by_sort:
            return name
    return ""
