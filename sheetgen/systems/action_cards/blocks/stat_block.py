"""What cards and sheets print alike: a fighter's defenses, its wound track and its words."""

from sheetgen.blocks import Block, Box, Facts
from sheetgen.numbers import signed
from sheetgen.systems.action_cards.equipment import Combatant
from sheetgen.systems.action_cards.model import ActionCardsCreature, Armor, Weapon
from sheetgen.systems.action_cards.wound_points import WoundPoints
from sheetgen.systems.conventions import feature_prose, named_prose

DEFENSE_LABELS = ("Armor", "DR", "Stun")


def defenses(combatant: Combatant) -> tuple[tuple[str, str], ...]:
    """The three numbers that a blow on a fighter needs, as (label, value)."""
    protection = combatant.protection
    values = (f"{protection.target}+", str(protection.dr), f"{combatant.wound_points.stunning_blow}+")
    return tuple(zip(DEFENSE_LABELS, values, strict=True))


def wound_boxes(points: WoundPoints) -> tuple[Box, ...]:
    """Boxes for the wound points left, counting down. They are shaded where the fighter is weakened."""
    boxes = []
    for left in range(points.total, 0, -1):
        if left <= points.weakened_at:
            boxes.append(Box(str(left), "shaded"))
        else:
            boxes.append(Box(str(left)))
    boxes.append(Box("0", "heavy"))
    return tuple(boxes)


def name_with_class(gear: Armor | Weapon) -> str:
    """'Leather (light)'. An armor's class bears on defense pulls, and a weapon's on turns."""
    if gear.weight:
        return f"{gear.name} ({gear.weight})"
    return gear.name


def details(creature: ActionCardsCreature, combatant: Combatant, *more_facts: tuple[str, str]) -> list[Block]:
    """All that follows its weapons: armor, other facts and free-form stats, then its traits."""
    blocks: list[Block] = []
    facts = (*_facts(creature, combatant), *more_facts, *creature.stats.items())
    if facts:
        blocks.append(Facts(facts))
    armor = combatant.armor
    if armor and armor.notes:
        blocks.append(named_prose(armor.name, armor.notes))
    blocks += map(feature_prose, creature.trait)
    return blocks


def _facts(creature: ActionCardsCreature, combatant: Combatant) -> list[tuple[str, str]]:
    facts = []
    if combatant.armor:
        facts.append(("Wears", name_with_class(combatant.armor)))

    extra_dice = []
    if creature.strong:
        extra_dice.append("Strong")
    if creature.bonus_dice:
        extra_dice.append(signed(creature.bonus_dice))
    if extra_dice:
        facts.append(("Extra dice", f"{', '.join(extra_dice)} (counted)"))

    if creature.initiative:
        facts.append(("Initiative", f"{signed(creature.initiative)} in its class"))
    return facts
