"""`sheetgen odds save`, and the options that it shares with `odds dying`."""

from collections.abc import Mapping
from typing import get_args

import click

from sheetgen.blocks import Grid, Note, Section
from sheetgen.cli.terminal import echo_bars, echo_blocks, echo_json, json_option
from sheetgen.numbers import percent, signed
from sheetgen.systems.heartbreaker.check import (
    FACES,
    MOST_BONUS,
    MOST_DC,
    MOST_GAMBLE,
    Chain,
    Check,
    Gambles,
    OutcomeChances,
    best_gambles,
)
from sheetgen.systems.heartbreaker.wording import (
    DAMAGE_SAVE_RESULTS,
    OUTCOMES,
    bands,
    error_range,
    threat_range,
)

bonus_option = click.option(
    "--bonus", type=click.IntRange(-MOST_BONUS, MOST_BONUS), required=True, help="Added to the d20."
)
chain_option = click.option(
    "--chain",
    type=click.Choice(get_args(Chain), case_sensitive=False),
    default="none",
    show_default=True,
    help="Which extra dice are thrown again on a natural 20.",
)
half_option = click.option("--less-than-half", is_flag=True, help="Exactly half the DC is a plain failure.")


@click.command()
@bonus_option
@click.option("--dc", type=click.IntRange(1, MOST_DC), required=True, help="The number to beat.")
@click.option("--threat", type=click.IntRange(0, FACES), default=1, help="Threat range: 3 is 18 to 20.")
@click.option("--error", type=click.IntRange(0, FACES), default=1, help="Error range: 1 + hits in a save.")
@chain_option
@half_option
@json_option
def command(
    bonus: int, dc: int, threat: int, error: int, chain: Chain, less_than_half: bool, as_json: bool
) -> None:
    """The four outcomes of a Heartbreaker check or Damage Save, and whether gambling pays."""
    check = Check(bonus, dc, threat, error, chain, less_than_half)
    odds = check.odds()
    odds_by_widening = {}
    for widening in range(1, MOST_GAMBLE + 1):
        odds_by_widening[widening] = check.with_gamble(widening).odds()
    best = best_gambles(check)

    if as_json:
        gambles = [{"by": widening, **wider._asdict()} for widening, wider in odds_by_widening.items()]
        echo_json({**odds._asdict(), "gambles": gambles, "best_gamble": best._asdict()})
        return

    click.echo(
        f"d20{signed(bonus)} against DC {dc}, threat {threat_range(threat)}, error {error_range(error)}"
    )
    bars = []
    for outcome, result, band, chance in zip(OUTCOMES, DAMAGE_SAVE_RESULTS, bands(check), odds, strict=True):
        bars.append((f"{outcome} ({result.lower()}) {band:>4}", chance))
    echo_bars(bars)
    echo_blocks([_gambling_grid(odds_by_widening, best)])


def _gambling_grid(odds_by_widening: Mapping[int, OutcomeChances], best: Gambles) -> Grid:
    rows = []
    for widening, odds in odds_by_widening.items():
        chances = [percent(chance, 2) for chance in odds]
        rows.append((str(widening), *chances))
    notes = (
        _advice("a success of either kind", best.success),
        _advice("a critical success", best.critical_success),
    )
    return Grid(Section("Gambling", "both ranges wider"), (("By", *OUTCOMES),), tuple(rows), notes=notes)


def _advice(goal: str, widening: int) -> Note:
    if widening:
        return Note(f"gamble by {widening}.", f"For {goal},")
    return Note("gambling does not pay.", f"For {goal},")
