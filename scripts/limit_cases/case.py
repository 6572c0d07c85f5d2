"""What a case is, and the parts that many are made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import tomli_w

Files = Mapping[str, str | bytes]
Table = dict[str, Any]

GAME = "input/game.toml"
CHECK = ("check",)
CARDS = ("cards", "--jobs", "1")
SHEET = ("sheet", "--jobs", "1")
NOTE = '[[note]]\nname = "A"\ntext = "B"\n'


@dataclass(frozen=True)
class Case:
    """A command, and its files for a size. With no `refusal`, there is no limit to go over."""

    name: str
    size: int
    """The largest that is admitted."""
    files: Callable[[int], Files]
    command: tuple[str, ...] = CHECK
    """Any "{}" in it stands for the size."""
    refusal: str = ""
    """Words of the message for a size that is one larger."""
    is_quick: bool = True
    """Whether the refusal is quick enough for the tests."""

    def arguments(self, size: int) -> list[str]:
        """The command for that size."""
        return [each.replace("{}", str(size)) for each in self.command]


def game(system: str = "5e", **tables: Iterable[Table]) -> Files:
    """A project of one file, with the entries of each kind."""
    return {GAME: tomli_w.dumps({"system": system, **{kind: list(each) for kind, each in tables.items()}})}


def imp(number: int = 0, damage: str = "2d6+3", **keys: Any) -> Table:
    """A small creature with one attack."""
    attack = [{"name": "Claw", "bonus": 5, "damage": damage}]
    return {"name": f"Imp {number}", "cr": 1, "ac": 13, "hp": 30, "attack": attack, **keys}


def party(size: int, **keys: Any) -> list[Table]:
    """So many characters, each with its own AC."""
    own = {"level": 5, "hp": 60, "damage_per_round": 12, **keys}
    return [{"name": f"Hero {number}", "ac": 12 + number, **own} for number in range(size)]


def fight(system: str, creatures: list[Table], count: int, heroes: list[Table], **more: Any) -> Files:
    """One encounter, with `count` of each creature."""
    encounter = {"name": "Brawl", "creatures": {each["name"]: count for each in creatures}}
    return game(system, creature=creatures, pc=heroes, encounter=[encounter], **more)


def padded(text: str, size: int, filler: str) -> str:
    """The text, filled or cut to that length."""
    return (text + filler * (size // len(filler) + 1))[:size]
