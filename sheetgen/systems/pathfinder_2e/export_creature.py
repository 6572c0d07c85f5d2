"""The analysis of a card as JSON. Every key here is public, and stays."""

from sheetgen.exact_json import JsonObject
from sheetgen.systems.pathfinder_2e.analysis.creature import CreatureAnalysis, Ladder, SaveMeans
from sheetgen.systems.pathfinder_2e.combatant import BASIC_SAVE, Casting, Character, Monster
from sheetgen.systems.pathfinder_2e.model import variation_of


def export_creature(analysis: CreatureAnalysis) -> JsonObject:
    """The charts of a creature's or a character's card."""
    fighter = analysis.fighter
    lists = fighter.spell_lists if isinstance(fighter, Monster) else ()
    has_rows = analysis.charts in ("both", "exact")
    return {
        "routines": [_routine(ladder, has_rows) for ladder in analysis.ladders],
        "effects": list(map(_effect, analysis.saves)),
        "spells": [export_casting(casting, each.dc) for each in lists for casting in each.castings],
        "not_charted": list(fighter.not_charted) if isinstance(fighter, Monster) else [],
        **export_variant(fighter),
    }


def export_variant(fighter: Monster | Character) -> JsonObject:
    """Only a creature that `template` has changed has this key."""
    variation = variation_of(fighter.entry)
    if not variation.applied:
        return {}
    variant: JsonObject = {
        "applied": variation.applied,
        "unchanged": variation.unchanged,
        "level": fighter.entry.level,
        "ac": fighter.defenses.ac,
        "hp": fighter.defenses.hp,
    }
    return {"variant": variant}


def export_casting(casting: Casting, dc: int | None) -> JsonObject:
    """One spell of a list that has that DC."""
    return {
        "name": casting.name,
        "known": casting.spell is not None,
        "rank": casting.rank,
        "uses": casting.uses,
        "dc": casting.save.dc if casting.save else dc,
        "dice": [{"dice": str(part.dice), "type": part.type, "kind": part.kind} for part in casting.damage],
        "summary": casting.spell.summary if casting.spell else None,
    }


def _routine(ladder: Ladder, has_rows: bool) -> JsonObject:
    table: JsonObject = {"name": ladder.name, "main": ladder.is_main, "not_included": ladder.not_included}
    if has_rows:
        table["exact"] = [
            {
                "ac": ac,
                "mean": routine.damage.mean,
                "hit_on": ladder.charts[ac].hit_on,
                "faces": ladder.charts[ac].faces,
                "strikes": [strike.name for strike in routine.strikes],
            }
            for ac, routine in ladder.rows.items()
        ]
    return table


def _effect(save: SaveMeans) -> JsonObject:
    effect = save.effect
    return {
        "name": effect.name,
        "dc": effect.dc,
        "save": effect.save,
        "basic": effect.outcomes == BASIC_SAVE,
        "damage": {degree.name.lower(): mean for degree, mean in save.means.items()},
        "not_included": effect.left_out,
    }
