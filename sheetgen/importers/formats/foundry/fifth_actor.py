"""The numbers that Foundry's dnd5e system works out for an NPC, and does not store."""

import copy
import math
from fractions import Fraction

from sheetgen.importers.editions.phrases import ABILITIES, with_note
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.fifth_names import SKILLS
from sheetgen.importers.formats.foundry.fifth_rules import (
    BODY_ARMOR,
    CHANGE_MODES,
    UNARMORED,
    effects_in_force,
    lacks_attunement,
    with_word_added,
)
from sheetgen.importers.formats.foundry.formulas import FormulaError, read_number
from sheetgen.importers.record import as_number, as_text
from sheetgen.problems import quoted

_AC_FORMULAS = {
    method: " + ".join([str(base), *(f"@abilities.{ability}.mod" for ability in abilities)])
    for method, (_, base, abilities) in UNARMORED.items()
}
_HIGHEST_CR = 100


class NpcActor:
    """An NPC with its active effects applied. A spell or an item that stands alone has an empty one."""

    def __init__(self, document: Fields) -> None:
        self.name = document.text("name")
        self.exists = document.text("type") == "npc"
        self.items = document.children("items")
        self.items_by_id = {item.text("_id"): item for item in self.items}
        self.names_by_origin = {_origin(item): item.text("name") for item in self.items}
        """The names of its items, by the ids of the compendium's entries that they are copies of."""
        self.system = Fields(copy.deepcopy(document.system.value))
        self.is_2024 = self.system.text("source.rules") == "2024"
        self.warnings: list[str] = []
        self.rating = _rating(self.system.text("details.cr"))
        self.proficiency = (max(math.floor(self.rating or 0), 1) + 7) // 4
        for effect in effects_in_force(document):
            for change in effect.children("changes") or effect.children("system.changes"):
                self._apply(change, effect.text("name") or effect.text("label"))

    def _apply(self, change: Fields, effect: str) -> None:
        root, *groups = change.text("key").split(".")
        if root in ("system", "data") and groups:
            key = groups.pop()
            holder = self.system.value
            for group in groups:
                inner = Fields(holder.get(group)).value
                holder[group] = inner
                holder = inner
            changed = _changed(
                holder.get(key), CHANGE_MODES.get(change.text("mode"), ""), change.text("value")
            )
            if changed is not None:
                holder[key] = changed
                return
        self.warnings.append(
            f"its effect {quoted(effect)} changes {quoted(change.text('key'))}, which I left out. "
            "Compare its numbers with Foundry's."
        )

    def modifier(self, ability: str) -> int:
        """The modifier of an ability such as "str". No ability has 0."""
        if ability not in ABILITIES:
            return 0
        return self.system.number(f"abilities.{ability}.value", 10) // 2 - 5

    def _base_value(self, path: str) -> object:
        """What a bonus may refer to. None of it depends on a bonus, so no formula can lead to itself."""
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["abilities", ability, "mod"] if ability in ABILITIES:
                return self.modifier(ability)
            case ["attributes", "spell", "mod"] | ["attributes", "spellmod"]:
                return self.modifier(self.spell_ability)
        return self.system.get(path)

    def value(self, path: str) -> object:
        """What "@path" stands for in a formula or a macro, or None."""
        if not self.exists:
            return None
        match path.split("."):
            case ["name"]:
                return self.name
            case ["abilities", ability, "dc"]:
                return self.difficulty(ability)
            case ["attributes", "spell", "dc"] | ["attributes", "spelldc"]:
                return self.difficulty(self.spell_ability)
            case ["attributes", "spell", "attack"]:
                return self.proficiency + self.modifier(self.spell_ability)
            case ["skills", skill, "passive"] if skill in SKILLS:
                return self.passive(skill)
            case ["skills", skill, "total"] if skill in SKILLS:
                return self.skill(skill)
            case ["resources", "legact", "label"]:
                return self.legendary_preamble()
        return self._base_value(path)

    def bonus(self, *paths: str) -> int:
        """The sum of the formulas in some fields. One that cannot be worked out is named and left out."""
        total = 0
        for path in paths:
            try:
                total += read_number(self.system.text(path), self._base_value)
            except FormulaError as error:
                self.warnings.append(f"I left out {quoted(str(error))}, in {path}. Add it by hand.")
        return total

    @property
    def spell_ability(self) -> str:
        """The ability that it casts with, or empty text."""
        return self.system.text("attributes.spellcasting")

    def difficulty(self, ability: str) -> int:
        """The DC of its effects that go by an ability."""
        return 8 + self.proficiency + self.modifier(ability) + self.bonus("bonuses.spell.dc")

    def _training(self, path: str) -> int:
        """The share of its proficiency bonus that a field gives: none, half, all or double."""
        if self.system.text(path) == "0.5":
            return self.proficiency // 2
        return self.proficiency * self.system.number(path)

    def save(self, ability: str) -> int:
        """The bonus of a saving throw."""
        bonus = self.bonus(f"abilities.{ability}.bonuses.save", "bonuses.abilities.save")
        return self.modifier(ability) + self._training(f"abilities.{ability}.proficient") + bonus

    def _check(self, ability: str) -> int:
        bonus = self.bonus(f"abilities.{ability}.bonuses.check", "bonuses.abilities.check")
        return self.modifier(ability) + bonus

    def skill(self, key: str) -> int:
        """The bonus of one of SKILLS."""
        ability = self.system.text(f"skills.{key}.ability") or SKILLS[key][1]
        bonus = self.bonus(f"skills.{key}.bonuses.check", "bonuses.abilities.skill")
        return self._check(ability) + self._training(f"skills.{key}.value") + bonus

    def passive(self, key: str) -> int:
        """The passive score of one of SKILLS."""
        return 10 + self.skill(key) + self.bonus(f"skills.{key}.bonuses.passive")

    def initiative(self) -> int:
        """Its bonus to initiative."""
        ability = self.system.text("attributes.init.ability") or "dex"
        return self._check(ability) + self.bonus("attributes.init.bonus")

    def legendary_preamble(self) -> str:
        """The words that come before its legendary actions, or none."""
        uses = self.system.number("resources.legact.max")
        in_lair = f" ({uses + 1} in Lair)" if self.has_more_in_lair else ""
        return f"Legendary Action Uses: {uses}{in_lair}." if uses else ""

    @property
    def has_more_in_lair(self) -> bool:
        """Whether it has one more legendary action and resistance in its lair, as in the 2024 rules."""
        return self.is_2024 and bool(self.system.get("resources.lair.value"))

    def armor_class(self) -> str:
        """The AC line, such as "15 (leather armor, shield)"."""
        stored = self.system.child("attributes.ac")
        method = stored.text("calc") or ("flat" if stored.text("value") else "default")
        if method == "flat":
            return stored.text("flat") or stored.text("value")
        armor = self._worn(BODY_ARMOR)
        shield = self._worn(("shield",))
        worn = [armor.text("name").lower(), shield.text("name").lower()]
        if method == "natural":
            base = stored.number("flat", 10)
            is_plain = self.is_2024 or base == 10 + self.modifier("dex")
            worn[0] = "" if is_plain else "natural armor"
        else:
            base = self._base_armor_class(method, armor)
            if method in _AC_FORMULAS:
                worn[0] = "mage armor" if method == "mage" else ""
        total = base + self._armor_value(shield) + self.bonus("attributes.ac.bonus", "attributes.ac.cover")
        total = max(total, self.bonus("attributes.ac.min"))
        return with_note(str(total), ", ".join(filter(None, worn)))

    def _base_armor_class(self, method: str, armor: Fields) -> int:
        value = self._armor_value(armor) or 10
        dexterity = self.modifier("dex")
        if _armor_type(armor) == "heavy":
            dexterity = 0
        elif armor.system.text("armor.dex"):
            dexterity = min(dexterity, armor.system.number("armor.dex"))
        if method == "default":
            return value + dexterity
        parts = {"attributes.ac.armor": value, "attributes.ac.dex": dexterity}
        formula = _AC_FORMULAS.get(method) or self.system.text("attributes.ac.formula") or method
        try:
            return read_number(formula, lambda path: parts.get(path, self._base_value(path)))
        except FormulaError:
            raise UnreadableError(
                f"I cannot work out its AC from {quoted(formula)}. Give it a flat AC, and export it again."
            ) from None

    def _worn(self, types: tuple[str, ...]) -> Fields:
        """The first equipped piece of one of the types, which is the only one that Foundry counts."""
        for item in self.items:
            if (
                item.text("type") == "equipment"
                and item.system.get("equipped")
                and _armor_type(item) in types
            ):
                return item
        return Fields({})

    def _armor_value(self, item: Fields) -> int:
        magic = item.system.number("armor.magicalBonus") if has_its_magic(item) else 0
        return item.system.number("armor.value") + magic


def has_its_magic(item: Fields) -> bool:
    """Whether an item's magical bonus counts: it is magical, and attuned if it must be."""
    return "mgc" in item.system.texts("properties") and not lacks_attunement(item.system.value)


def _origin(item: Fields) -> str:
    address = item.text("_stats.compendiumSource") or item.text("flags.core.sourceId")
    return (address or item.text("flags.dnd5e.sourceId")).rpartition(".")[2]


def _armor_type(item: Fields) -> str:
    return item.system.text("type.value") or item.system.text("armor.type")


def _rating(text: str) -> Fraction | None:
    """The challenge rating, if it has one."""
    if not text:
        return None
    try:
        rating = float(text.replace(",", ".")) if "/" not in text else float(Fraction(text))
        if 0 <= rating <= _HIGHEST_CR:
            return Fraction(rating).limit_denominator(8)
    except (ValueError, ZeroDivisionError, OverflowError):
        pass
    raise UnreadableError(f"its CR, {quoted(text)}, is not a number from 0 to {_HIGHEST_CR}. Mend it.")


def _changed(old: object, mode: str, value: str) -> object:
    """A field after one change of an effect, or None if the change is not understood."""
    if mode == "override":
        return [value] if isinstance(old, list) else value
    if isinstance(old, list):
        return with_word_added(old, value) if mode == "add" else None
    before, number = as_number(old or 0), as_number(value)
    if before is not None and number is not None:
        results = {"add": before + number, "upgrade": max(before, number), "downgrade": min(before, number)}
        return results.get(mode)
    if mode == "add" and not isinstance(old, int):
        return f"{as_text(old) or 0} + {value}"
    return None
