"""Which spell a listed name means: the user's own, or else one of the built-in digest."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from sheetgen.systems.entries import Entry
from sheetgen.systems.spell_names import keys_to_try, name_key, other_keys

SpellT = TypeVar("SpellT", bound=Entry)


class SpellBook(Generic[SpellT]):
    """The spells that one creature's lists may name."""

    def __init__(self, own: Iterable[SpellT], load_digest: Callable[[], Mapping[str, SpellT]]) -> None:
        """The digest is loaded only when a name is not among the user's own."""
        self._own = {spell.name: spell for spell in reversed(list(own))}
        self._load_digest = load_digest

    def find(self, listed: str) -> SpellT | None:
        """The spell of that name, in any of its spellings."""
        for key in keys_to_try(listed):
            if spell := _spell_in(self._own, key) or _spell_in(self._load_digest(), key):
                return spell
        return None


def _spell_in(spells: Mapping[str, SpellT], key: str) -> SpellT | None:
    name = _names_by_key(tuple(spells)).get(key)
    if name is None:
        return None
    return spells[name]


@lru_cache(maxsize=16)
def _names_by_key(names: tuple[str, ...]) -> dict[str, str]:
    by_key: dict[str, str] = {}
    for name in names:
        by_key |= dict.fromkeys(other_keys(name), name)
    return by_key | {name_key(name): name for name in names}
