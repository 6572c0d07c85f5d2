"""The row of an attack in prose: its head, and the sentence of its hit."""

import re
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.reading.short.draft import Draft
from sheetgen.systems.d20.reading.short.phrases import FEET, NUMBER, end_of_damage, shortened
from sheetgen.systems.d20.short_forms import ShortRow

_KIND = r"(?P<kind>melee or ranged|melee|ranged?) (?:(?P<is_spell>spell )|weapon )?attack(?: roll)?[:.] "
_RANGE = rf"ranged? (?P<range>{NUMBER}(?:(?:{FEET})?/{NUMBER})?){FEET}"
# "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: ", or "Ranged Attack Roll: +4, range 30 ft. "
_HEAD = regex(
    rf"(?:{_KIND})?(?P<bonus>[+-][0-9]{{1,3}})(?: to hit)?(?: \((?P<aside>[^()]{{1,120}})\))?"
    rf"(?:,? (?=r)(?:reach (?P<reach>{NUMBER}){FEET}(?:,? (?:or|and) (?=r))?)?(?:{_RANGE})?)?"
    r"(?:[,.]? (?P<targets>(?:one|up to|two|all|each|any) (?:[^.:]|(?<=\bft)\.){1,200}?)(?=[.,]? Hit:))?"
    r"(?:[.,]? Hit: |[.,]? (?=[0-9]|The target))",
    re.I,
)
_ANY_TARGET = ("one target", "one creature")
# ", or 5 (1d8 + 1) slashing damage if used with two hands"
_OR = regex(r",? or ")
_IN_TWO_HANDS = regex(
    r" (?:if|when) (?:used|wielded) (?:with|in) (?:two|both) hands(?P<melee> to make a melee attack)?", re.I
)
# ", and the target must": a sentence of its own begins after the "and".
_AND_A_SAVE = regex(r",? and (?=[^.]{0,80}?\bmust (?:succeed|make)\b)")
# ", and the", " plus 3" or " if it", but not the "s" of "damages"
_GOES_ON = regex(r"$|[,;] | [a-z(]")
_LONGEST_OUTCOME = 120


def read_hit(draft: Draft, name: str, attack: Attack, times: int) -> None:
    """Starts the attack's row, which carries its head and its damage if they are just as it has them."""
    row = ShortRow(name, attack, times)
    head = _HEAD.match(draft.text, draft.position)
    if not head or (int(head["bonus"]),) != attack.bonuses:
        draft.start(row)
        draft.is_row_open = False
        return
    draft.start(replace(row, reach=_reach(head)))
    draft.carry_to(head.end())
    is_carried = _carry_damage(draft, attack)
    for clause in _head_notes(head):
        draft.note(clause)
    if not is_carried:
        draft.keep("Hit:")
        draft.keep_sentence()


def _reach(head: re.Match[str]) -> str:
    distances = [re.sub("[^0-9/]", "", distance) for distance in (head["reach"], head["range"]) if distance]
    text = ", or ".join(f"{distance} ft." for distance in distances)
    if head["range"] and not head["reach"] and "/" not in text:
        return f"range {text}"
    return text


def _head_notes(head: re.Match[str]) -> list[str]:
    notes = []
    if head["targets"] and head["targets"].lower() not in _ANY_TARGET:
        notes.append(head["targets"])
    if head["aside"]:
        notes.append(head["aside"] if "to hit" in head["aside"] else f"to hit: {head['aside']}")
    if head["is_spell"]:
        notes.append("spell attack")
    return notes


def _carry_damage(draft: Draft, attack: Attack) -> bool:
    """Carries the sentence of the hit, or as much of it as comes before a save."""
    end = end_of_damage(draft.text, draft.position, attack.damage)
    stop = draft.sentence_end
    if end is None or end > stop or not draft.row:
        return False
    if not attack.damage:
        return True

    notes: tuple[str, ...] = ()
    if attack.two_handed and (joiner := _OR.match(draft.text, end)):
        other_end = end_of_damage(draft.text, joiner.end(), [attack.two_handed])
        if other_end and (hands := _IN_TWO_HANDS.match(draft.text, other_end)):
            mean = attack.two_handed.dice.printed_average
            other_type = "" if attack.two_handed.type == attack.damage[0].type else attack.two_handed.type
            notes = (f"two hands {mean} ({attack.two_handed.dice}) {other_type}".strip(),)
            if hands.end() == stop or _AND_A_SAVE.match(draft.text, hands.end(), stop):
                end = hands.end()
            else:
                notes = ()

    if joiner := _AND_A_SAVE.match(draft.text, end, stop):
        draft.change(replace(draft.row, notes=notes))
        draft.carry_to(joiner.end())
        return True
    if stop - end > _LONGEST_OUTCOME or not _GOES_ON.match(draft.text, end, stop):
        return False
    draft.change(replace(draft.row, outcome=shortened(draft.text[end:stop]), notes=notes))
    draft.carry_sentence()
    return True
