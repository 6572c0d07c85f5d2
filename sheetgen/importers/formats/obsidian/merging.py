"""Blocks laid over each other, as the plugin does it: `actions` replaces by name, and `actions+` adds."""

from dataclasses import dataclass, field

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.obsidian import statblock
from sheetgen.importers.formats.obsidian.values import pairs
from sheetgen.importers.originals import KnownCreature, name_key
from sheetgen.importers.record import Record, as_list, as_number, as_text, check_bounds, read_record
from sheetgen.problems import quoted
from sheetgen.source.brackets import split_outside_brackets
from sheetgen.source.fields import loose_form

Fields = dict[str, object]

BASE_FIELDS = ("extends", "note", "creature", "monster")
"""The fields that name what a block builds on. Where several are given, the later ones win."""

# In loose form, the lists in which an item replaces only the inherited one of its name.
_FEATURE_LISTS = (
    *("traits", "actions", "bonusactions", "reactions", "legendaryactions", "mythicactions", "lairactions"),
    "specialabilities",
)
_NAMED_LISTS = (*_FEATURE_LISTS, "regionaleffects", "tactics", "ecology")
# Our `extends` merges these key by key.
_TABLES = ("saves",)
_HIT_POINT_FIELDS = ("hp", "hitdice", "hd")
_KIND_FIELDS = ("size", "type", "subtype", "alignment")


@dataclass
class Merged:
    """The fields of several blocks, each laid over those before it."""

    parent: KnownCreature | None
    """The creature in TOML that lies under them all, if any."""
    fields: Fields = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    _removed: list[str] = field(default_factory=list)
    """The features of the parent that are taken away."""
    _spellings: dict[str, str] = field(default_factory=dict)

    def add(self, block: Fields) -> None:
        """Takes away what the block removes, then sets its plain fields, then adds what it adds."""
        by_sign: dict[str, Fields] = {"-": {}, "": {}, "+": {}}
        for typed, value in block.items():
            sign = str(typed)[-1:] if str(typed).endswith(("+", "-")) else ""
            key = str(typed).removesuffix(sign)
            if loose_form(key) not in BASE_FIELDS:
                by_sign[sign][self._spellings.setdefault(loose_form(key), key)] = value

        not_inherited = []
        for key, value in by_sign["-"].items():
            for name in map(_name_of, _items(value)):
                if not self._remove(key, name):
                    not_inherited.append((key, name))
        self._set(by_sign[""])
        for key, name in not_inherited:
            if not self._remove(key, name):
                self.warnings.append(
                    f"it removes {quoted(name)} from {quoted(key)}, which has none. Check the name."
                )
        for key, value in by_sign["+"].items():
            self._append(key, value)
        check_bounds(self.fields)

    def to_creature(self) -> ImportedCreature:
        """The creature that the fields describe."""
        if self.parent is None:
            creature = read_record(self.fields, statblock.read)
        else:
            creature = self._to_child(self.parent)
        creature.warnings += self.warnings
        return creature

    def _to_child(self, parent: KnownCreature) -> ImportedCreature:
        """A creature with only the changes, and our own `extends`."""
        record = Record(self.fields)
        creature = read_record(self.fields, lambda fields: statblock.read(fields, parent.system))
        if creature.system != parent.system:
            raise UnreadableError(
                f"it builds on {quoted(parent.name)}, which is of another game. Import its own."
            )
        if "kind" in creature.keys and not (record.get("size") and record.get("type")):
            # Half a line would replace the whole of the parent's.
            del creature.keys["kind"]
            for key in (*_KIND_FIELDS, "race", "class"):
                creature.put_stat(key.title(), record.text(key))
        if record.get("ac_class") and not record.get("ac"):
            creature.put_stat("Armor", str(creature.keys.pop("ac", "")))
        own_names = []
        for features in creature.features.values():
            for feature in features:
                if "name" in feature:
                    feature["name"] = _meant(feature["name"], parent.features) or feature["name"]
                    own_names.append(feature["name"])
        creature.keys["extends"] = parent.name
        creature.add_to_list(
            "remove", *(name for name in dict.fromkeys(self._removed) if name not in own_names)
        )
        return creature

    def _set(self, own: Fields) -> None:
        if any(loose_form(key) in _HIT_POINT_FIELDS for key in own):
            # New hit points do not go with the old dice, nor new dice with the old total.
            for key in _HIT_POINT_FIELDS:
                self.fields.pop(self._spellings.get(key, key), None)
        for key, value in own.items():
            if loose_form(key) in _NAMED_LISTS and self.fields.get(key):
                self.fields[key] = _replace_by_name(_items(self.fields[key]), _items(value))
            else:
                self.fields[key] = value

    def _remove(self, key: str, name: str) -> bool:
        """Gives False if the field has nothing of that name."""
        value = self.fields.get(key)
        is_line = isinstance(value, str) and loose_form(key) not in _NAMED_LISTS
        items = list[object](split_outside_brackets(",", str(value))) if is_line else _items(value)
        if meant := _meant(name, tuple(map(_name_of, items))):
            kept = [item for item in items if _name_of(item) != meant]
            self.fields[key] = as_text(kept) if is_line else kept
            return True
        self._check_inherited_is_at_hand(key)
        if self.parent and (meant := _meant(name, self.parent.features)):
            self._removed.append(meant)
            return True
        return False

    def _append(self, key: str, added: object) -> None:
        value = self.fields.get(key)
        if loose_form(key) not in _TABLES:
            self._check_inherited_is_at_hand(key)
        if as_number(added) is not None or loose_form(key) in ("stats", "pf1estats"):
            self.warnings.append(f"{quoted(key + '+')} is left out, as it is no list. Give the whole value.")
        elif isinstance(value, str) and isinstance(added, str) and loose_form(key) not in _NAMED_LISTS:
            self.fields[key] = f"{value.rstrip(', ')}, {added.lstrip(', ')}"
        else:
            self.fields[key] = _items(value) + _items(added)

    def _check_inherited_is_at_hand(self, key: str) -> None:
        """Our `extends` can add and remove features, but can only replace any other line."""
        if self.parent and key not in self.fields and loose_form(key) not in _FEATURE_LISTS:
            raise UnreadableError(
                f"it changes part of {quoted(key)} of {quoted(self.parent.name)}, which is not a note. "
                "Give the whole of that field."
            )


def _items(value: object) -> list[object]:
    """The items of a field. A table such as {dex: 4, con: 2} has one for each key."""
    if isinstance(value, dict) and not Record(value).has("name", "desc"):
        return [{key: inner} for key, inner in value.items()]
    return as_list(value)


def _name_of(item: object) -> str:
    """The name of an item in any of its shapes. Bare text is its own name."""
    for name, text in pairs([item]):
        return name or text
    return ""


def _meant(name: str, names: tuple[str, ...]) -> str:
    """Which of the names is meant, or nothing. "Spit" means "Spit (Recharge 6)" if it means no other."""
    wanted = name_key(name).rstrip(".")
    for known in names:
        if name_key(known).rstrip(".") == wanted:
            return known
    with_usage = [known for known in names if name_key(known).startswith(f"{wanted} (")]
    if len(with_usage) == 1:
        return with_usage[0]
    return ""


def _replace_by_name(inherited: list[object], own: list[object]) -> list[object]:
    """The inherited items, each replaced by the own item of its name, and then the other own ones."""
    items = list(inherited)
    places = {name_key(_name_of(item)).rstrip("."): place for place, item in enumerate(inherited)}
    for item in own:
        place = places.pop(name_key(_name_of(item)).rstrip("."), None)
        if place is None:
            items.append(item)
        else:
            items[place] = item
    return items
