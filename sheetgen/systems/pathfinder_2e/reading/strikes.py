"""A melee or ranged line, parsed to its last word."""

from dataclasses import dataclass, replace

from sheetgen.dice.expression import Dice, Number
from sheetgen.problems import Finding, KeyPath
from sheetgen.systems.explanation import Status
from sheetgen.systems.pathfinder_2e.checks import multiple_attack_penalty
from sheetgen.systems.pathfinder_2e.combatant import Damage, Strike
from sheetgen.systems.pathfinder_2e.reading.damage_lists import JOINTS, damage_marks, take_part
from sheetgen.systems.pathfinder_2e.reading.words import (
    CONDITIONAL,
    remastered,
    take_cost,
    take_list,
    take_until,
    text_of,
    words_of,
)
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Bonus, Cursor, run_between
from sheetgen.systems.spans import Mark, Span

_EXAMPLE = "jaws +15 (agile), Damage 2d8+6 piercing plus Grab"
_DISTANCES = ("range increment", "range", "thrown", "reach")
_MATERIALS = ("silver", "cold iron", "adamantine", "orichalcum", "dawnsilver", "ghost touch")
_MAGICAL = {"arcane", "divine", "occult", "primal"}
_LARGEST_BONUS = 99
_MOST_PARTS = 12


@dataclass(frozen=True)
class StrikeLine:
    """What a line says. It has no Strike if it could not be read."""

    key: KeyPath
    strike: Strike | None
    marks: tuple[Mark, ...]
    warnings: tuple[Finding, ...] = ()


def read_strike(typed: str, key: KeyPath) -> StrikeLine:
    """The Strike of the line at a key such as ("melee", 0), or a warning."""
    cursor = Cursor(Passage.of(typed, key))
    if cursor.at_end:
        return StrikeLine(key, None, ())
    try:
        return _read_line(cursor, key)
    except UnreadError as error:
        message = (
            f'This Strike prints as typed, with no odds, as {error}. Write one a line, like "{_EXAMPLE}".'
        )
        mark = Mark(Span(key, 0, len(typed)), Status.UNREAD, str(error))
        return StrikeLine(key, None, (mark,), (Finding(message, key),))


def _read_line(cursor: Cursor, key: KeyPath) -> StrikeLine:
    if cursor.peek(1).text not in ("+", "-"):
        cursor.take("melee", "ranged")
    cost = take_cost(cursor) or "1"
    name, bonus = _take_head(cursor)
    strike = Strike(name, bonus.value, is_ranged=key[0] == "ranged", cost=cost, bonus_span=bonus.span)
    later = _take_later_bonuses(cursor)
    while traits := cursor.take_brackets():
        for trait in take_list(traits, ",", ";"):
            strike = _with_trait(strike, trait)
    later = later or _take_later_bonuses(cursor)
    marks = _head_marks(cursor)
    cursor.take(",", ";", ":", ".")
    has_label = cursor.take("damage", "damage:", "effect", "effect:")
    if not (has_label or cursor.at_end or cursor.peek().kind in ("dice", "number")):
        raise UnreadError(f'"{cursor.peek().text}" stands where "Damage" or "Effect" should')
    strike = _with_damage(strike, cursor, must_deal=has_label.startswith("damage"))
    strike = replace(strike, counts_as=_counts_as(strike))
    return StrikeLine(key, strike, (*marks, *damage_marks(strike.damage)), _slips(strike, later, key))


def _take_head(cursor: Cursor) -> tuple[str, Bonus]:
    """The name and the bonus. The "+1" of "+1 striking sword +15" is part of the name."""
    start = cursor.position
    while not cursor.at_end and not cursor.sees(", damage", ", effect"):
        end = cursor.position
        bonus = cursor.take_bonus()
        is_head = cursor.peek().kind != "word" or cursor.sees("damage", "effect")
        if bonus is None:
            if cursor.take_any().kind == "dice":
                break
        elif is_head and end > start:
            if abs(bonus.value) > _LARGEST_BONUS:
                raise UnreadError(f"its bonus is over the limit of {_LARGEST_BONUS}")
            return cursor.text_from(start, end), bonus
    raise UnreadError("it has no name and attack bonus")


def _take_later_bonuses(cursor: Cursor) -> list[int]:
    """The numbers of "[+10/+5]" or "/+10/+5"."""
    start = cursor.position
    opening = cursor.take("[", "(", "/")
    later = []
    while opening and (bonus := cursor.take_bonus()):
        later.append(bonus.value)
        cursor.take("/")
    if later and (opening == "/" or cursor.take("]", ")")):
        return later
    cursor.position = start
    return []


def _head_marks(cursor: Cursor) -> list[Mark]:
    """Marks on all that is taken. A DC or a die that no rule took, as of two-hand, is left for the ledger."""
    marks = []
    start = 0
    for position, token in enumerate(cursor.tokens[: cursor.position]):
        before = {each.text for each in cursor.tokens[max(0, position - 2) : position]}
        if token.text == "dc" or (
            token.kind == "dice" and ("aim" in before or not before & {"deadly", "fatal"})
        ):
            marks += cursor.marks_from(start, Status.COUNTED, stop=position)
            start = position + 1 + (token.text == "dc")
    return marks + cursor.marks_from(start, Status.COUNTED)


def _with_trait(strike: Strike, trait: Cursor) -> Strike:
    strike = replace(strike, traits=(*strike.traits, text_of(trait)))
    word = trait.take(
        "agile", "forceful", "backswing", "backstabber", "deadly", "fatal aim", "fatal", "reload"
    )
    word = word or trait.take(*_DISTANCES)
    trait.take("-")
    if word in ("deadly", "fatal"):
        amount = trait.take_amount()
        if not (amount and isinstance(amount.dice, Dice) and trait.at_end):
            raise UnreadError(f'its {word} trait has no die, as in "{word} d10"')
        if word == "fatal":
            return replace(strike, fatal=amount.dice.sides)
        return replace(strike, deadly=amount.dice)
    if word == "reload":
        return replace(strike, must_reload=bool(trait.take_number()))
    if word in _DISTANCES:
        feet = trait.take_number()
        if feet is None or (word == "thrown" and not strike.is_ranged):
            return strike
        return replace(strike, reach=f"{feet} ft." if word == "reach" else f"{word} {feet} ft.")
    if word == "backstabber":
        extra = Number(2 if strike.name.startswith("+3") else 1)
        return replace(strike, off_guard_damage=(Damage(extra, "precision"),))
    return replace(
        strike,
        is_agile=strike.is_agile or word == "agile",
        is_forceful=strike.is_forceful or word == "forceful",
        has_backswing=strike.has_backswing or word == "backswing",
    )


def _with_damage(strike: Strike, cursor: Cursor, must_deal: bool) -> Strike:
    """Takes parts and riders for as long as they are sure. All that follows is the `rest`."""
    if cursor.tokens[-1].text == ".":
        cursor.tokens = cursor.tokens[:-1]
    damage: list[Damage] = []
    riders: list[str] = []
    asides: list[str] = []
    while not cursor.at_end:
        start = cursor.position
        found = take_part(cursor)
        if found:
            found = _with_own_type(found, cursor) if not damage else found
            aside = cursor.position
            is_first = not damage and not riders
            # After the weapon's damage, a bracket gives another case. Later, it may limit its part.
            if is_first and cursor.take_brackets():
                asides.append(cursor.text_from(aside))
            ends = cursor.at_end or cursor.sees(*JOINTS, "or", ", or", ";", ".")
            is_a_choice = not is_first and cursor.sees("or", ", or")
            if ends and not is_a_choice and (is_first or found.type or found.dice.dice_count):
                damage.append(found)
            elif is_first and must_deal:
                raise UnreadError(f'the words after "{cursor.text_from(start, aside)}" are not understood')
            else:
                cursor.position = start
                break
        else:
            rider = take_until(cursor, *JOINTS[:-1], ";")
            has_figures = any(token.kind == "dice" for token in rider.tokens)
            if has_figures and must_deal and not damage:
                raise UnreadError("its damage does not start with dice or a number")
            if has_figures or _is_conditional(rider):
                cursor.position = start
                break
            riders += [text_of(rider)] if rider.tokens else []
        if cursor.sees(", or") or not cursor.take(*JOINTS):
            break
    if len(damage) > _MOST_PARTS:
        raise UnreadError(f"it has more kinds of damage than the limit of {_MOST_PARTS}")
    rest = cursor.text_from(cursor.position, len(cursor.tokens)).lstrip(",;. ")
    rest = " ".join(filter(None, (*asides, rest)))
    return replace(strike, damage=tuple(damage), riders=tuple(riders), rest=rest)


def _is_conditional(rider: Cursor) -> bool:
    return bool(words_of(take_until(run_between(rider, 0), "(")) & CONDITIONAL)


def _with_own_type(found: Damage, cursor: Cursor) -> Damage:
    """A weapon's damage may be of a type that the rules do not have: "2d6 sand"."""
    is_last_word = cursor.peek(1).kind == "end" or cursor.peek(1).text in (*JOINTS, "damage")
    if found.type or cursor.peek().kind != "word" or cursor.sees(*JOINTS, "or") or not is_last_word:
        return found
    if cursor.sees("round", "rounds", "minutes", "feet"):
        return found
    word = cursor.take_any().text
    cursor.take("damage")
    return replace(found, type={"b": "bludgeoning", "p": "piercing", "s": "slashing"}.get(word, word))


def _counts_as(strike: Strike) -> frozenset[str]:
    words = {remastered(trait) for trait in strike.traits if not any(map(str.isdigit, trait))}
    name = f" {strike.name.lower()} "
    words |= {material for material in _MATERIALS if f" {material} " in name}
    if words & _MAGICAL or strike.name.startswith("+"):
        words.add("magical")
    if "dawnsilver" in words:
        words.add("silver")
    if {"magical", "silver"} <= words:
        words.add("magical silver")
    return frozenset(words)


def _slips(strike: Strike, later: list[int], key: KeyPath) -> tuple[Finding, ...]:
    right = [strike.bonus - multiple_attack_penalty(before, strike.is_agile) for before in (1, 2)]
    if later == right[: len(later)]:
        return ()
    typed = "/".join(f"{bonus:+}" for bonus in later)
    message = (
        f"The later attacks of {strike.name} are typed as {typed}, but its bonus and traits give "
        f"{right[0]:+}/{right[1]:+}, which the odds use. Mend the numbers, or add or remove agile."
    )
    return (Finding(message, key),)
