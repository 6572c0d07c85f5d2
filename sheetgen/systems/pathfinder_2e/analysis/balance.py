"""How hard a fight is: the book's rating, the exact threats and the forecast, joined."""

from collections.abc import Sequence

from sheetgen.dice.budget import TooCostlyError, afford
from sheetgen.dice.meter import count as count_steps
from sheetgen.dice.meter import optional_work
from sheetgen.problems import Finding, listed
from sheetgen.systems.balance import Balance, Difficulty, Threat
from sheetgen.systems.pathfinder_2e.analysis.difficulty import rate_fight
from sheetgen.systems.pathfinder_2e.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.pathfinder_2e.analysis.fight_rolls import Defender
from sheetgen.systems.pathfinder_2e.analysis.forecast import forecast_fight
from sheetgen.systems.pathfinder_2e.analysis.turns import Repertoire, repertoire_of
from sheetgen.systems.threats import Deed, distinct_names, play_threat, playing_steps


def analyse_balance(fight: FightAnalysis) -> Balance:
    """Each part that the stat blocks give enough for. Neither side may be empty."""
    difficulty, why_none = _difficulty(fight)
    threats = []
    findings = []
    for foe in fight.foes:
        try:
            with optional_work():
                threats += _threats(foe)
        except TooCostlyError as error:
            about = ("creature", foe.group.monster.entry.name)
            findings.append(Finding(f"its threats are left out: {error}", about=about))
    return Balance(
        tuple(character.entry.name for character in fight.party),
        difficulty=difficulty,
        why_no_difficulty=why_none,
        threats=tuple(threats),
        forecasts=forecast_fight(fight.groups, fight.party),
        findings=tuple(findings),
        has_several_foes=sum(group.count for group in fight.groups) > 1,
    )


def _difficulty(fight: FightAnalysis) -> tuple[Difficulty | None, str]:
    levels = [(each.entry.name, each.entry.level) for each in fight.party]
    levels += [(group.monster.entry.name, group.monster.entry.level) for group in fight.groups]
    if lacking := [name for name, level in levels if level is None]:
        return None, f'For a rating, add "level" to {listed(lacking)}.'
    kinds = [(each.monster.entry.name, each.monster.entry.level or 0, each.count) for each in fight.groups]
    return rate_fight(kinds, [character.entry.level or 0 for character in fight.party]), ""


def _threats(foe: FoeAnalysis) -> list[Threat]:
    """A threat against each character who has the numbers for it, if the monster can hurt."""
    repertoire = repertoire_of(foe.group.monster)
    threats = []
    for character in foe.characters:
        hit_points = character.defenses.hp
        deeds, unknown = _deeds(repertoire, character)
        # A monster whose only harm cannot be counted still has a threat, so that the harm is named.
        if hit_points is None or not (deeds or (repertoire.left_out and not repertoire.turns)):
            continue
        playing = playing_steps(deeds, hit_points)
        afford(len(foe.characters) * playing)
        count_steps(playing)
        plan, drops = play_threat(deeds, hit_points)
        left_out = distinct_names([*unknown, *repertoire.left_out])
        threats.append(Threat(foe.group.monster.entry.name, character.name, plan, drops, left_out))
    return threats


def _deeds(repertoire: Repertoire, character: Defender) -> tuple[Sequence[Deed], Sequence[str]]:
    """What each turn does to the character, and the names of those that take a number which it lacks."""
    deeds = []
    unknown = []
    for turn in repertoire.turns:
        if harm := repertoire.harm(turn, character):
            deeds.append(Deed(turn.name, turn.cost, harm.by_save + harm.by_attacks))
        else:
            unknown.append(turn.name)
    return deeds, unknown
