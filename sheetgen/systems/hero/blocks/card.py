"""A Hero System creature's card."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from sheetgen.blocks import Block, Card, Chart, ChartRow, Grid, Note, Section
from sheetgen.dice.exact_chart import FACES
from sheetgen.numbers import counted, percent, plain
from sheetgen.systems.cinematic.blocks import face_labels
from sheetgen.systems.cinematic.chart import ORDINARY_FACES
from sheetgen.systems.conventions import creature_card, not_included
from sheetgen.systems.hero.analysis.charts import HitOdds, Rung, TurnChart
from sheetgen.systems.hero.analysis.creature import CreatureAnalysis, PowerAnalysis, RollsToHit
from sheetgen.systems.hero.blocks.charts import SURE_HIT_LABEL, rung_rows, turn_notes
from sheetgen.systems.hero.blocks.stat_block import stat_block
from sheetgen.systems.hero.blocks.wording import DEFENSE_NAMES, dcv_name
from sheetgen.systems.hero.combat import EGO_LEVELS, Guard
from sheetgen.systems.hero.power import Power, main_power

# With more attacks than this, a back has no room for a cinematic chart of each.
_MOST_TURN_CHARTS = 3
# With more than this, the rolls to hit give way too.
_MOST_ATTACKS_WITH_ROLLS = 4


def hero_card(analysis: CreatureAnalysis) -> Card:
    """The card: the stat block and the rolls to hit, and on its back the exact and cinematic charts."""
    creature = analysis.creature
    blocks = stat_block(analysis)
    if analysis.house_rules.shows("exact") and len(analysis.attacks) <= _MOST_ATTACKS_WITH_ROLLS:
        blocks += _to_hit_chart(analysis.rolls_to_hit)
    blocks += _hit_chart(analysis.attacks) + _turn_chart(analysis)
    if analysis.house_rules.has_all_rows:
        blocks += _full_tables(analysis.attacks)
    return creature_card(creature, "hero", blocks, f"SPD {creature.speed}" if creature.speed else "")


def _to_hit_chart(rolls: Sequence[RollsToHit]) -> list[Block]:
    if not rolls:
        return []
    rows = []
    for each in rolls:
        label = f"{'OMCV' if each.is_mental else 'OCV'} {each.ocv}"
        rows.append(ChartRow((label,), tuple(plain(roll) for roll in each.by_dcv.values())))
    dcvs = tuple(map(str, rolls[0].by_dcv))
    return [Chart(Section("To hit", "this or less on 3d6"), ("DCV",), dcvs, tuple(rows))]


def _hit_chart(attacks: Sequence[PowerAnalysis]) -> list[Block]:
    """One chart of every attack's single hit."""
    rows = []
    for attack in attacks:
        if attack.hit is not None:
            # A mental effect's chart never counts the reference defense.
            guard = Guard() if attack.power.is_mental_effect else attack.guard
            aside = _defense_text(attack.power, guard, hits=1)
            rows += _attack_rows(attack.power, aside, attack.hit.chart.stun, attack.hit.chart.body)
    if not rows:
        return []
    notes = not_included(rider for attack in attacks if attack.hit for rider in attack.power.plus)
    return [Chart(Section("Exact", "one hit, on a d12"), ("",), face_labels(FACES), tuple(rows), notes=notes)]


def _turn_chart(analysis: CreatureAnalysis) -> list[Block]:
    """One chart of a whole turn of each attack, or of the main attack alone if there are many."""
    attacks = analysis.attacks
    house_rules = analysis.house_rules
    if len(attacks) > _MOST_TURN_CHARTS and house_rules.shows("exact") and not house_rules.has_all_rows:
        main = main_power([attack.power for attack in attacks]) or attacks[0].power
        attacks = tuple(attack for attack in attacks if attack.power is main)
    rows = []
    turns = []
    for attack in attacks:
        if attack.turn is not None:
            aside = _turn_aside(attack, attack.turn)
            rows += _attack_rows(attack.power, aside, attack.turn.stun_faces, attack.turn.body.faces)
            turns.append(attack.turn)
    if not turns:
        return []
    die = turns[0].stun.die
    notes = turn_notes(analysis.creature, turns)
    if not house_rules.shows("exact"):
        notes += not_included(rider for attack in attacks for rider in attack.power.plus)
    heading = Section("Cinematic", f"a turn on one roll to hit, d{die}")
    return [Chart(heading, ("",), face_labels(die), tuple(rows), die - ORDINARY_FACES, tuple(notes))]


def _turn_aside(attack: PowerAnalysis, turn: TurnChart) -> str:
    """Such as "5 hits, 30 END; less 5 × ED"."""
    uses = "once" if turn.uses == 1 else counted(turn.uses, "hit")
    if turn.end:
        uses += f", {turn.end} END"
    return f"{uses}; {_defense_text(attack.power, attack.guard, turn.uses)}"


def _attack_rows(power: Power, aside: str, stun: tuple[int, ...], body: tuple[int, ...]) -> list[ChartRow]:
    rows = [ChartRow(("Total" if power.is_mental_effect else "STUN",), stun)]
    if power.deals_body:
        rows.append(ChartRow(("BODY",), body))
    rows[0] = replace(rows[0], caption=Section(power.name, aside))
    return rows


def _full_tables(attacks: Sequence[PowerAnalysis]) -> list[Block]:
    """A mental effect's short grid goes before the ladders, each of which nearly fills a face."""
    blocks: list[Block] = []
    for attack in attacks:
        if attack.chances_by_ego is not None:
            blocks.append(_ego_grid(attack.power, attack.chances_by_ego))
    for attack in attacks:
        if attack.ladder is not None and attack.hit is not None:
            blocks.append(_ladder_chart(attack, attack.ladder, attack.hit))
    return blocks


def _ladder_chart(attack: PowerAnalysis, ladder: Sequence[Rung], hit: HitOdds) -> Chart:
    power = attack.power
    rows = [row for rung in ladder for row in rung_rows(str(rung.dcv), rung.chart)]
    rows += rung_rows(SURE_HIT_LABEL, hit.chart)
    note = "One phase: STUN, with BODY (B) under it" if power.deals_body else "One phase: STUN"
    note += f"; {_defense_text(power, attack.guard, hits=1)}."
    note += f" Other {dcv_name(power)}s: roll 3d6 to hit, and read “{SURE_HIT_LABEL}”."
    heading = Section(power.name, "exact: bare d20, d12")
    return Chart(heading, (dcv_name(power), "d20"), face_labels(FACES), tuple(rows), notes=(Note(note),))


def _ego_grid(power: Power, chances_by_ego: dict[int, tuple[Fraction, ...]]) -> Grid:
    rows = []
    for index, level in enumerate(EGO_LEVELS):
        cells = [percent(chances[index], sign="") for chances in chances_by_ego.values()]
        rows.append((f"+{level}" if level else "EGO", *cells))
    defense = "half its mental defense" if power.armor_piercing else "mental defense"
    return Grid(
        Section(power.name, "exact: % chance once it hits"),
        (("Reaches", *map(str, chances_by_ego)),),
        tuple(rows),
        notes=(Note(f"Roll {power.dice}. The column is the target’s EGO plus {defense}."),),
    )


def _defense_text(power: Power, guard: Guard, hits: int) -> str:
    """What a chart of this many hits has taken off, or else what its reader must take off."""
    name = DEFENSE_NAMES[power.against]
    if power.against == "none":
        return name
    if guard != Guard():
        counted_text = f"{name} {guard.stun}"
        if power.is_killing:
            counted_text += f"/{guard.body}r"
        if guard.reduction:
            counted_text += f" and {guard.reduction}%"
        return f"{counted_text} counted"
    times = f"{hits} × " if hits > 1 else ""
    half = "½ " if power.armor_piercing else ""
    resistant = f"/r{name}" if power.is_killing else ""
    return f"less {times}{half}{name}{resistant}"
