"""A creature's card: what play needs first, then the odds behind it."""

from sheetgen.blocks import Block, Card, Cell, Figures, Grid, Note, Prose, Section, Track
from sheetgen.numbers import percent, signed
from sheetgen.systems.conventions import DASH, Cells, creature_card, named_prose, stat_blocks
from sheetgen.systems.heartbreaker.analysis.creature import (
    DEATH_SAVE_WOUND_COUNTS,
    HIT_COUNTS,
    WOUND_COUNTS,
    Chips,
    CreatureAnalysis,
    DamageRoll,
    Toughness,
)
from sheetgen.systems.heartbreaker.blocks.stat_block import (
    FAMILY,
    danger_cell,
    dodge_ranges,
    hit_boxes,
    wound_boxes,
)
from sheetgen.systems.heartbreaker.model import Attack, Fighter
from sheetgen.systems.heartbreaker.rolls import Defender, damage_dc
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import (
    DAMAGE_CHECK_RESULTS,
    DAMAGE_SAVE_RESULTS,
    DEATH_BY_FAILURES,
    armor_text,
    bands,
    mean_blows,
    unusual_ranges,
)

_BOXES_IN_A_TRACK = 8


def card(analysis: CreatureAnalysis) -> Card:
    """A creature's card. What needs Fortitude is left off if it has none."""
    creature = analysis.creature
    rules = analysis.rules
    toughness = analysis.toughness
    blocks = _strip(creature, rules)
    blocks += [_attack_prose(attack, rules) for attack in creature.attack]
    blocks += stat_blocks(creature)
    if toughness:
        if analysis.wants_charts:
            blocks.append(_damage_grid(toughness))
        blocks += [*_chip_tracks(rules), _death_save(toughness.defender)]
    if analysis.wants_charts:
        if toughness or analysis.own_checks:
            blocks.append(_outlook_grid(analysis))
        if toughness:
            blocks += [_dying_grid(toughness), _stabilizing_grid(toughness)]
    return creature_card(creature, FAMILY, blocks)


def _strip(fighter: Fighter, rules: HeartbreakerRules) -> list[Block]:
    """The row of defense, armor, saves and initiative, if the fighter has any of them."""
    figures = []
    if fighter.reflex is not None:
        figures.append(("Def DC", str(rules.dc_for(fighter.reflex))))
    if fighter.fortitude is not None or fighter.armor != 1:
        figures.append(("Armor", armor_text(fighter.armor)))
    bonuses = (
        ("Fort", fighter.fortitude),
        ("Ref", fighter.reflex),
        ("Will", fighter.will),
        ("Init", fighter.initiative),
    )
    for label, bonus in bonuses:
        if bonus is not None:
            figures.append((label, signed(bonus)))
    if not figures:
        return []
    return [Figures(tuple(figures))]


def _attack_prose(attack: Attack, rules: HeartbreakerRules) -> Prose:
    """An attack's numbers, for whichever side rolls."""
    sentences = []
    if attack.bonus is not None:
        to_land = [signed(attack.bonus), *unusual_ranges(attack.threat, attack.error)]
        to_dodge = [f"dodge **DC {rules.dc_for(attack.bonus)}**", *dodge_ranges(attack)]
        sentences.append(f"{', '.join(to_land)}: {', '.join(to_dodge)}.")
    if attack.does_damage:
        damage = f"Damage Save **DC {damage_dc(attack, rules)}**"
        if attack.damage_bonus is not None:
            damage += f" (or Damage Check {signed(attack.damage_bonus)})"
        sentences.append(f"{damage}.")
    return named_prose(attack.name, *sentences, attack.text)


def _damage_grid(toughness: Toughness) -> Grid:
    """The roll for a landed blow that the house rules use, at each DC."""
    rolls = toughness.rolls_in_use
    if toughness.defender.rules.damage_check:
        heading = Section("Damage Check", f"DC {rolls[0].check.dc}; dice alone")
        header = ("Bonus", *DAMAGE_CHECK_RESULTS)
        rows = [_damage_row(signed(roll.check.bonus), roll) for roll in rolls]
    else:
        heading = Section("Damage Save", "dice alone: add no bonus")
        header = ("DC", *DAMAGE_SAVE_RESULTS)
        rows = [_damage_row(str(roll.check.dc), roll) for roll in rolls]
    return Grid(heading, (header,), tuple(rows))


def _damage_row(label: str, roll: DamageRoll) -> Cells:
    cells = []
    for band, chance in zip(bands(roll.check, dice_alone=True), roll.check.odds(), strict=True):
        cells.append(Cell(band, percent(chance), strong=True))
    return (label, *cells)


def _chip_tracks(rules: HeartbreakerRules) -> list[Block]:
    if rules.damage_check:
        key = "In the armor’s range, subtract a d20; in the last ticked hit’s, add one."
    else:
        key = "In the armor’s range, add a d20; in the last ticked hit’s, subtract one."
    return [
        Track("Hits", hit_boxes(_BOXES_IN_A_TRACK, attacker_rolls=rules.damage_check)),
        Track("Wounds", wound_boxes(_BOXES_IN_A_TRACK, rules, attacker_rolls=rules.damage_check)),
        Note(f"{key} Apply the last ticked wound."),
    ]


def _death_save(defender: Defender) -> Prose:
    fatal, hit, waiting, stable = bands(defender.death_save.check, dice_alone=True)
    death = DEATH_BY_FAILURES[defender.rules.failures_to_die]
    return Prose(
        f"Dice alone, no armor: **{fatal}** {death}, **{hit}** a hit, **{waiting}** no change, "
        f"**{stable}** stable.",
        "Death save.",
    )


def _stabilizing_grid(toughness: Toughness) -> Grid:
    """The chance of ever stabilizing, by chips."""
    rows = []
    for wounds in DEATH_SAVE_WOUND_COUNTS:
        cells = [percent(toughness.fate_by_chips[Chips(hits, wounds)].stabilize) for hits in HIT_COUNTS]
        rows.append((str(wounds), *cells))
    header = ("Wounds", *map(str, HIT_COUNTS))
    return Grid(Section("Stabilizes", "once dying, by hits taken"), (header,), tuple(rows))


def _dying_grid(toughness: Toughness) -> Grid:
    """The chance that one typical blow leaves the creature dying, by its chips."""
    blow = toughness.typical_blow
    if blow.attacker_rolls:
        title = f"Dying at damage {signed(blow.check.bonus)}"
    else:
        title = f"Dying at DC {blow.check.dc}"
    rows: list[Cells] = []
    for wounds in WOUND_COUNTS:
        cells = [danger_cell(toughness.harm_by_chips[Chips(hits, wounds)].dying) for hits in HIT_COUNTS]
        rows.append((str(wounds), *cells))
    header = ("Wounds", *map(str, HIT_COUNTS))
    return Grid(Section(title, "one blow, by hits taken"), (header,), tuple(rows))


def _outlook_grid(analysis: CreatureAnalysis) -> Grid:
    """For each DC: its own checks, how long it lasts, and when whoever rolls damage should gamble."""
    rules = analysis.rules
    rows: list[Cells] = []
    notes = []
    for own_check in analysis.own_checks:
        chances = [percent(against_dc.odds.any_success) for against_dc in own_check.by_dc]
        rows.append((own_check.name, *chances))
    if analysis.toughness:
        rolls = analysis.toughness.rolls_in_use
        if rules.damage_check:
            bonuses = [signed(roll.check.bonus) for roll in rolls]
            rows.append(("Damage Check", *bonuses))
        means = [mean_blows(roll.blows_until_dying) for roll in rolls]
        rows.append(("Blows to dying", *means))
        if rules.gamble:
            rows += _gamble_rows(rolls, rules)
            notes.append(Note(f"widen both ranges by that much; {DASH} is no gain.", "Gamble:"))
    header = ("DC", *map(str, rules.dcs))
    return Grid(Section("Outlook", "% to beat the DC; no chips"), (header,), tuple(rows), notes=tuple(notes))


def _gamble_rows(rolls: tuple[DamageRoll, ...], rules: HeartbreakerRules) -> list[Cells]:
    if rules.damage_check:
        for_success = ["Gamble to wound"]
        for_critical = ["… to fell"]
    else:
        for_success = ["Gamble to save"]
        for_critical = ["… to be unhurt"]
    for roll in rolls:
        for_success.append(str(roll.best_gambles.success or DASH))
        for_critical.append(str(roll.best_gambles.critical_success or DASH))
    return [tuple(for_success), tuple(for_critical)]
