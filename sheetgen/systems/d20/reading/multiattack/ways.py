"""The ways to spend a Multiattack, as sums of actions, and how offers, swaps and limits change them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations_with_replacement, islice
from math import comb

from sheetgen.systems.d20.attacks import Attack, Routine
from sheetgen.systems.d20.reading.repertoire import KnownActions, best_first, rough_damage
from sheetgen.systems.prose.amounts import UnreadError

Way = Counter[str]
"""How often each action is used."""

_MOST_WAYS = 2000
_MOST_MIXES = 500
_TOO_MANY_WAYS = f"it allows more than {_MOST_WAYS:,} routines"


def distinct(ways: Iterable[Way]) -> list[Way]:
    """The ways without repeats. Raises UnreadError if there are too many."""
    remaining = iter(ways)
    found = {frozenset(way.items()): way for way in islice(remaining, 10 * _MOST_WAYS)}
    if len(found) > _MOST_WAYS or next(remaining, None) is not None:
        raise UnreadError(_TOO_MANY_WAYS)
    return list(found.values())


def attacks_of(way: Way, repertoire: KnownActions) -> tuple[tuple[Attack, int], ...]:
    """The way's attacks that can be made every round, with their counts."""
    attacks = []
    for name, count in way.items():
        if attack := repertoire.usual_attack(name):
            attacks.append((attack, count))
    return tuple(attacks)


def best(ways: Sequence[Way], repertoire: KnownActions) -> Way:
    """The first of those with the highest mean."""
    return max(ways, key=lambda way: rough_damage(Routine(attacks_of(way, repertoire))))


def added(ways: Sequence[Way], more: Sequence[Way]) -> list[Way]:
    """Each of the ways, with each of `more` on top."""
    return distinct(way + extra for way in ways for extra in more)


def mixes(names: Sequence[str], count: int, repertoire: KnownActions) -> list[Way]:
    """Each mix of `count` of the names. The weakest are dropped where there are too many mixes to list."""
    if comb(len(names) + count - 1, count) > _MOST_MIXES:
        singles = []
        for name in names:
            if attack := repertoire.usual_attack(name):
                singles.append(Routine(((attack, 1),)))
        names = [routine.attacks[0][0].name for routine in best_first(singles)] or names[:1]
        while comb(len(names) + count - 1, count) > _MOST_MIXES:
            names = names[:-1]
    return [Counter(mix) for mix in combinations_with_replacement(names, count)]


def swapped(
    ways: Sequence[Way], old: Sequence[str], size: int | None, times: int, new: Sequence[Way]
) -> list[Way]:
    """The ways, and those in which up to `times` over, `size` (or all) of `old` became one of `new`."""
    every = list(ways)
    latest = every
    for _ in range(times):
        known = len(every)
        every = distinct(chain(every, _swapped_once(latest, old, size, new)))
        latest = every[known:]
        if not latest:
            break
    return every


def _swapped_once(
    ways: Sequence[Way], old: Sequence[str], size: int | None, new: Sequence[Way]
) -> Iterator[Way]:
    for way in ways:
        for gained in new:
            present = [name for name in way if name in old and name not in gained]
            for lost in _losses(way, present, size):
                yield way - lost + gained


def _losses(way: Way, names: Sequence[str], size: int | None) -> Iterator[Way]:
    """Each way to give up `size` uses of the names, or all of them."""
    if not names:
        return
    if size is None:
        yield Counter({name: way[name] for name in names})
        return
    if size > way.total():
        return
    if comb(len(names) + size - 1, size) > _MOST_MIXES:
        raise UnreadError(_TOO_MANY_WAYS)
    for mix in combinations_with_replacement(names, size):
        if Counter(mix) <= way:
            yield Counter(mix)


def uses(way: Way, names: Sequence[str]) -> int:
    """How many of the way's actions are among the names."""
    return sum(count for name, count in way.items() if name in names)


def capped(way: Way, names: Sequence[str], most: int) -> Way:
    """The way with only the first `most` uses of the names."""
    kept: Way = Counter()
    for name, count in way.items():
        kept[name] = count
        if name in names:
            kept[name] = min(count, most)
            most -= kept[name]
    return +kept


def kept_apart(way: Way, names: Sequence[str], is_named: bool) -> list[Way]:
    """What one target may get, if the names cannot share it. One name alone cannot share it with the rest."""
    apart = [name for name in way if name in names]
    shared = Counter({name: count for name, count in way.items() if name not in apart})
    if not apart:
        return [way]
    if is_named and len(names) == 1 and way[names[0]] == 1:
        return [shared, Counter(apart)]
    if is_named and len(names) > 1:
        return [shared + Counter({name: way[name]}) for name in apart]
    return [shared + Counter([name]) for name in apart]
