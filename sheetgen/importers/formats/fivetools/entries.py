"""5etools' rich text: entries that nest, and may be lists, tables or spellcasting."""

from typing import NamedTuple

from sheetgen.importers.editions import fifth
from sheetgen.importers.editions.phrases import join_filled
from sheetgen.importers.formats.fivetools.tags import attack_kind, expand_tags
from sheetgen.importers.record import Record, as_list, as_text
from sheetgen.numbers import ordinal

# What follows the number of uses, by the field that holds such spells.
_FREQUENCIES = {
    "rest": "/rest",
    "restLong": "/long rest",
    "daily": "/day",
    "weekly": "/week",
    "monthly": "/month",
    "yearly": "/year",
    "charges": " charges",
    "legendary": " legendary actions",
}


class _SpellList(NamedTuple):
    """One line of a spellcasting entry. `field` is the entry's field that it came from."""

    field: str
    label: str
    spells: object


def entries_text(value: object) -> str:
    """Entries of any shape as text, with a line for each paragraph or list item."""
    if isinstance(value, list):
        return join_filled("\n", map(entries_text, value))
    if not isinstance(value, dict):
        return expand_tags(as_text(value))
    entry = Record(value)
    if entry.text("type") == "table":
        return _table_text(entry)
    return _with_heading(expand_tags(entry.text("name")), _body_text(entry))


def _with_heading(name: str, body: str) -> str:
    """Puts a name in bold before the body, or above it if that is a list."""
    if not name:
        return body
    if not name.endswith((".", ":", "!", "?")):
        name += "."
    if body.startswith("- "):
        return f"**{name}**\n{body}"
    return f"**{name}** {body}"


def _body_text(entry: Record) -> str:
    kind = entry.text("type")
    if kind == "spellcasting":
        return spellcasting_text(entry)
    if kind in ("inline", "inlineBlock"):
        return " ".join(map(entries_text, as_list(entry.get("entries"))))
    if kind == "attack":
        attack = entries_text(entry.get("attackEntries"))
        hit = entries_text(entry.get("hitEntries"))
        return f"*{attack_kind(entry.text('attackType').lower())} Attack:* {attack} *Hit:* {hit}"
    if entry.has("roll"):
        roll = entry.child("roll")
        return join_filled("-", [roll.text("exact"), roll.text("min"), roll.text("max")])

    parts = [entry.get("entry", "text"), entry.get("entries")]
    for item in as_list(entry.get("items")):
        if text := entries_text(item):
            parts.append(f"- {text}")
    parts.append(entry.get("by"))
    return entries_text(parts)


def _table_text(table: Record) -> str:
    """A table as a list, with an item for each row."""
    rows = [table.get("colLabels")]
    for row in as_list(table.get("rows")):
        if isinstance(row, dict):
            rows.append(Record(row).get("row"))
        else:
            rows.append(row)

    parts = [table.get("caption")]
    for row in rows:
        cells = [entries_text(cell).replace("\n", " ") for cell in as_list(row)]
        if line := " | ".join(cells):
            parts.append(f"- {line}")
    parts.append(table.get("footnotes"))
    return entries_text(parts)


def spellcasting_text(casting: Record) -> str:
    """A spellcasting entry as its opening words, and a list with an item for each frequency or level."""
    casting.ignore("type", "ability")
    hidden_fields = casting.texts("hidden")
    parts = [casting.get("headerEntries")]
    for spell_list in _spell_lists(casting):
        if spell_list.field in hidden_fields:
            continue
        spells = as_list(spell_list.spells)
        names = [entries_text(spell) for spell in spells if not Record(spell).get("hidden")]
        if names:
            parts.append(f"- {spell_list.label}: {', '.join(names)}")
    parts.append(casting.get("footerEntries"))
    return entries_text(parts)


def _spell_lists(casting: Record) -> list[_SpellList]:
    lists = [
        _SpellList("constant", "Constant", casting.get("constant")),
        _SpellList("will", "At will", casting.get("will")),
    ]
    for field, unit in _FREQUENCIES.items():
        for uses, spells in casting.child(field).rest():
            lists.append(_SpellList(field, _frequency_label(uses, unit), spells))
    for lowest_roll, spells in casting.child("recharge").rest():
        lists.append(_SpellList("recharge", fifth.recharge(lowest_roll), spells))
    lists.append(_SpellList("ritual", "Rituals", casting.get("ritual")))
    for level, value in casting.child("spells").rest():
        details = Record(value)
        lists.append(_SpellList("spells", _level_label(level, details), details.get("spells")))
    return lists


def _frequency_label(uses: str, unit: str) -> str:
    """Such as "2/day each", which 5etools writes as "2e"."""
    if uses.endswith("e"):
        return f"{uses.removesuffix('e')}{unit} each"
    return f"{uses}{unit}"


def _level_label(level: str, details: Record) -> str:
    """Such as "1st level (4 slots)", or for a warlock "1st-3rd level (2 3rd-level slots)"."""
    if level == "0":
        return "Cantrips (at will)"
    slots = details.text("slots")
    lowest = details.text("lower")
    noun = "slot" if slots == "1" else "slots"
    if lowest and lowest != level:
        return f"{_ordinal(lowest)}-{_ordinal(level)} level ({slots} {_ordinal(level)}-level {noun})"
    if slots:
        return f"{_ordinal(level)} level ({slots} {noun})"
    return f"{_ordinal(level)} level"


def _ordinal(level: str) -> str:
    """A level is text in the file, and may be anything."""
    return ordinal(int(level)) if len(level) == 1 and level.isdecimal() else f"{level}th"
