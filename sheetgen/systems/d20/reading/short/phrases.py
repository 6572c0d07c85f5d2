"""The phrases that attacks and saves share: distances, damage, and what becomes of the target."""

import re
from collections.abc import Sequence

from sheetgen.dice.budget import DiceError
from sheetgen.dice.notation import parse
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Damage
from sheetgen.systems.d20.reading.self_names import SELF
from sheetgen.systems.d20.vocabulary import CONDITIONS, DAMAGE_TYPES, PATHFINDER_CONDITIONS

NUMBER = "[0-9]{1,4}"
FEET = r"[ -]?(?:feet|foot|ft\b\.?)"
IT = rf"(?:{SELF}|it|him|her|itself)"
VICTIM = r"(?:(?:the|that|a|each) (?:target|creature|victim)|it|they)"
CONDITION = f"(?:{'|'.join(sorted({*CONDITIONS, *PATHFINDER_CONDITIONS}))})"
# "60-foot cone", "30-foot line that is 5 feet wide" or "60-foot-long, 5-foot-wide Line"
AREA = (
    rf"(?P<length>{NUMBER}){FEET}(?:[ -]long,? (?P<wide>{NUMBER}){FEET}[ -]wide)?[ -]"
    r"(?P<shape>cone|line|cube|emanation|square|radius(?: (?:sphere|burst|spread))?|sphere|burst|spread)"
    rf"(?: that is (?P<width>{NUMBER}){FEET} wide| originating from {IT})?"
)

_DICE = rf"{NUMBER}d{NUMBER}(?: ?[+-] ?{NUMBER})?"
# "8 (1d10 + 3) slashing damage", "1 piercing damage" or "2d6 points of fire damage"
_PART = regex(
    rf"(?:(?P<mean>{NUMBER}) ?\((?P<dice>{_DICE})\)|(?P<bare>{_DICE}|{NUMBER}))(?: points of)?"
    rf"(?: (?P<type>{'|'.join(DAMAGE_TYPES)}))?(?P<word> damage\b)?",
    re.I,
)
_BETWEEN_PARTS = regex(r",? (?:plus|and|\+) ")
# "be knocked prone", "the target is grappled" or "it has the Prone condition", which are just the condition
_HAS_CONDITION = regex(
    rf"(?:^|(?<=\band ))(?:{VICTIM} )?(?:(?:be|is|are|becomes?|falls?) (?:knocked )?(?P<is>{CONDITION})\b"
    rf"|has the (?P<has>{CONDITION}(?:(?:,| and|, and) {CONDITION}){{0,4}}) conditions?\b)",
    re.I,
)
# "be " or "the target is ", before "pushed"
_IS = regex(rf"^(?:{VICTIM} )?(?:be|is|are) (?=[a-z]+ed\b)", re.I)
# "take the same damage and be knocked prone", in which the second verb goes with the first
_OPENS_WITH_VERB = regex(
    rf"(?:{VICTIM} )?(?:takes?|ha(?:s|ve)(?! the)|suffers?|loses?|drops?|gains?)\b", re.I
)
# "5 (1d6 + 2)"
_SPACED_SIGN = regex(r"(?<=[0-9]) ([+-]) (?=[0-9]+\))")


def area_text(found: re.Match[str]) -> str:
    """Such as "60-ft. cone" or "30 × 5-ft. line", for a match that has `AREA` in it."""
    shape = found["shape"].lower()
    if width := found["wide"] or found["width"]:
        return f"{found['length']} × {width}-ft. {shape}"
    return f"{found['length']}-ft. {shape}"


def damage_at(text: str, start: int = 0, *, needs_word: bool = True) -> list[tuple[Damage, int]]:
    """Each part of the list of damage that starts there, and where it ends. A wrong average ends the list."""
    parts = []
    while found := _PART.match(text, start):
        try:
            dice = parse(found["dice"] or found["bare"])
        except DiceError:
            break
        if found["mean"] and int(found["mean"]) != max(0, dice.printed_average):
            break
        if needs_word and not found["word"]:
            break
        parts.append((Damage(dice, (found["type"] or "").lower()), found.end()))
        between = _BETWEEN_PARTS.match(text, found.end())
        if not between:
            break
        start = between.end()
    return parts


def end_of_damage(text: str, start: int, damage: Sequence[Damage], *, needs_word: bool = True) -> int | None:
    """Where the words for exactly this damage end, if the text goes on with them from `start`."""
    if not damage:
        return start
    parts = damage_at(text, start, needs_word=needs_word)[: len(damage)]
    if [(part.dice, part.type) for part, _ in parts] != [(part.dice, part.type) for part in damage]:
        return None
    return parts[-1][1]


def shortened(outcome: str) -> str:
    """What becomes of the target, in fewer words: "prone" for "be knocked prone"."""
    if not _OPENS_WITH_VERB.match(outcome):
        first, semicolon, others = outcome.partition(";")
        first = _HAS_CONDITION.sub(lambda found: (found["is"] or found["has"]).lower(), first)
        outcome = first + semicolon + others
    return _SPACED_SIGN.sub(r"\1", _IS.sub("", outcome))
