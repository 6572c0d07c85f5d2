"""The details of a special attack: "30-ft. cone, 6d6 fire, Reflex DC 17 half, usable every 1d4 rounds"."""

from dataclasses import dataclass, field

from sheetgen.systems.d20.reading.pathfinder.damage import sees_type, take_amount_of_other, take_damage
from sheetgen.systems.d20.reading.pathfinder.runs import CLOSING, OPENING, has_word
from sheetgen.systems.d20.reading.pathfinder.saves import Save, sees_save, take_save
from sheetgen.systems.prose.tokens import Cursor, run_between

_SEPARATORS = (",", ";", *OPENING, *CLOSING)
# A clause of these words, numbers and durations says where or how often, and nothing of the damage.
_WHERE_AND_WHEN = {
    *(
        "ft",
        "feet",
        "foot",
        "cone",
        "line",
        "radius",
        "burst",
        "spread",
        "cube",
        "cloud",
        "emanation",
        "tall",
    ),
    *("range", "increment", "long", "wide", "high", "square", "cylinder", "sphere", "of", "or", "within"),
    *("usable", "useable", "every", "once", "twice", "per", "times", "round", "rounds", "minute", "minutes"),
    *("hour", "hours", "day", "days", "week", "at", "will", "recharge", "a", "as", "three", "rds"),
    *("standard", "move", "swift", "free", "full", "action", "su", "ex", "sp", "cl", "th", "st", "nd", "rd"),
    *("tiny", "small", "medium", "large", "huge", "smaller", "creatures", ".", "-", "/", ":"),
}


@dataclass
class Details:
    """The clauses of a special attack, sorted by what they say."""

    damage: list[Cursor] = field(default_factory=list)
    """The words of each clause that opens with dice of damage."""
    saves: list[tuple[Save, Cursor]] = field(default_factory=list)
    """Each save, with whatever words follow it in its clause."""
    others: list[Cursor] = field(default_factory=list)
    """The clauses that are not known to be harmless."""


def read_details(cursor: Cursor) -> Details:
    """Sorts all the remaining tokens into clauses. Raises UnreadError."""
    details = Details()
    while not cursor.at_end:
        if cursor.take(*_SEPARATORS):
            continue
        save = take_save(cursor)
        if save:
            details.saves.append((save, _take_clause(cursor)))
            continue
        start = cursor.position
        cursor.take("damage", "damage:")
        if cursor.peek().kind == "dice" and take_damage(cursor):
            _take_clause(cursor)
            details.damage.append(run_between(cursor, start, cursor.position))
            continue
        cursor.position = start + 1
        _take_clause(cursor, up_to=("cone", "line"))
        clause = run_between(cursor, start, cursor.position)
        if not _says_where_or_when(clause):
            details.others.append(clause)
    return details


def _take_clause(cursor: Cursor, up_to: tuple[str, ...] = ()) -> Cursor:
    """The words up to a separator or a save, or up to dice after a word of `up_to`: "30-ft. cone 6d6"."""
    start = cursor.position
    while not cursor.at_end and cursor.peek().text not in _SEPARATORS and not sees_save(cursor):
        if cursor.peek().kind == "dice" and cursor.peek(-1).text in up_to:
            break
        cursor.take_any()
    return run_between(cursor, start, cursor.position)


def _says_where_or_when(clause: Cursor) -> bool:
    """Such as "60-foot line of acid", "3/day" or "once every 1d4 rounds"."""
    scan = run_between(clause, 0)
    # "every round" may be how often the damage comes.
    if scan.take("every round", "per round") and scan.at_end:
        return False
    while not scan.at_end:
        token = scan.peek()
        if token.kind == "dice":
            if not take_amount_of_other(scan):
                return False
        elif (
            token.kind == "number"
            or token.text in _WHERE_AND_WHEN
            or (scan.peek(-1).text == "of" and sees_type(scan))
        ):
            scan.take_any()
        else:
            return False
    return has_word(clause, _WHERE_AND_WHEN - {".", "-", "/", ":"})
