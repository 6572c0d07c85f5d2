"""The GM's side of an Action Cards tent."""

from sheetgen.systems.action_cards.blocks.stat_block import defenses
from sheetgen.systems.action_cards.equipment import Combatant
from sheetgen.systems.action_cards.model import ActionCardsCreature, Fighter
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.contract import TentSide


def tent_side(resolved: ResolvedEntry[Fighter]) -> TentSide:
    """What a blow on it needs, and the armor and weapon that set its defense pull and its turn."""
    fighter = Combatant.of(resolved)
    wounds = (("Wounds", str(fighter.wound_points.total)),)
    notes = []
    if fighter.strikes:
        weapon = fighter.strikes[0].weapon
        notes.append(("Weapon", _with_class(weapon.name, weapon.weight)))
    if fighter.armor:
        notes.append(("Wears", _with_class(fighter.armor.name, fighter.armor.weight)))
    if isinstance(fighter.entry, ActionCardsCreature) and fighter.entry.mook:
        notes.append(("Mook:", "no defense pull"))
    return TentSide(defenses(fighter), wounds, tuple(notes))


def _with_class(name: str, weight: str | None) -> str:
    return f"{name} ({weight})" if weight else name
