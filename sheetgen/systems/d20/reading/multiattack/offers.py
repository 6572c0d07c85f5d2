"""The rules for a subject, its verbs, and what they offer: "The hag uses Wail, then bites twice"."""

from dataclasses import replace
from typing import NamedTuple

from sheetgen.systems.d20.reading.multiattack import phrases
from sheetgen.systems.d20.reading.multiattack.endings import read_form
from sheetgen.systems.d20.reading.multiattack.grouping import Joined, Joiner, group
from sheetgen.systems.d20.reading.multiattack.limbs import for_each_limb, read_limbs
from sheetgen.systems.d20.reading.multiattack.parts import Verb, read_part
from sheetgen.systems.d20.reading.multiattack.statements import Actions, Choices, CountedAction
from sheetgen.systems.d20.reading.multiattack.words import MismatchError, WordCursor
from sheetgen.systems.d20.reading.names import meant_names

_JOINERS: dict[str, Joiner] = {
    **dict.fromkeys(phrases.split_at_bars("and | plus | & | + | as well as | along with"), "and"),
    **dict.fromkeys(phrases.split_at_bars(", and | , plus | ; and | , as well as | , along with"), ", and"),
    **dict.fromkeys(phrases.combined(", | ; |", "then | and then | followed by"), ", and"),
    **dict.fromkeys(phrases.split_at_bars("or | and/or"), "or"),
    **dict.fromkeys(phrases.combined(", | ; | - | - - | —", "or"), ", or"),
    **dict.fromkeys(phrases.split_at_bars(": | ; | - | - - | — | ("), ":"),
    ",": ",",
}
_VERBS: dict[str, Verb] = {
    **dict.fromkeys(phrases.MAKE, "make"),
    **dict.fromkeys(phrases.USE, "use"),
    **dict.fromkeys(phrases.CAST, "cast"),
    **dict.fromkeys(phrases.STRIKE, "strike"),
}
_ADVERBS = (
    phrases.ALSO[:2]
    + phrases.MODALS
    + phrases.split_at_bars("instead | alternatively | first | immediately | choose to | quickly | finally")
    + phrases.split_at_bars("optionally | , optionally , | gets to")
    + phrases.combined("use | uses", "an | its | his | her | their", "action to")
)
_AFTER_SUBJECT = (
    phrases.VERBS
    + _ADVERBS
    + phrases.NEGATIONS
    + phrases.REPLACE
    + phrases.MOVES
    + ("either", "must", "only")
)
_BONUS_ACTION = phrases.combined("use | uses | take | takes", "a | its", "bonus action | reaction", "to")
_AVAILABLE = phrases.combined(", |", " | ".join(phrases.AVAILABLE), ", |")
_LONGEST_SUBJECT = 8


class Offered(NamedTuple):
    """The choices of an offer, and the words such as "also" that stood before its first verb."""

    choices: Choices
    adverbs: tuple[str, ...]
    has_verb: bool


def read_subject(words: WordCursor) -> str:
    """Such as "It", "The bog hag" or "Old Meg", which must have a verb after it.

    It holds a count or an action's name only where the creature's own name does, or right after "the".
    """
    if pronoun := words.take(*phrases.PRONOUNS):
        return pronoun
    start = words.position
    has_article = words.take("the", "this")
    if not has_article and words.peek(1).text in words.own_words:
        has_article = words.take("a", "an")
    first = words.position
    while words.position - first < _LONGEST_SUBJECT:
        word = words.peek().text
        is_first = words.position == first
        is_own = word in words.own_words and (words.is_open() or words.peek(1).text in words.own_words)
        may_be_verb = words.sees(*_AFTER_SUBJECT) or words.sees_name()
        goes_on = is_own and (words.is_open(1) or words.peek(1).text in _AFTER_SUBJECT)
        if may_be_verb and not (is_first or goes_on):
            return words.text_from(start)
        if may_be_verb and is_first and not (has_article or is_own):
            break
        if not (is_own or words.is_open() or (not is_first and word in ("of", "the"))):
            break
        words.take_any()
    raise MismatchError


def read_offer(words: WordCursor, verb: Verb = "make") -> Offered:
    """As many parts as follow, with their joiners. `verb` stands for one that is left unsaid."""
    adverbs: list[str] = []
    limbs = words.attempt(read_limbs)
    parts = [_joined(words, "", verb, adverbs, has_subject=limbs is not None)]
    if limbs is not None:
        parts[0] = parts[0]._replace(part=for_each_limb(parts[0].part, limbs))
    starts = [0]
    has_bracket = False
    while not words.at_end:
        start = words.position
        word = words.take(*_JOINERS)
        joiner = _JOINERS.get(word)
        if joiner is None and parts[-1].part.actions.is_generic and words.peek(1).text == "with":
            joiner = ":"  # "two attacks one with its bite and one with its tail"
        following = None
        if joiner in (",", ":") and _shares_out(words, parts[-1].part):
            joiner = None  # It says how the attacks before it are shared out.
        if words.sees(*phrases.ORDINALS) and not any(said.part.actions.is_generic for said in parts):
            joiner = None  # It is one of the attacks already counted.
        if joiner and (joiner != ":" or parts[-1].part.actions.is_generic):
            following = words.attempt(_joined, joiner, parts[-1].verb, [])
        if following is None or (joiner == ":" and following.has_verb):
            words.position = start
            break
        if limbs is not None and not any(said.has_verb for said in (*parts[1:], following)):
            following = following._replace(part=replace(following.part, is_variable=True))
        parts.append(following)
        starts.append(start)
        has_bracket = (has_bracket or word == "(") and not words.take(")")

    # The last verb may belong to a swap: "and can use its tail in place of one". After only a comma, it may
    # be a further attack or another choice.
    is_spliced = parts[-1].joiner == "," and parts[-1].has_verb and parts[-1].verb != "name"
    if is_spliced or words.sees(*phrases.IN_PLACE_OF, "for"):
        for number in range(len(parts) - 1, 0, -1):
            if parts[number].has_verb:
                words.position = starts[number]
                del parts[number:]
                break
    _check_for_list_of_weapons(words, parts)
    return Offered(group(parts, words.repertoire), tuple(adverbs), parts[0].has_verb)


def _check_for_list_of_weapons(words: WordCursor, parts: list[Joined]) -> None:
    """Refuses "three attacks with its axe, a knife and its bite", which may be three in all."""
    if len(parts) < 2 or parts[1].joiner != "," or parts[0].part.count < 3:
        return
    if "attacks with" not in words.text_from(*parts[0].part.stretch):
        return
    weapons = 1
    for joined in parts[1:]:
        text = words.text_from(*joined.part.stretch)
        if joined.has_verb or joined.part.count != 1 or "attack" in text or "with" in text:
            return
        weapons += joined.part.total
    if weapons == parts[0].part.count:
        words.complaint = "it does not say how many of each attack are made"
        raise MismatchError


def _shares_out(words: WordCursor, before: CountedAction) -> bool:
    """Whether "one with each..." comes next, and is not the first to name the attacks."""
    if words.sees("one with each weapon", "one with each of its weapons"):
        return True
    return bool(words.sees("one with each", "once with each")) and not before.actions.is_generic


def _joined(
    words: WordCursor, joiner: Joiner, last_verb: Verb, adverbs: list[str], has_subject: bool = False
) -> Joined:
    """One part, with any subject and verb of its own. `has_subject` says that one was just read."""
    follows_then = words.peek(-1).text == "then"
    words.take(*_AVAILABLE)
    in_form = bool(words.attempt(read_form))
    if in_form:
        words.take(",")
    start = words.position
    subject = words.attempt(read_subject) or ""
    if subject.lower().startswith(("a ", "an ")) and not words.sees(*_AFTER_SUBJECT):
        subject = ""  # "a spear jab attack", for a Spear Maiden
        words.position = start
    is_sure = subject.lower().split(" ")[0] in ("the", "this", *phrases.PRONOUNS, *words.own_words)
    is_name = (
        not joiner
        and words.sees(*_AFTER_SUBJECT)
        and not (subject.islower() and words.sees("attack", "attacks"))
    )
    if subject and not (is_sure or is_name):
        words.position = start  # It may be a misspelt count: "tow claws".
    while adverb := words.take(*_ADVERBS):
        adverbs.append(adverb)
    has_lead = has_subject or words.position > start
    is_bonus = bool(words.take(*_BONUS_ACTION))
    is_either = bool(words.take("either"))
    if words.take("attack like", "attacks like", "attack as"):
        return _as_another_form(words, joiner)

    word = words.peek().text
    is_verb = word in phrases.NAMES_AS_VERBS and joiner not in ("", ":", ",")
    is_verb = is_verb or (follows_then and word.endswith("s"))
    verb = _take_verb(words, has_lead or is_verb or last_verb == "name")
    if verb is None and (has_subject or (subject and has_lead)):
        raise MismatchError
    is_either |= bool(words.take("either"))
    words.take(":", "the following :", "the following attacks :", "these attacks :")
    meant = verb or last_verb
    if verb is None and meant in ("cast", "name"):
        meant = "make"
    part = read_part(words, meant)
    if verb == "strike" and part.actions == Actions() and not words.sees(":", ",", "("):
        part = replace(part, actions=_meant_by_verb(words, word))
    if words.sees("instead") and not words.sees("instead of"):
        adverbs.append(words.take("instead"))
    part = replace(part, in_form=part.in_form or in_form, is_conditional=part.is_conditional or is_bonus)
    return Joined(joiner, part, meant, verb is not None, is_either)


def _take_verb(words: WordCursor, expects_verb: bool) -> Verb | None:
    """The verb, if one comes next. An action's name as a verb is left for the part to read."""
    start = words.position
    if words.take_exact_name():
        has_times = words.take_times() is not None
        is_verb = has_times or (expects_verb and not words.is_open() and not words.sees("attack", "attacks"))
        is_verb = is_verb and not words.sees("with its", "with his", "with her", "each", *phrases.POSSESSIVES)
        is_verb = is_verb and words.take_count() is None
        is_long = words.position > start + 1
        words.position = start
        if is_verb:
            return "name"
        if is_long and not expects_verb:
            return None
    return _VERBS.get(words.take(*_VERBS))


def _meant_by_verb(words: WordCursor, verb: str) -> Actions:
    """What "shoots twice" or "stabs twice" is done with."""
    if verb in phrases.SHOOT:
        return Actions(kinds=("ranged",))
    if verb not in phrases.STRIKE_SO:
        return Actions()
    if meant := meant_names(verb, words.repertoire.names):
        return Actions((meant[0],))
    if len(words.repertoire.of_kinds(("melee",))) > 1:
        raise MismatchError
    return Actions(kinds=("melee",))


def _as_another_form(words: WordCursor, joiner: Joiner) -> Joined:
    """Such as "can attack like a bear or a humanoid", which repeats the choices of other forms."""
    while words.take("a", "an"):
        if not words.is_open() or words.sees_name():
            raise MismatchError
        words.take_any()
        if words.sees("or a", "or an"):
            words.take("or")
    part = CountedAction(words.since(words.position), Actions(), count=0, in_form=True)
    return Joined(joiner, part, "make", True, False)
