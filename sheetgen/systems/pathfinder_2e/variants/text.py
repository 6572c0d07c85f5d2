"""Adds one amount to all the checks, DCs and damage in a creature's text."""

import re
from collections.abc import Iterator, Sequence

from sheetgen.dice.notation import tidy
from sheetgen.problems import KeyPath, quoted
from sheetgen.regexes import regex
from sheetgen.source.merging import fold_name
from sheetgen.systems.pathfinder_2e.combatant import Ability, Damage, Monster
from sheetgen.systems.pathfinder_2e.model import SecondCreature
from sheetgen.systems.rewriting.arithmetic import shifted_dice
from sheetgen.systems.rewriting.edits import Edits
from sheetgen.systems.spans import Span

CreatureEdits = Edits[SecondCreature]

# A second number this near the first is another total, as in "+5 (+9 in water)".
_NEAR = 4

_SIGNED = "[+−–-] ?[0-9]{1,3}"
# "+12" or "18", but no part of "+1 status", "60 feet" or "1d4"
_TOTAL = regex(
    r"(?<![\w+−–-])(?P<sign>[+−–-] ?)?[0-9]{1,3}\b"
    r"(?![ -]?(?:status|circumstance|item|bonus|penalty|f[eo]+t|ft|mile))",
    re.I,
)
# "[+10/+5]", or the "/+10/+5" of "+15/+10/+5"
_LATER_ATTACKS = regex(rf"[\[(/] ?({_SIGNED}) ?/ ?({_SIGNED})")
# "DC 22" or "DC of 22", and with the group `flat`, "DC 5 flat check" or "flat check (DC 5)"
_DC = regex(
    r"(?P<flat>flat checks?[^.;,]{0,25}?)?\bDC(?: of| is)?:? ?(?P<dc>[0-9]{1,3})\b(?P<then>\W{1,3}flat\b)?",
    re.I,
)
# "attack +27", "attack modifier of +15", "Stealth +12", "+14 to hit" or "Melee fist +11,"
_MODIFIER = regex(
    r"\b(?:attack|perception|acrobatics|athletics|deception|diplomacy|intimidation|performance|stealth|thievery)"
    rf"(?: rolls?| checks?)?(?: modifier| bonus)?(?: of| is)?:? \(?({_SIGNED})\b"
    r"(?! (?:status|circumstance|item|bonus|penalty))"
    rf"|({_SIGNED}) (?:to hit|(?:spell )?attack)\b"
    rf"|\b(?:melee|ranged)\W{{1,4}}(?:\[[a-z-]+\] )?[a-z ]{{1,30}} ({_SIGNED})(?= ?[,(\[]|\W*damage)",
    re.I,
)
# "2d6+4", but not "1d4 rounds". `added` and `extra` mark "plus 1d6" and "1d6 extra", which join other damage.
_DICE = regex(
    r"(?P<added>\b(?:plus|and|extra|additional) )?\b(?P<dice>(?>[0-9]+d[0-9]+(?: ?[+−–-] ?[0-9]+\b)?))"
    r"(?! (?:round|minute|hour|day|week|month|year|feet|mile|hit point|hp|temporary))"
    r"(?P<extra> extra| additional)?",
    re.I,
)
# "deals 2d6 damage", "the target takes 2d6 damage" or "Large, 2d6 piercing", but not "it takes 2d6 damage"
_DEALT = regex(
    r"(?:\bdeal(?:s|ing)?|\b(?:creatures?|targets?)\b[^.]{0,80}?(?<!also) takes?|^|[,)]) ?"
    r"(?P<dice>(?>[0-9]+d[0-9]+(?: ?[+−–-] ?[0-9]+\b)?))"
    r" (?:(?:[a-z]+ )?damage|bludgeoning|piercing|slashing)",
    re.I,
)
# "counteract modifier of +20", "+20 counteract modifier", or the "AC 15" of a part of the body
_OTHER_NUMBERS = {
    "modifier": regex(rf"(?:counteract|modifier)[^.;]{{0,25}}?({_SIGNED})|({_SIGNED}) counteract"),
    "AC": regex(r"\bAC (?:of |is |to )?([0-9]+)"),
}
# "Frequency once per day" or "three times per hour", but not "once per round"
_LIMITED = regex(r"\b(?:once|twice|times) (?:per|a|every) (?!round|turn)", re.I)


def rewrite(edits: CreatureEdits, monster: Monster, amount: int) -> None:
    """Collects the edits. `monster` is the same creature, as it was read."""
    _shift_statistics(edits, amount)
    _shift_strikes(edits, monster, amount)
    for ability in monster.abilities:
        _shift_effects(edits, ability, 2 * amount if _is_limited(ability) else amount)
    for key, title in _prose(edits.entry):
        _shift_prose(edits, key, title, amount)


def _shift_statistics(edits: CreatureEdits, amount: int) -> None:
    entry = edits.entry
    saves = entry.saves.model_dump(by_alias=True, exclude={"note"}, exclude_none=True)
    _shift_totals(edits, ("ac",), amount, is_signed=False)
    for key in [("perception",), *(("saves", save) for save in saves)]:
        _shift_totals(edits, key, amount)
    for label in entry.stats:
        if fold_name(label) in ("skills", "skill", "perception", "initiative"):
            _shift_totals(edits, ("stats", label), amount)


def _shift_totals(edits: CreatureEdits, key: KeyPath, amount: int, is_signed: bool = True) -> None:
    """Changes each total of a line such as "Stealth +9 (+13 in bogs)", and no bonus such as "+1 vs. fear"."""
    text = edits.text_at(key)
    total = None
    for found in _TOTAL.finditer(text):
        number = int(tidy(found[0]).replace(" ", ""))
        before = text[: found.start()]
        is_listed = key[0] == "stats" and before.count("(") == before.count(")")
        if total is None or (is_listed and (found["sign"] or fold_name(key[1]).startswith("skill"))):
            total = number
        elif bool(found["sign"]) != is_signed or abs(number - total) > max(_NEAR, abs(number)):
            continue
        edits.add(Span(key, *found.span()), amount)


def _shift_strikes(edits: CreatureEdits, monster: Monster, amount: int) -> None:
    read = set()
    for strike in monster.strikes:
        if span := strike.bonus_span:
            read.add(span.key)
            edits.add(span, amount)
            if later := _LATER_ATTACKS.search(edits.text_at(span.key), span.end):
                edits.add(Span(span.key, *later.span(1)), amount)
                edits.add(Span(span.key, *later.span(2)), amount)
        _shift_damage(edits, strike.damage, amount)
    for kind in ("melee", "ranged"):
        for number, line in enumerate(getattr(edits.entry, kind)):
            if (kind, number) not in read:
                edits.leave(quoted(line), (kind, number))


def _is_limited(ability: Ability) -> bool:
    return bool(ability.recharge or ability.uses or _LIMITED.search(ability.text))


def _shift_effects(edits: CreatureEdits, ability: Ability, amount: int) -> None:
    for effect in ability.saves:
        _shift_damage(edits, effect.damage, amount)
        for outcome in effect.outcomes.values():
            if outcome.share == "none":
                _shift_damage(edits, outcome.own_damage, amount)
    # A trait's dice often only add to a Strike's, so only an action's are changed on their wording alone.
    if ability.key[0] != "trait":
        key = (*ability.key[:2], "text")
        figures = _damage_figures(edits, key)
        dealt = _DEALT.search(edits.text_at(key))
        if dealt and figures == [Span(key, *dealt.span("dice"))]:
            edits.replace(figures[0], shifted_dice(dealt["dice"], amount))


def _damage_figures(edits: CreatureEdits, key: KeyPath) -> list[Span]:
    """The dice of a text that may be damage in their own right."""
    found = _DICE.finditer(edits.text_at(key))
    return [Span(key, *each.span("dice")) for each in found if not each["added"] and not each["extra"]]


def _shift_damage(edits: CreatureEdits, parts: Sequence[Damage], amount: int) -> None:
    """The change is made once, and not to each type."""
    if parts and (span := parts[main_part(parts)].span):
        edits.replace(span, shifted_dice(edits.text_of(span), amount, least=1))


def main_part(parts: Sequence[Damage]) -> int:
    """The index of the part that takes the change."""
    return next((number for number, part in enumerate(parts) if part.kind == "plain"), 0)


def _prose(entry: SecondCreature) -> Iterator[tuple[KeyPath, str]]:
    """Each text that may hold a DC, with what to call it."""
    yield ("hp",), "hit points"
    yield ("perception",), "Perception"
    for label in entry.stats:
        yield ("stats", label), label
    for kind in ("melee", "ranged"):
        for number, line in enumerate(getattr(entry, kind)):
            yield (kind, number), quoted(line)
    for key, feature in entry.features():
        title = re.split(r"[\[(]", feature.name)[0].strip() or quoted(feature.text)
        yield (*key, "name"), title
        yield (*key, "text"), title


def _shift_prose(edits: CreatureEdits, key: KeyPath, title: str, amount: int) -> None:
    """Changes DCs and modifiers, and names the text if it still has a number that may need changing."""
    text = edits.text_at(key)
    if fold_name(title).startswith("recall knowledge"):
        edits.leave(title, key)  # Its DCs go by level.
        return
    for found in _DC.finditer(text):
        if not found["flat"] and not found["then"]:
            edits.add(Span(key, *found.span("dc")), amount)
    for found in _MODIFIER.finditer(text):
        edits.add(Span(key, *found.span(found.lastindex or 0)), amount)
    for what, pattern in _OTHER_NUMBERS.items():
        for found in pattern.finditer(text):
            if not edits.is_edited(Span(key, *found.span(found.lastindex or 0))):
                edits.leave(f"the {what} in {title}", key)
    if key[0] in ("trait", "reaction", "action") and not all(
        map(edits.is_edited, _damage_figures(edits, key))
    ):
        edits.leave(f"dice in {title}", key)
