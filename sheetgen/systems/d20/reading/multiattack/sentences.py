"""The rules for whole sentences. Each is read to its end, or else is harmless, a remark, or unread."""

from dataclasses import replace

from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.endings import read_form
from sheetgen.systems.d20.reading.multiattack.offers import read_offer, read_subject
from sheetgen.systems.d20.reading.multiattack.remarks import Signs
from sheetgen.systems.d20.reading.multiattack.restrictions import read_restriction
from sheetgen.systems.d20.reading.multiattack.statements import (
    Choices,
    Relation,
    RoutineOffer,
    Statement,
    Swap,
    Unread,
)
from sheetgen.systems.d20.reading.multiattack.swaps import read_swap
from sheetgen.systems.d20.reading.multiattack.words import MismatchError, WordCursor
from sheetgen.systems.prose.amounts import UnreadError

_BREAKS = (*phrases.combined(", | ; | - | - - | — |", "but | though | although | however"), ";")
_SEPARATORS = (",", "(", "-", "- -", "—")
_OPENS_CONDITION = (*phrases.CONDITIONS, "once", "after", "against")
_IF_AVAILABLE = phrases.combined(" | ".join(phrases.AVAILABLE), ",")


def read_statements(words: WordCursor) -> list[Statement]:
    """All that a Multiattack says, in order. Raises UnreadError."""
    statements: list[Statement] = []
    positions = {token: position for position, token in enumerate(words.tokens)}
    for sentence in words.take_sentences():
        start = positions[sentence.tokens[0]]
        inside = words.within(start, start + len(sentence.tokens))
        while not inside.at_end:
            inside.take(*_BREAKS)
            statements += _sentence(inside)
    return statements


def _sentence(words: WordCursor) -> list[Statement]:
    """The statements up to a full stop, or up to a "but" or a semicolon."""
    start = words.position
    statements: list[Statement] = []
    while not (words.at_end or words.sees(*_BREAKS)):
        separator = words.take(*_SEPARATORS)
        rest = words.position
        found = None
        if separator == "," and statements and isinstance(statements[-1], Swap):
            found = words.attempt(_rest_of_list)
        if found := found or words.attempt(_clause, not statements, bool(separator)):
            statements += found
            if separator == "(":
                words.take(")")
            continue

        ends_cleanly = bool(separator or words.sees("and", "or", "then"))
        is_move = words.attempt(_move) is not None
        words.position = rest
        is_option = words.attempt(_option) is not None
        words.position = rest
        signs = _signs(words)
        if is_option and not (is_move or signs.has_attack or signs.has_count):
            signs.has_harm = signs.is_conditional = True
        is_aside = ends_cleanly and (is_move or signs.is_conditional or bool(signs.extras))
        if signs.may_be_basic or (statements and not is_aside):
            if words.complaint:
                raise UnreadError(words.complaint)
            if statements:
                return _unparsed(words, start, statements, signs)
            return [Unread(words.since(start), signs.restricts)]
        if not signs.is_harmless:
            statements.append(signs.remark(words.since(rest)))
    return statements


def _rest_of_list(words: WordCursor) -> list[Statement]:
    """The "and one bite" that follows a swap in the middle of a list of attacks."""
    start = words.position
    words.need("and", "plus")
    choices, _, has_verb = read_offer(words)
    if has_verb or not words.at_end:
        raise MismatchError
    return [RoutineOffer(words.since(start), choices, "also")]


def _unparsed(words: WordCursor, start: int, statements: list[Statement], signs: Signs) -> list[Statement]:
    """A sentence whose opening was read, but which went on in a way that no rule knows."""
    words.position = start
    whole = Signs.of(words)
    if whole.is_harmless:
        return []
    is_later_aside = start > 0 and (whole.is_conditional or not whole.has_attack)
    if is_later_aside or (signs.is_conditional and not isinstance(statements[0], RoutineOffer)):
        return [whole.remark(words.since(start))]
    return [Unread(words.since(start), signs.restricts)]


def _signs(words: WordCursor) -> Signs:
    """The signs in the rest of a sentence. A condition that only looks back at the attacks has none."""
    start = words.position
    if words.attempt(_condition):
        signs = Signs.of(words)
        signs.is_conditional = True
        return signs
    words.position = start
    return Signs.of(words)


def _condition(words: WordCursor) -> str:
    """Such as "If both attacks hit,". It may not offer anything itself."""
    words.take("and", "or")
    opening = words.need(*_OPENS_CONDITION)
    if opening == "once" and words.sees(","):
        raise MismatchError
    while not words.take(","):
        if words.at_end or words.sees(*phrases.MODALS, "makes", "damage") or words.peek().kind == "dice":
            raise MismatchError
        words.take_any()
    return opening


def _move(words: WordCursor) -> str:
    """The start of "and can move up to its speed"."""
    words.take("and", "or")
    words.attempt(read_subject)
    while words.take("then", "also", *phrases.MODALS):
        pass
    return words.need(*phrases.MOVES)


def _option(words: WordCursor) -> str:
    """The start of "and can try to trip its foe"."""
    words.need("and")
    words.take(*phrases.PRONOUNS)
    return words.need(*phrases.MODALS)


def _attack_action(words: WordCursor) -> str:
    """Such as "When the knight takes the Attack action"."""
    words.need("when", "whenever")
    read_subject(words)
    words.need("take", "takes", "uses")
    return words.need("the attack action", "the attack action on its turn", "this action")


def _opening(words: WordCursor) -> tuple[Relation, bool]:
    """Such as "Alternatively," or "In wolf form,". The flag says that it names a form."""
    relation: Relation = ""
    in_form = False
    while True:
        if not words.sees(*phrases.IN_PLACE_OF) and words.take(*phrases.INSTEAD):
            relation = "instead"
        elif words.take(*phrases.ALSO):
            relation = relation or "also"
        elif words.attempt(read_form):
            in_form = True
        elif not (words.take(*phrases.IDLE_OPENINGS, *_IF_AVAILABLE) or words.attempt(_attack_action)):
            break
        words.take(",", ":")
    return relation, in_form


def _clause(words: WordCursor, is_first: bool, has_separator: bool) -> list[Statement]:
    """One statement, with the words that open it."""
    start = words.position
    relation, in_form = _opening(words)
    if restriction := words.attempt(read_restriction):
        return restriction
    if not (is_first or has_separator or relation):
        raise MismatchError
    if swap := words.attempt(read_swap):
        return [swap]
    is_conditional = words.attempt(_condition) is not None
    choices, adverbs, has_verb = read_offer(words)
    if not (is_first or has_verb or is_conditional or relation == "instead"):
        raise MismatchError  # It may be one of the attacks already counted.
    if is_conditional and not (words.at_end or words.sees(";")):
        raise MismatchError
    if in_form or "instead" in adverbs or "alternatively" in adverbs:
        relation = "instead"
    elif "also" in adverbs or "then" in adverbs:
        relation = relation or "also"
    return [RoutineOffer(words.since(start), _with_opening(choices, in_form, is_conditional), relation)]


def _with_opening(choices: Choices, in_form: bool, is_conditional: bool) -> Choices:
    """The choices, with each part under the form or the condition that opened their sentence."""
    changed = []
    for choice in choices:
        parts = []
        for part in choice:
            parts.append(
                replace(
                    part,
                    in_form=part.in_form or in_form,
                    is_conditional=part.is_conditional or is_conditional,
                )
            )
        changed.append(tuple(parts))
    return tuple(changed)
