"""The book's own rating of a fight, and the nearest counts that would change it."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.problems import Finding, listed, quoted
from sheetgen.systems.balance import CountChange, Difficulty, nearest_changes, party_in_words
from sheetgen.systems.d20.analysis.danger import MonsterGroup
from sheetgen.systems.d20.analysis.scales import (
    Scale,
    pathfinder_cr,
    pathfinder_scale,
    scale_2014,
    scale_2024,
)
from sheetgen.systems.d20.combatant import Character, Monster
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.d20.ruleset import PATHFINDER
from sheetgen.systems.d20.xp_tables import XP_BY_CR

# A monster is "much weaker" if the strongest is worth this many of it. The book gives no figure.
_MUCH_WEAKER = 10


class RatedFight(NamedTuple):
    """A rating, or the reason why there is none."""

    difficulty: Difficulty | None
    why_none: str = ""
    findings: tuple[Finding, ...] = ()


class _Kind(NamedTuple):
    name: str
    xp: int
    number: int


def rate_fight(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> RatedFight:
    """The rating of the game and edition in force. Neither side may be empty."""
    levels = [character.entry.level for character in party if character.entry.level]
    kinds = []
    for group in groups:
        if (xp := _xp_of(group.monster)) is not None:
            kinds.append(_Kind(group.monster.name, xp, group.count))
    if len(levels) < len(party) or len(kinds) < len(groups):
        return _unrated(groups, party)

    is_pathfinder = groups[0].monster.ruleset.name == PATHFINDER.name
    if is_pathfinder:
        book, scale = "Pathfinder", pathfinder_scale(levels)
    elif groups[0].house_rules.table(FifthRules).edition == 2024:
        book, scale = "5e 2024", scale_2024(levels)
    else:
        book, scale = "5e 2014", scale_2014(levels)
    xp, monsters = _totals(kinds)
    rank = scale.rank(xp, monsters)
    changes = [change for kind in kinds for change in _nearest_changes(scale, kinds, kind)]
    changes.sort(
        key=lambda change: (
            abs(scale.ratings.index(change.rating) - rank),
            abs(change.count - change.present_count),
        )
    )
    difficulty = Difficulty(
        scale.ratings[rank],
        xp,
        party_in_words(levels),
        scale.steps,
        adjusted_xp=None if scale.multiplier_shift is None else scale.counted_xp(xp, monsters),
        changes=tuple(changes),
        remarks=_remarks(scale, kinds),
        book=book,
        are_ceilings=scale.are_ceilings,
        cr=pathfinder_cr(xp) if is_pathfinder else None,
        with_old_cr=tuple(group.monster.name for group in groups if group.monster.variation.has_old_cr),
    )
    return RatedFight(difficulty)


def _xp_of(monster: Monster) -> int | None:
    if monster.typed_xp is not None:
        return monster.typed_xp
    rating = monster.challenge_rating
    if rating is None:
        return None
    xp = XP_BY_CR[monster.ruleset.name].get(rating)
    if xp and rating == 0 and not (monster.attacks or monster.effects):
        return 0
    return xp


def _totals(kinds: Sequence[_Kind]) -> tuple[int, int]:
    """Their XP, and how many they are."""
    return sum(kind.xp * kind.number for kind in kinds), sum(kind.number for kind in kinds)


def _nearest_changes(scale: Scale, kinds: Sequence[_Kind], kind: _Kind) -> list[CountChange]:
    xp, monsters = _totals(kinds)

    def rating_with(added: int) -> str:
        return scale.ratings[scale.rank(xp + added * kind.xp, monsters + added)]

    return nearest_changes(kind.name, kind.number, monsters == kind.number, rating_with)


def _remarks(scale: Scale, kinds: Sequence[_Kind]) -> tuple[str, ...]:
    if not scale.bounds:
        return ("The book's table ends at level 20.",)
    xp, monsters = _totals(kinds)
    strongest = max(kind.xp for kind in kinds)
    weak = [kind for kind in kinds if kind.xp * _MUCH_WEAKER < strongest]
    rank = scale.rank(xp, monsters - _totals(weak)[1])
    if rank == scale.rank(xp, monsters):
        return ()
    names = listed([kind.name for kind in weak])
    return (
        "The book lets you leave much weaker monsters out of the multiplier. "
        f"With {names} left out of it, the fight is {scale.ratings[rank]}.",
    )


def _unrated(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> RatedFight:
    """Names each key that is missing, and whose it is."""
    no_level = [character.name for character in party if not character.entry.level]
    no_xp = [group.monster for group in groups if _xp_of(group.monster) is None]
    wanted = []
    if no_level:
        whom = "each character" if len(no_level) == len(party) > 1 else listed(no_level)
        wanted.append(f'"level" to {whom}')
    for key in ("cr", "xp"):
        if names := [monster.name for monster in no_xp if _key_to_add(monster) == key]:
            whom = "each creature" if len(names) == len(groups) > 1 else listed(names)
            wanted.append(f'"{key}" to {whom}')

    # Only someone who has typed the key for others is warned: many a GM wants no rating.
    findings = []
    if len(no_level) < len(party):
        message = '"level" is missing, so the fight has no rating. Add a line like level = 5.'
        findings += [Finding(message, ("level",), about=("pc", name)) for name in no_level]
    if not no_level and len(no_xp) < len(groups):
        findings += map(_no_xp_finding, no_xp)
    return RatedFight(None, f"For a rating, add {', and '.join(wanted)}.", tuple(findings))


def _key_to_add(monster: Monster) -> str:
    return "cr" if monster.challenge_rating is None else "xp"


def _no_xp_finding(monster: Monster) -> Finding:
    if monster.challenge_rating is None:
        message = '"cr" is missing or has no number, so the fight has no rating. Add cr = 3, or xp = 700.'
    else:
        rating = quoted(monster.entry.cr)
        message = (
            f'the book has no XP for "cr" {rating}, so the fight has no rating. Add a line like xp = 700.'
        )
    return Finding(message, ("cr",), about=("creature", monster.name))
