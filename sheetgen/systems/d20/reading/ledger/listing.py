"""The list of what has no chart, and the names that the charts show."""

from collections.abc import Sequence

from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.ledger.notes import new_names

_MOST_AMOUNTS = 4


class Uncharted:
    """The things that have no chart, each with the labels of its missing damage."""

    def __init__(self) -> None:
        self._amounts: dict[str, list[str]] = {}
        self._spellings: dict[str, str] = {}

    def add(self, name: str, amount: str = "") -> None:
        """Lists a thing. A special attack and the trait that describes it are one thing."""
        name = self._spellings.setdefault(name.casefold(), name)
        amounts = self._amounts.setdefault(name, [])
        if amount:
            amounts.append(amount)

    def has(self, name: str) -> bool:
        """Whether a thing of that name is listed."""
        return name.casefold() in self._spellings

    def texts(self) -> tuple[str, ...]:
        """A text for each, such as "Blood Drain, 1d6+3"."""
        return tuple(_entry_text(name, amounts) for name, amounts in self._amounts.items())


def names_under_charts(monster: Monster) -> set[str]:
    """All that some chart's "Not included" has, in lower case."""
    names: list[str] = []
    for routine in monster.routines:
        names += routine.not_included
    for attack, _ in monster.attacks:
        if attack.damage:
            names += (*attack.riders, *attack.left_out)
    for effect, _ in monster.effects:
        if effect.damage:
            names += effect.left_out
    return {name.casefold() for name in names}


def _entry_text(name: str, amounts: Sequence[str]) -> str:
    """Bare dice give way to the same dice with a type."""
    typed = {amount.split()[0] for amount in amounts if " " in amount}
    shown = list(new_names(amounts, typed))
    if len(shown) > _MOST_AMOUNTS:
        shown[_MOST_AMOUNTS:] = ["…"]
    return ", ".join([name, *shown])
