"""A creature on its way from another tool's format to ours."""

from dataclasses import dataclass, field

from sheetgen.importers.markup import one_line, paragraphs
from sheetgen.problems import KeyPath
from sheetgen.systems.d20.vocabulary import ACTION_KEYS

SECTIONS = ("trait", *ACTION_KEYS)
"""The keys that hold lists of features, in the order that they are written."""

_BLANKS = frozenset({"", "-", "--", "–", "—", "none", "null", "n/a"})


def is_blank(text: str) -> bool:
    """Whether the text is one of the ways that sources have of saying nothing, such as a dash."""
    return text.strip().lower() in _BLANKS


@dataclass
class ImportedCreature:
    """What a format has read of one creature, under our keys, and not yet checked.

    The methods remove markup and pass over blank text, so a format may call them with whatever it finds.
    """

    system: str
    """Empty if the source does not tell."""
    name: str
    keys: dict[str, object] = field(default_factory=dict)
    """Keys with one value, such as `ac`."""
    stats: dict[str, str] = field(default_factory=dict)
    """Lines that are only printed, by their labels, such as "Speed"."""
    tables: dict[str, dict[str, str]] = field(default_factory=dict)
    """Keys that hold a table, such as `saves`."""
    lists: dict[str, list[str]] = field(default_factory=dict)
    """Keys that hold a list, such as `immunities`."""
    features: dict[str, list[dict[str, str]]] = field(default_factory=dict)
    """The traits, actions and so on, by section."""
    dropped: set[str] = field(default_factory=set)
    """The names of the source's fields that were not carried over."""
    warnings: list[str] = field(default_factory=list)
    warned_keys: set[KeyPath] = field(default_factory=set)
    """The places whose attacks `warnings` already call unread, such as ("action", 0)."""
    book_key: str = ""
    """The key of a BookCredit that another file of the same run may give."""
    kind: str = "creature"
    """The kind of entry that it becomes, such as "pc" or "spell"."""

    def put(self, key: str, text: str) -> None:
        """Sets a key to one line of text. A second value goes after the first."""
        text = one_line(text)
        if not is_blank(text):
            self.keys[key] = _join(str(self.keys.get(key, "")), text, "; ")

    def put_prose(self, key: str, text: str) -> None:
        """Sets a key to paragraphs of text. A second value goes after the first."""
        text = paragraphs(text)
        if not is_blank(text):
            self.keys[key] = _join(str(self.keys.get(key, "")), text, "\n\n")

    def put_in_table(self, table: str, key: str, text: str) -> None:
        """Sets one key of a table. A dash is kept here, since it is a score that a creature lacks."""
        text = one_line(text)
        if text:
            self.tables.setdefault(table, {})[key] = text

    def put_stat(self, label: str, text: str) -> None:
        """Sets a line of `stats`. A second value goes after the first."""
        text = one_line(text)
        if not is_blank(text):
            label = one_line(label) or "Other"
            self.stats[label] = _join(self.stats.get(label, ""), text, "; ")

    def add_to_list(self, key: str, *texts: str) -> None:
        """Adds items to the list under a key."""
        for text in map(one_line, texts):
            if not is_blank(text):
                self.lists.setdefault(key, []).append(text)

    def add_feature(self, section: str, name: str, text: str) -> None:
        """Adds a trait, an action or the like to one of SECTIONS. It needs a name or text, or both."""
        feature = {}
        if name := one_line(name).rstrip(".: "):
            feature["name"] = name
        if text := paragraphs(text):
            feature["text"] = text
        if feature:
            self.features.setdefault(section, []).append(feature)


def _join(first: str, second: str, separator: str) -> str:
    """Joins two values of one key, unless the first is empty or says the same."""
    if first in ("", second):
        return second
    return f"{first}{separator}{second}"
