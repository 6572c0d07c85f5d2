"""The numbers that the generator works out whenever it shows a monster, and so does not save."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from sheetgen.importers.editions.phrases import ABILITIES, join_filled, with_note
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.record import Record, as_number
from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.systems.d20.xp_tables import FIFTH_XP

CUSTOM_RATING = "*"

_RATINGS = {str(rating): rating for rating in FIFTH_XP}
_HIT_DIE = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}
_LIGHT_ARMOR = {"none": 10, "mage armor": 10, "padded armor": 11, "leather armor": 11, "studded leather": 12}
_MEDIUM_ARMOR = {"hide armor": 12, "chain shirt": 13, "scale mail": 14, "breastplate": 14, "half plate": 15}
_HEAVY_ARMOR = {"ring mail": 14, "chain mail": 16, "splint": 17, "plate": 18}
_MOST_DEX_IN_MEDIUM_ARMOR = 2
_MAGE_ARMOR_BONUS = 3
_SAVE_DC_BASE = 8
# "str atk + 1", "con save", "dex 2d6", "d4" or "wis"
_MACRO = regex(
    rf"(?:(?P<ability>{'|'.join(ABILITIES)})(?: (?P<use>atk|save))?)? ?"
    r"(?:(?P<count>[0-9]{0,4})d(?P<sides>[0-9]{1,4}))? ?(?P<extra>[+-] ?[0-9]{1,4})?"
)


@dataclass(frozen=True)
class Bonuses:
    """What every other number follows from."""

    modifiers: dict[str, int]
    proficiency: int

    def proficient(self, ability: str, times: int = 1) -> int:
        """The bonus of a save or a skill. Raises UnreadableError."""
        if ability.lower() not in self.modifiers:
            raise UnreadableError(f"a save or a skill uses {quoted(ability)}, which is no ability. Mend it.")
        return self.modifiers[ability.lower()] + times * self.proficiency


def read_bonuses(monster: Record) -> Bonuses:
    """Raises UnreadableError if a score or the CR is missing."""
    modifiers = {ability: _number(monster, f"{ability}Points") // 2 - 5 for ability in ABILITIES}
    rating = monster.text("cr")
    if rating == CUSTOM_RATING:
        return Bonuses(modifiers, _number(monster, "customProf"))
    if rating not in _RATINGS:
        raise UnreadableError(f'its "cr" is {quoted(rating)}. Give one from 0 to 30, such as "1/4" or "5".')
    return Bonuses(modifiers, 1 + ceil(max(_RATINGS[rating], Fraction(1)) / 4))


def armor_class(monster: Record, bonuses: Bonuses) -> str:
    """Such as "19 (half plate, shield)"."""
    armor = monster.text("armorName").lower()
    if armor == "other":
        return monster.text("otherArmorDesc")
    dex = bonuses.modifiers["dex"]
    if armor == "natural armor":
        total = 10 + dex + _number(monster, "natArmorBonus")
    elif armor in _LIGHT_ARMOR:
        total = _LIGHT_ARMOR[armor] + dex
    elif armor in _MEDIUM_ARMOR:
        total = _MEDIUM_ARMOR[armor] + min(dex, _MOST_DEX_IN_MEDIUM_ARMOR)
    elif armor in _HEAVY_ARMOR:
        total = _HEAVY_ARMOR[armor]
    else:
        raise UnreadableError(f'its armor, {quoted(armor)}, is unknown. Choose "Other" and type its AC.')
    shield = _number(monster, "shieldBonus") if monster.text("shieldBonus") else 0
    total += shield
    notes = ["" if armor == "none" else armor, "shield" if shield > 0 else ""]
    if armor == "mage armor":
        notes = [notes[1], f"{total + _MAGE_ARMOR_BONUS} with mage armor"]
    return with_note(str(total), join_filled(", ", notes))


def hit_points(monster: Record, bonuses: Bonuses) -> str:
    """Such as "93 (11d10+33)"."""
    if monster.get("customHP"):
        return monster.text("hpText")
    size = monster.text("size").lower()
    if size not in _HIT_DIE:
        raise UnreadableError(f"its size, {quoted(size)}, has no hit die. Give one from tiny to gargantuan.")
    count = _number(monster, "hitDice")
    return _average_and_dice(count, _HIT_DIE[size], count * bonuses.modifiers["con"], space="")


def macro_value(macro: str, bonuses: Bonuses) -> str | None:
    """What the inside of a macro such as [STR 2D8] prints as, or None if it is no macro of numbers."""
    found = _MACRO.fullmatch(macro)
    if not found or not (found["ability"] or found["sides"]) or (found["use"] and found["sides"]):
        return None
    bonus = bonuses.modifiers.get(found["ability"], 0) + int((found["extra"] or "0").replace(" ", ""))
    if found["sides"]:
        return _average_and_dice(int(found["count"] or 1), int(found["sides"]), bonus)
    if found["use"]:
        bonus += bonuses.proficiency
    if found["use"] == "save":
        return str(_SAVE_DC_BASE + bonus)
    return f"{bonus:+}"


def _average_and_dice(count: int, sides: int, bonus: int, space: str = " ") -> str:
    average = max(count * (sides + 1) // 2 + bonus, 1)
    dice = f"{count}d{sides}"
    if bonus:
        dice += f"{space}{'+' if bonus > 0 else '-'}{space}{abs(bonus)}"
    return f"{average} ({dice})"


def _number(monster: Record, key: str) -> int:
    number = as_number(monster.get(key))
    if number is None:
        raise UnreadableError(f"its {quoted(key)} is not a whole number. Mend it, and save it again.")
    return number
