"""The GM's side of an Action Cards tent."""

from sheetgen.systems.action_cards.blocks.stat_block import defenses, name_with_class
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
        notes.append(("Weapon", name_with_class(weapon)))
    if fighter.armor:
        notes.append(("Wears", name_with_class(fighter.armor)))
    if isinstance(fighter.entry, ActionCardsCreature) and fighter.entry.mook:
        notes.append(("Mook:", "no defense pull"))
    return TentSide(defenses(fighter), wounds, tuple(notes))
