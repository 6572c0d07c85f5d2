"""The changes (`_mod`) that a 5etools copy makes to its original. Each is made exactly, or refused."""

import json
import re

from sheetgen import limits
from sheetgen.importers.errors import UnreadableError, UnsupportedError
from sheetgen.importers.record import TOO_LONG, Record, as_list, as_text, check_bounds
from sheetgen.problems import quoted
from sheetgen.regexes import regex

REMEDY = "Export it from 5etools as a whole stat block, or paste its text."

# The fields that a change to "*" is made in.
_TEXT_FIELDS = (
    *("action", "bonus", "reaction", "trait", "legendary", "mythic", "variant", "spellcasting"),
    *("actionHeader", "bonusHeader", "reactionHeader", "legendaryHeader", "mythicHeader"),
)
# Changes to these come last, in this order.
_LATE_FIELDS = ("_", "*")
# The parts of an item that words are replaced in, unless `props` says. None stands for an item of bare text.
_USUAL_PARTS = (None, "entries", "headerEntries", "footerEntries")
# All that a change of each mode may say, beside its mode.
_OPTIONS = {
    "appendArr": {"items"},
    "appendIfNotExistsArr": {"items"},
    "prependArr": {"items"},
    "insertArr": {"items", "index"},
    "removeArr": {"items", "names", "force"},
    "replaceArr": {"items", "replace"},
    "replaceOrAppendArr": {"items", "replace"},
    "replaceTxt": {"replace", "with", "flags", "props", "tagInsensitive"},
    "replaceName": {"replace", "with", "flags", "tagInsensitive"},
}
_MOST_CHANGES = 100
_MOST_ADDED_CHARACTERS = 10 * limits.ENTRY_CHARACTERS
_LONGEST_PATTERN = 1000

# "the goblin", "\bgoblin\b" or "\{@hit 4}". A pattern that repeats or branches could run for ever.
_SIMPLE_PATTERN = regex(r"(?:\\b|\\[^\w\s]|\{(?=@)|[^\\()\[\]{*+?|])+")
_TAG = regex(r"(\{@[^{}]*\})")  # "{@creature goblin}"
_GROUP_REFERENCE = regex(r"\$[0-9&$`'<]")  # The "$&" of "old $&"
_VARIABLE = regex(r"<\$[^$]{1,100}\$>")  # "<$dc__con$>"


def make_changes(thing: dict[str, object], changes_by_field: object) -> None:
    """Changes the fields of a whole copy, without touching the values that it shares with its original."""
    for field, change in _in_order(changes_by_field):
        if variable := _VARIABLE.search(json.dumps(change)):
            raise _refusal(variable[0])
        for key in _TEXT_FIELDS if field == "*" else (field,):
            if change == "remove":
                thing.pop(key, None)
            else:
                thing[key] = _changed(thing.get(key), _checked(change, field))
        check_bounds(thing)


def _in_order(changes_by_field: object) -> list[tuple[str, object]]:
    """Each change, with the field that it is made in."""
    if changes_by_field is None:
        return []
    if not isinstance(changes_by_field, dict):
        raise _refusal("_mod")
    fields = [field for field in changes_by_field if field not in _LATE_FIELDS]
    changes = []
    for field in (*fields, *_LATE_FIELDS):
        for change in as_list(changes_by_field.get(field)):
            if "." in field:
                raise _refusal(field)
            changes.append((field, change))
    if len(changes) > _MOST_CHANGES:
        raise UnreadableError(f"it is a copy with changes over the limit of {_MOST_CHANGES}. {REMEDY}")
    return changes


def _checked(change: object, field: str) -> dict[str, object]:
    """The change, if all that it says is understood."""
    if not isinstance(change, dict):
        raise _refusal(as_text(change))
    mode = as_text(change.get("mode"))
    if mode not in _OPTIONS or field == "_":
        raise _refusal(mode)
    for option in change:
        if option != "mode" and option not in _OPTIONS[mode]:
            raise _refusal(f"{mode} with {option}")
    return change


def _refusal(what: str) -> UnsupportedError:
    return UnsupportedError(f"it is a copy with a change that I cannot make ({quoted(what)}). {REMEDY}")


def _changed(value: object, change: dict[str, object]) -> list[object]:
    """A new list, as the change's mode makes it from a field's items."""
    mode = as_text(change["mode"])
    if isinstance(value, dict):
        raise _refusal(f"{mode} on a field that is no list")
    items = as_list(value)
    new_items = as_list(change.get("items"))
    match mode:
        case "appendArr":
            return items + new_items
        case "appendIfNotExistsArr":
            return items + [item for item in new_items if item not in items]
        case "prependArr":
            return new_items + items
        case "insertArr":
            index = change.get("index", 0)
            if not isinstance(index, int):
                raise _refusal(f"{mode} at {as_text(index)}")
            if index == -1:
                index = len(items)
            return items[:index] + new_items + items[index:]
        case "removeArr":
            return _without(items, change)
        case "replaceArr" | "replaceOrAppendArr":
            place = _place_of(change.get("replace"), items)
            if place is not None:
                return items[:place] + new_items + items[place + 1 :]
            if mode == "replaceArr":
                raise _lacks(change.get("replace"))
            return items + new_items
    replacer = _WordReplacer(change)
    return [replacer.replace_in_item(item) for item in items]


def _without(items: list[object], change: dict[str, object]) -> list[object]:
    """The items, less the first of each name or value that the change gives."""
    removed = as_list(change.get("names", change.get("items")))
    if not removed or len(removed) > _MOST_CHANGES:
        raise _refusal("removeArr")
    kept = list(items)
    for name in removed:
        names = [_name_of(item) for item in kept]
        if name in names:
            del kept[names.index(name)]
        elif not change.get("force"):
            raise _lacks(name)
    return kept


def _lacks(item: object) -> UnreadableError:
    return UnreadableError(
        f"it is a copy that changes {quoted(as_text(item))}, which its original lacks. {REMEDY}"
    )


def _place_of(wanted: object, items: list[object]) -> int | None:
    """The place of the item that is given by its name, as {"index": 2}, or as {"regex": "^Bite"}."""
    names = [_name_of(item) for item in items]
    if not isinstance(wanted, dict):
        return names.index(wanted) if wanted in names else None
    index = wanted.get("index")
    if "regex" in wanted:
        pattern = _pattern(wanted["regex"], wanted.get("flags"))
        for place, name in enumerate(names):
            if isinstance(name, str) and pattern.search(name):
                return place
    elif not isinstance(index, int) or index < 0:
        raise _refusal(f"replace {as_text(wanted)}")
    elif index < len(items):
        return index
    return None


def _name_of(item: object) -> object:
    if isinstance(item, dict):
        return item.get("name", item)
    return item


def _pattern(source: object, flags: object) -> re.Pattern[str]:
    """A JavaScript pattern as one of ours, if it is simple enough to mean the same."""
    is_simple = (
        isinstance(source, str) and len(source) < _LONGEST_PATTERN and _SIMPLE_PATTERN.fullmatch(source)
    )
    if not is_simple or as_text(flags).strip("gi"):
        raise _refusal(f"the pattern /{as_text(source)}/{as_text(flags)}")
    return re.compile(str(source), re.IGNORECASE if "i" in as_text(flags) else re.NOFLAG)


class _WordReplacer:
    """Makes one "replaceTxt" or "replaceName" change, up to a limit on the text that it adds."""

    def __init__(self, change: dict[str, object]) -> None:
        self._old_words = _pattern(change.get("replace"), change.get("flags"))
        self._new_words = str(change.get("with", ""))
        if not isinstance(change.get("with"), str) or _GROUP_REFERENCE.search(self._new_words):
            raise _refusal(f"{change['mode']} with {Record(change).text('with') or 'nothing'}")
        self._is_for_tags_too = bool(change.get("tagInsensitive"))
        self._parts = as_list(change.get("props", list(_USUAL_PARTS)))
        if change["mode"] == "replaceName":
            self._parts = ["name"]
        self._added_characters = 0

    def replace_in_item(self, item: object) -> object:
        """A copy of one item of a field, with the words replaced in the parts that the change is for."""
        if not isinstance(item, dict):
            return self._replace_in(item) if None in self._parts else item
        copy = dict(item)
        for part, value in item.items():
            if part in self._parts:
                copy[part] = self._replace_in(value)
        return copy

    def _replace_in(self, value: object) -> object:
        if isinstance(value, str):
            return self._replace_in_text(value)
        if isinstance(value, list):
            return [self._replace_in(item) for item in value]
        if isinstance(value, dict):
            copy = dict(value)
            for key, inner in value.items():
                if key != "type":
                    copy[key] = self._replace_in(inner)
            return copy
        return value

    def _replace_in_text(self, text: str) -> str:
        self._added_characters += len(self._old_words.findall(text)) * len(self._new_words)
        if self._added_characters > _MOST_ADDED_CHARACTERS:
            raise UnreadableError(TOO_LONG)
        # Splitting keeps the tags, as every second piece.
        pieces = [text] if self._is_for_tags_too else _TAG.split(text)
        for index in range(0, len(pieces), 2):
            pieces[index] = self._old_words.sub(lambda _: self._new_words, pieces[index])
        return "".join(pieces)
