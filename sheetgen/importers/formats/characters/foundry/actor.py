"""A Foundry character's fields, as its active effects change them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from sheetgen.importers.formats.characters.sheet import Character, Working, check_count
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.fifth_rules import (
    CHANGE_MODES,
    effects_in_force,
    lacks_attunement,
    with_word_added,
)
from sheetgen.importers.formats.foundry.formulas import DiceSum, FormulaError, read_roll
from sheetgen.importers.paths import at, items_at, number_at, text_at
from sheetgen.importers.record import as_number, as_text
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "multiply": lambda old, new: old * new,
    "add": lambda old, new: old + new,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _old, new: new,
}
_ORDER = {mode: 10 * int(number) for number, mode in CHANGE_MODES.items()}
_LONGEST_PASSING_SECONDS = 600
_LARGEST = 9_999
_ABILITY = regex(r"abilities\.([a-z]{3})\.(mod|value)")  # "abilities.dex.mod"


@dataclass(eq=False)
class Change:
    """What an active effect does to one field."""

    source: str
    key: str
    mode: str
    value: str
    priority: int
    is_read: bool = False


def changes_of(effect: object) -> list[Change]:
    """An effect's changes."""
    changes = []
    for change in items_at(effect, "changes") or items_at(effect, "system.changes"):
        mode = text_at(change, "type") or CHANGE_MODES.get(text_at(change, "mode"), "custom")
        priority = number_at(change, "priority") or _ORDER.get(mode, 0)
        source = text_at(effect, "name") or text_at(effect, "label") or "an effect"
        changes.append(Change(source, text_at(change, "key"), mode, text_at(change, "value"), priority))
    return changes


def magic_works(item: object) -> bool:
    """Whether an item is attuned, or needs no attunement."""
    return not lacks_attunement(at(item, "system"))


class CharacterActor:
    """Reads fields by their paths. It remembers which changes were read, so that the others can be named."""

    def __init__(self, export: object, character: Character) -> None:
        self.export = export
        self.character = character
        self.items = items_at(export, "items")
        self.passing: list[Change] = []
        """The changes of effects that end with a fight, which are not made."""
        self.changes: list[Change] = []
        for effect in (each.value for each in effects_in_force(Fields(export))):
            seconds = number_at(effect, "duration.seconds") or 0
            is_brief = 0 < seconds <= _LONGEST_PASSING_SECONDS or text_at(effect, "name") == "Rage"
            if is_brief or at(effect, "duration.rounds") or at(effect, "duration.turns"):
                self.passing += changes_of(effect)
            else:
                self.changes += changes_of(effect)
        check_count(len(self.changes), "changes by effects")
        self._by_key = defaultdict(list)
        for change in sorted(self.changes, key=lambda change: change.priority):
            self._by_key[change.key].append(change)

    def of_type(self, type_: str) -> list[object]:
        """Its items of a type, such as "weapon"."""
        return [item for item in self.items if at(item, "type") == type_]

    def text(self, path: str) -> str:
        """A field that an effect can only replace, such as a choice or a flag."""
        text = text_at(self.export, path)
        for change in self._by_key[path]:
            if change.mode == "override" or path.startswith("flags."):
                text, change.is_read = change.value, True
        return "" if text == "false" else text

    def number(self, path: str) -> int | None:
        """A field that holds a number."""
        number = number_at(self.export, path)
        for change in self._by_key[path]:
            amount = self.constant(change.value)
            if amount is not None and change.mode in _OPERATIONS:
                number, change.is_read = _OPERATIONS[change.mode](number or 0, amount), True
        return number

    def words(self, path: str) -> list[str]:
        """A field that holds a set of words."""
        words = [as_text(word) for word in items_at(self.export, path)]
        for change in self._by_key[path]:
            if change.mode == "add":
                words = with_word_added(words, change.value)
                change.is_read = True
        return words

    def terms(self, path: str, number: str) -> Working:
        """The parts of a bonus, by source. `number` names what it goes to, in a warning."""
        terms = [("bonus", self.bonus_in(text_at(self.export, path), number))]
        for change in self._by_key[path]:
            amount = self.constant(change.value)
            if amount is not None and change.mode in ("add", "override"):
                terms = [*(terms if change.mode == "add" else []), (change.source, amount)]
                change.is_read = True
        return terms

    def bonus(self, number: str, *paths: str) -> int:
        """The sum of the bonuses at paths under `system`."""
        return sum(amount for path in paths for _, amount in self.terms(f"system.{path}", number))

    def bonus_in(self, formula: str, number: str) -> int:
        """What a formula comes to, or 0 and a warning."""
        amount = self.constant(formula)
        if amount is None:
            self.character.doubt(number, f"the formula {quoted(formula)}")
        return amount or 0

    def constant(self, formula: str, own: dict[str, int] | None = None) -> int | None:
        """What a formula with no dice comes to, or None."""
        found = self.roll(formula, own)
        return found.average if found and not found.dice else None

    def roll(self, formula: str, own: dict[str, int] | None = None) -> DiceSum | None:
        """A formula's dice and bonus, or None. `own` has references that only it may make, such as "mod"."""
        try:
            roll = read_roll(formula, lambda name: own[name] if own and name in own else self._look_up(name))
        except FormulaError:
            return None
        is_sound = abs(roll.average) <= _LARGEST and all(count >= 0 for count, _ in roll.dice)
        return roll if is_sound else None

    def _look_up(self, name: str) -> str | None:
        character = self.character
        if (found := _ABILITY.fullmatch(name)) and found[1] in character.scores:
            return str(character.modifier(found[1]) if found[2] == "mod" else character.scores[found[1]])
        if name in ("prof", "attributes.prof"):
            return str(character.proficiency)
        if name == "details.level":
            return str(character.level)
        for class_ in self.of_type("class"):
            identifier, level = text_at(class_, "system.identifier"), number_at(class_, "system.levels") or 0
            if name == f"classes.{identifier}.levels":
                return str(level)
            if name.startswith(f"scale.{identifier}."):
                return _scale_value(class_, name.removeprefix(f"scale.{identifier}."), level)
        return None


def _scale_value(class_: object, identifier: str, level: int) -> str | None:
    """A number or a die of a class's table, such as a monk's die."""
    for column in items_at(class_, "system.advancement"):
        if text_at(column, "configuration.identifier") != identifier:
            continue
        for reached in range(level, 0, -1):
            if row := at(column, f"configuration.scale.{reached}"):
                faces = number_at(row, "faces")
                return f"{number_at(row, 'number') or 1}d{faces}" if faces else text_at(row, "value")
    return None


def enchanted(item: object, character: Character) -> tuple[str, int]:
    """An item's name and its magical bonus, with its enchantments."""
    name = text_at(item, "name")
    plus = number_at(item, "system.magicalBonus") or number_at(item, "system.armor.magicalBonus") or 0
    if "mgc" not in items_at(item, "system.properties"):
        plus = 0
    for effect in items_at(item, "effects"):
        if at(effect, "type") != "enchantment" or at(effect, "disabled") or not at(effect, "origin"):
            continue
        for change in changes_of(effect):
            amount = as_number(change.value)
            if change.key.endswith("magicalBonus") and amount is not None and change.mode in _OPERATIONS:
                plus = _OPERATIONS[change.mode](plus, amount)
            elif change.key.startswith("system.armor"):
                character.doubt("AC", f"an enchantment on {quoted(name)}")
            elif any(word in change.key for word in ("damage", "attack", "magicalBonus")):
                character.doubt("offense", f"an enchantment on {quoted(name)}")
    return name, plus if magic_works(item) else 0
