"""How to play Heartbreaker, on one side, with the house rules filled in."""

from itertools import chain

from sheetgen.blocks import Block, Card, Cell, Grid, Note, Prose, Section
from sheetgen.numbers import plain, signed
from sheetgen.systems.conventions import DASH, Cells
from sheetgen.systems.heartbreaker.analysis.rules_page import GAMBLE_BONUSES, RulesAnalysis
from sheetgen.systems.heartbreaker.blocks.stat_block import FAMILY
from sheetgen.systems.heartbreaker.check import Gambles
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import (
    CHAIN_SENTENCES,
    DAMAGE_SAVE_RESULTS,
    DEATH_BY_FAILURES,
    OUTCOMES,
    bands,
)


def rules_page(analysis: RulesAnalysis) -> Card:
    """The whole page."""
    blocks = chain.from_iterable(rules_topics(analysis).values())
    return Card("Heartbreaker", tuple(blocks), "Checks and Damage Saves", family=FAMILY)


def rules_topics(analysis: RulesAnalysis) -> dict[str, list[Block]]:
    """The parts of the page, by the topic that each opens on a screen."""
    rules = analysis.rules
    return {
        "checks": _checks(rules),
        "gambling": _gambling(analysis),
        "attacks": _attacks(rules),
        "damage": _damage(rules),
        "dying": _dying(rules),
    }


def _checks(rules: HeartbreakerRules) -> list[Block]:
    low = "less than half of it" if rules.critical_failure == "less than half" else "half of it or less"
    header = (("DC", *OUTCOMES), ("", *DAMAGE_SAVE_RESULTS))
    rows = tuple((str(dc), *bands(rules.check(0, dc))) for dc in rules.dcs)
    return [
        Section("Checks", "d20 + bonus"),
        Prose(
            "Beat the DC to succeed: **a tie fails**. More than twice the DC is a critical success, and "
            f"{low} a critical failure. No face wins or loses by itself."
        ),
        Prose(
            "A **threat** (a natural 20, unless the range is wider) adds a second d20, and an **error** "
            "(a natural 1, or wider) takes one away. A face in both ranges is plain."
            f"{CHAIN_SENTENCES[rules.chain]} A threat range of 3 is 18–20, and an error range of 3 is 1–3."
        ),
        Grid(Section("Totals", "of a check or a Damage Save"), header, rows),
    ]


def _gambling(analysis: RulesAnalysis) -> list[Block]:
    most = analysis.rules.gamble
    if not most:
        return []
    header = ("DC", *map(signed, GAMBLE_BONUSES))
    rows: list[Cells] = []
    for dc, gambles in analysis.gambles_by_dc.items():
        rows.append((str(dc), *map(_gamble_cell, gambles)))
    note = Note(
        f"The best widening for a success / for a critical success, from ranges of 1. At {DASH} it does "
        "not pay. The price is more errors, and so more critical failures."
    )
    return [
        Section("Gambling"),
        Prose(f"Before any check, the roller may widen **both** ranges by up to {most}."),
        Grid(Section("When it pays", "bonus across"), (header,), tuple(rows), notes=(note,)),
    ]


def _gamble_cell(best: Gambles) -> Cell:
    return Cell(str(best.success or DASH), f"/ {best.critical_success or DASH}", strong=True)


def _attacks(rules: HeartbreakerRules) -> list[Block]:
    base = rules.base_dc
    wounded = "" if rules.heroic else " The other side's wounds add to either roll."
    return [
        Section("Attack and defense", "one roll, by the player"),
        Prose(
            f"Roll the attack's bonus, with its ranges, against {base} + the target's Reflex.", "Attacking."
        ),
        Prose(
            f"Roll Reflex against {base} + the attack's bonus; a success dodges. The attack's threat range "
            f"is your error range, and its error range your threat range.{wounded}",
            "Defending.",
        ),
        Prose(
            "As an option, spend a reaction to make an attack check in place of the Reflex check. "
            "A critical success earns a riposte. Shields attack badly and parry well.",
            "Parry.",
        ),
    ]


def _damage(rules: HeartbreakerRules) -> list[Block]:
    reach = "to Damage Saves and death saves only" if rules.heroic else "to all checks"
    blocks: list[Block] = [
        Section("Damage", "when a blow lands"),
        Prose(
            "The target rolls Fortitude against the blow's DC. **Armor is the threat range**: 1 for none, "
            "2 or 3 for light, up to 10 for the heaviest.",
            "Damage Save.",
        ),
        Prose(
            "- Critical success: **unhurt**.\n"
            "- Success: a **hit** (a white chip). Each widens the error range of later saves by 1.\n"
            f"- Failure: a **wound** (a red chip). Each is {plain(-rules.wound_penalty)} {reach}.\n"
            "- Critical failure: **dying**."
        ),
    ]
    if rules.damage_check:
        blocks.append(_damage_check(rules))
    blocks.append(Prose("Healing hands the chips back."))
    return blocks


def _damage_check(rules: HeartbreakerRules) -> Prose:
    base = rules.base_dc
    return Prose(
        f"Players roll this in place of a creature's save: the blow's DC less {base}, against {base} + the "
        "target's Fortitude. From critical failure up, the target is unhurt, hit, wounded or dying. Its "
        "armor is the error range, its hits widen the threat range, and its wounds add to the roll.",
        "Damage Check.",
    )


def _dying(rules: HeartbreakerRules) -> list[Block]:
    fatal, hit, waiting, stable = bands(rules.check(0, rules.death_dc))
    death = DEATH_BY_FAILURES[rules.failures_to_die]
    return [
        Section("Dying"),
        Prose(
            f"Each turn, roll Fortitude against DC {rules.death_dc}, with chips but no armor. A total of "
            f"**{fatal}** is {death}, **{hit}** a hit, **{waiting}** no change, and **{stable}** stable."
        ),
    ]
