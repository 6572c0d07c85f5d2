"""One attack of a line: "2 claws +9 melee (1d6+4 plus grab) plus 1d6 fire", or a swarm's damage."""

from dataclasses import dataclass, replace

from sheetgen.problems import quoted
from sheetgen.systems.d20.attacks import AreaEffect, Attack
from sheetgen.systems.d20.marks import REPEATS, Mark, Status
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.pathfinder.attack_name import (
    EXPECTED,
    CountedName,
    read_counted_name,
    take_times,
    take_trailing_name,
)
from sheetgen.systems.d20.reading.pathfinder.hit import Hit, HitReader, is_condition
from sheetgen.systems.d20.reading.pathfinder.runs import has_dice, has_word, take_one, whole_marks, whole_text
from sheetgen.systems.d20.reading.title import read_title
from sheetgen.systems.d20.reading.weapons import with_make
from sheetgen.systems.d20.reading.wording import label, once_each
from sheetgen.systems.prose.amounts import NUMBER_WORDS, UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Bonus, Cursor, run_between

_MANNERS = ("melee", "ranged", "touch", "attack", "attacks", "incorporeal", "to hit", "each")
_TOUCHES = ("touch", "ray", "bomb")
_REPEATS = ("twice", "thrice", "times", "touch", "x", *NUMBER_WORDS)
_SWARMS = ("swarm", "swarm attack", "troop", "troop attack")
_MOST_BONUS = 999
_MOST_BONUSES = 120
_MOST_MANNERS = 4
_LONGEST_SWARM_NAME = 3


@dataclass(frozen=True)
class PrintedAttack:
    """An attack as its line gives it."""

    attack: Attack
    times: int
    marks: tuple[Mark, ...]
    left_out: tuple[str, ...] = ()
    """What its routine omits, such as "further shards"."""
    doubt: str = ""
    """A warning about an attack that is charted all the same."""


@dataclass(frozen=True)
class AttackBonuses:
    """The "+9/+4 melee touch" of an attack."""

    bonuses: tuple[Bonus, ...]
    manners: tuple[str, ...]
    times: int | None


def take_roll(cursor: Cursor) -> AttackBonuses | None:
    """Such as "+9/+4 melee", "+9, +4" or "+9 x2"."""
    if cursor.peek().text not in ("+", "-") or cursor.peek(-1).kind == "dice":
        return None
    start = cursor.position
    bonuses: list[Bonus] = []
    bonus = cursor.take_bonus()
    while bonus and abs(bonus.value) <= _MOST_BONUS and len(bonuses) <= _MOST_BONUSES:
        bonuses.append(bonus)
        end = cursor.position
        separator = cursor.take("/", ",")
        bonus = cursor.take_bonus() if separator else None
        if bonus is None and separator == "/" and (number := cursor.take_number()) is not None:
            bonus = Bonus(number, cursor.span_from(cursor.position - 1))
    if not bonuses:
        cursor.position = start
        return None
    cursor.position = end
    times = _take_times_of_roll(cursor)
    manners: list[str] = []
    while len(manners) < _MOST_MANNERS and (manner := cursor.take(*_MANNERS)):
        manners.append(manner)
    if manners and times is None:
        times = _take_times_of_roll(cursor)
    return AttackBonuses(tuple(bonuses), tuple(manners), times)


def _take_times_of_roll(cursor: Cursor) -> int | None:
    """Such as "x2", "(x2)" or "(2 attacks)". The "(2)" of "bite +5 (2)" is damage."""
    if cursor.sees("x", "(x") or (cursor.peek(2).text == "attacks" and cursor.sees("(")):
        return take_times(cursor)
    return None


def sees_attack(cursor: Cursor, reach: int = 24) -> bool:
    """Whether a name, a roll and an opening bracket come next, within so many tokens."""
    scan = run_between(cursor, cursor.position, cursor.position + reach)
    while not scan.at_end and scan.peek().text not in (",", ";", ")", "or", "and"):
        roll = take_roll(scan)
        if roll and (scan.sees("(") or "touch" in roll.manners):
            return True
        if not roll:
            take_one(scan)
    return False


def read_swarm(words: Cursor) -> tuple[AreaEffect, list[Mark]] | None:
    """Such as "swarm (2d6 plus distraction)". None for any other attack. Raises UnreadError."""
    scan = run_between(words, 0)
    while not scan.take(*_SWARMS):
        if scan.position == _LONGEST_SWARM_NAME or scan.take_any().kind != "word":
            return None
    name = scan.text_from(0)
    if not scan.sees("("):
        return None
    hit = _read_ending(scan)
    effect = AreaEffect(name, tuple(hit.damage), left_out=once_each(hit.riders + hit.left_out))
    return effect, whole_marks(words, Status.COUNTED) + hit.marks


def read_attack(words: Cursor, ranged: bool, given_name: str) -> PrintedAttack:
    """Reads all the words. `given_name` serves if they open with the bonus. Raises UnreadError."""
    name_end, roll = _find_roll(words)
    if name_end == 0 and given_name:
        counted = _read_given_name(given_name, ranged)
    else:
        counted = read_counted_name(run_between(words, 0, name_end))
    whole = words
    if trailing := take_trailing_name(words, counted):
        counted, words = trailing
    if roll.times is not None:
        if roll.times == 0 or counted.count not in (None, roll.times):
            raise UnreadError("it has two counts")
        counted = replace(counted, count=roll.times)
    _check_last_enhancement(words, name_end, roll)

    is_pure_touch = any(word in _TOUCHES for word in name_words(counted.name)[-1:])
    touch = is_pure_touch or "touch" in roll.manners
    if words.at_end and not touch:
        raise UnreadError("it has no damage in parentheses")
    hit = _read_ending(words)
    # A gun against touch AC is still a weapon, but DR does not stop a chilling touch or a ray.
    if hit.damage and not hit.damage[0].type and (is_pure_touch or (touch and "incorporeal" in roll.manners)):
        hit.damage[0] = replace(hit.damage[0], type="untyped")

    attack = Attack(
        counted.name or "attack",
        tuple(bonus.value for bonus in roll.bonuses),
        tuple(hit.damage),
        hit.threat or 20,
        hit.multiplier or 2,
        ranged="ranged" in roll.manners or (ranged and "melee" not in roll.manners),
        touch=touch,
        riders=once_each(hit.riders),
        left_out=once_each(hit.left_out),
        conditional=hit.conditional or bool(counted.condition),
        bonus_spans=tuple(bonus.span for bonus in roll.bonuses),
    )
    marks = (*whole_marks(whole, Status.COUNTED), *_marks_of_count(whole, counted), *hit.marks)
    printed = PrintedAttack(with_make(attack), _times_rolled(counted.count or 1, attack.bonuses), marks)
    return _with_doubts_of_count(printed, counted, run_between(words, 0, name_end))


def _read_given_name(name: str, ranged: bool) -> CountedName:
    """An action's own name may have a count, as "2 Claws" has, or a limit on its use."""
    words = Cursor(Passage.of(name))
    if words.peek().kind == "dice" or words.peek(2).kind == words.peek().kind == "number":
        return read_counted_name(words)
    title = read_title(name)
    if title.dice or title.count == 0:
        raise UnreadError("its name has a number that is not a count of attacks")
    condition = name if is_condition(words) else ""
    if title.may_be_stock and ranged:
        return CountedName(title.name, 1, True, condition)
    return CountedName(title.name, title.count, title.has_other_number, condition)


def _marks_of_count(words: Cursor, counted: CountedName) -> list[Mark]:
    """Marks on the "2 attacks" of "claw +7 (1d4, 2 attacks)"."""
    marks = []
    for place, token in enumerate(words.tokens if counted.count else ()):
        if token.text == "attacks":
            marks += words.marks_from(place, Status.COUNTED, REPEATS, place + 1)
    return marks


def _find_roll(words: Cursor) -> tuple[int, AttackBonuses]:
    """Moves past the name and the roll to hit. Gives where the name ends, and the roll."""
    while not words.at_end:
        start = words.position
        roll = take_roll(words)
        if roll is None:
            take_one(words)
        elif roll.times and words.sees("/"):
            raise UnreadError("it has a count among its bonuses, where each attack needs a bonus of its own")
        elif words.at_end or (words.sees("(") and not _sees_note_then_roll(words)):
            return start, roll
    raise UnreadError(EXPECTED)


def _sees_note_then_roll(words: Cursor) -> bool:
    """Whether the brackets are still part of the name, as in "longbow +1 (+2 Str) +9 (1d8+3)"."""
    scan = run_between(words, words.position)
    note = scan.take_brackets()
    return note is not None and not has_dice(note) and take_roll(scan) is not None and bool(scan.sees("("))


def _check_last_enhancement(words: Cursor, name_end: int, roll: AttackBonuses) -> None:
    """The first bonus of "axe +1 +9" is an enhancement, but "axe +5 +0" has lost a slash."""
    if name_end < 2 or words.tokens[name_end - 2].text != "+":
        return
    enhancement = run_between(words, name_end - 1).take_number()
    if enhancement is None or enhancement >= roll.bonuses[0].value:
        raise UnreadError("it has two bonuses to hit, with no slash between")


def _read_ending(words: Cursor) -> Hit:
    """The parentheses, and all that follows them."""
    reader = HitReader()
    inside = words.take_brackets()
    if inside is not None:
        if not inside.tokens:
            raise UnreadError("it has no damage in parentheses")
        reader.read(inside)
    words.take("melee", "ranged", "each", "damage")
    after = run_between(words, words.position)
    if after.at_end:
        return reader.hit

    no_comma = UnreadError(f'{quoted(whole_text(after))} follows its damage with no comma or "or" between')
    if sees_attack(after) or take_times(after) is not None:
        raise no_comma
    if after.sees("plus", ", plus", "and", "+", "/", "(", "["):
        reader.read(after)
    elif is_condition(after) and not has_dice(after):
        reader.hit.conditional = True
        reader.hit.leave_out(after)
    elif after.sees("."):
        reader.hit.leave_out(after)
    elif (
        has_dice(after) or has_word(after, _REPEATS) or any(token.kind == "number" for token in after.tokens)
    ):
        raise no_comma
    else:
        reader.hit.leave_out(after)
    return reader.hit


def _times_rolled(weapons: int, bonuses: tuple[int, ...]) -> int:
    """The books print "2 swords +6/+6" for two attacks in all: the bonuses already count both swords."""
    at_best = bonuses.count(bonuses[0])
    if weapons == 1 or at_best == 1:
        return weapons
    if at_best < weapons:
        raise UnreadError("it is not clear whether each weapon has all of those bonuses")
    return 1


def _with_doubts_of_count(printed: PrintedAttack, counted: CountedName, words: Cursor) -> PrintedAttack:
    """Names the further attacks of "1d4 shards", and those that "tentacles" with no number may mean."""
    further = label(f"further {counted.name}")
    if counted.is_least:
        marks = (*printed.marks, *whole_marks(words, Status.NAMED, further))
        return replace(printed, left_out=(further,), marks=marks)
    if (
        counted.count is not None
        or len(printed.attack.bonuses) > 1
        or not (counted.is_plural or counted.is_foreign)
    ):
        return printed
    doubt = ""
    if counted.is_limb:
        doubt = (
            f"{quoted(counted.name)} has no number, so it is charted as one attack. "
            'Put the number before it, as in "2 claws", or write it in the singular.'
        )
    return replace(printed, left_out=(label(f"any {further}"),), doubt=doubt)
