"""What the files of one import offer each other: the originals of copies, and lairs."""

from collections.abc import Callable
from dataclasses import dataclass

# More of one name add nothing to the doubt, and would make a search slow.
_MOST_OF_ONE_NAME = 10


@dataclass(frozen=True)
class KnownCreature:
    """A creature that will be in the project as TOML, so that another may name it in `extends`."""

    name: str
    system: str
    features: tuple[str, ...]
    """The names of its traits, actions and so on."""


FindCreatures = Callable[[str], list[KnownCreature]]
"""Gives the creatures that have a name."""


def name_key(name: str) -> str:
    """A name without its case and spacing, as references are compared."""
    return " ".join(name.casefold().split())


class Originals:
    """Things by kind and name. A format fills it as it finds creatures, and searches it as it reads them."""

    def __init__(
        self, find_creatures: FindCreatures = lambda _name: [], run: "Originals | None" = None
    ) -> None:
        self.find_creatures = find_creatures
        """Finds creatures of any format, and those that the project has already."""
        self._run = run
        self._things: dict[tuple[str, str], list[object]] = {}

    def for_file(self) -> "Originals":
        """The originals of one file of this run."""
        return Originals(self.find_creatures, self)

    def put(self, kind: str, name: str, thing: object) -> None:
        """Offers a thing to its own file, and to the others."""
        things = self._things.setdefault((kind, name_key(name)), [])
        if len(things) < _MOST_OF_ONE_NAME:
            things.append(thing)
        if self._run:
            self._run.put(kind, name, thing)

    def find(self, kind: str, name: str, other_than: object = None) -> list[object]:
        """The things of that name in this file, or if it has none, in the whole run."""
        things = [thing for thing in self._things.get((kind, name_key(name)), []) if thing is not other_than]
        if not things and self._run:
            return self._run.find(kind, name, other_than)
        return things
