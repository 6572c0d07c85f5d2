"""`sheetgen odds`."""

import click

from sheetgen.cli.lazy_group import LazyGroup, ListedCommand

_COMMANDS = {
    "roll": ListedCommand("Any dice, such as 4d6kh3.", "odds_roll"),
    "effect": ListedCommand("A Cinematic Combat effect chart.", "odds_effect"),
    "attack": ListedCommand("A Pathfinder or 5e attack line against an AC.", "odds_attack"),
    "save": ListedCommand("A Heartbreaker check or Damage Save.", "odds_save"),
    "dying": ListedCommand("A Heartbreaker character's chance to stabilize.", "odds_dying"),
    "pool": ListedCommand("An Action Cards damage pool against armor.", "odds_pool"),
}


@click.group(cls=LazyGroup, listings=_COMMANDS)
def command() -> None:
    """Work out exact odds in the terminal."""
