"""A row whose columns are named as our keys, for any system."""

from typing import Any, NamedTuple

import tomli
from pydantic import BaseModel

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth, pathfinder
from sheetgen.importers.editions.phrases import hit_points, with_note
from sheetgen.importers.formats.spreadsheet import cells
from sheetgen.importers.formats.spreadsheet.header import CellDestination, column_of, exact_column_of
from sheetgen.importers.formats.spreadsheet.spellings import standard_title
from sheetgen.importers.formats.text.features import split_fifth_features, split_special_abilities
from sheetgen.importers.formats.text.lines import read_lines
from sheetgen.importers.formats.text.wrapping import Wrapping
from sheetgen.importers.markup import one_line, paragraphs
from sheetgen.importers.record import as_bonus, check_bounds
from sheetgen.regexes import regex
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.source.fields import loose_form
from sheetgen.source.keys import is_users_own, model_keys
from sheetgen.source.tree import holds_list, inner_model
from sheetgen.systems.d20.vocabulary import LINE_KINDS
from sheetgen.systems.entries import Feature
from sheetgen.systems.kinds import model_of

# A sheet that names no system is read as these are.
_D20_SYSTEMS = ("", "pathfinder", "5e")
_KIND_PARTS = ("size", "type", "subtype", "alignment")
# Columns that are no key, but part of one: the name of each part, by its standard title in loose form.
_PARTS_OF_KEYS = {part: part for part in _KIND_PARTS} | {
    "hitdice": "hit dice",
    "acnote": "ac note",
    "touch": "touch",
    "flatfooted": "flat-footed",
}
_PARTS_OF_ATTACK = {
    "attack": "name",
    "attacks": "name",
    "weapon": "name",
    "tohit": "bonus",
    "attackname": "name",
    "damage": "damage",
    "attackdamage": "damage",
    "damagetype": "type",
}
_PROSE_KEYS = ("notes", "description", "license")
_PATHFINDER_LABELS = {"saves": "Saves", "resistances": "Resist", "immunities": "Immune"}
_BOOLEANS = {"true": True, "false": False}

# The "(Ex)" of "Slick (Ex) It slips."
_ABILITY_TYPE = regex(r"\((?:Ex|Su|Sp)\)")


class ColumnValue(NamedTuple):
    """A cell that is not empty, with the title of its column."""

    title: str
    text: str


def read(row: list[ColumnValue], system: str) -> ImportedCreature:
    """The creature of one row. A column that is none of the system's keys goes under `stats`."""
    check_bounds([cell.text for cell in row])
    if system in _D20_SYSTEMS:
        row = _with_attack_line(row)
    creature = ImportedCreature(system, "")
    model = model_of("creature", system)
    # The tables of lists such as `attack`, by key and number. Their values are any that TOML has.
    tables: dict[tuple[str, str], dict[str, Any]] = {}
    parts: dict[str, ColumnValue] = {}
    for (title, text), column in zip(row, _columns(row, system), strict=True):
        part = _PARTS_OF_KEYS.get(loose_form(standard_title(title)))
        if is_users_own(title):
            creature.keys[title] = text
        elif column is None and part and part not in parts:
            parts[part] = ColumnValue(title, text)
        elif column is None:
            creature.put_stat(title, text)
        elif column.key == "stats":
            creature.put_stat(column.inner or title, text)
        elif not column.inner:
            _put_key(creature, model, column.key, text)
        elif holds_list(model, column.key):
            place = (column.key, column.number)
            if place not in tables:
                tables[place] = {}
                creature.features.setdefault(column.key, []).append(tables[place])
            tables[place][column.inner] = _inner_value(model, column, text)
        else:
            creature.put_in_table(column.key, column.inner, text)
    _put_parts(creature, model, parts)
    return creature


def _columns(row: list[ColumnValue], system: str) -> list[CellDestination | None]:
    """Where each cell goes. Beside a column "HP", a column "Max HP" is something else, and has no key."""
    exact = [exact_column_of(cell.title, system) for cell in row]
    taken = set(exact)
    columns = []
    for cell, column in zip(row, exact, strict=True):
        meant = column_of(cell.title, system)
        columns.append(column if meant in taken else meant)
        taken.add(meant)
    return columns


def _with_attack_line(row: list[ColumnValue]) -> list[ColumnValue]:
    """The row with a `melee` line in place of its columns Attack, To Hit and Damage.

    Without both of the other two, Attack is taken to be the whole printed line.
    """
    parts: dict[str, ColumnValue] = {}
    for cell in row:
        title = loose_form(standard_title(cell.title))
        if title == "melee":
            return row
        if title in _PARTS_OF_ATTACK:
            parts[_PARTS_OF_ATTACK[title]] = cell
    if "name" not in parts or _toml_value(parts["name"].text) is not None:
        return row

    has_numbers = "bonus" in parts and "damage" in parts
    if standard_title(parts["name"].title) == "attack name":
        # With "Attack Damage", these are the keys of an `attack` table.
        is_table = "damage" in parts and standard_title(parts["damage"].title) == "attack damage"
        if is_table or not has_numbers:
            return row

    line = parts["name"].text
    used = [parts["name"]]
    if has_numbers:
        damage = " ".join(parts[part].text for part in ("damage", "type") if part in parts)
        line += f" {as_bonus(parts['bonus'].text)} ({damage})"
        used = list(parts.values())
    others = [cell for cell in row if cell not in used]
    return [*others, ColumnValue("melee", line)]


def _put_parts(creature: ImportedCreature, model: type[BaseModel], parts: dict[str, ColumnValue]) -> None:
    """Completes `ac` and `hp`, and makes `kind` of size, type and alignment. What is left goes to `stats`."""
    if str(creature.keys.get("ac")).isdecimal():
        creature.keys["ac"] = _armor_class(str(creature.keys["ac"]), parts)
    hp_has_dice = "(" in str(creature.keys.get("hp"))
    if "hit dice" in parts and "hp" in model_keys(model) and not hp_has_dice:
        total = str(creature.keys.pop("hp", ""))
        creature.put("hp", hit_points(total, parts.pop("hit dice").text))
    if "kind" not in creature.keys:
        missing = ColumnValue("", "")
        size, creature_type, subtype, alignment = (parts.pop(part, missing).text for part in _KIND_PARTS)
        fifth.put_kind(creature, size, creature_type, subtype, alignment)
    for title, text in parts.values():
        creature.put_stat(title, text)


def _armor_class(total: str, parts: dict[str, ColumnValue]) -> str:
    """Such as "17, touch 12 (natural armor)". It takes what it uses out of the parts."""
    for part in ("touch", "flat-footed"):
        if part in parts and parts[part].text.isdecimal():
            total += f", {part} {parts.pop(part).text}"
    if "ac note" in parts:
        return with_note(total, one_line(parts.pop("ac note").text))
    return total


def _put_key(creature: ImportedCreature, model: type[BaseModel], key: str, text: str) -> None:
    """Takes a cell that holds the whole value of a key."""
    table = inner_model(model, key)
    if key == "name":
        creature.name = creature.name or text
    elif key == "image":
        creature.dropped.add("image")
    elif key in _PROSE_KEYS:
        creature.put_prose(key, text)
    elif (value := _toml_value(text)) is not None:
        creature.keys[key] = value
    elif table and issubclass(table, Feature):
        _put_features(creature, key, text)
    elif creature.system in _D20_SYSTEMS and key in ("saves", "abilities", *fifth.DEFENSE_KEYS):
        _put_printed_line(creature, key, text)
    elif key in LINE_KINDS:
        creature.put(key, text)
    elif key == "cr":
        creature.keys[key] = _value(model, key, cells.rating(text))
    else:
        creature.keys[key] = _value(model, key, text)


def _put_features(creature: ImportedCreature, key: str, text: str) -> None:
    """Takes a cell with any number of traits or actions, in the wording of either d20 game."""
    lines = read_lines(text)
    split = split_special_abilities if _ABILITY_TYPE.search(text) else split_fifth_features
    for name, feature_text in split(lines, Wrapping(lines)):
        creature.add_feature(key, name, feature_text)


def _put_printed_line(creature: ImportedCreature, key: str, text: str) -> None:
    """Takes a cell with ability scores, saves or damage types as a d20 book prints them."""
    if key == "abilities":
        pathfinder.put(creature, "Abilities", text)
    elif creature.system != "5e" and key in _PATHFINDER_LABELS:
        pathfinder.put(creature, _PATHFINDER_LABELS[key], text)
    elif key == "saves":
        fifth.put_saves(creature, text)
    else:
        fifth.put_damage_types(creature, key, text)


def _inner_value(model: type[BaseModel], column: CellDestination, text: str) -> object:
    """The value of a cell that goes in one table of a list, such as "Attack 2 Damage"."""
    if column.inner == "text":
        return paragraphs(text)
    return _value(inner_model(model, column.key), column.inner, text)


def _value(model: type[BaseModel] | None, key: str, text: str) -> object:
    """A cell as the kind of value that the model's key takes. Numbers stay as text until later."""
    if (value := _toml_value(text)) is not None:
        return value
    if model and holds_list(model, key) and not inner_model(model, key):
        with_commas = text.replace(";", ",").replace("\n", ",")
        return split_outside_brackets(",", one_line(with_commas))
    return _BOOLEANS.get(text.lower(), one_line(text))


def _toml_value(text: str) -> object:
    """The list or table in a cell that has one as TOML writes it, or else None."""
    if not text.startswith(("[", "{")):
        return None
    try:
        value = tomli.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return None
    check_bounds(value)
    return value
