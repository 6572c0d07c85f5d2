"""Immunity, weakness and resistance, in that order."""

from collections.abc import Mapping
from functools import lru_cache

from sheetgen.dice.meter import count
from sheetgen.systems.pathfinder_2e.combatant import Ward, Wards

_STEPS_A_CHOICE = 200
_GROUPS = {
    "physical": {"bludgeoning", "piercing", "slashing", "bleed", "precision"},
    "energy": {"acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void"},
}


def damage_taken(
    by_type: Mapping[str, int], counts_as: frozenset[str], wards: Wards, has_errata: bool = False
) -> int:
    """What gets through of one Strike or effect. What the source `counts_as` goes with its first type.

    `has_errata` gives the rule of 2026, in which each ward applies once to the whole, and not to each type.
    """
    first_type = next(iter(by_type), "")
    hurting = tuple(type_ for type_, amount in by_type.items() if amount > 0)
    dealt = 0
    savings = []
    for type_, added, resisted in _wards_met(hurting, first_type, counts_as, wards, has_errata):
        amount = by_type[type_] + added
        dealt += amount
        savings.append({ward: min(amount, most) for ward, most in resisted.items()})
    if has_errata:
        saved = _most_saved(savings)
    else:
        saved = sum(max(by_ward.values(), default=0) for by_ward in savings)
    return max(0, dealt - saved - wards.hardness)


@lru_cache(maxsize=256)
def _wards_met(
    types: tuple[str, ...], first_type: str, counts_as: frozenset[str], wards: Wards, has_errata: bool
) -> list[tuple[str, int, dict[int, int]]]:
    """Each type that is not ignored, what weaknesses add to it, and the most that each resistance takes off.

    This is the same for every roll. A resistance is known by its place, which is quick to hash.
    """
    met = []
    unused = list(wards.weaknesses)
    for type_ in types:
        if _is_immune(type_, wards):
            continue
        fitting = [ward for ward in unused if fits(ward, type_, counts_as, type_ == first_type)]
        if has_errata:
            added = sum(ward.amount for ward in fitting)
            unused = [ward for ward in unused if ward not in fitting]
        else:
            added = max((ward.amount for ward in fitting), default=0)
        fitting = [ward for ward in wards.resistances if fits(ward, type_, counts_as, type_ == first_type)]
        resisted = {wards.resistances.index(ward): _resisted(ward, counts_as) for ward in fitting}
        met.append((type_, added, resisted))
    return met


def fits(ward: Ward, type_: str, counts_as: frozenset[str], is_first: bool) -> bool:
    """Whether a weakness or a resistance applies to one type of a source's damage."""
    if type_ in ward.exceptions or ward.exceptions & (counts_as - _GROUPS["energy"]):
        return False
    if ward.against in ("all", type_) or type_ in _GROUPS.get(ward.against, ()):
        return True
    # The fire trait of a jaws that also deals fire damage does not make its piercing damage fire.
    return is_first and ward.against in counts_as - _GROUPS["energy"]


def can_change(type_: str, counts_as: frozenset[str], wards: Wards, is_first: bool) -> bool:
    """Whether any immunity, weakness or resistance applies to that type."""
    every_ward = (*wards.weaknesses, *wards.resistances)
    return _is_immune(type_, wards) or any(fits(ward, type_, counts_as, is_first) for ward in every_ward)


def _is_immune(type_: str, wards: Wards) -> bool:
    groups = {name for name, types in _GROUPS.items() if type_ in types}
    return bool(wards.immunities & {type_, *groups})


def _resisted(ward: Ward, counts_as: frozenset[str]) -> int:
    source = counts_as if "magical" in counts_as else counts_as | {"non-magical"}
    return ward.amount * (2 if ward.doubled_against & source else 1)


def _most_saved(savings: list[dict[int, int]]) -> int:
    """The target's best choice, with one resistance to a type and each resistance used once."""
    # The most saved so far, for each set of used resistances that a later type could also use.
    best: dict[frozenset[int], int] = {frozenset(): 0}
    for position, by_ward in enumerate(savings):
        wanted_later = frozenset(ward for later in savings[position + 1 :] for ward in later)
        following: dict[frozenset[int], int] = {}
        for used, so_far in best.items():
            count(_STEPS_A_CHOICE * (1 + len(by_ward)))
            choices = [(used | {ward}, saved) for ward, saved in by_ward.items() if ward not in used]
            for now_used, saved in [(used, 0), *choices]:
                key = now_used & wanted_later
                following[key] = max(following.get(key, 0), so_far + saved)
        best = following
    return max(best.values())
