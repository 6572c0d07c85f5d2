"""What is added to a roll, by the ability that the roll is based on."""

from dataclasses import dataclass
from enum import Enum, auto


class Basis(Enum):
    """The ability behind a roll, as far as the simple templates tell abilities apart."""

    STR_OR_CON = auto()
    DEX = auto()
    OTHER = auto()
    """A mental ability, or none."""


@dataclass(frozen=True)
class Shift:
    """A number to add for each basis. It is false if it adds nothing to any roll."""

    str_or_con: int
    dex: int
    other: int

    @classmethod
    def of_all(cls, amount: int) -> "Shift":
        """The same for every roll."""
        return cls(amount, amount, amount)

    def __bool__(self) -> bool:
        return any((self.str_or_con, self.dex, self.other))

    def to(self, basis: Basis) -> int:
        """What it adds to a roll with that basis."""
        if basis is Basis.STR_OR_CON:
            return self.str_or_con
        return self.dex if basis is Basis.DEX else self.other
