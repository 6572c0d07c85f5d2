"""Sentences that the books repeat word for word, and the few words that mean exactly the same."""

import re
from dataclasses import replace

from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.reading.self_names import SELF
from sheetgen.systems.d20.reading.short.draft import Draft
from sheetgen.systems.d20.reading.short.phrases import CONDITION, IT, NUMBER, VICTIM, shortened
from sheetgen.systems.d20.reading.wording import ABILITY

_SUFFERER = rf"(?:{VICTIM}|(?:the|an?) (?:(?P<suffering>{CONDITION})|affected) (?:target|creature))"
_EACH_TURN = r"at the (?P<moment>end|start) of (?:each of its turns|its turn)"
_ENDING = (
    rf"ending the (?:effect|condition|(?P<ended>{CONDITION}) condition)(?: on itself)? "
    r"(?:on a success|with a successful save|on a successful save)"
)
_CLAUSES = tuple(
    (regex(pattern, re.I), wording)
    for pattern, wording in (
        # "The target repeats the save at the end of each of its turns, ending the effect on a success"
        (
            rf"{_SUFFERER} (?:can repeat|repeats|may repeat) (?:the|this) "
            rf"(?:saving throw|save) {_EACH_TURN}, {_ENDING}",
            "new save as victim's turn {moment}s",
        ),
        # "At the end of each of its turns, the target repeats the save, ending the effect on a success"
        (
            rf"{_EACH_TURN}, {_SUFFERER} (?:can repeat|repeats) the (?:saving throw|save), {_ENDING}",
            "new save as victim's turn {moment}s",
        ),
        # "If a creature's saving throw is successful or the effect ends for it, the creature is immune to..."
        (
            r"If (?:a|the) (?:creature|target)'s saving throw is successful,? or "
            r"(?:if )?the effect ends for it, "
            rf"{VICTIM} is immune to (?:{SELF}|this \w+)'s (?P<own>[\w ]+?) for the next "
            rf"(?P<hours>{NUMBER}) hours",
            "after it, or a save, immune for {hours} hours",
        ),
        # "After 1 minute, it succeeds automatically"
        (r"After (?P<time>[0-9]+ \w+), it succeeds automatically", "succeeds after {time}"),
        # "The save DC is Constitution-based"
        (
            rf"Th(?:e|is) save DCs? (?:is|are) (?=(?P<ability>...))(?:{ABILITY})[- ]based",
            "{ability}-based DC",
        ),
        # "This is a mind-affecting fear effect"
        (r"This is an? (?P<kind>[a-z, -]{1,50} effect)", "{kind}"),
        # "The dragon can't take this action again until the start of its next turn"
        (
            rf"(?:Failure or Success: )?{SELF} can't take this action again until the start of its next turn",
            "not again until its next turn",
        ),
        # "Until this grapple ends, the target is restrained, and the crab can't bite another target"
        (
            rf"Until (?:this|the) grapple ends,? {VICTIM} is restrained"
            rf"(?P<more>,? and {IT} can't [^,]{{1,60}})?",
            "while held, restrained{more}",
        ),
    )
)
# "If the target is a Large or smaller creature, it has the Prone condition"
_IF_TARGET_IS = regex(
    r"(?:If the target is (?:a creature|(?:an? )?(?P<size>\w+ or smaller)(?: creature)?), it|The target) "
    rf"(?P<outcome>(?:is (?:knocked )?|has the ){CONDITION}\b(?:(?!DC [0-9]+ \w+ sav).){{0,100}})",
    re.I,
)
# "Success: Half damage only", or "On a success, it takes half as much damage and isn't pushed"
_HALF = regex(
    r"(?:Success: |On a (?:success|successful save|successful saving throw),? "
    rf"{VICTIM} takes (?:only )?)half (?:as much |the )?damage(?P<more> only|,? (?:and|but) .{{1,70}})?",
    re.I,
)


def carry_stock_sentence(draft: Draft, name: str) -> bool:
    """Carries the next sentence, if it is one that a clause of the row can stand for."""
    row = draft.row
    if row is None:
        return False
    if clause := _clause(draft, name):
        draft.note(clause)
    elif draft.save and draft.save.damage and (half := draft.sentence_is(_HALF)) and not row.on_save:
        draft.change(
            replace(row, roll=replace(draft.save, half_on_save=True), on_save=draft.typed(half, "more"))
        )
    elif isinstance(row.roll, Attack) and draft.is_row_open and (rider := draft.sentence_is(_IF_TARGET_IS)):
        outcome = shortened(draft.typed(rider, "outcome"))
        draft.note(f"if {rider['size']}, {outcome}" if rider["size"] else outcome)
    else:
        return False
    draft.carry_sentence()
    return True


def _clause(draft: Draft, name: str) -> str:
    for pattern, wording in _CLAUSES:
        if found := draft.sentence_is(pattern):
            words = {group: draft.typed(found, group) for group in found.groupdict()}
            said = draft.text[: draft.position].lower()
            is_said = all(words.get(group, "").lower() in said for group in ("suffering", "ended"))
            if is_said and words.get("own", name).lower() == name.lower():
                return wording.format_map(words)
    return ""
