"""The rules at the foot of an encounter sheet, and those of a creature that plays by others."""

from sheetgen.blocks import Prose
from sheetgen.numbers import plain, signed
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import CHAIN_SENTENCES, DEATH_BY_FAILURES

_DAMAGE_SAVE = Prose(
    "At ≤2 ≤10 ≤25, up to 2 is **dying**, to 10 a **wound**, to 25 a **hit**, and more is unhurt. "
    "Armor of 18–20 makes those rolls threats.",
    "Damage Save.",
    is_term=True,
)
_OTHER_CHECKS = Prose("Add the bonus, and beat the DC: a tie fails.", "Other checks.", is_term=True)
_PARRY = Prose(
    "If you allow it: an attack check in place of a dodge, as a reaction. Over twice the DC earns a riposte.",
    "Parry.",
    is_term=True,
)


def foot_rules(rules: HeartbreakerRules) -> tuple[Prose, ...]:
    """All that a fight by these rules can call for."""
    entries = [_dice(rules), _DAMAGE_SAVE, _chips(rules), _death_save(rules)]
    if rules.damage_check:
        entries.append(_damage_check(rules))
    if rules.gamble:
        entries.append(_gamble(rules))
    return (*entries, _OTHER_CHECKS, _PARRY)


def own_rules(own: HeartbreakerRules, at_foot: HeartbreakerRules) -> list[Prose]:
    """The entries that differ for a creature from those at the foot. The rest is in its numbers."""
    entries = []
    if own.chain != at_foot.chain:
        entries.append(Prose(CHAIN_SENTENCES[own.chain].strip() or "No extra die brings another.", "Dice."))
    if _wound_sentence(own) != _wound_sentence(at_foot):
        entries.append(Prose(_wound_sentence(own), "Chips."))
    if own.failures_to_die != at_foot.failures_to_die:
        death = DEATH_BY_FAILURES[own.failures_to_die]
        entries.append(Prose(f"Up to the first number is {death}.", "Death save."))
    if own.damage_check and not at_foot.damage_check:
        entries.append(_damage_check(own))
    if own.gamble != at_foot.gamble:
        entries.append(_gamble(own))
    return entries


def _dice(rules: HeartbreakerRules) -> Prose:
    return Prose(
        "Roll a d20 and add no bonus; wounds still count. On a **threat** (20, or the range given) add a "
        "second d20; on an **error** (1, or the range) subtract one; on both, neither."
        f"{CHAIN_SENTENCES[rules.chain]}",
        "Dice alone.",
        is_term=True,
    )


def _chips(rules: HeartbreakerRules) -> Prose:
    return Prose(
        "Read the last box ticked. Each **hit** widens the error range of its owner’s Damage Saves and "
        f"death saves by 1. {_wound_sentence(rules)}",
        "Chips.",
        is_term=True,
    )


def _wound_sentence(rules: HeartbreakerRules) -> str:
    penalty = plain(-rules.wound_penalty)
    if rules.heroic:
        return f"Each **wound** is {penalty} on Damage Saves and death saves only."
    return (
        f"Each **wound** is {penalty} on all its owner’s rolls. Players add "
        f"{rules.wound_penalty} for each wound of the creature that they dodge or attack."
    )


def _death_save(rules: HeartbreakerRules) -> Prose:
    return Prose(
        "Each turn while dying, with chips but no armor. In the tracker, up to the first number is "
        f"**{DEATH_BY_FAILURES[rules.failures_to_die]}**, the second a **hit**, the third no change; "
        "more is **stable**.",
        "Death save.",
        is_term=True,
    )


def _damage_check(rules: HeartbreakerRules) -> Prose:
    return Prose(
        "The player rolls it. Above the third number the creature is **dying**. Each of its hits widens the "
        f"threat range by 1, and each wound is {signed(rules.wound_penalty)}.",
        "Damage Check.",
        is_term=True,
    )


def _gamble(rules: HeartbreakerRules) -> Prose:
    text = (
        f"The roller may first widen both ranges, by up to {rules.gamble}."
        if rules.gamble
        else "Not allowed."
    )
    return Prose(text, "Gamble.", is_term=True)
