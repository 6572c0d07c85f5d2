"""The rules for what may follow a part: "if it can", "per head", "while raging", "against another target"."""

from dataclasses import replace

from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.remarks import Signs
from sheetgen.systems.d20.reading.multiattack.statements import CountedAction, Remark
from sheetgen.systems.d20.reading.multiattack.words import MismatchError, WordCursor

_STOPS = (",", ";", ":", "(", ")", "")
_STARTS_PART = (
    phrases.MAKE + phrases.USE + phrases.CAST + phrases.MODALS + ("attacks", "a", "an", "once", "twice")
)
_PER = phrases.split_at_bars("per | with each | for each | for every | from each")
_AIMED = phrases.combined(
    "each | each one | which must be | each of which must be |", "against | at | on | targeting"
)
_NOT_EVERY_ROUND = phrases.split_at_bars(
    "as a bonus action | as a reaction | on a hit | every other round | every other turn | once per day"
    "| on its first turn | on the first round | at half hit points"
)
_STATES = phrases.split_at_bars(
    "grappled | prone | restrained | bloodied | raging | mounted | flying | underwater"
)
_STARTS_IDLE = frozenset(phrase.split()[0] for phrase in phrases.IDLE_ENDINGS)
_FORMS = ("form", "forms", "shape")
_LONGEST_FORM = 7


def read_endings(words: WordCursor, part: CountedAction) -> CountedAction:
    """The part, changed by all that is said after it."""
    while not words.at_end and (changed := words.attempt(_ending, part)):
        part = changed
    return part


def take_free_words(words: WordCursor) -> None:
    """The words of a condition, up to its punctuation or the next part. They may not offer an attack."""
    start = words.position
    while words.peek().text not in _STOPS and not _at_next_part(words):
        if words.sees("make", "makes") or words.peek().kind == "dice":
            raise MismatchError
        words.take_any()
    if words.position == start:
        raise MismatchError


def read_form(words: WordCursor) -> bool:
    """Such as "in hybrid form", or "while in its true shape"."""
    words.take("while", "when", "if")
    words.take("it is", "it's")
    words.need("in")
    return _form_name(words)


def _form_name(words: WordCursor) -> bool:
    """Such as "wolf or hybrid form only"."""
    for _ in range(_LONGEST_FORM):
        if words.take(*_FORMS):
            words.take("only")
            return True
        if not words.take("or", ",", "a", *phrases.POSSESSIVES):
            if not words.is_open():
                break
            words.take_any()
    raise MismatchError


def _at_next_part(words: WordCursor) -> bool:
    start = words.position
    found = False
    if words.take("and", "or", "then", "and then", "plus", "but"):
        words.take(*phrases.PRONOUNS)
        found = bool(words.sees(*_STARTS_PART)) or words.take_count() is not None
    words.position = start
    return found


def _ending(words: WordCursor, part: CountedAction) -> CountedAction:
    if words.sees("("):
        return _brackets(words, part)
    has_comma = words.take(",", ":")
    for rule in (_idle, _targets, _edge):
        if changed := words.attempt(rule, part):
            return changed
    if not has_comma and words.attempt(read_form):
        return replace(part, in_form=True)
    if words.take("depending on"):
        take_free_words(words)
        return replace(part, in_form=words.peek(-1).text in (*_FORMS, "in"))
    if not has_comma and words.take(*_PER):
        return _per(words, part)
    if not has_comma and (words.take(*_NOT_EVERY_ROUND) or words.attempt(_uses)):
        return replace(part, is_conditional=True)
    if words.take(*phrases.CONDITIONS) or (not has_comma and words.take("against", "at", "on")):
        take_free_words(words)
        if has_comma and not (words.at_end or words.sees(", and", ", or", ", then")):
            raise MismatchError  # The condition opens the next clause.
        return replace(part, is_conditional=True)
    raise MismatchError


def _per(words: WordCursor, part: CountedAction) -> CountedAction:
    """After "for each". A creature has at least one head, but it may be holding no one."""
    start = words.position
    is_limb = words.peek(-2).text == "with" or words.sees_name()
    take_free_words(words)
    for token in words.tokens[start : words.position]:
        is_limb = is_limb or token.text in phrases.BODY_PARTS
    if is_limb:
        return replace(part, is_variable=True)
    return replace(part, is_variable=True, is_conditional=True)


def _uses(words: WordCursor) -> str:
    """Such as "1/day" or "recharge 5-6"."""
    if words.take("recharge"):
        return words.need("6", "5 - 6", "4 - 6")
    words.need_count()
    return words.need("/ day", "per day", "/ short rest", "/ long rest", "/ rest")


def _idle(words: WordCursor, part: CountedAction) -> CountedAction:
    """Such as "if available", or "against the same target", but not "against a creature that it holds"."""
    if words.peek().text not in _STARTS_IDLE or words.sees("as well as"):
        raise MismatchError
    words.need(*phrases.IDLE_ENDINGS)
    goes_on = words.sees("that", "it", "in", "of") and not words.sees(*phrases.IN_PLACE_OF, "in any")
    if goes_on or words.is_open():
        raise MismatchError
    return part


def _targets(words: WordCursor, part: CountedAction) -> CountedAction:
    """Such as "each against a different target"."""
    opening = words.need(*_AIMED)
    if words.take(*phrases.SEVERAL_TARGETS):
        return replace(part, targets="several")
    words.need(*phrases.ANOTHER_TARGET)
    if opening.startswith("each"):
        return replace(part, targets="several")
    return replace(part, targets="another")


def _edge(words: WordCursor, part: CountedAction) -> CountedAction:
    """Such as "with disadvantage"."""
    start = words.position
    words.take("each", "both", "all")
    words.need("with", "at")
    edge = words.need(*phrases.EDGES)
    return replace(part, asides=(*part.asides, Remark(words.since(start), extras=(edge,))))


def _brackets(words: WordCursor, part: CountedAction) -> CountedAction:
    """Such as "(hybrid form)", "(if it can)", "(round down)" or "(three while raging)"."""
    start = words.position
    if words.take_brackets() is None:
        raise MismatchError
    inside = words.within(start + 1, words.position - 1)
    if (inside.attempt(read_form) or inside.attempt(_form_name)) and inside.at_end:
        return replace(part, in_form=True)
    inside.position = start + 1
    if "(" not in words.text_from(start + 1):
        changed = read_endings(inside, part)
        if inside.at_end:
            return changed

    inside.position = start + 1
    signs = Signs.of(inside)
    if signs.is_harmless:
        has_state = any(token.text in _STATES for token in inside.tokens[start:])
        is_limited = signs.is_conditional or has_state or inside.peek(-1).text == "only"
        return replace(part, is_conditional=part.is_conditional or is_limited)  # "(prone foes only)"
    if not (signs.is_conditional or signs.extras):
        raise MismatchError  # It may be the list of attacks.
    remark = signs.remark(words.since(start))
    return replace(
        part, asides=(*part.asides, replace(remark, adds_attacks=remark.adds_attacks or signs.has_count))
    )
