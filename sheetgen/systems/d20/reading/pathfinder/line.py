"""A Pathfinder or 3.5 attack line: "bite +9 (1d8+4), 2 claws +9 (1d6+4 plus grab) or sling +4 (1d4)"."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sheetgen import limits
from sheetgen.problems import quoted
from sheetgen.systems.d20.attacks import Attack, Routine
from sheetgen.systems.d20.marks import REPLACED, Status
from sheetgen.systems.d20.reading.names import meant_names
from sheetgen.systems.d20.reading.pathfinder.attack import read_attack, read_swarm, sees_attack, take_roll
from sheetgen.systems.d20.reading.pathfinder.attack_name import (
    CountedName,
    is_natural_weapon,
    read_counted_name,
)
from sheetgen.systems.d20.reading.pathfinder.headings import SPECIAL_HEADINGS, sees_heading
from sheetgen.systems.d20.reading.pathfinder.repair import repaired
from sheetgen.systems.d20.reading.pathfinder.runs import has_dice, take_one, whole_marks, whole_text
from sheetgen.systems.d20.reading.pathfinder.shorthand import STYLE_OPENINGS, split_at_slashes, take_style
from sheetgen.systems.d20.reading.result import ActionReading, join_readings
from sheetgen.systems.d20.reading.wording import TOO_MANY_ATTACKS, label, once_each
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Cursor, run_between

_HEADINGS = ("melee", "ranged", "full attack", "full atk", "atk", "attack:", "attacks:")
_NOTHING = ("none", "n/a", "null")
LINE_REMEDY = 'Write it like "2 claws +9 (1d6+4/19-20 plus grab)", or give its numbers in an attack table.'
_MOST_TOKENS = 500
_LONGEST_NATURAL_ATTACK = 20


@dataclass
class _Choice:
    """The words of each attack between one "or" and the next, and whether its heading is "Ranged"."""

    attacks: list[tuple[Cursor, bool]] = field(default_factory=list)


def read_line(
    passage: Passage, ranged: bool = False, typed: Sequence[Attack] = (), name: str = ""
) -> ActionReading:
    """One routine for each "or".

    An attack of `typed` stands in for an unreadable one of the same name. `name` is that of an action whose
    text opens with its bonus.
    """
    cursor = repaired(passage)
    choices = _take_choices(cursor, ranged)
    if len(choices) > limits.ATTACKS or sum(len(choice.attacks) for choice in choices) > 2 * limits.ATTACKS:
        return _too_many(cursor)
    readings: list[ActionReading] = []
    for choice in choices:
        if not choice.attacks:
            continue
        words, is_ranged = choice.attacks[0]
        if readings and len(choice.attacks) == 1 and (styled := take_style(words, readings[-1].routines)):
            rest = _Choice([(run_between(words, words.position), is_ranged)])
            readings.append(_read_choice(rest, typed, styled))
        else:
            readings.append(_read_choice(choice, typed, name))
    return _with_run_on(join_readings(readings), run_between(cursor, cursor.position))


def _too_many(words: Cursor) -> ActionReading:
    message = f"cannot chart {quoted(whole_text(words))}: {TOO_MANY_ATTACKS}. Use fewer."
    return ActionReading(unread=(message,), marks=tuple(whole_marks(words, Status.UNREAD, TOO_MANY_ATTACKS)))


def _take_choices(cursor: Cursor, ranged: bool) -> list[_Choice]:
    """Cuts the line at its joiners, up to its end or to another heading of the stat block."""
    ranged = _take_heading(cursor) == "ranged" or ranged
    choices = [_Choice()]
    while not cursor.at_end and not sees_heading(cursor):
        if cursor.take(",", ";", ".", "and", "&"):
            continue
        if cursor.take("or"):
            choices.append(_Choice())
        elif _sees_line_heading(cursor):
            # Late 3.5 books repeat the heading inside one routine: "axe +9 (1d8) and Melee bite +4 (1d4)".
            if cursor.peek(-1).text not in ("and", "&"):
                choices.append(_Choice())
            ranged = _take_heading(cursor) == "ranged"
        else:
            if cursor.peek(-1).text == ")":
                cursor.take("plus", "+")
            elif cursor.peek(-1).text == ",":
                cursor.take("plus")
            # "axe +9 (1d12); with Power Attack +7 (1d12+4)" is another way to make the same attack.
            if cursor.sees(*STYLE_OPENINGS) and choices[-1].attacks and sees_attack(cursor):
                choices.append(_Choice())
            words = _take_attack_words(cursor)
            if whole_text(words).lower().strip("-—. ") not in ("", *_NOTHING):
                choices[-1].attacks += [(attack, ranged) for attack in split_at_slashes(words)]
    return choices


def _take_heading(cursor: Cursor) -> str:
    """The "Melee" of "Melee bite +5". In "melee +5 (1d6)" and "melee touch +5", it is the name."""
    start = cursor.position
    heading = cursor.take(*_HEADINGS)
    cursor.take(":")
    end = cursor.position
    is_name = cursor.sees("touch", "attack") or (take_roll(cursor) and (cursor.sees("(") or cursor.at_end))
    if is_name:
        cursor.position = start
        return ""
    cursor.position = end
    return heading


def _sees_line_heading(cursor: Cursor) -> bool:
    """Whether another line runs on here, as in "axe +5 (1d8) Ranged sling +4 (1d4)"."""
    if (
        not cursor.sees("melee", "ranged", "full attack")
        or cursor.passage.text[cursor.peek().start].islower()
    ):
        return False
    start = cursor.position
    is_heading = bool(_take_heading(cursor)) and sees_attack(cursor)
    cursor.position = start
    return is_heading


def _take_attack_words(cursor: Cursor) -> Cursor:
    """All the words of one attack, up to a joiner."""
    start = cursor.position
    has_plus = False
    while not cursor.at_end and (cursor.position == start or not _at_joiner(cursor, has_plus)):
        if cursor.peek(-1).text == ")" and _has_lost_comma(cursor, start):
            break
        has_plus = has_plus or cursor.peek().text == "plus"
        if not _skip_roll(cursor):
            take_one(cursor)
    stop = cursor.position
    while stop > start and cursor.tokens[stop - 1].text == ".":
        stop -= 1
    return run_between(cursor, start, stop)


def _has_lost_comma(cursor: Cursor, start: int) -> bool:
    """As in "bite +9 (2d6) 2 talons +9 (1d8)". Between other weapons, it may be an "or" that is lost."""
    scan = run_between(cursor, cursor.position, cursor.position + _LONGEST_NATURAL_ATTACK)
    scan.take_count()
    limb = scan.take_any().text
    if not (is_natural_weapon(limb) and take_roll(scan) and scan.sees("(")):
        return False
    earlier = run_between(cursor, start, min(cursor.position, start + _MOST_TOKENS))
    earlier.take_count()
    first = earlier.peek().text
    return is_natural_weapon(first) and not meant_names(first, [limb]) and has_dice(earlier)


def _skip_roll(cursor: Cursor) -> bool:
    """The comma of "+11, +6 (1d8)" joins no attacks, but that of "touch +5, +1 axe" does."""
    start = cursor.position
    if take_roll(cursor) is None:
        return False
    commas = [place for place in range(start, cursor.position) if cursor.tokens[place].text == ","]
    if commas and not cursor.sees("("):
        cursor.position = commas[-1]
    return True


def _at_joiner(cursor: Cursor, has_plus: bool) -> bool:
    word = cursor.peek().text
    before = cursor.peek(-1).text
    # In "(1d8), plus 1d6 fire" and "(1d8) and 1d6 fire", the attack goes on.
    goes_on = cursor.peek(1).text == "plus" or (word == "and" and cursor.peek(1).kind == "dice")
    if word in (",", "and") and before == ")" and goes_on:
        return _attack_follows(cursor)
    if word in (",", ";"):
        return True
    if word == "or":
        return "-" not in (before, cursor.peek(1).text) or before == ")"
    if word in ("and", "&"):
        # The "and" of "(1d6) plus poison and disease" joins riders.
        return before != "-" and (not has_plus or _attack_follows(cursor))
    if before == ")" and (word == "plus" or (word == "+" and cursor.peek(1).start > cursor.peek().end)):
        return _attack_follows(cursor)
    if before in (")", "."):
        return bool(sees_heading(cursor)) or _sees_line_heading(cursor)
    return False


def _attack_follows(cursor: Cursor) -> bool:
    """Whether an attack comes after the next token."""
    cursor.position += 1
    follows = sees_attack(cursor)
    cursor.position -= 1
    return follows


def _read_choice(choice: _Choice, typed: Sequence[Attack], name: str) -> ActionReading:
    """The routine of one choice. An attack that it makes only at times is named, and charted apart."""
    readings = [_read_one(words, ranged, typed, name) for words, ranged in choice.attacks]
    whole = join_readings(readings)
    attacks: list[tuple[Attack, int]] = []
    left_out: list[str] = []
    for routine in whole.routines:
        attacks += routine.attacks
        left_out += routine.left_out
    left_out += [effect.name for effect in whole.effects]

    usual = [(attack, times) for attack, times in attacks if not attack.conditional]
    apart = []
    for attack, times in attacks:
        if usual and attack.conditional:
            left_out.append(label(attack.name))
            apart.append(Routine(((attack, times),)))
    routine = Routine(tuple(usual or attacks), once_each(left_out))
    if max(routine.rolls for routine in (routine, *apart)) > limits.ATTACKS:
        tokens = [token for words, _ in choice.attacks for token in words.tokens]
        return _too_many(Cursor(choice.attacks[0][0].passage, tokens))
    return replace(whole, routines=(routine, *apart) if attacks else ())


def _read_one(words: Cursor, ranged: bool, typed: Sequence[Attack], name: str) -> ActionReading:
    """One attack as a routine, which has no attacks if the words cannot be read."""
    try:
        if len(words.tokens) > _MOST_TOKENS:
            raise UnreadError("it is too long for one attack")
        swarm = read_swarm(words)
        if swarm:
            effect, marks = swarm
            return ActionReading(effects=(effect,) if effect.damage else (), marks=tuple(marks))
        printed = read_attack(words, ranged, name)
    except UnreadError as error:
        return _unread_attack(words, str(error), typed, name)
    routine = Routine(((printed.attack, printed.times),), printed.left_out)
    return ActionReading((routine,), unread=(printed.doubt,) if printed.doubt else (), marks=printed.marks)


def _unread_attack(words: Cursor, cause: str, typed: Sequence[Attack], given_name: str) -> ActionReading:
    """The attack of the table that has its name, or else a warning."""
    counted = _likely_name(words)
    name = counted.name or given_name
    for meant in meant_names(name, (attack.name for attack in typed)):
        attack = next(attack for attack in typed if attack.name == meant)
        routine = Routine(((attack, counted.count or 1),))
        return ActionReading((routine,), marks=tuple(whole_marks(words, Status.COUNTED, REPLACED)))
    text = whole_text(words)
    return ActionReading(
        (Routine((), (label(name) or label(text) or "an attack",)),),
        unread=(f"cannot read the attack {quoted(text)}: {cause}. {LINE_REMEDY}",),
        marks=tuple(whole_marks(words, Status.UNREAD, cause)),
    )


def _likely_name(words: Cursor) -> CountedName:
    """The words of an unreadable attack up to the first number or bracket after a word."""
    scan = run_between(words, 0, _MOST_TOKENS)
    while not scan.at_end:
        token = scan.peek()
        is_figure = token.kind in ("number", "dice") or token.text in ("(", "+")
        is_figure = is_figure or (token.text == "-" and scan.peek(1).kind == "number")
        if is_figure and scan.peek(-1).kind == "word" and scan.peek(-1).text != "x":
            break
        scan.take_any()
    name = run_between(scan, 0, scan.position)
    try:
        return read_counted_name(name)
    except UnreadError:
        return CountedName(whole_text(name), None)


def _with_run_on(reading: ActionReading, rest: Cursor) -> ActionReading:
    """The reading, with whatever ran on from another heading named or warned of."""
    text = whole_text(rest)
    name = label(text)
    if has_dice(rest) or (rest.tokens and not (reading.routines or reading.effects)):
        cause = "it belongs under another heading"
        message = f"cannot read {quoted(text)}: {cause}. Move it to a key of its own."
        added = ActionReading(unread=(message,), marks=tuple(whole_marks(rest, Status.UNREAD, cause)))
    elif rest.sees(*SPECIAL_HEADINGS):
        added = ActionReading(marks=tuple(whole_marks(rest, Status.NAMED, name)))
    else:
        return reading
    routines = tuple(replace(routine, left_out=(*routine.left_out, name)) for routine in reading.routines)
    return join_readings([replace(reading, routines=routines), added])
