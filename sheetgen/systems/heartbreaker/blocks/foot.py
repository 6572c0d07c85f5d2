"""The rules at the foot of an encounter sheet, and those of a creature that plays by others."""

from sheetgen.blocks import Prose
from sheetgen.numbers import plain, signed
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import CHAIN_SENTENCES, DEATH_BY_FAILURES

_THREE_NUMBERS = Prose(
    "In a Damage Save, 2·10·25 means: up to 2 **dying**, up to 10 a **wound**, up to 25 a **hit**, and "
    "above that unhurt. Armor is its threat range.",
    "Three numbers.",
    is_term=True,
)


def foot_rules(rules: HeartbreakerRules) -> tuple[Prose, ...]:
    """All that a fight by these rules can call for."""
    entries = [_dice(rules), _THREE_NUMBERS, _chips(rules), _death_save(rules)]
    if rules.damage_check:
        entries.append(_damage_check(rules))
    if rules.gamble:
        entries.append(_gamble(rules))
    return tuple(entries)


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
        "Bonuses are counted: throw a d20 and add nothing. A **threat** (20, or the range given) adds a "
        "second d20, and an **error** (1, or the range) takes one away. A face in both is plain."
        f"{CHAIN_SENTENCES[rules.chain]}",
        "Dice alone.",
        is_term=True,
    )


def _chips(rules: HeartbreakerRules) -> Prose:
    return Prose(
        "Tick from the left, and read the last box. Each **hit** widens the error range of its owner’s "
        f"Damage Saves and death saves by 1. {_wound_sentence(rules)}",
        "Chips.",
        is_term=True,
    )


def _wound_sentence(rules: HeartbreakerRules) -> str:
    penalty = plain(-rules.wound_penalty)
    if rules.heroic:
        return f"Each **wound** is {penalty} on Damage Saves and death saves only."
    return (
        f"Each **wound** is {penalty} on all its owner’s rolls; a creature’s is "
        f"{signed(rules.wound_penalty)} to dodge it or attack it."
    )


def _death_save(rules: HeartbreakerRules) -> Prose:
    return Prose(
        "Each turn while dying, with chips and no armor. Up to the tracker’s first number is "
        f"**{DEATH_BY_FAILURES[rules.failures_to_die]}**, to the second a **hit**, to the third no change, "
        "and above that **stable**.",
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
    text = f"Before a roll, widen both ranges by up to {rules.gamble}." if rules.gamble else "Not allowed."
    return Prose(text, "Gamble.", is_term=True)
