"""A Foundry character's weapon attacks and attack cantrips."""

import math
from dataclasses import dataclass, replace

from sheetgen.importers.formats.characters.attacks import Attack, Damage, cantrip_tier, range_text
from sheetgen.importers.formats.characters.foundry.actor import CharacterActor, enchanted
from sheetgen.importers.paths import at, items_at, number_at, text_at
from sheetgen.importers.record import as_list, as_text
from sheetgen.problems import quoted

_ATTACKS_BY_FEATURE = {"extra attack": 2, "two extra attacks": 3, "three extra attacks": 4}
_FIGHTER_ATTACK_LEVELS = (1, 5, 11, 20)
_CATEGORIES = {"simpleM": "sim", "simpleR": "sim", "martialM": "mar", "martialR": "mar"}


@dataclass(frozen=True)
class _Roll:
    """What an item says of its attack, in any version of the system."""

    action_type: str
    """Melee or ranged, and weapon or spell: "mwak", "rwak", "msak" or "rsak"."""
    ability: str
    bonus: str
    is_flat: bool
    parts: list[tuple[str, str]]
    """Each formula of damage, with its type."""


def work_out_attacks(actor: CharacterActor) -> None:
    """Adds the weapons that are equipped, or else all that are carried, and the attack cantrips."""
    character = actor.character
    count = _attacks_per_action(actor)
    carried = actor.of_type("weapon")
    for item in [item for item in carried if at(item, "system.equipped")] or carried:
        if attack := _attack(item, actor):
            loads_slowly = "lod" in _properties(item) and "crossbow expert" not in character.features
            attack.count = 1 if loads_slowly else count
            character.attacks.append(attack)
    tier = cantrip_tier(character.level)
    for item in actor.of_type("spell"):
        if number_at(item, "system.level") == 0 and (attack := _attack(item, actor)):
            if "eldritch-blast" in (
                text_at(item, "system.identifier"),
                attack.name.lower().replace(" ", "-"),
            ):
                attack.count = tier
            elif _grows(item):
                attack.damage[0] = replace(attack.damage[0], count=attack.damage[0].count * tier)
            character.attacks.append(attack)


def _attacks_per_action(actor: CharacterActor) -> int:
    features = actor.character.features
    count = max((count for name, count in _ATTACKS_BY_FEATURE.items() if name in features), default=1)
    # The fighter of 2014 has one feature, which grows.
    for class_ in actor.of_type("class"):
        if count > 1 and text_at(class_, "system.identifier") == "fighter":
            level = number_at(class_, "system.levels") or 0
            count = max(count, sum(level >= start for start in _FIGHTER_ATTACK_LEVELS))
    return count


def _properties(item: object) -> list[object]:
    return items_at(item, "system.properties")


def _activity(item: object) -> object:
    """The item's own attack, and not one that an enchantment lends it."""
    for activity in items_at(item, "system.activities"):
        if at(activity, "type") == "attack" and not at(activity, "flags.dnd5e.dependentOn"):
            return activity
    return None


def _grows(cantrip: object) -> bool:
    parts = items_at(_activity(cantrip), "damage.parts")
    return at(cantrip, "system.scaling.mode") == "cantrip" or any(at(part, "scaling.mode") for part in parts)


def _part(part: object) -> tuple[str, str]:
    sides = number_at(part, "denomination")
    dice = f"{number_at(part, 'number') or 1}d{sides}" if sides else ""
    formula = " + ".join(filter(None, [dice, text_at(part, "bonus")]))
    if at(part, "custom.enabled"):
        formula = text_at(part, "custom.formula")
    return formula, as_text(items_at(part, "types")[:1])


def _roll_of_activity(item: object, activity: object, in_two_hands: bool) -> _Roll:
    is_spell = at(item, "type") == "spell"
    by_type = "ranged" if text_at(item, "system.type.value").endswith("R") or is_spell else "melee"
    way = text_at(activity, "attack.type.value") or by_type
    parts = [_part(part) for part in items_at(activity, "damage.parts")]
    formula, type_ = _part(at(item, "system.damage.base"))
    if formula and at(activity, "damage.includeBase") is not False:
        if in_two_hands:
            base = at(item, "system.damage.base")
            sides = number_at(base, "denomination") or 0
            larger = formula.replace(f"d{sides}", f"d{min(sides + 2, 12)}", 1)
            formula = _part(at(item, "system.damage.versatile"))[0] or larger
        # Foundry adds the ability to a weapon's own dice, but not to a fixed amount.
        adds_ability = "@mod" not in formula and not formula.isdigit()
        parts.insert(0, (f"{formula} + @mod" if adds_ability else formula, type_))
    return _Roll(
        f"{way[0]}{'s' if is_spell else 'w'}ak",
        text_at(activity, "attack.ability"),
        text_at(activity, "attack.bonus"),
        bool(at(activity, "attack.flat")),
        parts,
    )


def _roll_of_version_3(item: object, in_two_hands: bool) -> _Roll:
    pairs = map(as_list, items_at(item, "system.damage.parts"))
    parts = [(as_text(pair[:1]), as_text(pair[1:2])) for pair in pairs]
    if parts and in_two_hands:
        parts[0] = (text_at(item, "system.damage.versatile") or parts[0][0], parts[0][1])
    return _Roll(
        text_at(item, "system.actionType"),
        text_at(item, "system.ability"),
        text_at(item, "system.attack.bonus") or text_at(item, "system.attackBonus"),
        bool(at(item, "system.attack.flat")),
        parts,
    )


def _abilities(item: object, roll: _Roll, actor: CharacterActor) -> list[str]:
    """Those that the attack may use."""
    if roll.ability not in ("", "spellcasting"):
        return [roll.ability]
    if roll.ability or at(item, "type") == "spell":
        classes = actor.of_type("class")
        own = [c for c in classes if text_at(c, "system.identifier") == text_at(item, "system.sourceClass")]
        choices = [text_at(item, "system.ability"), *(text_at(c, "system.spellcasting.ability") for c in own)]
        return [next(filter(None, choices), actor.text("system.attributes.spellcasting"))]
    if "fin" in _properties(item):
        return ["str", "dex"]
    return ["dex" if text_at(item, "system.type.value").endswith("R") else "str"]


def _is_proficient(item: object, actor: CharacterActor) -> bool:
    if (stated := at(item, "system.proficient")) is not None:
        return bool(stated)
    type_ = text_at(item, "system.type.value")
    known = actor.words("system.traits.weaponProf.value")
    is_known = _CATEGORIES.get(type_) in known or text_at(item, "system.type.baseItem") in known
    return is_known or type_ == "natural" or at(item, "type") == "spell"


def _attack(item: object, actor: CharacterActor) -> Attack | None:
    character = actor.character
    in_two_hands = "ver" in _properties(item) and not character.has_shield
    if activity := _activity(item):
        roll = _roll_of_activity(item, activity, in_two_hands)
    else:
        roll = _roll_of_version_3(item, in_two_hands)
    if roll.action_type not in ("mwak", "rwak", "msak", "rsak") or not roll.parts:
        return None
    name, plus = enchanted(item, character)
    modifier = max(map(character.modifier, _abilities(item, roll, actor)))
    to_hit = actor.bonus_in(roll.bonus, "offense")
    if not roll.is_flat:
        to_hit += modifier + plus + character.proficiency * _is_proficient(item, actor)
        to_hit += actor.bonus("offense", f"bonuses.{roll.action_type}.attack")

    damage = []
    for formula, type_ in roll.parts:
        found = actor.roll(formula, {"mod": modifier})
        if found is None:
            character.doubt("offense", f"{quoted(name)}, whose damage is {quoted(formula)}")
            return None
        first, *others = found.dice or [(0, 0)]
        damage += [
            Damage(*first, math.floor(found.constant), type_),
            *(Damage(*dice, 0, type_) for dice in others),
        ]
    bonus = plus + actor.bonus("offense", f"bonuses.{roll.action_type}.damage")
    damage[0] = replace(damage[0], bonus=damage[0].bonus + bonus)

    attack = Attack(name, to_hit, damage, is_spell=roll.action_type[1] == "s")
    attack.is_magical = bool(plus) or "mgc" in _properties(item)
    if roll.action_type[0] == "m":
        attack.reach = number_at(item, "system.range.reach") or (10 if "rch" in _properties(item) else 5)
    is_in_feet = text_at(item, "system.range.units") in ("ft", "")
    if is_in_feet and (roll.action_type[0] == "r" or "thr" in _properties(item)):
        attack.range = range_text(number_at(item, "system.range.value"), number_at(item, "system.range.long"))
    return attack
