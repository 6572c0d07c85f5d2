"""Pathfinder's Special Attacks line: rend, breath weapons, and damage that no chart of a round counts."""

from dataclasses import dataclass, field, replace

from sheetgen import limits
from sheetgen.problems import quoted
from sheetgen.systems.d20.attacks import AreaEffect, Rend
from sheetgen.systems.d20.marks import Mark, Status
from sheetgen.systems.d20.reading.names import name_words
from sheetgen.systems.d20.reading.pathfinder.damage import has_damage_dice
from sheetgen.systems.d20.reading.pathfinder.details import Details, read_details
from sheetgen.systems.d20.reading.pathfinder.headings import SPECIAL_HEADINGS, SPELL_HEADINGS, sees_heading
from sheetgen.systems.d20.reading.pathfinder.hit import Hit, HitReader
from sheetgen.systems.d20.reading.pathfinder.namesakes import Namesakes
from sheetgen.systems.d20.reading.pathfinder.repair import repaired
from sheetgen.systems.d20.reading.pathfinder.runs import (
    OPENING,
    has_dice,
    has_phrase,
    has_word,
    take_one,
    whole_marks,
    whole_text,
)
from sheetgen.systems.d20.reading.pathfinder.saves import Save, sees_save
from sheetgen.systems.d20.reading.wording import HEALING, label, once_each
from sheetgen.systems.d20.vocabulary import ENERGY_TYPES
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Cursor, run_between

_ADDS_TO_A_ROUND = (
    *("constrict", "rake", "sneak attack", "powerful charge", "swallow whole", "engulf", "bleed", "burn"),
    *("death roll", "smite", "favored enemy", "favored enemies", "rend", "gnaw", "strangle", "blood rage"),
    *("skirmish", "studied strike"),
)
_HALVED_BY_RULE = {
    **dict.fromkeys(("breath", "b. weapon", "br. weapon", "trample", "tail sweep"), "ref"),
    "channel": "will",
}
_UNSETTLING = ("save", "negates", "half", "partial", "per", "each", "every", "fortitude", "fort", "reflex")
_MOST_TOKENS = 300
_NO_TRAITS = Namesakes()


@dataclass(frozen=True)
class SpecialAttacks:
    """What a Special Attacks line says."""

    rend: Rend | None = None
    effects: tuple[AreaEffect, ...] = ()
    left_out: tuple[str, ...] = ()
    """The names of what adds damage to a round, such as constrict."""
    unread: tuple[str, ...] = ()
    rend_left_out: tuple[str, ...] = ()
    """What goes with the rend and is not counted."""
    marks: tuple[Mark, ...] = field(default=(), compare=False)


def read_special_attacks(passage: Passage, traits: Namesakes = _NO_TRAITS) -> SpecialAttacks:
    """Reads each item of the line, up to any other heading that ran on into it."""
    cursor = repaired(passage)
    cursor.take(*SPECIAL_HEADINGS)
    cursor.take(":")
    items = []
    while not cursor.at_end and not _sees_run_on(cursor):
        if not cursor.take(",", ";", ".", "and"):
            items.append(_take_item(cursor))

    read = [_read_item(item, traits) for item in items[: limits.ATTACKS]]
    if cursor.sees(*SPELL_HEADINGS):
        read.append(_left_out(run_between(cursor, cursor.position), "spells"))
    rends = [number for number, special in enumerate(read) if special.rend]
    for number in rends[1:]:
        read[number] = _left_out(items[number], "second rend")
    return SpecialAttacks(
        read[rends[0]].rend if rends else None,
        tuple(effect for special in read for effect in special.effects),
        once_each(name for special in read for name in special.left_out),
        tuple(message for special in read for message in special.unread),
        once_each(name for special in read for name in special.rend_left_out),
        tuple(mark for special in read for mark in special.marks),
    )


def _sees_run_on(cursor: Cursor) -> bool:
    """Whether another heading comes next. In 3.5, "spell-like abilities" between commas is an item."""
    heading = sees_heading(cursor)
    if not heading:
        return False
    start = cursor.position
    cursor.take(heading)
    is_item = cursor.peek().text in (",", ";", ".", "")
    cursor.position = start
    return not is_item


def _take_item(cursor: Cursor) -> Cursor:
    """An item's words. A comma may be lost, as in "breath (6d6, DC 17) crush (2d8, DC 17)"."""
    start = cursor.position
    take_one(cursor)
    has_figures = False
    while not cursor.at_end and not _sees_run_on(cursor):
        if cursor.peek().text in (",", ";"):
            cursor.take_any()
            # The comma of "trample 2d6+9, DC 19" ends no item.
            if not sees_save(cursor):
                cursor.position -= 1
                break
        elif has_figures and cursor.peek(-1).text == ")" and _sees_name_then_bracket(cursor):
            break
        else:
            place = cursor.position
            take_one(cursor)
            taken = cursor.tokens[place : cursor.position]
            has_figures = has_figures or any(token.kind in ("number", "dice") for token in taken)
    return run_between(cursor, start, cursor.position)


def _sees_name_then_bracket(cursor: Cursor) -> bool:
    ahead = 0
    while ahead < 5 and cursor.peek(ahead).kind == "word":
        ahead += 1
    return ahead > 0 and cursor.peek(ahead).text in OPENING and not sees_save(cursor)


def _take_name(item: Cursor) -> Cursor:
    """The words before the first bracket, figure or save."""
    while not item.at_end and item.peek().kind not in ("number", "dice"):
        if item.peek().text in ("+", ":", *OPENING) or sees_save(item):
            break
        item.take_any()
    return run_between(item, 0, item.position)


def _read_item(item: Cursor, traits: Namesakes) -> SpecialAttacks:
    words = _take_name(item)
    name = label(whole_text(words)) or "special attack"
    is_rend = name.lower() == "rend"
    is_short = len(item.tokens) <= _MOST_TOKENS
    try:
        if is_rend and is_short and (rend := _read_rend(item, traits)):
            return rend
        if has_phrase(words, _ADDS_TO_A_ROUND) or name.lower() == "heat":
            return _left_out(item, name)
        if not has_damage_dice(item):
            return SpecialAttacks()
        if _may_spare_the_living(words, item):
            return _uncharted(item, name)
        if is_short and (effect := _read_effect(item, name, _save_by_rule(words), traits)):
            return effect
    except UnreadError as error:
        if not (is_rend or _save_by_rule(words)):
            return _uncharted(item, name)
        example = "rend (2 claws, 1d6+7)" if is_rend else f"{name} (6d6 fire, Reflex DC 17 half)"
        return SpecialAttacks(
            left_out=(name,) if is_rend else (),
            unread=(f'cannot read {quoted(whole_text(item))}: {error}. Write it like "{example}".',),
            marks=tuple(whole_marks(item, Status.UNREAD, str(error))),
        )
    return _uncharted(item, name)


def _may_spare_the_living(name: Cursor, item: Cursor) -> bool:
    """Whether it heals, or is channelled energy that is not said to be negative."""
    if has_word(name, HEALING):
        return True
    if not has_word(name, ("channel", "channeled", "channelled", "channeling")):
        return False
    if has_word(item, ("positive", "undead")) and not has_word(name, ("negative",)):
        return True
    return has_word(name, ("energy",)) and not has_word(item, ("negative", *ENERGY_TYPES))


def _uncharted(item: Cursor, name: str) -> SpecialAttacks:
    """An item that deals damage and has no chart. The ledger lists it."""
    return SpecialAttacks(marks=tuple(whole_marks(item, Status.NAMED, name)))


def _left_out(item: Cursor, name: str) -> SpecialAttacks:
    return SpecialAttacks(left_out=(name,), marks=tuple(whole_marks(item, Status.NAMED, name)))


def _read_rend(item: Cursor, traits: Namesakes) -> SpecialAttacks | None:
    """Such as "rend (2 claws, 1d6+7)". None for one that is described elsewhere, or has several sizes."""
    item.take("(ex)", ":")
    details = item.take_brackets()
    if details is None:
        details = run_between(item, item.position)
    elif item.position < len(item.tokens) - bool(item.sees(".")):
        return None
    hits = details.take_count() if details.peek(1).kind == "word" or details.peek().kind == "word" else None
    start = details.position
    while details.peek().kind == "word":
        details.take_any()
    attack = name_words(details.text_from(start))
    details.take_bonus()
    details.take(",", ";", ":")
    words = run_between(details, details.position)
    is_simple = len(attack) <= 3 and not {"and", "or", "if", "plus"}.intersection(attack)
    if hits == 0 or not is_simple or words.peek().kind != "dice" or has_word(words, (";", "or")):
        return None

    hit = _read_hit(words)
    if not hit.damage or hit.conditional:
        return None
    needed = traits.rend_hits(" ".join(attack), hits, hit.damage)
    if needed is None:
        return None
    marks = whole_marks(item, Status.COUNTED)
    marks += [Mark(mark.span, mark.status, f"rend's {mark.note}") for mark in hit.marks]
    return SpecialAttacks(
        Rend(*needed, tuple(hit.damage)),
        rend_left_out=tuple(f"rend's {name}" for name in (*hit.riders, *hit.left_out)),
        marks=tuple(marks),
    )


def _read_hit(words: Cursor) -> Hit:
    reader = HitReader()
    reader.read(words)
    return reader.hit


def _save_by_rule(name: Cursor) -> str:
    """The save that halves an attack of this name, where the rules give one."""
    for phrase, save in _HALVED_BY_RULE.items():
        if has_phrase(name, (phrase,)):
            return save
    return ""


def _read_effect(item: Cursor, name: str, by_rule: str, traits: Namesakes) -> SpecialAttacks | None:
    """Damage with a save. None where what the save does to the damage is told elsewhere."""
    details = read_details(item)
    save = _damage_save(details)
    if save is None or not details.damage or not (save.key or by_rule):
        return None
    outcome = save.outcome or ("half" if by_rule else "")
    if outcome not in ("half", "negates") or any(map(_unsettles, details.others)):
        return None
    if traits.denies_half(name, save.key or by_rule, not save.key, not save.outcome):
        return None
    hit = _read_hit(details.damage[0])
    has_more = hit.riders or hit.left_out or details.others
    if not hit.damage or (outcome == "negates" and has_more and not save.names_damage):
        return None

    for words in (*details.damage[1:], *details.others):
        hit.leave_out(words)
    for other, words in details.saves:
        hit.leave_out(words)
        if other.dc_span and other.dc_span != save.dc_span and other.dc == save.dc:
            hit.marks.append(Mark(other.dc_span, Status.HARMLESS, "the same DC again"))
    marks = whole_marks(item, Status.COUNTED) + hit.marks
    left_out = once_each(hit.riders + hit.left_out)
    if by_rule == "will" and not hit.damage[0].type:
        hit.damage[0] = replace(hit.damage[0], type=_channelled_type(name))
    effect = AreaEffect(
        name,
        tuple(hit.damage),
        save.dc,
        save.key or by_rule,
        outcome == "half",
        left_out,
        dc_span=save.dc_span,
    )
    return SpecialAttacks(effects=(effect,), marks=tuple(marks))


def _channelled_type(name: str) -> str:
    """Channelled energy is no weapon, so DR does not stop it."""
    if "negative" in name.lower():
        return "negative energy"
    return "untyped"


def _damage_save(details: Details) -> Save | None:
    """The one save that bears on the damage, if it is plain which that is."""
    saves = [save for save, _ in details.saves]
    halving = [save for save in saves if save.outcome == "half"]
    if len(halving) == 1 and halving[0].dc is not None:
        return halving[0]
    dcs = [save for save in saves if save.dc is not None]
    told = [save for save in saves if save.key or save.outcome]
    if (
        len({save.dc for save in dcs}) != 1
        or len(told) > 1
        or any(words.tokens for _, words in details.saves)
    ):
        return None
    # The DC of "DC 17, 6d6 fire, Reflex half" stands apart from its save.
    save = (told or dcs)[0]
    if save.dc is None:
        save.dc = dcs[0].dc
        save.dc_span = dcs[0].dc_span
    return save


def _unsettles(clause: Cursor) -> bool:
    """Whether a clause that was not read may change the damage or the save, as "no save" does."""
    return has_word(clause, _UNSETTLING) and not has_dice(clause)
