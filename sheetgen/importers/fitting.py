"""An imported creature as keys that its system's model accepts. What does not fit moves to `stats`."""

from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from sheetgen import limits
from sheetgen.importers.creature import SECTIONS, ImportedCreature
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.markup import one_line
from sheetgen.importers.record import TOO_LONG, as_number, as_text
from sheetgen.problems import quoted
from sheetgen.source.fields import loose_form, split_rating
from sheetgen.source.keys import is_users_own, model_keys
from sheetgen.source.tree import inner_model
from sheetgen.systems.entries import Entry
from sheetgen.systems.kinds import model_of

# The order in which keys and stats are written, which is that of a printed stat block.
_FIRST_KEYS = (
    "name",
    "extends",
    "kind",
    "cr",
    "ac",
    "hp",
    "initiative",
    "abilities",
    "saves",
    "dr",
    "vulnerabilities",
    "resistances",
    "immunities",
    "melee",
    "ranged",
    "special_attacks",
)
_LAST_KEYS = ("tags", "notes", "description", "source", "license", "stats", *SECTIONS)
_FIRST_STATS = (
    "Speed",
    "Space",
    "Reach",
    "Aura",
    "Defensive Abilities",
    "SR",
    "Condition Immunities",
    "Senses",
)
_LAST_STATS = (
    "Base Atk",
    "CMB",
    "CMD",
    "Feats",
    "Skills",
    "Racial Modifiers",
    "Languages",
    "SQ",
    "Combat Gear",
    "Gear",
    "Other Gear",
    "Environment",
    "Organization",
    "Treasure",
    "PB",
    "XP",
)
_LONGEST_STAT = 600


def fit_to_model(creature: ImportedCreature) -> tuple[dict[str, object], Entry]:
    """The keys to write, in their order, and the entry that they load as.

    A value that the model refuses moves to the creature's stats, with a warning. Raises UnreadableError.
    """
    name = one_line(creature.name)
    if not name:
        raise UnreadableError("it has no name. Give it one.")
    model = model_of(creature.kind, creature.system)
    if creature.kind == "creature":
        _move_long_stats_to_traits(creature)
    keys = _gather_keys(name, creature, model)
    if _length(keys) + _length(creature.stats) > limits.ENTRY_CHARACTERS:
        raise UnreadableError(TOO_LONG)

    # Each failure takes one value out of the keys, so this ends.
    while True:
        keys["stats"] = _in_order(creature.stats, _FIRST_STATS, _LAST_STATS)
        keys = _in_order(keys, _leading_keys(model), _LAST_KEYS)
        try:
            return keys, _validate(keys, model, creature.system)
        except ValidationError as error:
            _move_to_stats(creature, keys, error, has_stats="stats" in model.model_fields)


def _move_long_stats_to_traits(creature: ImportedCreature) -> None:
    for label, text in list(creature.stats.items()):
        if len(text) > _LONGEST_STAT:
            del creature.stats[label]
            creature.add_feature("trait", label, text)


def _gather_keys(name: str, creature: ImportedCreature, model: type[Entry]) -> dict[str, object]:
    """All of the creature but its stats, as one table."""
    keys: dict[str, object] = {"name": name}
    keys.update(creature.lists)
    keys.update(_convert_numbers(creature.keys))
    for key, table in creature.tables.items():
        table_model = inner_model(model, key) or model
        keys[key] = _in_order(_convert_numbers(table), model_keys(table_model), ())
    for section, features in creature.features.items():
        keys[section] = [_convert_numbers(feature) for feature in features]

    typed_rating = keys.get("cr")
    if isinstance(typed_rating, str):
        rating, note = split_rating(typed_rating)
        if rating is not None:
            keys["cr"] = _convert_number(f"{rating}{note}")
    return keys


def _validate(keys: dict[str, object], model: type[Entry], system: str) -> Entry:
    values = {key: value for key, value in keys.items() if not is_users_own(key)}
    values["system"] = system or None
    return model.model_validate(values)


def _leading_keys(model: type[Entry]) -> tuple[str, ...]:
    """The keys of a d20 stat block in their printed order, then the model's others."""
    others = [key for key in model_keys(model) if key not in _FIRST_KEYS + _LAST_KEYS]
    return (*_FIRST_KEYS, *others)


def _in_order(table: Mapping[str, object], first: Sequence[str], last: Sequence[str]) -> dict[str, object]:
    """The table with some keys first, some last, and the rest as they were. Empty tables are left out."""
    ranks = {}
    for rank, key in enumerate(first, -len(first)):
        ranks[loose_form(key)] = rank
    for rank, key in enumerate(last, 1):
        ranks[loose_form(key)] = rank
    keys = sorted(table, key=lambda key: ranks.get(loose_form(key), 0))
    return {key: table[key] for key in keys if table[key] != {}}


def _move_to_stats(
    creature: ImportedCreature, keys: dict[str, object], error: ValidationError, *, has_stats: bool
) -> None:
    """Takes the first refused value out of the keys, and keeps it in the stats, or else in the notes."""
    details = error.errors()[0]
    place = details["loc"]
    if details["type"] == "value_error":
        reason = str(details["ctx"]["error"])
    else:
        reason = "is not in the form that this key takes."
    if not place:
        raise UnreadableError(reason)
    if place[0] not in keys or place[0] in ("name", "stats", "notes"):
        raise UnreadableError(f"{quoted('.'.join(map(str, place)))} {reason}")

    key = str(place[0])
    value = keys[key]
    if len(place) > 1 and isinstance(value, dict) and place[1] in value:
        key = f"{key}.{place[1]}"
        value = value.pop(place[1])
    else:
        del keys[key]
    label = key.replace("_", " ").replace(".", " ").capitalize()
    if has_stats:
        creature.put_stat(label, _as_stat_text(value))
    else:
        keys["notes"] = f"{keys.get('notes', '')}\n\n**{label}** {_as_stat_text(value)}".strip()
    home = "stats" if has_stats else "notes"
    creature.warnings.append(f"{quoted(key)} {reason.rstrip('.')}. It is kept under {home}, as text.")


def _as_stat_text(value: object) -> str:
    """As `as_text`, but a feature in a list keeps its text as well as its name."""
    if not isinstance(value, list):
        return as_text(value)
    items: list[object] = []
    for item in value:
        if isinstance(item, dict):
            items.append(list(item.values()))
        else:
            items.append(item)
    return as_text(items)


def _convert_numbers(table: Mapping[str, object]) -> dict[str, object]:
    """The table with "12" as 12, except in names and prose."""
    converted = dict(table)
    for key, value in table.items():
        if key not in ("name", "text"):
            converted[key] = _convert_number(value)
    return converted


def _convert_number(value: object) -> object:
    if isinstance(value, str):
        number = as_number(value)
        if number is not None:
            return number
    return value


def _length(value: object) -> int:
    """How many characters a value has in all."""
    if isinstance(value, dict):
        return sum(map(len, value)) + sum(map(_length, value.values()))
    if isinstance(value, list):
        return sum(map(_length, value))
    return len(str(value))
