"""Checks a creature against the text that it was read from, so that no value is misplaced in silence."""

import re
from collections.abc import Sequence

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.formats.text import labels
from sheetgen.importers.formats.text.lines import Line
from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.source.brackets import mask_brackets

# Where the value of each label that the charts depend on belongs.
_KEYS = {
    "AC": "ac",
    "hp": "hp",
    "Str": "abilities",
    "Saving Throws": "saves",
    "Fort": "saves",
    "Melee": "melee",
    "Ranged": "ranged",
    "Damage Resistances": "resistances",
    "Damage Vulnerabilities": "vulnerabilities",
}
_ONE_LINE_KEYS = ("kind", "cr", "ac", "hp", "initiative", "dr", "melee", "ranged")
_ONE_LINE_STATS = ("Speed", "Skills", "Senses", "Languages", "Condition Immunities", "Feats", "CMD")
_SIZES_OF_TABLES = {"5e": {"abilities": 6}, "pathfinder": {"abilities": 6, "saves": 3}}
# "Melee bite +4 (1d6)", "+4 to hit" or "Keen Smell. The wolf has"
_RULES_TEXT = regex(r"\bMelee\b.{0,40}[+-][0-9]|[0-9] to hit|[a-z]{3}\. [A-Z][a-z]* [a-z]+ [a-z]")
# "Runner (Ex) The"
_SPECIAL_ABILITY = regex(r"\b\w++ \((?:Ex|Su|Sp)\) [A-Z]")
# "$[hp]"
_VARIABLE = regex(r"\$\[[^\[\]]{1,80}\]")
# "| Club | 1d6 |"
_ROW_OF_ATTACK = regex(r"^- [A-Za-z][^|\n]*\|.*[0-9]d[0-9]", re.M)


def warn_of_doubts(creature: ImportedCreature, body: Sequence[Line]) -> None:
    """Adds a warning to the creature for each sign that its block was not understood."""
    _check_values(creature)
    _check_labels(creature, body)
    for table, size in _SIZES_OF_TABLES[creature.system].items():
        if 0 < len(creature.tables.get(table, {})) < size and table.title() in creature.stats:
            creature.warnings.append(f"only some of its {table} were read. The rest are kept under stats.")
    for line in body:
        if variable := _VARIABLE.search(line.plain):
            creature.warnings.append(f"the variable {quoted(variable[0])} has no value. Type the value.")
            break
    for number, feature in enumerate(creature.features.get("action", [])):
        _check_action(creature, number, feature)


def _check_values(creature: ImportedCreature) -> None:
    """Warns of a value of one line that holds another statistic, or rules."""
    values = {key: str(creature.keys.get(key, "")) for key in _ONE_LINE_KEYS}
    values |= {key: ", ".join(items) for key, items in creature.lists.items()}
    for table in creature.tables.values():
        values |= table
    values |= {key: creature.stats.get(key, "") for key in _ONE_LINE_STATS}
    finder = labels.FINDERS[creature.system]
    for key, value in values.items():
        text = mask_brackets(value)
        if key in ("melee", "ranged"):
            # In "flail +9 (1d8) and Melee spikes +4 (1d6)", the line goes on under its own label.
            for joiner in ("and", "or", ","):
                text = text.replace(f"{joiner} {key.title()} ", f"{joiner} {key} ")
        found = _RULES_TEXT.search(text) or _SPECIAL_ABILITY.search(value)
        for label in finder.pattern.finditer(text):
            name = finder.label_of(label).name
            if name in _KEYS and name.lower() != key and label[0][0].isupper() and key != "ac":
                found = label
        if found:
            words = quoted(value[found.start() :][:30])
            creature.warned_keys.add((key,))
            creature.warnings.append(
                f"its {quoted(key)} seems to run on into other text, near {words}. Start a new line there."
            )


def _check_labels(creature: ImportedCreature, body: Sequence[Line]) -> None:
    """Warns of a label in the text whose key has no value."""
    finder = labels.FINDERS[creature.system]
    filled = {*creature.keys, *creature.tables, *creature.lists}
    if "Abilities" in creature.stats:
        filled.add("abilities")
    text = "\n".join(line.plain for line in body)
    for found in finder.pattern.finditer(text):
        label = finder.label_of(found)
        if label.part == labels.PROSE or label.name == "Base Statistics":
            break
        key = _KEYS.get(label.name)
        value = text[found.end() : found.end() + 8].lstrip(": ").lower()
        if key and key not in filled and not value.startswith(("—", "–", "-", "none", "n/a")):
            filled.add(key)
            creature.warnings.append(
                f"{quoted(' '.join(found[0].split()))} was not read as a statistic, and is kept as text. "
                "Put it on a line of its own, among the other statistics."
            )


def _check_action(creature: ImportedCreature, number: int, feature: dict[str, str]) -> None:
    text = feature.get("text", "")
    if "name" not in feature and _ROW_OF_ATTACK.search(text):
        creature.warned_keys.add(("action", number))
        creature.warnings.append(
            "a table among its actions was not read as attacks. Give each row a name, a bonus and damage."
        )
