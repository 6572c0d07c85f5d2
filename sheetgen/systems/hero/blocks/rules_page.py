"""The Hero System's rules page."""

from itertools import chain

from sheetgen.blocks import Block, Card, Facts, Grid, Prose, Section
from sheetgen.numbers import percent, signed
from sheetgen.systems.context import HouseRules
from sheetgen.systems.conventions import Cells
from sheetgen.systems.hero.analysis.to_hit import to_hit_table
from sheetgen.systems.hero.blocks.wording import defense_facts, phase_cells, roll_text
from sheetgen.systems.hero.combat import PHASES, SEGMENTS
from sheetgen.systems.hero.model import HeroRules


def rules_page(house_rules: HouseRules) -> Card:
    """The page that sums up combat under these house rules, and says how to read a card."""
    edition = house_rules.table(HeroRules).edition
    blocks = chain.from_iterable(rules_topics(house_rules).values())
    return Card("Hero System", tuple(blocks), subtitle=f"Combat, {edition}th edition", family="hero")


def rules_topics(house_rules: HouseRules) -> dict[str, list[Block]]:
    """The parts of the page, by the topic that each opens on a screen."""
    rules = house_rules.table(HeroRules)
    return {
        "turn": _turn(),
        "hitting": _hitting(rules),
        "damage": _damage(rules) + _defenses(rules),
        "results": _results(),
        "charts": _charts(rules),
    }


def _turn() -> list[Block]:
    rows: list[Cells] = [(str(speed), *phase_cells(speed)) for speed in PHASES]
    return [
        Section("The turn"),
        Prose(
            "A turn has 12 segments. Everyone acts in as many of them as their SPD, the highest DEX first. "
            "After segment 12, everyone regains REC in both STUN and END."
        ),
        Grid(None, (("SPD", *map(str, SEGMENTS)),), tuple(rows)),
    ]


def _hitting(rules: HeroRules) -> list[Block]:
    automatic = ""
    if rules.automatic_rolls:
        automatic = " A 3 always hits, and an 18 always misses."
    mental = "ECV, a third of EGO, on both sides" if rules.edition == 5 else "OMCV against DMCV"
    header = ["OCV−DCV"]
    rolls = ["3d6"]
    chances = ["%"]
    for to_hit in to_hit_table(rules):
        header.append(signed(to_hit.advantage))
        rolls.append(roll_text(to_hit.roll))
        chances.append(percent(to_hit.chance, sign=""))
    return [
        Section("To hit"),
        Prose(f"Roll **11 + OCV − DCV** or less on 3d6.{automatic} An attack on the mind uses {mental}."),
        Grid(None, (tuple(header),), (tuple(rolls), tuple(chances))),
    ]


def _damage(rules: HeroRules) -> list[Block]:
    multiplier = "d6−1 (at least 1)" if rules.edition == 5 else "d3"
    return [
        Section("Damage"),
        Prose(
            "The total is STUN. The same dice give BODY: none for a 1, two for a 6, and one for any other. "
            "A half die gives half its roll in STUN, rounded up, and 1 BODY on 4 or more.",
            "Normal.",
        ),
        Prose(f"The total is BODY. STUN is that BODY times **{multiplier}**.", "Killing."),
        Prose(
            "No damage. Take mental defense off the total, and see which it reaches of the target’s EGO, "
            "EGO+10, EGO+20 and EGO+30.",
            "Mental.",
        ),
    ]


def _defenses(rules: HeroRules) -> list[Block]:
    killing = "Killing BODY meets only the resistant part. Killing STUN meets all of it"
    if rules.needs_resistant_against_killing_stun:
        killing += ", but **none of it** if no part is resistant"
    steps = (
        "Armor piercing halves the defense, rounding up, unless it is hardened.",
        f"Take PD (physical) or ED (energy) off both STUN and BODY. {killing}.",
        "Damage reduction takes 25, 50 or 75% off what is left. Round to the nearest, and halves down.",
        "The target takes at least as much STUN as BODY.",
    )
    return [
        Section("Defenses", "in this order"),
        Prose("\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))),
    ]


def _results() -> list[Block]:
    return [
        Section("Results"),
        Prose(
            "More STUN than CON from one hit. Half DCV, and the next phase goes on recovering.", "Stunned."
        ),
        Prose("At 0 STUN or less.", "Knocked out."),
        Prose("At 0 BODY or less.", "Dying."),
    ]


def _charts(rules: HeroRules) -> list[Block]:
    reference = defense_facts(rules.reference_defense, rules.reference_damage_reduction)
    defense_counted: list[Block] = [
        Prose("Cards count no defense: take the target’s off, as each chart says.")
    ]
    if reference:
        defense_counted = [Prose("Cards count this defense already:"), Facts(tuple(reference))]
    return [
        Section("From a card"),
        Prose(
            "A whole turn. Roll to hit once, and read STUN, BODY and END from one more die. Defense comes "
            "off once for each phase. The total is of several hits, so it does not say who is stunned.",
            "Cinematic.",
        ),
        Prose(
            "One phase. Throw a bare d20 and a d12. In the row of the target’s DCV, the d20 must reach the "
            "number, and the d12 gives the STUN, with the BODY under it in row B. For any other DCV, roll "
            "3d6 to hit and read the row “hit”.",
            "Exact.",
        ),
        *defense_counted,
    ]
