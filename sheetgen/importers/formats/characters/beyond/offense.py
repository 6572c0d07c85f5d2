"""A D&D Beyond character's weapon attacks and attack cantrips."""

from sheetgen.importers.formats.characters.attacks import Attack, Damage, cantrip_tier, range_text
from sheetgen.importers.formats.characters.beyond.modifiers import (
    ABILITY_BY_ID,
    Modifier,
    Modifiers,
    class_features,
    custom_values,
    magic_works,
)
from sheetgen.importers.formats.characters.sheet import Character
from sheetgen.importers.paths import at, items_at, number_at, text_at
from sheetgen.importers.record import as_number
from sheetgen.problems import quoted

_DAMAGE_BONUS, _HIT_BONUS, _HIT_OVERRIDE, _HEX_WEAPON = 10, 12, 13, 29
CUSTOM_TYPES = (_DAMAGE_BONUS, _HIT_BONUS, _HIT_OVERRIDE, _HEX_WEAPON)
"""The types of `characterValues` that are read here."""
_RANGED = 2  # an `attackType`
_CATEGORIES: dict[int | None, str] = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
_SIMPLE_WEAPONS = (
    *("club", "dagger", "greatclub", "handaxe", "javelin", "light-hammer", "mace", "quarterstaff", "sickle"),
    *("spear", "crossbow-light", "dart", "shortbow", "sling"),
)


def ready_spells(export: object) -> list[tuple[object, str]]:
    """Each spell that the character has ready, with the ability that casts it, if that is known."""
    abilities = {}
    for class_ in items_at(export, "classes"):
        ids = [
            number_at(class_, f"{of}.spellCastingAbilityId") for of in ("definition", "subclassDefinition")
        ]
        abilities[text_at(class_, "id")] = ABILITY_BY_ID.get(ids[0] or ids[1], "")
    casting = set(abilities.values()) - {""}
    only_ability = casting.pop() if len(casting) == 1 else ""

    spells = []
    for book in items_at(export, "classSpells"):
        for spell in items_at(book, "spells"):
            is_ready = at(spell, "prepared") or at(spell, "alwaysPrepared")
            if is_ready or number_at(spell, "definition.level") == 0 or _is_always_ready(export, book):
                spells.append((spell, abilities.get(text_at(book, "characterClassId"), "")))
    for group in ("race", "class", "feat", "background"):
        for spell in items_at(export, f"spells.{group}"):
            spells.append((spell, ABILITY_BY_ID.get(number_at(spell, "spellCastingAbilityId"), only_ability)))
    return spells


def _is_always_ready(export: object, book: object) -> bool:
    """Whether a list of spells is of a class that does not prepare them."""
    return any(
        at(class_, "id") == at(book, "characterClassId") and not at(class_, "definition.spellPrepareType")
        for class_ in items_at(export, "classes")
    )


def work_out_attacks(export: object, modifiers: Modifiers, character: Character) -> None:
    """Adds the weapons that are equipped, or else all that are carried, and the attack cantrips."""
    count = 1 + max((extra.value for extra in modifiers.take("set", "extra-attacks")), default=0)
    carried = [item for item in items_at(export, "inventory") if at(item, "definition.damage")]
    monk_die = _martial_arts_die(export, character)
    for item in [item for item in carried if at(item, "equipped")] or carried:
        if attack := _weapon(export, item, monk_die, modifiers, character):
            loads_slowly = "loading" in _properties(item) and "crossbow expert" not in character.features
            attack.count = 1 if loads_slowly else count
            character.attacks.append(attack)
    # These two are read for everyone, so that they raise no doubt where nothing uses them.
    unarmed_bonus = modifiers.bonus(character, "unarmed-attacks")
    modifiers.take("bonus", "spell-attacks")
    if monk_die:
        ability = max(character.modifier("str"), character.modifier("dex"))
        to_hit = ability + character.proficiency + unarmed_bonus
        damage = Damage(1, monk_die, ability, "bludgeoning")
        character.attacks.append(Attack("Unarmed Strike", to_hit, [damage], reach=5, count=count))
    for spell, casting in ready_spells(export):
        if attack := _cantrip(at(spell, "definition"), casting, modifiers, character):
            character.attacks.append(attack)


def _martial_arts_die(export: object, character: Character) -> int:
    """Its sides, or 0 for a character who cannot use it."""
    for _, feature, is_gained in class_features(export):
        is_usable = is_gained and not character.armor and not character.has_shield
        if is_usable and text_at(feature, "definition.name") == "Martial Arts":
            return number_at(feature, "levelScale.dice.diceValue") or 0
    return 0


def _properties(item: object) -> dict[str, str]:
    """A weapon's properties, in lower case, with their notes."""
    return {text_at(p, "name").lower(): text_at(p, "notes") for p in items_at(item, "definition.properties")}


def _dice(dice: object) -> tuple[int, int] | None:
    """The count and the sides of dice such as {"diceString": "2d6"}."""
    count, _, sides = text_at(dice, "diceString").partition("d")
    found = number_at(dice, "diceCount") or as_number(count), number_at(dice, "diceValue") or as_number(sides)
    return (found[0], found[1]) if found[0] and found[1] else None


def _weapon(
    export: object, item: object, monk_die: int, modifiers: Modifiers, character: Character
) -> Attack | None:
    weapon = at(item, "definition")
    name = text_at(weapon, "name")
    properties = _properties(item)
    dice = _dice(at(weapon, "damage"))
    if dice is None:
        character.doubt("offense", f"{quoted(name)}, whose damage I cannot read")
        return None
    count, sides = dice
    is_ranged = number_at(weapon, "attackType") == _RANGED
    way = "ranged" if is_ranged else "melee"

    def custom(type_id: int) -> list[int]:
        values = map(as_number, custom_values(export, (type_id,), text_at(item, "id")))
        return [value for value in values if value is not None]

    abilities = ["dex" if is_ranged else "str"]
    is_monk_weapon = monk_die and at(weapon, "isMonkWeapon")
    if "finesse" in properties or is_monk_weapon:
        abilities = ["str", "dex"]
    if any(custom_values(export, (_HEX_WEAPON,), text_at(item, "id"))):
        abilities.append("cha")
    magic, extra_damage = _own_magic(item, modifiers)
    bonus = max(map(character.modifier, abilities)) + magic

    to_hit = bonus + modifiers.bonus(character, "weapon-attacks", f"{way}-weapon-attacks", f"{way}-attacks")
    to_hit += character.proficiency * _is_proficient(item, modifiers) + sum(custom(_HIT_BONUS))
    one_handed = modifiers.take("damage", "one-handed-melee-attacks")
    if one_handed and not is_ranged and "two-handed" not in properties:
        bonus += sum(style.amount(character) for style in one_handed)
    elif "versatile" in properties and not character.has_shield:
        count, sides = _dice({"diceString": properties["versatile"]}) or dice
    if is_monk_weapon and count == 1:
        sides = max(sides, monk_die)

    damage = Damage(count, sides, bonus + sum(custom(_DAMAGE_BONUS)), text_at(weapon, "damageType"))
    attack = Attack(name, next(iter(custom(_HIT_OVERRIDE)), to_hit), [damage, *extra_damage])
    attack.is_magical = bool(at(weapon, "magic"))
    if not is_ranged:
        attack.reach = 10 if "reach" in properties else 5
    if is_ranged or "thrown" in properties:
        attack.range = range_text(number_at(weapon, "range"), number_at(weapon, "longRange"))
    return attack


def _own_magic(item: object, modifiers: Modifiers) -> tuple[int, list[Damage]]:
    """A weapon's plus, and the damage that it adds to every hit. A carried one has them once it is drawn."""
    name = text_at(item, "definition.name")
    own = [modifier for modifier in modifiers.all if modifier.item and modifier.source == name]
    own = own or [Modifier(fields, name) for fields in items_at(item, "definition.grantedModifiers")]
    plus, extra_damage = 0, []
    for modifier in own:
        if modifier.restriction or not magic_works(item):
            continue
        if (modifier.type, modifier.subtype) == ("bonus", "magic"):
            plus += modifier.value
            modifier.is_read = True
        elif modifier.type == "damage" and (dice := _dice(at(modifier.fields, "dice"))):
            bonus = number_at(modifier.fields, "dice.fixedValue") or 0
            extra_damage.append(Damage(*dice, bonus, modifier.subtype))
            modifier.is_read = True
    return plus, extra_damage


def _is_proficient(item: object, modifiers: Modifiers) -> bool:
    base = text_at(item, "definition.type") or text_at(item, "definition.name")
    slug = "-".join(base.lower().replace(",", "").split())
    by_name = "simple-weapons" if slug in _SIMPLE_WEAPONS else "martial-weapons"
    category = _CATEGORIES.get(number_at(item, "definition.categoryId"), by_name)
    from_itself = any(modifier.item is item for modifier in modifiers.take("proficiency", "self"))
    return from_itself or bool(modifiers.take("proficiency", slug, category))


def _cantrip(spell: object, ability: str, modifiers: Modifiers, character: Character) -> Attack | None:
    is_attack = at(spell, "requiresAttackRoll") and not at(spell, "asPartOfWeaponAttack")
    effects = [effect for effect in items_at(spell, "modifiers") if at(effect, "type") == "damage"]
    if number_at(spell, "level") != 0 or not is_attack or not effects:
        return None
    name = text_at(spell, "name")
    dice = _dice(at(effects[0], "die"))
    if dice is None or not ability:
        character.doubt("offense", f"{quoted(name)}, whose damage or ability I cannot read")
        return None
    is_ranged = number_at(spell, "attackType") == _RANGED
    subtypes = ["spell-attacks", f"{'ranged' if is_ranged else 'melee'}-spell-attacks"]
    to_hit = character.modifier(ability) + character.proficiency + modifiers.bonus(character, *subtypes)
    bonus = character.modifier(ability) if at(effects[0], "usePrimaryStat") else 0
    attack = Attack(name, to_hit, [], is_spell=True)
    if name == "Eldritch Blast":
        attack.count = cantrip_tier(character.level)
        bonus += sum(agony.amount(character) for agony in modifiers.take("eldritch-blast", "bonus-damage"))
    else:
        for step in items_at(effects[0], "atHigherLevels.higherLevelDefinitions"):
            if (number_at(step, "level") or 0) <= character.level:
                dice = max(dice, _dice(at(step, "dice")) or dice)
    attack.damage.append(Damage(*dice, bonus, text_at(effects[0], "subType")))
    if is_ranged:
        attack.range = range_text(number_at(spell, "range.rangeValue"), None)
    else:
        attack.reach = number_at(spell, "range.rangeValue") or 5
    return attack
