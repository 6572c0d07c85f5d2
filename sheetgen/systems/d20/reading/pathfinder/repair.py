"""The slips of copied text, mended among the tokens: a lost space after "or", and lost brackets."""

import re
from collections.abc import Sequence

from sheetgen import limits
from sheetgen.regexes import regex
from sheetgen.systems.d20.reading.pathfinder.attack import sees_attack, take_roll
from sheetgen.systems.d20.reading.pathfinder.runs import CLOSING, OPENING, take_one
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Cursor, Token, run_between, tokenize

_WORDS_WITH_OR = ("or", "orc", "orcish", "orb", "orbs", "ore", "ornate", "ordinary")
# "+7, 1d12" or "+7 melee for 1d12"
_BARE_DAMAGE = regex(r"[+-] ?[0-9]{1,3}(?: ?x[0-9])?[a-z ,:]{1,30}[0-9]{0,3}d[0-9]", re.I)
_BEFORE_DAMAGE = (",", ":", "for")
_FARTHEST_NEXT_ATTACK = 60


def repaired(passage: Passage) -> Cursor:
    """A cursor over the passage, in which every bracket is closed."""
    tokens: list[Token] = []
    opened = []
    for token in tokenize(passage.text):
        if token.text in OPENING:
            opened.append(len(tokens))
        elif token.text in CLOSING:
            if not opened:
                continue
            opened.pop()
        if tokens and tokens[-1].text == ")" and _is_joined_or(token):
            tokens.append(Token("word", "or", token.start, token.start + 2))
            token = Token("word", token.text[2:], token.start + 2, token.end)
        tokens.append(token)

    ends = [_end_of_bracket(passage, tokens, place) for place in opened[: limits.ATTACKS]]
    for end in sorted(ends, reverse=True):
        last = tokens[end - 1]
        tokens.insert(end, Token("punctuation", ")", last.end - 1, last.end))
    if _BARE_DAMAGE.search(passage.text):
        tokens = _with_damage_in_brackets(Cursor(passage, tokens))
    return Cursor(passage, tokens)


def _with_damage_in_brackets(cursor: Cursor) -> list[Token]:
    """The tokens, with brackets around damage that has none, as in "axe +12/+7, 1d12+9, x3"."""
    tokens: list[Token] = []
    while not cursor.at_end:
        start = cursor.position
        if not _take_roll_before_dice(cursor):
            take_one(cursor)
            tokens += cursor.tokens[start : cursor.position]
            continue
        tokens += cursor.tokens[start : cursor.position]
        cursor.take(*_BEFORE_DAMAGE)
        start = cursor.position
        while not cursor.at_end and not _at_end_of_damage(cursor):
            take_one(cursor)
        damage = cursor.tokens[start : cursor.position]
        tokens.append(Token("punctuation", "(", damage[0].start, damage[0].start + 1))
        tokens += damage
        tokens.append(Token("punctuation", ")", damage[-1].end - 1, damage[-1].end))
    return tokens


def _take_roll_before_dice(cursor: Cursor) -> bool:
    """The roll of "axe +12/+7, 1d12+9". That of "touch +5, 1d4 shards +9 (1d6)" has no damage."""
    start = cursor.position
    if cursor.peek().text in ("+", "-") and cursor.peek(-1).kind == "word" and take_roll(cursor):
        end = cursor.position
        cursor.take(*_BEFORE_DAMAGE)
        if cursor.peek().kind == "dice" and not sees_attack(cursor):
            cursor.position = end
            return True
    cursor.position = start
    return False


def _at_end_of_damage(cursor: Cursor) -> bool:
    """Whether another attack comes next. A lone ", x2" may be a count, so it is no part of the damage."""
    if cursor.sees(", x2") and cursor.peek(-2).text != "-":
        return True
    if not cursor.sees(",", ";", "or", "and", "."):
        return False
    scan = run_between(cursor, cursor.position + 1, cursor.position + _FARTHEST_NEXT_ATTACK)
    scan.take("or", "and")
    while not scan.at_end and not scan.sees(",", ";", "or", "and"):
        if scan.peek(-1).kind == "word" and take_roll(scan):
            return True
        take_one(scan)
    return False


def _is_joined_or(token: Token) -> bool:
    """A lost line break leaves "orspiked gauntlet"."""
    return token.text.startswith("or") and token.text not in _WORDS_WITH_OR


def _end_of_bracket(passage: Passage, tokens: Sequence[Token], opening: int) -> int:
    """An unclosed bracket ends before the next attack, or else with the text."""
    scan = Cursor(passage, tokens[opening : opening + _FARTHEST_NEXT_ATTACK])
    while not scan.at_end:
        if scan.take_any().text in (",", ";", "or", "and") and sees_attack(scan):
            return opening + scan.position - 1
    return len(tokens)
