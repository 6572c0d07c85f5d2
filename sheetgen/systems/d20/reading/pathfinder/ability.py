"""A special ability in prose that deals damage at once: "deals 6d6 fire damage (Reflex DC 16 half)".

Prose is too free to parse to its last word. So the damage and the save are parsed, and the words around them
must have none of the signs of a condition or of a delay. Whatever is in doubt gets no chart.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen.systems.d20.attacks import AreaEffect, Damage
from sheetgen.systems.d20.marks import Mark, Status
from sheetgen.systems.d20.reading.names import short_name
from sheetgen.systems.d20.reading.pathfinder.damage import (
    SPLIT_DAMAGE,
    has_damage_dice,
    take_amount_of_other,
    take_damage,
)
from sheetgen.systems.d20.reading.pathfinder.runs import has_phrase, has_word
from sheetgen.systems.d20.reading.pathfinder.saves import Save, take_save
from sheetgen.systems.d20.reading.result import ActionReading
from sheetgen.systems.d20.reading.wording import DIE
from sheetgen.systems.prose.amounts import UnreadError
from sheetgen.systems.prose.passage import Passage
from sheetgen.systems.prose.tokens import Cursor, run_between

_VERBS = (
    *("deal", "deals", "dealing", "take", "takes", "taking", "inflict", "inflicts", "inflicting"),
    *("suffer", "suffers", "suffering", "cause", "causes", "causing", "does", "doing", "for"),
)
_UNLESS_SAVED = ("or take", "or suffer", "or takes", "to avoid taking", "or else take")
_OR_HALF = ("or half", "or half damage", "or half that", "or half as much", "half", "half damage")
_IF_SAVED = (
    *("if they make a", "if it makes a", "if they succeed on a", "if it succeeds on a", "if they pass a"),
    *("if they succeed at a", "if it succeeds at a", "if it passes a", "if they make a successful"),
    "if it makes a successful",
)
_AREAS = ("cone", "line", "burst", "radius", "spread")
_ON_A_SAVE = (
    *_IF_SAVED,
    "to those who make a",
    "for those who make a",
    "on a",
    "with a",
    "on a successful",
    "with a successful",
    "to any creatures that make a",
)
_SAVE_OPENINGS = ("a", "an", "a successful", "successful", "succeeding at a", "making a", "")
_HALVES = ("halves the damage", "halves this damage", "halves damage", "for half damage", "takes half damage")
_SUCCESSES = ("a successful save", "a successful saving throw", "a successful reflex save", "success")
_AFFLICTIONS = ("onset", "frequency", "incubation")
# The damage comes with an attack, or needs something to happen first.
_PRECONDITIONS = (
    *("critical", "hits", "touch attack", "melee attack", "ranged attack", "attack roll", "maneuver"),
    *(
        "grapple",
        "grapples",
        "grappled",
        "grappling",
        "pinned",
        "swallowed",
        "engulfed",
        "helpless",
        "strikes",
    ),
)
# The damage comes later, or again, or to a thing, or its amount is not fixed.
_DOUBTS = (
    *("each round", "per round", "every round", "each turn", "each day", "per day thereafter", "each minute"),
    *("start of", "end of", "beginning of", "its turn", "their turn", "next turn", "next round", "later"),
    *(
        "round after",
        "rounds after",
        "following round",
        "second round",
        "thereafter",
        "persists",
        "as long as",
    ),
    *(
        "extra",
        "additional",
        "for each",
        "for every",
        "per level",
        "per hit",
        "per caster",
        "maximum",
        "up to a",
    ),
    *("if", "unless", "either", "instead", "only", "weapon takes", "object", "objects", "itself", "also"),
    *("no save", "no saving", "each time", "attacks", "attacker", "striking", "undead", "heals", "hit"),
    *("for 1 round", "/ round", "otherwise"),
)
# The damage is that of a natural weapon, comes several times, or is only for some.
_LIMITS = (
    *(
        "bite",
        "claw",
        "claws",
        "slam",
        "gore",
        "sting",
        "touch",
        "each dealing",
        "each deals",
        "each of which",
    ),
    *("evil", "good", "lawful", "chaotic", "nonevil", "nongood"),
)
# "per 10 feet fallen", or "for 3 rounds" straight after the damage
_MEASURES = ("per", "for", "over", "times", "x", "a round", "/")
# Whoever takes the damage must be one of these, and not the monster itself.
_VICTIMS = {
    *("creature", "creatures", "target", "targets", "victim", "victims", "foe", "foes", "enemy", "enemies"),
    *("opponent", "opponents", "character", "characters", "those", "all", "each", "anyone", "everyone"),
    *("anything", "everything", "must"),
}
_OTHER_OUTCOMES = ("half", "halve", "halves", "halved", "halving", "partial", "reduce", "reduces", "reduced")
_RETYPED = ("half of this", "half of the", "half the damage is", "half this damage", "of which")
_SENTENCES_TO_THE_SAVE = 2
_LONGEST_ABILITY = 4000


@dataclass(frozen=True)
class _Harm:
    """The damage of a sentence, and the words on either side of it."""

    parts: tuple[Damage, ...]
    left_out: tuple[str, ...]
    marks: tuple[Mark, ...]
    before: Cursor
    after: Cursor


def read_ability(name: str, passage: Passage) -> ActionReading:
    """The ability's one effect, or nothing if there is any doubt of it."""
    text = passage.text
    if "DC" not in text or len(text) > _LONGEST_ABILITY or not DIE.search(text):
        return ActionReading()
    if {"channel", "positive"} <= set(name.lower().split()):
        return ActionReading()  # It harms only the undead.
    whole = Cursor(passage)
    if has_word(whole, _AFFLICTIONS):
        return ActionReading()
    sentences = whole.take_sentences()
    for number, sentence in enumerate(sentences):
        if has_phrase(sentence, _PRECONDITIONS):
            break
        if has_damage_dice(sentence):
            try:
                return _read_effect(name, sentence, sentences[number + 1 :])
            except UnreadError:
                break
    return ActionReading()


def _read_effect(name: str, sentence: Cursor, later: Sequence[Cursor]) -> ActionReading:
    harm = _take_harm(sentence)
    if harm is None or any(has_phrase(words, _RETYPED) for words in (sentence, *later)):
        return ActionReading()
    for words in (harm.before, harm.after):
        if has_damage_dice(words) or _has_doubt(words):
            return ActionReading()
    is_taken = harm.before.tokens[-1].text.startswith(("tak", "suffer"))
    if is_taken and not has_word(harm.before, _VICTIMS):
        return ActionReading()
    if harm.after.sees(*_MEASURES) or has_word(harm.after, ("per",)):
        return ActionReading()

    marks = list(harm.marks)
    save = _save_before(harm, later, marks) or _save_after(harm, marks) or _save_later(harm, later, marks)
    if save is None or save.dc is None or not save.key:
        return ActionReading()
    damage = harm.parts
    # DR stops damage of no stated type only where the ability is extraordinary.
    if "(ex)" not in name.lower():
        damage = tuple(replace(part, type=part.type or "untyped") for part in damage)
    effect = AreaEffect(
        short_name(name) or "special ability",
        damage,
        save.dc,
        save.key,
        save.outcome == "half",
        harm.left_out,
        dc_span=save.dc_span,
    )
    return ActionReading(effects=(effect,), marks=tuple(marks))


def _has_doubt(words: Cursor) -> bool:
    """The "if" of "or half if they make a DC 14 Reflex save" is no doubt."""
    scan = run_between(words, 0)
    while not scan.at_end:
        if scan.sees(*_DOUBTS, *_LIMITS) and not scan.sees(*_IF_SAVED):
            return True
        scan.take_any()
    return False


def _sees_listed_damage(sentence: Cursor) -> bool:
    """Whether the next token leads to the dice of "30-foot cone, damage 2d6 fire" or "cone, 2d6 fire"."""
    if sentence.peek(1).kind != "dice" or not sentence.sees("damage", ",", ";", ":"):
        return False
    if take_amount_of_other(run_between(sentence, sentence.position + 1)):
        return False
    return has_word(run_between(sentence, 0, sentence.position), _AREAS)


def _take_harm(sentence: Cursor) -> _Harm | None:
    """Such as "deals 3d6 points of slashing damage plus 4d8 points of fire damage"."""
    is_listed = False
    while not (sentence.peek().text in _VERBS and sentence.peek(1).kind == "dice"):
        if is_listed := _sees_listed_damage(sentence):
            break
        if sentence.take_any().kind == "end":
            return None
    sentence.take_any()
    start = end = sentence.position
    parts: list[Damage] = []
    left_out = []
    while dealt := take_damage(sentence):
        is_called_damage = has_word(run_between(sentence, end - is_listed, sentence.position), ("damage",))
        if not (is_called_damage or (is_listed and dealt.parts[0].type)):
            break
        parts += dealt.parts
        if dealt.nonlethal:
            left_out.append("nonlethal")
        if dealt.is_split:
            left_out.append(SPLIT_DAMAGE)
        end = sentence.position
        if not sentence.take("plus", "and", ", plus", ", and"):
            break
    sentence.position = end
    # Whatever else is dealt must be words, and no flat damage.
    if not parts or (sentence.take("plus") or (sentence.take("and") and sentence.peek().kind == "number")):
        return None
    marks = tuple(sentence.marks_from(start, Status.COUNTED, stop=end))
    return _Harm(
        tuple(parts), tuple(left_out), marks, run_between(sentence, 0, start), run_between(sentence, end)
    )


def _saves_in(words: Cursor) -> list[tuple[Save, int, int]]:
    """Each save among the words, with where it starts and ends."""
    scan = run_between(words, 0)
    found = []
    while not scan.at_end:
        start = scan.position
        if save := take_save(scan):
            found.append((save, start, scan.position))
        else:
            scan.take_any()
    return found


def _save_before(harm: _Harm, later: Sequence[Cursor], marks: list[Mark]) -> Save | None:
    """As in "must make a DC 12 Reflex save or take 2d6 damage. A successful save halves the damage"."""
    saves = _saves_in(harm.before)
    if len(saves) != 1 or _saves_in(harm.after):
        return None
    save, start, end = saves[0]
    link = run_between(harm.before, end)
    if save.outcome or not link.take(*_UNLESS_SAVED) or not link.at_end:
        return None
    save.outcome = "negates"
    for number, words in enumerate((harm.after, *later)):
        scan = run_between(words, 0)
        if number == 1 and scan.take(*_SUCCESSES) and scan.take(*_HALVES):
            save.outcome = "half"
            marks += scan.marks_from(0, Status.COUNTED)
            break
        if has_word(words, (*_OTHER_OUTCOMES, "successful", "succeeds", "success")):
            return None
    marks += harm.before.marks_from(start, Status.COUNTED, stop=end)
    return save


def _save_after(harm: _Harm, marks: list[Mark]) -> Save | None:
    """As in "to all in the cone (Reflex DC 16 half)", or "or half on a successful DC 16 Reflex save"."""
    saves = _saves_in(harm.after)
    if len(saves) != 1 or _saves_in(harm.before):
        return None
    save, start, end = saves[0]
    between = run_between(harm.after, 0, start)
    following = run_between(harm.after, end)
    if not save.outcome and _ends_with_or_half(between):
        save.outcome = "half"
    elif has_word(between, _OTHER_OUTCOMES):
        return None
    # In "takes 2d6 damage and is stunned (Fort DC 12 negates)", the save may be against the stun alone.
    has_other_effect = has_word(between, ("and", "or", ",", "plus", "as"))
    if not _settles_damage(save, following, has_other_effect):
        return None
    marks += harm.after.marks_from(start, Status.COUNTED, stop=end)
    return save


def _ends_with_or_half(words: Cursor) -> bool:
    scan = run_between(words, 0)
    while not scan.at_end:
        if not scan.take(*_OR_HALF):
            scan.take_any()
        elif scan.take(*_ON_A_SAVE) and scan.at_end:
            return True
    return False


def _save_later(harm: _Harm, later: Sequence[Cursor], marks: list[Mark]) -> Save | None:
    """As in "A successful DC 19 Reflex save halves this damage", as a sentence of its own."""
    if _saves_in(harm.before) or _saves_in(harm.after) or has_word(harm.after, _OTHER_OUTCOMES):
        return None
    for words in later[:_SENTENCES_TO_THE_SAVE]:
        if has_damage_dice(words):
            return None
        saves = _saves_in(words)
        if not saves:
            continue
        save, start, end = saves[0]
        opens = words.text_from(0, start).lower() in _SAVE_OPENINGS
        if not opens or not _settles_damage(save, run_between(words, end), has_other_effect=True):
            return None
        marks += words.marks_from(0, Status.COUNTED, stop=end)
        return save
    return None


def _settles_damage(save: Save, following: Cursor, has_other_effect: bool) -> bool:
    """Whether the save surely halves or negates the damage, and not something else."""
    is_whole = following.at_end or following.sees(")", ";", ",", "and")
    if save.outcome == "half":
        return bool(is_whole)
    if save.outcome == "negates" and (save.names_damage or not has_other_effect):
        return following.at_end or bool(following.sees(")")) or (save.names_damage and bool(is_whole))
    return False
