"""What to type in place of a key, a heading or a variant's name that is not known."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from sheetgen.problems import quoted, series, suggestion
from sheetgen.regexes import regex
from sheetgen.source.fields import Model
from sheetgen.source.folding import fold_name
from sheetgen.source.keys import canonical_key, model_keys
from sheetgen.source.tree import Node, Place, holds_table, table_with
from sheetgen.systems.contract import Preset
from sheetgen.systems.kinds import KINDS, RULES, model_of
from sheetgen.systems.registry import SYSTEMS

CLOSE_HEADING = 0.7
"""How alike two top-level keys must be for one to be suggested."""

_MOST_KEYS_COMPARED = 100
_LONGEST_VALUE_SHOWN = 80
# "speed" or "condition_immunities"
_PLAIN_KEY = regex(r"[A-Za-z][A-Za-z0-9_ -]{0,39}")
# "wolf" and "elite", of "wolf (elite)"
_WORD = regex(r"\w+")
# "npc" or "enemies"
_WORD_FOR_CREATURES = regex(r"(?:npc|foe|beast|mob|villain|statblock)s?|enem(?:y|ies)|boss(?:es)?")
# "players" or "party"
_WORD_FOR_CHARACTERS = regex(r"players?|party|heroe?s?")


def advice_on_key(kind: str, model: type[Model], entry: Node, typed: str) -> str:
    """Sentences to follow "unknown key": the table or the game that has such a key, if any does."""
    found = table_with(typed, model)
    if found:
        table, key = found
        return f" It goes in a table: {table} = {{ {key} = ... }}."
    if kind not in ("creature", "pc"):
        return ""
    for system in SYSTEMS.values():
        if model is system.creature:
            for preset in system.presets:
                if preset.keys.get("template") == typed.casefold():
                    return f' To apply that template, write template = "{preset.name}".'
    keys = _keys_beside(entry.place_of((typed,)))
    advice = ""
    if "stats" in model_keys(model):
        advice += _as_a_stat(model, keys, typed)
    systems = []
    for name in SYSTEMS:
        other = model_of(kind, name)
        if canonical_key(typed, other) and _keys_known(other, keys) >= _keys_known(model, keys):
            systems.append(name)
    if systems:
        advice += f' It is a key in {" and ".join(systems)}: if that is the game, mend "system".'
    return advice


def _keys_beside(place: Place) -> Mapping[str, object]:
    """The table in which a key is typed. It may be a parent's, and then all its heirs get the same advice."""
    table: Any = place.file.data
    for step in place.key[:-1]:
        table = table[step]
    return table if isinstance(table, dict) else {}


def _keys_known(model: type[Model], keys: Iterable[str]) -> int:
    return sum(1 for key in islice(keys, _MOST_KEYS_COMPARED) if canonical_key(key, model))


def _as_a_stat(model: type[Model], keys: Mapping[str, object], typed: str) -> str:
    """The line to type. A dotted key works anywhere among an entry's keys, unless it has "stats" already."""
    label = "Label"
    if _PLAIN_KEY.fullmatch(typed):
        label = " ".join(word[:1].upper() + word[1:] for word in typed.replace("_", " ").split())
    value = keys.get(typed)
    shown = _as_typed(value) if isinstance(value, str | int) else ""
    if not shown or len(shown) > _LONGEST_VALUE_SHOWN:
        shown = '"..."'
    line = f"{quoted(label) if ' ' in label else label} = {shown}"
    if any(canonical_key(key, model) == "stats" for key in islice(keys, _MOST_KEYS_COMPARED)):
        return f' To print it as it is, move it into this entry\'s "stats", as {line}.'
    return f" To print it as it is, write stats.{line} in its place."


def unknown_heading(typed: str, is_list: bool) -> str:
    """The message for a table at the top of a file, such as [[vehicle]], that is no kind of entry."""
    word = typed.casefold()
    if not is_list and word in RULES:
        return f"{quoted(typed)} is a table of house rules. Write its heading as [rules.{word}]."
    unknown = f"{quoted(typed)} is not a kind of entry."
    if _WORD_FOR_CREATURES.fullmatch(word):
        return f"{unknown} Write [[creature]]."
    if _WORD_FOR_CHARACTERS.fullmatch(word):
        return f"{unknown} Write [[pc]] for each character."
    path = _path_of_part(typed)
    if path:
        heading = f"[[{path}]]" if is_list else f"[{path}]"
        return f"{unknown} It is part of one: write its heading as {heading}."
    close = suggestion(typed, (*KINDS, "rules", "print"), CLOSE_HEADING)
    if close:
        return unknown + close
    return (
        f"{unknown} The kinds are {', '.join(KINDS)}. For plain text, use a note. "
        f"To keep this unprinted, call it {quoted(f'x-{typed}')}."
    )


def _path_of_part(typed: str) -> str:
    """Such as "creature.trait", if some kind of entry has a table of that name."""
    for kind in KINDS:
        for system in SYSTEMS:
            model = model_of(kind, system)
            key = canonical_key(typed, model)
            if key and holds_table(model, key):
                return f"{kind}.{key}"
    return ""


def possible_bases(name: str, system: str | None) -> dict[str, Preset]:
    """What a name may be a variant of, and which: "wolf" and elite, for "Elite Wolf" or "Wolf (elite)"."""
    words = _words(name)
    bases = {}
    for preset in SYSTEMS[system].presets if system in SYSTEMS else ():
        for rest in (words.removeprefix(f"{preset.name} "), words.removesuffix(f" {preset.name}")):
            if rest != words:
                bases[rest] = preset
    return bases


def advice_on_variant(name: str, system: str | None, creatures: Iterable[str]) -> str:
    """How to make the variant that a name means, if it is one of any of these creatures."""
    bases = possible_bases(name, system)
    for creature in creatures:
        if preset := bases.get(_words(creature)):
            keys = {"name": name, "extends": creature, **preset.keys}
            lines = [f"{key} = {_as_typed(value)}" for key, value in keys.items()]
            return f" To make it, add a [[creature]] with {series(lines)}."
    return ""


def _words(name: str) -> str:
    return " ".join(_WORD.findall(fold_name(name)))


def _as_typed(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_as_typed(each)}" for key, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
