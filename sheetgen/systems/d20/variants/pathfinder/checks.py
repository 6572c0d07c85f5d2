"""Adding to the rolls that are not attacks (initiative, skills, concentration and CMB), and to CMD."""

import re

from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.reading.base_attack import estimated_cmb
from sheetgen.systems.d20.reading.vitals import read_stat
from sheetgen.systems.d20.variants.pathfinder.attacks import items_of
from sheetgen.systems.d20.variants.pathfinder.bases import maneuver_basis, skill_basis
from sheetgen.systems.d20.variants.pathfinder.shift import Basis, Shift
from sheetgen.systems.d20.variants.rewriter import Rewriter
from sheetgen.systems.d20.variants.shared import rules_texts
from sheetgen.systems.prose.text import NormalizedText

# Both numbers of "+5 (+13 in ambush)", but not the second of "+5 (+4 racial bonus)"
_TOTAL = regex(r"(?<![\w)])[+-] ?[0-9]{1,3}(?![0-9%]|d[0-9]| (?:\w+ )?(?:racial|bonus|penalty))", re.I)
# Both numbers of "21 (25 vs. trip)", but not the second of "21 (+4 vs. trip)"
_DEFENSE = regex(r"(?<![\w+-])(?<![+-] )[0-9]{1,3}(?![\w%]| ?(?:ft|feet|legs))")
# "wild empathy +4", or "concentration +8 [+12 defensively]"
_MENTAL_CHECK = regex(
    r"\b(?:concentration|conc\.|empathy):? ?[+-] ?[0-9]{1,3}(?: ?[(\[][^()\[\]]*[)\]])?", re.I
)
# "Perception", or 3.5's "Listen" and "Spot"
_NOTICING = regex(r"\b(?:perception|listen|spot)\b", re.I)
# What follows these words in a list of skills is already a part of the totals.
_RACIAL_MODIFIERS = regex(r"racial mod", re.I)


def shift_checks(rewriter: Rewriter, shift: Shift) -> None:
    """Adds to initiative, skills and concentration."""
    if rewriter.entry.initiative is not None:
        _shift_value(rewriter, ("initiative",), shift.dex)
    for label, typed in rewriter.entry.stats.items():
        key = ("stats", label)
        if loose_form(label) in ("skills", "senses"):
            _shift_skills(rewriter, NormalizedText.of_value(key, typed), shift)
        elif loose_form(label) in ("init", "initiative"):
            _shift_value(rewriter, key, shift.dex)
        elif loose_form(label) in ("perception", "concentration", "sensemotive"):
            _shift_value(rewriter, key, shift.other)
        elif skill_basis(label) is not Basis.OTHER and _TOTAL.match(typed):
            _shift_value(rewriter, key, shift.to(skill_basis(label)))
    for _, text_key, typed in rules_texts(rewriter.entry):
        text = NormalizedText.of_prose(text_key, typed)
        for found in _MENTAL_CHECK.finditer(text.text):
            _shift_totals(rewriter, text, *found.span(), shift.other)
    _print_perception(rewriter, shift.other)


def shift_cmb(rewriter: Rewriter, shift: Shift) -> None:
    """Adds to CMB and to its notes. One that was only worked out is printed, so that it can change."""
    monster = rewriter.monster
    amount = shift.to(maneuver_basis(monster))
    for label in rewriter.entry.stats:
        if loose_form(label) in ("cmb", "grapple"):
            _shift_value(rewriter, ("stats", label), amount)
    estimated = [each for each in monster.maneuvers if each.is_estimate and each.name != "maintain"]
    estimate = estimated_cmb(monster)
    if amount and estimated and estimate is not None:
        notes = [f"{(maneuver.bonus or 0) + amount:+} {maneuver.against}" for maneuver in estimated]
        rewriter.set(("stats", "CMB"), f"{estimate + amount:+} (estimated; {', '.join(notes)})")


def shift_cmd(rewriter: Rewriter, amount: int) -> None:
    """Adds to CMD and to its notes. One that is not printed is worked out from touch AC, and follows that."""
    cmd = read_stat(rewriter.entry.stats, "cmd")
    if amount and cmd.span:
        rewriter.add(cmd.span, amount)
        text = NormalizedText.of_value(cmd.span.key, cmd.text)
        for found in _DEFENSE.finditer(text.text):
            rewriter.add(text.span(*found.span()), amount)


def _shift_value(rewriter: Rewriter, key: tuple[str, ...], amount: int) -> None:
    """Adds to a value such as 3, "+2 (+6 with hive mind)" or "+21/+1"."""
    text = NormalizedText.of_value(key, rewriter.text_at(key))
    if amount and (unsigned := re.match("[0-9]{1,3}", text.text)):
        rewriter.replace(text.span(*unsigned.span()), f"{int(unsigned[0]) + amount:+}")
    _shift_totals(rewriter, text, 0, len(text.text), amount)


def _shift_skills(rewriter: Rewriter, text: NormalizedText, shift: Shift) -> None:
    is_senses = loose_form(str(text.key[1])) == "senses"
    for start, end in items_of(_RACIAL_MODIFIERS.split(text.text)[0]):
        item = text.text[start:end]
        if not is_senses or _NOTICING.search(item):
            _shift_totals(rewriter, text, start, end, shift.to(skill_basis(item)))
        if not _TOTAL.search(item) and not is_senses and re.search("[0-9]", item):
            rewriter.leave(item, text.key)


def _shift_totals(rewriter: Rewriter, text: NormalizedText, start: int, end: int, amount: int) -> None:
    for found in _TOTAL.finditer(text.text, start, end):
        rewriter.add(text.span(*found.span()), amount)


def _print_perception(rewriter: Rewriter, amount: int) -> None:
    """Perception that is not typed is read from Wisdom, which the quick rules leave as it is."""
    perception = rewriter.monster.perception
    listed = read_stat(rewriter.entry.stats, "senses").text + read_stat(rewriter.entry.stats, "skills").text
    if amount and perception.value is not None and not perception.text and not _NOTICING.search(listed):
        rewriter.set(("stats", "Perception"), f"{perception.value + amount:+}")
