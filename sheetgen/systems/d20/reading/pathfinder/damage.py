"""The rules for an amount of damage with its type, and for a critical."""

from dataclasses import dataclass, replace

from sheetgen.problems import quoted
from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.reading.pathfinder.runs import touches_last
from sheetgen.systems.d20.reading.wording import ABILITY
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES, PHYSICAL_TYPES
from sheetgen.systems.prose.amounts import UnreadError, read_amount
from sheetgen.systems.prose.tokens import Cursor, run_between

SPLIT_DAMAGE = "DR or resistance against half its damage"
"""What a chart omits of damage that is half one type and half another."""

_SPELLINGS = {
    **{damage_type: damage_type for damage_type in DAMAGE_TYPES},
    **dict.fromkeys(("b", "bludgeon", "blunt", "crushing"), "bludgeoning"),
    **dict.fromkeys(("p", "pierce"), "piercing"),
    **dict.fromkeys(("s", "slash"), "slashing"),
    **dict.fromkeys(("electric", "electrical", "elec", "elec.", "elect", "elect."), "electricity"),
    **dict.fromkeys(("negative", "neg", "neg."), "negative energy"),
    **dict.fromkeys(("positive", "pos", "pos."), "positive energy"),
}
_TYPE_WORDS = tuple(_SPELLINGS)
_NONLETHAL = ("nonlethal", "non-lethal", "subdual")
_FILLERS = ("points of", "point of", "points", "hit points of", "pts", "damage", "dmg", "hp")
_QUALITIES = ("magic", "magical", "lethal", "precision")
_ABILITIES = (*ABILITY.split("|"), "ability", "negative level", "negative levels", "level", "levels")
_DRAINS = ("energy drain", "bleed", "bleeding")
_MEASURES = ("round", "rounds", "minute", "minutes", "hour", "hours", "day", "days", "feet", "ft", "weeks")
_MOST_TYPES = 6


@dataclass(frozen=True)
class Dealt:
    """One amount of damage. It has two parts where extra dice are added to a weapon's with a sign."""

    parts: tuple[Damage, ...]
    nonlethal: bool
    is_split: bool


def is_physical(damage_type: str) -> bool:
    """Whether the type is a weapon's own, such as "piercing and slashing", or is not given."""
    return all(word in PHYSICAL_TYPES for word in damage_type.split() if word != "and")


def take_amount_of_other(cursor: Cursor) -> bool:
    """An amount that is not of hit points lost at once, up to its noun: the "1d4" of "1d4 Con drain"."""
    start = cursor.position
    if skip_amount(cursor):
        cursor.take("points of", "point of")
        if cursor.sees(*_ABILITIES, *_DRAINS, *_MEASURES):
            return True
    cursor.position = start
    return False


def has_damage_dice(cursor: Cursor) -> bool:
    """Whether it has dice other than those of a duration, a distance or ability damage."""
    scan = run_between(cursor, 0)
    while not scan.at_end:
        if scan.peek().kind != "dice":
            scan.take_any()
        elif not take_amount_of_other(scan) or scan.sees("bleed", "bleeding"):
            return True
    return False


def take_damage(cursor: Cursor, extra: bool = False) -> Dealt | None:
    """Such as "1d8+4" or "6d6 points of fire damage". Raises UnreadError."""
    start = cursor.position
    if take_amount_of_other(cursor) or not skip_amount(cursor):
        cursor.position = start
        return None
    amount = run_between(cursor, start, cursor.position)

    damage_type = ""
    nonlethal = is_split = False
    while True:
        if cursor.take(*_NONLETHAL):
            nonlethal = True
        elif not damage_type and (damage_type := _take_split(cursor)):
            is_split = True
        elif not damage_type and (damage_type := _take_types(cursor)):
            continue
        elif not cursor.take(*_FILLERS, *_QUALITIES):
            return Dealt(_parts(amount, damage_type, extra), nonlethal, is_split)


def sees_type(cursor: Cursor) -> bool:
    """Whether a damage type comes next."""
    return bool(cursor.sees(*_TYPE_WORDS))


def skip_amount(cursor: Cursor) -> bool:
    """Moves past "2d6 + 3", without the cost of working it out."""
    if cursor.peek().kind not in ("dice", "number"):
        return False
    cursor.take_any()
    while True:
        before_sign = cursor.position
        if not (cursor.take("+ -", "+", "-") and cursor.take_any().kind in ("dice", "number")):
            cursor.position = before_sign
            return True


def _take_type(cursor: Cursor) -> str:
    """Such as "fire", "elec." or "sonic energy"."""
    spelling = cursor.take(*_TYPE_WORDS)
    if not spelling:
        return ""
    cursor.take("energy")
    return _SPELLINGS[spelling]


def _take_types(cursor: Cursor) -> str:
    """Such as "fire", "(fire)", "B/P/S" or "piercing and slashing". Of "fire or cold", the first counts."""
    start = cursor.position
    opened = cursor.take("(", "[", "of", "from")
    types = [_take_type(cursor)]
    while types[0] and len(types) < _MOST_TYPES:
        before_joiner = cursor.position
        joiner = cursor.take("and", "&", "/", ",", "or", ", and", ", or")
        other = _take_type(cursor) if joiner else ""
        is_choice = joiner.endswith("or")
        # The poison of "slashing and poison" is a rider.
        if not other or not (is_choice or joiner == "/" or is_physical(f"{types[0]} {other}")):
            cursor.position = before_joiner
            break
        if not is_choice:
            types.append(other)
    if not types[0] or (opened in ("(", "[") and not cursor.take(")", "]")):
        cursor.position = start
        return ""
    return " and ".join(dict.fromkeys(types))


def _take_split(cursor: Cursor) -> str:
    """Such as "half cold and half slashing" or "(half fire, half unholy)"."""
    start = cursor.position
    opened = cursor.take("(", "[", ",", ";")
    types: list[str] = []
    while len(types) < 2 and cursor.take("half", "1/2", "50%"):
        types.append(_take_type(cursor))
        cursor.take("damage")
        if len(types) == 1:
            cursor.take("and", ",", "/", "&", ", and")
    if len(types) < 2 or not all(types) or (opened in ("(", "[") and not cursor.take(")", "]")):
        cursor.position = start
        return ""
    return " and ".join(types)


def _parts(amount: Cursor, damage_type: str, extra: bool) -> tuple[Damage, ...]:
    """In 1d6+4+1d6, the second dice are extra dice, and a type after them is theirs alone."""
    tokens = amount.tokens
    end = len(tokens)
    text = amount.text_from(0, end)
    whole = Damage(read_amount(text), damage_type, extra, amount.span_from(0, end))
    if extra or tokens[0].kind != "dice":
        return (whole,)
    added = [
        place for place in range(2, end) if tokens[place].kind == "dice" and tokens[place - 1].text == "+"
    ]
    # The last number of "1d8+4 + 2 fire"
    if not added and not is_physical(damage_type) and end > 4 and tokens[-2].text == "+":
        added = [end - 1]
    if not added:
        return (whole,)

    weapon_type = damage_type
    if not is_physical(damage_type):
        if added != [end - 1]:
            raise UnreadError(f"it is not clear how much of {quoted(text)} is {damage_type}")
        weapon_type = ""
    kept = [place for place in range(end) if place not in added and place + 1 not in added]
    weapon = read_amount("".join(tokens[place].text for place in kept))
    extras = read_amount("+".join(tokens[place].text for place in added))
    return (
        Damage(weapon, weapon_type, dice_span=amount.span_from(0, kept[-1] + 1)),
        replace(whole, dice=extras, extra=True, dice_span=amount.span_from(added[0], added[-1] + 1)),
    )


def take_critical(cursor: Cursor) -> tuple[int | None, int | None] | None:
    """The threat and the multiplier of "/19-20/x3", ", x3" or " crit 18-20"."""
    start = cursor.position
    separator = cursor.take("/", ",", ";")
    if cursor.take("crit", "crit.", "critical", "crit:", "critical:"):
        separator = "/"
    threat = _take_threat(cursor, may_be_lone=separator == "/")
    before_multiplier = cursor.position
    # "1d6x2" may as well mean twice the dice.
    is_apart = separator or threat is not None or start == 0 or not touches_last(cursor)
    cursor.take("/")
    multiplier = None
    if is_apart and cursor.take("x"):
        multiplier = cursor.take_number()
    if multiplier is None:
        cursor.position = before_multiplier
    if threat is None and multiplier is None:
        cursor.position = start
        return None
    return threat, multiplier


def _take_threat(cursor: Cursor, may_be_lone: bool) -> int | None:
    """Such as "19-20", or the "20" of "/20"."""
    start = cursor.position
    least = cursor.take_number()
    if least is not None and (cursor.take("- 20") or (least == 20 and may_be_lone)):
        return least
    cursor.position = start
    return None
