"""The head of an attack: "Melee Weapon Attack: +5 to hit, reach 5 ft., one target."."""

from dataclasses import dataclass, field
from difflib import get_close_matches

from sheetgen.systems.d20.reading.fifth.account import Account
from sheetgen.systems.d20.reading.fifth.figures import FEET, may_open_figure, take_figure
from sheetgen.systems.d20.reading.fifth.riders import CONDITION_WORDS
from sheetgen.systems.prose.amounts import NUMBER_WORDS, UnreadError
from sheetgen.systems.prose.tokens import Bonus, Cursor

_INITIALS = {
    "mwa": ("melee", "weapon"),
    "rwa": ("ranged", "weapon"),
    "msa": ("melee", "spell"),
    "rsa": ("ranged", "spell"),
}
_ATTACK_WORDS = frozenset(("attack", "atk", "att", "melee", "ranged", *_INITIALS))
_LABEL_WORDS = _ATTACK_WORDS | frozenset(
    (
        *("range", "or", "/", "weapon", "spell", "magic", "magical"),
        *("roll", "touch", "unarmed", "damage", "to", "hit"),
    )
)
_LONGEST_LABEL = 8
_AFTER_A_BONUS = ("to hit", "to-hit", "vs ac", "vs. ac", "versus ac", "against ac")
_GRANTING = ("gain", "gains", "get", "gets", "grants", "additional", "extra")
_HIT_LABELS = (
    *("hit:", "hit.", "hit -", "hit —", "hit,", "hit;", "on a hit", "on hit", "if it hits", "damage:", "dmg"),
    *("damage", "for", "dealing", "deals", "hit"),
)
_PAUSES = (",", ";", ":", "|", "-", "—", "/", ")", "•", "·", "=", ">", "→")
_SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan", "size", "sized", "smaller", "larger")
_PLAIN_TARGET = (
    *(
        "against",
        "with advantage",
        "with disadvantage",
        "per ray",
        "per beam",
        "in a",
        "cone",
        "line",
        "radius",
    ),
    *("beams", "rays", "bolts", "darts", "attacks"),
    *_SIZES,
    *NUMBER_WORDS,
    *("a", "an", "any", "each", "every", "all", "up to", "single"),
    *("or", "and", "of", "the", "that", "is", "-", ","),
    *("target", "targets", "creature", "creatures", "object", "objects", "enemy", "enemies", "foe", "foes"),
    *("living", "humanoid", "adjacent", "visible", "hostile", "different", "other", "no larger than", "tgt"),
    *("in reach", "within reach", "in range", "within range", "in line of sight", "in sight", "in a line"),
    *("within", "of it", "of each other", "of one another", "of its choice", "apart", "away", *FEET),
)
_LIMITS = frozenset(("must", "only", "if", "while", "prone", "grappled", "restrained", "recharge"))
_OPENS_A_CONDITION = CONDITION_WORDS | {"target", "knocked", "dc"}
_ITERATIVE_STEP = 5
_MOST_ITERATIVES = 3
_LONGEST_NAME = 5
_LONGEST_HEAD = 150


@dataclass
class Head:
    """What is said of an attack before its hit. It starts at the token `start`."""

    start: int
    bonus: Bonus
    words: set[str] = field(default_factory=set)
    """Those that say what kind of attack it is, such as "melee", "spell" and "reach"."""
    iteratives: list[Bonus] = field(default_factory=list)
    """The "+2" of "+7/+2"."""
    has_special_target: bool = False
    has_hit_label: bool = False


def find_roll(cursor: Cursor) -> Head | None:
    """Moves past the first bonus to hit, and gives the head so far. It stays put if there is none."""
    start = cursor.position
    for position in range(start, len(cursor.tokens)):
        if cursor.tokens[position].kind == "number" and (head := _roll_at(cursor, position)):
            return head
    cursor.position = start
    return None


def _roll_at(cursor: Cursor, number: int) -> Head | None:
    """Such as "Attack Roll: +5", "+5 to hit", "Atk +5", "Attack: 5 to hit", or an opening "+5,"."""
    cursor.position = number
    is_signed = cursor.peek(-1).text in ("+", "-")
    if len(cursor.peek().text) > 3 or not (is_signed or cursor.peek(1).text == "to"):
        return None
    start = number - is_signed
    cursor.position = start
    before = cursor.peek(-1)
    if before.kind in ("number", "dice") or before.text in _GRANTING or _is_for_spells(cursor):
        return None
    label_start = _start_of_label(cursor, start)
    label = [token.text for token in cursor.tokens[label_start:start]]
    bonus = cursor.take_bonus() or Bonus(cursor.take_number() or 0, cursor.span_from(start))
    after_bonus = cursor.position
    while cursor.position - after_bonus < _LONGEST_HEAD and cursor.take("/ +", "/ -"):
        cursor.take_number()

    is_labelled = bool(_ATTACK_WORDS.intersection(label)) or label[:2] == ["to", "hit"]
    is_labelled = is_labelled or (label[:1] == ["hit"] and label_start == 0)
    if cursor.sees("to hit with spell", "bonus", "penalty", "to hit and"):
        return None
    if cursor.sees(*_AFTER_A_BONUS):
        is_roll = is_signed or is_labelled
    elif is_labelled:
        is_roll = is_signed
    else:
        is_roll = (
            start == 0
            and is_signed
            and bool(cursor.sees(",", ";", "|", "attack", "atk", "hit", "melee,", "ranged,"))
        )
    cursor.position = after_bonus
    words = set(label)
    for word in label:
        words.update(_INITIALS.get(word, ()))
    return Head(label_start, bonus, words) if is_roll else None


def _is_for_spells(cursor: Cursor) -> bool:
    """Whether the next bonus is that of "spell save DC 13, spell attack +5"."""
    before = [cursor.peek(-back).text for back in range(1, 9)]
    return "dc" in before and "save" in before and ("spell" in before or cursor.peek(5).text == "spell")


def _start_of_label(cursor: Cursor, bonus: int) -> int:
    """Where "Melee Weapon Attack:" starts, before a bonus."""
    end = bonus
    if end and cursor.tokens[end - 1].text in (":", ".", ",", "(", "—"):
        end -= 1
    if end and cursor.tokens[end - 1].text == "bonus" and cursor.tokens[max(0, end - 2)].text == "attack":
        end -= 1
    start = end
    while start and end - start < _LONGEST_LABEL and cursor.tokens[start - 1].text in _LABEL_WORDS:
        start -= 1
    return start if start < end else bonus


def read_head(cursor: Cursor, head: Head, account: Account) -> None:
    """Reads on from the bonus, up to the effect of a hit. Raises UnreadError."""
    _take_iteratives(cursor, head)
    if cursor.sees("+", "plus") or (cursor.sees("/") and cursor.peek(1).kind != "dice"):
        raise UnreadError("its bonus to hit is not one number")
    cursor.take(*_AFTER_A_BONUS, "attack", "atk")
    if cursor.peek(1).text == "," and cursor.sees("hit") and cursor.peek(-1).kind == "number":
        cursor.take_any()
    while not cursor.at_end:
        if cursor.position - head.start > _LONGEST_HEAD:
            raise UnreadError("its damage was not found")
        if _sees_damage(cursor) or _sees_only_a_condition(cursor):
            return
        if cursor.take(*_HIT_LABELS):
            cursor.take(",", ":", ".")
            head.has_hit_label = True
            return
        if cursor.take("x 2", "x 3", "x 4", "× 2", "× 3", "× 4"):
            account.name(cursor, cursor.position - 2, cursor.position, "follow-up attack")
        elif cursor.take("."):
            if not _head_goes_on(cursor):
                return
        elif cursor.take(*_PAUSES) or _take_distance(cursor, head):
            continue
        elif not (_take_note(cursor, head, account) or _take_other_bonus(cursor, head, account)):
            _take_targets(cursor, head)


def _take_iteratives(cursor: Cursor, head: Head) -> None:
    """The "/+2" of "+7/+2". Any other second bonus may be for another way to use the weapon."""
    last = head.bonus
    while len(head.iteratives) < _MOST_ITERATIVES and cursor.sees("/"):
        start = cursor.position
        cursor.take_any()
        bonus = cursor.take_bonus()
        if not bonus or last.value - bonus.value != _ITERATIVE_STEP:
            cursor.position = start
            return
        head.iteratives.append(bonus)
        last = bonus


def _head_goes_on(cursor: Cursor) -> bool:
    """After a full stop: whether more of the head follows, and not a sentence about the hit."""
    if cursor.sees("reach", "range", "one", ",", ".", "or", *_HIT_LABELS) or _sees_damage(cursor):
        return True
    for token in cursor.tokens[cursor.position : cursor.position + _LONGEST_HEAD - 50]:
        if token.kind == "dice":
            return False
        if token.text == "hit" and cursor.passage.text.startswith("Hit:", token.start):
            return True
    return False


def _sees_damage(cursor: Cursor) -> bool:
    """Whether a figure of damage comes next, and not a distance or a number of targets."""
    if not may_open_figure(cursor) and not (
        cursor.peek().kind == "number" and cursor.peek(1).text in ("", ".")
    ):
        return False
    start = cursor.position
    figure = take_figure(cursor)
    is_last = cursor.peek().text in ("", ".") and cursor.peek(1).kind == "end"
    cursor.position = start
    opens_dice = "dice" in (cursor.peek(1).kind, cursor.peek(2).kind)
    return opens_dice or bool(figure and (figure.has_dice or figure.says_damage or is_last))


def _sees_only_a_condition(cursor: Cursor) -> bool:
    """Whether all that is left is a hit without damage: "restrained", or "DC 11 Str or prone"."""
    if cursor.peek().text not in _OPENS_A_CONDITION or cursor.sees("target,"):
        return False
    rest = cursor.tokens[cursor.position : cursor.position + _LONGEST_HEAD]
    words = [token.text for token in rest]
    if any(token.kind == "dice" for token in rest) or {"hit", "damage", "dmg"}.intersection(words):
        return False
    return bool(CONDITION_WORDS.intersection(words)) and cursor.peek(1).text not in ("creature", "target")


def _take_note(cursor: Cursor, head: Head, account: Account) -> bool:
    """Such as "(+7 to hit at night)", or "(with Advantage if the target is Prone)"."""
    if cursor.peek().text not in ("(", "["):
        return False
    nearby = Cursor(cursor.passage, cursor.tokens[cursor.position : cursor.position + _LONGEST_HEAD])
    inside = nearby.take_brackets()
    cursor.position += nearby.position
    if not inside:
        return False
    words = {token.text for token in inside.tokens}
    if words & {"x", "×", "twice", "attacks"}:
        account.name(inside, 0, len(inside.tokens), "follow-up attack")
    if "advantage" in words:
        name = "conditional advantage" if words - {"with", "advantage"} else "advantage"
        account.name(inside, 0, len(inside.tokens), name)
    if words & _LIMITS and not words & {"advantage", "disadvantage", "+"}:
        head.has_special_target = True
    while not inside.at_end:
        if not _take_other_bonus(inside, head, account) and inside.take_any().kind == "dice":
            raise UnreadError('it has dice before "Hit:"')
    return True


def _take_other_bonus(cursor: Cursor, head: Head, account: Account) -> bool:
    """Such as "or +7 to hit", after the bonus that counts."""
    start = cursor.position
    cursor.take("or")
    bonus = cursor.take_bonus() if cursor.peek(-1).kind != "number" and cursor.sees("+") else None
    if not bonus:
        cursor.position = start
        return False
    cursor.take("to hit")
    if bonus.value > head.bonus.value:
        account.name(cursor, start, cursor.position, f"conditional {bonus.value:+} to hit")
    else:
        account.excuse(cursor, start, cursor.position, "no more than the bonus that counts")
    return True


def _take_distance(cursor: Cursor, head: Head) -> bool:
    """Such as "reach 5 ft.", "or range 20/60 ft.", "30'" or "touch"."""
    start = cursor.position
    cursor.take("or", "and")
    words = [cursor.take("reach", "range", "ranged", "melee", "touch", "thrown", "rng", "to hit")]
    cursor.take(":", "of")
    has_number = cursor.take_number() is not None
    has_unit = bool(has_number and cursor.take(*FEET, "-foot", "-ft."))
    if has_number and cursor.take("/", "-", "to") and cursor.take_number() is not None:
        words.append(words[0] or "range")
        has_unit = True
        cursor.take(*FEET)
    if has_number:
        words.append(cursor.take("reach", "range") if not words[0] else "")
    if any(words) or has_unit:
        head.words.update(words)
        if cursor.peek(-1).text == "." and cursor.passage.text[cursor.peek().start :][:1].isupper():
            cursor.position -= 1  # The stop of "ft." ends the sentence too.
        return True
    cursor.position = start
    return False


def _take_targets(cursor: Cursor, head: Head) -> None:
    """Such as "one Large or smaller creature it can see". Any other word is a condition on the target."""
    start = cursor.position
    is_negated = False
    while not _at_end_of_targets(cursor, start):
        if cursor.take("vs touch ac", "vs. touch ac", "against touch ac"):
            head.words.add("touch")
        elif cursor.take("and", "but"):
            is_negated = False
        elif cursor.take("not", "isn't", "other than"):
            is_negated = True
        elif not (
            _take_sight_or_space(cursor) or cursor.take(*_PLAIN_TARGET) or cursor.take_number() is not None
        ):
            word = cursor.take_any()
            if word.text in ("dc", "save", "saving") or word.kind == "dice":
                raise UnreadError('it needs "Hit:" before its damage')
            is_a_slip = get_close_matches(word.text[:12], ("target", "creature"), cutoff=0.82)
            if word.kind == "word" and not is_negated and not is_a_slip:
                head.has_special_target = True
    if cursor.position == start:
        cursor.take_any()


def _at_end_of_targets(cursor: Cursor, start: int) -> bool:
    if cursor.peek().text in ("", ".", "(", ";", "|") or cursor.position - start > _LONGEST_HEAD:
        return True
    if cursor.sees("hit:", "hit.", "on a hit", "dmg", "damage:", "reach", "range", ", hit", "for", "dealing"):
        return cursor.position > start
    return _sees_damage(cursor) or (cursor.peek().text == "hit" and cursor.peek(1).kind in ("number", "dice"))


def _take_sight_or_space(cursor: Cursor) -> bool:
    """Such as "it can see", "the hag can see", "in its space" or "in the swarm's space"."""
    start = cursor.position
    ending: tuple[str, ...] = ("can see", "can sense", "can perceive")
    if cursor.take("in", "within", "sharing"):
        ending = ("space", "reach", "area", "range")
    elif not cursor.sees("it", "the", "he", "she", "they", "you"):
        return False
    for _ in range(_LONGEST_NAME + 1):
        if cursor.take(*ending):
            return True
        if cursor.take_any().text in (".", ",", ""):
            break
    cursor.position = start
    return False
