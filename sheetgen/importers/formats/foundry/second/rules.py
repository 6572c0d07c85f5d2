"""The rule elements of pf2e's items, as they stand for an unhurt actor with every switch at its default."""

import re

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import join_filled, with_note
from sheetgen.importers.formats.foundry.fields import Fields
from sheetgen.importers.formats.foundry.formulas import COMPARISONS, FormulaError, read_number
from sheetgen.importers.formats.foundry.second.common import words
from sheetgen.importers.record import as_list, as_number
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_CHOICE = regex(r"\{item\|flags\.\w+\.rulesSelections\.(\w+)\}")  # "{item|flags.pf2e.rulesSelections.skill}"
_WARD_KEYS = {"Immunity": "immunities", "Weakness": "weaknesses", "Resistance": "resistances"}


class Rules:
    """The rules of an actor's items."""

    def __init__(self, items: list[Fields], level: int, options: set[str]) -> None:
        """`options` are what is true of the actor, such as "class:cleric"."""
        self._numbers = {"hp-percent": 100, "self:level": level}
        self._values = {"actor.level": level, "actor.system.details.level.value": level}
        self._rules = [(item, rule) for item in items for rule in item.system.children("rules")]
        self._options = set(options)
        for _, rule in self.in_force("RollOption"):
            if rule.get("value") is True or (rule.get("value") is None and not rule.get("toggleable")):
                self._options.add(rule.text("option"))

    def in_force(self, *keys: str) -> list[tuple[Fields, Fields]]:
        """The rules of these kinds whose conditions hold, each after its item."""
        return [
            (item, rule)
            for item, rule in self._rules
            if rule.text("key").rpartition(".")[2] in keys
            and not rule.get("ignored")
            and self.holds(rule.get("predicate"), item, set())
        ]

    def holds(self, predicate: object, item: Fields, more: set[str]) -> bool:
        """Whether a predicate is true, with `more` options. What it asks of a roll or a target is not."""
        if isinstance(predicate, str):
            option = with_choices(predicate, item)
            return option in self._options or option in more
        if isinstance(predicate, list):
            return all(self.holds(each, item, more) for each in predicate)
        if not isinstance(predicate, dict):
            return predicate is None
        return all(self._test(key, as_list(terms), item, more) for key, terms in predicate.items())

    def _test(self, key: str, terms: list[object], item: Fields, more: set[str]) -> bool:
        if key in COMPARISONS:
            numbers = [self._numbers.get(str(term), as_number(term)) for term in terms]
            known = [number for number in numbers if number is not None]
            return len(known) == len(terms) == 2 and bool(COMPARISONS[key](*known))
        truths = [self.holds(term, item, more) for term in terms]
        answers = {"and": all(truths), "all": all(truths), "nand": not all(truths), "or": any(truths)}
        answers |= {"any": any(truths) or not truths, "not": not any(truths), "nor": not any(truths)}
        return answers.get(key, False)

    def amount(self, rule: Fields) -> int | None:
        """A rule's value, or None if it is a formula that cannot be worked out."""
        if not isinstance(rule.get("value"), str | int):
            return None
        try:
            return read_number(rule.text("value"), self._values.get)
        except FormulaError:
            return None

    def put_wards(self, entry: ImportedCreature) -> None:
        """Adds the wards that rules give, and removes those that they take away."""
        for item, rule in self.in_force(*_WARD_KEYS):
            key = _WARD_KEYS[rule.text("key").rpartition(".")[2]]
            amount = self.amount(rule)
            for kind in (with_choices(each, item) for each in rule.texts("type")):
                wards = entry.lists.get(key, [])
                same = [
                    ward for ward in wards if ward.partition(" (")[0].rstrip("0123456789 ") == words(kind)
                ]
                if rule.text("mode") == "remove":
                    entry.lists[key] = [ward for ward in wards if ward not in same]
                elif "{" in kind or kind == "custom" or (amount is None and key != "immunities"):
                    entry.warnings.append(
                        f"I cannot work out the {key} that {quoted(item.text('name'))} gives. Type them in."
                    )
                elif (ward := ward_text(Fields(rule.value | {"type": kind, "value": amount}))) not in same:
                    entry.add_to_list(key, ward)
        entry.lists = {key: listed for key, listed in entry.lists.items() if listed}


def with_choices(text: str, item: Fields) -> str:
    """A rule's text, with what was chosen for its item in the place of each reference to that."""

    def chosen(found: re.Match[str]) -> str:
        for rule in item.system.children("rules"):
            if rule.text("flag") == found[1] and rule.text("selection"):
                return rule.text("selection")
        return item.text(f"flags.pf2e.rulesSelections.{found[1]}") or found[0]

    return _CHOICE.sub(chosen, text)


def ward_text(ward: Fields) -> str:
    """Such as "all damage 5 (except force or ghost touch; double vs. non-magical)"."""
    notes = []
    if exceptions := _either(ward, "exceptions"):
        notes.append(exceptions if exceptions.startswith(("except", "(")) else f"except {exceptions}")
    if doubled := _either(ward, "doubleVs"):
        notes.append(f"double resistance vs. {doubled}")
    kind = ward.text("type")
    name = "all damage" if kind == "all" else words(kind)
    return with_note(join_filled(" ", [name, ward.text("value")]), "; ".join(notes))


def _either(ward: Fields, key: str) -> str:
    listed = ward.get(key)
    if not isinstance(listed, list):
        return ward.text(key)
    names = [words(each) for each in listed if isinstance(each, str)]
    names += [custom.text("label") for custom in ward.children(key)]
    return " or ".join(names) if len(names) < 3 else f"{', '.join(names[:-1])}, or {names[-1]}"
