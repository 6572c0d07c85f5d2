"""What a Pathfinder or 5e forecast needs to have been typed, and the size that it can have."""

from collections.abc import Sequence

from sheetgen.problems import listed
from sheetgen.systems.d20.analysis.danger import MonsterGroup
from sheetgen.systems.d20.combatant import Character, Monster
from sheetgen.systems.forecast import why_too_large

NO_OFFENSE = '"damage_per_round" or an attack'


def turns_a_round(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> int:
    """A legendary action costs as much to play as a turn, and counts as one."""
    return len(party) + sum(group.count * (1 + group.monster.legendary_uses) for group in groups)


def why_no_forecast(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> str:
    """A sentence that names the keys which are missing, or says that the fight is too large. Or nothing."""
    if not party:
        return 'A forecast needs a party. Add a "pc" entry for each character.'
    if not groups:
        return 'A forecast needs monsters. Name them in "creatures".'
    if reason := why_too_large(turns_a_round(groups, party)):
        return reason

    everyone: list[Character | Monster] = [*party, *(group.monster for group in groups)]
    lacking = {
        NO_OFFENSE: [each.name for each in party if not _has_offense(each)],
        '"hp"': [each.name for each in everyone if (each.hit_points.value or 0) < 1],
        '"ac"': [each.name for each in everyone if each.armor.ac is None],
    }
    return needs_sentence(lacking)


def needs_sentence(lacking: dict[str, list[str]]) -> str:
    """Says who lacks each key, if anyone does."""
    clauses = [f"{key} for {listed(names)}" for key, names in lacking.items() if names]
    return f"A forecast needs {'; '.join(clauses)}." if clauses else ""


def _has_offense(character: Character) -> bool:
    if character.entry.damage_per_round is not None:
        return True
    has_attack = any(named.routine.deals_damage for named in character.routines)
    return has_attack or any(effect.damage for effect, _ in character.effects)
