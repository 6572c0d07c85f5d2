"""`sheetgen odds attack`."""

import click

from sheetgen.cli.options import SystemName
from sheetgen.cli.terminal import echo_bars, echo_blocks, echo_json, echo_problems, json_option

_AC = click.IntRange(-99, 999)


@click.command()
@click.argument("line")
@click.option("--ac", type=_AC, required=True, help="The target's AC.")
@click.option(
    "--system",
    type=SystemName("pathfinder", "5e"),
    help="pathfinder or 5e. Default: 5e for its wording, else pathfinder.",
)
@click.option("--dr", default="0", help='Damage reduction, such as 5 or "5/magic".')
@click.option("--touch-ac", type=_AC, help="For touch attacks. Default: the AC.")
@click.option("--resist", multiple=True, help='A resistance, such as fire or "fire 10". Repeatable.')
@click.option("--advantage", is_flag=True)
@click.option("--disadvantage", is_flag=True)
@click.option(
    "--criticals",
    type=click.Choice(["double", "max"]),
    default="double",
    help="In 5e, max adds the dice's highest roll to one roll. Default: double.",
)
@json_option
def command(
    line: str,
    ac: int,
    system: str | None,
    dr: str,
    touch_ac: int | None,
    resist: tuple[str, ...],
    advantage: bool,
    disadvantage: bool,
    criticals: str,
    as_json: bool,
) -> None:
    """The damage of a round of LINE, such as "bite +9 (1d8+4), 2 claws +9 (1d6+4)"."""
    # These are slow to import, and not needed for --help.
    from sheetgen.systems.d20.blocks.line import line_chart
    from sheetgen.systems.d20.export import export_line
    from sheetgen.systems.d20.line_odds import UnreadReductionError, line_odds

    try:
        odds = line_odds(
            line,
            ac,
            system=system,
            dr=dr,
            touch_ac=touch_ac,
            resistances=resist,
            advantage=advantage,
            disadvantage=disadvantage,
            criticals=criticals,
        )
    except UnreadReductionError as error:
        raise click.BadParameter(f"it {error.cause}", param_hint="--dr") from None

    echo_problems(odds.warnings)
    if as_json:
        echo_json(export_line(odds))
        return
    for routine in odds.routines:
        echo_blocks([line_chart(odds, routine)])
        echo_bars([(str(damage), chance) for damage, chance in routine.outcomes.items()])
