"""A D&D Beyond character's AC, which its export does not hold."""

from sheetgen.importers.formats.characters.beyond.modifiers import Modifier, Modifiers, custom_values
from sheetgen.importers.formats.characters.sheet import Character, Working, total
from sheetgen.importers.paths import at, items_at, number_at, text_at
from sheetgen.importers.record import as_number
from sheetgen.problems import quoted

_ARMOR_TYPES: dict[int | None, str] = {1: "light", 2: "medium", 3: "heavy", 4: "shield"}
_MEDIUM_DEX_CAP = 2
_OVERRIDE, _MAGIC_BONUS, _OTHER_BONUS, _OFF_HAND = 1, 2, 3, 18
CUSTOM_TYPES = (_OVERRIDE, _MAGIC_BONUS, _OTHER_BONUS, _OFF_HAND)
"""The types of `characterValues` that are read here."""


def work_out_ac(export: object, modifiers: Modifiers, character: Character) -> None:
    """Sets the character's AC, armor and shield. Of several ways to an AC, the best counts."""
    suits, shields = [], []
    for item in items_at(export, "inventory"):
        is_armor = _type_of(item) or text_at(item, "definition.filterType") == "Armor"
        if not is_armor or not at(item, "equipped"):
            continue
        if not _type_of(item) or number_at(item, "definition.armorClass") is None:
            character.doubt("AC", f"{quoted(text_at(item, 'definition.name'))}, which has no type or no AC")
        elif _type_of(item) == "shield":
            shields.append(_piece(item, modifiers, character))
        else:
            suits.append((_type_of(item), _piece(item, modifiers, character)))
    character.has_shield = bool(shields)

    worn = [(type_, piece + _dex_in(type_, modifiers, character)) for type_, piece in suits]
    character.armor, in_armor = max(worn, key=lambda way: total(way[1]), default=("", []))
    if_armored = _terms(modifiers.take("bonus", "armored-armor-class"), character)
    ways = [in_armor + if_armored] if worn else []
    ways += _without_armor(modifiers, character)
    working = max(ways, key=total) + max(shields, key=total, default=[])
    working += _other_bonuses(export, modifiers, character)

    override = next(iter(custom_values(export, (_OVERRIDE,))), None)
    if (number := as_number(override)) is not None:
        working = [("set by hand to", number)]
    elif override is not None:
        character.doubt("AC", "its override, which is not a number")
    character.ac = working


def _type_of(item: object) -> str:
    return _ARMOR_TYPES.get(number_at(item, "definition.armorTypeId"), "")


def _terms(bonuses: list[Modifier], character: Character) -> Working:
    return [(bonus.source, bonus.amount(character)) for bonus in bonuses]


def _piece(item: object, modifiers: Modifiers, character: Character) -> Working:
    """A suit or a shield, with its own magic."""
    amount = number_at(item, "definition.armorClass") or 0
    for modifier in modifiers.unread():
        if modifier.item is not item or (modifier.type, modifier.subtype) != ("bonus", "armor-class"):
            continue
        # A penalty with a remark is how homebrew makes a lesser shield. A bonus with one has a condition.
        if modifier.restriction and modifier.value < 0:
            character.warnings.append(
                f"its AC counts {modifier.value} for {modifier}. Check that this holds."
            )
        elif not modifier.is_sure:
            continue
        amount += modifier.amount(character)
        modifier.is_read = True
    name = text_at(item, "definition.name").lower().partition(", +")[0]
    return [(name, amount)]


def _dex_in(armor: str, modifiers: Modifiers, character: Character) -> Working:
    caps = [modifier.value for modifier in modifiers.take("set", "ac-max-dex-armored-modifier")]
    dex = character.modifier("dex")
    if armor == "medium":
        dex = min(dex, max([_MEDIUM_DEX_CAP, *caps]))
    return [] if armor == "heavy" else [("Dex", dex)]


def _without_armor(modifiers: Modifiers, character: Character) -> list[Working]:
    """The ways to an AC that use no armor. Natural armor also serves under a worse suit."""
    dex = character.modifier("dex")
    without_dex = {modifier.source for modifier in modifiers.take("ignore", "unarmored-dex-ac-bonus")}
    caps = {modifier.source: modifier.value for modifier in modifiers.take("set", "ac-max-dex-modifier")}
    ways: list[Working] = [] if character.armor else [[("unarmored", 10), ("Dex", dex)]]
    for way in modifiers.take("set", "unarmored-armor-class"):
        is_natural = way.class_level is None and way.item is None and way.source != "class"
        is_monk_with_shield = way.ability == "wis" and character.has_shield
        if is_monk_with_shield or (character.armor and not is_natural):
            continue
        counted_dex = 0 if way.source in without_dex else min(dex, caps.get(way.source, dex))
        other = (way.ability.title(), character.modifier(way.ability))
        ways.append([(way.source, 10 + way.value), ("Dex", counted_dex), other])
    ways += [[(shell.source, shell.value)] for shell in modifiers.take("set", "minimum-base-armor")]

    bonuses = modifiers.take("bonus", "unarmored-armor-class")
    if character.armor:
        return ways
    if character.has_shield:
        bonuses = [bonus for bonus in bonuses if bonus.source != "Bracers of Defense"]
    return [way + _terms(bonuses, character) for way in ways]


def _other_bonuses(export: object, modifiers: Modifiers, character: Character) -> Working:
    general = [bonus for bonus in modifiers.take("bonus", "armor-class") if not _type_of(bonus.item)]
    if_dual_wielding = modifiers.take("bonus", "dual-wield-armor-class")
    in_hand = [text_at(item, "id") for item in items_at(export, "inventory") if at(item, "equipped")]
    if not character.has_shield and any(any(custom_values(export, (_OFF_HAND,), id_)) for id_ in in_hand):
        general += if_dual_wielding
    working = _terms(general, character)
    for value in custom_values(export, (_MAGIC_BONUS, _OTHER_BONUS)):
        if (number := as_number(value)) is None:
            character.doubt("AC", "a custom bonus that is not a number")
        else:
            working.append(("custom", number))
    return working
