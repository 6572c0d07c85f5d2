"""The rule for a save, whose parts come in any order: "Reflex DC 17 half", "DC 17, Will negates"."""

from dataclasses import dataclass

from sheetgen.systems.d20.reading.pathfinder.damage import sees_type
from sheetgen.systems.d20.reading.wording import save_key
from sheetgen.systems.prose.tokens import Cursor
from sheetgen.systems.spans import Span

_SAVES = ("fortitude", "fort", "fort.", "reflex", "ref", "ref.", "refl", "refl.", "will")
_NOUNS = ("save", "saves", "saving throw")
_OUTCOMES = {
    **dict.fromkeys(("half", "halves", "halving", "for half", "for 1/2", "1/2", "to halve"), "half"),
    **dict.fromkeys(("to take half", "for only half", "to take only half"), "half"),
    **dict.fromkeys(("reduces the damage by half", "reduces this damage by half"), "half"),
    **dict.fromkeys(
        ("negates", "neg", "neg.", "to negate", "avoids", "for none", "for no damage"), "negates"
    ),
    **dict.fromkeys(("partial", "for partial"), "partial"),
}
_OUTCOME_WORDS = tuple(_OUTCOMES)
_DAMAGE = ("damage", "dmg", "the damage", "this damage", "that damage", "all damage")
_STARTS = {"dc", *(phrase.rstrip(".") for phrase in _SAVES), "save", "saving"}
_MOST_DC = 999


@dataclass
class Save:
    """A save as a text gives it. Whatever the text omits is None or empty."""

    dc: int | None = None
    dc_span: Span | None = None
    key: str = ""
    """Such as "ref"."""
    outcome: str = ""
    """One of "half", "negates" and "partial"."""
    names_damage: bool = False
    """Whether the outcome is said to be that of the damage, as in "negates the damage"."""


def take_save(cursor: Cursor) -> Save | None:
    """A DC with whatever stands beside it, or a save and its outcome with no DC."""
    # "At will" is no Will save.
    if cursor.peek().text not in _STARTS or cursor.peek(-1).text == "at":
        return None
    start = cursor.position
    save = Save()
    has_noun = is_open = False
    while True:
        end = cursor.position
        separator = cursor.take(",", ";", ":", "(") if end > start else ""
        if not has_noun and cursor.take(*_NOUNS):
            has_noun = True
        elif not _take_part(cursor, save):
            cursor.position = end
            break
        is_open = is_open or separator == "("
        if is_open and cursor.take(")"):
            is_open = False
    if save.dc is None and not (save.outcome and (save.key or has_noun)):
        cursor.position = start
        return None
    return save


def sees_save(cursor: Cursor) -> bool:
    """Whether a save comes next."""
    start = cursor.position
    save = take_save(cursor)
    cursor.position = start
    return save is not None


def _take_bare_dc(cursor: Cursor, save: Save) -> None:
    """The 12 of "Ref 12 half", which only the outcome after it shows to be a DC."""
    start = cursor.position
    dc = cursor.take_number()
    if dc is not None and dc <= _MOST_DC and cursor.sees(*_OUTCOME_WORDS):
        save.dc = dc
        save.dc_span = cursor.span_from(start)
    else:
        cursor.position = start


def _take_part(cursor: Cursor, save: Save) -> bool:
    """One part that the save does not have yet: "DC 17", "Reflex" or "for half damage"."""
    if save.dc is None and cursor.take("dc", "dc:"):
        dc = cursor.take_number()
        if dc is None or dc > _MOST_DC:
            return False
        save.dc = dc
        save.dc_span = cursor.span_from(cursor.position - 1)
        return True
    if not save.key and (word := cursor.take(*_SAVES)):
        save.key = save_key(word)
        if save.dc is None:
            _take_bare_dc(cursor, save)
        return True
    if not save.outcome and (phrase := cursor.take(*_OUTCOME_WORDS)):
        # Neither "half fire" nor "neg. energy" is an outcome.
        if sees_type(cursor) or cursor.sees("speed"):
            return False
        save.outcome = _OUTCOMES[phrase]
        save.names_damage = bool(cursor.take(*_DAMAGE)) or "damage" in phrase
        return True
    return False
