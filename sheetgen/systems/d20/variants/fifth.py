"""Adding to the bonuses to hit and to the damage in 5e prose."""

import re
from collections.abc import Sequence

from sheetgen.dice.budget import DiceError
from sheetgen.dice.notation import parse
from sheetgen.problems import KeyPath
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.attacks import Attack, Damage
from sheetgen.systems.d20.marks import Status
from sheetgen.systems.d20.model import Adjust
from sheetgen.systems.d20.variants.rewriter import Rewriter
from sheetgen.systems.d20.variants.shared import rules_texts
from sheetgen.systems.d20.vocabulary import DAMAGE_TYPES
from sheetgen.systems.prose.text import NormalizedText
from sheetgen.systems.rewriting.arithmetic import shifted_dice

_BONUS = r"([+-] ?[0-9]{1,2})\b"
# "+6 to hit", "+6 with spell attacks", "Attack Roll: +6", "spell attack bonus is 4" or "spell attack +6"
_TO_HIT = regex(
    rf"{_BONUS} (?:to hit\b(?! points)|(?:to |with )?spell attack)"
    rf"|\battack(?: roll)?: {_BONUS}"
    r"|\battack (?:bonus|modifier)(?: is| of|:)? ([+-]? ?[0-9]{1,2})\b"
    rf"|\bspell attacks?(?: is| of)? {_BONUS}",
    re.I,
)
# The "gains " of "gains +2 to hit", which adds to a bonus that is printed elsewhere
_GRANTS = regex(r"\b(?:gain|get|add|grant|receive|take|additional|extra|another)s?(?: an?)? $", re.I)
_KIND = rf"(?:[a-z]+ ){{0,2}}damage|{'|'.join(DAMAGE_TYPES)}"
# "8 (1d10 + 3) slashing damage", "1d10 + 3 slashing" or "1 piercing damage"
_FIGURE = regex(
    r"(?<![\w+-])(?:(?P<average>[0-9]{1,4}) ?\( ?)?"
    r"(?P<dice>[0-9]{1,3}(?:d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?:d[0-9]{1,3})?)*)?)"
    rf"(?(average) ?\) ?(?:{_KIND})?| (?:{_KIND}))",
    re.I,
)
# The "or " of "…, or 4 (1d4 + 2) piercing damage at range"
_OR = regex(r"\bor,? $", re.I)
# The "takes " of "the target takes 3 (1d6) fire damage", but not "takes an extra" or "if it takes"
_DEALS = regex(r"(?<!if it )\b(?:takes?|taking|deals?|dealing|suffers?|hit:|failure:) $", re.I)
# The "creature" of "A creature that touches it takes"
_VICTIM = regex(r"\b(?:creatures?|targets?|enem(?:y|ies)|attacker|anyone|victim)\b|\bhit: $", re.I)
# " for every 10 feet it was thrown"
_MULTIPLIED = regex(r"\b(?:for (?:every|each)|per)\b", re.I)
# " if it ends its turn inside an object"
_ITS_OWN_HARM = regex(r"\bturn inside an? (?:solid )?object", re.I)
_CONTEXT = 30


def adjust_text(rewriter: Rewriter, adjust: Adjust) -> None:
    """Adds `hit` and `damage` to printed attacks. `steps` changes the rest, attack tables included."""
    if adjust.hit:
        _shift_bonuses(rewriter, adjust.hit)
    if adjust.damage:
        _shift_all_damage(rewriter, adjust.damage)
    for label in rewriter.entry.stats:
        if adjust.saves and loose_form(label) in ("saves", "savingthrows"):
            rewriter.leave(f"the {label} line", ("stats", label))


def _shift_bonuses(rewriter: Rewriter, amount: int) -> None:
    """Changes those that the grammars read, and then those of spell lists and of attacks with no chart."""
    for action in rewriter.monster.actions:
        for attack in action.attacks:
            for span in attack.bonus_spans:
                rewriter.add(span, amount)
    for name, key, typed in rules_texts(rewriter.entry):
        text = NormalizedText.of_prose(key, typed)
        for found in _TO_HIT.finditer(text.text):
            span = text.span(*found.span(found.lastindex or 0))
            if not _GRANTS.search(_before(found)):
                rewriter.add(span, amount)
            elif not rewriter.is_edited(span) and "spell attack" in found[0].lower():
                rewriter.leave(f"{name} bonus", key)


def _shift_all_damage(rewriter: Rewriter, amount: int) -> None:
    """Once for each hit, and once for each effect that does not follow a hit."""
    monster = rewriter.monster
    hits: set[KeyPath] = set()
    for action in monster.actions:
        for attack in action.attacks:
            _shift_hit(rewriter, attack, amount)
            if attack.damage:
                hits.add(action.place.key[:2])
    effects = [effect for action in monster.actions for effect in action.effects]
    for effect in (*effects, *monster.other_saves):
        span = effect.damage[0].dice_span if effect.damage else None
        if span and (effect in effects or span.key[:2] not in hits):
            _shift_part(rewriter, effect.damage[0], amount)
        elif effect.damage and not span:
            rewriter.leave(f"{effect.name} damage")
    _shift_the_rest(rewriter, hits, amount)


def _shift_hit(rewriter: Rewriter, attack: Attack, amount: int) -> None:
    if not attack.damage:
        return
    for part in (attack.damage[0], attack.two_handed, *_alternatives(rewriter, attack.damage)):
        if part:
            _shift_part(rewriter, part, amount)


def _alternatives(rewriter: Rewriter, parts: Sequence[Damage]) -> list[Damage]:
    """What the same sentence offers in place of a hit's first part: at range, when enlarged, or when hurt."""
    first = parts[0]
    if first.dice_span is None:
        return []
    text = NormalizedText.of_prose(first.dice_span.key, rewriter.text_at(first.dice_span.key))
    alternatives = []
    end = None
    follows_first = True
    for found in _FIGURE.finditer(text.text):
        dice_span = text.span(*found.span("dice"))
        if end is None:
            if dice_span.end >= first.dice_span.start:
                end = found.end()
            continue
        if ". " in text.text[end : found.start()].replace("ft. ", ""):
            break
        end = found.end()
        has_its_type = bool(first.type) and first.type in found[0].lower()
        follows_first = bool(_OR.search(_before(found))) and (follows_first or has_its_type)
        if follows_first and (part := _damage_of(text, found)):
            alternatives.append(part)
    return alternatives


def _shift_part(rewriter: Rewriter, part: Damage, amount: int) -> None:
    """Changes the dice and their printed average. A part with no span is a table's, and is changed there."""
    if part.dice_span is None:
        return
    least = rewriter.monster.ruleset.least_damage
    typed = rewriter.text_of(part.dice_span)
    is_spaced = part.average_span is not None
    rewriter.replace(part.dice_span, shifted_dice(typed, amount, least=least, is_spaced=is_spaced))
    if part.average_span:
        # The books print 1 for dice that average less.
        lowest = 1 if part.dice.dice_count else least
        rewriter.replace(part.average_span, str(max(lowest, part.dice.printed_average + amount)))


def _shift_the_rest(rewriter: Rewriter, hits: set[KeyPath], amount: int) -> None:
    """Changes the first damage of each other ability, such as an aura, if it is plain. If not, names it."""
    unread = {mark.span.key for mark in rewriter.monster.marks if mark.status is Status.UNREAD}
    for name, key, typed in rules_texts(rewriter.entry):
        if key[:2] in hits:
            continue
        text = NormalizedText.of_prose(key, typed)
        figures = list(_FIGURE.finditer(text.text))
        if any(rewriter.is_edited(text.span(*found.span("dice"))) for found in figures):
            continue
        if key in unread and "damage" in text.text.lower():
            rewriter.leave(f"{name} damage", key)
            continue
        for found in figures:
            if not _DEALS.search(_before(found)):
                continue
            opening = text.text[: found.start()].replace("ft. ", "").rpartition(". ")[2]
            ending = text.text[found.end() :].replace("ft. ", "").partition(". ")[0]
            has_a_victim = bool(_VICTIM.search(opening))
            part = _damage_of(text, found)
            is_rolled = part is None or part.dice.dice_count > 0
            if part and is_rolled and has_a_victim and not _MULTIPLIED.search(ending):
                _shift_part(rewriter, part, amount)
                break
            if (has_a_victim or is_rolled) and not _ITS_OWN_HARM.search(ending):
                rewriter.leave(f"{name} damage", key)
                break


def _damage_of(text: NormalizedText, figure: re.Match[str]) -> Damage | None:
    """None for dice that are past the limits."""
    try:
        dice = parse(figure["dice"])
    except DiceError:
        return None
    average_span = text.span(*figure.span("average")) if figure["average"] else None
    return Damage(dice, dice_span=text.span(*figure.span("dice")), average_span=average_span)


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _CONTEXT) : found.start()]
