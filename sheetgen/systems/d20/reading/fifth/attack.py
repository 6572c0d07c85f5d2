"""A fifth edition attack: its head, the damage of every hit, any damage on a miss, and what else it says."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack, Damage
from sheetgen.systems.d20.reading.fifth.account import Account
from sheetgen.systems.d20.reading.fifth.afterthoughts import name_afterthoughts, without_limited_parts
from sheetgen.systems.d20.reading.fifth.damage_list import (
    CONDITIONS,
    LATER,
    ON_A_FAILURE,
    DamageList,
    read_damage_list,
    sees_after_a_pause,
)
from sheetgen.systems.d20.reading.fifth.figures import (
    ABILITIES,
    DAMAGE_WORDS,
    FEET,
    DamageFigure,
    take_figure,
)
from sheetgen.systems.d20.reading.fifth.further import UNKNOWN_ROLL, name_harm
from sheetgen.systems.d20.reading.fifth.head import Head, read_head
from sheetgen.systems.d20.reading.fifth.miss import read_miss
from sheetgen.systems.d20.reading.fifth.phrases import PhraseKind, Sentence, read_sentences
from sheetgen.systems.d20.reading.fifth.riders import read_riders
from sheetgen.systems.d20.reading.names import bare
from sheetgen.systems.d20.reading.weapons import with_make
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.tokens import Cursor

# "(Recharge 5-6)", "(1/Day)" or "(prone targets only)"
_LIMITED = regex(
    r"recharge|[0-9] ?/ ?(?:day|rest|short|long|encounter)|per day|\([1-5]-6\)"
    r"|\((?:vs\.? |only )?(?:prone|grappled|restrained|surprised)\b",
    re.I,
)
# "(recharge 5-6)" or "Usable only once per day.", as a clause of the text
_LIMITED_IN_TEXT = regex(
    r"[.,;(] ?(?:recharges?(?: on)?(?: a)? [1-6](?:-6)?"
    r"|(?:usable )?(?:only )?(?:once|twice|[1-9]) ?(?:/|per|a) ?(?:day|encounter"
    r"|(?:short |long )?rest))(?:[.)]|$)",
    re.I,
)
# "(Cantrip)", "(1st-Level; V, S)" or "(Level 2 Spell)"
_SPELL_IN_NAME = regex(r"\([^()]{0,40}\b(?:cantrip|spell|[0-9](?:st|nd|rd|th)[ -]level|level [0-9])", re.I)
_SUBJECTS = ("the target", "the creature", "target", "it", "the attack", "a target")
_VERBS = ("takes", "deals", "suffers", "take", "deal", "damage", "dmg")
_HEDGES = frozenset((*CONDITIONS, "must", "or", "dc", "save", "until", "at", "can", ".", ";", ",", ""))
_SEVERAL = ("two", "three", "four", "five", "six", "2", "3", "4", "5", "6")
_SHOTS = frozenset(("attacks", "rays", "beams", "bolts", "darts", "missiles", "arrows", "spikes", "times"))
_AFTER_DICE = (*DAMAGE_WORDS, *DAMAGE_TYPES)
_LONGEST_OPENING = 14
_NOT_A_FIGURE = 'its damage is not like "8 (1d10 + 3) slashing damage"'


def read_attack(name: str, cursor: Cursor, head: Head, account: Account) -> tuple[Attack, int]:
    """Reads on from the bonus. Gives the attack, and where its hit starts. Raises UnreadError."""
    read_head(cursor, head, account)
    hit_start = cursor.position
    if cursor.at_end:
        raise UnreadError("its damage was not found")
    listed, opening = _take_damage_of_every_hit(cursor, account)
    hit_stop = cursor.position
    further = read_sentences(cursor)
    _leave_out_what_a_save_lessens(cursor, listed, further, account)
    _leave_out_what_is_limited(cursor, listed, further, account)

    attack = _attack_of(name, head, listed)
    attack, further = read_miss(attack, further, account)
    introduction = read_sentences(Cursor(cursor.passage, cursor.tokens[: head.start]))
    for sentence in (*introduction, *further):
        name_harm(sentence, account)
    name_afterthoughts(listed.figures, further, account)
    if further:
        _name_critical(further[0], account)
    for sentence in introduction:
        _name_several_shots(sentence, account)
    if not attack.damage:
        _check_that_none_was_meant(cursor, head, hit_start, account)
    account.count(cursor, head.start, hit_stop)
    is_limited = any(map(_sets_a_condition, introduction)) or bool(
        _LIMITED_IN_TEXT.search(cursor.passage.text)
    )
    attack = replace(
        attack,
        riders=read_riders([*opening, *further]),
        left_out=tuple(account.left_out),
        conditional=attack.conditional or is_limited,
    )
    return with_make(attack), hit_start


def _attack_of(name: str, head: Head, listed: DamageList) -> Attack:
    melee = bool(head.words & {"melee", "reach"})
    ranged = bool(head.words & {"ranged", "range", "thrown", "rng"})
    bonuses = (head.bonus, *head.iteratives)
    damage: list[Damage] = []
    for figure in listed.figures:
        damage.append(replace(figure.damage, extra=bool(damage)))
    is_magical = bool(head.words & {"spell", "magic", "magical"})
    return Attack(
        bare(name),
        tuple(bonus.value for bonus in bonuses),
        tuple(damage),
        ranged=ranged and not melee,
        touch="touch" in head.words and not head.words & {"reach", "range", "spell", "weapon"},
        magical=is_magical or any(figure.magical for figure in listed.figures),
        thrown=ranged and melee,
        conditional=head.has_special_target or bool(_LIMITED.search(name)),
        is_spell="spell" in head.words or bool(_SPELL_IN_NAME.search(name)),
        two_handed=listed.two_handed,
        bonus_spans=tuple(bonus.span for bonus in bonuses),
    )


def _name_several_shots(introduction: Sentence, account: Account) -> None:
    """Such as "It hurls three rays.", before the head."""
    words = introduction.words()
    for position, word in enumerate(words):
        if word in _SEVERAL and _SHOTS.intersection(words[position + 1 : position + 4]):
            account.name(introduction.cursor, position, position + 1, "follow-up attack")


def _name_critical(sentence: Sentence, account: Account) -> None:
    """Such as ", crit x3" or "(19-20)", straight after the damage."""
    cursor = sentence.cursor
    cursor.position = 0
    cursor.take(",", "(", ";")
    start = cursor.position
    if cursor.take("18-20", "19-20"):
        account.name(cursor, start, cursor.position, "wider critical range")
        cursor.take("/")
    elif not cursor.take("crit", "crit:", "critical"):
        return
    start = cursor.position
    if cursor.take("x3", "x4", "×3", "×4"):
        account.name(cursor, start, cursor.position, "extra critical dice")


def _sets_a_condition(introduction: Sentence) -> bool:
    """Such as "Only while it is flying.", before the head."""
    return bool(
        {"if", "only", "while", "when", "recharge", "prone", "grappled"}.intersection(introduction.words())
    )


def _take_damage_of_every_hit(cursor: Cursor, account: Account) -> tuple[DamageList, list[Sentence]]:
    """The list that opens the hit, and any clause before it, such as "The target is grappled and takes"."""
    start = cursor.position
    opening = _take_opening(cursor)
    first = take_figure(cursor)
    if not first or not _is_damage(first, cursor):
        is_other_figure = first and (cursor.peek().text in ABILITIES or cursor.sees(*FEET, "level", "levels"))
        cursor.position = first.start if first else cursor.position
        opens_with_number = cursor.peek(cursor.peek().text == "(").kind in ("number", "dice")
        if opens_with_number and not is_other_figure:
            raise UnreadError(_NOT_A_FIGURE)
        cursor.position = start
        return DamageList(), []
    if (
        first.recurring
        or cursor.sees(*LATER, *ON_A_FAILURE)
        or sees_after_a_pause(cursor, "at the start", "at the end")
    ):
        cursor.position = start
        return DamageList(), []

    listed = read_damage_list(cursor, first, account, on_a_hit=True)
    if cursor.position == first.stop and cursor.sees(*CONDITIONS):
        cursor.position = start
        return DamageList(), []
    _check_end_of_list(cursor)
    return listed, opening


def _take_opening(cursor: Cursor) -> list[Sentence]:
    """Such as "The target takes", or "The target is grappled and takes"."""
    start = cursor.position
    cursor.take("if the target is a creature,", "if the target is a creature")
    subject = cursor.take(*_SUBJECTS)
    if cursor.take(*_VERBS):
        cursor.take(":")
        return []
    while subject and cursor.position - start < _LONGEST_OPENING and cursor.peek().text not in _HEDGES:
        stop = cursor.position
        if cursor.take("and takes"):
            return read_sentences(Cursor(cursor.passage, cursor.tokens[start:stop]))
        if cursor.sees("(escape dc") and cursor.peek(4).text == ")":
            cursor.position += 5
        elif cursor.take_any().kind == "dice":
            break
    cursor.position = start
    return []


def _is_damage(figure: DamageFigure, cursor: Cursor) -> bool:
    """Straight after "Hit:", a figure is damage even without the word, if nothing unknown follows it."""
    if figure.says_damage or cursor.peek().text in ("", ".", ",", ";", "|", ")"):
        return True
    if cursor.sees("+", "/"):
        return cursor.peek(1).kind in ("number", "dice")
    if cursor.sees("("):
        return figure.has_dice
    return bool(cursor.sees("plus", "or", "and", "if", "when", "with", "in melee"))


def _check_end_of_list(cursor: Cursor) -> None:
    """Raises UnreadError if the sum goes on in a way that was not read: "× 2", or "plus 3 (1d6"."""
    start = cursor.position
    is_a_count = cursor.sees("x", "×") and cursor.peek(-1).kind == "word" and cursor.peek(-1).text != "damage"
    if cursor.sees("x", "×", "*", "/") and cursor.peek(1).kind == "number" and not is_a_count:
        raise UnreadError(_NOT_A_FIGURE)
    if cursor.peek(-1).text == ")" and _has_a_line_of_attacks(cursor):
        raise UnreadError("it has more than one attack")
    cursor.take(",")
    if cursor.take("plus", "+") and cursor.peek().kind == "number":
        figure = take_figure(cursor)
        if not (figure and figure.has_dice) and cursor.peek().text not in (*ABILITIES, "level", "levels"):
            raise UnreadError('its added damage is not like "plus 3 (1d6) fire damage"')
    cursor.position = start


def _has_a_line_of_attacks(cursor: Cursor) -> bool:
    """Whether an attack such as ", bite +2 (1d4)" comes next."""
    for ahead in range(_LONGEST_OPENING):
        if (
            cursor.peek(ahead).text == "+"
            and cursor.peek(ahead + 2).text == "("
            and cursor.peek(ahead - 1).kind == "word"
        ):
            return cursor.peek(ahead - 1).text not in _AFTER_DICE and cursor.peek(ahead + 3).kind == "dice"
    return False


def _leave_out_what_a_save_lessens(
    cursor: Cursor, listed: DamageList, further: Sequence[Sentence], account: Account
) -> None:
    """A save that lessens damage but has none of its own is about the hit's."""
    types = _types_lessened(further)
    if types is None or not listed.figures:
        return
    lessened = [figure for figure in listed.figures if figure.damage.type in types]
    is_left_out_already = any(name[0].isdigit() for name in account.left_out)
    if not lessened and not is_left_out_already:
        lessened = listed.figures[-1:]
    for figure in lessened:
        listed.figures.remove(figure)
        account.name(cursor, figure.start, figure.stop, figure.name)


def _leave_out_what_is_limited(
    cursor: Cursor, listed: DamageList, further: Sequence[Sentence], account: Account
) -> None:
    """Such as the added fire, before "The fire needs sunlight"."""
    kept = without_limited_parts(listed.figures, further)
    for figure in listed.figures:
        if figure not in kept:
            account.name(cursor, figure.start, figure.stop, figure.name)
    listed.figures = kept


def _types_lessened(further: Sequence[Sentence]) -> tuple[str, ...] | None:
    """The types, if any are given, that a save lessens before other damage is spoken of."""
    has_save = False
    for sentence, following in zip_longest(further, further[1:]):
        other = sentence.find(PhraseKind.DAMAGE)
        stop = other.start if other else None
        words = sentence.words(0, stop)
        speaks_of_save = bool(
            {"save", "saving", "saves"}.intersection(words) or sentence.find(PhraseKind.SAVE, stop=stop)
        )
        has_save = has_save or speaks_of_save
        lessening = sentence.find(PhraseKind.HALF, PhraseKind.NO_DAMAGE, stop=stop)
        if (
            lessening
            and has_save
            and (speaks_of_save or sentence.find(PhraseKind.SUCCESS))
            and "miss" not in words
        ):
            is_of_damage = (
                lessening.kind is PhraseKind.HALF or "damage" in words[lessening.start : lessening.stop]
            )
            if not other and (is_of_damage or (sentence is further[0] and words[0] in ("(", ","))):
                return None if _gives_damage_on_a_failure(following) else lessening.types
        if sentence is further[0] and not other and _limits_the_damage(words):
            return tuple(words[1:3])
        if other:
            break
    return None


def _gives_damage_on_a_failure(sentence: Sentence | None) -> bool:
    """Such as "On a failure, it takes 7 (2d6) fire damage", after the sentence on a success."""
    return bool(
        sentence
        and sentence.find(PhraseKind.FAILURE)
        and sentence.find(PhraseKind.DAMAGE)
        and not sentence.find(PhraseKind.SAVE)
    )


def _limits_the_damage(words: list[str]) -> bool:
    """Such as "This extra damage applies only in sunlight"."""
    return words[:1] in (["this"], ["the"]) and "damage" in words[2:4] and bool({"only", "once"} & set(words))


def _check_that_none_was_meant(cursor: Cursor, head: Head, hit_start: int, account: Account) -> None:
    """Raises UnreadError if an attack without damage has figures that may be its damage."""
    has_only_unknown_dice = account.left_out and all(name.endswith(UNKNOWN_ROLL) for name in account.left_out)
    opening = cursor.tokens[hit_start : hit_start + 3]
    has_other_label = not head.has_hit_label and [token.kind for token in opening[1:]] == [
        "punctuation",
        "number",
    ]
    words = [token.text for token in cursor.tokens[hit_start : hit_start + 6]]
    has_damage_in_words = "damage" in words and "no" not in words and not ABILITIES.intersection(words)
    if has_only_unknown_dice or has_other_label or (has_damage_in_words and not account.left_out):
        raise UnreadError("its damage was not found")
