"""`sheetgen odds attack`."""

from typing import Any

import click

from sheetgen.cli.terminal import echo_bars, echo_blocks, echo_json, echo_problems, json_option

_AC = click.IntRange(-99, 999)


def _read_game(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    from sheetgen.systems.line_games import LINE_GAMES  # Slow to import, and not needed for --help.
    from sheetgen.systems.registry import read_system

    try:
        return None if typed is None else read_system(typed, LINE_GAMES)
    except ValueError as error:
        raise click.BadParameter(f"it {error}") from None


@click.command()
@click.argument("lines", nargs=-1, required=True, metavar="LINE...")
@click.option("--ac", type=_AC, required=True, help="The target's AC.")
@click.option(
    "--system",
    metavar="SYSTEM",
    callback=_read_game,
    help="The game. Default: the one whose wording or options are used, else pathfinder.",
)
@click.option("--dr", default="0", help='Damage reduction, such as 5 or "5/magic".')
@click.option("--touch-ac", type=_AC, help="For touch attacks. Default: the AC.")
@click.option(
    "--resist", "resistances", multiple=True, help='A resistance, such as fire or "fire 10". Repeatable.'
)
@click.option("--weak", "weaknesses", multiple=True, help='A weakness, such as "cold 5". Repeatable.')
@click.option("--off-guard", is_flag=True, help="The target is off-guard.")
@click.option("--frightened", type=click.IntRange(0, 9), default=0, help="The target's frightened value.")
@click.option("--advantage", is_flag=True)
@click.option("--disadvantage", is_flag=True)
@click.option(
    "--criticals",
    type=click.Choice(["double", "max"]),
    default="double",
    help="In 5e, max adds the dice's highest roll to one roll. Default: double.",
)
@json_option
@click.pass_context
def command(context: click.Context, /, system: str | None, as_json: bool, **asked: Any) -> None:
    """The damage of a round of LINE, such as "bite +9 (1d8+4), 2 claws +9 (1d6+4)".

    In a game of Strikes, give a LINE for each, such as "jaws +15 (agile), Damage 2d8+6 piercing".
    """
    # These are slow to import, and not needed for --help.
    from sheetgen.systems.line_games import answer_line
    from sheetgen.systems.lines import LineQuestion, OptionError

    try:
        answer = answer_line(LineQuestion(**asked), system)
    except OptionError as error:
        flags = {option.name: option.opts[0] for option in context.command.params}
        raise click.BadParameter(f"it {error.cause}", param_hint=flags[error.option]) from None

    echo_problems(answer.warnings)
    if as_json:
        echo_json(answer.json)
        return
    echo_blocks(answer.opening)
    for routine, chart in zip(answer.routines, answer.charts, strict=True):
        echo_blocks([chart])
        echo_bars([(str(damage), chance) for damage, chance in routine.outcomes.items()])
