"""The Hero System's rules page."""

from sheetgen.blocks import Block, Card, Facts, Grid, Note, Prose, Section
from sheetgen.numbers import percent, signed
from sheetgen.systems.built_in import read_built_in
from sheetgen.systems.context import HouseRules
from sheetgen.systems.conventions import Cells
from sheetgen.systems.hero.analysis.to_hit import to_hit_table
from sheetgen.systems.hero.blocks.fight_rules import STUNNED
from sheetgen.systems.hero.blocks.wording import defense_facts, multiplier_text, phase_cells, roll_text
from sheetgen.systems.hero.combat import PHASES, SEGMENTS
from sheetgen.systems.hero.model import HeroRules
from sheetgen.systems.hero.system import reference_files

# What the page has of the screen's built-in entries, after the topic that each belongs to.
_LOOKED_UP = {
    "hitting": ("Range", "Maneuvers"),
    "results": ("Death", "Waking up", "Knockback"),
}


def rules_page(house_rules: HouseRules) -> Card:
    """What a GM looks up in a fight under these house rules, and how to read a card."""
    edition = house_rules.table(HeroRules).edition
    blocks: list[Block] = []
    for topic, opening in rules_topics(house_rules).items():
        blocks += opening
        blocks += [_built_in_block(name, house_rules) for name in _LOOKED_UP.get(topic, ())]
    return Card("Hero System", tuple(blocks), subtitle=f"Combat, {edition}th edition", family="hero")


def _built_in_block(name: str, house_rules: HouseRules) -> Block:
    """The built-in note or table of that name."""
    files = [read_built_in(path).data for path in reference_files("table", house_rules)]
    (entry,) = [entry for file in files for entry in file["note"] + file["table"] if entry["name"] == name]
    if "text" in entry:
        return Prose(entry["text"], f"{name}.")
    columns = tuple(entry["columns"])
    return Grid(
        Section(name),
        (columns,),
        tuple(map(tuple, entry["rows"])),
        text_columns=tuple(index for index, column in enumerate(columns) if column in ("Effect", "Recovers")),
        notes=(Note(entry["notes"]),) if "notes" in entry else (),
    )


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
    return [
        Section("Damage"),
        Prose(
            "The total is STUN. The same dice give BODY: none for a 1, two for a 6, and one for any other. "
            "A half die gives half its roll in STUN, rounded up, and 1 BODY on 4 or more.",
            "Normal.",
        ),
        Prose(f"The total is BODY. STUN is that BODY times **{multiplier_text(rules)}**.", "Killing."),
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
        STUNNED,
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
        Prose("One hit. Roll 3d6 to hit, and read STUN and BODY from a d12.", "Exact."),
        Prose(
            "A whole turn, on one roll to hit and one more die. Defense comes off once for each hit, and "
            "the total stuns nobody.",
            "Cinematic.",
        ),
        *defense_counted,
    ]
