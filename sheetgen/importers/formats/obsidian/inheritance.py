"""A block that builds on others (`extends`, `monster`): finding them, and reading the whole."""

from sheetgen import limits
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.obsidian import lenient_yaml
from sheetgen.importers.formats.obsidian.merging import BASE_FIELDS, Fields, Merged
from sheetgen.importers.originals import KnownCreature, Originals, name_key
from sheetgen.importers.record import Record, as_list, as_text, check_bounds
from sheetgen.problems import quoted
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form

BLOCK = "statblock"
"""The kind, among the originals, of a block's fields or its YAML text."""

# In loose form, the fields that only say what to show, and how.
_DISPLAY_FIELDS = (
    *BASE_FIELDS,
    *("layout", "columns", "forcecolumns", "columnwidth", "columnheight", "dice", "render", "image"),
    *("bestiary", "export", "player"),
)

# "[[Bestiary/Marsh Hulk|the hulk]]"
_LINK = regex(r"\[\[(?:[^\]|#/]*+/)*+(?P<name>[^\]|#]*+)[^\]]*+\]\]")


def only_shows_another(fields: Fields) -> bool:
    """Whether a block says nothing of its own, beyond which creature to show and how."""
    bases = [name_key(name) for name in _base_names(fields)]
    for key, value in fields.items():
        is_name_of_base = loose_form(str(key)) == "name" and (not bases or name_key(as_text(value)) in bases)
        if loose_form(str(key)) not in _DISPLAY_FIELDS and not is_name_of_base:
            return False
    return True


def read(fields: Fields, originals: Originals, offered_as: object, title: str = "") -> ImportedCreature:
    """The creature of a block, with all that it inherits. Raises UnreadableError.

    `offered_as` is what stands for the block among the originals, and `title` is its name if it gives none.
    """
    check_bounds(fields)
    bases = _base_names(fields)
    if bases and only_shows_another(fields):
        raise UnreadableError(f"it only shows {quoted(bases[-1])}. Import that creature's own stat block.")
    family = _Family(originals)
    family.add(fields, offered_as)
    parent = _parent_in_toml(family.missing, originals)
    merged = Merged(parent)
    for block in family.blocks:
        merged.add(block)
    if family.missing and not parent:
        names = " and ".join(map(quoted, family.missing))
        if not _is_whole(merged.fields):
            raise UnreadableError(
                f"it builds on {names}, which is neither in these files nor in the project. "
                "Import that creature along with it."
            )
        merged.warnings.append(f"it builds on {names}, which is not here, so it has only its own fields.")

    creature = merged.to_creature()
    creature.name = Record(fields).text("name") or title or creature.name or "".join(bases[-1:])
    if parent and name_key(creature.name) == name_key(parent.name):
        # Under one name, it would take its parent's file, and every reference to them would be in doubt.
        creature.name += " (variant)"
    return creature


def _base_names(fields: Fields) -> list[str]:
    """The creatures that a block builds on. A whole block that gives its own name there builds on none."""
    record = Record(fields)
    names = []
    for key in BASE_FIELDS:
        for item in as_list(record.get(key)):
            # YAML takes a link with no quotes for a list in a list.
            link = _LINK.fullmatch(f"[[{as_text(item)}]]" if isinstance(item, list) else as_text(item))
            if link:
                names.append(link["name"])
            elif key != "note" and as_text(item):
                names.append(as_text(item))
    if _is_whole(fields):
        return [name for name in names if name_key(name) != name_key(record.text("name"))]
    return names


def _is_whole(fields: Fields) -> bool:
    """Whether a block has enough of its own to be a creature."""
    record = Record({key: value for key, value in fields.items() if not str(key).endswith(("+", "-"))})
    has_body = record.get("stats", "pf1e_stats") and record.get("actions", "melee", "ranged")
    return bool(record.get("ac") and record.get("hp") and has_body)


def _parent_in_toml(missing: list[str], originals: Originals) -> KnownCreature | None:
    """The creature that our own `extends` can name, in place of a block that is missing."""
    if len(missing) != 1:
        return None
    found = originals.find_creatures(missing[0])
    if len(found) > 1:
        raise _in_doubt(missing[0])
    if found and found[0].system in ("5e", "pathfinder"):
        return found[0]
    return None


def _in_doubt(name: str) -> UnreadableError:
    return UnreadableError(
        f"it builds on {quoted(name)}, and several creatures have that name. Rename the others."
    )


class _Family:
    """A block and all that it builds on."""

    def __init__(self, originals: Originals) -> None:
        self.blocks: list[Fields] = []
        """Each comes after those that it builds on."""
        self.missing: list[str] = []
        """The names that no block has."""
        self._originals = originals
        self._seen: set[str] = set()

    def add(self, fields: Fields, offered_as: object, descendants: tuple[str, ...] = ()) -> None:
        """Adds a block, after its ancestors. `descendants` has the names that led to it."""
        for name in _base_names(fields):
            found = self._originals.find(BLOCK, name, other_than=offered_as)
            if found and name_key(name) in descendants:
                raise UnreadableError(
                    f"it builds on {quoted(name)}, which builds on itself. Break the circle."
                )
            if not found and name_key(name) not in map(name_key, self.missing):
                self.missing.append(name)
            elif found and name_key(name) not in self._seen:
                self._seen.add(name_key(name))
                self.add(_load_base(name, found), found[0], (*descendants, name_key(name)))
            if len(self._seen) + len(self.missing) + len(descendants) > 2 * limits.NESTING:
                raise UnreadableError("it builds on too many creatures. Write out more of its fields.")
        self.blocks.append(fields)


def _load_base(name: str, found: list[object]) -> Fields:
    """The fields of the one block that has this name."""
    try:
        blocks = [lenient_yaml.load(block) if isinstance(block, str) else block for block in found]
        check_bounds(blocks)
    except UnreadableError as error:
        raise UnreadableError(f"it builds on {quoted(name)}, which cannot be read, as {error}") from None
    if blocks.count(blocks[0]) < len(blocks):
        raise _in_doubt(name)
    if not isinstance(blocks[0], dict):
        raise UnreadableError(f"it builds on {quoted(name)}, which has no fields. Mend that block.")
    return blocks[0]
